"""Puts assertions about individuals into a program's relations, and takes them out."""

from collections.abc import Iterable, Sequence
from itertools import count
from operator import itemgetter
from typing import Any

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.signature import individuals_in_classes
from epf_reasoning.model.terms import Literal
from epf_reasoning.reasoner.compile.program import Program
from epf_reasoning.reasoner.store.difference import Seat
from epf_reasoning.reasoner.store.relations import Datum, Pairs, Row, Stored, datum


def check(axiom: object) -> None:
    """Refuse what cannot be asserted."""
    fact = axiom.fact if type(axiom) is ax.NegativeFact else axiom
    if type(fact) is not ax.Fact:
        if not isinstance(axiom, ax.Axiom):
            raise EpfError(f"expected an axiom, not {axiom!r:.60}")
        return
    subject, predicate, value = fact
    if fact.has_variable():
        raise EpfError(f"{fact} has a variable; only a rule can have one")
    if type(subject) is not str:
        raise EpfError(f"{fact} is about a value; a fact needs an individual as its subject")
    if type(value) is str:
        return
    if predicate == TYPE:
        if type(value) is Literal:
            raise EpfError(f"{fact} has a value where a class is expected")
    elif type(value) is not Literal or predicate in (SAME_AS, DIFFERENT_FROM):
        raise EpfError(f"{fact} has no individual where one is expected")


class Assertions:
    """The stated rows of one program. It collects those that come and go, for the saturation."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._groups: dict[ax.AllDifferent, int] = {}
        self._group_numbers = count()
        self._retired_groups: list[int] = []
        self.ill_typed: dict[ax.Axiom, None] = {}
        """The facts with a literal that its datatype does not allow."""
        self.stated: list[tuple[Stored, Row]] = []
        self.unstated: list[tuple[Stored, Row]] = []

    def load(
        self,
        memberships: dict[Any, list[ax.Fact]],
        relations: dict[str, list[ax.Fact]],
        individuals: Iterable[str],
        others: Iterable[ax.Axiom],
    ) -> None:
        """Store the first assertions, a whole class or property at a time."""
        program, mentions = self._program, self._program.mentions
        mentions.update(individuals)
        for name, facts in memberships.items():
            members = list(map(itemgetter(0), facts))
            mentions.update(members)
            mentions.update(list(individuals_in_classes(name)) * len(facts))
            relation = self._class(name)
            relation.stated.update(zip(members, facts, strict=True))
            relation.add(members)
        for name, facts in relations.items():
            self._load_property(program.property(name).source, facts)
        for fact in (*relations.get(SAME_AS, ()), *relations.get(DIFFERENT_FROM, ())):
            check(fact)
        if set(map(type, mentions)) - {str}:
            for facts in (*memberships.values(), *relations.values()):
                for fact in facts:
                    check(fact)
        for axiom in others:
            self.state(axiom)
        for relation, row in self.stated:
            relation.add((row,))
        program.things.add(mentions)
        self.settle()

    def _load_property(self, relation: Pairs, facts: Sequence[ax.Fact]) -> None:
        starts, ends = list(map(itemgetter(0), facts)), list(map(itemgetter(2), facts))
        named = [end for end in ends if type(end) is str]
        if len(named) < len(ends):
            ends = [end if type(end) is str else datum(end) for end in ends]
            for fact, end in zip(facts, ends, strict=True):
                if type(end) is Datum and end.ill_typed:
                    self.ill_typed[fact] = None
        self._program.mentions.update(starts)
        self._program.mentions.update(named)
        rows = list(zip(starts, ends, strict=True))
        relation.stated.update(zip(rows, facts, strict=True))
        if len(relation.stated) == len(rows):
            relation.fill(starts, ends)
        else:  # some value is stated in two ways, such as 1 and 1.0
            relation.stated.clear()
            for row, fact in zip(rows, facts, strict=True):
                self._state_row(relation, row, fact)

    def _class(self, name: Any) -> Stored:
        if type(name) is not str:
            return self._program.expressions[name]
        return self._program.said_things if name == THING else self._program.named_class(name)

    def _places(self, axiom: ax.Axiom) -> Sequence[tuple[Stored, Row]]:
        if type(axiom) is ax.Fact:
            subject, predicate, value = axiom
            if predicate == TYPE:
                return ((self._class(value), subject),)
            end = value if type(value) is str else datum(value)
            return ((self._program.property(predicate).source, (subject, end)),)
        if type(axiom) is ax.NegativeFact and axiom.fact.predicate != TYPE:
            [(_, row)] = self._places(axiom.fact)
            return ((self._program.denial(axiom.fact.predicate), row),)
        if type(axiom) is ax.AllDifferent:
            different = self._program.different
            if len(axiom.individuals) == 2:  # some editors save differentFrom in this form
                return ((different.pairs, axiom.individuals),)
            if axiom not in self._groups:
                group = self._groups[axiom] = next(self._group_numbers)
                names = enumerate(axiom.individuals)
                different.groups[group] = [Seat(group, place, name) for place, name in names]
            seats = different.groups[self._groups[axiom]]
            return [(different.seats, (seat.owner, seat)) for seat in seats]
        return ()

    def state(self, axiom: ax.Axiom) -> None:
        """Add an axiom that is not there. One that says nothing of individuals has no effect."""
        for relation, row in self._places(axiom):
            self._state_row(relation, row, axiom)
            self._count(row, 1)
        self._keep_accounts(axiom, 1)

    def _state_row(self, relation: Stored, row: Row, axiom: ax.Axiom) -> None:
        if row in relation.stated:
            relation.stated[row] = [*relation.statements(row), axiom]
        else:
            relation.stated[row] = axiom
            self.stated.append((relation, row))

    def unstate(self, axiom: ax.Axiom) -> None:
        """Remove an axiom that is there."""
        for relation, row in self._places(axiom):
            if type(relation.stated[row]) is list:
                rest = [other for other in relation.stated[row] if other != axiom]
                relation.stated[row] = rest if len(rest) > 1 else rest[0]
            else:
                del relation.stated[row]
                self.unstated.append((relation, row))
            self._count(row, -1)
        self._keep_accounts(axiom, -1)
        if type(axiom) is ax.AllDifferent and axiom in self._groups:
            self._retired_groups.append(self._groups[axiom])

    def _keep_accounts(self, axiom: ax.Axiom, change: int) -> None:
        if type(axiom) is ax.Fact:
            value = axiom.object
            if type(value) is not Literal:
                if type(value) is not str:
                    self._count(tuple(individuals_in_classes(value)), change)
            elif datum(value).ill_typed:
                if change > 0:
                    self.ill_typed[axiom] = None
                else:
                    del self.ill_typed[axiom]
        elif type(axiom) is ax.Declaration and axiom.kind == "NamedIndividual":
            self._count(axiom.entity, change)

    def _count(self, row: Row, change: int) -> None:
        mentions = self._program.mentions
        for part in row if type(row) is tuple else (row,):
            if type(part) is str:
                before = mentions.get(part, 0)
                if before + change:
                    mentions[part] = before + change
                else:
                    mentions.pop(part)
                    self.unstated.append((self._program.things, part))
                if not before:
                    self.stated.append((self._program.things, part))

    def settle(self) -> None:
        """Finish an update, or its undoing: forget the changes, and whatever they left empty."""
        program = self._program
        for relation, _ in self.unstated:
            if not relation.permanent:
                program.drop_if_unused(relation)
        self.stated, self.unstated = [], []
        for groups in program.groups.values():
            groups.settle()
        for group in self._retired_groups:
            seats = program.different.groups.get(group)
            if seats is not None and not (seats and seats[0] in program.different.seats.backward):
                del program.different.groups[group]
                del self._groups[ax.AllDifferent(tuple(seat.owner for seat in seats))]
        self._retired_groups.clear()
