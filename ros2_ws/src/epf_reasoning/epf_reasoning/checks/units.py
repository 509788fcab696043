"""Places where a value in one unit is taken for a value in another. The reasoner converts none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from epf_reasoning.checks.findings import Finding, Scope
from epf_reasoning.language.lexicon.units import unit_clashes
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import SWRLB, TYPE
from epf_reasoning.model.signature import parts
from epf_reasoning.model.terms import Variable

_EQUAL = SWRLB + "equal"
_X = Variable("x")


def in_rules(scope: Scope) -> Iterator[Finding]:
    """Rules that compare, add, match or conclude values in different units."""
    mend = "convert one value with multiply or divide, or give both properties one unit"
    for rule in scope.rules:
        for mixed in _mixed(scope, _with_equations(rule)):
            yield Finding(scope.show(rule), f"it treats {mixed} as if they had one unit", mend)


def in_axioms(scope: Scope) -> Iterator[Finding]:
    """Properties in different units that share their values, or the limits of one datatype."""
    schema = scope.reasoner.schema
    limited: dict[object, dict[str, None]] = defaultdict(dict)
    for axiom in schema:
        match axiom:
            case ax.SubPropertyOf(str(a), str(b)) | ax.EquivalentProperties(str(a), str(b)):
                for mixed in _mixed(scope, _same_value(a, b)):
                    mend = "replace it with a rule that converts the value"
                    yield Finding(scope.show(axiom), f"it gives {mixed} the same values", mend)
            case _:
                for prop, data_range in _restrictions(axiom):
                    limited[data_range][prop] = None
    for axiom in schema:
        if isinstance(axiom, ax.DatatypeDefinition) and isinstance(axiom.range, ex.Facets):
            pairs = combinations(limited[axiom.datatype], 2)
            if both := next((m for p in pairs for m in _mixed(scope, _same_value(*p))), None):
                mend = "define a datatype for each unit"
                yield Finding(scope.show(axiom), f"its limits apply to both {both}", mend)


def _mixed(scope: Scope, atoms: Sequence[ax.Atom]) -> Iterator[str]:
    for clash in unit_clashes(atoms, scope.lexicon):
        names = map(scope.show, clash.properties)
        yield " and ".join(map("{} ({})".format, names, clash.units))


def _same_value(one: str, other: str) -> list[ax.Atom]:
    a, b = Variable("a"), Variable("b")
    return [ax.Fact(_X, one, a), ax.Fact(_X, other, b), ax.Builtin(_EQUAL, (a, b))]


def _with_equations(rule: ax.Rule) -> list[ax.Atom]:
    """The rule's atoms, with `equal` written out wherever a value passes to another property."""
    atoms: list[ax.Atom] = []
    taken: set[object] = set()
    for number, atom in enumerate((*rule.body, *rule.head)):
        if isinstance(atom, ax.Fact) and isinstance(value := atom.object, Variable):
            if value in taken or number >= len(rule.body):
                own = Variable(f"value {number}")
                atoms += atom._replace(object=own), ax.Builtin(_EQUAL, (value, own))
                continue
            taken.add(value)
        atoms.append(atom)
    return atoms


def _restrictions(axiom: ax.Axiom) -> Iterator[tuple[str, object]]:
    """Each property in an axiom, with a range that its values are tested for."""
    for part in parts(axiom):
        match part:
            case ax.Range(str(p), kind) | ex.Some(str(p), kind) | ex.Only(str(p), kind):
                yield p, kind
            case ax.Rule(body):
                facts = [atom for atom in body if isinstance(atom, ax.Fact)]
                for subject, _, tested in (fact for fact in facts if fact.predicate == TYPE):
                    yield from ((f.predicate, tested) for f in facts if f.object == subject)
