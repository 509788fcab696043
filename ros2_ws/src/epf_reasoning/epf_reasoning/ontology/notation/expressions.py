"""Parses the parts of a statement: terms, properties, class expressions and atoms."""

import re
import typing
from collections.abc import Callable, Sequence
from typing import TypeVar

from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import (
    AGGREGATES,
    Aggregate,
    AggregateName,
    Atom,
    Builtin,
    Fact,
    relate,
)
from epf_reasoning.model.comparators import BY_SPELLING
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE, XSD
from epf_reasoning.model.terms import Literal, Term, Variable, local_name
from epf_reasoning.model.variables import variables
from epf_reasoning.ontology.builtin_names import MISSPELT_BUILTINS
from epf_reasoning.ontology.limits import MAX_NESTING
from epf_reasoning.ontology.names import ANYTHING, CLASSES, INDIVIDUALS, PROPERTIES, Kinds, Names
from epf_reasoning.ontology.namespaces import make_literal, rdf
from epf_reasoning.ontology.roles import BUILTIN
from epf_reasoning.ontology.scanner import (
    SEPARATORS,
    Token,
    bare_value,
    is_label,
    looks_like_value,
    unquoted,
)

T = TypeVar("T")

_END = Token("end", "", 0, 0)
_BOUNDS: dict[str, typing.Literal["min", "max", "exactly"]] = {
    "min": "min",
    "max": "max",
    "exactly": "exactly",
}
_RESTRICTIONS = ("some", "only", "value", "Self", *_BOUNDS)
_FACETS = {sign: local_name(each.facet) for sign, each in BY_SPELLING.items() if each.facet}
_NAMED_FACETS = ("length", "minLength", "maxLength", "pattern", "totalDigits", "fractionDigits")
_EQUALITIES = {"sameas": SAME_AS, "differentfrom": DIFFERENT_FROM}
_AGGREGATES = {prefix + name: name for name in AGGREGATES for prefix in ("", "epf:")}
_DEEPEST_AGGREGATE = 8
_LANGUAGE = re.compile(r"@[A-Za-z]+(?:[-_][A-Za-z0-9]+)*")


def _is_name(token: Token) -> bool:
    return token.kind == "name" or is_label(token.text)


class PhraseParser:
    """A cursor over tokens. With `create`, an unknown individual gets an IRI."""

    def __init__(self, tokens: Sequence[Token], names: Names, create: bool) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0
        self._names = names
        self._create = create

    def peek(self, ahead: int = 0) -> Token:
        """A token that has not been taken yet."""
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else _END

    def accept(self, *texts: str) -> bool:
        """Takes the next token if it is one of these."""
        found = self.peek().text in texts
        self._at += found
        return found

    def take(self, kind: str, wanted: str = "") -> str:
        """The text of the next token, which must be of this kind."""
        token = self.peek()
        if not (_is_name(token) if kind == "name" else token.kind == kind):
            raise self.expected(wanted or f'"{kind}"')
        self._at += 1
        return token.text

    def expected(self, wanted: str) -> EpfError:
        """The error for finding the next token instead of what was wanted."""
        token = self.peek()
        if token.text in ('"', "“"):
            return EpfError("a string has no closing quote")
        before = self._tokens[max(self._at - 3, 0) : self._at]
        place = f" after {' '.join(token.text for token in before)[-60:]!r}" if before else ""
        found = f", but found {token.text[:60]!r}" if token is not _END else ""
        return EpfError(f"expected {wanted}{place}{found}")

    def whole(self, parse: Callable[["PhraseParser"], T]) -> T:
        """What `parse` reads, which must be all the tokens."""
        result = parse(self)
        if self.peek() is not _END:
            raise self.expected("nothing more")
        return result

    def listed(self, parse: Callable[["PhraseParser"], T], brackets: str = "()") -> tuple[T, ...]:
        """Items with commas between them, in brackets."""
        self.take(brackets[0])
        items = [] if self.peek().kind == brackets[1] else [parse(self)]
        while self.accept(","):
            items.append(parse(self))
        self.take(brackets[1], f'"," or "{brackets[1]}"')
        return tuple(items)

    def up_to_closing_bracket(self) -> Sequence[Token]:
        """Takes the tokens before the ")" that closes the present bracket."""
        start, depth = self._at, 0
        while (kind := self.peek().kind) != "end" and (depth or kind != ")"):
            depth += (kind == "(") - (kind == ")")
            self._at += 1
            if depth > MAX_NESTING:
                raise LimitError(f"brackets nest deeper than the limit of {MAX_NESTING}")
        return self._tokens[start : self._at]

    def individual(self) -> str:
        """The name of an individual."""
        names, name = self._names, self.take("name", "an individual")
        if found := names.find(name, INDIVIDUALS):
            return found
        if self._create and bare_value(name) and not name.isdigit():
            raise EpfError(f"{name[:60]} is a value, not an individual")
        if self._create and not is_label(name) and (":" in name or not names.is_taken(name)):
            return names.mint(name)
        return names.choose(name, INDIVIDUALS)

    def entity(self) -> str:
        """The name of anything."""
        name = self.take("name", "a name")
        if self._create and not is_label(name):
            return self._names.find(name, ANYTHING) or self._names.mint(name)
        return self._names.choose(name, ANYTHING)

    def literal(self) -> Literal | None:
        """A quoted or bare value, if one comes next."""
        token = self.peek()
        if token.kind == "string":
            text = unquoted(self.take("string"))
            if self.accept("^^"):
                datatype = self._names.choose(self.take("name", "a datatype"), ("Datatype",))
                return make_literal(text, datatype)
            if _LANGUAGE.fullmatch(self.peek().text):
                return make_literal(text, rdf.langString, self.take("name")[1:])
            return Literal(text)
        value = bare_value(token.text) if token.kind == "name" else None
        if value is None:
            return None
        self._at += 1
        if not self._names.is_open and "#" in token.text:
            self._names.choose(token.text.partition("#")[0], ("Datatype",))
        return value

    def node(self) -> str | Literal:
        """A value or an individual."""
        if value := self.literal():
            return value
        word = self.peek().text
        if looks_like_value(word) and not self._names.find(word, INDIVIDUALS):
            raise EpfError(
                f"{word[:60]} is no value: write the number alone, with its unit in the property's "
                f'wording:unit, or write "quoted text". If it names a thing, state its class'
            )
        return self.individual()

    def subject(self) -> Term:
        """An individual or a variable."""
        return self._variable() or self.individual()

    def term(self) -> Term:
        """A variable, a value or an individual."""
        return self._variable() or self.node()

    def term_or_class(self) -> Term:
        """The object of a predicate that is not known."""
        if found := self._variable() or self.literal():
            return found
        name = self.take("name", "an individual, a class or a value")
        return self._names.find(name, INDIVIDUALS) or self._names.choose(name, ANYTHING)

    def _variable(self) -> Variable | None:
        return Variable(self.take("variable")[1:]) if self.peek().kind == "variable" else None

    def value_of(self, prop: ex.Property) -> str | Literal:
        """A value of the property: an individual or a literal, as the property demands."""
        iri = ex.iri_of(prop)
        kinds, token = self._names.kinds(iri), self.peek()
        relation = "ObjectProperty" in kinds or iri in _EQUALITIES.values() or iri != prop
        if relation == ("DataProperty" in kinds):
            return self.node()
        may_be_name = token.text.isdigit() or is_label(token.text)
        if relation and may_be_name and self._names.find(token.text, INDIVIDUALS):
            return self.individual()
        value = self.literal()
        if relation and value is not None:
            name = self._names.short(iri)
            raise EpfError(f"{name} relates two individuals, but {token.text[:60]!r} is a value")
        if not relation and value is None:
            name = self._names.short(iri)
            raise self.expected(f'a number, true, false or "quoted text" as the value of {name}')
        return value or self.individual()

    def object_of(self, prop: ex.Property) -> Term:
        """A variable, or a value of the property."""
        return self._variable() or self.value_of(prop)

    def property(self) -> ex.Property:
        """A property, or `inverse(property)`."""
        inverse = self.peek(1).kind in ("(", "name") and self.peek(1).text not in _RESTRICTIONS
        inverse = inverse and self.accept("inverse")
        bracketed = inverse and self.accept("(")
        iri = self._names.choose(self.take("name", "a property"), PROPERTIES)
        if bracketed:
            self.take(")")
        return ex.Inverse(iri) if inverse else iri

    def expression(self) -> ex.Expression:
        """A class expression or data range, in Manchester syntax: `and` binds tighter than `or`."""
        alternatives: list[ex.Expression] = []
        while not alternatives or self.accept("or"):
            operands = [self._operand()]
            while self.accept("and", "that"):
                operands.append(self._operand())
            alternatives.append(ex.combine(ex.And, tuple(operands)))
        return ex.combine(ex.Or, tuple(alternatives))

    def _operand(self) -> ex.Expression:
        # Each printed level of an expression passes here twice: for its bracket and its content.
        self._depth += 1
        if self._depth > 2 * MAX_NESTING + 1:
            raise LimitError(f"expressions nest deeper than the limit of {MAX_NESTING}")
        result: ex.Expression
        if self.accept("("):
            result = self.expression()
            self.take(")")
        elif self.peek().kind == "{":
            result = ex.OneOf(self.listed(PhraseParser.node, "{}"))
        elif self.accept("not"):
            result = ex.Not(self._operand())
        elif self.peek().text == "inverse" or self.peek(1).text in _RESTRICTIONS:
            result = self._restriction(self.property())
        else:
            result = self._names.choose(self.take("name", "a class"), CLASSES)
            if self.peek().kind == "[":
                result = ex.Facets(result, self.listed(PhraseParser._facet, "[]"))
        self._depth -= 1
        return result

    def _restriction(self, prop: ex.Property) -> ex.Expression:
        word = self.peek().text
        if not self.accept(*_RESTRICTIONS):
            raise self.expected("some, only, value, min, max, exactly or Self")
        if word in ("some", "only"):
            return (ex.Some if word == "some" else ex.Only)(prop, self._operand())
        if word == "value":
            return ex.HasValue(prop, self.value_of(prop))
        if word == "Self":
            return ex.HasSelf(prop)
        if not re.fullmatch(r"[0-9]{1,18}", self.peek().text):
            raise self.expected("a whole number")
        count, after = int(self.take("name")), self.peek()
        filled = (_is_name(after) or after.kind in ("(", "{")) and after.text not in ("and", "or")
        return ex.Cardinality(_BOUNDS[word], count, prop, self._operand() if filled else None)

    def _facet(self) -> tuple[str, Literal]:
        word = self.peek().text
        if not self.accept(*_FACETS, *_FACETS.values(), *_NAMED_FACETS, "langRange"):
            raise self.expected("a facet, such as >= or pattern")
        if (limit := self.literal()) is None:
            raise self.expected("a value")
        return rdf.langRange if word == "langRange" else XSD + _FACETS.get(word, word), limit

    def atom(self) -> Atom:
        """`Class(x)`, `property(x, y)`, `builtIn(x, ...)`, `absent(...)` or a total."""
        if function := self.aggregate_ahead():
            return self.aggregate(function, PhraseParser.atoms)
        if _is_name(self.peek()) and self.peek(1).kind == "(":
            name, arity = self.peek().text, self._arity()
            if name == "inverse" or arity != 1 or self._is_builtin(name, CLASSES):
                return self._relation(name, arity)
        member_of = self._operand()
        self.take("(", '"(" and the arguments of the atom')
        word = self.peek().text
        is_named = is_label(word) and self._names.find(word, INDIVIDUALS)
        member = self.individual() if is_named else self.term()
        self.take(")")
        return Fact(member, TYPE, member_of)

    def atoms(self) -> tuple[Atom, ...]:
        """One or more atoms, with separators between them."""
        atoms = [self.atom()]
        while self.accept(*SEPARATORS):
            atoms.append(self.atom())
        return tuple(atoms)

    def aggregate_ahead(self) -> AggregateName | None:
        """The aggregate that comes next, unless it can be read as a user's term of that name."""
        name = self.peek().text
        if name not in _AGGREGATES or self.peek(1).kind != "(":
            return None
        names, inside = self._names, 2
        while self.peek(inside).kind not in ("(", ")", "end"):
            inside += 1
        could_be_new = names.is_open and ":" not in name
        is_taken = could_be_new or names.find(name, (*CLASSES, *PROPERTIES, BUILTIN))
        return None if is_taken and self.peek(inside).kind != "(" else _AGGREGATES[name]

    def aggregate(
        self, function: AggregateName, conditions: Callable[["PhraseParser"], tuple[Atom, ...]]
    ) -> Aggregate:
        """`absent(conditions)`, or a total: `sum(result, ?gathered, conditions)`."""
        self._depth += 1
        if self._depth > _DEEPEST_AGGREGATE:
            raise LimitError(f"absent and totals nest past the limit of {_DEEPEST_AGGREGATE}")
        self._at += 2
        result = gathered = None
        if function != "absent":
            result = self._variable() or self.literal()
            gathered = self._variable() if self.accept(",") else None
            if not (result and gathered and self.accept(",")):
                raise EpfError(
                    f"{function} takes its result, the variable to gather, and atoms, "
                    f"as in {function}(?result, ?w, isOn(?o, ?t), hasWeight(?o, ?w))"
                )
        atoms = conditions(self)
        self.take(")", '"," or ")"')
        if gathered and gathered not in variables(*atoms):
            raise EpfError(f"{function} gathers ?{gathered.name}, which none of its atoms has")
        self._depth -= 1
        return Aggregate(function, atoms, result, gathered)

    def _arity(self) -> int:
        ahead, commas = 2, 0
        while (kind := self.peek(ahead).kind) not in (")", "end"):
            ahead, commas = ahead + 1, commas + (kind == ",")
        return commas + (ahead > 2)

    def _is_builtin(self, name: str, rivals: Kinds) -> bool:
        """Whether the name is a built-in's, and no class or property has it."""
        if name in MISSPELT_BUILTINS:
            return self._names.find(name, rivals) is None
        iri = self._names.find(name, (BUILTIN,))
        if iri is None or BUILTIN not in self._names.kinds(iri):
            return False
        return self._names.find(name, rivals) in (None, iri)

    def _relation(self, name: str, arity: int) -> Atom:
        names = self._names
        rivals = PROPERTIES if arity == 2 else ()
        equality = _EQUALITIES.get(name.removeprefix("owl:").lower())
        if not equality and name != "inverse":
            foreign = ":" in name and not names.find(name, ANYTHING) and arity != 2
            if foreign or self._is_builtin(name, rivals):
                self._at += 1
                iri = MISSPELT_BUILTINS.get(name) or names.find(name, (BUILTIN,))
                return Builtin(iri or names.mint(name), self.listed(PhraseParser.term))
            if arity != 2:
                if names.is_open or names.find(name, CLASSES + PROPERTIES):
                    raise EpfError(
                        f"{name[:60]} has {arity} arguments; a class takes one, a property two"
                    )
                self._at += 1
                return Builtin(names.choose(name, (BUILTIN,)), self.listed(PhraseParser.term))
            if not names.find(name, rivals):
                names.choose(name, (*PROPERTIES, BUILTIN))  # raises, suggesting built-ins too
        self._at += bool(equality)
        prop = equality or self.property()
        self.take("(")
        subject = self.subject()
        self.take(",")
        value = self.object_of(prop)
        self.take(")")
        return relate(subject, prop, value)
