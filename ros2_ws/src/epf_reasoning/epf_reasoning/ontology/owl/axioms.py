"""Reads axioms from the tree that functional syntax and OWL/XML share."""

import typing
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import DIFFERENT_FROM, LABEL, SAME_AS, TYPE
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.ontology.document import BlankNodes, Document
from epf_reasoning.ontology.namespaces import (
    DECLARED_AS,
    RESERVED,
    RULE_ENABLED,
    TRAITS,
    Node,
    is_blank,
    is_standard_datatype,
    owl,
    rdfs,
)
from epf_reasoning.ontology.rdf.axioms import equivalence, is_false, opaque, switched_off
from epf_reasoning.ontology.rdf.encoder import Encoder, Note
from epf_reasoning.ontology.rdf.expressions import name_variable
from epf_reasoning.ontology.rdf.graph import Unreadable


@dataclass(slots=True)
class Element:
    """`Tag(part part ...)`"""

    tag: str
    parts: list["Part"]
    line: int


Part: TypeAlias = Element | str | Literal | int

_TRAITS = {f"{trait}ObjectProperty": trait for trait in TRAITS.values()}
_BOUNDS: dict[str, typing.Literal["min", "max", "exactly"]] = {
    "MinCardinality": "min",
    "MaxCardinality": "max",
    "ExactCardinality": "exactly",
}
_ABOUT_ANNOTATIONS = {
    "SubAnnotationPropertyOf": rdfs.subPropertyOf,
    "AnnotationPropertyDomain": rdfs.domain,
    "AnnotationPropertyRange": rdfs.range,
}


class _Unsupported(Exception):
    """The element is legal OWL that no axiom type here can hold."""


class OwlReader:
    """Adds the children of one `Ontology` element to a document."""

    def __init__(self, document: Document, blanks: BlankNodes) -> None:
        self._document = document
        self._blanks = blanks
        self._data_names: set[str] = set()
        self._encoder = Encoder(blanks.new, self._data_names)
        self._kinds: dict[tuple[str, ax.EntityKind], None] = {}
        self._header: list[str] = []
        self._header_notes: list[Note] = []
        self._imports: list[str] = []
        self._variables: dict[str, Variable] = {}
        self._is_past_header = False

    def read(self, part: Part, line: int) -> None:
        """An ontology IRI, an import, an annotation of the ontology, or an axiom."""
        source = self._document.source
        if not isinstance(part, Element):
            if not isinstance(part, str) or self._is_past_header or len(self._header) == 2:
                raise EpfError(f"{source}:{line}: expected an axiom, such as SubClassOf(:A :B)")
            self._header.append(part)
            return
        self._is_past_header = True
        try:
            if part.tag == "Import" and len(part.parts) == 1:
                self._imports.append(_name(part.parts[0]))
            elif part.tag == "Annotation":
                self._header_notes.append(self._note(part))
            else:
                self._add(part)
        except Unreadable as error:
            raise EpfError(f"{source}:{part.line}: malformed {part.tag[:60]}: {error}") from None

    def note_kind(self, iri: str, kind: str) -> None:
        """Records the kind of entity that a name is used as, since RDF needs it declared."""
        if kind in ("Class", "NamedIndividual") or iri.startswith(RESERVED):
            return
        if not is_standard_datatype(iri):
            self._kinds[iri, typing.cast(ax.EntityKind, kind)] = None
        if kind in ("DataProperty", "Datatype"):
            self._data_names.add(iri)

    def finish(self) -> None:
        """Adds the header, and a declaration for each property."""
        document = self._document
        document.axioms += [ax.Declaration(iri, kind) for iri, kind in self._kinds]
        if self._header or self._imports or self._header_notes:
            node = self._header[0] if self._header else self._blanks.new()
            document.triples.append((node, TYPE, owl.Ontology))
            document.triples += [(node, owl.versionIRI, iri) for iri in self._header[1:]]
            document.triples += [(node, owl.imports, iri) for iri in self._imports]
            document.triples += self._encoder.notes(node, self._header_notes)

    def _add(self, element: Element) -> None:
        notes, parts = self._notes(element)
        add = self._document.axioms.append
        try:
            axioms = self._axioms(element.tag, parts)
        except _Unsupported as error:
            kept = (self._blanks.new(), rdfs.comment, Literal(_text(element)))
            add(opaque([kept], str(error)))
            return
        for axiom in axioms:
            if isinstance(axiom, ax.Rule):
                self._add_rule(axiom, notes)
                continue
            add(axiom)
            if notes and not isinstance(axiom, ax.Opaque):
                add(opaque(self._encoder.encode(axiom, notes), about=axiom))

    def _add_rule(self, rule: ax.Rule, notes: tuple[Note, ...]) -> None:
        add = self._document.axioms.append
        labels = [value for key, value, _ in notes if key == LABEL and isinstance(value, Literal)]
        named = replace(rule, name=min(labels).lexical if labels else "")
        if any(key == RULE_ENABLED and is_false(value) for key, value, _ in notes):
            add(opaque(self._encoder.encode(rule, notes), switched_off(rule)))
            return
        add(named)
        if notes and notes != (Note(LABEL, Literal(named.name)),):
            add(opaque(self._encoder.encode(rule, notes), about=named))

    def _notes(self, element: Element) -> tuple[tuple[Note, ...], list[Part]]:
        notes, rest = [], []
        for part in element.parts:
            if isinstance(part, Element) and part.tag == "Annotation":
                notes.append(self._note(part))
            else:
                rest.append(part)
        return tuple(notes), rest

    def _note(self, element: Element) -> Note:
        match self._notes(element):
            case notes, [key, value]:
                return Note(self._entity(key, "AnnotationProperty"), _node(value), notes)
        raise Unreadable("an annotation takes a property and a value")

    def _entity(self, part: Part, kind: ax.EntityKind) -> str:
        iri = _name(part)
        if is_blank(iri):
            raise Unreadable("an anonymous individual stands where a name is needed")
        self.note_kind(iri, kind)
        return iri

    def _axioms(self, tag: str, parts: list[Part]) -> list[ax.Axiom]:
        """An axiom about several things is split into pairs, unless the model has a list form."""
        match tag, parts:
            case "EquivalentClasses", [first, *others]:
                left = self._expression(first)
                return [equivalence(left, self._expression(other)) for other in others]
            case "EquivalentObjectProperties" | "EquivalentDataProperties", _:
                properties = [self._property(part, tag) for part in parts]
                return [ax.EquivalentProperties(*pair) for pair in pairwise(properties)]
            case "SameIndividual", _:
                return [ax.Fact(one, SAME_AS, other) for one, other in pairwise(map(_name, parts))]
        axiom = self._assertion(tag, parts) or self._about_classes(tag, parts)
        return [axiom or self._about_properties(tag, parts)]

    def _assertion(self, tag: str, parts: list[Part]) -> ax.Axiom | None:
        match tag, parts:
            case "Declaration", [Element(kind, [entity])] if kind in DECLARED_AS:
                return ax.Declaration(self._entity(entity, kind), kind)
            case "ClassAssertion", [member_of, member]:
                return ax.Fact(_name(member), TYPE, self._expression(member_of))
            case "ObjectPropertyAssertion", [prop, subject, value]:
                return ax.relate(_name(subject), self._property(prop, tag), _name(value))
            case "DataPropertyAssertion", [prop, subject, Literal() as value]:
                return ax.Fact(_name(subject), self._entity(prop, "DataProperty"), value)
            case "NegativeObjectPropertyAssertion" | "NegativeDataPropertyAssertion", [_, _, _]:
                fact = self._assertion(tag.removeprefix("Negative"), parts)
                return ax.NegativeFact(fact) if isinstance(fact, ax.Fact) else None
            case "DifferentIndividuals", [one, other]:
                return ax.Fact(_name(one), DIFFERENT_FROM, _name(other))
            case "DifferentIndividuals", _:
                return ax.AllDifferent(tuple(map(_name, parts)))
            case "AnnotationAssertion", [prop, subject, value]:
                key = self._entity(prop, "AnnotationProperty")
                return ax.Annotation(_name(subject), key, _node(value))
            case "DLSafeRule", [*_, Element("Body", body), Element("Head", head)]:
                self._variables = {}
                return ax.Rule(tuple(map(self._atom, body)), tuple(map(self._atom, head)))
        return None

    def _about_classes(self, tag: str, parts: list[Part]) -> ax.Axiom | None:
        cls = self._expression
        match tag, parts:
            case "SubClassOf", [sub, sup]:
                return ax.SubClassOf(cls(sub), cls(sup))
            case "DisjointClasses", _:
                return ax.DisjointClasses(tuple(map(cls, parts)))
            case "DisjointUnion", [whole, *members]:
                return ax.DisjointUnion(self._entity(whole, "Class"), tuple(map(cls, members)))
            case "DatatypeDefinition", [name, values]:
                return ax.DatatypeDefinition(self._entity(name, "Datatype"), cls(values, True))
            case "HasKey", [owner, Element("", relations), Element("", attributes)]:
                keys = [self._property(part, "Object") for part in relations]
                keys += [self._property(part, "Data") for part in attributes]
                return ax.HasKey(cls(owner), tuple(keys))
            case "HasKey", [owner, *rest]:  # OWL/XML has one list, and its tags give the kinds
                keys = [
                    part if isinstance(part, str) else self._property(part, "") for part in rest
                ]
                return ax.HasKey(cls(owner), tuple(keys))
        return None

    def _about_properties(self, tag: str, parts: list[Part]) -> ax.Axiom:
        def prop(part: Part) -> ex.Property:
            return self._property(part, tag)

        match tag, parts:
            case "SubObjectPropertyOf", [Element("ObjectPropertyChain", [_, _, *_] as chain), sup]:
                return ax.PropertyChain(tuple(map(prop, chain)), prop(sup))
            case "SubObjectPropertyOf", [Element("ObjectPropertyChain", [sub]), sup]:
                return ax.SubPropertyOf(prop(sub), prop(sup))
            case "SubObjectPropertyOf" | "SubDataPropertyOf", [sub, sup]:
                return ax.SubPropertyOf(prop(sub), prop(sup))
            case "DisjointObjectProperties" | "DisjointDataProperties", _:
                return ax.DisjointProperties(tuple(map(prop, parts)))
            case "InverseObjectProperties", [one, other]:
                return ax.InverseProperties(prop(one), prop(other))
            case "ObjectPropertyDomain" | "DataPropertyDomain", [one, domain]:
                return ax.Domain(prop(one), self._expression(domain))
            case "ObjectPropertyRange" | "DataPropertyRange", [one, values]:
                return ax.Range(prop(one), self._expression(values, "Data" in tag))
            case "FunctionalDataProperty", [one]:
                return ax.Characteristic(prop(one), "Functional")
            case _, [one] if tag in _TRAITS:
                return ax.Characteristic(prop(one), _TRAITS[tag])
            case _, [one, other] if tag in _ABOUT_ANNOTATIONS:
                subject = self._entity(one, "AnnotationProperty")
                return opaque([(subject, _ABOUT_ANNOTATIONS[tag], _name(other))])
        raise Unreadable("OWL 2 has no axiom of this name with these parts")

    def _property(self, part: Part, tag: str) -> ex.Property:
        """A property, of the kind that the enclosing tag asks for."""
        match part:
            case Element("ObjectInverseOf", [named]):
                return ex.Inverse(self._entity(named, "ObjectProperty"))
        return self._entity(part, "DataProperty" if "Data" in tag else "ObjectProperty")

    def _expression(self, part: Part, holds_values: bool = False) -> ex.Expression:
        if not isinstance(part, Element):
            return self._entity(part, "Datatype" if holds_values else "Class")
        tag = part.tag
        is_data = tag.startswith("Data")
        name = tag.removeprefix("Data" if is_data else "Object")

        def inner(operand: Part) -> ex.Expression:
            return self._expression(operand, is_data)

        match name, part.parts:
            case "IntersectionOf" | "UnionOf", operands:
                return ex.combine(
                    ex.Or if name == "UnionOf" else ex.And, tuple(map(inner, operands))
                )
            case "ComplementOf", [operand]:
                return ex.Not(inner(operand))
            case "OneOf", members:
                return ex.OneOf(tuple(map(_node, members)))
            case "SomeValuesFrom", [prop, filler]:
                return ex.Some(self._property(prop, tag), inner(filler))
            case "AllValuesFrom", [prop, filler]:
                return ex.Only(self._property(prop, tag), inner(filler))
            case "SomeValuesFrom" | "AllValuesFrom", [_, _, _, *_] if is_data:
                raise _Unsupported("a restriction on several data properties at once is not used")
            case "HasValue", [prop, value]:
                return ex.HasValue(self._property(prop, tag), _node(value))
            case "HasSelf", [prop]:
                return ex.HasSelf(self._property(prop, tag))
            case _, [int(count), prop, *rest] if name in _BOUNDS and count >= 0 and len(rest) < 2:
                counted = inner(rest[0]) if rest else None
                return ex.Cardinality(_BOUNDS[name], count, self._property(prop, tag), counted)
            case "typeRestriction", [datatype, *rest] if rest and len(rest) % 2 == 0:
                facets = tuple(zip(map(_name, rest[::2]), map(_value, rest[1::2]), strict=True))
                return ex.Facets(self._entity(datatype, "Datatype"), facets)
        raise Unreadable(f"OWL 2 has no expression {tag[:60]} with these parts (line {part.line})")

    def _atom(self, part: Part) -> ax.Atom:
        term = self._term
        match part:
            case Element("ClassAtom" | "DataRangeAtom" as tag, [member_of, member]):
                return ax.Fact(term(member), TYPE, self._expression(member_of, "Data" in tag))
            case Element("ObjectPropertyAtom" | "DataPropertyAtom" as tag, [prop, subject, value]):
                return ax.relate(term(subject), self._property(prop, tag), term(value))
            case Element("SameIndividualAtom", [one, other]):
                return ax.Fact(term(one), SAME_AS, term(other))
            case Element("DifferentIndividualsAtom", [one, other]):
                return ax.Fact(term(one), DIFFERENT_FROM, term(other))
            case Element("BuiltInAtom", [name, *arguments]):
                return ax.Builtin(_name(name), tuple(map(term, arguments)))
        raise Unreadable(f"{_text(part)[:80]!r} is not an atom")

    def _term(self, part: Part) -> Term:
        match part:
            case Element("Variable", [name]):
                return name_variable(_name(name), self._variables)
        return _node(part)


def _name(part: Part) -> str:
    if not isinstance(part, str):
        raise Unreadable(f"expected a name, but found {_text(part)[:80]!r}")
    return part


def _value(part: Part) -> Literal:
    if not isinstance(part, Literal):
        raise Unreadable(f"expected a literal, but found {_text(part)[:80]!r}")
    return part


def _node(part: Part) -> Node:
    return part if isinstance(part, Literal) else _name(part)


def _text(part: Part) -> str:
    if isinstance(part, Element):
        return f"{part.tag}({' '.join(map(_text, part.parts))})"
    if isinstance(part, Literal):
        return f'"{part.lexical}"^^<{part.datatype}>'
    return f"<{part}>" if isinstance(part, str) else str(part)
