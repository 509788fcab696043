"""The stated hierarchy of named classes, for choosing the class that names an individual."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.traversal import post_order


class Taxonomy:
    """Which named classes the schema puts above which."""

    def __init__(self, schema: Iterable[ax.Axiom]) -> None:
        self._parents: dict[str, list[str]] = {}
        for axiom in schema:
            for narrow, wide in ax.class_inclusions(axiom):
                self._link(narrow, wide)
        self._group = _groups(self._parents)
        self._depth: dict[str, int] = {}
        for name, group in self._group.items():
            above = {self._group[parent] for parent in self._parents.get(name, ())} - {group}
            depth = max((self._depth[each] + 1 for each in above), default=0)
            self._depth[group] = max(depth, self._depth.get(group, 0))

    def _link(self, sub: ex.Expression, sup: ex.Expression) -> None:
        if isinstance(sub, ex.Or):
            for operand in sub.operands:
                self._link(operand, sup)
        elif isinstance(sub, str) and (named := [c for c in ex.conjuncts(sup) if type(c) is str]):
            self._parents.setdefault(sub, []).extend(named)

    def most_specific(self, classes: Sequence[str], asserted: Collection[str]) -> Sequence[str]:
        """Of all the classes of one individual, those with no other below them.

        The asserted come first, then the deepest.
        """
        if len(classes) < 2:
            return classes
        group = self._group
        above = {
            group[parent]
            for name in classes
            for parent in self._parents.get(name, ())
            if group[parent] != group[name]
        }
        lowest = [name for name in classes if group.get(name, name) not in above]
        if len(lowest) > 1:
            depths = {name: self._depth[group[name]] if name in group else 0 for name in lowest}
            lowest.sort(key=lambda name: (name not in asserted, -depths[name], name))
        return lowest


def _groups(parents: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """One name for each set of equivalent classes, superclasses first (Kosaraju's algorithm)."""
    children: dict[str, list[str]] = {name: [] for name in parents}
    for name, above in parents.items():
        for parent in above:
            children.setdefault(parent, []).append(name)
    finished = list(post_order(reversed(children), lambda name: reversed(children[name])))
    groups: dict[str, str] = {}
    for leader in reversed(finished):
        members = [leader]
        for name in members:
            if name not in groups:
                groups[name] = leader
                members += parents.get(name, ())
    return groups
