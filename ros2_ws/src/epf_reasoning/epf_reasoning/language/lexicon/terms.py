"""The words for classes, properties, individuals and values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import MODALS, word_set
from epf_reasoning.language.english.words import (
    head,
    indefinite,
    join,
    label_words,
    name_words,
    one_line,
    split_name,
)
from epf_reasoning.language.lexicon import figures
from epf_reasoning.language.lexicon.phrases import (
    NOUNS_FIRST,
    Phrase,
    Shape,
    analyse,
    as_state,
    converse,
    is_quality,
    with_pronouns,
)
from epf_reasoning.model import temporal, values
from epf_reasoning.model.axioms import Annotation, Axiom, Fact, Rule, SubClassOf
from epf_reasoning.model.expressions import Inverse, Property
from epf_reasoning.model.iris import (
    DIFFERENT_FROM,
    SAME_AS,
    THING,
    TYPE,
    WORDING,
    XSD,
)
from epf_reasoning.model.proofs import Context, Identity
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.ontology.labels import PREFERRED_LABELS, SYNONYMS

PHRASE = WORDING + "phrase"
UNIT = WORDING + "unit"
SPEAKER = WORDING + "speaker"
MYSELF = "myself"
"""The label that robot ontologies commonly give the robot itself."""

LABELS = (*PREFERRED_LABELS, *SYNONYMS)
"""The annotation properties that name things, best first."""

SAME = Phrase("be", "the same as")
DIFFERENT = Phrase("be", "different from")

_FOREIGN = 2
_NUMERIC = re.compile(r"decimal|double|float|.*([iI]nteger|[iI]nt|[lL]ong|[sS]hort|[bB]yte)")
_TEXTUAL = word_set("string normalizedString token anyURI language Name NCName NMTOKEN")


@dataclass(frozen=True, slots=True)
class Name:
    """What an individual's label calls it."""

    text: str
    proper: bool
    """It takes no article: "Pepper", "bay 4"; but "the kitchen table"."""
    short: str = ""
    """Where words follow the noun, as in "mug on the table", the text without them."""


class Lexicon:
    """Words from labels and wording hints, else from the local names of IRIs."""

    def __init__(self, annotations: Iterable[Annotation] = ()) -> None:
        self.identities: dict[str, Identity] = {}
        self._concluded: frozenset[str] = frozenset()
        self._values: list[Literal] = []
        self._texts: dict[tuple[str, str], list[Literal]] = {}
        self._phrases: dict[str, Phrase] = {}
        self._nouns: dict[str, str] = {}
        self._qualities: dict[str, bool] = {}
        for note in annotations:
            if isinstance(note.value, Literal) and one_line(note.value.lexical):
                self._texts.setdefault((note.subject, note.property), []).append(note.value)

    @classmethod
    def of(
        cls, context: Context, axioms: Iterable[Axiom] = (), values: Iterable[Literal] = ()
    ) -> "Lexicon":
        """The lexicon of an answer that rests on these axioms, and keeps these values apart."""
        lexicon = cls(context.annotations)
        lexicon.identities = {each.thing: each for each in context.identities}
        lexicon._concluded = frozenset(context.concluded) or concluded_classes(axioms)
        lexicon._values = list(dict.fromkeys(values))
        return lexicon

    def value(self, literal: Literal, unit: str = "") -> str:
        """A value as it is spoken, rounded as far as keeps it apart from the answer's others."""
        kind, data = values.parse(literal)
        if kind in temporal.MOMENT_TYPES and data.local % 1:
            others = (values.parse(each) for each in self._values)
            near = [x for k, x in others if k == kind and x.instant // 1 == data.instant // 1]
            return figures.moment_text(data, kind, exact=any(each != data for each in near))
        if (number := decimal_of(literal)) is not None:
            for said in figures.roundings(number):
                rivals = (x for x in map(decimal_of, self._values) if x is not None)
                if figures.keeps_order(said, number, rivals):
                    about = "" if figures.is_noise(said, number) else "about"
                    return join(about, _number_text(said, unit))
        return value_text(literal, unit)

    def labels(self, iri: str) -> list[str]:
        """Every label of an entity, in any language; the one to use comes first."""
        labels = self._ranked(iri, *PREFERRED_LABELS) + self._ranked(iri, *SYNONYMS)
        return [one_line(label.lexical) for label in labels]

    def words(self, iri: str) -> list[str]:
        """The words of a class or property: its English label, else its name, else any label."""
        name, labels = local_name(iri), self._ranked(iri, *PREFERRED_LABELS)
        if not labels and not _is_english(name):
            labels = self._ranked(iri, *SYNONYMS)
        return list(_words(name, labels[0] if labels else None))

    def all_words(self, iri: str) -> list[tuple[str, ...]]:
        """The words of each English label of a class or property, and of its name."""
        labels = [label for label in self._ranked(iri, *LABELS) if _rank(label) < _FOREIGN]
        others = (_words(local_name(iri), label) for label in (*labels, None))
        return list(dict.fromkeys((tuple(self.words(iri)), *others)))

    def all_phrases(self, iri: str) -> list[Phrase]:
        """The property's `phrase`, then those that its other labels and its name make."""
        others = (_analysed(words, state=False) for words in self.all_words(iri))
        return list(dict.fromkeys((self.phrase(iri), *others)))

    def all_states(self, iri: str) -> list[Phrase]:
        """The property's `state`, then those that its other labels and its name make."""
        others = (_analysed(words, state=True) for words in self.all_words(iri))
        return list(dict.fromkeys((self.state(iri), *others)))

    def noun(self, iri: str) -> str:
        """What a class is called, with no article: "motion planner", "graspable"."""
        if iri not in self._nouns:
            words = self.words(iri)
            if len(words) > 1 and words[0] in ("a", "an", "the", "is"):
                words = words[1:]
            self._nouns[iri] = join(*words)
        return self._nouns[iri]

    def is_quality(self, iri: str) -> bool:
        """Whether a class's name describes ("graspable", "at risk") and so can name nothing."""
        if iri not in self._qualities:
            words = self.noun(iri).split()
            verbal = len(words) > 1 and words[0] in MODALS | {"has", "needs"}
            self._qualities[iri] = verbal or is_quality(words) or self._is_verdict(iri)
        return self._qualities[iri]

    def membership(self, iri: str) -> Phrase:
        """What is said of a member of a class: "is a mug", "is graspable"."""
        if hint := self._hint(iri, PHRASE):
            return _verbatim(hint)
        noun = self.noun(iri)
        if not self.is_quality(iri):
            return Phrase("be", indefinite(noun))
        plain = is_quality(noun.split()) or self._is_verdict(iri)
        return Phrase("be", noun) if plain else as_state(noun.split())

    def _is_verdict(self, iri: str) -> bool:
        """Whether a word that is noun and adjective, such as "solvent", is meant as the adjective.

        It is where a rule concludes the class, and the class is no kind of anything.
        """
        word = self.noun(iri)
        describes = word.endswith(("ent", "ant", "ive", "id", "ble")) or dictionary.is_gradable(
            word
        )
        if iri not in self._concluded or not describes:
            return False
        return dictionary.is_adjective(word) and not (is_person(word) or word in NOUNS_FIRST)

    def phrase(self, iri: str) -> Phrase:
        """What a property says of its subject and an object or value."""
        if iri not in self._phrases:
            phrase = _analysed(tuple(self.words(iri)), state=False)
            if hint := self._hint(iri, PHRASE):
                # The noun still names the value in a comparison: "more than the box's weight".
                noun = "" if phrase.shape is Shape.OF else phrase.noun
                phrase = replace(_verbatim(hint), noun=noun, unit=phrase.unit)
            self._phrases[iri] = phrase
        return self._phrases[iri]

    def state(self, iri: str) -> Phrase:
        """What a yes-or-no property says when it is true: "is holding something"."""
        hint = self._hint(iri, PHRASE)
        return _verbatim(hint) if hint else _analysed(tuple(self.words(iri)), state=True)

    def unit(self, iri: str) -> str:
        """The unit of a property's values; empty if it has none."""
        return self._hint(iri, UNIT) or self.phrase(iri).unit

    def name(self, iri: str, nouns: Iterable[str] = ()) -> Name | None:
        """What an individual's label calls it, given its classes' nouns; or else its identity.

        None if it has no label, or one that only repeats an identifier or a noun.
        """
        if identity := self.identities.get(iri):
            return Name(identity.text, identity.proper, identity.short)
        labels, nouns = self.labels(iri), list(nouns)
        if not labels:
            return None
        text = labels[0]
        best = self._ranked(iri, *PREFERRED_LABELS)[:1]
        if best and _rank(best[0]) >= _FOREIGN and text.islower() and _is_english(local_name(iri)):
            return None  # a foreign common noun, where a foreign name would have a capital
        if text == local_name(iri) and re.search(r"_|^[a-z]+[A-Z\d]", text):
            return None
        if " " not in text and "_" in text:
            text = join(*split_name(text))
        words = text.split() or [text]
        lower = text.lower()
        if lower == MYSELF or lower in (noun.lower() for noun in nouns):
            return None
        opens_in_lower_case = words[0] == "the" or (words[1:] and words[1].islower())
        if words[0].lower() in ("the", "a", "an") and words[1:] and opens_in_lower_case:
            return Name(join(*words[1:]), proper=False)
        if len(words) > 1 and (words[-1][-1].isdigit() or len(words[-1]) == 1):
            return Name(text, proper=True)
        animate = any(is_person(noun) or noun in ("robot", "agent") for noun in nouns)
        if animate and not dictionary.gender(head(lower)) and head(lower) != "robot":
            if text.islower() and len(words) == 1 and lower not in _PEOPLE:
                return Name(text.capitalize(), proper=True)
            return Name(text, proper=not text.islower())
        of_its_class = head(lower) in (head(noun).lower() for noun in nouns)
        sentence_case = len(words) > 1 and words[-1].islower()
        if text[0].islower() and words[0].islower():
            return Name(text, proper=len(words) == 1 and dictionary.is_mass(text))
        if (of_its_class or sentence_case) and "'s " not in text.replace("’", "'"):
            return Name(join(*label_words(text)), proper=False)
        return Name(text, proper=True)

    def _hint(self, iri: str, key: str) -> str:
        hints = self._ranked(iri, key)
        return one_line(hints[0].lexical) if hints else ""

    def _ranked(self, iri: str, *keys: str) -> list[Literal]:
        found = [text for key in keys for text in self._texts.get((iri, key), ())]
        return sorted(found, key=_rank)


def phrase_of(prop: Property, lexicon: Lexicon) -> Phrase:
    """The phrase for a property, read in either direction."""
    if isinstance(prop, Inverse):
        forward = phrase_of(prop.property, lexicon)
        # English has no converse for most prepositions: "is what the box is in".
        gap = with_pronouns(join(forward.finite(), forward.words, forward.after))
        return converse(forward) or Phrase("be", "what", after=gap)
    fixed = {SAME_AS: SAME, DIFFERENT_FROM: DIFFERENT, TYPE: Phrase("be")}
    phrase = fixed.get(prop) or lexicon.phrase(prop)
    if phrase.verb == "have" and not (phrase.words or phrase.after or phrase.shape is Shape.HAS):
        return replace(phrase, shape=Shape.HAS, noun="thing")
    return phrase


_PEOPLE = word_set(
    "person human employee user patient nurse visitor applicant client resident staff operator "
    "sibling pilot passenger tenant borrower"
)


def is_person(noun: str) -> bool:
    """Whether a noun is one for people."""
    word = head(noun).lower()
    # These name devices and roles of things as often as people.
    if word in ("driver", "reader", "speaker", "member", "controller", "planner", "cleaner"):
        return False
    return word in _PEOPLE or bool(dictionary.gender(word))


def is_number(literal: Literal) -> bool:
    """Whether a literal has a numeric datatype."""
    name = literal.datatype.removeprefix(XSD)
    return name != literal.datatype and bool(_NUMERIC.fullmatch(name))


def is_text(literal: Literal) -> bool:
    """Whether a literal is spoken in quotes."""
    return not literal.datatype.startswith(XSD) or literal.datatype.removeprefix(XSD) in _TEXTUAL


def value_text(literal: Literal, unit: str = "") -> str:
    """A value in full, as it is spoken: `71 mm`, `15%`, `"idle"`, `1 March 2024`."""
    kind, data = values.parse(literal)
    if is_text(literal):
        if not literal.lexical.strip():
            return "a space" if literal.lexical else "an empty text"
        return '"' + one_line(f"<{literal.lexical}>")[1:-1] + '"'  # a space at either end is kept
    if kind in temporal.MOMENT_TYPES:
        return figures.moment_text(data, kind)
    if kind == "duration":
        return figures.duration_text(data)
    number = decimal_of(literal)
    return one_line(literal.lexical) if number is None else _number_text(number, unit)


@lru_cache(maxsize=4096)
def decimal_of(literal: Literal) -> Decimal | None:
    """A finite number as the reasoner compares it; None for any other literal.

    A float has no more digits than its precision keeps: "7.300000190734863" is 7.3.
    """
    try:
        number = Decimal(literal.lexical) if is_number(literal) else None
        if literal.datatype == values.FLOAT and (kept := values.number(literal)) is not None:
            number = Decimal(repr(kept))
    except InvalidOperation:
        return None
    usable = number is not None and number.is_finite() and abs(number.adjusted()) < 400
    return number if usable and len(literal.lexical) <= values.MAX_DIGITS else None


def _number_text(number: Decimal, unit: str) -> str:
    text = f"{number:f}" if abs(number.adjusted()) < 20 else f"{number:e}"
    text = text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text
    if text == "1" and len(unit) > 3:
        unit = dictionary.singular(unit)
    return text + unit if unit in ("%", "°") else join(text, unit)


def concluded_classes(axioms: Iterable[Axiom]) -> frozenset[str]:
    """The classes that a rule concludes, and that have no named superclass."""
    heads: set[object] = set()
    kinds = set()
    for axiom in axioms:
        match axiom:
            case Rule(_, head):
                heads.update(a.object for a in head if isinstance(a, Fact) and a.predicate == TYPE)
            case SubClassOf(str(sub), str(sup)) if sup != THING:
                kinds.add(sub)
    return frozenset(cls for cls in heads - kinds if isinstance(cls, str))


@lru_cache(maxsize=4096)
def _words(name: str, label: Literal | None) -> tuple[str, ...]:
    own = name_words(name) or ["thing"]
    if label is None or (_rank(label) == _FOREIGN and _is_english(name)):
        return tuple(own)
    return tuple(label_words(one_line(label.lexical)) or own)


@lru_cache(maxsize=4096)
def _analysed(words: tuple[str, ...], *, state: bool) -> Phrase:
    return as_state(list(words)) if state else analyse(list(words))


@lru_cache(maxsize=4096)
def _is_english(name: str) -> bool:
    return any(len(word) > 2 and dictionary.is_known(word) for word in name_words(name))


def _rank(text: Literal) -> int:
    """English comes first, then no language, then any other."""
    return 0 if text.language.lower().split("-")[0] == "en" else _FOREIGN if text.language else 1


def _verbatim(hint: str) -> Phrase:
    """A third-person verb phrase, as its author wrote it; `{}` marks the object's place."""
    before, _, after = re.sub(r"\bits\b", "{its}", hint).partition("{}")
    first, _, rest = before.strip().partition(" ")
    negative = rest.split(" ")[0] == "not" or first in ("cannot", "can't")
    rest = rest.removeprefix("not").strip() if rest.split(" ")[0] == "not" else rest
    if first == "does" and negative:
        verb, _, rest = rest.partition(" ")
    elif first in ("cannot", "can't"):
        verb = "can"
    elif first in MODALS or first == "was":
        verb = first
    elif found := dictionary.verb_of(first, "third"):
        verb = found
    elif first.endswith("s"):
        verb = first[:-1]
    else:
        verb, rest = "be", join(first, rest)
    return Phrase(verb, rest, after=after.strip(), negative=negative)
