"""Reading an English question as logic, from the ontology's own names and labels."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, pairwise
from weakref import WeakKeyDictionary

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.numbers import NUMBER_WORDS
from epf_reasoning.language.english.tables import (
    ARTICLES,
    ATTRIBUTES,
    AUXILIARIES,
    PREPOSITIONS,
    QUESTION_WORDS,
    word_set,
)
from epf_reasoning.language.english.thesaurus import Senses
from epf_reasoning.language.english.tokenizer import OWNS
from epf_reasoning.language.lexicon.terms import MYSELF, SPEAKER
from epf_reasoning.language.questions import grammar
from epf_reasoning.language.questions.directory import Directory
from epf_reasoning.language.questions.mentions import PRONOUNS, Mentions
from epf_reasoning.language.questions.normal_forms import TITLES, Tokens, question_words, spoken
from epf_reasoning.language.questions.parsing import Parser
from epf_reasoning.language.questions.questions_back import question_back
from epf_reasoning.language.questions.spelling import respelled
from epf_reasoning.language.questions.vocabulary import Vocabulary
from epf_reasoning.model.axioms import Axiom
from epf_reasoning.model.errors import EpfError, LimitError, UnknownNameError
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.speech import Question
from epf_reasoning.model.terms import Literal, local_name

MAX_CHARACTERS = 1000
MAX_WORDS = 60

_FUNCTION_WORDS = (AUXILIARIES | QUESTION_WORDS | ARTICLES | PREPOSITIONS).union(
    PRONOUNS, NUMBER_WORDS, TITLES, word_set("not 's able be there any much many when")
)
_MAX_SYNONYMS = 3
_LONG = 24
"""Of a question's wordings that have more words than this, only the shortest is read."""

_speakers: WeakKeyDictionary[Knowledge, tuple[int, list[str]]] = WeakKeyDictionary()


def find_speaker(knowledge: Knowledge) -> str | None:
    """The one individual marked as the speaker; with no mark, the only robot; else None."""
    version, marked = _speakers.get(knowledge, (None, []))
    if version != knowledge.vocabulary_version:
        notes = list(knowledge.annotations())
        marked = [
            note.subject for note in notes if note.property == SPEAKER and _is_yes(note.value)
        ]
        marked = marked or [note.subject for note in notes if note.value[:1] == (MYSELF,)]
        _speakers[knowledge] = knowledge.vocabulary_version, marked
    stated = [str(f.subject) for f in knowledge.match(None, SPEAKER, None) if _is_yes(f.object)]
    found = {*marked, *stated}
    if not found:
        robots = [cls for cls in knowledge.in_use()[0] if local_name(cls).lower() == "robot"]
        members = (islice(knowledge.match(None, TYPE, cls), 2) for cls in robots)
        found = {str(fact.subject) for facts in members for fact in facts}
    return found.pop() if len(found) == 1 else None


def _is_yes(value: object) -> bool:
    return isinstance(value, Literal) and value.lexical.strip().lower() in ("true", "1")


class QuestionReader:
    """Reads questions about one knowledge base, as it changes."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._directory = Directory(knowledge)
        self._version: int | None = None
        self._schema: list[Axiom] = []
        self._vocabulary: Vocabulary | None = None

    @property
    def directory(self) -> Directory:
        """The index of the individuals' names."""
        return self._directory

    def read(self, text: str, speaker: str | None, last: Question | None = None) -> Question:
        """The question as logic. Raises an error whose message is a short question back."""
        if len(text) > MAX_CHARACTERS:
            raise LimitError(f"the question is longer than {MAX_CHARACTERS:,} characters")
        tokens = tuple(question_words(text))
        if len(tokens) > MAX_WORDS:
            raise LimitError(f"the question is longer than {MAX_WORDS} words")
        if not tokens:
            raise EpfError('the question is empty; ask something like "why can you ...?"')
        attempt = _Attempt(self._knowledge, self._refresh(), self._directory, speaker, last)
        try:
            return attempt.read(tokens)
        except UnknownNameError:
            if self._directory.refresh(thorough=True):
                return self.read(text, speaker, last)
            if (mended := attempt.respelled(tokens)) == tokens:
                raise
        return attempt.read(mended)

    def thing(self, text: str, speaker: str | None, last: Question | None = None) -> str | None:
        """The individual that a noun phrase means; None for "a mug". Raises the question back."""
        topic = _topic_of(last, speaker) if last else None
        mentions = Mentions(self._knowledge, self._refresh(), self._directory, speaker, topic)
        tokens = tuple(question_words(text))
        found = mentions.resolve(tokens) if 0 < len(tokens) <= _LONG else None
        return found if isinstance(found, str) else None

    def _refresh(self) -> Vocabulary:
        vocabulary = self._vocabulary
        if self._version != self._knowledge.vocabulary_version:
            self._version = self._knowledge.vocabulary_version
            relabelled, schema = self._directory.relabel(), list(self._knowledge.schema)
            if vocabulary and not relabelled.isdisjoint(
                {*vocabulary.classes, *vocabulary.properties}
            ):
                vocabulary = None
            if schema != self._schema:
                self._schema, vocabulary = schema, None
        self._vocabulary = vocabulary = vocabulary or Vocabulary(self._knowledge)
        vocabulary.refresh()
        self._directory.refresh()
        return vocabulary


class _Attempt:
    """The reading of one question: in the ontology's own words, or else in others for them."""

    def __init__(
        self,
        knowledge: Knowledge,
        vocabulary: Vocabulary,
        directory: Directory,
        speaker: str | None,
        last: Question | None,
    ) -> None:
        self._knowledge = knowledge
        self._vocabulary = vocabulary
        self._directory = directory
        self._speaker = speaker
        self._topic = _topic_of(last, speaker) if last else None

    def read(self, tokens: Tokens) -> Question:
        """What the least changed wording that can be read asks."""
        wordings = grammar.wordings(tokens, self._with_names_mended)
        wordings = [words for words in wordings if len(words) <= _LONG] or [min(wordings, key=len)]
        own = self._parser(self._vocabulary)
        if found := next(filter(None, map(own.question, wordings)), None):
            return found
        wider = self._parser(self._vocabulary.paraphrased())
        for swaps in self._synonyms(tokens):
            reworded = (tuple(swaps.get(word, word) for word in words) for words in wordings)
            with suppress(UnknownNameError):
                if found := next(filter(None, map(wider.question, reworded)), None):
                    return found
        raise question_back(own.failures, self._vocabulary, self._is_known)

    def respelled(self, tokens: Tokens) -> Tokens:
        """The words with their slips of spelling mended."""

        def is_a_word(word: str) -> bool:
            return word in grammar.grammar_words() or self._is_known(word)

        return tuple(question_words(spoken([respelled(word, is_a_word) for word in tokens])))

    def _parser(self, vocabulary: Vocabulary) -> Parser:
        mentions = Mentions(
            self._knowledge, vocabulary, self._directory, self._speaker, self._topic
        )
        return Parser(self._knowledge, vocabulary, mentions, self._speaker)

    def _synonyms(self, tokens: Tokens) -> Iterator[dict[str, str]]:
        """No word, then ever more unknown ones, each with the ontology's word for it."""
        yield {}
        senses = Senses(self._vocabulary.words)
        strange = [word for word in dict.fromkeys(tokens) if not self._is_known(word)]
        swaps = [(word, own) for word in strange if (own := senses.own_word(word))][:_MAX_SYNONYMS]
        for count in range(1, len(swaps) + 1):
            yield from map(dict, combinations(swaps, count))

    def _with_names_mended(self, words: Tokens) -> Iterator[Tokens]:
        """The question without the speaker's name, or with the apostrophe of "the mugs handle"."""
        for size in range(1, min(len(words), 4)):
            for start in range(len(words) - size + 1):
                before, after = words[:start], words[start + size :]
                at_end = not after and before[-1] not in PREPOSITIONS | ARTICLES
                aside = not before or at_end or before[-1] in ("you", "why")
                if aside and self._is_address(words[start : start + size]):
                    yield (*before, *after)
        for at, (word, following) in enumerate(pairwise(words)):
            owner = word.removesuffix("s")
            if word != owner and _FUNCTION_WORDS.isdisjoint({word, owner, following}):
                named = self._directory.has_word(owner) or self._vocabulary.classes_called([owner])
                if named and following in self._vocabulary.words:
                    yield (*words[:at], owner, OWNS, *words[at + 1 :])

    def _is_address(self, name: Tokens) -> bool:
        return name == ("robot",) or self._directory.called(name, 2) == [self._speaker]

    def _is_known(self, word: str) -> bool:
        if word in _FUNCTION_WORDS or word in self._vocabulary.words or word.isdigit():
            return True
        stem = dictionary.verb_of(word, "third") or dictionary.verb_of(word, "gerund")
        if stem in self._vocabulary.words or self._directory.has_word(word):
            return True
        return any(
            next(self._knowledge.match(None, form.property, Literal(word)), None)
            for noun in ATTRIBUTES
            for form in self._vocabulary.forms(["have", noun])
        )


def _topic_of(last: Question, speaker: str | None) -> str | None:
    """What "it" would mean after a question."""
    fact = last.fact
    ends = [fact.subject] if fact.predicate == TYPE else [fact.subject, fact.object]
    others = [end for end in ends if isinstance(end, str) and end != speaker]
    return others[0] if len(others) == 1 else None
