"""Referring expressions: "a box", "the second box", "my gripper", "it"."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from epf_reasoning.language.english.tables import PRONOUNS
from epf_reasoning.language.english.words import (
    indefinite,
    join,
    ordinal,
    plural,
    possessive,
    with_article,
)
from epf_reasoning.language.generation.claims import Claim
from epf_reasoning.language.generation.participants import Cast
from epf_reasoning.model.axioms import Atom

_FORMS = PRONOUNS | {"": PRONOUNS["they"]}


@dataclass(frozen=True, slots=True)
class Mention:
    """A noun phrase."""

    text: str
    possessive: str = ""
    """Its form as an owner; empty where "of" reads better."""
    person: str = "third"
    its: str = "its"
    """The possessive pronoun that refers back to it."""


class Discourse:
    """What the listener has heard so far, and so how each individual is referred to next."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.said: set[Hashable] = set()
        """The keys of all the claims stated so far."""
        self._stated: dict[Atom, None] = {}
        self._alike: dict[Hashable, list[Atom]] = {}
        self._implied: dict[str, list[Claim]] = {}
        for claim in cast.claims:
            self._alike.setdefault(self.key(claim), []).append(claim.fact)
            if cast.naming_says(claim) and not cast.is_proper(claim.subject):
                self._implied.setdefault(claim.subject, []).append(claim)
        self._order: dict[Hashable, list[str]] = {}
        self._known: set[str] = set()
        self._heard: set[str] = set()
        self._asked: list[str] = []
        self._subject: str | None = None
        self._previous: str | None = None
        self._named: list[str] = []
        self._named_before: list[str] = []
        for thing in (cast.topic.subject, cast.topic.thing):
            while thing and (link := cast.owner(thing)):
                thing = link.subject
            if thing and not thing.startswith("?"):
                self._asked.append(thing)

    def key(self, claim: Claim) -> Hashable:
        """Equal for claims that come out in the same words."""
        if claim.thing and claim.is_link and self.cast.fills(claim.thing, claim.phrase.noun):
            return claim.subject, "has", claim.thing
        if claim.thing and claim.phrase.words in ("the same as", "different from"):
            return frozenset((claim.subject, claim.thing)), claim.phrase, claim.negated
        return claim.subject, claim.content

    def state(self, claim: Claim) -> None:
        """Record that the current sentence states a claim."""
        self.said.add(self.key(claim))
        self.state_atoms(self._alike.get(self.key(claim), ()))

    def state_atoms(self, atoms: Iterable[Atom]) -> None:
        """Record that the current sentence states these atoms."""
        self._stated.update(dict.fromkeys(atoms))

    def end_sentence(self) -> tuple[Atom, ...]:
        """The atoms that the sentence stated. No pronoun reaches back past this point."""
        stated, self._stated = tuple(self._stated), {}
        self._subject = self._previous = None
        self._named, self._named_before = [], []
        return stated

    def end_reference(self) -> None:
        """A clause about no individual comes between: the next pronoun would be unclear."""
        self._subject, self._named = None, []

    def begin_impersonal(self) -> None:
        """Begin a clause such as "I know of no …", in which a pronoun means the last subject."""
        self._previous, self._subject = self._subject, self.cast.speaker
        self._named_before, self._named = self._named, []

    def begin_relative(self, thing: str | None) -> None:
        """Begin a relative clause, or with None end it. No pronoun means the outer subject now."""
        self._previous, self._subject = None, thing

    def knows(self, thing: str) -> bool:
        """Whether the listener can tell which one is meant without an introduction."""
        if thing in self._known or thing in self._asked:
            return True
        return thing == self.cast.speaker or bool(self.cast.name(thing))

    def subject(self, thing: str) -> Mention:
        """Begin a clause about an individual."""
        self._previous, self._subject = self._subject, None
        self._named_before, self._named = self._named, []
        pronoun = self._pronoun(thing)
        mention = self._as_pronoun(pronoun, pronoun) if pronoun else self._describe(thing)
        self._subject = thing
        self._named = [thing] if pronoun else self._named
        return mention

    def object(self, thing: str) -> Mention:
        """Mention an individual after the verb."""
        if thing == self._subject:
            pronoun = "I" if thing == self.cast.speaker else self.cast.pronoun(thing)
            return self._as_pronoun(pronoun, _FORMS[pronoun].reflexive)
        if thing == self.cast.speaker:
            return self._as_pronoun("I", "me")
        if self._subject == self.cast.speaker and (pronoun := self._pronoun(thing)):
            self._named.append(thing)
            return self._as_pronoun(pronoun, _FORMS[pronoun].object)
        return self._describe(thing)

    def possession(self, thing: str) -> Mention:
        """Mention an individual after its owner's "has"."""
        met = thing in self._heard or self.cast.name(thing)
        if self.cast.is_proper(thing) or (met and not self.cast.owner(thing)):
            return self.object(thing)
        return self._new(thing)

    def introduce(self, thing: str) -> int:
        """Make an individual known; its place among those that are called the same."""
        alike = self._order.setdefault(self.cast.description(thing), [])
        if thing not in self._known and thing != self.cast.speaker:
            self._known.add(thing)
            alike.append(thing)
        return alike.index(thing) + 1 if thing in alike else 0

    def name_class(self, thing: str) -> None:
        """Record, once, what calling an individual by its noun states."""
        for claim in self._implied.pop(thing, ()):
            self.state(claim)

    def _pronoun(self, thing: str) -> str:
        """The pronoun, if it can only mean this individual."""
        if thing == self.cast.speaker:
            return "I"
        pronoun = self.cast.pronoun(thing)
        heard = {*self._named_before, *self._named} - {self.cast.speaker}
        rivals = [x for x in heard - {thing} if self.cast.pronoun(x) in (pronoun, "")]
        if pronoun == "it":
            rivals = [x for x in rivals if not self.cast.is_person(x)]
        in_focus = self._previous in (thing, self.cast.speaker) and self._previous is not None
        return pronoun if in_focus and thing in self._named_before and not rivals else ""

    def _as_pronoun(self, pronoun: str, text: str) -> Mention:
        person = {"I": "first", "they": "plural"}.get(pronoun, "third")
        return Mention(text, _FORMS[pronoun].possessive, person, _FORMS[pronoun].possessive)

    def _describe(self, thing: str) -> Mention:
        cast = self.cast
        called = cast.for_short(thing) if thing in self._heard else cast.called(thing)
        link = cast.owner(thing)
        if not self.knows(thing) and not link:
            return self._new(thing)
        is_new = thing not in self._known
        place = self.introduce(thing)
        description = cast.description(thing)
        awaited = {
            x for x in self._asked if x != cast.speaker and cast.description(x) == description
        }
        several = len({*self._order[description], *awaited}) > 1
        self.name_class(thing)
        if link and (is_new or not cast.has_rival(thing)):
            if self.key(link) not in self.said:
                self.state(link)
            if cast.has_rival(thing):
                group = self._owned(link.subject, plural(called))
                text = f"{'another' if several else 'one'} of {group}"
                return self._mention(thing, text, owns=False)
            text = self._owned(link.subject, called)
        elif several:
            text = f"the {ordinal(place)} {called or 'thing'}"
        elif cast.is_proper(thing):
            text = called
        else:
            text = f"{'that' if link else 'the'} {called or 'thing'}"
        name = cast.name(thing)
        return self._mention(thing, text, owns=not (name and name.short and called == name.text))

    def _owned(self, owner: str, noun: str) -> str:
        """ "its lid", "the box's lid", "the lid of the box on the shelf"."""
        if owner == self._subject and (pronoun := self.cast.pronoun(owner)):
            return join("my" if owner == self.cast.speaker else _FORMS[pronoun].possessive, noun)
        if pronoun := self._pronoun(owner):
            return join(_FORMS[pronoun].possessive, noun)
        mention = self._describe(owner)
        if mention.possessive or not self.cast.name(owner):
            return join(mention.possessive or possessive(mention.text), noun)
        return f"the {noun} of {mention.text}"

    def _new(self, thing: str) -> Mention:
        called, place = self.cast.called(thing), self.introduce(thing)
        self._heard.add(thing)
        self.name_class(thing)
        if place > 2:
            text = with_article(f"{ordinal(place)} {called or 'thing'}")
        elif called:
            other = "another" if indefinite(called) != called else "some other"
            text = join(other, called) if place == 2 else indefinite(called)
        else:
            text = "something else" if place == 2 else "something"
        pronoun = self.cast.pronoun(thing)
        return Mention(
            text, "", "plural" if pronoun == "they" else "third", _FORMS[pronoun].possessive
        )

    def _mention(self, thing: str, text: str, *, owns: bool) -> Mention:
        self._named.append(thing)
        self._heard.add(thing)
        pronoun = self.cast.pronoun(thing)
        person = "plural" if pronoun == "they" else "third"
        return Mention(text, possessive(text) if owns else "", person, _FORMS[pronoun].possessive)
