"""Z3, in process."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from epf_reasoning.fol import formulas as f
from epf_reasoning.fol import proving
from epf_reasoning.fol.normal_form import narrowed
from epf_reasoning.model.errors import optional_import

_HEADS = {
    f.Equals: "=",
    f.Iff: "=",
    f.Not: "not",
    f.Implies: "=>",
    f.And: "and true",
    f.Or: "or false",
}

# A Z3 context serves one thread at a time, and is slow to make. Each call takes one from this
# list and puts it back once every object in it is gone; `pop` and `append` are atomic.
_idle_contexts: list[Any] = []


class Z3:
    """The prover that needs no set-up. Its memory limit counts all that Z3 holds in the process."""

    name = "z3"

    def __init__(self, megabytes: int = proving.DEFAULT_MEGABYTES, *, narrow: bool = True) -> None:
        """`narrow` pushes quantifiers inwards first: Z3 can loop when scopes are too wide."""
        self._narrow = narrow
        self._megabytes = megabytes

    def version(self) -> str:
        """Z3's version."""
        return f"Z3 {_library().get_version_string()}"

    def prove(
        self,
        premises: Sequence[f.Formula],
        hypothesis: f.Formula | None,
        seconds: float = proving.DEFAULT_SECONDS,
    ) -> proving.Attempt:
        """See `Prover.prove`."""
        if seconds <= 0:
            return proving.OUT_OF_TIME
        z3 = _library()
        formulas = [*map(f.close, premises), *([f.Not(f.close(hypothesis))] if hypothesis else [])]
        script = _Script().write(narrowed(formulas) if self._narrow else formulas, len(premises))
        try:
            context = _idle_contexts.pop()
        except IndexError:
            context = z3.Context()
        try:
            attempt = self._solve(
                z3, context, script, len(premises), min(seconds, proving.MAX_SECONDS)
            )
        except z3.Z3Exception as error:
            return _undecided(str(error))
        if (
            attempt.status is not proving.Status.UNDECIDED
        ):  # an interrupted context may hold much memory
            _idle_contexts.append(context)
        return attempt

    def _solve(
        self, z3: Any, context: Any, script: str, premises: int, seconds: float
    ) -> proving.Attempt:
        solver = z3.SimpleSolver(ctx=context)
        # With ctrl_c on, Z3 swaps the process's SIGINT handler during each call, from any thread.
        solver.set(timeout=math.ceil(seconds * 1000), max_memory=self._megabytes, ctrl_c=False)
        solver.from_string(script)
        answer = solver.check([z3.Bool(f"use{index}", context) for index in range(premises)])
        if answer == z3.sat:
            return proving.Attempt(proving.Status.COUNTER_MODEL)
        if answer == z3.unsat:
            used = (int(switch.decl().name()[len("use") :]) for switch in solver.unsat_core())
            return proving.Attempt(proving.Status.PROVED, tuple(sorted(used)))
        return _undecided(solver.reason_unknown())


def _undecided(reason: str) -> proving.Attempt:
    if "memory" in reason or "memout" in reason:
        return proving.OUT_OF_MEMORY
    return proving.OUT_OF_TIME if "timeout" in reason or "canceled" in reason else proving.GAVE_UP


def _library() -> Any:
    return optional_import("z3", "z3-solver")


class _Script:
    """One problem in SMT-LIB, which Z3 reads far faster than it builds terms through Python.

    Symbols are numbered, because Z3 never frees a name.
    """

    def __init__(self) -> None:
        self._symbols: dict[f.Symbol, str] = {}
        self._variables: dict[str, str] = {}

    def write(self, formulas: Sequence[f.Formula], premises: int) -> str:
        """Asserts closed `formulas`, each of the first `premises` under its switch `use<i>`."""
        body = [
            f"(declare-const use{index} Bool)(assert (=> use{index} {self._text(premise)}))"
            for index, premise in enumerate(formulas[:premises])
        ]
        body += [f"(assert {self._text(formula)})" for formula in formulas[premises:]]
        declarations = [
            f"(declare-fun {name} ({'U ' * symbol.arity}) {'Bool' if symbol.is_predicate else 'U'})"
            for symbol, name in self._symbols.items()
        ]
        return "\n".join(["(declare-sort U 0)", *declarations, *body])

    def _text(self, node: f.Formula | f.Term) -> str:
        if isinstance(node, f.Variable):
            return self._variables.setdefault(node.name, f"v{len(self._variables)}")
        below = " ".join([self._text(part) for part in f.parts(node)])
        if isinstance(node, f.Predicate | f.Function):
            name = self._symbols.setdefault(f.symbol_of(node), f"s{len(self._symbols)}")
            return f"({name} {below})" if below else name
        if isinstance(node, f.ForAll | f.Exists):
            quantifier = "forall" if isinstance(node, f.ForAll) else "exists"
            return f"({quantifier} (({self._text(node.variable)} U)) {below})"
        return f"({_HEADS[type(node)]} {below})"
