"""`epf bench report`: the table, the ANOVA and the plots of a verbalization run."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from epf_reasoning.bench import question_set
from epf_reasoning.bench.journal import read_rows
from epf_reasoning.bench.report.plots import plots
from epf_reasoning.bench.report.statistics import anova, comma_separated
from epf_reasoning.bench.scores import AUTOMATIC, table
from epf_reasoning.model.errors import EpfError
from epf_reasoning.tables import markdown
from epf_reasoning.textfiles import atomic_write, make_folder


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument(
        "folders",
        type=Path,
        nargs="*",
        default=[Path("verbalization")],
        metavar="DIR",
        help="runs of `epf bench verbalize`, or human labels in the authors' layout",
    )
    parser.add_argument(
        "--out", type=Path, default=Path("report"), metavar="DIR", help="default: %(default)s"
    )


def run(args: argparse.Namespace) -> int:
    """Write the report, and print its text. Automatic scores and human labels are never pooled."""
    automatic: list[question_set.Score] = []
    human: list[question_set.Score] = []
    for folder in {folder.resolve(): folder for folder in args.folders}.values():
        answers = folder / "answers.jsonl"
        scored = question_set.automatic_scores(read_rows(answers)) if answers.exists() else []
        labelled = list(question_set.read_labels(folder))
        if not scored and not labelled:
            raise EpfError(f"{folder}: no answers.jsonl and no labels; run `epf bench verbalize`")
        automatic += scored
        human += labelled
    make_folder(args.out)
    sections = [
        _section(scores, is_automatic, args.out)
        for scores, is_automatic in ((automatic, True), (human, False))
        if scores
    ]
    text = "\n\n".join(sections)
    _save(args.out / "report.md", f"{text}\n")
    print(text)
    print(f"The report is in {args.out}.", file=sys.stderr)
    return 0


def _section(scores: Sequence[question_set.Score], automatic: bool, out: Path) -> str:
    kind = "automatic" if automatic else "human"
    parts = [
        "# Automatic scores" if automatic else "# Human labels",
        *([AUTOMATIC] if automatic else []),
    ]
    found = {"table": ("Scores", table(scores, automatic=automatic))}
    if analysis := anova(scores, automatic=automatic):
        found["anova"] = "Analysis of variance of the cell means (type II)", analysis[0]
        found["effects"] = "Effects", analysis[1]
    for name, (heading, rows) in found.items():
        parts += [f"## {heading}", markdown(rows)]
        _save(out / f"{kind}-{name}.csv", comma_separated(rows))
    if not analysis:
        parts.append("There are too few models, conditions and complexities for an ANOVA.")
    for name, image in plots(scores, automatic=automatic):
        _save(out / f"{kind}-{name}.png", image)
        parts.append(f"![Completeness: {name}]({kind}-{name}.png)")
    return "\n\n".join(parts)


def _save(path: Path, content: str | bytes) -> None:
    with atomic_write(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
