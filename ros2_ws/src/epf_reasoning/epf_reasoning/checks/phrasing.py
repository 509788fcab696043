"""How each property will be said."""

from epf_reasoning.checks.findings import Scope
from epf_reasoning.language.generation import grammar
from epf_reasoning.model import axioms as ax
from epf_reasoning.model.iris import BOOLEAN, INTEGER, LABEL, STRING, XSD
from epf_reasoning.model.proofs import Context, Justification, Proof, Step
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import is_ill_typed

_SUBJECT, _OBJECT = "urn:epf:example#subject", "urn:epf:example#object"
_NAMES = ax.Annotation(_SUBJECT, LABEL, Literal("X")), ax.Annotation(_OBJECT, LABEL, Literal("Y"))
_TEXTS = {
    BOOLEAN: "true",
    STRING: "abc",
    XSD + "date": "2025-01-31",
    XSD + "time": "09:30:00",
    XSD + "dateTime": "2025-01-31T09:30:00",
    XSD + "duration": "PT5M",
}


def examples(scope: Scope) -> dict[str, str]:
    """For each property, the sentence in which the robot would state a fact about X."""
    ranges = {a.property: a.range for a in scope.reasoner.schema if isinstance(a, ax.Range)}
    said = {}
    for iri in scope.properties:
        fact = ax.Fact(_SUBJECT, iri, _value(scope, iri, ranges.get(iri)))
        context = Context((), (*_NAMES, *scope.reasoner.annotations(iri)))
        stated = Justification(fact, (fact,), Proof(fact, Step.ASSERTED, fact), context)
        said[scope.show(iri)] = grammar.word(stated)[0].text
    return said


def _value(scope: Scope, iri: str, datatype: object) -> str | Literal:
    """One of the property's own values, or else one that fits its range."""
    known = next(scope.reasoner.match(None, iri, None), None)
    if known and isinstance(known.object, Literal):
        if known.object.datatype != BOOLEAN and not is_ill_typed(known.object):
            return known.object
        datatype = known.object.datatype
    if isinstance(datatype, str) and datatype in _TEXTS:
        return Literal(_TEXTS[datatype], datatype)
    return Literal("5", INTEGER) if "DataProperty" in scope.names.kinds(iri) else _OBJECT
