"""What a knowledge base holds, as model objects: how the rest of EPF reads one.

with state_of(kb) as state:
    state.reasoner.justify(state.fact("pepper canGrasp mug_1"))
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

from epf_reasoning.knowledge.journal import Change
from epf_reasoning.knowledge.sources import Claims
from epf_reasoning.knowledge.updates import as_text
from epf_reasoning.model.axioms import Axiom, ClassAxiom, Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.ontology.names import Names
from epf_reasoning.ontology.notation import statements
from epf_reasoning.reasoner.engine import Reasoner


class State(ABC):
    """The present, the past, or a supposition.

    Read it only inside `with`, during which it stays as it is. Outside, its reasoner may be
    working under another thread's assumptions.
    """

    reasoner: Reasoner
    names: Names
    missing_imports: tuple[str, ...]
    other_versions: dict[str, str]
    new_reasoner: Callable[[Iterable[Axiom]], Reasoner]
    """Makes another reasoner with the same settings."""

    @abstractmethod
    def __enter__(self) -> "State": ...

    @abstractmethod
    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None: ...

    @property
    @abstractmethod
    def revision(self) -> int:
        """How many real changes to what is asserted have led to this state."""

    @abstractmethod
    def claims(self, axiom: Axiom) -> Claims:
        """Who asserts the axiom, and since when. Empty if it is not asserted."""

    @abstractmethod
    def changes(self) -> Sequence[Change]:
        """The latest real changes up to this state, oldest first. A copy, to search at leisure."""

    @abstractmethod
    def former_axioms(self) -> Sequence[Axiom]:
        """Axioms that have gone, and whose names can still be asked about."""

    @abstractmethod
    def at(self, moment: float) -> "State":
        """The real state at an earlier time. Call it outside `with`, for it reasons anew."""

    def before(self, change: Change) -> "State":
        """The state that a change ended."""
        return self.at(math.nextafter(change.time, -math.inf))

    def describe_import(self, iri: str) -> str:
        """A missing import, with the other version of it that was passed over."""
        other = self.other_versions.get(iri)
        return f"{iri} (only another version, {other}, lies nearby)" if other else iri

    def claim(self, text: str) -> Fact | ClassAxiom:
        """The fact, or the axiom about classes, that the text states. Variables are refused."""
        claim = statements.parse_axiom(as_text(text), self.names)
        if type(claim) is Fact:
            if claim.has_variable():
                raise EpfError(f'"{text}" has a variable; use query to find its values')
        elif not isinstance(claim, ClassAxiom):
            raise _no_fact(text)
        return claim

    def fact(self, text: str) -> Fact:
        """The fact that the text states. Other axioms, and variables, are refused."""
        if not isinstance(fact := self.claim(text), Fact):
            raise _no_fact(text)
        return fact


def _no_fact(text: str) -> EpfError:
    return EpfError(f'"{text}" is not a fact about an individual, such as "mug_1 a Mug"')
