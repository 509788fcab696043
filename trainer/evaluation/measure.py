"""Measures a run's models on its test sets."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from epf_reasoning.fol.nltk_bridge import nltk_reads_alike
from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import read_json, write_json
from epf_trainer import layout
from epf_trainer.metrics.chains import Predictions
from epf_trainer.metrics.corruption import ALL_KINDS
from epf_trainer.metrics.reach import needless_sentences
from epf_trainer.metrics.report import evaluate
from epf_trainer.metrics.scoring import Scorer
from epf_trainer.run import Run
from epf_trainer.sampling import ShardedScorer, sample_model, sentences_of, translate


class Result(NamedTuple):
    """One model's figures on one test set. A baseline has no iteration.

    `checked` figures count what `epf translate` gives, which is fit candidates only. The others
    count the beams as they come, as the paper does.
    """

    track: str
    iteration: int | None
    dataset: str
    figures: dict[str, Any]
    checked: bool


def measure(
    run: Run,
    *,
    every_iteration: bool,
    ollama_model: str | None,
    tracks: Sequence[str] = (),
    fit_only: bool = False,
) -> list[Result]:
    """The first and last model of each track, or all of them; and a few-shot baseline if named."""
    if not layout.checkpoint(run.folder, "", 0).exists():
        raise EpfError(f"{run.folder}: pretraining is not finished; run `epf-trainer pretrain`")
    lengths = {track: len(rows) for track, rows in layout.validations(run.folder).items()}
    if unknown := [track for track in tracks if track not in lengths]:
        raise EpfError(
            f"there is no track {unknown[0]}; the run has: {', '.join(lengths) or 'none'}"
        )
    lengths = {track: lengths[track] for track in tracks} or lengths
    results = []
    with ShardedScorer(run) as scorer:
        for track, length in (lengths or {"pretrained": 1}).items():
            for iteration in range(length) if every_iteration else sorted({0, length - 1}):
                checkpoint = layout.checkpoint(run.folder, track, iteration)
                name = checkpoint.relative_to(run.folder)
                for checked in (True,) if fit_only else (True, False):
                    folder = name if checked else name / "unchecked"
                    predict = partial(_candidates, run, checkpoint, checked)
                    found = _test(run, scorer, folder, predict, checked=checked)
                    results += [Result(track, iteration, *each, checked) for each in found.items()]
        if ollama_model:
            from epf_trainer.evaluation.few_shot import few_shot_formulas

            ask = partial(few_shot_formulas, run, ollama_model, k=run.recipe.test_k)
            found = _test(run, scorer, Path("ollama", quote(ollama_model, safe="")), ask)
            results += [Result(ollama_model, None, *each, checked=False) for each in found.items()]
    return results


def _candidates(run: Run, checkpoint: Path, checked: bool, texts: dict[str, str]) -> Predictions:
    title, k = checkpoint.relative_to(run.folder).as_posix(), run.recipe.test_k
    if checked:
        formulas = translate(run, checkpoint, texts, k, title)
    else:
        formulas = sample_model(run, checkpoint, texts, k, title, checked=False).formulas
    written = {formula for candidates in formulas.values() for formula in candidates if formula}
    if misread := sorted(formula for formula in written if not nltk_reads_alike(formula)):
        run.say(f"NLTK misreads {len(misread)} of {len(written)} formulas, such as {misread[0]}")
    return formulas


def _test(
    run: Run,
    scorer: Scorer,
    name: Path,
    predict: Callable[[dict[str, str]], Predictions],
    *,
    checked: bool = False,
) -> dict[str, dict[str, Any]]:
    figures = {}
    for dataset, splits in run.splits.items():
        if not splits.test:
            continue
        file = run.folder / "results" / name / f"{dataset}.json"
        with run.together():
            done = file.exists()
        if not done:
            run.say(f"{name.as_posix()} on {dataset}")
            texts = sentences_of(splits.test, ALL_KINDS)
            skipped = needless_sentences(splits.test, texts) if checked else frozenset()
            predictions = predict({key: text for key, text in texts.items() if key not in skipped})
            seconds = run.recipe.oracle_seconds if run.is_main else None
            report, _ = evaluate(
                splits.test, predictions, scorer, run.recipe.test_k, seconds, skipped
            )
            with run.together():
                if run.is_main:
                    write_json(file, report.to_json())
        figures[dataset] = read_json(file)
    return figures
