"""A sentence as words, and the grammar words that a formula says by its structure."""

import re
import unicodedata
from functools import lru_cache

from epf_reasoning.language.english import dictionary, tables
from epf_reasoning.language.english.lemmas import PLURAL_ENDINGS, base_form, stems_of
from epf_reasoning.language.english.numbers import NUMBER_WORDS
from epf_reasoning.language.english.tables import BE, NUMBERS, word_set
from epf_reasoning.language.english.tokenizer import OWNS, tokenize

EVERY = word_set("every each all any everything everyone everybody anything anyone anybody")
NO = word_set("no none nothing nobody neither")
DETERMINERS = (
    tables.ARTICLES | tables.DEFINITE | word_set("every each all any some no neither another both")
)
AMOUNTS = tables.SHARES | {"few", *NUMBERS}
SOMEONE = word_set(
    "something someone somebody anything anyone anybody everything everyone everybody nothing "
    "nobody none"
)
BLANKS = SOMEONE | word_set("thing things one ones")
"""Nouns that need no symbol."""
OWNERS = tables.POSSESSIVES | {"whose"}
PRONOUNS = tables.PERSONS | {"whose": "whose"}
"""Each pronoun, with the constant that stands for it when it has no antecedent."""
RELATIVES = tables.RELATIVES | {"where"}
JOINING = word_set("and or nor but , / ;")
DENIALS = NO | word_set("not never nor without")
HEDGES = word_set(
    "usually often sometimes generally typically commonly normally frequently occasionally mostly "
    "mainly largely almost nearly probably possibly perhaps maybe allegedly apparently supposedly"
)
"""What one usually or almost does, one need not do."""
CANCELLING = word_set("fake former artificial false toy alleged pretend imaginary counterfeit")
"""A fake gun is no gun."""
MINUS = "minus"
"""A name has no signs, so this word stands for the sign of "-5"."""
DO = word_set("do does did")
FINITE = tables.MODALS | DO | tables.HAVE | word_set("am is are was were")
NAMING = word_set("mean means meaning called named termed known defined refer refers referred")
"""Where no symbol has one of these, it is read as "is"."""

_KINDS = re.compile("(kind|type|sort|form|example)s?")
_UNNAMED = (
    DETERMINERS
    | BLANKS
    | RELATIVES
    | JOINING
    | tables.CONDITIONS
    | DENIALS
    | NAMING
    | BE
    | {*PRONOUNS, OWNS}
    | word_set("there then also too else either only of to by will shall")
)
_BEYOND_LOGIC = re.compile(
    r"\?|\b((?<!\ba )few|fewer than|at most|(no|not) more than|rarely|seldom|hardly|scarcely"
    r"|little (or|to) no|except|excluding|apart from|other than|whether"
    r"|(as|so) long as|provided that|in case|on condition|assuming|suppos(e|ing))\b"
)
# `lemmas.analyses` is too generous here: it would let a symbol `See` stand for "seed".
_ENDINGS = (*PLURAL_ENDINGS, ("ves", "f"), ("men", "man"))
_VERB_ENDINGS = (("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))


class MisfitError(Exception):
    """The formula does not say what the sentence says. The message gives the reason."""


class Sentence:
    """The words and marks of a sentence, in lower case. Past either end, a word is empty."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"\bas well as\b", "and", text).replace(" 's ", "'s ")
        tokens = [_pieces(token.word) for token in tokenize(text)]
        self.words = [word for pieces in tokens for word in pieces]
        #: The digits of each number that is written with a minus sign: "2 5" for "-2.5".
        self.negatives = [" ".join(digits) for sign, *digits in tokens if sign == MINUS and digits]
        found = _BEYOND_LOGIC.search(" ".join(self.words))
        #: An operator or a sign that no formula can carry, if there is one.
        self.beyond_logic = found[0] if found else next(filter(_is_sign, self.words), "")
        #: Where "minus" or "negative" stands before a number.
        self.minuses = [at for at in self.find({MINUS, "negative"}) if _is_number(self[at + 1])]
        #: Where "a kind of" and its like stand, with their articles.
        self.padding = {at for start in range(len(self)) for at in self._padding_at(start)}
        #: The places of the words that some symbol must name.
        self.content = [at for at in range(len(self)) if self._is_content(at)]
        self._places: dict[str, set[int]] = {}
        for at, word in enumerate(self.words):
            for form in forms_of("with" if word == "without" else word) | {word}:
                self._places.setdefault(form, set()).add(at)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def places(self, word: str) -> list[int]:
        """Where the sentence has a form of the word."""
        return sorted({at for form in forms_of(word) for at in self._places.get(form, ())})

    def find(self, words: frozenset[str] | set[str], start: int = 0, end: int = -1) -> list[int]:
        """Where any of the words stands, from `start` and before `end`."""
        stop = len(self.words) if end < 0 else end
        return [at for at in range(max(start, 0), stop) if self.words[at] in words]

    def before(self, at: int) -> int:
        """The place of the word before, passing over adverbs, "not" and "a kind of"."""
        at -= 1
        while at in self.padding or is_adverb(self[at]):
            at -= 1
        return at

    def auxiliaries(self, at: int) -> list[int]:
        """The places of the auxiliaries that lead up to a word, from the first."""
        found: list[int] = []
        while self[at := self.before(at)] in FINITE | BE:
            found.insert(0, at)
        return found

    def _padding_at(self, at: int) -> range:
        if _KINDS.fullmatch(self[at]) and self[at + 1] == "of":
            return range(at - (self[at - 1] == "one"), at + 2)
        is_share = self[at] == "of" and self[at - 1] in (DETERMINERS | tables.SHARES | {"none"})
        return range(at, at + is_share)

    def _is_content(self, at: int) -> bool:
        word = self[at]
        if word in _UNNAMED or at in self.padding or not word[0].isalnum():
            return False
        following = next((w for w in self.words[at + 1 :] if not is_adverb(w)), "")
        if word == "for":  # "for cells to divide"
            return "to" not in self.words[at + 2 : at + 6]
        if word in tables.HAVE:
            return not is_participle(following)
        if word in DO:
            return self[at + 1] != "not" and not dictionary.is_verb(following)
        return not (word == "as" and (at == 0 or self[at - 1] in NAMING))


@lru_cache(maxsize=256)
def sentence_of(text: str) -> Sentence:
    """The sentence, taken apart once for all its candidates."""
    return Sentence(text)


@lru_cache(maxsize=20_000)
def noun_forms(word: str) -> frozenset[str]:
    """The word, and what it may be without its ending for number or person."""
    return frozenset({word, base_form(word), *_stripped(word, _ENDINGS)})


@lru_cache(maxsize=20_000)
def forms_of(word: str) -> frozenset[str]:
    """The word, and each that it may be an inflection of."""
    if word in BE:
        return frozenset({"be", word})
    known = stems_of(word)
    guessed = () if dictionary.is_known(word) and len(known) > 1 else _stripped(word, _VERB_ENDINGS)
    return noun_forms(word).union(known, guessed)


@lru_cache(maxsize=20_000)
def is_adverb(word: str) -> bool:
    """Whether the word may stand between an auxiliary and its verb."""
    return word in _ADVERBS or dictionary.is_adverb(word)


def is_remark(words: tuple[str, ...]) -> bool:
    """Whether the words are a lone adverb, which may stand anywhere in its clause."""
    return len(words) == 1 and is_adverb(words[0]) and not dictionary.is_adjective(words[0])


_ADVERBS = word_set(
    "not never also always often sometimes usually still just only even either neither both then "
    "very too else already now almost perhaps maybe furthermore however therefore thus"
)


@lru_cache(maxsize=20_000)
def is_participle(word: str) -> bool:
    """Whether the word may be a past participle."""
    return word.endswith("ed") or dictionary.verb_of(word, "participle") is not None


def _stripped(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [
        word.removesuffix(ending) + replacement
        for ending, replacement in endings
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss")
    ]


def _pieces(word: str) -> list[str]:
    """A token as the words of a name, which has no sign or point: "-2.5" is minus, 2 and 5."""
    if word == "%":
        return ["percent"]
    if not word[-1].isdigit():
        return [word]
    return re.findall(r"[^\W_]+", word.replace("-", f" {MINUS} "))


def _is_sign(word: str) -> bool:
    """True of signs of mathematics and of money, such as "<" and "$"."""
    return unicodedata.category(word[0]) in ("Sm", "Sc")


def _is_number(word: str) -> bool:
    return word.isdigit() or word in NUMBER_WORDS
