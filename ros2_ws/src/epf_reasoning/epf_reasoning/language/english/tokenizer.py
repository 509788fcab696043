"""Text as words, numbers and marks that remember where they stood.

Case, accents and the style of quotes make no difference, and contractions are spelled out.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

OWNS = "'s"
"""The token after an owner: "Ann's" and "the boxes'" both end in it."""

_TOKEN = re.compile(
    r"""
    (?P<iri><[^<>\s]+>)
    | (?P<grouped>(?<![\w.])-?\d{1,3}(?:,\d{3})+(?:\.\d+)?(?![\d,]\d))  # 1,200
    | (?:(?<![\w.])-)?\d+(?:\.\d+)?(?:e[-+]?\d+)? | (?<![\w.])\.\d+
    | (?P<negated>can(?=not\b) | [^\W\d_]+(?=n't\b))
    | (?P<clitic>n't\b | (?<=\bcan)not\b | (?<=\w)'(?:s|m|re|ve|ll)\b | (?<=\ws)'(?=\s+\w)
        | (?:(?<=\bi) | (?<=\byou) | (?<=\bwe))'d\b)  # not in "OK'd"
    | [^\W\d_]+
    | (?P<dropped>" | (?<=[^\W_])-(?=[^\W_]))
    | \S
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("‘’ʼ´`′“”„«»−–—", "''''''\"\"\"\"\"--,", "\ufeff\u200b\xad")
_NEGATED = {"ca": "can", "wo": "will", "sha": "shall"}
_CLITICS = {
    "n't": "not",
    "'m": "am",
    "'re": "are",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "'": OWNS,
}
_BEFORE_IS = ("it", "he", "she", "that", "there", "why", "what", "who", "where", "when", "how")
"""After these, `'s` is "is"."""


class Token(NamedTuple):
    """A word, number, mark or `<IRI>`, and its place in the text."""

    word: str
    start: int
    end: int
    clitic: bool = False
    """It is written as the end of the word before: the "not" of "can't"."""

    def as_written(self, text: str) -> str:
        """The word with its capitals and accents from `text`, unless it was spelled out."""
        written = text[self.start : self.end]
        return written if fold(written) == self.word else self.word


def fold(text: str) -> str:
    """Text without case, accents or typographic quotes, for comparing."""
    return text.lower() if text.isascii() and "`" not in text else "".join(map(_folded, text))


def tokenize(text: str) -> list[Token]:
    """Letters and digits are parted ("71mm"). Double quotes and hyphens inside words go."""
    folded = shapes = fold(text)
    places: Sequence[int] = range(len(text))
    if not text.isascii():
        places = [at for at, character in enumerate(text) for _ in _folded(character)]
        # `re` takes no combining mark for a letter, though many scripts spell with them.
        shapes = "".join("x" if unicodedata.category(c)[0] == "M" else c for c in folded)
    tokens: list[Token] = []
    for found in _TOKEN.finditer(shapes):
        word = folded[found.start() : found.end()]
        start, end = places[found.start()], places[found.end() - 1] + 1
        match found.lastgroup:
            case "dropped":
                continue
            case "iri":
                word = text[start:end]
            case "grouped":
                word = word.replace(",", "")
            case "negated":
                word = _NEGATED.get(word, word)
            case "clitic":
                is_verb = word == OWNS and tokens[-1].word in _BEFORE_IS
                word = "is" if is_verb else _CLITICS.get(word, word)
        tokens.append(Token(word, start, end, found.lastgroup == "clitic"))
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    """The tokens of a text, without their places."""
    return tuple(token.word for token in tokenize(text))


def whole_words(text: str, joiners: str = "") -> list[Token]:
    """As `tokenize`, but "D435i" stays whole, and so do words with one of `joiners` inside."""
    words: list[Token] = []
    last = -1  # the index of the latest word that is no mark
    for token in tokenize(text):
        if token.word[0].isalnum() and not token.clitic and last >= 0:
            between = fold(text[words[last].end : token.start])
            if len(between) < 2 and between in joiners:
                token = Token(words[last].word + between + token.word, words[last].start, token.end)
                del words[last:]
        if token.word[0].isalnum():
            last = len(words)
        words.append(token)
    return words


def _folded(character: str) -> str:
    if unicodedata.category(character) in ("No", "Sm") and character != "−":
        return character  # decomposed, "10²" would be "102" and "≠" would be "="
    parts = unicodedata.normalize("NFKD", character.translate(_TYPOGRAPHY)).casefold()
    # Only Latin, Greek and Cyrillic accents go: in other scripts a mark makes another letter.
    return "".join(part for part in parts if not "\u0300" <= part <= "\u036f")
