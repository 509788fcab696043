"""Planning an explanation: which conclusions get a sentence, and in what order."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from epf_reasoning.language.english.tables import UNSAID_ROLES
from epf_reasoning.language.english.words import head, indefinite, join_clauses, listing, sentence
from epf_reasoning.language.generation.chains import Chain, chain_of
from epf_reasoning.language.generation.claims import Claim, claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.general_truths import Laws
from epf_reasoning.language.generation.measures import Measures
from epf_reasoning.language.generation.participants import GENERAL_NOUNS, Cast
from epf_reasoning.language.generation.reasons import (
    Grounds,
    class_of,
    grounds_of,
    in_question,
    is_argued,
    source_of,
)
from epf_reasoning.language.generation.referring import Discourse
from epf_reasoning.language.generation.sources import reported
from epf_reasoning.language.generation.totals import MAX_MEMBERS
from epf_reasoning.model import axioms as ax
from epf_reasoning.model import expressions as ex
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.iris import NOTHING
from epf_reasoning.model.proofs import Justification, Proof, Step
from epf_reasoning.model.speech import Detail, Sentence
from epf_reasoning.model.terms import Literal
from epf_reasoning.model.values import boolean

_CLAIMS_IN_A_SENTENCE = 8
_WORDS_BEFORE_A_BREAK = 14
"""After reasons this long, a comparison begins a new sentence."""
_REASONS_AFTER_BECAUSE = 4
"""With more reasons than this, the conclusion stands alone and they follow it."""


@dataclass(slots=True)
class _Reasons:
    """The grounds of a conclusion, as they will be said."""

    claims: list[Claim]
    measures: Measures
    laws: list[str]
    argued: dict[Claim, Proof] = field(default_factory=dict)
    """The claims that get a sentence of their own."""
    chain: Chain | None = None
    """The steps that are summed up, if the claims are a chain's ends."""

    def __len__(self) -> int:
        return len(self.claims) + len(self.measures) + len(self.laws)


class Explanation:
    """The sentences for one justification."""

    def __init__(self, justification: Justification, speaker: str | None) -> None:
        self._root = justification.proof
        self._speaker = speaker
        self._reports = justification.context.reports
        self._sums_up = True
        atoms = [step.conclusion for step in self._root.walk()]
        facts = [atom for atom in atoms if isinstance(atom, Fact)]
        concluded = in_question(self._root)
        if source_of(self._root).step is not Step.ASSERTED:
            concluded.add(justification.fact)
        self._cast = Cast(
            justification.fact, facts, justification.context, speaker, concluded,
            justification.axioms, [atom for atom in atoms if not isinstance(atom, Fact)],
        )  # fmt: skip
        self._discourse = Discourse(self._cast)
        self._clauses = Clauses(self._discourse)
        self._laws = Laws(self._cast.lexicon, self._clauses.describer)
        self._explained: set[Hashable] = set()
        self._sentences: list[Sentence] = []

    def sentences(self, detail: Detail) -> tuple[Sentence, ...]:
        """The conclusion, then its reasons, then theirs."""
        root, self._sums_up = self._root, detail != "steps"
        conclusion = self._conclusion(root)
        reasons = self._reasons(root, conclusion)
        if witness := self._witness(root, reasons):
            conclusion = self._conclusion(witness)
            reasons = self._reasons(witness, conclusion)
        if not reasons:
            self._finish(self._opening(root, conclusion))
            self._finish(self._on_authority(root))
        elif detail == "brief":
            self._because(self._opening(root, conclusion), reasons)
        elif class_of(root) != NOTHING and self._is_long(reasons):
            self._finish(self._opening(root, conclusion))
            self._one_by_one(reasons)
        else:
            self._because(self._opening(root, conclusion), reasons)
            self._explain(reasons.argued.values())
        return tuple(self._sentences)

    def _witness(self, root: Proof, reasons: _Reasons) -> Proof | None:
        """The step whose conclusion is worded just as "has some C" is, if there is one."""
        cls = class_of(root)
        if not isinstance(cls, ex.Some) or len(reasons) != 1:
            return None
        defined = (step for claim, step in reasons.argued.items() if claim.is_link)
        return next((step for step in defined if class_of(step) == cls.filler), None)

    def _opening(self, root: Proof, conclusion: Claim) -> str:
        self._discourse.state_atoms([root.conclusion])
        if class_of(root) != NOTHING:
            return self._clauses.single(conclusion)
        return "what I was told is contradictory" if self._speaker else _CONTRADICTORY

    def _on_authority(self, root: Proof) -> str:
        """Why a conclusion with no reasons to give holds."""
        source = source_of(root)
        if isinstance(source.axiom, ax.Rule):
            return "a rule says so"
        if source.step in (Step.COMPUTED, Step.MEMBERSHIP) and not source.premises:
            different = self._cast.topic.phrase.words == "different from"
            return "different names mean different things" if different else "that is always so"
        if root.step is not Step.ASSERTED:
            return f"that follows from {'what I was told' if self._speaker else 'the given facts'}"
        if report := next((each for each in self._reports if each.fact == root.conclusion), None):
            return reported(report)
        return "I was told so" if self._speaker else "that is a given fact"

    def _is_long(self, reasons: _Reasons) -> bool:
        leaves = [claim for claim in reasons.claims if claim not in reasons.measures.claims]
        count = len({claim.subject for claim in leaves}) + len(reasons.measures)
        weighty = len(reasons.argued) > 1 or (reasons.argued and reasons.measures)
        return bool(weighty or count > _REASONS_AFTER_BECAUSE) and not (
            reasons.laws or reasons.chain
        )

    def _one_by_one(self, reasons: _Reasons) -> None:
        """Each reason as a sentence, in the order of the rule's body."""
        compared = reasons.measures.claims
        run: list[Claim] = []
        for claim in reasons.claims:
            if claim in reasons.argued:
                self._plain(run, later=[claim.subject])
                run = []
                self._explain([reasons.argued[claim]])
            elif claim not in compared:
                run.append(claim)
        self._plain(run, later=[claim.subject for claim in compared])
        for part in reasons.measures.parts():
            self._finish(reasons.measures.clause(part))

    def _plain(self, claims: list[Claim], later: list[str]) -> None:
        fresh = [
            claim for claim in claims if self._discourse.key(claim) not in self._discourse.said
        ]
        for chunk in _chunks(fresh):
            if clauses := self._clauses.several(chunk, later):
                self._finish(join_clauses(clauses))

    def _explain(self, proofs: Iterable[Proof]) -> None:
        """A sentence for each conclusion, followed by those for its own reasons."""
        stack = list(proofs)[::-1]
        while stack:
            proof = stack.pop()
            conclusion = self._conclusion(proof)
            key = (self._discourse.key(conclusion), class_of(proof))
            if key in self._explained:
                continue
            self._explained.add(key)
            reasons = self._reasons(proof, conclusion)
            if reasons:
                self._because(self._clauses.single(conclusion), reasons)
                stack += list(reasons.argued.values())[::-1]
            elif self._discourse.key(conclusion) not in self._discourse.said:
                self._finish(self._clauses.single(conclusion))

    def _because(self, opening: str, reasons: _Reasons) -> None:
        """`opening, because ...`; what one sentence cannot hold follows after "Also"."""
        measures = reasons.measures
        compared = measures.claims
        later = [claim.subject for claim in compared]
        lead = f"{opening}, because"
        clauses: list[str] = []
        plain, parts = (
            [claim for claim in reasons.claims if claim not in compared],
            measures.parts(),
        )
        ending = None
        if len(parts) == 1 and isinstance(last := parts[0], Claim) and self._joins(last, plain):
            plain, ending, parts = [*plain, last], (last, partial(measures.ending, last)), []
        for chunk in _chunks(plain):
            if clauses:
                self._finish(f"{lead} {join_clauses(clauses)}")
                lead = "also,"
            clauses = self._clauses.several(chunk, later, ending)
        for part in parts:
            allowed = _WORDS_BEFORE_A_BREAK * (1 if isinstance(part, Claim) else 2)
            if sum(len(clause.split()) for clause in clauses) > allowed:
                self._finish(f"{lead} {join_clauses(clauses)}")
                lead, clauses = "also,", []
            clauses.append(measures.clause(part))
        clauses += reasons.laws
        if reasons.chain and clauses:
            clauses[-1] += f", and {self._untold(reasons.chain)}"
            self._finish(f"{lead} {', '.join(clauses)}")
            return
        self._finish(f"{lead} {join_clauses(clauses)}" if clauses else opening)

    def _untold(self, chain: Chain) -> str:
        """What stands for the middle of a chain; its stops are told if they have names."""
        if not chain.stops or not all(map(self._cast.name, chain.stops)):
            return chain.clause
        self._discourse.end_reference()
        stops = [self._discourse.object(stop).text for stop in chain.stops]
        return f"{chain.clause}, by way of {listing(stops)}"

    def _joins(self, compared: Claim, plain: list[Claim]) -> bool:
        """Whether a comparison can close the clause of a few other reasons."""
        subjects = {claim.subject for claim in plain}
        same = subjects == {compared.subject}
        leads_to_it = len(subjects) == 1 and plain[-1].thing == compared.subject
        return len(plain) < 4 and (same or leads_to_it)

    def _finish(self, text: str) -> None:
        self._sentences.append(Sentence(sentence(text), self._discourse.end_sentence()))

    def _conclusion(self, proof: Proof) -> Claim:
        claim = self._claim(proof)
        return (is_argued(proof) and self._cast.defining_link(claim)) or claim

    def _claim(self, proof: Proof) -> Claim:
        assert isinstance(proof.conclusion, Fact)
        return claim_of(proof.conclusion, self._cast.lexicon)

    def _reasons(self, proof: Proof, conclusion: Claim) -> _Reasons:
        key = self._discourse.key
        members = MAX_MEMBERS if self._sums_up else math.inf
        grounds = grounds_of(proof, members)
        # A step between two names that sound alike is no reason: look beneath it.
        while len(grounds.facts) == 1 and not grounds.computed:
            below = grounds.facts[0]
            if key(self._claim(below)) != key(self._claim(proof)):
                break
            proof, grounds = below, grounds_of(below, members)
        if chain := chain_of(proof) if self._sums_up else None:
            grounds = Grounds(list(chain.ends))
        claims: dict[Hashable, Claim] = {}
        argued = {}
        for step in self._needed(proof, grounds):
            claim = self._conclusion(step)
            if key(claim) == key(conclusion) and not is_argued(step):
                continue
            claim = claims.setdefault(key(claim), claim)
            if self._deserves_sentence(step, len(grounds.facts)):
                argued[claim] = step
        lexicon = self._cast.lexicon
        said = [*claims.values(), *(claim_of(f, lexicon, negated=True) for f in grounds.denials)]
        yes_or_no = any(
            isinstance(c.fact.object, Literal) and boolean(c.fact.object) is not None for c in said
        )
        laws = [self._laws.clause(law, yes_or_no=yes_or_no) for law in grounds.laws]
        laws = [law for law in dict.fromkeys(laws) if law]
        measures = Measures(
            self._clauses, grounds.computed, said, proof.conclusion, step=proof,
            matches=grounds.matches, sums_up=self._sums_up,
        )  # fmt: skip
        named = [claim for claim in said if self._cast.naming_says(claim)]
        if not (laws or measures or len(named) < len(said)):
            # Only what things are called is left, and a rule that needs no more.
            laws = [self._every(claim, proof) for claim in named[:1] if class_of(proof)]
            laws = laws or ["a rule says so"] * bool(named)
        if class_of(proof) == NOTHING and named and len(named) == len(said) and not argued:
            self._discourse.state(named[0])
            laws.insert(0, f"there is {indefinite(self._cast.called(named[0].subject))}")
        said = [claim for claim in said if claim not in named or claim in argued]
        return _Reasons(said, measures, [law for law in laws if law], argued, chain)

    def _every(self, claim: Claim, proof: Proof) -> str:
        cls = class_of(proof)
        if claim.expression is None or cls is None or claim.subject != self._claim(proof).subject:
            return "a rule says so"
        return self._laws.clause(ax.SubClassOf(claim.expression, cls))

    def _deserves_sentence(self, step: Proof, among: int) -> bool:
        """Among many reasons, one that only climbs the classes is stated and not explained."""
        if is_argued(step) or among > _REASONS_AFTER_BECAUSE:
            return is_argued(step)
        claim = self._claim(step)
        evident = self._cast.follows_from_noun(claim) and not self._cast.is_proper(claim.subject)
        return bool(step.premises) and not (evident or self._cast.naming_says(claim))

    def _needed(self, proof: Proof, grounds: Grounds) -> Sequence[Proof]:
        """The facts without the class tests that only say what sort of thing a step is about."""
        if grounds.laws or class_of(proof) == NOTHING:
            return grounds.facts
        cast = self._cast
        claims = [self._claim(step) for step in grounds.facts]
        in_rule = proof.step is Step.GIVEN or isinstance(proof.axiom, ax.Rule)

        def is_sortal(claim: Claim, step: Proof) -> bool:
            if not isinstance(claim.expression, str) or is_argued(step):
                return False
            noun = cast.lexicon.noun(claim.expression)
            if noun in GENERAL_NOUNS or noun.removeprefix("physical ") in GENERAL_NOUNS:
                return True
            if not (cast.owner(claim.subject) and cast.follows_from_noun(claim)):
                return False
            measured = any(c.subject == claim.subject and c.expression is None for c in claims)
            return head(noun) in UNSAID_ROLES or (in_rule and measured)

        pairs = zip(claims, grounds.facts, strict=True)
        needed = [step for claim, step in pairs if not is_sortal(claim, step)]
        return needed if needed or grounds.computed else grounds.facts


_CONTRADICTORY = "the given facts are contradictory"


def _chunks(claims: list[Claim]) -> list[list[Claim]]:
    """Claims in runs that one sentence can hold; like things are counted, so never split."""
    counted = any(claim.phrase.words == "different from" for claim in claims)
    size = max(len(claims), 1) if counted and len(claims) < 100 else _CLAIMS_IN_A_SENTENCE
    return [claims[start : start + size] for start in range(0, len(claims), size)]
