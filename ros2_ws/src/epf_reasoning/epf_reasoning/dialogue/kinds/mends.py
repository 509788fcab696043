"""The search for changes that make a fact hold. Each set is tried before it is offered."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from epf_reasoning.dialogue.kinds.assumptions import Assumption, assuming
from epf_reasoning.dialogue.kinds.telling import failure_of
from epf_reasoning.dialogue.pipeline import Reasoning
from epf_reasoning.language.generation.answers.refusal_grounds import is_plain
from epf_reasoning.language.generation.answers.unknowns import as_membership
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Atom, Builtin, Fact
from epf_reasoning.model.comparators import BY_BUILTIN
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.grounds import Verdict
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Gap, Step, WhyNot
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.model.variables import substitute, variables
from epf_reasoning.reasoner.why_not.remedy import Change, remedy

MAX_CHANGES = 5
MAX_SEARCHES = 6
"""How often why-not is asked for one remedy, since a change may bring another gap to light."""
_MAX_OPTIONS = 6
"""How many ways to close one gap are tried."""
_MAX_TRIALS = 40
_FAR = 1000
"""A range of values is promised only if it still works this many times further out."""

Mend = tuple[Assumption, ...]


class Mender:
    """Looks for the remedy of one fact. Use it inside `with reasoning.state`."""

    def __init__(self, reasoning: Reasoning, goal: Fact) -> None:
        self._reasoning, self._goal = reasoning, goal
        self._reasoner = reasoning.state.reasoner
        self._was_consistent = self._reasoner.consistent
        self._searches, self._trials = MAX_SEARCHES, _MAX_TRIALS
        self._far: dict[Assumption, tuple[Assumption, Assumption]] = {}
        """For a range, a value far into it, and the one value to offer if that fails."""

    def mend(self, failure: WhyNot) -> Mend:
        """Changes that make the goal hold, none of them needless; empty if none was found."""
        found = self._extended((), failure.gaps)
        for each in found:
            if self._works(rest := tuple(other for other in found if other != each)):
                found = rest
        for each in (each for each in found if each in self._far):
            far, one = self._far[each]
            if not self._works([far if other == each else other for other in found]):
                found = tuple(one if other == each else other for other in found)
        return found

    def _works(self, mend: Sequence[Assumption], goal: Fact | None = None) -> bool:
        try:
            with assuming(self._reasoner, mend):
                sound = self._reasoner.consistent or not self._was_consistent
                return sound and self._reasoner.holds(goal or self._goal)
        except LimitError:
            raise
        except EpfError:  # the reasoner cannot take such a fact
            return False

    def _extended(self, made: Mend, gaps: Sequence[Gap]) -> Mend:
        """The changes made, with those that close these gaps and any that then show."""
        if len(made) > MAX_CHANGES or self._trials <= 0:
            return ()
        self._trials -= 1
        if made and self._works(made):
            return made
        if not gaps and self._searches:
            self._searches -= 1
            with assuming(self._reasoner, made):
                if not self._reasoner.holds(self._goal):
                    gaps = failure_of(self._reasoning, self._goal).gaps
        changed = {fact for each in made for fact in each.add}
        for option in islice(self._options(gaps[0], made), _MAX_OPTIONS) if gaps else ():
            undoes = any(changed.intersection(each.remove) for each in option)
            fresh = tuple(each for each in option if each not in made)
            if undoes or not (fresh or gaps[1:]):
                continue
            if found := self._extended((*made, *fresh), gaps[1:]):
                return found
        return ()

    def _options(self, gap: Gap, made: Mend) -> Iterator[Mend]:
        """Ways to close a gap, the most natural first."""
        wanted = gap.condition
        # "It would be open if it were open" helps nobody, and nor does a link to itself.
        if wanted == self._goal or (isinstance(wanted, Fact) and wanted.subject == wanted.object):
            return
        yield from self._ranges(gap)
        changes = remedy(self._reasoner, WhyNot(self._goal, (gap,)))
        plain = tuple(filter(None, map(self._assumption, changes)))
        if plain and len(plain) == len(changes) and not isinstance(gap.condition, Builtin):
            yield plain
        target = gap.blocks[-1] if gap.blocks and is_plain(gap.blocks[-1]) else self._goal
        stated = self._stated_behind(gap)
        for fact in (fact for fact in stated if isinstance(fact.object, str)):
            if self._works((*made, Assumption.that_not(fact)), target):
                yield (Assumption.that_not(fact),)
        for fact in stated:
            yield from self._other_value(fact, lambda one: self._works((*made, one), target))

    def _ranges(self, gap: Gap) -> Iterator[Mend]:
        """For a failed comparison, each stated value in it brought within the other."""
        condition = gap.condition
        if not isinstance(condition, Builtin) or gap.computed:
            return
        value = Variable("value")
        for old in self._by_ease([f for f in gap.actual if self._reasoner.is_asserted(f)]):
            if condition.arguments.count(old.object) and not self._is_a_limit_on_a_total(gap):
                at = condition.arguments.index(old.object)
                arguments = (*condition.arguments[:at], value, *condition.arguments[at + 1 :])
                need = Builtin(condition.name, arguments)
                change = Change("replace", old._replace(object=value), old, (need,))
                found = self._assumption(change)
                # Where two readings are compared, neither is asked to go below zero.
                if found and not (gap.actual[1:] and _turns_negative(old, found.add[0])):
                    yield (found,)

    def _is_a_limit_on_a_total(self, gap: Gap) -> bool:
        """Whether a value that was worked out is in the comparison. Its inputs are tried first."""
        derived = (fact for fact in gap.actual if not self._reasoner.is_asserted(fact))
        proofs = filter(None, map(self._reasoner.justify, derived))
        return any(step.step is Step.GATHERED for each in proofs for step in each.proof.walk())

    def _by_ease(self, facts: list[Fact]) -> list[Fact]:
        """What is asked about is easier to change than the one who is asked about it."""
        near = (self._goal.object, self._goal.subject)
        return sorted(facts, key=lambda fact: (*near, fact.subject).index(fact.subject))

    def _assumption(self, change: Change) -> Assumption | None:
        """The change, with a new thing or a fitting value for each variable."""
        old = (change.old,) if change.old else ()
        if change.action == "remove":
            return Assumption.that_not(change.fact)
        if not change.fact.has_variable():
            return Assumption.that(change.fact, *old)
        said = as_membership(change.fact, change.needs, some_fail=True)
        atoms: tuple[Atom, ...] = (change.fact, *change.needs)
        tests = [atom for atom in atoms if isinstance(atom, Builtin)]
        bounded = {each: _within(each, tests) for each in variables(*tests)}
        if not isinstance(said.subject, str) or None in bounded.values():
            return None

        def filled(place: int) -> tuple[Fact, ...]:
            terms: dict[Variable, str | Literal] = {
                each: f"urn:epf:supposed#{each.name}" for each in variables(*atoms)
            }
            terms |= {each: pair[place] for each, pair in bounded.items() if pair}
            return tuple(substitute(atom, terms) for atom in atoms if isinstance(atom, Fact))

        near, far = filled(0), filled(1)
        found = Assumption(Verdict(said), near, old)
        if len(near) == 1 and bounded:
            one = Assumption.that(near[0], *old)
            if near == far:
                return one
            self._far[found] = Assumption(Verdict(said), far, old), one
        return found

    def _stated_behind(self, gap: Gap) -> list[Fact]:
        """The stated facts that a false condition rests on, other than a thing's class."""
        proofs = filter(None, map(self._reasoner.justify, gap.actual))
        facts = (axiom for each in proofs for axiom in each.axioms if isinstance(axiom, Fact))
        found = [fact for fact in dict.fromkeys(facts) if fact.predicate != TYPE]
        return self._by_ease(found)[: 4 * _MAX_OPTIONS] if gap.refuted else []

    def _other_value(self, old: Fact, works: Callable[[Assumption], bool]) -> Iterator[Mend]:
        """The other truth value, or else the nearest round number that works."""
        if not isinstance(old.object, Literal):
            return

        def instead(value: object) -> Assumption:
            return Assumption.that(old._replace(object=values.to_literal(value)), old)

        if (truth := values.boolean(old.object)) is not None:
            yield from [(instead(not truth),)] * works(instead(not truth))
        elif (start := _decimal(old.object)) is not None:
            step, size = _step(start), abs(start) or 1
            ends = (Decimal(0), start + size, start + 10 * size, start + _FAR * size)
            if (good := next((end for end in ends if works(instead(end))), None)) is None:
                return
            bad = start
            while abs(good - bad) > step:
                middle = ((good + bad) / 2).quantize(step)
                good, bad = (middle, bad) if works(instead(middle)) else (good, middle)
            yield (instead(_literal(good)),)


def _within(variable: Variable, tests: list[Builtin]) -> tuple[Literal, Literal] | None:
    """A value that just passes the tests of a variable, and one far beyond it."""
    own = [test for test in tests if variable in test.arguments]
    if not all(test.name in BY_BUILTIN and len(test.arguments) == 2 for test in own):
        return None
    found = []
    for test in own:
        leads = test.arguments[0] == variable
        limit, comparator = test.arguments[leads], BY_BUILTIN[test.name]
        signs = (comparator if leads else comparator.mirrored).signs
        if not isinstance(limit, Literal) or signs == {-1, 1}:
            return None
        if signs == {0}:
            return limit, limit
        if (bound := _decimal(limit)) is None:
            return None
        near = bound if 0 in signs else bound + sum(signs) * _step(bound)
        found.append((near, near + sum(signs) * _FAR * (abs(bound) or 1)))
    near, far = found[0][0], found[1][0] if found[1:] else found[0][1]
    return _literal(near), _literal(far)


def _turns_negative(old: Fact, new: Fact) -> bool:
    before, after = (
        _decimal(f.object) if isinstance(f.object, Literal) else None for f in (old, new)
    )
    return before is not None and after is not None and after < 0 <= before


def _decimal(literal: Literal) -> Decimal | None:
    number = values.number(literal)
    exact = None if number is None else Decimal(str(number))
    return exact if exact is not None and exact.is_finite() and abs(exact) < 10**12 else None


def _step(number: Decimal) -> Decimal:
    """The size of a number's last digit, as far as a listener cares."""
    return Decimal(1).scaleb(max(min(int(number.normalize().as_tuple().exponent), 0), -3))


def _literal(number: Decimal) -> Literal:
    return values.to_literal(int(number) if number == int(number) else number)
