"""A natural order for the reasons of an inference whose rule was not supplied."""

import re
from collections.abc import Sequence

from epf_reasoning.model.axioms import Builtin, Fact
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Proof, Step
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.model.values import value_of


def arrange(fact: Fact, reasons: Sequence[Proof], comparisons: Sequence[Builtin]) -> list[Proof]:
    """The reasons about the subject, those about the object, what joins them, then comparisons.

    Each comparison follows the facts that carry its arguments, and has them as its premises, in
    the order of its arguments. The result does not depend on the order of `reasons`.
    """
    ordered = _by_individual(fact, reasons)
    carried = {id(step): step for reason in ordered for step in reason.walk() if _value(step)}
    taken: set[int] = set()
    tail: list[Proof] = []
    for comparison in comparisons:
        carriers = _carriers(comparison, list(carried.values()), ordered, taken)
        tail += (carrier for carrier in carriers if id(carrier) not in taken)
        tail.append(Proof(comparison, Step.COMPUTED, premises=tuple(carriers)))
        taken.update(map(id, carriers))
    return [reason for reason in ordered if id(reason) not in taken] + tail


def _ends(proof: Proof) -> tuple[str, ...]:
    """The individuals that the conclusion is about."""
    return _individuals(proof.conclusion) if isinstance(proof.conclusion, Fact) else ()


def _individuals(fact: Fact) -> tuple[str, ...]:
    return tuple(term for term in fact.ends if isinstance(term, str))


def _by_individual(fact: Fact, reasons: Sequence[Proof]) -> list[Proof]:
    """Depth first from each individual of the fact: what it is, its values, then its links."""
    about: dict[str, list[Proof]] = {}
    for reason in reasons:
        for individual in _ends(reason):
            about.setdefault(individual, []).append(reason)
    weight = {
        individual: sum(len(list(reason.walk())) for reason in own)
        for individual, own in about.items()
    }
    anchors = _individuals(fact)
    ordered: dict[int, Proof] = {}

    def rank(individual: str, reason: Proof) -> tuple[int, bool, bool, int, str]:
        ends, said = _ends(reason), reason.conclusion
        is_class = isinstance(said, Fact) and said.predicate == TYPE
        beyond = sum(weight[end] for end in ends if end != individual)
        return len(ends), not is_class, ends[0] != individual, -beyond, str(said)

    def visit(start: str, avoid: Sequence[str] = ()) -> None:
        seen = {start}
        stack = sorted(about.get(start, ()), key=lambda reason: rank(start, reason), reverse=True)
        while stack:
            reason = stack.pop()
            if id(reason) in ordered or any(end in avoid for end in _ends(reason)):
                continue
            ordered[id(reason)] = reason
            for end in set(_ends(reason)) - seen:
                seen.add(end)
                stack += sorted(about[end], key=lambda own: rank(end, own), reverse=True)

    for anchor in anchors:
        visit(anchor, avoid=[other for other in anchors if other != anchor])
    for anchor in anchors:
        visit(anchor)
    mentioned = [end for done in ordered.values() for step in done.walk() for end in _ends(step)]
    for individual in dict.fromkeys([*mentioned, *sorted(about)]):
        visit(individual)
    return list(ordered.values())


def _value(proof: Proof) -> Literal | None:
    said = proof.conclusion
    return said.object if isinstance(said, Fact) and isinstance(said.object, Literal) else None


def _words(proof: Proof) -> set[str]:
    assert isinstance(proof.conclusion, Fact)
    name = local_name(proof.conclusion.predicate)
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+", name)}


def _carriers(
    comparison: Builtin, facts: Sequence[Proof], top: Sequence[Proof], taken: set[int]
) -> list[Proof]:
    """A different fact for each argument that one carries; a threshold has none.

    Among facts with one value, the best serves no other purpose, and has a property named like
    that of another argument: a width is compared with a width.
    """
    options = [
        [fact for fact in facts if (own := _value(fact)) and value_of(own) == value_of(argument)]
        for argument in comparison.arguments
        if isinstance(argument, Literal)
    ]
    spare = set(map(id, top)) - taken
    chosen: list[Proof] = []
    for candidates in options:
        partners = [fact for others in options if others is not candidates for fact in others]

        def merit(fact: Proof, partners: Sequence[Proof] = partners) -> tuple[bool, int]:
            alike = (len(_words(fact) & _words(other)) for other in partners if other is not fact)
            return id(fact) in spare, max(alike, default=0)

        if free := [fact for fact in candidates if all(fact is not other for other in chosen)]:
            chosen.append(max(free, key=merit))
    return chosen
