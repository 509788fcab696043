"""Reads a framed sentence back: its fixed words, each clause in its mood, its time and source."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import cast

from epf_reasoning.language.english.moods import Mood, presents
from epf_reasoning.language.english.tables import NUMBERS
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.english.words import one_line, sentence
from epf_reasoning.language.generation import sources
from epf_reasoning.language.generation.answers import frames
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.grounds import Account, Grounds, Verdict
from epf_reasoning.model.speech import Problem, Verification
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.answers.reading import subject
from epf_reasoning.verification.answers.verify import AnswerVerifier, verifier_of
from epf_reasoning.verification.grammar.state import State
from epf_reasoning.verification.verify import MAX_CHARACTERS, STEPS_FOR_A_SENTENCE, Verifier

_BETWEEN_CLAUSES = re.compile(r", and |, | and ")
_IT_AS_SUBJECT = re.compile(r"(?:^|(?<=whether ))it\b(?! .*\bknown whether)")
_MAX_PRESENTS = 24
"""How many ways to put one clause in the present are tried."""
_SHOWN = 200

Test = Callable[[str], bool]


class AccountVerifier:
    """Reads texts about one account. One thread at a time may use it."""

    def __init__(self, account: Account, speaker: str | None) -> None:
        self._account, self._speaker = account, speaker
        self._items = list(self._expected())
        self._stuck = 0

    def verify(self, text: str) -> Verification:
        """Whether the text fits the frame, and each hole says just what its part allows."""
        self._stuck = 0
        if len(text) <= MAX_CHARACTERS and self._fits(text, 0, 0):
            return Verification(True, 1.0)
        reason = "this is not what the reasoner found, in the state that the sentence is about"
        return Verification(False, 0.0, (Problem(text[self._stuck :][:_SHOWN], reason),))

    def _fits(self, text: str, start: int, index: int) -> bool:
        """Whether the text from `start` is the items from `index`."""
        self._stuck = max(self._stuck, min(start, len(text) - 1))
        if index == len(self._items):
            return start == len(text)
        item = self._items[index]
        if isinstance(item, re.Pattern):
            found = item.match(text, start)
            return bool(found and self._fits(text, found.end(), index + 1))
        ends = [len(text)]
        if index + 1 < len(self._items):
            following = self._items[index + 1]
            assert isinstance(following, re.Pattern)
            ends = [at for at in range(start + 1, len(text)) if following.match(text, at)]
        return any(item(text[start:end]) and self._fits(text, end, index + 1) for end in ends)

    def _expected(self) -> Iterator[re.Pattern[str] | Test]:
        """Fixed words and tests of what stands between them, by turns."""
        antecedent = ""
        for words, hole, mood in frames.pieces(self._account.frame):
            if words:
                yield re.compile(re.escape(words), re.IGNORECASE)
            if not hole.isdecimal():
                yield from [partial(self._is_detail, hole)] if hole else ()
                continue
            part = self._account.parts[int(hole)]
            grounds = frames.conclusions_of(part)
            if mood in ("text", "law"):
                yield partial(
                    _is_law if mood == "law" else _is_text, verifier_of(part, self._speaker)
                )
            elif not grounds.conclusions:  # the reasoner bore none of them out
                yield lambda _: False
            elif mood == "name":
                yield self._clause(grounds, grounds.conclusions[0]).is_subject
                antecedent = frames.sole_thing(grounds, grounds.conclusions[0], self._speaker)
            else:
                for place, verdict in enumerate(grounds.conclusions):
                    yield from [_BETWEEN_CLAUSES] * (place > 0)
                    reader = self._clause(grounds, verdict)
                    yield cache(partial(reader.is_said, cast("Mood", mood), antecedent))
                    antecedent = frames.sole_thing(grounds, verdict, self._speaker)

    def _clause(self, grounds: Grounds, verdict: Verdict) -> "_Clause":
        return _Clause(replace(grounds, conclusions=(verdict,)), speaker=self._speaker)

    def _is_detail(self, hole: str, text: str) -> bool:
        account = self._account
        match hole:
            case "ago":
                return account.age is not None and _is_age(text.lower(), account.age)
            case "source":
                name = sources.source_name(account.source) if account.source else frames.UNNAMED
                return words_of(text) == words_of(name)
            case "words":
                return text == one_line(account.words)
        said = frames.graded(account.words, most=hole == "most")
        return text == said and _is_ranked(account)


class _Clause(AnswerVerifier):
    """Reads clauses about one fact."""

    def is_said(self, mood: Mood, antecedent: str, text: str) -> bool:
        """Whether the clause is in the mood, and in the present would state just the fact.

        An "it" is read as the words `antecedent`, which must then mean the right thing.
        A last "it" is so read only after "I": in "the box has a cup in it", it is the box.
        """
        if antecedent:
            text = _IT_AS_SUBJECT.sub(lambda _: antecedent, text)
            if text.rpartition("whether ")[2].startswith("I ") and text.endswith(" it"):
                text = text.removesuffix("it") + antecedent
        ways = presents(text.split(" "), mood)
        if self._grounds.conclusions[0].status == "unknown":  # "I did not know whether it was"
            ways = (each for way in ways for each in presents(way, mood))
        texts = (sentence(" ".join(way)) for way in islice(ways, _MAX_PRESENTS))
        return any(self.verify(each).verified for each in texts)

    def is_subject(self, text: str) -> bool:
        """Whether a noun phrase means the fact's subject."""
        fact, reading = self._grounds.conclusions[0].about, self._reading(text)
        reading.steps_left = STEPS_FOR_A_SENTENCE
        ends = subject(reading, State(), fact.subject) if isinstance(fact, Fact) else ()
        return any(end.pos == len(reading.tokens) for end in ends)


def _is_text(verifier: Verifier, text: str) -> bool:
    return verifier.verify(sentence(text)).verified


def _is_law(verifier: Verifier, text: str) -> bool:
    return not verifier.check_sentence(sentence(text), ())


def _is_age(text: str, age: float) -> bool:
    """Whether "two minutes ago" is true of an age: at least two minutes, and less than three."""
    if text == "just now":
        return 0 <= age < sources.A_MOMENT
    found = re.fullmatch(r"([a-z]+|[\d,]+) ([a-z]+?)s? ago", text)
    size = dict(sources.SPANS).get(found[2]) if found else None
    if not (found and size):
        return False
    count = int(found[1].replace(",", "")) if found[1][0].isdigit() else NUMBERS.get(found[1])
    return count == age // size


def _is_ranked(account: Account) -> bool:
    """Whether the values of the first part are equal, and beyond all those of the second."""
    _, sign = thesaurus().dimensions.get(account.words, (None, 0))
    best, rest = (
        [
            verdict.about.object
            for verdict in frames.conclusions_of(part).conclusions
            if isinstance(verdict.about, Fact) and isinstance(verdict.about.object, Literal)
        ]
        for part in account.parts
    )
    tied = bool(best) and all(values.compare(best[0], other) == 0 for other in best)
    return bool(sign) and tied and all(values.compare(best[0], other) == sign for other in rest)
