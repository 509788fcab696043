"""Where a reading stands, and the text that it reads.

Each rule of the grammar is a generator from one `State` to every state that can follow it. A
rule yields nothing for words that do not fit, and refuses words that fit but are not known to hold.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from epf_reasoning.language.english import lemmas, tables
from epf_reasoning.language.english.tokenizer import Token
from epf_reasoning.language.lexicon.paraphrases import Items, Pattern, Word, lead_of
from epf_reasoning.model.axioms import Atom, Axiom, Fact
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.grammar.wordings import Vocabulary
from epf_reasoning.verification.proof.first_order import Theory
from epf_reasoning.verification.proof.given_facts import Known

UNPROVED = "this does not follow from the justification"

_T = TypeVar("_T")
_P = ParamSpec("_P")


class Things(NamedTuple):
    """The individuals that a noun phrase stands for, and what it says of them."""

    members: tuple[str, ...]
    naming: tuple[Fact, ...] = ()
    ties: tuple[Fact, ...] = ()
    """The facts by which their owner has them."""
    owner: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    definite: bool = True
    vague: bool = False
    """It could be said of anything, as "something" can."""
    first_person: bool = False

    def topic(self, role: str, clause: int) -> "Topic":
        """These things, as what a pronoun may stand for."""
        return Topic(self.members, role, clause, any(map(lemmas.may_be_plural, self.words[-1:])))


class Amount(NamedTuple):
    """A data value, and the fact that gives it to its bearer, if one was named."""

    value: Literal
    fact: Fact | None = None


class Said(NamedTuple):
    """One predication: what a cause or an effect is made of."""

    atoms: tuple[Atom | Axiom, ...] = ()
    ties: tuple[Fact, ...] = ()
    """The facts that a plain "has" could mean; any one of them may serve as the reason."""
    naming: tuple[Fact, ...] = ()
    main: bool = True
    """It is not in a relative clause."""
    compares: bool = False


class Topic(NamedTuple):
    """What a pronoun may stand for: a `subject`, its `owner`, or an `object`, in some clause."""

    members: tuple[str, ...]
    role: str
    clause: int
    plural: bool = False
    """It is one thing with a plural name, such as "scissors"."""


class State(NamedTuple):
    """One way of reading the text up to `pos`."""

    pos: int = 0
    clause: int = 0
    """Where the current clause starts."""
    claimed: frozenset[Atom | Axiom] = frozenset()
    """All that must hold for the text to be true."""
    stated: frozenset[Atom | Axiom] = frozenset()
    """Those claims that a listener learns in full."""
    concluded: bool = False
    said: tuple[Said, ...] = ()
    said_before: tuple[Said, ...] = ()
    """The main predications of the sentence before."""
    seen: tuple[str, ...] = ()
    meant: frozenset[tuple[Hashable, str]] = frozenset()
    """The one referent of each description that fits several: "the cup" stays the same cup."""
    topics: tuple[Topic, ...] = ()
    topics_before: tuple[Topic, ...] = ()
    focus: tuple[Things | Amount, ...] = ()
    """The noun phrases that end at `pos`, which a modifier may follow."""
    gap: Things | None = None
    """The missing object of a relative clause: "the box that I can lift"."""
    depth: int = 0
    """How many "because"s are open."""
    closed: int = -1
    """Where the last list of reasons ended."""
    relative: int = -1
    """Where the last relative clause ended."""
    listing: bool = False
    """The last joiner was a bare comma, so an "and" is still to come."""

    def claim(self, atoms: Iterable[Atom | Axiom], *, stated: bool = True) -> "State":
        """The state with these claims added."""
        new = frozenset(atoms)
        return self._replace(
            claimed=self.claimed | new, stated=self.stated | new if stated else self.stated
        )


class OutOfSteps(Exception):
    """The sentence has more readings than are worth trying."""


class Nested(NamedTuple):
    """The rules that recur inside their own parts, which call them from here, not by import."""

    clause: Callable[..., Iterator[State]]
    clauses: Callable[..., Iterator[State]]
    predicates: Callable[..., Iterator[State]]


class Paths:
    """States to read on from, step by step: `r.maybe(s, ",").take("because").then(clause)`."""

    def __init__(self, r: "Reading", states: Iterable[State]) -> None:
        self._r, self._states = r, states

    def __iter__(self) -> Iterator[State]:
        return iter(self._states)

    def take(self, phrases: str) -> "Paths":
        """One of these `|`-separated phrases must come next."""
        return Paths(self._r, self.then(Reading.take, phrases))

    def maybe(self, phrases: str) -> "Paths":
        """One of these phrases may come next."""
        return Paths(self._r, self.then(Reading.maybe, phrases))

    def then(
        self,
        rule: Callable[Concatenate["Reading", State, _P], Iterable[_T]],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> Iterator[_T]:
        """All that the rule reads from each of the states."""
        return (found for s in self._states for found in rule(self._r, s, *args, **kwargs))


class Reading:
    """The tokens of a text, and how far any reading of the current sentence has come."""

    def __init__(
        self,
        tokens: Sequence[Token],
        known: Known,
        vocabulary: Vocabulary,
        theory: Theory,
        speaker: str | None,
        nested: Nested,
    ) -> None:
        self.nested = nested
        self.theory = theory
        self.tokens = tokens
        self.known = known
        self.vocabulary = vocabulary
        self.speaker = speaker
        self.like = vocabulary.senses.like
        self.steps_left = 0
        self.furthest = 0
        self.refusal: tuple[int, int, str] = (0, -1, "")
        """The start, end and reason of the refusal that came furthest."""
        self.chart: dict[tuple[str, int], Any] = {}
        """What was found at each position, for rules that do not depend on the state."""
        self._patterns: dict[tuple[str, int], list[Pattern]] = {}
        self._fits = vocabulary.fits
        self._words = [token.word for token in tokens]
        self._fillers = tables.FILLERS - (vocabulary.words - {"already", "currently"})

    def word(self, pos: int) -> str:
        """The token at a position; empty past the end."""
        return self._words[pos] if pos < len(self._words) else ""

    def at(self, s: State) -> str:
        """The next token."""
        return self.word(s.pos)

    def move(self, s: State, pos: int) -> State:
        """The state at a later position."""
        self.steps_left -= 1
        if self.steps_left < 0:
            raise OutOfSteps
        self.furthest = max(self.furthest, pos)
        return s._replace(pos=pos, focus=()) if pos != s.pos else s

    def skip(self, s: State) -> State:
        """The state after any words that add nothing."""
        pos = self._past_fillers(s.pos)
        return s if pos == s.pos else self.move(s, pos)._replace(focus=s.focus)

    def take(self, s: State, phrases: str) -> Paths:
        """The state after each of these `|`-separated phrases that comes next."""
        options = _alternatives(phrases).get(self.at(s), ())
        ends = [s.pos + len(x) for x in options if self._words[s.pos : s.pos + len(x)] == x]
        return Paths(self, (self.move(s, end) for end in ends) if ends else ())

    def maybe(self, s: State, phrases: str) -> Paths:
        """As `take`, and then the state itself."""
        return Paths(self, chain(self.take(s, phrases), (s,)))

    def ends(self, pos: int, items: Items, *, loose: bool = False) -> Iterator[int]:
        """Where these words end, if they start here. `loose` allows an article or filler first."""
        if not items:
            yield pos
            return
        item, rest = items[0], items[1:]
        assert isinstance(item, Word)
        if item.optional:
            yield from self.ends(pos, rest, loose=loose)
        if loose and not self._fits(self.word(pos), item):
            pos = self._past_fillers(pos)
            pos += self.word(pos) in tables.ARTICLES
        here = self.word(pos)
        if self._fits(here, item):
            yield from self.ends(pos + 1, rest, loose=True)
        elif len(here) > 2:  # toolbox for tool box, and the reverse
            first = item.texts[0]
            if first.startswith(here) and self._fits(here + self.word(pos + 1), item):
                yield from self.ends(pos + 2, rest, loose=True)
            joined = rest and here.startswith(first) and len(first) > 2
            if joined and isinstance(rest[0], Word) and self._fits(here[len(first) :], rest[0]):
                yield from self.ends(pos + 1, rest[1:], loose=True)

    def patterns(self, verb: str, pos: int) -> list[Pattern]:
        """The verb's patterns whose first words stand here."""
        if (verb, pos) not in self._patterns:
            self._patterns[verb, pos] = [
                pattern
                for pattern in self.vocabulary.patterns.get(verb, ())
                if any(True for _ in self.ends(pos, lead_of(pattern.items), loose=True))
            ]
        return self._patterns[verb, pos]

    def refuse(self, s: State, reason: str = UNPROVED, start: int | None = None) -> None:
        """Record that the words up to here were understood, and are not acceptable."""
        if s.pos > self.refusal[1] or (s.pos == self.refusal[1] and self.refusal[2] == UNPROVED):
            self.refusal = (s.clause if start is None else start, s.pos, reason)

    def say(self, s: State, said: Said, *, in_full: bool = True) -> State:
        """The state after a predication; only one made `in_full` can state the conclusion."""
        claims = (*said.atoms, *said.ties, *said.naming)
        concluded = s.concluded or (in_full and any(map(self.known.is_conclusion, claims)))
        return s.claim(claims, stated=in_full)._replace(said=(*s.said, said), concluded=concluded)

    def _past_fillers(self, pos: int) -> int:
        while self.word(pos) in self._fillers:
            pos += 1
        return pos


@lru_cache(maxsize=2000)
def _alternatives(phrases: str) -> dict[str, list[list[str]]]:
    by_first: dict[str, list[list[str]]] = {}
    for phrase in filter(None, phrases.split("|")):
        by_first.setdefault(phrase.split()[0], []).append(phrase.split())
    return by_first
