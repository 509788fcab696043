"""The flags and the output that several subcommands share."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import Any

from epf_reasoning.knowledge.knowledge_base import KnowledgeBase, state_of
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.work import DEFAULT_STEPS
from epf_reasoning.resources import example_files
from epf_reasoning.textfiles import read_jsonl

Row = dict[str, Any]


def add_ontology_options(parser: argparse.ArgumentParser) -> None:
    """Add `-o`, `--unique-names` and `--budget`."""
    parser.add_argument(
        "-o",
        "--ontology",
        action="append",
        metavar="FILE",
        help="an ontology or rule file; may repeat (default: the bundled kitchen scene)",
    )
    parser.add_argument(
        "--unique-names", action="store_true", help="take different names to mean different things"
    )
    parser.add_argument(
        "--budget",
        type=float,
        metavar="STEPS",
        help=f"the work that a load or a question may take (default: about {DEFAULT_STEPS:,})",
    )


def add_wording_options(parser: argparse.ArgumentParser) -> None:
    """Add the flags that say who answers, and how."""
    parser.add_argument("--speaker", metavar="NAME", help='the individual that "you" means')
    parser.add_argument(
        "--verbalizer",
        choices=("auto", "grammar", "ollama"),
        default="auto",
        help="who words the answer (default: Ollama if it has the model, else the grammar)",
    )
    parser.add_argument("--model", help="the Ollama model")
    parser.add_argument(
        "--detail",
        choices=("full", "brief", "steps"),
        default="full",
        help="brief gives the top reasons; steps, also each step of a long calculation or route",
    )


def load(args: argparse.Namespace) -> KnowledgeBase:
    """The knowledge base that the flags name. A missing import gets a notice."""
    files = args.ontology or example_files()
    kb = KnowledgeBase.load(*files, unique_names=args.unique_names, budget=args.budget)
    for iri in state_of(kb).missing_imports:
        missing = state_of(kb).describe_import(iri)
        notice(f"the import {missing} is in no local file; add its file with -o")
    return kb


def notice(message: str) -> None:
    """Tell the user something that is not a result."""
    print(f"epf: note: {message}", file=sys.stderr)


def notice_if_inconsistent(kb: KnowledgeBase) -> None:
    """Give the justification of a contradiction, if there is one."""
    for contradiction in kb.inconsistencies(1):
        notice("the knowledge base is inconsistent: " + ", ".join(contradiction.axioms))


def print_rows(path: str, work: Callable[[Row], Row], failed: Row) -> None:
    """Print each row of a file with its result. A bad row gets `failed`, and raises at the end."""
    errors: list[str] = []
    for number, row in list(read_jsonl(path)):
        try:
            result = work(row)
        except EpfError as error:
            errors.append(f"{path}:{number}: {error}")
            result = failed | {"error": str(error)}
        print(json.dumps(row | result), flush=True)
    if errors:
        others = f" (and {len(errors) - 1} more rows)" if len(errors) > 1 else ""
        raise EpfError(errors[0] + others)
