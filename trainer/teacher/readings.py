"""The readings of a sentence, likeliest first."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

from epf_reasoning.fol.formulas import Formula
from epf_reasoning.model.errors import EpfError
from epf_trainer.teacher import tree
from epf_trainer.teacher.choices import Choices, UnreadableError
from epf_trainer.teacher.clauses import Clauses
from epf_trainer.teacher.logic import Logic
from epf_trainer.teacher.parsing import Parser, Token
from epf_trainer.teacher.word_classes import UNTRANSLATED

MAX_READINGS = 8
MAX_WORDS = 60
"""A longer sentence gets no formula."""

_ATTACHMENTS: tuple[tree.Attachment, ...] = ("verb", "noun", "parsed")
_TRIES_A_READING = 3


class Teacher:
    """Writes formulas for English sentences."""

    def __init__(self) -> None:
        self._parser = Parser()

    def readings(
        self, sentences: Sequence[str], most: int = MAX_READINGS
    ) -> Iterator[list[Formula]]:
        """For each sentence, up to `most` formulas; none where any would lose a word."""
        short = [each if len(each.split()) <= MAX_WORDS else "" for each in sentences]
        for parses in self._parser.parses(short):
            found = (list(islice(_readings(tokens, most), most)) for tokens in parses)
            yield next(filter(None, found), [])


def _readings(tokens: list[Token], most: int) -> Iterator[Formula]:
    """The likeliest reading, then those that differ from it in one choice, in two, and so on."""
    waiting: deque[dict[Hashable, int]] = deque([{}])
    tried, seen = set(), set()
    for _ in range(most * _TRIES_A_READING):
        if not waiting:
            return
        changes = waiting.popleft()
        choices = Choices(changes)
        formula = _formula(tokens, choices)
        if formula is None and not changes:
            return
        if formula is None or formula in seen:
            continue
        seen.add(formula)
        yield formula
        for place, options in choices.met.items():
            for option in range(1, options):
                changed = {**changes, place: option}
                if place not in changes and (key := frozenset(changed.items())) not in tried:
                    tried.add(key)
                    waiting.append(changed)


def _formula(tokens: list[Token], choices: Choices) -> Formula | None:
    words = tree.build(tokens, choices.pick("attachment", _ATTACHMENTS))
    root = next(word for word in words if word.head is None)
    if any(word.text in UNTRANSLATED or word.text.startswith("-") for word in words):
        return None
    try:
        statement = Clauses(choices).statement(root)
        if all(word.used or not any(map(str.isalnum, word.text)) for word in words):
            return Logic(choices).formula(statement)
    except (UnreadableError, EpfError):
        pass
    return None
