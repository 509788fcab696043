"""Why a fact does not hold: what is false, with the actual values, and what is not known."""

from collections.abc import Iterable
from dataclasses import replace

from epf_reasoning.language.english.tables import ATTRIBUTES
from epf_reasoning.language.english.words import indefinite, join, listing, sentence
from epf_reasoning.language.generation.answers import failed_values
from epf_reasoning.language.generation.answers.refusal_grounds import (
    MAX_GAPS,
    condition_of,
    count_in_doubt,
    nearest_gaps,
    status_of,
)
from epf_reasoning.language.generation.answers.unknowns import none_known, not_known, nothing_linked
from epf_reasoning.language.generation.claims import Claim, claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.participants import Cast
from epf_reasoning.language.generation.referring import Discourse
from epf_reasoning.language.lexicon.terms import value_text
from epf_reasoning.model.axioms import Aggregate, Builtin, Fact, denial_of
from epf_reasoning.model.expressions import Cardinality, Some
from epf_reasoning.model.grounds import Grounds
from epf_reasoning.model.iris import DIFFERENT_FROM, TYPE
from epf_reasoning.model.proofs import Gap, WhyNot
from epf_reasoning.model.signature import individuals_in_classes
from epf_reasoning.model.speech import Detail, Sentence
from epf_reasoning.model.terms import Literal

NO_RULE = "no rule shows it"
ANOTHER_WAY = "another way is barred too"
OTHER_BARRIERS = "there are other barriers too"
OTHER_CONDITIONS = "other conditions are not met either"


class Refusal:
    """The sentences for one failed proof. It denies a conclusion only where its grounds do."""

    def __init__(self, why_not: WhyNot, grounds: Grounds, speaker: str | None) -> None:
        self._why_not, self._fact = why_not, why_not.fact
        self._speaker = speaker
        self._confirmed = {(verdict.about, verdict.status) for verdict in grounds.verdicts}
        self._gaps = nearest_gaps(why_not)[: MAX_GAPS + 1]
        self._others = why_not.other_barriers
        self._links_told: set[Fact] = set()
        self._sums_up = True
        gaps = [*self._gaps, *self._others[:1]]
        blocks = [block for gap in gaps for block in gap.blocks]
        conditions = [gap.condition for gap in gaps if isinstance(gap.condition, Fact)]
        failing = [fact for fact in (why_not.fact, *blocks, *conditions) if not fact.has_variable()]
        holding = [fact for gap in gaps for fact in (*gap.links, *gap.actual)]
        self._holding = set(holding)
        computed = [atom for gap in gaps for atom in (*gap.computed, gap.condition)]
        facts = [*holding, *failing]
        self._cast = Cast(
            why_not.fact, facts, why_not.context, speaker, {*failing}, computed=computed
        )
        for gap in self._gaps:
            counting = {
                b.subject
                for b in gap.blocks
                if isinstance(b.object, Cardinality) and b.object.count > 1
            }
            for link in map(self._claim, gap.links):
                if link.subject in counting and link.thing and self._cast.owner(link.thing):
                    self._cast.suppose_rival(link.thing)  # "one of its handles"
        self._gaps.sort(key=self._is_abstract)
        self._discourse = Discourse(self._cast)
        self._clauses = Clauses(self._discourse)
        self._denied: set[Fact] = {why_not.fact}
        self._sentences: dict[str, Sentence] = {}

    def sentences(self, detail: Detail) -> tuple[Sentence, ...]:
        """The "no" with its first reason, then the further ones, then the other ways."""
        self._sums_up = detail != "steps"
        first, *later = self._gaps or [Gap(self._fact, refuted=False)]
        self._finish(self._opening(first))
        # Beside being the wrong kind of thing, the other conditions are beside the point.
        if first.refuted and self._is_of_another_kind(first):
            return tuple(self._sentences.values())
        worded = later[: MAX_GAPS - 1] if detail != "brief" else []
        for gap in worded:
            text = self._gap(gap)
            unknown = text.startswith("I don't know")
            self._finish(text.replace("I", "I also", 1) if unknown else f"also, {text}")
        other_ways = [gap for gap in self._others if self._is_news(gap, [first, *worded])]
        if detail != "brief" and other_ways and other_ways[0] == self._others[0]:
            worded.append(other_ways.pop(0))
            self._finish(f"{ANOTHER_WAY}: {self._gap(worded[-1])}")
        unsaid = [gap for gap in (*later, *other_ways) if self._is_news(gap, [first, *worded])]
        if any(gap.refuted for gap in unsaid):
            self._finish(OTHER_BARRIERS)
        elif unsaid and detail != "brief":
            self._finish(OTHER_CONDITIONS)
        return tuple(self._sentences.values())

    def _opening(self, first: Gap) -> str:
        """A flat "no", or that the fact is not known; then the first reason."""
        is_invalid = any(map(failed_values.is_invalid, first.actual))
        if first.condition == self._fact and not is_invalid:
            return self._reason(first)
        if status_of(self._why_not) == "barred":
            denial = self._clauses.single(self._claim(self._fact, negated=True))
            return f"{denial}: {self._gap(first)}"
        doubt = not_known(self._clauses.single(self._claim(self._fact)), self._speaker, "whether")
        aside = f", but {NO_RULE}" if self._why_not.status == "barred" else ""
        return f"{doubt}{aside}: {self._gap(first)}"

    def _finish(self, text: str) -> None:
        states = tuple(atom for atom in self._discourse.end_sentence() if atom in self._holding)
        self._sentences.setdefault(text, Sentence(sentence(text), states))

    def _is_news(self, gap: Gap, worded: list[Gap]) -> bool:
        """Whether a gap would tell the listener something that those worded have not."""
        if any(condition_of(gap) == condition_of(each) for each in worded) and not gap.actual:
            return False
        told = {fact for each in worded for fact in (*each.links, *each.actual)}
        return gap not in worded and not (gap.actual and told.issuperset(gap.actual))

    def _is_abstract(self, gap: Gap) -> bool:
        """Whether a gap is the lack of a disposition or the like, which tells a listener least."""
        condition = gap.condition
        if not isinstance(condition, Fact) or gap.refuted or not condition.has_variable():
            return False
        return condition.predicate != TYPE and self._claim(condition).phrase.noun in ATTRIBUTES

    def _is_of_another_kind(self, gap: Gap) -> bool:
        facts = (gap.condition, *gap.actual)
        classes = all(isinstance(fact, Fact) and fact.predicate == TYPE for fact in facts)
        return classes and bool(gap.actual) and not gap.blocks

    def _gap(self, gap: Gap) -> str:
        """A gap; what is false comes after the outermost conclusion that fails with it."""
        named = {self._fact.subject, self._fact.object}
        named.update(end for link in gap.links for end in (link.subject, link.object))
        blocks = (b for b in gap.blocks if (b, "barred") in self._confirmed and b.subject in named)
        block = next(blocks, None) if gap.refuted else None
        wanted = self._fact.object
        if isinstance(wanted, Some) and block and block.object == wanted.filler:
            block = None
        if block is None or block in self._denied:
            return self._reason(gap)
        self._denied.add(block)
        lead = self._way(replace(gap, links=self._links_to(block, gap)))
        link = self._cast.defining_link(self._claim(block))
        denial = self._clauses.single(self._claim(link.fact if link else block, negated=True))
        return ", and ".join([*lead, f"{denial}, because {self._reason(gap)}"])

    def _links_to(self, block: Fact, gap: Gap) -> tuple[Fact, ...]:
        """The links that say why a conclusion is needed. They are no reason for its failing."""
        asked = {self._fact.subject, self._fact.object}
        if isinstance(gap.condition, Aggregate) and block.subject not in asked:
            reaching = [at for at, x in enumerate(gap.links) if block.subject in x[::2]]
            return gap.links[: reaching[0] + 1] if reaching else ()
        needed = {block.object} - asked
        return tuple(x for x in gap.links if x.subject == self._fact.object and x.object in needed)

    def _reason(self, gap: Gap) -> str:
        way = [] if count_in_doubt(gap) else self._way(gap)
        if not (gap.refuted or self._speaker):  # never "it is not known that it ..."
            self._discourse.end_reference()
        condition = gap.condition
        ends = condition.ends if isinstance(condition, Fact) and condition.predicate != TYPE else ()
        for thing in (*ends, *individuals_in_classes(condition)):  # "the officer": one is meant
            if isinstance(thing, str) and not self._cast.owner(thing):
                self._discourse.introduce(thing)
        if invalid := next(filter(failed_values.is_invalid, gap.actual), None):
            said = failed_values.invalid_value(self._clauses, invalid)
        elif isinstance(condition, Aggregate) and condition.function == "absent" and gap.actual:
            said = self._present(gap)
        elif not isinstance(condition, Fact) or isinstance(condition.subject, Literal):
            said = failed_values.failed_calculation(self._clauses, gap, self._fact, self._sums_up)
        elif condition.has_variable():
            way += self._say(gap.actual)
            wanted = condition_of(gap)
            assert isinstance(wanted, Fact)
            is_value = any(isinstance(need, Builtin) for need in gap.needs)
            said = none_known(self._clauses, wanted, is_value=is_value)
        elif gap.refuted:
            said = self._false(condition, gap)
        else:
            said = self._unknown(condition, gap)
        return ", ".join([*way, said if ", and " in said or not way else f"and {said}"])

    def _way(self, gap: Gap) -> list[str]:
        """The links that lead to the condition, but for those that a possessive will state."""
        told = {*gap.actual, *self._links_told}
        claims = [self._claim(link) for link in gap.links if link not in told]
        claims = [claim for claim in claims if not self._name_says(claim)]
        self._links_told.update(gap.links)
        key = self._discourse.key
        owned = {key(link) for c in claims if (link := self._cast.owner(c.thing or ""))}
        blocked = {block.subject for block in gap.blocks} - {self._fact.subject}
        claims = [c for c in claims if not (c.is_link and c.thing in blocked)]
        fresh = [c for c in claims if key(c) not in owned and key(c) not in self._discourse.said]
        if not any(claim.subject == self._speaker for claim in fresh[1:]):
            return self._clauses.several(fresh)
        said = []
        for claim in fresh:  # after "I", an "it" could be any of the things before
            self._discourse.end_reference()
            said += self._clauses.several([claim])
        return said

    def _name_says(self, claim: Claim) -> bool:
        """Whether a link only says that "account A1" is an account of the one asked about."""
        thing = claim.thing
        if not (thing and claim.is_link and self._cast.name(thing)):
            return False
        is_own = claim.subject == self._fact.subject
        return is_own and claim.phrase.noun in self._cast.called(thing).split()

    def _false(self, condition: Fact, gap: Gap) -> str:
        denial = self._claim(condition, negated=True)
        actual = [self._claim(fact) for fact in gap.actual]
        if not actual:
            told = "I was told that" if self._speaker else "it is given that"
            given = (denial_of(condition), "holds") in self._confirmed
            return join(told if given else "", self._clauses.single(denial))
        if any(self._discourse.key(claim) == self._discourse.key(denial) for claim in actual):
            return self._clauses.single(denial)
        instead = actual[0]
        other_value = len(actual) == 1 and instead.fact[:2] == condition[:2]
        if other_value and isinstance(condition.object, Literal):
            wanted = value_text(condition.object, self._cast.lexicon.unit(condition.predicate))
            return f"{self._clauses.single(instead)}, not {wanted}"
        if condition.predicate == TYPE and all(map(self._cast.naming_says, actual)):
            subject = self._discourse.subject(denial.subject)
            kind = self._clauses.predicate(instead, subject)
            if subject.text.endswith(self._cast.called(denial.subject)):
                return join(subject.text, self._clauses.predicate(denial, subject))
            return f"{subject.text} {kind}, so {self._clauses.single(denial)}"
        said = self._clauses.several(actual)
        return ", so ".join(filter(None, [listing(said), self._clauses.single(denial)]))

    def _unknown(self, condition: Fact, gap: Gap) -> str:
        if counted := count_in_doubt(gap):
            needed = not_known(self._clauses.single(self._claim(counted)), self._speaker)
            pair = "the two" if getattr(counted.object, "count", 0) == 2 else "two of them"
            return f"{needed}, because {pair} may be one and the same"
        if none_linked := nothing_linked(self._clauses, condition):
            return none_linked
        link = "whether" if condition == self._fact else "that"
        unknown = not_known(self._clauses.single(self._claim(condition)), self._speaker, link)
        telling = list(filter(self._is_telling, gap.actual))
        known = "" if condition.predicate == DIFFERENT_FROM else listing(self._say(telling))
        return f"{unknown}, only that {known}" if known else unknown

    def _is_telling(self, fact: Fact) -> bool:
        """Whether a fact is more than "it is near itself" or "the jar's lid is part of the jar"."""
        in_names = (each[::2] for one in self._why_not.context.identities for each in one.facts)
        return fact.subject != fact.object and fact[::2] not in in_names

    def _present(self, gap: Gap) -> str:
        """What is there, where a rule wants nothing to be: "a bed is in it"."""
        if said := listing(self._say(gap.actual)):
            return said
        return f"there is {indefinite(self._cast.called(str(gap.actual[0].subject)) or 'thing')}"

    def _say(self, facts: Iterable[Fact]) -> list[str]:
        return self._clauses.several([self._claim(fact) for fact in facts])

    def _claim(self, fact: Fact, *, negated: bool = False) -> Claim:
        return claim_of(fact, self._cast.lexicon, negated=negated)
