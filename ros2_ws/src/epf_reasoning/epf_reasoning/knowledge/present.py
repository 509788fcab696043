"""The real state of a knowledge base, and the one place where it changes."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from epf_reasoning.knowledge import results, updates
from epf_reasoning.knowledge.journal import Cause, Change, Journal
from epf_reasoning.knowledge.past import Past
from epf_reasoning.knowledge.sources import FILES, Claim, Claims, Sources, without
from epf_reasoning.knowledge.state import State
from epf_reasoning.knowledge.store import Bookmark, Record, Store, fingerprint
from epf_reasoning.knowledge.unreported import Unreported
from epf_reasoning.knowledge.vocabulary import Vocabulary
from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.errors import AmbiguousNameError, EpfError
from epf_reasoning.model.knowledge import Ontology
from epf_reasoning.model.signature import entities
from epf_reasoning.reasoner.engine import Reasoner

Listener = Callable[[Change], None]


class Present(State):
    """The reasoner, the names, the sources, the journal and the store, kept in step.

    `with` locks out other threads, and first ends the claims that have run out.
    """

    def __init__(
        self,
        files: Ontology,
        new_reasoner: Callable[[Iterable[Axiom]], Reasoner],
        journal: Journal,
        store: str | Path | None,
    ) -> None:
        self.missing_imports, self.other_versions = files.missing_imports, files.other_versions
        self.new_reasoner = new_reasoner
        self.notices: tuple[str, ...] = ()
        """What a user should know about how the updates fit the files."""
        self._lock = threading.RLock()
        self._depth = 0
        self._sources = Sources()
        self._journal = journal
        self._vocabulary = Vocabulary(files)
        self.names = self._vocabulary.names
        self._listeners: tuple[Listener, ...] = ()
        self._announcing = False
        self._unreported = Unreported()
        self._latest_past: Past | None = None
        self._fingerprint = ""
        self._store = Store(store, files.axioms) if store else None
        if not self._store:
            self.reasoner = new_reasoner(files.axioms)
            journal.start_at(time.time())
            return
        try:
            self._restore(self._store, files)
        except BaseException:
            self.close()
            raise

    def _restore(self, store: Store, files: Ontology) -> None:
        sources, journal = self._sources, self._journal
        kept = store.read()
        sources.withdrawn = dict.fromkeys(kept.withdrawn)
        for axiom, claims in kept.claims.items():
            sources.set(axiom, claims)
        asserted = sources.on_top_of(files.axioms)
        for axiom, claims in sources.differences(asserted).items():
            sources.set(axiom, claims)
        self.reasoner = self.new_reasoner(asserted)
        journal.start_at(kept.bookmark.start)
        for change in kept.changes:
            journal.append(change)
        journal.revision, self._fingerprint = kept.bookmark.revision, kept.bookmark.files
        self._learn_names()
        self._expire()
        self.take_changes()
        if self._fingerprint != (now := fingerprint(files.axioms, self.reasoner.unique_names)):
            self._fingerprint = now  # the journal does not say what the files used to hold
            journal.start_at(time.time())
            store.defer(self._record({}, (), None))
            store.catch_up()

    def _learn_names(self) -> None:
        """Add the names of the updates and of the journal to those of the files."""
        vocabulary, claimed = self._vocabulary, self._sources.claimed()
        self.notices = ()
        if strays := vocabulary.namesakes([*claimed, *self._sources.withdrawn]):
            place = f"the store {self._store.path}" if self._store else "an earlier update"
            advice = "delete the store" if self._store else "load the files afresh"
            self.notices = (
                f"{place} uses <{strays[0]}>, and the files have that name in another namespace;"
                f" if their namespace has changed, change it back or {advice}",
            )
        self.names.add(claimed)
        changes = self._journal.changes()
        clashing = set(vocabulary.namesakes(a for change in changes for a in change.removed))
        for change in changes:
            if gone := [axiom for axiom in change.removed if clashing.isdisjoint(entities(axiom))]:
                self.names.add(gone)
                vocabulary.note_removal(gone, change.revision, self.reasoner)

    def __enter__(self) -> "Present":
        self._lock.acquire()
        self._depth += 1
        if self._depth == 1:
            self._budget = self.reasoner.budget()
            self._budget.__enter__()
            try:
                if self._sources.deadlines:
                    self._expire()
            except BaseException:
                self.__exit__(None, None, None)
                raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self.notices and self._depth == 1 and isinstance(error, AmbiguousNameError):
            error.args = (f"{error} ({self.notices[0]})",)
        self._depth -= 1
        if not self._depth:
            self._budget.__exit__()
        self._lock.release()

    @property
    def revision(self) -> int:
        return self._journal.revision

    def claims(self, axiom: Axiom) -> Claims:
        return self._sources.of(axiom) if self.reasoner.is_asserted(axiom) else ()

    def changes(self) -> Sequence[Change]:
        return self._journal.changes()

    def former_axioms(self) -> Sequence[Axiom]:
        return self._vocabulary.former_axioms()

    def at(self, moment: float) -> State:
        updates.check_time(moment)
        with self:
            changes, start = self._journal.changes(), self._journal.start
            if moment < start:
                since = datetime.fromtimestamp(start).astimezone().isoformat(" ", "seconds")
                raise EpfError(f"the history goes back only to {since}")
            if moment > max(time.time(), self._journal.end):
                raise EpfError("that time is still to come; suppose can look ahead")
            past = Past(self, changes, moment, self._latest_past)
        self._latest_past = past.rebuilt()
        return past

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call the listener after each change, in order, until the returned function is called.

        It runs under the lock, so it may read the state but must be quick. It cannot update.
        """

        def stop() -> None:
            with self._lock:
                self._listeners = tuple(each for each in self._listeners if each is not listener)

        with self:
            self._listeners += (listener,)
        return stop

    def observe(
        self,
        frame: Iterable[str | Fact],
        *,
        source: str | None = None,
        stamp: float | None = None,
        lifespan: float | None = None,
        supersede: bool = False,
    ) -> tuple[results.Changes, list[updates.Rejection]]:
        """Apply the observations that can be used, as one change, and list the others."""
        with self:
            update, rejected = updates.read_frame(self.names, frame)
            self.apply(update, source, lifespan, stamp=stamp, supersede=supersede)
            return self.take_changes(), rejected

    def apply(
        self,
        update: updates.Update,
        source: str | None,
        lifespan: float | None,
        *,
        stamp: float | None = None,
        supersede: bool = False,
    ) -> None:
        """Make an update, inside `with`. The lifespan runs from now, whatever the stamp.

        With `supersede`, a value ends this source's claims on the other values of its property.
        """
        updates.check_origin(source, lifespan, stamp)
        asserted, retracted = updates.resolve(update, self.reasoner)
        now = time.time()
        claim = Claim(source, now if stamp is None else stamp)
        if lifespan is not None:
            claim = claim._replace(expires=now + lifespan, deadline=time.monotonic() + lifespan)
        edits: dict[Axiom, Claims] = {}
        withdrawn = []
        for axiom in retracted:
            edits[axiom] = ()
            if self._sources.of(axiom)[0] is FILES:
                withdrawn.append(axiom)
        for fact in self._other_values(asserted) if supersede else ():
            edits.setdefault(fact, without(self._sources.of(fact), source))
        alone = (claim,)
        for axiom in asserted:
            others = () if axiom in retracted else self.claims(axiom)
            edits[axiom] = without(others, source) + alone if others else alone
        self._announce(self._make(edits, withdrawn, "update", source, now, stamp))

    def _other_values(self, axioms: Iterable[Axiom]) -> Iterable[Fact]:
        for axiom in axioms:
            if type(axiom) is Fact and type(axiom.subject) is str:
                yield from self.reasoner.stated(axiom.subject, axiom.predicate, None)

    def reload(self, files: Ontology) -> results.Changes:
        """Put these files in place of the old ones, and keep the updates, as a restart would."""
        new = fingerprint(files.axioms, self.reasoner.unique_names) if self._store else ""
        with self:
            reasoner = self.reasoner
            asserted = self._sources.on_top_of(files.axioms)
            edits: dict[Axiom, Claims] = {a: () for a in reasoner.asserted() if a not in asserted}
            edits |= {a: claims for a, claims in asserted.items() if not reasoner.is_asserted(a)}
            edits |= self._sources.differences(asserted)
            old, self._fingerprint = self._fingerprint, new
            try:
                change = self._make(edits, (), "reload", None, time.time(), None)
            except BaseException:
                self._fingerprint = old
                raise
            self.missing_imports, self.other_versions = files.missing_imports, files.other_versions
            self._vocabulary.start_from(files)
            self._learn_names()
            self._announce(change)
            return self.take_changes()

    def take_changes(self) -> results.Changes:
        """What has appeared and vanished since the last call."""
        report = self._unreported.take(self.names.short)
        # Only now, for the report needed the names.
        self._vocabulary.forget_oldest(self._journal.first_revision, self.reasoner)
        return report

    def close(self) -> None:
        """Release the store, if there is one."""
        with self._lock:
            if self._store:
                self._store.close()

    def _expire(self) -> None:
        if not (due := self._sources.first_due()):
            return
        while due:
            claim, axioms = due
            assert claim.deadline is not None
            fell_due = time.time() - (time.monotonic() - claim.deadline)
            edits = {axiom: without(self._sources.of(axiom), claim.source) for axiom in axioms}
            self._announce(self._make(edits, (), "expiry", claim.source, fell_due, None))
            due = self._sources.first_due()
        if self._store:
            self._store.catch_up()

    def _make(
        self,
        edits: Mapping[Axiom, Claims],
        withdrawn: Sequence[Axiom],
        cause: Cause,
        source: str | None,
        moment: float,
        stamp: float | None,
    ) -> Change | None:
        """Give these axioms these claims, everywhere or nowhere. Every change passes through here.

        An expiry cannot be refused, so it waits neither for the reasoner's limits nor for the disk.
        """
        reasoner, journal = self.reasoner, self._journal
        if self._announcing or reasoner.is_assuming:
            raise EpfError("the knowledge base cannot be updated while it is being read")
        added: list[Axiom] = []
        removed: list[Axiom] = []
        for axiom, claims in edits.items():
            if not claims:
                removed.append(axiom)
            elif not reasoner.is_asserted(axiom):
                added.append(axiom)
        change = None
        if added or removed:
            facts = (reasoner.force if cause == "expiry" else reasoner.revise)(added, removed)
            change = Change(
                journal.revision + 1,
                journal.next_time(moment),
                source,
                cause,
                stamp,
                tuple(added),
                tuple(removed),
                *facts,
            )
        if self._store:
            record = self._record(edits, withdrawn, change)
            try:
                (self._store.defer if cause == "expiry" else self._store.write)(record)
            except BaseException:
                reasoner.force(removed, added)
                raise
        try:
            self._keep(edits, withdrawn, change)
        except KeyboardInterrupt:  # the reasoner and the store have the change, so finish it
            self._keep(edits, withdrawn, change)
            raise
        return change

    def _keep(
        self, edits: Mapping[Axiom, Claims], withdrawn: Sequence[Axiom], change: Change | None
    ) -> None:
        for axiom, claims in edits.items():
            self._sources.set(axiom, claims)
        for axiom in withdrawn:
            self._sources.withdrawn[axiom] = None
        if change:
            if self._journal.revision < change.revision:
                self._journal.append(change)
            self.names.add(change.added)
            self._vocabulary.note_removal(change.removed, change.revision, self.reasoner)

    def _record(
        self, edits: Mapping[Axiom, Claims], withdrawn: Sequence[Axiom], change: Change | None
    ) -> Record:
        """What the store must write, for a change that is not yet in the journal."""
        journal = self._journal
        revision = change.revision if change else journal.revision
        first, start = journal.first_revision, journal.start
        if change and not journal.has_room_for(change):
            first, start, change = revision + 1, change.time, None
        return Record(edits, withdrawn, change, first, Bookmark(revision, start, self._fingerprint))

    def _announce(self, change: Change | None) -> None:
        if change is None:
            return
        self._unreported.add(change)
        for listener in self._listeners:
            self._announcing = True
            try:
                listener(change)
            except Exception:  # the change has been made, so its caller must not see a failure
                logging.getLogger(__name__).exception("a listener failed")
            finally:
                self._announcing = False
