"""`epf bench suggestions`: time the same questions in the kitchen, and with many more objects."""

import argparse
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from epf_reasoning import resources
from epf_reasoning.bench.processes import in_child
from epf_reasoning.dialogue.explainer import Explainer
from epf_reasoning.dialogue.suggestions.likeness import Likeness
from epf_reasoning.knowledge.knowledge_base import KnowledgeBase
from epf_reasoning.model.errors import EpfError
from epf_reasoning.tables import markdown

MAX_OBJECTS = 100_000
QUESTIONS = (
    "can you snatch the spoon",
    "why can't you heave the cauldron",
    "could you nudge the stool",
    "can you clutch goblet 7",
    "what can you clasp",
    "how bulky is the platter",
    "what would it take for you to seize the skillet",
    "is the flask stowed in the chest",
)
"""Each has a word that the kitchen lacks."""

_HEADER = """
@prefix : <urn:epf:kitchen#> . @prefix r: <urn:epf:robot#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""
_OBJECT = """
:item_{n} a r:{kind} ; {label} r:hasDisposition :disposition_{n} ; r:hasPart :grip_{n} ;
    r:isATouchableObject true ; r:isContainedIn :box_1 ; r:hasHoldingPartWidth {width} .
:grip_{n} a r:Handle ; r:isAlreadyInUse false .
"""


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments."""
    parser.add_argument("--objects", type=int, default=10_000, help="how many to add")
    parser.add_argument("--json", action="store_true", help="print the rows as JSON")


def run(args: argparse.Namespace) -> int:
    """Print the processor time of a question back in each scene, and their ratio."""
    if not 1 <= args.objects <= MAX_OBJECTS:
        raise EpfError(f"--objects is from 1 to {MAX_OBJECTS:,}")
    small, large = (in_child(_times, count) for count in (0, args.objects))
    rows = {
        "The first": (small[0], large[0]),
        "The others, median": (median(small[1:]), median(large[1:])),
        "The others, slowest": (max(small[1:]), max(large[1:])),
    }
    if args.json:
        print(json.dumps([{"row": k, "kitchen": a, "large": b} for k, (a, b) in rows.items()]))
        return 0
    how = "meaning" if Likeness().by_meaning else "spelling"
    table = [[f"Suggestions by {how}", "Kitchen", f"With {args.objects:,} more objects", "Ratio"]]
    for name, (a, b) in rows.items():
        table.append([name, f"{1000 * a:.0f} ms", f"{1000 * b:.0f} ms", f"{b / a:.1f}"])
    print(markdown(table))
    return 0


def _times(objects: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        more = Path(folder, "more.ttl")
        more.write_text(_HEADER + "".join(map(_object, range(objects))), encoding="utf-8")
        talk = Explainer(KnowledgeBase.load(*resources.example_files(), more))
    talk.ask("can you lift the tray?")  # any first question indexes the names
    times = []
    for question in QUESTIONS:
        start = time.process_time()
        try:
            talk.ask(question)
        except EpfError as error:
            if error.suggestions:
                times.append(time.process_time() - start)
    if len(times) < 2:
        raise EpfError("too few of the questions got a suggestion to time them")
    return times


def _object(number: int) -> str:
    """A mug, a cup or a jar with a handle. Every other one has a label of its own."""
    kind = ("Mug", "Cup", "Jar")[number % 3]
    label = f'rdfs:label "{kind.lower()} {number + 2}" ;' * (number % 2)
    return _OBJECT.format(n=number, kind=kind, label=label, width=30 + number % 60)
