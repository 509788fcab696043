"""OWL class and property axioms as clauses."""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import Any

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS
from epf_reasoning.model.proofs import Step
from epf_reasoning.model.render import render
from epf_reasoning.model.terms import Variable
from epf_reasoning.reasoner.compile.class_expressions import ClassCompiler
from epf_reasoning.reasoner.compile.clause_writer import ClauseWriter
from epf_reasoning.reasoner.compile.data_ranges import DataRanges
from epf_reasoning.reasoner.compile.horn_clauses import PARTIAL, Body, Clause
from epf_reasoning.reasoner.compile.program import TOP_PROPERTIES, X, Y, Z, atom, distinct
from epf_reasoning.reasoner.compile.rules import RuleCompiler
from epf_reasoning.reasoner.store.relations import Guard, Pairs

_LONGEST_JOIN = 3
_NAMED = "not (type({0}) is str and {0}.startswith('_:'))"


class AxiomCompiler:
    """Adds the clauses of axioms to a program."""

    def __init__(self, out: ClauseWriter, ranges: DataRanges, classes: ClassCompiler) -> None:
        self._out, self._ranges, self._classes = out, ranges, classes
        self._rules = RuleCompiler(out, ranges, classes)

    def prepare(self, axiom: ax.Axiom) -> None:
        """Give a transitive property a second relation, for its single steps.

        Other clauses conclude into that relation, so call this on all axioms before any `add`.
        """
        if name := _made_transitive(axiom):
            closure = self._out.program.property(name)
            if closure.source is closure:
                closure.source = Pairs(closure.name)
                self._out.program.add(
                    Clause(atom(closure, X, Y), [atom(closure.source, X, Y)], None)
                )

    def add(self, axiom: ax.Axiom) -> None:
        """Compile one axiom. One that says nothing of classes or properties adds no clause."""
        match axiom:
            case _ if name := _made_transitive(axiom):
                closure = self._out.program.property(name)
                body = Body(atom(closure.source, X, Y), atom(closure, Y, Z))
                self._out.clause(atom(closure, X, Z), body, Step.AXIOM, axiom)
            case ax.SubClassOf(sub, sup):
                self._subclass(sub, sup, axiom)
            case ax.EquivalentClasses(left, right):
                self._subclass(right, left, axiom)
                self._subclass(left, right, axiom)
            case ax.DisjointClasses(classes):
                self._disjoint_classes(classes, axiom)
            case ax.DisjointUnion(whole, parts):
                for part in parts:
                    self._subclass(part, whole, axiom)
                self._subclass(whole, ex.Or(parts), axiom)
                self._disjoint_classes(parts, axiom)
            case ax.HasKey():
                self._key(axiom)
            case ax.SubPropertyOf(narrow, wide):
                self._chain((narrow,), wide, axiom)
            case ax.PropertyChain(chain, wide):
                self._chain(chain, wide, axiom)
            case ax.EquivalentProperties(one, other):
                self._mirror(one, other, (X, Y), axiom)
            case ax.InverseProperties(one, other):
                self._mirror(one, other, (Y, X), axiom)
            case ax.DisjointProperties(properties):
                for pair in combinations(properties, 2):
                    self._out.clash(
                        X, Body(*(self._out.related(p, X, Y) for p in pair)), Step.AXIOM, axiom
                    )
            case ax.Domain(prop, domain):
                self._classes.conclude(
                    domain, X, Body(self._out.related(prop, X, Y)), Step.AXIOM, axiom
                )
            case ax.Range(prop, values):
                self._classes.conclude(
                    values, Y, Body(self._out.related(prop, X, Y)), Step.AXIOM, axiom, owner=X
                )
            case ax.Characteristic():
                self._characteristic(axiom)
            case ax.DatatypeDefinition() if not self._ranges.is_used(axiom):
                self._out.notes.append("the datatype has an earlier definition, which is used")
            case ax.Rule():
                self._rules.add(axiom)

    def _subclass(self, sub: ex.Expression, sup: ex.Expression, axiom: ax.Axiom) -> None:
        """sub(x) -> sup(x)"""
        if self._ranges.is_data(sub):
            self._out.notes.append(f"{render(sub)} is a data range where a class is expected")
        else:
            self._classes.conclude(sup, X, self._classes.require(Body(), sub, X), Step.AXIOM, axiom)

    def _disjoint_classes(self, classes: Sequence[ex.Expression], axiom: ax.Axiom) -> None:
        """Ci(x), Cj(x) -> Nothing(x), in as many clauses as there are classes."""
        if len(classes) == 2:
            body = self._classes.require(
                self._classes.require(Body(), classes[0], X), classes[1], X
            )
            self._out.clash(X, body, Step.AXIOM, axiom)
            return
        places = Pairs("place")
        self._out.program.helpers.append(places)
        for place, member in enumerate(classes):
            self._out.clause(
                atom(places, X, place), Body(atom(self._classes.members(member), X)), None
            )
        body = Body(atom(places, X, Y), atom(places, X, Z)).guard(Guard("{0} < {1}", (Y, Z)))
        self._out.clash(X, body, Step.AXIOM, axiom)

    def _key(self, axiom: ax.HasKey) -> None:
        """C(x), p1(x, v1), ..., C(y), p1(y, v1), ... -> x sameAs y, among named individuals"""
        values = [Variable(f"v{number}") for number in range(len(axiom.properties))]
        body = Body().guard(distinct(X, Y))
        for owner in X, Y:
            self._classes.require(body, axiom.owner, owner)
            for prop, value in zip(axiom.properties, values, strict=True):
                body.require(self._out.related(prop, owner, value))
        for variable in (X, Y, *values):
            body.guard(Guard(_NAMED, (variable,)))
        self._out.clause(self._out.relate(SAME_AS, X, Y), body, Step.AXIOM, axiom)

    def _mirror(
        self, one: ex.Property, other: ex.Property, ends: tuple[Any, Any], axiom: ax.Axiom
    ) -> None:
        """one(x, y) <-> other(ends)

        If both are transitive, the single steps of one give the single steps of the other, and
        likewise their closures. Otherwise each fact would have a proof for each step of its path.
        """
        for known, new in (one, other), (other, one):
            condition, head = self._out.related(known, X, Y), self._out.relate(new, *ends)
            whole = self._out.related(new, *ends)
            if head and head.relation is not whole.relation and isinstance(whole.relation, Pairs):
                steps = self._out.relate(known, X, Y)
                if steps and isinstance(condition.relation, Pairs) and steps != condition:
                    self._out.clause(whole, Body(condition), Step.AXIOM, axiom)
                    condition = steps
            self._out.clause(head, Body(condition), Step.AXIOM, axiom)

    def _chain(self, chain: Sequence[ex.Property], wide: ex.Property, axiom: ax.Axiom) -> None:
        """p1(x0, x1), ..., pn(xn-1, xn) -> wide(x0, xn)

        A long chain is joined in stages, since there can be exponentially many paths along it.
        """
        stops = [Variable(f"x{number}") for number in range(len(chain) + 1)]
        body = Body()
        for prop, (start, end) in zip(chain, pairwise(stops), strict=True):
            if len(body.atoms) == _LONGEST_JOIN:
                stage = Pairs("stage")
                self._out.program.helpers.append(stage)
                self._out.clause(atom(stage, stops[0], start), body, PARTIAL)
                body = Body(atom(stage, stops[0], start))
            body.require(self._out.related(prop, start, end))
        self._out.clause(self._out.relate(wide, stops[0], stops[-1]), body, Step.AXIOM, axiom)

    def _characteristic(self, axiom: ax.Characteristic) -> None:
        prop = axiom.property
        match axiom.trait:
            case "Functional":
                self._classes.at_most_one(prop, None, [], Step.AXIOM, axiom)
            case "InverseFunctional":
                self._classes.at_most_one(ex.inverse_of(prop), None, [], Step.AXIOM, axiom)
            case "Symmetric":
                # The single steps are enough: the closure of a symmetric relation is symmetric.
                if turned := self._out.relate(ex.iri_of(prop), Y, X):
                    self._out.clause(turned, Body(atom(turned.relation, X, Y)), Step.AXIOM, axiom)
            case "Asymmetric":
                body = Body(self._out.related(prop, X, Y), self._out.related(prop, Y, X))
                self._out.clash(X, body, Step.AXIOM, axiom)
            case "Reflexive":
                self._out.clause(self._out.relate(prop, X, X), Body(), Step.AXIOM, axiom)
            case "Irreflexive":
                self._out.clash(X, Body(self._out.related(prop, X, X)), Step.AXIOM, axiom)


def _made_transitive(axiom: ax.Axiom) -> str | None:
    name = ax.made_transitive(axiom)
    return None if name in (*TOP_PROPERTIES, SAME_AS, DIFFERENT_FROM) else name
