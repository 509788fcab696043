"""Reads text files in the notation: a rule, fact or axiom a line, with `#` comments."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from epf_reasoning.model.axioms import Axiom, Declaration, Fact
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.terms import Variable
from epf_reasoning.ontology.limits import MAX_STATEMENT_CHARACTERS
from epf_reasoning.ontology.names import INDIVIDUALS, Names
from epf_reasoning.ontology.namespaces import PREFIX, clean_iri
from epf_reasoning.ontology.notation.statements import declaration, parse_tokens, without_full_stop
from epf_reasoning.ontology.scanner import (
    ARROW,
    SEPARATORS,
    Token,
    bare_value,
    looks_like_value,
    tokenize,
)

_NO_SYNTAX = "the file is not RDF or OWL, so it was read as rules and facts: "
_JOINS = frozenset((*SEPARATORS, ARROW, "or"))


class _Statement(NamedTuple):
    place: str
    tokens: list[Token]


def read_texts(texts: Sequence[tuple[str, str]], names: Names) -> list[Axiom]:
    """The axioms of (source, text) pairs. `names` learns their names and prefixes."""
    statements = []
    for source, text in texts:
        for statement in _statements(source, text):
            if declared := _prefix(statement.tokens):
                names.bind(*declared)
            else:
                statements.append(statement)
    declarations = (declaration(tokens, names, True) for _, tokens in statements)
    names.add([axiom for axiom in declarations if axiom])
    # A name such as 2B is no mistyped value if it is a subject anywhere, even further down.
    subjects = (tokens[0].text for _, tokens in statements if tokens)
    numbered = (name for name in subjects if name.isalnum() and looks_like_value(name))
    new = [name for name in numbered if not (bare_value(name) or names.find(name, INDIVIDUALS))]
    names.add([Declaration(names.mint(name), "NamedIndividual") for name in new])
    read: list[Axiom] = []
    for place, tokens in statements:
        try:
            axiom = parse_tokens(tokens, names, create=True)
            if isinstance(axiom, Fact) and any(isinstance(part, Variable) for part in axiom):
                raise EpfError('this has a variable but is not a rule; is a "," or "->" missing?')
        except EpfError as error:
            hint = _NO_SYNTAX if names.is_open and not read else ""
            raise type(error)(f"{place}: {hint}{error}") from None
        names.add([axiom])
        read.append(axiom)
    return read


def _prefix(tokens: list[Token]) -> tuple[str, str] | None:
    """`prefix home: <iri>`"""
    match [token.text for token in tokens]:
        case ["prefix" | "PREFIX" | "@prefix", label, iri] if label.endswith(
            ":"
        ) and iri.startswith("<"):
            if label == ":" or PREFIX.fullmatch(label[:-1]):
                return label[:-1], clean_iri(iri[1:-1])
    return None


def _statements(source: str, text: str) -> Iterator[_Statement]:
    """A line runs on inside brackets, and where a separator or an arrow is at the break."""
    tokens: list[Token] = []
    line, counted, depth = 1, 0, 0
    for token in tokenize(text):
        if tokens and text.find("\n", tokens[-1].end, token.start) >= 0:
            last = tokens[-1]
            is_label = len(tokens) == 1 and last.text.endswith(":")
            if not (depth > 0 or is_label or _joins(last) or _joins(token)):
                yield _Statement(f"{source}:{line}", without_full_stop(tokens))
                tokens, depth = [], 0
        if not tokens:
            line, counted = line + text.count("\n", counted, token.start), token.start
        tokens.append(token)
        depth += token.nesting
        if token.end - tokens[0].start > MAX_STATEMENT_CHARACTERS:
            raise LimitError(
                f"{source}:{line}: this statement is past the limit of "
                f"{MAX_STATEMENT_CHARACTERS:,} characters; is a closing bracket missing?"
            )
    if tokens:
        yield _Statement(f"{source}:{line}", without_full_stop(tokens))


def _joins(token: Token) -> bool:
    return token.kind == ARROW or token.text in _JOINS
