"""What the axioms and rules say of one class, each as "every … is …"."""

from collections.abc import Iterator, Sequence

from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.iris import THING, TYPE
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.model.variables import variables
from epf_reasoning.reasoner.rolling_up import Conditions

MAX_KINDS = 8


def sufficient(schema: Sequence[ax.Axiom], cls: ex.Expression) -> Iterator[ax.SubClassOf | None]:
    """Each definition and rule that makes a member; None for a rule that no class can express."""
    for axiom in schema:
        match axiom:
            case ax.EquivalentClasses(one, other) if cls in (one, other):
                yield ax.SubClassOf(other if one == cls else one, cls)
            case ax.EquivalentClasses(str(filler), ex.Some(back, owner)) if _is_turned(
                schema, cls, filler, back
            ):
                assert isinstance(cls, ex.Some)
                parts = ex.conjuncts(owner)
                yield ax.SubClassOf(ex.And((ex.Some(cls.property, THING), *parts)), cls)
            case ax.SubClassOf(sub, sup) if sup == cls and not isinstance(sub, str):
                yield axiom
            case ax.Rule(body, heads):
                for head in (h for h in heads if isinstance(h, ax.Fact) and class_in(h) == cls):
                    found = _as_class(head.subject, body)
                    yield found and ax.SubClassOf(found, cls)  # type: ignore[misc]


def necessary(schema: Sequence[ax.Axiom], cls: ex.Expression) -> list[ax.Axiom]:
    """What every member is."""
    found = (axiom for axiom in schema if isinstance(axiom, ax.SubClassOf))
    return [axiom for axiom in found if axiom.sub == cls and axiom.sup != THING]


def ends(schema: Sequence[ax.Axiom], prop: str) -> list[ax.Axiom]:
    """What a property's subjects and objects are."""
    found = (axiom for axiom in schema if isinstance(axiom, ax.Domain | ax.Range))
    return [axiom for axiom in found if axiom.property == prop]


def kinds(schema: Sequence[ax.Axiom], cls: ex.Expression) -> list[ax.SubClassOf]:
    """That the named subclasses are in it, as one axiom."""
    found = (axiom for axiom in schema if isinstance(axiom, ax.SubClassOf) and axiom.sup == cls)
    subs = tuple(axiom.sub for axiom in found if isinstance(axiom.sub, str))[:MAX_KINDS]
    return [ax.SubClassOf(ex.Or(subs) if subs[1:] else subs[0], cls)] if subs else []


def class_in(fact: ax.Fact) -> ex.Expression | None:
    """The class that a fact puts its subject in, unless it links two things."""
    if isinstance(fact.object, Literal):
        return ex.HasValue(fact.predicate, fact.object)
    return fact.object if fact.predicate == TYPE and not isinstance(fact.object, Variable) else None


def _is_turned(
    schema: Sequence[ax.Axiom], cls: ex.Expression, filler: str, back: ex.Property
) -> bool:
    """Whether `cls` is having a `filler`, which is defined by its owner: "is graspable"."""
    if not (isinstance(cls, ex.Some) and cls.filler == filler):
        return False
    pairs = (ax.InverseProperties(cls.property, back), ax.InverseProperties(back, cls.property))
    return any(pair in schema for pair in pairs)


def _as_class(subject: object, body: Sequence[ax.Atom]) -> ex.Expression | None:
    """A rule's body as a class, if its atoms hang from the subject as a tree and none is lost."""
    if not isinstance(subject, Variable):
        return None
    reached, ordered, left = {subject}, [], list(body)
    while ready := next((atom for atom in left if _hangs_from(atom, reached)), None):
        ordered.append(ready)
        left.remove(ready)
        reached.update(variables(ready))
    if left or not ordered:
        return None
    return _tidied(Conditions(ordered).class_of(subject))


def _hangs_from(atom: ax.Atom, reached: set[Variable]) -> bool:
    match atom:
        case ax.Fact(Variable() as subject, _, value):
            return subject in reached and value not in reached
        case ax.Builtin(name, (Variable() as value, Literal()) | (Literal(), Variable() as value)):
            return value in reached and name in BY_BUILTIN and bool(BY_BUILTIN[name].facet)
    return False


def _tidied(cls: ex.Expression) -> ex.Expression:
    """Without `Thing`, and with the bounds of one value in one range."""
    if isinstance(cls, ex.Some):
        return ex.Some(cls.property, _tidied(cls.filler))
    if not isinstance(cls, ex.And):
        return cls
    parts = [_tidied(each) for each in cls.operands if each != THING]
    ranges = [each for each in parts if isinstance(each, ex.Facets)]
    if ranges and len(ranges) == len(parts):
        return ex.Facets(ranges[0].datatype, tuple(x for each in ranges for x in each.facets))
    return ex.combine(ex.And, parts)
