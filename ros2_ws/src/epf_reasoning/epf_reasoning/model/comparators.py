"""The six ways to compare two values, each as a symbol, a SWRL built-in and an XSD facet."""

from dataclasses import dataclass

from epf_reasoning.model.iris import SWRLB, XSD


@dataclass(frozen=True, slots=True)
class Comparator:
    """One way in which a value can stand to another."""

    symbol: str
    signs: frozenset[int]
    """The signs that the first value minus the second may have."""
    builtin: str
    facet: str = ""
    """Empty for equality and inequality, which have none."""

    @property
    def mirrored(self) -> "Comparator":
        """The same comparison with the two values exchanged: `>` for `<`."""
        return BY_SIGNS[frozenset(-sign for sign in self.signs)]


COMPARATORS = (
    Comparator(">=", frozenset({0, 1}), SWRLB + "greaterThanOrEqual", XSD + "minInclusive"),
    Comparator(">", frozenset({1}), SWRLB + "greaterThan", XSD + "minExclusive"),
    Comparator("<=", frozenset({-1, 0}), SWRLB + "lessThanOrEqual", XSD + "maxInclusive"),
    Comparator("<", frozenset({-1}), SWRLB + "lessThan", XSD + "maxExclusive"),
    Comparator("=", frozenset({0}), SWRLB + "equal"),
    Comparator("!=", frozenset({-1, 1}), SWRLB + "notEqual"),
)
BY_SYMBOL = {each.symbol: each for each in COMPARATORS}
BY_SPELLING = BY_SYMBOL | {"≤": BY_SYMBOL["<="], "≥": BY_SYMBOL[">="], "==": BY_SYMBOL["="]}
BY_SIGNS = {each.signs: each for each in COMPARATORS}
BY_BUILTIN = {each.builtin: each for each in COMPARATORS}
BY_FACET = {each.facet: each for each in COMPARATORS if each.facet}
