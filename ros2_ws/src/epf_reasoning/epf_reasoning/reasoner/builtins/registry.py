"""The SWRL built-ins, by IRI. Comparisons are here; the other groups load on first use."""

from epf_reasoning.model import values
from epf_reasoning.model.axioms import Builtin
from epf_reasoning.model.iris import SWRLB, SWRLM
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.reasoner.builtins import arithmetic, dates, strings
from epf_reasoning.reasoner.builtins.shapes import (
    Argument,
    Composite,
    Definition,
    Function,
    Test,
    equal,
)

__all__ = ["Definition", "holds", "lookup", "steps_of"]


def lookup(iri: str) -> Definition | None:
    """The built-in of this name, or None if it is not supported."""
    if iri.startswith(SWRLM):
        return arithmetic.SWRLM_DEFINITIONS.get(iri.removeprefix(SWRLM))
    if not iri.startswith(SWRLB):
        return None
    name = iri.removeprefix(SWRLB)
    return _DEFINITIONS.get(name)


def holds(atom: Builtin) -> bool:
    """Whether a built-in is known, has a value for each argument, and is true of them."""
    definition = lookup(atom.name)
    given = tuple(term for term in atom.arguments if not isinstance(term, Variable))
    if (
        definition is None
        or given != atom.arguments
        or not definition.accepts((True,) * len(given))
    ):
        return False
    return any(True for _ in definition.solve(given))


def steps_of(iri: str, computes: bool) -> int:
    """What one use of a built-in takes from the budget of work."""
    return 500 if iri == SWRLB + "pow" else 120 if computes else 40


def _order(*wanted: int) -> Test:
    compare = values.compare

    def check(left: Argument, right: Argument) -> bool:
        return not (isinstance(left, str) or isinstance(right, str)) and (
            compare(left, right) in wanted
        )

    return Test(check)


def _not_equal(left: Argument, right: Argument) -> bool:
    """Only for values: two names may be one individual, which is what differentFrom is for."""
    if isinstance(left, str) or isinstance(right, str):
        return isinstance(left, str) != isinstance(right, str)
    kinds = {values.parse(left).kind, values.parse(right).kind}
    return kinds.isdisjoint((values.UNKNOWN, values.ILL_TYPED)) and not equal(left, right)


class _Equal(Definition):
    def accepts(self, bound: tuple[bool, ...]) -> bool:
        return len(bound) == 2 and any(bound)

    def solve(self, arguments: tuple[Argument | None, ...]) -> list[tuple[Argument, ...]]:
        known = [argument for argument in arguments if argument is not None]
        return [(known[0], known[-1])] if equal(known[0], known[-1]) else []


def _negate(argument: Argument) -> Literal:
    truth = None if isinstance(argument, str) else values.boolean(argument)
    if truth is None:
        raise ValueError(argument)
    return values.to_literal(not truth)


_DEFINITIONS: dict[str, Definition] = {
    "equal": _Equal(),
    "notEqual": Test(_not_equal),
    "lessThan": _order(-1),
    "lessThanOrEqual": _order(-1, 0),
    "greaterThan": _order(1),
    "greaterThanOrEqual": _order(0, 1),
    "booleanNot": Composite(Function(_negate), lambda result: [_negate(result)]),
    **arithmetic.DEFINITIONS,
    **strings.DEFINITIONS,
    **dates.DEFINITIONS,
}
