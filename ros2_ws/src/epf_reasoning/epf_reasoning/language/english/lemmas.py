"""From a word to the word that it is a form of, and back."""

from functools import lru_cache

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import UNITS

BASE, S, ED, ING, ABLE, ABILITY = "base", "s", "ed", "ing", "able", "ability"
"""The forms of a word: read, reads, (was) read, reading, readable, readability."""
Forms = frozenset[str]
ANY_NUMBER = frozenset({BASE, S})

ACTION_NOUNS = {
    "detection": "detect",
    "recognition": "recognize",
    "inspection": "inspect",
    "manipulation": "manipulate",
    "navigation": "navigate",
    "rotation": "rotate",
    "communication": "communicate",
    "transmission": "transmit",
    "delivery": "deliver",
}
"""Nouns that stand for a verb's -ing form: a delivery capability is a delivering capability."""
_DERIVED = {noun: (verb, ING) for noun, verb in ACTION_NOUNS.items()} | {
    "applicable": ("apply", ABLE),
    "visible": ("see", ABLE),
    "visibility": ("see", ABILITY),
    "audible": ("hear", ABLE),
    "edible": ("eat", ABLE),
    "legible": ("read", ABLE),
    "perceptible": ("perceive", ABLE),
    "perception": ("perceive", ING),
    "weight": ("weigh", ING),
}
_ENDINGS = {form: form for form in (ED, ING, ABLE, ABILITY)} | {"ible": ABLE, "ibility": ABILITY}
PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))
"""The regular ones, each with the ending of the singular."""
_AGREEING = {"is": "be", "are": "be", "am": "be", "has": "have", "does": "do", "people": "person"}


@lru_cache(maxsize=20_000)
def base_form(word: str) -> str:
    """The word without agreement: `box` for `boxes`, `hold` for `holds`, `be` for `are`."""
    if word in _AGREEING:
        return _AGREEING[word]
    if not dictionary.is_known(word):
        regular = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
        return word[:-1] if regular else word
    if (single := dictionary.singular(word)) != word:
        return single
    return dictionary.verb_of(word, "third") or word


@lru_cache(maxsize=20_000)
def stems_of(word: str) -> frozenset[str]:
    """The word, and any verb of which it is the past, a participle or the -ing form."""
    forms: tuple[dictionary.VerbForm, ...] = ("past", "participle", "gerund")
    return frozenset({word, *filter(None, (dictionary.verb_of(word, form) for form in forms))})


@lru_cache(maxsize=20_000)
def analyses(word: str) -> frozenset[tuple[str, str]]:
    """Each (lemma, form) that the word may be. Any word may be a base form."""
    found = {(word, BASE)}
    if not word.isalpha() or len(word) < 3:
        return frozenset(found)
    if word in _DERIVED:
        found.add(_DERIVED[word])
    inflected = (
        (dictionary.singular(word), S),
        (dictionary.verb_of(word, "third"), S),
        (dictionary.verb_of(word, "participle"), ED),
        (dictionary.verb_of(word, "gerund"), ING),
    )
    found |= {(lemma, form) for lemma, form in inflected if lemma and (lemma, form) != (word, S)}
    if word.endswith("s") and len(found) == 1 and not dictionary.is_known(word):
        endings = ((end, new) for end, new in PLURAL_ENDINGS if word.endswith(end))
        found |= {(word.removesuffix(end) + new, S) for end, new in endings}
    for ending, form in _ENDINGS.items():
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1 and not any(form == known for _, known in found):
            stems = {stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem}
            stems.add(stem[:-1] + "y" if stem[-1] == "i" else stem)
            verbs = {verb for verb in stems if len(verb) > 2 and dictionary.is_verb(verb)}
            unknown = stems if len(stem) > 2 else set()  # "thing" is no form of "the"
            found |= {(lemma, form) for lemma in verbs or unknown}
    return frozenset(found)


def inflect(lemma: str, form: str) -> str:
    """A lemma in one of its forms, spelled by the regular rules where the dictionary is silent."""
    if form == BASE:
        return lemma
    if form == S:
        return dictionary.plural(lemma)
    if form == ED:
        return dictionary.conjugate(lemma, "participle")
    return dictionary.conjugate(lemma, "gerund").removesuffix(ING) + form


def has_form(word: str, form: str) -> bool:
    """Whether the word may be in this form."""
    return any(form == found for _, found in analyses(word))


def may_be_plural(word: str) -> bool:
    """Whether the word may be a noun in the plural, even one that the dictionary lacks."""
    return dictionary.is_plural(word) or (word.endswith("s") and has_form(word, S))


def is_participle(word: str) -> bool:
    """Whether the word is a past participle that differs from its verb: `held`, not `set`."""
    verb = dictionary.verb_of(word, "participle")
    if verb is None:
        return word.endswith("ed") and len(word) > 5 and not dictionary.is_noun(word)
    return verb != word


def unit_of(word: str) -> str:
    """One spelling for a unit: `mm` for `millimetres`."""
    singular = dictionary.singular(word).removesuffix("s") if len(word) > 2 else word
    return UNITS.get(word) or UNITS.get(singular, singular)


def is_unit(word: str) -> bool:
    """Whether the word is a common unit."""
    return unit_of(word) in UNITS
