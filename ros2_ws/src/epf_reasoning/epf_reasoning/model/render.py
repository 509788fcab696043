"""Terms, expressions and axioms as text, in the notation of justifications: `mug_1|Type|Mug`."""

import json
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Protocol, TypeAlias

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.iris import STRING, XSD
from epf_reasoning.model.terms import Literal, Term, Variable, local_name

Namer: TypeAlias = Callable[[str], str]

_BARE_VALUE = re.compile(r"[\w+:.\-]*\w")


class Statement(Protocol):
    """An axiom or an atom. Each kind gives its own notation."""

    def text(self, name: Namer) -> str:
        """The statement, with each IRI shortened by `name`."""


Item: TypeAlias = Statement | Term | ex.Expression | ex.Inverse


def render(item: Item, name: Namer = local_name) -> str:
    """The text of an axiom, atom, expression or term; `name` shortens each IRI."""
    if isinstance(item, str):
        return name(item)
    if isinstance(item, Literal):
        return _literal(item, name)
    if hasattr(item, "text"):
        return item.text(name)
    part = partial(render, name=name)
    match item:
        case Variable(variable):
            return f"?{variable}"
        case ex.Inverse(named):
            return f"inverse({part(named)})"
        case ex.And(operands):
            return f"({render_all(operands, name, ' and ')})"
        case ex.Or(operands):
            return f"({render_all(operands, name, ' or ')})"
        case ex.Not(operand):
            return f"(not {part(operand)})"
        case ex.OneOf(members):
            return f"{{{render_all(members, name)}}}"
        case ex.Some(prop, filler):
            return f"({part(prop)} some {part(filler)})"
        case ex.Only(prop, filler):
            return f"({part(prop)} only {part(filler)})"
        case ex.HasValue(prop, value):
            return f"({part(prop)} value {part(value)})"
        case ex.HasSelf(prop):
            return f"({part(prop)} Self)"
        case ex.Cardinality(bound, count, prop, counted):
            tail = "" if counted is None else f" {part(counted)}"
            return f"({part(prop)} {bound} {count}{tail})"
        case ex.Facets(datatype, facets):
            limits = (f"{_facet(facet)} {part(limit)}" for facet, limit in facets)
            return f"{part(datatype)}[{', '.join(limits)}]"


def render_all(items: Iterable[Item], name: Namer, between: str = ", ") -> str:
    """The text of several items, joined."""
    return between.join(render(item, name) for item in items)


def _literal(literal: Literal, name: Namer) -> str:
    if bare := _bare(literal):
        return bare
    lexical, datatype, language = literal
    quoted = json.dumps(lexical, ensure_ascii=False)
    if language:
        return f"{quoted}@{language}"
    if datatype == STRING:
        return quoted
    if not datatype.startswith(XSD):
        return f"{quoted}^^{name(datatype)}"
    return f"{quoted}^^xsd:{local_name(datatype)}"


@lru_cache(maxsize=1024)
def _bare(literal: Literal) -> str:
    """A value that needs no quotes, such as `integer#5`; empty for any other."""
    lexical, datatype, language = literal
    is_simple = datatype.startswith(XSD) and datatype != STRING and not language
    return (
        f"{local_name(datatype)}#{lexical}" if is_simple and _BARE_VALUE.fullmatch(lexical) else ""
    )


def _facet(iri: str) -> str:
    return BY_FACET[iri].symbol if iri in BY_FACET else local_name(iri)
