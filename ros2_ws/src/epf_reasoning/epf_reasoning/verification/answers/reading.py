"""Clauses are read as if every verdict held. What each then claims is held to its true status."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from epf_reasoning.language.english.tokenizer import Token
from epf_reasoning.language.generation.answers.totals import gathered_property
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Aggregate, Atom, Axiom, Builtin, Fact
from epf_reasoning.model.grounds import Grounds, Status, Tally, Verdict
from epf_reasoning.model.iris import THING, TYPE
from epf_reasoning.model.proofs import Justification, Proof, Step
from epf_reasoning.model.signature import individuals_in_classes
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.verification.grammar import pronouns
from epf_reasoning.verification.grammar.clauses.subjects import as_subject
from epf_reasoning.verification.grammar.nouns import mention, noun_phrase
from epf_reasoning.verification.grammar.state import Reading, Said, State, Things
from epf_reasoning.verification.proof.given_facts import Known

_ANYTHING = Variable("anything")
_REFUSALS = {
    "holds": "this does not hold",
    "barred": "this is not known to be false",
    "unknown": "this is not one of the things that are unknown",
}


class Sayable(Known):
    """Every atom of some grounds, whatever its status, so that the grammar has words for it."""

    def __init__(self, grounds: Grounds) -> None:
        self.grounds = grounds
        atoms = list(dict.fromkeys(x for verdict in grounds.verdicts for x in _atoms(verdict)))
        facts = (atom for atom in atoms if isinstance(atom, Fact) and isinstance(atom.subject, str))
        topic = next(facts, Fact(_ANYTHING, TYPE, THING))
        steps = tuple(Proof(atom, Step.GIVEN) for atom in atoms)
        held = (verdict.about for verdict in grounds.verdicts if verdict.status == "holds")
        axioms = tuple(about for about in held if not isinstance(about, Atom | Tally))
        proof = Proof(topic, Step.GIVEN, premises=steps)
        self.justification = Justification(topic, axioms, proof, grounds.context)
        super().__init__(self.justification)
        self.failing: dict[Atom | Axiom, Status] = {
            alike: verdict.status
            for verdict in sorted(grounds.verdicts, key=lambda each: each.status == "barred")
            if verdict.status != "holds" and not isinstance(verdict.about, Tally)
            for alike in self.entailed([verdict.about])
        }
        """The status of each atom that does not hold."""

    def support(self, atom: Atom) -> frozenset[Atom | Axiom]:
        """No clause gives its own reasons here; `sentences.py` reads those."""
        return frozenset()

    def comparisons(self, pair: set[Hashable]) -> Iterator[Builtin]:
        """Only the comparisons that hold."""
        return (atom for atom in super().comparisons(pair) if atom not in self.failing)

    def _unfold(self, fact: Fact, subject: str) -> Iterator[Fact]:
        """A class that fails says nothing of its parts."""
        return iter(())


class AnswerReading(Reading):
    """A text about some grounds."""

    known: Sayable

    def verdicts(self, status: Status) -> Iterator[Verdict]:
        """The verdicts with this status."""
        return (verdict for verdict in self.known.grounds.verdicts if verdict.status == status)

    def settle(self, ends: Iterable[State], verdict: Verdict) -> Iterator[State]:
        """The states after a statement that gives this verdict, if all that it presumes holds."""
        for end in ends:
            yield from (told(s, Said((stated_by(verdict),))) for s in self.check(end, "holds"))

    def check(self, s: State, status: Status) -> Iterator[State]:
        """The state, if the statement just read has this status and all that it presumes holds."""
        failing = {atom for atom in s.claimed if atom in self.known.failing}
        main = [said for said in s.said if said.main]
        if status == "holds":
            right = not failing
        else:
            meant = {x for said in main for x in (*said.atoms, *said.ties, *said.naming)}
            # What is false does not follow either, so it may be called unknown.
            fitting = all(self.known.failing[atom] in (status, "barred") for atom in failing)
            right = len(main) == 1 and bool(failing) and failing <= meant and fitting
        if right:
            yield s._replace(claimed=frozenset())
        else:
            self.refuse(s, _REFUSALS[status])

    def with_words(self, start: int, stop: int, words: Sequence[str]) -> "AnswerReading":
        """A reading of the same text, with other words in the place of some."""
        place = self.tokens[start]
        fresh = [Token(word, place.start, place.end) for word in words]
        tokens = [*self.tokens[:start], *fresh, *self.tokens[stop:]]
        other = AnswerReading(
            tokens, self.known, self.vocabulary, self.theory, self.speaker, self.nested
        )
        other.steps_left = self.steps_left
        return other


def told(s: State, said: Said) -> State:
    """The state in which the listener has learnt these atoms."""
    return s._replace(stated=s.stated | {*said.atoms}, said=(*s.said, said))


def stated_by(verdict: Verdict) -> Atom | Axiom:
    """What stands for a verdict among the things stated. For a tally, that is its pattern."""
    return verdict.about.pattern if isinstance(verdict.about, Tally) else verdict.about


def subject(r: Reading, s: State, thing: object) -> Iterator[State]:
    """A subject that stands for just this individual."""
    s = s._replace(clause=s.pos)
    found = list(noun_phrase(r, s)) if r.at(s) not in ("it", "them", "him", "me") else []
    for after, each in pronouns.subjective(r, s):
        found += () if each.rivals else [mention(r, after, each.things)]
    return (as_subject(end, s, things) for end, things in found if is_just(things, thing))


def is_just(things: Things, thing: object) -> bool:
    """Whether a noun phrase stands for this individual alone."""
    return things.members == (thing,)


def _atoms(verdict: Verdict) -> Iterator[Atom]:
    """What a verdict needs words for."""
    about = verdict.about
    classes: list[ex.Expression] = []
    if isinstance(about, Tally):
        classes = [*(kind.cls for kind in about.kinds), about.among or THING, *listed_class(about)]
    elif isinstance(about, Aggregate):
        # The property that gives a total its unit must be known to be a measure.
        if isinstance(about.result, Literal) and (prop := gathered_property(about)):
            yield Fact(_ANYTHING, TYPE, ex.HasValue(prop, about.result))
        facts = (atom for atom in about.atoms if isinstance(atom, Fact) and atom.predicate != TYPE)
        yield from (Fact(x, TYPE, THING) for fact in facts for x in fact[::2] if isinstance(x, str))
    elif isinstance(about, Atom):
        yield about
        if isinstance(about, Fact) and isinstance(about.subject, str):
            yield Fact(about.subject, TYPE, THING)
    yield from (Fact(_ANYTHING, TYPE, cls) for cls in classes)
    described = classes if isinstance(about, Tally) else about
    yield from (Fact(thing, TYPE, THING) for thing in individuals_in_classes(described))


def listed_class(tally: Tally) -> Iterator[ex.Expression]:
    """The class of the things that fit a tally's pattern, if it has just one variable."""
    match tally.pattern:
        case Fact(Variable(), str(prop), cls) if prop == TYPE:
            if not isinstance(cls, Variable | Literal):
                yield cls
        case Fact(Variable(), str(prop), str() | Literal() as value):
            yield ex.HasValue(prop, value)
        case Fact(str(thing), str(prop), Variable()) if prop != TYPE:
            yield ex.HasValue(ex.Inverse(prop), thing)
