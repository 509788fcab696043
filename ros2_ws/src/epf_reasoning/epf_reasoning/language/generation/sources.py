"""Where a fact with no reasons came from: who said so, and when."""

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import ARTICLES
from epf_reasoning.language.english.words import join, name_words, number_word, one_line
from epf_reasoning.model.proofs import Report

SPANS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
A_MOMENT = 5
"""Fewer seconds ago than this is "just now"."""


def reported(report: Report) -> str:
    """ "the front camera reported that two minutes ago"."""
    return join(source_name(report.source), "reported that", ago(report.age))


def source_name(source: str) -> str:
    """A source as a noun phrase; it may be a name, a description, or a topic such as `/scan`."""
    plain = one_line("".join(c if c.isalnum() or c in "'-" else " " for c in source))
    words = (plain.split() if " " in source else name_words(plain)) or ["unnamed", "source"]
    common = dictionary.is_known(plain.lower()) and not plain.istitle()
    named = source[0].isupper() and " " not in plain and not common
    if named or (" " in source and source[0].isupper() and words[-1][0].isupper()):
        return plain
    return (
        join(*words)
        if words[0].lower() in ARTICLES or words[-1].isdecimal()
        else join("the", *words)
    )


def ago(age: float | None) -> str:
    """ "two minutes ago", rounded down; empty if the age is not known."""
    if age is None or not 0 <= age < float("inf"):
        return ""
    if age < A_MOMENT:
        return "just now"
    return _units_ago(age, *next(span for span in SPANS if age >= span[1]))


def exactly_ago(age: float | None) -> str:
    """The same, but a whole number of seconds, as a question gives it, is not rounded."""
    if age is None or age <= 0 or age % 1:
        return ago(age)
    return _units_ago(age, *next(span for span in SPANS if age % span[1] == 0))


def _units_ago(age: float, unit: str, size: float) -> str:
    count = int(age // size)
    return f"{number_word(count)} {unit}{'s' * (count > 1)} ago"
