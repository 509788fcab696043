"""Plain sentences, one fact each. They stand in for a wording that could not be proved."""

from collections.abc import Iterator

from epf_reasoning.language.english.words import sentence
from epf_reasoning.language.generation.answers import failed_values
from epf_reasoning.language.generation.answers.totals import in_all, total
from epf_reasoning.language.generation.answers.unknowns import none_known, not_known
from epf_reasoning.language.generation.claims import claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.measures import Measures
from epf_reasoning.language.generation.participants import Cast
from epf_reasoning.language.generation.referring import Discourse
from epf_reasoning.model.axioms import Aggregate, Builtin, Fact
from epf_reasoning.model.grounds import Grounds, Tally, Verdict
from epf_reasoning.model.iris import NOTHING, THING, TYPE
from epf_reasoning.model.proofs import Justification, Step
from epf_reasoning.model.speech import Sentence
from epf_reasoning.model.terms import Literal, Variable


def plain_sentences(grounds: Grounds | Justification, speaker: str | None) -> Iterator[Sentence]:
    """The conclusions, then each verdict that supports them, or each fact that was given."""
    grounds = _given_facts(grounds) if isinstance(grounds, Justification) else grounds
    facts = {v.about: v for v in reversed(grounds.verdicts) if isinstance(v.about, Fact)}
    first = grounds.verdicts[0].about if grounds.verdicts else None
    topic = first if isinstance(first, Fact) else Fact(Variable("thing"), TYPE, THING)
    concluded = {topic, *(fact for fact, each in facts.items() if each.status != "holds")}
    ground = [fact for fact in reversed(facts) if not fact.has_variable()]
    clauses = Clauses(Discourse(Cast(topic, ground, grounds.context, speaker, concluded)))
    said: set[str] = set()
    # A count comes after the things that it counts.
    for verdict in sorted(grounds.verdicts, key=lambda each: isinstance(each.about, Tally)):
        text = _clause(clauses, verdict, topic, is_needed=verdict in grounds.conclusions)
        states = clauses.discourse.end_sentence()
        if text and text not in said:
            said.add(text)
            yield Sentence(sentence(text), states if verdict.status == "holds" else ())


def _given_facts(justification: Justification) -> Grounds:
    steps = justification.proof.walk()
    given = [step.conclusion for step in steps if step.step in (Step.ASSERTED, Step.COMPUTED)]
    given.sort(key=lambda atom: not isinstance(atom, Fact))
    support = tuple(Verdict(atom) for atom in given if atom != justification.fact)
    return Grounds((Verdict(justification.fact),), support, justification.context)


def _clause(clauses: Clauses, verdict: Verdict, topic: Fact, *, is_needed: bool) -> str:
    """The verdict in words; empty where it would tell the listener nothing."""
    cast, about, status = clauses.cast, verdict.about, verdict.status
    match about:
        case Tally(count=count, besides=besides):
            return in_all(count + besides, cast.speaker) if is_needed else ""
        case Aggregate(result=Literal()) if status == "holds":
            return total(about, cast.lexicon, cast.speaker)
        case Builtin() | Fact(subject=Literal()):
            claims = [claim for claim in cast.claims if isinstance(claim.object, Literal)]
            measures = Measures(clauses, [about], claims, topic)
            text = measures.calculation(about, negated=status == "barred")
        case Fact(_, _, value) if value == NOTHING and status == "holds":
            told = "what I was told is" if cast.speaker else "the given facts are"
            return f"{told} contradictory"
        case Fact() if failed_values.is_invalid(about):
            return failed_values.invalid_value(clauses, about)
        case Fact() if about.has_variable():
            return none_known(clauses, about)
        case Fact():
            claim = claim_of(about, cast.lexicon, negated=status == "barred")
            if cast.naming_says(claim) and status == "holds" and not is_needed:
                return ""
            for thing in filter(None, (claim.subject, None if claim.is_link else claim.thing)):
                clauses.discourse.introduce(thing)
            text = clauses.single(claim)
        case _:
            return ""
    return not_known(text, cast.speaker, "whether") if status == "unknown" else text
