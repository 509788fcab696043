"""Keeps a knowledge base's names in step with its axioms, as things come and go."""

from collections import OrderedDict
from collections.abc import Iterable

from epf_reasoning.model.axioms import Axiom
from epf_reasoning.model.errors import AmbiguousNameError
from epf_reasoning.model.knowledge import Ontology
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import local_name
from epf_reasoning.ontology.names import ANYTHING, Names
from epf_reasoning.reasoner.engine import Reasoner

REMEMBERED_NAMES = 10_000
"""How many things keep their names after the last fact about them has left the journal."""


class Vocabulary:
    """The names of all that is asserted, and of what has lately gone."""

    def __init__(self, files: Ontology) -> None:
        self.names = Names(files.axioms, files.prefixes)
        self._gone: OrderedDict[str, tuple[int, Axiom]] = OrderedDict()
        """For each name that lost its last axiom: the revision, and that axiom."""

    def start_from(self, files: Ontology) -> None:
        """Know only the names of these files."""
        self.names.reset(files.axioms, files.prefixes)
        self._gone.clear()

    def namesakes(self, axioms: Iterable[Axiom]) -> list[str]:
        """The unknown entities of these axioms that have the short name of a known one."""
        mentioned = dict.fromkeys(entity for axiom in axioms for entity in entities(axiom))
        return [iri for iri in mentioned if not self.names.kinds(iri) and self._is_taken(iri)]

    def _is_taken(self, iri: str) -> bool:
        try:
            return self.names.find(local_name(iri), ANYTHING) not in (None, iri)
        except AmbiguousNameError:
            return True

    def note_removal(self, axioms: Iterable[Axiom], revision: int, reasoner: Reasoner) -> None:
        """Note the names that lost their last axiom in this revision."""
        for axiom in axioms:
            for entity in entities(axiom):
                if not reasoner.mentions(entity):
                    self._gone[entity] = revision, axiom
                    self._gone.move_to_end(entity)

    def former_axioms(self) -> list[Axiom]:
        """For each name that is only remembered, an axiom that used it."""
        return [axiom for _, axiom in self._gone.values()]

    def forget_oldest(self, before_revision: int, reasoner: Reasoner) -> None:
        """Forget the names beyond `REMEMBERED_NAMES` that went before this revision."""
        gone = self._gone
        while len(gone) > REMEMBERED_NAMES and next(iter(gone.values()))[0] < before_revision:
            oldest, _ = gone.popitem(last=False)
            if not reasoner.mentions(oldest):
                self.names.forget([oldest])
