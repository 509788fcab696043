"""The one check that a formula says what its sentence says."""

from epf_reasoning.entailment.fitness.alignment import alignments
from epf_reasoning.entailment.fitness.connectives import Connectives
from epf_reasoning.entailment.fitness.outline import Outline
from epf_reasoning.entailment.fitness.phrases import Phrases
from epf_reasoning.entailment.fitness.quantifiers import Quantifiers
from epf_reasoning.entailment.fitness.reading import NAME, Reading, Strain, reading_of
from epf_reasoning.entailment.fitness.roles import Roles
from epf_reasoning.entailment.fitness.sentence import MisfitError, sentence_of
from epf_reasoning.entailment.fitness.verbs import check_verbs
from epf_reasoning.fol import formulas as f

__all__ = ["NAME", "MisfitError", "Reading", "Strain", "misfit", "reading"]


def misfit(sentence: str, formula: f.Formula) -> str:
    """Why the formula does not say what the sentence says; empty if it does."""
    try:
        reading(sentence, formula)
    except MisfitError as error:
        return str(error)
    return ""


def reading(text: str, formula: f.Formula) -> Reading:
    """How the formula takes the sentence. Raises `MisfitError` if it does not say it."""
    sentence = sentence_of(text)
    if sentence.beyond_logic:
        raise MisfitError(f'no formula can say "{sentence.beyond_logic}"')
    failures = []
    for alignment in alignments(sentence, Outline(f.close(formula))):
        try:
            phrases = Phrases(alignment)
            _check_minuses(phrases)
            roles = Roles(phrases)
            check_verbs(phrases, roles)
            quantifiers = Quantifiers(phrases, roles, Connectives(phrases, roles))
            return reading_of(phrases, roles, quantifiers)
        except MisfitError as failure:
            failures.append(failure)
    raise failures[0]


def _check_minuses(phrases: Phrases) -> None:
    """A minus and its number share each of their symbols, or -5 would prove 5."""
    for at in phrases.sentence.minuses:
        sign, number = ((phrases.named.get(n), phrases.atoms_at.get(n)) for n in (at, at + 1))
        if sign != number:
            raise MisfitError(f'"{phrases.sentence[at]}" is parted from its number')
