"""Turns axioms into triples, by the OWL 2 mapping to RDF and the RDF syntax of SWRL."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import BOOLEAN, DIFFERENT_FROM, LABEL, RULES, SAME_AS, SWRLB, TYPE
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.variables import every_atom
from epf_reasoning.ontology.namespaces import (
    DECLARED_AS,
    VARIABLES,
    Node,
    Triple,
    clean_iri,
    is_standard_datatype,
    owl,
    rdf,
    rdfs,
    swrl,
    xsd,
)

_EQUALITY_ATOMS = {SAME_AS: swrl.SameIndividualAtom, DIFFERENT_FROM: swrl.DifferentIndividualsAtom}


class Note(NamedTuple):
    """An annotation of an axiom, of an ontology or of another annotation."""

    property: str
    value: Node
    notes: tuple["Note", ...] = ()


class Encoder:
    """Writes axioms as triples. `data_names` are the data properties and the datatypes."""

    def __init__(self, new_blank: Callable[[], str], data_names: Set[str]) -> None:
        self._new_blank = new_blank
        self._data_names = data_names
        self._triples: list[Triple] = []

    def encode(self, axiom: ax.Axiom, notes: Sequence[Note] = ()) -> list[Triple]:
        """The triples of an axiom with its annotations."""
        if isinstance(axiom, ax.Opaque):
            return list(axiom.triples)
        self._triples = []
        main = self._main(axiom)
        if isinstance(main, str):
            self._annotate(main, notes)
        else:
            self._triples.insert(0, main)
            self._reify(main, owl.Axiom, notes)
        return self._triples

    def notes(self, node: str, notes: Sequence[Note]) -> list[Triple]:
        """The triples that annotate a node."""
        self._triples = []
        self._annotate(node, notes)
        return self._triples

    def _annotate(self, node: str, notes: Sequence[Note]) -> None:
        for prop, value, nested in notes:
            self._triples.append((node, prop, value))
            self._reify((node, prop, value), owl.Annotation, nested)

    def _reify(self, triple: Triple, kind: str, notes: Sequence[Note]) -> None:
        if notes:
            keys = (owl.annotatedSource, owl.annotatedProperty, owl.annotatedTarget)
            self._annotate(self._node(kind, *zip(keys, triple, strict=True)), notes)

    def _node(self, kind: str | None, *pairs: tuple[str, Node]) -> str:
        node = self._new_blank()
        if kind:
            self._triples.append((node, TYPE, kind))
        self._triples += [(node, predicate, value) for predicate, value in pairs]
        return node

    def _list(self, items: Iterable[Node], kind: str | None = None) -> str:
        rest = rdf.nil
        for item in reversed(list(items)):
            rest = self._node(kind, (rdf.first, item), (rdf.rest, rest))
        return rest

    def _main(self, axiom: ax.Axiom) -> Triple | str:
        """The axiom's main triple, or its node if it has one."""
        cls, prop, node = self._expression, self._property, self._node
        match axiom:
            case ax.Fact(str(subject), predicate, value) if not isinstance(value, Variable):
                return subject, predicate, value if isinstance(value, Literal) else cls(value)
            case ax.Annotation(subject, predicate, text):
                return subject, predicate, text
            case ax.Declaration(entity, kind):
                return entity, TYPE, DECLARED_AS[kind]
            case ax.Rule():
                return self._rule(axiom)
            case ax.NegativeFact((str(subject), predicate, str() | Literal() as target)):
                return node(
                    owl.NegativePropertyAssertion,
                    (owl.sourceIndividual, subject),
                    (owl.assertionProperty, predicate),
                    (owl.targetIndividual if isinstance(target, str) else owl.targetValue, target),
                )
            case ax.AllDifferent(individuals):
                return node(owl.AllDifferent, (owl.distinctMembers, self._list(individuals)))
            case ax.SubClassOf(sub, sup):
                return cls(sub), rdfs.subClassOf, cls(sup)
            case ax.EquivalentClasses(left, right) | ax.DatatypeDefinition(left, right):
                return cls(left), owl.equivalentClass, cls(right)
            case ax.DisjointClasses((left, right)):
                return cls(left), owl.disjointWith, cls(right)
            case ax.DisjointClasses(classes):
                return node(owl.AllDisjointClasses, (owl.members, self._list(map(cls, classes))))
            case ax.DisjointUnion(whole, parts):
                return whole, owl.disjointUnionOf, self._list(map(cls, parts))
            case ax.HasKey(owner, properties):
                return cls(owner), owl.hasKey, self._list(map(prop, properties))
            case ax.SubPropertyOf(narrow, wide):
                return prop(narrow), rdfs.subPropertyOf, prop(wide)
            case ax.PropertyChain(chain, wide):
                return prop(wide), owl.propertyChainAxiom, self._list(map(prop, chain))
            case ax.EquivalentProperties(one, other):
                return prop(one), owl.equivalentProperty, prop(other)
            case ax.InverseProperties(ex.Inverse(named), other):
                # On a blank node, owl:inverseOf would read as a second definition of it.
                return named, owl.equivalentProperty, prop(other)
            case ax.InverseProperties(one, other):
                return prop(one), owl.inverseOf, prop(other)
            case ax.DisjointProperties((one, other)):
                return prop(one), owl.propertyDisjointWith, prop(other)
            case ax.DisjointProperties(properties):
                members = self._list(map(prop, properties))
                return node(owl.AllDisjointProperties, (owl.members, members))
            case ax.Domain(one, domain):
                return prop(one), rdfs.domain, cls(domain)
            case ax.Range(one, values):
                return prop(one), rdfs.range, cls(values)
            case ax.Characteristic(one, trait):
                return prop(one), TYPE, getattr(owl, f"{trait}Property")
        raise ValueError(f"not a ground axiom: {axiom}")

    def _property(self, prop: ex.Property) -> str:
        if isinstance(prop, ex.Inverse):
            return self._node(None, (owl.inverseOf, prop.property))
        return prop

    def _holds_values(self, expression: ex.Expression) -> bool:
        return ex.is_data_range(
            expression, lambda iri: iri in self._data_names or is_standard_datatype(iri)
        )

    def _expression(self, expression: ex.Expression) -> str:
        if isinstance(expression, str):
            return expression
        cls, node = self._expression, self._node
        kind = rdfs.Datatype if self._holds_values(expression) else owl.Class
        match expression:
            case ex.And(operands):
                return node(kind, (owl.intersectionOf, self._list(map(cls, operands))))
            case ex.Or(operands):
                return node(kind, (owl.unionOf, self._list(map(cls, operands))))
            case ex.Not(operand):
                key = owl.complementOf if kind == owl.Class else owl.datatypeComplementOf
                return node(kind, (key, cls(operand)))
            case ex.OneOf(members):
                return node(kind, (owl.oneOf, self._list(members)))
            case ex.Facets(datatype, facets):
                limits = self._list(node(None, facet) for facet in facets)
                return node(kind, (owl.onDatatype, datatype), (owl.withRestrictions, limits))
        on = (owl.onProperty, self._property(expression.property))
        return node(owl.Restriction, on, *self._restriction(expression))

    def _restriction(
        self, restriction: ex.Some | ex.Only | ex.HasValue | ex.HasSelf | ex.Cardinality
    ) -> list[tuple[str, Node]]:
        match restriction:
            case ex.Some(_, filler):
                return [(owl.someValuesFrom, self._expression(filler))]
            case ex.Only(_, filler):
                return [(owl.allValuesFrom, self._expression(filler))]
            case ex.HasValue(_, value):
                return [(owl.hasValue, value)]
            case ex.HasSelf():
                return [(owl.hasSelf, Literal("true", BOOLEAN))]
            case ex.Cardinality(bound, count, _, counted):
                word = "Cardinality" if counted is None else "QualifiedCardinality"
                key = word[0].lower() + word[1:] if bound == "exactly" else bound + word
                number = (getattr(owl, key), Literal(str(count), xsd.nonNegativeInteger))
                if counted is None:
                    return [number]
                on = owl.onDataRange if self._holds_values(counted) else owl.onClass
                return [number, (on, self._expression(counted))]

    def _rule(self, rule: ax.Rule) -> str:
        values = {
            argument
            for atom in map(_in_swrl, rule.body + rule.head)
            if isinstance(atom, ax.Builtin)
            for argument in atom.arguments
        }
        body, head = (
            self._list((self._atom(_in_swrl(atom), values) for atom in side), swrl.AtomList)
            for side in (rule.body, rule.head)
        )
        label = [(LABEL, Literal(rule.name))] if rule.name else []
        return self._node(swrl.Imp, *label, (swrl.body, body), (swrl.head, head))

    def _atom(self, atom: ax.Fact | ax.Builtin, values: Set[Term]) -> str:
        if isinstance(atom, ax.Builtin):
            arguments = self._list(map(self._term, atom.arguments))
            return self._node(
                swrl.BuiltinAtom, (swrl.builtin, atom.name), (swrl.arguments, arguments)
            )
        subject, predicate, value = atom
        first = (swrl.argument1, self._term(subject))
        if predicate == TYPE and not isinstance(value, Literal | Variable):
            if self._holds_values(value) and not isinstance(subject, str):
                return self._node(
                    swrl.DataRangeAtom, (swrl.dataRange, self._expression(value)), first
                )
            return self._node(swrl.ClassAtom, (swrl.classPredicate, self._expression(value)), first)
        second = (swrl.argument2, self._term(value))
        if predicate in _EQUALITY_ATOMS:
            return self._node(_EQUALITY_ATOMS[predicate], first, second)
        is_data = predicate in self._data_names or isinstance(value, Literal) or value in values
        is_data = is_data and not isinstance(value, str)
        kind = swrl.DatavaluedPropertyAtom if is_data else swrl.IndividualPropertyAtom
        return self._node(kind, (swrl.propertyPredicate, predicate), first, second)

    def _term(self, term: Term | ex.Expression) -> Node:
        if isinstance(term, Variable):
            iri = clean_iri(VARIABLES + term.name)
            self._triples.append((iri, TYPE, swrl.Variable))
            return iri
        return term if isinstance(term, Literal) else self._expression(term)


def _in_swrl(atom: ax.Atom) -> ax.Fact | ax.Builtin:
    """An aggregate becomes a built-in of our own, with its atoms as one string.

    Another tool then sees one condition that it does not know. It never takes the inner atoms for
    conditions of the rule. Any foreign built-ins in the string are named after it, since they
    would read as properties.
    """
    if not isinstance(atom, ax.Aggregate):
        return atom
    text = ", ".join(ax.in_rule(each, "<{}>".format) for each in atom.atoms)
    inside = (each.name for each in every_atom(atom.atoms) if isinstance(each, ax.Builtin))
    foreign = [name for name in inside if not name.startswith(SWRLB)]
    terms = [each for each in (atom.result, atom.gathered) if each is not None]
    return ax.Builtin(RULES + atom.function, (*terms, *map(Literal, [text, *foreign])))
