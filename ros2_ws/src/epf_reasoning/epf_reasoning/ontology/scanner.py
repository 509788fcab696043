"""The words, values and punctuation of the notation."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import BOOLEAN, DECIMAL, DOUBLE, INTEGER, XSD
from epf_reasoning.model.terms import Literal

ARROW = "->"
SEPARATORS = (",", "^", "∧", "&", "and")
"""What may stand between the atoms of a rule."""

_LETTER = r"[^\s|(),{}\[\]<>=\"“”^∧&→⇒⟶?\\\x00-\x1f\-]"
_WORD = rf"(?:{_LETTER}|-(?!>)){_LETTER}*(?:-(?!>){_LETTER}*)*"
_TOKEN = re.compile(
    rf"""
      (?P<space> \s+ | (?:\#|//)[^\n]* )
    | (?P<string> "[^"\\]*(?:\\.[^"\\]*)*" | '[^'\\\n]*(?:\\.[^'\\\n]*)*'
                | “[^“”\n]*” | ‘[^‘’\n]*’ )
    | (?P<name> <[A-Za-z][\w+.\-]*:[^<>\n]*> )
    | (?P<arrow> -+> | => | → | ⇒ | ⟶ )
    | (?P<mark> \^\^ | [<>]= | [|(),{{}}\[\]<>^∧&≤≥] )
    | (?P<variable> \?\w+ )
    | (?P<word> {_WORD} )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_VALUES = (
    (re.compile(r"[+-]?[0-9]+"), INTEGER),
    (re.compile(r"[+-]?[0-9]*\.[0-9]+"), DECIMAL),
    (re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)[eE][+-]?[0-9]+"), DOUBLE),
    (re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?"), XSD + "dateTime"),
    (re.compile(r"\d{4}-\d\d-\d\d"), XSD + "date"),
)
_QUANTITY = re.compile(
    r"[-+−–~≈$€£¥]*\.?\d+(?:[.:/_'’]\d+)*(?!(?:st|nd|rd|th)$)(?:[^\d_\-]{1,12}[23]?)?"
)
_TYPED = re.compile(r"(?:xsd:)?([A-Za-z][A-Za-z0-9]*)#(.+)")

KEYWORDS = frozenset(
    ("and", "or", "not", "some", "only", "value", "min", "max", "exactly", "Self", "inverse")
)
SCHEMA_VERBS = {
    "subclassof": "SubClassOf",
    "equivalentto": "EquivalentTo",
    "equivalentclass": "EquivalentTo",
    "disjointwith": "DisjointWith",
    "disjointunionof": "DisjointUnionOf",
    "definedas": "DefinedAs",
    "haskey": "HasKey",
    "subpropertyof": "SubPropertyOf",
    "equivalentproperty": "EquivalentProperty",
    "inverseof": "InverseOf",
    "domain": "Domain",
    "range": "Range",
    "characteristic": "Characteristic",
    "declaration": "Declaration",
}
VERBS = SCHEMA_VERBS | {
    "a": "Type",
    "type": "Type",
    "sameas": "SameAs",
    "differentfrom": "DifferentFrom",
}
"""The predicates with a fixed meaning, by their spelling in lower case."""

LISTS = frozenset(("AllDifferent", "DisjointClasses", "DisjointProperties"))


class Token(NamedTuple):
    """`kind` is name, string, variable or other; or the text itself for punctuation."""

    kind: str
    text: str
    start: int
    end: int

    @property
    def nesting(self) -> int:
        """1 for an opening bracket, -1 for a closing one, else 0."""
        return (self.kind in ("(", "{", "[")) - (self.kind in (")", "}", "]"))


def tokenize(text: str) -> Iterator[Token]:
    """The tokens of a text, without spaces and comments."""
    for found in _TOKEN.finditer(text):
        kind, word = found.lastgroup or "", found[0]
        if kind != "space":
            kind = {"word": "name", "arrow": ARROW, "mark": word}.get(kind, kind)
            yield Token(kind, word, *found.span())
        if word in ('"', "\\"):  # a broken string: no statement can hold it, so stop scanning
            return


def is_word(text: str) -> bool:
    """Whether the text is read back as one name."""
    found = _TOKEN.fullmatch(text) if text[:1] not in "#/'‘@" else None
    return found is not None and found.lastgroup == "word" and text[-1] not in ".:;"


def is_plain_name(text: str) -> bool:
    """Whether the text, written with no prefix, reads as one name and nothing else."""
    taken = text in KEYWORDS or text in LISTS or ":" in text or bare_value(text) is not None
    return not taken and is_word(text)


def bare_value(word: str) -> Literal | None:
    """The literal for `71`, `0.5`, `true`, `2024-05-01` or `integer#71`."""
    if word.lower() in ("true", "false"):
        return Literal(word.lower(), BOOLEAN)
    if typed := _TYPED.fullmatch(word):
        return Literal(typed[2], XSD + typed[1])
    word = word.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if word[:1] in "0123456789+-.":
        for pattern, datatype in _VALUES:
            if pattern.fullmatch(word):
                return Literal(word, datatype)
    return None


def looks_like_value(word: str) -> bool:
    """Whether a word that is no value was probably meant as one: `12%`, `50mm`, `$3`, `8:30`."""
    return _QUANTITY.fullmatch(word) is not None


def is_label(text: str) -> bool:
    """Whether the text is in single quotes, as Protégé writes a term by its label."""
    return len(text) > 1 and text[0] + text[-1] in ("''", "‘’")


def unquoted(string: str) -> str:
    """The text of a string token."""
    inside = string[1:-1]
    if string[0] == "'":
        inside = re.sub(r"\\.|\"", lambda m: {"\\'": "'", '"': '\\"'}.get(m[0], m[0]), inside)
    elif string[0] != '"':
        return inside
    try:
        text: str = json.loads(f'"{inside}"', strict=False)
        text.encode()
    except ValueError:
        raise EpfError(f"a bad escape in {string[:60]!r}; write a backslash as \\\\") from None
    return text
