"""Whether conclusions follow from a knowledge base. What is not shown to follow is given back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Axiom, Fact, relate
from epf_reasoning.model.iris import DIFFERENT_FROM, NOTHING, SAME_AS, THING, TYPE
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.entails.refutation import Refuter
from epf_reasoning.reasoner.why_not.schema import class_of


def entails(reasoner: Reasoner, conclusions: Sequence[Axiom]) -> list[Axiom]:
    """The conclusions that are not shown to follow, in their order. The reasoner is unchanged.

    An anonymous individual stands for "something", the same thing in each assertion that has it.
    Declarations and annotations say nothing, and always follow. A contradiction entails anything.
    """
    if not reasoner.consistent:
        return []
    prover = _Prover(reasoner)
    failing: set[Axiom] = set()
    for group, anonymous in _grouped(conclusions):
        if not (prover.exists(group, anonymous) if anonymous else prover.proves(group[0])):
            failing.update(group)
    return [conclusion for conclusion in conclusions if conclusion in failing]


def _grouped(conclusions: Sequence[Axiom]) -> Iterator[tuple[list[Axiom], set[str]]]:
    """The conclusions, in groups that are tied together by their anonymous individuals.

    One that also stands anywhere else than at the end of a fact is taken as a name. That asks
    for more than the conclusion does, so it cannot prove too much.
    """
    logical = [each for each in dict.fromkeys(conclusions) if not _says_nothing(each)]
    fixed: set[str] = set()
    for each in logical:
        if not isinstance(each, Fact):
            fixed.update(entities(each))
        elif each.predicate == TYPE:
            fixed.update(entities(class_of(each)))
    users: dict[str, list[Axiom]] = defaultdict(list)
    for each in logical:
        names = [name for name in entities(each) if name.startswith("_:") and name not in fixed]
        for name in names:
            users[name].append(each)
        if not names:
            yield [each], set()
    while users:
        queue = [next(iter(users))]
        group: dict[Axiom, None] = {}
        for name in queue:
            for each in users.pop(name, ()):
                group[each] = None
                queue += (other for other in entities(each) if other in users)
        yield list(group), set(queue)


def _says_nothing(axiom: Axiom) -> bool:
    if isinstance(axiom, ax.Opaque):
        return not axiom.reason
    return isinstance(axiom, ax.Declaration | ax.Annotation)


class _Prover:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner

    @cached_property
    def _refuter(self) -> Refuter:
        return Refuter(self._reasoner)

    def proves(self, axiom: Axiom) -> bool:
        """Whether an axiom holds, or each way for it to be false is contradictory."""
        if self._reasoner.is_asserted(axiom):
            return True
        match axiom:
            case Fact() if self._reasoner.holds(axiom):
                return True
            case Fact(subject, predicate, value) if predicate == TYPE:
                if value == THING:
                    return True
                if isinstance(value, ex.And):
                    return all(self.proves(Fact(subject, TYPE, o)) for o in value.operands)
            case Fact(str(subject), predicate, str() | Literal() as value):
                # A file of conclusions seldom declares which properties are annotations.
                if self._reasoner.is_asserted(ax.Annotation(subject, predicate, value)):
                    return True
            case ax.AllDifferent(individuals):
                pairs = combinations(individuals, 2)
                return all(self.proves(Fact(one, DIFFERENT_FROM, other)) for one, other in pairs)
        exceptions = self._exceptions(axiom)
        return exceptions is not None and all(map(self._refuter.refutes, exceptions))

    def exists(self, group: Sequence[Axiom], anonymous: set[str]) -> bool:
        """Whether something fits the facts: supposing that nothing does is contradictory."""
        names: dict[object, Variable] = {name: Variable(name[2:]) for name in sorted(anonymous)}
        facts = [each for each in group if isinstance(each, Fact)]
        body = tuple(Fact(names.get(s, s), p, names.get(o, o)) for s, p, o in facts)
        anything = Fact(self._refuter.fresh(), TYPE, THING)  # in OWL, something exists
        denial = ax.Rule(body, (Fact(next(iter(names.values())), TYPE, NOTHING),))
        return self._refuter.refutes([denial, anything])

    def _exceptions(self, axiom: Axiom) -> Iterable[Sequence[Axiom]] | None:
        """The ways for an axiom to be false, of anything at all; None if they cannot be listed."""
        x = self._refuter.fresh()
        match axiom:
            case Fact():
                return [[_denial(axiom)]]
            case ax.NegativeFact(fact):
                return [[fact]]
        outside: list[Sequence[Axiom]] = [
            [Fact(x, TYPE, sub), Fact(x, TYPE, ex.Not(sup))]
            for sub, sup in ax.class_inclusions(axiom)
        ]
        match axiom:
            case ax.DisjointClasses(classes) | ax.DisjointUnion(_, classes):
                pairs = combinations(classes, 2)
                return [*([Fact(x, TYPE, a), Fact(x, TYPE, b)] for a, b in pairs), *outside]
        return outside or self._property_exceptions(axiom, x)

    def _property_exceptions(self, axiom: Axiom, x: str) -> Iterable[Sequence[Axiom]] | None:
        refuter = self._refuter
        is_data = any(map(refuter.is_data_property, entities(axiom)))
        y, z = (refuter.fresh_value() if is_data else refuter.fresh() for _ in range(2))
        if inclusions := ax.property_inclusions(axiom):
            return [[relate(x, sub, y), _denial(relate(x, sup, y))] for sub, sup in inclusions]
        match axiom:
            case ax.DisjointProperties(properties):
                return [[relate(x, p, y), relate(x, q, y)] for p, q in combinations(properties, 2)]
            case ax.Domain(prop, domain):
                return [[relate(x, prop, y), Fact(x, TYPE, ex.Not(domain))]]
            case _ if is_data:
                return None
            case ax.Range(prop, kind) if not refuter.is_data_range(kind):
                return [[relate(x, prop, y), Fact(y, TYPE, ex.Not(kind))]]
            case ax.PropertyChain(chain, sup):
                stops = [x, *(refuter.fresh() for _ in chain)]
                hops = [relate(a, p, b) for p, (a, b) in zip(chain, pairwise(stops), strict=True)]
                return [[*hops, _denial(relate(x, sup, stops[-1]))]]
            case ax.Characteristic(p, trait):
                apart = Fact(y, DIFFERENT_FROM, z)
                exceptions: dict[str, list[Axiom]] = {
                    "Functional": [relate(x, p, y), relate(x, p, z), apart],
                    "InverseFunctional": [relate(y, p, x), relate(z, p, x), apart],
                    "Transitive": [relate(x, p, y), relate(y, p, z), _denial(relate(x, p, z))],
                    "Asymmetric": [relate(x, p, y), relate(y, p, x)],
                    "Reflexive": [Fact(x, TYPE, THING), _denial(relate(x, p, x))],
                    "Irreflexive": [relate(x, p, x)],
                }
                return [exceptions[trait]]
        return None


def _denial(fact: Fact) -> Axiom:
    opposite = {SAME_AS: DIFFERENT_FROM, DIFFERENT_FROM: SAME_AS}.get(fact.predicate)
    return fact._replace(predicate=opposite) if opposite else ax.denial_of(fact)
