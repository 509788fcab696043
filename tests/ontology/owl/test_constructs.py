"""Every construct of OWL 2, in functional syntax and in the OWL/XML of another writer."""

# ruff: noqa: E501

import pyhornedowl
import pytest

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.iris import XSD
from tests.ontology.helpers import functional, logical, owl_xml, read, turtle

CONSTRUCTS = {
    "SubClassOf(ObjectIntersectionOf(:A ObjectComplementOf(:B)) ObjectUnionOf(:C ObjectOneOf(:a)))": [
        "(A and (not B))|SubClassOf|(C or {a})"
    ],
    "SubClassOf(ObjectHasSelf(:p) ObjectAllValuesFrom(ObjectInverseOf(:p) ObjectHasValue(:q :a)))": [
        "(p Self)|SubClassOf|(inverse(p) only (q value a))"
    ],
    "SubClassOf(ObjectMinCardinality(2 :p :A) DataExactCardinality(1 :d xsd:int))": [
        "(p min 2 A)|SubClassOf|(d exactly 1 int)"
    ],
    'SubClassOf(DataHasValue(:d "x"@en) DataAllValuesFrom(:d DataComplementOf(DataOneOf("y"))))': [
        '(d value "x"@en)|SubClassOf|(d only (not {"y"}))'
    ],
    'DatatypeDefinition(:T DatatypeRestriction(xsd:int xsd:minInclusive "1"^^xsd:int))': [
        "T|DefinedAs|int[>= int#1]"
    ],
    "EquivalentClasses(:A :B :C)": ["A|EquivalentTo|B", "A|EquivalentTo|C"],
    "DisjointClasses(:A :B :C)": ["DisjointClasses(A, B, C)"],
    "DisjointUnion(:A :B :C)": ["A|DisjointUnionOf|(B, C)"],
    "HasKey(:A (:p ObjectInverseOf(:q)) (:d))": ["A|HasKey|(p, inverse(q), d)"],
    "SubObjectPropertyOf(ObjectPropertyChain(:p :q) :p)": ["(p o q)|SubPropertyOf|p"],
    "SubDataPropertyOf(:d :e)": ["d|SubPropertyOf|e"],
    "EquivalentObjectProperties(:p :q)": ["p|EquivalentProperty|q"],
    "DisjointDataProperties(:d :e)": ["DisjointProperties(d, e)"],
    "InverseObjectProperties(:p :q)": ["p|InverseOf|q"],
    "DataPropertyDomain(:d :A)": ["d|Domain|A"],
    "DataPropertyRange(:d DataUnionOf(xsd:int xsd:string))": ["d|Range|(int or string)"],
    "InverseFunctionalObjectProperty(:p)": ["p|Characteristic|InverseFunctional"],
    "FunctionalDataProperty(:d)": ["d|Characteristic|Functional"],
    "SameIndividual(:a :b :c)": ["a|SameAs|b", "b|SameAs|c"],
    "DifferentIndividuals(:a :b)": ["a|DifferentFrom|b"],
    "DifferentIndividuals(:a :b :c)": ["AllDifferent(a, b, c)"],
    "ObjectPropertyAssertion(ObjectInverseOf(:p) :a _:x)": ["_:x|p|a"],
    "NegativeObjectPropertyAssertion(:p :a :b)": ["not(a|p|b)"],
    'NegativeDataPropertyAssertion(:d :a "say \\"no\\"")': ['not(a|d|"say \\"no\\"")'],
    """DLSafeRule(Body(DataRangeAtom(xsd:int Variable(:v)) SameIndividualAtom(Variable(:x) :a))
                  Head(DifferentIndividualsAtom(Variable(:x) :b)))""": [
        "int(?v), sameAs(?x, a) -> differentFrom(?x, b)"
    ],
    "SubAnnotationPropertyOf(:note rdfs:comment)": [],
}


@pytest.mark.parametrize("text", CONSTRUCTS, ids=lambda text: text[:40])
def test_a_construct_is_read_in_both_syntaxes(tmp_path, text):
    prefixes = f"Prefix(xsd:=<{XSD}>) Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)"
    parsed = pyhornedowl.open_ontology_from_string(prefixes + functional(text), "ofn")
    for content in functional(text), parsed.save_to_string("owx"):
        assert list(map(str, logical(read(tmp_path, content)))) == CONSTRUCTS[text]


def test_a_restriction_on_two_data_properties_is_kept_and_listed(tmp_path):
    (kept,) = read(tmp_path, functional("SubClassOf(:A DataSomeValuesFrom(:d :e :Less))"))
    assert isinstance(kept, ax.Opaque) and "several data properties" in kept.reason
    assert "DataSomeValuesFrom" in str(kept)


@pytest.mark.parametrize("count", ["2", " +2 ", "02"])
def test_a_cardinality_is_spelled_alike_in_owl_xml_and_rdf(tmp_path, count):
    xml = f'<SubClassOf><Class IRI="#A"/><ObjectMinCardinality cardinality="{count}"><ObjectProperty IRI="#p"/></ObjectMinCardinality></SubClassOf>'
    rdf = f':A rdfs:subClassOf [ owl:onProperty :p ; owl:minCardinality "{count}" ] .'
    for content in owl_xml(xml), turtle(rdf):
        assert list(map(str, logical(read(tmp_path, content)))) == ["A|SubClassOf|(p min 2)"]
