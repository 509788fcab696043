"""Values that are invalid, or that a rule cannot compare."""

import difflib
from collections.abc import Iterator
from itertools import islice, product

from epf_reasoning.checks.findings import Finding, Scope
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import values
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.iris import BOOLEAN, XSD
from epf_reasoning.model.signature import literals
from epf_reasoning.model.temporal import Moment
from epf_reasoning.model.terms import Literal, Term, local_name
from epf_reasoning.model.variables import every_atom
from epf_reasoning.ontology.builtin_names import STANDARD

_DATATYPES = {local_name(iri).lower(): iri for iri in STANDARD["Datatype"] if iri.startswith(XSD)}
_EXAMPLES = {
    BOOLEAN: "true or false",
    XSD + "date": "2025-01-31",
    XSD + "time": "09:30:00",
    XSD + "dateTime": "2025-01-31T09:30:00Z",
    XSD + "duration": "PT1H30M",
    XSD + "decimal": "2.5",
    XSD + "double": "2.5",
    XSD + "float": "2.5",
}
_MOST_SAMPLED = 10_000


def invalid(scope: Scope) -> Iterator[Finding]:
    """Literals that are no value of their datatype, and misspelt datatypes."""
    for axiom in scope.reasoner.asserted():
        if isinstance(axiom, ax.Annotation | ax.Declaration | ax.Opaque):
            continue
        for literal in literals(axiom):
            kind, name = values.parse(literal).kind, local_name(literal.datatype)
            if kind == values.ILL_TYPED:
                example = _EXAMPLES.get(literal.datatype)
                yield Finding(
                    scope.show(axiom),
                    f'"{literal.lexical}" is no {name}, so it meets no condition',
                    f"write a value such as {example}"
                    if example
                    else "correct it, or its datatype",
                )
            elif literal.datatype.startswith(XSD) and literal.datatype not in STANDARD["Datatype"]:
                close = difflib.get_close_matches(name.lower(), _DATATYPES, 1)
                meant = local_name(_DATATYPES[close[0]]) if close else "string"
                problem = f"xsd:{name} is no known datatype, so the value compares with no other"
                yield Finding(scope.show(axiom), problem, f"use another, such as xsd:{meant}")


def incomparable(scope: Scope) -> Iterator[Finding]:
    """Rules that put values of different kinds in order: text and a number, a zone and none."""
    for rule in scope.rules:
        atoms = list(every_atom(rule.body))
        for atom in atoms:
            if isinstance(atom, ax.Builtin) and atom.name in BY_BUILTIN:
                sides = (_samples(scope, term, atoms).items() for term in atom.arguments[:2])
                pairs = (pair for pair in product(*sides) if len({k for k, _ in pair}) > 1)
                if pair := next(pairs, None):
                    one, other = (f"{kind} ({scope.show(where)})" for kind, where in pair)
                    yield Finding(
                        scope.show(rule),
                        f"{scope.show(atom)} cannot compare {one} with {other}",
                        "give both values the same kind of datatype",
                    )


def _samples(scope: Scope, term: Term, atoms: list[ax.Atom]) -> dict[str, Literal | ax.Fact]:
    """For each kind of value that the term takes, one place where it does."""
    found: list[tuple[object, Literal | ax.Fact]] = []
    if isinstance(term, Literal):
        found.append((term, term))
    for atom in atoms:
        if isinstance(atom, ax.Fact) and atom.object == term:
            facts = islice(scope.reasoner.match(None, atom.predicate, None), _MOST_SAMPLED)
            found += ((fact.object, fact) for fact in facts)
    return {k: where for v, where in reversed(found) if isinstance(v, Literal) and (k := _kind(v))}


def _kind(literal: Literal) -> str:
    kind, data = values.parse(literal)
    if isinstance(data, Moment):
        return f"a {kind} with {'no' if data.offset is None else 'a'} zone"
    if kind in (values.ILL_TYPED, values.UNKNOWN):
        return ""
    return "text" if values.text(literal) is not None else f"a {kind}"
