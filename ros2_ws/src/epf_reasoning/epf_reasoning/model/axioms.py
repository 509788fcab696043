"""Axioms: everything that an ontology can state. `str()` gives the justification notation."""

import typing
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeAlias

from epf_reasoning.model.expressions import Expression, Not, Or, Property, inverse_of, iri_of
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.render import Namer, render, render_all
from epf_reasoning.model.terms import Literal, Term, Variable, local_name

_KEYWORDS = {TYPE: "Type", SAME_AS: "SameAs", DIFFERENT_FROM: "DifferentFrom"}


class _Statement:
    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]
    notation: ClassVar[str]
    """How the statement is written, with `{}` for each of its fields in turn."""

    def text(self, name: Namer) -> str:
        """The statement, with each IRI shortened by `name`."""
        fields = (getattr(self, each) for each in self.__match_args__)
        parts = (render_all(each if type(each) is tuple else [each], name) for each in fields)
        return self.notation.format(*parts)

    def __str__(self) -> str:
        return self.text(local_name)


class Fact(NamedTuple):
    """`subject predicate object`; with variables, a pattern or an atom of a rule.

    Membership has the predicate `TYPE` and an expression as its object. Equality and inequality
    have `SAME_AS` and `DIFFERENT_FROM`. A tuple, because a scene holds a million of them.
    """

    subject: Term
    predicate: str
    object: Term | Expression

    @property
    def ends(self) -> tuple[Term, ...]:
        """What it is about: a membership's member, or both ends of a link."""
        return self[:1] if self.predicate == TYPE else self[::2]  # type: ignore[return-value]

    @property
    def asked_place(self) -> int:
        """Where a pattern's answers stand: 0 if its subject is a variable, else 2, the object."""
        return 0 if isinstance(self.subject, Variable) else 2

    def has_variable(self) -> bool:
        """Whether it is a pattern, rather than a fact that can be asserted."""
        return Variable in (type(self[0]), type(self[1]), type(self[2]))

    def text(self, name: Namer) -> str:
        """`mug_1|Type|Mug`"""
        subject, predicate, value = self
        if type(subject) is str and type(predicate) is str:  # the usual case, kept quick
            end = name(value) if type(value) is str else render(value, name)
            return f"{name(subject)}|{_KEYWORDS.get(predicate) or name(predicate)}|{end}"
        verb = _KEYWORDS.get(predicate) or render(predicate, name)
        return f"{render(subject, name)}|{verb}|{render(value, name)}"

    def __str__(self) -> str:
        return self.text(local_name)


def relate(start: Term, prop: Property, end: Term) -> Fact:
    """The fact for a property, or for its inverse."""
    return Fact(start, prop, end) if isinstance(prop, str) else Fact(end, prop.property, start)


@dataclass(frozen=True, slots=True)
class Builtin(_Statement):
    """A SWRL built-in, by IRI, applied to arguments."""

    name: str
    arguments: tuple[Term, ...]
    notation = "{}({})"


AggregateName: TypeAlias = typing.Literal["absent", "count", "sum", "min", "max"]
AGGREGATES: tuple[AggregateName, ...] = typing.get_args(AggregateName)


@dataclass(frozen=True, slots=True)
class Aggregate(_Statement):
    """A condition on all the known matches of some atoms: that there is none, or their total.

    `absent` has no `result`, and nothing `gathered`.
    """

    function: AggregateName
    atoms: "tuple[Atom, ...]"
    result: Term | None = None
    gathered: Term | None = None

    def text(self, name: Namer) -> str:
        """`sum(?total, ?w, isOn(?o, ?t), hasWeight(?o, ?w))`"""
        terms = [render(each, name) for each in (self.result, self.gathered) if each is not None]
        return f"{self.function}({', '.join([*terms, *(in_rule(a, name) for a in self.atoms)])})"


Atom: TypeAlias = Fact | Builtin | Aggregate


@dataclass(frozen=True, slots=True)
class Rule(_Statement):
    """A SWRL rule. Its name is a label, and no part of its identity."""

    body: tuple[Atom, ...]
    head: tuple[Atom, ...]
    name: str = field(default="", compare=False)

    def text(self, name: Namer) -> str:
        """`Mug(?x), isOn(?x, ?t) -> Tray(?t)`"""
        sides = ([in_rule(atom, name) for atom in side] for side in (self.body, self.head))
        return " -> ".join(map(", ".join, sides)).strip()


def in_rule(atom: Atom, name: Namer) -> str:
    """An atom as a rule writes it: `isOn(?x, ?t)`."""
    if not isinstance(atom, Fact):
        return atom.text(name)
    if atom.predicate == TYPE:
        return f"{render(atom.object, name)}({render(atom.subject, name)})"
    predicate = (local_name if atom.predicate in _KEYWORDS else name)(atom.predicate)
    return f"{predicate}({render_all((atom.subject, atom.object), name)})"


@dataclass(frozen=True, slots=True)
class NegativeFact(_Statement):
    """A property assertion that is stated to be false."""

    fact: Fact
    notation = "not({})"


@dataclass(frozen=True, slots=True)
class AllDifferent(_Statement):
    """No two of these individuals are the same."""

    individuals: tuple[str, ...]
    notation = "AllDifferent({})"


@dataclass(frozen=True, slots=True)
class SubClassOf(_Statement):
    """Every member of `sub` is in `sup`."""

    sub: Expression
    sup: Expression
    notation = "{}|SubClassOf|{}"


@dataclass(frozen=True, slots=True)
class EquivalentClasses(_Statement):
    """Two classes with the same members. In a definition, the defined name is on the left."""

    left: Expression
    right: Expression
    notation = "{}|EquivalentTo|{}"


@dataclass(frozen=True, slots=True)
class DisjointClasses(_Statement):
    """No two of these classes share a member."""

    classes: tuple[Expression, ...]

    def text(self, name: Namer) -> str:
        """`A|DisjointWith|B`, or `DisjointClasses(A, B, C)`"""
        if len(self.classes) == 2:
            return render_all(self.classes, name, "|DisjointWith|")
        return f"DisjointClasses({render_all(self.classes, name)})"


@dataclass(frozen=True, slots=True)
class DisjointUnion(_Statement):
    """The parts share no member, and together make the whole."""

    whole: str
    parts: tuple[Expression, ...]
    notation = "{}|DisjointUnionOf|({})"


@dataclass(frozen=True, slots=True)
class DatatypeDefinition(_Statement):
    """A name for a data range."""

    datatype: str
    range: Expression
    notation = "{}|DefinedAs|{}"


@dataclass(frozen=True, slots=True)
class HasKey(_Statement):
    """Named members of the class that agree on all these properties are the same."""

    owner: Expression
    properties: tuple[Property, ...]
    notation = "{}|HasKey|({})"


@dataclass(frozen=True, slots=True)
class SubPropertyOf(_Statement):
    """sub(x, y) -> sup(x, y)"""

    sub: Property
    sup: Property
    notation = "{}|SubPropertyOf|{}"


@dataclass(frozen=True, slots=True)
class PropertyChain(_Statement):
    """p1(x0, x1), ..., pn(xn-1, xn) -> sup(x0, xn)"""

    chain: tuple[Property, ...]
    sup: Property

    def text(self, name: Namer) -> str:
        """`(p o q)|SubPropertyOf|r`"""
        return f"({render_all(self.chain, name, ' o ')})|SubPropertyOf|{render(self.sup, name)}"


@dataclass(frozen=True, slots=True)
class EquivalentProperties(_Statement):
    """left(x, y) <-> right(x, y)"""

    left: Property
    right: Property
    notation = "{}|EquivalentProperty|{}"


@dataclass(frozen=True, slots=True)
class InverseProperties(_Statement):
    """left(x, y) <-> right(y, x)"""

    left: Property
    right: Property
    notation = "{}|InverseOf|{}"


@dataclass(frozen=True, slots=True)
class DisjointProperties(_Statement):
    """No two of these properties relate the same pair."""

    properties: tuple[Property, ...]
    notation = "DisjointProperties({})"


@dataclass(frozen=True, slots=True)
class Domain(_Statement):
    """property(x, y) -> domain(x)"""

    property: Property
    domain: Expression
    notation = "{}|Domain|{}"


@dataclass(frozen=True, slots=True)
class Range(_Statement):
    """property(x, y) -> range(y)"""

    property: Property
    range: Expression
    notation = "{}|Range|{}"


Trait: TypeAlias = typing.Literal[
    "Functional",
    "InverseFunctional",
    "Transitive",
    "Symmetric",
    "Asymmetric",
    "Reflexive",
    "Irreflexive",
]


@dataclass(frozen=True, slots=True)
class Characteristic(_Statement):
    """A property is functional, transitive, and so on."""

    property: Property
    trait: Trait

    def text(self, name: Namer) -> str:
        """`p|Characteristic|Functional`"""
        return f"{render(self.property, name)}|Characteristic|{self.trait}"


EntityKind: TypeAlias = typing.Literal[
    "Class",
    "Datatype",
    "ObjectProperty",
    "DataProperty",
    "AnnotationProperty",
    "NamedIndividual",
]


@dataclass(frozen=True, slots=True)
class Declaration(_Statement):
    """An IRI names an entity of this kind."""

    entity: str
    kind: EntityKind

    def text(self, name: Namer) -> str:
        """`Mug|Declaration|Class`"""
        return f"{name(self.entity)}|Declaration|{self.kind}"


@dataclass(frozen=True, slots=True)
class Annotation(_Statement):
    """A label, comment or wording hint. It has no logical meaning."""

    subject: str
    property: str
    value: str | Literal
    notation = "{}|{}|{}"


@dataclass(frozen=True, slots=True)
class Opaque(_Statement):
    """Triples that map to no other axiom, kept so that saving loses nothing.

    `reason` says why they are not used; it is empty when they have no logical meaning. With
    `about`, they are that axiom together with its annotations, and are saved only while it is.
    """

    triples: tuple[tuple[str, str, str | Literal], ...]
    reason: str = ""
    about: "Axiom | None" = None

    def text(self, name: Namer) -> str:
        """`s|p|o, s|p|o`"""
        return ", ".join(render_all(triple, name, "|") for triple in self.triples)


ClassAxiom: TypeAlias = SubClassOf | EquivalentClasses | DisjointClasses
"""The general truths that can be asked about, as facts can."""

Axiom: TypeAlias = (
    Fact
    | NegativeFact
    | AllDifferent
    | Rule
    | SubClassOf
    | EquivalentClasses
    | DisjointClasses
    | DisjointUnion
    | DatatypeDefinition
    | HasKey
    | SubPropertyOf
    | PropertyChain
    | EquivalentProperties
    | InverseProperties
    | DisjointProperties
    | Domain
    | Range
    | Characteristic
    | Declaration
    | Annotation
    | Opaque
)


def denial_of(fact: Fact) -> Fact | NegativeFact:
    """The axiom that would say outright that the fact is false."""
    if fact.predicate == TYPE and not isinstance(fact.object, Literal | Variable):
        return fact._replace(object=Not(fact.object))
    return NegativeFact(fact)


def made_transitive(axiom: Axiom) -> str | None:
    """The property, if the axiom says only that it is transitive, in any of the three ways."""
    match axiom:
        case Characteristic(prop, "Transitive"):
            return iri_of(prop)
        case PropertyChain((first, second), prop) if first == second == prop:
            return iri_of(prop)
        case Rule((Fact(x, p, y), Fact(middle, q, z)), (head,)) if p != TYPE:
            variables = {each for each in (x, y, z) if isinstance(each, Variable)}
            return p if len(variables) == 3 and (middle, q, head) == (y, p, (x, p, z)) else None
    return None


def class_inclusions(axiom: Axiom) -> list[tuple[Expression, Expression]]:
    """Each class that the axiom puts inside another, with that other."""
    match axiom:
        case SubClassOf(narrow, wide):
            return [(narrow, wide)]
        case EquivalentClasses(one, other):
            return [(one, other), (other, one)]
        case DisjointUnion(whole, parts):
            return [*((part, whole) for part in parts), (whole, Or(parts))]
    return []


def property_inclusions(axiom: Axiom) -> list[tuple[Property, Property]]:
    """Each property that the axiom puts inside another, with that other."""
    match axiom:
        case SubPropertyOf(narrow, wide):
            return [(narrow, wide)]
        case EquivalentProperties(one, other):
            return [(one, other), (other, one)]
        case InverseProperties(one, other):
            return [(one, inverse_of(other)), (other, inverse_of(one))]
        case Characteristic(prop, "Symmetric"):
            return [(prop, inverse_of(prop))]
    return []
