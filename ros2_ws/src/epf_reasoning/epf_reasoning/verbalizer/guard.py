"""Words a justification, and lets a model's sentence through only once it is proved."""

import threading
import time
import typing
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from epf_reasoning.language.generation import grammar
from epf_reasoning.model.errors import EpfError, LimitError, UnavailableError
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.speech import Detail, Problem, Sentence, Verification, text_of
from epf_reasoning.verbalizer import prompts, server
from epf_reasoning.verbalizer.client import (
    LOAD_SECONDS,
    CancelledError,
    Model,
    NoModelError,
    Patience,
)
from epf_reasoning.verbalizer.fallback import Proved, proved
from epf_reasoning.verbalizer.fewshot import REPLY_TOKENS, few_shot, pose
from epf_reasoning.verbalizer.screening import Screen
from epf_reasoning.verification.verify import Verifier

Mode: TypeAlias = typing.Literal["auto", "grammar", "ollama"]
Strategy: TypeAlias = typing.Literal["plan", "baseline", "shuffle", "rule"]
"""`plan` rewords the grammar's sentences. The others are the conditions of the few-shot method."""

DEADLINE_SECONDS = 15.0
_STATUS_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Attempt:
    """What the model made of one draft, and what was wrong with it. For reports only."""

    draft: str
    text: str
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class Wording:
    """The sentences of an explanation, and what reading them back found."""

    sentences: tuple[Sentence, ...]
    verification: Verification | None = None
    notices: tuple[str, ...] = ()
    """What was degraded, such as a server that did not answer."""

    @property
    def text(self) -> str:
        """The whole explanation."""
        return text_of(self.sentences)

    @property
    def verbalizer(self) -> str:
        """Who wrote the sentences: "grammar", "ollama" or "mixed"."""
        sources = {sentence.source for sentence in self.sentences}
        return "mixed" if len(sources) > 1 else next(iter(sources), "grammar")


@dataclass(slots=True)
class _Job:
    justification: Justification
    speaker: str | None
    detail: Detail
    patience: Patience
    on_attempt: Callable[[Attempt], None] | None = None
    heard: bool = False
    """Someone hears each sentence as it comes, and so waits for the first."""
    drafts: Proved | None = None
    notices: list[str] = field(default_factory=list)
    _verifier: Verifier | None = None

    @property
    def verifier(self) -> Verifier:
        self._verifier = self._verifier or Verifier(self.justification, speaker=self.speaker)
        return self._verifier

    def keeps(self, draft: str, text: str, problems: Sequence[Problem]) -> bool:
        if self.on_attempt:
            self.on_attempt(Attempt(draft, text, tuple(problems)))
        return not problems


class Verbalizer:
    """Words justifications with the grammar, or with a model that the checker guards.

    `auto` uses a model if Ollama has one, and is silent if it has none; `ollama` says so in a
    notice. Either way the grammar's sentence stands in for any that the model gets wrong, or has
    not written `deadline` seconds after the answer began. Thread-safe.
    """

    def __init__(
        self,
        mode: Mode = "auto",
        model: str | None = None,
        host: str | None = None,
        deadline: float = DEADLINE_SECONDS,
        guard: bool = True,
        *,
        strategy: Strategy = "plan",
        threads: int | None = None,
    ) -> None:
        for given, kind, name in ((mode, Mode, "verbalizer"), (strategy, Strategy, "strategy")):
            if given not in (choices := typing.get_args(kind)):
                raise EpfError(f'the {name} is one of {", ".join(choices)}, not "{given}"')
        if not deadline > 0:
            raise EpfError(f"the deadline is a positive number of seconds, not {deadline}")
        if threads is not None and threads < 1:
            raise EpfError(f"the number of threads is at least 1, not {threads}")
        self._url = None if mode == "grammar" else server.address(host)
        self._name = model or None
        self._expected = mode == "ollama" or bool(model)
        self._deadline, self._guard, self._threads = deadline, guard, threads
        self._strategy = strategy
        self._model: Model | None = None
        self._lock = threading.Lock()

    def stream(
        self,
        justification: Justification,
        *,
        speaker: str | None = None,
        detail: Detail = "full",
        cancelled: Callable[[], bool] | None = None,
    ) -> Iterator[Sentence]:
        """Each sentence as soon as it may be spoken. Ends early once `cancelled()` is true."""
        job = _Job(justification, speaker, detail, self._patience(cancelled), heard=True)
        with suppress(CancelledError):
            yield from self._sentences(job)

    def verbalize(
        self,
        justification: Justification,
        *,
        speaker: str | None = None,
        detail: Detail = "full",
        on_sentence: Callable[[Sentence], None] | None = None,
        cancelled: Callable[[], bool] | None = None,
        on_attempt: Callable[[Attempt], None] | None = None,
    ) -> Wording:
        """The whole explanation, read back and proved whoever wrote it."""
        job = _Job(justification, speaker, detail, self._patience(cancelled), on_attempt)
        job.heard = on_sentence is not None
        spoken: list[Sentence] = []
        try:
            for sentence in self._sentences(job):
                spoken.append(sentence)
                if on_sentence:
                    on_sentence(sentence)
        except CancelledError:
            return Wording(tuple(spoken), None, (*job.notices, "the answer was cancelled"))
        if job.drafts and job.drafts.sentences == tuple(spoken):
            verification = job.drafts.verification
        else:
            verification = job.verifier.verify(Wording(tuple(spoken)).text)
        return Wording(tuple(spoken), verification, tuple(dict.fromkeys(job.notices)))

    def status(self) -> str | None:
        """Why the model that was asked for cannot be used, or None."""
        try:
            if model := self._connect():
                model.find(Patience(time.monotonic() + _STATUS_SECONDS))
        except UnavailableError as error:
            return self._complaint(error)
        return None

    def warm(self) -> str | None:
        """Load the model and cache the prompt's prefix. Blocks; gives what went wrong, or None."""
        if self._strategy == "plan":
            messages = prompts.rewording("It is ready.")
        else:
            messages = few_shot("It is ready.", self._strategy)
        try:
            if model := self._connect():
                model.chat(messages, tokens=1, patience=Patience(time.monotonic() + LOAD_SECONDS))
        except (UnavailableError, LimitError) as error:
            return self._complaint(error)
        return None

    def _patience(self, cancelled: Callable[[], bool] | None) -> Patience:
        return Patience(time.monotonic() + self._deadline, cancelled or (lambda: False))

    def _connect(self) -> Model | None:
        if self._url is None:
            return None
        if not server.listening(self._url):
            raise NoModelError(f"Ollama is not running at {self._url}")
        context = (
            prompts.REWORDING_CONTEXT if self._strategy == "plan" else prompts.FEW_SHOT_CONTEXT
        )
        with self._lock:
            if self._model is None:
                self._model = Model(self._url, self._name, context=context, threads=self._threads)
            return self._model

    def _complaint(self, error: EpfError) -> str | None:
        return None if isinstance(error, NoModelError) and not self._expected else str(error)

    def _sentences(self, job: _Job) -> Iterator[Sentence]:
        drafts = grammar.word(job.justification, speaker=job.speaker, detail=job.detail)
        job.drafts = proved(drafts, job.justification, job.speaker, job.verifier)
        drafts = job.drafts.sentences
        job.notices += job.drafts.notices
        job.notices += grammar.notices(job.justification)
        write = self._reworded if self._strategy == "plan" else self._paragraph
        done = 0
        try:
            if not job.drafts.notices and (model := self._connect()):
                for sentence, replaces in write(model, job, drafts):
                    done += replaces
                    yield sentence
        except (UnavailableError, LimitError) as error:
            if complaint := self._complaint(error):
                job.notices.append(f"{complaint}; the grammar words {'the rest' if done else 'it'}")
        for draft in drafts[done:]:
            if job.patience.cancelled():
                raise CancelledError
            yield draft

    def _reworded(
        self, model: Model, job: _Job, drafts: Sequence[Sentence]
    ) -> Iterator[tuple[Sentence, int]]:
        """One sentence for each draft: the model's if it passes, else the draft."""
        screen = Screen(job.verifier, job.justification.fact, drafts, job.detail)
        if job.heard:  # the conclusion does not wait for the model
            screen.speak(drafts[0].text)
            yield drafts[0], 1
        for draft in drafts[1:] if job.heard else drafts:
            sentence = draft
            try:
                reply = model.chat(
                    prompts.rewording(draft.text),
                    tokens=prompts.reply_tokens(draft.text),
                    patience=job.patience,
                )
            except LimitError as error:
                job.notices.append(f"the grammar words a long sentence: {error}")
            else:
                text = prompts.as_sentence(reply.text)
                problems = reply.problems or (screen.problems(text) if self._guard else ())
                if job.keeps(draft.text, text, problems):
                    sentence = Sentence(text, draft.states, "ollama")
            screen.speak(sentence.text)
            yield sentence, 1

    def _paragraph(
        self, model: Model, job: _Job, drafts: Sequence[Sentence]
    ) -> Iterator[tuple[Sentence, int]]:
        """The few-shot method follows no plan, so its paragraph is kept or replaced whole."""
        assert self._strategy != "plan"
        messages = few_shot(pose(job.justification, self._strategy), self._strategy)
        reply = model.chat(messages, tokens=REPLY_TOKENS, patience=job.patience)
        whole = Sentence(
            Wording(tuple(drafts)).text, tuple(atom for draft in drafts for atom in draft.states)
        )
        screen = Screen(job.verifier, job.justification.fact, [whole], job.detail)
        text = prompts.as_sentence(reply.text)
        problems = reply.problems or (screen.problems(text) if self._guard else ())
        if job.keeps(whole.text, text, problems):
            yield Sentence(text, whole.states, "ollama"), len(drafts)
