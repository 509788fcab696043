"""Edits that make a right explanation wrong. None of them consults the checker."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from epf_reasoning.language.generation import grammar
from epf_reasoning.language.generation.participants import Cast
from epf_reasoning.model.axioms import Atom, Fact
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.proofs import Justification, Proof, Step
from epf_reasoning.model.signature import entities
from epf_reasoning.model.speech import Sentence, text_of
from epf_reasoning.model.terms import local_name
from epf_reasoning.reasoner.engine import Reasoner

_NEGATIONS = (
    (r"\b(is|are|am) not\b", r"\1"),
    (r"\b(is|are|am)\b(?! not)", r"\1 not"),
    (r"\b(is|are)\b(?! not)", r"\1n't"),
    (r"\bcan\b", "cannot"),
    (r"\bcan\b", "can never"),
    (r"\bshould\b", "should not"),
    (r"\bhas (an?|two)\b", r"does not have \1"),
    (r"\bI have\b", "I don't have"),
    (r"\b(has|have) an?\b", r"\1 no"),
    (r"\bevery\b", "no"),
)
_OPPOSITES = (
    ("more than", "less than"),
    ("wider than", "narrower than"),
    ("longer than", "shorter than"),
    ("at least", "less than"),
    ("at most", "more than"),
    ("equal to", "different from"),
)
_MOVED_FACTS = 16
_NUMBER = r"(?<![\w.])\d+(?:\.\d+)?"
_ADJECTIVES = ("red", "broken", "heavy", "wooden", "new", "spare", "dangerous")
_ASIDES = (
    "It is also very light.",
    "Nobody else can do this.",
    "This is safe.",
    "There is a ladder nearby.",
    "It was checked yesterday.",
)


class Original(NamedTuple):
    """A right explanation, and where it comes from."""

    reasoner: Reasoner
    justification: Justification
    speaker: str | None
    sentences: Sequence[Sentence]

    @property
    def text(self) -> str:
        """The whole explanation."""
        return text_of(self.sentences)

    def replacing(self, index: int, text: str) -> str:
        """The explanation with another text for one sentence."""
        return " ".join(text if i == index else s.text for i, s in enumerate(self.sentences))

    def facts(self) -> list[Fact]:
        """The facts of the proof."""
        atoms = (step.conclusion for step in self.justification.proof.walk())
        return [atom for atom in atoms if isinstance(atom, Fact)]

    def called(self) -> dict[str, str]:
        """The individuals that the text names, each with a noun or name that no other has."""
        found = self.justification
        cast = Cast(found.fact, self.facts(), found.context, self.speaker, axioms=found.axioms)
        ends = (fact.ends for fact in self.facts())
        names = {x: cast.called(x) for pair in ends for x in pair if isinstance(x, str)}
        return {
            individual: name
            for individual, name in names.items()
            if name and _at(name, self.text) and sum(name in other for other in names.values()) == 1
        }


Edit = Callable[[Original, random.Random], Iterator[str]]


def negation(original: Original, _: random.Random) -> Iterator[str]:
    """One "not" more, or one fewer."""
    for pattern, replacement in _NEGATIONS:
        yield from each_replaced(pattern, replacement, original.text)


def changed_number(original: Original, rng: random.Random) -> Iterator[str]:
    """One value is a little off, ten times larger, or swapped with another of its sentence."""
    text = original.text
    for found in re.finditer(_NUMBER, text):
        value = Decimal(found.group())
        for other in {value + rng.randint(1, 9), value + Decimal("0.5"), value * 10} - {value}:
            yield f"{text[: found.start()]}{other}{text[found.end() :]}"
    for index, sentence in enumerate(original.sentences):
        numbers = list(dict.fromkeys(re.findall(_NUMBER, sentence.text)))
        if len(numbers) > 1:
            yield original.replacing(index, _swapped(sentence.text, *rng.sample(numbers, 2)))
    for count in ("three", "four"):
        yield from each_replaced(r"\btwo\b", count, text)


def flipped_comparison(original: Original, _: random.Random) -> Iterator[str]:
    """One comparison points the other way, or is denied."""
    for one, other in _OPPOSITES:
        yield from each_replaced(one, other, original.text)
        yield from each_replaced(one, f"not {one}", original.text)
        if one.endswith("than"):
            yield from each_replaced(other, one, original.text)
            for each in (one, other):
                yield from each_replaced(each, f"no {each}", original.text)
                yield from each_replaced(each, "equal to", original.text)


def swapped_owners(original: Original, _: random.Random) -> Iterator[str]:
    """What a sentence says of one individual goes to another, which has nothing of the kind."""
    called = original.called()
    for index, sentence in enumerate(original.sentences):
        facts = [atom for atom in sentence.states if isinstance(atom, Fact)]
        for owner in dict.fromkeys(str(fact.subject) for fact in facts if fact.predicate != TYPE):
            own = [fact for fact in facts if fact.subject == owner and fact.predicate != TYPE]
            for other, name in called.items():
                if any(original.reasoner.holds(fact._replace(subject=other)) for fact in own):
                    continue
                if owner in called and _at(called[owner], sentence.text):
                    yield original.replacing(index, _swapped(sentence.text, called[owner], name))
                elif owner == original.speaker:
                    the = name if name[0].isupper() else f"the {name}"
                    for text in each_replaced(r"\b[Mm]y\b", f"{the}'s", sentence.text):
                        yield original.replacing(index, text[0].upper() + text[1:])
        if original.speaker:
            for text in each_replaced("because I have", "because it has", sentence.text):
                yield original.replacing(index, text)
            for text in each_replaced(r"\bits\b", "my", sentence.text):
                yield original.replacing(index, text)


def wrong_cause(original: Original, rng: random.Random) -> Iterator[str]:
    """A true statement is the reason for one that does not rest on it, such as its own premise."""
    steps = {step.conclusion: step for step in original.justification.proof.walk()}

    def below(sentence: Sentence) -> set[Atom]:
        proofs = (steps[atom] for atom in sentence.states if atom in steps)
        return {step.conclusion for proof in proofs for step in proof.walk()}

    parts = [sentence.text.rstrip(".").partition(", because ") for sentence in original.sentences]
    for index, (sentence, (effect, _, reasons)) in enumerate(
        zip(original.sentences, parts, strict=True)
    ):
        if reasons:
            reversed_ = f"{reasons[0].upper()}{reasons[1:]}, because {_lower(effect, original)}."
            yield f"{original.text} {reversed_}"
        for other, (cause, _, _) in zip(original.sentences, parts, strict=True) if index else ():
            if not other.states or other.states[0] in below(sentence) or cause.startswith("Also"):
                continue
            cause = _lower(cause, original)
            choices = [
                f"{effect}, {rng.choice(('because', 'since'))} {cause}.",
                f"{cause[0].upper()}{cause[1:]}, so {_lower(effect, original)}.",
                f"{effect}. This is because {cause}.",
            ]
            if reasons and ", " not in reasons:
                choices.append(f"{effect}, because {reasons} and {cause}.")
            yield from (original.replacing(index, text) for text in choices)


def invented_fact(original: Original, rng: random.Random) -> Iterator[str]:
    """An adjective, a stock sentence, or a false fact in the justification's own vocabulary."""
    text, called = original.text, original.called()
    yield f"{text} {rng.choice(_ASIDES)}"
    for name in called.values():
        yield from each_replaced(
            rf"(?<= )(?={re.escape(name)}\b)", f"{rng.choice(_ADJECTIVES)} ", text
        )
    moved = [
        fact._replace(subject=individual)
        for fact in original.facts()
        if isinstance(fact.subject, str) and fact.predicate not in (SAME_AS, DIFFERENT_FROM)
        if fact.predicate != TYPE or isinstance(fact.object, str)
        for individual in called
    ]
    for fact in rng.sample(moved, min(len(moved), _MOVED_FACTS)):
        if not original.reasoner.holds(fact):
            context = original.reasoner.context(entities(fact))
            claim = Justification(fact, (fact,), Proof(fact, Step.ASSERTED, fact), context)
            said = grammar.word(claim, speaker=original.speaker)[0].text
            if _at(called[str(fact.subject)], said):  # "It is a ship" may be true of another
                yield f"{text} {said}"


def leaked_identifier(original: Original, _: random.Random) -> Iterator[str]:
    """An individual's identifier stands beside its noun, or in its place."""
    for individual, name in original.called().items():
        identifier = local_name(individual)
        if not _at(identifier.lower(), original.text.lower()):
            for form in ("{n} {i}", "{n} '{i}'", "{n} ({i})", "{i}"):
                said = form.format(n=name, i=identifier)
                yield from each_replaced(rf"\b{re.escape(name)}\b", said, original.text)


EDITS: dict[str, Edit] = {
    "negation": negation,
    "changed number": changed_number,
    "flipped comparison": flipped_comparison,
    "swapped owners": swapped_owners,
    "wrong cause": wrong_cause,
    "invented fact": invented_fact,
    "leaked identifier": leaked_identifier,
}


def _at(words: str, text: str) -> bool:
    return bool(re.search(rf"\b{re.escape(words)}\b", text))


def each_replaced(pattern: str, replacement: str, text: str) -> Iterator[str]:
    """The text with one match replaced, for each match."""
    for found in re.finditer(pattern, text):
        yield text[: found.start()] + found.expand(replacement) + text[found.end() :]


def _swapped(text: str, one: str, other: str) -> str:
    either = rf"(?<![\w.])(?:{re.escape(one)}|{re.escape(other)})(?!\w|\.\d)"
    return re.sub(either, lambda found: other if found.group() == one else one, text)


def _lower(clause: str, original: Original) -> str:
    """A clause as it stands inside a sentence."""
    first = re.split(r"\W", clause)[0]
    return clause if first in ("I", *original.called().values()) else clause[0].lower() + clause[1:]
