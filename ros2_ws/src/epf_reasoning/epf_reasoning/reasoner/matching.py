"""The matches of any atoms, found when asked by looking facts up. Nothing is compiled or kept."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeAlias

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.iris import SAME_AS, TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.model.variables import has_aggregate, substitute, variables, visible
from epf_reasoning.model.work import spend
from epf_reasoning.reasoner.builtins.tallies import tally
from epf_reasoning.reasoner.compile import staging
from epf_reasoning.reasoner.datatypes import is_data_range
from epf_reasoning.reasoner.store.difference import is_named
from epf_reasoning.reasoner.store.relations import term

Binding: TypeAlias = dict[Variable, Any]
"""The value of each variable: a name or a literal."""

_STEPS_PER_ATOM, _STEPS_PER_VALUE = 100, 15
_LOOK_AHEAD = 32
"""How many facts of each pattern are fetched to find the pattern with the fewest."""


def solutions(knowledge: Knowledge, atoms: Sequence[ax.Atom]) -> Iterator[Binding]:
    """Each way in which all the atoms hold, lazily. An `EpfError` if they cannot be evaluated."""
    return _Conjunction(knowledge, atoms, (), _datatypes(knowledge)).solutions({})


def matches(knowledge: Knowledge, aggregate: ax.Aggregate) -> Iterator[Binding]:
    """What an aggregate gathers, once its outer variables are filled in."""
    return _Conjunction(knowledge, aggregate.atoms, (), _datatypes(knowledge)).distinct({})


def total(knowledge: Knowledge, aggregate: ax.Aggregate) -> Literal | None:
    """The result that a total has now, once its outer variables are filled in."""
    return _total(aggregate, matches(knowledge, aggregate))


def without_aggregates(knowledge: Knowledge, axioms: Sequence[ax.Axiom]) -> list[ax.Axiom]:
    """The axioms, with the facts that it concludes now in place of each rule with an aggregate.

    What is left is plain OWL and SWRL, in which a further fact never takes a conclusion away.
    """
    plain: dict[ax.Axiom, None] = {}
    for axiom in axioms:
        if isinstance(axiom, ax.Rule) and has_aggregate(axiom):
            plain.update(dict.fromkeys(_conclusions(knowledge, axiom)))
        else:
            plain[axiom] = None
    return list(plain)


def _conclusions(knowledge: Knowledge, rule: ax.Rule) -> Iterator[ax.Fact]:
    try:
        found = list(solutions(knowledge, rule.body))
    except staging.UnusableError:
        return
    for binding in found:
        for atom in rule.head:
            fact = substitute(atom, binding)
            if isinstance(fact, ax.Fact) and type(fact.subject) is str and not visible([fact]):
                yield fact


def _datatypes(knowledge: Knowledge) -> set[str]:
    return {each.datatype for each in knowledge.schema if type(each) is ax.DatatypeDefinition}


def _total(aggregate: ax.Aggregate, found: Iterator[Binding]) -> Literal | None:
    gathered: Any = aggregate.gathered
    return tally(aggregate.function, (each.get(gathered, gathered) for each in found)).result()


class _Conjunction:
    """Atoms that must hold together, given the values of some variables."""

    def __init__(
        self,
        knowledge: Knowledge,
        atoms: Sequence[ax.Atom],
        given: Sequence[Variable],
        datatypes: set[str],
    ) -> None:
        def is_data(expression: Any) -> bool:
            return is_data_range(expression, datatypes.__contains__)

        self._knowledge, self._atoms = knowledge, atoms
        self._local = [each for each in visible(atoms) if each not in given]
        self._inputs = staging.stage(atoms, given, is_data).inputs
        self._inner: dict[int, _Conjunction] = {}
        for at, atom in enumerate(atoms):
            if isinstance(atom, ax.Aggregate):
                self._inner[at] = _Conjunction(knowledge, atom.atoms, self._inputs[at], datatypes)
            elif isinstance(atom, ax.Fact) and staging.only_tests(atom, is_data):
                self._inputs[at] = variables(atom)

    def solutions(self, given: Binding) -> Iterator[Binding]:
        """Each extension of the given values, depth first and without recursion."""
        stack = [(iter([given]), list(range(len(self._atoms))))]
        while stack:
            bindings, waiting = stack[-1]
            if (binding := next(bindings, None)) is None:
                stack.pop()
            elif not waiting:
                yield binding
            else:
                at, extended = self._next_step(binding, waiting)
                stack.append((extended, [other for other in waiting if other != at]))

    def distinct(self, given: Binding) -> Iterator[Binding]:
        """The solutions, where an individual with several names comes under its first alone."""
        for binding in self.solutions(given):
            if all(self._is_first_name(binding[variable]) for variable in self._local):
                yield binding

    def _is_first_name(self, name: Any) -> bool:
        if type(name) is not str:
            return True
        unique = getattr(self._knowledge, "unique_names", False) and is_named(name)
        others: Any = (fact.object for fact in self._knowledge.match(name, SAME_AS, None))
        return unique or not any(_comes_before(other, name) for other in others)

    def _next_step(self, binding: Binding, waiting: list[int]) -> tuple[int, Iterator[Binding]]:
        """A computation that is ready, or else the pattern that the fewest facts fit."""
        patterns = [at for at in waiting if at not in self._inputs]
        for at in waiting:
            if at in self._inputs and all(each in binding for each in self._inputs[at]):
                return at, self._extend(at, binding)
        if len(patterns) == 1:
            return patterns[0], self._extend(patterns[0], binding)

        def promise(at: int) -> tuple[bool, int]:
            unknown = [each not in binding for each in visible([self._atoms[at]])]
            return bool(unknown) and all(unknown), sum(unknown)

        chosen: list[tuple[int, Iterator[Binding]]] = []
        fewest = _LOOK_AHEAD
        for at in sorted(patterns, key=promise):
            found = self._extend(at, binding)
            ahead = list(islice(found, fewest))
            if len(ahead) < fewest or not chosen:
                chosen.append((at, chain(ahead, found)))
                if (fewest := len(ahead)) <= 1:
                    break
        return chosen[-1]

    def _extend(self, at: int, binding: Binding) -> Iterator[Binding]:
        atom = self._atoms[at]
        wanted: Sequence[Any]
        rows: Any
        if isinstance(atom, ax.Fact):
            wanted, rows = atom, self._facts(substitute(atom, binding))
        elif isinstance(atom, ax.Builtin):
            wanted = atom.arguments
            known: Any = zip(wanted, staging.known_arguments(atom, self._inputs[at]), strict=True)
            inputs = tuple(binding.get(each, each) if is_in else None for each, is_in in known)
            rows = staging.definition_of(atom).solve(inputs)
        elif atom.result is None:
            found = next(self._inner[at].solutions(binding), None)
            wanted, rows = (), [()] if found is None else []
        else:
            result = _total(atom, self._inner[at].distinct(binding))
            fits = type(atom.result) is Variable or term(atom.result) == term(result)
            wanted, rows = (atom.result,), [(result,)] if fits and result else []
        places = [(place, each) for place, each in enumerate(wanted) if type(each) is Variable]
        spend(_STEPS_PER_ATOM)
        for row in rows:
            spend(_STEPS_PER_VALUE * (len(binding) + len(places)))
            more = binding.copy()
            if all(term(more.setdefault(v, row[place])) == term(row[place]) for place, v in places):
                yield more

    def _facts(self, pattern: ax.Fact) -> Iterator[ax.Fact]:
        knowledge = self._knowledge
        asked: Any = [None if type(part) is Variable else part for part in pattern]
        subject, predicate, value = asked
        if type(subject) is Literal:
            if predicate == TYPE and value is not None and knowledge.holds(pattern):
                yield pattern
        elif predicate == SAME_AS and None in (subject, value):  # as in a rule, each is itself
            known = value if subject is None else subject
            names = knowledge.individuals() if known is None else [known]
            yield from (ax.Fact(name, SAME_AS, name) for name in names if type(name) is str)
            yield from knowledge.match(*asked)
        elif type(predicate) is not Literal:
            yield from knowledge.match(*asked)


def _comes_before(name: str, other: str) -> bool:
    """The order among the names of one individual. An anonymous one comes last."""
    return (not is_named(name), name) < (not is_named(other), other)
