"""Whether a text says just what some grounds allow, and states their conclusions."""

from collections.abc import Collection, Iterator

from epf_reasoning.language.english.tables import PREPOSITIONS
from epf_reasoning.language.english.tokenizer import Token, tokenize
from epf_reasoning.model.axioms import Atom, Axiom, Fact
from epf_reasoning.model.grounds import Grounds, Tally, Verdict
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.speech import Problem
from epf_reasoning.model.terms import Literal
from epf_reasoning.verification.answers import sentences
from epf_reasoning.verification.answers.reading import AnswerReading, Sayable, stated_by
from epf_reasoning.verification.apologies import apology
from epf_reasoning.verification.grammar.sentences import NESTED
from epf_reasoning.verification.grammar.state import Reading, State
from epf_reasoning.verification.verify import Verifier


class AnswerVerifier(Verifier):
    """Reads texts about one set of grounds. One thread at a time may use it."""

    def __init__(self, grounds: Grounds, *, speaker: str | None = None) -> None:
        self._grounds = grounds
        known = Sayable(grounds)
        super().__init__(known.justification, speaker=speaker, known=known)

    def _reading(self, text: str) -> Reading:
        tokens = list(_without_stress(tokenize(text)))
        return AnswerReading(
            tokens, self._known, self._vocabulary, self._theory, self._speaker, NESTED
        )

    def _sentence(self, r: Reading, s: State) -> Iterator[State]:
        assert isinstance(r, AnswerReading)
        yield from sentences.sentence(r, s)
        for end, status in apology(r, s):
            meant = [each for each in self._grounds.conclusions if each.status == status]
            if status is None or meant:
                facts = (each for each in meant if not isinstance(each.about, Tally))
                yield end._replace(stated=end.stated.union(map(stated_by, facts)))

    def _stated(self, state: State) -> set[Atom | Axiom]:
        """What the text tells. One of several books is not listed by giving "the shelf" a name."""
        stated, heard = self._known.entailed(state.stated), {*state.seen, self._speaker}
        for verdict in self._grounds.conclusions:
            if isinstance(tally := verdict.about, Tally) and tally.count > 1:
                place = tally.pattern.asked_place
                facts = (each for each in verdict.reasons if isinstance(each, Fact))
                stated -= {fact for fact in facts if fact[place] not in heard}
        return stated

    def _concludes(self, state: State) -> bool:
        """A "no" must be said outright; a list is also stated by stating each of its facts."""
        stated = self._stated(state)
        wanted = self._grounds.conclusions
        if not wanted:
            return any(stated_by(each) in stated for each in self._grounds.support)
        return all(
            sentences.is_told(each, stated)
            if isinstance(each.about, Tally)
            else each.about in stated or _is_contradicted(each, stated)
            for each in wanted
        )

    def _completeness(self, r: Reading, state: State) -> float:
        """The share that the text tells of the conclusions, and of the conditions that fail."""
        stated = self._stated(state)
        failing = {each for each in self._grounds.support if each.status != "holds"}
        wanted = {*self._grounds.conclusions, *failing}
        if not wanted:
            return float(self._concludes(state))
        return sum(sentences.is_told(each, stated) for each in wanted) / len(wanted)

    def _unproved(self, text: str, state: State) -> list[Problem]:
        """Each claim has been looked up among verdicts that the reasoner gave."""
        return []


def verifier_of(grounds: Grounds | Justification, speaker: str | None) -> Verifier:
    """The reader of texts about these grounds."""
    if isinstance(grounds, Grounds):
        return AnswerVerifier(grounds, speaker=speaker)
    return Verifier(grounds, speaker=speaker)


def _is_contradicted(verdict: Verdict, stated: Collection[Atom | Axiom]) -> bool:
    """Whether a false fact's property is stated to have another value: "it is not open"."""
    fact = verdict.about
    if verdict.status != "barred" or not isinstance(fact, Fact) or fact.predicate == TYPE:
        return False
    others = (each for each in verdict.reasons if isinstance(each, Fact) and each[:2] == fact[:2])
    return any(isinstance(each.object, Literal) and each in stated for each in others)


def _without_stress(tokens: list[Token]) -> Iterator[Token]:
    """The tokens without the "only" of "opens only to 71 mm", which adds no claim."""
    for token, following in zip(tokens, [*(each.word for each in tokens[1:]), ""], strict=False):
        if not (token.word == "only" and following in PREPOSITIONS):
            yield token
