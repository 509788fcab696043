"""The Python source of one join, as it is written line by line.

No name or value from an ontology enters the source: all are passed in as constants. So clauses of
one shape share one compilation.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from epf_reasoning.model.terms import Variable
from epf_reasoning.model.work import spend
from epf_reasoning.reasoner.store.machine_numbers import PLAIN, as_term

_MAX_DEPTH = 16
"""Python allows twenty nested loops; a longer join continues in another function."""
_STEPS_PER_TERM = 100
_BATCH = 5000
"""A join counts this many steps by itself before it spends them."""
_SMALL_CHANGE = 50
"""Fewer steps than this are not worth spending: whoever runs a join pays for starting it."""


class TooManyRowsError(Exception):
    """One join alone passed the limit on facts."""


class Source:
    """Nested loops, and the local name that holds each variable's term or operand."""

    def __init__(self, culprit: Any) -> None:
        self.terms: dict[Variable, str] = {}
        self.operands: dict[Variable, str] = {}
        self.culprit = culprit
        self.depth = 0
        self.earlier: list[str] = []
        self.spare_loops = 0
        """How many of the innermost loops need only one success."""
        self._constants: list[Any] = [culprit]
        self._start = ["work = 0"]
        self._lines: list[str] = []
        self._locals: list[str] = []
        self._counter: int | None = None

    def constant(self, value: Any) -> str:
        """A name for the value."""
        self._constants.append(value)
        return f"c{len(self._constants) - 1}"

    def line(self, text: str) -> None:
        """Add a statement to the innermost loop."""
        self._lines.append("    " * self.depth + text)

    def start_with(self, text: str) -> None:
        """Add a statement ahead of all loops."""
        self._start.append(text)

    def assign(self, expression: str) -> str:
        """A new local name for the value of the expression."""
        name = self._local()
        self.line(f"{name} = {expression}")
        return name

    def once(self, make: Callable[[], Any]) -> str:
        """A name for something that is made afresh at the start of each run."""
        name = f"s{len(self._start)}"
        self.start_with(f"{name} = {self.constant(make)}()")
        return name

    def _local(self) -> str:
        self._locals.append(f"v{len(self._locals)}")
        return self._locals[-1]

    def known(self, argument: Any) -> bool:
        """Whether it is a constant, or a variable that has a value by now."""
        return type(argument) is not Variable or argument in self.terms or argument in self.operands

    def term(self, argument: Any) -> str:
        """The name of a known argument's term. A computed number becomes a term only here."""
        if type(argument) is not Variable:
            return self.constant(argument)
        if argument not in self.terms:
            self.line(f"work += {_STEPS_PER_TERM}")
            self.terms[argument] = self.assign(f"as_term({self.operands[argument]})")
        return self.terms[argument]

    def row(self, arguments: Sequence[Any], arity: int = 0) -> str:
        """The row of these arguments: a tuple, unless the relation has one column."""
        parts = [self.term(argument) for argument in arguments]
        return parts[0] if (arity or len(parts)) == 1 else f"({''.join(p + ', ' for p in parts)})"

    def loop(self, arguments: Sequence[Any], items: str, unpack: bool = False) -> None:
        """Bind the arguments from each of the items; those already known must agree."""
        self._weigh_loop()
        if self.depth == _MAX_DEPTH:
            self._continue_in_new_function()
        names, checks = [], []
        for argument in arguments:
            if self.known(argument) and argument is not None:
                wanted = self.term(argument)
                names.append(self._local())
                checks.append(f"if {names[-1]} != {wanted}: continue")
            else:
                names.append(self._local())
                if argument is not None:
                    self.terms[argument] = names[-1]
        target = "".join(f"{name}, " for name in names) if unpack else ", ".join(names)
        self.line(f"for {target or '_'} in {items}:")
        self.depth += 1
        self._counter = len(self._lines)
        self.line(f"if (work := work + {{}}) > {_BATCH}: spend(work, c0); work = 0")
        for check in checks:
            self.line(check)

    def _weigh_loop(self) -> None:
        """Each round of the innermost loop costs a step for each of its lines."""
        if (at := self._counter) is not None:
            self._lines[at] = self._lines[at].format(len(self._lines) - at)
            self._counter = None

    def _continue_in_new_function(self) -> None:
        carried = "".join(f"{name}, " for name in self._locals)
        part = f"part{len(self.earlier)}"
        self.line(f"yield ({carried})")
        self.earlier += [f"def {part}():", *(f"    {line}" for line in ("work = 0", *self._lines))]
        self._lines, self.depth, self.spare_loops = [f"for ({carried}) in {part}():"], 1, 0

    def pay(self) -> None:
        """Spend the steps counted so far."""
        self._weigh_loop()
        self.line(f"if work > {_SMALL_CHANGE}: spend(work, c0); work = 0")

    def leave_loops(self) -> None:
        """End every loop, breaking out of the spare ones."""
        self._weigh_loop()
        for left in range(self.spare_loops, 0, -1):
            self.line("break")
            self.depth -= 1
            if left > 1:
                self.line("else: continue")
        self.depth = 0
        self.pay()

    def function(self, parameter: str) -> Callable[..., Any]:
        """The finished join."""
        constants = ", ".join(f"c{number}" for number in range(len(self._constants)))
        lines = (f"        {line}\n" for line in (*self._start, *self.earlier, *self._lines))
        source = f"def make({constants}):\n    def join({parameter}):\n{''.join(lines)}"
        return _compiled(source + "    return join\n")(*self._constants)


@lru_cache(maxsize=1024)
def _compiled(source: str) -> Callable[..., Callable[..., Any]]:
    scope: dict[str, Any] = {
        "TooManyRowsError": TooManyRowsError,
        "PLAIN": PLAIN,
        "as_term": as_term,
        "spend": spend,
    }
    exec(compile(source, "<join>", "exec"), scope)
    maker: Callable[..., Callable[..., Any]] = scope["make"]
    return maker
