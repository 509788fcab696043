"""What is said of a subject: verbs with their objects, passives, and what follows "is"."""

from collections.abc import Callable
from dataclasses import replace

from epf_reasoning.fol import formulas as f
from epf_reasoning.language.english.tables import PRONOUNS
from epf_reasoning.language.english.words import with_article
from epf_trainer.data.everyday import nouns
from epf_trainer.data.everyday.draft import Draft, Noun, Phrase
from epf_trainer.data.everyday.logic import EVENT, atom, both, constant, joined, replaced
from epf_trainer.data.everyday.nouns import AGENTS, ANYTHING, PLACES, THINGS, Kinds
from epf_trainer.data.everyday.tenses import Tense, conjugated
from epf_trainer.data.everyday.vocabulary import sections

# Makes a verb's atom from the words and the terms that are added to it.
_Atom = Callable[..., f.Formula]


def modified(draft: Draft, noun: Noun, tense: Tense, *, definite: bool = False) -> Noun:
    """A noun with a prepositional phrase or a relative clause after it.

    What is `definite` is told by another definite, since "the leg of a table" is about any table.
    """
    if definite and draft.chance(0.7):
        word, other = (
            draft.pick({draft.any_word("location"): 4, "of": 1}),
            nouns.definite(draft, PLACES),
        )
    elif noun.pronoun != "it" and noun.animate and draft.chance(0.25):
        word, other = draft.pick({"in": 3, "with": 1}), nouns.quantified(draft, "a", {"garment": 1})
    elif not definite and draft.chance(0.5):
        word = draft.pick({draft.any_word("location"): 6, "with": 2, "without": 0.6, "of": 1})
        kinds = THINGS if word.startswith("with") else PLACES
        is_definite = not word.startswith("with") and draft.chance(0.55)
        other = nouns.definite(draft, kinds) if is_definite else nouns.quantified(draft, "a", kinds)
    else:
        negation = draft.chance(0.15)
        tense = Tense(tense.time, tense.progressive, negation="not" if negation else "")
        clause = Predicate(draft, noun, tense, plain=True).make()
        word = draft.pick({"that": 2, "which": noun.pronoun == "it"})
        word = "who" if noun.pronoun in ("he", "she") or noun.text.endswith("people") else word
        return nouns.extended(noun, Phrase(f"{word} {clause.text}", clause.formula))
    return nouns.extended(noun, _related(word, other, lambda w, term: atom(w, noun.term, term)))


def _related(word: str, other: Noun, make: _Atom) -> Phrase:
    """A preposition and its object. "Without" denies "with"."""
    formula = other.bind_object(make("with" if word == "without" else word, other.term))
    return Phrase(f"{word} {other.text}", f.Not(formula) if word == "without" else formula)


def _text(*words: str) -> str:
    return " ".join(filter(None, words))


class Predicate:
    """Draws one predicate. A `plain` one is short, so that other words can safely follow it."""

    def __init__(self, draft: Draft, subject: Noun, tense: Tense, *, plain: bool = False) -> None:
        self._draft, self._subject, self._tense = draft, subject, tense
        self._term = subject.term
        # "Must not run fast" does not say "must not run", so nothing is added to such a verb.
        self._plain = plain or tense.not_in_symbol
        self._denied = bool(tense.negation) or subject.scope == "no" or subject.joined_by == "nor"

    def make(self, *, placed: bool = True) -> Phrase:
        """Any predicate. Unless `placed`, it does not just say where the subject is."""
        tense, animate = self._tense, self._subject.animate
        states = 0 if tense.progressive or tense.time == "perfect" else 0.3 if tense.modal else 1
        passives = 0 if tense.modal or tense.frequency else 0.6 if animate else 3
        return self._draft.pick(
            {
                self._active: 11 if animate else 3,
                self._passive: passives,
                self._quality: self._draft.quality_weight * states,
                self._class: 0 if tense.not_in_symbol else 1.8 * states,
                self._place: (1.5 if animate else 3) * states * placed,
                self._comparison: 1.4 * states,
            }
        )()

    def acting_on(self, other: Callable[[], Noun]) -> tuple[Phrase, Noun]:
        """A verb with this object and nothing else, and the object."""
        verb, noun = self._verb("transitive"), other()
        text = _text(self._tense.auxiliary(self._subject), self._inflected(verb), noun.text)
        formula = noun.bind_object(self._tense.does(verb, self._term, noun.term))
        return Phrase(text, self._tense.signed(formula)), noun

    # Verbs

    def _active(self) -> Phrase:
        draft = self._draft
        if self._plain or not draft.chance(0.08):
            phrase = self._action()
        else:
            choices = {"or": 1} if self._denied else {"and": 4, "or": 0 if self._tense.modal else 1}
            word, self._plain = draft.pick(choices), True
            first, second = self._action(), self._action()
            formula = joined(word, first.formula, second.formula)
            phrase = Phrase(f"{first.text} {word} {second.text}", formula)
        text = _text(self._tense.auxiliary(self._subject), phrase.text)
        return Phrase(text, self._tense.signed(phrase.formula))

    def _action(self) -> Phrase:
        if not self._subject.animate:
            return self._draft.pick({self._intransitive: 2, self._transitive: 1})()
        long = 0 if self._plain else 1
        return self._draft.pick(
            {self._intransitive: 7, self._transitive: 13, self._giving: long, self._control: long}
        )()

    def _intransitive(self) -> Phrase:
        verb = self._verb("intransitive" if self._subject.animate else "happening")
        return self._with_adjuncts(verb, None, 0.55)

    def _transitive(self) -> Phrase:
        social = self._subject.animate and self._draft.chance(0.35)
        verb = self._verb("social" if social else "transitive")
        return self._with_adjuncts(verb, self._object(AGENTS if social else THINGS), 0.25)

    def _with_adjuncts(self, verb: str, target: Noun | None, share: float) -> Phrase:
        """A verb and its object, perhaps with an adverb and prepositional phrases."""
        draft, terms = self._draft, [self._term, *([target.term] if target else [])]

        def make(words: str, *more: f.Term) -> f.Formula:
            return self._tense.does(f"{verb} {words}".strip(), *terms, *more)

        words = [self._inflected(verb), target.text if target else ""]
        relation, rest = make(""), []
        if target and " " in verb and (target.text in _SHORT_OBJECTS or draft.chance(0.1)):
            head, particle = words[0].split()
            words = [head, target.text, particle]
        elif self._plain or (target and target.members) or verb in sections()["stative"]:
            pass
        elif target and target.text.startswith(("a ", "an ")) and draft.adorn(0.06):
            target = self._with_clause(target)
            words[1] = target.text
        else:
            if draft.adorn(0.12):
                adverb = draft.word("adverb")
                if draft.chance(0.35) and not self._tense.frequency:
                    words.insert(0, adverb)
                    relation = both(relation, make(adverb))
                else:
                    words.append(adverb)
                    rest.append(make(adverb))
            for phrase in self._adjuncts(make, share):
                words.append(phrase.text)
                rest.append(phrase.formula)
        formula = target.bind_object(relation, both(*rest)) if target else both(relation, *rest)
        return Phrase(_text(*words), formula)

    def _with_clause(self, noun: Noun) -> Noun:
        clause = Predicate(self._draft, noun, Tense(), plain=True).make()
        return nouns.extended(noun, Phrase(f"that {clause.text}", clause.formula))

    def _adjuncts(self, make: _Atom, share: float) -> list[Phrase]:
        draft, phrases = self._draft, []
        if draft.adorn(share * 0.45):
            word = draft.pick({draft.any_word("direction"): 5, "with": 3, "for": 1, "without": 0.7})
            if word == "without":
                other = nouns.quantified(draft, "a", THINGS)
            else:
                other = self._oblique({"with": ANYTHING, "for": AGENTS}.get(word, PLACES))
            phrases.append(_related(word, other, make))
        if draft.adorn(share * (0.3 if phrases else 0.8)):
            phrases.append(_related(draft.any_word("location"), self._oblique(PLACES), make))
        return phrases

    def _giving(self) -> Phrase:
        verb = self._verb("giving")
        receiver_first = self._draft.chance(0.5) and verb != "deliver"
        if receiver_first:
            receiver, gift = self._oblique(AGENTS), self._oblique(THINGS, definite=0.3)
            objects = f"{receiver.text} {gift.text}"
        else:
            gift, receiver = self._oblique(THINGS, definite=0.3), self._oblique(AGENTS)
            objects = f"{gift.text} to {receiver.text}"
        to = self._tense.does(f"{verb} to", self._term, gift.term, receiver.term)
        said = [self._tense.does(verb, self._term, gift.term), receiver.bind_object(to)]
        formula = gift.bind_object(both(*said)) if receiver_first else gift.bind_object(*said)
        return Phrase(f"{self._inflected(verb)} {objects}", formula)

    def _control(self) -> Phrase:
        """A verb such as "wants to": what is wanted is a thing, and is not said to happen."""
        draft, event = self._draft, self._draft.variable(EVENT)
        asking = draft.chance(0.15)
        verb = self._verb("asking" if asking else "control")
        words, said = [self._inflected(verb)], []
        if asking:
            agent = nouns.named(draft, AGENTS)
            words.append(agent.text)
            said.append(atom("by", event, agent.term))
        transitive = draft.chance(0.65)
        action = draft.word("transitive" if transitive else "intransitive")
        words.append(f"to {action}")
        said.insert(0, atom(f"to {action}", event))
        if transitive:
            target = self._oblique(THINGS)
            words.append(target.text)
            said.append(target.bind_object(atom("of", event, target.term)))
        formula = f.Exists(event, both(self._tense.does(verb, self._term, event), *said))
        return Phrase(_text(*words), formula)

    def _passive(self) -> Phrase:
        draft, tense = self._draft, self._tense
        if draft.chance(0.75 if tense.progressive else 0.4):
            verb = self._verb("social" if self._subject.animate else "transitive")
            agent = self._oblique(AGENTS)
            text = f"{conjugated(verb, 'participle')} by {agent.text}"
            return self._after_copula(
                text, agent.bind_object(tense.does(verb, agent.term, self._term))
            )
        made = not self._subject.animate and not tense.progressive and draft.chance(0.15)
        verb = "make" if made else self._verb(draft.pick({"finishing": 3, "transitive": 1}))

        def make(words: str, *more: f.Term) -> f.Formula:
            symbol = tense.verb_symbol(f"{verb} {words}")
            return nouns.by_someone(draft, symbol, self._term, *more)

        phrases = [Phrase(conjugated(verb, "participle"), make(""))]
        if made:
            phrases.append(_related("of", nouns.quantified(draft, "", {"mass": 1}), make))
        elif not self._plain:
            phrases += self._adjuncts(make, 0.25)
        text = _text(*(phrase.text for phrase in phrases))
        return self._after_copula(text, both(*(phrase.formula for phrase in phrases)))

    def _verb(self, section: str) -> str:
        while True:
            verb = self._draft.word(section)
            if not self._tense.progressive or verb not in sections()["stative"]:
                return verb

    def _inflected(self, verb: str) -> str:
        return self._tense.inflected(verb, self._subject)

    # What follows "is"

    def _quality(self) -> Phrase:
        draft, tense = self._draft, self._tense
        first = self._adjective()
        if tense.not_in_symbol or not draft.chance(0.2):
            if not tense.not_in_symbol and draft.chance(0.04):
                very = tense.is_(f"very {first.text}", self._term)
                first = Phrase(f"very {first.text}", both(first.formula, very))
            return self._after_copula(*first)
        second = self._adjective()
        if self._denied or tense.modal:
            word = "and" if not self._denied else "or"
        else:
            word = draft.pick({"and": 6, "or": 3, "nor": 1.3, "and not": 2, "but not": 0.5})
        if word.endswith("not"):
            formula = both(first.formula, f.Not(second.formula))
        elif word != "nor" and draft.chance(0.1):
            third = self._adjective()
            text = f"{first.text}, {second.text} {word} {third.text}"
            formula = joined(word, first.formula, second.formula, third.formula)
            return self._after_copula(text, formula)
        else:
            formula = joined(word, first.formula, second.formula)
        text = f"{nouns.opening(draft, word)}{first.text} {word} {second.text}"
        return self._after_copula(text, formula)

    def _adjective(self) -> Phrase:
        state = self._subject.animate and self._draft.chance(0.06)
        word = self._draft.word("state") if state else nouns.adjective(self._draft, self._subject)
        return Phrase(word, self._tense.is_(word, self._term))

    def _class(self) -> Phrase:
        draft, tense, subject = self._draft, self._tense, self._subject
        kinds = {"person": 4, "animal": 2, "machine": 2} if subject.animate else {"thing": 1}
        plural = subject.is_group
        of_kind = subject.scope == "all" and draft.chance(0.2)
        noun = nouns.common(draft, kinds, plural=plural and not of_kind)
        if of_kind:
            text = with_article(f"{draft.rng.choice(['kind', 'type', 'sort'])} of {noun.text}")
        else:
            text = noun.text if plural else with_article(noun.text)
        if tense.modal or tense.frequency or tense.is_past:
            return self._after_copula(text, noun.bind_object(tense.is_("", self._term, noun.term)))
        return self._after_copula(text, replaced(noun.description, noun.term, self._term))

    def _place(self) -> Phrase:
        word = self._draft.any_word("location")
        return self._after_copula(*_related(word, self._oblique(PLACES), self._is))

    def _comparison(self) -> Phrase:
        draft = self._draft
        form = draft.pick({"than": 6, "as": 1.5, "relation": 3, "to": 1})
        if form == "to":
            words = f"{draft.word('difficulty')} to {draft.word('transitive')}"
            return self._after_copula(words, self._is(words))
        if form == "than":
            words = f"{draft.word('comparative')} than"
        elif form == "as":
            words = f"as {nouns.adjective(draft, self._subject)} as"
        else:
            words = draft.word("relational adjective")
        kinds = AGENTS if self._subject.animate else THINGS
        return self._after_copula(*_related(words, self._oblique(kinds, definite=0.8), self._is))

    def _is(self, words: str, *more: f.Term) -> f.Formula:
        return self._tense.is_(words, self._term, *more)

    def _after_copula(self, text: str, formula: f.Formula) -> Phrase:
        return Phrase(f"{self._tense.copula(self._subject)} {text}", self._tense.signed(formula))

    # Objects

    def _object(self, kinds: Kinds) -> Noun:
        draft, subject, animate = self._draft, self._subject, "person" in kinds
        if self._tense.not_in_symbol:
            return nouns.named(draft, kinds)
        known = [word for word, noun in draft.pronouns.items() if noun.term != self._term]
        if known and known[0] != subject.pronoun and draft.chance(0.6):
            return replace(draft.pronouns[known[0]], text=PRONOUNS[known[0]].object)
        if animate and not subject.members and draft.chance(0.06):
            return Noun(PRONOUNS[subject.pronoun].reflexive, self._term)
        if animate and draft.chance(0.04):
            word = draft.pick({"I": 2, "you": 2, "we": 1})
            if word != subject.pronoun:
                return replace(nouns.pronoun(word), text=PRONOUNS[word].object)
        if draft.chance(0.04):
            start = "any" if self._denied else draft.pick({"some": 3, "every": 1, "no": 1})
            return nouns.unnamed(draft, start, animate=animate)
        if draft.chance(0.08):
            words = {"no": 5, "every": 3, "all": 1, "each": 0.5, "many": 0.7, "several": 0.5}
            return nouns.quantified(draft, "any" if self._denied else draft.pick(words), kinds)
        if not self._plain and draft.chance(0.05):
            joins = {"or": 1.0} if self._denied else {"and": 5, "or": 2, "nor": 0.6}
            if self._tense.modal and not self._denied:
                joins = {"and": 1}
            return nouns.coordinated(draft, lambda: self._oblique(kinds), joins)
        return self._oblique(kinds, definite=0.65 if animate else 0.4)

    def _oblique(self, kinds: Kinds, *, definite: float = 0.55) -> Noun:
        """An object that denies nothing and does not speak of all."""
        draft = self._draft
        if self._tense.not_in_symbol:
            return nouns.named(draft, kinds)
        if kinds is PLACES and draft.chance(0.03):
            place = draft.word("place name")
            return Noun(place, constant(place))
        if draft.chance(0.07):
            return nouns.possessed(draft, kinds, self._subject)
        if draft.chance(definite):
            others = [noun for noun in draft.named if noun.term != self._term and noun.animate]
            if others and draft.pronouns and "person" in kinds and draft.chance(0.3):
                return draft.rng.choice(others)
            return nouns.named(draft, kinds)
        if self._denied:
            counted = {kind: weight for kind, weight in kinds.items() if kind != "mass"}
            return nouns.quantified(draft, *draft.rng.choice([("a", counted)] * 3 + [("", kinds)]))
        return nouns.indefinite(draft, kinds)


_SHORT_OBJECTS = {word for forms in PRONOUNS.values() for word in (forms.object, forms.reflexive)}
