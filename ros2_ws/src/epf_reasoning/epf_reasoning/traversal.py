"""Going through a graph or a stream, and meeting each item once."""

from collections.abc import Callable, Hashable, Iterable, Iterator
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


def post_order(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """The same nodes as `reached`, each after those that it leads to, where no cycle forbids it."""
    seen: set[Node] = set()
    stack = [(start, False) for start in starts][::-1]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            yield node
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *[(each, False) for each in onward(node)][::-1]]


def unique(items: Iterable[Node]) -> Iterator[Node]:
    """Each item once, lazily."""
    seen: set[Node] = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
