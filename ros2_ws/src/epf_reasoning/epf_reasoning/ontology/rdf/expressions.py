"""Reads class expressions, data ranges, property expressions and SWRL rules from triples."""

import typing
from collections.abc import Set

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Builtin, Fact, Rule, relate
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE, XSD
from epf_reasoning.model.terms import Literal, Term, Variable, local_name
from epf_reasoning.ontology.limits import MAX_NESTING
from epf_reasoning.ontology.namespaces import (
    VARIABLES,
    Node,
    is_blank,
    owl,
    rdf,
    rdfs,
    swrl,
    whole_number,
)
from epf_reasoning.ontology.rdf.graph import Graph, Unreadable

_BOUNDS: dict[str, typing.Literal["min", "max", "exactly"]] = {
    owl.minCardinality: "min",
    owl.maxCardinality: "max",
    owl.cardinality: "exactly",
    owl.minQualifiedCardinality: "min",
    owl.maxQualifiedCardinality: "max",
    owl.qualifiedCardinality: "exactly",
}
CONSTRUCTORS = (
    owl.intersectionOf,
    owl.unionOf,
    owl.complementOf,
    owl.datatypeComplementOf,
    owl.oneOf,
    owl.withRestrictions,
    owl.someValuesFrom,
    owl.allValuesFrom,
    owl.hasValue,
    owl.hasSelf,
    *_BOUNDS,
)
"""The predicates that each make their subject an expression."""

_EXPRESSION_TYPES = (owl.Class, owl.Restriction, owl.DataRange, rdfs.Class, rdfs.Datatype)
_FACETS = (
    *BY_FACET,
    *(XSD + name for name in ("length", "minLength", "maxLength", "pattern")),
    *(XSD + name for name in ("totalDigits", "fractionDigits")),
    rdf.langRange,
)
_VALUE_PLACES: dict[Node, str] = {
    swrl.DatavaluedPropertyAtom: swrl.argument2,
    swrl.DataRangeAtom: swrl.argument1,
}
_ATOM_TYPES = (
    swrl.Atom,
    swrl.ClassAtom,
    swrl.DataRangeAtom,
    swrl.IndividualPropertyAtom,
    swrl.DatavaluedPropertyAtom,
    swrl.SameIndividualAtom,
    swrl.DifferentIndividualsAtom,
    swrl.BuiltinAtom,
)


def resource(node: Node) -> str:
    """The node, which must not be a literal."""
    if isinstance(node, Literal):
        raise Unreadable("it has a literal where a name is needed")
    return node


def name_variable(iri: str, named: dict[str, Variable]) -> Variable:
    """The variable for an IRI in one rule. Two IRIs never share a name: `named` holds both."""
    if iri not in named:
        name = "".join(c if c.isalnum() else "_" for c in local_name(iri))
        while f"?{name}" in named:
            name += f"_{len(named) // 2 + 1}"
        named[iri] = named[f"?{name}"] = Variable(name)
    return named[iri]


class ExpressionReader:
    """Reads the parts of axioms from one graph."""

    def __init__(self, graph: Graph, variables: Set[str]) -> None:
        self._graph = graph
        self._variables = variables

    def property(self, node: Node) -> ex.Property:
        """A named property, or the inverse of one."""
        if not is_blank(node):
            return resource(node)
        named = resource(self._graph.one(node, owl.inverseOf))
        if is_blank(named):
            raise Unreadable("it has the inverse of an unnamed property")
        self._graph.touch_types(resource(node), [owl.ObjectProperty])
        return ex.Inverse(named)

    def expression(self, node: Node, within: tuple[str, ...] = ()) -> ex.Expression:
        """A class expression or data range; `within` holds the ones that enclose it."""
        node = resource(node)
        if not is_blank(node):
            return node
        source = self._graph.source
        if node in within:
            raise EpfError(f"{source}: a class expression contains itself; give it a name")
        if len(within) >= MAX_NESTING:
            raise LimitError(f"{source}: expressions nest deeper than the limit of {MAX_NESTING}")
        keys = [key for key in CONSTRUCTORS if self._graph.has(node, key)]
        if not keys:
            raise Unreadable("it has an unnamed class with no definition")
        self._graph.touch_types(node, _EXPRESSION_TYPES)
        if len(keys) > 1:  # RDF makes them equivalent, which the author seldom means
            raise Unreadable(f"one expression has both {' and '.join(map(local_name, keys[:2]))}")
        return self.construct(node, keys[0], (*within, node))

    def construct(self, node: str, key: str, within: tuple[str, ...] = ()) -> ex.Expression:
        """The expression that one of the `CONSTRUCTORS` makes of a node."""
        graph = self._graph
        value = graph.one(node, key)
        match key:
            case owl.intersectionOf | owl.unionOf:
                operands = tuple(self.expression(item, within) for item in graph.members(value))
                return ex.combine(ex.And if key == owl.intersectionOf else ex.Or, operands)
            case owl.complementOf | owl.datatypeComplementOf:
                return ex.Not(self.expression(value, within))
            case owl.oneOf:
                return ex.OneOf(tuple(graph.members(value)))
            case owl.withRestrictions:
                facets = tuple(map(self._facet, graph.members(value)))
                datatype = resource(graph.one(node, owl.onDatatype))
                return ex.Facets(datatype, facets) if facets else datatype
        graph.touch_types(node, [owl.Restriction])
        prop = self.property(graph.one(node, owl.onProperty))
        match key:
            case owl.someValuesFrom:
                return ex.Some(prop, self.expression(value, within))
            case owl.allValuesFrom:
                return ex.Only(prop, self.expression(value, within))
            case owl.hasValue:
                return ex.HasValue(prop, value)
            case owl.hasSelf:
                if not isinstance(value, Literal) or value.lexical.strip() not in ("true", "1"):
                    raise Unreadable("hasSelf is not true")
                return ex.HasSelf(prop)
        fillers = [key for key in (owl.onClass, owl.onDataRange) if graph.has(node, key)]
        if not fillers and "ualified" in key:
            raise Unreadable("a qualified cardinality has no onClass")
        filler = self.expression(graph.one(node, fillers[0]), within) if fillers else None
        if not isinstance(value, Literal) or (count := whole_number(value.lexical)) < 0:
            raise Unreadable("a cardinality is not a whole number")
        return ex.Cardinality(_BOUNDS[key], count, prop, filler)

    def _facet(self, node: Node) -> tuple[str, Literal]:
        for facet in _FACETS:
            if self._graph.has(node, facet):
                limit = self._graph.one(node, facet)
                if isinstance(limit, Literal):
                    return facet, limit
        raise Unreadable("it restricts a datatype by an unknown facet")

    def rule(self, node: str, name: str) -> Rule:
        """A SWRL rule. A missing body or head is an empty one."""
        graph = self._graph
        variables: dict[str, Variable] = {}
        graph.touch_types(node, [swrl.Imp])
        sides = [
            graph.members(graph.one(node, side)) if graph.has(node, side) else []
            for side in (swrl.body, swrl.head)
        ]
        # A name that stands where only a value can is a variable, even if it is not declared.
        for atom in sides[0] + sides[1]:
            for kind in graph.peek(atom, TYPE):
                for argument in graph.peek(atom, _VALUE_PLACES.get(kind, "")):
                    if isinstance(argument, str):
                        name_variable(argument, variables)
        body, head = (tuple(self._atom(atom, variables) for atom in side) for side in sides)
        return Rule(body, head, name)

    def _atom(self, node: Node, variables: dict[str, Variable]) -> Atom:
        graph = self._graph

        def term(value: Node) -> Term:
            if isinstance(value, str) and (
                value in variables or value in self._variables or value.startswith(VARIABLES)
            ):
                return name_variable(value, variables)
            return value

        def argument(key: str) -> Term:
            return term(graph.one(node, key))

        graph.touch_types(resource(node), _ATOM_TYPES)
        if graph.has(node, swrl.builtin):
            arguments = graph.members(graph.one(node, swrl.arguments))
            return Builtin(resource(graph.one(node, swrl.builtin)), tuple(map(term, arguments)))
        for key in (swrl.classPredicate, swrl.dataRange):
            if graph.has(node, key):
                return Fact(argument(swrl.argument1), TYPE, self.expression(graph.one(node, key)))
        first, second = argument(swrl.argument1), argument(swrl.argument2)
        if swrl.SameIndividualAtom in graph.peek(node, TYPE):
            return Fact(first, SAME_AS, second)
        if swrl.DifferentIndividualsAtom in graph.peek(node, TYPE):
            return Fact(first, DIFFERENT_FROM, second)
        return relate(first, self.property(graph.one(node, swrl.propertyPredicate)), second)
