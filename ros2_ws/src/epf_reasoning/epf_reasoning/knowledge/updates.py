"""Reads the strings of an update, and works out what it asserts and retracts."""

import math
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from epf_reasoning.knowledge.patterns import Pattern, is_same, solve
from epf_reasoning.model.axioms import Axiom, Fact
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.render import render
from epf_reasoning.model.terms import Variable
from epf_reasoning.ontology.names import Names
from epf_reasoning.ontology.notation import statements
from epf_reasoning.reasoner.compile.assertions import check
from epf_reasoning.reasoner.engine import Reasoner

MAX_SOURCE_CHARACTERS = 200


class Update(NamedTuple):
    """What a caller asked for. What it displaces depends on the state that it meets."""

    add: Sequence[Axiom] = ()
    remove_facts: Sequence[Pattern] = ()
    remove_axioms: Sequence[Axiom] = ()
    replace: Sequence[Fact] = ()
    observe: Sequence[Axiom] = ()


class Revision(NamedTuple):
    """An update, applied to one state. An axiom in both parts is retracted, then asserted."""

    asserted: dict[Axiom, None]
    retracted: dict[Axiom, None]


class Rejection(NamedTuple):
    """An observation that could not be used."""

    text: str
    reason: str


def read_update(
    names: Names,
    *,
    add: Iterable[str] = (),
    remove: Iterable[str] = (),
    replace: Iterable[str] = (),
    observe: Iterable[str] = (),
) -> Update:
    """Parse an update. Whatever it asserts may use the names that it declares."""
    adding, replacing = _strings(add), _strings(replace)
    texts = adding + replacing + _strings(observe)
    if len(texts) == 1:
        axioms = [statements.parse_axiom(texts[0], names, create=True)]
    else:
        axioms = statements.parse_axioms(texts, names, create=True)
    first, last = len(adding), len(adding) + len(replacing)
    values = []
    for at, axiom in enumerate(axioms):
        _check_ground(texts[at], axiom)
        if first <= at < last:
            if type(axiom) is not Fact:
                raise EpfError(f'"{texts[at]}" has no value to replace; use add and remove')
            values.append(axiom)
    patterns, others = _removals(_strings(remove), names) if remove != () else ((), ())
    return Update(axioms[:first], patterns, others, values, axioms[last:])


def read_frame(names: Names, frame: Iterable[str | Fact]) -> tuple[Update, list[Rejection]]:
    """Parse observations: those that can be used, and the others with the reasons."""
    items = [frame] if isinstance(frame, str) else list(frame)
    usable: list[Axiom] = []
    rejected = []
    texts = [item for item in items if isinstance(item, str)]
    declared = statements.declarations(texts, names, create=True)
    with names.assuming(declared) if declared else nullcontext():
        for item in items:
            try:
                if isinstance(item, Fact):
                    axiom: Axiom = item
                else:
                    axiom = statements.parse_axiom(as_text(item), names, create=True)
                    _check_ground(item, axiom)
                check(axiom)
            except EpfError as error:
                text = render(item, names.short) if isinstance(item, Fact) else str(item)
                rejected.append(Rejection(text, str(error)))
            else:
                usable.append(axiom)
    return Update(observe=usable), rejected


def resolve(update: Update, reasoner: Reasoner) -> Revision:
    """What the update asserts and retracts in the reasoner's state, which is not changed."""
    asserted: dict[Axiom, None] = {}
    retracted: dict[Axiom, None] = {}
    for axiom in update.add:
        asserted[axiom] = None
    for axiom in update.remove_axioms:
        if reasoner.is_asserted(axiom):
            retracted[axiom] = None
    for pattern in update.remove_facts:
        retracted.update((fact, None) for fact, _ in solve(pattern, reasoner.stated))
    displaced: list[Fact] = []
    confirmed: set[Axiom] = set()
    for at, axiom in enumerate((*update.replace, *update.observe)):
        kept = axiom
        if type(axiom) is Fact and type(subject := axiom[0]) is str:
            _, predicate, value = axiom
            assert not isinstance(value, Variable)
            alone = at < len(update.replace) or reasoner.is_functional(predicate)
            for fact in reasoner.stated(subject, predicate, None if alone else value):
                if not is_same(fact[2], value):
                    displaced.append(fact)
                    continue
                confirmed.add(fact)  # a reading of 12.0 confirms 12, and does not displace it
                kept = fact if kept is axiom else kept
        asserted[kept] = None
    for fact in displaced:
        if fact not in confirmed and fact not in asserted:
            retracted[fact] = None
    return Revision(asserted, retracted)


def check_origin(source: str | None, lifespan: float | None, stamp: float | None) -> None:
    """Refuse a source that is no name, or a lifespan or a stamp that is no fit time."""
    if lifespan is not None and not (isinstance(lifespan, int | float) and 0 < lifespan < math.inf):
        raise EpfError(f"a lifespan is a positive number of seconds, not {lifespan!r}")
    if stamp is not None:
        check_time(stamp)
    if source is not None and not (
        isinstance(source, str)
        and source.strip()
        and source.isprintable()
        and len(source) <= MAX_SOURCE_CHARACTERS
    ):
        raise EpfError(
            f'a source is a name such as "front camera", on one line and of at most'
            f" {MAX_SOURCE_CHARACTERS} characters, not {source!r:.60}"
        )


def check_time(moment: float) -> None:
    """Refuse a time that is not a finite number."""
    if not (isinstance(moment, int | float) and -math.inf < moment < math.inf):
        raise EpfError(f"a time is seconds since 1970, as from time.time(), not {moment!r:.60}")


def as_text(value: object) -> str:
    """The value, if it is a string that UTF-8 can encode."""
    if not isinstance(value, str):
        raise EpfError(f'expected text such as "mug_1 a Mug", not {value!r:.60}')
    try:
        value.encode()
    except UnicodeEncodeError:
        raise EpfError(f"{value!a:.60} is not valid Unicode text") from None
    return value


def _strings(texts: Iterable[str]) -> list[str]:
    if texts == ():
        return []
    several = type(texts) is list or (isinstance(texts, Iterable) and not isinstance(texts, str))
    checked = []
    for text in texts if several else [texts]:
        checked.append(as_text(text))
    return checked


def _check_ground(text: str, axiom: Axiom) -> None:
    if type(axiom) is Fact and axiom.has_variable():
        raise EpfError(f'"{text}" has a variable; only a rule, a removal or a query may')


def _removals(texts: list[str], names: Names) -> tuple[list[Pattern], list[Axiom]]:
    patterns, axioms = [], []
    for text in texts:
        try:
            patterns.append(statements.parse_pattern(text, names))
        except EpfError as not_a_pattern:
            try:
                axioms.append(statements.parse_axiom(text, names))
            except EpfError as not_an_axiom:
                raise (not_an_axiom if "?" not in text or "->" in text else not_a_pattern) from None
    return patterns, axioms
