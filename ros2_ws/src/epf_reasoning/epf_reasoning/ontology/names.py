"""Short names for IRIs, and IRIs for the names that people type."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeAlias, TypeVar
from urllib.parse import unquote

from epf_reasoning.garbage_collection import collector_paused
from epf_reasoning.model import axioms as ax
from epf_reasoning.model.errors import AmbiguousNameError, UnknownNameError
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS, SWRLB, TYPE, WORDING
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.ontology.aliases import Aliases
from epf_reasoning.ontology.builtin_names import STANDARD, SWRLTAB_BUILTIN, SWRLTAB_PREFIXES
from epf_reasoning.ontology.namespaces import (
    BLANK_LABEL,
    STANDARD_PREFIXES,
    clean_iri,
    is_standard_datatype,
)
from epf_reasoning.ontology.roles import BUILTIN, PROPERTY, roles
from epf_reasoning.ontology.scanner import VERBS, is_label, is_plain_name, is_word, unquoted

T = TypeVar("T")
Kinds: TypeAlias = tuple[str, ...]

INDIVIDUALS = ("NamedIndividual",)
CLASSES = ("Class", "Datatype")
PROPERTIES = ("ObjectProperty", "DataProperty", PROPERTY, "AnnotationProperty")
ANYTHING = (*INDIVIDUALS, *CLASSES, *PROPERTIES, BUILTIN, "Annotated")

OPEN_NAMESPACE = "urn:epf:name#"
_FULL_IRI = re.compile(r"[A-Za-z][\w+.\-]*://|urn:")
_MOST_COMPARED = 1000
_MOST_LISTED = 6
_MOST_REMEMBERED = 4096
_NOT_YET = object()
_NOUNS = {"NamedIndividual": "individual", "Class": "class", "Datatype": "datatype"}
_NOUNS |= {BUILTIN: "built-in", "Annotated": "name"} | dict.fromkeys(PROPERTIES, "property")


def _spelling(name: str) -> str:
    """A name without the differences that do not show: percent-encoding, combining accents."""
    if "%" in name:
        name = unquote(name)
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def _key(name: str) -> str:
    return _spelling(name).casefold()


_STANDARD_KINDS = {iri: kind for kind, iris in STANDARD.items() for iri in sorted(iris)}
_STANDARD_NAMES: dict[str, list[str]] = {}
for _iri in _STANDARD_KINDS:
    _STANDARD_NAMES.setdefault(local_name(_iri), []).append(_iri)


class Names:
    """The entities of a knowledge base by name. The index is built on first use.

    Not thread-safe: callers lock.
    """

    def __init__(self, axioms: Iterable[ax.Axiom], prefixes: Mapping[str, str]) -> None:
        self.reset(axioms, prefixes)

    def reset(self, axioms: Iterable[ax.Axiom], prefixes: Mapping[str, str]) -> None:
        """Knows the names in these axioms, and no others."""
        vars(self).pop("_home", None)
        self.prefixes = STANDARD_PREFIXES | dict(prefixes)
        self._unread: tuple[ax.Axiom, ...] | None = tuple(axioms)
        self._members: dict[str, set[str]] = {kind: set() for kind in ANYTHING}
        self._by_key: dict[str, tuple[str] | dict[str, None]] = {}
        self._aliases = Aliases()
        self._shorts: dict[str, str] = {}
        self._memo: dict[Hashable, Any] = {}
        self.is_open = False

    @classmethod
    def open(cls) -> "Names":
        """Names for text with no ontology behind it: every name is accepted and gets an IRI."""
        names = cls((), {})
        names.is_open = True
        return names

    def add(self, axioms: Iterable[ax.Axiom]) -> None:
        """Learns the names in the axioms."""
        self._build()
        things, attributes = self._members["NamedIndividual"], self._members["DataProperty"]
        unknown = []
        for axiom in axioms:
            # The usual update gives a value of a known thing and property, and teaches nothing.
            if not (
                type(axiom) is ax.Fact
                and type(axiom.object) is Literal
                and axiom.subject in things
                and axiom.predicate in attributes
            ):
                unknown.append(axiom)
        if unknown:
            self._learn(unknown)

    def bind(self, prefix: str, namespace: str) -> None:
        """Gives a prefix a namespace."""
        self.prefixes[prefix] = namespace
        self._memo.clear()
        self._shorts.clear()

    def forget(self, iris: Iterable[str]) -> None:
        """Drops entities that nothing mentions any more."""
        self._build()
        for iri in iris:
            for members in self._members.values():
                members.discard(iri)
            self._aliases.forget(iri)
            key = _key(local_name(iri))
            self._changed(key)
            namesakes = self._by_key.get(key, ())
            if iri in namesakes and isinstance(namesakes, dict) and len(namesakes) > 1:
                del namesakes[iri]
            elif iri in namesakes:
                del self._by_key[key]

    @contextmanager
    def assuming(self, axioms: Iterable[ax.Axiom]) -> Iterator[None]:
        """Knows the names in these axioms too, until the block ends."""
        self._build()
        learnt = self._learn(axioms)
        try:
            yield
        finally:
            for kind, iris in learnt.items():
                self._members[kind] -= iris
                self._memo.clear()
                self.forget(i for i in iris if not any(i in m for m in self._members.values()))

    def remembered(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(*arguments)`, kept until the names change. Sensors often send the same text."""
        key = (work, arguments)
        result: T = self._memo.get(key, _NOT_YET)
        if result is _NOT_YET:
            result = work(*arguments)
            if len(self._memo) >= _MOST_REMEMBERED:
                self._memo.clear()
            self._memo[key] = result
        return result

    def _changed(self, key: str) -> None:
        self._memo.clear()
        namesakes = self._by_key.get(key, ())
        if len(namesakes) > _MOST_LISTED:
            self._shorts.clear()
            return
        for iri in namesakes:
            self._shorts.pop(iri, None)

    def kinds(self, iri: str) -> frozenset[str]:
        """What the entity is declared or used as. Empty if it is unknown."""
        return self.remembered(self._kinds, iri)

    def _kinds(self, iri: str) -> frozenset[str]:
        self._build()
        kinds = {kind for kind, members in self._members.items() if iri in members}
        if iri in _STANDARD_KINDS:
            kinds.add(_STANDARD_KINDS[iri])
        elif iri.startswith(SWRLB) or SWRLTAB_BUILTIN.match(iri):
            kinds.add(BUILTIN)
        elif iri.startswith(WORDING):
            kinds.add("AnnotationProperty")
        elif is_standard_datatype(iri):
            kinds.add("Datatype")
        return frozenset(kinds)

    def is_taken(self, name: str) -> bool:
        """Whether a class or a property of the knowledge base has exactly this short name."""
        self._build()
        kinds = (kind for iri in self._spelt(name, False) for kind in self.kinds(iri))
        return any(kind in CLASSES or kind in PROPERTIES for kind in kinds)

    def resolve(self, name: str, kind: ax.EntityKind | None = None) -> str:
        """The IRI for a short name, `prefix:name` or `<iri>`."""
        if kind in ("ObjectProperty", "DataProperty"):
            return self.choose(name, (kind, PROPERTY))
        return self.choose(name, ANYTHING if kind is None else (kind,))

    def choose(self, name: str, kinds: Kinds) -> str:
        """The one entity of these kinds that has the name. Letter case counts only in a tie.

        A class or a property also goes by its label. An individual does so only in quotes.
        """
        if found := self.find(name, kinds):
            return found
        if self.is_open and not is_label(name):
            return self.mint(name)
        terms = tuple(kind for kind in kinds if kind in (*CLASSES, *PROPERTIES))
        if found := self.find(name, kinds, any_case=True) or self._labelled(name, terms):
            return found
        raise self._unknown(name, kinds)

    def find(self, name: str, kinds: Kinds, *, any_case: bool = False) -> str | None:
        """Like `choose`, but None for an unknown name. An IRI in full is always accepted."""
        return self.remembered(self._find, name, kinds, any_case)

    def _find(self, name: str, kinds: Kinds, any_case: bool) -> str | None:
        self._build()
        if is_label(name):
            label = unquoted(name)
            return self._labelled(label, kinds) or self._only(
                label, self._spelt(label, False), kinds
            )
        if name.startswith("<") and name.endswith(">"):
            return clean_iri(name[1:-1])
        if _FULL_IRI.match(name):
            return clean_iri(name)
        if name.startswith("_:"):
            return name if not self.kinds(name).isdisjoint(kinds) else None
        prefix, colon, local = name.partition(":")
        iris = self._spelt(name, any_case)
        if colon and (namespace := self._namespace(prefix)) is not None:
            if not self.kinds(namespace + local).isdisjoint(kinds):
                return namespace + local
            iris = (i for i in self._spelt(local, any_case) if i == namespace + local_name(i))
        standard = (i for i in _STANDARD_NAMES.get(name, ()) if _STANDARD_KINDS[i] in kinds)
        return self._only(name, iris, kinds) or next(standard, None)

    def _namespace(self, prefix: str) -> str | None:
        return self.prefixes.get(prefix, SWRLTAB_PREFIXES.get(prefix))

    def _is(self, kinds: Kinds, iri: str) -> bool:
        return any(iri in self._members[kind] for kind in kinds)

    def _labelled(self, label: str, kinds: Kinds) -> str | None:
        return self._only(label, self._aliases.called(label, partial(self._is, kinds)), kinds)

    def _only(self, name: str, namesakes: Iterable[str], kinds: Kinds) -> str | None:
        """The namesake of these kinds that is meant, if there is any."""
        fitting = list(islice((iri for iri in namesakes if self._is(kinds, iri)), _MOST_LISTED))
        if 1 < len(fitting) < _MOST_LISTED:
            fitting = self._aliases.narrowed(fitting)
        if len(fitting) > 1:
            *others, last = sorted(map(self._qualified, fitting))
            listed = f"{'both ' * (len(others) == 1)}{', '.join(others)} and {last}"
            raise AmbiguousNameError(f'"{name}" names {listed}; write one of them with its prefix')
        return fitting[0] if fitting else None

    def mint(self, name: str) -> str:
        """The IRI that a new entity of this name gets. It is not learnt."""
        self._build()
        prefix, colon, local = _spelling(name).partition(":")
        if prefix == "_" and colon:
            if not BLANK_LABEL.fullmatch(local):
                raise UnknownNameError(f'"{name[:60]}" cannot name an anonymous individual')
            return name
        if colon and (namespace := self._namespace(prefix)) is not None:
            return clean_iri(namespace + local)
        if colon and self.is_open:
            return clean_iri(f"{OPEN_NAMESPACE[:-1]}/{prefix}#{local}")
        if colon or "#" in name or "/" in name:
            if self.is_open:
                return self._home + clean_iri(name).replace("#", "%23").replace("/", "%2F")
            cause = f'unknown prefix "{prefix}:" in' if colon else "a new name cannot hold # or /:"
            raise UnknownNameError(f'{cause} "{name}"; write the whole IRI as <...>')
        return self._home + clean_iri(prefix)

    def short(self, iri: str) -> str:
        """The shortest form that resolves back to the IRI."""
        if (name := self._shorts.get(iri)) is None:
            name = self._shorten(iri)
            if iri in self._by_key.get(_key(local_name(iri)), ()):  # others are never uncached
                self._shorts[iri] = name
        return name

    def _shorten(self, iri: str) -> str:
        self._build()
        name = local_name(iri)
        if iri.startswith("_:"):
            return iri
        rivals = list(islice((i for i in self._spelt(name, False) if i != iri), _MOST_LISTED))
        if iri in _STANDARD_KINDS:
            return self._qualified(iri) if any(i not in _STANDARD_KINDS for i in rivals) else name
        known = iri in self._by_key.get(_key(name), ())
        if SWRLTAB_BUILTIN.match(iri):
            return self._qualified(iri)
        if rivals or not is_plain_name(name) or not (known or iri == self._home + name):
            return self._qualified(iri)
        if name.casefold() in VERBS and not self.kinds(iri).isdisjoint(PROPERTIES):
            return self._qualified(iri)
        return name

    def _qualified(self, iri: str) -> str:
        forms = [
            f"{prefix}:{iri[len(namespace) :]}"
            for prefix, namespace in (SWRLTAB_PREFIXES | self.prefixes).items()
            if iri.startswith(namespace) and not {"#", "/"} & set(iri[len(namespace) :])
        ]
        usable = (form for form in forms if is_word(form) and not _FULL_IRI.match(form))
        return min(usable, key=lambda form: (form[0] == ":", len(form)), default=f"<{iri}>")

    def _spelt(self, name: str, any_case: bool) -> Iterator[str]:
        spelling = _spelling(name)
        iris = self._by_key.get(spelling.casefold(), ())
        return (iri for iri in iris if any_case or _spelling(local_name(iri)) == spelling)

    def _unknown(self, name: str, kinds: Kinds) -> UnknownNameError:
        wanted = "name" if len(kinds) == len(ANYTHING) else _NOUNS[next(iter(kinds))]
        prefix, colon, local = name.rpartition(":")
        shown = name if len(name) <= 80 else name[:77] + "..."
        if is_label(name):
            return UnknownNameError(f"no {wanted} has the label {shown}")
        if colon and self._namespace(prefix) is None and prefix != "_":
            return UnknownNameError(f'unknown prefix in "{shown}"; write the whole IRI as <...>')
        for iri in () if colon else self._spelt(name, False):
            actual = _NOUNS[next(kind for kind in ANYTHING if kind in self.kinds(iri))]
            if actual not in (wanted, "name"):
                return UnknownNameError(f'"{shown}" is {_a(actual)}, not {_a(wanted)}')
        key = _key(local)[:80]
        pool = (iri for kind in kinds for iri in (*STANDARD.get(kind, ()), *self._members[kind]))
        keys = {_key(local_name(iri)): iri for iri in islice(pool, _MOST_COMPARED)}
        close = [self.short(keys[match]) for match in difflib.get_close_matches(key, keys, 3, 0.65)]
        if close:
            return UnknownNameError(
                f'unknown {wanted} "{shown}"; did you mean {" or ".join(close)}?'
            )
        kind = {"class": "Class", "property": "ObjectProperty"}.get(wanted)
        advice = f'; if it is new, declare it first, as in "{shown} a {kind}"' if kind else ""
        return UnknownNameError(f'unknown {wanted} "{shown}"{advice}')

    def _build(self) -> None:
        if self._unread is None:
            return
        axioms, self._unread = self._unread, None
        with collector_paused():
            self._learn(axioms)

    @cached_property
    def _home(self) -> str:
        """The namespace of new entities: the one that most individuals, else classes, are in."""
        for kind in () if self.is_open else ("NamedIndividual", "Class"):
            counts = Counter(iri[: -len(local_name(iri))] for iri in self._members[kind])
            homes = [iri for iri in counts if iri.endswith(("#", "/", ":")) and iri[:2] != "_:"]
            if homes := [iri for iri in homes if iri not in STANDARD_PREFIXES.values()]:
                return min(homes, key=lambda iri: (-counts[iri], iri))
        return self.prefixes.get("", OPEN_NAMESPACE)

    def _learn(self, axioms: Iterable[ax.Axiom]) -> dict[str, set[str]]:
        """Returns the entities that are new to each kind."""
        found: dict[str, set[str]] = defaultdict(set)
        individuals, classes = found["NamedIndividual"], found["Class"]
        relations, attributes = found["ObjectProperty"], found["DataProperty"]
        for axiom in axioms:
            # Plain facts are nearly all of a scene, so they skip the general walk.
            if type(axiom) is ax.Fact and type(subject := axiom[0]) is str:
                _, predicate, value = axiom
                individuals.add(subject)
                if type(value) is Literal:
                    attributes.add(predicate)
                    continue
                if type(value) is str:
                    if predicate == TYPE:
                        classes.add(value)
                    else:
                        relations.add(predicate)
                        individuals.add(value)
                    continue
            if type(axiom) is ax.Declaration:
                found[axiom.kind].add(axiom.entity)
                continue
            if self._aliases.learn(axiom):
                self._memo.clear()
            if type(axiom) is ax.Annotation:
                found["Annotated"].add(axiom.subject)
                if isinstance(axiom.value, str):
                    found["Annotated"].add(axiom.value)
            for iri, kind in roles(axiom):
                found[kind].add(iri)
        relations -= {SAME_AS, DIFFERENT_FROM}
        by_key, learnt = self._by_key, {}
        for kind in filter(found.get, ANYTHING):
            if not (iris := found[kind] - self._members[kind]):
                continue
            learnt[kind] = iris
            self._memo.clear()
            self._members[kind] |= iris
            for iri in iris:
                name = iri.rpartition("#")[2]
                is_simple = name.isidentifier() and name.isascii()  # a shortcut for most names
                key = name.lower() if is_simple else _key(local_name(iri))
                if key not in by_key:
                    by_key[key] = (iri,)
                    continue
                self._changed(key)
                if isinstance(namesakes := by_key[key], dict):
                    namesakes[iri] = None
                elif iri not in namesakes:
                    by_key[key] = dict.fromkeys((*namesakes, iri))
        return learnt


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
