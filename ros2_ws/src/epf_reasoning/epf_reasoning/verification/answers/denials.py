"""What is false: "it is not graspable", "… 90%, but that must be less than 20%"."""

from collections.abc import Iterator

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.generation.answers.failed_values import NUMBER
from epf_reasoning.language.generation.calculations import Comparison, comparisons_in
from epf_reasoning.language.lexicon.units import unit_clashes
from epf_reasoning.model import expressions as ex
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Aggregate, Atom, Fact, denial_of
from epf_reasoning.model.grounds import Verdict
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.answers.reading import AnswerReading, subject, told
from epf_reasoning.verification.grammar import descriptions
from epf_reasoning.verification.grammar.amounts import literals
from epf_reasoning.verification.grammar.clauses.clause import clause
from epf_reasoning.verification.grammar.state import Amount, Paths, Said, State

_ENDS = ("", ".", ":", ";")
_RELATIVES = ("that", "which", "who")


def denial(r: AnswerReading, s: State) -> Iterator[State]:
    """A clause with a "not", where the same clause without it states something false."""
    pos = s.pos
    while r.word(pos := pos + 1) not in _ENDS:
        in_relative = pos - 2 > s.pos and r.word(pos - 2) in _RELATIVES
        if r.word(pos) == "not" and not in_relative:
            yield from _without_not(r, s, pos)
            break
    for verdict in r.verdicts("barred"):
        fact = verdict.about
        if isinstance(fact, Fact) and isinstance(fact.object, ex.And | ex.Or | ex.Not):
            starts = Paths(r, subject(r, s, fact.subject))
            yield from r.settle(starts.then(descriptions.says, fact.object, negated=True), verdict)


def given_denial(r: AnswerReading, s: State) -> Iterator[State]:
    """A denial that is itself asserted: "I was told that it is not in the box"."""
    given = {verdict.about for verdict in r.verdicts("holds")}
    for start in r.take(s, "i was told that|it is given that"):
        for end in denial(r, start):
            denied = (atom for said in end.said for atom in (*said.atoms, *said.ties, *said.naming))
            if any(isinstance(atom, Fact) and denial_of(atom) in given for atom in denied):
                yield end


def unit_clash(r: AnswerReading, s: State) -> Iterator[State]:
    """That a failed condition took values in different units."""
    for verdict in r.known.grounds.support if r.word(s.pos + 1) == "rule" else ():
        if verdict.status != "holds" and isinstance(verdict.about, Atom):
            for clash in unit_clashes((*verdict.reasons, verdict.about), r.vocabulary.lexicon):
                yield from r.settle(r.take(s, " ".join(words_of(clash.clause))), verdict)


def demand(r: AnswerReading, s: State) -> Iterator[State]:
    """What a value just said had to be: ", not 2", ", but that must be less than 20%"."""
    for amount in (each for each in s.focus if isinstance(each, Amount)):
        for verdict in r.verdicts("barred") if r.at(s) == "," else ():
            for needed in _demands(verdict, amount):
                words = {"=": ", not", "!=": ", which is ruled out"}.get(needed.operator)
                names = ("that",) if amount.fact else ("that", NUMBER)
                musts = (f", but {name} must be {needed.comparative}" for name in names)
                ends = r.take(s, words or "|".join(musts))
                if needed.operator != "!=":
                    unit_of = amount.fact.predicate if amount.fact else None
                    ends = Paths(r, ends.then(literals.literal, Amount(needed.right), unit_of))
                assert isinstance(verdict.about, Atom)
                yield from (told(end, Said((verdict.about,))) for end in ends)


def _without_not(r: AnswerReading, s: State, pos: int) -> Iterator[State]:
    start, stop, words = pos, pos + 1, []
    if r.word(pos - 1) in ("do", "does"):
        start, stop, words = pos - 1, pos + 2, [r.word(pos + 1)]
        if (r.word(pos + 1), r.word(pos + 2)) == ("have", "to"):
            stop, words = pos + 3, ["must"]
        elif r.word(start) == "does":
            words = [dictionary.conjugate(words[0], "third")]
    affirming = r.with_words(start, stop, words)
    at = start
    while affirming.word(at := at + 1) not in _ENDS:  # without the "not", it is "something"
        if affirming.word(at) == "anything":
            affirming = affirming.with_words(at, at + 1, ["something"])
    ends = [end for end in clause(affirming, s) if end.pos > start]
    r.steps_left = affirming.steps_left
    shift = stop - start - len(words)
    for end in ends:
        yield from r.check(r.move(end, end.pos + shift), "barred")


def _demands(verdict: Verdict, amount: Amount) -> Iterator[Comparison]:
    """The failed comparisons of a verdict that have this amount on their left."""
    about, fact = verdict.about, amount.fact
    if not isinstance(about, Atom) or (fact and fact not in verdict.reasons):
        return
    wanted: object = None
    if isinstance(about, Aggregate):
        wanted = about.result
    elif isinstance(about, Fact) and fact and about[:2] == fact[:2]:
        wanted = about.object
    if isinstance(wanted, Literal):
        yield Comparison(amount.value, "=", wanted, about)
    found = comparisons_in(about)
    for each in (*found, *(each.mirrored() for each in found)):
        if values.value_of(each.left) == values.value_of(amount.value):
            yield each
