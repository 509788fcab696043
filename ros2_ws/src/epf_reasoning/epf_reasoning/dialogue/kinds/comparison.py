"""Which is heavier, and which is nearest? The thesaurus says which value an adjective compares."""

import re
from dataclasses import dataclass, replace
from functools import cmp_to_key

from epf_reasoning.dialogue.fitting import fitting, once_each
from epf_reasoning.dialogue.kinds.inquiry import NOT_UNDERSTOOD, Inquiry, Listener
from epf_reasoning.dialogue.kinds.telling import holding, saying, told
from epf_reasoning.dialogue.pipeline import Reasoning
from epf_reasoning.language.english.tables import EMPTY_NOUNS
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.generation.answers.frames import graded
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.errors import AmbiguousNameError, UnknownNameError
from epf_reasoning.model.findings import Finding
from epf_reasoning.model.grounds import Grounds, Verdict
from epf_reasoning.model.speech import Detail, Question
from epf_reasoning.model.terms import Literal, Variable

_IRREGULAR = {"further": "farther", "furthest": "farthest", "more": "higher", "most": "highest"} | {
    "less": "lower",
    "fewer": "lower",
    "least": "lowest",
    "fewest": "lowest",
}
_MAX_TIED = 6
_SAMPLE = 50
"""How many things are looked at to find the property that is compared."""


@dataclass(frozen=True)
class Comparison(Inquiry):
    """ "Which is heavier, the box or the tray?" "Which charger is nearest?"."""

    adjective: str
    prop: str
    things: tuple[str, ...]
    group: Question | None = None
    """With no `things`, the question that lists those compared; with neither, all are."""
    claimed: bool = False
    """The question is whether the first thing wins."""
    by_noun: bool = False
    """A noun names the measure, so the adjective is not said of the thing: "the higher charge"."""

    @classmethod
    def read(cls, listener: Listener, parts: list[str]) -> Inquiry:
        whole, degree, *named = parts
        degree, _, measure = map(str.strip, degree.partition("|"))
        adjective, group = _adjective(degree), None
        try:  # the ontology's own "is nearest" comes first
            return Inquiry(listener.question(whole))
        except NOT_UNDERSTOOD:
            if not adjective:
                raise
        things = tuple(x for each in named for x in _things(listener, each)) if named[1:] else ()
        if len(set(things)) < len(things):
            raise UnknownNameError("Those are one and the same. Which two do you mean?")
        noun, _, rest = map(str.strip, ("" if things else named[0]).partition("|"))
        noun = "" if noun.removesuffix("s") in {*EMPTY_NOUNS, "one"} else noun
        rest = re.sub(r"^you (can|are) ", r"\1 you ", re.sub(r"^(?=(in|on|at) )", "is ", rest))
        if noun or rest:
            group = listener.question(
                f"which {noun} {rest or 'are there'}" if noun else f"what {rest}"
            )
            if sum(isinstance(end, Variable) for end in group.fact) != 1:
                raise UnknownNameError("Which things should I compare?")
        with listener.reasoning.state:
            members = things or _members(listener.reasoning, group)
            prop = _measure(listener.reasoning, adjective, measure, members)
        return cls(
            None, adjective, prop, things, group, whole.startswith(("is ", "does ")), bool(measure)
        )

    def answer(self, reasoning: Reasoning, detail: Detail) -> Finding:
        with reasoning.state as state:
            members = self.things or _members(reasoning, self.group)
            patterns = [(x, self.prop, None) for x in ([None] if members is None else members)]
            facts = [f for each in patterns for f in state.reasoner.match(*each) if _is_number(f)]
            lacking = [x for x in self.things if all(fact.subject != x for fact in facts)]
            if lacking or not facts:
                subject = lacking[0] if lacking else Variable("x")
                asked = Question("which", Fact(subject, self.prop, Variable("y")))
                found = reasoning.find(asked, detail)
                return replace(found, kind="comparison", holds=False, status="unknown")
            if self.things and len(facts) > len(self.things):
                raise AmbiguousNameError("I have more than one value for that. Which do you mean?")
            sign = thesaurus().dimensions[self.adjective][1]
            facts.sort(key=cmp_to_key(_compare), reverse=sign > 0)
            best = [fact for fact in facts if not _compare(fact, facts[0])]
            rest = facts[len(best) :]
            if len(best) > 1:
                frame = "tie" if self.things and not rest else "tie for most"
            else:
                frame = "more" if len(self.things) == 2 else "most"
            frame += ", by noun" * self.by_noun
            # The runner-up is enough to hold the claim to, since it is beyond all the others.
            others = holding(reasoning, rest[:1]) if rest else Grounds(())
            parts = holding(reasoning, best[:_MAX_TIED]), others
            said = told(reasoning, frame, *parts, words=self.adjective)
            found = saying(reasoning, "comparison", detail, [said], Verdict(best[0]))
            if self.claimed and (len(best) > 1 or best[0].subject != self.things[0]):
                return replace(found, fact="", holds=False, status="barred")
            return found


def _adjective(degree: str) -> str:
    """The adjective of "heavier", "nearest" or "more expensive"; empty for any other word."""
    degree = _IRREGULAR.get(degree, degree)
    for adjective in thesaurus().dimensions:
        if degree in (graded(adjective, most=False), graded(adjective, most=True)):
            return adjective
    return ""


def _things(listener: Listener, words: str) -> list[str]:
    """The things of "the box the tray", which has lost its comma."""
    try:
        return [listener.thing(words)]
    except UnknownNameError:
        several = re.split(r" (?:or |and |(?=the ))", words)
        if len(several) < 2:
            raise
        return list(map(listener.thing, several))


def _members(reasoning: Reasoning, group: Question | None) -> tuple[str, ...] | None:
    if group is None:
        return None
    reasoner, pattern = reasoning.state.reasoner, group.fact
    place = pattern.asked_place
    facts = once_each(reasoner, pattern, fitting(reasoner, pattern, group.among))
    return tuple(dict.fromkeys(str(fact[place]) for fact in facts))


def _measure(
    reasoning: Reasoning, adjective: str, noun: str, things: tuple[str, ...] | None
) -> str:
    """The one property of these things that the noun names, or else that the adjective compares."""
    words, reasoner = thesaurus(), reasoning.state.reasoner
    own = {measure for (measure, _), each in words.adjectives.items() if adjective in each} - {
        "any"
    }
    alike = {x for (measure, _), each in words.adjectives.items() if measure in own for x in each}
    best: list[str] = []
    other: list[str] = []
    for prop in reasoner.in_use()[1]:
        lexicon = Lexicon(reasoner.annotations(prop))
        said = {*lexicon.words(prop), *lexicon.phrase(prop).after.split()}
        subjects = [None] if things is None else things[:_SAMPLE]
        facts = (next(reasoner.match(x, prop, None), None) for x in subjects)
        is_limit = not noun and not said.isdisjoint(words.limits - own)
        if not is_limit and any(fact and _is_number(fact) for fact in facts):
            if noun:
                if said.issuperset(noun.split()):
                    (best if " ".join(lexicon.words(prop)[1:]) == noun else other).append(prop)
            elif said & (own | alike):
                best.append(prop)
            elif said & words.dimensions[adjective][0]:
                other.append(prop)
    found = best or other
    if things is None and len(found) > 1:  # a gripper's opening is not what "the widest" means
        worded = [
            p for p in found if alike & {*Lexicon(reasoner.annotations(p)).phrase(p).after.split()}
        ]
        found = worded or found
    if len(found) != 1:
        what = f"their {noun}" if noun else f"how {adjective} they are"
        raise UnknownNameError(f"I don't know {what}. What should I compare?")
    return found[0]


def _is_number(fact: Fact) -> bool:
    value = fact.object
    return (
        isinstance(value, Literal)
        and values.number(value) is not None
        and values.compare(value, value) == 0
    )


def _compare(one: Fact, other: Fact) -> int:
    assert isinstance(one.object, Literal) and isinstance(other.object, Literal)
    return values.compare(one.object, other.object) or 0
