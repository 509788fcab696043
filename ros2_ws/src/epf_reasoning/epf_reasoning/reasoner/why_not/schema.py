"""The schema read backwards: for each class and property, what could conclude it or rule it out."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise, permutations
from typing import Any, Generic, NamedTuple, TypeVar, cast

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model import variables
from epf_reasoning.model.axioms import Atom, Fact, relate
from epf_reasoning.model.expressions import conjuncts
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.values import value_of
from epf_reasoning.reasoner import datatypes
from epf_reasoning.traversal import reached

Node = TypeVar("Node", bound=Hashable)

_X, _Y = Variable("x"), Variable("y")


@dataclass(frozen=True, slots=True)
class Local(Variable):
    """A variable that occurs only inside an aggregate, so the search never binds it."""


class Role(NamedTuple):
    """A property, read forwards or backwards."""

    property: str
    forward: bool = True

    @staticmethod
    def of(prop: ex.Property) -> "Role":
        """The role of a property expression."""
        return Role(prop) if isinstance(prop, str) else Role(prop.property, False)

    def flipped(self) -> "Role":
        """The same property, read the other way."""
        return Role(self.property, not self.forward)

    def fact(self, start: Term, end: Term) -> Fact:
        """The fact that the role leads from one term to the other."""
        return Fact(start, self.property, end) if self.forward else Fact(end, self.property, start)


class Clause(NamedTuple):
    """One way to conclude something.

    A defining clause is a rule, a definition or a chain for its head. Any other gives the head
    as a side effect, as `Mug SubClassOf hasColour value red` gives a colour.
    """

    head: Fact
    ends: tuple[Term, ...]
    """The head's member, or its two ends in the direction of the role that it is listed under."""
    body: tuple[Atom, ...]
    defining: bool = True
    recursive: bool = False


class Hierarchy(Generic[Node]):
    """The reflexive and transitive closure of `sub -> sup`, nearest first."""

    def __init__(self) -> None:
        self._edges: dict[tuple[Node, bool], list[Node]] = defaultdict(list)
        self._closed: dict[tuple[Node, bool], dict[Node, None]] = {}

    def add(self, sub: Node, sup: Node) -> None:
        """Add an edge. All edges come before the first question."""
        self._edges[sub, True].append(sup)
        self._edges[sup, False].append(sub)

    def above(self, node: Node) -> dict[Node, None]:
        """What the node implies."""
        return self._closure(node, True)

    def below(self, node: Node) -> dict[Node, None]:
        """What implies the node."""
        return self._closure(node, False)

    def _closure(self, node: Node, upwards: bool) -> dict[Node, None]:
        if (node, upwards) not in self._edges:
            return {node: None}
        if (node, upwards) not in self._closed:
            onward = self._edges.get
            self._closed[node, upwards] = reached([node], lambda n: onward((n, upwards), ()))
        return self._closed[node, upwards]


class Schema:
    """An index of the axioms that are not facts. It is built once for each state of them."""

    def __init__(self, axioms: Iterable[ax.Axiom]) -> None:
        self.classes: Hierarchy[ex.Expression] = Hierarchy()
        self.roles: Hierarchy[Role] = Hierarchy()
        self.datatypes: dict[str, ex.Expression] = {}
        self.data_properties: set[str] = set()
        self.disjoint: dict[ex.Expression, list[ex.Expression]] = defaultdict(list)
        self.disjoint_roles: dict[Role, list[Role]] = defaultdict(list)
        self.companions: dict[ex.Expression, set[ex.Expression]] = defaultdict(set)
        """For each class, those that some condition asks of the same thing."""
        self._denied: set[Hashable] = set()
        self._traits: set[tuple[Role, str]] = set()
        self._domains: dict[Role, list[ex.Expression]] = defaultdict(list)
        self._clauses: dict[str | Role, list[Clause]] = defaultdict(list)
        self._sourced: dict[tuple[str | Role, bool], bool] = {}
        self._ways: dict[str | Role, list[Clause]] = {}
        for symmetric in (SAME_AS, DIFFERENT_FROM):
            self._include(Role(symmetric), Role(symmetric, False))
        for axiom in axioms:
            self._read(axiom)

    def ways_to(self, goal: str | Role) -> list[Clause]:
        """The clauses that conclude a class or a role, or one below it. Only its own define it."""
        if goal not in self._ways:
            hierarchy: Hierarchy[Any] = self.roles if isinstance(goal, Role) else self.classes
            below, above = hierarchy.below(goal), hierarchy.above(goal)
            same = {each for each in below if each in above}
            names = {each.property if isinstance(each, Role) else each for each in same}
            self._ways[goal] = [
                clause._replace(
                    defining=clause.defining and source in same,
                    recursive=any(not names.isdisjoint(entities(a)) for a in clause.body),
                )
                for source in below
                for clause in self._clauses.get(source, ())
                if not self._is_covering(clause)
            ]
        return self._ways[goal]

    def has_other_sources(self, goal: str | Role, links: bool = True) -> bool:
        """Whether a domain, or a narrower term that no clause defines, could give the goal."""
        if (goal, links) not in self._sourced:
            hierarchy: Hierarchy[Any] = self.roles if isinstance(goal, Role) else self.classes
            below, above = hierarchy.below(goal), hierarchy.above(goal)
            narrower = (each for each in below if each not in above)
            undefined = any(not any(w.defining for w in self.ways_to(n)) for n in narrower)
            by_domain = any(each in below for kinds in self._domains.values() for each in kinds)
            self._sourced[goal, links] = by_domain or (undefined and (links or type(goal) is str))
        return self._sourced[goal, links]

    def is_recursive(self, role: Role) -> bool:
        """Whether a rule or a chain concludes the role from itself."""
        return any(way.defining and way.recursive for way in self.ways_to(role))

    def denies(self, fact: Fact) -> bool:
        """Whether a negative assertion rules a link out."""
        wider = self.roles.above(Role(fact.predicate)) if self._denied else ()
        return any(_by_value(role.fact(*terms_of(fact))) in self._denied for role in wider)

    def has(self, role: Role, trait: str) -> bool:
        """Whether a trait that sub-properties inherit, such as Functional, applies."""
        return any((wider, trait) in self._traits for wider in self.roles.above(role))

    def is_transitive(self, role: Role) -> bool:
        """Whether the role, or one equivalent to it, is transitive."""
        below = self.roles.below(role)
        return any(r in below and (r, "Transitive") in self._traits for r in self.roles.above(role))

    def domains(self, role: Role) -> list[ex.Expression]:
        """What each thing that the role starts from is."""
        return [each for wider in self.roles.above(role) for each in self._domains.get(wider, ())]

    def is_data_range(self, expression: ex.Expression) -> bool:
        """Whether the expression is about values rather than individuals."""
        return datatypes.is_data_range(expression, self.datatypes.__contains__)

    def _is_covering(self, clause: Clause) -> bool:
        """`Person = Man or Woman` only lists the subclasses, where those are defined from it."""
        match clause.body:
            case (Fact(_, _, ex.Or(operands)),) if clause.head.predicate == TYPE:
                return all(class_of(clause.head) in self.classes.above(each) for each in operands)
        return False

    def _read(self, axiom: ax.Axiom) -> None:
        for narrow, wide in ax.class_inclusions(axiom):
            self._subclass(narrow, wide)
        match axiom:
            case ax.Rule(body, head):
                outer = variables.visible(body)
                local = {v: Local(v.name) for v in variables.variables(*body) if v not in outer}
                body = tuple(variables.substitute(atom, local) for atom in body)
                for atom in head:
                    if isinstance(atom, Fact):
                        self._conclude(atom, body, True)
            case ax.DisjointClasses(classes) | ax.DisjointUnion(_, classes):
                self._exclude(classes)
            case ax.HasKey(owner, properties):
                shared = [(Role.of(p), Variable(f"key{n}")) for n, p in enumerate(properties)]
                keys = [role.fact(each, key) for role, key in shared for each in (_X, _Y)]
                body = (Fact(_X, TYPE, owner), Fact(_Y, TYPE, owner), *keys)
                self._conclude(Fact(_X, SAME_AS, _Y), body, False)
            case ax.NegativeFact(fact):
                self._denied.add(_by_value(fact))
            case ax.DatatypeDefinition(name, data_range):
                self.datatypes[name] = data_range
            case ax.Declaration(name, "DataProperty"):
                self.data_properties.add(name)
            case _:
                self._read_property(axiom)

    def _read_property(self, axiom: ax.Axiom) -> None:
        for narrow, wide in ax.property_inclusions(axiom):
            self._include(Role.of(narrow), Role.of(wide))
        match axiom:
            case ax.PropertyChain(chain, sup):
                stops = [Variable(f"x{n}") for n in range(len(chain) + 1)]
                hops = zip(map(Role.of, chain), pairwise(stops), strict=True)
                body = tuple(role.fact(*ends) for role, ends in hops)
                self._conclude(relate(stops[0], sup, stops[-1]), body, True)
            case ax.DisjointProperties(properties):
                for one, other in permutations(map(Role.of, properties), 2):
                    self.disjoint_roles[one].append(other)
                    self.disjoint_roles[one.flipped()].append(other.flipped())
            case ax.Domain(prop, domain):
                self._domains[Role.of(prop)] += conjuncts(domain)
            case ax.Range(prop, values):
                self._domains[Role.of(prop).flipped()] += conjuncts(values)
            case ax.Characteristic(prop, "Functional"):
                self._traits.add((Role.of(prop), "Functional"))
            case ax.Characteristic(prop, "InverseFunctional"):
                self._traits.add((Role.of(prop).flipped(), "Functional"))
            case ax.Characteristic(prop, trait):
                self._traits |= {(Role.of(prop), trait), (Role.of(prop).flipped(), trait)}

    def _include(self, sub: Role, sup: Role) -> None:
        self.roles.add(sub, sup)
        self.roles.add(sub.flipped(), sup.flipped())

    def _exclude(self, classes: Iterable[ex.Expression]) -> None:
        for one, other in permutations(classes, 2):
            self.disjoint[one].append(other)

    def _subclass(self, sub: ex.Expression, sup: ex.Expression) -> None:
        named = isinstance(sub, str)
        for part in conjuncts(sup):
            if isinstance(part, ex.Not):
                self._exclude((sub, part.operand))
            if named:
                self.classes.add(sub, part)
            if not (named and isinstance(part, str)):
                self._conclude(Fact(_X, TYPE, part), (Fact(_X, TYPE, sub),), not named)

    def _conclude(self, head: Fact, body: tuple[Atom, ...], defining: bool) -> None:
        subject, predicate, value = head
        if predicate != TYPE:
            if any(ax.made_transitive(ax.Rule(each, (head,))) for each in (body, body[::-1])):
                self._read_property(ax.Characteristic(predicate, "Transitive"))
                return
            clause = Clause(head, terms_of(head), flatten(body), defining)
            self._clauses[Role(predicate)].append(clause)
            self._clauses[Role(predicate, False)].append(clause._replace(ends=clause.ends[::-1]))
            self._note_companions(clause.body)
            return
        match value:
            case str():
                self._clauses[value].append(Clause(head, (subject,), flatten(body), defining))
                self._note_companions(flatten(body))
            case ex.And(operands):
                for operand in operands:
                    self._conclude(Fact(subject, TYPE, operand), body, defining)
            case ex.HasValue(prop, filler):
                self._conclude(relate(subject, prop, filler), body, defining)
            case ex.HasSelf(prop):
                self._conclude(relate(subject, prop, subject), body, defining)
            case ex.Only(prop, filler):
                end = Variable(f"value{len(body)}")
                link = relate(subject, prop, end)
                self._conclude(Fact(end, TYPE, filler), (*body, link), False)

    def _note_companions(self, body: Iterable[Atom]) -> None:
        asked: dict[Term, list[ex.Expression]] = defaultdict(list)
        for atom in body:
            if not isinstance(atom, Fact) or atom.predicate != TYPE:
                continue
            match atom.object:
                case str() if atom.object != THING:
                    asked[atom.subject].append(atom.object)
                case ex.Some(_, filler) | ex.Cardinality(filler=filler) if filler:
                    self._note_companions(flatten([Fact(_X, TYPE, filler)]))
        for classes in asked.values():
            for one, other in permutations(classes, 2):
                self.companions[one].add(other)


def terms_of(atom: Atom) -> tuple[Term, ...]:
    """The individuals, values and variables that an atom is about."""
    if isinstance(atom, ax.Aggregate):
        return tuple(v for v in variables.variables(atom) if not isinstance(v, Local))
    return atom.ends if isinstance(atom, Fact) else atom.arguments


def class_of(fact: Fact) -> ex.Expression:
    """The class of a membership."""
    return cast("ex.Expression", fact.object)


def flatten(body: Iterable[Atom]) -> tuple[Atom, ...]:
    """The same conditions, with each intersection taken apart."""
    atoms: list[Atom] = []
    for atom in body:
        if isinstance(atom, Fact) and isinstance(atom.object, ex.And):
            atoms += (Fact(atom.subject, TYPE, part) for part in conjuncts(atom.object))
        else:
            atoms.append(atom)
    return tuple(atoms)


def _by_value(fact: Fact) -> Hashable:
    return (*fact[:2], value_of(fact.object)) if isinstance(fact.object, Literal) else fact
