"""Whether a value is in a data range: the OWL 2 datatype map, facets and their combinations.

Membership depends on the value alone, never on how it was written: `3.0` is an integer.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from re import fullmatch
from typing import Any

from epf_reasoning.model import expressions, values
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.expressions import And, Expression, Facets, Not, OneOf, Or
from epf_reasoning.model.iris import ANY_LITERAL, DECIMAL, DOUBLE, LANG_STRING, OWL, RDF, XSD
from epf_reasoning.model.temporal import MOMENT_TYPES
from epf_reasoning.model.terms import Literal
from epf_reasoning.reasoner.builtins import regular_expressions

_LENGTHS = {XSD + "length": (0,), XSD + "minLength": (0, 1), XSD + "maxLength": (-1, 0)}


def is_datatype(iri: str) -> bool:
    """Whether the IRI names a datatype that is built in."""
    return iri in _MEMBERS or iri == ANY_LITERAL


def is_data_range(expression: Expression | None, declared: Callable[[str], bool]) -> bool:
    """Whether the expression is about values. `declared` knows the datatypes not built in."""
    return expressions.is_data_range(expression, lambda name: is_datatype(name) or declared(name))


def contains(
    data_range: Expression, literal: Literal, definitions: Mapping[str, Expression] | None = None
) -> bool | None:
    """Whether the value is in the range; None when that cannot be told.

    `definitions` gives the range behind each defined datatype. An ill-typed literal has no value,
    and is in no range.
    """
    return not values.is_ill_typed(literal) and _contains(data_range, literal, definitions or {})


def _contains(
    data_range: Expression, literal: Literal, defined: Mapping[str, Expression]
) -> bool | None:
    match data_range:
        case str() if data_range in defined and not is_datatype(data_range):
            others = {name: meaning for name, meaning in defined.items() if name != data_range}
            return _contains(defined[data_range], literal, others)
        case str():
            return _in_datatype(data_range, literal)
        case And(operands):
            return _all(_contains(operand, literal, defined) for operand in operands)
        case Or(operands):
            return _any(_contains(operand, literal, defined) for operand in operands)
        case Not(operand):
            return _not(_contains(operand, literal, defined))
        case OneOf(members):
            return _any(_same(member, literal) for member in members)
        case Facets(datatype, facets):
            inside = _contains(datatype, literal, defined)
            return inside and _all(_meets(facet, limit, literal) for facet, limit in facets)
    return None


def _in_datatype(datatype: str, literal: Literal) -> bool | None:
    if datatype in (ANY_LITERAL, literal.datatype):
        return True
    kind, data = values.parse(literal)
    if datatype not in _MEMBERS or kind == values.UNKNOWN:
        return None
    kinds, test = _MEMBERS[datatype]
    return kind in kinds and (test is None or bool(test(data)))


def _same(member: str | Literal, literal: Literal) -> bool | None:
    if isinstance(member, str) or values.differ(member, literal):
        return False
    return values.value_of(member) == values.value_of(literal) or None


def _meets(facet: str, limit: Literal, literal: Literal) -> bool | None:
    kind, data = values.parse(literal)
    if facet in BY_FACET:
        if kind != values.parse(limit).kind or kind == values.UNKNOWN:
            return None
        return values.compare(literal, limit) in BY_FACET[facet].signs
    text, count = values.text(literal), values.number(limit)
    if facet in _LENGTHS and isinstance(count, int):
        measured = data if isinstance(data, bytes) else text
        if measured is not None:
            return (len(measured) > count) - (len(measured) < count) in _LENGTHS[facet]
    if facet == XSD + "pattern" and text is not None:
        return regular_expressions.fits(limit.lexical, text)
    if facet == RDF + "langRange":
        wanted = limit.lexical.lower()
        return kind == "langString" and (wanted == "*" or f"{data[1]}-".startswith(f"{wanted}-"))
    if kind == "number" and isinstance(count, int) and _is_decimal(data):
        whole, places = _digits(Fraction(data))
        if facet == XSD + "fractionDigits":
            return places <= count
        if facet == XSD + "totalDigits":
            return whole + places <= count
    return None


def _digits(value: Fraction) -> tuple[int, int]:
    """How many digits a decimal has before its point, and after."""
    whole, places = abs(int(value)), 0
    while 10**places % value.denominator:
        places += 1
    return len(str(whole)) if whole else 0, places


def _not(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def _all(answers: Iterable[bool | None]) -> bool | None:
    seen = set(answers)
    return False if False in seen else None if None in seen else True


def _any(answers: Iterable[bool | None]) -> bool | None:
    return _not(_all(map(_not, answers)))


def _is_real(data: Any) -> bool:
    return not isinstance(data, float) or math.isfinite(data)


def _is_decimal(data: Any) -> bool:
    if isinstance(data, Fraction):
        return pow(10, data.denominator.bit_length(), data.denominator) == 0
    return _is_real(data)


def _integers(low: float, high: float) -> Callable[[Any], bool]:
    return lambda data: (isinstance(data, int) or data == 0) and low <= data <= high


def _strings(form: str) -> Callable[[Any], object]:
    return lambda data: fullmatch(form, data)


_PRIMITIVES = ("string", "boolean", "anyURI", "hexBinary", "base64Binary", "duration")
_MEMBERS: dict[str, tuple[tuple[str, ...], Callable[[Any], object] | None]] = {
    **{XSD + kind: ((kind,), None) for kind in (*_PRIMITIVES, *MOMENT_TYPES)},
    **{name: (("number",), _integers(*ends)) for name, ends in values.INTEGER_RANGES.items()},
    **{name: (("string",), _strings(form)) for name, form in values.STRING_FORMS.items()},
    OWL + "real": (("number",), _is_real),
    OWL + "rational": (("number",), _is_real),
    DECIMAL: (("number",), _is_decimal),
    DOUBLE: (("number",), None),
    values.FLOAT: (("number",), None),
    XSD + "dateTimeStamp": (("dateTime",), lambda moment: moment.offset is not None),
    XSD + "yearMonthDuration": (("duration",), lambda duration: not duration.seconds),
    XSD + "dayTimeDuration": (("duration",), lambda duration: not duration.months),
    LANG_STRING: (("langString",), None),
    RDF + "PlainLiteral": (("string", "langString"), None),
    RDF + "XMLLiteral": (("XMLLiteral",), None),
}
"""For each datatype, the kinds of value that it draws on, and the test that narrows them."""
