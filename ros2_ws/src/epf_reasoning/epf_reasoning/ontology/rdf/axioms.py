"""Reads the axioms of a graph, by the OWL 2 mapping to RDF. What is left is kept as `Opaque`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.expressions import Expression
from epf_reasoning.model.iris import DIFFERENT_FROM, LABEL, SAME_AS, TYPE
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.ontology.namespaces import (
    ANNOTATION_PROPERTIES,
    KINDS,
    RESERVED,
    RULE_ENABLED,
    TRAITS,
    Node,
    Triple,
    is_blank,
    is_standard_datatype,
    owl,
    rdf,
    rdfs,
    standard_name,
    swrl,
)
from epf_reasoning.ontology.rdf.expressions import CONSTRUCTORS, ExpressionReader, resource
from epf_reasoning.ontology.rdf.graph import Graph, Unreadable
from epf_reasoning.traversal import reached

_ANNOTATED = (owl.annotatedSource, owl.annotatedProperty, owl.annotatedTarget)
_ROOT_TYPES = frozenset(
    (
        swrl.Imp,
        owl.AllDifferent,
        owl.AllDisjointClasses,
        owl.AllDisjointProperties,
        owl.NegativePropertyAssertion,
    )
)
_ROOT_PREDICATES = {
    swrl.head: swrl.Imp,
    swrl.body: swrl.Imp,
    owl.distinctMembers: owl.AllDifferent,
    owl.sourceIndividual: owl.NegativePropertyAssertion,
}
_PARTS = frozenset(
    (*CONSTRUCTORS, *_ANNOTATED, owl.onProperty, owl.onClass, owl.onDataRange, owl.onDatatype)
) | {rdf.type, rdf.first, rdf.rest, owl.inverseOf}
"""Predicates that state nothing about a blank node that no axiom uses."""

_MARKERS = frozenset(
    (rdf.Property, rdf.List, rdfs.Resource, owl.Restriction, owl.DataRange, owl.OntologyProperty)
) | {owl.DeprecatedClass, owl.DeprecatedProperty, swrl.Builtin}
"""Types that say nothing about individuals."""


@dataclass(slots=True)
class Kinds:
    """What all the files of one load declare, as far as it changes how triples are read."""

    variables: set[str] = field(default_factory=set)
    datatypes: set[str] = field(default_factory=set)
    annotation_properties: set[str] = field(default_factory=set)


def opaque(triples: Iterable[Triple], reason: str = "", about: ax.Axiom | None = None) -> ax.Opaque:
    """Triples in an order that does not depend on the file's."""
    return ax.Opaque(tuple(sorted(set(triples), key=repr)), reason, about)


class AxiomReader:
    """Reads one graph. An axiom with annotations comes with an `Opaque` that holds them."""

    def __init__(self, graph: Graph, kinds: Kinds) -> None:
        self._graph = graph
        self._kinds = kinds
        self._parts = ExpressionReader(graph, kinds.variables)
        self._used: set[Triple] = set()
        self._notes_on: dict[Node, list[str]] = {}
        for subject, predicate, value in graph.triples:
            if predicate == owl.annotatedSource and owl.Annotation in graph.peek(subject, TYPE):
                self._notes_on.setdefault(value, []).append(subject)

    def axioms(self) -> Iterator[ax.Axiom]:
        """The axioms in reading order, then the triples that none of them holds."""
        for triple in self._graph.triples:
            if triple not in self._used:
                yield from self._read(triple)
        yield from self._leftovers()

    def _read(self, triple: Triple) -> Iterator[ax.Axiom]:
        subject, predicate, value = triple
        graph = self._graph
        graph.touched = []
        root = value if predicate == TYPE else _ROOT_PREDICATES.get(predicate)
        try:
            if root in _ROOT_TYPES:
                yield from self._rooted(subject, resource(root))
            elif root == owl.Ontology:
                yield self._keep(self._with_notes(subject))
            elif root == swrl.Variable:
                self._used.add(triple)
            elif predicate == owl.annotatedTarget and owl.Axiom in graph.peek(subject, TYPE):
                yield from self._annotated(subject)
            elif axiom := self._statement(subject, predicate, value):
                self._used.update(graph.touched, [triple])
                yield axiom
        except Unreadable as error:
            whole = root in _ROOT_TYPES or predicate == owl.annotatedTarget
            nodes = [node for node in (subject, value) if is_blank(node)]
            triples = graph.closure([subject] if whole else nodes) | {triple}
            what = "rule" if root == swrl.Imp else "axiom"
            yield self._keep(triples, f"this is not a well-formed {what}: {error}")

    def _keep(
        self, triples: set[Triple], reason: str = "", about: ax.Axiom | None = None
    ) -> ax.Opaque:
        self._used |= triples
        variables = {value for _, _, value in triples if value in self._kinds.variables}
        declared = ((resource(variable), TYPE, swrl.Variable) for variable in variables)
        return opaque([*triples, *declared], reason, about)

    def _with_notes(self, node: str) -> set[Triple]:
        """All about a node, with the annotations of its annotations."""
        return self._graph.closure(reached([node], lambda each: self._notes_on.get(each, ())))

    def _rooted(self, node: str, kind: str) -> Iterator[ax.Axiom]:
        """An axiom that has a node of its own, which can carry annotations."""
        graph, parts = self._graph, self._parts
        graph.touch_types(node, [kind])
        axiom: ax.Axiom
        if kind == swrl.Imp:
            labels = [label for label in graph.peek(node, LABEL) if isinstance(label, Literal)]
            name = min(labels).lexical if labels else "" if is_blank(node) else local_name(node)
            axiom = parts.rule(node, name)
            graph.touched.append((node, LABEL, Literal(name)))
            if any(map(is_false, graph.peek(node, RULE_ENABLED))):
                triples = self._with_notes(node) | set(graph.touched[:-1])
                yield self._keep(triples, switched_off(axiom))
                return
        elif kind == owl.NegativePropertyAssertion:
            key = owl.targetValue if graph.has(node, owl.targetValue) else owl.targetIndividual
            subject = resource(graph.one(node, owl.sourceIndividual))
            prop = parts.property(graph.one(node, owl.assertionProperty))
            axiom = ax.NegativeFact(ax.relate(subject, prop, graph.one(node, key)))
        else:
            key = owl.distinctMembers if graph.has(node, owl.distinctMembers) else owl.members
            members = graph.members(graph.one(node, key))
            if kind == owl.AllDifferent:
                axiom = ax.AllDifferent(tuple(map(resource, members)))
            elif kind == owl.AllDisjointClasses:
                axiom = ax.DisjointClasses(tuple(map(parts.expression, members)))
            else:
                axiom = ax.DisjointProperties(tuple(map(parts.property, members)))
        yield axiom
        read = graph.triples.keys() & graph.touched
        self._used |= read
        written = self._with_notes(node)
        if not is_blank(node) or not written <= read:
            yield self._keep(written | read, about=axiom)

    def _annotated(self, node: str) -> Iterator[ax.Axiom]:
        """An `owl:Axiom` node, which repeats a triple in order to annotate it."""
        graph = self._graph
        source, key, value = (graph.one(node, key) for key in _ANNOTATED)
        subject, predicate = resource(source), resource(key)
        axiom = self._statement(subject, predicate, value)
        if axiom is None and (
            predicate in ANNOTATION_PROPERTIES or not predicate.startswith(RESERVED)
        ):
            axiom = ax.Fact(subject, predicate, value)
        triples = self._with_notes(node) | {(subject, predicate, value), *graph.touched}
        if axiom is not None:
            yield axiom
        yield self._keep(triples, about=axiom)

    def _statement(self, subject: str, predicate: str, value: Node) -> ax.Axiom | None:
        """The axiom that this triple is the main one of, if any."""
        if predicate == TYPE:
            return self._typed(subject, value)
        if predicate in (SAME_AS, DIFFERENT_FROM):
            return ax.Fact(subject, predicate, resource(value))
        return self._about_class(subject, predicate, value) or self._about_property(
            subject, predicate, value
        )

    def _typed(self, subject: str, value: Node) -> ax.Axiom | None:
        kind = resource(value)
        if kind in KINDS:
            return None if is_blank(subject) else ax.Declaration(subject, KINDS[kind])
        if kind in TRAITS:
            return ax.Characteristic(self._parts.property(subject), TRAITS[kind])
        if kind.startswith(RESERVED) and kind not in (owl.Thing, owl.Nothing):
            return None
        return ax.Fact(subject, TYPE, self._parts.expression(kind))

    def _about_class(self, subject: str, predicate: str, value: Node) -> ax.Axiom | None:
        graph, parts = self._graph, self._parts
        expression = parts.expression
        match predicate:
            case rdfs.subClassOf:
                return ax.SubClassOf(expression(subject), expression(value))
            case owl.equivalentClass if subject in self._kinds.datatypes:
                return ax.DatatypeDefinition(subject, expression(value))
            case owl.equivalentClass:
                return equivalence(expression(subject), expression(value))
            case owl.disjointWith:
                return ax.DisjointClasses((expression(subject), expression(value)))
            case owl.disjointUnionOf if not is_blank(subject):
                return ax.DisjointUnion(subject, tuple(map(expression, graph.members(value))))
            case owl.hasKey:
                properties = tuple(map(parts.property, graph.members(value)))
                return ax.HasKey(expression(subject), properties)
        if predicate in CONSTRUCTORS and not is_blank(subject):  # OWL 1 defines a class this way
            if subject in self._kinds.datatypes:
                return ax.DatatypeDefinition(subject, parts.construct(subject, predicate))
            return ax.EquivalentClasses(subject, parts.construct(subject, predicate))
        return None

    def _about_property(self, subject: str, predicate: str, value: Node) -> ax.Axiom | None:
        graph, prop = self._graph, self._parts.property
        match predicate:
            case rdfs.subPropertyOf | rdfs.domain | rdfs.range if (
                subject in self._kinds.annotation_properties
            ):
                nodes = [value] if is_blank(value) else []
                return self._keep(graph.closure(nodes) | {(subject, predicate, value)})
            case rdfs.subPropertyOf:
                return ax.SubPropertyOf(prop(subject), prop(value))
            case rdfs.domain:
                return ax.Domain(prop(subject), self._parts.expression(value))
            case rdfs.range:
                return ax.Range(prop(subject), self._parts.expression(value))
            case owl.propertyChainAxiom:
                chain = tuple(map(prop, graph.members(value)))
                if not chain:
                    raise Unreadable("the chain is empty")
                if len(chain) == 1:
                    return ax.SubPropertyOf(chain[0], prop(subject))
                return ax.PropertyChain(chain, prop(subject))
            case owl.equivalentProperty:
                return ax.EquivalentProperties(prop(subject), prop(value))
            case owl.inverseOf if not is_blank(subject):
                return ax.InverseProperties(subject, prop(value))
            case owl.propertyDisjointWith:
                return ax.DisjointProperties((prop(subject), prop(value)))
        return None

    def _leftovers(self) -> Iterator[ax.Opaque]:
        """The unread triples, each with the blank nodes that it leads to."""
        left = [triple for triple in self._graph.triples if triple not in self._used]
        referred = {value for _, _, value in left}
        for triple in sorted(
            left, key=lambda triple: triple[0] in referred and is_blank(triple[0])
        ):
            if triple in self._used:
                continue
            subject, _, value = triple
            triples = self._graph.closure(filter(is_blank, (subject, value))) | {triple}
            unknown = sorted(filter(None, map(self._unknown_term, triples - self._used)))
            reason = f"{unknown[0]} has no meaning in OWL here" if unknown else ""
            yield self._keep(triples, reason)

    def _unknown_term(self, triple: Triple) -> str | None:
        """The OWL term in an unread triple, which is probably misspelt or misplaced."""
        subject, predicate, value = triple
        if predicate == TYPE:
            is_known = value in _MARKERS or value in KINDS or is_blank(subject)
            is_unknown = isinstance(value, str) and value.startswith(RESERVED) and not is_known
            return standard_name(resource(value)) if is_unknown else None
        if predicate in self._kinds.annotation_properties or not predicate.startswith(RESERVED):
            return None
        return None if is_blank(subject) and predicate in _PARTS else standard_name(predicate)


def equivalence(left: Expression, right: Expression) -> ax.Axiom:
    """An equivalence with the defined name on the left."""
    if isinstance(right, str) and not isinstance(left, str):
        left, right = right, left
    if isinstance(left, str) and is_standard_datatype(getattr(right, "datatype", None)):
        return ax.DatatypeDefinition(left, right)
    return ax.EquivalentClasses(left, right)


def switched_off(rule: ax.Rule) -> str:
    """Why a rule that Protégé has disabled is not used."""
    return f"isRuleEnabled switches off the rule {rule}"


def is_false(value: Node) -> bool:
    """Whether this is the boolean false."""
    return isinstance(value, Literal) and value.lexical.strip() in ("false", "0")


def is_root_type(value: Node) -> bool:
    """Whether a node of this type stands for an axiom or a file, rather than for an individual."""
    return value in _ROOT_TYPES or value in (owl.Ontology, owl.Axiom, owl.Annotation, rdf.Statement)
