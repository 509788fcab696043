"""`epf bench agreement`: how well the checker agrees with an expert's labels."""

import argparse
import re
import statistics
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from epf_reasoning.bench.judges import add_proposals, judge_of
from epf_reasoning.bench.question_set import label_files, read_questions
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.speech import Verification
from epf_reasoning.tables import markdown
from epf_reasoning.verification.benchmark_form.justifications import read_posed
from epf_reasoning.verification.verify import Verifier

_ID = re.compile(r"a_(?P<rule>\w+)_(?P<complexity>easy|medium|hard)_(?P<variation>\d+)[a-z]")
_COLUMNS = ("Rule", "Answers", "Correct", "Verified", "Precision", "Recall", "Correlation")


class Labelled(NamedTuple):
    """A model's answer to a posed question, and what the expert made of it."""

    rule: str
    question: str
    answer: str
    correct: bool
    completeness: float


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("folder", type=Path, help="holds questions/ and evaluations/")
    parser.add_argument(
        "--rule", action="append", metavar="NAME", help="only this rule; may repeat (default: all)"
    )
    add_proposals(parser)


def run(args: argparse.Namespace) -> int:
    """Print one row for each rule, and one for all of them."""
    rows = [row for row in read_labelled(args.folder) if not args.rule or row.rule in args.rule]
    if not rows:
        raise EpfError(f"{args.folder}: no labelled answers under evaluations/MODEL/CONDITION/")
    rows.sort(key=lambda row: row.question)
    judge = judge_of(args)
    results = [(row, judge(_verifier(row.question), row.answer)) for row in rows]
    lines = [list(_COLUMNS)]
    for rule in sorted({row.rule for row in rows}):
        lines.append([rule, *figures([each for each in results if each[0].rule == rule])])
    lines.append(["all", *figures(results)])
    print(markdown(lines))
    return 0


def figures(results: Sequence[tuple[Labelled, Verification]]) -> tuple[str, ...]:
    """Three counts; precision and recall of `verified`; Pearson's r of `completeness`."""
    correct = sum(row.correct for row, _ in results)
    verified = sum(found.verified for _, found in results)
    both = sum(row.correct and found.verified for row, found in results)
    theirs = [row.completeness for row, _ in results]
    ours = [found.completeness for _, found in results]
    varies = len(set(theirs)) > 1 and len(set(ours)) > 1
    return (
        *map(str, (len(results), correct, verified)),
        f"{both / verified:.2f}" if verified else "-",
        f"{both / correct:.2f}" if correct else "-",
        f"{statistics.correlation(theirs, ours):.2f}" if varies else "-",
    )


def read_labelled(folder: Path) -> Iterator[Labelled]:
    """The labelled answers, each with its question. An entry with no label is passed over."""
    questions = {
        (item.rule, item.complexity, item.variation, str(item.condition)): item.question
        for item in read_questions(folder)
    }
    for path, entries, places in label_files(folder):
        ids = [str(entry.get("question_id")) for entry in entries]
        for place in places:
            entry, named = entries[place], _ID.fullmatch(ids[place])
            if not (named and isinstance(answer := entry.get("answer"), str)):
                raise EpfError(f"{path}: entry {place + 1} lacks its id or its answer")
            # A published id may repeat; the entry's place then says which question it answers.
            variation = place if ids.count(ids[place]) > 1 else int(named["variation"])
            key = named["rule"], named["complexity"], variation, path.parent.name
            if key not in questions:
                raise EpfError(f"{path}: there is no question for {ids[place]}")
            yield Labelled(
                named["rule"], questions[key], answer, entry["is_correct"], entry["score"]
            )


@lru_cache(maxsize=1)
def _verifier(question: str) -> Verifier:
    return Verifier(read_posed(question))
