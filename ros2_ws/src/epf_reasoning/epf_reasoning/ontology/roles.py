"""What kind of entity each name in an axiom must be, whether or not it is declared."""

from collections.abc import Iterator
from typing import TypeAlias

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.terms import Literal, Term
from epf_reasoning.ontology.namespaces import is_standard_datatype

Role: TypeAlias = tuple[str, str]
"""An IRI with an `EntityKind`, or with one of the two vaguer kinds below."""

PROPERTY = "Property"
"""An object or a data property: the axiom does not show which."""

BUILTIN = "Builtin"


def roles(axiom: ax.Axiom | ax.Atom) -> Iterator[Role]:
    """Each IRI that the axiom gives a kind, with repeats. Annotated subjects get none."""
    match axiom:
        case (ax.Fact() as fact) | ax.NegativeFact(fact):
            yield from _fact(fact)
        case ax.Declaration(entity, kind):
            yield entity, kind
        case ax.Annotation(_, prop, _):
            yield prop, "AnnotationProperty"
        case ax.Builtin(name, arguments):
            yield name, BUILTIN
            yield from _terms(*arguments)
        case ax.Aggregate(_, atoms):
            for atom in atoms:
                yield from roles(atom)
        case ax.Rule(body, head):
            totals = {atom.result for atom in body if isinstance(atom, ax.Aggregate)}
            for atom in body + head:
                yield from roles(atom)
                if totals and isinstance(atom, ax.Fact) and atom.object in totals:
                    yield atom.predicate, "DataProperty"
        case ax.AllDifferent(individuals):
            yield from _terms(*individuals)
        case ax.SubClassOf(first, second) | ax.EquivalentClasses(first, second):
            yield from _classes(first, second)
        case ax.DisjointClasses(classes):
            yield from _classes(*classes)
        case ax.DisjointUnion(whole, parts):
            yield from _classes(whole, *parts)
        case ax.DatatypeDefinition(datatype, data_range):
            yield datatype, "Datatype"
            yield from _classes(data_range)
        case ax.HasKey(owner, properties):
            yield from _classes(owner)
            yield from _properties(PROPERTY, *properties)
        case ax.SubPropertyOf(one, other) | ax.EquivalentProperties(one, other):
            yield from _properties(PROPERTY, one, other)
        case ax.DisjointProperties(properties):
            yield from _properties(PROPERTY, *properties)
        case ax.PropertyChain(chain, wide):
            yield from _properties("ObjectProperty", *chain, wide)
        case ax.InverseProperties(one, other):
            yield from _properties("ObjectProperty", one, other)
        case ax.Domain(subject, domain):
            yield from _properties(PROPERTY, subject)
            yield from _classes(domain)
        case ax.Range(subject, values):
            yield from _classes(ex.Only(subject, values))
        case ax.Characteristic(subject, trait):
            yield from _properties(PROPERTY if trait == "Functional" else "ObjectProperty", subject)


def _fact(fact: ax.Fact) -> Iterator[Role]:
    subject, predicate, value = fact
    yield from _terms(subject)
    if predicate == TYPE:
        yield from _classes(value)
        return
    if predicate not in (SAME_AS, DIFFERENT_FROM):
        yield predicate, _kind_for(value)
    yield from _terms(value)


def _kind_for(value: object) -> str:
    if isinstance(value, Literal):
        return "DataProperty"
    return "ObjectProperty" if isinstance(value, str) else PROPERTY


def _terms(*terms: Term | ex.Expression) -> Iterator[Role]:
    return ((term, "NamedIndividual") for term in terms if isinstance(term, str))


def _properties(kind: str, *properties: ex.Property) -> Iterator[Role]:
    for prop in properties:
        yield (prop.property, "ObjectProperty") if isinstance(prop, ex.Inverse) else (prop, kind)


def _classes(*expressions: Term | ex.Expression | None) -> Iterator[Role]:
    for expression in expressions:
        match expression:
            case str():
                yield expression, "Datatype" if is_standard_datatype(expression) else "Class"
            case ex.And(operands) | ex.Or(operands):
                yield from _classes(*operands)
            case ex.Not(operand):
                yield from _classes(operand)
            case ex.OneOf(members):
                yield from _terms(*members)
            case ex.Some(prop, filler) | ex.Only(prop, filler) | ex.Cardinality(_, _, prop, filler):
                is_data = ex.is_data_range(filler, is_standard_datatype)
                yield from _properties("DataProperty" if is_data else PROPERTY, prop)
                yield from _classes(filler)
            case ex.HasValue(prop, value):
                yield from _properties(_kind_for(value), prop)
                yield from _terms(value)
            case ex.HasSelf(prop):
                yield from _properties("ObjectProperty", prop)
            case ex.Facets(datatype, _):
                yield datatype, "Datatype"
