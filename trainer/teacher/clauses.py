"""Clauses and verb phrases."""

from dataclasses import replace
from typing import NamedTuple

from epf_reasoning.entailment.translation.compact.symbols import verb_base
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import base_form
from epf_reasoning.language.english.tables import BE, CONDITIONS, HAVE, MODALS, RELATIVES
from epf_trainer.teacher import word_classes as classes
from epf_trainer.teacher.choices import Choices, UnreadableError
from epf_trainer.teacher.coordination import each, join, listed
from epf_trainer.teacher.nouns import Nouns
from epf_trainer.teacher.phrases import (
    Action,
    Clause,
    Denied,
    If,
    Link,
    Links,
    Property,
    Provided,
    Quality,
    Statement,
    Thing,
    Things,
    Words,
)
from epf_trainer.teacher.tree import CLAUSES, SUBJECTS, Word

_DENIABLE = ("can", "could", "will", "would")
""" "Cannot" denies "can", but "must not" does not deny "must"."""
_PAST = ("did", "was", "were")
_HELPERS = {*MODALS, *BE, *HAVE, "do", "does", "did", "to", "'s"}
_COMPLEMENTS = ("attr", "acomp", "oprd", "dobj")


class _Form(NamedTuple):
    """What a verb's auxiliaries say."""

    words: Words
    """Modals and hedges, which begin each of the verb's symbols."""
    past: bool
    denied: bool
    passive: bool


class Clauses:
    """Reads the clause that a verb heads, and marks its words as used."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._nouns = Nouns(self)
        self._is_general_truth = False

    def statement(self, verb: Word) -> Statement:
        """A clause with its conditions, and the clauses that are listed after it."""
        opening = next((c for c in verb.unused("advcl") if _opens(c, verb)), None)
        if opening:
            self._is_general_truth = True
            word, only = _condition_word(opening)
            condition = self.statement(opening)
            result = self.statement(verb)
            condition = Denied(condition) if word == "unless" else condition
            if only:
                raise UnreadableError
            return If(condition, result)
        members, conjunction = listed(verb, _has_subject)
        return join(conjunction, [self._clause(member) for member in members])

    def event(self, verb: Word) -> Thing:
        """A clause that is not asserted, as a thing: its subject is `By`, its object `Of`."""
        if verb.first("mark"):
            verb.takes("that", "for")
        form = self._form(verb)
        stem = (verb.take(),) if verb.text.endswith("ing") else ("to", _base(verb))
        words = ("not",) * form.denied + form.words + stem + self._particles(verb)
        parts: list[Property] = [Quality(words)]
        for child in verb.unused(*SUBJECTS, "compound", "poss", *_COMPLEMENTS):
            if child.role in ("acomp", "oprd"):
                parts.append(self._nouns.said_of(child))
            else:
                acts = child.role in (*SUBJECTS, "poss") and not form.passive
                link = Link(("by" if acts else "of",), self._nouns.things(child))
                parts.append(Action((), links=(link,)))
        parts.append(Action((), links=self._links(verb)))
        return Thing("event", description=tuple(parts), place=verb.place)

    def relative(self, verb: Word) -> Property:
        """A clause that describes a noun."""
        subject = verb.first(*SUBJECTS)
        if verb.is_infinitive:
            return Action((), links=(Link(("to",), self._nouns.things(verb)),))
        if not verb.is_verb:
            return self._nouns.said_of(verb)
        if subject is None or subject.text in RELATIVES:
            verb.takes(*RELATIVES)
            return self._verb_phrases(verb)
        lead = verb.phrase()[0]
        if lead.tag in ("WRB", "IN") and lead.head is verb and lead.text != "that":  # "in which"
            lead.takes(*RELATIVES)
            return Action((), links=(Link((lead.take(),), self._nouns.things(verb)),))
        verb.takes(*RELATIVES)
        if verb.first("dobj", "attr", "acomp", "auxpass", "conj", "ccomp", "xcomp"):
            return Action((), links=(Link(("that",), self._nouns.things(verb)),))
        return Clause(self._nouns.things(subject), self._verb_phrases(verb, Thing("gap")))

    def _clause(self, verb: Word) -> Statement:
        subject = verb.first(*SUBJECTS)
        if verb.is_verb and verb.text in BE | {"'s"} and verb.takes("there"):
            return self._there_is(verb)
        if subject is None or not verb.is_verb or subject.place > verb.place:
            raise UnreadableError
        helpers = [word.text for word in verb.unused("aux", "auxpass")]
        general = verb.tag != "VBG" and (verb.tag != "VBD" or bool(helpers))
        general = general and not {*_PAST, *HAVE, "being"} & set(helpers)
        complement = verb.first("attr")
        if base_form(subject.text) == "example" and subject.first("prep") and complement:
            subject.role, complement.role = "attr", "nsubj"  # "an example of a pet is a cat"
            subject, complement = complement, subject
        converse = _converse(verb, complement)
        if verb.text == "is" and not verb.first(*_COMPLEMENTS, *CLAUSES) and verb.first("prep"):
            after = [word.text for word in verb.phrase() if word.place > verb.place]
            general = general and "the" not in after  # "a cup is on the table"
        for host in (subject, verb):  # "plants all need water"
            for word in host.unused():
                floats = word.place > subject.place and not word.children
                if floats and word.text in ("all", "each", "both"):
                    word.take()
        things = self._nouns.things(subject)
        if isinstance(things, Thing):
            self._is_general_truth |= things.quantity in ("bare", "a", "every")
            if things.head == "it" and verb_base(verb.text) in classes.WEATHER:
                things = Thing("name", "it", name=("it",))
        later = next(filter(_is_condition, verb.unused("advcl")), None)
        if later is None or _defines_by_when(verb):
            return Clause(things, self._verb_phrases(verb), general, converse)
        verb_only = verb.takes("only") if _follows(verb, "only", later) else ""
        mark, only = _condition_word(later)
        condition = self.statement(later)
        condition = Denied(condition) if mark == "unless" else condition
        says = Provided(self._verb_phrases(verb), condition, only or bool(verb_only))
        if isinstance(things, Thing) and things.head == "thing" and things.quantity == "some":
            things = replace(things, quantity="every")  # "something is wet if it drips"
        return Clause(things, says, general)

    def _there_is(self, verb: Word) -> Statement:
        head, form = verb.first("attr", *SUBJECTS), self._form(verb)
        if head is None or form.words:
            raise UnreadableError
        verb.take()
        things = self._nouns.things(head)
        tense = ("was",) * form.past
        says = Action(tense, links=self._links(verb), needs_links=bool(verb.first("prep")))
        clause = Clause(things, says)
        return Denied(clause) if form.denied else clause

    def _verb_phrases(self, first: Word, gap: Thing | None = None) -> Property:
        """In "does not eat or drink", the second verb shares the auxiliaries of the first."""
        members, conjunction = listed(first, lambda word: not _has_subject(word))
        groups: list[tuple[_Form, list[Word]]] = []
        for verb in members:
            if first.text not in BE and verb_base(verb.text) and not verb.is_verb:
                verb.tag = first.tag
            finite = verb.tag in ("VBZ", "VBD") or not verb.is_verb
            if not groups or finite or verb.first("aux", "auxpass", "neg"):
                groups.append((self._form(verb), []))
            groups[-1][1].append(verb)
        shared = _shared_object(members)
        other = self._nouns.things(shared) if shared else gap
        inner = conjunction if len(groups) == 1 or conjunction != "nor" else "or"
        parts: list[Property] = []
        for form, verbs in groups:
            said = join(inner, [self._verb_phrase(verb, form, other) for verb in verbs])
            parts.append(Denied(said) if form.denied else said)
        return parts[0] if len(parts) == 1 else join(conjunction, parts)

    def _form(self, verb: Word) -> _Form:
        helpers = [word.take() for word in verb.unused("aux", "auxpass")]
        denials = [word.take() for word in verb.unused() if word.text in ("not", "never")]
        if len(denials) > 1 or set(helpers) - _HELPERS:
            raise UnreadableError
        modals = [word for word in helpers if word in MODALS]
        if modals == ["will"] and self._is_general_truth:
            modals = self._choices.pick("will", (modals, []))
        hedges = [
            w.take() for w in verb.unused("advmod") if w.text in classes.HEDGES and not w.children
        ]
        words, denied = (*modals, *hedges), bool(denials)
        if denied and (hedges or set(modals) - set(_DENIABLE)):
            words, denied = (*words, denials[0]), False
        passive = (
            verb.tag == "VBN" and (bool(BE & set(helpers)) or not helpers) and verb.text != "been"
        )
        past = bool({*_PAST, *HAVE} & set(helpers)) or (verb.tag == "VBD" and not helpers)
        return _Form(words, past, denied, passive)

    def _verb_phrase(self, verb: Word, form: _Form, other: Things | None) -> Property:
        if not verb.is_verb:  # "is red and not big", where the parser hung "big" on "is"
            if verb.first("conj"):
                raise UnreadableError
            return self._nouns.said_of(verb)
        if verb.text in BE | {"'s"}:
            return self._being(verb, form)
        base = _base(verb)
        if meaning := _meaning(verb, base, form.passive):
            said = self._nouns.said_of(meaning)
            return join("and", [said, Action((), links=self._links(verb))])
        words = form.words + ("did",) * form.past + (base, *self._particles(verb))
        if form.passive:
            if verb.first("dobj"):  # mostly a misread "are learned skills"
                raise UnreadableError
            agent = verb.first("agent")
            doer = agent.first("pobj", "pcomp") if agent else None
            if agent and doer:
                agent.take()
                for word in agent.unused("prep"):
                    word.move_to(verb)
                return Action(words, self._nouns.things(doer), self._links(verb), passive=True)
            links = self._links(verb)
            if not links and words == (base,) and not classes.is_passive(verb.text):
                return Quality((verb.text,))  # "is shut"
            return Action(words, links=links, passive=True)
        if head := _object(verb, base):
            other = self._nouns.things(head)
        one_place = () if form.past or MODALS & set(form.words) else ("does",)
        return Action(words, other, self._links(verb), one_place=one_place)

    def _being(self, verb: Word, form: _Form) -> Property:
        verb.take()
        words = (*form.words, "was" if form.past else "be") if form.words or form.past else ()
        complement = verb.first(*_COMPLEMENTS, "xcomp", "ccomp")
        if _defines_by_when(verb) and (complement := verb.first("advcl", "ccomp")):
            complement.takes("when")
        parts: list[Property] = []
        if complement and words and complement.tag[0] in "JV" and not complement.first("det"):
            parts.append(each(complement, lambda word: self._nouns.adjective(word, words)))
        elif complement and words:
            return Action(words, self._nouns.things(complement), self._links(verb))
        elif complement:
            parts.append(self._nouns.said_of(complement))
        links = self._links(verb)
        if not parts and not links:
            raise UnreadableError
        return join("and", [*parts, *[Action(words, links=links, needs_links=True)] * bool(links)])

    def _particles(self, verb: Word) -> Words:
        return tuple(word.take() for word in verb.unused("prt"))

    def _links(self, verb: Word) -> tuple[Links, ...]:
        """All that is still unused on a verb, besides its subject and object."""
        found: list[Links] = []
        for word in verb.unused():
            if word.text in classes.IDLE and not word.children:
                word.take()
            elif word.role in ("prep", "agent") or (word.role == "dative" and word.tag == "IN"):
                found.append(self._nouns.links(word))
            elif word.role == "dative":
                found.append(Link(("to",), self._nouns.things(word)))
            elif word.role in ("advmod", "acomp", "oprd") and word.tag[0] in "RJV":
                found.append(each(word, self._nouns.adverb))
            elif word.role == "oprd":
                found.append(Link(("be",), self._nouns.things(word)))
            elif word.role == "npadvmod" and not dictionary.is_adjective(word.text):
                found.append(Link(word.take_all()))
            elif word.role in CLAUSES and word.is_verb:
                marks = [
                    m.take()
                    for m in word.unused("mark", "advmod")
                    if m.role == "mark" or m.tag == "WRB"
                ]
                if {"if", "unless"} & set(marks) or (
                    word.role == "ccomp" and word.place < verb.place
                ):
                    raise UnreadableError
                usual = "to" if word.is_infinitive else "while" if word.tag == "VBG" else "that"
                named = tuple(mark for mark in marks if mark != "for") or (usual,)
                found.append(Link(named, self._nouns.things(word)))
        return tuple(found)


def _base(verb: Word) -> str:
    """Use up a verb. A word that the dictionary knows as no verb shows a wrong parse."""
    base = verb_base(verb.take())
    if base is None and dictionary.is_known(verb.text):
        raise UnreadableError
    return base or base_form(verb.text)


def _has_subject(verb: Word) -> bool:
    return bool(verb.first(*SUBJECTS, "expl"))


def _is_condition(clause: Word) -> bool:
    marks = {word.text for word in clause.unused("mark", "advmod")}
    return _has_subject(clause) and bool(marks & CONDITIONS)


def _opens(clause: Word, verb: Word) -> bool:
    """Whether the clause is a condition that stands before the verb's subject."""
    subject = verb.first(*SUBJECTS, "expl")
    opening_as = clause.phrase()[0].text == "as" and _has_subject(clause)
    return bool(subject and clause.place < subject.place and (_is_condition(clause) or opening_as))


def _condition_word(clause: Word) -> tuple[str, bool]:
    """Use up "if" or the like. Gives it, and whether "only" stands before it."""
    mark = next(w for w in clause.unused() if w.text in CONDITIONS | {"as"})
    only = mark.takes("only") or (clause.phrase()[0].text == "only" and clause.takes("only"))
    return mark.take(), bool(only)


def _follows(verb: Word, text: str, clause: Word) -> bool:
    """Whether the clause comes right after such a child of the verb."""
    start = clause.phrase()[0].place
    return any(word.text == text and word.place == start - 1 for word in verb.unused())


def _defines_by_when(verb: Word) -> bool:
    """ "Melting is when a solid becomes liquid"."""
    after = next((word for word in verb.children if word.place > verb.place), None)
    return verb.text in BE and after is not None and after.phrase()[0].text == "when"


def _converse(verb: Word, complement: Word | None) -> tuple[bool, ...]:
    """ "X is called Y" is a definition. "X is the Y" and "X is a Y that" may be."""
    if verb.first("neg", "conj") or any(word.tag == "MD" for word in verb.children):
        return (False,)
    base = verb_base(verb.text) or ""
    if _meaning(verb, base, verb.tag == "VBN", look_only=True):
        return (True, False)
    if complement and base_form(complement.text) not in classes.KINDS:
        definite = any(word.text == "the" for word in complement.children)
        mass = (
            complement.tag == "NN"
            and not complement.first("det")
            and complement.first("amod", "compound", "prep")
        )
        return (False, True) if definite or mass or complement.first("relcl", "acl") else (False,)
    return (False, True) if _defines_by_when(verb) else (False,)


def _meaning(verb: Word, base: str, passive: bool, *, look_only: bool = False) -> Word | None:
    """The Y of "means Y", "is called Y" or "is known as Y"."""
    if base not in classes.NAMING or passive == (base == "mean"):
        return None
    if not classes.NAMING[base]:
        return verb.first("oprd", "dobj", "xcomp", "ccomp")
    link = next((w for w in verb.unused("prep") if w.text == classes.NAMING[base]), None)
    meaning = link.first("pobj", "pcomp") if link else None
    if link and meaning and not look_only:
        link.take()
    return meaning


def _object(verb: Word, base: str) -> Word | None:
    """A verb's object, the same whichever way the parser took "causes air to move"."""
    head = verb.first("dobj", "attr")
    clause = next((c for c in verb.unused(*CLAUSES) if c.place > verb.place and c.is_verb), None)
    if clause is None:
        return head
    subject = clause.first(*SUBJECTS)
    if clause.is_infinitive and base in classes.RAISING:
        if head and not subject and head.phrase()[-1].place + 1 == clause.phrase()[0].place:
            head.move_to(clause, "nsubj")
            return clause
    elif clause.is_infinitive and subject and not head and not clause.first("mark"):
        subject.move_to(verb, "dobj")
        return subject
    return head or (clause if clause.role in ("xcomp", "ccomp") else None)


def _shared_object(verbs: list[Word]) -> Word | None:
    """The object of all the verbs in "lifts and carries a box"."""
    *others, last = verbs
    adjacent = others and last.place - others[0].place <= 2 * len(others)
    return last.first("dobj") if adjacent and not any(v.first("dobj") for v in others) else None
