"""Axioms and claims as first-order formulas, and the prover's verdict on them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, count

from epf_reasoning.fol import formulas as fol
from epf_reasoning.fol.provers import get_prover
from epf_reasoning.fol.proving import Status
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import ANY_LITERAL, DIFFERENT_FROM, NOTHING, SAME_AS, THING, TYPE
from epf_reasoning.model.proofs import Justification, Proof, Step
from epf_reasoning.model.terms import Literal, Term, Variable
from epf_reasoning.model.values import value_of
from epf_reasoning.model.variables import has_aggregate
from epf_reasoning.reasoner.builtins import registry

PROVER_SECONDS = 2.0
MAX_COUNT = 12
"""A larger cardinality is an opaque class, taken from the step that counts its members."""
MAX_DEPTH = 14
"""A deeper proof is checked step by step."""
_STEPS_IN_A_CALL = 10
WITNESS = "_:witness "
"""Starts the name of something that is only known to exist."""

_TRUE, _FALSE = fol.And(()), fol.Or(())


class Theory:
    """A justification's axioms, context and given fact, with what its proof takes as given."""

    def __init__(self, justification: Justification) -> None:
        steps = list(justification.proof.walk())
        given: list[ax.Axiom | ax.Atom] = [*justification.axioms, *justification.context.classes]
        given += [step.conclusion for step in steps if _is_taken_as_given(step)]
        self._given = dict.fromkeys((*given, justification.fact))
        self._steps = steps if _depth(justification.proof) > MAX_DEPTH else []
        self._fresh = count()
        self._schema = [axiom for axiom in justification.axioms if not isinstance(axiom, ax.Fact)]
        self._laws: dict[ax.Axiom, bool] = {}
        self._prover = get_prover("z3")

    def proves(self, claims: Sequence[ax.Axiom | ax.Atom]) -> bool:
        """Whether all the claims follow, with one choice for each witness that they mention."""
        claims = [claim for claim in claims if claim not in self._given and not computes(claim)]
        if not (claims := [claim for claim in claims if claim not in self._lemmas]):
            return True
        goal: fol.Formula = fol.And(tuple(map(self._formula, claims)))
        for variable in fol.free_variables(goal):
            goal = fol.Exists(variable, goal)
        return self._prover.prove(self._premises, goal, PROVER_SECONDS).status is Status.PROVED

    @cached_property
    def _premises(self) -> list[fol.Formula]:
        return [self._formula(item) for item in (*self._given, *self._lemmas)]

    @cached_property
    def _lemmas(self) -> dict[ax.Atom, None]:
        """The conclusions of a deep proof, if each follows from its own premises and axiom.

        The prover gives up on a long search, but a few single steps at a time take it no time.
        """
        steps = [step for step in self._steps if step.conclusion not in self._given]
        for start in range(0, len(steps), _STEPS_IN_A_CALL):
            some = steps[start : start + _STEPS_IN_A_CALL]
            axioms = [self._formula(x) for x in dict.fromkeys(step.axiom for step in some) if x]
            goal = fol.And(tuple(map(self._inference, some)))
            if self._prover.prove(axioms, goal, PROVER_SECONDS).status is not Status.PROVED:
                return {}
        return dict.fromkeys(step.conclusion for step in steps)

    def _inference(self, step: Proof) -> fol.Formula:
        premises = tuple(self._formula(premise.conclusion) for premise in step.premises)
        return fol.Implies(fol.And(premises), self._formula(step.conclusion))

    def is_law(self, law: ax.Axiom) -> bool:
        """Whether a general truth follows with no facts: those may be inconsistent."""
        if law not in self._laws:
            premises = list(map(self._formula, self._schema))
            attempt = self._prover.prove(premises, self._formula(law), PROVER_SECONDS)
            self._laws[law] = attempt.status is Status.PROVED
        return self._laws[law]

    def _formula(self, item: ax.Axiom | ax.Atom) -> fol.Formula:
        """An axiom with no first-order reading here says nothing, which is always safe."""
        x, y, z = (self._variable() for _ in range(3))
        member, related = self._member, _related
        match item:
            case ax.Fact(subject, predicate, value) if predicate == TYPE:
                assert not isinstance(value, Literal | Variable)
                return member(_term(subject), value)
            case ax.Fact(subject, predicate, str() | Literal() | Variable() as value):
                return related(predicate, _term(subject), _term(value))
            case ax.Builtin(name, arguments):
                return fol.Predicate(name, tuple(map(_term, arguments)))
            case ax.NegativeFact(fact):
                return fol.Not(self._formula(fact))
            case ax.Rule(body, head) if not has_aggregate(item):
                sides = [fol.And(tuple(map(self._formula, side))) for side in (body, head)]
                return fol.close(fol.Implies(sides[0], sides[1] if head else _FALSE))
            case ax.AllDifferent(individuals):
                return _distinct([_term(individual) for individual in individuals])
            case ax.SubClassOf(sub, sup):
                return fol.ForAll(x, fol.Implies(member(x, sub), member(x, sup)))
            case ax.EquivalentClasses(left, right) | ax.DatatypeDefinition(left, right):
                return fol.ForAll(x, fol.Iff(member(x, left), member(x, right)))
            case ax.DisjointClasses(classes):
                return fol.ForAll(x, _exclusive(member(x, c) for c in classes))
            case ax.DisjointUnion(whole, parts):
                union = ax.EquivalentClasses(whole, ex.Or(parts))
                return fol.And((self._formula(union), self._formula(ax.DisjointClasses(parts))))
            case ax.HasKey(owner, keys):
                shared = (
                    fol.Exists(z, fol.And((related(k, x, z), related(k, y, z)))) for k in keys
                )
                alike = fol.And((member(x, owner), member(y, owner), *shared))
                return fol.close(fol.Implies(alike, fol.Equals(x, y)))
            case ax.SubPropertyOf(narrow, wide):
                return fol.close(fol.Implies(related(narrow, x, y), related(wide, x, y)))
            case ax.PropertyChain(chain, wide):
                stops = [x, *(self._variable() for _ in chain)]
                path = fol.And(tuple(map(related, chain, stops, stops[1:])))
                return fol.close(fol.Implies(path, related(wide, x, stops[-1])))
            case ax.EquivalentProperties(one, other):
                return fol.close(fol.Iff(related(one, x, y), related(other, x, y)))
            case ax.InverseProperties(one, other):
                return fol.close(fol.Iff(related(one, x, y), related(other, y, x)))
            case ax.DisjointProperties(properties):
                return fol.close(_exclusive(related(p, x, y) for p in properties))
            case ax.Domain(prop, domain):
                return fol.close(fol.Implies(related(prop, x, y), member(x, domain)))
            case ax.Range(prop, values):
                return fol.close(fol.Implies(related(prop, x, y), member(y, values)))
            case ax.Characteristic(prop, trait):
                return fol.close(_trait(prop, trait, x, y, z))
        return _TRUE

    def _member(self, x: fol.Term, expression: ex.Expression) -> fol.Formula:
        if _is_opaque(expression):
            return fol.Predicate(repr(expression), (x,))
        y = self._variable()
        match expression:
            case str():
                fixed: dict[str, fol.Formula] = {THING: _TRUE, ANY_LITERAL: _TRUE, NOTHING: _FALSE}
                return fixed.get(expression, fol.Predicate(expression, (x,)))
            case ex.And(operands):
                return fol.And(tuple(self._member(x, operand) for operand in operands))
            case ex.Or(operands):
                return fol.Or(tuple(self._member(x, operand) for operand in operands))
            case ex.Not(operand):
                return fol.Not(self._member(x, operand))
            case ex.OneOf(members):
                return fol.Or(tuple(fol.Equals(x, _term(member)) for member in members))
            case ex.Some(prop, filler):
                return self._at_least(1, x, prop, filler)
            case ex.Only(prop, filler):
                return fol.ForAll(y, fol.Implies(_related(prop, x, y), self._member(y, filler)))
            case ex.HasValue(prop, value):
                return _related(prop, x, _term(value))
            case ex.HasSelf(prop):
                return _related(prop, x, x)
        assert isinstance(expression, ex.Cardinality)
        counted = x, expression.property, expression.filler or THING
        least = self._at_least(expression.count, *counted)
        most = fol.Not(self._at_least(expression.count + 1, *counted))
        return {"min": least, "max": most}.get(expression.bound, fol.And((least, most)))

    def _at_least(
        self, number: int, x: fol.Term, prop: ex.Property, filler: ex.Expression
    ) -> fol.Formula:
        others = [self._variable() for _ in range(number)]
        each = [fol.And((_related(prop, x, y), self._member(y, filler))) for y in others]
        formula: fol.Formula = fol.And((*each, _distinct(others)))
        for y in others:
            formula = fol.Exists(y, formula)
        return formula

    def _variable(self) -> fol.Variable:
        return fol.Variable(f"x {next(self._fresh)}")


def _is_taken_as_given(step: Proof) -> bool:
    """Whether a step has no first-order proof: that nothing else is known is no formula."""
    opaque = isinstance(step.conclusion, ax.Fact) and _is_opaque(step.conclusion.object)
    unproved = step.step in (Step.COMPUTED, Step.GIVEN, Step.GATHERED)
    return opaque or unproved or has_aggregate(step.axiom)


def _depth(proof: Proof) -> int:
    """How many levels a proof has, counted no further than past `MAX_DEPTH`."""
    level, depth = [proof], 0
    while level and depth <= MAX_DEPTH:
        level = list({id(p): p for step in level for p in step.premises}.values())
        depth += 1
    return depth


def computes(claim: ax.Axiom | ax.Atom) -> bool:
    """Whether the claim is a built-in that holds. The provers have no arithmetic."""
    return isinstance(claim, ax.Builtin) and registry.holds(claim)


def _is_opaque(expression: object) -> bool:
    if isinstance(expression, ex.Cardinality):
        return expression.count > MAX_COUNT
    return isinstance(expression, ex.Facets)


def _term(term: Term) -> fol.Term:
    if isinstance(term, Variable):
        return fol.Variable(term.name)
    if isinstance(term, Literal):
        return fol.Function(f"value {value_of(term)}")
    return fol.Variable(term) if term.startswith(WITNESS) else fol.Function(term)


def _related(prop: ex.Property, x: fol.Term, y: fol.Term) -> fol.Formula:
    if isinstance(prop, ex.Inverse):
        return _related(prop.property, y, x)
    if prop in (SAME_AS, DIFFERENT_FROM):
        return fol.Equals(x, y) if prop == SAME_AS else fol.Not(fol.Equals(x, y))
    return fol.Predicate(prop, (x, y))


def _distinct(terms: Sequence[fol.Term]) -> fol.Formula:
    return fol.And(tuple(fol.Not(fol.Equals(*pair)) for pair in combinations(terms, 2)))


def _exclusive(formulas: Iterable[fol.Formula]) -> fol.Formula:
    return fol.And(tuple(fol.Not(fol.And(pair)) for pair in combinations(formulas, 2)))


def _trait(p: ex.Property, trait: ax.Trait, x: fol.Term, y: fol.Term, z: fol.Term) -> fol.Formula:
    xy = _related(p, x, y)
    formulas: dict[ax.Trait, fol.Formula] = {
        "Functional": fol.Implies(fol.And((xy, _related(p, x, z))), fol.Equals(y, z)),
        "InverseFunctional": fol.Implies(fol.And((xy, _related(p, z, y))), fol.Equals(x, z)),
        "Transitive": fol.Implies(fol.And((xy, _related(p, y, z))), _related(p, x, z)),
        "Symmetric": fol.Implies(xy, _related(p, y, x)),
        "Asymmetric": fol.Implies(xy, fol.Not(_related(p, y, x))),
        "Reflexive": _related(p, x, x),
        "Irreflexive": fol.Not(_related(p, x, x)),
    }
    return formulas[trait]
