"""The bridge to owlready2. It only copies triples: owlready2 never loads a file for us."""

from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.errors import EpfError, optional_import
from epf_reasoning.model.iris import BOOLEAN, DECIMAL, DOUBLE, SAME_AS, STRING
from epf_reasoning.model.knowledge import Ontology
from epf_reasoning.model.terms import Literal
from epf_reasoning.ontology.document import BlankNodes
from epf_reasoning.ontology.interpret import interpret
from epf_reasoning.ontology.loader import merge_prefixes
from epf_reasoning.ontology.namespaces import (
    Node,
    Triple,
    absolute_iri,
    is_blank,
    make_literal,
    owl,
)
from epf_reasoning.ontology.rdf.parser import parse_turtle
from epf_reasoning.ontology.rdf.writer import triple_line

INFERENCES = "urn:epf:inferences#"
"""The ontology of a world that conclusions are written to."""

_BLANK = "_:owlready"
_BASE = "http://anonymous/"


def library() -> ModuleType:
    """owlready2, which is an optional extra."""
    return optional_import("owlready2", "'.[owlready]' in a clone")


def from_world(world: Any) -> Ontology:
    """The axioms of a world, or of the world that an ontology is in.

    Conclusions that `write_back` put there are left out, so they never pass for asserted facts.
    """
    world = _as_world(world)
    ontologies = {onto.graph.c: onto for onto in world.ontologies.values()}
    ontologies = {c: onto for c, onto in ontologies.items() if onto.base_iri != INFERENCES}
    triples = [triple for onto in ontologies.values() for triple in _triples(world, onto)]
    present = {onto.base_iri.rstrip("#/") for onto in ontologies.values() if onto.loaded}
    present |= {iri.rstrip("#/") for iri in world.ontologies if world.ontologies[iri].loaded}
    met = {t for t in triples if t[1] == owl.imports and str(t[2]).rstrip("#/") in present}
    missing = tuple(str(t[2]) for t in triples if t[1] == owl.imports and t not in met)
    text = "".join(triple_line(triple) for triple in triples if triple not in met)
    document = parse_turtle(text.encode(), "the owlready2 world", _BASE, BlankNodes())
    tables = ({"": onto.base_iri} for onto in ontologies.values() if onto.base_iri != _BASE)
    return Ontology(interpret([document]), merge_prefixes(tables), missing)


def write_back(world: Any, facts: Iterable[Fact]) -> None:
    """Puts the facts into the world's `INFERENCES` ontology, in place of those put there before.

    Python objects that are already loaded show the change.
    """
    world = _as_world(world)
    onto = world.get_ontology(INFERENCES)
    header = onto.storid
    stale = [row for row in onto._get_triples_spod_spod(None, None, None, None) if row[0] != header]
    for subject, predicate, value, datatype in stale:
        if datatype is None:
            onto._del_obj_triple_raw_spo(subject, predicate, value)
        else:
            onto._del_data_triple_raw_spod(subject, predicate, value, datatype)
    touched = {row[0] for row in stale} | {row[2] for row in stale if row[3] is None}
    for fact in facts:
        subject, predicate, value = fact
        if not isinstance(subject, str) or not isinstance(value, str | Literal):
            continue
        if value == owl.Thing or (predicate == SAME_AS and subject == value):
            continue
        ends = [_storid(world, node) for node in (subject, predicate, value) if type(node) is str]
        if None in ends:
            continue
        if isinstance(value, Literal):
            onto._add_data_triple_raw_spod(*ends, *_stored(world, value))
        elif not world._has_obj_triple_spo(*ends):
            onto._add_obj_triple_raw_spo(*ends)
            touched.add(ends[2])
        touched.add(ends[0])
    for storid in touched:
        _refresh(world, storid)


def _as_world(given: Any) -> Any:
    owlready2 = library()
    world = given.world if isinstance(given, owlready2.Ontology) else given
    if not isinstance(world, owlready2.World):
        raise EpfError(f"expected an owlready2 World or Ontology, not {type(given).__name__}")
    return world


def _triples(world: Any, onto: Any) -> Iterator[Triple]:
    def node(storid: int) -> str:
        return (
            f"{_BLANK}{-storid}" if storid < 0 else absolute_iri(world._unabbreviate(storid), _BASE)
        )

    for subject, predicate, value, datatype in onto._get_triples_spod_spod(None, None, None, None):
        target: Node
        if datatype is None:
            target = node(value)
        elif isinstance(datatype, str) and datatype:
            target = make_literal(str(value), STRING, datatype.removeprefix("@"))
        else:
            target = _literal(value, node(datatype) if datatype else STRING)
        if node(subject) != _BASE.rstrip("/"):
            yield node(subject), node(predicate), target


def _literal(value: object, datatype: str) -> Literal:
    """owlready2 holds numbers as Python's, and writes every float as a decimal."""
    text = str(value)
    if isinstance(value, float):
        text = {"inf": "INF", "-inf": "-INF", "nan": "NaN"}.get(text, text)
        if datatype == DECIMAL and not text.lstrip("-").replace(".", "").isdigit():
            datatype = DOUBLE
    if datatype == BOOLEAN:
        text = text.lower()
    return make_literal(text, datatype)


def _storid(world: Any, node: str) -> int | None:
    if not is_blank(node):
        return int(world._abbreviate(node))
    number = node.removeprefix(_BLANK)
    return -int(number) if number.isdigit() else None


def _stored(world: Any, literal: Literal) -> tuple[object, object]:
    """A literal as the value and datatype of a row in owlready2's store."""
    if literal.language:
        return literal.lexical, f"@{literal.language}"
    datatype = world._abbreviate(literal.datatype)
    kind = library().base._universal_abbrev_2_datatype.get(datatype)
    try:
        return (kind(literal.lexical) if kind in (int, float) else literal.lexical), datatype
    except ValueError:
        return literal.lexical, datatype


def _refresh(world: Any, storid: int) -> None:
    """Brings a loaded individual in line with the store, without writing to the store."""
    owlready2 = library()
    individual = world._entities.get(storid)
    if not isinstance(individual, owlready2.Thing):
        return
    for name in [
        name for name in vars(individual) if name.removeprefix("INVERSE_") in world._props
    ]:
        del vars(individual)[name]
    individual._equivalent_to = None
    rows = world._get_obj_triples_sp_o(storid, owlready2.rdf_type)
    types = [
        world._to_python(row, default_to_none=True)
        for row in dict.fromkeys(rows)
        if row != owlready2.owl_named_individual
    ]
    known = {kind for kind in types if kind is not None}
    specific = owlready2.reasoning._keep_most_specific(known, consider_equivalence=False)
    with owlready2.LOADING:
        individual.is_a.reinit([kind for kind in types if kind in specific] or [owlready2.Thing])
