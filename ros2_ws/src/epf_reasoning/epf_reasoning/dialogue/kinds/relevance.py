"""What the rules are about: the facts that they look at, and the changes worth telling."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice, product
from typing import Any

from epf_reasoning.dialogue.pipeline import Reasoning
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Fact, PropertyChain, Rule
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.model.variables import every_atom
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.matching import solutions

MAX_TOLD = 4
MAX_CASES = 2000


def term_of(fact: Fact) -> object:
    """The class or the property that a fact is about."""
    return fact.object if fact.predicate == TYPE else fact.predicate


def rules_of(reasoning: Reasoning) -> list[Rule]:
    """The rules, in the order of the files."""
    return [axiom for axiom in reasoning.state.reasoner.schema if isinstance(axiom, Rule)]


def concluded_terms(reasoning: Reasoning) -> set[object]:
    """The classes and properties that rules conclude."""
    heads = (atom for rule in rules_of(reasoning) for atom in rule.head)
    return {term_of(atom) for atom in heads if isinstance(atom, Fact)}


def cases(reasoning: Reasoning, pattern: Fact) -> Iterator[Fact]:
    """The facts that fit a pattern and are in question: about things that a rule for it looks at.

    Those have the classes and the properties that the rule asks for, with whatever values.
    """
    reasoner = reasoning.state.reasoner
    chained = (axiom.sup for axiom in reasoner.schema if isinstance(axiom, PropertyChain))
    derived = concluded_terms(reasoning).union(chained)
    for rule in rules_of(reasoning):
        given = [a for a in rule.body if isinstance(a, Fact) and term_of(a) not in derived]
        for head in (
            a for a in rule.head if isinstance(a, Fact) and term_of(a) == term_of(pattern)
        ):
            subjects, objects = (
                _fillers(reasoner, end, given) if isinstance(wanted, Variable) else [wanted]
                for end, wanted in zip(head[::2], pattern[::2], strict=True)
            )
            pairs = islice(product(subjects, objects), MAX_CASES)
            for one, other in pairs:
                if isinstance(one, str) and one != other:
                    yield Fact(one, pattern.predicate, other)


def _fillers(reasoner: Reasoner, end: Any, atoms: list[Fact]) -> list[Any]:
    if not isinstance(end, Variable):
        return [end]
    own = [
        atom._replace(object=Variable(f" {at}")) if isinstance(atom.object, Literal) else atom
        for at, atom in enumerate(atoms)
        if end in atom[::2]
    ]
    found = islice(solutions(reasoner, own), MAX_CASES) if own else ()
    return sorted({binding[end] for binding in found}, key=repr)


def worth_telling(
    reasoning: Reasoning, came: Iterable[Fact], went: Iterable[Fact], causes: Collection[object]
) -> list[tuple[Fact, bool]]:
    """The facts that came (True) or went, other than the causes, the most telling first.

    What rules conclude hides the rest, and a rule's last word comes before the steps to it.
    """
    rules, speaker = rules_of(reasoning), reasoning.speaker
    concluded = concluded_terms(reasoning)
    used = {term_of(a) for rule in rules for a in every_atom(rule.body) if isinstance(a, Fact)}
    came = list(came)
    renewed = {fact[:2] for fact in came if isinstance(fact.object, Literal)}
    found = [(fact, True) for fact in came]
    found += ((fact, False) for fact in went if fact[:2] not in renewed)
    found = [
        (fact, holds)
        for fact, holds in found
        if fact not in causes
        and isinstance(fact.object, str | Literal)
        and term_of(fact) not in (THING, SAME_AS, DIFFERENT_FROM)
        and not values.is_ill_typed(fact.object)
    ]
    found = [each for each in found if term_of(each[0]) in concluded] or found
    return sorted(
        found, key=lambda each: (term_of(each[0]) in used, each[0].subject != speaker, repr(each))
    )
