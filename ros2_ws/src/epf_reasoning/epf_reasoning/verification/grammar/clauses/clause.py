"""Lists of clauses, and the lists of predicates inside a clause."""

from collections.abc import Iterator

from epf_reasoning.language.english import lemmas
from epf_reasoning.model.axioms import Fact
from epf_reasoning.traversal import unique
from epf_reasoning.verification.grammar import pronouns
from epf_reasoning.verification.grammar.amounts import sufficiency
from epf_reasoning.verification.grammar.amounts.literals import facts_of, number_phrase
from epf_reasoning.verification.grammar.amounts.phrases import amount_phrase
from epf_reasoning.verification.grammar.clauses import causes, general_truths, subjects
from epf_reasoning.verification.grammar.clauses.modifiers import modifiers
from epf_reasoning.verification.grammar.clauses.results import outcome, results
from epf_reasoning.verification.grammar.nouns import mention, noun_phrase, opens_noun_phrase
from epf_reasoning.verification.grammar.predicates import (
    Predicate,
    Subject,
    complement,
    predicate,
    said_of,
    verb_phrase,
)
from epf_reasoning.verification.grammar.state import Amount, Reading, Said, State, Things
from epf_reasoning.verification.grammar.verbs import FINITE, Verb

_AND = "and|, and|,|as well as|, as well as|but|, but|while|, while|along with|, along with"
_COMES_FROM = "is due to|is based on|comes from|stems from|is thanks to|is provided by"


def clauses(r: Reading, s: State, forms: tuple[str, ...] = (FINITE,)) -> Iterator[State]:
    """A list of clauses, each perhaps with its result: "it is near, and I am free, so …"."""
    return unique(_clauses(r, s, forms, len(s.said)))


def _clauses(r: Reading, s: State, forms: tuple[str, ...], group: int) -> Iterator[State]:
    for first in clause(r, s, forms):
        for end in unique((first, *results(r, first, group))):
            yield end
            for joined in r.take(end, f"{_AND}|;|; and|, with|with"):
                joiner = [r.word(pos) for pos in range(end.pos, joined.pos)]
                if end.closed == end.pos and not _may_leave(r, end, joined, joiner):
                    continue
                next_group = len(joined.said) if joiner[0] in ",;" and joined.depth else group
                next_forms = (lemmas.ING,) if joiner[-1] == "with" else (FINITE, lemmas.ING)
                start = joined._replace(listing=joiner == [","])
                yield from _clauses(r, start, next_forms, next_group)


def _may_leave(r: Reading, s: State, after: State, joiner: list[str]) -> bool:
    """After "because", what is joined on is one more reason, unless the text marks a break."""
    if joiner[0] in ",;" and joiner != [","]:
        return True
    new_subject = r.at(after) not in ("it", "its", "they", "their", "he", "she")
    return joiner == [";"] or bool(s.depth and (new_subject or joiner == [","]))


def clause(r: Reading, s: State, forms: tuple[str, ...] = (FINITE,)) -> Iterator[State]:
    """A subject and a list of predicates: "the mug is near and has a handle"."""
    s = r.skip(s)
    s = s._replace(clause=s.pos)
    for truth in general_truths.statement(r, s):
        yield truth
        yield from causes.cause(r, truth, None) if truth.said[len(s.said) :] else ()
    yield from subjects.empty_place(r, s)
    yield from sufficiency.both_equal(r, s)
    for named, things in r.take(s, "it is possible for").then(noun_phrase):
        able = r.take(subjects.as_subject(named, s, things), "to").then(
            predicate, things, Verb("can")
        )
        yield from predicates(r, things, able, lemmas.BASE)
    for pronoun, antecedent in pronouns.subjective(r, s):
        after = subjects.as_subject(mention(r, pronoun, antecedent.things)[0], s, antecedent.things)
        for form in forms:
            found = verb_phrase(r, after, antecedent.things, form)
            fitting = (
                each for each in found if not subjects.fits_a_rival(r, each.state, antecedent)
            )
            yield from predicates(r, antecedent.things, fitting, form)
        yield from () if antecedent.rivals else _instrument(r, after, antecedent.things)
    for after, subject in unique(_subjects(r, s)):
        for form in forms:
            yield from predicates(r, subject, verb_phrase(r, after, subject, form), form)
        yield from _instrument(r, after, subject) if FINITE in forms else ()


def _subjects(r: Reading, s: State) -> Iterator[tuple[State, Subject]]:
    """A subject with its modifiers: "the mug's width", "the box on the shelf", "Ann and Bob"."""
    for end, amount in (*amount_phrase(r, s), *number_phrase(r, s, None)):
        if amount.fact and isinstance(amount.fact.subject, str):
            named = [t for t in end.topics[len(s.topics) :] if amount.fact.subject in t.members]
            end = end._replace(topics=(*end.topics, *(t._replace(role="owner") for t in named)))
        yield from ((each, amount) for each in _described(r, end))
    for end, things in () if r.at(s) in ("it", "them", "him", "me") else noun_phrase(r, s):
        yield from ((each, things) for each in _described(r, subjects.as_subject(end, s, things)))
        yield from subjects.several(r, s, end, things)


def _described(r: Reading, s: State) -> Iterator[State]:
    """A subject's modifiers say which thing is meant; they are no reasons."""
    for after in modifiers(r, s):
        for end in r.maybe(after, ",") if after.pos > s.pos else (after,):
            yield end._replace(said=s.said, clause=s.clause)


def _instrument(r: Reading, s: State, subject: Subject) -> Iterator[State]:
    """A noun as a cause or an effect: "Its handle makes it graspable", "… is due to its handle"."""
    named = (
        Said(facts_of(subject))
        if isinstance(subject, Amount)
        else said_of(r, subject, subject.ties)
    )
    verb = r.skip(s)
    for end in causes.linked(r, s, [named], outcome(r, verb._replace(said=()), lemmas.ANY_NUMBER)):
        yield end._replace(said=(*s.said, *end.said))
    if isinstance(subject, Things) and subject.owner:
        for link in r.take(verb, _COMES_FROM):
            effect = link._replace(said=(*s.said, named))
            found = causes.noun_reasons(r, causes.open_reasons(effect), Things(subject.owner))
            yield from causes.explaining(r, verb, effect, found)


def predicates(
    r: Reading, subject: Subject, first: Iterator[Predicate], form: str = FINITE
) -> Iterator[State]:
    """One subject's predicates, with modifiers and causes: "is near and has a lid"."""
    return unique(_predicates(r, subject, first, form))


def _predicates(
    r: Reading, subject: Subject, first: Iterator[Predicate], form: str
) -> Iterator[State]:
    tried = set()
    for each in first:
        if (each.state, len(each.sequels)) in tried:
            continue
        tried.add((each.state, len(each.sequels)))
        for s in modifiers(r, each.state):
            yield from _further(r, s, subject, each, form)
            for caused in causes.predicate_causes(r, s, subject):
                yield from _further(r, caused, subject, Predicate(caused), form)


def _further(r: Reading, s: State, subject: Subject, last: Predicate, form: str) -> Iterator[State]:
    """The list so far, and each way to go on: "… and is light", "… nor heavy"."""
    yield s
    yield from _predicates(r, subject, _how_far(r, s, subject), form)
    for joined in r.take(s, "or|nor|, nor"):
        for sequel in last.denials:
            yield from _predicates(r, subject, sequel(joined), form)
    for joined in r.take(s, _AND):
        comma = r.at(s) == ","
        if s.closed == s.pos and not (comma and (joined.pos > s.pos + 1 or s.depth)):
            continue
        joined = joined._replace(listing=comma and joined.pos == s.pos + 1)
        # A bare "and" after a relative clause goes on with that clause, or with a list of nouns.
        if s.relative == s.pos and not comma and not opens_noun_phrase(r, r.skip(joined)):
            continue
        for each in dict.fromkeys((form, lemmas.ING) if comma or r.at(s) == "while" else (form,)):
            yield from _predicates(r, subject, verb_phrase(r, joined, subject, each), each)
        for sequel in last.sequels:
            for start in dict.fromkeys((joined, r.skip(joined))):  # "itself" may be the object
                yield from _predicates(r, subject, sequel(start), form)


def _how_far(r: Reading, s: State, subject: Subject) -> Iterator[Predicate]:
    """A measure of the subject with no "and" before it: "is audible to me within my range"."""
    ends = (each.members for each in s.focus if isinstance(each, Things))
    if s.pos in (s.closed, s.relative) or any(each != r.known.fact[:1] for each in ends):
        return
    for each in complement(r, s, subject) if r.at(s) in ("within", "at") else ():
        atoms = (atom for atom in each.state.said[-1].atoms if isinstance(atom, Fact))
        if any(atom.predicate in r.vocabulary.measures for atom in atoms):
            yield each
