"""Rolling up: what some atoms ask of one term, as a class expression that can be put in words."""

from collections.abc import Iterable

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.terms import Literal, Term, Variable


class Conditions:
    """Atoms, each of which is rolled into at most one class."""

    def __init__(self, atoms: Iterable[Atom]) -> None:
        self.unsaid = list(dict.fromkeys(atoms))
        self._met: set[Term] = set()

    def class_of(self, term: Term) -> ex.Expression:
        """All that the unsaid atoms ask of a term, as far as a class expression can say it."""
        self._met.add(term)
        parts: list[ex.Expression] = []
        for atom in list(self.unsaid):
            if atom in self.unsaid and (part := self._condition(atom, term)) is not None:
                parts.append(part)
        return ex.combine(ex.And, parts)

    def _condition(self, atom: Atom, term: Term) -> ex.Expression | None:
        """What the atom asks of the term. The atom then counts as said."""
        prop: ex.Property
        match atom:
            case Builtin(name, (left, right)) if name in BY_BUILTIN and BY_BUILTIN[name].facet:
                limit = right if left == term else left
                if term not in (left, right) or not isinstance(limit, Literal):
                    return None
                comparator = BY_BUILTIN[name] if left == term else BY_BUILTIN[name].mirrored
                self.unsaid.remove(atom)
                return ex.Facets(limit.datatype, ((comparator.facet, limit),))
            case Fact(subject, predicate, value) if subject == term:
                prop, other = predicate, value
            case Fact(subject, predicate, value) if value == term and isinstance(term, Variable):
                prop, other = ex.Inverse(predicate), subject
            case _:
                return None
        if isinstance(other, Variable) and (other in self._met or predicate == TYPE):
            return None
        self.unsaid.remove(atom)
        if isinstance(other, Variable):
            return ex.Some(prop, self.class_of(other))
        if predicate == TYPE and not isinstance(other, Literal):
            return other
        assert isinstance(other, str | Literal)
        return ex.HasValue(prop, other)
