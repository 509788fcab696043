"""Who is who in an answer: the noun, name, owner and pronoun of each individual."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import EMPTY_NOUNS, UNSAID_ROLES, word_set
from epf_reasoning.language.english.words import head, join, name_words, split_name
from epf_reasoning.language.generation.claims import Claim, claim_of
from epf_reasoning.language.lexicon.phrases import Shape, is_quality
from epf_reasoning.language.lexicon.terms import Lexicon, Name, is_person
from epf_reasoning.model.axioms import Atom, Axiom, EquivalentClasses, Fact, Rule, SubClassOf
from epf_reasoning.model.iris import NOTHING, OWL, THING
from epf_reasoning.model.proofs import Context
from epf_reasoning.model.signature import entities, literals
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.traversal import reached

GENERAL_NOUNS = EMPTY_NOUNS | word_set("agent person human robot")
"""Classes so wide that belonging to one is never the point."""

_KINDS_OF_AGENT = GENERAL_NOUNS | word_set(
    "animal machine android drone humanoid organization organisation company group software"
)
_AGENTIVE = ("er", "or", "ist", "ian", "ee", "ant", "ent", "man")
_NO_NOUN = (THING, NOTHING, OWL + "NamedIndividual")
_MAX_OWNERS = 2
"""How long a run of possessives gets: "my arm's gripper"."""


class Cast:
    """The individuals of some facts.

    `topic` is the fact asked about. A fact in `concluded` is one that the answer argues for, so it
    cannot be taken for granted in naming: never "the low battery is a low battery". `computed`
    holds the comparisons and calculations, whose values no rounding may run together.
    """

    def __init__(
        self,
        topic: Fact,
        facts: Iterable[Fact],
        context: Context,
        speaker: str | None,
        concluded: Collection[Fact] = (),
        axioms: Collection[Axiom] = (),
        computed: Iterable[Atom] = (),
    ) -> None:
        facts = list(facts)
        self.lexicon = Lexicon.of(context, axioms, literals((topic, *facts, *computed)))
        self.speaker = speaker
        self.topic = claim_of(topic, self.lexicon)
        self._concluded = concluded
        self.claims = [
            claim_of(fact, self.lexicon)
            for fact in dict.fromkeys(facts)
            if not isinstance(fact.subject, Literal)
        ]
        self._parents: dict[str, list[str]] = {}
        self._axioms = axioms
        for axiom in axioms:
            match axiom:
                case SubClassOf(str(sub), str(sup)) | EquivalentClasses(str(sub), str(sup)):
                    self._parents.setdefault(sub, []).append(sup)
        self._classes: dict[str, dict[str, Fact]] = {}
        self._mentions: dict[str, list[Claim]] = {}
        for claim in (*(claim_of(fact, self.lexicon) for fact in context.classes), *self.claims):
            if isinstance(claim.expression, str) and claim.expression not in _NO_NOUN:
                self._classes.setdefault(claim.subject, {})[claim.expression] = claim.fact
            elif claim.thing and claim.thing != claim.subject:
                self._mentions.setdefault(claim.thing, []).append(claim)
        self._pronouns: dict[str, str] = {}
        self._above: dict[str, set[str]] = {}
        self._best: dict[str, str | None] = {}
        self._nouns: dict[str, str] = {}
        self._names: dict[str, Name | None] = {}
        self._owners: dict[str, Claim] = {}
        for claim in self.claims:
            if claim.thing and self._can_own(claim):
                self._owners.setdefault(claim.thing, claim)
        everyone = {x for c in (self.topic, *self.claims) for x in (c.subject, c.thing) if x}
        self._heads = Counter(head(self.called(thing)) for thing in everyone)
        self._counts = Counter(map(self.description, everyone - {speaker or ""}))

    def name(self, thing: str) -> Name | None:
        """What its label calls it."""
        if thing not in self._names:
            nouns = map(self.lexicon.noun, self._classes.get(thing, ()))
            self._names[thing] = self.lexicon.name(thing, nouns) or self._as_value(thing)
        return self._names[thing]

    def has_label(self, thing: str) -> bool:
        """Whether its name is its own, and not a description of it."""
        return bool(self.name(thing)) and thing not in self.lexicon.identities

    def noun(self, thing: str) -> str:
        """What kind of thing it is, by its best class or its role; empty if nothing says."""
        if thing not in self._nouns:
            self._nouns[thing] = self._choose_noun(thing)
        return self._nouns[thing]

    def called(self, thing: str) -> str:
        """Its label, or else its noun."""
        name = self.name(thing)
        return name.text if name else self.noun(thing)

    def for_short(self, thing: str) -> str:
        """What it is called once introduced: "the Tiago agent" becomes "the agent"."""
        called, own = self.called(thing), self._best_class(thing)
        if (name := self.name(thing)) and name.short:
            return name.short if self._heads[head(called)] == 1 else called
        in_question = (c for c, f in self._classes.get(thing, {}).items() if f in self._concluded)
        if not self.name(thing) and called in map(self.lexicon.noun, in_question):
            return head(called)  # not "it has a safe lid, because its safe lid is locked"
        if self.name(thing) or not own or called == self.lexicon.noun(own):
            return called
        short = called.removeprefix(self.lexicon.noun(own).capitalize() + " ")
        return short if short in GENERAL_NOUNS and self._heads[short] == 1 else called

    def is_proper(self, thing: str) -> bool:
        """Whether it goes by a proper name, or is the speaker."""
        name = self.name(thing)
        return thing == self.speaker or bool(name and name.proper)

    def owner(self, thing: str) -> Claim | None:
        """The claim that a possessive states in naming it: "the mug's handle"."""
        return self._owners.get(thing)

    def description(self, thing: str) -> Hashable:
        """Equal for two individuals that would be called the same."""
        link = self.owner(thing)
        return self.called(thing), link and link.subject

    def has_rival(self, thing: str) -> bool:
        """Whether another individual would be called the same."""
        return self._counts[self.description(thing)] > 1

    def suppose_rival(self, thing: str) -> None:
        """Note that there is another like it, which the answer does not mention."""
        self._counts[self.description(thing)] += 1

    def is_person(self, thing: str) -> bool:
        """Whether one of its classes is a class of people."""
        return any(is_person(self.lexicon.noun(c)) for c in self._classes.get(thing, ()))

    def pronoun(self, thing: str) -> str:
        """it, they, she or he; empty for a person whose sex is not known."""
        if thing not in self._pronouns:
            self._pronouns[thing] = self._choose_pronoun(thing)
        return self._pronouns[thing]

    def _choose_pronoun(self, thing: str) -> str:
        nouns = [self.lexicon.noun(c) for c in self._classes.get(thing, ())]
        sexes = {dictionary.gender(head(noun)) for noun in (*nouns, self.noun(thing))} & {"m", "f"}
        if len(sexes) == 1:
            return "she" if sexes == {"f"} else "he"
        if self.is_person(thing) or is_person(self.noun(thing)):
            return ""
        if self.is_proper(thing) and self.has_label(thing):
            may_be_person = not self.noun(thing) or self.noun(thing).endswith(_AGENTIVE)
            return "" if may_be_person else "it"
        if self.is_proper(thing):
            return "it" if self.noun(thing) or not self.called(thing).isalpha() else ""
        return "they" if dictionary.is_plural(head(self.called(thing))) else "it"

    def naming_says(self, claim: Claim) -> bool:
        """Whether calling the subject by its name already says this of it."""
        if not isinstance(claim.expression, str) or claim.negated or claim.subject == self.speaker:
            return False
        called, noun = self.called(claim.subject), self.lexicon.noun(claim.expression)
        if self.is_proper(claim.subject):
            return called.lower().startswith(f"{noun} ") or called.endswith(f"'s {noun}")
        called = (name.short or called) if (name := self.name(claim.subject)) else called
        return f" {called}".endswith(f" {noun}") or called == self._specific(claim.expression)

    def follows_from_noun(self, claim: Claim) -> bool:
        """Whether everything that is called by the subject's noun is in the claim's class."""
        own = self._best_class(claim.subject)
        return own is not None and claim.expression in self._ancestors(own)

    def fills(self, thing: str, role: str) -> bool:
        """Whether saying the role adds nothing to the thing's name: a gripper, as a component."""
        called = self.called(thing)
        if role in UNSAID_ROLES or called.endswith(role) or called.startswith(f"{role} "):
            return True
        own = None if self.is_proper(thing) else self._best_class(thing)
        return own is not None and role in map(self.lexicon.noun, self._ancestors(own))

    def defining_link(self, claim: Claim) -> Claim | None:
        """The link with which a concluded class is said at once: "I have a grasping capability"."""
        link = self.owner(claim.subject)
        if not link or not isinstance(claim.expression, str) or self.name(claim.subject):
            return None
        return link if self.lexicon.noun(claim.expression) == self.noun(claim.subject) else None

    @cached_property
    def _constants(self) -> set[str]:
        general = (a for a in self._axioms if isinstance(a, Rule | SubClassOf | EquivalentClasses))
        return {name for axiom in general for name in entities(axiom)}

    def _as_value(self, thing: str) -> Name | None:
        """The word for an individual that is vocabulary, like a class: `red`, `High`, `Wood`.

        That is one that an axiom or a rule names, or an adjective that is some attribute's value.
        """
        own = local_name(thing)
        words = name_words(own)
        if not (words and own.replace("_", "").isalpha()) or thing.startswith("_:"):
            return None
        roles = [
            c.phrase.noun for c in self._mentions.get(thing, ()) if c.phrase.shape is Shape.HAS
        ]
        if len(words) == 1 and is_quality(words) and set(roles) - UNSAID_ROLES:
            return Name(words[0], proper=True)
        if thing == self.speaker or thing not in self._constants:
            return None
        if join(*words) in map(self.lexicon.noun, self._classes.get(thing, ())):
            return None
        common = all(dictionary.is_known(word) for word in words) and not self.is_person(thing)
        if not common:
            return Name(join(*split_name(own)), proper=True) if own[0].isupper() else None
        uncounted = dictionary.may_be_mass(words[-1]) or is_quality(words)
        return Name(join(*words), proper=uncounted)

    def _can_own(self, claim: Claim) -> bool:
        thing = claim.thing
        if not (thing and claim.is_link) or claim.fact in self._concluded or self.is_proper(thing):
            return False
        if {claim.subject, thing} == {self.topic.subject, self.topic.thing}:
            return False
        if any(c.is_link and c.subject == thing for c in self._mentions.get(claim.subject, ())):
            return False
        owners = [claim.subject]
        while link := self._owners.get(owners[-1]):
            owners.append(link.subject)
        fits = bool(self.called(thing)) and self.fills(thing, claim.phrase.noun)
        return fits and thing not in owners and len(owners) <= _MAX_OWNERS

    def _choose_noun(self, thing: str) -> str:
        own = self._best_class(thing)
        noun = self._specific(own) if own else ""
        nouns = [self.lexicon.noun(c) for c, f in self._classes.get(thing, {}).items()
                 if f in self._concluded and not self.lexicon.is_quality(c)]  # fmt: skip
        mentions = self._mentions.get(thing, ())
        linked = [c.phrase.noun for c in mentions if c.is_link and c.fact not in self._concluded]
        for concluded in nouns:
            narrows = not noun or head(noun) == head(concluded)
            if narrows and " " in concluded and head(concluded) in map(head, linked):
                return concluded
        asked = thing in (self.topic.subject, self.topic.thing)
        for claim in sorted(mentions, key=lambda claim: -len(claim.phrase.noun)):
            role = "" if claim.phrase.shape is Shape.OF else claim.phrase.noun
            if (
                not role
                or (asked and role in nouns)
                or (noun and (asked or claim.fact in self._concluded))
            ):
                continue
            if claim.is_link and (claim.fact in self._concluded or claim.fact == self.topic.fact):
                continue
            stands_in = claim.is_link and noun in GENERAL_NOUNS and role not in UNSAID_ROLES
            if not noun or stands_in or role.endswith(f" {noun}"):
                return dictionary.singular(role) if dictionary.is_plural(role) else role
        if noun:
            return noun
        if self.is_person(thing) and "person" not in nouns:
            return "person"
        return next((head(each) for each in nouns if " " in each), "")

    def _best_class(self, thing: str) -> str | None:
        """The most specific class that is a noun and is not in question."""
        if thing not in self._best:
            self._best[thing] = self._choose_class(thing)
        return self._best[thing]

    def _choose_class(self, thing: str) -> str | None:
        usable = [
            cls
            for cls, fact in self._classes.get(thing, {}).items()
            if fact not in self._concluded and not self.lexicon.is_quality(cls)
        ]
        wider = self._reached(above for cls in usable for above in self._parents.get(cls, ()))

        def vagueness(cls: str) -> tuple[bool, bool, bool]:
            noun = self.lexicon.noun(cls)
            described = " " in noun and is_quality(noun.split()[:1]) and cls not in self._parents
            return cls in wider, noun in EMPTY_NOUNS, described

        return min(usable, key=vagueness, default=None)

    def _specific(self, cls: str) -> str:
        """A class's noun; a make or model is followed by what it is: "Kinect V2 camera"."""
        noun = self.lexicon.noun(cls)
        wider = next((self.lexicon.noun(above) for above in self._parents.get(cls, ())), "")
        if not wider or wider in EMPTY_NOUNS or noun.endswith(wider):
            return noun
        if any(map(str.isdigit, head(noun))) and head(wider).isalpha() and not noun.islower():
            return join(noun, wider)
        make = wider in ("agent", "robot") and " " not in noun and noun not in _KINDS_OF_AGENT
        return join(noun.capitalize(), wider) if make and not is_person(noun) else noun

    def _ancestors(self, cls: str) -> set[str]:
        if cls not in self._above:
            self._above[cls] = self._reached([cls])
        return self._above[cls]

    def _reached(self, classes: Iterable[str]) -> set[str]:
        """These classes, and all that are above them."""
        return set(reached(classes, lambda cls: self._parents.get(cls, ())))
