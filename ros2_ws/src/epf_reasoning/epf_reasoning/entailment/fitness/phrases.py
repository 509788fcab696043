"""Groups a sentence's words into phrases, by the things that the formula has them describe."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from epf_reasoning.entailment.fitness.alignment import Alignment
from epf_reasoning.entailment.fitness.outline import Atom, Thing
from epf_reasoning.entailment.fitness.sentence import (
    BLANKS,
    DETERMINERS,
    JOINING,
    NAMING,
    OWNERS,
    PRONOUNS,
    RELATIVES,
    SOMEONE,
    is_adverb,
    is_participle,
)
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import may_be_plural
from epf_reasoning.language.english.tables import BE, CONDITIONS, DEFINITE, MODALS, PREPOSITIONS
from epf_reasoning.language.english.tokenizer import OWNS

_BEFORE_A_VERB = MODALS | {"to", "not"}


@dataclass(eq=False, slots=True)
class Phrase:
    """A name, a pronoun, or a noun with the words before it. `start` is at its determiner."""

    start: int
    last: int
    #: What it stands for: for a pronoun, each thing that it may stand for.
    things: set[Thing]
    determiner: str = ""
    #: It only points to a thing, and says nothing of it: "it", "that object".
    points: bool = False
    #: What its nouns before the last stand for: the plant of "a plant cell".
    modifiers: set[Thing] = field(default_factory=set)

    def span(self) -> range:
        """The places of its words."""
        return range(self.start, self.last + 1)


class Phrases:
    """The phrases of a sentence, in order, as one alignment has them."""

    def __init__(self, alignment: Alignment) -> None:
        self.sentence, self.outline = alignment.sentence, alignment.outline
        self.alignment, self.named = alignment, alignment.named
        #: The places of each atom's words.
        self.words = {
            atom: [at for at in alignment.places[atom] if at is not None]
            for atom in self.outline.atoms
        }
        #: The atoms that only spell a constant out: `Red(red_cup)`.
        self.given = self._given()
        #: The other atoms that have each word.
        self.atoms_at: dict[int, list[Atom]] = defaultdict(list)
        self._described: dict[int, set[Thing]] = defaultdict(set)
        self._dependents: dict[Thing, set[Thing]] = defaultdict(set)
        self._index()
        #: For each verb of a clause that is a thing, that thing.
        self._clause_verbs = self._find_clauses()
        self._clauses = {thing for things in self._clause_verbs.values() for thing in things}
        self.all: list[Phrase] = []
        self._group()
        #: The phrase that each word belongs to.
        self.at = {at: phrase for phrase in self.all for at in phrase.span()}
        #: The phrase that brings each thing in.
        self.first: dict[Thing, Phrase] = {}
        self._resolve()

    def place(self, atom: Atom, at: int) -> None:
        """Records which word a link such as `Of` stands for."""
        self.words[atom] = [at]
        self.atoms_at[at].append(atom)

    def is_verb(self, at: int) -> bool:
        """Whether the word is outside every phrase, and belongs to a verb or a preposition."""
        return at not in self.at and bool(self.atoms_at.get(at))

    def is_copula(self, at: int) -> bool:
        """Whether the word is a form of "be", or stands for one, and no symbol has it."""
        word = self.sentence[at]
        naming = word in NAMING or (word in ("as", "to") and self.sentence[at - 1] in NAMING)
        return (word in BE or naming) and not self.atoms_at.get(at)

    def is_owner(self, phrase: Phrase) -> bool:
        """Whether the phrase is a possessive."""
        following = self.at.get(phrase.last + 1)
        owns = self.sentence[phrase.last] in OWNERS and following and not following.determiner
        return bool(owns) or self.sentence[phrase.last + 1] == OWNS

    def is_clause(self, thing: Thing) -> bool:
        """Whether the thing is a clause that is not asserted: "to open", "opening"."""
        return thing in self._clauses

    def has_clause_verb(self, phrase: Phrase) -> bool:
        """Whether the phrase has the verb of such a clause."""
        return any(at in self._clause_verbs for at in phrase.span())

    def depends(self, phrase: Phrase) -> bool:
        """Whether the phrase is a possessive, or the subject of a clause that is a thing."""
        if self.is_owner(phrase):
            return True
        for at, clauses in self._clause_verbs.items():
            if at > phrase.last and self._is_subject(phrase.things, clauses, at):
                between = range(phrase.last, at)
                nearer = (self.at.get(each) for each in between[1:])
                if any(other and other.things & phrase.things for other in nearer):
                    continue
                if not any(self.is_verb(each) and self._is_action(each) for each in between):
                    return True
        return False

    def _is_action(self, at: int) -> bool:
        word = self.sentence[at]
        return (
            word not in PREPOSITIONS
            and self.sentence[at - 1] not in RELATIVES
            and not is_participle(word)
        )

    def _given(self) -> set[Atom]:
        inside = {
            atom
            for atom, places in self.words.items()
            if places and all(at in self.named for at in places)
        }
        # The plant of `plant_cell` is a variable, and `Of` ties it to the constant.
        helpers = {thing for atom in inside for thing in atom.things if thing.binder}
        ties = (
            atom
            for atom in self.words
            if atom.words == ("of",) and atom.things[-1] in helpers and not atom.things[0].binder
        )
        return inside.union(ties)

    def _index(self) -> None:
        for at, thing in self.named.items():
            self._described[at].add(thing)
        for atom, places in self.words.items():
            if atom in self.given:
                continue
            for at in places:
                self.atoms_at[at].append(atom)
                if atom.describes and at not in self.named:
                    self._described[at].add(atom.things[0])
            if not places and len(atom.things) == 2 and atom.words[0] in ("of", "by"):
                self._dependents[atom.things[0]].add(atom.things[1])

    def _find_clauses(self) -> dict[int, set[Thing]]:
        """In "a boiling point", "boiling" heads no clause."""
        found = defaultdict(set)
        for atom, places in self.words.items():
            if atom.is_clause and atom not in self.given:
                thing, end = atom.things[0], places[-1] + 1
                is_head = thing not in self._described.get(end, ())
                if (
                    is_head
                    or "to" in atom.words
                    or self._dependents[thing] & self._described.get(end, set())
                ):
                    verbs = (at for at in places if self.sentence[at] not in _BEFORE_A_VERB)
                    found[next(verbs, places[-1])].add(thing)
        return dict(found)

    def _group(self) -> None:
        at = len(self.sentence) - 1
        while at >= 0:
            if phrase := self._ending_at(at):
                self._take_determiner(phrase)
                self.all.insert(0, phrase)
                at = phrase.start
            at -= 1

    def _ending_at(self, at: int) -> Phrase | None:
        word, repeats = self.sentence[at], self.alignment.repeats
        if things := self._described.get(at):
            phrase = Phrase(at, at, set(things))
        elif at in repeats:
            things = {thing for each in repeats[at] for thing in self._described.get(each, ())}
            phrase = Phrase(at, at, things, points=True)
            while phrase.start - 1 in repeats:
                phrase.start -= 1
            return phrase
        elif self.atoms_at.get(at):
            return None
        elif word in BLANKS:
            stands_alone = word in SOMEONE and not self._is_modified(at)
            before = self._described.get(at - 1, set())
            objects = {each for thing in before for each in self._dependents.get(thing, ())}
            described = {thing for things in self._described.values() for thing in things}
            is_verb = at - 1 in self._clause_verbs and any(t.binder for t in objects - described)
            modified = () if stands_alone or is_verb else before
            phrase = Phrase(at, at, set(modified), word if stands_alone else "")
        else:
            return Phrase(at, at, set(), points=True) if word in PRONOUNS else None
        while phrase.things and not phrase.determiner and self._extend(phrase):
            pass
        return phrase

    def _is_modified(self, at: int) -> bool:
        """True of "something" in "a hot something"."""
        start = at
        while start - 1 in self._described or self.sentence[start - 1] == "/":
            start -= 1
        is_adjective = dictionary.is_adjective(self.sentence[at - 1])
        return start < at and is_adjective and self.sentence[start - 1] in ("a", "an", "the")

    def _extend(self, phrase: Phrase) -> bool:
        """Takes in the word before the phrase, if it describes the same thing or modifies it."""
        at = phrase.start - 1
        if at in self.named and self.named[at] is self.named.get(phrase.start):
            phrase.start = at
            return True
        if phrase.start in self.named and not phrase.modifiers:
            return False
        word, inner = self.sentence[at], phrase.things | phrase.modifiers
        if word in SOMEONE and not self.atoms_at.get(at) and not self.has_clause_verb(phrase):
            phrase.start, phrase.determiner = at, word
            return True
        if word == "the" and at - 1 in self.sentence.padding and at - 2 in self._described:
            at -= 2  # "most of the cups"
        joined = word in JOINING and not self.atoms_at.get(at)
        while self.sentence[at] in JOINING and not self.atoms_at.get(at):
            at -= 1
        word, things = self.sentence[at], self._described.get(at, set())
        modifiers = things & {each for thing in inner for each in self._dependents.get(thing, ())}
        for verb in (each for each in phrase.span() if modifiers and each in self._clause_verbs):
            is_gerund = self.sentence[verb].endswith(("ing", "ings"))
            if not is_gerund or self._is_subject(modifiers, phrase.things, verb):
                return False
        if things & inner and (
            at in self.named
            or (
                may_be_plural(word)
                and not joined
                and word.endswith("s")
                and not dictionary.is_adjective(word)
            )
        ):
            return False
        if things & inner and at + 1 == phrase.last and self._is_bare_verb(phrase.last):
            return False
        if not (things & inner or modifiers or (not things and self._is_attribute(at, inner))):
            return False
        phrase.start = at
        phrase.modifiers |= modifiers
        return True

    def _is_bare_verb(self, at: int) -> bool:
        """True of "swims" in "a duck swims", where an older model writes `Swim(x)`."""
        noun = self.sentence[at - 1]
        is_noun = dictionary.is_noun(noun) and not dictionary.is_adjective(noun)
        is_single = self.sentence[at - 2] in ("a", "an", "every", "each", "that", "this", "no")
        return is_noun and is_single and bool(dictionary.verb_of(self.sentence[at], "third"))

    def _is_subject(self, things: set[Thing], clauses: set[Thing], verb: int) -> bool:
        """Whether one of the things is a clause's subject: its `By`, or a passive's `Of`."""
        links = [("by",), ("of",)] if is_participle(self.sentence[verb]) else [("by",)]
        return any(
            atom.words in links and atom.things[0] in clauses and atom.things[-1] in things
            for atom in self.outline.atoms
        )

    def _is_attribute(self, at: int, things: set[Thing]) -> bool:
        """True of "locked" in "a locked door", where no one is said to lock it."""
        word = self.sentence[at]
        mentioned = {thing for each in self._described.values() for thing in each}
        before = self.sentence[self.sentence.before(at)]
        return (is_participle(word) or is_adverb(word)) and any(
            len(atom.things) == 2
            and atom.things[1] in things
            and atom.things[0] not in mentioned
            and before not in SOMEONE
            and before not in PRONOUNS.keys() - OWNERS
            and atom.things[0].binder is not None
            for atom in self.atoms_at.get(at, ())
        )

    def _take_determiner(self, phrase: Phrase) -> None:
        sentence = self.sentence
        if sentence[phrase.last] in PRONOUNS and phrase.points:
            return
        if sentence[phrase.start] in DEFINITE and phrase.start in self.named:
            phrase.determiner = sentence[phrase.start]
        while True:
            at = phrase.start - 1
            word = sentence[at]
            if at in self._described or self.atoms_at.get(at):
                return
            if word == "that" and self._is_relative(at, phrase):
                return
            if word == "neither" and sentence.find({"nor"}, at):
                return
            if word in DETERMINERS and at not in sentence.padding:
                if phrase.determiner not in SOMEONE and word != "both":
                    phrase.determiner = word
            elif at not in sentence.padding or (word == "of" and at - 1 in self._described):
                return
            phrase.start = at

    def _is_relative(self, at: int, phrase: Phrase) -> bool:
        """In "food that animals eat", "that" is no determiner."""
        follows_noun = at - 1 in self._described or self.sentence[at - 1] in BLANKS
        if phrase.determiner:
            follows_noun = follows_noun and not self._clauses & self._described.get(at - 1, set())
            return follows_noun or phrase.determiner not in SOMEONE
        is_new = not phrase.points and self.sentence[phrase.last] not in BLANKS
        return is_new and (follows_noun or dictionary.is_plural(self.sentence[phrase.last]))

    def _resolve(self) -> None:
        """Finds what "something" stands for, and what each pronoun may stand for."""
        indefinite: set[Thing] = set()
        for phrase in self.all:
            word = self.sentence[phrase.last]
            if word in PRONOUNS and phrase.points:
                phrase.things = self._antecedents(phrase, indefinite)
            elif not phrase.things and not phrase.points:
                phrase.points = bool(self.first) and self.sentence[phrase.start] in DEFINITE
                earlier = {thing for thing in self.first if thing.binder}
                phrase.things = earlier if phrase.points else self._unnamed(phrase)
                if not phrase.points and not self.atoms_at.get(phrase.start - 1):
                    indefinite |= phrase.things
            if phrase.points and word in PRONOUNS:
                for thing in phrase.things:
                    if not thing.binder and thing.words and thing.words[0] in PRONOUNS:
                        self.first.setdefault(thing, phrase)
            elif not phrase.points:
                for thing in phrase.things | phrase.modifiers:
                    self.first.setdefault(thing, phrase)

    def _antecedents(self, phrase: Phrase, indefinite: set[Thing]) -> set[Thing]:
        """After "if something sees the cat", "it" is that something."""
        pronoun = PRONOUNS[self.sentence[phrase.last]]
        own = {
            thing
            for thing in self.outline.constants.values()
            if len(thing.words) == 1 and PRONOUNS.get(thing.words[0]) == pronoun
        }
        if pronoun in ("me", "you", "we"):
            return own
        people = {t for t in indefinite if self.first[t].determiner.endswith(("one", "body"))}
        if people and pronoun != "it":
            return people
        if indefinite and len(indefinite) == sum(bool(thing.binder) for thing in self.first):
            return set(indefinite)
        return own | set(self.first) | (set() if self.first else set(self.outline.variables))

    def _unnamed(self, phrase: Phrase) -> set[Thing]:
        """The variable that the verb next to "something" has, and that nothing else brings in."""
        nouns = {
            thing
            for other in self.all
            if not other.points and not self._may_be_predicate(other)
            for thing in other.things | other.modifiers
        }
        free = {t for t in self.outline.variables if t not in nouns and t not in self.first}
        near = [phrase.start - 1] * (self.sentence[phrase.start - 1] not in CONDITIONS)
        for atom, places in self.words.items():  # the subject or the object of a clause
            if not places and atom.things[-1] in free:
                if self.sentence[phrase.start - 1] in atom.words:
                    return {atom.things[-1]}
                neighbours = (self.at.get(phrase.start - 1), self.at.get(phrase.last + 1))
                if any(each and atom.things[0] in each.things for each in neighbours):
                    return {atom.things[-1]}
        for at in (*near, *range(phrase.last + 1, len(self.sentence))):
            has_no_object = self.sentence[at - 1] in BE or at + 1 not in self.at
            passive = is_participle(self.sentence[at]) and has_no_object
            atoms = sorted(self.atoms_at.get(at, ()), key=lambda atom: len(atom.words))
            found = set()
            for atom in (atom for atom in atoms if atom.name == atoms[0].name):
                start = passive and len(atom.things) > 1
                things = atom.things[::-1] if at < phrase.start else atom.things[start:]
                found |= set([thing for thing in things if thing in free][:1])
            if found:
                return found
        return set(next(([thing] for thing in self.outline.variables if thing in free), []))

    def _may_be_predicate(self, phrase: Phrase) -> bool:
        before = self.sentence.before(phrase.start)
        word = self.sentence[before]
        return self.is_copula(before) or word in JOINING or word in RELATIVES or before in self.at
