"""Where a run keeps things.

    run.json                      the format, the recipe and the data folder
    iter-0/                       the pretrained model, as a transformers folder
    models/TRACK/iter-N/          the model after N rounds of ranking
    validation/TRACK/iter-N.json  its figures on validation chains, from N = 0
    results/                      what `evaluate` writes
    work/                         samples, scores and training state, for resuming

A track is one line of models: `mixed`, or a data set's name, with any false-proof penalty.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import describe, read_json

FORMAT = 1
RUN_FILE = "run.json"


def read_run(folder: Path) -> dict[str, Any]:
    """The contents of a run's `run.json`."""
    try:
        stored: dict[str, Any] = json.loads((folder / RUN_FILE).read_bytes())
        newer = stored["format"] > FORMAT
    except (OSError, ValueError, LookupError, TypeError):
        raise EpfError(
            f"{folder}: this is no run; begin one with `epf-trainer pretrain --recipe --data`"
        ) from None
    if newer:
        raise EpfError(f"{folder}: the run has format {stored['format']}; upgrade EPF")
    return stored


def checkpoint(folder: Path, track: str, iteration: int) -> Path:
    """A model's folder. Every track starts from the same one."""
    return folder / "models" / track / f"iter-{iteration}" if iteration else folder / "iter-0"


def validation_file(folder: Path, track: str, iteration: int) -> Path:
    """Where a model's validation figures are."""
    return folder / "validation" / track / f"iter-{iteration}.json"


def validations(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """For each track, its validation figures so far, by iteration."""
    found: dict[str, list[dict[str, Any]]] = {}
    for track in sorted(path.name for path in (folder / "validation").glob("*")):
        rows: list[dict[str, Any]] = []
        while (file := validation_file(folder, track, len(rows))).is_file():
            rows.append(read_json(file))
        if rows:
            found[track] = rows
    return found


def best_checkpoint(folder: Path) -> Path:
    """The model whose validation EPR@K most exceeds its false-proof rate."""
    read_run(folder)
    tracks = validations(folder)
    if len({rows[0]["chains"] for rows in tracks.values()}) != 1:
        raise EpfError(
            f"{folder}: its models have no validation set in common; name one model's folder"
        )
    _, iteration, track = max(
        (row["epr_at_k"] - (row["false_proof_rate_at_k"] or 0), iteration, track)
        for track, rows in tracks.items()
        for iteration, row in enumerate(rows)
    )
    return checkpoint(folder, track, iteration)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A folder to fill, which takes the name `path` once it is whole and on disk."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        yield draft
        for file in draft.iterdir():
            with file.open("rb") as written:
                os.fsync(written.fileno())
        draft.rename(path)
    except OSError as error:
        raise EpfError(f"{path}: cannot write: {describe(error)}") from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
