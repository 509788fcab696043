"""Rolling up: what some atoms ask of one term, as a class expression."""

from collections.abc import Container, Iterable

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.iris import ANY_LITERAL, DECIMAL, DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.values import number


class Conditions:
    """Atoms, each of which is rolled into at most one class."""

    def __init__(self, atoms: Iterable[Atom], data_values: Container[Term] = ()) -> None:
        """`data_values` are the variables that are known to stand for values, not individuals."""
        self.unsaid = list(dict.fromkeys(atoms))
        self._data_values = data_values
        self._met: set[Term] = set()

    def class_of(self, term: Term) -> ex.Expression:
        """All that the unsaid atoms ask of a term, as far as a class expression can say it."""
        self._met.add(term)
        parts: list[ex.Expression] = []
        for atom in list(self.unsaid):
            if atom in self.unsaid and (part := self._condition(atom, term)) is not None:
                parts.append(part)
        if not parts and term in self._data_values:
            return ANY_LITERAL
        return ex.combine(ex.And, sorted(parts, key=lambda part: not isinstance(part, str)))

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
                datatype = limit.datatype if number(limit) is None else DECIMAL
                return ex.Facets(datatype, ((comparator.facet, limit),))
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
        if predicate in (SAME_AS, DIFFERENT_FROM):
            return ex.OneOf((other,)) if predicate == SAME_AS else ex.Not(ex.OneOf((other,)))
        return ex.HasValue(prop, other)
