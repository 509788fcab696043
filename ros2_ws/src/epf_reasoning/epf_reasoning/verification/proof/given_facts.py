"""The facts that a justification gives directly, and which of them each one rests on.

Reading looks its referents up here. Nothing is ever derived from a contradiction, so premises that
are inconsistent support no claim beyond their own.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import combinations, count

from epf_reasoning.language.generation.calculations import final_results
from epf_reasoning.language.generation.reasons import class_of
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Builtin, Fact
from epf_reasoning.model.iris import DIFFERENT_FROM, OWL, SAME_AS, THING, TYPE, XSD
from epf_reasoning.model.proofs import Justification, Proof, Step
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import boolean, value_of
from epf_reasoning.model.variables import every_atom
from epf_reasoning.traversal import reached
from epf_reasoning.verification.proof.first_order import MAX_COUNT, WITNESS


class Known:
    """The proof's facts and the context, closed under the axioms that have one premise."""

    def __init__(self, justification: Justification) -> None:
        self.fact = justification.fact
        self.axioms = justification.axioms
        self.steps: dict[Atom, Proof] = {}
        for step in justification.proof.walk():
            self.steps.setdefault(step.conclusion, step)
        self.facts: dict[Fact, None] = {}
        self._origins: dict[Fact, list[Fact]] = defaultdict(list)
        self._follows: dict[Atom | ax.Axiom, list[Fact]] = {}
        self._supports: dict[Atom, frozenset[Atom | ax.Axiom]] = {}
        self._witnesses = count()
        self._asserted = set(self.axioms)
        self._wider: dict[object, list[str]] = defaultdict(list)
        """The named classes that one axiom puts above each class."""
        self._including: list[tuple[ex.Property, ex.Property]] = []
        for axiom in self.axioms:
            self._including += ax.property_inclusions(axiom)
            for sub, sup in ax.class_inclusions(axiom):
                # Named superclasses only: an expression would need witnesses without end.
                self._wider[sub] += (each for each in ex.conjuncts(sup) if isinstance(each, str))
        stated = (*self.steps, *self.axioms, *justification.context.classes, self.fact)
        pending = [fact for fact in stated if isinstance(fact, Fact)]
        for axiom in self.axioms:
            if isinstance(axiom, ax.AllDifferent):
                mentioned = {term for fact in pending for term in fact}
                pairs = combinations([i for i in axiom.individuals if i in mentioned], 2)
                pending += [Fact(one, DIFFERENT_FROM, other) for one, other in pairs]
        for fact in pending:  # the list grows as it is read
            if fact not in self.facts:
                self.facts[fact] = None
                self._follows[fact] = list(self._consequences(fact))
                for consequence in self._follows[fact]:
                    self._origins[consequence].append(fact)
                pending += self._follows[fact]
        self._about: dict[object, list[Fact]] = defaultdict(list)
        for fact in self.facts:
            self._about[fact.subject].append(fact)
        self._concluded = self.entailed([self.fact])
        self.computed = {
            atom: step
            for atom, step in self.steps.items()
            if not isinstance(atom, Fact) or isinstance(atom.subject, Literal)
        }
        """The steps about values: built-ins, aggregates, and a value's place in a range."""
        inner = [atom for atom in every_atom(self.computed) if isinstance(atom, Fact)]
        ends = (end for fact in (*self.facts, *inner) for end in fact.ends)
        self.individuals = tuple(dict.fromkeys(end for end in ends if isinstance(end, str)))

    def about(self, subject: str, predicate: str | None = None) -> list[Fact]:
        """The facts of one individual."""
        return [f for f in self._about.get(subject, ()) if predicate in (None, f.predicate)]

    def classes(self, individual: str) -> list[str]:
        """The named classes of an individual."""
        found = (fact.object for fact in self.about(individual, TYPE))
        return [iri for iri in found if isinstance(iri, str) and not iri.startswith((OWL, XSD))]

    def truth(self, subject: str, predicate: str, value: bool) -> Fact | None:
        """The fact that gives a yes-or-no property this value."""
        for fact in self.about(subject, predicate):
            if isinstance(fact.object, Literal) and boolean(fact.object) is value:
                return fact
        return None

    def consequences(self, fact: Atom | ax.Axiom) -> list[Fact]:
        """What the fact gives alone, in one step."""
        return self._follows.get(fact, [])

    def is_derived(self, fact: Fact) -> bool:
        """Whether anything supports the fact."""
        step = self.steps.get(fact)
        return bool(step and step.premises) or bool(self.support(fact))

    def is_subclass(self, sub: ex.Expression, sup: ex.Expression) -> bool:
        """Whether the axioms lead up from one class to the other, through named classes."""
        return sub != sup and sup in reached([sub], lambda cls: self._wider.get(cls, ()))

    def comparisons(self, pair: set[Hashable]) -> Iterator[Builtin]:
        """The built-ins of the proof that have just these values as their two arguments."""
        for atom in self.computed:
            arguments = atom.arguments if isinstance(atom, Builtin) else ()
            found = {value_of(x) for x in arguments if isinstance(x, Literal)}
            if isinstance(atom, Builtin) and len(arguments) == 2 and found == pair:
                yield atom

    @cached_property
    def final_results(self) -> list[Builtin]:
        """The built-ins in which each step's calculation ends."""
        bodies = ([premise.conclusion for premise in step.premises] for step in self.steps.values())
        return list(dict.fromkeys(atom for body in bodies for atom in final_results(body)))

    @cached_property
    def narrower(self) -> dict[ex.Expression, None]:
        """The classes that may lie in another."""
        concluded = filter(None, map(class_of, self.steps.values()))
        return dict.fromkeys((*(sub for sub, _ in self._stated_inclusions), *concluded, THING))

    def wider(self, sub: ex.Expression) -> dict[ex.Expression, ax.Axiom]:
        """The classes in which this one may lie, each with an axiom behind that."""
        found = {sup: axiom for (own, sup), axiom in self._stated_inclusions.items() if own == sub}
        above = [atom for atom, step in self.steps.items() if sub in (THING, class_of(step))]
        for atom in reached(above, self._users.__getitem__):
            cls = class_of(step := self.steps[atom])
            if cls is None or cls == sub or step.step in (Step.MEMBERSHIP, Step.ASSERTED):
                continue
            if source := next((each.axiom for each in step.walk() if each.axiom), None):
                found.setdefault(cls, source)
        return found

    @cached_property
    def _stated_inclusions(self) -> dict[tuple[ex.Expression, ex.Expression], ax.Axiom]:
        found: dict[tuple[ex.Expression, ex.Expression], ax.Axiom] = {}
        for axiom in self.axioms:
            found |= dict.fromkeys(ax.class_inclusions(axiom), axiom)
            if isinstance(axiom, ax.Domain):
                found[ex.Some(axiom.property, THING), axiom.domain] = axiom
        return found

    @cached_property
    def _users(self) -> dict[Atom, list[Atom]]:
        """For each step, those that have it as a premise."""
        users: dict[Atom, list[Atom]] = defaultdict(list)
        for atom, step in self.steps.items():
            for premise in step.premises:
                users[premise.conclusion].append(atom)
        return users

    def is_conclusion(self, claim: Atom | ax.Axiom) -> bool:
        """Whether the claim is the given fact, or the same in other words."""
        if claim == self.fact:
            return True
        return claim in self._concluded and self.fact in self.entailed([claim])

    def entailed(self, facts: Iterable[Atom | ax.Axiom]) -> set[Atom | ax.Axiom]:
        """These facts, and what each gives alone: its superclasses, its inverse, and so on."""
        return set(reached(facts, self.consequences))

    def support(self, atom: Atom) -> frozenset[Atom | ax.Axiom]:
        """The steps and axioms below the atom. Anything stated may support the given fact."""
        if atom not in self._supports:
            self._supports[atom] = frozenset()  # inverses are each other's origin
            found: set[Atom | ax.Axiom] = set()
            if atom in self.steps:
                for step in self.steps[atom].walk():
                    found |= {step.conclusion, step.axiom or step.conclusion}
            elif isinstance(atom, Fact) and atom not in self._asserted:
                for origin in self._origins[atom]:
                    found |= {origin, *self.support(origin)}
            if atom == self.fact:
                found |= set(self.axioms)
            self._supports[atom] = frozenset(found - {atom})
        return self._supports[atom]

    def _consequences(self, fact: Fact) -> Iterator[Fact]:
        subject, predicate, value = fact
        if not isinstance(subject, str):
            return
        if predicate == TYPE:
            yield from self._unfold(fact, subject)
        elif predicate in (SAME_AS, DIFFERENT_FROM) and isinstance(value, str):
            yield Fact(value, predicate, subject)
        if predicate == TYPE:
            yield from (Fact(subject, TYPE, cls) for cls in self._wider.get(value, ()))
        elif isinstance(value, str | Literal):
            for narrow, wide in self._including:
                if narrow == predicate:
                    yield from _link(subject, wide, value)
                elif narrow == ex.Inverse(predicate) and isinstance(value, str):
                    yield from _link(value, wide, subject)

    def _unfold(self, fact: Fact, subject: str) -> Iterator[Fact]:
        """What being in an expression says, unless the proof built it from such facts."""
        if fact in self.steps and self.steps[fact].step is Step.MEMBERSHIP:
            return
        match fact.object:
            case ex.And(operands):
                yield from (Fact(subject, TYPE, operand) for operand in operands)
            case ex.HasValue(prop, value):
                yield from _link(subject, prop, value)
            case ex.HasSelf(prop):
                yield from _link(subject, prop, subject)
            case ex.Some(prop, filler):
                yield from self._witness(subject, prop, filler, 1)
            case ex.Cardinality("min" | "exactly", number, prop, filler) if number <= MAX_COUNT:
                yield from self._witness(subject, prop, filler or THING, number)

    def _witness(
        self, subject: str, prop: ex.Property, filler: ex.Expression, number: int
    ) -> Iterator[Fact]:
        made = [f"{WITNESS}{next(self._witnesses)}" for _ in range(number)]
        for witness in made:
            yield from _link(subject, prop, witness)
            yield Fact(witness, TYPE, filler)
        yield from (Fact(one, DIFFERENT_FROM, other) for one, other in combinations(made, 2))


def _link(subject: str, prop: ex.Property, value: str | Literal) -> Iterator[Fact]:
    if isinstance(prop, str):
        yield Fact(subject, prop, value)
    elif isinstance(value, str):
        yield Fact(value, prop.property, subject)
