"""`epf bench reasoner`: EPF beside pyoxigraph, clingo and Pellet, in one run."""

import argparse
import importlib.util
import json
import os
import platform
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from epf_reasoning.bench.processes import in_child
from epf_reasoning.bench.reasoner import scene, shapes, trials
from epf_reasoning.model.errors import EpfError, optional_import
from epf_reasoning.tables import markdown


@dataclass(frozen=True, slots=True)
class Row:
    """One measurement. `must` and `aim` are its required and hoped-for results, for `--json`."""

    measure: str
    ours: str
    against: str
    result: float
    unit: str
    must: float
    aim: float


_TIMES, _FASTER, _MEGABYTES = "×", "× faster", " MB"
_USUAL_OBJECTS = 10_000
_CHANGE_MILLISECONDS = {"rooms": (3000, 750), "tracks": (580, 58)}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the flags."""
    add = parser.add_argument
    add(
        "--objects", type=int, default=_USUAL_OBJECTS, metavar="N", help="mugs in the scene (10000)"
    )
    add("--repeat", type=int, default=3, metavar="N", help="runs to take the median of (3)")
    add("--only", choices=("mugs", "shapes"), help="the mug scene alone, or the five other shapes")
    add("--skip-large", action="store_true", help="leave out the scene of ten times the size")
    add("--skip-pellet", action="store_true", help="leave out Pellet, on a hundredth of the size")
    add("--cpu-time", action="store_true", help="measure processor time, for a busy machine")
    add("--json", action="store_true", help="print the rows as JSON")


def run(args: argparse.Namespace) -> int:
    """Measure, and print a Markdown table."""
    if args.objects < 100 or args.repeat < 1:
        raise EpfError("--objects is at least 100, and --repeat at least 1")
    optional_import("clingo", "'.[bench]' in a clone")
    with tempfile.TemporaryDirectory(prefix="epf-bench-") as folder:
        measure = _Trials(Path(folder), args.cpu_time, args.repeat)
        rows = [] if args.only == "shapes" else list(_rows(args, measure))
        rows += () if args.only == "mugs" else _shape_rows(args.objects, measure)
    if args.json:
        print(json.dumps([asdict(row) for row in rows], indent=2, ensure_ascii=False))
    else:
        print(table(rows, args.objects))
        clock = "Processor" if args.cpu_time else "Wall-clock"
        machine = f"{os.cpu_count()} {platform.machine()} cores"
        print(f"\n{clock} time on {machine}, Python {platform.python_version()}.")
    return 0


class _Trials:
    def __init__(self, folder: Path, cpu_time: bool, repeat: int) -> None:
        self._folder = folder
        self._clock = trials.cpu_time if cpu_time else time.perf_counter
        self._repeat = repeat

    def __call__(
        self, trial: Callable[..., trials.Figures], count: int, once: bool = False
    ) -> trials.Figures:
        """The median of each figure over several fresh processes."""
        print(f"{trial.__name__}, {count:,} objects", file=sys.stderr)
        path = self._folder / f"scene{count}.owl"
        if not path.exists():
            in_child(scene.write, count, path)
        return self.median(trial, count, path, once=once)

    def shape(self, make: Callable[[int], shapes.Scene], size: int) -> trials.Figures:
        """The same, for a scene of another shape."""
        print(f"{make.__name__}, {size:,}", file=sys.stderr)
        return self.median(trials.shape, make, size, self._folder)

    def median(
        self, trial: Callable[..., trials.Figures], *arguments: Any, once: bool = False
    ) -> trials.Figures:
        """Run any trial that takes the clock as its last argument."""
        repeat = 1 if once else self._repeat
        runs = [in_child(trial, *arguments, self._clock) for _ in range(repeat)]
        return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def _times(name: str, ours: float, theirs: float, must: float, aim: float) -> Row:
    return Row(name, _time(ours), _time(theirs), ours / theirs, _TIMES, must, aim)


def _shape_rows(objects: int, measure: _Trials) -> Iterator[Row]:
    for make, usual in shapes.SIZES.items():
        size = max(usual * objects // _USUAL_OBJECTS, 10 * shapes.SMALLEST)
        ours, name = measure.shape(make, size), f"`{make.__name__}` at {size:,}"
        if make is shapes.near:
            clingo = measure.median(trials.clingo_near, size)
            yield _times(f"{name}: load, against clingo", ours["load"], clingo["load"], 20, 3)
            continue
        large, small = (f["load"] + f["answer"] for f in (ours, measure.shape(make, size // 10)))
        yield _times(f"{name}: load and answer, against {size // 10:,}", large, small, 15, 10)
        verdict = "verified" if ours["verified"] == 1 else "not verified"
        yield Row(f"{name}: the answer", verdict, "", ours["words"], " words", 150, 150)
        if limits := _CHANGE_MILLISECONDS.get(make.__name__):
            change = f"{name}: a change and its undoing"
            yield Row(change, _time(ours["change"]), "", 1000 * ours["change"], " ms", *limits)
            memory = f"{ours['memory']:,.0f} MB"
            yield Row(f"{name}: peak memory", memory, "", ours["memory"], _MEGABYTES, 400, 150)


def _rows(args: argparse.Namespace, measure: _Trials) -> Iterator[Row]:
    def faster(name: str, ours: float, theirs: float, must: float, aim: float) -> Row:
        return Row(name, _time(ours), _time(theirs), theirs / ours, _FASTER, must, aim)

    count = args.objects
    epf, base = measure(trials.epf, count), measure(trials.baselines, count)
    name = "Load and reason, against pyoxigraph's parse plus clingo's grounding"
    yield _times(name, epf["load"], base["parse"] + base["ground"], 4, 1.5)
    name = "One fact changed and a query answered, against clingo multi-shot"
    yield faster(name, epf["update"], base["update"], 100, 1000)
    small = measure(trials.epf, count // 10)
    name = f"That update, against the same at {count // 10:,} objects"
    yield _times(name, epf["update"], small["update"], 2, 1)
    more, fewer = (measure(trials.absence_and_sum, size) for size in (count, count // 10))
    name = f"An update with an absent and a sum rule, against {count // 10:,} objects"
    yield _times(name, more["update"], fewer["update"], 2, 1)
    yield faster("Why, against one clingo update", epf["why"], base["update"], 2, 20)
    yield faster("Why not, against one clingo update", epf["why_not"], base["update"], 2, 20)
    memory = f"{epf['memory']:,.0f} MB"
    yield Row("Peak memory", memory, "", epf["memory"], _MEGABYTES, 500, 200)
    if not args.skip_large:
        large, sizes = measure(trials.epf, 10 * count, True), f"{10 * count:,} against {count:,}"
        yield _times(f"Load and reason, {sizes} objects", large["load"], epf["load"], 15, 10)
        name, growth = f"Peak memory, {sizes} objects", large["memory"] / epf["memory"]
        yield Row(name, f"{large['memory']:,.0f} MB", memory, growth, _TIMES, 15, 10)
    if args.skip_pellet:
        return
    if not (shutil.which("java") and importlib.util.find_spec("owlready2")):
        print("Pellet is left out: it needs Java and owlready2", file=sys.stderr)
        return
    few = max(count // 100, 10)
    tiny, pellet = measure(trials.epf, few), measure(trials.pellet, few, True)
    found = f"which found {pellet['found']:.0f} of {len(scene.graspable(few))} answers"
    name = f"Load and reason at {few:,} objects, against owlready2 with Pellet, {found}"
    yield faster(name, tiny["load"], pellet["load"], 20, 100)


def _time(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{_figure(seconds / size)} {unit}"
    return f"{_figure(seconds * 1e6)} µs"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(rows: list[Row], count: int) -> str:
    """The rows as Markdown."""
    cells = ([row.measure, row.ours, row.against, _figure(row.result) + row.unit] for row in rows)
    return markdown([[f"At {count:,} objects", "EPF", "Against", "Result"], *cells])
