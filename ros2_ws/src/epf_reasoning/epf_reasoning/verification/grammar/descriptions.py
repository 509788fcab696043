"""Words that describe a class expression: "has only wheels that are locked"."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from epf_reasoning.language.english import lemmas, tables
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.lexicon.paraphrases import Items, Kind, Slot, noun_items
from epf_reasoning.language.lexicon.restrictions import BOUNDS, datatype_noun, facet_words
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import NOTHING, THING
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import boolean
from epf_reasoning.verification.grammar.amounts import literals
from epf_reasoning.verification.grammar.nouns import noun_phrase, number_at
from epf_reasoning.verification.grammar.state import Amount, Paths, Reading, State
from epf_reasoning.verification.grammar.verbs import FINITE, Verb, fill, negation, verb_group
from epf_reasoning.verification.grammar.wordings import shortenings

Rest = tuple[ex.Expression, ...]
Filler = Callable[[State], Iterator[tuple[State, Rest, bool]]]
"""Reads an object. Yields what a relative clause must still say, and whether its role was said."""

_SHARED = {"is": "be", "are": "be", "am": "be", "has": "have", "have": "have"}
"""The verbs that the later parts of a list may leave out."""


def says(
    r: Reading, s: State, cls: ex.Expression, *, negated: bool = False, elided: bool = False
) -> Iterator[State]:
    """A verb phrase that says exactly that its subject is in the class, or is not."""
    if isinstance(cls, ex.Not):
        yield from says(r, s, cls.operand, negated=not negated, elided=elided)
    if isinstance(cls, ex.And | ex.Or):
        joiner = "and" if isinstance(cls, ex.And) != negated else "or"
        read = partial(says, r, negated=negated, elided=True)
        yield from series(r, s, cls.operands, joiner, read)
    verbs = list(verb_group(r, s, FINITE, "any"))
    if elided:
        s1, denied = negation(r, s)
        earlier = (r.word(pos) for pos in range(s.pos - 1, s.clause - 1, -1))
        verb = next((_SHARED[text] for text in earlier if text in _SHARED), "")
        verbs.append((s1, Verb(verb, denied)))
    for s1, each in verbs:
        yield from _after_verb(r, s1, cls, each.name, each.negated != negated)


def series(
    r: Reading, s: State, parts: Sequence[object], joiner: str, read: Callable[..., Iterator[State]]
) -> Iterator[State]:
    """Each part in turn, as a list."""
    for s1 in read(s, parts[0]):
        if len(parts) == 1:
            yield s1
        for s2 in r.take(s1, "," if parts[2:] else f"{joiner}|, {joiner}") if parts[1:] else ():
            yield from series(r, s2, parts[1:], joiner, read)


def head_noun(r: Reading, s: State, cls: ex.Expression | None) -> Iterator[tuple[State, Rest]]:
    """A noun for the class, in either number, and the operands that it leaves unsaid."""
    operands = operands_of(cls)
    for each in operands:
        if isinstance(each, str):
            rest = tuple(other for other in operands if other != each)
            for s1 in r.maybe(s, "kinds of"):
                for items in _class_nouns(r, each):
                    yield from ((r.move(s1, end), rest) for end in r.ends(s1.pos, items))
    yield from ((s1, operands) for s1 in r.take(s, "thing|things"))


def relative(r: Reading, s: State, rest: Rest) -> Iterator[State]:
    """A relative clause that says all of `rest`; no words if there is nothing to say."""
    if not rest:
        yield s
        return
    yield from r.take(s, "that|who|which").then(series, rest, "and", partial(says, r, elided=True))


def operands_of(cls: ex.Expression | None) -> Rest:
    """The conditions of a class."""
    operands = cls.operands if isinstance(cls, ex.And) else (cls,) if cls else ()
    return tuple(each for each in operands if each != THING)


def linked(r: Reading, s: State, prop: ex.Property, verb: str, filler: Filler) -> Iterator[State]:
    """What follows a verb to say a property, with `filler` for its object."""
    inverse = isinstance(prop, ex.Inverse)
    iri = ex.iri_of(prop)

    def slot(s1: State, kind: Slot, _: Items) -> Iterator[tuple[State, Rest]]:
        for s2, rest, _said in filler(s1):
            if kind is Slot.OWNER:
                owners = [s2] if r.word(s2.pos - 1) in ("own", "my") else r.take(s2, "'s")
                yield from ((s3, rest) for s3 in owners)
            else:
                yield from ((s3, ()) for s3 in relative(r, s2, rest) if rest)
                yield from ((s3, rest) for s3 in (s2, *_as_role(r, s2, iri)))

    for pattern in r.patterns(verb, s.pos):
        if (pattern.iri, pattern.inverse, pattern.negative) == (iri, inverse, False):
            for s1, rest, _ in fill(r, s, pattern.items, False, slot):
                yield from relative(r, s1, rest) if rest is not None else ()
    for noun, flipped in r.vocabulary.roles(iri):
        if verb == "have" and flipped == inverse:
            for s1, rest, said in filler(s):
                for s2 in (*_as_role(r, s1, iri), *([s1] if said else ())):
                    yield from relative(r, s2, rest)
        elif verb == "be" and flipped != inverse:
            role = noun_items(noun)
            for items in ((*role, noun_items(["of"])[0], Slot.OBJECT), (Slot.OWNER, *role)):
                for s1, rest, _ in fill(r, s, items, False, slot):
                    yield from relative(r, s1, rest or ())
    if inverse and verb == "be":  # "is what a robot holds"
        for end, rest, _ in (each for start in r.take(s, "what") for each in filler(start)):
            yield from Paths(r, relative(r, end, rest)).then(gapped, iri)


def gapped(r: Reading, s: State, prop: ex.Property) -> Iterator[State]:
    """A property's verb phrase with its object left out: "… is in"."""
    for s1, verb in verb_group(r, s, FINITE, "any"):
        if not verb.negated:
            yield from linked(r, s1, prop, verb.name, lambda s2: iter([(s2, (), True)]))


def role_noun(r: Reading, s: State, prop: ex.Property) -> Iterator[State]:
    """The noun that a property has for its object, in either number."""
    iri = ex.iri_of(prop)
    nouns = dict.fromkeys(words_of(each.noun) for each in r.vocabulary.phrases.get(iri, ()))
    for noun in filter(None, nouns):
        yield from (r.move(s, end) for end in r.ends(s.pos, next(shortenings(noun, set()))))


def _after_verb(r: Reading, s: State, cls: ex.Expression, verb: str, flip: bool) -> Iterator[State]:
    """What follows the verb. With `flip`, these words must say the opposite of the class."""
    state = cls.value if isinstance(cls, ex.HasValue) and isinstance(cls.value, Literal) else None
    truth = boolean(state) if state else None
    if isinstance(cls, str) or (isinstance(cls, ex.HasValue) and truth is not None):
        iri = cls if isinstance(cls, str) else cls.property
        said_not = r.word(s.pos - 1) == "not"
        for pattern in r.patterns(verb, s.pos):
            if pattern.iri == iri and pattern.kind in (Kind.CLASS, Kind.STATE):
                for s1, _, denied in fill(r, s, pattern.items, said_not, lambda *_: iter(())):
                    negations = (flip, denied != said_not, pattern.negative, truth is False)
                    if sum(negations) % 2 == 0:
                        yield s1
    if cls in (THING, NOTHING) and verb == "can" and flip == (cls == NOTHING):
        yield from r.take(s, "exist")
    if flip or truth is not None:
        return
    if isinstance(cls, ex.HasValue | ex.HasSelf | ex.Some | ex.Only | ex.Cardinality):
        yield from _valued(r, s, cls, verb)
        if verb == "be" and isinstance(cls, ex.Some | ex.HasValue):
            yield from _attribute(r, s, cls)
        said = linked(r, s, cls.property, verb, partial(_object, r, cls=cls))
        yield from Paths(r, said).then(_no_other, cls)
    elif verb == "be" and cls != THING:
        yield from _member(r, s, cls, None)


def _attribute(r: Reading, s: State, cls: ex.Some | ex.HasValue) -> Iterator[State]:
    """An adjective that stands for a restriction: "green" for "has a green colour"."""
    roles = r.vocabulary.roles(cls.property) if isinstance(cls.property, str) else ()
    if not any(noun and noun[-1] in tables.ATTRIBUTES and not flipped for noun, flipped in roles):
        return
    if isinstance(cls, ex.HasValue):
        yield from _member(r, s, ex.OneOf((cls.value,)), None)
    elif isinstance(cls.filler, str):
        for noun in r.vocabulary.nouns.get(cls.filler, ()):
            words = noun[:-1] if noun[1:] and noun[-1] in tables.ATTRIBUTES else noun
            yield from r.take(s, " ".join(words))


def _valued(r: Reading, s: State, cls: ex.Expression, verb: str) -> Iterator[State]:
    """A data restriction that is said with its noun: "has an age of at least 18"."""
    if not isinstance(cls, ex.HasValue | ex.Some | ex.Only):
        return
    if not isinstance(cls.property, str) or cls.property not in r.vocabulary.measures:
        return
    values = ex.OneOf((cls.value,)) if isinstance(cls, ex.HasValue) else cls.filler
    leads = [s] if verb == "have" else []
    for pattern in r.patterns(verb, s.pos):
        if pattern.iri == cls.property and pattern.items[-1:] == (Slot.OBJECT,):
            leads += (x for x, _, _ in fill(r, s, pattern.items[:-1], False, lambda *_: iter(())))
    for s1 in Paths(r, leads).maybe("a|an|the"):
        nouns = list(role_noun(r, s1, cls.property))
        if isinstance(cls, ex.Some) and values == THING:
            yield from nouns
        for end in Paths(r, nouns).maybe("of").then(_member, values, cls.property):
            yield from _no_other(r, end, cls)


def _no_other(r: Reading, s: State, cls: ex.Expression) -> Iterator[State]:
    plain = not isinstance(cls, ex.Only) or "only" in map(r.word, range(s.clause, s.pos))
    return iter([s] if plain else r.take(s, "and no other"))


def _object(
    r: Reading,
    s: State,
    cls: ex.HasValue | ex.HasSelf | ex.Some | ex.Only | ex.Cardinality,
) -> Iterator[tuple[State, Rest, bool]]:
    prop = cls.property
    iri = ex.iri_of(prop)
    roles = [noun[-1] for noun, _ in r.vocabulary.roles(iri) if noun]
    upward = not isinstance(cls, ex.Only) and getattr(cls, "bound", "min") == "min"
    plain = all(role in tables.PARTS for role in roles) or (
        upward and not thesaurus().relatives & set(roles)
    )
    if isinstance(cls, ex.HasSelf):
        yield from ((s1, (), plain) for s1 in r.take(s, "itself|myself|its own|my own|their own"))
        return
    filler = ex.OneOf((cls.value,)) if isinstance(cls, ex.HasValue) else cls.filler
    starts = [s]
    if isinstance(cls, ex.Only):
        starts = list(r.maybe(s, "only"))
    elif isinstance(cls, ex.Cardinality):
        bounds = r.take(s, "|".join(BOUNDS[cls.bound]))
        starts = [r.move(x, x.pos + 1) for x in bounds if number_at(r, x) == cls.count]
        if cls.count == 0 and cls.bound != "min":
            starts += r.take(s, "no|0")
    for s1 in starts:
        nounless = isinstance(filler, ex.Or | ex.OneOf | ex.Facets | ex.Not)
        if nounless or iri in r.vocabulary.measures:
            yield from ((s2, (), plain) for s2 in _member(r, s1, filler or THING, iri))
        for s2 in r.maybe(s1, "a|an") if isinstance(cls, ex.Some) else (s1,):
            for s3, rest in head_noun(r, s2, filler):
                named = any(r.like(r.word(s3.pos - 1), x, lemmas.ANY_NUMBER) for x in roles)
                yield s3, rest, plain or named
            any_value = iri in r.vocabulary.measures and isinstance(filler, str)
            rest = () if any_value else operands_of(filler)
            yield from ((s3, rest, True) for s3 in role_noun(r, s2, prop))
        if isinstance(cls, ex.Some):
            yield from ((x, operands_of(filler), plain) for x in r.take(s1, "something|anything"))


def _member(r: Reading, s: State, cls: ex.Expression, iri: str | None) -> Iterator[State]:
    """Some member: "a box that is open", "Ann or Bob", "at least 18 years"."""

    def value(s1: State, each: str | Literal) -> Iterator[State]:
        if isinstance(each, Literal):
            return literals.literal(r, s1, Amount(each), unit_of=iri)
        return (s2 for s2, _ in noun_phrase(r, s1, [each]))

    def facet(s1: State, each: tuple[str, Literal]) -> Iterator[State]:
        before, after = facet_words(each[0])
        for s2 in (x for lead in r.take(s1, "|".join(before)) for x in value(lead, each[1])):
            yield from r.take(s2, after) if after else (s2,)

    read = partial(_member, r, iri=iri)
    match cls:
        case ex.Facets(datatype, facets):
            yield from series(r, s, facets, "and", facet) if facets else read(s, datatype)
            return
        case ex.OneOf(members):
            yield from series(r, s, members, "or", value) if members else ()
            return
        case ex.Or(operands) | ex.And(operands) if operands:
            yield from series(r, s, operands, "or" if isinstance(cls, ex.Or) else "and", read)
        case ex.Not(operand):
            yield from r.take(s, "anything but").then(_member, operand, iri)
    for noun, rest in r.maybe(s, "a|an|a kind of|a type of").then(head_noun, cls):
        yield from relative(r, noun, rest)
    yield from r.take(s, "something").then(relative, operands_of(cls))


def _as_role(r: Reading, s: State, iri: str) -> Iterator[State]:
    yield from r.take(s, "as a|as an|as").then(role_noun, iri)


def _class_nouns(r: Reading, iri: str) -> list[Items]:
    """Whole nouns only: "every cup" says more than "every coffee cup"."""
    nouns = r.vocabulary.nouns.get(iri) or [words_of(datatype_noun(iri))]
    return [next(shortenings(noun, set())) for noun in nouns if noun]
