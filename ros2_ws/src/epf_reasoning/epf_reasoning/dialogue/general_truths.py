"""The answer to a question about classes, such as `Seadrone SubClassOf owl:Nothing`."""

from epf_reasoning.knowledge.class_axioms import CAVEAT
from epf_reasoning.knowledge.state import State
from epf_reasoning.language.english.words import join_clauses, sentence
from epf_reasoning.language.generation.general_truths import Laws
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model import axioms as ax
from epf_reasoning.model.findings import Finding, Passage
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Context, Justification, Proof, Step
from epf_reasoning.model.render import render
from epf_reasoning.model.signature import entities
from epf_reasoning.model.speech import Problem, Sentence, Verification
from epf_reasoning.reasoner.entails.general_truths import GeneralTruths, needed_parts, parts_of
from epf_reasoning.verification.verify import Verifier

_NO_WORDS = "I can't put that into words"


def consider(state: State, claim: ax.ClassAxiom) -> Finding:
    """Whether the claim follows, and why. Each clause is read back against its own axiom."""
    found = GeneralTruths(state.reasoner).justifications(claim, 1)
    axioms = found[0] if found else ()
    context = state.reasoner.context(n for axiom in (claim, *axioms) for n in entities(axiom))
    conclusion = [_clause(part, context) for part in parts_of(claim)]
    reasons = [_clause(part, context) for part in needed_parts(claim, axioms)]
    notices = [] if found else [CAVEAT]
    if not all(conclusion):
        texts = [f"{'that follows' if found else 'that is not known'}, but {_NO_WORDS}"]
    elif not found:
        texts = [f"I don't know that {join_clauses(conclusion)}"]
    elif axioms in ((), (claim,)):
        texts = [join_clauses(conclusion), "I was told so" if axioms else "that is always so"]
    elif all(reasons):
        texts = [f"{join_clauses(conclusion)}, because {join_clauses(reasons)}"]
    else:
        texts = [join_clauses(conclusion), *filter(None, reasons)]
        texts.append("that also rests on axioms that I can't put into words")
    if not all(conclusion + reasons):
        notices.append("fallback: not every axiom could be worded; see the justification")
    fact = render(claim, state.names.short)
    problems = () if all(conclusion) else (Problem(fact, "the conclusion is not stated"),)
    share = sum(map(bool, conclusion + reasons)) / len(conclusion + reasons)
    spoken = tuple(Sentence(sentence(text)) for text in texts)
    return Finding(
        fact,
        bool(found),
        passages=(Passage(spoken, Verification(not problems, share, problems)),),
        axioms=tuple(render(axiom, state.names.short) for axiom in axioms),
        missing=() if found else (fact,),
        notices=tuple(notices),
        status="holds" if found else "unknown",
    )


def _clause(axiom: ax.Axiom, context: Context) -> str:
    """The axiom in words; empty if it has none, or they are not read back as that axiom."""
    if not (text := Laws(Lexicon.of(context)).clause(axiom)):
        return ""
    # The reader knows only the words of a justification, so each class is given a member.
    classes = axiom.classes if isinstance(axiom, ax.DisjointClasses) else ()
    members = [ax.Fact(f"_:member{n}", TYPE, cls) for n, cls in enumerate(classes)]
    fact = ax.Fact("_:thing", TYPE, "urn:epf:name#Thing")
    grounds = Justification(
        fact, (fact, *members, axiom), Proof(fact, Step.ASSERTED, fact), context
    )
    return "" if Verifier(grounds).check_sentence(sentence(text), ()) else text
