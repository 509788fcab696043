"""`epf verify`: checks explanations against justifications posed in the benchmark's form."""

import argparse

from epf_reasoning.cli.options import Row, print_rows
from epf_reasoning.model.errors import EpfError
from epf_reasoning.verification.benchmark_form.justifications import read_posed
from epf_reasoning.verification.verify import Verifier


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument(
        "file", metavar="FILE.jsonl", help="rows with a `question` and an `answer`; - is stdin"
    )


def run(args: argparse.Namespace) -> int:
    """Print each row with its verdict. A bad row gets an `error`, and the status is then 2."""
    print_rows(args.file, _verify, {"verified": False, "completeness": 0.0, "problems": []})
    return 0


def _verify(row: Row) -> Row:
    for key in ("question", "answer"):
        if not isinstance(row.get(key), str):
            raise EpfError(f'the row needs text under "{key}"')
    found = Verifier(read_posed(row["question"])).verify(row["answer"])
    return {
        "verified": found.verified,
        "completeness": found.completeness,
        "problems": [str(problem) for problem in found.problems],
    }
