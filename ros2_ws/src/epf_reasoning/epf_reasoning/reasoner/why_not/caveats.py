"""Which of the axioms that reasoning ignores might give something that a failed proof wanted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Builtin, Fact, relate
from epf_reasoning.model.expressions import conjuncts
from epf_reasoning.model.iris import SAME_AS, THING, TYPE
from epf_reasoning.model.knowledge import Ignored
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Term, Variable
from epf_reasoning.model.variables import substitute
from epf_reasoning.reasoner.builtins.registry import lookup
from epf_reasoning.reasoner.datatypes import is_datatype
from epf_reasoning.reasoner.why_not.scene import Scene, Unknown
from epf_reasoning.reasoner.why_not.schema import (
    Role,
    Schema,
    class_of,
    flatten,
    terms_of,
)
from epf_reasoning.reasoner.why_not.search import Search

_STEPS = 30_000
_X, _Y = Variable("x"), Variable("y")


class _Effect(NamedTuple):
    """What an ignored axiom could conclude, if the part of its body that can be tested holds."""

    source: Ignored
    ends: tuple[Term, ...]
    body: tuple[Atom, ...]
    promise: ex.Some | ex.Cardinality | None = None
    """Set where it says only that an end exists, and names none."""
    choices: tuple[Fact, ...] = ()
    """The unions that it is one case of. Once one of them is met, it tells of nothing new."""


class Effects:
    """The ignored axioms, by what they could conclude and of which individual."""

    def __init__(self, ignored: Iterable[Ignored], schema: Schema) -> None:
        self._schema = schema
        self._effects: dict[tuple[ex.Expression | Role, Term | None], list[_Effect]]
        self._effects = defaultdict(list)
        self._mentions: dict[str, list[Ignored]] = defaultdict(list)
        for each in ignored:
            self._read(each)

    def bearing_on(self, search: Search) -> Iterator[Ignored]:
        """The ignored axioms that might change the outcome of a search, with repeats."""
        if not self._effects and not self._mentions:
            return
        scene = search.scene
        asked: dict[tuple[Term | None, Role | str], list[ex.Expression]] = defaultdict(list)
        for fact in search.failed:
            terms, subject = terms_of(fact), fact.subject
            if isinstance(subject, Unknown) and subject.role and fact.predicate == TYPE:
                asked[subject.anchor, subject.role].append(class_of(fact))
            if any(isinstance(term, Variable) for term in terms):
                continue
            goal = class_of(fact) if fact.predicate == TYPE else Role(fact.predicate)
            for effect in self._about(goal, subject):
                if effect.promise is None and _applies(scene, effect, terms):
                    yield effect.source
            yield from self._mentioning(goal)
        for start, goal in search.opened:
            for owner in self._owners(scene, start, goal):
                for effect in self._about(goal, owner):
                    useful = self._could_fill(effect, asked[start, goal])
                    if (
                        useful
                        and not _is_met(scene, effect, owner)
                        and _applies(scene, effect, [owner])
                    ):
                        yield effect.source
            yield from self._mentioning(goal)

    def _owners(self, scene: Scene, start: Term | None, goal: Role | str) -> list[Term | None]:
        """The start, and the things whose ends a transitive role passes on to it."""
        if start is not None and isinstance(goal, Role) and self._schema.is_transitive(goal):
            return [start, *scene.ends(start, goal)]
        return [start]

    def _about(self, goal: ex.Expression | Role, start: Term | None) -> list[_Effect]:
        keys = dict.fromkeys(((goal, None), (goal, start)))
        return [effect for key in keys for effect in self._effects.get(key, ())]

    def _mentioning(self, goal: ex.Expression | Role) -> list[Ignored]:
        name = goal.property if isinstance(goal, Role) else goal
        return self._mentions.get(name, []) if isinstance(name, str) else []

    def _could_fill(self, effect: _Effect, wanted: list[ex.Expression]) -> bool:
        named = [each for each in wanted if isinstance(each, str)]
        if effect.promise is None or not named:
            return True
        above = self._schema.classes.above
        return any(
            each in above(part)
            for part in conjuncts(effect.promise.filler or THING)
            for each in named
        )

    def _read(self, source: Ignored) -> None:
        match source.axiom:
            case ax.Rule(body, head):
                for atom in head:
                    if isinstance(atom, Fact):
                        self._add(source, atom, body)
            case Fact() as fact:
                self._add(source, fact, ())
            case ax.SubClassOf() | ax.EquivalentClasses() | ax.DisjointUnion():
                for narrow, wide in ax.class_inclusions(source.axiom):
                    self._add_inclusion(source, narrow, wide)
            case ax.Domain(prop, domain):
                self._add(source, Fact(_X, TYPE, domain), (relate(_X, prop, _Y),))
            case ax.Range(prop, values):
                self._add(source, Fact(_Y, TYPE, values), (relate(_X, prop, _Y),))
            case other:
                for name in dict.fromkeys(entities(other)):
                    self._mentions[name].append(source)

    def _add_inclusion(self, source: Ignored, sub: ex.Expression, sup: ex.Expression) -> None:
        for part in conjuncts(sup):
            is_used = is_positive(sub) and isinstance(part, str | ex.HasValue | ex.HasSelf)
            if not is_used:
                self._add(source, Fact(_X, TYPE, part), (Fact(_X, TYPE, sub),))

    def _add(
        self, source: Ignored, head: Fact, body: tuple[Atom, ...], choices: tuple[Fact, ...] = ()
    ) -> None:
        subject = head.subject
        effect = _Effect(source, terms_of(head), body, choices=choices)
        if head.predicate != TYPE:
            self._add_link(Role(head.predicate), effect)
            return
        match wanted := class_of(head):
            case str():
                for wider in self._schema.classes.above(wanted):
                    self._file(wider, effect)
            case ex.And(operands) | ex.Or(operands):
                choices += (head,) if isinstance(wanted, ex.Or) else ()
                for operand in operands:
                    self._add(source, Fact(subject, TYPE, operand), body, choices)
            case ex.HasValue(prop, value):
                self._add_link(Role.of(prop), effect._replace(ends=(subject, value)))
            case ex.HasSelf(prop):
                self._add_link(Role.of(prop), effect._replace(ends=(subject, subject)))
            case ex.OneOf(members):
                for member in members:
                    self._add_link(Role(SAME_AS), effect._replace(ends=(subject, member)))
            case ex.Only(prop, filler):
                self._add_end(effect, Role.of(prop), filler)
            case ex.Some(prop, some) | ex.Cardinality("min" | "exactly", _, prop, some):
                self._add_link(Role.of(prop), effect._replace(promise=wanted))
                if some and self._schema.has(Role.of(prop), "Functional"):
                    self._add_end(effect, Role.of(prop), some)

    def _add_end(self, effect: _Effect, role: Role, kind: ex.Expression) -> None:
        end = Variable(f"end {len(effect.body)}")
        body = (*effect.body, role.fact(effect.ends[0], end))
        self._add(effect.source, Fact(end, TYPE, kind), body, effect.choices)

    def _add_link(self, role: Role, effect: _Effect) -> None:
        sides = [(role, effect)]
        if effect.promise is None:
            sides.append((role.flipped(), effect._replace(ends=effect.ends[::-1])))
        for side, seen in sides:
            for wider in self._schema.roles.above(side):
                self._file(wider, seen)
            for domain in self._schema.domains(side):
                for kind in self._schema.classes.above(domain):
                    self._file(kind, seen._replace(ends=seen.ends[:1], promise=None))

    def _file(self, goal: ex.Expression | Role, effect: _Effect) -> None:
        start = effect.ends[0]
        self._effects[goal, None if isinstance(start, Variable) else start].append(effect)


def _is_met(scene: Scene, effect: _Effect, start: Term | None) -> bool:
    """Whether known things already satisfy the ignored conclusion, so it adds nothing."""
    if effect.promise is None or not isinstance(start, str):
        return False
    role, promise = Role.of(effect.promise.property), effect.promise
    fitting = (
        end
        for end in scene.ends(start, role)
        if promise.filler is None or scene.holds(Fact(end, TYPE, promise.filler))
    )
    return sum(1 for _ in fitting) >= (1 if isinstance(promise, ex.Some) else promise.count)


def _applies(scene: Scene, effect: _Effect, terms: Iterable[Term | None]) -> bool:
    binding: dict[Variable, Term] = {}
    for end, term in zip(effect.ends, terms, strict=False):
        if isinstance(term, Unknown):
            return False
        if term is not None:
            known = binding.setdefault(end, term) if isinstance(end, Variable) else end
            if not scene.same(known, term):
                return False
    for union in (substitute(choice, binding) for choice in effect.choices):
        if isinstance(union.subject, str) and any(
            scene.holds(Fact(union.subject, TYPE, case))
            for case in getattr(union.object, "operands", ())
        ):
            return False
    body = [substitute(atom, binding) for atom in _testable(effect.body)]
    found = scene.solutions(body, _STEPS, limit=1)
    return found is None or bool(found)  # what cannot be ruled out may apply


def _testable(body: tuple[Atom, ...]) -> Iterator[Atom]:
    """The conditions that reasoning can decide, so that their failing means something."""
    facts = [atom for atom in flatten(body) if isinstance(atom, Fact)]
    bound = {term for fact in facts if fact.predicate != TYPE for term in terms_of(fact)}
    for atom in flatten(body):
        if isinstance(atom, Fact):
            if atom.predicate != TYPE or is_positive(class_of(atom)):
                yield atom
        elif isinstance(atom, Builtin) and (definition := lookup(atom.name)):
            known = (term in bound or not isinstance(term, Variable) for term in atom.arguments)
            if definition.accepts(tuple(known)):
                yield atom


def is_positive(expression: ex.Expression) -> bool:
    """Whether facts alone can show membership: no `not`, `only`, `max` or `exactly`."""
    match expression:
        case ex.And(operands) | ex.Or(operands):
            return all(map(is_positive, operands))
        case ex.Some(_, filler) | ex.Cardinality("min", _, _, filler):
            return filler is None or is_positive(filler)
        case ex.Facets(datatype):
            return is_datatype(datatype)
    return not isinstance(expression, ex.Not | ex.Only | ex.Cardinality)
