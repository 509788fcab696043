"""`epf verbalize`: words justifications that are posed in the benchmark's form."""

import argparse
import sys
import typing

from epf_reasoning.cli.options import Row, print_rows
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.speech import Detail
from epf_reasoning.verbalizer.guard import DEADLINE_SECONDS, Mode, Strategy, Verbalizer
from epf_reasoning.verification.benchmark_form.justifications import read_posed


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("file", metavar="FILE.jsonl", help="rows with a `question`; - is stdin")
    parser.add_argument("--verbalizer", choices=typing.get_args(Mode), default="auto")
    parser.add_argument("--model", help="an Ollama model (default: the best SmolLM2 present)")
    parser.add_argument("--detail", choices=("full", "brief"), default="full")
    parser.add_argument(
        "--strategy",
        choices=typing.get_args(Strategy),
        default="plan",
        help="reword the grammar's sentences, or use the few-shot method in one of its conditions",
    )
    parser.add_argument(
        "--deadline",
        type=float,
        default=DEADLINE_SECONDS,
        metavar="SECONDS",
        help="how long the model has for each answer (default: %(default)g)",
    )


def run(args: argparse.Namespace) -> int:
    """Print each row with its wording. A bad row gets an `error`, and the status is then 2."""
    verbalizer = Verbalizer(
        args.verbalizer, args.model, deadline=args.deadline, strategy=args.strategy
    )
    noticed: set[str] = set()

    def worded(row: Row) -> Row:
        result = _word(row, verbalizer, args)
        for notice in (each for each in result["notices"] if each not in noticed):
            noticed.add(notice)
            print(f"epf: {notice}", file=sys.stderr)
        return result

    failed = {"text": "", "verbalizer": None, "verified": False, "completeness": 0.0}
    print_rows(args.file, worded, failed)
    return 0


def _word(row: Row, verbalizer: Verbalizer, args: argparse.Namespace) -> Row:
    question = row.get("question")
    if not isinstance(question, str):
        raise EpfError('the row needs a "question" that is text')
    # A posed fact is never left out.
    detail: Detail = "brief" if args.detail == "brief" else "steps"
    wording = verbalizer.verbalize(read_posed(question), detail=detail)
    checked = wording.verification
    return {
        "text": wording.text,
        "verbalizer": wording.verbalizer,
        "verified": checked and checked.verified,
        "completeness": checked and checked.completeness,
        "sentences": [{"text": each.text, "source": each.source} for each in wording.sentences],
        "notices": wording.notices,
    }
