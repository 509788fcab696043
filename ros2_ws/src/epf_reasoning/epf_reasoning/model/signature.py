"""The names that a statement mentions."""

import dataclasses
from collections.abc import Iterable, Iterator

from epf_reasoning.model.axioms import Annotation, Atom, Axiom, Fact
from epf_reasoning.model.expressions import Expression, HasValue, OneOf
from epf_reasoning.model.terms import Literal, Variable

_NOT_IRIS = frozenset({"bound", "trait", "kind", "reason", "function"})


def entities(item: Axiom | Atom | Expression) -> Iterable[str]:
    """Each IRI or anonymous individual in the item, in reading order, with repeats."""
    if type(item) is Fact and type(subject := item[0]) is str and type(item[1]) is str:
        _, predicate, value = item  # the usual case, kept quick
        if type(value) is str:
            return subject, predicate, value
        if type(value) is Literal:
            return subject, predicate
    return _walk(item)


def parts(item: object) -> Iterator[object]:
    """The item and everything inside it, in reading order."""
    yield item
    if isinstance(item, str | Literal):
        return
    if dataclasses.is_dataclass(item):
        item = [getattr(item, field.name) for field in dataclasses.fields(item)]
    if isinstance(item, tuple | list):
        for member in item:
            yield from parts(member)


def literals(item: object) -> Iterator[Literal]:
    """Each value in a statement, or in a tuple of them."""
    return (part for part in parts(item) if isinstance(part, Literal))


def individuals_in_classes(item: object) -> Iterator[str]:
    """Each individual that a class expression in the item names, with repeats."""
    for part in parts(item):
        if isinstance(part, HasValue | OneOf):
            named = part.members if isinstance(part, OneOf) else (part.value,)
            yield from (each for each in named if isinstance(each, str))


def _walk(item: object) -> Iterator[str]:
    if isinstance(item, str):
        if item:
            yield item
    elif isinstance(item, Literal | Variable):
        return
    elif isinstance(item, tuple):
        for member in item:
            yield from _walk(member)
    elif isinstance(item, Annotation):
        yield item.subject
    elif dataclasses.is_dataclass(item):
        for field in dataclasses.fields(item):
            if field.compare and field.name not in _NOT_IRIS:
                yield from _walk(getattr(item, field.name))
