"""Join orders, and the Python function that is written for each.

For `A(x), p(x, y), B(y) -> C(x)`, a change to `B` runs in effect:

    for y in rows:
        for x in p.backward.get(y, ()):
            if x not in A.members: continue
            out[x] = None

Each loop also counts its rounds, and spends them from the budget of work in the culprit's name.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from epf_reasoning.model.terms import Variable
from epf_reasoning.reasoner.compile.join_arithmetic import Arithmetic
from epf_reasoning.reasoner.compile.join_source import Source
from epf_reasoning.reasoner.store.computed_atoms import Call
from epf_reasoning.reasoner.store.difference import Different
from epf_reasoning.reasoner.store.machine_numbers import exactly, exactly_lazy
from epf_reasoning.reasoner.store.relations import (
    Guard,
    Join,
    Members,
    Pairs,
    Pattern,
    Row,
    Support,
)

MAX_FACTS = 10_000_000
"""How many facts may be stored at once, those about class expressions included."""

_UNUSABLE = float("inf")


def forward(
    head: Pattern,
    body: Sequence[Pattern],
    guards: Sequence[Guard],
    seed: Sequence[Any] | None,
    culprit: Any = None,
) -> Join:
    """A function from rows that match `seed` to the head's rows; without a seed it takes `[()]`."""
    source = Source(culprit)
    source.start_with("out = {}")
    source.loop(seed or (), "rows")
    calculates = _Planner(source, body, guards).join(wanted=head.arguments)
    source.line(f"out[{source.row(head.arguments)}] = None")
    if source.depth > 1 or source.earlier:
        source.line(f"if len(out) > {source.constant(MAX_FACTS)}: raise TooManyRowsError")
    source.leave_loops()
    source.line("return out")
    join = source.function("rows")
    return partial(exactly, join) if calculates else join


def backward(
    head: Pattern, body: Sequence[Pattern], guards: Sequence[Guard], culprit: Any = None
) -> Callable[[Row], Iterator[Support]]:
    """A generator function from a row of the head to the premises of each of its supports."""
    source = Source(culprit)
    source.loop(head.arguments, "(row,)")
    calculates = _Planner(source, body, guards).join(wanted=None)
    nodes = [
        f"({source.constant(relation)}, {source.row(arguments, relation.arity)}), "
        for relation, arguments in body
    ]
    source.pay()
    source.line(f"yield ({''.join(nodes)})")
    source.leave_loops()
    join = source.function("row")
    return partial(exactly_lazy, join) if calculates else join


class _Planner:
    """Orders the atoms greedily, by the sizes that their relations have now, and writes loops."""

    def __init__(self, source: Source, body: Sequence[Pattern], guards: Sequence[Guard]) -> None:
        self._source = source
        self._atoms = list(body)
        self._guards = list(guards)
        self._arithmetic = Arithmetic(source, body)
        self._runs_to_the_end = False
        self._has_calls = any(isinstance(atom.relation, Call) for atom in body)
        self._idle: set[Any] = set()
        """The variables that only need to have some value."""

    def join(self, wanted: Sequence[Any] | None) -> bool:
        """Write every atom, and say whether any calculates on machine numbers.

        Loops opened once `wanted` is bound need only one success.
        """
        source, self._runs_to_the_end = self._source, wanted is not None
        if wanted is not None:
            conditions: list[Any] = [*self._atoms, *self._guards]
            uses = Counter(argument for each in conditions for argument in each.arguments)
            self._idle = {each for each, count in uses.items() if count == 1} - {*wanted}
        self._test_what_is_bound()
        while self._atoms:
            spare = wanted is not None and all(map(source.known, wanted))
            costs = [self._cost(atom) for atom in self._atoms]
            atom = self._atoms.pop(costs.index(min(costs)))
            if atom in self._arithmetic:
                self._arithmetic.compute(atom)
            else:
                self._open(atom)
                source.spare_loops += spare
            self._test_what_is_bound()
        return self._arithmetic.calculates

    def _test_what_is_bound(self) -> None:
        source = self._source
        self._arithmetic.catch_up()
        for guard in [g for g in self._guards if all(map(source.known, g.arguments))]:
            self._guards.remove(guard)
            test = guard.code.format(*map(source.term, guard.arguments))
            source.line(f"if not ({test}): continue")
        ready = [atom for atom in self._atoms if self._is_test(atom)]
        for atom in sorted(ready, key=self._order_of_tests):
            self._atoms.remove(atom)
            source.line(f"if not {self._test(atom)}: continue")

    def _order_of_tests(self, atom: Pattern) -> int:
        return 0 if atom in self._arithmetic else 1 if atom.relation.stored else 2

    def _is_test(self, atom: Pattern) -> bool:
        computes = isinstance(atom.relation, Call) and not all(atom.relation.inputs)
        return not computes and all(map(self._source.known, atom.arguments))

    def _test(self, atom: Pattern) -> str:
        source, (relation, arguments) = self._source, atom
        if atom in self._arithmetic:
            return self._arithmetic.test(atom)
        parts = [source.term(argument) for argument in arguments]
        if isinstance(relation, Call):
            return f"{source.constant(relation.solve)}({', '.join(parts)})"
        if isinstance(relation, Pairs):
            return f"{parts[1]} in {source.constant(relation.forward.get)}({parts[0]}, ())"
        if isinstance(relation, Members) and relation.stored:
            return f"{parts[0]} in {source.constant(relation.members)}"
        return f"{source.constant(relation.holds)}(({', '.join(parts)}))"

    def _cost(self, atom: Pattern) -> float:
        """About how many rows the atom gives for each row so far."""
        relation, arguments = atom
        known = [self._source.known(argument) for argument in arguments]
        if isinstance(relation, Call):
            ready = all(k or not needed for k, needed in zip(known, relation.inputs, strict=True))
            return _UNUSABLE if not ready else 0.9 if atom in self._arithmetic else 1.05
        if isinstance(relation, Different):
            return 50 if any(known) and not relation.unique_names else _UNUSABLE
        if not (isinstance(relation, Members | Pairs) and relation.stored):
            return _UNUSABLE
        if isinstance(relation, Pairs) and not any(known) and self._narrows(arguments[1]):
            return len(relation) + 8
        if isinstance(relation, Members) or not any(known):
            return 4 * len(relation) + 8  # a cross product is a last resort
        index, key = (
            (relation.forward, arguments[0]) if known[0] else (relation.backward, arguments[1])
        )
        if type(key) is not Variable:
            return 2 * len(index.get(key, ())) + 4
        return (relation.size / len(index) if index else 1) + (0 if known[0] else 0.1)

    def _open(self, atom: Pattern) -> None:
        source, (relation, arguments) = self._source, atom
        if isinstance(relation, Call):
            pairs = list(zip(arguments, relation.inputs, strict=True))
            inputs = ", ".join(source.term(a) if needed else "None" for a, needed in pairs)
            outputs = [None if needed else a for a, needed in pairs]
            source.loop(outputs, f"{source.constant(relation.solve)}({inputs})", unpack=True)
        elif isinstance(relation, Members):
            source.loop(arguments, source.constant(relation.members))
        elif any(map(self._source.known, arguments)):
            from_start = self._source.known(arguments[0])
            key, other = arguments if from_start else arguments[::-1]
            if isinstance(relation, Different):
                source.loop([other], f"{source.constant(relation.others)}({source.term(key)})")
            elif isinstance(relation, Pairs):
                index = relation.forward if from_start else relation.backward
                source.loop([other], f"{source.constant(index.get)}({source.term(key)}, ())")
        elif isinstance(relation, Pairs):
            start, end = arguments
            if self._narrows(end):
                source.loop(arguments, self._arithmetic.rows_near(relation, end))
            elif end in self._idle:
                source.loop([start], source.constant(relation.forward))
            elif start in self._idle and not self._has_calls:  # equal values share one spelling
                source.loop([end], source.constant(relation.backward))
            else:
                source.loop(arguments, f"{source.constant(relation.rows)}()")

    def _narrows(self, value: Any) -> bool:
        """A join that yields may be dropped at its first result, so sorting would not pay."""
        return self._runs_to_the_end and self._arithmetic.narrows(value)
