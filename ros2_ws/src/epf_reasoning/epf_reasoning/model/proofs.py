"""Why a fact holds, why it does not, and why a knowledge base is inconsistent."""

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from epf_reasoning.model.axioms import Aggregate, Annotation, Atom, Axiom, Builtin, Fact
from epf_reasoning.traversal import post_order


class Step(Enum):
    """The kind of an inference."""

    ASSERTED = "asserted"
    """The conclusion is stated by `axiom`, usually the fact itself. No premises."""
    COMPUTED = "computed"
    """A built-in, a value's datatype or facet, a tautology, or unique names. No axiom."""
    MEMBERSHIP = "membership"
    """The premises meet the class expression of the conclusion. No axiom."""
    CONSEQUENCE = "consequence"
    """From being in an expression: an operand of `and`, `only`, `value`, `max`. No axiom."""
    EQUALITY = "equality"
    """Symmetry of sameAs or differentFrom, transitivity, or equals replacing equals. No axiom."""
    AXIOM = "axiom"
    """An application of `axiom`: a rule, subclass, definition, chain, inverse, and so on."""
    GATHERED = "gathered"
    """An `Aggregate` holds. The premises prove each of its matches, so `absent` has none.

    That there is no other match is an assumption, with no axiom.
    """
    GIVEN = "given"
    """The premises are said to justify the conclusion, by a rule that was not supplied."""


@dataclass(frozen=True, slots=True)
class Proof:
    """One inference, with the proofs of its premises in the order of the axiom's body.

    A definition `C EquivalentTo (p some D)` proves `x Type C` by an AXIOM step, from the single
    premise `x Type (p some D)`. That is a MEMBERSHIP step, from `x p y` and `y Type D`.
    """

    conclusion: Atom
    step: Step
    axiom: Axiom | None = None
    premises: "tuple[Proof, ...]" = ()

    def matches(self) -> "list[tuple[Proof, ...]]":
        """The premises of a GATHERED step, by match: one proof for each atom of the aggregate."""
        size = len(self.conclusion.atoms) if isinstance(self.conclusion, Aggregate) else 1
        return [self.premises[at : at + size] for at in range(0, len(self.premises), size)]

    def walk(self) -> "Iterator[Proof]":
        """This step and each one below it, in reading order; a shared step comes once."""
        seen: set[int] = set()
        stack = [self]
        while stack:
            proof = stack.pop()
            if id(proof) not in seen:
                seen.add(id(proof))
                yield proof
                stack.extend(reversed(proof.premises))

    def premises_first(self) -> "list[Proof]":
        """The same steps, each after all those below it."""
        steps = {id(step): step for step in self.walk()}  # hashing a proof would walk it each time
        return [steps[at] for at in post_order([id(self)], lambda at: map(id, steps[at].premises))]


@dataclass(frozen=True, slots=True)
class Identity:
    """The words that single a thing out from others of its kind. They stand in for a label."""

    thing: str
    text: str
    """Without "the": "red parcel", "parcel in the black van", "room C1"."""
    proper: bool
    """It takes no article."""
    facts: tuple[Fact, ...] = ()
    """What the words say of it."""
    short: str = ""
    """Where words follow the noun, the text without them."""
    by_name: bool = False
    """Nothing that a listener can tell singles it out, so the words are its identifier's."""


@dataclass(frozen=True, slots=True)
class Report:
    """Who asserted a fact, and how many seconds ago."""

    fact: Fact
    source: str
    age: float | None = None


@dataclass(frozen=True, slots=True)
class Context:
    """What wording needs beyond the minimal set.

    `classes` gives each individual mentioned its most specific named classes, best first.
    `annotations` holds the labels and wording hints of every entity mentioned, those classes too.
    The other fields come from the whole scene, and are empty for a justification posed alone.
    """

    classes: tuple[Fact, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    identities: tuple[Identity, ...] = ()
    words: tuple[str, ...] = ()
    """The ontology's own words that the thesaurus would otherwise take for other words."""
    concluded: tuple[str, ...] = ()
    """The classes that rules conclude, and that are no kind of another class."""
    reports: tuple[Report, ...] = ()


@dataclass(frozen=True, slots=True)
class Justification:
    """A minimal set of asserted axioms that gives the fact, in the order of the rule's body.

    The proof uses these axioms and no others. An inconsistency is justified as
    `x Type owl:Nothing`.
    """

    fact: Fact
    axioms: tuple[Axiom, ...]
    proof: Proof
    context: Context = Context()


Doubt: TypeAlias = typing.Literal["invalid", "incomparable", "uncomputable"]
"""A value is none of its datatype, two values have no order, or a calculation has no result."""

Status: TypeAlias = typing.Literal["barred", "unknown"]


@dataclass(frozen=True, slots=True)
class Gap:
    """A condition that fails in the nearest failed proof."""

    condition: Atom
    """What is needed. A variable stands for something of which none is known."""
    refuted: bool
    """The condition is known to be false, rather than not known to be true."""
    actual: tuple[Fact, ...] = ()
    """What holds instead: the other value, or the facts that gave a built-in its arguments."""
    links: tuple[Fact, ...] = ()
    """Facts that hold, and lead from the question's individuals to those of the condition."""
    blocks: tuple[Fact, ...] = ()
    """The conclusions between the question and the condition that fail with it, outermost first."""
    needs: tuple[Atom, ...] = ()
    """What the condition's variables must also meet: the unknown width must be under 71."""
    computed: tuple[Builtin | Aggregate, ...] = ()
    """The built-ins that hold, and made a failed built-in's arguments out of `actual`."""
    doubt: Doubt | None = None
    """Why the values in `actual` make the condition neither true nor false."""


@dataclass(frozen=True, slots=True)
class WhyNot:
    """The few conditions that stand between the knowledge base and a fact."""

    fact: Fact
    gaps: tuple[Gap, ...]
    """Where nothing could derive the fact, its one gap is the fact itself."""
    context: Context = Context()
    caveats: tuple[str, ...] = ()
    """Why this "no" may be incomplete, such as an ignored axiom that bears on the fact."""
    status: Status = "unknown"
    """`barred` if the fact is false, or every way to it has a false condition."""
    others: tuple[Gap, ...] = ()
    """A false condition on each of the next nearest ways, such as through the other gripper."""
    more: bool = False
    """Whether still more ways have a false condition."""
    unsettled: tuple[Gap, ...] = ()
    """Where a gap is false and yet the fact is not barred, the gaps of the nearest open way."""

    @property
    def other_barriers(self) -> tuple[Gap, ...]:
        """`others`, without the wider misses of a value in `gaps`, such as a narrower gripper's."""
        told = {fact for gap in self.gaps for fact in gap.actual}
        return tuple(gap for gap in self.others if told.isdisjoint(gap.actual))
