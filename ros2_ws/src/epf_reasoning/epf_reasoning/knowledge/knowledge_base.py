"""The knowledge base as programs use it: facts are short strings, and every change is atomic."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from epf_reasoning.garbage_collection import collector_paused
from epf_reasoning.knowledge import class_axioms, journal, results
from epf_reasoning.knowledge.present import Present
from epf_reasoning.knowledge.queries import Query
from epf_reasoning.knowledge.state import State
from epf_reasoning.knowledge.suppositions import supposing
from epf_reasoning.knowledge.updates import as_text, read_update
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.knowledge import Ontology
from epf_reasoning.model.render import render
from epf_reasoning.model.signature import entities
from epf_reasoning.ontology import loader
from epf_reasoning.ontology.bridges import owlready
from epf_reasoning.ontology.notation import statements
from epf_reasoning.ontology.rdf import writer
from epf_reasoning.reasoner.engine import Reasoner

_NAMED_AT_ONCE = 200
"""A long history takes the lock for this many names at a time, so that updates can go on."""


class KnowledgeBase:
    """Axioms, and all that follows from them. Make one with `load` or `from_owlready`.

    Threads may share it. Every error that a caller can cause is an `EpfError`, and changes nothing.
    """

    def __init__(
        self,
        ontology: Ontology,
        *,
        unique_names: bool = False,
        store: str | Path | None = None,
        history_age: float = journal.DEFAULT_AGE,
        history_size: int = journal.DEFAULT_SIZE,
        budget: float | None = None,
    ) -> None:
        new_reasoner = partial(Reasoner, unique_names=unique_names, budget=budget)
        changes = journal.Journal(history_age, history_size)
        self._state: State = Present(ontology, new_reasoner, changes, store)

    @classmethod
    def load(
        cls,
        *files: str | Path,
        unique_names: bool = False,
        store: str | Path | None = None,
        history_age: float = journal.DEFAULT_AGE,
        history_size: int = journal.DEFAULT_SIZE,
        budget: float | None = None,
    ) -> "KnowledgeBase":
        """Read ontology and rule files, with their local imports.

        With `store`, every update is kept in that SQLite file, and applied again at the next load.
        The history keeps at most `history_size` entries, each for `history_age` seconds.
        The load, and each later update or question, may take `budget` steps of work.
        """
        for file in (*files, store or ""):
            if not isinstance(file, str | Path):
                raise EpfError(f"expected a path, not {file!r:.60}")
        with collector_paused():
            return cls(
                loader.load(files),
                unique_names=unique_names,
                store=store,
                history_age=history_age,
                history_size=history_size,
                budget=budget,
            )

    @classmethod
    def from_owlready(cls, world: Any, *, unique_names: bool = False) -> "KnowledgeBase":
        """Copy the axioms of an owlready2 world."""
        return cls(owlready.from_world(world), unique_names=unique_names)

    def to_owlready(self, world: Any) -> None:
        """Write the derived facts into an owlready2 world."""
        with self._state as state:
            derived = [
                fact for fact in state.reasoner.facts() if not state.reasoner.is_asserted(fact)
            ]
        owlready.write_back(world, derived)

    @property
    def consistent(self) -> bool:
        """False if a contradiction has been derived."""
        with self._state as state:
            return state.reasoner.consistent

    def holds(self, fact: str) -> bool:
        """Whether a fact or a subclass axiom follows. False means not proved, not disproved."""
        with self._state as state:
            if not isinstance(claim := state.claim(fact), Fact):
                return class_axioms.holds(state, claim)
            return state.reasoner.holds(claim)

    def query(self, pattern: str) -> list[dict[str, str]]:
        """The values of the `?x` variables, once for each way that the patterns hold together.

        As in `?d a Door . ?d hasWidth ?w . ?w < 80 . absent(?x blocks ?d)`.
        """
        with self._state as state:
            query = Query.parse(as_text(pattern), state.names)
            return query.rows(state.reasoner, state.names.short)

    def why(self, fact: str) -> results.Justification:
        """A justification of a fact that holds."""
        with self._state as state:
            if not isinstance(claim := state.claim(fact), Fact):
                return class_axioms.why(state, claim)
            found = state.reasoner.justify(claim)
            if found is None:
                raise EpfError(f'"{fact}" does not hold; why_not says what is missing')
            return results.name_justification(found, state.names.short)

    def justifications(self, fact: str, limit: int = 3) -> list[results.Justification]:
        """Up to `limit` different justifications; none if the fact does not hold."""
        with self._state as state:
            if not isinstance(claim := state.claim(fact), Fact):
                return class_axioms.justifications(state, claim, _count(limit))
            found = state.reasoner.justifications(claim, _count(limit))
            return [results.name_justification(each, state.names.short) for each in found]

    def why_not(self, fact: str) -> results.WhyNot:
        """The conditions that fail in the nearest proof of a fact that does not hold."""
        from epf_reasoning.reasoner.why_not.diagnosis import why_not  # slow to import

        with self._state as state:
            if not isinstance(claim := state.claim(fact), Fact):
                return class_axioms.why_not(state, claim)
            if state.reasoner.holds(claim):
                raise EpfError(f'"{fact}" holds; why gives its justification')
            return results.name_why_not(why_not(state.reasoner, claim), state.names.short)

    def inconsistencies(self, limit: int = 3) -> list[results.Justification]:
        """The justifications of up to `limit` contradictions."""
        with self._state as state:
            found = state.reasoner.inconsistencies(_count(limit))
            return [results.name_justification(each, state.names.short) for each in found]

    def update(
        self,
        add: Iterable[str] = (),
        remove: Iterable[str] = (),
        *,
        replace: Iterable[str] = (),
        observe: Iterable[str] = (),
        lifespan: float | None = None,
        source: str | None = None,
    ) -> results.Changes:
        """Make one atomic change to the asserted facts, axioms and rules.

        `remove` may use `?x` wildcards. `replace` adds a fact and removes the other values of its
        subject and property; `observe` does so only where the property is functional. After
        `lifespan` seconds, what `source` asserts here goes, unless the files or another source
        assert it too, or this one has asserted it anew.
        """
        with present_of(self) as state:
            update = read_update(
                state.names, add=add, remove=remove, replace=replace, observe=observe
            )
            state.apply(update, source, lifespan)
            return state.take_changes()

    def expire(self) -> results.Changes:
        """What has changed through lifespans since the last `update` or `expire`.

        Answers never use an expired fact, whether or not this is called.
        """
        with self._state as state:
            return state.take_changes() if isinstance(state, Present) else results.Changes()

    def history(self, pattern: str = "?s ?p ?o") -> list[results.HistoryEntry]:
        """When the facts that fit the pattern came and went, and on whose word; oldest first."""
        with self._state as state:
            parts = statements.parse_pattern(as_text(pattern), state.names)
            changes = state.changes()
        found = list(journal.matching(changes, parts))
        unnamed = iter({entity for _, fact, _ in found for entity in entities(fact)})
        short: dict[str, str] = {}
        while some := list(islice(unnamed, _NAMED_AT_ONCE)):
            with self._state as state:
                short.update(zip(some, map(state.names.short, some), strict=True))

        def name(iri: str) -> str:
            if iri not in short:  # a datatype
                with self._state as state:
                    short[iri] = state.names.short(iri)
            return short[iri]

        return [
            results.HistoryEntry(
                change.stamp or change.time, render(fact, name), holds, change.source
            )
            for change, fact, holds in found
        ]

    def at(self, time: float) -> "KnowledgeBase":
        """The knowledge base as it was at a time in its history, in seconds since 1970."""
        return view_of(self._state.at(time))

    @contextmanager
    def suppose(
        self, add: Iterable[str] = (), remove: Iterable[str] = (), *, replace: Iterable[str] = ()
    ) -> Iterator["KnowledgeBase"]:
        """For a `with` block, a knowledge base that answers as if this update had been made.

        Nothing is stored, journalled or announced. Real updates go on, and show in its answers.
        """
        with self._state as state:
            update = read_update(state.names, add=add, remove=remove, replace=replace)
        with closing(supposing(state, update)) as supposition:
            yield view_of(supposition)

    def save(self, path: str | Path) -> None:
        """Write the asserted axioms atomically, in the syntax of the path's extension."""
        with self._state as state:
            axioms = list(state.reasoner.asserted())
        writer.save(path, axioms, state.names.prefixes)

    def close(self) -> None:
        """Release the store, if there is one. Updates are on disk without this."""
        if isinstance(self._state, Present):
            self._state.close()


def state_of(kb: KnowledgeBase) -> State:
    """The inside of a knowledge base, for the rest of EPF. It is no part of the public API."""
    return kb._state


def present_of(kb: KnowledgeBase) -> Present:
    """The inside of a real knowledge base, through which it can be changed."""
    if not isinstance(kb._state, Present):
        raise EpfError("the past and suppositions can only be read; update the real knowledge base")
    return kb._state


def view_of(state: State) -> KnowledgeBase:
    """A knowledge base that reads this state."""
    kb = KnowledgeBase.__new__(KnowledgeBase)
    kb._state = state
    return kb


def _count(limit: int) -> int:
    if not isinstance(limit, int) or limit < 1:
        raise EpfError(f"the limit is a whole number from 1 up, not {limit!r}")
    return limit
