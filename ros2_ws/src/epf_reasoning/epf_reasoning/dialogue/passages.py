"""Parts of an answer, worded together with their confirmed grounds. Call these under the lock."""

from collections.abc import Sequence
from dataclasses import replace

from epf_reasoning.dialogue.confirming import confirm
from epf_reasoning.language.generation import grammar
from epf_reasoning.language.generation.answers.listing import (
    MAX_LISTED,
    MAX_SORTED,
    list_answer,
    list_grounds,
)
from epf_reasoning.language.generation.answers.refusal_grounds import refusal_grounds
from epf_reasoning.language.generation.scene.setting import Scene
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.language.lexicon.units import clashes_in_step
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.findings import Passage
from epf_reasoning.model.iris import THING
from epf_reasoning.model.proofs import Justification, WhyNot
from epf_reasoning.model.signature import entities
from epf_reasoning.model.speech import Detail, Question
from epf_reasoning.reasoner.engine import Reasoner


def refusal(reasoner: Reasoner, failure: WhyNot, speaker: str | None, detail: Detail) -> Passage:
    """Why a fact does not hold."""
    grounds = confirm(reasoner, refusal_grounds(failure), [failure])
    return Passage(grammar.word_why_not(failure, grounds, speaker=speaker, detail=detail), grounds)


def listing(
    reasoner: Reasoner,
    asked: Question,
    facts: Sequence[Fact],
    speaker: str | None,
    scene: Scene | None = None,
    *,
    besides: int = 0,
) -> Passage:
    """The things that fit a question, or their number; `besides` more were named before.

    With a `scene`, each thing that is named is singled out from others of its kind.
    """
    named: list[Fact | str] = [asked.fact, *facts[:MAX_SORTED], asked.among or THING]
    context = reasoner.context(entity for item in named for entity in entities(item))
    claimed = list_grounds(asked, facts, context, besides=besides)
    if scene:
        listed = [each.about for each in claimed.support if isinstance(each.about, Fact)]
        ends = (end for fact in listed for end in fact.ends)
        things = [end for end in ends if isinstance(end, str)]
        context = scene.context(context, things, speaker, asked=asked.fact, stated=listed)
        claimed = replace(claimed, context=context)
    return Passage(list_answer(claimed, speaker), confirm(reasoner, claimed))


def mixed_units(
    reasoner: Reasoner, facts: Sequence[Fact], speaker: str | None, scene: Scene
) -> tuple[tuple[Passage, ...], tuple[str, ...]]:
    """The explanation of the first listed fact that rests on a clash of units, and its notices."""
    for fact in facts[:MAX_LISTED]:
        if not reasoner.is_asserted(fact) and (found := reasoner.justify(fact)):
            lexicon = Lexicon.of(found.context)
            clashes = [
                each for step in found.proof.walk() for each in clashes_in_step(step, lexicon)
            ]
            if clashes:
                told = explanation(scene.justification(found, speaker), speaker)
                return (told,), tuple(dict.fromkeys(each.notice for each in clashes))
    return (), ()


def explanation(found: Justification, speaker: str | None, detail: Detail = "full") -> Passage:
    """Why a fact holds, or why the knowledge base is inconsistent, in the grammar's words."""
    return Passage(grammar.word(found, speaker=speaker, detail=detail), found)
