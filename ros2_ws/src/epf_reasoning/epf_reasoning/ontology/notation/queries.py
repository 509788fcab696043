"""Parses queries: `?d a Door . ?d hasWidth ?w . ?w < 80 . absent(?x blocks ?d)`."""

from collections.abc import Iterator, Sequence
from functools import partial

from epf_reasoning.model.axioms import Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_SPELLING
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.ontology.names import Names
from epf_reasoning.ontology.notation import statements
from epf_reasoning.ontology.notation.expressions import PhraseParser
from epf_reasoning.ontology.scanner import ARROW, SEPARATORS, Token

MAX_PATTERNS = 100
"""How many patterns may stand side by side."""

_BETWEEN = {".", ";", *SEPARATORS} - {"and"}  # `and` belongs to class expressions


def parse_query(text: str, names: Names) -> tuple[Atom, ...]:
    """The atoms of a query. In a fact among them, the predicate or the class may be a variable."""
    tokens = statements.tokens_of(text)
    if not tokens or any(token.kind == ARROW for token in tokens):
        return (Fact(*statements.parse_pattern(text, names)),)  # type: ignore[arg-type]
    return _conditions(tokens, names)


def split_query(text: str) -> list[str]:
    """The text of each pattern of a query. No name is looked up."""
    parts = filter(None, _split(statements.tokens_of(text)))
    return [text[part[0].start : part[-1].end].rstrip(".;") for part in parts]


def _conditions(tokens: Sequence[Token], names: Names) -> tuple[Atom, ...]:
    parts = list(_split(tokens))
    if len(parts) > MAX_PATTERNS:
        raise LimitError(f"the query has more patterns than the limit of {MAX_PATTERNS}")
    return tuple(_condition(part, names) for part in parts)


def _split(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The tokens of each pattern. A full stop may cling to the name before it."""
    part: list[Token] = []
    depth = 0
    for token in tokens:
        part.append(token)
        depth += token.nesting
        if not depth and token.text in _BETWEEN:
            yield part[:-1]
            part = []
        elif not depth and token.kind == "name" and token.text[-1] in ".;":
            yield statements.without_full_stop(part)
            part = []
    if part or not tokens:
        yield part


def _condition(tokens: Sequence[Token], names: Names) -> Atom:
    parser = PhraseParser(tokens, names, False)
    if function := parser.aggregate_ahead():
        inside = partial(_inside, names)
        return parser.whole(lambda parser: parser.aggregate(function, inside))
    if comparison := _comparison(tokens, names):
        return comparison
    is_call = parser.peek().kind == "name" and parser.peek(1).kind == "("
    if is_call and tokens[0].text != "not" and tokens[-1].kind == ")":
        return parser.whole(PhraseParser.atom)
    return Fact(*statements.pattern_of(tokens, names))  # type: ignore[arg-type]


def _inside(names: Names, parser: PhraseParser) -> tuple[Atom, ...]:
    return _conditions(parser.up_to_closing_bracket(), names)


def _comparison(tokens: Sequence[Token], names: Names) -> Builtin | None:
    """`?w < 80`, if the tokens have a comparison sign outside all brackets."""
    for at in statements.outside_brackets(tokens):
        for length in 2, 1:
            if sign := BY_SPELLING.get("".join(token.text for token in tokens[at : at + length])):
                sides = tokens[:at], tokens[at + length :]
                if not all(sides):
                    raise EpfError(f"{sign.symbol} needs a value on each side, as in ?w < 80")
                parsers = (PhraseParser(side, names, False) for side in sides)
                return Builtin(sign.builtin, tuple(p.whole(PhraseParser.term) for p in parsers))
    return None
