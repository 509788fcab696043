"""Asks the reasoner about each claim that an answer is going to make."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from epf_reasoning.dialogue.fitting import fitting, once_each
from epf_reasoning.language.generation.answers.refusal_grounds import status_of
from epf_reasoning.language.generation.calculations import comparisons_in
from epf_reasoning.model import expressions as ex
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Aggregate, Atom, Axiom, Builtin, Fact
from epf_reasoning.model.grounds import Grounds, Tally, Verdict
from epf_reasoning.model.iris import THING, TYPE
from epf_reasoning.model.proofs import WhyNot
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.reasoner import matching
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.verification.proof.first_order import computes


def confirm(reasoner: Reasoner, grounds: Grounds, searched: Iterable[WhyNot] = ()) -> Grounds:
    """The grounds without what the reasoner does not bear out. `searched` saves searching again.

    What is called false, and only does not follow, is kept as unknown.
    """
    judge = _Judge(reasoner, searched)
    conclusions = tuple(judge.confirmed(grounds.conclusions))
    # Reasons are no answer without their conclusion.
    whole = len(conclusions) == len(grounds.conclusions)
    support = tuple(judge.confirmed(grounds.support)) if whole else ()
    return replace(grounds, conclusions=conclusions, support=support)


class _Judge:
    def __init__(self, reasoner: Reasoner, searched: Iterable[WhyNot]) -> None:
        self._reasoner = reasoner
        self._searched = {failure.fact: failure for failure in searched}

    def confirmed(self, verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
        for verdict in verdicts:
            if self._holds(verdict.about) == (verdict.status == "holds"):
                overstated = verdict.status == "barred" and not self._is_false(verdict.about)
                yield replace(verdict, status="unknown") if overstated else verdict

    def _holds(self, about: Atom | Axiom | Tally) -> bool:
        reasoner = self._reasoner
        match about:
            case Tally():
                return self._is_true_count(about)
            case Builtin():
                return computes(about)
            case Aggregate("absent"):
                return not any(True for _ in matching.matches(reasoner, about))
            case Aggregate(result=result):
                found = matching.total(reasoner, about)
                return isinstance(result, Literal) and found is not None and _same(found, result)
            case Fact(Variable(), _, cls) if not isinstance(cls, Literal | Variable):
                return any(self._holds(about._replace(subject=x)) for x in self._candidates(cls))
            case Fact(str(thing), prop, Variable()):
                return any(fact.object != THING for fact in reasoner.match(thing, prop, None))
            case Fact(str(thing), _, ex.Some(str(prop), filler)) if filler == THING:
                return any(True for _ in reasoner.match(thing, prop, None)) or reasoner.holds(about)
            case Fact():
                return reasoner.holds(about)
        return reasoner.is_asserted(about)

    def _is_false(self, about: Atom | Axiom | Tally) -> bool:
        """Whether something that does not hold is false, as docs/why-not.md defines that."""
        match about:
            case Aggregate(function):
                return function == "absent" or matching.total(self._reasoner, about) is not None
            case Builtin(_, arguments):
                return self._could_be_tested(about, arguments)
            case Fact(Literal() as value):
                return self._could_be_tested(about, [value])
            case Fact(str(thing), prop, value):
                truth = values.boolean(value) if isinstance(value, Literal) else None
                opposite = Fact(thing, prop, values.to_literal(not truth))
                if truth is not None and self._reasoner.holds(opposite):
                    return True
                return status_of(self._why_not(about)) == "barred"
        return False

    def _could_be_tested(self, atom: Atom, arguments: Iterable[object]) -> bool:
        ordered = (each for each in comparisons_in(atom) if each.operator not in ("=", "!="))
        comparable = all(values.compare(each.left, each.right) is not None for each in ordered)
        unusable = (values.is_ill_typed(x) or isinstance(x, Variable) for x in arguments)
        return comparable and not any(unusable)

    def _why_not(self, fact: Fact) -> WhyNot:
        from epf_reasoning.reasoner.why_not.diagnosis import why_not  # slow to import

        if fact not in self._searched:
            self._searched[fact] = why_not(self._reasoner, fact)
        return self._searched[fact]

    def _candidates(self, cls: ex.Expression) -> Iterator[str]:
        """Individuals among which are all the members of a class."""
        found: Iterable[Fact] | None = None
        for part in reversed(list(ex.conjuncts(cls))):
            match part:
                case str():
                    found = self._reasoner.match(None, TYPE, part)
                case ex.HasValue(str(prop), value):
                    found = self._reasoner.match(None, prop, value)
                case ex.Some(str(prop)):
                    found = self._reasoner.match(None, prop, None)
        if found is None:
            return iter(list(self._reasoner.individuals()))
        return iter([fact.subject for fact in found if isinstance(fact.subject, str)])

    def _is_true_count(self, tally: Tally) -> bool:
        """The count is taken anew, as a rule's `count` would take it."""
        members = [Fact(x, TYPE, kind.cls) for kind in tally.kinds for x in kind.members]
        if members and not (len(members) == tally.count and all(map(self._holds, members))):
            return False
        return count_of(self._reasoner, tally) == tally.count + tally.besides


def count_of(reasoner: Reasoner, tally: Tally) -> int:
    """How many distinct matches a tally's pattern has."""
    pattern = tally.pattern
    variables = [part for part in pattern if isinstance(part, Variable)]
    if isinstance(pattern.predicate, Variable) or (
        pattern.predicate == TYPE and isinstance(pattern.object, Variable)
    ):  # no rule can count classes or properties
        return len(once_each(reasoner, pattern, fitting(reasoner, pattern, tally.among)))
    kinds = [Fact(variable, TYPE, tally.among) for variable in variables if tally.among]
    counting = Aggregate("count", (pattern, *kinds), Variable(" count"), variables[0])
    found = matching.total(reasoner, counting)
    return int(found.lexical) if found else 0


def _same(one: Literal, other: Literal) -> bool:
    return values.value_of(one) == values.value_of(other)
