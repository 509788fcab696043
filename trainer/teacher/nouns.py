"""Noun phrases, and the prepositional phrases and adjectives that go with them."""

from dataclasses import replace
from typing import Protocol

from epf_reasoning.entailment.translation.compact.reading import POINTING
from epf_reasoning.language.english.lemmas import base_form
from epf_reasoning.language.english.tables import SHARES
from epf_trainer.teacher import word_classes as classes
from epf_trainer.teacher.choices import UnreadableError
from epf_trainer.teacher.coordination import each, join, listed
from epf_trainer.teacher.phrases import (
    Action,
    Belongs,
    Denied,
    Link,
    Links,
    Property,
    Quality,
    Quantity,
    Thing,
    Things,
    Words,
)
from epf_trainer.teacher.tree import CLAUSES, SUBJECTS, Word

_BEFORE = ("amod", "compound", "nmod", "nummod", "advmod", "npadvmod")
_OBJECTS = ("pobj", "pcomp")


class Verbs(Protocol):
    """Nouns hold clauses, as clauses hold nouns. This is what they need of them."""

    def event(self, verb: Word) -> Thing:
        """A clause that is not asserted."""

    def relative(self, verb: Word) -> Property:
        """A clause that describes a noun."""


class Nouns:
    """Reads the phrase that a word heads, and marks its words as used."""

    def __init__(self, verbs: Verbs) -> None:
        self._verbs = verbs

    def things(self, head: Word) -> Things:
        """A noun phrase, or a list of them."""
        head = _unwrapped(head)
        denied = any(word.takes("not") for word in (head, *head.unused("det", "predet")))
        members, conjunction = listed(head)
        first, *others = parts = [self._thing(_unwrapped(member)) for member in members]
        if others and first.quantity == "only":
            raise UnreadableError
        if first.quantity in ("every", "no", "some", "any"):  # "no cup or plate"
            bare = [other.quantity == "bare" for other in others]
            parts = [
                replace(p, quantity=first.quantity) if p.quantity == "bare" else p for p in parts
            ]
            conjunction = "and" if any(bare) and first.quantity == "no" else conjunction
        found: Things = join(conjunction, parts)
        return Denied(found) if denied else found

    def said_of(self, head: Word) -> Property:
        """What follows "is": a noun, an adjective, or a list of them."""
        return each(_unwrapped(head), self._said_of)

    def links(self, preposition: Word, before: Words = ()) -> Links:
        """A prepositional phrase, or a list of them."""
        return each(preposition, lambda word: self._link(word, before))

    def adverb(self, head: Word) -> Links:
        """ "slowly", "faster than Tom", "next to the box"."""
        words = self._graded(head)
        preposition = head.first("prep")
        return self.links(preposition, words) if preposition else Link(words)

    def adjective(self, head: Word, verb: Words = ()) -> Property:
        """An adjective with all that belongs to it. `verb` is "was" or the like."""
        plain = head.text
        degree = [word for word in head.unused("advmod") if word.text in classes.INTENSIFIERS]
        words = self._graded(head)
        links = [self.links(word) for word in head.unused("prep", "agent")]
        for clause in head.unused(*CLAUSES):
            if clause.is_infinitive and len(clause.phrase()) == 2:  # "hard to lift"
                words += clause.take_all()
            else:
                links.append(Link(("to" if clause.is_infinitive else "that",), self.things(clause)))
        if words == (plain,) and classes.is_passive(plain):
            tense = tuple("did" if word == "was" else word for word in verb if word != "be")
            return Action((*tense, plain), links=tuple(links), passive=True)
        if links:
            return Action(verb + words, links=tuple(links), needs_links=True)
        weaker = [Quality((*verb, plain))] if degree and len(words) == 2 else []
        return join("and", [*weaker, Quality(verb + words)])

    def _graded(self, head: Word) -> Words:
        before = head.unused("advmod", "npadvmod", "amod", "compound", "quantmod", "nummod", "det")
        words = (w for child in before if child.place < head.place for w in child.take_all())
        return (*(word for word in words if word not in ("also", "both", "either")), head.take())

    def _link(self, preposition: Word, before: Words) -> Links:
        if preposition.takes("not"):
            return Denied(self._link(preposition, before))
        words = before + self._graded(preposition)
        inner = preposition.first(*_OBJECTS, "prep")
        if inner is None:
            return Link(words)
        if inner.tag == "IN":  # "out of"
            return self.links(inner, words)
        if inner.text in classes.SIDES and [child.text for child in inner.children] == ["of"]:
            return self.links(inner.children[0], (*words, inner.take()))
        target = self.things(inner)
        link: Links = Link(words, target)
        if words[-1] == "without":
            link = Denied(Link((*words[:-1], "with"), target))
        return join(
            "and", [link, *(self.links(more, before) for more in preposition.unused("prep"))]
        )

    def _said_of(self, head: Word) -> Property:
        head = _unwrapped(head)
        if head.takes("not", "no"):
            return Denied(self._said_of(head))
        if head.tag == "IN":
            return Action((), links=(self.links(head),))
        is_participle = head.tag == "VBN" and not head.first(*SUBJECTS, "auxpass")
        if (head.tag[0] in "JR" or is_participle) and not head.first("det"):
            return self.adjective(head)
        thing = self._thing(head)
        if thing.quantity in ("every", "no", "only", "pronoun"):
            raise UnreadableError
        return join(
            "and",
            [*([Quality(thing.name)] if thing.quantity == "name" else []), *thing.description],
        )

    def _thing(self, head: Word) -> Thing:
        if _is_clause(head):
            return self._verbs.event(head)
        if head.text in classes.PRONOUNS and not head.first("det"):
            return Thing("pronoun", head.take(), place=head.place)
        if head.text in classes.QUANTITIES or head.tag in ("WDT", "WP", "WRB"):
            raise UnreadableError
        if (owner := head.first("poss")) and owner.tag[0] == "N":
            for determiner in head.unused("det"):
                determiner.move_to(owner)
        for modifier in _flattened(head):
            for determiner in modifier.unused("det"):
                determiner.move_to(head)
        quantity, pointing = _quantity(head)
        if head.is_name and quantity == "bare" and not head.first("amod", "poss", "nummod"):
            name = (*(w for part in head.unused("compound") for w in part.take_all()), head.take())
            return Thing("name", head.text, self._after(head), name, head.place)
        word = head.take()
        quantity = "the" if quantity == "the" else classes.ANYTHING.get(word, quantity)
        noun = "thing" if word in classes.ANYTHING else base_form(word)
        if head.takes("else"):
            noun = "other " + noun
        modifiers = [each for each in head.unused(*_BEFORE) if each.place < head.place]
        name = (
            *pointing,
            *(w.text for each in modifiers for w in each.phrase() if w.text != ","),
            word,
        )
        # "Most cups" are some cups, but not most things of a wider kind: the word joins its noun.
        shares = tuple(
            word.take() for word in head.unused() if word.text in SHARES and not word.children
        )
        numbered = shares or head.first("nummod")
        cancelled = tuple(each.take() for each in modifiers if each.text in classes.CANCELLING)
        description: list[Property] = []
        if owner:
            owner.takes("'s", "'")
            description.append(Belongs(self.things(owner)))
        description += [Quality((share, word)) for share in shares]
        description += [Quality(("another",))] * bool(pointing == ("another",))
        description += [each(m, self._modifier) for m in _flattened(head) if not m.used]
        says_nothing = noun.endswith("thing") and word in (*classes.ANYTHING, "thing", "things")
        if cancelled or not says_nothing:
            description.append(Quality((*cancelled, word)))
        after = self._after(head)
        if owner or after or numbered or quantity != "the" or {"and", "or"} & set(name):
            name = ()
        if quantity == "bare" and (owner or numbered):
            quantity = "the" if owner and not numbered else "some"
        plural = base_form(word) != word or word.endswith(("one", "body"))
        return Thing(quantity, noun, (*description, *after), name, head.place, plural)

    def _modifier(self, word: Word) -> Property:
        """A word before a noun."""
        if word.role == "nummod" and word.children:
            words = word.take_all()
            if {"most", "less", "up", "under", "only"} & set(words):
                raise UnreadableError
            return Quality(words)
        if classes.is_quality(word.text) or classes.is_passive(word.text) or word.tag[0] in "RC":
            return self.adjective(word)
        noun = Quality(self._graded(word))
        return Belongs(Thing("some", description=(noun,), place=word.place))

    def _after(self, head: Word) -> tuple[Property, ...]:
        found: list[Property] = []
        for word in head.unused("prep", "appos", "amod", *CLAUSES):
            if word.role == "prep":
                found.append(Action((), links=(self.links(word),)))
            elif word.role in ("appos", "amod"):
                found.append(self.said_of(word))
            else:
                found.append(self._verbs.relative(word))
        return tuple(found)


def _is_clause(head: Word) -> bool:
    """A lone -ing word is a noun, whatever its tag."""
    parts = ("dobj", "aux", "auxpass", "mark", "acomp", "attr", "oprd", "prt", "xcomp", *SUBJECTS)
    return (
        head.is_verb and (head.tag != "VBG" or bool(head.first(*parts))) and not head.first("det")
    )


def _quantity(head: Word) -> tuple[Quantity, Words]:
    """Use up the determiners. Gives what they mean, and any that is more than an article."""
    found = [w.take() for w in head.unused("det", "predet", "amod") if w.text in classes.QUANTITIES]
    if head.role in SUBJECTS and head.takes("only"):
        if found:
            raise UnreadableError
        return "only", ()
    if any(word.text == "only" for word in head.unused()):
        raise UnreadableError
    head.takes("also")
    if head.takes("both") and not found:
        found = ["the"]
    kept = tuple(word for word in found if word in (*POINTING, "another"))
    return (classes.QUANTITIES[found[0]] if found else "bare"), kept


def _flattened(head: Word) -> list[Word]:
    """The words before a noun. Parsers guess how "heat energy source" nests, so it does not."""
    found = []
    for word in head.unused(*_BEFORE):
        if word.place < head.place:
            found += [*(_flattened(word) if word.tag[0] == "N" else ()), word]
    return found


def _unwrapped(head: Word) -> Word:
    """ "A kind of dog" is a dog, and "all of the cups" is all cups."""
    of = next((word for word in head.unused("prep") if word.text == "of"), None)
    inner = of.first(*_OBJECTS) if of else None
    if of is None or inner is None:
        return head
    modifiers = [word.text for word in head.unused(*_BEFORE, "poss")]
    if base_form(head.text) in classes.KINDS and modifiers in ([], ["one"]):
        head.take()
        head.takes("one")
    elif head.text in classes.QUANTITIES.keys() | SHARES and inner.tag[0] == "N":
        inner.takes("the")
    else:
        return head
    of.take()
    above = head.head
    if above:
        inner.move_to(above, head.role)
    for word in head.unused():
        word.move_to(inner)
    head.move_to(inner, "det")
    return inner
