"""Our conclusions beside Pellet's, on what both report."""

from collections.abc import Hashable, Iterable
from typing import Any

from epf_reasoning.cli.options import notice
from epf_reasoning.knowledge.knowledge_base import KnowledgeBase, state_of
from epf_reasoning.model.axioms import AllDifferent, Fact
from epf_reasoning.model.iris import DIFFERENT_FROM, NOTHING, SAME_AS, THING
from epf_reasoning.model.render import render
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import value_of
from epf_reasoning.model.variables import has_aggregate
from epf_reasoning.ontology.bridges import pellet
from epf_reasoning.reasoner.matching import without_aggregates


def compare_with_pellet(kb: KnowledgeBase) -> dict[str, Any]:
    """Whether Pellet finds the same consistency and the same facts, and which facts differ."""
    with state_of(kb) as state:
        reasoner, names = state.reasoner, state.names
        axioms = without_aggregates(reasoner, list(reasoner.asserted()))
        if any(map(has_aggregate, reasoner.schema)):
            notice("Pellet has no absent or totals, so it is given what those rules conclude")
        if reasoner.unique_names:
            axioms.append(AllDifferent(tuple(filter(_is_named, reasoner.individuals()))))
        try:
            theirs, consistent = _comparable(pellet.conclusions(axioms)), True
        except pellet.InconsistentError:
            theirs, consistent = {}, False
        ours = _comparable(reasoner.facts())
        if not (consistent and reasoner.consistent):
            ours = theirs = {}

        def only(one: dict[Hashable, Fact], other: dict[Hashable, Fact]) -> list[str]:
            return sorted(
                render(fact, names.short) for key, fact in one.items() if key not in other
            )

        return {
            "agrees": consistent == reasoner.consistent and ours.keys() == theirs.keys(),
            "consistent": consistent,
            "common": len(ours.keys() & theirs.keys()),
            "only_epf": only(ours, theirs),
            "only_pellet": only(theirs, ours),
        }


def _comparable(facts: Iterable[Fact]) -> dict[Hashable, Fact]:
    """By value. Pellet reports no equality, and nothing about anonymous individuals."""
    return {
        (
            *fact[:2],
            value_of(fact.object) if isinstance(fact.object, Literal) else fact.object,
        ): fact
        for fact in facts
        if fact.predicate not in (SAME_AS, DIFFERENT_FROM)
        and fact.object not in (THING, NOTHING)
        and all(map(_is_named, fact))
    }


def _is_named(term: object) -> bool:
    return not (isinstance(term, str) and term.startswith("_:"))
