"""Questions, the sentences that answer them, and the result of checking those."""

import typing
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from epf_reasoning.model.axioms import Atom, Fact

Detail: TypeAlias = typing.Literal["full", "brief", "steps"]
"""`brief` gives the top reasons. `full` gives theirs too, but sums up long calculations, chains
and totals. `steps` leaves nothing out."""


@dataclass(frozen=True, slots=True)
class Question:
    """A question as logic.

    `why` and `whether` with a variable ask about any one thing that fits; `which` asks for all,
    and `count` for their number.
    "Why can't you...?" is a `why` too: the answer depends on whether the fact holds.
    """

    kind: typing.Literal["why", "whether", "which", "count"]
    fact: Fact
    among: str | None = None
    """The class that the variable is limited to: "which mugs can you grasp?"."""
    denied: bool = field(default=False, compare=False)
    """The words say that the fact does not hold, which matters where they are a supposition."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of an answer."""

    text: str
    states: tuple[Atom, ...] = ()
    """The part of the proof that the sentence was planned to state."""
    source: typing.Literal["grammar", "ollama"] = "grammar"


def text_of(sentences: Iterable[Sentence]) -> str:
    """The sentences as they are said, one after another."""
    return " ".join(sentence.text for sentence in sentences)


@dataclass(frozen=True, slots=True)
class Problem:
    """A span of text that could not be read, or could not be proved."""

    span: str
    reason: str

    def __str__(self) -> str:
        return f'"{self.span}": {self.reason}'


@dataclass(frozen=True, slots=True)
class Verification:
    """What reading a text back, and proving its claims, found."""

    verified: bool
    completeness: float
    problems: tuple[Problem, ...] = ()
