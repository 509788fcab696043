"""Compiles a whole schema into a program, and says what the program leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.reasoner.compile.aggregate_atoms import AggregateCall
from epf_reasoning.reasoner.compile.axioms import AxiomCompiler
from epf_reasoning.reasoner.compile.class_expressions import ClassCompiler
from epf_reasoning.reasoner.compile.clause_writer import ClauseWriter
from epf_reasoning.reasoner.compile.data_ranges import DataRanges
from epf_reasoning.reasoner.compile.dependencies import Dependencies
from epf_reasoning.reasoner.compile.horn_clauses import Clause
from epf_reasoning.reasoner.compile.program import (
    Program,
)
from epf_reasoning.reasoner.store.computed_atoms import Call
from epf_reasoning.reasoner.store.relations import (
    Derivation,
    Relation,
)
from epf_reasoning.traversal import reached

_NO_MERGING = "it depends on an absence or a total, so it is checked but makes nothing the same"


class Compiler:
    """Runs the compilers of axioms and of class expressions over one schema."""

    def __init__(
        self, schema: Sequence[ax.Axiom], asserted_classes: Iterable[ex.Expression], unique: bool
    ) -> None:
        self.program = Program(unique)
        self.gaps: dict[ax.Axiom, str] = {}
        """The axioms that are not used in full, each with the reason."""
        self.generators: dict[Derivation, list[Call]] = {}
        """The built-ins through which a rule can feed on values that it has computed."""
        out = ClauseWriter(self.program)
        ranges = DataRanges(out, schema)
        self.classes = ClassCompiler(out, ranges, schema)
        axioms = AxiomCompiler(out, ranges, self.classes)
        for axiom in schema:
            axioms.prepare(axiom)
        origins: list[ax.Axiom] = []  # of each clause in `out.equalities`
        for axiom in schema:
            axioms.add(axiom)
            origins += [axiom] * (len(out.equalities) - len(origins))
            if out.notes:
                self.gaps[axiom] = self.reason(out.notes)
                out.notes.clear()
        self.program.mentions.update(iter(self.program.constants))
        asserted = {self.classes.concluded(expression) for expression in asserted_classes}
        out.notes.clear()
        self.aggregates: Sequence[AggregateCall] = ()
        """Each `absent` and total, after those that it depends on."""
        if out.aggregates:
            made_by = dict(zip(out.equalities, origins, strict=False))
            self._stratify(out, made_by, set(_data_properties(schema, ranges)))
        self._finish(asserted)

    def _stratify(
        self, out: ClauseWriter, origins: dict[Derivation, ax.Axiom], values: set[Any]
    ) -> None:
        """Every fact depends on equality, so no equality may depend on an aggregate."""
        for clause in Dependencies(self.program, out.aggregates).equalities:
            assert isinstance(clause, Clause)
            out.only_check(clause)
            are_values = any(
                relation.name in values and arguments[-1] in clause.head.arguments
                for relation, arguments in clause.body
            )
            if clause in origins and not (are_values or self.program.different.unique_names):
                axiom = origins[clause]
                self.gaps[axiom] = self.reason(filter(None, [self.gaps.get(axiom), _NO_MERGING]))
        self.aggregates = Dependencies(self.program, out.aggregates).order

    @staticmethod
    def reason(notes: Iterable[str]) -> str:
        """Notes as one line."""
        return "; ".join(dict.fromkeys(notes))

    def _finish(self, asserted: set[Any]) -> None:
        program = self.program
        program.finish()
        readers: dict[Relation, list[Relation]] = {}
        for relation in (*program.relations(), program.different):
            # Try domains and ranges last: they give one proof for each fact of their property.
            relation.derivations.sort(key=lambda way: isinstance(way.axiom, ax.Domain | ax.Range))
            for derivation in relation.derivations:
                for source in derivation.reads():
                    readers.setdefault(source, []).append(relation)
        for relation in program.expressions.values():
            relation.stored = relation in readers or relation in asserted
        for relation in program.relations():
            for derivation in relation.derivations:
                self._find_generators(derivation, readers)

    def _find_generators(self, way: Derivation, readers: dict[Relation, list[Relation]]) -> None:
        builtins = (r for r in way.reads() if not isinstance(r, AggregateCall))
        calls = [r for r in builtins if isinstance(r, Call) and not all(r.inputs)]
        if calls and way.axiom and way.target.arity == 2:
            # Only properties can carry a value back to the body.
            fed = reached([way.target], lambda r: (x for x in readers.get(r, ()) if x.arity == 2))
            if not fed.keys().isdisjoint(way.reads()):
                self.generators[way] = calls


def _data_properties(schema: Sequence[ax.Axiom], ranges: DataRanges) -> Iterator[ex.Property]:
    """The properties that the schema shows to have values, which are never made the same."""
    for axiom in schema:
        match axiom:
            case ax.Declaration(name, "DataProperty"):
                yield name
            case ax.Range(prop, kind) if ranges.is_data(kind):
                yield prop
            case ax.Rule(body, head):
                totals = {atom.result for atom in body if isinstance(atom, ax.Aggregate)}
                yield from (a.predicate for a in head if type(a) is ax.Fact and a.object in totals)
