"""Why a fact does not hold: the conditions that fail in the proof that comes nearest.

The search runs backwards from the fact through the schema, and reads only the facts around the
individuals that it meets. Each condition that it has to suppose has a cost, and the cheapest proof
wins.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

from epf_reasoning.model.axioms import Atom, Axiom, Builtin, Fact, Rule
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.knowledge import Ignored, Knowledge
from epf_reasoning.model.proofs import Gap, Status, WhyNot
from epf_reasoning.model.render import render
from epf_reasoning.model.signature import entities
from epf_reasoning.reasoner.builtins.registry import lookup
from epf_reasoning.reasoner.why_not.caveats import Effects
from epf_reasoning.reasoner.why_not.costs import Repair, suppose
from epf_reasoning.reasoner.why_not.plan import Plans
from epf_reasoning.reasoner.why_not.report import report
from epf_reasoning.reasoner.why_not.routes import Steps
from epf_reasoning.reasoner.why_not.scene import Scene
from epf_reasoning.reasoner.why_not.schema import Schema, terms_of
from epf_reasoning.reasoner.why_not.search import Search

MAX_CAVEATS = 3
MAX_OTHERS = 3
MAX_DEPTH = 40
"""How many conclusions deep the search goes."""


class Reasoned(Knowledge, Protocol):
    """Knowledge that also lists the axioms that reasoning ignores."""

    @property
    def ignored(self) -> Sequence[Ignored]:
        """The axioms that are not used, wholly or in part."""


class _Index(NamedTuple):
    version: int
    ignored: Sequence[Ignored]
    schema: Schema
    plans: Plans
    steps: Steps
    effects: Effects


_INDEXES: WeakKeyDictionary[Reasoned, _Index] = WeakKeyDictionary()


def why_not(reasoner: Reasoned, fact: Fact) -> WhyNot:
    """The gaps in the nearest failed proof of a ground fact. Supplying them all makes it hold."""
    index = _index(reasoner)
    scene = Scene(reasoner, index.schema)
    scene.asked = terms_of(fact)
    search, repair = _search(scene, index, fact)
    if not repair.gaps:
        if reasoner.holds(fact):
            raise EpfError(f'"{render(fact)}" holds, so nothing stands in its way')
        repair = suppose(scene, fact)
    caveats = tuple(_caveats(search, index.effects))
    barred = repair.refuted and not (repair.open or caveats)
    if not barred and (itself := suppose(scene, fact)).refuted:
        barred, repair = True, repair if repair.refuted else itself
    gaps = report(scene, fact, repair)
    others = tuple(islice(_other_barriers(scene, fact, repair), MAX_OTHERS + 1))
    fallback = repair.fallback if repair.refuted and not barred else None
    unsettled = report(scene, fact, fallback) if fallback else ()
    mentioned = (
        name for atom in (fact, *_atoms((*gaps, *others, *unsettled))) for name in entities(atom)
    )
    context = reasoner.context(dict.fromkeys(mentioned))
    status: Status = "barred" if barred and any(gap.refuted for gap in gaps) else "unknown"
    more = len(others) > MAX_OTHERS
    return WhyNot(fact, gaps, context, caveats, status, others[:MAX_OTHERS], more, unsettled)


def _other_barriers(scene: Scene, fact: Fact, repair: Repair) -> Iterator[Gap]:
    """For each other way, its first false condition that has not been named yet."""
    named = {(gap.condition, gap.actual) for gap, _ in repair.gaps.values()}
    for rival in repair.rivals:
        for gap, cost in rival.gaps.values():
            if gap.refuted and (gap.condition, gap.actual) not in named:
                named.add((gap.condition, gap.actual))
                yield from report(scene, fact, Repair.of(gap, cost, rival.used + repair.used))
                break


def _search(scene: Scene, index: _Index, fact: Fact) -> tuple[Search, Repair]:
    """Very long bodies can use up Python's stack before the depth; then go less deep."""
    depth = MAX_DEPTH
    while True:
        search = Search(scene, index.plans, index.steps, depth)
        try:
            return search, search.repair(fact) or suppose(scene, fact)
        except RecursionError:
            if not depth:
                raise
            depth //= 4


def _index(reasoner: Reasoned) -> _Index:
    index, ignored = _INDEXES.get(reasoner), reasoner.ignored
    version = reasoner.vocabulary_version
    if index and index.version == version and index.ignored is ignored:
        return index
    if index and index.version == version:
        schema, plans = index.schema, index.plans
    else:
        unused = {each.axiom for each in ignored if _cannot_run(each.axiom)}
        schema = Schema(axiom for axiom in reasoner.schema if axiom not in unused)
        plans = Plans(schema)
    effects = Effects(ignored, schema)
    _INDEXES[reasoner] = _Index(version, ignored, schema, plans, Steps(schema), effects)
    return _INDEXES[reasoner]


def _cannot_run(ignored: Axiom) -> bool:
    """An ignored rule still runs where only a class expression in it is not used in full."""
    if not isinstance(ignored, Rule):
        return False
    atoms = (*ignored.body, *ignored.head)
    classes = [a.object for a in atoms if isinstance(a, Fact) and a.predicate == TYPE]
    unknown = any(isinstance(a, Builtin) and lookup(a.name) is None for a in atoms)
    return unknown or all(isinstance(each, str) for each in classes)


def _atoms(gaps: Sequence[Gap]) -> Iterator[Atom]:
    for gap in gaps:
        yield from (gap.condition, *gap.actual, *gap.links, *gap.blocks, *gap.needs)


def _caveats(search: Search, effects: Effects) -> Iterator[str]:
    for each in islice(dict.fromkeys(effects.bearing_on(search)), MAX_CAVEATS):
        yield f"the answer may be incomplete: {render(each.axiom)} is not fully used: {each.reason}"
    if search.cut_short or search.crowded:
        yield "the search for a cause stopped at its limit: a nearer or deeper one may exist"
