"""The backward half of a retraction: whether a fact still has a proof from the stated ones."""

from collections.abc import Iterator
from itertools import chain
from operator import methodcaller
from typing import Any

from epf_reasoning.model.work import spend
from epf_reasoning.reasoner.store.relations import Node

_STEPS_PER_TASK = 12
_TASKS_PER_PAYMENT = 8


class Search:
    """The searches of one retraction. Each verdict is final, so later searches build on it."""

    def __init__(self) -> None:
        self._proved: set[Node] = set()
        self._searched: dict[Node, list[Any]] = {}

    def proves(self, goal: Node) -> bool:
        """Look for a proof, depth first and without recursion.

        A support waits at its first unproved premise, and resumes if that is proved. When the
        stack is empty, whatever was searched and not proved has no proof.
        """
        proved, searched = self._proved, self._searched
        if goal in searched:
            return goal in proved
        if goal[1] in goal[0].stated:
            return True
        searched[goal] = []
        ways = _supports(goal)
        if (first := next(ways, None)) is None:  # the usual case: nothing is left that gives it
            return False
        stack: list[tuple[Node, Any]] = [(goal, ways), (goal, first)]
        tasks = 0
        while stack:
            node, support = task = stack.pop()
            if (tasks := tasks + 1) % _TASKS_PER_PAYMENT == 0:
                spend(_TASKS_PER_PAYMENT * _STEPS_PER_TASK, goal[0].derivations[0].culprit)
            if node in proved:
                continue
            if type(support) is not tuple:
                support = next(support, None)
                if support is None:
                    continue
                stack.append(task)
            for premise in support:
                if premise[1] in premise[0].stated or premise in proved:
                    continue
                if premise in searched:
                    searched[premise].append((node, support))
                else:
                    searched[premise] = [(node, support)]
                    stack.append((premise, _supports(premise)))
                break
            else:
                proved.add(node)
                stack += searched[node]
        return goal in proved


def _supports(node: Node) -> Iterator[Any]:
    relation, row = node
    ways = relation.derivations
    if len(ways) == 1:
        return ways[0].supports(row)
    return chain.from_iterable(map(methodcaller("supports", row), ways))
