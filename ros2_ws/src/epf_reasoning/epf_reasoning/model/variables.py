"""The variables of atoms, and where each is seen."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from epf_reasoning.model.axioms import Aggregate, Atom, Builtin, Fact, Rule
from epf_reasoning.model.terms import Term, Variable

A = TypeVar("A", bound=Atom)


def variables(*atoms: Atom) -> list[Variable]:
    """Every variable, local ones too, once each and in reading order."""
    return visible(every_atom(atoms))


def visible(atoms: Iterable[Atom]) -> list[Variable]:
    """The variables that the atoms share. One that occurs only inside aggregates is local."""
    parts = (part for atom in atoms for part in _own_parts(atom))
    return list(dict.fromkeys(part for part in parts if isinstance(part, Variable)))


def every_atom(atoms: Iterable[Atom]) -> Iterator[Atom]:
    """Each atom, followed by those inside it."""
    for atom in atoms:
        yield atom
        if isinstance(atom, Aggregate):
            yield from every_atom(atom.atoms)


def has_aggregate(axiom: object) -> bool:
    """Whether the axiom is a rule with `absent` or a total."""
    return isinstance(axiom, Rule) and any(isinstance(atom, Aggregate) for atom in axiom.body)


def _own_parts(atom: Atom) -> Iterable[object]:
    if isinstance(atom, Aggregate):
        return (atom.result,)
    return atom.arguments if isinstance(atom, Builtin) else atom


def substitute(atom: A, values: Mapping[Variable, Term]) -> A:
    """The atom with these values in place of their variables, inside aggregates too."""
    made: Any
    if isinstance(atom, Fact):
        made = tuple.__new__(Fact, _filled(atom, values))
    elif isinstance(atom, Builtin):
        made = Builtin(atom.name, tuple(_filled(atom.arguments, values)))
    else:
        inner = tuple(substitute(each, values) for each in atom.atoms)
        made = Aggregate(atom.function, inner, *_filled((atom.result, atom.gathered), values))
    return made  # type: ignore[no-any-return]


def _filled(parts: Iterable[Any], values: Mapping[Variable, Term]) -> list[Any]:
    return [values.get(part, part) if isinstance(part, Variable) else part for part in parts]
