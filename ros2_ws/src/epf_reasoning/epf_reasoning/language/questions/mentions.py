"""Which individual a noun phrase means, or the question back when that is not clear."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain, combinations, islice

from epf_reasoning.language.english.numbers import position
from epf_reasoning.language.english.tables import (
    ATTRIBUTES,
    AUXILIARIES,
    DEFINITE,
    PREPOSITIONS,
    QUESTION_WORDS,
    word_set,
)
from epf_reasoning.language.english.tokenizer import OWNS
from epf_reasoning.language.english.words import join, listing, possessive
from epf_reasoning.language.questions.directory import Directory
from epf_reasoning.language.questions.normal_forms import (
    TITLES,
    Tokens,
    key_of,
    name_key,
    question_words,
    spoken,
)
from epf_reasoning.language.questions.vocabulary import LOOSE, Form, Vocabulary
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.errors import AmbiguousNameError, EpfError, UnknownNameError
from epf_reasoning.model.iris import SAME_AS, TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.model.values import to_literal
from epf_reasoning.traversal import unique

MAX_CANDIDATES = 4
"""How many candidates a question back names."""

_INDEFINITE = word_set("a an any some")
_ANYTHING = word_set("something anything someone anyone somebody anybody things objects")
_LAST = word_set("it that this him her he she")
_VISITOR = word_set("i me my we us our")
PRONOUNS = DEFINITE | _INDEFINITE | _ANYTHING | _LAST | _VISITOR | word_set("you yourself")
"""The words of a noun phrase that are English, and not the ontology's."""

_CLAUSE_WORDS = (AUXILIARIES - {"can", "may", "will"}) | QUESTION_WORDS
_TITLES = frozenset({*TITLES, *TITLES.values(), "miss", "sir", "madam"})
_MAX_FACTS_READ = 200
_MAX_NAME_WORDS = 6
_MAX_SUGGESTED_FROM = 300

Test = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Anything:
    """No individual in particular: "something", "a mug"."""

    among: str | None = None


class NoNounPhraseError(UnknownNameError):
    """The words are part of a clause, so no name is at fault."""


def either(options: Iterable[str]) -> str:
    """Options in quotes, joined by "or"."""
    return listing([f'"{option}"' for option in options], "or")


class Mentions:
    """Resolves the noun phrases of one question."""

    def __init__(
        self,
        knowledge: Knowledge,
        vocabulary: Vocabulary,
        directory: Directory,
        speaker: str | None,
        last: str | None,
    ) -> None:
        self._knowledge = knowledge
        self._vocabulary = vocabulary
        self._directory = directory
        self._speaker = speaker
        self._last = last
        self._resolved: dict[Tokens, str | Anything | EpfError] = {}
        self._expected: tuple[str, int] | None = None
        self._quiet = False
        """While trying out a suggestion, a failure needs no suggestions of its own."""

    def expect(self, form: Form, place: str) -> None:
        """Say what the next noun phrase is to a property, so that a question back can suggest."""
        self._expected = form.property, 0 if (place == "subject") != form.swapped else 2

    def resolve(self, tokens: Tokens) -> str | Anything:
        """What a noun phrase means. Raises the question back."""
        if tokens not in self._resolved:
            try:
                self._resolved[tokens] = self._resolve(tokens)
            except EpfError as error:
                if self._quiet:
                    raise
                self._resolved[tokens] = error
        found = self._resolved[tokens]
        if isinstance(found, EpfError):
            raise found
        return found

    def one_class(self, tokens: Tokens) -> str | None:
        """The class that words name, if they name any. Raises if they name several."""
        classes = self._vocabulary.classes_called(tokens)
        if len(classes) > 1:
            nouns = [self._vocabulary.lexicon(cls).noun(cls) for cls in classes]
            names = nouns if len(set(nouns)) == len(nouns) else []
            raise AmbiguousNameError(_which(" ".join(tokens), names))
        return classes[0] if classes else None

    def individual_if_any(self, tokens: Tokens) -> str | None:
        """The one individual that words mean, with no question back."""
        quiet, self._quiet = self._quiet, True
        try:
            found = self.resolve(tokens)
        except EpfError:
            return None
        finally:
            self._quiet = quiet
        return found if isinstance(found, str) else None

    def _owning(self) -> list[Form]:
        return self._vocabulary.forms(["have"]) + self._vocabulary.forms(["own"])

    def had_by(self, owner: str) -> Iterator[tuple[Form, str]]:
        """What an individual may be said to have, each with the form that says so."""
        for form in self._owning():
            yield from ((form, thing) for thing in self.linked(owner, form, forwards=True))

    def linked(self, thing: str, form: Form, *, forwards: bool) -> Iterator[str]:
        """The individuals that a form joins to one: its objects, or else its subjects."""
        if forwards != form.swapped:
            ends = (fact.object for fact in self._knowledge.match(thing, form.property, None))
        else:
            ends = (fact.subject for fact in self._knowledge.match(None, form.property, thing))
        return (end for end in ends if isinstance(end, str))

    def _resolve(self, tokens: Tokens) -> str | Anything:
        if len(tokens) == 1 and (pronoun := self._pronoun(tokens[0])):
            return pronoun
        if named := self._directory.called(tokens, MAX_CANDIDATES + 1):
            return self._only(named, tokens)
        first, rest = tokens[0], tokens[1:]
        kind = rest[2:] if rest[:2] == ("of", "the") else rest
        if first in _INDEFINITE and kind and (cls := self.one_class(kind)):
            return Anything(cls)
        if self._vocabulary.is_plural(tokens):
            return Anything(self.one_class(tokens))
        core = rest if first in DEFINITE and rest else tokens
        found = self._first(self._candidates(core)) or self._first(self._otherwise_called(core))
        if not found:
            raise self._unknown(core)
        return self._only(found, core)

    def _pronoun(self, word: str) -> str | Anything | None:
        if word in _ANYTHING and not self._vocabulary.classes_called([word]):
            return Anything()
        if word in ("you", "yourself"):
            agents = self._first(self._members(self._vocabulary.classes_called(["agent"])))
            if self._speaker is None and len(agents) != 1:
                names = list(filter(None, map(self._directory.sayable, agents)))
                example = f", such as {either(names)}" * bool(names)
                raise UnknownNameError(f'Who is "you"? Please use a name{example}.')
            return self._speaker or agents[0]
        if word in _LAST:
            if self._last is None or self._last not in self._knowledge.individuals():
                raise UnknownNameError(f'What do you mean by "{word}"?')
            return self._last
        if word in _VISITOR and not self._directory.called([word], 1):
            raise UnknownNameError(f'Who is "{word}"? Please use a name.')
        return None

    def _candidates(self, core: Tokens) -> Iterable[str]:
        """All that fit a noun phrase without its article."""
        if named := self._named(core, MAX_CANDIDATES + 1):
            return named
        if classes := self._vocabulary.classes_called(core):
            found = self._first(self._members(classes))
            return found or self._directory.ending_in(core, MAX_CANDIDATES + 1)
        if OWNS in core[1:-1]:
            cut = len(core) - 1 - core[::-1].index(OWNS)
            return self._owned(core[:cut], core[cut + 1 :])
        for cut in range(1, len(core) - 1):
            if core[cut] == "of" and self._kind(core[:cut], role=True):
                return self._owned(core[cut + 1 :], core[:cut])
            if core[cut] in PREPOSITIONS and (test := self._kind(core[:cut])):
                return filter(test, self._placed(core[cut:]))
        for cut in range(1, len(core)):
            classes = self._vocabulary.classes_called(core[cut:])
            if classes and (test := self._kind(core)):
                named = self._directory.called(core[:cut], MAX_CANDIDATES + 1)
                some = islice(self._members(classes), _MAX_FACTS_READ)
                others = chain(some, self._marked(core[0]))
                return self._first(filter(test, named)) or filter(test, others)
        return self._directory.ending_in(core, MAX_CANDIDATES + 1)

    def _named(self, noun: Tokens, limit: int) -> list[str]:
        """The individuals so called. One that is also a class gives way to its members."""
        return [x for x in self._directory.called(noun, limit) if not any(self._members([x]))]

    def _otherwise_called(self, core: Tokens) -> Iterator[str]:
        """What fits a noun phrase that is put another way than the names are."""
        for words in self._rewordings(core):
            yield from self._directory.called(words, MAX_CANDIDATES + 1)
        for cut in range(1, len(core)):
            first, rest = core[:cut], core[cut:]
            classes = self._vocabulary.classes_called(first)
            if classes or (cut == 1 and core[0] in _TITLES):  # "nurse Anna", "Mrs Jones"
                named = self._directory.called(rest, MAX_CANDIDATES + 1)
                for thing in named or self._directory.ending_in(rest, MAX_CANDIDATES + 1):
                    title = (*question_words(self._directory.names(thing)[0]), "")[0]
                    member = any(self._knowledge.holds(Fact(thing, TYPE, c)) for c in classes)
                    same = TITLES.get(title, title) == TITLES.get(core[0], core[0])
                    if member or same or not (classes or title in _TITLES):
                        yield thing
        if core[1:] == ("one",):  # "the red one"
            marked = islice(self._marked(core[0]), _MAX_FACTS_READ)
            yield from (thing for thing in marked if self._describes(core[0], thing))
        if core[0] in ("my", "our") and core[1:] and (owned := self.individual_if_any(core[1:])):
            ways = self._owning() + self._vocabulary.forms(["is", "owner", "of"])
            if not any(any(self.linked(owned, form, forwards=False)) for form in ways):
                yield owned

    def _rewordings(self, core: Tokens) -> Iterator[Tokens]:
        """ "ward 3" for "ward number 3" and "third ward"; "lift B" for "elevator B"."""
        yield tuple(word for word in core if word not in ("number", "no"))
        if core[-1] == "one":
            yield core[:-1]
            for cls in self._knowledge.in_use()[0] if core[1:] else ():  # "the north one"
                yield (*core[:-1], *question_words(self._vocabulary.lexicon(cls).noun(cls)))
        if number := position(core[0]):
            yield (*core[1:], number)
        for start, end in combinations(range(min(len(core), _MAX_NAME_WORDS) + 1), 2):
            part = core[start:end]
            terms = self._vocabulary.classes_called(part) or self._directory.called(part, 1)
            for term in terms if len(part) < len(core) else ():
                for name in map(question_words, self._directory.names(term)):
                    yield (*core[:start], *name[name[:1] == ["the"] :], *core[end:])

    def _members(self, classes: Sequence[str]) -> Iterator[str]:
        facts = (fact for cls in classes for fact in self._knowledge.match(None, TYPE, cls))
        return (fact.subject for fact in facts if isinstance(fact.subject, str))

    def _individual(self, tokens: Tokens) -> str:
        found = self.resolve(tokens)
        if isinstance(found, Anything):
            raise AmbiguousNameError(f'Which one do you mean by "{" ".join(tokens)}"?')
        return found

    def _owned(self, owner_words: Tokens, noun: Tokens) -> Iterable[str]:
        owner = self._individual(owner_words)
        roles = self._vocabulary.forms(["have", *noun])
        by_role = self._first(x for form in roles for x in self.linked(owner, form, forwards=True))
        test = self._kind(noun)
        if by_role or not test:
            return by_role
        return filter(test, (thing for _, thing in self.had_by(owner)))

    def _placed(self, words: Tokens) -> Iterator[str]:
        """What a prepositional phrase holds of: "in the box"."""
        for cut in range(min(len(words) - 1, 4), 0, -1):
            forms = [f for f in self._vocabulary.forms(["is", *words[:cut]]) if not f.state]
            if words[:cut] in (("to",), ("for",)):  # "the parcel to the lab"
                forms += self._vocabulary.forms(["have", "destination"])
            if forms:
                place = self._individual(words[cut:])
                yield from (x for form in forms for x in self.linked(place, form, forwards=False))
                return

    def _kind(self, words: Tokens, *, role: bool = False) -> Test | None:
        """The test that a noun and the words before it make; None if there is no noun."""
        if role and self._vocabulary.forms(["have", *words]):
            return lambda _: True
        if named := self._named(words, _MAX_FACTS_READ):
            return named.__contains__
        for cut in range(len(words)):
            if classes := self._vocabulary.classes_called(words[cut:]):
                return lambda thing: (
                    any(self._knowledge.holds(Fact(thing, TYPE, cls)) for cls in classes)
                    and all(self._describes(word, thing) for word in words[:cut])
                )
        return None

    def _marked(self, word: str) -> Iterator[str]:
        """The individuals that a word may describe, found without reading a whole class."""
        yield from self._members(self._vocabulary.classes_called([word]))
        states = [form for form in self._vocabulary.forms(["is", word]) if form.state]
        patterns: list[tuple[str | None, str | Literal]] = [
            *((form.property, to_literal(not form.negative)) for form in states),
            *((None, named) for named in self._directory.called([word], MAX_CANDIDATES)),
            *((None, Literal(text)) for text in (word, word.capitalize(), word.upper())),
        ]
        for prop, value in patterns:
            yield from (str(fact.subject) for fact in self._knowledge.match(None, prop, value))

    def _describes(self, word: str, thing: str) -> bool:
        """Whether one word is true of a thing: a class, a state, a value, or part of its name."""
        holds, vocabulary = self._knowledge.holds, self._vocabulary
        if any(holds(Fact(thing, TYPE, cls)) for cls in vocabulary.classes_called([word])):
            return True
        states = [form for form in vocabulary.forms(["is", word]) if form.state]
        if states:
            return any(
                holds(Fact(thing, form.property, to_literal(not form.negative))) for form in states
            )
        if any(word in question_words(name) for name in self._directory.names(thing)):
            return True
        named = self._directory.called([word], MAX_CANDIDATES)
        for fact in islice(self._knowledge.match(thing, None, None), _MAX_FACTS_READ):
            value = fact.object
            if isinstance(value, Literal) and key_of(value.lexical) == word:
                return True
            if value in named and Form(fact.predicate, LOOSE) in vocabulary.forms(["have"]):
                return True
        return False

    def _first(self, things: Iterable[str]) -> list[str]:
        return list(islice(unique(things), MAX_CANDIDATES + 1))

    def _only(self, things: list[str], words: Tokens) -> str:
        # Names that are known to be of one individual leave nothing to ask.
        same = Form(SAME_AS)
        aliases = {*self.linked(things[0], same, forwards=True)}
        if aliases >= {*things[1:]} and len(things) <= MAX_CANDIDATES:
            return things[0]
        noun = words[len(words) - words[::-1].index(OWNS) :] if OWNS in words[:-1] else words
        names = [] if self._quiet else [self._plainest(thing) for thing in things]
        raise AmbiguousNameError(_which(spoken(noun), names))

    def _unknown(self, core: Tokens) -> UnknownNameError:
        vocabulary, said = self._vocabulary, spoken(core)
        if self._quiet:
            return UnknownNameError(said)
        if not _CLAUSE_WORDS.isdisjoint(core) or "you" in spoken(core).split():
            return NoNounPhraseError(f'I don\'t know "{said}".')
        if classes := vocabulary.classes_called(core):
            wider = [above for cls in classes for above in vocabulary.parents.get(cls, ())]
            near = map(self._plainest, self._first(self._members(wider)))
            return UnknownNameError(join(f"I don't know of any {said}.", did_you_mean(near)))
        if "and" in core or "or" in core:
            return UnknownNameError("Which one do you mean? Please ask about one at a time.")
        names = {key_of(name): name for name in self._directory.sample(_MAX_SUGGESTED_FROM)[::-1]}
        nouns = [vocabulary.lexicon(cls).noun(cls) for cls in self._knowledge.in_use()[0]]
        options = [
            pool[key]
            for pool in ({key_of(noun): noun for noun in nouns}, names)
            for key in get_close_matches(name_key(core), pool, 2, 0.75)
        ][:2]
        kin = self._first(self._members(vocabulary.classes_called(core[-1:])))
        if kin or not options:
            options = [self._plainest(thing) for thing in kin or self._first(self._fillers())]
        return UnknownNameError(f'I don\'t know "{said}". {did_you_mean(options) or "What is it?"}')

    def _fillers(self) -> Iterable[str]:
        """Individuals that stand where the phrase does, or else any."""
        if self._expected is None:
            return self._knowledge.individuals()
        prop, place = self._expected
        facts = islice(self._knowledge.match(None, prop, None), _MAX_FACTS_READ)
        ends = [end for fact in facts if isinstance(end := fact[place], str)]
        return ends if ends or self._vocabulary.has_values(prop) else self._knowledge.individuals()

    def _plainest(self, thing: str, *, owned: bool = True) -> str:
        """The most natural words that mean one thing alone: "the mug", "the mug's handle"."""
        if thing == self._speaker:
            return "you"
        name = self._directory.sayable(thing)
        classes = [str(fact.object) for fact in self._knowledge.context([thing]).classes[:1]]
        if (name and key_of(name) != key_of(local_name(thing))) or not classes:
            return name
        noun = self._vocabulary.lexicon(classes[0]).noun(classes[0])
        labelled = len(self._directory.names(thing)) > 1
        options = [name] if name and labelled else [f"the {noun}"]
        options += [f"the {value} {noun}" for value in self._attributes(thing)]
        for form in self._owning() if owned else ():
            for owner in islice(self.linked(thing, form, forwards=False), 1):
                if whose := self._plainest(owner, owned=False):
                    options.append(f"{'your' if whose == 'you' else possessive(whose)} {noun}")
        meant = (o for o in options if self.individual_if_any(tuple(question_words(o))) == thing)
        return next(meant, name)

    def _attributes(self, thing: str) -> Iterator[str]:
        """The values that may stand before a thing's noun: its colour, its shape."""
        for form in (f for n in sorted(ATTRIBUTES) for f in self._vocabulary.forms(["have", n])):
            for fact in islice(self._knowledge.match(thing, form.property, None), 1):
                if isinstance(fact.object, Literal) and not form.state:
                    yield fact.object.lexical


def did_you_mean(options: Iterable[str]) -> str:
    """The question that offers a few options; empty if there are none."""
    few = list(dict.fromkeys(filter(None, options)))[:MAX_CANDIDATES]
    return f"Do you mean {either(few)}?" if few else ""


def _which(noun: str, names: Sequence[str]) -> str:
    options = [f'"{name}"' for name in names[:MAX_CANDIDATES] if name]
    if not options:
        return f'I know more than one "{noun}", and cannot tell which you mean.'
    options += ["another one"] * (len(names) > len(options))
    return f"Which {noun} do you mean: {listing(options, 'or')}?"
