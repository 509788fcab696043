"""Keeps the stored facts equal to what follows from the stated ones.

Additions are semi-naive: only joins with a new row run. Retraction is Backward/Forward (Motik,
Nenov, Piro and Horrocks): a fact that loses a support goes only if a backward search finds no
other proof, so facts that only support each other go, and a fact that stays causes no more work.

A relation that is kept as groups changes a whole group at a time, and keeps its own log.
"""

import math
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from epf_reasoning.model.errors import LimitError
from epf_reasoning.model.iris import SAME_AS
from epf_reasoning.model.render import render
from epf_reasoning.model.work import spend
from epf_reasoning.reasoner.backward_search import Search
from epf_reasoning.reasoner.compile import joins
from epf_reasoning.reasoner.compile.join_source import TooManyRowsError
from epf_reasoning.reasoner.compile.program import Program
from epf_reasoning.reasoner.store.computed_atoms import Call
from epf_reasoning.reasoner.store.equality import STEPS_PER_ROW
from epf_reasoning.reasoner.store.groups import Across, Groups
from epf_reasoning.reasoner.store.relations import Derivation, Node, Pairs, Relation, Row, Stored
from epf_reasoning.traversal import post_order

_STEPS_PER_JOIN = 20


class Saturation:
    """Changes the relations of a program, and logs each change so that it can be undone."""

    def __init__(self, program: Program, generators: Mapping[Derivation, Sequence[Call]]) -> None:
        self._program = program
        self._generators = generators
        self._pending: dict[Any, list[Row]] = {}
        self._unshared: dict[Any, list[Row]] = {}
        self._size = 0
        self._logging = False
        for calls in generators.values():
            for call in calls:
                call.watched = True
        self.added: list[tuple[Stored, list[Row]]] = []
        self.removed: list[tuple[Stored, Row]] = []

    def load(self, computations: int) -> None:
        """Derive everything from the rows that are stored.

        Each derivation runs once in full, after those that feed it, so only recursion leaves
        anything for the triggers to do.
        """
        program = self._program
        self._size = sum(map(len, program.relations()))
        self._allow(computations)
        grouped = program.groups.copy()
        for derivation in _in_dependency_order(program.relations()):
            if derivation.target not in grouped:
                self._start(derivation)
            elif derivation is derivation.target.derivations[0]:
                self._start_groups(grouped[derivation.target])
            self._propagate()
        self._allow(math.inf)
        for relation in program.relations():
            relation.replan_at = max(relation.replan_at, 4 * len(relation))
        for groups in program.groups.values():
            groups.logging = True
        self._logging = True

    def _start(self, derivation: Derivation) -> None:
        self._program.attach(derivation)
        try:
            self._conclude(derivation, derivation.everything())
        except TooManyRowsError:
            raise _too_many(derivation) from None

    def _start_groups(self, groups: Groups) -> None:
        for source in groups.edges, *groups.hubs:
            source.feeds = (*source.feeds, groups)
            self._connect(groups, source, list(source.rows()))

    def revise(self, stated: Iterable[Node], unstated: Iterable[Node], computations: int) -> None:
        """Follow a change in what is stated. After an error, `undo` restores the relations.

        New rows are stored before the retraction, so a conclusion that they also support stays.
        Their own conclusions are drawn after it, so an old and a new value never clash.
        """
        self.added, self.removed = [], []
        for relation, row in stated:
            self._store(relation, (row,))
            if relation.feeds and type(row[1]) is str:  # an edge counts only in both directions
                self._store(relation, (row[::-1],))
        self._retract(deque(unstated))
        if not self._generators:
            return self._propagate()
        self._allow(computations)
        try:
            return self._propagate()
        finally:
            self._allow(math.inf)

    def undo(self) -> None:
        """Take back the last `revise`."""
        self._pending.clear()
        self._unshared.clear()
        for groups in self._program.groups.values():
            groups.undo()
        for relation, rows in self.added:
            for row in rows:
                relation.remove(row)
        for relation, row in self.removed:
            relation.add((row,))
        self._size += len(self.removed) - sum(len(rows) for _, rows in self.added)
        self.added, self.removed = [], []

    def _allow(self, computations: float) -> None:
        for calls in self._generators.values():
            for call in calls:
                call.allow(computations)

    def _store(self, relation: Any, rows: Iterable[Row], are_copies: bool = False) -> None:
        new = relation.add(rows)
        if not new:
            return
        self._size += len(new)
        if self._logging:
            self.added.append((relation, new))
        if relation in self._pending:
            self._pending[relation] += new
        elif relation.triggers or relation.feeds:
            self._pending[relation] = new.copy()
        if relation.sharing and not are_copies:
            self._unshared.setdefault(relation, []).extend(new)
        if len(relation) > relation.replan_at:
            _replan(relation)

    def _conclude(self, derivation: Derivation, rows: Collection[Row]) -> None:
        before = self._size
        spend(_STEPS_PER_JOIN + STEPS_PER_ROW * len(rows), derivation.axiom)
        self._store(derivation.target, rows)
        if derivation in self._generators and self._size > before:
            self._generators[derivation][0].end_round()
        if self._size > joins.MAX_FACTS:
            raise _too_many(derivation)

    def _propagate(self) -> None:
        pending, unshared = self._pending, self._unshared
        while pending or unshared:
            if not pending:
                self._share(*unshared.popitem())
                continue
            relation = next(iter(pending))
            rows = pending.pop(relation)
            self._trigger(relation, rows)
            for groups in relation.feeds:
                self._connect(groups, relation, rows)

    def _trigger(self, relation: Relation, rows: Collection[Row]) -> None:
        for trigger in relation.triggers:
            try:
                derived = trigger.run(rows)
            except TooManyRowsError:
                raise _too_many(trigger.derivation) from None
            if derived:
                self._conclude(trigger.derivation, derived)

    def _connect(self, groups: Groups, source: Pairs, rows: Collection[Row]) -> None:
        """Join groups by new edges, and follow the pairs that this adds."""
        program, relation = self._program, groups.relation
        if source is groups.edges and any(type(end) is not str for _, end in rows):
            return self._ungroup(groups)
        gained = groups.join(source, rows)
        if not (gained.wholes or gained.loners):
            return None
        if len(relation) > relation.replan_at:
            _replan(relation)
            for derivation in relation.derivations:
                derivation.replan()
        if groups is program.merged:
            if not program.equality_active:
                program.activate_equality()
            for shared, mentions in self._one_of_each_part(gained):
                self._unshared.setdefault(shared, []).extend(mentions)
        return self._trigger(relation, gained)

    def _ungroup(self, groups: Groups) -> None:
        """A literal can be reached but leads nowhere, so from here on the relation keeps pairs."""
        relation = groups.relation
        self._size += len(relation)
        if self._size > joins.MAX_FACTS:
            self._size -= len(relation)
            raise _too_many(relation.derivations[-1])
        gained, lost = groups.changes()
        self.added += [(relation, list(gained))] * self._logging
        self.removed += ((relation, row) for row in lost)
        groups.spell_out()
        groups.edges.feeds = ()
        del self._program.groups[relation]
        for derivation in relation.derivations:
            self._program.attach(derivation)
        self._pending[groups.edges] = list(groups.edges.rows())

    def _one_of_each_part(self, across: Across) -> Iterator[tuple[Relation, list[Row]]]:
        """The facts about one member of each part, which stand for those about all its members."""
        members = [part[0] for parts in across.wholes for part in parts]
        spend(len(members) * len(self._program.shared), SAME_AS)
        for relation, sharing in self._program.shared.items():
            if rows := sharing.mentioning(members):
                yield relation, rows

    def _share(self, relation: Any, rows: Collection[Row]) -> None:
        for block in relation.sharing.blocks(rows, set()):
            self._store(relation, relation.sharing.missing(block), are_copies=True)
            if self._size > joins.MAX_FACTS:
                raise _too_many(relation.sharing)

    def _retract(self, doubted: deque[Any]) -> None:
        search = Search()
        blocks_doubted: dict[Relation, set[Row]] = {}
        while doubted:
            node = doubted.popleft()
            relation, row = node
            if row in relation.stated or not relation.holds(row):
                continue
            if relation.derivations and search.proves(node):
                continue
            rows = (row,)
            for trigger in relation.triggers:
                for suspect in (trigger.suspects or trigger.run)(rows):
                    doubted.append((trigger.head, suspect))
            if self._program.before_removal:
                self._program.before_removal(relation, row)
            if relation.sharing:
                seen = blocks_doubted.setdefault(relation, set())
                for block in relation.sharing.blocks(rows, seen):
                    doubted += zip(repeat(relation), relation.sharing.rows(block))
            relation.remove(row)
            self._size -= 1
            self.removed.append(node)
            for groups in relation.feeds:
                if ends := groups.cut_by(relation, row):
                    self._cut(groups, ends, search, doubted)

    def _cut(self, groups: Groups, ends: Row, search: Search, doubted: deque[Any]) -> None:
        """Part the ends of a lost connection, unless a detour is left that does not rest on it."""
        self._split(groups, groups.lost_without(*ends), doubted)
        for pair in ends, *((end, end) for end in ends):
            if groups.relation.holds(pair) and not search.proves((groups.relation, pair)):
                self._split(groups, groups.lost_unless_proved(pair[0], search.proves), doubted)

    def _split(self, groups: Groups, lost: Across, doubted: deque[Any]) -> None:
        """Split a group, and doubt what rested on the pairs that go."""
        if not (lost.wholes or lost.loners):
            return
        for trigger in groups.relation.triggers:
            doubted += zip(repeat(trigger.head), (trigger.suspects or trigger.run)(lost))
        if groups is self._program.merged:
            for relation, rows in self._one_of_each_part(lost):
                doubted += zip(repeat(relation), rows)
        groups.part(lost)


def _replan(relation: Stored) -> None:
    relation.replan_at = 4 * len(relation)
    for trigger in relation.triggers:
        trigger.derivation.replan()


def _in_dependency_order(relations: Iterable[Relation]) -> list[Derivation]:
    ordered = post_order(relations, lambda each: (r for d in each.derivations for r in d.reads()))
    return [way for relation in ordered if relation.stored for way in relation.derivations]


def _too_many(derivation: Derivation) -> LimitError:
    culprit = f", while applying {render(derivation.axiom)}" if derivation.axiom else ""
    return LimitError(f"more than the limit of {joins.MAX_FACTS:,} facts would hold{culprit}")
