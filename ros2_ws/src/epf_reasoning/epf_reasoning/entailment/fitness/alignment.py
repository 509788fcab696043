"""Finds each word of a formula in its sentence: none may be invented, and none left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, product

from epf_reasoning.entailment.fitness.outline import Atom, Outline, Thing
from epf_reasoning.entailment.fitness.sentence import (
    DETERMINERS,
    PRONOUNS,
    MisfitError,
    Sentence,
    forms_of,
)
from epf_reasoning.language.english.tables import ARTICLES, DEFINITE, word_set

LINKS = word_set("of to by that while with")
"""A symbol may have these where the sentence has only its word order."""
#: A sentence may have these many times or never, so only their arguments show which one is meant.
_PLACED_BY_ROLE = (("of",), ("to",), ("by",), ("that",))
_NEVER_NAMES = DETERMINERS - {"neither", "both"}
_BEAM = 8
_MAX_OPTIONS = 64
#: The costs that choose among a word's places, in words of distance.
_REUSED, _UNPLACED, _BACKWARD, _FAR = 12, 5, 4, 8

Places = tuple[int | None, ...]
"""Where each word of an atom stands in the sentence; None for a link that is not there."""


@dataclass(slots=True)
class Alignment:
    """The places of a formula's words in its sentence."""

    sentence: Sentence
    outline: Outline
    places: dict[Atom, Places]
    #: The constant that each word is part of.
    named: dict[int, Thing]
    #: For a noun that points back, as in "that object", its earlier places.
    repeats: dict[int, list[int]]


def alignments(sentence: Sentence, outline: Outline) -> Iterator[Alignment]:
    """The few best alignments. There is more than one only where a word is said twice."""
    named = _name_constants(sentence, outline)
    options = {atom: _options(sentence, atom) for atom in outline.atoms}
    reachable = {at for each in options.values() for places in each for at in places}
    _repeats(sentence, reachable | set(named))
    beam: list[tuple[float, dict[Atom, Places]]] = [(0, {})]
    # Descriptions go first, so that a relation can be placed by where its arguments are.
    for atom in sorted(outline.atoms, key=lambda atom: not atom.describes):
        if len(options[atom]) == 1:
            for _, chosen in beam:
                chosen[atom] = options[atom][0]
            continue
        earlier = outline.atoms[: outline.atoms.index(atom)]
        grown = [
            (
                cost + _cost(atom, places, chosen, named) + _step(places, earlier, chosen, named),
                {**chosen, atom: places},
            )
            for cost, chosen in beam
            for places in options[atom]
        ]
        beam = sorted(grown, key=lambda each: each[0])[:_BEAM]
    failures = []
    for _, chosen in beam:
        try:
            repeats = _repeats(sentence, {at for each in chosen.values() for at in each} | {*named})
        except MisfitError as failure:
            failures.append(failure)
        else:
            yield Alignment(sentence, outline, chosen, named, repeats)
    if len(failures) == len(beam):
        raise failures[0]


def _name_constants(sentence: Sentence, outline: Outline) -> dict[int, Thing]:
    named: dict[int, Thing] = {}
    for thing in sorted(outline.constants.values(), key=lambda thing: -len(thing.words)):
        if len(thing.words) == 1 and thing.words[0] in PRONOUNS:
            if not any(PRONOUNS.get(w) == PRONOUNS[thing.words[0]] for w in sentence.words):
                raise MisfitError(f'the sentence has no "{thing.name}"')
            continue
        spans = [span for span in _spans(sentence, thing.words) if named.keys().isdisjoint(span)]
        definite = [
            s for s in spans if sentence[s[0] - 1] in DEFINITE or sentence[s[0]] in DEFINITE
        ]
        bare = [span for span in spans if sentence[span[0] - 1] not in _NEVER_NAMES]
        if not definite and not bare:
            raise MisfitError(f"the sentence does not name {thing.name}")
        named |= {
            at: thing for span in _whole(sentence, outline, thing, definite) or bare for at in span
        }
    return named


def _whole(sentence: Sentence, outline: Outline, thing: Thing, spans: list[range]) -> list[range]:
    """Beside "the car", the first word of "the car engine" is no mention of it."""
    others = (atom for atom in outline.atoms if atom.describes and atom.things[0] is not thing)
    verbs = (atom for atom in outline.atoms if not atom.describes)
    nouns = {at for atom in others for at in sentence.places(atom.words[-1])}
    nouns -= {at for atom in verbs for at in sentence.places(atom.words[0])}
    return [span for span in spans if span.stop not in nouns] or spans


def _spans(sentence: Sentence, words: tuple[str, ...]) -> Iterator[range]:
    """Where the words stand in a row, but for marks and articles."""
    for start in sentence.places(words[0]) if words else ():
        at = start
        for word in words[1:]:
            at += 1
            while at < len(sentence) and (sentence[at] in ARTICLES or not sentence[at].isalnum()):
                at += 1
            if forms_of(word).isdisjoint(forms_of(sentence[at])):
                break
        else:
            yield range(start, at + 1)


def _options(sentence: Sentence, atom: Atom) -> list[Places]:
    if atom.words in _PLACED_BY_ROLE and len(atom.things) == 2:
        return [(None,)]
    choices: list[list[int | None]] = []
    for word in atom.words:
        places: list[int | None] = [*sentence.places(word)]
        if word in LINKS and (len(atom.things) > 1 or len(atom.words) > 1):
            places = [at for at in places if at not in sentence.padding] + [None]
        if not places:
            raise MisfitError(f'the sentence has no "{word}"')
        choices.append(places)
    options = [
        places
        for places in islice(product(*choices), _MAX_OPTIONS)
        if all(at is None or places.count(at) == 1 for at in places)
    ]
    if not options:
        raise MisfitError(f"{atom.name} repeats a word")
    return options


def _step(
    places: Places, earlier: list[Atom], chosen: dict[Atom, Places], named: dict[int, Thing]
) -> float:
    """A formula mostly follows its sentence, so a word is best soon after the one before it."""
    known = (at for atom in reversed(earlier) for at in reversed(chosen.get(atom, ())))
    last = next((at for at in known if at is not None and at not in named), -1)
    at = next((at for at in reversed(places) if at is not None), last)
    return (at - last) / 4 if at >= last else _BACKWARD / 2 + (last - at) / 8


def _cost(atom: Atom, places: Places, chosen: dict[Atom, Places], named: dict[int, Thing]) -> float:
    """Words are best near each other and their arguments, in order, and not used twice."""
    found = [at for at in places if at is not None]
    cost: float = _UNPLACED * (len(places) - len(found))
    if not found:
        return cost
    cost += sum(min(b - a - 1, _FAR) / 4 if a < b else _BACKWARD for a, b in pairwise(found))
    homes: dict[Thing, list[int]] = {thing: [] for thing in atom.things}
    for at, thing in named.items():
        if thing in homes:
            homes[thing].append(at)
        elif at in found:
            cost += _REUSED / 4 if atom.things and atom.things[0].binder else _REUSED
    for other, others in chosen.items():
        if other.describes and other.things[0] in homes:
            homes[other.things[0]] += [at for at in others if at is not None]
        if found[0] in others or found[-1] in others:
            shared = min(len(atom.things), len(other.things))
            extends = atom.things[:shared] == other.things[:shared] and atom.words != other.words
            cost += _REUSED if found[-1] in others or not extends else -1
    if atom.describes:
        return cost + min((abs(at - found[0]) for at in homes[atom.things[0]]), default=0) / 4
    if len(atom.things) > 1 and places[-1] is not None and (objects := homes[atom.things[-1]]):
        cost += min(min(at - found[-1], _FAR) if at > found[-1] else _FAR for at in objects)
    if atom.things and (subjects := homes[atom.things[0]]):
        cost += min(min(found[0] - at, _FAR) if at < found[0] else _FAR for at in subjects) / 2
    return cost


def _repeats(sentence: Sentence, covered: set[int | None]) -> dict[int, list[int]]:
    """The content words that no symbol has. Each must point back to one that a symbol has."""
    repeats = {}
    for at in sentence.content:
        if at not in covered:
            earlier = [each for each in sentence.places(sentence[at]) if each < at]
            earlier = [each for each in earlier if each in covered]
            if not earlier or not (sentence[at - 1] in DEFINITE or at - 1 in repeats):
                raise MisfitError(f'it leaves out "{sentence[at]}"')
            repeats[at] = earlier
    return repeats
