"""Each thing is named, some or all, as the determiner of its phrase demands."""

from epf_reasoning.entailment.fitness.connectives import Connectives
from epf_reasoning.entailment.fitness.outline import (
    ALL,
    AND,
    IF,
    IFF,
    NOT,
    OR,
    SOME,
    Atom,
    Part,
    Thing,
)
from epf_reasoning.entailment.fitness.phrases import Phrase, Phrases
from epf_reasoning.entailment.fitness.roles import Roles
from epf_reasoning.entailment.fitness.sentence import (
    AMOUNTS,
    EVERY,
    FINITE,
    NO,
    RELATIVES,
    MisfitError,
)
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import BE, CONDITIONS, DEFINITE, PREPOSITIONS, word_set

_SOME = word_set("some something someone somebody")


class Quantifiers:
    """Checks that each variable and constant is what its phrase makes it."""

    def __init__(self, phrases: Phrases, roles: Roles, connectives: Connectives) -> None:
        self._phrases, self._roles, self._connectives = phrases, roles, connectives
        self._sentence = phrases.sentence
        #: The things taken for all of their kind, though no word such as "every" or "if" says so.
        self.generic: set[Thing] = set()
        for thing in phrases.outline.constants.values():
            if phrase := phrases.first.get(thing):
                self._check_constant(thing, phrase)
        for thing in phrases.outline.variables:
            if thing.binder:
                self._check_variable(thing, thing.binder)

    def _text(self, phrase: Phrase) -> str:
        return " ".join(self._sentence.words[phrase.start : phrase.last + 1])

    def _check_constant(self, thing: Thing, phrase: Phrase) -> None:
        """A constant must have all the words that tell its thing from others."""
        sentence, named = self._sentence, self._phrases.named
        if thing not in named.values():
            return  # a pronoun's
        if phrase.last not in named:
            raise MisfitError(f"{thing.name} is not the whole of its phrase")
        is_kind = dictionary.is_plural(sentence[phrase.last]) and len(thing.words) == 1
        if phrase.determiner not in DEFINITE and (phrase.determiner or is_kind):
            raise MisfitError(f'"{self._text(phrase)}" is not one named thing')
        following = sentence[phrase.last + 1]
        goes_on = following in RELATIVES or following in PREPOSITIONS
        if phrase.determiner and goes_on and not self._is_name_like(phrase):
            for atom in self._next_atoms(phrase):
                is_of_noun = following in RELATIVES or atom.words == (following,)
                if is_of_noun and atom.things[0] is thing:
                    raise MisfitError(f"{thing.name} is not the whole of its phrase")

    def _is_name_like(self, phrase: Phrase) -> bool:
        """After a verb, "the sun at noon" is as likely the one sun as one of several."""
        return self._roles.is_object(phrase) and self._sentence[phrase.last + 1] != "of"

    def _next_atoms(self, phrase: Phrase) -> list[Atom]:
        following = range(phrase.last + 1, len(self._sentence))
        return next(filter(None, map(self._phrases.atoms_at.get, following)), [])

    def _check_variable(self, thing: Thing, binder: Part) -> None:
        if not any(thing in atom.things for atom in binder.atoms):
            raise MisfitError(f"it does not use {thing.name}")
        phrase = self._phrases.first.get(thing)
        if phrase is None or thing not in phrase.things:
            # A passive's agent, or the plant of "a plant cell".
            if binder.kind == ALL and not _is_supposed(thing, binder.below(ALL)):
                raise MisfitError(f"{thing.name} ranges over everything")
            return
        self._check_range(thing, binder, phrase)
        if binder.kind == ALL:
            self._check_universal(thing, binder, phrase)
        else:
            self._check_existential(binder, phrase)

    def _check_range(self, thing: Thing, binder: Part, phrase: Phrase) -> None:
        """A variable's own words stand right under its quantifier: for "all", in the condition."""
        atoms = (atom for at in phrase.span() for atom in self._phrases.atoms_at.get(at, ()))
        own = [atom for atom in atoms if atom.things == (thing,) and atom in binder.atoms]
        rule = binder.below(ALL, SOME)
        is_ruled = rule.parent is binder or self._is_in_clause(thing, rule, phrase)
        if binder.kind == SOME and rule.kind in (IF, IFF) and is_ruled:
            raise MisfitError(f'it makes "{self._text(phrase)}" some thing for which a rule holds')
        if not all(self._restricts(atom, binder) for atom in own):
            raise MisfitError(f'"{self._text(phrase)}" does not restrict its quantifier')
        if binder.kind == ALL and not own and rule.kind not in (IF, IFF):
            following = self._sentence[phrase.last + 1]
            goes_on = following not in FINITE and not self._roles.is_object(phrase)
            goes_on = (
                goes_on
                and self._roles.is_attached(phrase.last + 1)
                and bool(self._sentence.find(FINITE, phrase.last))
            )
            if phrase.determiner not in EVERY or following in RELATIVES or goes_on:
                raise MisfitError(f"{thing.name} ranges over everything")

    def _restricts(self, atom: Atom, binder: Part) -> bool:
        path = [*atom.part.ancestors()]
        between = [part for part in path[: path.index(binder)] if part.kind not in (AND, OR, SOME)]
        if binder.kind == SOME:
            return not between
        rules = [part for part in between if part.kind != ALL]
        if not rules or any(part.kind not in (IF, IFF) for part in rules):
            return False
        side = rules[0].children[rules[0] in self._connectives.reversed]
        return rules[0].kind == IFF or atom in side.atoms

    def _check_universal(self, thing: Thing, binder: Part, phrase: Phrase) -> None:
        sentence, determiner = self._sentence, phrase.determiner
        error = MisfitError(f'it takes "{self._text(phrase)}" for all')
        rule = binder.below(ALL)
        if determiner.startswith("any") and binder.parent and binder.parent.kind == NOT:
            raise error
        if determiner in NO and not (rule.kind == IF and rule.children[1].kind == NOT):
            raise error
        if rule in self._connectives.conditionals and self._is_in_clause(thing, rule, phrase):
            if determiner in EVERY and not determiner.startswith("any"):
                raise MisfitError(f'it takes "{self._text(phrase)}" for any')
            return
        if determiner in EVERY | NO or rule in self._connectives.reversed:
            return
        if (
            rule.kind == IF
            and any(thing in atom.things[1:] for atom in rule.children[0].atoms)
            and (self._roles.is_object(phrase) or self._phrases.depends(phrase))
        ):
            return  # "a cat" in "whoever has a cat feeds it"
        words = sentence.words[phrase.start : phrase.last]
        is_counted = any(word in AMOUNTS or word.isdigit() for word in words)
        is_defined = sentence[phrase.last + 1] in RELATIVES or sentence.find(
            CONDITIONS, phrase.last
        )
        if (determiner in _SOME and not is_defined) or (is_counted and determiner not in DEFINITE):
            raise error
        if (determiner in ("a", "an") and self._is_direct_object(phrase)) or self._is_episode():
            raise error
        self.generic.add(thing)

    def _is_direct_object(self, phrase: Phrase) -> bool:
        at = phrase.start - 1
        return self._phrases.is_verb(at) and not (
            self._sentence[at] in PREPOSITIONS
            or self._phrases.depends(phrase)
            or self._roles.is_attached(at)
        )

    def _is_in_clause(self, thing: Thing, rule: Part, phrase: Phrase) -> bool:
        """Whether the phrase is in the clause of "if"."""
        cues = self._sentence.find(CONDITIONS | {"as"}, 0, phrase.start)
        return bool(cues) and _is_supposed(thing, rule)

    def _is_episode(self) -> bool:
        """Whether the sentence tells of something that is there or going on, and states no rule."""
        sentence = self._sentence
        at = next(iter(sentence.find(BE)), None)
        if at is None or sentence.find(RELATIVES | CONDITIONS, 0, at):
            return False
        at += 1 + (sentence[at + 1] == "not")
        word = sentence[at]
        is_going_on = (
            word.endswith("ing") and word not in PREPOSITIONS and self._phrases.is_verb(at)
        )
        return is_going_on or (sentence[0] == "there" and not sentence.find(CONDITIONS))

    def _check_existential(self, binder: Part, phrase: Phrase) -> None:
        if phrase.determiner in EVERY:
            is_denied = any(
                part.kind == NOT or (part.kind == IF and binder.atoms[0] in part.children[0].atoms)
                for part in binder.ancestors()
            )
            if not (is_denied and phrase.determiner.startswith("any")):
                raise MisfitError(f'it takes "{self._text(phrase)}" for some')
        if phrase.determiner in DEFINITE:
            return
        for other, earlier in self._phrases.first.items():
            if (
                other.binder
                and other.binder.kind == ALL
                and earlier.last < phrase.start
                and (binder in other.binder.ancestors() and not self._roles.is_object(earlier))
            ):
                raise MisfitError(f'it makes "{self._text(phrase)}" the same for all')


def _is_supposed(thing: Thing, rule: Part) -> bool:
    return rule.kind == IF and any(thing in atom.things for atom in rule.children[0].atoms)
