"""Iterative learning to rank: sample candidates, score them by proof, train, and repeat."""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import transformers

from epf_reasoning.entailment.translation.candidates import plainest_first
from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import write_json
from epf_trainer import layout
from epf_trainer.data.splits import sample
from epf_trainer.metrics.chains import Chain, Predictions
from epf_trainer.metrics.corruption import CORRUPTIONS, corrupted_chains
from epf_trainer.metrics.intervals import with_interval
from epf_trainer.metrics.reach import needless_sentences
from epf_trainer.metrics.report import evaluate, gains
from epf_trainer.metrics.scoring import Scorer, candidate_scores
from epf_trainer.run import Run
from epf_trainer.sampling import Samples, ShardedScorer, sample_model, sentences_of
from epf_trainer.training.examples import Gold, in_batches
from epf_trainer.training.loop import fit, load
from epf_trainer.training.objective import Batch, Example


def iterate(run: Run, iterations: int, penalty: float) -> None:
    """Bring each of the recipe's tracks up to this many iterations."""
    if not layout.checkpoint(run.folder, "", 0).exists():
        raise EpfError(f"{run.folder}: pretraining is not finished; run `epf-trainer pretrain`")
    trainable = [name for name, splits in run.splits.items() if splits.train]
    if not trainable:
        raise EpfError("no data set of the recipe has chains to train on")
    separate = run.recipe.model_per_dataset
    tracks = {name: [name] for name in trainable} if separate else {"mixed": trainable}
    with ShardedScorer(run) as scorer:
        for name, datasets in tracks.items():
            track = _Track(run, scorer, name, datasets, penalty)
            track.validate(0)
            for iteration in range(1, iterations + 1):
                track.train(iteration)
                track.validate(iteration)


def ranking_scores(
    chains: Sequence[Chain], samples: Samples, scorer: Scorer, penalty: float
) -> dict[str, list[float]]:
    """Preserving combinations, less `penalty` for each that proves a corrupted hypothesis.

    A malformed candidate scores -1, or less where that is needed to keep it last.
    """
    formulas: Predictions = {**dict.fromkeys(samples.skipped, ()), **samples.formulas}
    corrupted = [chain for _, _, chain in corrupted_chains(chains, formulas)] if penalty else []
    gains, losses = (
        candidate_scores(some, scorer.score(some, formulas), formulas)
        for some in (chains, corrupted)
    )
    scores = {}
    for sentence in gains | losses:
        zeros = [0] * len(formulas[sentence])
        counts = list(zip(gains.get(sentence, zeros), losses.get(sentence, zeros), strict=True))
        net = [gain - penalty * loss if min(gain, loss) >= 0 else None for gain, loss in counts]
        last = min([0.0, *(score for score in net if score is not None)]) - 1
        scores[sentence] = [last if score is None else score for score in net]
    return scores


class _Track:
    """One line of models, trained on one data set or on several."""

    def __init__(
        self, run: Run, scorer: Scorer, name: str, datasets: list[str], penalty: float
    ) -> None:
        self._run, self._scorer, self._penalty = run, scorer, penalty
        self._name = f"{name}-penalty-{penalty:g}" if penalty else name
        self._splits = [run.splits[dataset] for dataset in datasets]
        self._validation = self._draw(
            [splits.validation for splits in self._splits],
            run.recipe.validation_sample,
            "validation",
        )
        self._first_figures: dict[str, Any] = {}
        if not self._validation:
            raise EpfError(f"{', '.join(datasets)}: the recipe gives no validation chains")

    def validate(self, iteration: int) -> None:
        """Measure a model on the validation chains, and say what came out."""
        run = self._run
        samples = self._sample(iteration, self._validation, "validation", corrupted=True)
        formulas = samples.formulas
        if run.recipe.check_candidates:  # as in use, the best candidate is the plainest fit one
            formulas = {
                name: plainest_first(samples.texts[name], dict.fromkeys(filter(None, row)))
                for name, row in formulas.items()
            }
        report, _ = evaluate(
            self._validation, formulas, self._scorer, run.recipe.k, None, samples.skipped
        )
        figures, rate = report.to_json(), report.preserved
        figures["chains"] = hashlib.sha256(repr(self._validation).encode()).hexdigest()[:16]
        if run.is_main:
            write_json(layout.validation_file(run.folder, self._name, iteration), figures)
        run.say(
            f"{self._name}, iteration {iteration}, on {rate.items} validation chains, in %:"
            f" EPR {with_interval(rate.top_1, rate.items)},"
            f" EPR@{report.k} {with_interval(rate.at_k, rate.items)},"
            f" false proofs@{report.k} {100 * (figures['false_proof_rate_at_k'] or 0):.1f}"
        )
        if iteration == 0:
            self._first_figures = figures
        elif gain := gains(self._first_figures, figures):
            run.say(f"  gain over iteration 0: EPR {gain[0]}, EPR@{report.k} {gain[1]}")

    def train(self, iteration: int) -> None:
        """Make this iteration's model from the one before, unless it is there."""
        run, recipe = self._run, self._run.recipe
        start, target = (self._checkpoint(n) for n in (iteration - 1, iteration))
        if target.exists():
            return
        pools = [[c for c in splits.train if c.label != "neutral"] for splits in self._splits]
        chains = self._draw(pools, recipe.chains_per_iteration, iteration)
        samples = self._sample(iteration - 1, chains, "training", corrupted=bool(self._penalty))
        ranked = self._ranked(chains, samples)
        run.say(f"{self._name}, iteration {iteration}: {len(ranked)} sentences to rank")
        if not ranked:
            raise EpfError("all candidates of each sentence score alike; pretrain for longer")
        gold, held_out = self._gold
        validation: list[Batch] = []
        if recipe.rank.epochs > 1:  # one epoch leaves none to choose
            seen = self._sample(iteration - 1, self._validation, "validation", corrupted=True)
            validation = self._batches(self._ranked(self._validation, seen), held_out or gold, 0)
        fit(
            run,
            start,
            target,
            recipe.rank,
            lambda epoch: self._batches(ranked, gold, iteration, epoch),
            validation,
        )

    @cached_property
    def _tokenizer(self) -> Any:
        return load(transformers.AutoTokenizer, self._checkpoint(0))

    @cached_property
    def _gold(self) -> tuple[list[Example], list[Example]]:
        gold = Gold(self._run, self._tokenizer)
        return gold.examples("ranking"), gold.held_out

    def _checkpoint(self, iteration: int) -> Path:
        return layout.checkpoint(self._run.folder, self._name, iteration)

    def _draw(self, pools: list[list[Chain]], size: int | None, key: object) -> list[Chain]:
        """An equal share of `size` from each data set."""
        share = size and -(-size // len(pools))
        return [
            chain for pool in pools for chain in sample(pool, share, self._run.recipe.seed, key)
        ]

    def _sample(self, iteration: int, chains: list[Chain], use: str, *, corrupted: bool) -> Samples:
        recipe, title = self._run.recipe, f"{self._name}, model {iteration}, {use} chains"
        texts = sentences_of(chains, CORRUPTIONS if corrupted else ())
        checkpoint, checked = self._checkpoint(iteration), recipe.check_candidates
        skipped = needless_sentences(chains, texts) if checked else frozenset()
        texts = {name: text for name, text in texts.items() if name not in skipped}
        samples = sample_model(self._run, checkpoint, texts, recipe.k, title, checked=checked)
        return replace(samples, skipped=skipped)

    def _ranked(self, chains: list[Chain], samples: Samples) -> list[Example]:
        """The sentences that have something to teach: a fit candidate that proofs favour or oppose.

        Most others have only an unfit candidate to put last, and would drown these. With no check
        of candidates few are unfit, and those sentences are ranked too, as in the paper.
        """
        checked = self._run.recipe.check_candidates
        scores = ranking_scores(chains, samples, self._scorer, self._penalty)
        return [
            Example(
                self._tokenizer(self._run.encoding.source(samples.texts[sentence]))["input_ids"],
                self._tokenizer(samples.outputs[sentence])["input_ids"],
                tuple(each),
            )
            for sentence, each in scores.items()
            if len(set(each)) > 1
            and (not checked or any(itertools.compress(each, samples.formulas[sentence])))
        ]

    def _batches(self, ranked: list[Example], gold: list[Example], *key: object) -> list[Batch]:
        """One batch of gold pairs goes with each batch of rankings."""
        size, seed = self._run.recipe.rank.batch, (self._run.recipe.seed, *key)
        pairs: Iterator[list[Example]] = itertools.cycle(in_batches(gold, size, *seed))
        return [Batch(next(pairs), some) for some in in_batches(ranked, size, *seed)]
