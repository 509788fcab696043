"""A run's folder, and the processes that share it.

Every file in it appears whole or not at all, and a stage is done when its result is there. So a
run that is killed goes on from its last file.
"""

import fcntl
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import torch
from accelerate import Accelerator, InitProcessGroupKwargs
from tqdm import tqdm

from epf_reasoning.entailment.translation.encodings import ENCODINGS
from epf_reasoning.entailment.translation.t5 import has_bf16
from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import describe, read_json, write_json
from epf_trainer import layout
from epf_trainer.data.splits import Splits, load_splits
from epf_trainer.metrics.scoring import available_cores
from epf_trainer.recipe import Recipe, to_recipe

_T = TypeVar("_T")
_LOG_SECONDS = 30


class Run:
    """One process's view of a run. Use it in a `with` block."""

    def __init__(self, folder: Path, recipe: Recipe | None, data: Path | None) -> None:
        """Begin the run with this recipe and data folder, or go on with the one that is there."""
        self.folder = folder.resolve()
        self._held = ExitStack()
        gpu = torch.cuda.is_available()
        processes, here = (int(os.environ.get(n, 1)) for n in ("WORLD_SIZE", "LOCAL_WORLD_SIZE"))
        if processes == here:
            os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
        # Processes wait at a barrier for as long as the slowest takes to sample its share.
        group = InitProcessGroupKwargs(backend="nccl" if gpu else "gloo", timeout=timedelta(days=1))
        self.recipe, self.data = self._settings(recipe, data and data.resolve())
        self.encoding = ENCODINGS[self.recipe.encoding]
        self._bf16 = self.recipe.bf16 and has_bf16("cuda" if gpu else "cpu")
        self.accelerator = Accelerator(
            cpu=not gpu,
            mixed_precision="no",  # see `precision`
            kwargs_handlers=[group] if processes > 1 else [],
        )
        self.is_main: bool = self.accelerator.is_main_process
        self.cores = max(1, available_cores() // here)
        torch.set_num_threads(min(self.cores, torch.get_num_threads()))
        self._begin()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    @cached_property
    def splits(self) -> dict[str, Splits]:
        """The recipe's data sets."""
        return load_splits(self.recipe, self.data)

    def precision(self) -> torch.autocast:
        """The block for a forward pass. Accelerate would fix one precision for a whole process."""
        return torch.autocast(self.accelerator.device.type, torch.bfloat16, enabled=self._bf16)

    def say(self, message: str) -> None:
        """Tell the user, once."""
        if self.is_main:
            tqdm.write(message, file=sys.stderr)

    def progress(self, title: str, total: int, done: int = 0) -> Any:
        """A bar with the time left. In a log file it is redrawn only now and then."""
        pause = 0.5 if sys.stderr.isatty() else _LOG_SECONDS
        return tqdm(
            desc=title,
            total=total,
            initial=done,
            disable=not self.is_main or done == total,
            mininterval=pause,
            maxinterval=2 * pause,
            smoothing=0.05,
            delay=pause,
        )

    def scratch(self, checkpoint: Path) -> Path:
        """Where the unfinished work on a checkpoint, and its samples, are kept."""
        return self.folder / "work" / checkpoint.relative_to(self.folder)

    def sharded(
        self,
        title: str,
        cache: Path,
        items: Sequence[_T],
        work: Callable[[Sequence[_T]], Sequence[Any]],
        size: int,
    ) -> list[Any]:
        """`work`'s JSON result for each item. Processes take chunks in turn, and each is kept."""
        chunks = [items[start : start + size] for start in range(0, len(items), size)]
        files = [
            cache / f"{hashlib.sha256(repr(c).encode()).hexdigest()[:24]}.json" for c in chunks
        ]
        rank, processes = self.accelerator.process_index, self.accelerator.num_processes
        mine = range(rank, len(chunks), processes)
        waiting = [index for index in mine if not files[index].exists()]
        with self.progress(title, len(mine), len(mine) - len(waiting)) as bar:
            for index in waiting:
                write_json(files[index], work(chunks[index]))
                bar.update()
        self.accelerator.wait_for_everyone()
        return [result for file in files for result in read_json(file)]

    @contextmanager
    def together(self) -> Iterator[None]:
        """Every process enters before any goes in, and leaves before any goes on."""
        self.accelerator.wait_for_everyone()
        yield
        self.accelerator.wait_for_everyone()

    def discard(self, path: Path) -> None:
        """Delete finished work, once no process needs it."""
        with self.together():
            if self.is_main:
                shutil.rmtree(path, ignore_errors=True)

    def _settings(self, recipe: Recipe | None, data: Path | None) -> tuple[Recipe, Path]:
        file = self.folder / layout.RUN_FILE
        if file.exists() or recipe is None or data is None:
            stored = layout.read_run(self.folder)
            began = to_recipe(stored["recipe"], file)
            if recipe not in (None, began):
                raise EpfError(
                    f"{self.folder}: this run began with another recipe; use a new folder"
                )
            recipe, data = began, data or Path(stored["data"])
        return recipe, data

    def _begin(self) -> None:
        with self.together():
            if self.is_main:
                self._claim()
                settings = {
                    "format": layout.FORMAT,
                    "recipe": self.recipe.model_dump(),
                    "data": str(self.data),
                }
                write_json(self.folder / layout.RUN_FILE, settings)

    def _claim(self) -> None:
        """Lock the folder until the run is closed, and clear what a killed one half wrote."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = self._held.enter_context((self.folder / ".lock").open("w"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise EpfError(f"{self.folder}: another command is using this run") from None
        except OSError as error:
            raise EpfError(f"{self.folder}: {describe(error)}") from None
        for draft in (self.folder / "work").rglob(".epf-*.tmp"):
            draft.unlink()
