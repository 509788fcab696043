"""Tells data ranges from classes, and turns a data range into a test on values."""

from collections.abc import Iterable, Iterator

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import XSD
from epf_reasoning.model.signature import entities, parts
from epf_reasoning.reasoner import datatypes
from epf_reasoning.reasoner.compile.clause_writer import ClauseWriter
from epf_reasoning.reasoner.store.computed_atoms import InRange


class DataRanges:
    """The datatypes that one schema declares and defines."""

    def __init__(self, out: ClauseWriter, schema: Iterable[ax.Axiom]) -> None:
        self._out = out
        self._datatypes: set[str] = set()
        self._definitions: dict[str, ax.DatatypeDefinition] = {}
        for axiom in schema:
            match axiom:
                case ax.Declaration(name, "Datatype"):
                    self._datatypes.add(name)
                case ax.DatatypeDefinition(name):
                    self._datatypes.add(name)
                    self._definitions.setdefault(name, axiom)

    def is_used(self, definition: ax.DatatypeDefinition) -> bool:
        """False for a second definition of one name."""
        return self._definitions[definition.datatype] is definition

    def is_data(self, expression: ex.Expression | None) -> bool:
        """Whether the expression is a data range rather than a class."""
        return datatypes.is_data_range(
            expression, lambda name: name in self._datatypes or name.startswith(XSD)
        )

    def in_range(self, expression: ex.Expression, inside: bool) -> InRange:
        """The test for values inside the data range or, if not `inside`, outside it."""
        used: dict[str, ax.DatatypeDefinition] = {}
        names = list(_datatype_names(expression))
        for name in names:
            if datatypes.is_datatype(name) or name in used:
                continue
            if name in self._definitions:
                used[name] = self._definitions[name]
                names += _datatype_names(used[name].range)
            else:
                self._out.note(name, "is a datatype whose values are not known")
        return InRange(expression, used, inside)


def _datatype_names(data_range: ex.Expression) -> Iterator[str]:
    facets = {iri for x in parts(data_range) if isinstance(x, ex.Facets) for iri, _ in x.facets}
    return (iri for iri in entities(data_range) if iri not in facets)
