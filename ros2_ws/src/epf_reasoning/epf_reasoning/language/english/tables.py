"""The closed classes of English: grammar words, numbers and units.

Words about the world, which a user may want to add to, are in `thesaurus.ini`.
"""

from typing import NamedTuple


def word_set(text: str) -> frozenset[str]:
    """The words of a text, as a set."""
    return frozenset(text.split())


class Pronoun(NamedTuple):
    """The other forms of a subject pronoun."""

    object: str
    possessive: str
    reflexive: str


PRONOUNS = {
    "I": Pronoun("me", "my", "myself"),
    "you": Pronoun("you", "your", "yourself"),
    "we": Pronoun("us", "our", "ourselves"),
    "he": Pronoun("him", "his", "himself"),
    "she": Pronoun("her", "her", "herself"),
    "it": Pronoun("it", "its", "itself"),
    "they": Pronoun("them", "their", "themselves"),
}
PERSONS = {
    word.lower(): "me" if subject == "I" else subject
    for subject, forms in PRONOUNS.items()
    for word in (subject, *forms)
}
"""For each form of a pronoun, the one word for whom it stands for: `he` for `his`."""
POSSESSIVES = frozenset(forms.possessive for forms in PRONOUNS.values())
REFLEXIVES = frozenset(forms.reflexive for forms in PRONOUNS.values())
ARTICLES = word_set("a an the")
DEFINITE = word_set("the this that these those")
SHARES = word_set("most many several much")
RELATIVES = word_set("that which who whom")
CONDITIONS = word_set("if when whenever unless")
PREPOSITIONS = word_set(
    "aboard about above across after against along alongside among around as at atop before "
    "behind below beneath beside between beyond by during for from in inside into near of off on "
    "onto out outside over per since than through to toward towards under underneath until up "
    "upon via with within without"
)
INSIDE = word_set("in inside within")
PLACES = INSIDE | word_set("on at under above below behind near beside")
BE = word_set("am is are was were be been being")
HAVE = word_set("has have had")
MODALS = word_set("can could may might must shall should will would")
AUXILIARIES = MODALS | word_set("am is are was were do does did has have")
QUESTION_WORDS = word_set("why what which who whom where how whether")
DENYING = word_set("not no never none nothing nobody nowhere neither")
FILLERS = word_set(
    "also additionally furthermore moreover already currently now indeed itself themselves "
    "successfully"
)
"""They add nothing to a claim."""

EMPTY_NOUNS = word_set("thing object entity item individual")
"""Nouns that say nothing about what they name."""
PARTS = word_set("part component constituent element")
"""To have something as one of these is just to have it."""
UNSAID_ROLES = PARTS | EMPTY_NOUNS
"""One has a wheel, and not "a wheel as a part" or "as a thing"."""
CAPABILITIES = word_set("capability ability capacity skill competence")
"""To have a reading capability is to be able to read."""
ATTRIBUTES = word_set(
    "disposition affordance quality property attribute trait state status condition colour color "
    "shape size"
)
"""To have a green one of these is to be green."""

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
NUMBERS = {word: number for number, word in enumerate(_NUMBERS.split(" "))}
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split(" "), 1)}

_PREFIXES = {"": "", "kilo": "k", "centi": "c", "milli": "m"}
_PREFIXES |= {name: name for name in ("tera", "giga", "mega", "micro", "nano")}
_METRIC = (
    "m metre meter, g gram, s second, l litre liter, n newton, v volt, w watt, ampere amp, "
    "byte, bit, hertz, joule, pascal, calorie"
)
_OTHER = (
    "kg kilo, s sec, min minute, h hour, day, week, month, year, ° degree, radian, c celsius, "
    "fahrenheit, kelvin, % percent, tonne, ton, pound, ounce, mile, foot, inch, knot, hectare, "
    "decibel, € eur euro, $ usd dollar"
)
UNITS = {name: names[0] for names in map(str.split, _OTHER.split(",")) for name in names} | {
    name: short + symbol
    for symbol, *names in map(str.split, _METRIC.split(","))
    for prefix, short in _PREFIXES.items()
    for name in (short + symbol, *(prefix + each for each in names or [symbol]))
}
"""One spelling for each name of a unit, in the singular: `mm` for `millimetre`."""
