"""The sentences of an answer: statements, and the words that link them."""

from collections.abc import Callable, Collection, Iterator

from epf_reasoning.language.generation.answers import why_not
from epf_reasoning.language.generation.answers.failed_values import is_invalid
from epf_reasoning.model.axioms import Atom, Axiom, Fact
from epf_reasoning.model.grounds import Tally, Verdict
from epf_reasoning.traversal import unique
from epf_reasoning.verification.answers import counts, denials, doubts
from epf_reasoning.verification.answers.reading import AnswerReading, stated_by
from epf_reasoning.verification.grammar.clauses.clause import clause
from epf_reasoning.verification.grammar.state import Said, State

_BESIDE = ", and|and|,|, but|;|, only that"
_WRONG_CAUSE = "this is not a reason for that conclusion"


def affirmation(r: AnswerReading, s: State) -> Iterator[State]:
    """A clause, all of whose claims hold."""
    for end in clause(r, s):
        if any(isinstance(atom, Fact) and is_invalid(atom) for atom in end.claimed):
            r.refuse(end, "this value is invalid")
        else:
            yield from r.check(end, "holds")


def remark(r: AnswerReading, s: State) -> Iterator[State]:
    """That more stands in the way than has been said, or that no rule gives what is in doubt."""
    conclusions = {verdict.about for verdict in r.known.grounds.conclusions}
    failing = (v for v in r.known.grounds.support if v.status != "holds")
    conditions = [verdict for verdict in failing if verdict.about not in conclusions]
    untold = [verdict for verdict in conditions if not is_told(verdict, s.stated)]
    if untold:
        yield from r.take(s, why_not.OTHER_CONDITIONS)
    if any(verdict.status == "barred" for verdict in untold):
        yield from r.take(s, f"{why_not.OTHER_BARRIERS}|{why_not.ANOTHER_WAY}")
    if any(verdict.status == "unknown" for verdict in r.known.grounds.conclusions):
        yield from r.take(s, why_not.NO_RULE)


STATEMENTS: tuple[Callable[[AnswerReading, State], Iterator[State]], ...] = (
    counts.listing,
    counts.total,
    doubts.doubt,
    doubts.none_known,
    doubts.unusable_value,
    denials.denial,
    denials.given_denial,
    denials.unit_clash,
    remark,
    affirmation,
)
"""Each form of statement. A rule yields only where its words are true of the grounds."""


def sentence(r: AnswerReading, s: State) -> Iterator[State]:
    """Each reading of the sentence that starts here, up to and with its full stop."""
    start = s._replace(topics=(), topics_before=s.topics, said=())
    for opened in (*r.take(start, "also ,"), start):
        for end in _statements(r, opened, (), "", set()):
            yield r.move(end, min(end.pos + 1, len(r.tokens)))._replace(said=())


def is_told(verdict: Verdict, stated: Collection[Atom | Axiom]) -> bool:
    """Whether a verdict has been stated, or all the facts that show it have."""
    if stated_by(verdict) in stated:
        return True
    about, reasons = verdict.about, verdict.reasons
    shows_it = len(reasons) == about.count if isinstance(about, Tally) else True
    return bool(reasons) and shows_it and all(reason in stated for reason in reasons)


def _statements(
    r: AnswerReading, s: State, before: tuple[Said, ...], link: str, tried: set[State]
) -> Iterator[State]:
    """Statements up to the full stop. `link` ties them to what was said `before`."""
    start = s._replace(clause=s.pos, said=(), listing=False, closed=-1, relative=-1)
    ends = unique(end for rule in STATEMENTS for end in rule(r, start))
    for end in (each for plain in ends for each in (plain, *denials.demand(r, plain))):
        if end in tried:
            continue
        tried.add(end)
        reasons, effects = (before, end.said) if link == "so" else (end.said, before)
        if link in ("because", "so") and not _explains(r, reasons, effects):
            r.refuse(end, _WRONG_CAUSE, s.pos)
            continue
        if r.at(end) in (".", ""):
            yield end
        for joined in r.take(end, ":|, because"):
            yield from _statements(r, joined, end.said, "because", tried)
        for joined in r.take(end, ", so"):
            run = end.said if link == "because" else (*before, *end.said)
            yield from _statements(r, joined, run, "so", tried)
        for joined in r.take(end, _BESIDE):
            if link == "because":
                yield from _statements(r, joined, before, link, tried)
            else:
                yield from _statements(r, joined, (*before, *end.said), "", tried)


def _explains(r: AnswerReading, reasons: tuple[Said, ...], effects: tuple[Said, ...]) -> bool:
    """Whether some reason belongs to some effect. A remark, which states no atom, always does."""
    causes, results = _atoms(r, reasons), _atoms(r, effects)
    verdicts = (v for v in r.known.grounds.verdicts if stated_by(v) in results)
    return not (causes and results) or any(causes.intersection(v.reasons) for v in verdicts)


def _atoms(r: AnswerReading, saids: tuple[Said, ...]) -> set[Atom | Axiom]:
    return r.known.entailed(x for said in saids for x in (*said.atoms, *said.ties, *said.naming))
