"""How much something can do: the value that answers "how much can you lift?"."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.lexicon.terms import decimal_of
from epf_reasoning.language.questions.mentions import Mentions
from epf_reasoning.language.questions.normal_forms import Tokens
from epf_reasoning.language.questions.vocabulary import Vocabulary
from epf_reasoning.model.axioms import Builtin, Fact, Rule
from epf_reasoning.model.comparators import BY_FACET
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, Variable

_GREATER_PLACE = {each.builtin: int(-1 in each.signs) for each in BY_FACET.values()}
"""For each built-in that orders two values, which argument is the greater."""
_MAX_PARTS = 50


class Limits:
    """Finds the number, of a thing or of one of its parts, that bounds one of its abilities."""

    def __init__(self, knowledge: Knowledge, vocabulary: Vocabulary, mentions: Mentions) -> None:
        self._knowledge = knowledge
        self._vocabulary = vocabulary
        self._mentions = mentions

    def asked(self, thing: str, verb: Tokens, measure: str) -> Fact | None:
        """The pattern for the limit, if just one fits. `measure` is "far", "weight" or empty."""
        abilities = [f.property for f in self._vocabulary.forms(["can", *verb]) if not f.swapped]
        bounds = {prop for ability in abilities for prop in self._bounds(ability)}
        bounds.update(filter(self._vocabulary.has_values, abilities))  # "can apply 40 N"
        numbers = list(self._numbers(thing))
        if not bounds and " ".join(verb) in thesaurus().bearing:
            named = (prop for _, _, prop in numbers if self._words(prop) & thesaurus().limits)
            bounds = {prop for prop in named if self._measures(prop, "heavy")}
        fitting = [each for each in numbers if each[2] in bounds]
        fitting = [each for each in fitting if not measure or self._measures(each[2], measure)]
        if len({prop for _, _, prop in fitting}) != 1:
            return None
        _, holder, prop = max(fitting)
        return Fact(holder, prop, Variable("y"))

    def _bounds(self, ability: str) -> Iterator[str]:
        """The properties whose value a rule for the ability wants above a value of its object."""
        for rule in (axiom for axiom in self._knowledge.schema if isinstance(axiom, Rule)):
            objects = [
                a.object for a in rule.head if isinstance(a, Fact) and a.predicate == ability
            ]
            facts = {atom.object: atom for atom in rule.body if isinstance(atom, Fact)}
            for atom in rule.body if objects else ():
                if isinstance(atom, Builtin) and len(atom.arguments) == 2:
                    place = _GREATER_PLACE.get(atom.name)
                    if place is not None and all(each in facts for each in atom.arguments):
                        greater, less = (facts[atom.arguments[at]] for at in (place, 1 - place))
                        if less.subject in objects:
                            yield greater.predicate

    def _numbers(self, thing: str) -> Iterator[tuple[Decimal, str, str]]:
        """Each number of the thing and of what it has, with its holder and its property."""
        parts = islice(self._mentions.had_by(thing), _MAX_PARTS)
        for holder in (thing, *(part for _, part in parts)):
            for prop in filter(self._vocabulary.has_values, self._vocabulary.properties):
                for fact in islice(self._knowledge.match(holder, prop, None), 1):
                    number = decimal_of(fact.object) if isinstance(fact.object, Literal) else None
                    if number is not None:
                        yield number, holder, prop

    def _words(self, prop: str) -> set[str]:
        return {word for words in self._vocabulary.lexicon(prop).all_words(prop) for word in words}

    def _measures(self, prop: str, measure: str) -> bool:
        """Whether the property's name has this noun, or a noun that this adjective compares."""
        words = thesaurus()
        adjective = words.positive_of(measure.removesuffix("st") + "r") or measure
        nouns, sign = words.dimensions.get(adjective, (frozenset([measure]), 1))
        kin = [others for others, _ in words.dimensions.values() if measure in others]
        return sign > 0 and (not nouns or bool(self._words(prop) & nouns.union(*kin)))
