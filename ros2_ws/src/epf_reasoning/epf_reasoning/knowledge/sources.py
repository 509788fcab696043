"""Who vouches for each asserted axiom, since when, and for how long.

An axiom is asserted while it has a claim. The files make one that never expires, and each source
makes at most one.
"""

import dataclasses
import heapq
import itertools
import time
import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import value_of

_EARLIEST_DATE = 1e9
"""In 2001. An earlier stamp counts from a boot, or from the start of a simulation."""


class Claim(NamedTuple):
    """One source's word for an axiom. Times are in seconds since 1970."""

    source: str | None
    """None for the files, for an assumption, and for all the updates that name no source."""
    time: float | None = None
    """When the source last said so, if that is known."""
    expires: float | None = None
    deadline: float | None = None
    """`expires` by `time.monotonic`, which setting the date does not move."""
    kind: typing.Literal["update", "files", "assumption"] = "update"

    def age(self, now: float) -> float | None:
        """Seconds since the source said so. None if it gave no time, or one that is no date."""
        return now - self.time if self.time and self.time > _EARLIEST_DATE else None


Claims: TypeAlias = tuple[Claim, ...]

FILES = Claim(None, kind="files")
ASSUMED = Claim(None, kind="assumption")
_FILES_ALONE = (FILES,)


def without(claims: Claims, source: str | None) -> Claims:
    """The claims other than this source's."""
    return tuple([claim for claim in claims if claim.source != source or claim is FILES])


class Sources:
    """The claims on asserted axioms. One that only the files vouch for takes no memory here."""

    def __init__(self) -> None:
        self._claims: dict[Axiom, Claims] = {}
        self.withdrawn: dict[Axiom, None] = {}
        """The axioms of the files that an update has removed or displaced."""
        self.deadlines: list[tuple[float, int, Axiom, Claim]] = []
        """A heap of the claims that run out, the earliest first. Some may have been renewed."""
        self._ticket = itertools.count()
        self._tidy_at = 64

    def of(self, asserted: Axiom) -> Claims:
        """The claims on an axiom that is asserted: the files' first, then the oldest."""
        return self._claims.get(asserted, _FILES_ALONE)

    def claimed(self) -> list[Axiom]:
        """The axioms on which an update has a claim."""
        return list(self._claims)

    def set(self, axiom: Axiom, claims: Claims) -> None:
        """Make these the axiom's claims."""
        if not claims or claims == _FILES_ALONE:
            self._claims.pop(axiom, None)
            return
        before = self._claims.get(axiom, ())
        self._claims[axiom] = claims
        for claim in claims:
            if claim.deadline is not None and claim not in before:
                heapq.heappush(self.deadlines, (claim.deadline, next(self._ticket), axiom, claim))
        if len(self.deadlines) > self._tidy_at:  # so that renewing a claim takes no more memory
            self.deadlines = sorted(item for item in self.deadlines if item[3] in self.of(item[2]))
            self._tidy_at = 2 * len(self.deadlines) + 64

    def first_due(self) -> tuple[Claim, list[Axiom]] | None:
        """The claim that ran out first, if any has, and the axioms on which it still stands."""
        queue = self.deadlines
        while queue and queue[0][0] <= time.monotonic():
            claim = queue[0][3]
            standing = []
            while queue and queue[0][0] == claim.deadline and queue[0][3].source == claim.source:
                item = heapq.heappop(queue)
                if item[3] in self.of(item[2]):
                    standing.append(item)
            if standing:
                for item in standing:  # they leave the queue once they have really been ended
                    heapq.heappush(queue, item)
                return claim, [item[2] for item in standing]
        return None

    def on_top_of(self, files: Iterable[Axiom]) -> dict[Axiom, Claims]:
        """All that would be asserted with these files, in order, each with its claims."""
        result: dict[Axiom, Claims] = dict.fromkeys(files, _FILES_ALONE)
        respelt = [axiom for axiom in self.withdrawn if result.pop(axiom, None) is None]
        for axiom in _equal_by_value(respelt, result):
            del result[axiom]
        for axiom, claims in self._claims.items():
            result[axiom] = result.get(axiom, ()) + tuple(c for c in claims if c is not FILES)
        return result

    def differences(self, claims: Mapping[Axiom, Claims]) -> dict[Axiom, Claims]:
        """Of the result of `on_top_of`, the claims that the files' change has altered."""
        return {axiom: claims[axiom] for axiom, old in self._claims.items() if claims[axiom] != old}


def _equal_by_value(wanted: Sequence[Axiom], axioms: Iterable[Axiom]) -> list[Axiom]:
    """The axioms that differ from a wanted one only as `12` does from `12.0`."""
    if not wanted:
        return []

    def outline(axiom: Axiom) -> object:
        return axiom[:2] if type(axiom) is Fact else type(axiom)

    outlines, values = set(map(outline, wanted)), set(map(_by_value, wanted))
    return [each for each in axioms if outline(each) in outlines and _by_value(each) in values]


def _by_value(item: object) -> object:
    if isinstance(item, Literal):
        return Literal, value_of(item)
    if isinstance(item, tuple):
        return tuple(map(_by_value, item))
    if dataclasses.is_dataclass(item):
        fields = (field.name for field in dataclasses.fields(item) if field.compare)
        return type(item), *(_by_value(getattr(item, name)) for name in fields)
    return item
