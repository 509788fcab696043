"""Lists, counts and totals: "I can lift the box and three mugs", "there are five doors"."""

from collections.abc import Iterator
from functools import partial

from epf_reasoning.language.generation.answers.totals import RESULTS, gathered_property
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Aggregate, Fact
from epf_reasoning.model.grounds import Tally, Verdict
from epf_reasoning.model.iris import THING
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.answers.reading import AnswerReading, listed_class, subject
from epf_reasoning.verification.grammar import descriptions as desc
from epf_reasoning.verification.grammar.amounts import literals
from epf_reasoning.verification.grammar.clauses.workings import gathered
from epf_reasoning.verification.grammar.nouns import noun_phrase, number_at
from epf_reasoning.verification.grammar.state import Amount, Paths, Reading, State
from epf_reasoning.verification.grammar.verbs import FINITE, verb_group

_THERE_ARE = "there is|there are"
_NOTHING_FITS = "i do not know of anything that fits|nothing known fits"


def listing(r: AnswerReading, s: State) -> Iterator[State]:
    """A clause whose subject or object is all the things that fit a question."""
    for verdict in r.verdicts("holds"):
        if isinstance(tally := verdict.about, Tally):
            for cls in listed_class(tally):
                yield from r.settle(_listing(r, s, verdict, tally, cls), verdict)


def total(r: AnswerReading, s: State) -> Iterator[State]:
    """A result: "there are three in all", "the total is 12 kg", or as a "yes" would say it."""
    for verdict in r.verdicts("holds"):
        match verdict.about:
            case Tally(count=count, besides=besides):
                yield from r.settle(_in_all(r, s, count + besides), verdict)
            case Aggregate(function, result=Literal() as result) as aggregate:
                amount = Amount(result)
                if function == "count":
                    ends = _in_all(r, s, int(result.lexical))
                else:
                    unit_of = gathered_property(aggregate)
                    ends = r.take(s, RESULTS[function]).then(literals.literal, amount, unit_of)
                yield from r.settle((end._replace(focus=(amount,)) for end in ends), verdict)
                yield from r.settle(gathered(r, s, aggregate), verdict)


def _in_all(r: Reading, s: State, count: int) -> Iterator[State]:
    if not count:
        return iter(r.take(s, _NOTHING_FITS))
    return iter(Paths(r, r.take(s, _THERE_ARE).then(_number, count)).take("in all"))


def _listing(
    r: Reading, s: State, verdict: Verdict, tally: Tally, cls: ex.Expression
) -> Iterator[State]:
    things = partial(_things, r, verdict=verdict, tally=tally)
    yield from Paths(r, things(s._replace(clause=s.pos))).then(desc.says, cls)
    if isinstance(cls, str) and not tally.among:
        for end in r.take(s, _THERE_ARE).then(_counted, tally, tally.count, cls):
            yield end
            yield from (each for colon in r.take(end, ":") for each in things(colon))
    if isinstance(cls, ex.HasValue) and isinstance(cls.value, str):
        turned = ex.inverse_of(cls.property)

        def filler(start: State) -> Iterator[tuple[State, desc.Rest, bool]]:
            return ((end, (), True) for end in things(start))

        for end, verb in Paths(r, subject(r, s, cls.value)).then(verb_group, FINITE, "any"):
            yield from () if verb.negated else desc.linked(r, end, turned, verb.name, filler)


def _things(r: Reading, s: State, verdict: Verdict, tally: Tally) -> Iterator[State]:
    """A noun phrase that names or counts each of the things, once."""
    place = tally.pattern.asked_place
    named = {str(fact[place]): fact for fact in verdict.reasons if isinstance(fact, Fact)}

    def items(start: State, covered: frozenset[str]) -> Iterator[State]:
        for end, members in item(start, covered):
            if len(covered | members) == tally.count:
                yield end
            for joined in r.take(end, ",|and|, and"):
                yield from items(joined, covered | members)
        if covered:
            rest = Paths(r, _number(r, start, tally.count - len(covered)))
            yield from rest.take("other thing|other things")

    def item(start: State, covered: frozenset[str]) -> Iterator[tuple[State, set[str]]]:
        left = [thing for thing in named if thing not in covered]
        for end, things in noun_phrase(r, start, left):
            if len(things.members) == 1:
                yield end.claim([named[things.members[0]]]), set(things.members)
        if r.speaker and r.speaker in left:
            yield from ((end, {r.speaker}) for end in r.take(start, "i"))
        for kind in tally.kinds if number_at(r, start) else ():
            if covered.isdisjoint(kind.members):
                ends = _counted(r, start, tally, len(kind.members), kind.cls)
                yield from ((end, set(kind.members)) for end in ends)

    yield from _counted(r, s, tally, tally.count, tally.among or THING)
    yield from items(s, frozenset())


def _counted(r: Reading, s: State, tally: Tally, count: int, cls: str) -> Iterator[State]:
    """A number and a class's noun: "three mugs"; after an explanation, "three more mugs"."""
    numbers = Paths(r, _number(r, s, count))
    for end, rest in (numbers.take("more") if tally.besides else numbers).then(desc.head_noun, cls):
        yield from () if rest else r.maybe(end, "thing|things")


def _number(r: Reading, s: State, count: int) -> Iterator[State]:
    if number_at(r, s) == count:
        yield r.move(s, s.pos + 1)
    elif number_at(r, s) is not None:
        r.refuse(r.move(s, s.pos + 1), "this is not the true count")
