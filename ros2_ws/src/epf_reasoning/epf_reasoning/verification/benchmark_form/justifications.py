"""Reads and writes a justification posed as `-Inference : … -Justifications : … [-Rule : …]`.

A posed question is a flat list. Reading rebuilds the proof that the list stands for.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from epf_reasoning.model.axioms import (
    Annotation,
    Atom,
    Axiom,
    Builtin,
    Declaration,
    EquivalentClasses,
    Fact,
    Rule,
    SubClassOf,
)
from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, THING, TYPE
from epf_reasoning.model.proofs import Context, Justification, Proof, Step
from epf_reasoning.model.render import Namer, render
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Variable, local_name
from epf_reasoning.ontology.names import Names
from epf_reasoning.ontology.notation import statements
from epf_reasoning.reasoner.builtins import registry
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.verification.benchmark_form.reason_order import arrange
from epf_reasoning.verification.benchmark_form.sections import Sections, split

MAX_ITEMS = 300

_T = TypeVar("_T")


def read_posed(text: str) -> Justification:
    """The justification that a posed question stands for."""
    return read_sections(split(text))


def read_sections(sections: Sections) -> Justification:
    """The justification that some statements make up, whatever their order.

    The root of the proof is the rule, where it is supplied and accounts for every item. Otherwise
    it is a GIVEN step over the conclusions that the items lead to. A listed fact that follows from
    the other items is a step of the proof, not one of its axioms.
    """
    fact, items, comparisons = _parse(sections)
    for comparison in comparisons:
        _check(comparison)
    if items != [fact]:
        items = [item for item in items if item != fact]
    reasoner = _reasoner(items)
    items = _mend_definitions(reasoner, items)
    restated = _retract_restated(reasoner, items)
    axioms = [item for item in items if item not in restated]
    try:
        proof = _prove(reasoner, fact, axioms, restated, comparisons)
        used = [step.axiom for step in proof.premises_first() if step.axiom is not None]
    except RecursionError:
        raise LimitError("the justifications form too long a chain") from None
    logical = [axiom for axiom in axioms if not isinstance(axiom, Annotation | Declaration)]
    kept = tuple(dict.fromkeys([*used, *logical]))
    return Justification(fact, kept, proof, _context(reasoner, (fact, *kept)))


def listed_items(justification: Justification) -> list[Axiom | Builtin]:
    """The axioms and comparisons, as a question lists them: in the order of the rule's body."""
    root = justification.proof
    found: list[Axiom | Builtin] = []
    for step in root.premises_first():
        if isinstance(step.conclusion, Builtin):
            found.append(step.conclusion)
        elif step.axiom is not None:
            found.append(step.axiom)
    rule = root.axiom if isinstance(root.axiom, Rule) else None
    return [item for item in dict.fromkeys([*found, *justification.axioms]) if item != rule]


def write_posed(
    fact: Fact, items: Iterable[Axiom | Builtin], rule: Rule | None, name: Namer = local_name
) -> str:
    """The text of a posed question."""
    listed = ", ".join(render(item, name) for item in items)
    text = f"-Inference : {render(fact, name)}\n-Justifications : {listed}."
    return f"{text}\n-Rule : {render(rule, name)}." if rule else text


def _parse(sections: Sections) -> tuple[Fact, list[Axiom], list[Builtin]]:
    """The inference, and the distinct axioms and comparisons in a canonical order."""
    if len({*sections.items, *sections.rules}) > MAX_ITEMS:
        raise LimitError(f"the question lists more than {MAX_ITEMS} items")
    names = Names.open()
    fact = _statement(sections.inference, statements.parse_axiom, names)
    if not isinstance(fact, Fact):
        raise EpfError(f'the inference "{sections.inference}" is not a fact about an individual')
    items: list[Axiom | Builtin] = [
        *(_statement(item, _item, names) for item in dict.fromkeys(sections.items)),
        *(_statement(rule, statements.parse_rule, names) for rule in sections.rules),
    ]
    for item in (fact, *items):
        terms = item.arguments if isinstance(item, Builtin) else item
        if isinstance(terms, tuple) and any(isinstance(term, Variable) for term in terms):
            raise EpfError(f'"{item}" has a variable; only a rule may')
    ordered = sorted(set(items), key=lambda item: (str(item), repr(item)))
    return (
        fact,
        [item for item in ordered if not isinstance(item, Builtin)],
        [item for item in ordered if isinstance(item, Builtin)],
    )


def _item(text: str, names: Names) -> Axiom | Builtin:
    """An axiom, or a comparison, which the notation reads only as an atom of a rule."""
    with suppress(EpfError):
        match statements.parse_rule(f"{text} ->", names).body if text.endswith(")") else ():
            case (Builtin() as comparison,):
                return comparison
    return statements.parse_axiom(text, names)


def _statement(text: str, parse: Callable[[str, Names], _T], names: Names) -> _T:
    try:
        return parse(text, names)
    except EpfError as error:
        shown = text if len(text) <= 60 else f"{text[:59]}…"
        raise type(error)(f'cannot read "{" ".join(shown.split())}": {error}') from None


def _check(comparison: Builtin) -> None:
    if registry.lookup(comparison.name) is None:
        raise EpfError(f'"{comparison}" uses an unknown built-in')
    if not registry.holds(comparison):
        raise EpfError(f'"{comparison}" is false, so it justifies nothing')


def _reasoner(items: Sequence[Axiom]) -> Reasoner:
    """Different names mean different things, unless the items say otherwise."""
    for unique_names in (True, False):
        if (reasoner := Reasoner(items, unique_names=unique_names)).consistent:
            return reasoner
    clash = ", ".join(map(str, reasoner.inconsistencies(1)[0].axioms))
    raise EpfError(f"the justifications contradict each other: {clash}")


def _mend_definitions(reasoner: Reasoner, items: list[Axiom]) -> list[Axiom]:
    """Read `C SubClassOf (expression)` as a definition, where it can serve in no other way.

    That is where C has no member, and an individual that has no class meets the expression.
    """
    mended = list(items)
    for index, item in enumerate(items):
        if not isinstance(item, SubClassOf) or isinstance(item.sup, str):
            continue
        if not isinstance(item.sub, str) or any(reasoner.match(None, TYPE, item.sub)):
            continue
        if any(
            all(known.object == THING for known in reasoner.match(individual, TYPE, None))
            and reasoner.holds(Fact(individual, TYPE, item.sup))
            for individual in list(reasoner.individuals())
        ):
            mended[index] = EquivalentClasses(item.sub, item.sup)
            reasoner.update(add=[mended[index]], remove=[item])
    return mended


def _retract_restated(reasoner: Reasoner, items: Sequence[Axiom]) -> list[Fact]:
    """Retract each fact that follows from the others, so that its proof uses those others."""
    restated = []
    facts = [item for item in items if isinstance(item, Fact)]
    for fact in sorted(facts, key=lambda fact: fact.predicate != TYPE):
        reasoner.update(remove=[fact])
        if reasoner.holds(fact):
            restated.append(fact)
        else:
            reasoner.update(add=[fact])
    return restated


def _prove(
    reasoner: Reasoner,
    fact: Fact,
    axioms: Sequence[Axiom],
    restated: Sequence[Fact],
    comparisons: Sequence[Builtin],
) -> Proof:
    shared: dict[Atom, Proof] = {}

    def share(proof: Proof) -> Proof:
        if proof.conclusion not in shared:
            premises = tuple(map(share, proof.premises))
            shared[proof.conclusion] = Proof(proof.conclusion, proof.step, proof.axiom, premises)
        return shared[proof.conclusion]

    def prove(wanted: Fact) -> Proof | None:
        if wanted in shared:
            return shared[wanted]
        if reasoner.is_asserted(wanted):
            return share(Proof(wanted, Step.ASSERTED, wanted))
        found = reasoner.justify(wanted)
        return share(found.proof) if found else None

    root = prove(fact)
    left: set[Axiom | Atom] = {*axioms, *restated, *comparisons}
    left -= _covered(root) if root else set()
    if root and not any(isinstance(item, Fact | Builtin) for item in left):
        return root
    facts = {*restated, *(axiom for axiom in axioms if isinstance(axiom, Fact))}
    facts |= {each for each in reasoner.facts() if _worth_stating(each)}
    proofs = [proof for each in sorted(facts - {fact}, key=str) if (proof := prove(each))]
    reasons = _cover([proof for proof in proofs if fact not in _covered(proof)], left, restated)
    unused = [comparison for comparison in comparisons if comparison in left]
    if root is None:
        rule = next((axiom for axiom in axioms if _concludes(axiom, fact)), None)
        return Proof(fact, Step.GIVEN, rule, tuple(arrange(fact, reasons, unused)))
    return Proof(fact, Step.GIVEN, root.axiom, (*root.premises, *arrange(fact, reasons, unused)))


def _worth_stating(fact: Fact) -> bool:
    return fact.object != THING and fact.predicate not in (SAME_AS, DIFFERENT_FROM)


def _concludes(axiom: Axiom, fact: Fact) -> bool:
    return isinstance(axiom, Rule) and any(
        isinstance(atom, Fact) and atom.predicate == fact.predicate for atom in axiom.head
    )


def _covered(proof: Proof) -> set[Axiom | Atom]:
    steps = list(proof.walk())
    return {*(step.conclusion for step in steps), *(step.axiom for step in steps if step.axiom)}


def _cover(
    proofs: Sequence[Proof], wanted: set[Axiom | Atom], restated: Sequence[Fact]
) -> list[Proof]:
    """Few proofs that between them use all of `wanted`, which is left holding the rest.

    Where two would do, the one that passes through a restated fact is meant, or else the one
    about the individual with more facts: of two grippers, the one with a weight limit.
    """
    subjects = [proof.conclusion.subject for proof in proofs if isinstance(proof.conclusion, Fact)]
    options = []
    for proof, subject in zip(proofs, subjects, strict=True):
        covered = _covered(proof)
        merit = len(covered.intersection(restated)), subjects.count(subject), -len(covered)
        options.append((proof, covered, merit))
    chosen = []
    while options := [option for option in options if option[1] & wanted]:
        proof, covered, _ = max(options, key=lambda option: (len(option[1] & wanted), option[2]))
        chosen.append(proof)
        wanted -= covered
    return chosen


def _context(reasoner: Reasoner, items: Sequence[Axiom]) -> Context:
    """Of an individual's classes, a listed one that few others share names it best."""
    context = reasoner.context(dict.fromkeys(name for item in items for name in entities(item)))
    members = Counter(fact.object for fact in context.classes)
    classes = sorted(context.classes, key=lambda fact: (fact not in items, members[fact.object]))
    return Context(tuple(classes), context.annotations)
