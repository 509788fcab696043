"""The ways to say each class and property of a knowledge base."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import ABLE, ING, analyses, inflect, is_participle
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.words import head, join, name_words, plural
from epf_reasoning.language.lexicon.paraphrases import (
    Slot,
    relation_patterns,
    spellings,
    state_patterns,
)
from epf_reasoning.language.lexicon.phrases import Phrase, Shape, converse
from epf_reasoning.language.lexicon.restrictions import is_data
from epf_reasoning.language.lexicon.terms import Lexicon, phrase_of
from epf_reasoning.language.questions.normal_forms import (
    key_of,
    name_key,
    predicate_key,
    question_words,
)
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import BOOLEAN, DIFFERENT_FROM, SAME_AS, TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.signature import parts
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.ontology.labels import deprecates
from epf_reasoning.ontology.roles import PROPERTY, roles

EXACT, SHORTENED, LOOSE = range(3)
"""How much of a name a form keeps."""

_LOOSER_MODALS = {"may": "can", "must": "should"}
"""People say "can I go?" for "may I go?", but not the reverse."""


@dataclass(frozen=True, slots=True)
class Form:
    """One way to say a property."""

    property: str
    rank: int = EXACT
    swapped: bool = False
    """The sentence's subject is the fact's object."""
    state: bool = False
    """It takes no object, and says that a yes-or-no property is true."""
    negative: bool = False
    for_speaker: bool = False
    """It leaves out who is able: "is reachable"."""
    borrowed: bool = False
    """The words are not the ontology's, so of another kind of thing they may mean otherwise."""


class Vocabulary:
    """Classes and properties by their words. It reads the schema, never the scene."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self.classes: dict[str, None] = {}
        self.properties: dict[str, None] = {}
        self.words: set[str] = set()
        """Every token of every form."""
        self.parents: dict[str, list[str]] = {}
        self.concluded: set[str] = set()
        """The properties that rules conclude, which are the ones most asked about."""
        self._nouns: dict[str, dict[str, int]] = {}
        self._narrowings: dict[str, list[tuple[str, list[str]]]] = {}
        self._plurals: set[str] = set()
        self._memberships: dict[tuple[str, ...], dict[str, None]] = {}
        self._forms: dict[tuple[str, ...], dict[Form, None]] = {}
        self._states: set[str] = set()
        self._booleans: set[str] = set()
        self._ranged: set[str] = set()
        self._valued: set[str] = set()
        self._equals: dict[str, set[str]] = {}
        self._paraphrased: tuple[int, Vocabulary] | None = None
        properties: dict[str, None] = {SAME_AS: None, DIFFERENT_FROM: None}
        for axiom in knowledge.schema:
            self._note(axiom)
            for name, kind in roles(axiom):
                if kind == "Class":
                    self._add_class(name)
                elif kind in ("ObjectProperty", "DataProperty", PROPERTY):
                    properties[name] = None
        for name in properties:
            self._add_property(name)

    def refresh(self) -> None:
        """Take in the classes and properties that only facts mention."""
        classes, properties = self._knowledge.in_use()
        for name in classes:
            self._add_class(name)
        for name in properties:
            self._add_property(name)

    def lexicon(self, iri: str) -> Lexicon:
        """The words for one entity."""
        return Lexicon(self._knowledge.annotations(iri))

    def classes_called(self, tokens: Sequence[str]) -> list[str]:
        """The classes with this name or label, in either number; else those that end in it."""
        if len(tokens) == 1 and tokens[0][1:-1] in self.classes:
            return [tokens[0][1:-1]]
        found = self._nouns.get(name_key(tokens), {})
        best = [cls for cls, rank in found.items() if rank == min(found.values())]
        if len(best) < 2:
            return best
        live = [cls for cls in best if not any(map(deprecates, self._knowledge.annotations(cls)))]
        live = live or best
        return [c for at, c in enumerate(live) if self._equals.get(c, set()).isdisjoint(live[:at])]

    def has_values(self, prop: str) -> bool:
        """Whether the property gives values, such as numbers, and not individuals."""
        known = None if prop == TYPE else next(self._knowledge.match(None, prop, None), None)
        return isinstance(known.object, Literal) if known else prop in self._valued

    def narrowed_by(self, tokens: Sequence[str]) -> list[tuple[str, list[str]]]:
        """The classes whose noun begins with this word, each with the classes that the rest names.

        "overdue" gives the overdue loans, with the loans.
        """
        found = self._narrowings.get(name_key(tokens), ())
        return [(cls, [c for c in self.classes_called(rest) if c != cls]) for cls, rest in found]

    def is_plural(self, tokens: Sequence[str]) -> bool:
        """Whether the words are a class's noun in the plural."""
        return name_key(tokens) in self._plurals

    def memberships(self, tokens: Iterable[str]) -> list[str]:
        """The classes that a verb phrase puts its subject in: "is a mug", "needs water"."""
        return list(self._memberships.get(predicate_key(tokens), ()))

    def forms(self, tokens: Iterable[str]) -> list[Form]:
        """The properties that a verb phrase may mean."""
        return list(self._forms.get(predicate_key(tokens), ()))

    def paraphrased(self) -> "Vocabulary":
        """This vocabulary, and each paraphrase that fits one property and names no other term."""
        size = len(self.classes) + len(self.properties)
        if self._paraphrased is None or self._paraphrased[0] != size:
            found: dict[tuple[str, ...], dict[Form, None]] = {}
            for words, form in self._paraphrases():
                found.setdefault(predicate_key(words), {})[form] = None
            wider = copy(self)
            wider._forms = {
                key: forms
                for key, forms in found.items()
                if len({form.property for form in forms}) == 1 and key not in self._memberships
            } | self._forms
            self._paraphrased = size, wider
        return self._paraphrased[1]

    def _paraphrases(self) -> Iterator[tuple[list[str], Form]]:
        for iri in self.properties:
            lexicon, state = self.lexicon(iri), iri in self._states
            known = next(self._knowledge.match(None, iri, None), None)
            data = known is not None and isinstance(known.object, Literal)
            for phrase in lexicon.all_states(iri) if state else lexicon.all_phrases(iri):
                if state:
                    patterns = state_patterns(iri, phrase, self.words)
                else:
                    patterns = relation_patterns(iri, phrase, data=data)
                # A question's "Bob's range" is read as "the range of Bob", which is a pattern too.
                for pattern in (each for each in patterns if Slot.OWNER not in each.items):
                    alone = not state and Slot.OBJECT not in pattern.items
                    form = Form(iri, EXACT, pattern.inverse, state, pattern.negative, alone)
                    form = replace(form, borrowed=state)
                    yield from ((words, form) for words in spellings(pattern))

    def _add_class(self, iri: str) -> None:
        if iri in self.classes or is_data(iri):
            return
        self.classes[iri] = None
        lexicon = self.lexicon(iri)
        noun, own = lexicon.noun(iri), join(*name_words(local_name(iri)))
        names = [(name, EXACT) for name in (noun, own, local_name(iri), *lexicon.labels(iri))]
        if " " in noun and not lexicon.is_quality(iri):
            names.append((head(noun), LOOSE))
        for name, rank in dict.fromkeys(names):
            if not name.strip():
                continue
            several = plural(name if name in (noun, own) else name.lower())
            self.words.update(question_words(f"{name} {several}"))
            for key in (key_of(name), key_of(several)):
                ranks = self._nouns.setdefault(key, {})
                ranks[iri] = min(rank, ranks.get(iri, rank))
            if key_of(several) != key_of(name):
                self._plurals.add(key_of(several))
        if " " in noun:
            first, rest = noun.split(" ", 1)
            self._narrowings.setdefault(key_of(first), []).append((iri, question_words(rest)))
        said = question_words(_text(lexicon.membership(iri)))
        self.words.update(said)
        for wording in (predicate_key(said), *_perfects(predicate_key(said))):
            self._memberships.setdefault(wording, {})[iri] = None

    def _add_property(self, iri: str) -> None:
        if iri in self.properties or iri == TYPE:
            return
        self.properties[iri] = None
        lexicon = self.lexicon(iri)
        own = name_words(local_name(iri)) or ["thing"]
        known = next(self._knowledge.match(None, iri, None), None)
        if known:
            is_state = isinstance(known.object, Literal) and known.object.datatype == BOOLEAN
        else:
            is_state = iri in self._booleans
        names = (local_name(iri), *lexicon.labels(iri))
        literal = [join(verb, name) for name in names for verb in ("", "is")]
        if is_state or not (known or iri in self._ranged):
            for phrase in lexicon.all_states(iri):
                form = Form(iri, EXACT if is_state else LOOSE, state=True, negative=phrase.negative)
                if is_state or phrase.words.split(" ")[-1] not in ("by", "in", "of", "on", "to"):
                    self._add(_text(phrase), form)
        if is_state:
            self._states.add(iri)
            for text in (*literal, join(*own)):
                self._add(text, Form(iri, SHORTENED, state=True))
            self._add(_text(lexicon.state(iri)).removesuffix(" something").removesuffix(" by"),
                      Form(iri, LOOSE, state=True))  # fmt: skip
            return
        for phrase in dict.fromkeys((phrase_of(iri, lexicon), *lexicon.all_phrases(iri))):
            for text, form in _forms_of(iri, phrase):
                self._add(text, form)
        for text in literal:
            self._add(text, Form(iri, SHORTENED))

    def _add(self, text: str, form: Form) -> None:
        tokens = question_words(text)
        self.words.update(tokens, predicate_key(tokens))
        key = predicate_key(tokens)
        self._forms.setdefault(key, {})[form] = None
        if key and key[0] in _LOOSER_MODALS:
            looser = (_LOOSER_MODALS[key[0]], *key[1:])
            self._forms.setdefault(looser, {})[replace(form, rank=max(form.rank, SHORTENED))] = None
        for perfect in _perfects(key, alone=form.state):
            self._forms.setdefault(perfect, {})[replace(form, rank=max(form.rank, SHORTENED))] = (
                None
            )

    def _note(self, axiom: ax.Axiom) -> None:
        """Take note of what an axiom says about the kinds of its terms."""
        match axiom:
            case ax.Declaration(name, "ObjectProperty" | "DataProperty" as kind):
                (self._ranged if kind == "ObjectProperty" else self._valued).add(name)
            case ax.SubClassOf(str(one), str(other)) | ax.EquivalentClasses(str(one), str(other)):
                self.parents.setdefault(one, []).append(other)
                if isinstance(axiom, ax.EquivalentClasses):
                    self._equals.setdefault(one, set()).add(other)
                    self._equals.setdefault(other, set()).add(one)
            case ax.Range(str(prop), cls):
                (self._booleans if cls == BOOLEAN else self._ranged).add(prop)
            case ax.PropertyChain(chain, sup):
                self._ranged.update(p for p in (*chain, sup) if isinstance(p, str))
            case ax.Rule(_, consequences):
                self.concluded.update(f.predicate for f in consequences if isinstance(f, ax.Fact))
        for part in parts(axiom):
            match part:
                case ex.HasValue(link, Literal() as value) | ax.Fact(_, link, Literal() as value):
                    if value.datatype == BOOLEAN:
                        self._booleans.add(ex.iri_of(link))


def _perfects(key: tuple[str, ...], *, alone: bool = True) -> Iterator[tuple[str, ...]]:
    """What is checked in has been checked in; with no object, it has also checked in."""
    if key[:1] == ("be",) and key[1:] and is_participle(key[1]):
        yield ("have", "been", *key[1:])
        if alone:
            yield ("have", *key[1:])


def _text(phrase: Phrase, noun: str = "") -> str:
    verb = "is" if phrase.verb == "be" else phrase.verb
    return join(verb, phrase.words, noun, phrase.after).replace("{its}", "").replace("{it}", "")


def _forms_of(iri: str, phrase: Phrase) -> Iterator[tuple[str, Form]]:
    """A phrase and its converse without their object, and what else a question may leave out."""
    for each, swapped in ((phrase, False), (converse(phrase), True)):
        if each is None:
            continue

        def form(rank: int, *, back: bool = swapped, for_speaker: bool = False) -> Form:
            return Form(iri, rank, back, negative=phrase.negative, for_speaker=for_speaker)

        if each.shape is Shape.OF:
            yield _text(each, f"{each.noun} of"), form(EXACT)
            yield _text(each, f"{head(each.noun)} of"), form(LOOSE)
        elif each.shape is Shape.PLAIN:
            yield _text(each), form(EXACT)
        else:
            for noun in (each.noun, f"{each.noun} of", f"as {each.noun}"):
                yield _text(each, noun), form(EXACT)
            yield _text(each), form(LOOSE if each.shape is Shape.HAS else SHORTENED)
        *before, last = each.words.split() or [""]
        if each.verb == "be" and len(before) == 1:
            if last in ("by", "to") and before[0].endswith(("able", "ible")):
                yield f"is {before[0]}", form(SHORTENED, for_speaker=True)
                yield f"is {before[0]} {'to' if last == 'by' else 'by'}", form(SHORTENED)
            elif last in ("in", "on", "at") and before[0] in thesaurus().placed:
                yield f"is {last}", form(SHORTENED)
            elif last:
                yield f"is {before[0]}", form(LOOSE)
        elif each.verb == "can" and before[:1] == ["be"] and last == "by":
            yield f"can {join(*before)}", form(SHORTENED, for_speaker=True)
        elif each.verb == "can" and last and not before and not swapped:
            able = inflect(last, ABLE)
            yield f"is {able}", form(SHORTENED, back=True, for_speaker=True)
            denying = replace(
                form(SHORTENED, back=True, for_speaker=True), negative=not each.negative
            )
            yield f"is un{able}", denying
        elif each.verb in thesaurus().joining and not last:
            yield f"{each.verb} to", form(SHORTENED)
            yield f"is {dictionary.conjugate(each.verb, 'participle')} to", form(SHORTENED)
        elif each.verb == "have" and (verb := dictionary.verb_of(last, "participle")):
            yield f"did {verb}", form(EXACT)
            yield dictionary.conjugate(verb, "past"), form(EXACT)
        elif each.verb in thesaurus().postures and not before and last in ("in", "on", "at"):
            yield f"is {last}", form(SHORTENED)
        elif (each.verb, each.words) == ("belong", "to"):
            yield "owns", form(SHORTENED, back=not swapped)
            yield "is owned by", form(SHORTENED)
        elif (each.verb, each.words) == ("own", ""):
            yield "belongs to", form(SHORTENED, back=not swapped)
        elif each.verb in thesaurus().containing and not last and each.shape is Shape.PLAIN:
            yield "is in", replace(form(LOOSE, back=not swapped), borrowed=True)
    if phrase.noun and phrase.shape is not Shape.OF:
        yield f"is {phrase.noun} of", Form(iri, SHORTENED, swapped=True)
        yield f"has {phrase.noun}", Form(iri, SHORTENED)
        yield from _verbs_for(iri, phrase.noun) if phrase.shape is Shape.HAS else ()
        if " " in phrase.noun:  # "your limit", for a payload limit
            yield f"is {head(phrase.noun)} of", Form(iri, LOOSE, swapped=True)
            yield f"has {head(phrase.noun)}", Form(iri, LOOSE)
        for sign in (1, -1):
            rank = SHORTENED if " " not in phrase.noun else LOOSE
            for adjective in thesaurus().adjectives.get((head(phrase.noun), sign), ()):
                yield f"is {adjective}", Form(iri, rank)


def _verbs_for(iri: str, noun: str) -> Iterator[tuple[str, Form]]:
    """What has a weight weighs; what has a manager is managed, and the manager manages it."""
    if noun in thesaurus().sizes:
        verbs = [lemma for lemma, form in analyses(noun) if form == ING]
        yield from ((verb, Form(iri, SHORTENED)) for verb in verbs)
    elif noun.endswith(("er", "or")) and len(noun) > 4:
        for verb in islice(filter(dictionary.is_verb, (noun[:-2] + "e", noun[:-2])), 1):
            yield verb, Form(iri, SHORTENED, swapped=True)
            yield f"is {dictionary.conjugate(verb, 'participle')} by", Form(iri, SHORTENED)
