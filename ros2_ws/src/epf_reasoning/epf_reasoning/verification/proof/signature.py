"""The classes, properties and values that a justification mentions, by their use."""

import dataclasses

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import ANY_LITERAL, BOOLEAN, OWL, TYPE, XSD
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.proof.given_facts import Known


class Signature:
    """Dictionaries stand for ordered sets, so that reading never depends on hashing."""

    def __init__(self, justification: Justification, known: Known) -> None:
        self.classes: dict[str, None] = {}
        self.relations: dict[str, None] = {}
        self.values: dict[str, None] = {}
        """Properties with data values other than yes and no."""
        self.states: dict[str, None] = {}
        self.literals: dict[Literal, None] = {}
        for item in (*known.facts, *known.steps, *justification.axioms):
            self._visit(item)
        for iri in (*self.values, *self.states):
            self.relations.pop(iri, None)

    def _visit(self, item: object) -> None:
        match item:
            case Literal():
                self.literals[item] = None
            case ax.Fact(subject, predicate, value) if predicate == TYPE:
                self._visit(subject if isinstance(subject, Literal) else None)
                self._class(value)
            case ax.Fact(_, prop, value) | ex.HasValue(prop, value):
                self._property(prop, value)
            case ex.Some(prop, filler) | ex.Only(prop, filler) | ex.Cardinality(_, _, prop, filler):
                self._property(prop, filler)
                self._class(filler)
            case ax.Range(prop, filler):
                self._visit(ex.Only(prop, filler))
            case ax.Domain(prop, domain):
                self._property(prop)
                self._class(domain)
            case ex.HasSelf(prop) | ax.Characteristic(prop, _):
                self._property(prop)
            case ax.SubClassOf(one, other) | ax.EquivalentClasses(one, other):
                self._visit(ex.And((one, other)))
            case ex.And(parts) | ex.Or(parts) | ax.DisjointClasses(parts):
                for part in parts:
                    self._class(part)
            case ax.DisjointUnion(whole, parts):
                self._visit(ex.And((whole, *parts)))
            case ex.Not(operand):
                self._class(operand)
            case tuple():
                for member in item:
                    self._visit(member)
            case _ if dataclasses.is_dataclass(item):
                self._visit(tuple(getattr(item, f.name) for f in dataclasses.fields(item)))

    def _class(self, item: object) -> None:
        if not isinstance(item, str):
            self._visit(item)
        elif not item.startswith((OWL, XSD, ANY_LITERAL)):
            self.classes[item] = None

    def _property(self, prop: ex.Property, value: object = None) -> None:
        iri = ex.iri_of(prop)
        if isinstance(value, Literal):
            self.literals[value] = None
            kind = self.states if value.datatype == BOOLEAN else self.values
        elif isinstance(value, ex.Facets) or str(value).startswith((XSD, ANY_LITERAL)):
            kind = self.states if value == BOOLEAN else self.values
        else:
            kind = self.relations
        if not iri.startswith(OWL):
            kind[iri] = None
