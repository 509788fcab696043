"""`epf-trainer verdicts`: the checker's precision and recall on labelled sentences."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from epf_reasoning.entailment.checker import DEFAULT_K, Checker, Verdict
from epf_reasoning.entailment.translation.translator import Translator, load_translator
from epf_reasoning.model.errors import EpfError
from epf_reasoning.tables import markdown
from epf_trainer.data.files import read_chains
from epf_trainer.metrics.chains import LABELS, Chain
from epf_trainer.metrics.corruption import ALL_KINDS, REPLACED, corrupt

#: The kinds of item for which each verdict is right.
_RIGHT = {Verdict.ENTAILED: ("entailment",), Verdict.CONTRADICTED: ("contradiction", "negated")}
#: The verdicts that claim something, and so can be wrong. No item has inconsistent premises.
_DECISIVE = (*_RIGHT, Verdict.INCONSISTENT_PREMISES)


class _Remembering:
    """A translator that is asked once for each sentence, since problems share their premises."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._known: dict[str, list[str]] = {}
        self.seconds = 0.0

    def translate(self, sentences: Sequence[str], k: int) -> list[list[str]]:
        start = time.monotonic()
        if new := [sentence for sentence in sentences if sentence not in self._known]:
            self._known.update(zip(new, self._translator.translate(new, k), strict=True))
        self.seconds += time.monotonic() - start
        return [self._known[sentence] for sentence in sentences]


def configure(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments."""
    parser.add_argument("file", type=Path, metavar="CHAINS", help="a data set's file")
    parser.add_argument("--sample", type=int, metavar="N", help="a seeded sample (default: all)")
    parser.add_argument("--corrupted", action="store_true", help="also corrupt each entailment")
    parser.add_argument("-k", type=int, default=DEFAULT_K, help="formulas a sentence (default 16)")
    parser.add_argument("--translator", metavar="SOURCE", help="a folder or a Hugging Face name")


def run(args: argparse.Namespace) -> int:
    """Print the verdicts for each kind of item, then precision and recall."""
    from tqdm import tqdm

    from epf_trainer.data.splits import sample

    if args.sample is not None and args.sample < 1:
        raise EpfError(f"--sample must be at least 1, not {args.sample}")
    chains = sample(read_chains(args.file), args.sample, 0, "test")
    if not chains:
        raise EpfError(f"{args.file}: there are no chains in it")
    translator = _Remembering(load_translator(args.translator))
    checker = Checker(translator=translator, k=args.k)
    counts: dict[str, Counter[Verdict]] = defaultdict(Counter)
    start = time.monotonic()
    for kind, premises, hypothesis in tqdm(list(_items(chains, args.corrupted)), disable=None):
        counts[kind][checker.check(premises, hypothesis).verdict] += 1
    proving = time.monotonic() - start - translator.seconds
    print(report(counts))
    print(f"Seconds: {translator.seconds:.0f} to translate, {proving:.0f} for all the rest.")
    return 0


def report(counts: dict[str, Counter[Verdict]]) -> str:
    """Two tables and the totals, from the number of each verdict for each kind of item."""
    kinds = [kind for kind in (*LABELS, *ALL_KINDS) if kind in counts]
    verdicts = [["Items", "Count", *map(str, Verdict)]]
    verdicts += [
        [kind, str(counts[kind].total()), *(str(counts[kind][each]) for each in Verdict)]
        for kind in kinds
    ]
    # A sentence with a replaced noun may well be true, so no verdict on it is surely wrong.
    kinds = [kind for kind in kinds if kind != REPLACED]
    scores = [["Verdict", "Precision", "Recall"]]
    for verdict, right in _RIGHT.items():
        wanted = [counts[kind] for kind in kinds if kind in right]
        hits = sum(each[verdict] for each in wanted)
        sizes = sum(counts[kind][verdict] for kind in kinds), sum(map(Counter.total, wanted))
        scores.append([str(verdict), *(f"{hits / n:.2f}" if n else "-" for n in sizes)])
    given = sum(each[verdict] for each in counts.values() for verdict in _DECISIVE)
    hits = sum(counts[kind][v] for v, right in _RIGHT.items() for kind in kinds if kind in right)
    provable = sum(
        counts[kind].total() for right in _RIGHT.values() for kind in kinds if kind in right
    )
    scores.append(["any", *(f"{hits / n:.2f}" if n else "-" for n in (given, provable))])
    timeouts = sum(each[Verdict.TIMEOUT] for each in counts.values())
    totals = f"Wrong verdicts: {given - hits}. Right: {hits} of {provable}. Time-outs: {timeouts}."
    return f"{markdown(verdicts)}\n\n{markdown(scores)}\n\n{totals}"


def _items(chains: Sequence[Chain], corrupted: bool) -> Iterator[tuple[str, Sequence[str], str]]:
    for chain in chains:
        yield chain.label, chain.premises, chain.conclusion
        if corrupted and chain.label == "entailment":
            texts = ((kind, corrupt(kind, chain.conclusion, chain.premises)) for kind in ALL_KINDS)
            yield from ((kind, chain.premises, text) for kind, text in texts if text)
