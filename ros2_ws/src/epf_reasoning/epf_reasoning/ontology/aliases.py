"""The labels that terms go by, and which term is meant when several have one name."""

import unicodedata
from collections.abc import Callable, Sequence

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.terms import Literal
from epf_reasoning.ontology.labels import PREFERRED_LABELS, SYNONYMS, deprecates
from epf_reasoning.traversal import reached

_NAMING = frozenset((*PREFERRED_LABELS, *SYNONYMS))


def _key(label: str) -> str:
    return unicodedata.normalize("NFC", " ".join(label.split())).casefold()


class Aliases:
    """Labels and synonyms, with the terms that are deprecated or stated to be equivalent."""

    def __init__(self) -> None:
        self._notes: dict[str, dict[str, dict[tuple[bool, str], None]]] = {}
        """For each key of a label, and each term: whether it is a synonym, and its spelling."""
        self._keys: dict[str, list[str]] = {}
        self._deprecated: set[str] = set()
        self._equivalents: dict[str, set[str]] = {}

    def learn(self, axiom: ax.Axiom) -> bool:
        """Takes note of an axiom, and says whether it bears on what names mean."""
        match axiom:
            case ax.Annotation(iri, prop, Literal(text)) if prop in _NAMING:
                terms = self._notes.setdefault(key := _key(text), {})
                if iri not in terms:
                    self._keys.setdefault(iri, []).append(key)
                terms.setdefault(iri, {})[prop in SYNONYMS, text] = None
            case ax.Annotation(iri) if deprecates(axiom):
                self._deprecated.add(iri)
            case ax.EquivalentClasses(str(a), str(b)) | ax.EquivalentProperties(str(a), str(b)):
                self._equivalents.setdefault(a, set()).add(b)
                self._equivalents.setdefault(b, set()).add(a)
            case _:
                return False
        return True

    def forget(self, iri: str) -> None:
        """Drops the labels of a term that nothing mentions any more."""
        self._deprecated.discard(iri)
        for key in self._keys.pop(iri, ()):
            del self._notes[key][iri]
            if not self._notes[key]:
                del self._notes[key]

    def called(self, label: str, fits: Callable[[str], bool]) -> list[str]:
        """The fitting terms that the label names best.

        A live term beats a deprecated one, a label a synonym, and the exact spelling another.
        """
        ranks = {
            iri: (iri in self._deprecated, *min((synonym, text != label) for synonym, text in ways))
            for iri, ways in self._notes.get(_key(label), {}).items()
            if fits(iri)
        }
        best = min(ranks.values(), default=None)
        return [iri for iri, rank in ranks.items() if rank == best]

    def narrowed(self, rivals: Sequence[str]) -> list[str]:
        """Of terms with one name, the live ones; and just one, if those are all equivalent."""
        live = sorted(iri for iri in rivals if iri not in self._deprecated) or sorted(rivals)
        same = reached(live[:1], lambda iri: self._equivalents.get(iri, ()))
        return live[:1] if set(same).issuperset(live) else live
