"""Turns that are no plain question: small talk, a command, "which one?", a claim about classes."""

from dataclasses import dataclass, replace

from epf_reasoning.dialogue.kinds.inquiry import Inquiry, Listener
from epf_reasoning.dialogue.pipeline import Reasoning
from epf_reasoning.language.english.words import listing
from epf_reasoning.language.generation.scene.identities import Identifier
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.findings import Finding
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.signature import parts
from epf_reasoning.model.speech import Detail

_MAX_NAMED = 6


@dataclass(frozen=True)
class SmallTalk(Inquiry):
    """Words that ask nothing."""

    reply: str

    def answer(self, reasoning: Reasoning, detail: Detail) -> Finding:
        return replace(reasoning.blank(None, detail), kind="smalltalk", remark=self.reply)


class Command(Inquiry):
    """ "Lift the box." EPF moves nothing, so it says whether the robot can."""

    def answer(self, reasoning: Reasoning, detail: Detail) -> Finding:
        remark = "I take that as a question about what I can do."
        return replace(super().answer(reasoning, detail), remark=remark)


@dataclass(frozen=True)
class ClassClaim(Inquiry):
    """An axiom such as `Mug SubClassOf Cup`."""

    text: str

    def answer(self, reasoning: Reasoning, detail: Detail) -> Finding:
        return reasoning.consider(self.text, detail)


def own_name(reasoning: Reasoning) -> str:
    """The reply to "what is your name?"; empty if there is no speaker."""
    with reasoning.state as state:
        if (speaker := reasoning.speaker) is None:
            return ""
        return f"I am {_singled_out(state.reasoner, speaker, None)}."


def which_was_meant(reasoning: Reasoning, said: Finding, noun: str) -> str:
    """The reply to "which handle?" after an answer; empty if the answer had no such thing."""
    try:
        cls = None if noun in ("one", "ones") else Listener(reasoning, None).kind(noun)
    except EpfError:
        return ""
    stated: list[object] = [each.sentences for each in said.passages]
    stated += [said.justification.axioms] if said.justification else []
    with reasoning.state as state:
        knowledge = state.reasoner
        ends = (end for part in parts(stated) if isinstance(part, Fact) for end in part.ends)
        things = [
            end
            for end in dict.fromkeys(ends)
            if isinstance(end, str) and end in knowledge.individuals() and end != said.speaker
            if cls is None or knowledge.holds(Fact(end, TYPE, cls))
        ]
        names = [_singled_out(knowledge, each, said.speaker) for each in things[:_MAX_NAMED]]
    if cls is None and things[1:]:
        return 'Which kind of thing? Ask, for example, "which box?".'
    more = [f"{len(things) - len(names)} more"] * (len(things) > len(names))
    return f"I mean {listing(names + more)}." if names else ""


def _singled_out(knowledge: Knowledge, thing: str, speaker: str | None) -> str:
    identifier = Identifier(knowledge, speaker)
    noun, lexicon = identifier.kind(thing)[1], Lexicon(knowledge.annotations(thing))
    name = identifier.identify(thing) or lexicon.name(thing, [noun])
    if name is None:
        return f"the {noun or 'thing'}"
    return name.text if name.proper else f"the {name.text}"
