"""Reasons that follow their effect: "… because it is near", "… due to its handle"."""

from collections.abc import Iterator, Sequence

from epf_reasoning.language.english import lemmas
from epf_reasoning.model.axioms import Fact
from epf_reasoning.traversal import unique
from epf_reasoning.verification.grammar import predicates
from epf_reasoning.verification.grammar.amounts.literals import facts_of
from epf_reasoning.verification.grammar.amounts.phrases import amount_phrase
from epf_reasoning.verification.grammar.clauses.modifiers import modifiers
from epf_reasoning.verification.grammar.clauses.support import explains
from epf_reasoning.verification.grammar.nouns import noun_phrase
from epf_reasoning.verification.grammar.state import Amount, Paths, Reading, Said, State, Things
from epf_reasoning.verification.grammar.verbs import Verb

BECAUSE = "because|since|as|given that|due to the fact that|thanks to the fact that"
DUE_TO = "because of|due to|thanks to|owing to|given|as a result of|by virtue of|on account of"
_BY_MEANS = (
    "with|through|via|using|based on|provided by|enabled by|facilitated by|derived from|"
    "that includes|which includes|that involves|which involves|that is based on|which is based on|"
    "that comes from|which comes from|that relies on|which relies on|involving|including"
)
_WRONG_CAUSE = "this is not a reason for that conclusion in the proof"


def cause(r: Reading, s: State, owner: Things | None) -> Iterator[State]:
    """ "Because …" or "due to …": reasons for the last thing said, whose subject is `owner`."""
    for link in r.maybe(r.skip(s), ","):
        for start in r.take(link, f"{BECAUSE}|:"):
            for end in explaining(r, link, start, r.nested.clauses(r, open_reasons(start))):
                if not (end.listing and "and" in (r.at(end), r.word(end.pos + 1))):
                    yield end._replace(closed=end.pos)
        for start in r.take(link, DUE_TO):
            yield from explaining(r, link, start, noun_reasons(r, open_reasons(start), owner))


def predicate_causes(r: Reading, s: State, subject: predicates.Subject) -> Iterator[State]:
    """A predicate's cause: "because …", "through its camera". It takes one at most."""
    main = [said for said in s.said if said.main]
    if not main or s.closed == s.pos:
        return
    if isinstance(subject, Amount):
        yield from cause(r, s, None)
        return
    yield from cause(r, s, subject)
    quality = any(r.vocabulary.is_quality(a.object) for a in main[-1].atoms if isinstance(a, Fact))
    for link in r.maybe(s, ","):
        for start in r.take(link, _BY_MEANS) if quality else ():
            found = noun_reasons(r, open_reasons(start), subject)
            mains = (end._replace(said=tuple(x for x in end.said if x.main)) for end in found)
            yield from explaining(r, link, start, unique(mains))
        for start in r.take(link, "with") if not quality else ():
            had = predicates.predicate(r, start, subject, Verb("have"))
            # A quality or a measure describes the subject; a thing would be an instrument.
            described = (each for each in had if each.state.said[-1].atoms)
            yield from r.nested.predicates(r, subject, described, lemmas.ING)


def noun_reasons(r: Reading, s: State, owner: Things | None) -> Iterator[State]:
    """Reasons with no tense: "its handle", "being empty", "its lid being shut"."""
    for end in unique(_noun_reason(r, s, owner)):
        yield end
        yield from r.take(end, "and|, and|,|as well as|along with").then(noun_reasons, owner)


def _noun_reason(r: Reading, s: State, owner: Things | None) -> Iterator[State]:
    yield from r.nested.clause(r, s, (lemmas.ING,))
    had: list[predicates.Predicate] = []
    if owner:
        yield from r.nested.predicates(
            r, owner, predicates.verb_phrase(r, s, owner, lemmas.ING), lemmas.ING
        )
        had += predicates.predicate(r, s, owner, Verb("have"))
        for start in r.maybe(s, "its|my|their"):
            had += r.take(start, "ability to|capability to").then(
                predicates.predicate, owner, Verb("can")
            )
            if lemmas.has_form(r.at(start), lemmas.ABILITY):  # "its reachability"
                had += predicates.predicate(r, start, owner, Verb("be"))
    found = [each.state for each in had]
    found += (
        r.say(end, predicates.said_of(r, x, x.ties)) for end, x in noun_phrase(r, s) if x.ties
    )
    found += (r.say(end, Said(facts_of(x)), in_full=False) for end, x in amount_phrase(r, s))
    yield from Paths(r, found).then(modifiers)


def open_reasons(s: State) -> State:
    """The state in which a list of reasons starts."""
    return s._replace(said=(), depth=s.depth + 1, listing=False)


def explaining(r: Reading, link: State, effect: State, reasons: Iterator[State]) -> Iterator[State]:
    """Those readings of the reasons that explain the last thing said before them."""
    last = [said for said in effect.said if said.main][-1:]
    for s in reasons:
        if explains(r, s.said, last):
            yield s._replace(said=effect.said, depth=effect.depth, clause=effect.clause)
        else:
            r.refuse(s, _WRONG_CAUSE, link.pos)


def linked(
    r: Reading, start: State, reasons: Sequence[Said], effects: Iterator[State]
) -> Iterator[State]:
    """Those readings of the effects that these reasons explain."""
    for s in effects:
        if explains(r, reasons, s.said):
            yield s
        else:
            r.refuse(s, _WRONG_CAUSE, start.pos)
