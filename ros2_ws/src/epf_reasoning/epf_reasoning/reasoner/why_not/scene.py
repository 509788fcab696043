"""Bounded reading of what holds, with room for things that a failed proof only supposes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias, TypeGuard

from epf_reasoning.model import values
from epf_reasoning.model.axioms import Aggregate, Atom, Fact
from epf_reasoning.model.expressions import Expression
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.work import Budget, BudgetError, spend
from epf_reasoning.reasoner import datatypes, matching
from epf_reasoning.reasoner.compile.staging import UnusableError
from epf_reasoning.reasoner.why_not.schema import Role, Schema, class_of, terms_of

Binding: TypeAlias = Mapping[Variable, Term]

MAX_CANDIDATES = 32
"""How many things are tried in one place of a proof."""


@dataclass(frozen=True, slots=True)
class Unknown(Variable):
    """A thing or value of which none is known, supposed to be what `role` gives for `anchor`."""

    serial: int
    anchor: Term | None = None
    role: Role | None = None
    is_value: bool = False


def is_free(term: object) -> TypeGuard[Variable]:
    """Whether the term is a variable that nothing has bound yet."""
    return type(term) is Variable


class Scene:
    """The facts, as one question sees them."""

    def __init__(self, knowledge: Knowledge, schema: Schema) -> None:
        self.knowledge = knowledge
        self.schema = schema
        self._types: dict[Term, list[str]] = {}
        self.asked: tuple[Term, ...] = ()
        """The things that the question is about."""
        self.on_routes: set[Term] = set()
        """The ends of the legs of each route that was looked at, and what they pass through."""

    def unify(self, ends: Sequence[Term], terms: Sequence[Term]) -> dict[Variable, Term] | None:
        """The binding that makes a clause's ends these terms, if there is one."""
        binding: dict[Variable, Term] = {}
        for end, term in zip(ends, terms, strict=True):
            known = binding.setdefault(end, term) if isinstance(end, Variable) else end
            if known is not term and not self.same(known, term):
                return None
        return binding

    def holds(self, fact: Fact) -> bool:
        """Whether a fact without free variables holds, given what is supposed of an unknown."""
        subject, predicate, value = fact
        if isinstance(subject, Unknown) or isinstance(value, Unknown):
            if predicate == TYPE:
                return value == THING or value in self.types(subject)
            start, end = terms_of(fact)
            return self._supposed(start, Role(predicate)) == [end] or (
                self._supposed(end, Role(predicate, False)) == [start]
            )
        if isinstance(subject, Literal):
            return predicate == TYPE and bool(
                datatypes.contains(class_of(fact), subject, self.schema.datatypes)
            )
        return self.knowledge.holds(fact)

    def same(self, left: Term, right: Term) -> bool:
        """Whether two terms are known to be one thing or one value."""
        if isinstance(left, Literal) and isinstance(right, Literal):
            return values.value_of(left) == values.value_of(right)
        named = isinstance(left, str) and isinstance(right, str)
        return left == right or (named and self.knowledge.holds(Fact(left, SAME_AS, right)))

    def differ(self, left: Term, right: Term) -> bool:
        """Whether two terms are known to be two things or two values."""
        if isinstance(left, Literal) and isinstance(right, Literal):
            return values.differ(left, right) and not (
                values.is_ill_typed(left) or values.is_ill_typed(right)
            )
        named = isinstance(left, str) and isinstance(right, str)
        return named and self.knowledge.holds(Fact(left, DIFFERENT_FROM, right))

    def ends(self, start: Term, role: Role, limit: int = MAX_CANDIDATES) -> list[Term]:
        """Up to `limit` of the terms that the role leads to, sorted."""
        if isinstance(start, Variable):
            return self._supposed(start, role)
        found: Iterator[Term]
        if not role.forward:
            found = (fact.subject for fact in self.knowledge.match(None, role.property, start))
        elif isinstance(start, str):
            found = (terms_of(fact)[1] for fact in self.knowledge.match(start, role.property, None))
        else:
            return []
        return sorted(islice(found, limit), key=str)

    def types(self, term: Term) -> list[str]:
        """The named classes of a term, sorted."""
        if term not in self._types:
            found: set[Expression] = set()
            if isinstance(term, str):
                found = {class_of(fact) for fact in self.knowledge.match(term, TYPE, None)}
            elif isinstance(term, Unknown) and term.role:
                ranges = self.schema.domains(term.role.flipped())
                found = {wider for each in ranges for wider in self.schema.classes.above(each)}
            self._types[term] = sorted(c for c in found if isinstance(c, str) and c != THING)
        return self._types[term]

    def kinds(self, term: Term) -> list[str]:
        """The most specific named classes of a term."""
        types, above = self.types(term), self.schema.classes.above
        return [c for c in types if not any(c in above(d) and d not in above(c) for d in types)]

    def fillers(self, atom: Fact, variable: Variable, limit: int) -> list[Term]:
        """Up to `limit` terms for one free variable of an atom, sorted."""
        subject, predicate, value = atom
        if predicate == TYPE:
            return self._members(class_of(atom), limit)
        forward = subject != variable
        other = terms_of(atom)[0 if forward else 1]
        if predicate == DIFFERENT_FROM or (predicate == SAME_AS and is_free(other)):
            return self._members(THING, limit)
        if not is_free(other):
            itself = [other] if predicate == SAME_AS else []
            found = self.ends(other, Role(predicate, forward), limit)
            return list(dict.fromkeys(itself + found))
        facts = islice(self.knowledge.match(None, predicate, None), limit)
        kept = (fact for fact in facts if subject != value or fact.subject == fact.object)
        return sorted({terms_of(fact)[forward] for fact in kept}, key=str)

    def solutions(self, atoms: Sequence[Atom], steps: int, limit: int) -> list[Binding] | None:
        """Up to `limit` bindings under which every atom holds; None if `steps` cannot tell."""
        if any(isinstance(atom, Aggregate) for atom in atoms):
            return None
        if any(isinstance(term, Unknown) for atom in atoms for term in terms_of(atom)):
            return []
        allowed = Budget(steps)
        try:
            with allowed:
                return list(islice(matching.solutions(self.knowledge, atoms), limit))
        except (BudgetError, UnusableError):
            return None
        finally:
            spend(int(steps - allowed.left))  # the question's own budget stood still meanwhile

    def _members(self, expression: Expression, limit: int) -> list[Term]:
        named = expression if isinstance(expression, str) else THING
        facts = islice(self.knowledge.match(None, TYPE, named), limit)
        return sorted((fact.subject for fact in facts), key=str)

    def _supposed(self, term: Term, role: Role) -> list[Term]:
        if not isinstance(term, Unknown) or term.role is None or term.anchor is None:
            return []
        return [term.anchor] if role in self.schema.roles.above(term.role.flipped()) else []
