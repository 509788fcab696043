"""Corruptions of the answers that are no proof: a "no", a list, a count and a value."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from epf_reasoning.bench.corruptions.edits import each_replaced
from epf_reasoning.bench.corruptions.scenes import Scene
from epf_reasoning.dialogue import passages
from epf_reasoning.dialogue.fitting import fitting
from epf_reasoning.language.english.words import number_word
from epf_reasoning.language.generation import grammar
from epf_reasoning.language.generation.answers.plain import plain_sentences
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.findings import Passage
from epf_reasoning.model.grounds import Grounds, Status
from epf_reasoning.model.iris import THING, TYPE
from epf_reasoning.model.signature import entities
from epf_reasoning.model.speech import Question, text_of
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.reasoner.why_not.diagnosis import why_not

_QUESTIONS_IN_A_SCENE = 12
_WRONG: dict[Status, tuple[Status, ...]] = {
    "holds": ("barred", "unknown"),
    "barred": ("holds",),
    "unknown": ("holds", "barred"),
}
_DEMANDS = ("less than", "more than", "at least", "at most")


class Answer(NamedTuple):
    """A right answer. `other_lists` are its wordings for the wrong things."""

    text: str
    grounds: Grounds
    speaker: str | None
    other_lists: tuple[str, ...] = ()


def answers(scene: Scene, rng: random.Random) -> Iterator[Answer]:
    """Lists, counts and values; then the "no"s that come of changing or removing one fact."""
    reasoner, speaker, unknown = scene.reasoner, scene.speaker, Variable("x")
    facts = sorted((fact for fact in reasoner.facts() if fact.object != THING), key=str)
    patterns = [fact._replace(subject=unknown) for fact in facts]
    patterns += (fact._replace(object=unknown) for fact in facts if fact.predicate != TYPE)
    for pattern in rng.sample(list(dict.fromkeys(patterns)), _QUESTIONS_IN_A_SCENE):
        for asked in (Question("which", pattern), Question("count", pattern)):
            found = fitting(reasoner, pattern, None)
            passage = passages.listing(reasoner, asked, found, speaker)
            yield _answer(passage, speaker, tuple(_other_lists(scene, asked, found, rng)))
    given = [fact for fact in facts if reasoner.is_asserted(fact)]
    made = 0
    for fact in rng.sample(given, len(given)):
        instead = _changed(fact)
        vanished = set(reasoner.update(add=instead, remove=[fact]).vanished) - {fact}
        if vanished and (made := made + 1) <= _QUESTIONS_IN_A_SCENE:
            failure = why_not(reasoner, rng.choice(sorted(vanished, key=str)))
            yield _answer(passages.refusal(reasoner, failure, speaker, "full"), speaker)
        reasoner.update(add=[fact], remove=instead)


def changed_status(answer: Answer) -> Iterator[str]:
    """A further sentence denies or doubts a fact, or asserts or denies an unknown one."""
    grounds = answer.grounds
    for verdict in grounds.verdicts:
        for status in _WRONG[verdict.status] if isinstance(verdict.about, Fact) else ():
            others = tuple(each for each in grounds.verdicts if each.about != verdict.about)
            wrong = Grounds((replace(verdict, status=status),), others, grounds.context)
            right = replace(wrong, conclusions=(verdict,))
            said, truth = (next(plain_sentences(g, answer.speaker)).text for g in (wrong, right))
            if said != truth:  # some verdicts have one wording only
                yield f"{answer.text} {said}"


def lost_denial(answer: Answer) -> Iterator[str]:
    """A denial or a doubt becomes an assertion."""
    for pattern, replacement in (
        (r"\bcan't\b", "can"),
        (r"\b(is|are|am) not\b(?! known)", r"\1"),
        (r"(I (also )?don't know|[Ii]t is not known) (that|whether) ", ""),
    ):
        yield from each_replaced(pattern, replacement, answer.text)


def changed_amount(answer: Answer) -> Iterator[str]:
    """A value, a limit or a count is off, or a limit points the other way."""
    for found in re.finditer(r"(?<![\w.])\d+", answer.text):
        yield f"{answer.text[: found.start()]}{int(found.group()) + 7}{answer.text[found.end() :]}"
    for count in range(1, 13):
        word = rf"\b(?i:{number_word(count)})\b(?! of| and)"
        yield from each_replaced(word, number_word(count + 1), answer.text)
    for one, other in zip(_DEMANDS, _DEMANDS[1:] + _DEMANDS[:1], strict=True):
        yield from each_replaced(f"must be {one}", f"must be {other}", answer.text)


def changed_list(answer: Answer) -> Iterator[str]:
    """A list or a count has one thing too few, or one too many."""
    return iter(answer.other_lists)


ANSWER_EDITS: dict[str, Callable[[Answer], Iterator[str]]] = {
    "changed status": changed_status,
    "lost denial": lost_denial,
    "changed amount": changed_amount,
    "changed list": changed_list,
}


def _answer(passage: Passage, speaker: str | None, other_lists: tuple[str, ...] = ()) -> Answer:
    assert isinstance(passage.grounds, Grounds)
    text = text_of(passage.sentences)
    return Answer(text, passage.grounds, speaker, other_lists)


def _other_lists(
    scene: Scene, asked: Question, found: list[Fact], rng: random.Random
) -> Iterator[str]:
    place = "subject" if isinstance(asked.fact.subject, Variable) else "object"
    if not all(isinstance(getattr(fact, place), str) for fact in found):
        return
    things = sorted(scene.reasoner.individuals())
    every = [asked.fact._replace(**{place: thing}) for thing in things]
    strangers = [fact for fact in every if fact not in found]
    for facts in (found[1:], [*found, *rng.sample(strangers, min(1, len(strangers)))]):
        names = (name for fact in (asked.fact, *facts) for name in entities(fact))
        context = scene.reasoner.context(names)
        yield grammar.word_list(asked, facts, context, speaker=scene.speaker)[0].text


def _changed(fact: Fact) -> list[Fact]:
    """The fact with another truth value or number; nothing, for any other fact."""
    if not isinstance(fact.object, Literal):
        return []
    if (truth := values.boolean(fact.object)) is not None:
        return [fact._replace(object=values.to_literal(not truth))]
    number = values.number(fact.object)
    if number is None:
        return []
    return [fact._replace(object=values.to_literal(1 if number > 20 else 500))]
