"""The order in which a body's variables are bound. It depends on no fact, so it is kept."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Aggregate, Atom, Builtin, Fact, relate
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.reasoner.builtins.registry import lookup
from epf_reasoning.reasoner.why_not.scene import is_free
from epf_reasoning.reasoner.why_not.schema import Clause, Role, Schema, class_of, flatten, terms_of

SUBJECT = Variable("subject")
"""The member, in the plan of a class expression."""

_END = Variable("x")
_MAX_KEPT = 4096


class Condition(NamedTuple):
    """An atom, with the heads of the clauses that were unfolded to reach it."""

    atom: Atom
    blocks: tuple[Fact, ...] = ()


class Plan:
    """A conjunction in independent parts: conditions to check, and choices to make."""

    def __init__(
        self, conditions: Sequence[Condition], bound: Iterable[Term], schema: Schema
    ) -> None:
        order = tuple(bound)
        self.parts = [
            Choice(group, order, schema) if is_open else group[0]
            for group, is_open in _independent(conditions, order)
        ]


class Choice:
    """Conditions that are tied by free variables, and the one that binds next."""

    def __init__(self, group: Sequence[Condition], bound: tuple[Term, ...], schema: Schema) -> None:
        self._group, self._schema = group, schema
        self._bound: dict[Term, int] = {variable: n for n, variable in enumerate(bound)}
        ranks = [self._rank(condition.atom) for condition in group]
        index = ranks.index(min(ranks))
        self.source = group[index]
        self.rest = [*group[:index], *group[index + 1 :]]
        self.free = self._free(self.source.atom)
        atom = self.source.atom
        self.is_met_by_candidates = (
            isinstance(atom, Fact)
            and len(self.free) == 1
            and atom.predicate != DIFFERENT_FROM
            and (atom.predicate != TYPE or isinstance(atom.object, str))
        )

    @cached_property
    def without_source(self) -> Plan:
        """What is left once the source has bound all its variables."""
        return Plan(self.rest, (*self._bound, *self.free), self._schema)

    @cached_property
    def with_source(self) -> Plan:
        """What is left once the first of them is bound in some other way."""
        return Plan(self._group, (*self._bound, self.free[0]), self._schema)

    @cached_property
    def takes_value(self) -> bool:
        """Whether the first free variable stands for a data value."""
        variable = self.free[0]
        for atom in (each.atom for each in self._group if variable in terms_of(each.atom)):
            if isinstance(atom, Aggregate):
                continue
            if isinstance(atom, Builtin):
                return True
            if atom.predicate == TYPE:
                return self._schema.is_data_range(class_of(atom))
            if atom.object == variable and atom.predicate in self._schema.data_properties:
                return True
        return False

    def _free(self, atom: Atom) -> list[Variable]:
        return [term for term in terms_of(atom) if is_free(term) and term not in self._bound]

    def _rank(self, atom: Atom) -> tuple[int, int]:
        """Lower binds sooner. Links from the latest bound thing lead, to follow the real chain."""
        free = [is_free(term) and term not in self._bound for term in terms_of(atom)]
        if isinstance(atom, Aggregate):
            return 2 if self._free(atom) == [atom.result] else 9, 0
        if isinstance(atom, Builtin):
            definition = lookup(atom.name)
            runs = definition is not None and definition.accepts(tuple(not each for each in free))
            return 2 if runs else 8, 0
        if atom.predicate == TYPE:
            wanted = class_of(atom)
            return 7 if self._schema.is_data_range(wanted) else 3, not isinstance(wanted, str)
        if all(free) or atom.predicate == DIFFERENT_FROM:
            return 5 + (atom.predicate in (SAME_AS, DIFFERENT_FROM)), 0
        is_data = isinstance(atom.object, Literal) or atom.predicate in self._schema.data_properties
        if free[0] and is_data:
            return 4, 0
        if self._schema.is_recursive(Role(atom.predicate)):
            return 4, 1  # let the rest say where a route must lead, not where it already does
        anchor = terms_of(atom)[free[0]]
        return free[0], -self._bound.get(anchor, -1)


class Plans:
    """The plans of one schema."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._of_clauses: dict[int, Plan] = {}
        self._of_classes: dict[ex.Expression, Plan] = {}

    def of_clause(self, clause: Clause) -> Plan:
        """The plan of a clause of the schema, once the variables of its head are bound."""
        if id(clause) not in self._of_clauses:
            bound = (end for end in clause.ends if isinstance(end, Variable))
            self._of_clauses[id(clause)] = self._plan(clause.body, bound)
        return self._of_clauses[id(clause)]

    def of_class(self, expression: ex.And | ex.Some | ex.Cardinality) -> Plan:
        """The plan of an intersection, a `some` or a `min 1`, once SUBJECT is bound."""
        plan = self._of_classes.get(expression)
        if plan is None:
            body = [Fact(SUBJECT, TYPE, expression)]
            if not isinstance(expression, ex.And):
                body = [relate(SUBJECT, expression.property, _END)]
                if expression.filler and expression.filler != THING:
                    body.append(Fact(_END, TYPE, expression.filler))
            if len(self._of_classes) >= _MAX_KEPT:
                self._of_classes.clear()
            plan = self._of_classes[expression] = self._plan(flatten(body), [SUBJECT])
        return plan

    def _plan(self, body: Iterable[Atom], bound: Iterable[Variable]) -> Plan:
        return Plan([Condition(atom) for atom in body], bound, self._schema)


def _independent(
    conditions: Sequence[Condition], bound: tuple[Term, ...]
) -> Iterator[tuple[list[Condition], bool]]:
    """The conditions in groups that share no free variable, each with whether it has any."""
    known = set(bound)
    free = [
        [t for t in terms_of(each.atom) if is_free(t) and t not in known] for each in conditions
    ]
    users: dict[Variable, list[int]] = {}
    for n, variables in enumerate(free):
        for variable in variables:
            users.setdefault(variable, []).append(n)
    taken: set[int] = set()
    for first in range(len(conditions)):
        if first not in taken:
            members = [first]
            taken.add(first)
            for member in members:
                tied = {n for variable in free[member] for n in users.pop(variable, ())} - taken
                members += tied
                taken |= tied
            yield [conditions[n] for n in sorted(members)], bool(free[first])
