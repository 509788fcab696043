"""Words in one standard form, so that the ways to write one name or one verb phrase are equal."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import base_form
from epf_reasoning.language.english.numbers import in_figures
from epf_reasoning.language.english.tables import ARTICLES, word_set
from epf_reasoning.language.english.tokenizer import OWNS, whole_words

Tokens: TypeAlias = tuple[str, ...]

CONTRACTIONS = (
    {"cant": "can not", "cannot": "can not", "wont": "will not", "youre": "you are"}
    | {"youve": "you have", "youd": "you would", "ive": "i have", "im": "i am"}
    | {f"{word}s": f"{word} is" for word in word_set("what who where why how when that there")}
    | {
        f"{verb}nt": f"{verb} not"
        for verb in word_set("is are was were do does did has have had should must would could")
    }
)
"""As they are typed without an apostrophe."""

TITLES = {"dr": "doctor", "prof": "professor", "mr": "mister", "mrs": "missus", "ms": "miz"}
"""Each short form of a title, with the word that it is said as."""

_SPELLED_OUT = CONTRACTIONS | {"your": f"you {OWNS}", "its": f"it {OWNS}"}
_PLAIN = re.compile(r"[A-Za-z0-9 ]*")
_TELLING = re.compile(r"[^\W_]|[%°<>=+]")
_IDLE = ARTICLES | word_set("do does really actually currently please still")
_SAME = {"were": "was", "anything": "something", "anyone": "someone"}
_MODALS_IN_FULL = {
    ("be", "able", "to"): "can",
    ("be", "capable", "of"): "can",
    ("be", "allowed", "to"): "may",
    ("be", "permitted", "to"): "may",
    ("have", "permission", "to"): "may",
    ("be", "required", "to"): "must",
    ("have", "to"): "must",
    ("need", "to"): "must",
}


def question_words(text: str) -> list[str]:
    """Words, numbers, `'s` and `<IRI>`s, without punctuation. "Your" is you, 's."""
    if _PLAIN.fullmatch(text):  # as most of a large scene's labels are
        words = text.lower().split()
    else:
        words = [token.word for token in whole_words(text) if _TELLING.search(token.word)]
    return [part for word in words for part in _SPELLED_OUT.get(word, word).split()]


def spoken(tokens: Sequence[str]) -> str:
    """Tokens as text again."""
    text = re.sub(rf"(?<!\S)(?:you|it) {OWNS}", _possessive, " ".join(tokens))
    return text.replace(f" {OWNS}", OWNS)


def _possessive(found: re.Match[str]) -> str:
    return "your" if found[0].startswith("you") else "its"


def name_key(tokens: Sequence[str]) -> str:
    """Equal for the spellings of one name: "mug 1", "Mug_1", "mug1", "mug one"."""
    if len(tokens) > 1 and tokens[0] in TITLES:
        tokens = (TITLES[tokens[0]], *tokens[1:])
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(in_figures(tokens)))


def key_of(name: str) -> str:
    """The key of a label or an identifier."""
    if name.isascii() and name.replace("_", "").isalnum():
        return name_key(name.lower().replace("_", " ").split())
    return name_key(question_words(name))


def predicate_key(tokens: Iterable[str]) -> Tokens:
    """Equal for the forms of one verb phrase: "is holding", "holds", "does hold"."""
    said = [token for token in tokens if token not in _IDLE]
    words = tuple(_SAME.get(token) or base_form(token) for token in said)
    if said and said[0].endswith("ves"):  # a verb comes first, so "lives" is not from "life"
        words = (dictionary.verb_of(said[0], "third") or words[0], *words[1:])
    for size in (2, 3):
        if len(words) > size and words[:size] in _MODALS_IN_FULL:
            words = (_MODALS_IN_FULL[words[:size]], *words[size:])
    if words[:2] == ("be", "being") and words[2:]:
        words = ("be", *words[2:])
    elif words[:1] == ("be",) and words[1:] and dictionary.verb_of(words[1], "gerund"):
        words = words[1:]
    return tuple(map(_stem, words))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return (word.endswith("ing") and dictionary.verb_of(word, "gerund")) or word
