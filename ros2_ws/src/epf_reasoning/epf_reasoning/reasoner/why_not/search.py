"""The nearest failed proof of a fact: which axiom to go through, and where to stop."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import comb

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Fact, relate
from epf_reasoning.model.expressions import conjuncts
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.proofs import Gap
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.variables import substitute
from epf_reasoning.reasoner.why_not import costs
from epf_reasoning.reasoner.why_not.body import Bodies
from epf_reasoning.reasoner.why_not.costs import UNSEEN, Repair, choose
from epf_reasoning.reasoner.why_not.plan import SUBJECT, Plan, Plans
from epf_reasoning.reasoner.why_not.routes import Routes, Steps
from epf_reasoning.reasoner.why_not.scene import MAX_CANDIDATES, Scene, Unknown
from epf_reasoning.reasoner.why_not.schema import Clause, Role, class_of, terms_of

MAX_STEPS = 3000
MAX_BODY = 100
"""The most conditions in a rule or chain that is looked into."""
_MAX_SELECTIONS = 200
"""How many ways to pick n things for `min n` are compared."""
_SAME = Role(SAME_AS)
_CIRCULAR = 50.0
"""The extra cost of a condition whose own proofs all lead back to what is being proved."""


class Search:
    """The search for one question. Past its limits it stops descending, and still answers."""

    def __init__(self, scene: Scene, plans: Plans, steps: Steps, max_depth: int) -> None:
        self._route_steps = steps
        self._max_depth = max_depth
        self.scene = scene
        self._plans = plans
        self.failed: dict[Fact, Repair | None] = {}
        """Each fact that was wanted and does not hold."""
        self.opened: dict[tuple[Term | None, Role | str], None] = {}
        """Each (start, role) that has no fitting end, and each (None, class) no fitting member."""
        self.crowded = False
        """Whether some place had too many candidates to try them all."""
        self.cut_short = False
        self._steps = 0
        self._circles = 0
        self._open: dict[Fact, None] = {}
        self._bodies = Bodies(self)

    def spend(self) -> bool:
        """Count one step; false once there are none left."""
        self._steps += 1
        self.cut_short |= self._steps > MAX_STEPS
        return self._steps <= MAX_STEPS

    def repair(self, fact: Fact) -> Repair | None:
        """The nearest failed proof; None for a fact that is already being proved."""
        if fact in self._open:
            self._circles += 1
            return None
        if known := self.failed.get(fact):
            return known
        if self.scene.holds(fact):
            return Repair(used=() if fact.object == THING else (fact,))
        if len(self._open) >= self._max_depth or not self.spend():
            self.cut_short = True
            return costs.suppose(self.scene, fact)
        circles, self._open[fact] = self._circles, None
        try:
            found = self._route(fact) or (
                self._membership(fact) if fact.predicate == TYPE else self._link(fact)
            )
        finally:
            del self._open[fact]
        # A result that ran into a cycle depends on the goals above it, so it is not reused.
        self.failed[fact] = found if self._circles == circles else None
        return found

    def _route(self, fact: Fact) -> Repair | None:
        """The nearest route along known links, where the fact helps to derive others like it."""
        goal = fact.object if fact.predicate == TYPE else Role(fact.predicate)
        if not isinstance(goal, str | Role) or not self._route_steps.is_route(goal):
            return None
        if (
            any(isinstance(t, Unknown) for t in terms_of(fact))
            or costs.suppose(self.scene, fact).refuted
        ):
            return None
        routes = Routes(self.scene, self._route_steps, self._solve_leg)
        found = routes.nearest(fact)
        self.cut_short |= routes.cut_short
        for stop in routes.stops:
            self.failed.setdefault(stop, None)
        return found if found and found.gaps and not found.absurd else None

    def _solve_leg(self, plan: Plan, binding: dict[Variable, Term]) -> Repair | None:
        """The conditions of one leg. The legs of a route count against a limit of their own."""
        steps = self._steps
        found = self._bodies.solve(plan, binding)
        if self._steps <= MAX_STEPS:
            self._steps = steps
        return found

    def _membership(self, fact: Fact) -> Repair | None:
        subject, wanted = fact.subject, class_of(fact)
        if isinstance(wanted, str):
            return self._named(fact, wanted)
        if isinstance(subject, Unknown) and not self._leads_back(subject, wanted):
            return costs.suppose(self.scene, fact)
        match wanted:
            case ex.And() | ex.Some() | ex.Cardinality("min", 1):
                return self._bodies.solve(self._plans.of_class(wanted), {SUBJECT: subject})
            case ex.Or(operands):
                return self._union(fact, operands)
            case ex.HasValue(prop, value):
                return self.repair(relate(subject, prop, value))
            case ex.HasSelf(prop):
                return self.repair(relate(subject, prop, subject))
            case ex.Cardinality(bound="min"):
                return self._at_least(fact, wanted)
        return costs.suppose(self.scene, fact)

    def _named(self, fact: Fact, name: str) -> Repair | None:
        scene, subject = self.scene, fact.subject
        ways = scene.schema.ways_to(name)
        if isinstance(subject, Unknown):
            supposed = [f for f in self._open if isinstance(f.subject, Unknown)]
            regress = any(f.object == name and f != fact for f in supposed)
            ways = [w for w in ways if w.defining and not regress and self._returns(subject, w)]
        elif ways and (against := costs.clash(scene, subject, name)):
            # The thing is in a disjoint class. If no rule put it there, that cannot change.
            ways = [] if self._is_primitive(class_of(against)) else ways
        found = self._descend(fact, ways)
        if found and ways and fact not in found.gaps:
            wider = (c for c in scene.schema.classes.above(name) if self._is_primitive(c))
            if any(costs.is_other_kind(scene, subject, c) for c in wider):
                return Repair.total([found, Repair(surcharge=costs.OTHER_KIND)])
        return found

    def _is_primitive(self, name: ex.Expression) -> bool:
        return isinstance(name, str) and not any(
            w.defining for w in self.scene.schema.ways_to(name)
        )

    def _link(self, fact: Fact) -> Repair | None:
        if any(isinstance(term, Unknown) for term in terms_of(fact)):
            return costs.suppose(self.scene, fact)
        role = Role(fact.predicate)
        ways, transitive = self.scene.schema.ways_to(role), self.scene.schema.is_transitive(role)
        if not (ways or transitive) or costs.is_ruled_out(self.scene, fact):
            return costs.suppose(self.scene, fact)
        direct = self._descend(fact, ways)
        if not transitive:
            return direct
        start, goal = terms_of(fact)
        last = self._last_stop(start, role, goal)
        onward = None if last == start else self._descend(role.fact(last, goal), ways)
        if onward is None or (direct and direct.cost < onward.cost):
            return direct and direct.among([UNSEEN])
        self.failed.setdefault(role.fact(last, goal), None)
        return Repair.total([Repair(used=(role.fact(start, last),)), onward]).among([UNSEEN])

    def _last_stop(self, start: Term, role: Role, goal: Term) -> Term:
        """How far a transitive role gets towards the goal.

        It stops short of anything that contains the goal or stands beside it. Asked why a cup is
        not in the bedroom, we say that its box is not, rather than that the kitchen is not.
        """
        scene = self.scene
        around, kinds = set(scene.ends(goal, role)), set(scene.kinds(goal))
        nests = not kinds.isdisjoint(scene.types(start))
        visited, here = {start, goal}, start
        while self.spend():
            onward = (
                stop
                for stop in scene.ends(here, role)
                if stop not in visited
                and not scene.holds(role.fact(goal, stop))
                and (nests or kinds.isdisjoint(scene.types(stop)))
                and not (
                    around == set(scene.ends(stop, role)) != set()
                    and not set(scene.types(goal)).isdisjoint(scene.types(stop))
                )
            )
            step = next(onward, None)
            if step is None:
                break
            visited.add(here := step)
        return here

    def _descend(self, fact: Fact, ways: Sequence[Clause]) -> Repair | None:
        """Go through the nearest clause, or stop at the fact where no clause explains more."""
        options, defined = [], False
        stopping = None
        unused: list[Repair | None] = []
        for way in ways:
            binding = self.scene.unify(way.ends, terms_of(fact))
            if binding is None:
                continue
            head = substitute(way.head, binding)
            defining = way.defining and not way.recursive
            defined |= defining
            if not defining and head != fact and head in self._open:
                continue
            if len(way.body) > MAX_BODY or not self.spend():
                self.cut_short = True
                continue
            found = self._bodies.solve(self._plans.of_clause(way), binding)
            if found is None or not (found.gaps or isinstance(fact.subject, Unknown)):
                continue
            unused.append(found.open)
            if not defining and (found.absurd or len(found.used) < len(found.gaps)):
                continue  # use a non-defining clause only if half of its conditions hold
            if way.recursive and not any(w.defining and not w.recursive for w in ways):
                stopping = stopping or costs.suppose(self.scene, fact)
                if found.cost > stopping.cost:
                    continue
            options.append(found if way.defining else found.blocking(*{head} - {fact}))
        if best := choose(options):
            goal = str(fact.object) if fact.predicate == TYPE else Role(fact.predicate)
            closed = defined and not self.scene.schema.has_other_sources(goal)
            if not best.open:
                best = best.among([*unused, None if closed else UNSEEN])
            return best.blocking(fact)
        stopping = stopping or costs.suppose(self.scene, fact)
        return Repair.total([stopping, Repair(surcharge=_CIRCULAR)]) if defined else stopping

    def _union(self, fact: Fact, operands: Sequence[ex.Expression]) -> Repair | None:
        tried = [self.repair(Fact(fact.subject, TYPE, operand)) for operand in operands]
        options = [option for option in tried if option]
        best = choose(options)
        if best is None or best.used or len(options) == 1:
            return best
        gaps = [gap for option in options for gap, _ in option.gaps.values()]
        refuted = len(options) == len(operands) and all(
            option.refuted and not option.open for option in options
        )
        actual = tuple(dict.fromkeys(each for gap in gaps for each in gap.actual))
        return Repair.of(Gap(fact, refuted, actual if refuted else ()), best.cost)

    def _at_least(self, fact: Fact, wanted: ex.Cardinality) -> Repair:
        subject, role = fact.subject, Role.of(wanted.property)
        self.opened[subject, role] = None
        near: dict[Term, Repair] = {}
        for end in self._countable(subject, role, wanted):
            member = Fact(end, TYPE, wanted.filler or THING)
            if isinstance(end, Literal):
                found = Repair() if not wanted.filler or self.scene.holds(member) else None
            else:
                found = self.repair(member)
            if found and not found.absurd and near.keys().isdisjoint(self.scene.ends(end, _SAME)):
                near[end] = Repair.total([Repair(used=(role.fact(subject, end),)), found])
        ranked = sorted(near, key=lambda end: near[end].cost)
        selections = islice(combinations(ranked, wanted.count), _MAX_SELECTIONS)
        best = choose(
            Repair.total([*(near[end] for end in chosen), *self._told_apart(chosen)])
            for n, chosen in enumerate(selections)
            if self.spend() or not n
        )
        if best and best.gaps:
            every = comb(len(ranked), wanted.count) <= _MAX_SELECTIONS
            every &= len(self.scene.ends(subject, role, MAX_CANDIDATES + 1)) <= MAX_CANDIDATES
            return best.among([None if every else UNSEEN]).blocking(fact)
        counted = tuple(role.fact(subject, end) for end in ranked if not near[end].gaps)
        cost = costs.MISSING_THING + costs.OF_UNKNOWN * min(wanted.count - len(counted), 5)
        return Repair.of(Gap(fact, False, counted), cost, counted)

    def _countable(self, subject: Term, role: Role, wanted: ex.Cardinality) -> list[Term]:
        """The ends of the role; of very many, first those in a class that the filler names."""
        scene, limit = self.scene, MAX_CANDIDATES + min(wanted.count, MAX_CANDIDATES)
        ends = scene.ends(subject, role, limit + 1)
        if len(ends) <= limit:
            return ends
        classes = [Fact(SUBJECT, TYPE, c) for c in conjuncts(wanted.filler or THING)]
        named = [atom for atom in classes if isinstance(atom.object, str)]
        members = (each for atom in named for each in scene.fillers(atom, SUBJECT, limit))
        linked = [each for each in members if scene.holds(role.fact(subject, each))]
        return list(dict.fromkeys(linked + ends))[:limit]

    def _told_apart(self, chosen: Sequence[Term]) -> Iterator[Repair]:
        for one, other in combinations(chosen, 2):
            if not self.scene.differ(one, other):
                pair = Fact(one, DIFFERENT_FROM, other)
                yield self.repair(pair) or costs.suppose(self.scene, pair)

    def _returns(self, unknown: Unknown, way: Clause) -> bool:
        """Whether a clause about an `Unknown` has a condition on that unknown's anchor."""
        for atom in way.body:
            if isinstance(atom, Fact) and way.ends[0] in terms_of(atom):
                if atom.predicate == TYPE:
                    if self._leads_back(unknown, class_of(atom)):
                        return True
                elif self.scene.ends(unknown, Role(atom.predicate, atom.subject == way.ends[0])):
                    return True
        return False

    def _leads_back(self, unknown: Unknown, wanted: ex.Expression) -> bool:
        return isinstance(wanted, ex.Some) and bool(
            self.scene.ends(unknown, Role.of(wanted.property))
        )
