"""The nearest way to meet a conjunction of conditions: which things to put in its variables."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from epf_reasoning.model import values
from epf_reasoning.model.axioms import Aggregate, Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.expressions import Facets, Not, Some
from epf_reasoning.model.iris import DIFFERENT_FROM, TYPE
from epf_reasoning.model.proofs import Gap
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.variables import substitute
from epf_reasoning.reasoner.builtins.registry import run
from epf_reasoning.reasoner.why_not import costs, totals
from epf_reasoning.reasoner.why_not.costs import UNSEEN, Repair, choose
from epf_reasoning.reasoner.why_not.plan import Choice, Condition, Plan
from epf_reasoning.reasoner.why_not.scene import MAX_CANDIDATES, Scene, Unknown, is_free
from epf_reasoning.reasoner.why_not.schema import Clause, Role, class_of, terms_of

MAX_SCANNED = 1000
"""Where there are more than MAX_CANDIDATES, the best are taken from this many."""
MAX_UNFOLDED = 6
_STEPS_TO_SCAN = 250 * MAX_SCANNED


class Goals(Protocol):
    """What the search for bindings needs from the search for proofs."""

    scene: Scene
    opened: dict[tuple[Term | None, Role | str], None]
    crowded: bool

    def repair(self, fact: Fact) -> Repair | None:
        """The nearest failed proof of a fact without free variables."""

    def spend(self) -> bool:
        """Count one step; false once there are none left."""


class Bound(NamedTuple):
    """The variables bound so far, in order, and the facts and built-ins that gave each its term."""

    terms: dict[Variable, Term]
    origins: dict[Variable, tuple[Atom, ...]]

    def extended(self, terms: dict[Variable, Term], origin: tuple[Atom, ...] = ()) -> "Bound":
        """With more variables bound."""
        return Bound(self.terms | terms, self.origins | dict.fromkeys(terms, origin))

    def origin_of(self, atom: Atom) -> tuple[Atom, ...]:
        """What gave the atom's variables their terms."""
        variables = (term for term in terms_of(atom) if isinstance(term, Variable))
        return tuple(dict.fromkeys(a for v in variables for a in self.origins.get(v, ())))


class Bodies:
    """Solves the bodies of clauses for one question."""

    def __init__(self, goals: Goals) -> None:
        self._goals = goals
        self._scene = goals.scene
        self._serials = count()

    def solve(self, plan: Plan, binding: dict[Variable, Term]) -> Repair | None:
        """The nearest repair of a body; None if it could only go round in a circle."""
        return self._solve(plan, Bound(binding, {}))

    def _solve(self, plan: Plan, bound: Bound, *known: Repair) -> Repair | None:
        parts = list(known)
        for each in plan.parts:
            part = (
                self._choose(each, bound) if isinstance(each, Choice) else self._check(each, bound)
            )
            if part is None:
                return None
            parts.append(part)
        return parts[0] if len(parts) == 1 else Repair.total(parts)

    def _check(self, condition: Condition, bound: Bound) -> Repair | None:
        atom = substitute(condition.atom, bound.terms)
        repair: Repair | None
        if isinstance(atom, Aggregate):
            repair = self._check_aggregate(atom)
        elif isinstance(atom, Builtin):
            if any(isinstance(term, Unknown) for term in atom.arguments):
                repair = Repair.of(Gap(atom, False), 0.0)
            else:
                repair = Repair() if run(atom) else _failed(atom, bound.origin_of(condition.atom))
        elif atom.predicate == TYPE and isinstance(atom.subject, Literal):
            repair = self._check_range(atom, atom.subject, bound.origin_of(condition.atom))
        else:
            repair = self._goals.repair(atom)
        return repair and _blocking(repair, condition, bound)

    def _check_aggregate(self, atom: Aggregate) -> Repair:
        if terms_of(atom):  # it is about a thing that is only supposed
            return Repair.of(Gap(atom, False), 0.0)
        knowledge = self._scene.knowledge
        present = totals.members(knowledge, atom)
        if atom.result is None:
            gap = Gap(atom, True, present or ())
            return Repair() if present is None else Repair.of(gap, costs.CHANGED_VALUE)
        now = totals.actual(knowledge, atom)
        if now is None or now.result is None:
            return Repair.of(Gap(atom, False, present or ()), costs.MISSING_VALUE)
        if self._scene.same(now.result, atom.result):
            return Repair()
        return Repair.of(Gap(atom, True, present or (), computed=(now,)), costs.CHANGED_VALUE)

    def _gather(self, choice: Choice, atom: Aggregate, bound: Bound) -> Repair | None:
        """Bind a total's result, and remember its members."""
        knowledge = self._scene.knowledge
        now = totals.actual(knowledge, atom) if terms_of(atom) == (atom.result,) else None
        if now and now.result:
            origin: tuple[Atom, ...] = (*(totals.members(knowledge, atom) or ()), now)
            bound = bound.extended({choice.free[0]: now.result}, origin)
            return self._solve(choice.without_source, bound)
        bound = bound.extended({v: Unknown(v.name, next(self._serials)) for v in choice.free})
        first = Repair.of(Gap(substitute(atom, bound.terms), False), costs.MISSING_VALUE)
        return self._solve(choice.without_source, bound, first)

    def _check_range(self, atom: Fact, value: Literal, origin: tuple[Atom, ...]) -> Repair:
        if self._scene.holds(atom):
            return Repair()
        data_range = class_of(atom)
        if isinstance(data_range, str):
            data_range = self._scene.schema.datatypes.get(data_range, data_range)
        for facet, limit in data_range.facets if isinstance(data_range, Facets) else ():
            alike = values.parse(value).kind in (values.parse(limit).kind, values.ILL_TYPED)
            comparable = facet in BY_FACET and alike
            if comparable and not run(
                comparison := Builtin(BY_FACET[facet].builtin, (value, limit))
            ):
                return _failed(comparison, origin)
        facts = tuple(each for each in origin if isinstance(each, Fact))
        outside = self._scene.holds(Fact(value, TYPE, Not(data_range)))
        if len(facts) == len(origin) == 1:
            owner, prop, _ = facts[0]
            atom = Fact(owner, TYPE, Some(prop, class_of(atom)))
            outside = outside and self._scene.schema.has(Role(prop), "Functional")
        if values.is_ill_typed(value):
            return Repair.of(Gap(atom, False, facts, doubt="invalid"), costs.CHANGED_VALUE + 1)
        return Repair.of(Gap(atom, outside, facts), costs.CHANGED_VALUE + 1)

    def _choose(self, choice: Choice, bound: Bound) -> Repair | None:
        """Bind one more variable, to a known thing if one is plausible."""
        atom = substitute(choice.source.atom, bound.terms)
        if isinstance(atom, Builtin):
            return self._compute(choice, atom, bound)
        if isinstance(atom, Aggregate):
            return self._gather(choice, atom, bound)
        variable = choice.free[0]
        candidates = self._scene.fillers(atom, variable, MAX_CANDIDATES + 1)
        if crowded := len(candidates) > MAX_CANDIDATES:
            others = [substitute(each.atom, bound.terms) for each in choice.rest]
            if self._holds_somehow([atom, *others]):
                return Repair()
            candidates = self._shortlist(atom, variable, others)
        tried: dict[Term, Repair] = {}
        for term in candidates:
            if not self._goals.spend() and tried:
                break
            if repair := self._try(choice, bound, atom, term, choice.is_met_by_candidates):
                if not repair.gaps:
                    return repair
                tried[term] = repair
        self._note_open(atom, variable)
        best = choose([*tried.values(), *self._detours(choice, bound, candidates)])
        if best and not best.open and (crowded or self._has_untried(choice, bound, candidates)):
            best = best.among([UNSEEN])
        if best is not None and not best.absurd and not self._is_arbitrary(best, tried):
            return best
        supposed = self._unfold(choice, atom, bound) or self._invent(choice, atom, bound)
        return choose([best, supposed]) if best is None or best.absurd else supposed or best

    def _has_untried(self, choice: Choice, bound: Bound, tried: Sequence[Term]) -> bool:
        """Whether a rule, or another link to the variable, could offer more than was tried."""
        variable, source = choice.free[0], choice.source.atom
        if isinstance(source, Fact) and not choice.takes_value:
            goal = class_of(source) if source.predicate == TYPE else Role(source.predicate)
            if isinstance(goal, str | Role) and self._scene.schema.ways_to(goal):
                return True
        for link in (each.atom for each in choice.rest):
            if isinstance(link, Fact) and link.predicate not in (TYPE, DIFFERENT_FROM):
                if self._scene.schema.is_recursive(Role(link.predicate)):
                    continue  # a route is a condition on the candidates, and offers none
                atom = substitute(link, bound.terms)
                if variable in atom and isinstance(_seen_from(atom, variable)[0], str):
                    found = self._scene.fillers(atom, variable, MAX_CANDIDATES + 1)
                    if not found or (len(found) > 1 and not set(found) <= set(tried)):
                        return True
        return False

    def _try(
        self, choice: Choice, bound: Bound, atom: Fact, term: Term, source_holds: bool
    ) -> Repair | None:
        terms = {choice.free[0]: term}
        link = substitute(atom, terms)
        known = link.predicate != TYPE and not any(isinstance(t, Variable) for t in link)
        bound = bound.extended(terms, (link,) if known else ())
        if source_holds:
            return self._solve(choice.without_source, bound, Repair(used=(link,)))
        return self._solve(choice.with_source, bound)

    def _detours(self, choice: Choice, bound: Bound, tried: Sequence[Term]) -> Iterator[Repair]:
        """Try the thing that another link singles out, if the first link does not reach it."""
        variable = choice.free[0]
        for link in (each.atom for each in choice.rest):
            if not isinstance(link, Fact) or link.predicate in (TYPE, DIFFERENT_FROM):
                continue
            atom = substitute(link, bound.terms)
            if variable not in atom or not isinstance(_seen_from(atom, variable)[0], str):
                continue
            found = self._scene.fillers(atom, variable, 2)
            if len(found) == 1 and found[0] not in tried and self._goals.spend():
                repair = self._try(choice, bound, atom, found[0], False)
                if repair:
                    yield Repair.total([repair, Repair(surcharge=costs.DETOUR * bool(tried))])

    def _is_arbitrary(self, best: Repair, tried: dict[Term, Repair]) -> bool:
        """Whether there is no reason to prefer this candidate to another of the same cost."""
        rivals = [term for term, repair in tried.items() if repair.cost == best.cost]
        if len(rivals) < 2 or best.refuted:
            return False
        if len({frozenset(tried[term].gaps) for term in rivals}) == 1:
            return False
        about = [a for a in best.gaps if isinstance(a, Fact) and a.subject in rivals]
        if any(atom.predicate == TYPE for atom in about):
            return True
        unlike = len({tuple(self._scene.kinds(term)) for term in rivals}) > 1
        return unlike and any(_is_value(atom.object) for atom in about)

    def _holds_somehow(self, atoms: Sequence[Atom]) -> bool:
        found = self._scene.solutions(atoms, _STEPS_TO_SCAN, limit=1)
        self._goals.crowded |= found is None
        for _ in range(MAX_CANDIDATES):
            self._goals.spend()
        return bool(found)

    def _shortlist(self, atom: Fact, variable: Variable, others: Sequence[Atom]) -> list[Term]:
        """Of very many candidates, those that meet the most conditions on this variable alone."""
        local = [
            each
            for each in (atom, *others)
            if isinstance(each, Fact) and set(filter(is_free, terms_of(each))) == {variable}
        ]
        terms = self._scene.fillers(atom, variable, MAX_SCANNED)
        for each in local:
            terms += self._scene.fillers(each, variable, MAX_CANDIDATES)

        def misses(term: Term) -> list[bool]:
            return [not self._scene.holds(substitute(a, {variable: term})) for a in local]

        scored = {term: misses(term) for term in dict.fromkeys(terms)}
        kept = [term for term, missed in scored.items() if atom not in local or not missed[0]]
        return sorted(kept, key=lambda term: (sum(scored[term]), str(term)))[:MAX_CANDIDATES]

    def _note_open(self, atom: Fact, variable: Variable) -> None:
        if atom.predicate == TYPE:
            if isinstance(atom.object, str):
                self._goals.opened[None, atom.object] = None
        else:
            anchor, role = _seen_from(atom, variable)
            self._goals.opened[None if is_free(anchor) else anchor, role] = None

    def _unfold(self, choice: Choice, atom: Fact, bound: Bound) -> Repair | None:
        """Put the body of a clause in the place of an open atom that only clauses can give."""
        terms, source = terms_of(atom), choice.source
        goal = class_of(atom) if atom.predicate == TYPE else Role(atom.predicate)
        repeated = any(block[1] == atom[1] != TYPE or block[2] == goal for block in source.blocks)
        if not isinstance(goal, str | Role) or repeated or len(source.blocks) >= MAX_UNFOLDED:
            return None
        if any(isinstance(term, Unknown) for term in terms):
            return None
        schema = self._scene.schema
        ways = schema.ways_to(goal)
        plain = [way for way in ways if way.defining and not way.recursive]
        best = choose(
            self._unfold_clause(w, choice, terms, bound) for w in plain if self._goals.spend()
        )
        partial = len(plain) < len(ways) or schema.has_other_sources(goal)
        return best.among([UNSEEN]) if best and partial else best

    def _unfold_clause(
        self, clause: Clause, choice: Choice, terms: Sequence[Term], bound: Bound
    ) -> Repair | None:
        serial = next(self._serials)
        variables = (t for atom in clause.body for t in terms_of(atom) if isinstance(t, Variable))
        renamed: dict[Variable, Term] = {v: Variable(f"{v.name} {serial}") for v in variables}
        fixed: dict[Variable, Term] = {}
        if len(set(clause.ends)) < len(clause.ends):
            return None
        for end, term in zip(clause.ends, terms, strict=True):
            if isinstance(end, Variable):
                renamed[end] = term
            elif is_free(term):
                fixed[term] = end
            elif not self._scene.same(end, term):
                return None
        blocks = (*choice.source.blocks, substitute(clause.head, renamed))
        body = [Condition(substitute(atom, renamed), blocks) for atom in clause.body]
        bound = bound.extended(fixed)
        return self._solve(Plan([*body, *choice.rest], bound.terms, self._scene.schema), bound)

    def _invent(self, choice: Choice, atom: Fact, bound: Bound) -> Repair | None:
        """Suppose a thing or a value that is not known."""
        variable, serial, is_value = choice.free[0], next(self._serials), choice.takes_value
        cost = costs.MISSING_VALUE if is_value else costs.MISSING_THING
        if atom.predicate == TYPE or all(map(is_free, terms_of(atom))):
            unknown = Unknown(variable.name, serial, is_value=is_value)
            first = Repair(surcharge=cost)
        else:
            anchor, role = _seen_from(atom, variable)
            unknown = Unknown(variable.name, serial, anchor, role, is_value)
            cost = costs.OF_UNKNOWN if isinstance(anchor, Unknown) else cost
            cost += costs.strain(self._scene, anchor, role)
            first = Repair.of(Gap(role.fact(anchor, unknown), False), cost)
        bound = bound.extended({variable: unknown})
        return self._solve(choice.with_source, bound, _blocking(first, choice.source, bound))

    def _compute(self, choice: Choice, atom: Builtin, bound: Bound) -> Repair | None:
        source, rest = choice.source, choice.without_source
        unknown = next((term for term in atom.arguments if isinstance(term, Unknown)), None)
        origin = bound.origin_of(source.atom)
        results = None if unknown else run(atom)
        if results:
            self._goals.crowded |= len(results) > MAX_CANDIDATES
            return choose(
                self._solve(rest, bound.extended(result, (*origin, substitute(atom, result))))
                for n, result in enumerate(results[:MAX_CANDIDATES])
                if self._goals.spend() or not n
            )
        outputs: dict[Variable, Term] = {
            term: Unknown(term.name, next(self._serials), unknown, is_value=True)
            for term in atom.arguments
            if is_free(term)
        }
        atom = Builtin(atom.name, terms_of(substitute(atom, outputs)))
        first = Repair.of(Gap(atom, False), 0.0) if results is None else _failed(atom, origin)
        return self._solve(rest, bound.extended(outputs), _blocking(first, source, bound))


def _seen_from(atom: Fact, variable: Variable) -> tuple[Term, Role]:
    """The other end of a link, and the role that leads from it to the variable."""
    forward = atom.subject != variable
    return terms_of(atom)[0 if forward else 1], Role(atom.predicate, forward)


def _is_value(term: object) -> bool:
    return isinstance(term, Literal) or (isinstance(term, Unknown) and term.is_value)


def _failed(atom: Builtin, origin: tuple[Atom, ...]) -> Repair:
    facts = tuple(each for each in origin if isinstance(each, Fact))
    return costs.failed_builtin(atom, facts, tuple(a for a in origin if not isinstance(a, Fact)))


def _blocking(repair: Repair, condition: Condition, bound: Bound) -> Repair:
    if not condition.blocks:
        return repair
    return repair.blocking(*(substitute(block, bound.terms) for block in condition.blocks))
