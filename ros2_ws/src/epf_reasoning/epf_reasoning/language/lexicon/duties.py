"""Duties and risks. A listener acts on their denial, so it takes more than a lack of proof."""

from itertools import pairwise

from epf_reasoning.language.english.tables import word_set
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.iris import TYPE, WORDING
from epf_reasoning.model.proofs import Context
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import boolean

CAUTION = WORDING + "caution"
"""`true` marks a class or a property as a duty or a risk; `false` says that it is neither."""

_DUTIES = word_set("must should shall ought obliged obligatory mandatory forbidden prohibited")
_RISKS = word_set(
    "risk risky danger dangerous endangers endangered hazard hazardous unsafe harmful threatens "
    "toxic poisonous flammable contagious infectious allergic contraindicated"
)
_BEFORE_TO = word_set("has have need needs required")


def is_duty_or_risk(fact: Fact, context: Context) -> bool:
    """Whether the fact's property or class is one, by its annotation or else by its words."""
    lexicon = Lexicon(context.annotations)
    marks = {
        note.subject: boolean(note.value)
        for note in context.annotations
        if note.property == CAUTION and isinstance(note.value, Literal)
    }

    def is_one(term: str) -> bool:
        if (mark := marks.get(term)) is not None:
            return mark
        words = [word.lower() for word in lexicon.words(term)]
        pairs = pairwise(words)
        obliges = any(first in _BEFORE_TO and second == "to" for first, second in pairs)
        return obliges or not (_DUTIES | _RISKS).isdisjoint(words)

    if fact.predicate == TYPE:
        return any(is_one(term) for term in entities(fact) if term not in fact[:2])
    return is_one(fact.predicate)
