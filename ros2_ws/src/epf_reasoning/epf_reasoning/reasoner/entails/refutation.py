"""Proof by refutation: a bounded tableau over the engine, for what forward chaining cannot show.

The engine applies the Horn part of the axioms. What it cannot act on, a choice or a thing that
merely exists, gets a class of its own as a marker. Each marked individual is then split into
cases or given a witness. A branch closes only when the engine finds a contradiction, so the method
is sound; it is incomplete because it stops at its limits.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, count, islice

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.errors import LimitError
from epf_reasoning.model.expressions import conjuncts
from epf_reasoning.model.iris import DIFFERENT_FROM, NOTHING, SAME_AS, THING, TYPE
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.variables import has_aggregate
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.matching import without_aggregates
from epf_reasoning.reasoner.why_not.caveats import is_positive
from epf_reasoning.reasoner.why_not.schema import Role, Schema, class_of, terms_of

MAX_STEPS = 5000
"""For one refutation. Each supposition is a step, and so is each fact that it gives."""
MAX_BRANCH = 150
MAX_WITNESS_DEPTH = 3
MAX_NEARBY = 50
"""How many of the individuals around a conclusion take part in cases."""
MAX_COUNT = 8
"""The largest n of a `min n` or `max n` that is worked through."""

_DEAREST = MAX_STEPS // 4
"""The most that one supposition counts, so that a large scene leaves steps for the next."""
_MAX_COMPARED = 10
_MARKER = "urn:epf:case:"

_Cases = Sequence[Sequence[Axiom]]


class Refuter:
    """Tests suppositions on a copy of a knowledge base."""

    def __init__(self, reasoner: Reasoner) -> None:
        # A supposition is a case, not knowledge: it must not change what is absent.
        axioms = without_aggregates(reasoner, list(reasoner.asserted()))
        self._schema = Schema([each for each in reasoner.schema if not has_aggregate(each)])
        self._meanings: dict[str, ex.Expression] = {}
        self._markers: dict[ex.Expression, str] = {}
        self._serials = count()
        self._depths: dict[str, int] = {}
        self._steps = 0
        self._taken = set(reasoner.individuals())
        self._named = sorted(name for name in self._taken if not name.startswith("_:"))
        self._names: dict[ex.Expression, str] = {}
        self._undefined: list[Axiom] = []
        self._needs_differences = False
        marked = [extra for axiom in axioms for extra in self._marked(axiom)]
        axioms += (*marked, *self._undefined)
        self._copy = Reasoner(axioms, unique_names=reasoner.unique_names)
        self._undefined.clear()

    def fresh(self) -> str:
        """An anonymous individual of which nothing is known."""
        while (name := f"_:witness{next(self._serials)}") in self._taken:
            pass
        return name

    def fresh_value(self) -> Literal:
        """A value of which nothing is known, not even its datatype."""
        return Literal(self.fresh(), f"{_MARKER}value")

    def is_data_property(self, prop: ex.Property) -> bool:
        """Whether the property's ends are values, by its declaration or its range."""
        role, schema = Role.of(prop), self._schema
        declared = any(r.property in schema.data_properties for r in schema.roles.above(role))
        return declared or any(map(schema.is_data_range, schema.domains(role.flipped())))

    def is_data_range(self, expression: ex.Expression) -> bool:
        """Whether the expression is about values."""
        return self._schema.is_data_range(expression)

    def refutes(self, supposed: Sequence[Axiom], steps: int = MAX_STEPS) -> bool:
        """Whether these axioms are shown to contradict the knowledge base."""
        self._steps, self._depths = steps, {}
        names = (name for axiom in supposed for name in entities(axiom))
        facts = (each.fact if isinstance(each, ax.NegativeFact) else each for each in supposed)
        ends = [end for fact in facts if isinstance(fact, Fact) for end in terms_of(fact)]
        nearby = self._around(n for n in names if n in ends or n in self._taken)
        added = [*supposed, *(extra for axiom in supposed for extra in self._marked(axiom))]
        try:
            return self._closes(added, nearby, frozenset(), 0)
        except LimitError:
            return False

    def _around(self, start: Iterable[str]) -> list[str]:
        found = list(dict.fromkeys(start))
        for name in found:
            if len(found) >= MAX_NEARBY:
                break
            facts = (
                *islice(self._copy.match(name, None, None), MAX_NEARBY),
                *islice(self._copy.match(None, None, name), MAX_NEARBY),
            )
            ends = {end for fact in facts if fact.predicate != TYPE for end in fact[::2]}
            found += sorted(end for end in ends if isinstance(end, str) and end not in found)
        return list(dict.fromkeys([*found, *self._named[:MAX_NEARBY]]))[:MAX_NEARBY]

    @contextmanager
    def _supposing(self, axioms: Sequence[Axiom]) -> Iterator[None]:
        plain = dict.fromkeys(map(self._plain, axioms))
        new = [axiom for axiom in plain if not self._copy.is_asserted(axiom)]
        changes = self._copy.update(add=[*self._undefined, *new])
        self._steps -= 1 + min(len(changes.appeared), _DEAREST)
        self._undefined.clear()
        try:
            yield
        finally:
            self._copy.update(remove=new)

    def _plain(self, axiom: Axiom) -> Axiom:
        if isinstance(axiom, Fact) and axiom.predicate == TYPE:
            return axiom._replace(object=self._name(class_of(axiom)))
        return axiom

    def _name(self, expression: ex.Expression) -> str:
        """A named subclass to assert instead, as a new expression makes the engine recompile."""
        if isinstance(expression, str):
            return expression
        if expression not in self._names:
            self._names[expression] = f"{_MARKER}class{len(self._names)}"
            self._undefined.append(ax.SubClassOf(self._names[expression], expression))
        return self._names[expression]

    def _closes(
        self, axioms: Sequence[Axiom], nearby: list[str], done: frozenset[Fact], depth: int
    ) -> bool:
        if self._steps < 0 or depth > MAX_BRANCH:
            return False
        with self._supposing(axioms):
            if not self._copy.consistent:
                return True
            witnesses = [n for a in axioms for n in entities(a) if n in self._depths]
            nearby = list(dict.fromkeys(nearby + witnesses))
            for marked in self._pending(nearby, done):
                done |= {marked}
                cases = self._cases(str(marked.subject), self._meanings[str(marked.object)])
                if cases is not None:
                    return all(self._closes(case, nearby, done, depth + 1) for case in cases)
            apart = list(self._differences(nearby)) if self._needs_differences else []
            return bool(apart) and self._closes(apart, nearby, done, depth + 1)

    def _differences(self, nearby: Sequence[str]) -> Iterator[Fact]:
        """The pairs that cannot be one thing, though no fact says that they differ."""
        for one, other in combinations(nearby[:_MAX_COMPARED], 2):
            apart = Fact(one, DIFFERENT_FROM, other)
            if self._steps > 0 and not self._copy.holds(apart):
                with self._supposing([Fact(one, SAME_AS, other)]):
                    contradictory = not self._copy.consistent
                if contradictory:
                    yield apart

    def _pending(self, nearby: Sequence[str], done: frozenset[Fact]) -> Iterator[Fact]:
        """The markers still to act on: by individual, and witnesses before choices."""
        for name in nearby:
            facts = {f for f in self._copy.match(name, TYPE, None) if f.object in self._meanings}
            yield from sorted(
                facts - done,
                key=lambda f: (isinstance(self._meanings[str(f.object)], ex.Or), str(f.object)),
            )

    def _cases(self, name: str, meaning: ex.Expression) -> _Cases | None:
        """The alternatives for a marked individual, one of which holds; None if none is new."""
        holds = self._copy.holds
        match meaning:
            case ex.Or(operands) if not any(holds(Fact(name, TYPE, o)) for o in operands):
                return [[Fact(name, TYPE, operand)] for operand in operands]
            case ex.OneOf(members) if not any(holds(Fact(name, SAME_AS, m)) for m in members):
                return [[Fact(name, SAME_AS, member)] for member in members]
            case ex.Cardinality("min", number, prop, filler) if filler:
                depth = self._depths.get(name, 0) + 1
                if depth > MAX_WITNESS_DEPTH or holds(Fact(name, TYPE, meaning)):
                    return None
                ends = [self.fresh() for _ in range(number)]
                self._depths.update(dict.fromkeys(ends, depth))
                facts = [Role.of(prop).fact(name, end) for end in ends]
                facts += (Fact(end, TYPE, filler) for end in ends)
                facts += (Fact(one, DIFFERENT_FROM, other) for one, other in combinations(ends, 2))
                return [facts]
            case ex.Cardinality("max", number, prop, filler):
                return self._merges(name, number, Role.of(prop), filler or THING)
        return None

    def _merges(self, name: str, most: int, role: Role, filler: ex.Expression) -> _Cases | None:
        """Among more than `most` ends, two are the same."""
        holds = self._copy.holds
        ends: list[str] = []
        start, end = (name, None) if role.forward else (None, name)
        for fact in self._copy.match(start, role.property, end):
            other = fact.object if role.forward else fact.subject
            counts = isinstance(other, str) and holds(Fact(other, TYPE, filler))
            if counts and not any(holds(Fact(str(other), SAME_AS, each)) for each in ends):
                ends.append(str(other))
                if len(ends) > most:
                    return [[Fact(a, SAME_AS, b)] for a, b in combinations(ends, 2)]
        return None

    def _marked(self, axiom: Axiom) -> Iterator[Axiom]:
        """Consequences of an axiom that put markers where the engine would stop."""
        for narrow, wide in ax.class_inclusions(axiom):
            yield from self._inclusion(narrow, wide)
        match axiom:
            case Fact(subject, predicate) if predicate == TYPE:
                if (marked := self._mark(class_of(axiom))) != axiom.object:
                    yield Fact(subject, TYPE, marked)
            case ax.Domain(prop, kind) | ax.Range(prop, kind) if not self.is_data_range(kind):
                if (marked := self._mark(kind)) != kind:
                    yield type(axiom)(prop, marked)
            case ax.Rule(body, head):
                heads = [e for atom in head if isinstance(atom, Fact) for e in self._marked(atom)]
                for atom in (each for each in body if isinstance(each, Fact)):
                    self._needs_differences |= atom.predicate == DIFFERENT_FROM
                    if atom.predicate == TYPE and not self.is_data_range(class_of(atom)):
                        yield from self._inclusion(class_of(atom), class_of(atom))
                if heads:
                    yield ax.Rule(body, tuple(atom for atom in heads if isinstance(atom, Fact)))

    def _inclusion(self, sub: ex.Expression, sup: ex.Expression) -> Iterator[Axiom]:
        """`A and B -> C` is `A -> (not B) or C`, where facts alone cannot show B."""
        self._needs_differences |= _counts(sub)
        shown = tuple(part for part in conjuncts(sub) if is_positive(part))
        if hidden := [ex.Not(part) for part in conjuncts(sub) if part not in shown]:
            sub = ex.combine(ex.And, shown)
            sup = ex.Or((sup, *hidden))
        if (marked := self._mark(sup)) != sup:
            yield ax.SubClassOf(sub, marked)

    def _mark(self, expression: ex.Expression) -> ex.Expression:
        """The expression, or a consequence of it, with markers for choices and existence."""
        match expression:
            case ex.And(operands):
                return ex.And(tuple(map(self._mark, operands)))
            case ex.Or(operands):
                return self._marker(ex.Or(tuple(map(self._mark, operands))))
            case ex.OneOf(members) if len(members) > 1:
                return self._marker(expression)
            case ex.Not(operand) if (pushed := self._negated(operand)) is not None:
                self._needs_differences |= _counts(operand)
                return ex.And((expression, self._mark(pushed)))
            case ex.Some(prop, filler) | ex.Only(prop, filler) | ex.Cardinality(_, _, prop, filler):
                if not self.is_data_property(prop) and not self.is_data_range(filler or THING):
                    return self._mark_restriction(expression, filler or THING)
        return expression

    def _mark_restriction(
        self, restriction: ex.Some | ex.Only | ex.Cardinality, filler: ex.Expression
    ) -> ex.Expression:
        prop = restriction.property
        if isinstance(restriction, ex.Only):
            return ex.Only(prop, self._mark(filler))
        bound, number = "min", 1
        if isinstance(restriction, ex.Cardinality):
            bound, number = restriction.bound, restriction.count
        parts: list[ex.Expression] = []
        if bound != "max" and 0 < number <= MAX_COUNT:
            # `and Thing` makes this another expression, which only real values can satisfy.
            witnessed = ex.And((self._mark(filler), THING))
            parts.append(self._marker(ex.Cardinality("min", number, prop, witnessed)))
        if bound != "min" and 1 < number <= MAX_COUNT:
            parts.append(self._marker(ex.Cardinality("max", number, prop, filler)))
        return ex.And((restriction, *parts)) if parts else restriction

    def _marker(self, meaning: ex.Expression) -> str:
        name = self._markers.setdefault(meaning, f"{_MARKER}{len(self._markers):06}")
        self._meanings[name] = meaning
        match meaning:
            case ex.Or(cases):
                for case in cases:
                    self._name(case)
            case ex.Cardinality("min", _, _, filler) if filler:
                self._name(filler)
        return name

    @staticmethod
    def _negated(expression: ex.Expression) -> ex.Expression | None:
        """The complement, with `not` moved one level in; None where it cannot move."""
        match expression:
            case ex.Not(operand):
                return operand
            case ex.And(operands):
                return ex.Or(tuple(map(ex.Not, operands)))
            case ex.Or(operands):
                return ex.And(tuple(map(ex.Not, operands)))
            case ex.Some(prop, filler):
                return ex.Only(prop, ex.Not(filler))
            case ex.Only(prop, filler):
                return ex.Some(prop, ex.Not(filler))
            case ex.Cardinality(bound, number, prop, counted):
                fewer = ex.Cardinality("max", number - 1, prop, counted) if number else NOTHING
                more = ex.Cardinality("min", number + 1, prop, counted)
                return {"min": fewer, "max": more, "exactly": ex.Or((fewer, more))}[bound]
        return None


def _counts(expression: ex.Expression) -> bool:
    """Whether being in the expression can turn on two things being different."""
    match expression:
        case ex.And(operands) | ex.Or(operands):
            return any(map(_counts, operands))
        case ex.Some(_, filler):
            return _counts(filler)
    return isinstance(expression, ex.Cardinality)
