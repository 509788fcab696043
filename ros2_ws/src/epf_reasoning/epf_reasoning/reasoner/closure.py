"""Everything that follows from a set of axioms under one fixed schema."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from typing import Any

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.fact_blocks import Block, FactBlocks
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.knowledge import Changes
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.work import spend, unlimited
from epf_reasoning.reasoner.compile.assertions import Assertions, check
from epf_reasoning.reasoner.compile.compiler import Compiler
from epf_reasoning.reasoner.compile.program import TOP_PROPERTIES
from epf_reasoning.reasoner.saturation import Saturation
from epf_reasoning.reasoner.store.computed_atoms import MAX_COMPUTATIONS, Universal
from epf_reasoning.reasoner.store.relations import Datum, Members, Node, Pairs, Relation, Row, term
from epf_reasoning.reasoner.strata import StratifiedSaturation

_new_tuple = tuple.__new__
_STEPS_PER_CHANGE = 5
_MANY_FACTS = 1000


class Closure:
    """A compiled schema with its saturated facts. Assertions can change; the schema cannot."""

    def __init__(
        self, axioms: Collection[ax.Axiom], set_aside: Mapping[ax.Axiom, str], unique_names: bool
    ) -> None:
        memberships: defaultdict[Any, list[ax.Fact]] = defaultdict(list)
        relations: defaultdict[str, list[ax.Fact]] = defaultdict(list)
        individuals: list[str] = []
        self.other_axioms: list[ax.Axiom] = []
        """What it was built from, other than facts and declarations of individuals."""
        for axiom in axioms:
            if type(axiom) is ax.Fact:
                relations[axiom.predicate].append(axiom)
            elif type(axiom) is ax.Declaration and axiom.kind == "NamedIndividual":
                individuals.append(axiom.entity)
            else:
                if type(axiom) is not ax.Annotation:
                    check(axiom)
                self.other_axioms.append(axiom)
        for fact in relations.pop(TYPE, ()):
            memberships[fact.object].append(fact)
        schema = [a for a in self.other_axioms if type(a) is not ax.Annotation]
        for facts in memberships.values():
            check(facts[0])
        self.compiler = Compiler(
            [axiom for axiom in schema if axiom not in set_aside] if set_aside else schema,
            [name for name in memberships if type(name) is not str],
            unique_names,
        )
        self.program = self.compiler.program
        self._assertions = Assertions(self.program)
        self.ill_typed = self._assertions.ill_typed.keys()
        generators, aggregates = self.compiler.generators, self.compiler.aggregates
        self._saturation = (
            StratifiedSaturation(self.program, generators, aggregates)
            if aggregates
            else Saturation(self.program, generators)
        )
        self._assertions.load(memberships, relations, individuals, schema)
        self._saturation.load(MAX_COMPUTATIONS + len(axioms))
        self.is_whole = True
        """False after an update was interrupted. The closure is then of no further use."""

    def accepts(self, expression: Any) -> bool:
        """Whether membership in the expression can be asserted without compiling again."""
        known = expression in self.compiler.classes.consequence_notes
        return known and self.program.expressions[expression].stored

    def update(self, add: Sequence[ax.Axiom], remove: Sequence[ax.Axiom], size: int) -> Changes:
        """State axioms that are absent and unstate some that are present, or else do neither.

        An interrupt can strike between any two lines, so nothing is undone: `is_whole` is false.
        """
        assertions, saturation = self._assertions, self._saturation
        self.is_whole = False
        for axiom in add:
            assertions.state(axiom)
        for axiom in remove:
            assertions.unstate(axiom)
        try:
            saturation.revise(assertions.stated, assertions.unstated, MAX_COMPUTATIONS + size)
            changes = self._changes()
        except EpfError:
            saturation.undo()
            for axiom in remove:
                assertions.state(axiom)
            for axiom in add:
                assertions.unstate(axiom)
            self._settle()
            raise
        self._settle()
        return changes

    def _settle(self) -> None:
        self._assertions.settle()
        self._saturation.added, self._saturation.removed = [], []
        self.is_whole = True

    def _changes(self) -> Changes:
        vanished, back = [], set()
        for node in self._saturation.removed:
            relation, row = node
            if relation.public:
                if relation.holds(row):
                    back.add(node)
                else:
                    vanished.append(fact_of(relation, row))
        appeared = []
        for relation, rows in self._saturation.added:
            if relation.public:
                for row in rows:
                    if not back or (relation, row) not in back:
                        appeared.append(fact_of(relation, row))
        joined: list[Block] = []
        parted: list[Block] = []
        for groups in self.program.groups.values():
            if groups.has_changed and (relation := groups.relation).public:
                for blocks, pairs in zip((joined, parted), groups.changes(), strict=True):
                    spend(_STEPS_PER_CHANGE * len(pairs), relation.name)
                    blocks += (Block(one, relation.name, other) for one, other in pairs.blocks())
        if joined or parted:
            return Changes(_together(appeared, joined), _together(vanished, parted))
        return Changes(tuple(appeared), tuple(vanished))

    def public(self) -> list[Members | Pairs]:
        """The relations of named classes and properties."""
        return [*self.program.classes.values(), *self.program.properties.values()]

    def lacking_in(self, other: "Closure") -> tuple[ax.Fact, ...]:
        """The facts that hold here, but not in the other."""
        found: list[ax.Fact] = []
        for mine in self.public():
            table = other.program.classes if mine.arity == 1 else other.program.properties
            theirs = table.get(mine.name)
            spend(2 * len(mine), mine.name)
            found += (fact_of(mine, r) for r in mine.rows() if not (theirs and theirs.holds(r)))
        return tuple(found)

    def node(self, fact: ax.Fact) -> "Node | None":
        """The relation and row of a fact; None if it holds by logic alone."""
        subject, predicate, value = fact
        program = self.program
        if predicate == TYPE:
            if value == THING and type(subject) is str:
                return None
            named = program.classes.get(value) if type(value) is str else None
            return named or self.compiler.classes.view(value), term(subject)  # type: ignore[arg-type]
        row = (subject, term(value))
        if predicate == DIFFERENT_FROM:
            return program.different, row
        if predicate in TOP_PROPERTIES:
            return Universal(predicate), row
        if predicate == SAME_AS and subject == value:
            return None
        pairs = program.properties.get(predicate)
        return Pairs(predicate) if pairs is None else pairs, row

    def strangers(self, fact: ax.Fact) -> list[str]:
        """The fact's individuals that no axiom mentions, if the schema can apply to them."""
        subject, predicate, value = fact
        program = self.program
        if not program.things.triggers and (predicate != TYPE or type(value) is str):
            return []
        ends = (subject,) if predicate == TYPE else (subject, value)
        return [end for end in ends if type(end) is str and end not in program.mentions]

    @contextmanager
    def visited_by(self, strangers: Sequence[str], size: int) -> Iterator[None]:
        """Within the block, these individuals exist: what holds of everything holds of them."""
        visits = [ax.Declaration(name, "NamedIndividual") for name in dict.fromkeys(strangers)]
        self.update(visits, (), size)
        try:
            yield
        finally:
            with unlimited():
                self.update((), visits, size)

    def match(self, subject: Any, predicate: str | None, value: Any) -> Iterator[ax.Fact]:
        """The facts that fit. Tautologies and unstored differences come only when asked for."""
        program = self.program
        if predicate is None or predicate == TYPE:
            yield from self._match_classes(subject, value)
        if predicate is None:
            for relation in program.properties.values():
                yield from _match_pairs(relation, subject, term(value))
        elif predicate == DIFFERENT_FROM:
            yield from self._match_different(subject, value)
        elif predicate == SAME_AS and subject is not None and subject == value:
            yield ax.Fact(subject, predicate, value)
        elif predicate in program.properties:
            yield from _match_pairs(program.properties[predicate], subject, term(value))

    def _match_classes(self, subject: Any, value: Any) -> Iterator[ax.Fact]:
        program = self.program
        relations: Collection[Relation] = program.classes.values()
        if value is not None:
            if type(value) is Literal:
                return
            relations = [program.classes.get(value) or self.compiler.classes.view(value)]
        for relation in relations:
            if subject is not None:
                members: Any = (subject,) if relation.holds(subject) else ()
            elif isinstance(relation, Members) and relation.stored:
                members = relation.members
            else:
                members = filter(relation.holds, program.things.members)
            for member in members:
                yield _new_tuple(ax.Fact, (member, TYPE, relation.name))

    def _match_different(self, subject: Any, value: Any) -> Iterator[ax.Fact]:
        different, things = self.program.different, self.program.things.members

        def others(one: str) -> Iterator[str]:
            candidates = things if different.unique_names else different.others(one)
            return (other for other in candidates if different.holds((one, other)))

        if subject is None and value is not None:
            yield from (ax.Fact(other, DIFFERENT_FROM, value) for other in others(value))
        elif value is None:
            for one in things if subject is None else (subject,):
                yield from (ax.Fact(one, DIFFERENT_FROM, other) for other in others(one))
        elif different.holds((subject, value)):
            yield ax.Fact(subject, DIFFERENT_FROM, value)

    def stated(self, subject: Any, predicate: str | None, value: Any) -> Iterator[Any]:
        """The asserted facts that fit, as they were written."""
        if predicate == TYPE:
            return self._stated_classes(subject, value)
        if predicate is None:
            pairs = (self.stated(subject, name, value) for name in self.program.properties)
            return chain(self._stated_classes(subject, value), chain.from_iterable(pairs))
        if (relation := self.program.properties.get(predicate)) is None:
            return iter(())
        return _stated_pairs(relation.source, subject, term(value))

    def _stated_classes(self, subject: Any, value: Any) -> Iterator[Any]:
        program = self.program
        classes: Any
        if value is None or value == THING:
            classes = (
                program.said_things,
                *program.classes.values(),
                *program.expressions.values(),
            )
        else:
            classes = filter(None, [program.classes.get(value) or program.expressions.get(value)])
        if subject is not None:
            classes = [each for each in classes if subject in each.stated]
        for relation in classes:
            if value is None or relation.name == value:
                for member in relation.stated if subject is None else (subject,):
                    yield from relation.statements(member)


def _stated_pairs(relation: Pairs, start: Any, end: Any) -> Iterator[ax.Fact]:
    for row in _rows(relation, start, end):
        for axiom in relation.statements(row):
            if type(axiom) is ax.Fact:
                yield axiom


def _together(facts: list[ax.Fact], blocks: list[Block]) -> Sequence[ax.Fact]:
    whole = FactBlocks(facts, blocks)
    return whole if len(whole) > _MANY_FACTS else tuple(whole)


def fact_of(relation: Any, row: Row) -> ax.Fact:
    """A row of a named class or property, with its value spelled as asserted if it was."""
    if relation.arity == 1:
        return _new_tuple(ax.Fact, (row, TYPE, relation.name))
    start, end = row
    if type(end) is Datum:
        if row in relation.source.stated:
            return relation.source.statements(row)[0]  # type: ignore[no-any-return]
        end = end.literal
    return _new_tuple(ax.Fact, (start, relation.name, end))


def _rows(relation: Pairs, start: Any, end: Any) -> Iterator[Row]:
    if start is None and end is None:
        return relation.rows()
    if end is None:
        return zip(repeat(start), relation.forward.get(start, ()))
    if start is None:
        return zip(relation.backward.get(end, ()), repeat(end))
    return iter([(start, end)] if relation.holds((start, end)) else [])


def _match_pairs(relation: Pairs, start: Any, end: Any) -> Iterator[ax.Fact]:
    return (fact_of(relation, row) for row in _rows(relation, start, end))
