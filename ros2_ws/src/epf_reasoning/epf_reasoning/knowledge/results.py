"""What the Python API returns. Facts and axioms are strings that the API also accepts."""

from dataclasses import dataclass, field
from functools import cached_property

from epf_reasoning.model import proofs
from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.iris import LABEL, TYPE
from epf_reasoning.model.render import Namer, render


@dataclass(frozen=True, slots=True)
class Changes:
    """The facts, asserted or derived, that began or ceased to hold."""

    appeared: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """A fact, asserted or derived, began or ceased to hold."""

    time: float
    """Seconds since 1970."""
    fact: str
    holds: bool
    source: str | None
    """The source of the update that caused it, or of the claim that ran out."""


@dataclass(frozen=True, slots=True)
class ProofStep:
    """A conclusion, the axiom that gives it, and the steps that give its premises.

    An asserted fact is its own axiom. A comparison, or meeting a class expression, needs none.
    """

    conclusion: str
    axiom: str | None
    premises: "tuple[ProofStep, ...]"


@dataclass(frozen=True)
class Justification:
    """A minimal set of asserted axioms that gives a fact, in the order of the rule's body."""

    fact: str
    axioms: tuple[str, ...]
    context: tuple[str, ...]
    """Classes and labels that serve only to name the individuals."""
    _proof: proofs.Proof = field(repr=False, compare=False)
    _name: Namer = field(repr=False, compare=False)

    @cached_property
    def proof(self) -> ProofStep:
        """The proof tree."""
        done: dict[int, ProofStep] = {}
        for step in self._proof.premises_first():
            done[id(step)] = ProofStep(
                render(step.conclusion, self._name),
                None if step.axiom is None else render(step.axiom, self._name),
                tuple(done[id(premise)] for premise in step.premises),
            )
        return done[id(self._proof)]


@dataclass(frozen=True, slots=True)
class FailedCondition:
    """A condition of the nearest failed proof that does not hold."""

    condition: str
    refuted: bool
    """It is known to be false, rather than not known to be true."""
    actual: tuple[str, ...]
    """What holds instead."""
    doubt: str | None = None
    """`invalid`, `incomparable` or `uncomputable`, where the values leave it undecided."""


@dataclass(frozen=True, slots=True)
class WhyNot:
    """The few conditions that stand in the way of a fact."""

    fact: str
    failed: tuple[FailedCondition, ...]
    caveats: tuple[str, ...]
    """Why this "no" may be incomplete."""
    status: str = "unknown"
    """`barred` if the fact is false or every way to it has a false condition, else `unknown`."""

    @property
    def missing(self) -> tuple[str, ...]:
        """The failed conditions alone."""
        return tuple(failure.condition for failure in self.failed)


def name_justification(found: proofs.Justification, name: Namer) -> Justification:
    """A justification with its IRIs shortened."""
    facts = {axiom for axiom in found.axioms if type(axiom) is Fact}
    individuals = {fact.subject for fact in (*facts, *found.context.classes)}
    individuals.update(f.object for f in facts if f.predicate != TYPE and type(f.object) is str)
    classes = (fact for fact in found.context.classes if fact not in facts)
    labels = (
        note
        for note in found.context.annotations
        if note.property == LABEL and note.subject in individuals
    )
    context: list[Axiom] = [*classes, *labels]
    return Justification(
        render(found.fact, name),
        tuple(render(axiom, name) for axiom in found.axioms),
        tuple(render(item, name) for item in context),
        found.proof,
        name,
    )


def name_why_not(found: proofs.WhyNot, name: Namer) -> WhyNot:
    """A why-not with its IRIs shortened."""
    failed = tuple(
        FailedCondition(
            render(gap.condition, name),
            gap.refuted,
            tuple(render(fact, name) for fact in gap.actual),
            gap.doubt,
        )
        for gap in found.gaps
    )
    return WhyNot(render(found.fact, name), failed, found.caveats, found.status)
