"""A file of answers that grows a line at a time, so that a stopped run can resume."""

import fcntl
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from epf_reasoning.bench.question_set import COMPLEXITIES, Item, is_share
from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import describe, make_folder
from epf_reasoning.verbalizer.fewshot import CONDITIONS

FORMAT = 1
_TEXTS = ("model", "id", "rule", "question", "answer")


def read_rows(path: Path) -> list[dict[str, Any]]:
    """The saved answers. A last line that a crash cut short is left out."""
    try:
        lines = path.read_bytes().split(b"\n")[:-1]
    except OSError as error:
        raise EpfError(f"{path}: {describe(error)}") from None
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not _is_answer(row):
            raise EpfError(f"{path}:{number}: this is not a saved answer of format {FORMAT}")
        rows.append(row)
    return rows


def _is_answer(row: Any) -> bool:
    return (
        isinstance(row, dict)
        and row.get("format") == FORMAT
        and all(isinstance(row.get(key), str) for key in _TEXTS)
        and row["rule"].isidentifier()
        and row.get("condition") in CONDITIONS
        and row.get("complexity") in COMPLEXITIES
        and isinstance(row.get("verified"), bool)
        and is_share(row.get("completeness"))
    )


class Journal:
    """The answers of a run, by model and question."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file
        self.rows = {(row["model"], row["id"]): row for row in read_rows(path)}
        file.truncate(path.read_bytes().rfind(b"\n") + 1)

    def check(self, items: Iterable[Item], **settings: object) -> None:
        """Refuse to mix these questions and settings with the answers of a different run."""
        asked = {item.id: item.question for item in items}
        for (_, name), row in self.rows.items():
            for key, value in {"question": asked.get(name, row["question"]), **settings}.items():
                if row.get(key) != value:
                    raise EpfError(f'{self._path}: {name} has another "{key}"; use a new --out')

    def add(self, model: str, item: Item, result: Mapping[str, object]) -> None:
        """Save one answer."""
        row = {"format": FORMAT, "model": model, "id": item.id, **asdict(item), **result}
        try:
            self._file.write(json.dumps(row).encode() + b"\n")
            self._file.flush()
            os.fsync(self._file.fileno())
        except OSError as error:
            raise EpfError(f"{self._path}: cannot write: {describe(error)}") from None
        self.rows[model, item.id] = row


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """The journal at `path`, which no other run may use meanwhile."""
    make_folder(path.parent)
    try:
        file = path.open("ab")
    except OSError as error:
        raise EpfError(f"{path}: cannot write: {describe(error)}") from None
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise EpfError(f"{path}: another run is writing here; use a new --out") from None
        yield Journal(path, file)
