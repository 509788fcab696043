"""The classes, properties and values that a justification mentions, by their use."""

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import ANY_LITERAL, BOOLEAN, OWL, TYPE, XSD
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.signature import parts
from epf_reasoning.model.terms import Literal
from epf_reasoning.ontology.roles import roles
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
            named = (iri for iri, kind in roles(item) if kind == "Class")
            self.classes.update((iri, None) for iri in named if not iri.startswith(OWL))
            for part in parts(item):
                self._note(part)
        for iri in (*self.values, *self.states):
            self.relations.pop(iri, None)

    def _note(self, part: object) -> None:
        match part:
            case Literal():
                self.literals[part] = None
            case ax.Fact(_, prop, value) | ex.HasValue(prop, value) if prop != TYPE:
                self._property(prop, value)
            case ex.Some(prop, filler) | ex.Only(prop, filler) | ax.Range(prop, filler):
                self._property(prop, filler)
            case ex.Cardinality(_, _, prop, counted):
                self._property(prop, counted)
            case ex.HasSelf(prop) | ax.Characteristic(prop) | ax.Domain(prop):
                self._property(prop)

    def _property(self, prop: ex.Property, value: object = None) -> None:
        iri = ex.iri_of(prop)
        if isinstance(value, Literal):
            kind = self.states if value.datatype == BOOLEAN else self.values
        elif isinstance(value, ex.Facets) or str(value).startswith((XSD, ANY_LITERAL)):
            kind = self.states if value == BOOLEAN else self.values
        else:
            kind = self.relations
        if not iri.startswith(OWL):
            kind[iri] = None
