"""Lets the grammar's sentences through only once they are proved, and else says less."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from epf_reasoning.language.generation.answers.frames import framed
from epf_reasoning.language.generation.answers.plain import plain_sentences
from epf_reasoning.model.grounds import Account, Grounds, Status, Tally
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.speech import Sentence, Verification, text_of
from epf_reasoning.verification import apologies
from epf_reasoning.verification.answers.accounts import AccountVerifier
from epf_reasoning.verification.answers.verify import verifier_of
from epf_reasoning.verification.verify import Verifier

FALLBACK = "fallback: "
"""Starts the notice of each answer that is not given in the words first chosen."""
PLAIN = f"{FALLBACK}the answer is given in plain sentences"
UNWORDED = f"{FALLBACK}not all of the answer could be put into words"

MAX_PLAIN = 30
"""How many plain sentences are tried."""


class Proved(NamedTuple):
    """Sentences that may be spoken, and what reading just these back found."""

    sentences: tuple[Sentence, ...]
    verification: Verification
    notices: tuple[str, ...] = ()


def proved(
    drafts: Sequence[Sentence],
    grounds: Grounds | Justification,
    speaker: str | None,
    verifier: Verifier | None = None,
) -> Proved:
    """The drafts; else the plain sentences that pass; else a bare yes or no."""
    verifier = verifier or verifier_of(grounds, speaker)
    first = verifier.verify(text_of(drafts))
    if first.verified:
        return Proved(tuple(drafts), first)
    cause = f", since this wording failed the check: {first.problems[0]}"
    plain = list(islice(plain_sentences(grounds, speaker), MAX_PLAIN + 1))
    kept: list[Sentence] = []
    for each in plain[:MAX_PLAIN]:
        if not verifier.check_sentence(each.text, [sentence.text for sentence in kept]):
            kept.append(each)
    notice = PLAIN if kept == plain else UNWORDED
    if kept != plain:
        kept.append(Sentence(apologies.NO_MORE_REASONS if kept[1:] else apologies.NO_REASONS))
    if (check := verifier.verify(text_of(kept))).verified:
        return Proved(tuple(kept), check, (notice + cause,))
    status = _status(grounds)
    text = apologies.BARE_ANSWERS[status] if status else apologies.NO_ANSWER
    return Proved((Sentence(text),), verifier.verify(text), (UNWORDED + cause,))


def proved_account(drafts: Sequence[Sentence], account: Account, speaker: str | None) -> Proved:
    """The drafts; else the same frame around plain clauses; else an apology."""
    verifier = AccountVerifier(account, speaker)
    first = verifier.verify(text_of(drafts))
    if first.verified:
        return Proved(tuple(drafts), first)
    cause = f", since this wording failed the check: {first.problems[0]}"
    plain = framed(account, speaker)
    if (check := verifier.verify(text_of(plain))).verified:
        return Proved(plain, check, (PLAIN + cause,))
    text = apologies.NO_ANSWER
    return Proved((Sentence(text),), verifier.verify(text), (UNWORDED + cause,))


def _status(grounds: Grounds | Justification) -> Status | None:
    """The answer in one word, if it has one: a list does not."""
    if isinstance(grounds, Justification):
        return "holds"
    match grounds.conclusions:
        case (verdict,) if not isinstance(verdict.about, Tally):
            return verdict.status
    return None
