"""Whether a text is a right explanation of a justification."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from epf_reasoning.language.english.tokenizer import tokenize
from epf_reasoning.model.axioms import Atom
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.speech import Problem, Verification
from epf_reasoning.model.terms import local_name
from epf_reasoning.traversal import unique
from epf_reasoning.verification import coverage
from epf_reasoning.verification.apologies import apology
from epf_reasoning.verification.grammar.sentences import NESTED, sentence
from epf_reasoning.verification.grammar.state import OutOfSteps, Reading, State
from epf_reasoning.verification.grammar.wordings import Vocabulary
from epf_reasoning.verification.proof.first_order import Theory
from epf_reasoning.verification.proof.given_facts import Known

MAX_CHARACTERS = 50_000
MAX_TOKENS_IN_A_SENTENCE = 500
STEPS_FOR_A_SENTENCE = 20_000
STEPS_FOR_A_TEXT = 200_000
STEPS_FOR_EACH_FACT = 50
"""Added to both limits for each step of the proof, since a word may name any of them."""
MAX_READINGS = 12
"""How many readings of the text so far are carried into the next sentence."""

_STOPS = (".", "!", "?")
_SHOWN = 200


@dataclass
class _Result:
    """The readings of a whole text, and its problems, each with the offset where it starts."""

    reading: Reading
    states: list[State] = field(default_factory=lambda: [State()])
    problems: list[tuple[int, Problem]] = field(default_factory=list)


class Verifier:
    """Reads texts about one justification. One thread at a time may use it."""

    def __init__(
        self,
        justification: Justification,
        *,
        speaker: str | None = None,
        known: Known | None = None,
    ) -> None:
        self._speaker = speaker
        self._known = known or Known(justification)
        self._vocabulary = Vocabulary(justification, self._known)
        self._theory = Theory(justification)
        self._starts: dict[str, list[State]] = {"": [State()]}
        """The readings of texts that had no problem, from which a longer text goes on."""

    def verify(self, text: str) -> Verification:
        """Whether the text states the conclusion, and all that it says is proved."""
        if len(text) > MAX_CHARACTERS:
            return Verification(False, 0.0, (_too_long(text),))
        result = self._read(text)
        problems = [problem for _, problem in result.problems]
        best = max(result.states, key=lambda state: (self._concludes(state), len(state.claimed)))
        if not self._concludes(best) and not any(start == 0 for start, _ in result.problems):
            problems.insert(0, Problem(text.strip()[:_SHOWN], "the conclusion is not stated"))
        problems = problems or self._unproved(text, best)
        share = self._completeness(result.reading, best)
        return Verification(not problems, share, tuple(problems))

    def check_sentence(
        self, text: str, before: Sequence[str], must_state: Sequence[Atom] = ()
    ) -> tuple[Problem, ...]:
        """The problems of some sentences that follow `before`; a fact left unsaid is one."""
        lead = "".join(f"{_closed(each)} " for each in before)
        if len(lead) + len(text) > MAX_CHARACTERS:
            return (_too_long(text),)
        if not any(character.isalnum() for character in text):
            return (Problem(text, "it says nothing"),)
        result = self._read(lead + text)
        if problems := [problem for start, problem in result.problems if start >= len(lead)]:
            return tuple(problems)

        def missing(state: State) -> list[Atom]:
            stated = self._known.entailed(state.stated)
            return [
                atom
                for atom in must_state
                if not coverage.is_stated(self._known, atom, stated)
                or (atom == self._known.fact and not state.concluded)
            ]

        best = min(result.states, key=lambda state: len(missing(state)))
        dropped = [Problem(text, f"it does not state {atom}") for atom in missing(best)]
        return tuple(dropped or self._unproved(text, best))

    def _reading(self, text: str) -> Reading:
        tokens = tokenize(text)
        return Reading(tokens, self._known, self._vocabulary, self._theory, self._speaker, NESTED)

    def _sentence(self, r: Reading, s: State) -> Iterator[State]:
        yield from sentence(r, s)
        for end, status in apology(r, s):
            if status in (None, "holds"):
                yield end._replace(concluded=end.concluded or status is not None)

    def _concludes(self, state: State) -> bool:
        return state.concluded

    def _completeness(self, r: Reading, state: State) -> float:
        return coverage.completeness(r, state)

    def _unproved(self, text: str, state: State) -> list[Problem]:
        claims = sorted(state.claimed, key=repr)
        if self._theory.proves(claims):
            return []
        failed = [claim for claim in claims if not self._theory.proves([claim])] or claims
        return [Problem(text.strip()[:_SHOWN], f"the prover cannot prove {failed[0]}")]

    def _read(self, text: str) -> _Result:
        r = self._reading(text)
        tokens = r.tokens
        prefix = max((p for p in self._starts if _continues(text, p)), key=len)
        result = _Result(r, self._starts[prefix])
        for_the_proof = STEPS_FOR_EACH_FACT * len(self._known.steps)
        budget = STEPS_FOR_A_TEXT + for_the_proof
        for_a_sentence = STEPS_FOR_A_SENTENCE + for_the_proof
        while (start := min(state.pos for state in result.states)) < len(tokens):
            too_long = _end_of_sentence(r, start) - start > MAX_TOKENS_IN_A_SENTENCE
            r.steps_left = granted = 0 if too_long else min(for_a_sentence, budget)
            r.furthest, r.refusal = start, (start, -1, "")
            current = [state for state in result.states if state.pos == start]
            ahead = [state for state in result.states if state.pos > start]
            found, whole = _collect(s for each in current for s in self._sentence(r, each))
            budget -= granted - r.steps_left
            result.states = [*found, *ahead]
            if not result.states:
                stop = (
                    _end_of_sentence(r, max(start, r.furthest - 1)) if budget > 0 else len(tokens)
                )
                problem = self._problem(text, r, start, stop, whole)
                result.problems.append((tokens[start].start if start else 0, problem))
                result.states = [current[0]._replace(pos=stop, said=())]
        if not result.problems and tokens and tokens[-1].word in _STOPS:
            self._starts[text.rstrip()] = result.states
        return result

    def _problem(self, text: str, r: Reading, start: int, stop: int, whole: bool) -> Problem:
        def span(first: int, last: int) -> str:
            first = min(first, len(r.tokens) - 1)
            last = min(max(last, first + 1), len(r.tokens))
            return text[r.tokens[first].start : r.tokens[last - 1].end].strip(" ,")[:_SHOWN]

        if not whole:
            return Problem(span(start, stop), "this is too long or too tangled to read")
        if leak := self._leak(text, r, stop):
            return Problem(leak, "this is an identifier, not a word for a listener")
        first, last, reason = r.refusal
        if last >= r.furthest:
            return Problem(span(first, last), reason)
        if r.word(r.furthest) in (*_STOPS, ""):
            return Problem(span(start, stop), "this cannot be read as a whole sentence")
        marks = (pos for pos in range(r.furthest + 1, stop) if r.word(pos) in (",", *_STOPS))
        reason = "this cannot be read as a claim that the justification supports"
        return Problem(span(r.furthest, next(marks, stop)), reason)

    def _leak(self, text: str, r: Reading, stop: int) -> str:
        """The identifier at which reading stopped, if it stopped at one."""
        for token in r.tokens[max(0, r.furthest - 3) : min(stop, r.furthest + 2)]:
            for individual in self._known.individuals:
                name = local_name(individual)
                end = token.start + len(name)
                stands = text.startswith(name, token.start) and not text[end : end + 1].isalnum()
                reached = r.furthest < len(r.tokens) and end > r.tokens[r.furthest].start
                if stands and reached and name not in ("a", "an", "the"):
                    return name
        return ""


def _collect(readings: Iterator[State]) -> tuple[list[State], bool]:
    """The first few readings of a sentence, and whether the search for them ran to its end."""
    found: list[State] = []
    try:
        found.extend(islice(unique(readings), MAX_READINGS))
    except (OutOfSteps, RecursionError):
        return found, False
    return found, True


def _end_of_sentence(r: Reading, start: int) -> int:
    stops = (pos + 1 for pos in range(start, len(r.tokens)) if r.word(pos) in _STOPS)
    return next(stops, len(r.tokens))


def _continues(text: str, prefix: str) -> bool:
    return not prefix or (text.startswith(prefix) and not text[len(prefix) :][:1].strip())


def _closed(text: str) -> str:
    text = text.strip()
    return text if text.rstrip('"”').endswith(_STOPS) else f"{text}."


def _too_long(text: str) -> Problem:
    return Problem(text[:_SHOWN], f"the text is longer than {MAX_CHARACTERS:,} characters")
