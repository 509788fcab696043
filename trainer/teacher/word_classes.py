"""The small classes of words whose logic the teacher knows."""

from epf_reasoning.entailment.fitness import sentence
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import base_form, is_participle
from epf_reasoning.language.english.tables import DEFINITE, NUMBERS, PERSONS, word_set
from epf_trainer.teacher.phrases import Quantity

QUANTITIES: dict[str, Quantity] = {
    **dict.fromkeys(("a", "an", "another"), "a"),
    **dict.fromkeys(sorted(DEFINITE), "the"),
    **dict.fromkeys(("every", "each", "all"), "every"),
    **dict.fromkeys(("no", "none", "neither"), "no"),
    "some": "some",
    "any": "any",
}
#: Pronouns that are a quantity with no noun.
ANYTHING: dict[str, Quantity] = {
    start + end: QUANTITIES[start]
    for start in ("some", "any", "every", "no")
    for end in ("thing", "one", "body")
}
#: Each personal pronoun, as its constant when nothing in the sentence is meant.
PRONOUNS = PERSONS | {"yourselves": "you"}
#: "A kind of dog" is a dog.
KINDS = word_set("kind type sort form example")
CANCELLING = sentence.CANCELLING | word_set("non anti would-be")
#: These join the verb as a modal does.
HEDGES = sentence.HEDGES | {"only"}
#: What is very hot is hot.
INTENSIFIERS = word_set("very extremely really highly quite completely")
#: They add nothing to a formula.
IDLE = word_set("also then too both either else")
#: They turn entailment round or set exact bounds, which a predicate for each word cannot show.
UNTRANSLATED = word_set("few fewer rarely seldom hardly barely scarcely except exactly whether ?")
#: In "causes air to move", the air is not caused.
RAISING = word_set("cause allow enable want expect force help make let permit")
#: Their "it" refers to nothing.
WEATHER = word_set("rain snow hail")
#: "X is called Y" and the like say that every X is a Y, and every Y an X.
NAMING = {"mean": "", "call": "", "term": "", "know": "as", "define": "as"}
#: Nouns that are part of a preposition, as in "in front of".
SIDES = word_set("front top")

_ADJECTIVE_ENDINGS = ("al", "ic", "ous", "ive", "ar", "est", "er", "ly", "ed", "ing")


def is_quality(word: str) -> bool:
    """Whether a word before a noun describes the thing itself: `red` does, `plant` does not.

    Spelling decides, because a tagger may take one word in two ways in two sentences.
    """
    word = word.rpartition("-")[2]
    if dictionary.is_adjective(word) or word in NUMBERS or word[:1].isdigit():
        return True
    is_noun = dictionary.is_noun(base_form(word))
    return word.endswith("ing") or (word.endswith(_ADJECTIVE_ENDINGS) and not is_noun)


def is_passive(word: str) -> bool:
    """Whether an adjective says that something was done to the thing: `locked`, `broken`."""
    return (
        is_participle(word)
        and bool(dictionary.verb_of(word, "participle"))
        and (not dictionary.is_noun(word))
    )
