"""Individuals by label and identifier, kept up to date as the scene changes."""

import re
from collections.abc import Iterable, Reversible, Sequence
from itertools import islice, takewhile

from epf_reasoning.language.english.words import split_name
from epf_reasoning.language.lexicon.terms import LABELS, Lexicon
from epf_reasoning.language.questions.normal_forms import key_of, name_key, question_words
from epf_reasoning.model.axioms import Annotation
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.traversal import unique


class Directory:
    """An index of names. It is built once; after that it reads only what is new."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._seen: set[str] = set()
        self._identified: dict[str, list[str]] = {}
        self._notes: dict[int, Annotation] = {}
        self._labelled: dict[str, dict[int, str]] = {}
        self._endings: dict[str, dict[int, str]] = {}
        self._words: set[str] = set()
        self._unsplit: list[str] = []
        """Names whose words are not yet in `_words`, which few questions need."""

    def refresh(self, *, thorough: bool = False) -> bool:
        """Take in new individuals; whether there were any.

        New ones come last, so the search stops at a known one. One that left and came back can
        hide others behind it, which is why a name that is not found asks for a `thorough` search.
        """
        everyone = self._knowledge.individuals()
        if len(self._seen) > 2 * len(everyone) + 1000:
            self._seen, self._identified = set(), {}
            self._words, self._unsplit = (
                set(),
                list(filter(None, map(_label, self._notes.values()))),
            )
        if thorough or not isinstance(everyone, Reversible):
            new = [] if self._seen.issuperset(everyone) else list(everyone)
        else:
            new = list(takewhile(lambda iri: iri not in self._seen, reversed(everyone)))[::-1]
        for iri in new:
            if iri not in self._seen:
                self._seen.add(iri)
                self._unsplit.append(local_name(iri))
                self._identified.setdefault(key_of(local_name(iri)), []).append(iri)
        return bool(new)

    def relabel(self) -> set[str]:
        """Take in changed annotations; the entities that they are about."""
        notes = list(self._knowledge.annotations())
        now = dict(zip(map(id, notes), notes, strict=True))
        changed = set()
        for number in self._notes.keys() - now.keys():
            changed.add(self._notes[number].subject)
            for index, key in self._places(self._notes[number]):
                index[key].pop(number, None)
                if not index[key]:
                    del index[key]
        fresh = now.keys() - self._notes.keys()
        for number in filter(fresh.__contains__, now) if fresh else ():
            changed.add(now[number].subject)
            self._unsplit.append(_label(now[number]))
            for index, key in self._places(now[number]):
                index.setdefault(key, {})[number] = now[number].subject
        self._notes = now
        return changed

    def called(self, tokens: Sequence[str], limit: int) -> list[str]:
        """The individuals with this label; else those with this identifier."""
        if len(tokens) == 1 and tokens[0].startswith("<"):
            return self._present([tokens[0][1:-1]], limit)
        key = name_key(tokens)
        labelled = self._present(self._labelled.get(key, {}).values(), limit)
        return labelled or self._present(self._identified.get(key, ()), limit)

    def ending_in(self, tokens: Sequence[str], limit: int) -> list[str]:
        """The individuals called this for short: "table" for "kitchen table", or a first name."""
        return self._present(self._endings.get(name_key(tokens), {}).values(), limit)

    def has_word(self, word: str) -> bool:
        """Whether the word is, or has been, in a label or an individual's identifier."""
        while self._unsplit:
            self._words.update(_words_of(self._unsplit.pop()))
        return word in self._words

    def names(self, iri: str) -> list[str]:
        """The labels of an entity, and then its identifier in words."""
        identifier = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", " ".join(split_name(local_name(iri))))
        return [*Lexicon(self._knowledge.annotations(iri)).labels(iri), identifier]

    def sayable(self, iri: str) -> str:
        """The plainest name that means this individual and no other; empty if there is none."""
        names = (name.replace("_", " ") for name in self.names(iri))
        return next((name for name in names if self.called(question_words(name), 2) == [iri]), "")

    def sample(self, limit: int) -> list[str]:
        """Some labels and identifiers, to suggest from."""
        labelled = (iri for group in self._labelled.values() for iri in group.values())
        names = [
            label
            for iri in self._present(islice(labelled, 4 * limit), limit)
            for label in Lexicon(self._knowledge.annotations(iri)).labels(iri)
        ]
        return names + [self.names(iri)[-1] for iri in islice(self._knowledge.individuals(), limit)]

    def _present(self, candidates: Iterable[str], limit: int) -> list[str]:
        everyone = self._knowledge.individuals()
        return list(islice(unique(iri for iri in candidates if iri in everyone), limit))

    def _places(self, note: Annotation) -> list[tuple[dict[str, dict[int, str]], str]]:
        if not (label := _label(note)):
            return []
        tokens = question_words(label)
        places = [(self._labelled, name_key(tokens))]
        if len(tokens) > 1 and tokens[0] in ("the", "a", "an"):
            places.append((self._labelled, name_key(tokens[1:])))
        if len(tokens) > 1 and not tokens[-1].isdigit():
            parts = {tokens[-1], tokens[0]} if label.istitle() else {tokens[-1]}
            places += [(self._endings, part) for part in parts]
        return places


def _label(note: Annotation) -> str:
    return note.value.lexical if note.property in LABELS and isinstance(note.value, Literal) else ""


def _words_of(name: str) -> list[str]:
    if name.isascii() and name.islower():  # as most of a large scene's names are
        return re.findall("[a-z]+", name)
    return question_words(f"{name} {' '.join(split_name(name))}")
