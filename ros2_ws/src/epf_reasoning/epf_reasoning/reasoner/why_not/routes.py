"""Routes: what follows from itself, step by step, through a recursive rule or transitivity.

The known links are the map. Each application of a clause along them is a leg, whose other
conditions may fail. All legs that lead to the goal are listed without recursion, and the cheapest
route is found with Knuth's generalisation of Dijkstra's algorithm.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from epf_reasoning.model.axioms import Atom, Fact
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.terms import Term, Variable
from epf_reasoning.model.variables import substitute
from epf_reasoning.reasoner.why_not.costs import UNSEEN, Repair, suppose
from epf_reasoning.reasoner.why_not.plan import Condition, Plan
from epf_reasoning.reasoner.why_not.scene import Scene, is_free
from epf_reasoning.reasoner.why_not.schema import Clause, Role, Schema, terms_of
from epf_reasoning.traversal import reached

MAX_LEGS = 20_000
_MOST_ROUTES = 5
_MOST_DEAD_ENDS = 4
_NEXT = Variable("next stop")

_Binding = dict[Variable, Term]


class _Step(NamedTuple):
    """A clause, taken apart."""

    ends: tuple[Term, ...]
    links: tuple[Fact, ...]
    """The atoms that lie on the map."""
    onward: tuple[Fact, ...]
    """The atoms that are routes themselves."""
    conditions: Plan


class _Leg(NamedTuple):
    goal: Fact
    premises: tuple[Fact, ...]
    """The routes and derived links that it needs, and that do not hold."""
    repair: Repair


def _goal_of(fact: Fact) -> str | Role:
    return str(fact.object) if fact.predicate == TYPE else Role(fact.predicate)


class Steps:
    """The clauses of one schema, as the steps of routes."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._reach: dict[str | Role, set[str | Role]] = {}
        self._steps: dict[str | Role, list[_Step]] = {}

    def is_route(self, goal: str | Role) -> bool:
        """Whether a class or a role helps to derive itself."""
        return goal in self._needed_by(goal) or self._is_transitive(goal)

    def is_derived(self, goal: str | Role) -> bool:
        """Whether any clause concludes it."""
        return bool(self._schema.ways_to(goal))

    def of(self, goal: str | Role) -> list[_Step]:
        """The steps that conclude a class or a role."""
        if goal not in self._steps:
            ways = [w for w in self._schema.ways_to(goal) if w.defining or isinstance(goal, Role)]
            steps = [self._step(goal, way) for way in ways]
            if isinstance(goal, Role) and self._is_transitive(goal):
                for way in ways:  # one step, and then the rest of the way
                    body = (*way.body, goal.fact(way.ends[1], _NEXT))
                    steps.append(self._step(goal, Clause(way.head, (way.ends[0], _NEXT), body)))
                start, stop = Variable("start"), Variable("stop")
                known, rest = goal.fact(start, stop), goal.fact(stop, _NEXT)
                steps.append(_Step((start, _NEXT), (known,), (rest,), Plan([], (), self._schema)))
            self._steps[goal] = steps
        return self._steps[goal]

    def _is_transitive(self, goal: str | Role) -> bool:
        return isinstance(goal, Role) and self._schema.is_transitive(goal) and self.is_derived(goal)

    def _needed_by(self, goal: str | Role) -> set[str | Role]:
        def needs(each: str | Role) -> list[str | Role]:
            ways = (way for way in self._schema.ways_to(each) if way.defining)
            return [_goal_of(atom) for way in ways for atom in way.body if isinstance(atom, Fact)]

        if goal not in self._reach:
            self._reach[goal] = set(reached(needs(goal), needs))
        return self._reach[goal]

    def _step(self, goal: str | Role, clause: Clause) -> _Step:
        facts = [atom for atom in clause.body if isinstance(atom, Fact)]
        onward = [a for a in facts if _goal_of(a) == goal or goal in self._needed_by(_goal_of(a))]
        stops = {term for atom in onward for term in terms_of(atom)}
        travellers = stops.intersection(clause.ends)
        links = [
            atom
            for atom in facts
            if atom not in onward
            and atom.predicate not in (TYPE, SAME_AS, DIFFERENT_FROM)
            and all(is_free(term) and term not in travellers for term in terms_of(atom))
        ]
        stops.update(clause.ends)
        while dead_ends := [link for link in links if _leads_nowhere(link, links, stops)]:
            links = [link for link in links if link not in dead_ends]
        rest: list[Atom] = [a for a in clause.body if a not in links and a not in onward]
        bound = [*clause.ends, *(term for atom in (*links, *onward) for term in terms_of(atom))]
        plan = Plan([Condition(atom) for atom in rest], bound, self._schema)
        return _Step(clause.ends, tuple(links), tuple(onward), plan)


def _leads_nowhere(link: Fact, links: Sequence[Fact], stops: set[Term]) -> bool:
    return any(t not in stops and sum(t in each for each in links) == 1 for t in terms_of(link))


class Routes:
    """The routes to one fact."""

    def __init__(
        self, scene: Scene, steps: Steps, solve: Callable[[Plan, _Binding], Repair | None]
    ) -> None:
        self._scene, self._steps, self._solve = scene, steps, solve
        self._legs: list[_Leg] = []
        self._complete = True
        self.cut_short = False
        self.stops: dict[Fact, None] = {}
        """The facts that were wanted on the way."""

    def nearest(self, goal: Fact) -> Repair | None:
        """The cheapest route along known links, if there is one."""
        self._explore(goal)
        legs, found = self._legs, list[Repair]()
        while len(found) < _MOST_ROUTES and (route := _cheapest(goal, legs)):
            found.append(route)
            barrier = next((c for c, (gap, _) in route.gaps.items() if gap.refuted), None)
            if barrier is None:
                break
            legs = [leg for leg in legs if barrier not in leg.repair.gaps]
        if not found:
            mended = _cheapest(goal, [*self._legs, *self._missing_legs(goal)])
            return mended and mended.among([UNSEEN])
        if len(found) > 1 and all(route.refuted for route in found):
            found.sort(key=lambda route: (route.cost, self._steps_to_barrier(route, goal)))
        passable = [leg._replace(repair=leg.repair.open) for leg in self._legs if leg.repair.open]
        unbarred = _cheapest(goal, passable)
        certain = self._complete and not self.cut_short
        best = Repair(found[0].gaps, found[0].used, found[0].surcharge)
        return best.among([*found[1:], unbarred, None if certain else UNSEEN])

    def _steps_to_barrier(self, route: Repair, goal: Fact) -> int:
        """How far along a route one gets: the stops in the proof of the last that is reached."""
        stops = (fact for fact in route.used if _goal_of(fact) == _goal_of(goal))
        reached = next(stops, None)
        found = self._scene.knowledge.justify(reached) if reached else None
        passed = {step.conclusion for step in found.proof.walk()} if found else set()
        return sum(isinstance(fact, Fact) and _goal_of(fact) == _goal_of(goal) for fact in passed)

    def _missing_legs(self, goal: Fact) -> Iterator[_Leg]:
        """Where the map ends: the one link that joins two loose ends, or else the last stop."""
        self._complete = False
        served = {leg.goal for leg in self._legs}
        dead_ends = [stop for stop in reversed(self.stops) if stop not in served][:_MOST_DEAD_ENDS]
        joins = {link: stop for stop in dead_ends for link in self._loose_links(stop)}
        if len(joins) == 1:
            [(link, stop)] = joins.items()
            yield _Leg(stop, (), suppose(self._scene, link))
        elif dead_ends and goal in served:
            yield _Leg(dead_ends[0], (), suppose(self._scene, dead_ends[0]))

    def _loose_links(self, stop: Fact) -> Iterator[Fact]:
        """Each link that alone would give the stop, between two things that have no such link."""
        scene = self._scene
        for step in self._steps.of(_goal_of(stop)):
            start = scene.unify(step.ends, terms_of(stop))
            for missing in step.links if step.onward or len(step.links) > 1 else ():
                rest, role = [e for e in step.links if e != missing], Role(missing.predicate)
                for binding in () if start is None else self._join(step, rest, start):
                    link = substitute(missing, binding)
                    needed = [substitute(atom, binding) for atom in (*rest, *step.onward)]
                    if any(map(is_free, link)) or self._steps.is_derived(role):
                        continue
                    one, other = terms_of(link)
                    taken = scene.ends(one, role, 1) or scene.ends(other, role.flipped(), 1)
                    if not taken and all(map(scene.holds, needed)):
                        repair = self._solve(step.conditions, binding)
                        yield from [link] if repair and not repair.gaps else []

    def _explore(self, goal: Fact) -> None:
        queue = [goal]
        self.stops[goal] = None
        for fact in queue:
            if len(self._legs) > MAX_LEGS:
                self.cut_short = True
                return
            self._complete &= not self._scene.schema.has_other_sources(_goal_of(fact), links=False)
            for leg in self._legs_to(fact):
                self._legs.append(leg)
                queue += (each for each in leg.premises if each not in self.stops)
                self.stops.update(dict.fromkeys(leg.premises))

    def _legs_to(self, goal: Fact) -> Iterator[_Leg]:
        for step in self._steps.of(_goal_of(goal)):
            start = self._scene.unify(step.ends, terms_of(goal))
            for binding in () if start is None else self._join(step, step.links, start):
                needed = [substitute(atom, binding) for atom in (*step.onward, *step.links)]
                held = tuple(fact for fact in needed if self._scene.holds(fact))
                premises = tuple(dict.fromkeys(fact for fact in needed if fact not in held))
                if goal in premises or not all(
                    self._steps.is_derived(_goal_of(f)) for f in premises
                ):
                    continue
                repair = self._solve(step.conditions, binding)
                if repair is not None and not repair.miscast and (repair.gaps or premises):
                    self._scene.on_routes.update(t for f in (goal, *needed) for t in terms_of(f))
                    yield _Leg(goal, premises, Repair.total([Repair(used=held), repair]))

    def _join(self, step: _Step, links: Sequence[Fact], binding: _Binding) -> Iterator[_Binding]:
        """The ways to lay a step on the map."""
        waiting = [a for a in (substitute(e, binding) for e in links) if any(map(is_free, a))]
        if not waiting:
            onward = (substitute(atom, binding) for atom in step.onward)
            waiting = [atom for atom in onward if any(map(is_free, atom))]
            self._complete &= not waiting  # no link says where the route comes from
        if not waiting:
            yield binding
            return
        atom = min(waiting, key=lambda each: sum(map(is_free, each)))
        variable = next(term for term in atom if is_free(term))
        for term in self._fillers(atom, variable):
            yield from self._join(step, links, binding | {variable: term})

    def _fillers(self, atom: Fact, variable: Variable) -> list[Term]:
        """What a link leads to, or would lead to if the conditions of its rules were met."""
        found = self._scene.fillers(atom, variable, MAX_LEGS)
        goal = _goal_of(atom)
        self._complete &= len(found) < MAX_LEGS
        if self._steps.is_route(goal):
            self._complete &= isinstance(goal, Role) and self._scene.schema.is_transitive(goal)
            if not self._complete:
                return found
            return [t for t in found if self._is_stated(substitute(atom, {variable: t}))]
        for step in self._steps.of(goal):
            pairs = list(zip(step.ends, terms_of(atom), strict=True))
            known = [(end, term) for end, term in pairs if not is_free(term)]
            start = self._scene.unify([end for end, _ in known], [term for _, term in known])
            wanted = next(end for end, term in pairs if term == variable)
            for binding in () if start is None else self._join(step, step.links, start):
                term = binding.get(wanted, wanted) if is_free(wanted) else wanted
                self._complete &= not is_free(term)
                found += [] if is_free(term) else [term]
        return list(dict.fromkeys(found))

    def _is_stated(self, link: Fact) -> bool:
        """Whether a transitive link is a single step that no clause gives."""
        below = self._scene.schema.roles.below(Role(link.predicate))
        return any(self._scene.knowledge.is_asserted(r.fact(*terms_of(link))) for r in below)


def _cheapest(goal: Fact, legs: Sequence[_Leg]) -> Repair | None:
    """The cheapest route, and of those the shortest, with its gaps in order from the start."""
    users: dict[Fact, list[int]] = defaultdict(list)
    for n, leg in enumerate(legs):
        for premise in leg.premises:
            users[premise].append(n)
    waiting = [len(leg.premises) for leg in legs]
    heap = [(leg.repair.cost, 1, n) for n, leg in enumerate(legs) if not leg.premises]
    heapify(heap)
    best: dict[Fact, tuple[float, int, int]] = {}
    while heap and goal not in best:
        entry = heappop(heap)
        if best.setdefault(reached := legs[entry[2]].goal, entry) is not entry:
            continue
        for n in users[reached]:
            waiting[n] -= 1
            if not waiting[n]:
                before = [best[premise] for premise in legs[n].premises]
                cost = legs[n].repair.cost + sum(each[0] for each in before)
                heappush(heap, (cost, 1 + sum(each[1] for each in before), n))
    if goal not in best:
        return None
    parts, seen = [], set()
    stack: list[Fact | Repair] = [goal]
    while stack:
        if isinstance(item := stack.pop(), Repair):
            parts.append(item)
        elif item not in seen:
            seen.add(item)
            leg = legs[best[item][2]]
            stack += (each for each in leg.premises if each.subject != item.subject)
            stack += [leg.repair.blocking(goal, item)] if leg.repair.gaps else []
            stack += (each for each in leg.premises if each.subject == item.subject)
    return Repair.total(parts)
