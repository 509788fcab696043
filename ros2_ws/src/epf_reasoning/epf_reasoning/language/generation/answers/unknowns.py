"""Saying that something is not known, as opposed to false."""

from collections.abc import Sequence

from epf_reasoning.language.english.tables import UNSAID_ROLES
from epf_reasoning.language.english.words import indefinite, join
from epf_reasoning.language.generation.claims import claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.predicates import ANYONE, bare, with_thing
from epf_reasoning.language.generation.referring import Mention
from epf_reasoning.language.lexicon.phrases import Shape
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Atom, Fact
from epf_reasoning.model.iris import THING, TYPE
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.reasoner.rolling_up import Conditions

_SOMETHING = Variable("something")


def not_known(clause: str, speaker: str | None, link: str = "that") -> str:
    """A clause under "I don't know that", or under "whether"."""
    return join("I don't know" if speaker else "it is not known", link, clause)


def as_membership(pattern: Fact, needs: Sequence[Atom] = (), *, some_fail: bool = False) -> Fact:
    """That something fits a pattern and meets `needs`, as a fact about a class.

    `some_fail` says that things fit the pattern, so that all the needs matter, not just the kind.
    """
    if isinstance(pattern.subject, Variable):
        return Fact(pattern.subject, TYPE, Conditions([pattern, *needs]).class_of(pattern.subject))
    if not isinstance(pattern.object, Variable) or pattern.predicate == TYPE:
        return pattern
    kinds = needs if some_fail else [need for need in needs if _is_class_test(need)]
    filler = Conditions(kinds).class_of(pattern.object)
    return Fact(pattern.subject, TYPE, ex.Some(pattern.predicate, filler))


def none_known(clauses: Clauses, wanted: Fact, *, is_value: bool = False) -> str:
    """That a fact from `as_membership` is not known. `is_value` says that it asks for an amount."""
    cast, describer, cls = clauses.cast, clauses.describer, wanted.object
    unknown = not_known("", cast.speaker, "")
    if isinstance(wanted.subject, Variable) and not isinstance(cls, Literal | Variable):
        return _no_member(clauses, cls)
    subject = clauses.discourse.subject(str(wanted.subject))
    if not isinstance(cls, ex.Some) or not isinstance(cls.property, str):
        return join(unknown, "what", subject.text, "is")
    kind, phrase = cls.filler, cast.lexicon.phrase(cls.property)
    claim = claim_of(Fact(wanted.subject, cls.property, _SOMETHING), cast.lexicon)
    turned = claim.subject != wanted.subject
    measured = is_value or cast.lexicon.unit(cls.property)
    active = phrase.shape is Shape.KIND and phrase.verb != "be"
    if kind == THING and phrase.noun and measured and subject.possessive and not active:
        owned = join(subject.possessive, phrase.noun)
        return f"I don't know {owned}" if cast.speaker else f"{owned} is not known"
    if claim.phrase.verb == "can" and not (turned or measured):
        noun, rest = describer.split(kind)
        described = describer.relative(noun, rest, ANYONE)
        relative = join(described and f"{described} and", "that", subject.text)
        return _none_of(noun, join(relative, bare(phrase, subject)), cast.speaker)
    if kind != THING or phrase.shape in (Shape.HAS, Shape.OF) or turned:
        said = describer.predicate(cls, subject)
        if phrase.noun in UNSAID_ROLES and kind == THING and phrase.shape is Shape.HAS:
            said = bare(phrase, subject, indefinite(phrase.noun))
        return not_known(join(subject.text, said), cast.speaker)
    what = join("what", phrase.noun if phrase.shape is Shape.KIND else "")
    return join(unknown, what, subject.text, with_thing(phrase, subject, Mention(""), role=False))


def linked_class(fact: Fact) -> ex.Expression | None:
    """For a fact that something is linked to its subject, the class that has no known member."""
    match fact:
        case Fact(str(thing), _, ex.Some(ex.Inverse(prop), filler)):
            return ex.And((*ex.conjuncts(filler), ex.HasValue(prop, thing)))
    return None


def nothing_linked(clauses: Clauses, wanted: Fact) -> str:
    """As in "I don't know of any bed that is in it"; empty for a fact of another form."""
    if (cls := linked_class(wanted)) is None:
        return ""
    clauses.discourse.end_reference()
    return _no_member(clauses, cls)


def _no_member(clauses: Clauses, cls: ex.Expression) -> str:
    """That nothing is known to be in a class: "I don't know of any mug that is clean"."""
    cast = clauses.cast
    noun, rest = clauses.describer.split(cls)
    for each in rest:
        if isinstance(each, ex.HasValue) and isinstance(each.value, str):
            clauses.discourse.introduce(each.value)
    match rest:
        case [ex.HasValue(str(prop), str(thing))]:
            # "What is reachable by me?" is answered as "what can I reach?".
            swapped = claim_of(Fact(_SOMETHING, prop, thing), cast.lexicon)
            if swapped.subject == thing and swapped.phrase.verb == "can":
                doer = clauses.discourse.subject(thing)
                able = join("that", doer.text, bare(swapped.phrase, doer))
                return _none_of(noun, able, cast.speaker)
    return _none_of(noun, clauses.describer.relative(noun, rest, ANYONE), cast.speaker)


def _none_of(noun: str, relative: str, speaker: str | None) -> str:
    if speaker:
        return join("I don't know of", f"any {noun}" if noun else "anything", relative)
    return join("there is", f"no known {noun}" if noun else "nothing known", relative)


def _is_class_test(atom: Atom) -> bool:
    return isinstance(atom, Fact) and atom.predicate == TYPE
