"""The parts that every kind builds its answer from. Call these inside `with reasoning.state`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from epf_reasoning.dialogue.confirming import confirm
from epf_reasoning.dialogue.pipeline import Reasoning
from epf_reasoning.language.generation.answers.frames import framed
from epf_reasoning.language.generation.answers.refusal_grounds import is_plain, status_of
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.findings import Finding, Passage
from epf_reasoning.model.grounds import Account, Grounds, Verdict
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Justification, WhyNot
from epf_reasoning.model.signature import entities
from epf_reasoning.model.speech import Detail, Sentence

_MOST_ALIKE = 4
"""How many facts are tried for each one that is wanted."""


def named(reasoning: Reasoning, verdicts: Iterable[Verdict]) -> Grounds:
    """Grounds for these verdicts, with each thing singled out. Nothing is confirmed yet."""
    conclusions = tuple(dict.fromkeys(verdicts))
    facts = [each.about for each in conclusions if isinstance(each.about, Fact)]
    reasoner = reasoning.state.reasoner
    names = list(dict.fromkeys(name for fact in facts for name in entities(fact)))
    ends = {end for fact in facts for end in fact.ends}
    things = [name for name in names if name in ends or name in reasoner.individuals()]
    context = reasoning.scene.context(
        reasoner.context(names), things, reasoning.speaker, stated=facts
    )
    return Grounds(conclusions, (), context)


def confirmed(reasoning: Reasoning, verdicts: Iterable[Verdict]) -> Grounds:
    """As `named`, less the verdicts that the reasoner does not bear out."""
    return confirm(reasoning.state.reasoner, named(reasoning, verdicts))


def holding(reasoning: Reasoning, facts: Iterable[Fact]) -> Grounds:
    """Confirmed grounds for facts that hold."""
    return confirmed(reasoning, map(Verdict, facts))


def failure_of(reasoning: Reasoning, fact: Fact) -> WhyNot:
    """Why a fact does not hold."""
    from epf_reasoning.reasoner.why_not.diagnosis import why_not  # slow to import

    return why_not(reasoning.state.reasoner, fact)


def verdict_on(reasoning: Reasoning, fact: Fact) -> Verdict:
    """That the fact holds, is false, or is not known."""
    if reasoning.state.reasoner.holds(fact):
        return Verdict(fact)
    return Verdict(fact, status_of(failure_of(reasoning, fact)))


def culprits(failure: WhyNot) -> list[Fact]:
    """The facts that hold and show a condition to be false. A thing's class goes with its name."""
    facts = [fact for gap in failure.gaps if gap.refuted for fact in gap.actual if is_plain(fact)]
    return list(dict.fromkeys([fact for fact in facts if fact.predicate != TYPE] or facts))


def told(
    reasoning: Reasoning,
    frame: str,
    *parts: Grounds | Justification,
    text: Sequence[Sentence] = (),
    age: float | None = None,
    source: str | None = None,
    words: str = "",
) -> Passage:
    """A passage in one of `FRAMES`."""
    account = Account(frame, parts, age, source, words)
    return Passage(framed(account, reasoning.speaker, text), account)


def worded_apart(reasoning: Reasoning, facts: Sequence[Fact], wanted: int) -> list[Fact]:
    """The first few facts, less those that sound like an earlier one, as an inverse may."""
    found: dict[tuple[str, ...], Fact] = {}
    for fact in facts[: _MOST_ALIKE * wanted]:
        alone = told(reasoning, "now", named(reasoning, [Verdict(fact)]))
        found.setdefault(tuple(each.text for each in alone.sentences), fact)
        if len(found) == wanted:
            break
    return list(found.values())


def saying(
    reasoning: Reasoning,
    kind: str,
    detail: Detail,
    passages: Iterable[Passage],
    about: Verdict | None = None,
) -> Finding:
    """A finding of these passages, with the fact and the status of the verdict that it is about."""
    fact = about.about if about and isinstance(about.about, Fact) else None
    status = about.status if about else "holds"
    blank = reasoning.blank(fact, detail)
    return replace(
        blank, kind=kind, passages=tuple(passages), holds=status == "holds", status=status
    )
