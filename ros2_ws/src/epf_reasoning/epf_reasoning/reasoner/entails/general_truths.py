"""Whether an axiom about classes follows from the schema, and from which of its axioms.

The refuter gives no proof. So a justification is found by trial, with Junker's QuickXplain, among
the few axioms that can bear on the classes.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import TypeAlias

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import ClassAxiom
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.signature import entities
from epf_reasoning.model.variables import has_aggregate
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.entails.conclusions import entails
from epf_reasoning.reasoner.entails.locality import Modules

Axioms: TypeAlias = tuple[ax.Axiom, ...]

_MOST_ATTEMPTS = 30
"""How many sets of axioms are left out, in the search for further justifications."""


class GeneralTruths:
    """What holds of every member of a class, whatever the scene."""

    def __init__(self, reasoner: Reasoner) -> None:
        axioms = [axiom for axiom in reasoner.schema if _is_general(axiom)]
        # An individual that the schema names, as in `hasColour value red`, brings its classes.
        named = dict.fromkeys(name for axiom in axioms for name in entities(axiom))
        everyone = reasoner.individuals()
        axioms += [f for n in named if n in everyone for f in reasoner.stated(n, TYPE, None)]
        self.axioms: Sequence[ax.Axiom] = axioms
        self._modules = Modules(axioms)

    def holds(self, claim: ClassAxiom) -> bool:
        """Whether the claim is shown to follow."""
        return _follows(claim, self.relevant(claim))

    def relevant(self, claim: ClassAxiom) -> list[ax.Axiom]:
        """The axioms that can bear on the claim."""
        return self._modules.about(entities(claim))

    def justifications(self, claim: ClassAxiom, limit: int) -> list[Axioms]:
        """Up to `limit` minimal sets of axioms that give the claim."""
        return list(islice(self._search(claim), limit))

    def _search(self, claim: ClassAxiom) -> Iterator[Axioms]:
        """Reiter's hitting sets: each further justification lacks an axiom of every earlier one."""
        relevant = sorted(self.relevant(claim), key=lambda axiom: axiom != claim)
        found: list[Axioms] = []
        attempts: list[frozenset[ax.Axiom]] = [frozenset()]
        for left_out in islice(attempts, _MOST_ATTEMPTS):  # the list grows as it is read
            axioms = next((each for each in found if left_out.isdisjoint(each)), None)
            if axioms is None:
                rest = [axiom for axiom in relevant if axiom not in left_out]
                if not _follows(claim, rest):
                    continue
                axioms = () if _follows(claim, []) else tuple(_fewest(claim, [], rest))
                found.append(axioms)
                yield axioms
            attempts += (left_out | {axiom} for axiom in axioms)


def parts_of(axiom: ax.Axiom) -> list[ax.Axiom]:
    """The axiom as the smallest statements that together say the same."""
    match axiom:
        case ax.EquivalentClasses(one, other):
            return parts_of(ax.SubClassOf(one, other)) + parts_of(ax.SubClassOf(other, one))
        case ax.SubClassOf(sub, ex.And(operands)):
            return [part for each in operands for part in parts_of(ax.SubClassOf(sub, each))]
        case ax.DisjointClasses(classes):
            return [ax.DisjointClasses(pair) for pair in combinations(classes, 2)]
        case ax.DisjointUnion(whole, classes):
            union = ax.EquivalentClasses(whole, ex.Or(classes))
            return parts_of(union) + parts_of(ax.DisjointClasses(classes))
    return [axiom]


def needed_parts(claim: ClassAxiom, justification: Axioms) -> list[ax.Axiom]:
    """A justification without the parts of its axioms that it does not use."""
    parts = [part for axiom in justification for part in parts_of(axiom)]
    if len(parts) == len(justification):
        return parts
    parts = Modules(parts).about(entities(claim))
    return _fewest(claim, [], parts) if parts and _follows(claim, parts) else list(justification)


def _is_general(axiom: ax.Axiom) -> bool:
    """A rule that looks for what is absent, or counts, holds only of things that are all known."""
    return not (has_aggregate(axiom) or isinstance(axiom, ax.Opaque | ax.NegativeFact))


def _follows(claim: ClassAxiom, axioms: Sequence[ax.Axiom]) -> bool:
    return not entails(Reasoner(axioms), [claim])


def _fewest(claim: ClassAxiom, kept: list[ax.Axiom], doubtful: list[ax.Axiom]) -> list[ax.Axiom]:
    """What `kept` needs of `doubtful`, given that together they give the claim and it does not."""
    if len(doubtful) == 1:
        return doubtful
    first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
    if _follows(claim, kept + first):
        return _fewest(claim, kept, first)
    second = _fewest(claim, kept + first, second)
    return (
        second if _follows(claim, kept + second) else _fewest(claim, kept + second, first) + second
    )
