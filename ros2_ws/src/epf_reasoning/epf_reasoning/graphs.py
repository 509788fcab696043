"""Following the edges of any graph."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reached(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> dict[Node, None]:
    """The starts and all that they lead to, once each and nearest first, as an ordered set."""
    found = dict.fromkeys(starts)
    queue = list(found)
    for node in queue:  # the list grows as it is read
        fresh = dict.fromkeys(each for each in onward(node) if each not in found)
        found |= fresh
        queue += fresh
    return found
