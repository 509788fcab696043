"""All the words by which a text can refer to the things and properties of one justification."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from epf_reasoning.language.english import dictionary, lemmas, tables
from epf_reasoning.language.english.lemmas import ABLE, BASE, ED, ING, S, has_form
from epf_reasoning.language.english.thesaurus import Senses, thesaurus
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.english.words import head_index, name_words, split_name
from epf_reasoning.language.lexicon import paraphrases
from epf_reasoning.language.lexicon.paraphrases import Item, Items, Kind, Pattern, Word, word
from epf_reasoning.language.lexicon.phrases import Phrase, Shape, is_quality
from epf_reasoning.language.lexicon.terms import PHRASE, Lexicon, is_person
from epf_reasoning.model.axioms import AllDifferent, Fact, NegativeFact
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.proofs import Justification
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.verification.proof.given_facts import Known
from epf_reasoning.verification.proof.signature import Signature

Words = tuple[str, ...]
_ASSERTIONS = (Fact, NegativeFact, AllDifferent)


class Use(Enum):
    """How a name is tied to its bearer."""

    PROPER = "its label"
    CLASS = "a class of it"
    ROLE = "what it is to something else"
    ADJECTIVE = "a state or quality of it"
    VAGUE = "a word for anything"


class Name(NamedTuple):
    """Words for an individual, and the fact that makes them fit."""

    individual: str
    items: Items
    use: Use
    fact: Fact | None = None
    primary: bool = False
    """It is what the individual would first be called."""
    whole: bool = True
    """No modifier has been dropped."""


class Link(NamedTuple):
    """A fact by which one individual has another."""

    owner: str
    owned: str
    fact: Fact
    role: str


@dataclass
class Measure:
    """The nouns and the unit of a data property."""

    unit: Words
    nouns: list[Items] = field(default_factory=list)
    words: set[str] = field(default_factory=set)
    verbs: set[str] = field(default_factory=set)
    """What its bearer does with it: requires it, or can apply it."""
    is_limit: bool = False
    size: str = ""
    """The plain dimension that it is, such as `weight`; empty for a weight limit."""


class Vocabulary:
    """Names, patterns and measures, from wording hints, labels and local names alike."""

    def __init__(self, justification: Justification, known: Known) -> None:
        notes = justification.context.annotations
        self.lexicon = Lexicon.of(justification.context, justification.axioms)
        unhinted = Lexicon(note for note in notes if note.property != PHRASE)
        self._lexicons = (self.lexicon, unhinted, Lexicon()) if notes else (self.lexicon,)
        self.reports = justification.context.reports
        self._known = known
        schema = (axiom for axiom in known.axioms if not isinstance(axiom, _ASSERTIONS))
        self._constants = {iri for axiom in schema for iri in entities(axiom)}
        self._fitting: dict[tuple[str, Word], bool] = {}
        self._starting: dict[str, list[tuple[Items, list[Name]]]] = {}
        self.signature = signature = Signature(justification, known)
        named = (*signature.classes, *signature.relations, *signature.values, *signature.states)
        texts = [" ".join(each.words(iri)) for iri in named for each in self._lexicons]
        texts += [note.value.lexical for note in notes if isinstance(note.value, Literal)]
        texts += [identity.text for identity in justification.context.identities]
        self.words = {each for text in texts for each in words_of(text)}
        self.senses = Senses(self.words, justification.context.words)
        self._taken = self.words | set(justification.context.words)
        self.nouns = {iri: self._class_nouns(iri) for iri in signature.classes}
        self.phrases = {
            iri: self.lexicon.all_phrases(iri) for iri in signature.relations | signature.values
        }
        concluding = self.phrases.get(known.fact.predicate, ())
        self.actions = [each.words for each in concluding if each.verb == "can" and each.words]
        """The action that the conclusion says is possible."""
        self.measures = {iri: self._measure(iri) for iri in signature.values}
        self.patterns: dict[str, list[Pattern]] = defaultdict(list)
        for pattern in paraphrases.not_taken(self._patterns(), self.phrases, self.fits):
            self.patterns[pattern.verb].append(pattern)
        self.links = [link for fact in known.facts for link in self._links(fact)]
        self.links_from: dict[str, list[Link]] = defaultdict(list)
        self.links_to: dict[str, list[Link]] = defaultdict(list)
        for link in self.links:
            self.links_from[link.owner].append(link)
            self.links_to[link.owned].append(link)
        self._places = {fact: place for place, fact in enumerate(known.steps)}
        self.names: dict[Items, list[Name]] = defaultdict(list)
        for name in dict.fromkeys(self._names(justification.context.classes)):
            self.names[name.items].append(name)
        primary = (name for names in self.names.values() for name in names if name.primary)
        self._named = {name.individual for name in primary if name.use in (Use.CLASS, Use.PROPER)}

    def is_quality(self, iri: object) -> bool:
        """Whether the class is one of capabilities or dispositions."""
        nouns = self.nouns.get(iri, ()) if isinstance(iri, str) else ()
        return any(noun[-1] in tables.CAPABILITIES | tables.ATTRIBUTES for noun in nouns)

    def fits(self, text: str, item: Word) -> bool:
        """Whether a word of a text is this word of a pattern."""
        key = text, item
        if key not in self._fitting:
            exact = text in item.texts and not item.forms
            found = (self.senses.like(text, wanted, item.forms) for wanted in item.texts)
            self._fitting[key] = exact or any(found)
        return self._fitting[key]

    def names_from(self, text: str) -> list[tuple[Items, list[Name]]]:
        """The names that may start with this word, or with a part or a longer form of it."""

        def may_start(item: Item) -> bool:
            assert isinstance(item, Word)
            first = item.texts[0]
            joins = len(text) > 2 and (first.startswith(text) or text.startswith(first))
            return item.optional or joins or self.fits(text, item)

        if text not in self._starting:
            found = [each for each in self.names.items() if each[0] and may_start(each[0][0])]
            self._starting[text] = found
        return self._starting[text]

    def is_named(self, individual: str) -> bool:
        """Whether there is a better word for it than "something"."""
        return individual in self._named

    def is_concluding_verb(self, text: str) -> bool:
        """Whether the word is the action that the conclusion says is possible."""
        forms = frozenset({BASE, ING})
        return any(self.senses.like(text, action, forms) for action in self.actions)

    def _class_nouns(self, iri: str) -> list[Words]:
        nouns = [each.noun(iri) for each in self._lexicons] + self.lexicon.labels(iri)
        return [noun for noun in dict.fromkeys(map(words_of, nouns)) if noun]

    def _measure(self, iri: str) -> Measure:
        measure = Measure(words_of(self.lexicon.unit(iri)))
        for phrase in self.phrases[iri]:
            noun = words_of(phrase.noun)
            if not noun:
                continue
            items = paraphrases.noun_items(noun)
            measure.words.update(noun)
            measure.nouns += (items, (word("amount"), word("of"), *items))
            measure.verbs.update(self._able_verbs(iri, noun))
            acts = [word(action, ING) for action in self.actions if " " not in action]
            if phrase.shape is Shape.KIND and phrase.verb != "be" and not phrase.words:
                measure.nouns.append((word(phrase.verb, ED), *items))
                measure.verbs.add(phrase.verb)
                if phrase.verb in thesaurus().needing:
                    needed = word("necessary requisite required needed")
                    between = [(), (word("amount"), word("of")), *((act,) for act in acts)]
                    measure.nouns += ((needed, *each, *items) for each in between)
                    measure.nouns += ((act, *items) for act in acts)
                    measure.nouns.append((*items, word("requirement", BASE, S)))
            elif len(noun) == 1:
                measure.size = noun[0]
            if thesaurus().limits & set(noun) or has_form(noun[0], ABLE):
                measure.is_limit = True
                limits = list(_limit_nouns(noun))
                measure.nouns += limits
                # The conclusion's action may say what it limits: a towing capacity.
                measure.nouns += ((limits[0][0], act, *limits[0][1:]) for act in acts)
            elif len(noun) > 1 and noun[-1] in thesaurus().sizes:
                # "Wider than the handle" names a handle width by its first word.
                measure.nouns.append(tuple(map(word, noun[:-1])))
        return measure

    def _able_verbs(self, iri: str, noun: Words) -> set[str]:
        """The verbs in a measure's noun: "can carry 5 kg" says a carriable load of 5 kg."""
        verbs = {lemma for lemma, form in lemmas.analyses(noun[0]) if form == ABLE and noun[1:]}
        others = (p for each in set(self.signature.values) - {iri} for p in self.phrases[each])
        rivals = (words_of(p.noun) for p in others if p.verb not in thesaurus().needing)
        alone = not any(each[-1:] == noun[-1:] for each in rivals)
        exerts = alone and noun[-1] in thesaurus().forces and verbs & thesaurus().exerting
        return verbs | thesaurus().exerting if exerts else verbs

    def _patterns(self) -> Iterator[Pattern]:
        for iri, words in ((SAME_AS, "the same as"), (DIFFERENT_FROM, "different from")):
            yield from paraphrases.relation_patterns(iri, Phrase("be", words), data=False)
        for iri, phrases in self.phrases.items():
            data = iri in self.measures
            for phrase in phrases:
                yield from paraphrases.relation_patterns(iri, phrase, data=data)
                noun = words_of(phrase.noun)
                if data and len(noun) == 2 and phrase.shape is Shape.HAS:
                    yield from _measure_verbs(iri, noun[0])
                    for verb in sorted(self._able_verbs(iri, noun)):
                        yield from paraphrases.relation_patterns(
                            iri, Phrase("can", verb, noun[1]), data=True
                        )
                elif data and noun == ("weight",):
                    yield from paraphrases.relation_patterns(iri, Phrase("weigh"), data=True)
        for iri in self.signature.states:
            for state in self.lexicon.all_states(iri):
                yield from paraphrases.state_patterns(iri, state, self._taken)
        heads = {" ".join(noun) for nouns in self.nouns.values() for noun in nouns}
        for iri, nouns in self.nouns.items():
            for noun in nouns:
                yield from paraphrases.class_patterns(iri, noun, heads)
            for each in self._lexicons:
                membership = each.membership(iri)
                if each.is_quality(iri) or each.noun(iri) not in membership.words:
                    yield from paraphrases.state_patterns(iri, membership, self._taken, Kind.CLASS)

    def _links(self, fact: Fact) -> Iterator[Link]:
        subject, predicate, value = fact
        if isinstance(subject, str) and isinstance(value, str):
            for noun, inverse in self.roles(predicate):
                ends = (value, subject) if inverse else (subject, value)
                yield Link(*ends, fact, " ".join(noun))

    def roles(self, iri: str) -> Iterator[tuple[Words, bool]]:
        """The nouns by which a property says that one end has the other; true if the object has."""
        for phrase in self.phrases.get(iri, ()):
            if phrase.negative or phrase.words or phrase.after or iri in self.measures:
                continue
            if phrase.shape in (Shape.HAS, Shape.OF):
                yield words_of(phrase.noun), phrase.shape is Shape.OF
            elif phrase.verb in ("have", "own"):
                yield (), False

    def _names(self, context: tuple[Fact, ...]) -> Iterator[Name]:
        taken = {noun for nouns in self.nouns.values() for noun in nouns}
        own: dict[str, set[Words]] = {}
        roles = list(self._role_nouns())
        with_roles = {individual for individual, _, _ in roles}
        lowest: dict[object, list[str]] = defaultdict(list)
        for fact in context:
            lowest[fact.subject].append(str(fact.object))
        for individual in self._known.individuals:
            classes = self._known.classes(individual)
            own[individual] = nouns = {noun for iri in classes for noun in self.nouns[iri]}
            best = [iri for iri in lowest[individual] if iri in classes]
            yield from self._class_names(individual, best, taken)
            labels = list(self._labels(individual, nouns))
            yield from labels
            yield from self._adjectives(individual)
            vague = ["thing", "entity", *([] if nouns else sorted(tables.EMPTY_NOUNS))]
            if any(is_person(" ".join(noun)) for noun in nouns):
                vague.append("person")
            elif ("agent",) in nouns and self._is_robot(nouns):
                yield Name(individual, (word("robot"),), Use.VAGUE, primary=True)
            # A class that is only concluded cannot be what its member is first called.
            naming = (iri for iri in classes if not self.lexicon.is_quality(iri))
            given = any(not self._known.is_derived(Fact(individual, TYPE, iri)) for iri in naming)
            by_role = individual in with_roles and individual not in self._known.fact
            unnamed = not (given or labels or by_role)
            yield Name(
                individual, (Word(tuple(vague), lemmas.ANY_NUMBER),), Use.VAGUE, None, unnamed
            )
        for individual, noun, fact in roles:
            for items in shortenings(noun, taken - own[individual] if own[individual] else set()):
                yield Name(individual, items, Use.ROLE, fact, not own[individual])
            # A class's modifier before the role's noun: a steel beam that is a support.
            for iri in self._known.classes(individual) if noun[-1] not in tables.PARTS else ():
                for each in self.nouns[iri]:
                    mixed = (*each[:-1], noun[-1])
                    if each[1:] and mixed not in taken and not self.is_quality(iri):
                        items = next(shortenings(mixed, set()))
                        yield Name(individual, items, Use.CLASS, Fact(individual, TYPE, iri))

    def _is_robot(self, nouns: set[Words]) -> bool:
        """Whether one of these is a make of robot, and "robot" is no word of the ontology's."""
        makes = thesaurus().robots
        return "robot" not in self._taken and any("".join(noun) in makes for noun in nouns)

    def _class_names(self, individual: str, best: list[str], taken: set[Words]) -> Iterator[Name]:
        classes = self._known.classes(individual)
        firsts = [iri for iri in best if not self.lexicon.is_quality(iri)]
        firsts = firsts or [iri for iri in classes if not self.lexicon.is_quality(iri)][:1]
        called = [noun for iri in firsts for noun in self.nouns[iri]]
        facts = [Fact(individual, TYPE, iri) for iri in dict.fromkeys(classes)]
        places = self._places
        # If two classes share a noun, the one that the proof uses comes first.
        for fact in sorted(facts, key=lambda fact: places.get(fact, len(places))):
            iri = str(fact.object)
            use = Use.ADJECTIVE if self.lexicon.is_quality(iri) else Use.CLASS
            for noun in self.nouns[iri]:
                primary = any(each[-len(noun) :] == noun for each in called)
                for cut, items in enumerate(shortenings(noun, taken)):
                    yield Name(individual, items, use, fact, primary, whole=not cut)
                make = noun[:1]  # without its model number
                if len(noun[0]) > 3 and any(map(str.isdecimal, noun[1:3])) and make not in taken:
                    yield Name(individual, (word(noun[0]),), Use.ADJECTIVE, fact, whole=False)
                for items in paraphrases.quality_nouns(noun):
                    yield Name(individual, items, use, fact, primary)

    def _role_nouns(self) -> Iterator[tuple[str, Words, Fact]]:
        for link in self.links:
            if link.role:
                yield link.owned, tuple(link.role.split()), link.fact
        for fact in self._known.facts:
            if fact.predicate in self.signature.relations and isinstance(fact.object, str):
                for phrase in self.phrases[fact.predicate]:
                    if phrase.noun and phrase.shape in (Shape.KIND, Shape.PLAIN):
                        yield fact.object, words_of(phrase.noun), fact
                    elif phrase.words.startswith("contained"):
                        yield fact.object, ("container",), fact

    def _labels(self, individual: str, nouns: set[Words]) -> Iterator[Name]:
        name = self.lexicon.name(individual, (" ".join(noun) for noun in nouns))
        texts = [name.text, name.short, *self.lexicon.labels(individual)] if name else []
        texts += (
            [] if name and individual not in self.lexicon.identities else self._terms(individual)
        )
        labels = [words_of(text) for text in dict.fromkeys(texts) if "_" not in text]
        for label in filter(None, labels):
            classes = self._known.classes(individual)
            core = words_of(name.short) if name and name.short else label
            said = (c for c in classes if any(_is_called(core, noun) for noun in self.nouns[c]))
            fact = next((Fact(individual, TYPE, iri) for iri in said), None)
            yield Name(individual, tuple(map(word, label)), Use.PROPER, fact, primary=True)
        if name and not name.proper and words_of(name.text):
            for items in list(shortenings(words_of(name.text), set()))[1:]:
                yield Name(individual, items, Use.PROPER)

    def _terms(self, individual: str) -> list[str]:
        """The local name, if it may be spoken: the schema uses it, or it is a quality ("red")."""
        own = local_name(individual)
        words = name_words(own)
        if not (words and own.replace("_", "").isalpha()) or individual.startswith("_:"):
            return []
        roles = {link.role for link in self.links_to[individual]} - tables.PARTS
        is_term = individual in self._constants or (roles and len(words) == 1 and is_quality(words))
        return [" ".join(words), " ".join(split_name(own))] if is_term else []

    def _adjectives(self, individual: str) -> Iterator[Name]:
        for pattern in self.patterns["be"]:
            fact = None
            if pattern.kind is Kind.STATE:
                fact = self._known.truth(individual, pattern.iri, not pattern.negative)
            elif pattern.kind is Kind.CLASS and not pattern.negative:
                fact = Fact(individual, TYPE, pattern.iri)
            elif pattern.kind is Kind.QUALITY:
                owned = (link.owned for link in self.links_from[individual])
                facts = (Fact(each, TYPE, pattern.iri) for each in owned)
                fact = next((each for each in facts if each in self._known.facts), None)
            if fact in self._known.facts and all(isinstance(i, Word) for i in pattern.items):
                yield Name(individual, pattern.items, Use.ADJECTIVE, fact)


def _is_called(label: Words, noun: Words) -> bool:
    """Whether a label says its bearer's class: "kitchen table", "room 101"."""
    return label[-len(noun) :] == noun or (label[: len(noun)] == noun and not label[-1].isalpha())


def shortenings(noun: Words, taken: set[Words]) -> Iterator[Items]:
    """A noun, and the same with fewer modifiers, unless that is the noun of something else."""
    noun = tuple(
        each for index, each in enumerate(noun) if each not in tables.ARTICLES or not index
    )
    at = head_index(noun)
    items = [word(each) for each in noun]
    items[at] = Word((noun[at],), frozenset({BASE, S}))
    if len(noun[at]) < 3 or has_form(noun[at], ING) or has_form(noun[at], ED):
        items[at] = word(f"{noun[at]} {dictionary.plural(noun[at])}")
    yield tuple(items)
    if not tables.PREPOSITIONS & set(noun) and not {"non", "not", "no"} & set(noun):
        for cut in range(1, len(noun)):
            if noun[cut:] not in taken and noun[-1].isalpha() and len(noun[-1]) > 1:
                yield tuple(items[cut:])


def _limit_nouns(noun: Words) -> Iterator[Items]:
    """A weight limit is also a limit, a weight capacity and a maximum weight."""
    limit = word("range" if "range" in noun else "limit capacity threshold")
    highest = word("maximum", optional=True)
    core = [each for each in noun if each not in thesaurus().limits]
    if thesaurus().limits & set(noun):
        yield (highest, limit)
    else:
        yield (highest, *paraphrases.noun_items(core[1:]))
        yield (
            highest,
            *paraphrases.noun_items(core[1:]),
            word("limit range capacity capability capabilities"),
        )
    if core:
        yield (highest, *paraphrases.noun_items(core), limit)
        yield (word("maximum"), *paraphrases.noun_items(core))


def _measure_verbs(iri: str, modifier: str) -> Iterator[Pattern]:
    """The verb in a measure's modifier: "turns to 90°" says a turning angle of 90°."""
    for lemma, form in lemmas.analyses(modifier):
        if form == ING and lemma != "weigh":
            yield from paraphrases.relation_patterns(iri, Phrase(lemma, "to"), data=True)
            yield from paraphrases.relation_patterns(iri, Phrase("can", f"{lemma} to"), data=True)
