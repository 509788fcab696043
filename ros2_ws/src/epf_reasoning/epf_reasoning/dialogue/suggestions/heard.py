"""The phrases of a question, and which of them each term of the scene is most like."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from epf_reasoning.dialogue.suggestions.likeness import UNRELATED, Likeness
from epf_reasoning.language.english.tables import (
    ARTICLES,
    AUXILIARIES,
    BE,
    DEFINITE,
    NUMBERS,
    POSSESSIVES,
    PREPOSITIONS,
    QUESTION_WORDS,
    word_set,
)

DETERMINERS = ARTICLES | DEFINITE | POSSESSIVES | word_set("any some 's")
PARTICLES = PREPOSITIONS | word_set("down away back")
GRAMMAR = (DETERMINERS | AUXILIARIES | BE | QUESTION_WORDS) | word_set(
    "i me we us you it them they he she him not no and or but if so then there here when whose "
    "able unable too very still yet ever again many much more most something anything everything "
    "someone anyone somebody anybody thing things one ones"
)
"""Words that name nothing in a scene."""

_THE_SAME = 0.999
_LONGEST_SPAN = 4
_PER_FURTHER_WORD = 0.4
_PARTICLES_ALONE = 0.4


@dataclass(frozen=True, slots=True)
class Span:
    """Some neighbouring words of the question."""

    start: int
    end: int
    text: str
    weight: float
    """How much of the question's meaning it carries."""

    def overlaps(self, other: "Span") -> bool:
        """Whether the two share a word."""
        return self.start < other.end and other.start < self.end


class Named(Protocol):
    """Whatever a phrase may stand for."""

    @property
    def names(self) -> dict[str, float]:
        """Its phrases, each with how surely it means this and nothing else, up to 1."""


Term = TypeVar("Term", bound=Named, covariant=True)


@dataclass(frozen=True)
class Match(Generic[Term]):
    """A term, taken as what a span means."""

    term: Term
    span: Span
    name: str
    """That of the term's names which the span is most like."""
    likeness: float
    exact: bool
    """The span is one of the term's names."""

    @property
    def gain(self) -> float:
        """What it adds to a suggestion's score."""
        return (self.likeness - UNRELATED) * self.span.weight


def words_of(text: str) -> list[str]:
    """Lower-case words, with `'s` apart, and a number that follows a noun in digits."""
    words = re.findall(r"'s\b|[^\s'_]+", text.lower())
    return [
        str(NUMBERS[word]) if word in NUMBERS and i and words[i - 1] not in GRAMMAR else word
        for i, word in enumerate(words)
    ]


def core_of(text: str) -> str:
    """A name without the grammar words around it: "grasp" for "can grasp"."""
    words = words_of(text)
    while len(words) > 1 and words[0] in GRAMMAR:
        del words[0]
    return " ".join(word for word in words if word not in ("the", "'s"))


class Heard:
    """One question."""

    def __init__(self, words: str, likeness: Likeness) -> None:
        self.text = words
        self.words = words_of(words)
        self.likeness = likeness
        self.spans = list(self._spans())

    def is_content(self, place: int) -> bool:
        """Whether a word may name something, as the last does in "the trash can" and "bay a"."""
        word, before = self.words[place], self.words[max(place - 2, 0) : place]
        if word not in GRAMMAR | PARTICLES:
            return True
        after = self.words[place + 1 : place + 2]
        if word not in ("a", "can") or not before or before[-1] in GRAMMAR | PARTICLES:
            return False
        if word == "a":
            return not after or after[0] in GRAMMAR | PARTICLES
        return before[0] in DETERMINERS and (not after or after[0] in PARTICLES | {"and", "but"})

    def follows_determiner(self, place: int) -> bool:
        """Whether a word opens a noun phrase."""
        return place > 0 and self.words[place - 1] in DETERMINERS

    def is_verb_place(self, place: int) -> bool:
        """Whether a word stands where a verb would: "can you take"."""
        before = self.words[max(place - 2, 0) : place]
        if before[-1:] == ["to"]:
            return before[0] in ("you", "able", "unable", "allowed", "have", "need", "how")
        return before[-1:] in (["you"], ["i"], ["we"]) or before == ["you", "not"]

    def matches(self, terms: Sequence[Term]) -> list[list[Match[Term]]]:
        """For each term, its match with every span, best first."""
        names = list(dict.fromkeys(name for term in terms for name in term.names))
        table = self.likeness.between(names, [span.text for span in self.spans])
        rows = dict(zip(names, table, strict=True))

        def match(place: int, i: int) -> Match[Term]:
            term = terms[place]
            likeness, name = max((rows[n][i] * sure, n) for n, sure in term.names.items())
            exact = any(rows[n][i] > _THE_SAME for n in term.names)
            return Match(term, self.spans[i], name, likeness, exact)

        spans = range(len(self.spans))
        return [best_first(match(place, i) for i in spans) for place in range(len(terms))]

    def _spans(self) -> Iterator[Span]:
        words = self.words
        for start in range(len(words)):
            for end in range(start + 1, min(start + _LONGEST_SPAN, len(words)) + 1):
                last, content = words[end - 1], sum(map(self.is_content, range(start, end)))
                letter = last == "a" and end - start > 1  # perhaps, as in "is bay a free"
                if not (self.is_content(end - 1) or last in PARTICLES or letter):
                    if last == "'s" and content:
                        continue
                    break
                weight = 1 + _PER_FURTHER_WORD * (content - 1) if content else _PARTICLES_ALONE
                text = " ".join(word for word in words[start:end] if word != "'s")
                yield Span(start, end, text, weight)


def best_first(matches: Iterable[Match[Term]]) -> list[Match[Term]]:
    """By their gain."""
    return sorted(matches, key=lambda match: -match.gain)


def best_apart(matches: Iterable[Match[Term]], taken: Sequence[Span]) -> Match[Term] | None:
    """The first match whose words are still free."""
    return next((m for m in matches if not any(map(m.span.overlaps, taken))), None)
