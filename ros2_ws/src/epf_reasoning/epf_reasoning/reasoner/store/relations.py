"""Where facts are kept: one indexed relation for each class, property and class expression.

A row of a class is the individual itself, and a row of a property is a pair. Nothing here iterates
over a set, so no order depends on the hash seed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from epf_reasoning.model.axioms import Atom, Axiom, Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.expressions import Expression
from epf_reasoning.model.iris import DECIMAL, DOUBLE, TYPE
from epf_reasoning.model.proofs import Proof, Step
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import INTEGER_RANGES, Number, is_ill_typed, number, value_of

Row: TypeAlias = Any
Node: TypeAlias = "tuple[Relation, Row]"
"""One ground fact."""
Support: TypeAlias = "tuple[Node, ...]"
"""The premises of one inference."""
Join: TypeAlias = Callable[[Collection[Row]], Collection[Row]]

SHORT_NUMBER = 30
"""The most characters that a number may have for joins to compute with it directly."""

_PLAIN_TYPES = frozenset({*INTEGER_RANGES, DECIMAL, DOUBLE})
_SMALL = 8
"""An index bucket is a tuple up to this size, a quarter of the memory of a dict."""


class Datum(frozenset[Any]):
    """A literal that hashes and compares quickly by its value, and keeps how it was written."""

    __slots__ = ("ill_typed", "literal", "number")
    literal: Literal
    ill_typed: bool
    number: Number
    """Set only for a short integer, decimal or double."""


@lru_cache(maxsize=4096)
def datum(literal: Literal) -> Datum:
    """The term for a literal."""
    if not isinstance(literal, Literal):
        raise EpfError(f"a fact needs a name or a value as its object, not {literal!r:.60}")
    made = Datum((value_of(literal),))
    made.literal = literal
    made.ill_typed = is_ill_typed(literal)
    is_plain = literal.datatype in _PLAIN_TYPES and len(literal.lexical) <= SHORT_NUMBER
    if is_plain and (value := number(literal)) is not None:
        made.number = value
    return made


def term(value: Any) -> Any:
    """A literal as a `Datum`; a name or a variable as it is."""
    return datum(value) if type(value) is Literal else value


def spelled(value: Any) -> Any:
    """The inverse of `term`."""
    return value.literal if type(value) is Datum else value


class Trigger:
    """How a change to one relation reaches the head of one derivation."""

    __slots__ = ("derivation", "head", "run", "suspects")

    def __init__(self, derivation: "Derivation", run: Join, suspects: Join | None = None) -> None:
        self.derivation = derivation
        self.head = derivation.target
        self.run = run
        """The rows that follow with the help of these rows."""
        self.suspects = suspects
        """A cheaper superset of `run`, if there is one, for rows that are about to go."""


class Derivation:
    """One way in which rows of `target` follow from other rows."""

    target: "Relation"
    axiom: Axiom | None = None
    shown: int | None = None
    """How many premises of a support belong in a proof. The rest only bind variables."""

    @property
    def culprit(self) -> Any:
        """The axiom or expression that is blamed for its work."""
        return self.axiom or self.target.name

    def reads(self) -> Sequence["Relation"]:
        """The relations that it draws on."""
        return ()

    def triggers(self) -> Sequence[tuple["Relation", Trigger]]:
        """Each stored relation whose changes matter, with its trigger."""
        return ()

    def everything(self) -> Collection[Row]:
        """Every row that follows from what is stored now."""
        return ()

    def supports(self, row: Row, /) -> Iterator[Support]:
        """Each way in which the row follows from what is stored now."""
        raise NotImplementedError

    def supports_among(self, row: Row, names: Collection[str]) -> Iterator[Support]:
        """At least those supports that mention only these individuals."""
        return self.supports(row)

    def explain(self, row: Row, support: Support, proofs: Sequence[Proof]) -> Proof:
        """The proof of the row, given those of the premises."""
        raise NotImplementedError

    def replan(self) -> None:
        """Forget join orders, because a relation has outgrown them."""


class Relation:
    """A set of rows. This base stores none: a row holds when a derivation supports it."""

    arity = 1
    stored = False
    given = False
    """Its rows need no premises: they are computed, or tautologies."""
    public = False
    """Its rows are facts that callers see."""
    permanent = False
    """The schema uses it, so it stays when it is empty."""
    replan_at = 16
    feeds: "Sequence[Any]" = ()
    """The `Groups` that its rows connect."""
    sharing: Any = None
    """The `Sharing` that copies its rows between equal individuals, once any are."""

    def __init__(self, name: Any) -> None:
        self.name = name
        """A class expression, or the IRI of a property."""
        self.stated: dict[Row, Any] = {}
        """The asserted rows, each with its axiom, or a list of them if one value has spellings."""
        self.derivations: list[Derivation] = []
        self.triggers: list[Trigger] = []

    def holds(self, row: Row) -> bool:
        """Whether the row is in the relation."""
        return any(True for way in self.derivations for _ in way.supports(row))

    def is_empty(self) -> bool:
        """True only if no row holds."""
        return False

    def describe(self, row: Row) -> Atom:
        """The row as the model writes it."""
        if self.arity == 1:
            return Fact(spelled(row), TYPE, self.name)
        return Fact(row[0], self.name, spelled(row[1]))

    def statements(self, row: Row) -> Sequence[Axiom]:
        """The axioms that each assert the row."""
        found = self.stated.get(row)
        return () if found is None else found if type(found) is list else (found,)

    def assumptions(self, row: Row) -> tuple[Axiom, ...]:
        """The axioms that a given row rests on."""
        return ()

    def explain_given(self, conclusion: Atom, axioms: tuple[Axiom, ...]) -> Proof:
        """The proof of a given row."""
        return Proof(conclusion, Step.COMPUTED)


class Stored(Relation):
    """A relation whose rows are kept, and maintained as others change."""

    stored = True

    def __len__(self) -> int:
        raise NotImplementedError

    def __bool__(self) -> bool:
        return True

    def is_empty(self) -> bool:
        return self.stored and not len(self)

    def rows(self) -> Iterable[Row]:
        """Every row."""
        raise NotImplementedError

    def add(self, rows: Iterable[Row]) -> list[Row]:
        """Store the rows, and return those that are new."""
        raise NotImplementedError

    def remove(self, row: Row) -> None:
        """Drop a row that is stored."""
        raise NotImplementedError


class Members(Stored):
    """The members of a class."""

    def __init__(self, name: Expression) -> None:
        super().__init__(name)
        self.members: dict[str, None] = {}

    def __len__(self) -> int:
        return len(self.members)

    def holds(self, row: Row) -> bool:
        return row in self.members if self.stored else super().holds(row)

    def rows(self) -> Iterable[Row]:
        return self.members

    def add(self, rows: Iterable[Row]) -> list[Row]:
        members = self.members
        if not members:
            members.update(dict.fromkeys(rows))
            return list(members)
        new = []
        for row in rows:
            if row not in members:
                members[row] = None
                new.append(row)
        return new

    def remove(self, row: Row) -> None:
        del self.members[row]


class Pairs(Stored):
    """The pairs of a property, indexed from both ends. No bucket is ever empty."""

    arity = 2

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.forward: dict[Any, Any] = {}
        self.backward: dict[Any, Any] = {}
        self.size = 0
        self.source = self
        """Where assertions and conclusions go. A transitive property keeps its single steps apart,
        so that its closure grows one step at a time instead of by joining itself."""

    def __len__(self) -> int:
        return self.size

    def holds(self, row: Row) -> bool:
        return row[1] in self.forward.get(row[0], ())

    def rows(self) -> Iterator[Row]:
        return ((start, end) for start, ends in self.forward.items() for end in ends)

    def add(self, rows: Iterable[Row]) -> list[Row]:
        if not self.size and type(rows) is dict:
            self.fill(list(map(itemgetter(0), rows)), list(map(itemgetter(1), rows)))
            return list(rows)
        forward, backward = self.forward, self.backward
        new = []
        for row in rows:
            start, end = row
            bucket = forward.get(start)
            if bucket is None:
                forward[start] = (end,)
            elif end in bucket:
                continue
            elif type(bucket) is dict:
                bucket[end] = None
            else:
                forward[start] = _grown(bucket, end)
            bucket = backward.get(end)
            if bucket is None:
                backward[end] = (start,)
            elif type(bucket) is dict:
                bucket[start] = None
            else:
                backward[end] = _grown(bucket, start)
            new.append(row)
        self.size += len(new)
        return new

    def fill(self, starts: Sequence[Any], ends: Sequence[Any]) -> None:
        """Store the first rows, which are distinct, in far less time than `add` takes."""
        for index, keys, items in (self.forward, starts, ends), (self.backward, ends, starts):
            index.update(zip(keys, zip(items, strict=True), strict=True))
            if len(index) < len(keys):
                buckets: dict[Any, list[Any]] = {key: [] for key in index}
                for key, item in zip(keys, items, strict=True):
                    buckets[key].append(item)
                for key, bucket in buckets.items():
                    index[key] = tuple(bucket) if len(bucket) <= _SMALL else dict.fromkeys(bucket)
        self.size = len(starts)

    def remove(self, row: Row) -> None:
        start, end = row
        _shrink(self.forward, start, end)
        _shrink(self.backward, end, start)
        self.size -= 1


def _grown(bucket: tuple[Any, ...], item: Any) -> Any:
    longer = (*bucket, item)
    return longer if len(longer) <= _SMALL else dict.fromkeys(longer)


def _shrink(index: dict[Any, Any], key: Any, item: Any) -> None:
    bucket = index[key]
    if len(bucket) == 1:
        del index[key]
    elif type(bucket) is dict:
        del bucket[item]
    else:
        at = bucket.index(item)
        index[key] = bucket[:at] + bucket[at + 1 :]


class Pattern(NamedTuple):
    """An atom of a clause: a relation, applied to variables and terms."""

    relation: Relation
    arguments: tuple[Any, ...]


class Guard(NamedTuple):
    """A Python test on a clause's variables, with `{0}`, `{1}` for them. No proof shows it."""

    code: str
    arguments: tuple[Any, ...]
