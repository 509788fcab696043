"""What literals mean: their values, equality and order.

All numbers share one value space. A float or a double stands for the shortest decimal that reads
back as it, so `0.1` is one value however it is typed.
"""

import base64
import binascii
import datetime
import math
import re
import struct
from collections.abc import Callable, Hashable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

from epf_reasoning.model import temporal
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import (
    BOOLEAN,
    DECIMAL,
    DOUBLE,
    INTEGER,
    LANG_STRING,
    OWL,
    RDF,
    STRING,
    XSD,
)
from epf_reasoning.model.terms import Literal

Number: TypeAlias = int | Decimal | float

FLOAT = XSD + "float"
MAX_DIGITS = 1000
"""A longer number, date or duration is kept as written, and compared only with itself."""

INTEGER_RANGES: dict[str, tuple[float, float]] = {
    INTEGER: (-math.inf, math.inf),
    XSD + "nonNegativeInteger": (0, math.inf),
    XSD + "positiveInteger": (1, math.inf),
    XSD + "nonPositiveInteger": (-math.inf, 0),
    XSD + "negativeInteger": (-math.inf, -1),
}
for _name, _bits in (("long", 64), ("int", 32), ("short", 16), ("byte", 8)):
    INTEGER_RANGES[XSD + _name] = (-(2 ** (_bits - 1)), 2 ** (_bits - 1) - 1)
    INTEGER_RANGES[f"{XSD}unsigned{_name.title()}"] = (0, 2**_bits - 1)

STRING_FORMS = {
    XSD + "normalizedString": r"[^\t\n\r]*",
    XSD + "token": r"(?:[^\t\n\r ]+(?: [^\t\n\r ]+)*)?",
    XSD + "language": r"[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8})*",
    XSD + "Name": r"(?:[^\W\d]|:)[\w.:·-]*",
    XSD + "NCName": r"[^\W\d][\w.·-]*",
    XSD + "NMTOKEN": r"[\w.:·-]+",
}
"""The datatypes that are subsets of the strings, each with the form of its members."""


class Value(NamedTuple):
    """A value, and the space that it lies in. Values of two kinds are never equal.

    kind                              data
    number                            int, Decimal or Fraction; float for -0, INF and NaN
    string, anyURI, XMLLiteral        str
    langString                        (text, lower-case tag)
    boolean                           bool
    hexBinary, base64Binary           bytes
    dateTime, date, time, gYear...    temporal.Moment
    duration                          temporal.Duration
    unknown, ill-typed                the literal itself
    """

    kind: str
    data: Any


UNKNOWN, ILL_TYPED = "unknown", "ill-typed"


@lru_cache(maxsize=1 << 14)
def parse(literal: Literal) -> Value:
    """The value of a literal. Never raises: see the kinds `unknown` and `ill-typed`."""
    text, datatype, language = literal
    if datatype == RDF + "PlainLiteral" and not language:
        text, language = text.rsplit("@", 1) if "@" in text else (text, "")
        datatype = STRING
    if language:
        return Value("langString", (text, language.lower()))
    if datatype == STRING:
        return Value("string", text)
    kind, read = _READERS.get(datatype, (UNKNOWN, str))
    if kind == UNKNOWN or (len(text) > MAX_DIGITS and kind in _ORDERED):
        return Value(UNKNOWN, literal)
    try:
        data = read(text if kind in ("string", "XMLLiteral") else text.strip(" \t\n\r"))
    except ValueError:
        data = None
    return Value(ILL_TYPED, literal) if data is None else Value(kind, data)


def is_ill_typed(term: object) -> bool:
    """Whether the term is a literal that its datatype does not allow, as `"many"^^xsd:integer`."""
    return isinstance(term, Literal) and parse(term).kind == ILL_TYPED


def value_of(literal: Literal) -> Hashable:
    """A key that is equal for two literals exactly when they are the same value.

    As in OWL, NaN is itself, -0 is not 0, and one instant in two zones is two values.
    """
    value = parse(literal)
    if value.kind != "number":
        return value
    data: Hashable = value.data
    return Value("number", repr(data)) if isinstance(data, float) else data


def differ(left: Literal, right: Literal) -> bool:
    """Whether two literals are known to be two values. An unknown datatype leaves that open."""
    return UNKNOWN not in (parse(left).kind, parse(right).kind) and (
        value_of(left) != value_of(right)
    )


def compare(left: Literal, right: Literal) -> int | None:
    """-1, 0 or 1 as the left value is less, equal or greater; None when they have no order."""
    (kind, a), (other, b) = parse(left), parse(right)
    if kind != other and not (kind in _TEXTS and other in _TEXTS):
        return None
    if kind == "number":
        if a != a or b != b:  # NaN
            return None
    elif kind in temporal.MOMENT_TYPES:
        return temporal.compare_moments(a, b)
    elif kind == "duration":
        return temporal.compare_durations(a, b)
    elif kind == "langString":
        if a[1] != b[1]:
            return None
    elif kind != "boolean" and kind not in _TEXTS:
        return 0 if a == b and kind != ILL_TYPED else None
    return -1 if a < b else int(a > b)


def number(literal: Literal) -> Number | None:
    """The number, as the Python type that fits its datatype; None for any other literal."""
    kind, data = parse(literal)
    if kind != "number":
        return None
    if literal.datatype in (DOUBLE, FLOAT):
        return float(data)
    if literal.datatype in INTEGER_RANGES:
        return int(data)
    return temporal.as_decimal(data) if isinstance(data, Fraction) else Decimal(data)


def boolean(literal: Literal) -> bool | None:
    """The truth value; None for any other literal."""
    kind, data = parse(literal)
    return bool(data) if kind == "boolean" else None


def text(literal: Literal) -> str | None:
    """The characters of a string, with or without a language, or of a URI; else None."""
    kind, data = parse(literal)
    if kind == "langString":
        return str(data[0])
    return data if kind in _TEXTS else None


def to_literal(value: object) -> Literal:
    """The literal for a Python boolean, number, string, date, time, duration or bytes."""
    match value:
        case Literal():
            return value
        case bool():
            return Literal("true" if value else "false", BOOLEAN)
        case int():
            return Literal(f"{Decimal(value):f}", INTEGER)
        case Decimal() if value.is_finite():
            return Literal(f"{value:f}", DECIMAL)
        case float() | Decimal():
            return Literal(_write_double(float(value)), DOUBLE)
        case str():
            return Literal(str(value))
        case datetime.datetime():
            return Literal(value.isoformat(), XSD + "dateTime")
        case datetime.date():
            return Literal(value.isoformat(), XSD + "date")
        case datetime.time():
            return Literal(value.isoformat(), XSD + "time")
        case datetime.timedelta():
            seconds = Fraction(value // datetime.timedelta(microseconds=1), 10**6)
            written = temporal.write_duration(temporal.Duration(0, seconds))
            return Literal(written, XSD + "dayTimeDuration")
        case bytes():
            return Literal(base64.b64encode(value).decode(), XSD + "base64Binary")
    raise EpfError(f"a {type(value).__name__} is no data value; use a number, string or date")


def to_float(value: float) -> Literal:
    """The nearest xsd:float, which has single precision."""
    return Literal(_write_double(_single(value)), FLOAT)


def _write_double(value: float) -> str:
    written = repr(value)
    return {"inf": "INF", "-inf": "-INF", "nan": "NaN"}.get(written, written)


def _single(value: float) -> float:
    """The shortest decimal that rounds to the same single-precision number."""
    if not math.isfinite(value):
        return value
    for digits in range(1, 10):
        short = float(f"{round_to_single(value):.{digits}g}")
        if round_to_single(short) == round_to_single(value):
            break
    return short


def round_to_single(value: float) -> float:
    """The single-precision number that is nearest, with all its binary digits."""
    try:
        return float(struct.unpack("<f", struct.pack("<f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


def _simplest(value: Decimal | Fraction) -> int | Decimal | Fraction:
    return int(value) if value == int(value) else value


def _integer(low: float, high: float, text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?[0-9]+", text) and low <= int(text) <= high else None


_DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"


def _decimal(text: str) -> object:
    return _simplest(Decimal(text)) if re.fullmatch(_DECIMAL, text) else None


def _rational(text: str) -> object:
    return _simplest(Fraction(text)) if re.fullmatch(r"[+-]?[0-9]+/0*[1-9][0-9]*", text) else None


def _floating(narrow: Callable[[float], float], text: str) -> object:
    if not re.fullmatch(_DECIMAL + r"(?:[eE][+-]?[0-9]+)?|[+-]?INF|NaN", text):
        return None
    value = narrow(float(text))
    if not math.isfinite(value) or repr(value) == "-0.0":
        return value
    return _simplest(Decimal(repr(value)))


def _string(form: str, text: str) -> str | None:
    return text if re.fullmatch(form, text) else None


def _duration(form: str, text: str) -> temporal.Duration | None:
    return temporal.parse_duration(text) if re.fullmatch(form, text) else None


def _stamp(text: str) -> temporal.Moment | None:
    moment = temporal.parse_moment(text, "dateTime")
    return None if moment is None or moment.offset is None else moment


def _xml(text: str) -> str | None:
    try:  # a DOCTYPE cannot stand inside <x>, so the text cannot define entities
        return ElementTree.canonicalize(f"<x>{text}</x>", with_comments=True)
    except ElementTree.ParseError:
        return None


_TEXTS = ("string", "anyURI")
_ORDERED = {"number", "duration", *temporal.MOMENT_TYPES}
_READERS: dict[str, tuple[str, Callable[[str], object]]] = {
    **{name: ("number", partial(_integer, *ends)) for name, ends in INTEGER_RANGES.items()},
    **{name: ("string", partial(_string, form)) for name, form in STRING_FORMS.items()},
    **{XSD + k: (k, partial(temporal.parse_moment, kind=k)) for k in temporal.MOMENT_TYPES},
    DECIMAL: ("number", _decimal),
    OWL + "rational": ("number", _rational),
    DOUBLE: ("number", partial(_floating, float)),
    FLOAT: ("number", partial(_floating, _single)),
    BOOLEAN: ("boolean", {"true": True, "1": True, "false": False, "0": False}.get),
    LANG_STRING: ("langString", lambda _: None),
    XSD + "anyURI": ("anyURI", str),
    XSD + "hexBinary": ("hexBinary", binascii.unhexlify),
    XSD + "base64Binary": (
        "base64Binary",
        lambda text: base64.b64decode("".join(text.split()), validate=True),
    ),
    XSD + "dateTimeStamp": ("dateTime", _stamp),
    XSD + "duration": ("duration", temporal.parse_duration),
    XSD + "yearMonthDuration": ("duration", partial(_duration, r"[^DT]*")),
    XSD + "dayTimeDuration": ("duration", partial(_duration, r"[^YMT]*(?:T.*)?")),
    RDF + "XMLLiteral": ("XMLLiteral", _xml),
}
