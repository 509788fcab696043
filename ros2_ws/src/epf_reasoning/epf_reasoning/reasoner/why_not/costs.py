"""How far-fetched it is to suppose a condition, and whether it is known to be false.

Only the order of the costs matters, and how many of one kind outweigh another.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from epf_reasoning.model import temporal, values
from epf_reasoning.model.axioms import Aggregate, Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.expressions import Cardinality, Expression, Not, OneOf, Only
from epf_reasoning.model.iris import DIFFERENT_FROM, NOTHING, SAME_AS, TYPE
from epf_reasoning.model.proofs import Doubt, Gap
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.reasoner.why_not.scene import Scene, Unknown
from epf_reasoning.reasoner.why_not.schema import Role, class_of, terms_of

OF_UNKNOWN = 4.0
"""One more condition on a thing that is supposed anyway."""
DETOUR = 8.0
"""Leaving the path that the facts take."""
CHANGED_VALUE = 10.0
MISSING_VALUE = 12.0
MISSING_LINK = 14.0
NARROWER_CLASS = 15.0
MOVED_LINK = 16.0
MISSING_THING = 22.0
OTHER_KIND = 100.0
"""From here on a supposition is absurd: a gripper that is also a planner."""
IMPOSSIBLE = 400.0

_MOST_SHOWN = 3


class Repair:
    """The gaps of one failed proof, each with its cost, and the facts that it could use."""

    __slots__ = (
        "absurd",
        "cost",
        "fallback",
        "gaps",
        "miscast",
        "refuted",
        "rivals",
        "surcharge",
        "used",
    )

    def __init__(
        self,
        gaps: Mapping[Atom, tuple[Gap, float]] | None = None,
        used: tuple[Fact, ...] = (),
        surcharge: float = 0.0,
    ) -> None:
        self.gaps = gaps or {}
        self.used = used
        self.surcharge = surcharge
        self.cost = surcharge
        """The lower, the nearer the proof is to going through."""
        self.absurd = surcharge >= OTHER_KIND
        """Whether it takes a thing for one of another kind."""
        self.refuted = False
        """Whether any of its conditions is known to be false."""
        self.miscast = False
        """Whether it takes a thing that it picked for one of another kind. Then it is no way."""
        self.fallback: Repair | None = None
        """Where it is refuted or miscast, the nearest way to the same goal that is neither."""
        self.rivals: tuple[Repair, ...] = ()
        """Other ways that have a false condition."""
        for gap, cost in self.gaps.values():
            self.refuted |= gap.refuted
            self.cost += cost
            self.absurd |= cost >= OTHER_KIND

    @staticmethod
    def of(gap: Gap, cost: float, used: tuple[Fact, ...] = ()) -> "Repair":
        """The repair of one gap."""
        return Repair({gap.condition: (gap, cost)}, used)

    @staticmethod
    def total(parts: Iterable["Repair"]) -> "Repair":
        """All the parts together. A gap that several share counts once."""
        gaps: dict[Atom, tuple[Gap, float]] = {}
        used: tuple[Fact, ...] = ()
        surcharge, parts = 0.0, list(parts)
        for part in parts:
            for condition, priced in part.gaps.items():
                gaps.setdefault(condition, priced)
            used += part.used
            surcharge += part.surcharge
        whole = Repair(gaps, tuple(dict.fromkeys(used)), surcharge)
        for part in parts:
            whole.miscast |= part.miscast
            whole.rivals += part.rivals
        if whole.open is None and all(part.open for part in parts):
            whole.fallback = Repair.total(part.open for part in parts if part.open)
        return whole

    @property
    def open(self) -> "Repair | None":
        """The nearest way with no false condition; None if every way has one."""
        return self.fallback if self.refuted or self.miscast else self

    def among(self, ways: Iterable["Repair | None"]) -> "Repair":
        """The same repair, as the chosen one of several ways to one goal."""
        others = [way for way in ways if way is not None and way is not self]
        if self.open is self or not others:
            return self
        chosen = self._with(self.gaps)
        chosen.fallback = nearest(way.open for way in (self, *others))
        chosen.rivals += tuple(way for way in others if way.refuted and not way.absurd)
        return chosen

    def _with(self, gaps: Mapping[Atom, tuple[Gap, float]]) -> "Repair":
        copy = Repair(gaps, self.used, self.surcharge)
        copy.miscast, copy.fallback, copy.rivals = self.miscast, self.fallback, self.rivals
        return copy

    def blocking(self, *conclusions: Fact) -> "Repair":
        """The same repair, as the reason that these conclusions fail, outermost first."""
        if not conclusions or not self.gaps:
            return self
        gaps = {
            condition: (replace(gap, blocks=conclusions + gap.blocks), cost)
            for condition, (gap, cost) in self.gaps.items()
        }
        return self._with(gaps)


UNSEEN = Repair(surcharge=IMPOSSIBLE)
"""Stands for ways that were not looked into, and so may be open."""


def nearest(repairs: Iterable[Repair | None]) -> Repair | None:
    """The cheapest; among equals the one with the most that holds, then the first."""
    found = [repair for repair in repairs if repair is not None]
    if len(found) == 1:
        return found[0]
    return min(found, key=lambda repair: (repair.cost, -len(repair.used)), default=None)


def choose(repairs: Iterable[Repair | None]) -> Repair | None:
    """The nearest of the ways to one goal. A false condition beats an invented link."""
    found = [repair for repair in repairs if repair is not None]
    best = nearest(found)
    if best is None or len(found) == 1:
        return best
    if invented := _inventions(best):
        real = (r for r in found if r.refuted and not r.absurd and _inventions(r) < invented)
        best = nearest(real) or best
    return best.among(found)


def _inventions(repair: Repair) -> int:
    return sum(
        isinstance(atom, Fact)
        and atom.predicate != TYPE
        and cost >= MISSING_LINK
        and not gap.refuted
        for atom, (gap, cost) in repair.gaps.items()
    )


def _doubt(atom: Builtin) -> Doubt | None:
    """Why a built-in that does not hold is not false either."""
    given = [term for term in atom.arguments if isinstance(term, Literal)]
    if any(map(values.is_ill_typed, given)):
        return "invalid"
    comparator = BY_BUILTIN.get(atom.name)
    if comparator and len(given) == 2 and values.compare(*given) is None:
        kinds = {values.parse(term).kind for term in given}
        timed = len(kinds) == 1 and not kinds.isdisjoint(("duration", *temporal.MOMENT_TYPES))
        if comparator.facet or timed or values.UNKNOWN in kinds:
            return "incomparable"
    return "uncomputable" if isinstance(atom.arguments[0], Variable) else None


def failed_builtin(
    atom: Builtin, actual: tuple[Fact, ...], made: tuple[Builtin | Aggregate, ...]
) -> Repair:
    """A built-in that is false. Of two failed comparisons, the nearer miss costs less."""
    doubt = _doubt(atom)
    gap = Gap(atom, doubt is None, actual, computed=made, doubt=doubt)
    changeable = actual or any(isinstance(each, Aggregate) for each in made)
    return Repair.of(gap, CHANGED_VALUE + _distance(atom.arguments) if changeable else IMPOSSIBLE)


def suppose(scene: Scene, fact: Fact) -> Repair:
    """The fact as a gap of its own."""
    if any(isinstance(term, Unknown) for term in terms_of(fact)):
        return Repair.of(Gap(fact, False), OF_UNKNOWN)
    if fact.predicate == TYPE:
        return _suppose_class(scene, fact)
    start, end = terms_of(fact)
    if fact.predicate == DIFFERENT_FROM:
        same = scene.same(start, end)
        actual = (Fact(start, SAME_AS, end),) if same and start != end else ()
        return Repair.of(Gap(fact, same, actual), IMPOSSIBLE if same else MISSING_VALUE)
    if fact.predicate == SAME_AS:
        return _suppose_same(scene, fact)
    return _suppose_link(scene, fact)


def is_ruled_out(scene: Scene, fact: Fact) -> bool:
    """Whether a link is denied, or no change of state could make it hold."""
    reasons = _impossibilities(scene, Role(fact.predicate), *terms_of(fact))
    return scene.schema.denies(fact) or next(reasons, None) is not None


def clash(scene: Scene, term: Term, wanted: Expression) -> Fact | None:
    """A membership of the term that rules the class out, the most specific one."""
    above = scene.schema.classes.above
    for wider in above(wanted):
        for other in scene.schema.disjoint.get(wider, ()):
            if isinstance(other, str):
                if other in scene.types(term):
                    kinds = (kind for kind in scene.kinds(term) if other in above(kind))
                    return Fact(term, TYPE, next(kinds, other))
            elif scene.holds(Fact(term, TYPE, other)):
                return Fact(term, TYPE, other)
    return None


def is_other_kind(scene: Scene, term: Term, wanted: Expression) -> bool:
    """Whether the term's known classes are unrelated to this class."""
    if not isinstance(term, str) or not isinstance(wanted, str) or wanted in scene.types(term):
        return False
    above = scene.schema.classes.above
    fitting = scene.schema.companions.get(wanted, set()) - above(wanted).keys()
    return any(
        kind not in above(wanted) and fitting.isdisjoint(above(kind)) for kind in scene.kinds(term)
    )


def strain(scene: Scene, start: Term, role: Role) -> float:
    """The extra cost of giving a thing a property whose domain is of another kind."""
    odd = any(is_other_kind(scene, start, domain) for domain in scene.schema.domains(role))
    return OTHER_KIND if odd else 0.0


def _suppose_class(scene: Scene, fact: Fact) -> Repair:
    subject, wanted = fact.subject, class_of(fact)
    if wanted == NOTHING or isinstance(subject, Literal):
        return Repair.of(Gap(fact, isinstance(subject, Literal)), IMPOSSIBLE)
    if against := clash(scene, subject, wanted):
        return Repair.of(Gap(fact, True, (against,)), IMPOSSIBLE)
    for wider in scene.schema.classes.above(wanted):
        if isinstance(wider, str) and scene.knowledge.is_asserted(Fact(subject, TYPE, Not(wider))):
            return Repair.of(Gap(fact, True), NARROWER_CLASS)
    if actual := _counterexample(scene, subject, wanted):
        return Repair.of(Gap(fact, True, actual), CHANGED_VALUE, actual)
    if isinstance(wanted, OneOf):
        outside = all(scene.differ(subject, member) for member in wanted.members)
        return Repair.of(Gap(fact, outside), IMPOSSIBLE if outside else OTHER_KIND)
    other_kind = is_other_kind(scene, subject, wanted)
    repair = Repair.of(Gap(fact, False), OTHER_KIND if other_kind else NARROWER_CLASS)
    repair.miscast = other_kind and subject not in scene.asked
    return repair


def _counterexample(scene: Scene, subject: Term, wanted: Expression) -> tuple[Fact, ...]:
    """The facts that show a thing to be outside a `not`, an `only` or a `max`."""
    match wanted:
        case Not(operand) if scene.holds(Fact(subject, TYPE, operand)):
            return (Fact(subject, TYPE, operand),)
        case Only(prop, filler):
            role = Role.of(prop)
            for end in scene.ends(subject, role):
                if isinstance(end, Literal):
                    if scene.holds(Fact(end, TYPE, Not(filler))):
                        return (role.fact(subject, end),)
                elif against := clash(scene, end, filler):
                    return role.fact(subject, end), against
        case Cardinality("max" | "exactly", count, prop, counted):
            role = Role.of(prop)
            apart: list[Term] = []
            for end in scene.ends(subject, role):
                counts = counted is None or scene.holds(Fact(end, TYPE, counted))
                if counts and all(scene.differ(end, other) for other in apart):
                    apart.append(end)
            if len(apart) > count:
                return tuple(role.fact(subject, end) for end in apart[: count + 1])
    return ()


def _suppose_same(scene: Scene, fact: Fact) -> Repair:
    left, right = terms_of(fact)
    if scene.differ(left, right):
        return Repair.of(Gap(fact, True, (Fact(left, DIFFERENT_FROM, right),)), IMPOSSIBLE)
    for kind in scene.kinds(right):
        if against := clash(scene, left, kind):
            return Repair.of(Gap(fact, True, (against, Fact(right, TYPE, kind))), IMPOSSIBLE)
    return Repair.of(Gap(fact, False), MISSING_THING)


def _suppose_link(scene: Scene, fact: Fact) -> Repair:
    (start, end), role = terms_of(fact), Role(fact.predicate)
    if scene.schema.denies(fact):
        return Repair.of(Gap(fact, True), CHANGED_VALUE)
    for actual in _impossibilities(scene, role, start, end):
        return Repair.of(Gap(fact, True, actual), IMPOSSIBLE)
    ends = scene.ends(start, role, _MOST_SHOWN + 1)
    others = tuple(role.fact(start, other) for other in ends if len(ends) <= _MOST_SHOWN)
    if against := next(_rivals(scene, role, start, end), None):
        cost = CHANGED_VALUE + _distance((end, terms_of(against)[1]))
        gap = Gap(fact, True, (against,))
        return Repair.of(gap, cost if isinstance(end, Literal) else MOVED_LINK, (against,))
    if isinstance(end, Literal):
        cost = CHANGED_VALUE + 1 if ends else MISSING_VALUE
    else:
        cost = MOVED_LINK if ends else MISSING_LINK
    cost += strain(scene, start, role) + strain(scene, end, role.flipped())
    if start == end and scene.asked != (start, end):  # nobody is their own parent
        cost += OTHER_KIND
    doubt: Doubt | None = "invalid" if any(values.is_ill_typed(f.object) for f in others) else None
    return Repair.of(
        Gap(fact, False, others, doubt=doubt), cost, others if isinstance(end, Literal) else ()
    )


def _impossibilities(
    scene: Scene, role: Role, start: Term, end: Term
) -> Iterator[tuple[Fact, ...]]:
    """For each reason that no change of state could make the link hold, the facts behind it."""
    schema = scene.schema
    loop_barred = schema.has(role, "Irreflexive") or schema.has(role, "Asymmetric")
    if isinstance(start, Literal) or (loop_barred and scene.same(start, end)):
        yield ()
    for term, side in ((start, role), (end, role.flipped())):
        for domain in schema.domains(side):
            if isinstance(term, Literal):
                if scene.holds(Fact(term, TYPE, Not(domain))):
                    yield ()
            elif against := clash(scene, term, domain):
                yield (against,)


def _rivals(scene: Scene, role: Role, start: Term, end: Term) -> Iterator[Fact]:
    """The facts that cannot hold beside the link."""
    schema = scene.schema
    if isinstance(end, Literal) and (truth := values.boolean(end)) is not None:
        opposite = role.fact(start, values.to_literal(not truth))
        if scene.holds(opposite):
            yield opposite
    for side, near, far in ((role, start, end), (role.flipped(), end, start)):
        for wider in schema.roles.above(side):
            if schema.has(wider, "Functional"):
                ends = scene.ends(near, wider)
                yield from (wider.fact(near, other) for other in ends if scene.differ(far, other))
    for wider in schema.roles.above(role):
        rivals = [wider.flipped()] if schema.has(wider, "Asymmetric") else []
        for rival in rivals + schema.disjoint_roles.get(wider, []):
            if scene.holds(rival.fact(start, end)):
                yield rival.fact(start, end)


def _distance(terms: tuple[Term, ...]) -> float:
    """How far apart two numbers or times are, from 0 to 1."""
    parsed = [values.parse(term) for term in terms if isinstance(term, Literal)]
    if len(parsed) != 2 or parsed[0].kind != parsed[1].kind:
        return 0.5
    try:
        left, right = (float(getattr(value.data, "instant", value.data)) for value in parsed)
    except (TypeError, ValueError, OverflowError):
        return 0.5
    gap = abs(left - right)
    distance = gap / (1 + gap)
    return distance if distance == distance else 1.0
