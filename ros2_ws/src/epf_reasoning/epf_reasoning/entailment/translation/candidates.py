"""From a model's output to a candidate formula, if it is fit to be one."""

import re
from collections.abc import Iterable

from epf_reasoning.entailment.fitness.check import MisfitError, Strain, misfit, reading
from epf_reasoning.entailment.fitness.sentence import MINUS, sentence_of
from epf_reasoning.entailment.translation.encodings import Encoding
from epf_reasoning.fol.parser import read
from epf_reasoning.fol.printer import show
from epf_reasoning.model.errors import EpfError


def candidate(sentence: str, output: str, encoding: Encoding) -> str:
    """The output in NLTK's syntax; empty if it is no formula, or does not say the sentence."""
    try:
        formula = encoding.decode(_with_minuses(output, sentence))
    except EpfError:
        return ""
    return "" if misfit(sentence, formula) else show(formula)


def _with_minuses(output: str, sentence: str) -> str:
    """A model copies only the digits of "-5", so the sign is put back before them."""
    for digits in sentence_of(sentence).negatives:
        output = re.sub(rf"(?<!{MINUS} )\b(?={digits}\b)", f"{MINUS} ", output)
    return output


def plainest_first(sentence: str, formulas: Iterable[str]) -> list[str]:
    """Fit formulas by how near each is to the plain meaning, and otherwise in the model's order.

    The model learns every reading, and often puts "some cats" first for "cats eat animals".
    """

    def strain(formula: str) -> Strain:
        try:
            return reading(sentence, read(formula).formula).strain
        except (EpfError, MisfitError):  # one that is past the parser's limits
            return max(Strain)

    return sorted(formulas, key=strain)
