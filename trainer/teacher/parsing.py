"""Sentences as spaCy parses them, and other parses to try where the first makes no sense."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from epf_reasoning.entailment.translation.encoding import tidied
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import base_form
from epf_reasoning.language.english.tables import AUXILIARIES, BE, CONDITIONS, PREPOSITIONS, SHARES
from epf_reasoning.language.english.tokenizer import whole_words
from epf_reasoning.model.errors import UnavailableError
from epf_trainer.teacher.word_classes import ANYTHING, QUANTITIES, is_passive

MODEL = "en_core_web_md"

_SPELLED_OUT = {"/": "and", "%": "percent"}
_NAMED = ("PERSON", "GPE", "LOC")
_GRAMMAR_WORDS = QUANTITIES.keys() | SHARES | PREPOSITIONS | AUXILIARIES | {"only", "not", "then"}


class Token(NamedTuple):
    """A word in lower case, its Penn tag, its role, and the place of the word that it hangs on."""

    word: str
    tag: str
    role: str
    head: int
    is_name: bool


class Parser:
    """The parser is shown plain words for misleading ones. The tokens keep the real ones."""

    def __init__(self) -> None:
        try:
            import spacy

            self._nlp: Any = spacy.load(MODEL, exclude=["lemmatizer", "attribute_ruler"])
        except (ImportError, OSError):
            raise UnavailableError(
                "the teacher needs spaCy and its English model: install EPF's teacher extra,"
                f" then run: python -m spacy download {MODEL}"
            ) from None

    def parses(self, sentences: Sequence[str]) -> Iterator[Iterator[list[Token]]]:
        """For each sentence, its parse and then the others. Those are made only when asked for."""
        texts = [_words(sentence) for sentence in sentences]
        first = self._nlp.pipe(self._document(self._known(words)) for words in texts)
        return map(self._all_parses, texts, first)

    def _all_parses(self, words: list[str], first: Any) -> Iterator[list[Token]]:
        names = [_is_name(word, token) for word, token in zip(words, first, strict=True)]
        others = (
            self._nlp(self._document(shown), disable=["ner"])
            for shown in _plainer([token.text for token in first], [token.tag_ for token in first])
        )
        for documents in ([first], others):
            for document in documents:
                yield [
                    Token(word.lower(), token.tag_, token.dep_, token.head.i, is_name)
                    for word, token, is_name in zip(words, document, names, strict=True)
                ]

    def _known(self, words: list[str]) -> list[str]:
        """With a common word in place of each that the parser has never seen."""
        shown = []
        for place, word in enumerate(words):
            if word.lower() in ANYTHING and words[place - 1] == "that":
                word = "thing"
            elif word == "that" and words[0].lower() in CONDITIONS and _recurs(words, place + 1):
                word = "the"  # "..., that hemisphere receives" would be taken for a clause
            elif word[0].isalpha() and not self._nlp.vocab.has_vector(word):
                word = word.rpartition("-")[2]
                if not self._nlp.vocab.has_vector(word) and not dictionary.is_known(word.lower()):
                    word = "animal" + "s" * (base_form(word.lower()) != word.lower())
            shown.append(word)
        return shown

    def _document(self, words: list[str]) -> Any:
        from spacy.tokens import Doc

        starts = [place == 0 for place in range(len(words))]
        return Doc(self._nlp.vocab, words=words, sent_starts=list(starts))


def _words(sentence: str) -> list[str]:
    """The tokens as they are written, since the parser goes by capitals, or else spelled out."""
    text = re.sub(r"(?i)\b(no) one\b", r"\1body", tidied(sentence)).replace(" 's ", "'s ")
    found = [token.as_written(text) for token in whole_words(text, "-")]
    words: list[str] = []
    for word, following in zip(found, [*found[1:], ""], strict=True):
        if word == "then" and words and words[-1] != "," and words[0].lower() in ("if", "when"):
            words.append(",")
        if word == "," and _opens_with_adjectives([*words, following]):
            continue  # the parser would end the phrase in "all kind, big things"
        words.append(_SPELLED_OUT.get(word, word))
    return words


def _recurs(words: list[str], place: int) -> bool:
    """Whether a word stood earlier too, and the sentence's condition is over."""
    before = words[:place]
    return words[place] in before and "," in before and words[place] not in _GRAMMAR_WORDS


def _opens_with_adjectives(words: list[str]) -> bool:
    lowered = (word.lower() for word in words)
    return all(word in QUANTITIES or dictionary.is_adjective(word) for word in lowered)


def _is_name(word: str, token: Any) -> bool:
    """Any first word has a capital, so there the parser must also know the name."""
    unusual = token.ent_type_ and not dictionary.is_known(word.lower())
    known = token.i > 0 or token.ent_type_ in _NAMED or unusual
    return bool(word.istitle() and token.tag_ == "NNP" and known)


def _plainer(words: list[str], tags: list[str]) -> Iterator[list[str]]:
    """The sentence with plain adjectives, and then with each possible verb made an obvious one."""
    lowered = [word.lower() for word in words]
    plain = list(words)
    for place, word in enumerate(lowered[:-1]):
        before = lowered[place - 1] if place else ""
        leads = _opens_with_adjectives(words[:place])
        attributive = leads and tags[place + 1][0] in "NJRV," and lowered[place + 1] not in BE
        if (
            (dictionary.is_adjective(word) or (is_passive(word) and tags[place + 1][0] in "NJ"))
            and word not in _GRAMMAR_WORDS
            and (attributive or before in BE | {"not"})
        ):
            plain[place] = "big"
    if plain != words:
        yield plain
    verbs = [
        place
        for place, word in enumerate(lowered[:-1])
        if place
        and word not in _GRAMMAR_WORDS
        and tags[place - 1][0] in "NRVPW"
        and lowered[place - 1] not in BE
        and (
            dictionary.verb_of(word, "third") not in (None, word)
            or (dictionary.is_verb(word) and base_form(lowered[place - 1]) != lowered[place - 1])
        )
    ]
    for places in [*([place] for place in verbs), *([verbs] if len(verbs) > 1 else [])]:
        shown = list(words)
        for place in places:
            alone = tags[place + 1] in (".", ",", "IN", "RB")
            third = dictionary.verb_of(lowered[place], "third") not in (None, lowered[place])
            shown[place] = ("occur" if alone else "contain") + "s" * third
        yield shown
