"""Parses facts, axioms and rules as people type them and as justifications print them."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from itertools import accumulate
from typing import TypeVar

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.terms import Term, Variable, local_name
from epf_reasoning.ontology.limits import MAX_STATEMENT_CHARACTERS
from epf_reasoning.ontology.names import ANYTHING, CLASSES, PROPERTIES, Names
from epf_reasoning.ontology.namespaces import (
    DECLARED_AS,
    KINDS,
    RESERVED,
    STANDARD_PREFIXES,
    TRAITS,
)
from epf_reasoning.ontology.notation.expressions import PhraseParser
from epf_reasoning.ontology.scanner import (
    ARROW,
    KEYWORDS,
    SCHEMA_VERBS,
    VERBS,
    Token,
    is_label,
    tokenize,
)

T = TypeVar("T")

_TYPE_NAMES = {local_name(iri): iri for iri in (*KINDS, *TRAITS)} | DECLARED_AS
_LONGEST_REMEMBERED = 200
_STANDARD = tuple(STANDARD_PREFIXES.values())
_DECLARES = re.compile("|".join(DECLARED_AS) + "|DatatypeProperty")
_RELATES_CLASSES = re.compile(r"(?i)subclassof|equivalent(?:to|class)|disjoint(?:with|classes)")
_SHAPE = 'write "subject predicate object", as in "mug_1 a Mug"'


def parse_axiom(text: str, names: Names, *, create: bool = False) -> ax.Axiom:
    """A fact, a pattern with `?x`, a rule or any other axiom. `names` is never changed.

    With `create`, an unknown individual, and an entity that is being declared, gets an IRI.
    """
    if len(text) > _LONGEST_REMEMBERED:
        return _parse(text, names, create)
    return names.remembered(_parse, text, names, create)


def class_axiom(text: str, names: Names) -> ax.ClassAxiom | None:
    """The statement, if it is an axiom about classes."""
    if not _RELATES_CLASSES.search(text):  # a fact, which is far more common, is parsed only once
        return None
    axiom = parse_axiom(text, names)
    return axiom if isinstance(axiom, ax.ClassAxiom) else None


def _parse(text: str, names: Names, create: bool) -> ax.Axiom:
    return parse_tokens(tokens_of(text), names, create=create)


def parse_axioms(texts: Sequence[str], names: Names, *, create: bool = False) -> list[ax.Axiom]:
    """Like `parse_axiom`, but each text may use the names that the others declare."""
    declared = declarations(texts, names, create=create)
    with names.assuming(declared) if declared else nullcontext():
        return [parse_axiom(text, names, create=create) for text in texts]


def declarations(texts: Sequence[str], names: Names, *, create: bool) -> list[ax.Declaration]:
    """The well-formed declarations of new entities among the texts."""
    found = []
    for text in filter(_DECLARES.search, texts):
        with suppress(EpfError):
            found.append(declaration(tokens_of(text), names, create))
    return [axiom for axiom in found if axiom and not names.kinds(axiom.entity)]


def parse_pattern(text: str, names: Names) -> tuple[Term, str | Variable, Term | ex.Expression]:
    """A fact in which any of the three parts may be a `?x` variable."""
    if "?" not in text and isinstance(fact := parse_axiom(text, names), ax.Fact):
        return fact
    return pattern_of(tokens_of(text), names)


def pattern_of(
    tokens: Sequence[Token], names: Names
) -> tuple[Term, str | Variable, Term | ex.Expression]:
    """The pattern that the tokens spell."""
    at = 2 if len(tokens) > 4 and tokens[1].kind == tokens[3].kind == "|" else 1
    if len(tokens) > 2 and tokens[at].kind == "variable":
        subject = PhraseParser(tokens[:1], names, False).whole(PhraseParser.subject)
        value = PhraseParser(tokens[2 * at :], names, False).whole(PhraseParser.term_or_class)
        return subject, Variable(tokens[at].text[1:]), value
    fact = parse_tokens(tokens, names)
    if not isinstance(fact, ax.Fact):
        raise EpfError(f'this is not a fact about individuals; {_SHAPE} or "?x a Mug"')
    return fact


def parse_rule(text: str, names: Names, *, create: bool = False) -> ax.Rule:
    """A rule: `Agent(?a), hasPart(?a, ?p) -> Whole(?a)`, after an optional `name:`."""
    return PhraseParser(tokens_of(text), names, create).whole(_rule)


def tokens_of(text: str) -> list[Token]:
    """The tokens of one statement."""
    if len(text) > MAX_STATEMENT_CHARACTERS:
        raise LimitError(
            f"a statement is past the limit of {MAX_STATEMENT_CHARACTERS:,} characters"
        )
    try:
        text.encode()
    except UnicodeError:
        raise EpfError("the statement is not valid Unicode text; send it as UTF-8") from None
    return without_full_stop(list(tokenize(text.lstrip("\ufeff"))))


def without_full_stop(tokens: list[Token]) -> list[Token]:
    """A statement without the full stop, semicolon or question mark that may end it."""
    if tokens and tokens[-1].text in (".", ";", "?"):
        return tokens[:-1]
    if tokens and tokens[-1].kind == "name" and tokens[-1].text[-1] in ".;":
        return [*tokens[:-1], tokens[-1]._replace(text=tokens[-1].text[:-1])]
    return tokens


def declaration(tokens: Sequence[Token], names: Names, create: bool) -> ax.Declaration | None:
    """The statement, if it is a declaration."""
    if len(tokens) in (3, 5) and tokens[-1].text.rpartition(":")[2] in _TYPE_NAMES:
        try:
            axiom = parse_tokens(tokens, names, create=create)
        except EpfError:
            return None
        return axiom if isinstance(axiom, ax.Declaration) else None
    return None


def parse_tokens(tokens: Sequence[Token], names: Names, *, create: bool = False) -> ax.Axiom:
    """The statement that the tokens spell."""
    if not tokens:
        raise EpfError(f"the statement is empty; {_SHAPE}")
    parser = PhraseParser(tokens, names, create)
    if any(token.kind == ARROW for token in tokens):
        return parser.whole(_rule)
    outer = outside_brackets(tokens)
    first, is_call = tokens[0].text, outer == [0] and parser.peek(1).kind == "("
    if is_call and first == "not" and tokens[-1].kind == ")" and parser.peek(2).text != "not":
        fact = parse_tokens(tokens[2:-1], names, create=create)
        if not isinstance(fact, ax.Fact) or fact.predicate in (SAME_AS, DIFFERENT_FROM):
            raise EpfError("not(...) takes a property fact, as in not(mug_1 isContainedIn box_1)")
        if fact.predicate == TYPE and isinstance(fact.object, ex.Expression):
            return fact._replace(object=ex.Not(fact.object))
        return ax.NegativeFact(fact)
    if is_call:
        return parser.whole(_call)
    return _Triple(*_split(tokens, outer, names), names, create).axiom()


def outside_brackets(tokens: Sequence[Token]) -> list[int]:
    """The positions of the tokens that are in no bracket."""
    depths = accumulate(token.nesting for token in tokens)
    return [at for at, depth in enumerate(depths) if depth <= 0 and not tokens[at].nesting]


def _split(
    tokens: Sequence[Token], outer: list[int], names: Names
) -> tuple[Sequence[Token], Token, Sequence[Token]]:
    """The subject, the predicate and the object."""
    bars = [position for position in outer if tokens[position].kind == "|"]
    if len(bars) == 2 and bars[1] == bars[0] + 2:
        return tokens[: bars[0]], tokens[bars[0] + 1], tokens[bars[1] + 1 :]
    if len(tokens) < 3 or bars:
        raise EpfError(f"this is not a fact or a rule; {_SHAPE}")
    if len(tokens) > 3 and tokens[1].text == "is" and tokens[2].text in ("a", "an"):
        return tokens[:1], tokens[2]._replace(text="a"), tokens[3:]
    at = 1
    if len(tokens) > 3 and (tokens[0].kind != "name" or _continues(tokens[0], tokens[1])):
        verbs = (i for i in outer if i and _verb(tokens[i], names) in SCHEMA_VERBS.values())
        at = next(verbs, 1)
    return tokens[:at], tokens[at], tokens[at + 1 :]


def _continues(first: Token, second: Token) -> bool:
    """Whether a subject that begins with a name goes on past it."""
    return first.text in KEYWORDS or second.text in KEYWORDS or second.text in ("o", "[")


def _verb(token: Token, names: Names) -> str | None:
    """The fixed meaning of a predicate. A property's own name wins over a loose spelling."""
    word = token.text
    if token.kind != "name":
        return None
    if ":" in word:
        prefix, _, local = word.partition(":")
        iri = word.strip("<>") if "/" in word else names.prefixes.get(prefix, "") + local
        return VERBS.get(local_name(iri).lower()) if iri.startswith(RESERVED) else None
    verb = VERBS.get(word.lower())
    if verb is not None and word != verb and names.find(word, PROPERTIES):
        return None
    return verb


def _rule(parser: PhraseParser) -> ax.Rule:
    name = ""
    if parser.peek().kind == "name" and parser.peek().text.endswith(":"):
        name = parser.take("name")[:-1]
    body = _atoms(parser)
    parser.take(ARROW, '"," or "->"')
    head = _atoms(parser)
    if not body and not head:
        raise parser.expected("an atom")
    for atom in head:
        if isinstance(atom, ax.Aggregate):
            raise EpfError(f'{atom.function} is a condition, so it belongs before the "->"')
    return ax.Rule(body, head, name)


def _atoms(parser: PhraseParser) -> tuple[ax.Atom, ...]:
    return () if parser.peek().kind in (ARROW, "end") else parser.atoms()


def _call(parser: PhraseParser) -> ax.Axiom:
    if parser.accept("AllDifferent"):
        return ax.AllDifferent(parser.listed(PhraseParser.individual))
    if parser.accept("DisjointClasses"):
        return ax.DisjointClasses(parser.listed(PhraseParser.expression))
    if parser.accept("DisjointProperties"):
        return ax.DisjointProperties(parser.listed(PhraseParser.property))
    atom = parser.atom()
    if isinstance(atom, ax.Builtin):
        raise EpfError(f"{local_name(atom.name)} is a built-in, which can only stand in a rule")
    if isinstance(atom, ax.Aggregate):
        raise EpfError(f"{atom.function} can only stand in a rule or a query")
    return atom


def _chain(parser: PhraseParser) -> list[ex.Property]:
    bracketed = parser.accept("(")
    chain = [parser.property()]
    while parser.accept("o", "∘"):
        chain.append(parser.property())
    if bracketed:
        parser.take(")")
    return chain


class _Triple:
    """A statement of the form `subject predicate object`."""

    def __init__(
        self, left: Sequence[Token], verb: Token, right: Sequence[Token], names: Names, create: bool
    ) -> None:
        self._subject, self._verb, self._object = left, verb, right
        self._names, self._create = names, create

    def _left(self, parse: Callable[[PhraseParser], T]) -> T:
        return PhraseParser(self._subject, self._names, self._create).whole(parse)

    def _right(self, parse: Callable[[PhraseParser], T]) -> T:
        parser = PhraseParser([self._verb, *self._object], self._names, self._create)
        parser.accept(self._verb.text)  # so that an error can say what it comes after
        return parser.whole(parse)

    def axiom(self) -> ax.Axiom:
        match verb := _verb(self._verb, self._names):
            case None:
                return self._assertion()
            case "Type":
                return self._membership()
            case "SameAs" | "DifferentFrom":
                return self._related(SAME_AS if verb == "SameAs" else DIFFERENT_FROM)
            case "Declaration":
                return self._typed(self._word(DECLARED_AS))
            case "Characteristic":
                traits: dict[str, str] = {trait: iri for iri, trait in TRAITS.items()}
                return self._typed(self._word(traits))
            case _:
                return self._about_properties(verb) or self._about_classes(verb)

    def _word(self, options: "dict[ax.EntityKind, str] | dict[str, str]") -> str:
        written = [token.text for token in self._object]
        for word, iri in options.items():
            if written == [word]:
                return iri
        raise EpfError(f"after {self._verb.text}, write one of {', '.join(options)}")

    def _assertion(self) -> ax.Axiom:
        if self._verb.kind == "variable":
            raise EpfError("the predicate cannot be a variable; name a property")
        prop = PhraseParser([self._verb], self._names, False).property()
        if isinstance(prop, str) and self._names.kinds(prop) - {"Annotated"} == {
            "AnnotationProperty"
        }:
            if "variable" in (token.kind for token in (*self._subject, *self._object)):
                raise EpfError(f"{self._verb.text} is an annotation, which takes no variables")
            value = self._right(lambda parser: parser.literal() or parser.entity())
            return ax.Annotation(self._left(PhraseParser.entity), prop, value)
        return self._related(prop)

    def _related(self, prop: ex.Property) -> ax.Fact:
        subject = self._left(PhraseParser.subject)
        return ax.relate(subject, prop, self._right(lambda parser: parser.object_of(prop)))

    def _membership(self) -> ax.Axiom:
        if len(self._object) == 1:
            word = self._object[0].text
            if self._object[0].kind == "variable":
                return ax.Fact(self._left(PhraseParser.subject), TYPE, Variable(word[1:]))
            built_in = _TYPE_NAMES.get(word.removeprefix("owl:").removeprefix("rdfs:"))
            if built_in and not self._names.find(word, CLASSES):
                return self._typed(built_in)
            if word.strip("<>") in _TYPE_NAMES.values():
                return self._typed(word.strip("<>"))
        return ax.Fact(self._left(PhraseParser.subject), TYPE, self._right(PhraseParser.expression))

    def _typed(self, kind: str) -> ax.Axiom:
        if kind in TRAITS:
            return ax.Characteristic(self._left(PhraseParser.property), TRAITS[kind])
        name, names = self._left(lambda parser: parser.take("name", "a name")), self._names
        iri = names.find(name, (KINDS[kind],)) or names.find(name, ANYTHING)
        is_new = self._create and not is_label(name)
        if iri is None or (is_new and ":" not in name and iri.startswith(_STANDARD)):
            iri = names.mint(name) if is_new else names.choose(name, ANYTHING)
        return ax.Declaration(iri, KINDS[kind])

    def _about_properties(self, verb: str) -> ax.Axiom | None:
        left, right, prop = self._left, self._right, PhraseParser.property
        if verb in ("EquivalentTo", "DisjointWith") and len(self._subject) == 1:
            name = self._subject[0].text
            iri = self._names.find(name, CLASSES) or self._names.find(name, PROPERTIES) or ""
            kinds = self._names.kinds(iri)
            if kinds.isdisjoint(PROPERTIES) or not kinds.isdisjoint(CLASSES):
                return None
            pair = left(prop), right(prop)
            if verb == "DisjointWith":
                return ax.DisjointProperties(pair)
            return ax.EquivalentProperties(*pair)
        match verb:
            case "SubPropertyOf":
                first, *more = left(_chain)
                if more:
                    return ax.PropertyChain((first, *more), right(prop))
                return ax.SubPropertyOf(first, right(prop))
            case "EquivalentProperty":
                return ax.EquivalentProperties(left(prop), right(prop))
            case "InverseOf":
                return ax.InverseProperties(left(prop), right(prop))
            case "Domain":
                return ax.Domain(left(prop), right(PhraseParser.expression))
            case "Range":
                return ax.Range(left(prop), right(PhraseParser.expression))
        return None

    def _about_classes(self, verb: str) -> ax.Axiom:
        right, expression = self._right, PhraseParser.expression
        left = self._left(expression)
        match verb:
            case "SubClassOf":
                return ax.SubClassOf(left, right(expression))
            case "EquivalentTo":
                other = right(expression)
                if isinstance(other, str) and not isinstance(left, str):
                    left, other = other, left
                return ax.EquivalentClasses(left, other)
            case "DisjointWith":
                return ax.DisjointClasses((left, right(expression)))
            case "HasKey":
                return ax.HasKey(left, right(lambda parser: parser.listed(PhraseParser.property)))
        if not isinstance(left, str):
            raise EpfError(f"{verb} defines a name; write one before it")
        if verb == "DefinedAs":
            return ax.DatatypeDefinition(left, right(expression))
        return ax.DisjointUnion(left, right(lambda parser: parser.listed(expression)))
