"""From a repair to the gaps that a listener gets: one for each cause, with the path to it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Aggregate, Atom, Fact
from epf_reasoning.model.expressions import conjuncts
from epf_reasoning.model.iris import DIFFERENT_FROM, TYPE
from epf_reasoning.model.proofs import Gap
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.variables import substitute
from epf_reasoning.reasoner.rolling_up import Conditions
from epf_reasoning.reasoner.why_not import costs, totals
from epf_reasoning.reasoner.why_not.costs import Repair
from epf_reasoning.reasoner.why_not.scene import Scene, Unknown
from epf_reasoning.reasoner.why_not.schema import Role, class_of, terms_of

_WITNESS_STEPS = 20_000
_TOO_MANY_WITNESSES = 64


def report(scene: Scene, question: Fact, repair: Repair) -> tuple[Gap, ...]:
    """The gaps, in the order of the proof; those that nothing could fill come first."""
    priced = sorted(repair.gaps.values(), key=lambda each: each[1] < costs.OTHER_KIND)
    gaps = list(_gather(scene, [gap for gap, _ in priced]))
    gaps = [gap for n, gap in enumerate(gaps) if not _is_implied(scene, gap, gaps, n)]
    paths = _paths(question, repair.used)
    names = _names(gaps)
    finished = []
    for gap in gaps:
        about = (t for atom in (*gap.blocks, gap.condition, *gap.actual) for t in terms_of(atom))
        links = dict.fromkeys(link for term in about for link in paths.get(term, ()))
        # The map says why an unknown door or link matters, and nothing about a door's badge.
        things = (term for term in terms_of(gap.condition) if not isinstance(term, Literal))
        placed = not gap.refuted and all(term in scene.on_routes for term in things)
        unsaid = [*gap.actual, *(() if placed else _map_links(scene, question, links))]
        blocks = dict.fromkeys(b for b in gap.blocks if not isinstance(b.subject, Variable))
        finished.append(
            replace(
                gap,
                condition=_named(gap.condition, names),
                links=tuple(link for link in links if link not in unsaid),
                blocks=tuple(
                    substitute(b, names) for b in blocks if b not in (question, gap.condition)
                ),
                needs=tuple(_named(atom, names) for atom in gap.needs),
            )
        )
    return tuple(finished)


def _map_links(scene: Scene, question: Fact, links: Iterable[Fact]) -> Iterator[Fact]:
    """The links that only retrace a route. One that says where the goal is, is worth telling."""
    on_the_map = (link for link in links if scene.on_routes.issuperset(terms_of(link)))
    return (link for link in on_the_map if link.subject != question.object)


def _named(atom: Atom, names: dict[Variable, Term]) -> Atom:
    atom = substitute(atom, names)
    return totals.plain(atom) if isinstance(atom, Aggregate) else atom


def _gather(scene: Scene, gaps: Sequence[Gap]) -> Iterator[Gap]:
    """Merge all the conditions on one supposed thing into one gap."""
    groups: dict[Unknown | int, list[Gap]] = defaultdict(list)
    for n, gap in enumerate(gaps):
        unknowns = _unknowns(gap.condition)
        groups[_root(max(unknowns, key=lambda u: u.serial)) if unknowns else n].append(gap)
    for root, group in groups.items():
        if isinstance(root, int):
            yield group[0]
            continue
        origin = root.role.fact(root.anchor, root) if root.role and root.anchor else None
        first = next((gap for gap in group if gap.condition == origin), group[0])
        needs = tuple(gap.condition for gap in group if gap is not first)
        strangers = any(
            _root(u) == root for gap in gaps if gap not in group for u in _unknowns(gap.condition)
        )
        gap = replace(first, needs=needs)
        yield gap if strangers else _describe(scene, root, gap)


def _describe(scene: Scene, unknown: Unknown, gap: Gap) -> Gap:
    """Name the one thing that would do, or else say what kind of thing is wanted."""
    anchor, role = unknown.anchor, unknown.role
    if anchor is None or role is None or not gap.needs:
        return gap
    others = scene.ends(anchor, role, 3)
    undescribed = replace(gap, actual=tuple(role.fact(anchor, other) for other in others))
    supposed = {each for atom in gap.needs for each in _unknowns(atom)}
    if any(_root(each) != unknown for each in supposed):
        return undescribed
    if not unknown.is_value and (witness := _witness(scene, unknown, role, gap.needs)):
        named = costs.suppose(scene, role.fact(anchor, witness))
        if not named.absurd and not scene.holds(role.fact(anchor, witness)):
            return replace(next(iter(named.gaps.values()))[0], blocks=gap.blocks)
    classed = _is_classed(unknown, gap.needs)
    if isinstance(anchor, str) and (others or (classed and not unknown.is_value)):
        conditions = Conditions(gap.needs, {each for each in supposed if each.is_value})
        wanted = ex.Some(_property(role), conditions.class_of(unknown))
        if not conditions.unsaid:
            return replace(gap, condition=Fact(anchor, TYPE, wanted), needs=())
    return undescribed


def _is_classed(unknown: Unknown, needs: Sequence[Atom]) -> bool:
    return any(isinstance(atom, Fact) and atom[:2] == (unknown, TYPE) for atom in needs)


def _witness(scene: Scene, unknown: Unknown, role: Role, needs: Sequence[Atom]) -> Term | None:
    """The only thing that meets the needs and belongs to nothing else, if there is one."""
    free: dict[Variable, Term] = {
        each: Variable(str(each.serial)) for atom in needs for each in _unknowns(atom)
    }
    if unknown not in free:
        return None
    atoms = [substitute(atom, free) for atom in needs]
    solutions = scene.solutions(atoms, _WITNESS_STEPS, _TOO_MANY_WITNESSES)
    if solutions is None or len(solutions) == _TOO_MANY_WITNESSES:
        return None
    found = {solution[Variable(str(unknown.serial))] for solution in solutions}
    owners = {term: len(scene.ends(term, role.flipped(), 2)) for term in found}
    if len(found) == 1:
        spare = [term for term, n in owners.items() if n != 1]  # no owner, or several
    else:
        spare = [term for term, n in owners.items() if n == 0 and _is_classed(unknown, needs)]
    return spare[0] if len(spare) == 1 and isinstance(spare[0], str) else None


def _is_implied(scene: Scene, gap: Gap, gaps: Sequence[Gap], position: int) -> bool:
    """Whether another gap implies this one, as needing a gripper implies needing an effector."""
    return any(
        _implies(scene, other.condition, gap.condition)
        and (n < position or not _implies(scene, gap.condition, other.condition))
        for n, other in enumerate(gaps)
        if n != position and not gap.needs
    )


def _implies(scene: Scene, strong: Atom, weak: Atom) -> bool:
    if not isinstance(strong, Fact) or not isinstance(weak, Fact):
        return strong == weak
    if TYPE in (strong.predicate, weak.predicate):
        return strong[:2] == weak[:2] and _narrows(scene, class_of(strong), class_of(weak))
    wider = scene.schema.roles.above(Role(strong.predicate))
    return any(role.fact(*terms_of(strong)) == weak for role in wider)


def _narrows(scene: Scene, narrow: ex.Expression, wide: ex.Expression) -> bool:
    if isinstance(narrow, ex.Some) and isinstance(wide, ex.Some):
        return narrow.property == wide.property and all(
            any(_narrows(scene, part, wanted) for part in conjuncts(narrow.filler))
            for wanted in conjuncts(wide.filler)
        )
    return narrow == wide or (isinstance(wide, str) and wide in scene.schema.classes.above(narrow))


def _paths(question: Fact, used: Iterable[Fact]) -> dict[Term, tuple[Fact, ...]]:
    """The shortest way through the links that hold, from the question's individuals to others."""
    links = [fact for fact in used if fact.predicate not in (TYPE, DIFFERENT_FROM)]
    paths: dict[Term, tuple[Fact, ...]] = dict.fromkeys(terms_of(question), ())
    queue = [term for term in paths if isinstance(term, str)]
    for here in queue:
        for link in links:
            start, end = terms_of(link)
            there = end if start == here else start if end == here else here
            if isinstance(there, str) and there not in paths:
                paths[there] = (*paths[here], link)
                queue.append(there)
    return paths


def _names(gaps: Iterable[Gap]) -> dict[Variable, Term]:
    """A plain variable for each one that is left, under the name that its rule gave it."""
    names: dict[Variable, Term] = {}
    for atom in (atom for gap in gaps for atom in (gap.condition, *gap.needs, *gap.blocks)):
        for term in terms_of(atom):
            if isinstance(term, Variable) and term not in names:
                name = stem = term.name.partition(" ")[0]
                number = 1
                while Variable(name) in names.values():
                    name = f"{stem}_{(number := number + 1)}"
                names[term] = Variable(name)
    return names


def _unknowns(atom: Atom) -> list[Unknown]:
    return [term for term in terms_of(atom) if isinstance(term, Unknown)]


def _root(unknown: Unknown) -> Unknown:
    return _root(unknown.anchor) if isinstance(unknown.anchor, Unknown) else unknown


def _property(role: Role) -> ex.Property:
    return role.property if role.forward else ex.Inverse(role.property)
