"""The SWRL built-ins, by IRI. Comparisons are here; the other groups load on first use."""

from epf_reasoning.model import values
from epf_reasoning.model.axioms import Builtin
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.iris import SWRLB, SWRLM
from epf_reasoning.model.terms import Literal, Term, Variable, local_name
from epf_reasoning.reasoner.builtins import arithmetic, dates, strings
from epf_reasoning.reasoner.builtins.shapes import (
    Argument,
    Composite,
    Definition,
    Function,
    Test,
    equal,
)

__all__ = ["Definition", "holds", "lookup", "run", "steps_of"]


def lookup(iri: str) -> Definition | None:
    """The built-in of this name, or None if it is not supported."""
    if iri.startswith(SWRLM):
        return arithmetic.SWRLM_DEFINITIONS.get(iri.removeprefix(SWRLM))
    if not iri.startswith(SWRLB):
        return None
    name = iri.removeprefix(SWRLB)
    return _DEFINITIONS.get(name)


def run(atom: Builtin) -> list[dict[Variable, Term]] | None:
    """Each way to fill a built-in's variables; None if it is unknown, or too few are bound."""
    definition = lookup(atom.name)
    given = tuple(None if isinstance(term, Variable) else term for term in atom.arguments)
    if definition is None or not definition.accepts(tuple(term is not None for term in given)):
        return None
    found = []
    for solution in definition.solve(given):
        pairs = [
            (x, value)
            for x, value in zip(atom.arguments, solution, strict=True)
            if isinstance(x, Variable)
        ]
        filled: dict[Variable, Term] = dict(pairs)
        if all(filled[x] == value for x, value in pairs):
            found.append(filled)
    return found


def holds(atom: Builtin) -> bool:
    """Whether a built-in is known, has a value for each argument, and is true of them."""
    return not any(isinstance(term, Variable) for term in atom.arguments) and bool(run(atom))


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
    **{local_name(each.builtin): _order(*each.signs) for each in BY_FACET.values()},
    "booleanNot": Composite(Function(_negate), lambda result: [_negate(result)]),
    **arithmetic.DEFINITIONS,
    **strings.DEFINITIONS,
    **dates.DEFINITIONS,
}
