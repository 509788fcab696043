"""Class expressions, data ranges and property expressions.

Object and data restrictions share their types: the filler tells them apart. A named class or
datatype is its IRI.
"""

import typing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from epf_reasoning.model.iris import NOTHING, THING
from epf_reasoning.model.terms import Literal


@dataclass(frozen=True, slots=True)
class Inverse:
    """An object property read backwards."""

    property: str


Property: TypeAlias = str | Inverse


@dataclass(frozen=True, slots=True)
class And:
    """What is in every operand."""

    operands: "tuple[Expression, ...]"


@dataclass(frozen=True, slots=True)
class Or:
    """What is in at least one operand."""

    operands: "tuple[Expression, ...]"


@dataclass(frozen=True, slots=True)
class Not:
    """What is outside the operand."""

    operand: "Expression"


@dataclass(frozen=True, slots=True)
class OneOf:
    """Exactly these individuals, or these values."""

    members: tuple[str | Literal, ...]


@dataclass(frozen=True, slots=True)
class Some:
    """What has at least one value of the property in the filler."""

    property: Property
    filler: "Expression"


@dataclass(frozen=True, slots=True)
class Only:
    """What has no value of the property outside the filler."""

    property: Property
    filler: "Expression"


@dataclass(frozen=True, slots=True)
class HasValue:
    """What has this value of the property."""

    property: Property
    value: str | Literal


@dataclass(frozen=True, slots=True)
class HasSelf:
    """What the property relates to itself."""

    property: Property


@dataclass(frozen=True, slots=True)
class Cardinality:
    """What has a bounded number of different values in the filler, or of any without one."""

    bound: typing.Literal["min", "max", "exactly"]
    count: int
    property: Property
    filler: "Expression | None" = None


@dataclass(frozen=True, slots=True)
class Facets:
    """The values of a datatype that meet each (facet IRI, limit) pair."""

    datatype: str
    facets: tuple[tuple[str, Literal], ...]


Expression: TypeAlias = (
    str | And | Or | Not | OneOf | Some | Only | HasValue | HasSelf | Cardinality | Facets
)


def iri_of(prop: Property) -> str:
    """The named property, whichever way it is read."""
    return prop if isinstance(prop, str) else prop.property


def inverse_of(prop: Property) -> Property:
    """The same property, read the other way."""
    return Inverse(prop) if isinstance(prop, str) else prop.property


def combine(kind: type[And | Or], operands: Sequence[Expression]) -> Expression:
    """An intersection or union, or what it comes to with fewer than two operands."""
    if not operands:
        return THING if kind is And else NOTHING
    return kind(tuple(operands)) if len(operands) > 1 else operands[0]


def conjuncts(expression: Expression) -> Iterator[Expression]:
    """The operands of nested intersections, or the expression alone."""
    if isinstance(expression, And):
        for operand in expression.operands:
            yield from conjuncts(operand)
    else:
        yield expression


def is_data_range(expression: Expression | None, is_datatype: Callable[[str], bool]) -> bool:
    """Whether the expression is about values rather than individuals."""
    match expression:
        case str():
            return is_datatype(expression)
        case And(operands) | Or(operands):
            return any(is_data_range(operand, is_datatype) for operand in operands)
        case Not(operand):
            return is_data_range(operand, is_datatype)
        case OneOf(members):
            return any(isinstance(member, Literal) for member in members)
    return isinstance(expression, Facets)
