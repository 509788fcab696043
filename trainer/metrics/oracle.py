"""EPR@K-Oracle: the one candidate for each sentence that preserves the most chains."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from epf_reasoning.model.errors import EpfError, optional_import
from epf_trainer.metrics.chains import Chain
from epf_trainer.metrics.preservation import Group, Preservation

DEFAULT_ORACLE_SECONDS = 600.0
_POLL_SECONDS = 0.2
# Core-guided search proves an optimum soonest, but has nothing to show if it is stopped.
# Branch and bound always has its best so far.
_STRATEGIES = ("usc", "bb")

_Item = tuple[Chain, Preservation]


@dataclass(frozen=True, slots=True)
class Oracle:
    """The best choice that was found."""

    preserved: int
    #: Whether clingo proved that no choice is better. If not, `preserved` is a lower bound.
    optimal: bool
    #: The rank for each sentence; one that is absent keeps its best candidate.
    choice: dict[str, int]


def solve_oracle(
    chains: Sequence[Chain],
    results: Sequence[Preservation],
    seconds: float = DEFAULT_ORACLE_SECONDS,
) -> Oracle:
    """The best choice that clingo finds in `seconds`, and never one worse than the top ranks."""
    if not 0 <= seconds < math.inf:
        raise EpfError(f"the oracle's time limit must be zero or more seconds, not {seconds}")
    items = [(c, result) for c, result in zip(chains, results, strict=True) if result.combinations]
    deadline = time.monotonic() + seconds
    groups = sorted(_connected(items), key=len)
    choice: dict[str, int] = {}
    optimal = True
    for done, group in enumerate(groups):  # small ones first: their spare time goes to the large
        share = (deadline - time.monotonic()) / (len(groups) - done) / len(_STRATEGIES)
        found: list[dict[str, int]] = [{}]
        for strategy in _STRATEGIES:
            best, proved = _optimize(group, strategy, share)
            found.append(best)
            if proved:
                break
        choice |= max(found, key=partial(_preserved, group))
        optimal &= proved
    return Oracle(_preserved(items, choice), optimal, choice)


def _preserved(items: Sequence[_Item], choice: dict[str, int]) -> int:
    return sum(result.includes([choice.get(s, 0) for s in c.sentences]) for c, result in items)


def _connected(items: Sequence[_Item]) -> list[list[_Item]]:
    """Chains that share no sentence, even through others, are separate problems."""
    parent: dict[str, str] = {}

    def root(sentence: str) -> str:
        while parent.setdefault(sentence, sentence) != sentence:
            parent[sentence] = parent[parent[sentence]]
            sentence = parent[sentence]
        return sentence

    for chain, _ in items:
        for premise in chain.premises:
            parent[root(premise)] = root(chain.conclusion)
    groups: dict[str, list[_Item]] = {}
    for item in items:
        groups.setdefault(root(item[0].conclusion), []).append(item)
    return list(groups.values())


def _optimize(items: Sequence[_Item], strategy: str, seconds: float) -> tuple[dict[str, int], bool]:
    """The best choice found, and whether it is the optimum.

    { pick(S, R) }.     :- 2 { pick(S, _) }.
    kept(C) :- a pick in each group of one of C's combinations.     #maximize kept.
    """
    clingo = optional_import("clingo", "clingo")
    deadline = time.monotonic() + seconds
    control = clingo.Control([f"--opt-strategy={strategy}", "--models=0"])
    picks: dict[str, dict[int, int]] = {}
    with control.backend() as backend:

        @cache
        def picked_from(sentence: str, group: Group) -> int:
            atom, ranks = backend.add_atom(), picks.setdefault(sentence, {})
            for rank in group:
                if rank not in ranks:
                    ranks[rank] = backend.add_atom()
                backend.add_rule([atom], [ranks[rank]])
            return int(atom)

        for chain, result in items:
            kept = backend.add_atom()
            for groups in result.combinations:
                backend.add_rule([kept], list(map(picked_from, chain.sentences, groups)))
            backend.add_minimize(0, [(-kept, 1)])
        for ranks in picks.values():
            backend.add_rule(list(ranks.values()), choice=True)
            backend.add_weight_rule([], 2, [(atom, 1) for atom in ranks.values()])

    best: dict[str, int] = {}

    def keep(model: Any) -> None:
        best.clear()
        for sentence, ranks in picks.items():
            best.update((sentence, rank) for rank, atom in ranks.items() if model.is_true(atom))

    with control.solve(on_model=keep, async_=True) as handle:
        # Short waits let Ctrl-C through.
        while not handle.wait(max(0.0, min(_POLL_SECONDS, deadline - time.monotonic()))):
            if time.monotonic() >= deadline:
                handle.cancel()
                break
        return best, bool(handle.get().exhausted)
