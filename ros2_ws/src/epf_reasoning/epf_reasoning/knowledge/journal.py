"""The journal: the latest changes, within a bound on their age and on their size."""

import math
import time
import typing
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from epf_reasoning.knowledge.patterns import Pattern, is_same
from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.terms import Literal, Variable

DEFAULT_AGE = 24 * 60 * 60.0
DEFAULT_SIZE = 100_000

Cause: TypeAlias = typing.Literal["update", "expiry", "reload"]


class Change(NamedTuple):
    """One atomic change to what is asserted, with all that followed from it."""

    revision: int
    time: float
    """Seconds since 1970. Each change is later than the one before."""
    source: str | None
    """Who made the update, or whose claim ran out."""
    cause: Cause
    stamp: float | None
    """The time that the source gave, by its own clock."""
    added: tuple[Axiom, ...]
    removed: tuple[Axiom, ...]
    appeared: Sequence[Fact]
    vanished: Sequence[Fact]

    @property
    def size(self) -> int:
        """How many facts came or went; or how many axioms, if that is more."""
        facts = len(self.appeared) + len(self.vanished)
        axioms = len(self.added) + len(self.removed)
        return facts if facts > axioms else axioms


class Journal:
    """Holds every change made after `start`. The oldest are dropped, each whole."""

    def __init__(self, max_age: float, max_size: int) -> None:
        if not (isinstance(max_age, int | float) and max_age >= 0):
            raise EpfError(f"history_age is a number of seconds from 0 up, not {max_age!r:.60}")
        if not (isinstance(max_size, int) and max_size >= 0):
            raise EpfError(f"history_size is a whole number from 0 up, not {max_size!r:.60}")
        self._max_age, self._max_size = max_age, max_size
        self._changes: deque[Change] = deque()
        self._size = 0
        self.revision = 0
        """The number of the latest change."""
        self.start = self.end = -math.inf
        """The earliest time of which the state is known, and the time of the latest change."""

    @property
    def first_revision(self) -> int:
        """The number of the oldest change that is kept, or else of the next."""
        return self._changes[0].revision if self._changes else self.revision + 1

    def start_at(self, moment: float) -> None:
        """Note that the state before this moment can no longer be rebuilt."""
        self.start = self.end = max(moment, self.end)

    def next_time(self, moment: float) -> float:
        """The time of a change made at this moment. The clock may have been set back."""
        return moment if moment > self.end else math.nextafter(self.end, math.inf)

    def has_room_for(self, change: Change) -> bool:
        """False for a change so large that it would only push out all others, and then itself."""
        return change.size <= self._max_size

    def append(self, change: Change) -> None:
        """Add the latest change."""
        self._changes.append(change)
        self._size += change.size
        self.revision = change.revision
        if change.time > self.end:
            self.end = change.time
        self._trim(change.time)

    def changes(self) -> list[Change]:
        """A copy of the journal, oldest first."""
        self._trim(time.time())
        return list(self._changes)

    def _trim(self, now: float) -> None:
        changes = self._changes
        while changes and (self._size > self._max_size or changes[0].time < now - self._max_age):
            dropped = changes.popleft()
            self._size -= dropped.size
            self.start = max(self.start, dropped.time)


def matching(changes: Iterable[Change], pattern: Pattern) -> Iterator[tuple[Change, Fact, bool]]:
    """Each fact that fits and came (True) or went (False). In a change, the latter lead."""
    if not isinstance(pattern[2], str | Literal | Variable):
        raise EpfError("the history follows only named classes; define a class for this one")
    fixed = [(at, part) for at, part in enumerate(pattern) if not isinstance(part, Variable)]
    repeats = [
        (at, pattern.index(part))
        for at, part in enumerate(pattern)
        if isinstance(part, Variable) and pattern.index(part) < at
    ]

    def fits(fact: Fact) -> bool:
        for at, part in fixed:
            if not is_same(fact[at], part):
                return False
        return all(fact[at] == fact[first] for at, first in repeats)

    for change in changes:
        for facts, holds in (change.vanished, False), (change.appeared, True):
            for fact in filter(fits, facts):
                yield change, fact, holds
