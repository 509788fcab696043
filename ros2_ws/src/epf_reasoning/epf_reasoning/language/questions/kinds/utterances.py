"""What was said, in the one spelling that the forms are written in."""

import re
from collections.abc import Iterable, Sequence

from epf_reasoning.language.english.tables import ARTICLES, PREPOSITIONS
from epf_reasoning.language.english.tokenizer import whole_words
from epf_reasoning.language.questions import grammar
from epf_reasoning.language.questions.normal_forms import CONTRACTIONS, spoken

_HESITATIONS = frozenset(("um", "umm", "uh", "er", "erm", "hmm", "please"))
_OPENINGS = (
    "hey|hi|hello|oh|ok|okay|so|but|well|now|sorry|excuse me|just|robot"
    "|actually|right|alright|all right|yeah|also|listen|look|by the way|out of curiosity"
    "|(one more|another|a|quick) (question|thing)|hypothetically( speaking)?|i mean|you know"
    "|(i would|id|i d|i) (like|want|need) to know(?= (wh|how))|(let me know|any idea)(?= (wh|how))"
    "|(can|could|would) you (tell me|explain|say)(?= (wh|how))|(tell me|explain)(?= (wh|how))"
    "|do you know(?= (wh|how))|i (wonder|was wondering)(?= (wh|how))"
)
_ASIDES = "actually|really|exactly|possibly|perhaps|maybe|basically"
_NEED_A_NOUN = ARTICLES | PREPOSITIONS | {"or", "and"}
_CLOSINGS = "then|exactly|for me|right now|now|at the moment|thanks|robot|anyway|though"


def spelled_out(text: str) -> str:
    """Lower-case words with no punctuation, contractions or hesitations."""
    words = (token.word for token in whole_words(text, "_"))
    kept = (word for word in words if re.search(r"[\w%°]", word) and word not in _HESITATIONS)
    return " ".join(CONTRACTIONS.get(word, word) for word in kept).replace(" 's", "'s")


def utterance(text: str, names: Iterable[str] = ()) -> str:
    """The words spelled out, less the courtesies around them. `names` are the listener's own."""
    called = "".join(f"|{re.escape(spelled_out(name))}" for name in names)
    words = re.sub(rf"^(({_OPENINGS}{called}) )+", "", spelled_out(text))
    words = re.sub(rf" (?:{_ASIDES})(?= )", "", words)
    closing = re.search(rf"( ({_CLOSINGS}{called}))+$", words)
    rest = words[: closing.start()] if closing else words
    # In "what is a robot" and "what happened to Pepper", the last word is no address.
    is_needed = closing and re.match(rf" (robot{called})\b", closing[0])
    return words if is_needed and rest.rpartition(" ")[2] in _NEED_A_NOUN else rest


def utterances(text: str, names: Sequence[str] = ()) -> list[str]:
    """The utterance, then the same with ever fewer of the courtesies that `grammar.ini` lists."""

    def without_names(words: tuple[str, ...]) -> list[tuple[str, ...]]:
        return [tuple(utterance(spoken(words), names).split())]

    first = tuple(utterance(text, names).split())
    found = grammar.wordings(first, without_names, courtesies_only=True)
    return [spoken(words) for words in found] or [""]
