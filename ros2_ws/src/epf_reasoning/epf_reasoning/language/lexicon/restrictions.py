"""The words for datatypes, facets and counts. Of several, the first is spoken and all are read."""

from epf_reasoning.language.english.words import join, name_words
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.iris import ANY_LITERAL, RDF, XSD
from epf_reasoning.model.terms import local_name

AMOUNTS = {
    "<": ("less than", "under"),
    ">": ("more than", "greater than", "over"),
    "<=": ("at most", "no more than"),
    ">=": ("at least",),
}
BOUNDS = {"min": AMOUNTS[">="], "max": AMOUNTS["<="], "exactly": ("exactly",)}
_TEXT_FACETS = {
    "length": ("a text of", "characters"),
    "minLength": ("a text of at least", "characters"),
    "maxLength": ("a text of at most", "characters"),
    "pattern": ("a text that matches", ""),
    "langRange": ("a text in the language", ""),
}
_DATATYPES = {
    "string": "text",
    "boolean": "truth value",
    "int": "integer",
    "decimal": "number",
    "double": "number",
    "float": "number",
    "dateTime": "date and time",
    "anyURI": "URI",
    "Literal": "value",
}


def facet_words(facet: str) -> tuple[tuple[str, ...], str]:
    """The phrases that may stand before a facet's limit, and the word after it."""
    if facet in BY_FACET:
        return AMOUNTS[BY_FACET[facet].symbol], ""
    before, after = _TEXT_FACETS.get(local_name(facet), ("limited by", ""))
    return (before,), after


def datatype_noun(iri: str) -> str:
    """What a value of a datatype is called."""
    name = local_name(iri)
    return _DATATYPES.get(name) or join(*name_words(name))


def is_data(expression: ex.Expression | None) -> bool:
    """Whether an expression is a range of values, rather than a class."""
    return ex.is_data_range(expression, lambda iri: iri.startswith((XSD, RDF, ANY_LITERAL)))
