"""Absence and totals in words: "I know of no bed in it", "the weights … add up to 8 kg"."""

import re

from epf_reasoning.language.english.tables import PREPOSITIONS
from epf_reasoning.language.english.words import join, number_word, plural
from epf_reasoning.language.generation.calculations import Template
from epf_reasoning.language.generation.predicates import ANYONE, SEVERAL, Describer, bare
from epf_reasoning.language.generation.referring import Mention
from epf_reasoning.language.lexicon.phrases import Shape
from epf_reasoning.language.lexicon.terms import Lexicon, decimal_of
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Aggregate, Fact
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.terms import Literal, Term
from epf_reasoning.model.variables import variables
from epf_reasoning.reasoner.rolling_up import Conditions

MAX_MEMBERS = 3
"""A total of more matches than this gives their number, and tells them only on request."""

_ME = Mention("I", "my", "first", "my")
_OTHER_CONDITIONS = "under the rule's other conditions"


def gathering(
    aggregate: Aggregate, lexicon: Lexicon, speaker: str | None, matches: int | None = None
) -> Template:
    """The clause for an aggregate whose outer variables are filled in, and that has `matches`."""
    return _Gathering(aggregate, lexicon, speaker).template(matches)


class _Gathering:
    def __init__(self, aggregate: Aggregate, lexicon: Lexicon, speaker: str | None) -> None:
        self._aggregate, self._lexicon, self._speaker = aggregate, lexicon, speaker
        conditions = Conditions(aggregate.atoms)
        self._unsaid, self._class_of = conditions.unsaid, conditions.class_of
        self._template = Template()
        self._describer = Describer(lexicon, self._mention)

    def template(self, matches: int | None) -> Template:
        function, result = self._aggregate.function, self._aggregate.result
        if function == "absent":
            text = self._none()
        elif function == "count":
            text = self._count(decimal_of(result) if isinstance(result, Literal) else None)
        elif result is None or matches == 0:
            text = self._none() + (f", which makes {self._template.hole(result)}" if result else "")
        else:
            text = join(self._total(matches or 0), self._template.hole(result))
        self._template.text = text
        return self._template

    def _none(self) -> str:
        """That nothing is known to match. What is said of a known thing has it as its subject."""
        facts = [atom for atom in self._unsaid if isinstance(atom, Fact)]
        if known := next((fact.subject for fact in facts if isinstance(fact.subject, str)), None):
            subject = _ME if known == self._speaker else self._mention(known)
            said = self._describer.predicate(self._class_of(known), subject)
            lead = "I don't know that" if self._speaker else "it is not known that"
            return join(lead, subject.text, said.replace("something", "anything"), self._caveat())
        typed = [fact.subject for fact in facts if fact.predicate == TYPE]
        root = next(iter([*typed, *(fact.subject for fact in facts)]), None)
        noun, rest = self._things(root, ANYONE) if root else ("", "")
        if self._speaker:
            return join("I know of", f"no {noun}" if noun else "nothing", rest, self._caveat())
        return join("there is no known", noun or "thing", rest, self._caveat())

    def _count(self, count: object) -> str:
        gathered = self._aggregate.gathered
        if count == 0 or gathered is None:
            return self._none()
        one = count == 1
        # Each match counts, so with other variables a thing may be counted more than once.
        plain = len(variables(*self._aggregate.atoms)) == 1
        noun, rest = self._things(gathered, ANYONE if one else SEVERAL)
        noun = noun or "thing"
        things = (noun if one else plural(noun)) if plain else f"case{'s' * (not one)} of"
        things = things if plain else join(things, f"one {noun}" if one else plural(noun))
        number = number_word(int(str(count))) if str(count).isdecimal() else "some"
        lead = f"I know of {number}" if self._speaker else f"there {'is' if one else 'are'}"
        lead = lead if self._speaker else f"{lead} {number} known"
        return join(lead, things, rest, self._caveat())

    def _total(self, matches: int) -> str:
        """All but the result: "the weights of the things on it add up to"."""
        gathered, function = self._aggregate.gathered, self._aggregate.function
        facts = (atom for atom in self._unsaid if isinstance(atom, Fact))
        carrier = next((fact for fact in facts if fact.object == gathered), None)
        noun, whose = "value", "that the rule works out"
        if carrier:
            noun = self._lexicon.phrase(carrier.predicate).noun or noun
            if sum(gathered in variables(atom) for atom in self._unsaid) == 1:
                self._unsaid.remove(carrier)
            if isinstance(carrier.subject, str):
                whose = f"of {self._mention(carrier.subject).text}"
            else:
                kind, rest = self._things(carrier.subject, SEVERAL)
                whose = join("of the", plural(kind or "thing"), rest)
            whose = join(whose, self._caveat())
        values = join(plural(noun), whose)
        values += f", {number_word(matches)} in all," if matches > MAX_MEMBERS else ""
        if function == "sum":
            return f"the {values} add up to"
        return f"the {'lowest' if function == 'min' else 'highest'} of the {values} is"

    def _things(self, variable: Term, number: Mention) -> tuple[str, str]:
        """The noun for what a variable stands for, and what follows it: "bed", "in it"."""
        noun, rest = self._describer.split(self._class_of(variable))
        match rest:
            case [ex.HasValue(ex.Inverse(str(prop)), doer)] if doer == self._speaker:
                phrase = self._lexicon.phrase(prop)
                if phrase.shape is Shape.PLAIN:  # "that I carry", not "that are carried by me"
                    return noun, join("that I", bare(phrase, _ME))
        relative = self._describer.relative(noun, rest, number)
        place = re.match(r"(?:that|who) (?:is|are) ((\w+) .*)", relative)
        return noun, place[1] if place and place[2] in PREPOSITIONS and not rest[1:] else relative

    def _caveat(self) -> str:
        """Leaving a condition out would say too much."""
        return _OTHER_CONDITIONS if self._unsaid else ""

    def _mention(self, thing: str) -> Mention:
        return (
            Mention("me", "my") if thing == self._speaker else Mention(self._template.hole(thing))
        )
