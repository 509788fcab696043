"""What the knowledge base says to a question, and the answer that is made of it."""

from dataclasses import dataclass

from epf_reasoning.model.grounds import Account, Grounds, Status
from epf_reasoning.model.proofs import Justification, WhyNot
from epf_reasoning.model.speech import Detail, Sentence, Verification, text_of


@dataclass(frozen=True, slots=True)
class Passage:
    """Sentences, and the grounds that they are held to."""

    sentences: tuple[Sentence, ...]
    grounds: Grounds | Justification | Account | Verification
    """What to read the sentences back against; or the result, if that was done in wording them."""


@dataclass(frozen=True, slots=True)
class Finding:
    """All that answering needs from the knowledge base, taken from one state of it."""

    fact: str
    """The fact asked about, in the justification notation."""
    holds: bool
    speaker: str | None = None
    detail: Detail = "full"
    justification: Justification | None = None
    """The proof to word, where the answer explains why something holds."""
    why_not: WhyNot | None = None
    passages: tuple[Passage, ...] = ()
    """What the grammar says after any justification: a list, a why-not, a contradiction."""
    axioms: tuple[str, ...] = ()
    """The justification, in its notation. `context` and `missing` are written likewise."""
    context: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()
    """For an open question, the facts that fit it."""
    notices: tuple[str, ...] = ()
    status: Status = "unknown"
    """As the answer says it: `barred` only where the "no" is flat."""
    kind: str = "fact"
    """The kind of question: `fact`, `list`, `smalltalk`, or a module of `dialogue.kinds`."""
    remark: str = ""
    """Fixed words that claim nothing, such as a greeting. They are spoken first."""
    revision: int = 0
    """That of the state."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A finding in words."""

    finding: Finding
    sentences: tuple[Sentence, ...]
    verbalizer: str = "grammar"
    verification: Verification | None = None
    """What reading these very sentences back found; None if the answer was cancelled."""
    notices: tuple[str, ...] = ()
    """What was degraded, and why the answer may be incomplete."""

    @property
    def text(self) -> str:
        """What the robot says."""
        return text_of(self.sentences)
