"""The vocabularies of RDF, OWL and SWRL, and the tables that reading and writing share."""

import re
from typing import TypeAlias, get_args
from urllib.parse import quote, urljoin

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.iris import LANG_STRING, OWL, RDF, RDFS, SWRL, SWRLB, WORDING, XSD
from epf_reasoning.model.terms import Literal

Node: TypeAlias = str | Literal
Triple: TypeAlias = tuple[str, str, Node]


class Namespace:
    """Gives `owl.Class` for the IRI of owl:Class."""

    def __init__(self, iri: str) -> None:
        self._iri = iri

    def __getattr__(self, name: str) -> str:
        iri = self.__dict__[name] = self._iri + name
        return iri


rdf, rdfs, owl, xsd, swrl = map(Namespace, (RDF, RDFS, OWL, XSD, SWRL))

RESERVED = (RDF, RDFS, OWL, SWRL)
VARIABLES = "urn:swrl:var#"
RULE_ENABLED = "http://swrl.stanford.edu/ontologies/3.3/swrla.owl#isRuleEnabled"
STANDARD_PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "swrl": SWRL,
    "swrlb": SWRLB,
    "wording": WORDING,
}
PREFIX = re.compile(r"[^\W\d_](?:[\w.\-]*[\w\-])?")
"""A prefix that Turtle, XML and the notation all accept."""

BLANK_LABEL = re.compile(r"(?![0-9a-f]{20,32}$)[A-Za-z_][A-Za-z0-9_\-]*")
"""A blank node's label that every syntax can hold, and that is not a parser's random one."""

DECLARED_AS: dict[ax.EntityKind, str] = {
    "Class": owl.Class,
    "Datatype": rdfs.Datatype,
    "ObjectProperty": owl.ObjectProperty,
    "DataProperty": owl.DatatypeProperty,
    "AnnotationProperty": owl.AnnotationProperty,
    "NamedIndividual": owl.NamedIndividual,
}
KINDS: dict[str, ax.EntityKind] = {iri: kind for kind, iri in DECLARED_AS.items()}
KINDS[rdfs.Class] = "Class"

TRAITS: dict[str, ax.Trait] = {f"{OWL}{trait}Property": trait for trait in get_args(ax.Trait)}

ANNOTATION_PROPERTIES = frozenset(
    [RDFS + name for name in ("label", "comment", "seeAlso", "isDefinedBy")]
    + [OWL + name for name in ("deprecated", "versionInfo", "priorVersion")]
    + [owl.backwardCompatibleWith, owl.incompatibleWith]
)
"""The annotation properties that OWL itself declares."""

_OTHER_DATATYPES = frozenset(
    (rdfs.Literal, rdf.PlainLiteral, rdf.XMLLiteral, rdf.HTML, LANG_STRING, owl.real, owl.rational)
)
_SUBTAG = re.compile(r"[a-z0-9]+")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.\-]*:")
_NOT_IN_AN_IRI = re.compile(r'[\x00-\x20\x7f<>"{}|^`\\]')


def is_standard_datatype(iri: object) -> bool:
    """Whether this is one of the datatypes that need no declaration."""
    return isinstance(iri, str) and (iri.startswith(XSD) or iri in _OTHER_DATATYPES)


def standard_name(iri: str) -> str:
    """An IRI of a standard vocabulary as `prefix:name`."""
    prefix = next(key for key, start in STANDARD_PREFIXES.items() if iri.startswith(start))
    return f"{prefix}:{iri.removeprefix(STANDARD_PREFIXES[prefix])}"


def is_blank(node: object) -> bool:
    """Whether this is a blank node or an anonymous individual."""
    return isinstance(node, str) and node.startswith("_:")


def clean_iri(iri: str) -> str:
    """The IRI with spaces and other forbidden characters percent-encoded, as Protégé does."""
    return _NOT_IN_AN_IRI.sub(lambda found: quote(found[0]), iri)


def absolute_iri(iri: str, base: str) -> str:
    """A clean IRI, resolved against the base if it is relative."""
    if _SCHEME.match(iri):
        return clean_iri(iri)
    path, mark, fragment = clean_iri(iri).partition("#")
    base = clean_iri(base).partition("#")[0]
    try:
        joined = urljoin(base, path)
    except ValueError:
        joined = path
    return (joined if _SCHEME.match(joined) else base + path) + mark + fragment


def make_literal(lexical: str, datatype: str, language: str | None = None) -> Literal:
    """A literal, with the several spellings of plain and tagged text made one."""
    if datatype == rdf.PlainLiteral and not language:
        if "@" in lexical:
            lexical, _, language = lexical.rpartition("@")
        datatype = xsd.string
    # A tag such as en_US is common, and could not be saved as it is.
    if language and (tag := "-".join(_SUBTAG.findall(language.lower()))):
        return Literal(lexical, LANG_STRING, tag if tag.split("-")[0].isalpha() else f"x-{tag}")
    return Literal(lexical, xsd.string if datatype == LANG_STRING else datatype)


def whole_number(text: str) -> int:
    """A cardinality, as XSD spells a non-negative integer; -1 if the text is none."""
    return int(text) if re.fullmatch(r"\s*\+?[0-9]{1,18}\s*", text, re.ASCII) else -1
