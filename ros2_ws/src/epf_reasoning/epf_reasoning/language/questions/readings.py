"""The ways to cut a question into subject, predicate and object, and the fact that each asks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from epf_reasoning.language.english.lemmas import base_form, is_participle, unit_of
from epf_reasoning.language.english.numbers import in_figures
from epf_reasoning.language.english.tables import (
    ARTICLES,
    ATTRIBUTES,
    AUXILIARIES,
    EMPTY_NOUNS,
    PARTS,
    PREPOSITIONS,
    UNSAID_ROLES,
)
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.tokenizer import OWNS
from epf_reasoning.language.english.words import head, join
from epf_reasoning.language.lexicon.terms import is_number, phrase_of
from epf_reasoning.language.questions.choosing import OBJECT, SUBJECT, Chooser, Reading
from epf_reasoning.language.questions.mentions import Anything, Mentions, did_you_mean
from epf_reasoning.language.questions.normal_forms import (
    Tokens,
    key_of,
    name_key,
    predicate_key,
    question_words,
    spoken,
)
from epf_reasoning.language.questions.vocabulary import EXACT, LOOSE, SHORTENED, Form, Vocabulary
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.comparators import BY_SYMBOL
from epf_reasoning.model.errors import EpfError, UnknownNameError
from epf_reasoning.model.iris import BOOLEAN, DECIMAL, INTEGER, THING, TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, Term, Variable

ASKED = "?"
"""The token that stands where the question word would, in a statement."""

_MAX_PREDICATE_WORDS = 8
_MAX_PARTS = 50
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?) ?(\D*)")
_BE = ("is", "are", "am")


@dataclass(frozen=True, slots=True)
class Cut:
    """A clause in three parts; the object may be empty."""

    subject: Tokens
    predicate: Tokens
    object: Tokens = ()
    early: bool = False
    """The object comes before any verb but an auxiliary: "is 50 mm wide"."""


def cuts(tokens: Tokens) -> Iterator[Cut]:
    """Each way to part a clause, whether or not its auxiliary comes before its subject."""
    lead = tokens[:1] if tokens[0] in AUXILIARIES else ()
    body = tokens[len(lead) :]
    for start in range(1, len(body) + 1):
        subject, rest = body[:start], body[start:]
        if subject[-1] in ("the", "an") or rest[:1] == (OWNS,):  # but "lift A" is a name
            continue
        yield Cut(subject, (*lead, *rest))
        for first in range(min(len(rest), _MAX_PREDICATE_WORDS + 1)):
            if first and rest[first - 1] in ARTICLES:
                continue
            before = (*lead, *rest[:first])
            for last in range(max(first + 1, len(rest) - _MAX_PREDICATE_WORDS), len(rest) + 1):
                after = rest[last:]
                early = bool(after) and AUXILIARIES.issuperset(before)
                if after[:1] == (OWNS,):  # "Bob's mother" is "the mother of Bob"
                    after, early = (*after[1:], "of"), False
                elif after[-1:] == ("it",):  # "has a mug on it"
                    after = after[:-1]
                after = tuple(re.sub(rf"\b(it|you) {OWNS} ", "", " ".join(after)).split())
                if last == len(rest) or after:
                    yield Cut(subject, (*before, *after), rest[first:last], early)


class Readings:
    """Finds the facts that a clause may ask about."""

    def __init__(
        self,
        knowledge: Knowledge,
        vocabulary: Vocabulary,
        mentions: Mentions,
        chooser: Chooser,
        speaker: str | None,
    ) -> None:
        self._chooser = chooser
        self._knowledge = knowledge
        self._vocabulary = vocabulary
        self._mentions = mentions
        self._speaker = speaker
        self.failures: list[tuple[int, EpfError]] = []
        """Why cuts with a known predicate gave nothing, with the length of the phrase at fault."""

    def of(self, tokens: Tokens, *, negated: bool, noun_size: int = 0) -> Iterator[Reading]:
        """Every reading of a clause that accounts for all its words.

        `noun_size` words go with any `ASKED` before them: "which red mugs".
        """
        for cut in cuts(tokens) if tokens else ():
            asked = (end for end in (cut.subject, cut.object) if end[:1] == (ASKED,))
            if ASKED in tokens and len(next(asked, ())) != noun_size + 1:
                continue
            try:
                yield from self._read(cut, negated)
            except EpfError as error:
                self.failures.append((len(cut.subject) + len(cut.object), error))

    def _read(self, cut: Cut, negated: bool) -> Iterator[Reading]:
        if not cut.object:
            yield from self._classify(cut, negated)
        forms = self._vocabulary.forms(cut.predicate)
        for form in forms:
            found: Iterable[Reading] = ()
            if not form.state:
                found = self._relate(cut, form, negated, alone=len(forms) == 1)
            elif not cut.object:
                found = [self._state(cut, form, negated)]
            yield from filter(self._is_usual, found) if form.borrowed else found

    def _is_usual(self, reading: Reading) -> bool:
        """Whether the fact is said of such things: a free room is not occupied, but a free meal?"""
        chooser, (subject, prop, value) = self._chooser, reading.fact
        if prop == TYPE or not any(chooser.fillers(prop, SUBJECT)):
            return True
        if isinstance(value, str) and not chooser.suits(value, prop, OBJECT):
            return False
        if isinstance(subject, str):
            return chooser.suits(subject, prop, SUBJECT)
        return not reading.among or chooser.is_said_of(reading.among, prop, SUBJECT)

    def _state(self, cut: Cut, form: Form, negated: bool) -> Reading:
        """ "is open", "is holding something"."""
        self._mentions.expect(form, "subject")
        subject, among = self._term(cut.subject, "x")
        true, false = (
            Fact(subject, form.property, Literal(value, BOOLEAN)) for value in ("true", "false")
        )
        if isinstance(subject, str) and (by_part := self._state_of_part(subject, form)):
            return Reading(Fact(subject, TYPE, by_part), form.rank, denied=negated)
        # Of a state not known to be false, "why isn't it?" asks what is missing.
        denied = negated != form.negative
        if denied and (isinstance(subject, Variable) or self._knowledge.holds(false)):
            return Reading(false, form.rank, among)
        return Reading(true, form.rank, among, denied)

    def _state_of_part(self, whole: str, form: Form) -> ex.Some | None:
        """One holds something if one's hand does, where the ontology says that only of hands."""
        prop, suits = form.property, self._chooser.suits
        said = self._vocabulary.lexicon(prop).state(prop).words
        if not said.endswith(" something") or form.negative or suits(whole, prop, SUBJECT):
            return None
        for link, part in islice(self._mentions.had_by(whole), _MAX_PARTS):
            if self._noun(link) in PARTS and suits(part, prop, SUBJECT):
                kinds = [fact.object for fact in self._knowledge.context([part]).classes[:1]]
                state = ex.HasValue(prop, Literal("true", BOOLEAN))
                filler = ex.And((str(kinds[0]), state)) if kinds else state
                return ex.Some(_some(link, None).property, filler)
        return None

    def _classify(self, cut: Cut, negated: bool) -> Iterator[Reading]:
        """ "is a mug", "is graspable", "has a grasping capability"."""
        vocabulary = self._vocabulary
        verb, *rest = [word for word in cut.predicate if word not in ("do", "does")] or [""]
        words = tuple(rest[1:] if rest and rest[0] in (*ARTICLES, "any") else rest)
        named = self._mentions.one_class(words) if verb in _BE and words else None
        definite = rest[:1] == ["the"]
        if definite and cut.subject[0] == ASKED:
            return
        for cls in [named] if named else vocabulary.memberships(cut.predicate):
            subject, among = self._term(cut.subject, "x")
            yield Reading(Fact(subject, TYPE, cls), LOOSE if definite else EXACT, among, negated)
        if verb in _BE and words and not named:
            yield from self._narrowed(cut.subject, words, negated)
            yield from self._has_attribute(cut.subject, words, negated)
            for noun in sorted(ATTRIBUTES):
                for cls in vocabulary.classes_called([*words, noun]):
                    yield from self._has_a(cut.subject, cls, noun, negated)
        elif predicate_key([verb]) == ("have",) and words and not definite:
            for cls in vocabulary.classes_called(words):
                noun = head(vocabulary.lexicon(cls).noun(cls))
                yield from self._has_a(cut.subject, cls, noun, negated)

    def _has_attribute(self, words: Tokens, value: Tokens, negated: bool) -> Iterator[Reading]:
        """That a car "is red", where red is a value of a colour."""
        for form in self._attributes:
            known: Term | None = self._literal(value, Variable("x"), form.property, numbers=False)
            if not self._vocabulary.has_values(form.property):
                thing = self._mentions.individual_if_any(value)
                known = (
                    thing if thing and self._chooser.suits(thing, form.property, OBJECT) else None
                )
            if known is not None:
                subject, among = self._term(words, "x")
                yield Reading(Fact(subject, form.property, known), SHORTENED, among, negated)

    @cached_property
    def _attributes(self) -> list[Form]:
        forms = (f for noun in sorted(ATTRIBUTES) for f in self._vocabulary.forms(["have", noun]))
        return [form for form in forms if not (form.state or form.swapped)]

    def _narrowed(self, words: Tokens, adjective: Tokens, negated: bool) -> Iterator[Reading]:
        """That a loan "is overdue", where there is a class of overdue loans."""
        for cls, wider in self._vocabulary.narrowed_by(adjective):
            if head(self._vocabulary.lexicon(cls).noun(cls)) in ATTRIBUTES:
                continue
            subject, among = self._term(words, "x")
            kinds = [cls, *wider, *self._vocabulary.parents.get(cls, ())]
            facts = (Fact(subject, TYPE, kind) for kind in kinds)
            if isinstance(subject, Variable) or any(map(self._knowledge.holds, facts)):
                yield Reading(Fact(subject, TYPE, cls), LOOSE, among, negated)

    def _has_a(self, words: Tokens, cls: str, noun: str, negated: bool) -> Iterator[Reading]:
        """That the subject has a member of a class, put as the fact that is worth explaining."""
        knowledge, vocabulary = self._knowledge, self._vocabulary
        own = [form for form in vocabulary.forms(["have", noun]) if not form.state]
        subject, among = self._term(words, "x")
        general = [f for f in vocabulary.forms(["have"]) if self._noun(f) in UNSAID_ROLES]
        if not isinstance(subject, str):
            usual = [f for f in general if self._chooser.is_said_of(cls, f.property, OBJECT)]
            for form in (own or usual)[:1]:
                yield Reading(Fact(subject, TYPE, _some(form, cls)), EXACT, among, negated)
            return
        for form in own + vocabulary.forms(["have"]):
            had = self._mentions.linked(subject, form, forwards=True)
            for thing in (x for x in had if knowledge.holds(Fact(x, TYPE, cls))):
                link = Fact(subject, form.property, thing)
                link = Fact(thing, form.property, subject) if form.swapped else link
                member = Fact(thing, TYPE, cls)
                defined = form in own and not knowledge.is_asserted(member)
                linked = defined and " " in vocabulary.lexicon(cls).noun(cls)
                fact = Fact(subject, TYPE, _some(form, cls)) if linked else link
                yield Reading(fact, EXACT, denied=negated)
                return
        general.sort(key=lambda f: not any(self._mentions.linked(subject, f, forwards=True)))
        for form in sorted(own, key=lambda form: form.swapped)[:1] or general[:1]:
            yield Reading(Fact(subject, TYPE, _some(form, cls)), EXACT, None, negated)

    def _relate(self, cut: Cut, form: Form, negated: bool, *, alone: bool) -> Iterator[Reading]:
        if not self._may_stand(cut, form):
            return
        if cut.object[:1] in (("<",), (">",)):
            yield from self._bounded(cut, form, negated)
            return
        self._mentions.expect(form, "subject")
        subject, among = self._term(cut.subject, "x")
        self._mentions.expect(form, "object")
        value: Term = Variable("y")
        if not cut.object and self._vocabulary.has_values(form.property):
            self._without_value(cut, form)
        if cut.object:
            literal = None if form.swapped else self._literal(cut.object, subject, form.property)
            value, limit = (literal, None) if literal else self._term(cut.object, "y")
            if isinstance(value, Variable) and isinstance(subject, Variable) and (among or limit):
                raise UnknownNameError("I can look for one thing at a time. Which one do you mean?")
            among = among or limit
        elif form.for_speaker and self._speaker:
            value = self._speaker
        elif isinstance(subject, Variable) and among:
            fact = Fact(subject, TYPE, _some(form, None))
            yield Reading(fact, LOOSE, among, negated)
            return
        ends: tuple[Term, Term] = (value, subject) if form.swapped else (subject, value)
        if isinstance(ends[0], str) and self._vocabulary.has_values(form.property):
            ends = self._holder(ends[0], form), ends[1]
        reading = Reading(
            Fact(ends[0], form.property, ends[1]), form.rank, among, swapped=form.swapped
        )
        bare_have = predicate_key(cut.predicate) == ("have",) and not alone
        if not (bare_have and among) or cut.object[:1] == (ASKED,):
            yield replace(reading, denied=negated != form.negative)

    def _bounded(self, cut: Cut, form: Form, negated: bool) -> Iterator[Reading]:
        """That a value is above or below a number: "weighs > 2 kg"."""
        size = 2 if cut.object[1:2] == ("=",) else 1
        subject, among = self._term(cut.subject, "x")
        if self._vocabulary.has_values(form.property) and not form.swapped:
            bound = self._literal(cut.object[size:], subject, form.property)
            if bound is not None and is_number(bound):
                subject = self._holder(subject, form) if isinstance(subject, str) else subject
                facet = BY_SYMBOL["".join(cut.object[:size])].facet
                values = ex.Facets(DECIMAL, ((facet, bound),))
                fact = Fact(subject, TYPE, ex.Some(form.property, values))
                yield Reading(fact, form.rank, among, negated)

    def _holder(self, whole: str, form: Form) -> str:
        """ "Your charge" is your battery's, if no such thing as you has one; not "your weight"."""
        suits = self._chooser.suits
        own = head(self._noun(form)) in thesaurus().sizes | ATTRIBUTES or not self._noun(form)
        if own or form.rank == LOOSE or suits(whole, form.property, SUBJECT):
            return whole
        had = (part for _, part in islice(self._mentions.had_by(whole), _MAX_PARTS))
        parts = [part for part in dict.fromkeys(had) if suits(part, form.property, SUBJECT)]
        return parts[0] if len(parts) == 1 else whole

    def _may_stand(self, cut: Cut, form: Form) -> bool:
        """Whether the object is where English puts one. Otherwise it is really the subject.

        In "what can the box lift?", the box is no object of "can lift".
        """
        if form.for_speaker and cut.object:
            return False
        if cut.object[:1] == (ASKED,) and cut.predicate in (("has",), ("have",)):
            return False
        if not cut.early or (self._vocabulary.has_values(form.property) and not form.swapped):
            return True
        verb, *rest = predicate_key(cut.predicate) or ("",)
        perfect = bool(rest) and is_participle(rest[0])
        return (
            verb == "have"
            and verb == base_form(cut.predicate[0])
            and not (perfect or cut.object == ("you",))
        )

    def _without_value(self, cut: Cut, form: Form) -> None:
        """ "Does it have a weight?" may be asked; but its weight does not say if it "is heavy"."""
        verb, *rest = predicate_key(cut.predicate)
        if verb == "be" and not form.swapped and rest[-1:] and rest[-1] not in PREPOSITIONS:
            said = f'I don\'t know what counts as "{" ".join(rest)}".'
            asked = f"how {rest[-1]} is {spoken(cut.subject)}"
            gradable = rest[-1] in thesaurus().dimensions and ASKED not in cut.subject
            raise UnknownNameError(join(said, did_you_mean([asked] * gradable)))

    def _noun(self, form: Form) -> str:
        return phrase_of(form.property, self._vocabulary.lexicon(form.property)).noun

    def _term(self, words: Tokens, variable: str) -> tuple[Term, str | None]:
        if words[0] == ASKED:
            kind = words[1:]
            if kind and kind not in (("thing",), ("things",), ("one",), ("ones",)):
                found = self._mentions.one_class(kind)
                if found is None and base_form(" ".join(kind)) not in EMPTY_NOUNS:
                    self._mentions.resolve(kind)
                    raise UnknownNameError(
                        f'"{" ".join(kind)}" is not a kind of thing. Which kind?'
                    )
                return Variable(variable), found
            return Variable(variable), None
        meant = self._mentions.resolve(words)
        return (Variable(variable), meant.among) if isinstance(meant, Anything) else (meant, None)

    def _literal(
        self, words: Tokens, subject: Term, prop: str, *, numbers: bool = True
    ) -> Literal | None:
        """The value that words give to a property that has values."""
        own = self._knowledge.match(subject if isinstance(subject, str) else None, prop, None)
        anyone = self._knowledge.match(None, prop, None)
        known = [fact.object for facts in (own, anyone) for fact in islice(facts, 50)]
        if any(isinstance(value, str) for value in known):
            return None
        for value in known:
            if isinstance(value, Literal) and key_of(value.lexical) == name_key(words):
                return value
        number = _NUMBER.fullmatch(" ".join(in_figures(words)))
        if not (number and numbers):
            return None
        unit = self._vocabulary.lexicon(prop).unit(prop)
        if number[2] and _units(number[2]) != _units(unit):
            hint = f"Please give it in {unit}." if unit else "Please give the number alone."
            raise UnknownNameError(f'I don\'t know that value in "{number[2]}". {hint}')
        return Literal(number[1], DECIMAL if "." in number[1] else INTEGER)


def _units(text: str) -> list[str]:
    return [unit_of(word) for word in question_words(text)]


def _some(form: Form, cls: str | None) -> ex.Some:
    prop = ex.Inverse(form.property) if form.swapped else form.property
    return ex.Some(prop, cls or THING)
