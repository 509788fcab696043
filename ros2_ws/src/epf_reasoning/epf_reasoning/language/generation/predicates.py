"""Verb phrases: a phrase with its object, and class expressions."""

import re
from collections.abc import Callable
from dataclasses import replace

from epf_reasoning.language.english.tables import (
    ATTRIBUTES,
    EMPTY_NOUNS,
    PREPOSITIONS,
    UNSAID_ROLES,
)
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.words import (
    indefinite,
    join,
    listing,
    number_word,
    plural,
    with_article,
)
from epf_reasoning.language.generation.referring import Mention
from epf_reasoning.language.lexicon.phrases import Phrase, Shape, is_quality, with_pronouns
from epf_reasoning.language.lexicon.restrictions import BOUNDS, datatype_noun, facet_words, is_data
from epf_reasoning.language.lexicon.terms import Lexicon, is_person, phrase_of
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import NOTHING, THING
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import boolean

ANYONE = Mention("")
"""The subject of a general statement."""
SEVERAL = Mention("", person="plural", its="their")
"""The same, in the plural."""


def bare(phrase: Phrase, subject: Mention, *rest: str, negated: bool = False) -> str:
    """A phrase in agreement with its subject, with `rest` in the place of its object."""
    words = with_pronouns(join(phrase.words, *rest, phrase.after), subject.its)
    if negated != phrase.negative:
        words = " ".join({"something": "anything", "someone": "anyone"}.get(w, w)
                         for w in words.split(" "))  # fmt: skip
    return join(phrase.finite(subject.person, negated=negated), words)


def with_thing(
    phrase: Phrase, subject: Mention, thing: Mention, *, role: bool, negated: bool = False
) -> str:
    """A phrase with an individual as its object; `role` adds what it is to the subject."""
    if phrase.shape is Shape.OF:
        if phrase.noun == "part" and not phrase.words:
            return bare(phrase, subject, "part of", thing.text, negated=negated)
        article = f"the {phrase.noun}" if phrase.words else indefinite(phrase.noun)
        text = join(thing.possessive, phrase.noun) if thing.possessive else ""
        return bare(phrase, subject, text or f"{article} of {thing.text}", negated=negated)
    capacity = ""
    if role and takes_role(phrase):
        capacity = plural(phrase.noun) if thing.person == "plural" else indefinite(phrase.noun)
    return bare(phrase, subject, thing.text, capacity and f"as {capacity}", negated=negated)


def attribute(phrase: Phrase, called: str) -> str:
    """The adjective for having something so called: "graspable", for a graspable disposition."""
    noun = phrase.noun
    words = called.lower().removesuffix(f" {noun}").split()
    if phrase.shape is not Shape.HAS or noun not in ATTRIBUTES or len(words) != 1:
        return ""
    if words[0].endswith("ing") or words[0] == noun:
        return ""
    return words[0] if is_quality(words) or noun in ("colour", "color") else ""


def takes_role(phrase: Phrase) -> bool:
    """Whether the phrase's noun can follow its object: "has Rex as a pet"."""
    direct = phrase.shape is Shape.HAS or (phrase.shape is Shape.KIND and not phrase.words)
    return direct and phrase.noun not in EMPTY_NOUNS


def with_value(
    phrase: Phrase, subject: Mention, value: str, *, negated: bool = False, only: bool = False
) -> str:
    """A phrase with a value as its object; `only` marks the value as too small."""
    if phrase.shape is Shape.PLAIN:
        if only and phrase.words in PREPOSITIONS and phrase.verb != "be":
            return bare(replace(phrase, words=f"only {phrase.words}"), subject, value)
        return bare(phrase, subject, "only" if only else "", value, negated=negated)
    if phrase.noun == "age" and value.endswith(("year", "years", "months", "days")):
        return bare(Phrase("be", after="old"), subject, "only" * only, value, negated=negated)
    if is_designation(phrase, value) and not only:
        return bare(phrase, subject, phrase.noun, value, negated=negated)
    if value.startswith('"') and phrase.shape is not Shape.OF:
        return bare(phrase, subject, "the", phrase.noun, value, negated=negated)
    counted = (
        phrase.noun if phrase.noun.endswith("s") and indefinite(phrase.noun) == phrase.noun else ""
    )
    noun = (
        f"the {phrase.noun}" if phrase.shape is Shape.OF else counted or with_article(phrase.noun)
    )
    return bare(phrase, subject, noun, "of", "only" if only else "", value, negated=negated)


def is_designation(phrase: Phrase, value: str) -> bool:
    """Whether the value says which one it is, and not how much: "on floor 2"."""
    measures = thesaurus().sizes | thesaurus().limits
    placed = phrase.shape is Shape.KIND and phrase.words.split(" ")[-1] in PREPOSITIONS
    numbered = value.removeprefix("-").isdecimal() or value.startswith('"')
    return placed and numbered and measures.isdisjoint(phrase.noun.split())


class Describer:
    """Words class expressions and data ranges; `mention` words the individuals in them."""

    def __init__(self, lexicon: Lexicon, mention: Callable[[str], Mention]) -> None:
        self._lexicon = lexicon
        self._mention = mention

    def predicate(self, cls: ex.Expression, subject: Mention, *, negated: bool = False) -> str:
        """What is said of a member: "has a wheel", "is a cat or a dog"."""
        be = Phrase("be")
        match cls:
            case str() if cls in (THING, NOTHING):
                return bare(Phrase("can", "exist"), subject, negated=negated != (cls == NOTHING))
            case str() if not is_data(cls):
                phrase = self._lexicon.membership(cls)
                if subject.person == "plural" and not self._lexicon.is_quality(cls):
                    phrase = replace(phrase, words=plural(self._lexicon.noun(cls)))
                return bare(phrase, subject, negated=negated)
            case ex.Not(operand):
                return self.predicate(operand, subject, negated=not negated)
            case ex.And(operands) | ex.Or(operands) if not is_data(cls):
                word = "and" if isinstance(cls, ex.And) != negated else "or"
                parts = [self.predicate(each, subject, negated=negated) for each in operands]
                return join_predicates(parts, word)
            case ex.HasValue(prop, value):
                return self._has_value(prop, value, subject, negated)
            case ex.HasSelf(prop):
                oneself = "myself" if subject.person == "first" else "itself"
                phrase = phrase_of(prop, self._lexicon)
                own = Mention(oneself, f"{subject.its} own")
                return with_thing(phrase, subject, own, role=True, negated=negated)
            case ex.Some() | ex.Only() | ex.Cardinality():
                return self._restriction(cls, subject, negated)
        return bare(be, subject, self.noun_phrase(cls), negated=negated)

    def noun_phrase(self, cls: ex.Expression, unit: str = "") -> str:
        """Some member: "a gripper that is rigid", "at least 18 years"."""
        match cls:
            case ex.Facets(datatype, facets):
                limits = []
                for facet, limit in facets:
                    before, after = facet_words(facet)
                    limits.append(
                        join(before[0], self._lexicon.value(limit, "" if after else unit), after)
                    )
                return listing(limits) or self.noun_phrase(datatype)
            case ex.OneOf(members):
                return listing([self._member(member, unit) for member in members], "or")
            case ex.Or(operands):
                return listing([self.noun_phrase(each, unit) for each in operands], "or")
            case ex.And(operands) if is_data(cls):
                return listing([self.noun_phrase(each, unit) for each in operands])
            case ex.Not(operand) if is_data(cls):
                return f"anything but {self.noun_phrase(operand, unit)}"
        noun, rest = self.split(cls)
        return join(indefinite(noun) if noun else "something", self.relative(noun, rest, ANYONE))

    def split(self, cls: ex.Expression | None) -> tuple[str, list[ex.Expression]]:
        """The noun of an expression, which may be empty, and what else it says."""
        if isinstance(cls, str) and is_data(cls):
            return datatype_noun(cls), []
        operands = list(cls.operands) if isinstance(cls, ex.And) else [cls] if cls else []
        operands = [each for each in operands if each != THING]
        for each in operands:
            if isinstance(each, str) and each != NOTHING and not self._lexicon.is_quality(each):
                return self._lexicon.noun(each), [other for other in operands if other != each]
        return "", operands

    def relative(self, noun: str, rest: list[ex.Expression], subject: Mention) -> str:
        """A relative clause that says all of `rest`; empty if there is none."""
        said = join_predicates([self.predicate(each, subject) for each in rest])
        return said and f"{'who' if is_person(noun) else 'that'} {said}"

    def _member(self, member: str | Literal, unit: str) -> str:
        if isinstance(member, Literal):
            return self._lexicon.value(member, unit)
        return self._mention(member).text

    def _unit(self, prop: ex.Property) -> str:
        return self._lexicon.unit(prop) if isinstance(prop, str) else ""

    def _has_value(
        self, prop: ex.Property, value: str | Literal, subject: Mention, negated: bool
    ) -> str:
        phrase = phrase_of(prop, self._lexicon)
        if isinstance(value, str):
            role = phrase.noun not in UNSAID_ROLES
            return with_thing(phrase, subject, self._mention(value), role=role, negated=negated)
        if (state := boolean(value)) is not None and isinstance(prop, str):
            return bare(self._lexicon.state(prop), subject, negated=state == negated)
        return with_value(
            phrase, subject, self._lexicon.value(value, self._unit(prop)), negated=negated
        )

    def _restriction(
        self, cls: ex.Some | ex.Only | ex.Cardinality, subject: Mention, negated: bool
    ) -> str:
        phrase, filler = phrase_of(cls.property, self._lexicon), cls.filler
        if filler is not None and is_data(filler) and not isinstance(filler, str):
            values = self.noun_phrase(filler, self._unit(cls.property))
            if not isinstance(cls, ex.Cardinality):
                text = with_value(phrase, subject, values, negated=negated)
                return join(text, "and no other" if isinstance(cls, ex.Only) else "")
        noun, rest = self.split(filler)
        if isinstance(cls, ex.Some) and not rest and (adjective := attribute(phrase, noun)):
            return bare(Phrase("be", adjective), subject, negated=negated)
        own = "" if phrase.shape is Shape.OF else phrase.noun
        if own and (not noun or (is_data(filler) and not isinstance(cls, ex.Only))):
            noun = own
        several = isinstance(cls, ex.Only) or (isinstance(cls, ex.Cardinality) and cls.count != 1)
        tail = self.relative(noun, rest, SEVERAL if several else ANYONE)
        counted = plural(noun or "thing") if several else noun or "thing"
        if isinstance(cls, ex.Only):
            text = f"only {counted}"
        elif isinstance(cls, ex.Some):
            text = indefinite(noun) if noun else "something"
        else:
            bound = BOUNDS[cls.bound][0] if cls.count or cls.bound == "min" else ""
            text = join(bound, number_word(cls.count) if cls.count or not bound else "0", counted)
        if isinstance(filler, ex.Or | ex.OneOf) and not isinstance(cls, ex.Cardinality):
            only = "only" if isinstance(cls, ex.Only) else ""
            noun, text, tail = "", join(only, self.noun_phrase(filler)), ""
        implied = own in UNSAID_ROLES and not isinstance(cls, ex.Only)
        role = not (noun.endswith(own) or implied)
        if isinstance(cls, ex.Only) and noun == own and tail:
            role = False
        if phrase.after or not role:
            text, tail = join(text, tail), ""
        thing = Mention(text, person="plural" if several else "third")
        return join(with_thing(phrase, subject, thing, role=role, negated=negated), tail)


def join_predicates(parts: list[str], conjunction: str = "and") -> str:
    """Verb phrases of one subject; short ones share their "is": "is red and heavy"."""
    parts = list(dict.fromkeys(parts))
    verbs = {part.split(" ")[0] for part in parts}
    short = all(_is_short(part.split(" ")[1:]) for part in parts)
    if len(parts) > 1 and len(verbs) == 1 and verbs <= {"is", "are", "am"} and short:
        return join(verbs.pop(), listing([part.split(" ", 1)[1] for part in parts], conjunction))
    things = all(re.match(r"ha(s|ve) (an?|the) (?!.* (that|who|as) )", part) for part in parts)
    if len(parts) > 1 and things:
        return join(verbs.pop(), listing([part.split(" ", 1)[1] for part in parts], conjunction))
    if len(parts) == 2 and f" {conjunction} " not in parts[0]:
        return f" {conjunction} ".join(parts)
    return listing(parts, conjunction)


def _is_short(words: list[str]) -> bool:
    if words[:1] in (["a"], ["an"]):
        return not {"that", "who", *PREPOSITIONS} & set(words)
    return len(words) == 1
