"""What loading and updating give, and the read-only view of a saturated knowledge base."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from epf_reasoning.model.axioms import Annotation, Axiom, Fact
from epf_reasoning.model.expressions import Expression
from epf_reasoning.model.proofs import Context, Justification
from epf_reasoning.model.terms import Literal


@dataclass(frozen=True, slots=True)
class Ontology:
    """The axioms of some files and of their imports, in reading order, each once."""

    axioms: Sequence[Axiom]
    prefixes: dict[str, str] = field(default_factory=dict)
    missing_imports: tuple[str, ...] = ()
    other_versions: dict[str, str] = field(default_factory=dict)
    """For a missing import, the IRI of another version of it that lies nearby."""


@dataclass(frozen=True, slots=True)
class Ignored:
    """An axiom that reasoning does not use, wholly or in part."""

    axiom: Axiom
    reason: str


class Changes(NamedTuple):
    """The facts that began or ceased to hold through one update."""

    appeared: Sequence[Fact] = ()
    vanished: Sequence[Fact] = ()


class Knowledge(Protocol):
    """Everything that holds, asserted or derived. No method's cost grows with unrelated facts."""

    @property
    def schema(self) -> Sequence[Axiom]:
        """The asserted axioms other than facts, annotations and declarations of individuals."""

    @property
    def vocabulary_version(self) -> int:
        """A number that changes when the schema or an annotation does."""

    def holds(self, fact: Fact) -> bool:
        """Whether a ground fact holds."""

    def justify(self, fact: Fact) -> Justification | None:
        """A proof of a fact, if it holds."""

    def is_asserted(self, axiom: Axiom) -> bool:
        """Whether the axiom was stated, rather than derived."""

    def match(
        self, subject: str | None, predicate: str | None, value: Literal | Expression | None
    ) -> Iterator[Fact]:
        """The facts that hold and fit; None fits anything, but no anonymous class expression."""

    def individuals(self) -> Collection[str]:
        """A live view of every individual, the newest last."""

    def in_use(self) -> tuple[Iterable[str], Iterable[str]]:
        """The named classes and the properties of which some fact holds."""

    def annotations(self, subject: str | None = None) -> Iterable[Annotation]:
        """The annotations of one entity, or of all."""

    def context(self, entities: Iterable[str]) -> Context:
        """The classes, labels and wording hints needed to name these entities."""
