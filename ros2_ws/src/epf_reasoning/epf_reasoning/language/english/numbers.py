"""Numbers that are said in words."""

import re
from collections.abc import Sequence
from decimal import Decimal

from epf_reasoning.language.english.tables import NUMBERS, ORDINALS

_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = (
    NUMBERS
    | {word: number for number, word in enumerate(_TEENS.split(" "), 13)}
    | {word: 10 * number for number, word in enumerate(_TENS.split(" "), 2)}
)
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
NUMBER_WORDS = frozenset({*_VALUES, *_SCALES, "half"})

_DIGIT = f"(?:{'|'.join(list(NUMBERS)[:10])})"
_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?: (?!zero){_DIGIT})?|{'|'.join(_VALUES)})\b"
_HUNDREDS = rf"(?:(?:(?:a|{_SMALL}) )?hundred(?:(?: and)? {_SMALL})?|{_SMALL})"
_WHOLE = rf"(?:(?:(?:a|{_HUNDREDS}) )?(?:thousand|million)(?:(?: and)? {_HUNDREDS})?|{_HUNDREDS})"
_NUMBER = re.compile(
    rf"\b(?:half an?|(minus )?({_WHOLE})(?: point((?: {_DIGIT}\b)+)|( and a half))?)\b"
)


def in_figures(words: Sequence[str]) -> Sequence[str]:
    """The words with each number in figures: "ward three", "two point five kilos"."""
    if NUMBER_WORDS.isdisjoint(words):
        return words
    return _NUMBER.sub(_figures, " ".join(words)).split()


def _figures(found: re.Match[str]) -> str:
    minus, whole, decimals, half = found.groups()
    if whole is None:
        return "0.5"
    total = group = 0
    for word in whole.split():
        if word == "hundred":
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = (group or 1) * _SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    digits = "5" if half else "".join(str(_VALUES[word]) for word in (decimals or "").split())
    return str(Decimal(f"{'-' if minus else ''}{total + group}.{digits}"))


def position(word: str) -> str | None:
    """The figures of an ordinal: "3" for "third" and for "3rd"."""
    found = re.fullmatch(r"(\d+)(?:st|nd|rd|th)", word)
    return found[1] if found else str(ORDINALS[word]) if word in ORDINALS else None
