"""Hypotheses that are changed a little and lose their truth, for the false-proof rate.

The sentence is corrupted, not its formula, so that the translator is what gets tested. Negating and
swapping keep its content words. Replacing exchanges one for a word of the premises.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import is_participle, stems_of
from epf_reasoning.language.english.tables import BE, HAVE
from epf_reasoning.language.english.tokenizer import OWNS, Token, tokenize, whole_words
from epf_reasoning.language.english.words import with_article
from epf_trainer.metrics.chains import Chain
from epf_trainer.metrics.main_verb import (
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    SUBORDINATORS,
    base_form,
    find_main_verb,
)

_JOINERS = "-'./_"
_DO_FOR_HAVE = {"has": "does", "have": "do", "had": "did"}
_ADVERBS = frozenset({"not", "never", "also", "always", "often", "both", "more", "less"})
#: Negating the verb would not deny a sentence that has one of these.
_QUANTIFIERS = frozenset(
    {"some", "many", "few", "most", "no", "none", "neither", "nothing", "never", "sometimes"}
)
#: A relation with one of these holds both ways, so a swap would leave the sentence true.
_SYMMETRIC = frozenset(
    {"mean", "equal", "same", "similar", "different", "opposite", "like", "near", "next", "close"}
    | {"beside", "touch", "touching", "with", "related", "connected", "attached", "synonymous"}
    | {"called", "known", "defined", "named", "equivalent", "synonym", "name", "word", "far"}
)
#: The dictionary has these as nouns, but a formula need not name them.
_EMPTY_NOUNS = frozenset(
    {"kind", "type", "sort", "form", "example", "thing", "one", "something", "someone", "nothing"}
    | {"anything", "everything", "somebody", "nobody", "they", "them", "there", "and", "but"}
)


def negate(sentence: str) -> str | None:
    """The sentence with its main verb negated, or with that verb's negation removed."""
    plain = _without_contractions(sentence.strip())
    tokens = _tokens(plain)
    words = [token.word for token in tokens]
    if not any(map(str.isalpha, plain)):
        return None
    at = find_main_verb(words)
    if at is None or _QUANTIFIERS & set(words[: at + 2]):
        opening = "It" if plain[0].isupper() else "it"
        return f"{opening} is not so that {_lowered(plain)}"
    verb, following = words[at], words[at + 1] if at + 1 < len(words) else ""
    before, after = plain[: tokens[at].start], plain[tokens[at].end :]
    if following == "not":
        return plain[: tokens[at].end] + plain[tokens[at + 1].end :]
    if verb in HAVE and not is_participle(following):
        return f"{before}{_DO_FOR_HAVE[verb]} not have{after}"
    if verb in AUXILIARIES:
        return f"{before}{verb} not{after}"
    base = base_form(verb)
    return f"{before}{'do' if base == verb else 'does'} not {base}{after}"


def swap(sentence: str) -> str | None:
    """The sentence with subject and object exchanged; None if it has no one-way relation."""
    plain = sentence.strip()
    tokens = _tokens(plain)
    words = [token.word for token in tokens]
    verb = find_main_verb(words)
    if verb is None or words[0] in ("there", "it") or "," in words[:verb]:
        return None
    while verb > 1 and _is_adverb(words[verb - 1]):
        verb -= 1
    start = _object_start(words, verb)
    if start is None or _SYMMETRIC & {base_form(word) or word for word in words[verb:start]}:
        return None
    end = next((at for at in range(start, len(words)) if _ends_phrase(words[at])), len(words))
    if set(words[start:end]) <= DETERMINERS or words[start:end] == words[:verb]:
        return None
    subject = plain[: tokens[verb - 1].end]
    link = plain[tokens[verb - 1].end : tokens[start].start]
    object_ = plain[tokens[start].start : tokens[end - 1].end]
    if plain[0].isupper():
        object_ = object_[0].upper() + object_[1:]
    return object_ + link + _lowered(subject) + plain[tokens[end - 1].end :]


def replace_noun(sentence: str, premises: Sequence[str]) -> str | None:
    """The sentence with its last noun replaced by one that only the premises have.

    A word from anywhere else could be refused for being unknown, which tests little.
    """
    plain = sentence.strip()
    tokens = _tokens(plain)
    own = {stem for token in tokens for stem in _stems(token.word)}
    offered = (token.word for premise in premises for token in _nouns(_tokens(premise)))
    new = next(
        (dictionary.singular(word) for word in offered if own.isdisjoint(_stems(word))), None
    )
    old = [*_nouns(tokens)][-1:]
    if new is None or not old:
        return None
    before, after = plain[: old[0].start], plain[old[0].end :]
    if dictionary.singular(old[0].word) != old[0].word:
        new = dictionary.plural(new)
    if (article := before.split()[-1:]) and article[0].lower() in ("a", "an"):
        before, new = before[: before.rindex(article[0])], with_article(new)
    return before + (new.capitalize() if not before and plain[0].isupper() else new) + after


#: The corruptions of the false-proof rate.
CORRUPTIONS: dict[str, Callable[[str], str | None]] = {"negated": negate, "swapped": swap}
#: This one is reported apart, because the new sentence is more often true.
REPLACED = "replaced"
ALL_KINDS = (*CORRUPTIONS, REPLACED)


def corrupt(kind: str, sentence: str, premises: Sequence[str]) -> str | None:
    """The sentence, corrupted in one of `ALL_KINDS`; None if it cannot be."""
    return replace_noun(sentence, premises) if kind == REPLACED else CORRUPTIONS[kind](sentence)


def corrupted_chain(chain: Chain, kind: str) -> Chain:
    """`chain` with the corrupted conclusion, whose id is the original's with `#kind` added.

    A replaced word depends on the premises, so that id ends in a digest of theirs.
    """
    name = f"{chain.conclusion}#{kind}"
    if kind == REPLACED:
        name += "-" + hashlib.sha256(repr(chain.premises).encode()).hexdigest()[:8]
    return replace(chain, conclusion=name)


def corrupted_sentences(
    chains: Sequence[Chain], sentences: Mapping[str, str], kinds: Collection[str] = ALL_KINDS
) -> dict[str, str]:
    """The corrupted conclusions to translate, by id."""
    texts = {}
    for chain in chains:
        *premises, conclusion = (sentences[each] for each in chain.sentences)
        for kind in kinds:
            if _applies(chain, kind) and (text := corrupt(kind, conclusion, premises)) is not None:
                texts[corrupted_chain(chain, kind).conclusion] = text
    return texts


def corrupted_chains(
    chains: Sequence[Chain], known: Mapping[str, object]
) -> list[tuple[int, str, Chain]]:
    """(index in `chains`, kind, corrupted chain), for each corruption whose id is in `known`."""
    return [
        (index, kind, corrupted)
        for index, chain in enumerate(chains)
        for kind in ALL_KINDS
        if _applies(chain, kind) and (corrupted := corrupted_chain(chain, kind)).conclusion in known
    ]


def _applies(chain: Chain, kind: str) -> bool:
    """A contradicted sentence may well stay contradicted when swapped, but never when negated."""
    return chain.label == "entailment" or (chain.label == "contradiction" and kind == "negated")


def _tokens(text: str) -> list[Token]:
    """Words and marks; "the earth's" and "non-stop" are one word each."""
    return [token for token in whole_words(text, _JOINERS) if token.word != OWNS]


def _stems(word: str) -> frozenset[str]:
    return stems_of(word) | {dictionary.singular(word), word.removesuffix("s")}


def _nouns(tokens: Sequence[Token]) -> Iterator[Token]:
    """The words that are surely nouns here: not the verb, and none that could be an adjective."""
    words = [token.word for token in tokens]
    verb = find_main_verb(words)
    grammar = AUXILIARIES | BE | DETERMINERS | PREPOSITIONS | SUBORDINATORS | _ADVERBS
    for at, word in enumerate(words):
        noun, before = dictionary.singular(word), words[at - 1] if at else ""
        introduced = before in DETERMINERS | (PREPOSITIONS - {"to"})
        if (
            at != verb
            and len(word) > 2
            and word not in grammar | {"up", "down", "out"}
            and noun not in _EMPTY_NOUNS
            and dictionary.is_noun(noun)
            and not dictionary.is_adjective(word)
            and not word.endswith("ing")
            and (introduced or not (base_form(word) or is_participle(word)))
            and not (before in AUXILIARIES - BE - HAVE | {"not", "to"} and dictionary.is_verb(word))
        ):
            yield tokens[at]


def _without_contractions(text: str) -> str:
    """`text` with "won't" as "will not"."""
    for verb, after in reversed(list(pairwise(tokenize(text)))):
        if after.clitic and after.word == "not":
            written = verb.word.capitalize() if text[verb.start].isupper() else verb.word
            text = f"{text[: verb.start]}{written} not{text[after.end :]}"
    return text


def _lowered(text: str) -> str:
    """`text` fit for the middle of a sentence. A word that may be a name keeps its capital."""
    first = text.split()[0].lower()
    common = first in DETERMINERS | SUBORDINATORS | {"there", "it"} or first.endswith(("s", "ing"))
    return text[0].lower() + text[1:] if common and not text[1:2].isupper() else text


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or (len(word) > 5 and word.endswith("ly") and word[-3] not in "fp")


def _ends_phrase(word: str) -> bool:
    return not word[0].isalnum() or word in (PREPOSITIONS | SUBORDINATORS) - {"of"}


def _object_start(words: Sequence[str], verb: int) -> int | None:
    """Where the object begins: after `can cause`, `is used for`, `is a kind of` and the like."""
    at = verb
    while at < len(words) and (words[at] in AUXILIARIES | BE or _is_adverb(words[at])):
        at += 1
    helpers = [word for word in words[verb:at] if not _is_adverb(word)]
    rest = [*words[at : at + 4], "", "", "", ""]
    if helpers and helpers[-1] in BE:
        link = next((n for n, word in enumerate(rest) if word in PREPOSITIONS), None)
        if link is not None and (link < 2 or (link == 2 and rest[0] in DETERMINERS)):
            at += link
        elif rest[0].endswith("ing"):
            at += 1
        else:  # "a is b" may state an identity
            return None
    elif not (helpers and helpers[-1] in HAVE and not is_participle(rest[0])):
        at += 3 if rest[1] in ("and", "or") else 1
    if at < len(words) and words[at] in PREPOSITIONS | {"up", "down", "out"}:
        at += 1
        purpose = words[at - 2] == "used" or (at < len(words) and base_form(words[at]) == words[at])
        at += words[at - 1] == "to" and purpose
    if at >= len(words) or words[at] in AUXILIARIES or _is_adverb(words[at]):
        return None
    return at
