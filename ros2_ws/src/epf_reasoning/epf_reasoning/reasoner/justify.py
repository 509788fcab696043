"""Minimal justifications, found by joining backwards from a fact.

1. Gather the inferences that lead to the fact, as far as a budget allows. If that finds no proof,
   try once to follow recursive relations alone, to the end of their chains.
2. Label each fact in that graph with its smallest sets of axioms, as bit masks.
3. If nothing was cut off, those sets are exactly the minimal ones. Otherwise gather *every*
   inference that a set allows, which is a small graph, and shrink the set within it.
"""

from collections import deque
from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

from epf_reasoning.model.axioms import Axiom, Domain, Range
from epf_reasoning.model.proofs import Proof, Step
from epf_reasoning.model.work import spend
from epf_reasoning.reasoner.compile.aggregate_atoms import AggregateCall
from epf_reasoning.reasoner.store.relations import Derivation, Node, Relation, Row, Support
from epf_reasoning.traversal import post_order

MAX_FACTS_SEARCHED = 20_000
"""Once one justification is known, the search for others stops at about this many facts."""

_ROUNDABOUT = 0b11111
"""A domain or range counts as five axioms, since "it is a mug" reads better than "it is held"."""
_UNLIMITED = 1 << 62
_LONG = 1024
"""A proof that this many facts do not hold is probably a long chain."""
_STEPS_PER_INFERENCE, _STEPS_PER_LABEL = 40, 5


class Argument(NamedTuple):
    """A proof, its axioms in reading order, and the individuals that it mentions."""

    proof: Proof
    axioms: tuple[Axiom, ...]
    individuals: dict[str, None]


class _Inference(NamedTuple):
    conclusion: int
    premises: Sequence[int]
    axioms: tuple[Axiom, ...]
    derivation: Derivation | None
    support: Support


def arguments(goal: Node, limit: int, constants: Collection[str]) -> list[Argument]:
    """Up to `limit` arguments for a fact that holds, each from another minimal set, best first."""
    found: dict[frozenset[int], Argument] = {}
    budget, breadth, width = 256, max(6, 2 * limit), max(4, limit)
    while True:
        graph = _Graph(goal)
        graph.gather(budget, breadth)
        candidates, exact = graph.best(width)
        if budget == _LONG and not (candidates or exact):
            graph = _Graph(goal, keeps_to_chains=True)
            graph.gather(MAX_FACTS_SEARCHED, 6)
            candidates, exact = graph.best(width)
        for mask in candidates:
            argument = graph.argument(mask)
            if not exact:
                argument = _minimised(goal, argument, constants)
            found.setdefault(frozenset(map(id, argument.axioms)), argument)
            if len(found) == limit:
                return list(found.values())
        if exact or (found and budget >= MAX_FACTS_SEARCHED):
            return list(found.values())
        budget, breadth = 4 * budget, 4 * breadth
        width = 2 * width if found else width


def _minimised(goal: Node, argument: Argument, constants: Collection[str]) -> Argument:
    graph = _Graph(goal, argument, constants)
    graph.gather(_UNLIMITED, _UNLIMITED)
    (mask, *_), exact = graph.best(8)
    if not exact:
        for bits in reversed(graph.bits.values()):
            if mask and mask & bits and graph.first_inferences(mask & ~bits)[0]:
                mask &= ~bits
    return graph.argument(mask)


class _Graph:
    """Inferences between numbered facts; the goal is fact 0."""

    def __init__(
        self,
        goal: Node,
        within: Argument | None = None,
        constants: Collection[str] = (),
        keeps_to_chains: bool = False,
    ) -> None:
        self._keeps_to_chains = keeps_to_chains
        self._nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._inferences: list[_Inference] = []
        self._users: list[list[int]] = []
        self._masks: list[int] = []
        self._derived: deque[int] = deque()
        self._stated: deque[int] = deque()
        self._complete = True
        self._allowed = None if within is None else set(map(id, within.axioms))
        self._names = set() if within is None else {*within.individuals, *constants}
        self.bits: dict[int, int] = {}
        """The bits of each axiom, by its id: hashing a rule is slow."""
        self._number(goal)

    def _number(self, node: Node) -> int:
        number = self._numbers[node] = len(self._nodes)
        self._nodes.append(node)
        self._users.append([])
        relation, row = node
        allowed = self._allowed
        if relation.given:
            axioms = relation.assumptions(row)
            if allowed is None or allowed.issuperset(map(id, axioms)):
                self._inferences.append(_Inference(number, (), axioms, None, ()))
        elif row in relation.stated and not isinstance(relation, AggregateCall):
            for axiom in relation.statements(row):
                if allowed is None or id(axiom) in allowed:
                    self._inferences.append(_Inference(number, (), (axiom,), None, ()))
            if relation.derivations:
                self._stated.append(number)
        else:
            self._derived.append(number)
        return number

    def gather(self, budget: int, breadth: int) -> None:
        """Expand up to `budget` facts, by up to `breadth` supports of each derivation.

        A stated fact is expanded only while nothing has been cut off, to find its other proofs.
        """
        derived, stated = self._derived, self._stated
        while budget and (derived or (stated and self._complete)):
            budget -= 1
            self._expand((derived or stated).popleft(), breadth)
        if derived or stated:
            self._complete = False

    def _expand(self, number: int, breadth: int) -> None:
        relation, row = self._nodes[number]
        numbers, inferences, users = self._numbers, self._inferences, self._users
        for derivation in self._ways(relation, row):
            axiom = derivation.axiom
            if self._allowed is None:
                supports = list(islice(derivation.supports(row), breadth))
                if len(supports) == breadth:
                    self._complete = False
            elif axiom is None or id(axiom) in self._allowed:
                supports = [
                    support
                    for support in derivation.supports_among(row, self._names)
                    if all(map(self._is_possible, support[: derivation.shown]))
                ]
            else:
                continue
            if supports:
                spend(_STEPS_PER_INFERENCE * len(supports), axiom)
            for support in supports:
                support = support[: derivation.shown]
                premises = [numbers[n] if n in numbers else self._number(n) for n in support]
                for premise in premises:
                    users[premise].append(len(inferences))
                axioms = () if axiom is None else (axiom,)
                inferences.append(_Inference(number, premises, axioms, derivation, support))

    def _ways(self, relation: Relation, row: Row) -> Sequence[Derivation]:
        """Along a chain, a turn into another relation at each link would fill a whole square."""
        ways = relation.derivations
        if self._keeps_to_chains:
            self._complete = False
            recursive = [way for way in ways if relation in way.reads()]
            if any(True for way in recursive for _ in way.supports(row)):
                return [way for way in ways if way in recursive or way.axiom is None]
        return ways

    def _is_possible(self, premise: Node) -> bool:
        """False for a premise that the allowed axioms plainly cannot give."""
        relation, row = premise
        for part in (row,) if relation.arity == 1 else row:
            if type(part) is str and part not in self._names:
                return False
        if relation.derivations or relation.given or self._allowed is None:
            return True
        return not self._allowed.isdisjoint(map(id, relation.statements(row)))

    def best(self, width: int) -> tuple[list[int], bool]:
        """Up to `width` small sets of axioms that give the goal; and whether there is no other.

        A graph with no choice in it needs no masks: -1 stands for all its axioms.
        """
        inferences = self._inferences
        if len({each.conclusion for each in inferences}) == len(inferences):
            return ([-1] if self.first_inferences(-1)[0] else []), self._complete
        self._assign_bits()
        masks, users = self._masks, self._users
        exact = self._complete
        labels: list[list[int]] = [[] for _ in self._nodes]
        missing = [len(each.premises) for each in inferences]
        queue = deque(at for at, count in enumerate(missing) if not count)
        queued = set(queue)
        while queue:
            at = queue.popleft()
            queued.remove(at)
            spend(_STEPS_PER_LABEL * width)
            conclusion, premises, _, _, _ = inferences[at]
            common, choices = masks[at], []
            for premise in premises:
                label = labels[premise]
                if len(label) == 1:
                    common |= label[0]
                else:
                    choices.append(label)
            sets = [common]
            for label in choices:
                sets, whole = _smallest([a | b for a in sets for b in label], width)
                exact &= whole
            before = labels[conclusion]
            if before:
                sets, whole = _smallest(before + sets, width)
                exact &= whole
                if sets == before:
                    continue
            labels[conclusion] = sets
            for user in users[conclusion]:
                if not before:
                    missing[user] -= 1
                if not missing[user] and user not in queued:
                    queued.add(user)
                    queue.append(user)
        return labels[0], exact

    def _assign_bits(self) -> None:
        bits, used = self.bits, 0
        for inference in self._inferences:
            mask = 0
            for axiom in inference.axioms:
                if id(axiom) not in bits:
                    weight = _ROUNDABOUT if type(axiom) in (Domain, Range) else 1
                    bits[id(axiom)] = weight << used
                    used += weight.bit_length()
                mask |= bits[id(axiom)]
            self._masks.append(mask)

    def first_inferences(self, mask: int) -> list[_Inference | None]:
        """For each fact that these axioms give, the last step of its shallowest proof."""
        inferences, users, masks = self._inferences, self._users, self._masks
        spend(5 * len(inferences))
        first: list[_Inference | None] = [None] * len(self._nodes)
        missing = [len(each.premises) for each in inferences]
        ready = [at for at, count in enumerate(missing) if not count]
        excluded = ~mask
        for at in ready:
            inference = inferences[at]
            if first[inference.conclusion] or (excluded and masks[at] & excluded):
                continue
            first[inference.conclusion] = inference
            for user in users[inference.conclusion]:
                missing[user] -= 1
                if not missing[user]:
                    ready.append(user)
        return first

    def argument(self, mask: int) -> Argument:
        """The proof of the goal from these axioms. Each axiom comes after those of its premises."""
        first: list[Any] = self.first_inferences(mask)
        proofs: dict[int, Proof] = {}
        axioms: dict[int, Axiom] = {}
        individuals: dict[str, None] = {}
        for number in post_order([0], lambda number: first[number].premises):
            inference = first[number]
            relation, row = self._nodes[number]
            proofs[number] = self._proof(inference, proofs)
            for axiom in inference.axioms:
                axioms[id(axiom)] = axiom
            for part in (row,) if relation.arity == 1 else row:
                if type(part) is str:
                    individuals[part] = None
        return Argument(proofs[0], tuple(axioms.values()), individuals)

    def _proof(self, inference: _Inference, proofs: dict[int, Proof]) -> Proof:
        number, premises, axioms, derivation, support = inference
        relation, row = self._nodes[number]
        if derivation is not None:
            return derivation.explain(row, support, [proofs[premise] for premise in premises])
        if relation.given:
            return relation.explain_given(relation.describe(row), axioms)
        axiom = axioms[0]
        conclusion = axiom if isinstance(axiom, tuple) else relation.describe(row)
        return Proof(conclusion, Step.ASSERTED, axiom)


def _smallest(sets: list[int], width: int) -> tuple[list[int], bool]:
    """The smallest sets that contain no other, and whether all of them fitted."""
    kept: list[int] = []
    for candidate in sorted(sorted(set(sets)), key=int.bit_count):
        for smaller in kept:
            if candidate & smaller == smaller:
                break
        else:
            if len(kept) == width:
                return kept, False
            kept.append(candidate)
    return kept, True
