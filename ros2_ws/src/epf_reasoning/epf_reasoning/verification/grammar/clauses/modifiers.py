"""What describes a noun phrase from behind: relative clauses, "with …" and asides."""

from collections.abc import Iterator
from functools import partial

from epf_reasoning.language.english import lemmas
from epf_reasoning.language.english.tables import word_set
from epf_reasoning.traversal import unique
from epf_reasoning.verification.grammar import pronouns
from epf_reasoning.verification.grammar.amounts.comparisons import within_means
from epf_reasoning.verification.grammar.amounts.literals import follows_a_number
from epf_reasoning.verification.grammar.amounts.phrases import measured
from epf_reasoning.verification.grammar.nouns import noun_phrase, owned_by
from epf_reasoning.verification.grammar.predicates import (
    Predicate,
    Subject,
    complement,
    predicate,
    verb_phrase,
)
from epf_reasoning.verification.grammar.state import Amount, Paths, Reading, State, Things, Topic
from epf_reasoning.verification.grammar.verbs import Verb

_NAMELY = "specifically|namely|in this case|such as"
_NO_MODIFIER = word_set(". ! ; ) 's and because due thanks is are has have can") | {""}


def modifiers(r: Reading, s: State) -> Iterator[State]:
    """The state, and the states after what describes the noun phrase that ends here."""
    yield s
    for head in s.focus if r.at(s) not in _NO_MODIFIER else ():
        for end in unique(_modifier(r, s, head)):
            yield end
            if isinstance(head, Things) and _is_still_open(r, end, head):
                yield from unique(_modifier(r, end, head))


def _is_still_open(r: Reading, s: State, head: Things) -> bool:
    """Whether `head` can take a second modifier: not once another thing has been named."""
    return all(
        (each == head and r.word(s.pos - 1) == ")")
        or any(r.vocabulary.is_quality(fact.object) for fact in each.naming)
        for each in s.focus
        if isinstance(each, Things)
    )


def _modifier(r: Reading, s: State, head: Subject) -> Iterator[State]:
    """A restriction, "the box that is open", or an aside, "the box, which is open"."""
    # An aside on a thing is no part of a reason. "Its lid which …" is one even with no comma.
    settled = isinstance(head, Things) and head.definite and head.ties and r.at(s) == "which"
    for after in _description(r, s, head, aside=False):
        details = (said._replace(main=False) for said in after.said[len(s.said) :])
        yield after._replace(said=s.said if settled else (*s.said, *details))
    for after in r.take(s, ",|(|:|-|–") if r.word(s.pos + 1) not in _NO_MODIFIER else ():
        for inner in _description(r, after, head, aside=True):
            kept = inner.said[len(s.said) :] if isinstance(head, Amount) else ()
            details = (said._replace(main=False) for said in kept)
            end = inner._replace(said=(*s.said, *details), listing=s.listing)
            if r.at(s) == "(":
                yield from (closed._replace(focus=(head,)) for closed in r.take(end, ")"))
            else:
                yield end


def _description(r: Reading, s: State, head: Subject, *, aside: bool) -> Iterator[State]:
    """One description: "that is open", "in the box", "with a lid", "whose lid is shut"."""
    predicates = partial(r.nested.predicates, r, head)
    for after in r.take(s, "which|who" if aside else "that|which|who"):
        yield from (
            end._replace(relative=end.pos) for end in predicates(verb_phrase(r, after, head))
        )
        if isinstance(head, Things):
            yield from _object_relative(r, after, head)
        else:
            yield from within_means(r, after, head)
    if isinstance(head, Amount):
        yield from predicates(verb_phrase(r, s, head, lemmas.ING), lemmas.ING)
        if follows_a_number(r, s) and r.at(s) not in ("within", "equal", "enough", "sufficient"):
            return  # "9 more than the car" gives a difference
        yield from predicates(
            (x for x in complement(r, s, head) if x.state.said[-1].compares), lemmas.ING
        )
        return
    if not head.words and not head.vague and head.definite and not aside:
        return  # a pronoun takes only a relative clause or an aside
    if not aside and r.at(s) in ("it", "i", "he", "she"):  # "the cup it holds"
        yield from _object_relative(r, s, head)
    yield from predicates(_reduced(r, s, head, aside), lemmas.ING)
    yield from predicates(r.take(s, "with").then(predicate, head, Verb("have")), lemmas.ING)
    for after in r.take(s, "whose"):
        own = after._replace(topics=(Topic(head.members, "subject", after.pos),), clause=after.pos)
        for end in _whose(r, own, head):
            yield end._replace(topics=(*s.topics, *end.topics[1:]), clause=s.clause)
    if aside and head.owner and len(head.members) > 1:
        yield from r.maybe(s, "including|namely|which include|such as").then(_noun_list, head)


def _reduced(r: Reading, s: State, head: Things, aside: bool) -> Iterator[Predicate]:
    """A relative clause without its "that is". Only an aside can be a noun: "Rex, a dog"."""
    for after in r.take(s, _NAMELY) if aside else ():
        yield from (each._replace(sequels=()) for each in complement(r, after, head))
    for each in (*complement(r, s, head), *verb_phrase(r, s, head, lemmas.ING)):
        focus = each.state.focus
        renames = focus and isinstance(focus[0], Things) and focus[0].members == head.members
        if aside or not renames:
            yield each._replace(sequels=()) if renames else each


def _object_relative(r: Reading, s: State, head: Things) -> Iterator[State]:
    """A relative clause whose object is `head`: the box that "I can lift"."""
    subjects = [
        (after, each.things) for after, each in pronouns.subjective(r, s) if not each.rivals
    ]
    for after, subject in (*subjects, *noun_phrase(r, s)):
        for each in verb_phrase(r, after._replace(gap=head), subject):
            if each.state.gap is None:
                yield each.state


def _whose(r: Reading, s: State, head: Things) -> Iterator[State]:
    found: list[tuple[State, Subject]] = [*owned_by(r, s, head, None)]
    found += measured(r, s, head.members[0]) if len(head.members) == 1 else ()
    for after, subject in found:
        yield from r.nested.predicates(r, subject, verb_phrase(r, after, subject))


def _noun_list(r: Reading, s: State, group: Things) -> Iterator[State]:
    """Some of a group's members: "its components: a camera and two grippers"."""
    for end in Paths(r, (named for named, _ in noun_phrase(r, s, group.members))).then(modifiers):
        yield end
        yield from r.take(end, "and|, and|,").then(_noun_list, group)
