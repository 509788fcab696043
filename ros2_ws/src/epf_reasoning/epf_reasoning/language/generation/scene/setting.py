"""Setting a proof, a failed proof or a list in its scene."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from epf_reasoning.language.english.tables import ATTRIBUTES, CAPABILITIES, UNSAID_ROLES
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.english.tokenizer import words_of
from epf_reasoning.language.generation.claims import Claim, claim_of
from epf_reasoning.language.generation.scene.identities import Identifier
from epf_reasoning.language.lexicon.identifiers import is_telling
from epf_reasoning.language.lexicon.terms import Lexicon, concluded_classes
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.expressions import OneOf
from epf_reasoning.model.iris import DIFFERENT_FROM, SAME_AS
from epf_reasoning.model.knowledge import Knowledge
from epf_reasoning.model.proofs import Context, Justification, WhyNot
from epf_reasoning.model.signature import entities, individuals_in_classes


class Scene:
    """Adds to a `Context` what only the whole knowledge base can tell.

    Wording that has not passed through here speaks no identifier.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._version: int | None = None
        self._words: dict[str, tuple[str, ...]] = {}
        """For each class and property, those of its words that the thesaurus could mistake."""
        self._concluded: frozenset[str] = frozenset()

    def justification(self, found: Justification, speaker: str | None) -> Justification:
        """With the things asked about singled out, and those that the proof could mix up."""
        steps = (step.conclusion for step in found.proof.walk())
        facts = [step for step in dict.fromkeys(steps) if isinstance(step, Fact)]
        identifier = Identifier(self._knowledge, speaker, found.fact, facts)
        things = [*_ends([found.fact]), *_unclear(identifier, facts, found.context)]
        return replace(found, context=self._completed(found.context, identifier, things))

    def why_not(self, failure: WhyNot, speaker: str | None) -> WhyNot:
        """With the things asked about singled out, and each thing that is to blame."""
        gaps = (*failure.gaps, *failure.other_barriers, *failure.unsettled)
        blamed = [f for gap in gaps for f in (gap.condition, *gap.actual) if isinstance(f, Fact)]
        facts = [*blamed, *(fact for gap in gaps for fact in (*gap.links, *gap.blocks))]
        identifier = Identifier(self._knowledge, speaker, failure.fact, facts)
        lexicon = Lexicon.of(failure.context)
        links = (claim_of(fact, lexicon) for gap in gaps for fact in gap.links)
        # With one barrier, "my gripper" is the one that comes nearest, whatever it is called.
        parts = {x.thing for x in links if x.is_link and x.phrase.noun in UNSAID_ROLES}
        culprits = [x for x in _ends(blamed) if failure.other_barriers or x not in parts]
        culprits += individuals_in_classes(blamed)
        things = [*_ends([failure.fact]), *culprits, *_unclear(identifier, facts, failure.context)]
        return replace(failure, context=self._completed(failure.context, identifier, things))

    def context(
        self,
        context: Context,
        things: Iterable[str],
        speaker: str | None,
        *,
        asked: Fact | None = None,
        stated: Collection[Fact] = (),
    ) -> Context:
        """With these things singled out, and those that `asked` names."""
        identifier = Identifier(self._knowledge, speaker, asked, stated)
        return self._completed(context, identifier, [*_ends([asked] if asked else []), *things])

    def _completed(self, context: Context, identifier: Identifier, things: list[str]) -> Context:
        for thing in things:
            identifier.identify(thing)
        words = self._own_words()
        return replace(
            context,
            identities=identifier.identities,
            words=words,
            concluded=tuple(sorted(self._concluded)),
        )

    def _own_words(self) -> tuple[str, ...]:
        knowledge = self._knowledge
        terms = [term for group in knowledge.in_use() for term in group]
        if self._version != knowledge.vocabulary_version:
            self._version, self._words = knowledge.vocabulary_version, {}
            self._concluded = concluded_classes(knowledge.schema)
            named = (term for axiom in knowledge.schema for term in entities(axiom))
            terms += (term for term in named if term not in knowledge.individuals())
        for term in terms:
            if term not in self._words:
                own = " ".join(Lexicon(knowledge.annotations(term)).words(term))
                self._words[term] = tuple(filter(thesaurus().may_mistake, words_of(own)))
        return tuple(sorted({word for words in self._words.values() for word in words}))


def _ends(facts: Iterable[Fact]) -> Iterator[str]:
    for fact in facts:
        options = fact.object.members if isinstance(fact.object, OneOf) else ()
        yield from (end for end in (*fact.ends, *options) if isinstance(end, str))


def _unclear(identifier: Identifier, facts: list[Fact], context: Context) -> list[str]:
    """The things that "a box" would not do for: look-alikes, and those with names of their own.

    A part goes by its owner, and things that are known to differ are counted.
    """
    lexicon = Lexicon.of(context)
    claims = [claim_of(fact, lexicon) for fact in facts if isinstance(fact.subject, str)]
    passed_over = {claim.thing for claim in claims if claim.is_link and _is_part(claim, identifier)}
    passed_over.update(_ends(fact for fact in facts if fact.predicate == DIFFERENT_FROM))
    nouns = {x: identifier.kind(x)[1] for x in _ends(facts) if x not in passed_over}
    counts = Counter(nouns.values())
    alike = [x for x, noun in nouns.items() if counts[noun] > 1 or is_telling(x, noun)]
    return [*alike, *_ends(fact for fact in facts if fact.predicate == SAME_AS)]


def _is_part(link: Claim, identifier: Identifier) -> bool:
    role, noun = link.phrase.noun, identifier.kind(str(link.thing))[1]
    return role in UNSAID_ROLES | ATTRIBUTES | CAPABILITIES or bool(noun and noun.endswith(role))
