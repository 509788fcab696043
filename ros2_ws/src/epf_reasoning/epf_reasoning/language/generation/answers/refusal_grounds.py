"""What the answer to "why not?" may claim. The knowledge base has yet to confirm it."""

from collections.abc import Iterator

from epf_reasoning.language.generation.answers.unknowns import as_membership
from epf_reasoning.language.lexicon.duties import is_duty_or_risk
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Fact, denial_of
from epf_reasoning.model.grounds import Grounds, Status, Verdict
from epf_reasoning.model.iris import DIFFERENT_FROM
from epf_reasoning.model.proofs import Gap, WhyNot
from epf_reasoning.model.terms import Literal

MAX_GAPS = 5
"""How many failed conditions are worded; of the rest, the answer says that they exist."""
_MAX_BLOCKS = 2


def status_of(why_not: WhyNot) -> Status:
    """Whether the "no" may be flat. For a duty or a risk, the fact itself must be false."""
    if is_itself_false(why_not):
        return "barred"
    return "unknown" if is_duty_or_risk(why_not.fact, why_not.context) else why_not.status


def is_itself_false(why_not: WhyNot) -> bool:
    """Whether something denies the fact, rather than a condition on the way to it."""
    return any(gap.refuted and gap.condition == why_not.fact for gap in why_not.gaps)


def nearest_gaps(why_not: WhyNot) -> list[Gap]:
    """What is false on the nearest way, then what is not known there or on an open way."""
    distinct = {count_in_doubt(gap) or gap: gap for gap in (*why_not.gaps, *why_not.unsettled)}
    return sorted(distinct.values(), key=lambda gap: not gap.refuted)


def refusal_grounds(why_not: WhyNot) -> Grounds:
    """The "no", and the conditions that fail, each with the facts that show it."""
    gaps = [*nearest_gaps(why_not)[: MAX_GAPS + 1], *why_not.other_barriers]
    support = tuple(dict.fromkeys(each for gap in gaps for each in _verdicts(gap)))
    shown = (each.about for each in support if each.about != why_not.fact)
    reasons = tuple(about for about in shown if isinstance(about, Atom))
    conclusion = Verdict(why_not.fact, status_of(why_not), reasons)
    return Grounds((conclusion,), support, why_not.context)


def condition_of(gap: Gap) -> Atom:
    """The gap's condition; one about an unknown thing becomes a fact about a class."""
    if isinstance(gap.condition, Fact) and gap.condition.has_variable():
        return as_membership(gap.condition, gap.needs, some_fail=bool(gap.actual))
    return gap.condition


def count_in_doubt(gap: Gap) -> Fact | None:
    """The "at least n" that fails only because two things are not known to differ."""
    apart = isinstance(gap.condition, Fact) and gap.condition.predicate == DIFFERENT_FROM
    counted = apart and gap.blocks and isinstance(gap.blocks[-1].object, ex.Cardinality)
    return gap.blocks[-1] if counted and not gap.refuted else None


def is_plain(fact: Fact) -> bool:
    """Whether a fact is ground, and about a property or a named class."""
    return not fact.has_variable() and isinstance(fact.object, str | Literal)


def _verdicts(gap: Gap) -> Iterator[Verdict]:
    shown = (*gap.actual, *gap.computed)
    condition = condition_of(gap)
    yield from map(Verdict, (*gap.links, *shown))
    yield Verdict(condition, "barred" if gap.refuted else "unknown", shown)
    if counted := count_in_doubt(gap):
        yield Verdict(counted, "unknown", (condition,))
    if gap.refuted:
        for block in list(filter(is_plain, gap.blocks))[:_MAX_BLOCKS]:
            yield Verdict(block, "barred", (*gap.links, *shown, condition))
        if isinstance(condition, Fact) and is_plain(condition) and not shown:
            yield Verdict(denial_of(condition))
