"""The ways to say a property or a class: the lexicon's own phrase, and its paraphrases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from itertools import islice, product, takewhile
from typing import NamedTuple, TypeAlias

from epf_reasoning.language.english import dictionary, lemmas, tables
from epf_reasoning.language.english.lemmas import ABILITY, ABLE, BASE, ED, ING, S, has_form
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.lexicon.phrases import (
    Phrase,
    Shape,
    converse,
    is_quality,
    with_pronouns,
)


class Word(NamedTuple):
    """One of some words, in one of some forms (None: as written)."""

    texts: tuple[str, ...]
    forms: lemmas.Forms | None = None
    optional: bool = False


class Slot(Enum):
    """A place in a pattern that a noun phrase fills."""

    OBJECT = "the object or value"
    OWNER = "the object, as a possessive"
    ITS = "the subject, as a possessive"
    SOMETHING = "something, anything or nothing"


Item: TypeAlias = Word | Slot
Items: TypeAlias = tuple[Item, ...]


class Kind(Enum):
    """What a pattern says of its subject."""

    RELATION = "it has the property, with the object or value"
    STATE = "the yes-or-no property is true"
    CLASS = "it is in the class"
    QUALITY = "it has a capability or disposition of the class"


class Pattern(NamedTuple):
    """A verb (`be`, `was`, a modal, or a base form) and what follows it."""

    kind: Kind
    iri: str
    verb: str
    items: Items
    inverse: bool = False
    negative: bool = False


def word(texts: str, *forms: str, optional: bool = False) -> Word:
    """A word; `texts` may hold several to choose from."""
    return Word(tuple(texts.split()), frozenset(forms) or None, optional)


def lead_of(items: Items) -> Items:
    """The words before the first slot."""
    return tuple(takewhile(lambda item: isinstance(item, Word), items))


def noun_items(words: Iterable[str]) -> Items:
    """The words of a noun, in which `grasp range` and `grasping range` are one."""
    return tuple(
        word(text) if has_form(text, ABLE) or has_form(text, ED) else word(text, BASE, ING)
        for text in words
        if text not in tables.ARTICLES
    )


def _items(text: str) -> Items:
    items: list[Item] = []
    words = words_of(with_pronouns(text))
    for index, each in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else ""
        if each in ("something", "someone", "anything"):
            items.append(Slot.SOMETHING)
        elif each == "its":
            items.append(Slot.ITS)
        elif each == "it":
            items.append(word("it me him her them"))
        elif each in ("in", "inside") and following != "front":
            items.append(Word(tuple(tables.INSIDE)))
        elif each in ("by", "to", "for") and index and has_form(words[index - 1], ABLE):
            items.append(word("by to for"))
        elif each not in tables.ARTICLES:
            placed = each in thesaurus().placed and following in tables.PLACES
            items.append(word(each, optional=placed or each in ("already", "currently")))
    return tuple(items)


def relation_patterns(iri: str, phrase: Phrase, *, data: bool) -> Iterator[Pattern]:
    """Patterns for a property with an object or a value. "Has a handle" needs none."""
    wordings = [(phrase, False)]
    if not data and (swapped := converse(phrase)):
        wordings.append((swapped, True))
    for wording, inverse in wordings:
        for verb, items, flipped in _relation_wordings(wording, data, own=not inverse):
            for each_verb, each in _aspects(verb, items):
                yield Pattern(
                    Kind.RELATION, iri, each_verb, each, inverse != flipped, phrase.negative
                )


def not_taken(
    patterns: Iterable[Pattern],
    phrases: Mapping[str, Sequence[Phrase]],
    fits: Callable[[str, Word], bool],
) -> Iterator[Pattern]:
    """The patterns, once each, without those that say one property in another's own words.

    "Can see" may be worded "is visible to", but not beside a property of that name. A property's
    own words are the first of its `phrases`, and the converse of that.
    """
    own: dict[tuple[str, int], list[Pattern]] = defaultdict(list)
    for iri, (first, *_) in phrases.items():
        for phrase in filter(None, (first, converse(first))):
            for plain in islice(relation_patterns(iri, phrase, data=False), 1):
                own[plain.verb, len(plain.items)].append(plain)

    def same(said: Item, item: Item) -> bool:
        if isinstance(said, Word) and isinstance(item, Word):
            return fits(said.texts[0], item)
        return said == item

    for pattern in dict.fromkeys(patterns):
        alike = own[pattern.verb, len(pattern.items)]
        owners = {each.iri for each in alike if all(map(same, each.items, pattern.items))}
        if not owners or pattern.iri in owners:
            yield pattern


def _relation_wordings(
    phrase: Phrase, data: bool, *, own: bool
) -> Iterator[tuple[str, Items, bool]]:
    verb, lead, after = phrase.verb, _items(phrase.words), _items(phrase.after)
    noun, words = noun_items(words_of(phrase.noun)), words_of(phrase.words)
    if phrase.shape is Shape.OF:
        if words[:1] == ("within",):
            lead = (Word(tuple(tables.INSIDE)), *lead[1:])
        if lead or data:
            nouns = [noun, noun[-1:]] if words_of(phrase.noun)[-1] in thesaurus().limits else [noun]
            if len(nouns) == len(noun) == 2:  # a turning range is a range of turning
                nouns.append((noun[1], word("of"), noun[0]))
            yield from ((verb, items, False) for each in nouns for items in _owned(lead, each))
        return
    if phrase.shape is Shape.HAS:
        return
    yield verb, (*lead, Slot.OBJECT, *after), False
    if phrase.shape is Shape.KIND and not data:
        yield verb, (*lead, *noun, Slot.OBJECT, *after), False
        role = word(words_of(phrase.noun)[-1], BASE, S)
        yield verb, (*lead, Slot.OBJECT, word("as"), *noun[:-1], role, *after), False
    if data:
        if words and words[-1] in tables.PREPOSITIONS and verb != "be":  # "opens [to] 71 mm"
            yield verb, (*lead[:-1], Slot.OBJECT, *after), False
    elif verb == "can" and len(words) == 1:
        yield "be", (word(words[0], ABLE), word("by to for"), Slot.OBJECT), True
    elif verb == "have" and len(words) == 1 and has_form(words[0], ED):
        yield "was", (*lead, word("by"), Slot.OBJECT), True
        yield "have", (word("been"), *lead, word("by"), Slot.OBJECT), True
    elif verb == "be" and words[:1] == ("contained",):
        yield "contain", (Slot.OBJECT,), True
    elif own and verb == "be" and len(words) == 2 and has_form(words[0], ABLE):
        yield from _ability_wordings(words[0])


def _ability_wordings(able: str) -> Iterator[tuple[str, Items, bool]]:
    """`is readable by X`: can be read by X, X can read, is within X's reading range."""
    within, act = (Word(tuple(tables.INSIDE)),), word(able, BASE)
    yield "be", (word(able),), False
    yield "can", (word("be"), word(able, ED), word("by"), Slot.OBJECT), False
    yield "can", (word(able, BASE, ING), Slot.OBJECT), True
    span = (word(able, BASE, ING, ABLE), word("range distance area"))
    ranges = thesaurus().ranges
    spans = (each for lemma, _ in sorted(lemmas.analyses(able)) for each in ranges.get(lemma, ()))
    for noun in ((act,), span, *(tuple(map(word, each.split())) for each in spans)):
        yield "be", (*within, *noun), False
        yield from (("be", items, False) for items in _owned(within, noun))


def _owned(lead: Items, noun: Items) -> list[Items]:
    return [(*lead, Slot.OWNER, *noun), (*lead, *noun, word("of"), Slot.OBJECT)]


def _aspects(verb: str, items: Items) -> Iterator[tuple[str, Items]]:
    """`holds` and `is holding` say the same; so do `rests on` and `is on`."""
    first = items[0] if items and isinstance(items[0], Word) else None
    text = first.texts[0] if first else ""
    if verb in tables.MODALS and first and not first.forms:  # "can hold", "capable of holding"
        items = (first._replace(forms=frozenset({BASE, ING})), *items[1:])
    yield verb, items
    if verb == "be" and (plain := dictionary.verb_of(text, "gerund")):
        yield plain, items[1:]
    elif verb == "have" and first and has_form(text, ED):
        yield text, items[1:]
    elif verb not in tables.MODALS | {"be", "was", "have"}:
        yield "be", (word(verb, ING), *items)
        if verb in thesaurus().postures and text in tables.PLACES:
            yield "be", items


def state_patterns(
    iri: str, phrase: Phrase, taken: Set[str], kind: Kind = Kind.STATE
) -> Iterator[Pattern]:
    """Patterns for a phrase that takes no object.

    `taken` holds the ontology's own words. They and their synonyms never deny another word.
    """
    words = words_of(with_pronouns(f"{phrase.words} {phrase.after}"))
    items = _items(f"{phrase.words} {phrase.after}")
    wordings = list(_aspects(phrase.verb, items))
    opposites: list[tuple[str, Items]] = []
    if phrase.verb == "be" and len(items) == 3 and items[-1] is Slot.SOMETHING:
        items = items[:1]  # "attached" is short for "attached to something"
        wordings.append(("be", items))
    if phrase.verb == "can" and len(words) == 2 and words[0] == "be":
        wordings.append(("be", (word(words[1], ABLE, ABILITY),)))
    elif phrase.verb == "be" and len(words) == 1 and has_form(words[0], ABLE):
        wordings.append(("can", (word("be"), word(words[0], ED))))
        wordings.append(("be", (word(words[0], ABILITY),)))
    elif phrase.verb == "be" and words[-2:] == ("in", "use"):
        wordings.append(("be", (word("being"), word("already", optional=True), word("used"))))
    if phrase.verb == "have" and words[:3] == ("something", "in", "its"):
        opposites.append(("have", (word("empty"), *items[3:])))
        wordings.append(("have", (Slot.SOMETHING, word("held"), *items[1:])))
        wordings.append(("be", (word("holding"), Slot.SOMETHING, *items[1:])))
    if phrase.verb == "be" and len(items) == 1 and len(words) in (1, 3):
        opposites.append(("be", (word("non"), word(words[0]))))
    if denials := [each for each in _opposites(phrase.verb, words) if _is_free(each, taken)]:
        opposites.append(("be", (Word(tuple(denials)),)))
    for flipped, group in ((False, wordings), (True, opposites)):
        for verb, each in group:
            yield Pattern(kind, iri, verb, each, negative=phrase.negative != flipped)


def _opposites(verb: str, words: tuple[str, ...]) -> list[str]:
    """The adjectives that deny a state: "unlocked" for "locked", "detached" for "attached"."""
    said = [each for each in words if each not in ("already", "currently")]
    if verb != "be":
        said.insert(0, dictionary.conjugate(verb, "gerund"))
    elif len(said) == 3 and said[1] in tables.PREPOSITIONS and said[2] in ("something", "someone"):
        said = said[:1]
    found = list(thesaurus().opposites.get(" ".join(said), ()))
    if verb == "be" and len(said) == 1:
        found.append(f"un{said[0]}")
        found += [f"in{said[0]}"] if said[0].endswith(("ive", "ible", "valid")) else []
    return found


def _is_free(text: str, taken: Set[str]) -> bool:
    return taken.isdisjoint({text}.union(*(g for g in thesaurus().synonyms if text in g)))


def spellings(pattern: Pattern) -> Iterator[list[str]]:
    """Each run of words that a pattern allows, from its verb on, with its object left out."""
    for chosen in product(*map(_spellings, pattern.items)):
        yield [pattern.verb, *filter(None, chosen)]


def _spellings(item: Item) -> list[str]:
    if isinstance(item, Slot):
        return ["something" if item is Slot.SOMETHING else ""]
    texts = list(item.texts)
    if item.forms:
        found = sorted(each for text in texts for each in lemmas.analyses(text))
        roots = [lemma for lemma, form in found if form != BASE] or texts
        texts = [lemmas.inflect(root, form) for root in roots for form in sorted(item.forms)]
    return [*texts, ""] if item.optional else texts


def class_patterns(iri: str, words: tuple[str, ...], heads: set[str]) -> Iterator[Pattern]:
    """What a class's modifier says: a washable cover is washable; so is what has that quality.

    `heads` are the names of other classes, which a modifier may stand before.
    """
    *modifiers, head = words
    able = len(modifiers) == 1 and has_form(modifiers[0], ABLE)
    kind = Kind.QUALITY if head in tables.CAPABILITIES | tables.ATTRIBUTES else Kind.CLASS
    if not modifiers:
        return
    if head in tables.CAPABILITIES:
        act = (*noun_items(modifiers[:-1]), word(modifiers[-1], BASE, ING))
        yield Pattern(kind, iri, "can", (*act, word("objects things items", optional=True)))
    elif able or (kind is Kind.QUALITY and has_form(modifiers[0], ING)):
        yield Pattern(kind, iri, "be", (word(modifiers[0], ABLE),))
        yield Pattern(kind, iri, "can", (word("be"), word(modifiers[0], ED)))
        if able and any(
            lemma in thesaurus().self_moving for lemma, _ in lemmas.analyses(modifiers[0])
        ):
            yield Pattern(kind, iri, "can", (word(modifiers[0], BASE, ING),))
    elif kind is Kind.QUALITY or head in tables.EMPTY_NOUNS:
        # With a green colour, both the thing and its colour "are green".
        for each in dict.fromkeys((kind, Kind.CLASS)):
            yield Pattern(each, iri, "be", tuple(map(word, modifiers)))
    else:
        for cut in range(1, len(words)):
            narrows = " ".join(words[cut:]) in heads
            plain = cut == len(modifiers) and not has_form(words[cut - 1], ING)
            if (narrows or plain) and is_quality(list(words[:cut])):
                yield Pattern(kind, iri, "be", tuple(map(word, words[:cut])))


def quality_nouns(words: tuple[str, ...]) -> Iterator[Items]:
    """Other nouns for a capability or a disposition: the ability to read, its readability."""
    if len(words) < 2 or words[-1] not in tables.CAPABILITIES | tables.ATTRIBUTES:
        return
    *modifiers, head = words
    lead = (word(head, BASE, S), word("to for of"))
    if len(modifiers) > 1:
        yield (*lead, *noun_items(modifiers))
    elif head in tables.CAPABILITIES:
        things = word("objects things items", optional=True)
        yield (*lead, word(modifiers[0], BASE, ING), things)
    else:
        yield (word(modifiers[0], ABILITY),)
        yield (word(modifiers[0], ING, ABLE), lead[0])
        yield (*lead, word(modifiers[0], ING, ABILITY))
        yield (*lead, word("be being"), word(modifiers[0], ED, ABLE))
