"""Generates the benchmark's questions: a random scene for each rule, justified by the reasoner."""

import dataclasses
import random
from collections.abc import Sequence

from epf_reasoning.bench.question_set import COMPLEXITIES, Item
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import INTEGER, TYPE
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal, Variable, local_name
from epf_reasoning.model.variables import substitute
from epf_reasoning.ontology.loader import load
from epf_reasoning.reasoner.builtins import registry
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.resources import bundled
from epf_reasoning.verbalizer.fewshot import CONDITIONS, pose

_NAMESPACE = "urn:epf:benchmark#"
_CONSONANTS = "bdfhjpqrtvwxz"  # these spell no word and no unit
_LIKELY = {
    "grasp": {"Robot", "Basket", "Bottle", "Jar", "Kettle", "Mug", "Pan", "Pot"},
    "lift": {"Robot", "Basket", "Bin", "Box", "Crate", "Pot", "Tray", "Handle", "Rim"},
    "push": {"Robot", "Bin", "Chair", "Crate", "Fridge", "Trolley"},
    "perceive": {"Robot", "Bottle", "Box", "Carton", "Crate", "Jar"},
}
"""The classes to draw from, where a rule leaves the choice: nobody pushes a spoon on wheels."""


def generate(seed: int = 0, variations: int = 20) -> list[Item]:
    """Each rule of the robot ontology, at each complexity, in each variation and condition."""
    ontology = load([bundled("robot.ttl")]).axioms
    items: list[Item] = []
    for level, complexity in enumerate(COMPLEXITIES):
        schema = [_simplified(axiom, level / (len(COMPLEXITIES) - 1)) for axiom in ontology]
        reasoner = Reasoner(schema, unique_names=True)
        for rule in (axiom for axiom in schema if isinstance(axiom, ax.Rule)):
            assert isinstance(rule.head[0], ax.Fact)
            action = local_name(rule.head[0].predicate).removeprefix("can").lower()
            for variation in range(variations):
                key = f"{seed} {action} {complexity} {variation}"
                scene = _Scene(reasoner, random.Random(key), _LIKELY.get(action, set()), level > 0)
                found = scene.justify(rule)
                items += (
                    Item(action, complexity, variation, condition, pose(found, condition, key))
                    for condition in CONDITIONS
                )
    return items


def _main_first(operands: Sequence[ex.Expression]) -> list[ex.Expression]:
    """A conjunction is mainly about its named class, or else about its largest operand."""
    return sorted(operands, key=lambda o: (not isinstance(o, str), -len(list(entities(o)))))


def _side_conditions(expression: ex.Expression | None) -> list[ex.Expression]:
    """The conjuncts that a definition can do without, outermost first."""
    if isinstance(expression, ex.And):
        main, *others = _main_first(expression.operands)
        return others + _side_conditions(main)
    return (
        _side_conditions(expression.filler)
        if isinstance(expression, ex.Some | ex.Cardinality)
        else []
    )


def _without(expression: ex.Expression, dropped: Sequence[ex.Expression]) -> ex.Expression:
    if isinstance(expression, ex.And):
        kept = [_without(each, dropped) for each in expression.operands if each not in dropped]
        return ex.combine(ex.And, kept)
    if isinstance(expression, ex.Some | ex.Cardinality) and expression.filler is not None:
        return dataclasses.replace(expression, filler=_without(expression.filler, dropped))
    return expression


def _simplified(axiom: ax.Axiom, share: float) -> ax.Axiom:
    """A definition with only this share of its side conditions."""
    if not isinstance(axiom, ax.EquivalentClasses):
        return axiom
    optional = _side_conditions(axiom.right)
    dropped = optional[int(len(optional) * share) :]
    return ax.EquivalentClasses(axiom.left, _without(axiom.right, dropped))


class _Scene:
    """Asserts the facts that make a rule fire, using the individuals it has where they suit."""

    def __init__(
        self, reasoner: Reasoner, chance: random.Random, likely: set[str], chains: bool
    ) -> None:
        self._reasoner, self._chance, self._likely, self._chains = reasoner, chance, likely, chains
        self._facts: list[ax.Fact] = []
        self._individuals: list[str] = []
        self._kinds: dict[str, str] = {}

    def justify(self, rule: ax.Rule) -> Justification:
        """The justification of the rule's head. The reasoner is left as it was."""
        head = rule.head[0]
        assert isinstance(head, ax.Fact)
        bound: dict[object, str | Literal] = {head.subject: self._new(), head.object: self._new()}
        bound.update(self._numbers([a for a in rule.body if isinstance(a, ax.Builtin)]).items())
        for atom in (atom for atom in rule.body if isinstance(atom, ax.Fact)):
            if atom.subject not in bound:
                members = self._members(atom.object) if isinstance(atom.object, str) else []
                bound[atom.subject] = members[0] if members else self._new()
            subject = bound[atom.subject]
            assert isinstance(subject, str)
            if atom.predicate == TYPE:
                assert not isinstance(atom.object, Literal | Variable)
                self._make(subject, atom.object)
            else:
                value = bound[atom.object] = bound.get(atom.object) or self._new()
                self._link(subject, atom.predicate, value, rule)
        found = self._reasoner.justify(
            ax.Fact(bound[head.subject], head.predicate, bound[head.object])
        )
        assert found is not None and self._reasoner.consistent, rule
        self._reasoner.update(remove=self._facts)
        return found

    def _numbers(self, comparisons: Sequence[ax.Builtin]) -> dict[Variable, Literal]:
        """Random whole numbers that pass the comparisons."""
        variables = [t for each in comparisons for t in each.arguments if isinstance(t, Variable)]
        while True:
            drawn = {
                variable: Literal(str(self._chance.randint(2, 99)), INTEGER)
                for variable in variables
            }
            if all(registry.holds(substitute(each, drawn)) for each in comparisons):
                return drawn

    def _new(self) -> str:
        letters = self._chance.choices(_CONSONANTS, k=self._chance.randint(1, 5))
        if (name := _NAMESPACE + "".join(letters)) in self._individuals:
            return self._new()
        self._individuals.append(name)
        return name

    def _assert(self, fact: ax.Fact) -> None:
        if not self._reasoner.holds(fact):
            self._facts.append(fact)
            self._reasoner.update(add=[fact])

    def _members(self, kind: str) -> list[str]:
        return [x for x in self._individuals if self._reasoner.holds(ax.Fact(x, TYPE, kind))]

    def _values(self, subject: str, link: ex.Property) -> list[str]:
        return [x for x in self._individuals if self._reasoner.holds(ax.relate(subject, link, x))]

    def _make(self, individual: str, expression: ex.Expression | None) -> None:
        """Make the individual a member of the class."""
        match expression:
            case str() if self._reasoner.holds(ax.Fact(individual, TYPE, expression)):
                pass
            case str():
                for axiom in self._reasoner.schema:
                    if isinstance(axiom, ax.EquivalentClasses) and axiom.left == expression:
                        return self._make(individual, axiom.right)
                self._assert(ax.Fact(individual, TYPE, self._kind(expression)))
            case ex.And(operands):
                for operand in _main_first(operands):
                    self._make(individual, operand)
            case ex.HasValue(link, value):
                self._assert(ax.relate(individual, link, value))
            case ex.Some(link, filler) | ex.Cardinality("min", _, link, filler):
                count = expression.count if isinstance(expression, ex.Cardinality) else 1
                main = _main_first(filler.operands)[0] if isinstance(filler, ex.And) else filler
                suited = self._members(main) if isinstance(main, str) else self._individuals
                values = [value for value in self._values(individual, link) if value in suited]
                for value in (values + [self._new() for _ in range(count - len(values))])[:count]:
                    self._assert(ax.relate(individual, link, value))
                    self._make(value, filler)
        return None

    def _kind(self, general: str) -> str:
        """A most specific class below this one; the same for all its members in one scene."""
        if general not in self._kinds:
            leaves = sorted(self._leaves(general))
            likely = [leaf for leaf in leaves if local_name(leaf) in self._likely]
            self._kinds[general] = self._chance.choice(likely or leaves)
        return self._kinds[general]

    def _leaves(self, general: str) -> set[str]:
        below = [
            axiom.sub
            for axiom in self._reasoner.schema
            if isinstance(axiom, ax.SubClassOf)
            and axiom.sup == general
            and isinstance(axiom.sub, str)
        ]
        return {leaf for sub in below for leaf in self._leaves(sub)} or {general}

    def _link(self, subject: str, link: str, value: str | Literal, rule: ax.Rule) -> None:
        """Relate two things: through the property's chain, if it has one and chains are in use."""
        chains = (
            a for a in self._reasoner.schema if isinstance(a, ax.PropertyChain) and a.sup == link
        )
        if not self._chains or not isinstance(value, str) or not (found := next(chains, None)):
            self._assert(ax.Fact(subject, link, value))
            return
        *steps, last = found.chain
        for index, step in enumerate(steps, 1):
            # Reuse a part that the object already has, as when a rule asks for a scannable code.
            known = [x for wide in self._wider(step) for x in self._values(subject, wide)]
            if index == len(steps):
                known += [
                    x
                    for wide in self._wider(last)
                    for x in self._values(value, ex.inverse_of(wide))
                ]
            # Of the robot's components, the one that the rule speaks of is its camera.
            named = {x for kind in entities(rule) for x in self._members(kind)} if known else set()
            reached = max(known, key=named.__contains__) if known else self._new()
            self._assert(ax.relate(subject, step, reached))
            subject = reached
        self._assert(ax.relate(subject, last, value))

    def _wider(self, link: ex.Property) -> list[ex.Property]:
        schema = self._reasoner.schema
        return [a.sup for a in schema if isinstance(a, ax.SubPropertyOf) and a.sub == link]
