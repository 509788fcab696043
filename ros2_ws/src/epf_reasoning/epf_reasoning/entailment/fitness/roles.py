"""Who does what to whom: each argument is the thing that stands in that place of the sentence."""

from collections.abc import Iterable, Iterator

from epf_reasoning.entailment.fitness.alignment import LINKS
from epf_reasoning.entailment.fitness.outline import Atom, Thing
from epf_reasoning.entailment.fitness.phrases import Phrase, Phrases
from epf_reasoning.entailment.fitness.sentence import (
    FINITE,
    JOINING,
    NAMING,
    PRONOUNS,
    RELATIVES,
    MisfitError,
    is_adverb,
    is_participle,
    is_remark,
)
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import (
    BE,
    CONDITIONS,
    HAVE,
    MODALS,
    PREPOSITIONS,
    REFLEXIVES,
    word_set,
)

_PARTICLES = word_set("up down on off in out over away back")
_APPOSING = JOINING | word_set("( : - as like")
_CLAUSE_OPENERS = CONDITIONS | word_set("then because while although though so whereas")

Fillers = list[Phrase] | None
"""The phrases that fill an atom's roles, or None if the sentence does not give it those roles."""


class Roles:
    """Checks every atom's arguments, and remembers which phrases they are."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self._sentence = phrases, phrases.sentence
        self._predicates: set[Phrase] = set()
        self._used: set[Phrase] = set()
        #: The phrases that each atom speaks of.
        self.fillers: dict[Atom, list[Phrase]] = {}
        #: The verbs that are read as passives.
        self.passives: set[Atom] = set()
        subjects = {phrase: self._subject_of(phrase) for phrase in phrases.all}
        for atom in phrases.outline.atoms:
            if atom in phrases.given:
                self._check_given(atom)
            elif atom.describes:
                phrase = phrases.at.get(phrases.words[atom][-1])
                if phrase is None or atom.things[0] not in phrase.things | phrase.modifiers:
                    raise MisfitError(f"{atom.name} describes the wrong thing")
                self._check_once(atom, phrase)
                self.fillers[atom] = [s for s in subjects[phrase] if atom.things[0] in s.things]
            elif (fillers := self._fill(atom)) is not None:
                self.fillers[atom] = fillers
                self._used.update(fillers)
            else:
                raise MisfitError(f"{atom.name} has the wrong arguments")
        self._check_all_used()
        self._check_reports()

    def is_predicate(self, phrase: Phrase) -> bool:
        """Whether the phrase says more of a thing that another phrase brought in."""
        return phrase in self._predicates

    def is_object(self, phrase: Phrase) -> bool:
        """Whether the phrase follows a verb or a preposition."""
        phrases, at = self._phrases, phrase.start - 1
        owner = phrases.at.get(at) or phrases.at.get(at - 1)
        if owner and phrases.is_owner(owner):
            return self.is_object(owner)
        if self._sentence[at] in _CLAUSE_OPENERS or self._sentence[at] in RELATIVES:
            return False
        if at in phrases.at and phrases.has_clause_verb(phrases.at[at]):
            return True
        if is_adverb(self._sentence[at]):
            return False
        takes_one = any(len(atom.things) > 1 for atom in phrases.atoms_at.get(at, ()))
        if self._sentence[at] in ("and", "or", "/") and (listed := phrases.at.get(at - 1)):
            return self.is_object(listed) and not self._has_verb(phrase)
        return (takes_one and at not in phrases.at) or self._sentence[at] in ("of", "by", "to")

    def _has_verb(self, phrase: Phrase) -> bool:
        return any(map(self._starts_predicate, range(phrase.last, len(self._sentence))))

    def is_attached(self, at: int) -> bool:
        """Whether the predicate at this place may belong to a noun, and not be a main verb."""
        sentence = self._sentence
        auxiliaries = sentence.auxiliaries(at + (sentence[at] in FINITE | BE))
        start = auxiliaries[0] if auxiliaries else at
        before = sentence.before(start)
        if sentence[before] in RELATIVES:
            return True
        if sentence[before] in JOINING:
            earlier = [each for each in range(before) if self._starts_predicate(each)]
            if earlier and self.is_attached(earlier[-1]):
                return True
        word = sentence[start]
        if word in FINITE:
            return False
        is_verb = bool(dictionary.is_verb(word) or dictionary.verb_of(word, "third"))
        is_verb = is_verb and word not in PREPOSITIONS and sentence[before] != "to"
        is_past = is_participle(word) and not dictionary.is_verb(word)
        is_passive = any(atom in self.passives for atom in self._phrases.atoms_at.get(start, ()))
        return not is_verb or is_past or is_passive or word.endswith("ing")

    def _starts_predicate(self, at: int) -> bool:
        word = self._sentence[at]
        return word in FINITE or (self._phrases.is_verb(at) and word not in PREPOSITIONS)

    def _subjects(self, at: int, *, attached: bool) -> Iterator[Phrase]:
        """The phrases that a predicate at this place may be said of, from the nearest."""
        sentence, phrases = self._sentence, self._phrases
        for phrase in reversed([each for each in phrases.all if each.last < at]):
            if phrases.is_owner(phrase):
                continue
            if self.is_object(phrase) or phrase in self._predicates or phrases.depends(phrase):
                if attached:
                    yield phrase
                continue
            before = phrase.start - 1
            if attached or sentence[before] not in RELATIVES or not self._is_past_verb(phrase, at):
                yield phrase
            while (owner := phrases.at.get(before - (before not in phrases.at))) and (
                phrases.is_owner(owner)
            ):
                before = owner.start - 1
            word = sentence[before]
            if word in JOINING:
                is_main = not attached or bool(sentence.auxiliaries(at))
                if is_main and self._has_predicate(phrase, at) and self._follows_clause(before):
                    return
            elif word == "then" or (word in CONDITIONS and self._has_predicate(phrase, at)):
                return

    def _is_past_verb(self, phrase: Phrase, at: int) -> bool:
        """Whether a subject has had its verb before this place, with no "and" since."""
        verbs = (each for each in range(phrase.last, at) if self._phrases.is_verb(each))
        verb = next((each for each in verbs if self._starts_predicate(each)), None)
        if verb is None or self._sentence.find(JOINING, verb, at):
            return False
        return not self.is_attached(verb) and verb not in self._sentence.auxiliaries(at)

    def _has_predicate(self, phrase: Phrase, at: int) -> bool:
        """Whether the predicate at this place comes straight after the phrase."""
        auxiliaries = self._sentence.auxiliaries(at)
        return self._sentence.before(auxiliaries[0] if auxiliaries else at) == phrase.last

    def _follows_clause(self, at: int) -> bool:
        """Whether a whole clause comes before the "and" at this place, and not only a subject."""
        openers = self._sentence.find(_CLAUSE_OPENERS | RELATIVES, 0, at)
        if openers and self._sentence[openers[-1]] in RELATIVES:
            return False
        start = openers[-1] if openers else 0
        return any(self._starts_predicate(p) and not self.is_attached(p) for p in range(start, at))

    def _objects(self, at: int, atom: Atom, wanted: Thing | None = None) -> Iterator[Phrase]:
        """The phrase that a verb or preposition at this place governs, and those joined to it."""
        sentence, phrases = self._sentence, self._phrases
        following = [each for each in phrases.all if each.start > at]
        thing = wanted or atom.things[-1]
        is_clause = phrases.is_clause(thing)
        governed, start = False, at + 1
        for phrase in following:
            between = range(start, phrase.start)
            start = phrase.last + 1
            if not governed:
                if not is_clause and not all(
                    self._may_intervene(each, atom, thing) for each in between
                ):
                    return
                yield phrase
                governed = not is_clause and not phrases.depends(phrase)
            elif sentence.find(_CLAUSE_OPENERS, between.start, between.stop):
                return
            elif self._is_joined(phrase) and not self._is_subject(phrase):
                yield phrase

    def _is_joined(self, phrase: Phrase) -> bool:
        before = self._sentence.before(phrase.start)
        owner = self._phrases.at.get(before) or self._phrases.at.get(before - 1)
        if owner and self._phrases.is_owner(owner):
            return self._is_joined(owner)
        return self._sentence[before] in JOINING

    def _is_subject(self, phrase: Phrase) -> bool:
        """Whether a phrase after "and" begins a new clause."""
        at = phrase.last + 1
        has_verb = self._starts_predicate(at) and not self.is_attached(at)
        return has_verb and self._follows_clause(phrase.start - 1)

    def _may_intervene(self, at: int, atom: Atom, thing: Thing) -> bool:
        """Whether this word may stand between the atom's verb and its object."""
        word, phrases = self._sentence[at], self._phrases
        if at in phrases.words[atom] or word in JOINING or is_adverb(word):
            return True
        if word in _CLAUSE_OPENERS or word in FINITE:
            return False
        if not phrases.atoms_at.get(at):
            return word not in ("by", "to") or self._sentence[at - 1] in JOINING
        if self._sentence[at - 1] in JOINING:  # "lifts and carries a box"
            return any(len(other.things) > 1 for other in phrases.atoms_at[at])
        shared = (thing in other.things[1:] for other in phrases.atoms_at[at])
        return any(shared) and word not in PREPOSITIONS

    def _subject_of(self, phrase: Phrase) -> list[Phrase]:
        """For "is red" or an apposition, the phrases that it is said of."""
        phrases, sentence = self._phrases, self._sentence
        before = sentence.before(phrase.start)
        there = sentence[sentence.before((sentence.auxiliaries(phrase.start) or [0])[0])] == "there"
        after_copula = phrases.is_copula(before) and not there and not phrases.depends(phrase)
        is_name = phrase.last in phrases.named
        known = {t for t in phrase.things if phrases.first.get(t) is not phrase}
        if phrase.points or is_name:
            return []
        if not known:
            self._check_apart(phrase)
            return []
        if known != phrase.things:
            raise MisfitError(f'"{sentence[phrase.last]}" describes two things')
        if any(map(phrases.is_clause, known)) and not after_copula:
            self._predicates.add(phrase)
            if any(map(phrases.is_copula, range(phrase.start))):  # "melting is when ice ..."
                self._used.update(phrases.first[thing] for thing in known)
            return []
        if not after_copula and sentence[before] not in _APPOSING:
            word, is_alone = sentence[phrase.last], phrase.start == phrase.last
            neighbour = phrases.at.get(phrase.start - 1)
            is_torn = neighbour and known.isdisjoint(neighbour.things) and _may_be_noun(word)
            if phrase.determiner or is_torn or (not is_alone and dictionary.is_plural(word)):
                raise MisfitError(f'"{word}" describes the wrong thing')
        if after_copula:
            attached = sentence[before] in NAMING or self.is_attached(before)
        else:
            attached = not self._continues_main_verb(before, known)
        subjects = list(self._subjects(before if after_copula else phrase.start, attached=attached))
        found = [_find(thing, subjects) for thing in known]
        if None in found:
            raise MisfitError(f'"{sentence[phrase.last]}" describes the wrong thing')
        self._predicates.add(phrase)
        self._used.update(filter(None, found))
        return list(filter(None, found))

    def _check_apart(self, phrase: Phrase) -> None:
        """A phrase brings in two variables only where "and" or "or" shares it out."""
        things, binders = phrase.things, {thing.binder for thing in phrase.things}
        is_shared = len(things) > 1
        overlaps = (p.things & things for p in self._phrases.all if p.determiner and not p.points)
        if name := next((thing.name for thing in things if thing.words), None):
            raise MisfitError(f"{name} is not the whole of its phrase")
        if (
            not things.isdisjoint(phrase.modifiers)
            or (is_shared and not self._sentence.find(JOINING))
            or (is_shared and any(each and each != things for each in overlaps))
            or any(not binders.isdisjoint(binder.ancestors()) for binder in binders if binder)
        ):
            raise MisfitError(f'"{self._sentence[phrase.last]}" describes two things')

    def _check_once(self, atom: Atom, phrase: Phrase) -> None:
        """In "a plant cell", no word describes both the plant and the cell."""
        others = self._phrases.atoms_at[self._phrases.words[atom][-1]]
        things = {other.things[0] for other in others if other.describes}
        if things & phrase.things and things & phrase.modifiers:
            raise MisfitError(f"{atom.name} describes two things")

    def _continues_main_verb(self, at: int, things: set[Thing]) -> bool:
        """Whether what follows this "and" goes on with a predicate, and not with a noun."""
        if self._sentence[at] not in ("and", "or", "but"):
            return False
        earlier = [each for each in range(at) if self._starts_predicate(each)]
        neighbour = self._phrases.at.get(at - 1)
        is_same = neighbour and not things.isdisjoint(neighbour.things)
        return bool(earlier) and not is_same and not self.is_attached(earlier[-1])

    def _fill(self, atom: Atom) -> Fillers:
        places, things = self._phrases.alignment.places[atom], atom.things
        if not things:
            return [] if len(self._phrases.all) == 0 else None
        if not self._phrases.words[atom]:
            return self._link(atom) if len(things) == 2 else None
        if len(things) == 1 and is_remark(atom.words):
            return []
        verbs = [at for at in self._phrases.words[atom] if not self._is_auxiliary(at, atom)]
        verb, last = verbs[0], places[-1]
        if len(things) == 1:
            return _all(_find(things[0], self._subjects(verb, attached=self.is_attached(verb))))
        if len(things) == 2 and (both := self._transitive(atom, verb, *things)) is not None:
            return both
        if len(things) == 2 and (both := self._as_passive(atom, verb, *things)) is not None:
            return both  # `PushTogether(y,x)`
        if len(places) == 1 and len(things) == 2:
            return None
        if last is None:
            target = self._unmarked(atom, verb)
        else:
            target = _find(things[-1], self._objects(last, atom)) or self._stranded(atom, last)
        if len(things) == 2:
            rest = _all(_find(things[0], self._subjects(verb, attached=self.is_attached(verb))))
        else:
            rest = self._transitive(atom, verb, *things[:2])
        if target is None or rest is None or target in rest or not self._extends(atom, verb):
            return None
        return [*rest, target]

    def _extends(self, atom: Atom, verb: int) -> bool:
        """`PutOn(tom,x,y)` has the same object as `Put(tom,x)`."""
        others = (other for other in self._phrases.atoms_at[verb] if len(other.things) == 2)
        objects = {other.things[1] for other in others}
        return len(atom.things) == 2 or not objects or atom.things[1] in objects

    def _is_auxiliary(self, at: int, atom: Atom) -> bool:
        word = self._sentence[at]
        return at != self._phrases.words[atom][-1] and (word in MODALS or is_adverb(word))

    def _transitive(self, atom: Atom, verb: int, doer: Thing, done: Thing) -> Fillers:
        sentence, phrases = self._sentence, self._phrases
        auxiliaries = [sentence[at] for at in sentence.auxiliaries(verb)] or [""]
        subjects = list(self._subjects(verb, attached=self.is_attached(verb)))
        has_object = len(atom.things) > 2 or not self._has_preposition(atom, verb)
        if has_object and (passive := self._as_passive(atom, verb, doer, done)) is not None:
            return passive
        if (
            auxiliaries[-1] in BE
            and dictionary.verb_of(sentence[verb], "participle")
            and has_object
        ):
            return None
        subject = _find(doer, subjects)
        if subject is None and verb == 0:
            subject = _find(doer, phrases.all)  # "In winter, ..."
        if subject is None or not has_object:
            return None
        if sentence[verb - 1] in ("and", "or") and subject.last == verb - 2:
            return None  # in "in the box or on the shelf", the box is not on the shelf
        objects = [*self._objects(verb, atom, done), *self._second_objects(verb)]
        if doer is done:
            objects = [p for p in objects if sentence[p.last] not in PRONOUNS.keys() - REFLEXIVES]
        return _all(subject, _find(done, objects) or self._gap(done, subject))

    def _as_passive(self, atom: Atom, verb: int, doer: Thing, done: Thing) -> Fillers:
        """The one who acts follows "by", or is a variable that the sentence never mentions."""
        sentence, phrases = self._sentence, self._phrases
        if not is_participle(sentence[verb]):
            return None
        is_unnamed = bool(doer.binder) and doer not in phrases.first
        own = phrases.at.get(verb) or phrases.at.get(verb + 1)
        if is_unnamed and own and done in own.things | own.modifiers:
            self.passives.add(atom)
            return []  # "a locked door"
        if sentence[sentence.before(verb)] in HAVE:
            return None
        attached = self.is_attached(verb) or not sentence.auxiliaries(verb)
        patient = _find(done, self._subjects(verb, attached=attached))
        agent = _find(
            doer, (p for by in sentence.find({"by"}, verb) for p in self._objects(by, atom, doer))
        )
        if not patient or not (agent or is_unnamed):
            return None
        self.passives.add(atom)
        return [patient, agent] if agent else [patient]

    def _has_preposition(self, atom: Atom, verb: int) -> bool:
        """Whether the last argument is that of a later word, as in `SleepIn` and `TallerThan`."""
        last = self._phrases.alignment.places[atom][-1]
        if last is None:
            return True
        governs = last + 1 in self._phrases.at or self._sentence[last + 1] in RELATIVES
        return last > verb and governs and self._sentence[last] not in _PARTICLES

    def _second_objects(self, verb: int) -> Iterator[Phrase]:
        """The cup of "gives Bob a cup", if the formula has Bob as the receiver."""
        phrases = self._phrases
        for atom in phrases.atoms_at[verb]:
            if len(atom.things) > 2 and phrases.alignment.places[atom][-1] is None:
                receiver = _find(atom.things[-1], self._objects(verb, atom))
                if receiver:
                    yield from (p for p in phrases.all if p.start > receiver.last)

    def _unmarked(self, atom: Atom, verb: int) -> Phrase | None:
        """The argument of a link that the sentence lacks: a receiver, or a clause."""
        thing, phrases = atom.things[-1], self._phrases
        if phrases.is_clause(thing):
            return phrases.first.get(thing)
        if atom.words[-1] != "to" or len(atom.things) < 3:
            return None
        return _find(thing, self._objects(verb, atom))

    def _stranded(self, atom: Atom, last: int) -> Phrase | None:
        """The box of "a box that Tom sits on", or of "a box on which Tom sits"."""
        if last + 1 in self._phrases.at:
            return None
        earlier = [phrase for phrase in self._phrases.all if phrase.last < last]
        subject = _find(atom.things[0], reversed(earlier))
        if self._sentence[last + 1] in RELATIVES:
            return _find(atom.things[-1], earlier)
        return subject and self._gap(atom.things[-1], subject)

    def _gap(self, thing: Thing, subject: Phrase) -> Phrase | None:
        """The cup of "a cup that Tom holds"."""
        before = subject.start - 1
        if self._sentence[before] not in RELATIVES and before not in self._phrases.at:
            return None
        return _find(thing, (p for p in reversed(self._phrases.all) if p.last < subject.start))

    def _link(self, atom: Atom) -> Fillers:
        """`Of`, `By` or the like, where the sentence has a compound, a possessive or a clause."""
        phrases, (head, dependent) = self._phrases, atom.things
        if atom.words[0] not in LINKS or head is dependent:
            return None
        for phrase in phrases.all:
            if dependent in phrase.modifiers and head in phrase.things | phrase.modifiers:
                return [] if atom.words[0] == "of" or phrases.is_clause(head) else None
        for owner, owned in zip(phrases.all, phrases.all[1:], strict=False):
            if phrases.is_owner(owner) and dependent in owner.things and head in owned.things:
                return [owner] if atom.words[0] == "of" or phrases.is_clause(head) else None
        for at in self._sentence.find({atom.words[0]}):
            target = at not in phrases.at and _find(dependent, self._objects(at, atom))
            subject = target and _find(head, self._subjects(at, attached=self.is_attached(at)))
            if subject and target:
                phrases.place(atom, at)
                return [subject, target]
        if phrases.is_clause(head) and (found := self._in_clause(atom)):
            return [found]
        clause = phrases.first.get(dependent)
        if clause and phrases.is_clause(dependent) and atom.words[0] not in ("by", "of"):
            subject = _find(head, self._subjects(clause.start, attached=True))
            return _all(subject, clause)
        return None

    def _in_clause(self, atom: Atom) -> Phrase | None:
        """The subject (`By`) or the object (`Of`) of a clause that is a thing."""
        phrases, (clause, thing) = self._phrases, atom.things
        for verb in (p for p in phrases.all if clause in p.things and not p.points):
            earlier = _find(thing, (p for p in reversed(phrases.all) if p.last < verb.start))
            is_passive = any(is_participle(self._sentence[at]) for at in verb.span())
            if earlier and (atom.words[0] == "by" or is_passive):
                return earlier
            ends = (at for at in verb.span() if phrases.atoms_at.get(at) and atom.words[0] != "by")
            if found := _find(thing, (p for at in ends for p in self._objects(at, atom))):
                return found
        return None

    def _check_given(self, atom: Atom) -> None:
        """The words of a constant describe that constant, and nothing else."""
        phrases = self._phrases
        owners = {phrases.named[at] for at in phrases.words[atom]}
        twins = (other for other in phrases.given if phrases.words[other] == phrases.words[atom])
        if atom.describes and any(o.name == atom.name and o.things != atom.things for o in twins):
            raise MisfitError(f"{atom.name} describes two things")
        if owners and len(atom.things) == 2 and atom.things[1].binder:
            raise MisfitError(f"{atom.name} has the wrong arguments")
        for thing in atom.things:
            elsewhere = thing in phrases.first if thing.binder else owners and thing not in owners
            if elsewhere or (thing.binder and not self._is_tied(thing)):
                raise MisfitError(f"{atom.name} describes the wrong thing")

    def _is_tied(self, thing: Thing) -> bool:
        return any(len(atom.things) > 1 and thing in atom.things for atom in self._phrases.given)

    def _check_all_used(self) -> None:
        sentence = self._sentence
        for phrase in self._phrases.all:
            exists = sentence.find({"there"}, 0, phrase.start) and not self.is_object(phrase)
            is_idle = sentence[phrase.last] in REFLEXIVES and not self.is_object(phrase)
            if not (phrase in self._used or phrase in self._predicates or exists or is_idle):
                raise MisfitError(f'it gives "{sentence[phrase.last]}" no role')

    def _check_reports(self) -> None:
        """In "Tom thinks that the door is open", the door is not thought, and may be shut."""
        sentence, phrases = self._sentence, self._phrases
        objects = {
            phrase
            for atom, fillers in self.fillers.items()
            for phrase in fillers[1:]
            if phrases.words[atom] and phrases.words[atom][0] < phrase.start and not atom.describes
        }
        for phrase in objects:
            at = phrase.last + 1
            is_own_verb = sentence[at] in FINITE or (
                phrases.is_verb(at) and dictionary.verb_of(sentence[at], "third")
            )
            said = (
                atom
                for atom, fillers in self.fillers.items()
                if fillers[:1] == [phrase] and phrases.words[atom][:1] >= [at]
            )
            if is_own_verb and any(said):
                raise MisfitError(f'it asserts what is only reported of "{sentence[phrase.last]}"')


def _may_be_noun(word: str) -> bool:
    return not dictionary.is_adjective(word) and not is_adverb(word)


def _find(thing: Thing, phrases: Iterable[Phrase]) -> Phrase | None:
    return next((phrase for phrase in phrases if thing in phrase.things), None)


def _all(*phrases: Phrase | None) -> Fillers:
    return None if None in phrases else list(filter(None, phrases))
