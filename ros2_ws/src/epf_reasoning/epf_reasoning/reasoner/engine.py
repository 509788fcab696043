"""The reasoner: what follows from a set of axioms, kept true as they change, with the reasons."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from epf_reasoning.garbage_collection import collector_paused
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import work
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.expressions import Cardinality, Expression, Property, inverse_of
from epf_reasoning.model.iris import NOTHING, THING, TYPE
from epf_reasoning.model.knowledge import Changes, Ignored
from epf_reasoning.model.proofs import Context, Justification, Proof, Step
from epf_reasoning.model.signature import entities
from epf_reasoning.model.terms import Literal
from epf_reasoning.reasoner.closure import Closure, fact_of
from epf_reasoning.reasoner.compile.assertions import check
from epf_reasoning.reasoner.justify import Argument, arguments
from epf_reasoning.reasoner.row_order import order_kept
from epf_reasoning.reasoner.store.computed_atoms import RunawayError
from epf_reasoning.reasoner.taxonomy import Taxonomy
from epf_reasoning.traversal import reached

_NEVER_COMPILED = (ax.Annotation, ax.NegativeFact, ax.AllDifferent, ax.Opaque)
_STEPS_PER_FACT = 10
_SOMETHING = "_:something"
"""OWL's world is never empty, even when no individual is named."""


class Reasoner:
    """Implements `model.knowledge.Knowledge`. Not thread-safe: even a question needs the lock.

    A change to assertions costs in proportion to the conclusions that rest on them. A change to
    the schema or the rules reasons again from the start.
    """

    def __init__(
        self, axioms: Iterable[ax.Axiom], *, unique_names: bool = False, budget: float | None = None
    ) -> None:
        work.check_steps(budget)
        self._budget = budget
        self._unique_names = unique_names
        self._version = 0
        self._set_aside: dict[ax.Axiom, str] = {}
        self._schema: dict[ax.Axiom, None] = {}
        self._annotations: dict[str, dict[ax.Annotation, None]] = {}
        self._assumptions = 0
        self._hidden: set[ax.Axiom] = set()
        """Axioms that an assumption has removed. They stay in `_asserted`, to keep their place."""
        self._forget_summaries()
        with collector_paused():
            self._asserted: dict[ax.Axiom, None] = dict.fromkeys(axioms)
            self._latest_closure = self._close_without_runaways(self._asserted, self.budget)
            for axiom in self._closure.other_axioms:
                self._file(axiom)
        self._closure.other_axioms.clear()

    def budget(self) -> work.Budget:
        """A fresh budget, for one load, update or question."""
        return work.Budget(
            self._budget or work.DEFAULT_STEPS + work.STEPS_PER_AXIOM * len(self._asserted)
        )

    @property
    def _closure(self) -> Closure:
        """After an interrupted update it is made anew, from the axioms as they were before."""
        if not self._latest_closure.is_whole:
            with collector_paused():
                closure = self._close_without_runaways(list(self.asserted()))
            closure.other_axioms.clear()
            self._latest_closure = closure
            self._forget_summaries()
        return self._latest_closure

    def _close(self, axioms: Collection[ax.Axiom]) -> Closure:
        return Closure(axioms, self._set_aside, self._unique_names)

    def _close_without_runaways(
        self, axioms: Collection[ax.Axiom], budget: Callable[[], work.Budget] = work.unlimited
    ) -> Closure:
        while True:
            try:
                with budget():
                    return self._close(axioms)
            except RunawayError as error:
                self._set_aside[error.rule] = f"it {error.cause}, and was set aside"

    def _forget_summaries(self) -> None:
        self._schema_list: Sequence[ax.Axiom] | None = None
        self._ignored: Sequence[Ignored] | None = None
        self._taxonomy: Taxonomy | None = None
        self._schema_names: set[str] | None = None
        self._functional: set[str] | None = None
        self._names_by_axiom: dict[int, Sequence[str]] = {}

    @property
    def unique_names(self) -> bool:
        """Whether two names always stand for two individuals."""
        return self._unique_names

    @property
    def schema(self) -> Sequence[ax.Axiom]:
        """The asserted axioms other than facts, annotations and declarations of individuals."""
        if self._schema_list is None:
            self._schema_list = tuple(self._schema)
        return self._schema_list

    @property
    def vocabulary_version(self) -> int:
        """A number that changes when the schema or an annotation does."""
        return self._version

    @property
    def consistent(self) -> bool:
        """False if a contradiction has been derived."""
        return not self._culprits(1)

    def _culprits(self, limit: int) -> list[str]:
        program = self._closure.program
        if not program.mentions and self.holds(ax.Fact(_SOMETHING, TYPE, NOTHING)):
            return [_SOMETHING]
        return list(islice(program.nothing.members, max(limit, 0)))

    @property
    def ignored(self) -> Sequence[Ignored]:
        """The axioms that reasoning does not use, wholly or in part, each with the reason."""
        if self._ignored is None:
            self._ignored = tuple(self._find_ignored())
        if not self._closure.ill_typed:
            return self._ignored
        reason = "its literal is no value of its datatype, so no comparison or range is met by it"
        return (*self._ignored, *(Ignored(fact, reason) for fact in self._closure.ill_typed))

    def _find_ignored(self) -> Iterator[Ignored]:
        compiler = self._closure.compiler
        for axiom in self._schema:
            if isinstance(axiom, ax.Opaque):
                reason: str | None = axiom.reason
            elif isinstance(axiom, ax.NegativeFact) and axiom.fact.predicate == TYPE:
                reason = "only a property can be denied; write (not Class) for a class"
            else:
                reason = self._set_aside.get(axiom) or compiler.gaps.get(axiom)
            if reason:
                yield Ignored(axiom, reason)
        for expression, notes in compiler.classes.consequence_notes.items():
            if notes:
                for fact in compiler.program.expressions[expression].stated.values():
                    yield Ignored(fact, compiler.reason(notes))

    def asserted(self) -> Iterator[ax.Axiom]:
        """Every axiom, unused ones too, in the order of assertion."""
        return filter(self.is_asserted, self._asserted) if self._hidden else iter(self._asserted)

    def is_asserted(self, axiom: ax.Axiom) -> bool:
        """Whether the axiom was stated, in this spelling, rather than derived."""
        return axiom in self._asserted and not (self._hidden and axiom in self._hidden)

    def stated(
        self, subject: str | None, predicate: str | None, value: Literal | Expression | None
    ) -> Iterator[ax.Fact]:
        """The asserted facts that fit, as written. None fits anything; literals fit by value."""
        return self._closure.stated(subject, predicate, value)

    def facts(self) -> Iterator[ax.Fact]:
        """Every fact about a named class or property, except the trivial ones.

        Those are `x Type owl:Thing`, `x sameAs x`, and differences that are not kept as pairs.
        """
        for relation in self._closure.public():
            for row in relation.rows():
                yield fact_of(relation, row)

    def individuals(self) -> Collection[str]:
        """Every individual that an axiom mentions, anonymous ones too. A live view."""
        return self._closure.program.things.members.keys()

    def in_use(self) -> tuple[Iterable[str], Iterable[str]]:
        """The named classes and the properties of which some fact holds."""
        program = self._closure.program
        return (
            [name for name, relation in program.classes.items() if relation.members],
            [name for name, relation in program.properties.items() if relation.size],
        )

    def mentions(self, iri: str) -> bool:
        """Whether any asserted axiom still names the entity."""
        program = self._closure.program
        if iri in program.mentions or iri in self._annotations:
            return True
        if iri in program.properties and program.properties[iri].source.stated:
            return True
        if iri in program.classes and program.classes[iri].stated:
            return True
        if self._schema_names is None:
            asserted = (name for name, relation in program.expressions.items() if relation.stated)
            named: list[Any] = [*self._schema, *asserted]
            self._schema_names = {name for item in named for name in entities(item)}
        return iri in self._schema_names

    def is_functional(self, prop: str) -> bool:
        """Whether the schema allows each subject at most one value of the property."""
        if self._functional is None:
            self._functional = _functional_properties(self._schema)
        return prop in self._functional

    def holds(self, fact: ax.Fact) -> bool:
        """Whether a ground fact holds. Its class may be any expression."""
        work.spend(_STEPS_PER_FACT)
        closure = self._closure
        node = closure.node(fact)
        if node is None or node[0].holds(node[1]):
            return True
        if strangers := closure.strangers(fact):
            with closure.visited_by(strangers, len(self._asserted)):
                return self.holds(fact)
        return False

    def match(
        self, subject: str | None, predicate: str | None, value: Literal | Expression | None
    ) -> Iterator[ax.Fact]:
        """The facts that hold and fit, lazily; None fits anything but an anonymous class."""
        work.spend(_STEPS_PER_FACT)
        for fact in self._closure.match(subject, predicate, value):
            work.spend(_STEPS_PER_FACT)
            yield fact

    def annotations(self, subject: str | None = None) -> Iterable[ax.Annotation]:
        """The annotations of one entity, or of all."""
        if subject is not None:
            return tuple(self._annotations.get(subject, ()))
        return [annotation for group in self._annotations.values() for annotation in group]

    def context(self, entities: Iterable[str]) -> Context:
        """The classes, labels and wording hints needed to name these entities."""
        program = self._closure.program
        if self._taxonomy is None:
            self._taxonomy = Taxonomy(self._schema)
        names = dict.fromkeys(entities)
        populated = [r for r in program.classes.values() if r.members and r is not program.nothing]
        classes: list[ax.Fact] = []
        for name in [name for name in names if name in program.mentions]:
            own = [relation for relation in populated if name in relation.members]
            asserted = [relation.name for relation in own if name in relation.stated]
            for best in self._taxonomy.most_specific([r.name for r in own], asserted):
                classes.append(ax.Fact(name, TYPE, best))
                names[best] = None
        annotations = self._annotations
        found = [each for name in names if name in annotations for each in annotations[name]]
        return Context(tuple(classes), tuple(found))

    def justify(self, fact: ax.Fact) -> Justification | None:
        """The best justification of a fact; None if it does not hold."""
        return next(iter(self.justifications(fact, 1)), None)

    def justifications(self, fact: ax.Fact, limit: int) -> list[Justification]:
        """Up to `limit` justifications, no two from the same axioms."""
        closure = self._closure
        node = closure.node(fact)
        if limit < 1:
            return []
        if node is None:
            proof = Proof(fact, Step.COMPUTED)
            return [Justification(fact, (), proof, self.context(entities(fact)))]
        if node[0].holds(node[1]):
            with work.counted(self.budget):
                found = arguments(node, limit, closure.program.constants)
            return [self._justification(argument) for argument in found]
        if strangers := closure.strangers(fact):
            with closure.visited_by(strangers, len(self._asserted)):
                return self.justifications(fact, limit)
        return []

    def inconsistencies(self, limit: int) -> list[Justification]:
        """Up to `limit` contradictions, each justified as `x Type owl:Nothing`."""
        found: dict[frozenset[int], Justification] = {}
        culprits = self._culprits(10 * limit)
        for each in 1, limit:  # first one justification for each individual, then further ones
            for culprit in culprits:
                for argument in self.justifications(ax.Fact(culprit, TYPE, NOTHING), each):
                    found.setdefault(frozenset(map(id, argument.axioms)), argument)
                    if len(found) == limit:
                        return list(found.values())
        return list(found.values())

    def _justification(self, argument: Argument) -> Justification:
        proof, axioms, individuals = argument
        fact = proof.conclusion
        assert isinstance(fact, ax.Fact)
        names = [*individuals, *_fact_names(fact)]
        for axiom in axioms:
            if type(axiom) is ax.Fact:
                names += _fact_names(axiom)
            elif type(axiom) is not ax.AllDifferent:
                if id(axiom) not in self._names_by_axiom:
                    self._names_by_axiom[id(axiom)] = tuple(dict.fromkeys(entities(axiom)))
                names += self._names_by_axiom[id(axiom)]
        return Justification(fact, axioms, proof, self.context(names))

    def update(self, add: Iterable[ax.Axiom] = (), remove: Iterable[ax.Axiom] = ()) -> Changes:
        """Make one atomic change; after an error nothing has changed.

        Adding what is asserted, or removing what is not, does nothing. What is in both stays.
        """
        with work.counted(self.budget):
            return self.revise(*self._net(add, remove))

    def revise(self, added: Sequence[ax.Axiom], removed: Sequence[ax.Axiom]) -> Changes:
        """`update`, within an open budget, where `added` are all absent and `removed` present."""
        if not (added or removed):
            return Changes()
        for axiom in added:
            check(axiom)
        unusual = _other_than_plain_facts((*added, *removed))
        try:
            if unusual and any(map(self._needs_compiling, unusual)):
                changes = self._start_again(added, removed, self._close)
            else:
                changes = self._closure.update(added, removed, len(self._asserted))
            self._record(added, removed, unusual)
        except EpfError:
            raise
        except BaseException:  # Ctrl-C, at any point
            self._latest_closure.is_whole = False
            self._record(*self._net(removed, added), unusual)
            raise
        return changes

    def force(self, add: Collection[ax.Axiom], remove: Collection[ax.Axiom]) -> Changes:
        """Make a change that cannot be refused: an expiry, or the undoing of an update.

        It has no budget. Past another limit, reason again as a load does, setting runaways aside.
        """
        try:
            with work.unlimited():
                return self.update(add, remove)
        except EpfError:
            added, removed = self._net(add, remove)
            with work.unlimited():
                changes = self._start_again(added, removed, self._close_without_runaways)
            self._record(added, removed, _other_than_plain_facts((*added, *removed)))
            return changes

    @property
    def is_assuming(self) -> bool:
        """Whether an `assuming` block is open."""
        return self._assumptions > 0

    def can_assume(self, add: Iterable[ax.Axiom], remove: Iterable[ax.Axiom]) -> bool:
        """Whether `assuming` would be quick, and leave even the order of the schema as it was."""
        return all(type(axiom) is ax.Fact for axiom in remove) and not any(
            map(self._needs_compiling, _other_than_plain_facts(add))
        )

    @contextmanager
    def assuming(self, add: Iterable[ax.Axiom], remove: Iterable[ax.Axiom]) -> Iterator[Changes]:
        """Make a change until the block ends. Blocks may nest."""
        added, removed = self._net(add, remove)
        new = [axiom for axiom in added if axiom not in self._asserted]
        with order_kept(self._closure, removed):
            self._assumptions += 1
            try:
                yield self.update(added, removed)
            finally:
                try:
                    self.force(removed, added)
                except KeyboardInterrupt:  # or the assumption would stay for good
                    self.force(removed, added)
                    raise
                finally:
                    self._assumptions -= 1
                    for axiom in self._hidden.intersection(new):
                        self._hidden.remove(axiom)
                        del self._asserted[axiom]

    def _net(
        self, add: Iterable[ax.Axiom], remove: Iterable[ax.Axiom]
    ) -> tuple[list[ax.Axiom], list[ax.Axiom]]:
        is_asserted = self.is_asserted if self._hidden else self._asserted.__contains__
        wanted = dict.fromkeys(add)
        added = [axiom for axiom in wanted if not is_asserted(axiom)]
        return added, [a for a in dict.fromkeys(remove) if is_asserted(a) and a not in wanted]

    def _record(
        self, added: Sequence[ax.Axiom], removed: Sequence[ax.Axiom], unusual: Sequence[ax.Axiom]
    ) -> None:
        if self._assumptions:
            self._hidden.update(removed)
            self._hidden.difference_update(added)
        else:
            for axiom in removed:
                del self._asserted[axiom]
        for axiom in added:
            self._asserted[axiom] = None
        for axiom in unusual:
            if self.is_asserted(axiom):
                self._file(axiom)
            else:
                self._unfile(axiom)

    def _needs_compiling(self, axiom: ax.Axiom) -> bool:
        if isinstance(axiom, ax.Fact):
            return not self._closure.accepts(axiom.object)
        if isinstance(axiom, ax.Declaration):
            return axiom.kind == "Datatype"
        return not isinstance(axiom, _NEVER_COMPILED)

    def _start_again(
        self,
        added: Sequence[ax.Axiom],
        removed: Sequence[ax.Axiom],
        close: Callable[[Collection[ax.Axiom]], Closure],
    ) -> Changes:
        with collector_paused():
            axioms = dict.fromkeys((*self.asserted(), *added))
            for axiom in removed:
                del axioms[axiom]
            old, new = self._closure, close(axioms)
            changes = Changes(new.lacking_in(old), old.lacking_in(new))
        new.other_axioms.clear()
        self._latest_closure = new
        self._forget_summaries()
        return changes

    def _file(self, axiom: ax.Axiom) -> None:
        if isinstance(axiom, ax.Annotation):
            self._annotations.setdefault(axiom.subject, {})[axiom] = None
        elif _is_schema(axiom):
            self._schema[axiom] = None
        self._note_change(axiom)

    def _unfile(self, axiom: ax.Axiom) -> None:
        if isinstance(axiom, ax.Annotation):
            self._annotations.setdefault(axiom.subject, {}).pop(axiom, None)
            if not self._annotations[axiom.subject]:
                del self._annotations[axiom.subject]
        elif _is_schema(axiom):
            self._schema.pop(axiom, None)
            self._set_aside.pop(axiom, None)
        self._note_change(axiom)

    def _note_change(self, axiom: ax.Axiom) -> None:
        if isinstance(axiom, ax.Fact):
            self._ignored = self._schema_names = None
        elif isinstance(axiom, ax.Annotation):
            self._version += 1
        elif _is_schema(axiom):
            self._version += 1
            self._forget_summaries()


def _other_than_plain_facts(axioms: Iterable[ax.Axiom]) -> list[ax.Axiom]:
    """All but the facts about a property or a named class."""
    return [
        axiom
        for axiom in axioms
        if type(axiom) is not ax.Fact or (axiom[1] == TYPE and type(axiom[2]) is not str)
    ]


def _is_schema(axiom: ax.Axiom) -> bool:
    if isinstance(axiom, ax.Declaration):
        return axiom.kind != "NamedIndividual"
    return not isinstance(axiom, ax.Fact | ax.Annotation)


def _fact_names(fact: ax.Fact) -> Iterable[str]:
    if fact.predicate != TYPE:
        return (fact.predicate,)
    return (fact.object,) if isinstance(fact.object, str) else entities(fact.object)  # type: ignore[arg-type]


def _functional_properties(schema: Collection[ax.Axiom]) -> set[str]:
    """Those stated to be functional, and those that are so through an inverse or a wider one."""
    single: list[Property] = []
    narrower: defaultdict[Property, list[Property]] = defaultdict(list)
    for axiom in schema:
        match axiom:
            case ax.Characteristic(prop, "Functional" | "InverseFunctional" as trait):
                single.append(prop if trait == "Functional" else inverse_of(prop))
            case ax.SubClassOf(owner, Cardinality("max" | "exactly", 1, prop, None)):
                if owner == THING:
                    single.append(prop)
        for narrow, wide in ax.property_inclusions(axiom):
            narrower[wide].append(narrow)
            narrower[inverse_of(wide)].append(inverse_of(narrow))
    return {prop for prop in reached(single, narrower.__getitem__) if isinstance(prop, str)}
