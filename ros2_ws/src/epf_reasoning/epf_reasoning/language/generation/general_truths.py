"""General truths: the axioms that a listener needs to hear to follow a step."""

from dataclasses import replace

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.words import head, indefinite, join, listing, plural
from epf_reasoning.language.generation.predicates import (
    ANYONE,
    SEVERAL,
    Describer,
    bare,
    with_thing,
)
from epf_reasoning.language.generation.referring import Mention
from epf_reasoning.language.lexicon.phrases import Phrase, Shape, converse
from epf_reasoning.language.lexicon.restrictions import is_data
from epf_reasoning.language.lexicon.terms import Lexicon, phrase_of
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.iris import NOTHING, THING


class Laws:
    """Words axioms about classes and properties."""

    def __init__(self, lexicon: Lexicon, describer: Describer | None = None) -> None:
        """With no describer from a running answer, things are called by their names."""
        self._lexicon = lexicon
        self._describer = describer or Describer(
            lexicon, lambda thing: Mention(" ".join(lexicon.words(thing)))
        )

    def clause(self, axiom: ax.Axiom, *, yes_or_no: bool = False) -> str:
        """The axiom as a clause; empty if the facts that it joins speak for themselves.

        `yes_or_no` says that the axiom's property has boolean values.
        """
        match axiom:
            case ax.SubClassOf(sub, sup):
                return self._every(sub, sup)
            case ax.DisjointClasses((first, second)):
                return self._never_both(first, second)
            case ax.Domain(prop, domain):
                if yes_or_no and isinstance(prop, str):
                    state = self._lexicon.state(prop)
                    either = join(bare(state, ANYONE), "or", bare(state, ANYONE, negated=True))
                    return f"anything that {either} {self._describer.predicate(domain, ANYONE)}"
                return self._every(ex.Some(prop, THING), domain)
            case ax.Range(prop, values):
                return self._range(prop, values)
            case ax.Characteristic(prop, trait):
                return self._trait(prop, trait, yes_or_no)
            case ax.HasKey(owner, properties):
                noun, rest = self._describer.split(owner)
                things = join(
                    plural(noun or "thing"), self._describer.relative(noun, rest, SEVERAL)
                )
                shared = [self._same(prop) for prop in properties]
                return f"no two {things} {listing(shared)}"
            case ax.DisjointProperties((one, other)):
                same = Mention("that same thing")
                first_, second_ = self._to(one, Mention("something")), self._to(other, same)
                return f"nothing that {first_} also {second_}"
        return ""

    def _every(self, sub: ex.Expression, sup: ex.Expression) -> str:
        noun, rest = self._describer.split(sub)
        if isinstance(sup, str) and not rest and noun == self._lexicon.noun(sup):
            return ""
        denied = isinstance(sup, ex.Not)
        relative = self._describer.relative(noun, rest, ANYONE)
        if noun:
            each = "all" if dictionary.is_mass(head(noun)) else "every"
            subject = join("no" if denied or sup == NOTHING else each, noun, relative)
        elif denied or sup == NOTHING:
            subject = join("nothing", relative)
        else:
            subject = join("anything", relative) if relative else "everything"
        said = sup.operand if isinstance(sup, ex.Not) else THING if sup == NOTHING else sup
        return join(subject, self._describer.predicate(said, ANYONE))

    def _never_both(self, first: ex.Expression, second: ex.Expression) -> str:
        one, other = (self._describer.predicate(cls, ANYONE) for cls in (first, second))
        if one == other:
            return "the two classes of that name share no member"
        if one.startswith("is ") and other.startswith("is "):
            return f"nothing is both {one[3:]} and {other[3:]}"
        return f"nothing that {one} also {other}"

    def _range(self, prop: ex.Property, values: ex.Expression) -> str:
        phrase = phrase_of(prop, self._lexicon)
        said = self._describer.predicate(values, ANYONE)
        if is_data(values) and isinstance(prop, str):
            said = f"is {self._describer.noun_phrase(values, self._lexicon.unit(prop))}"
        if phrase.shape is Shape.HAS or (phrase.noun and is_data(values)):
            return "" if said == f"is {indefinite(phrase.noun)}" else f"every {phrase.noun} {said}"
        return join("whatever something", self._to(prop, Mention("")).strip(), said)

    def _trait(self, prop: ex.Property, trait: ax.Trait, yes_or_no: bool) -> str:
        phrase = phrase_of(prop, self._lexicon)
        oneself = self._describer.predicate(ex.HasSelf(prop), ANYONE)
        if trait == "Functional" and yes_or_no:
            return "both can't be true"
        if trait == "Functional":
            if phrase.shape is Shape.PLAIN and phrase.noun:
                phrase = Phrase("have", noun=phrase.noun, shape=Shape.HAS)
            noun = phrase.noun if phrase.shape in (Shape.HAS, Shape.KIND) else "thing"
            many = Mention(f"more than one {noun}")
            return f"nothing {with_thing(phrase, ANYONE, many, role=False)}"
        if trait == "InverseFunctional":
            return f"no two things {self._same(prop)}"
        if trait == "Asymmetric":
            other = Mention("each other", "each other's")
            return f"no two things {with_thing(phrase, SEVERAL, other, role=True)}"
        return {"Reflexive": f"everything {oneself}", "Irreflexive": f"nothing {oneself}"}.get(
            trait, ""
        )

    def _same(self, prop: ex.Property) -> str:
        phrase = phrase_of(prop, self._lexicon)
        if phrase.shape is Shape.OF and converse(phrase):
            phrase = replace(phrase, noun=plural(phrase.noun))
        noun = phrase.noun if phrase.shape in (Shape.HAS, Shape.KIND) else "thing"
        return with_thing(phrase, SEVERAL, Mention(f"the same {noun}"), role=False)

    def _to(self, prop: ex.Property, thing: Mention) -> str:
        return with_thing(phrase_of(prop, self._lexicon), ANYONE, thing, role=bool(thing.text))
