"""Conditions that fail on values: a comparison, a total, or a value that cannot be used."""

import re
from collections import Counter

from epf_reasoning.language.english.words import listing, one_line
from epf_reasoning.language.generation.answers.totals import gathered_property
from epf_reasoning.language.generation.answers.unknowns import not_known
from epf_reasoning.language.generation.calculations import (
    Comparison,
    comparisons_in,
    final_results,
    is_calculation,
)
from epf_reasoning.language.generation.claims import Claim, claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.measures import Measures
from epf_reasoning.language.generation.totals import MAX_MEMBERS
from epf_reasoning.language.lexicon.terms import Lexicon, is_number, value_text
from epf_reasoning.language.lexicon.units import UnitClash, unit_clashes
from epf_reasoning.model import values
from epf_reasoning.model.axioms import Aggregate, Builtin, Fact
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.proofs import Gap
from epf_reasoning.model.terms import Literal

NO_RESULT = "a calculation that is needed has no result"
NUMBER = "the number"
NO_ZONE = "since only one of them has a time zone"

_TIME_OF_DAY = re.compile(r"\d\d:\d\d:\d\d|\d{4}-\d\d-\d\d")
_ZONE = re.compile(r"(Z|[+-]\d\d:\d\d)$")


def is_invalid(fact: Fact) -> bool:
    """Whether the fact's value is no value of its datatype."""
    return values.is_ill_typed(fact.object)


def invalid_value(clauses: Clauses, fact: Fact) -> str:
    """That a fact's value is invalid. Stating the fact itself would give the value a meaning."""
    assert isinstance(fact.object, Literal)
    clauses.discourse.end_reference()
    clauses.discourse.introduce(str(fact.subject))
    bearer = clauses.discourse.object(str(fact.subject)).text
    return f'the value "{one_line(fact.object.lexical)}" given for {bearer} is invalid'


def lacks_a_zone(compared: Comparison) -> bool:
    """Whether two times are compared, of which just one has a time zone."""
    texts = [value.lexical.strip() for value in (compared.left, compared.right)]
    zones = sum(bool(_ZONE.search(text)) for text in texts)
    return zones == 1 and all(map(_TIME_OF_DAY.search, texts))


def clashes_of(gap: Gap, lexicon: Lexicon) -> list[UnitClash]:
    """Where the failed condition takes values in different units."""
    return unit_clashes((*gap.actual, *gap.computed, gap.condition), lexicon)


def failed_calculation(clauses: Clauses, gap: Gap, asked: Fact, sums_up: bool = True) -> str:
    """The values of a failed built-in, facet or total, and how they fall short.

    With `sums_up`, a calculation of several steps gives only its result.
    """
    if clashes := clashes_of(gap, clauses.cast.lexicon):  # "only 20 kg" would be nonsense
        claims = [claim_of(fact, clauses.cast.lexicon) for fact in gap.actual]
        return listing([*clauses.several(claims), clashes[0].clause])
    return _falling_short(clauses, gap, asked, sums_up)


def _falling_short(clauses: Clauses, gap: Gap, asked: Fact, sums_up: bool) -> str:
    lexicon, speaker = clauses.cast.lexicon, clauses.cast.speaker
    claims = [claim_of(fact, lexicon) for fact in gap.actual]
    condition = gap.condition
    compared = [] if isinstance(condition, Aggregate) else comparisons_in(condition)
    plain = len(compared) == 1 and gap.refuted
    if plain and not gap.computed and (said := _failed_comparison(clauses, compared[0], claims)):
        return said
    atoms = [*gap.computed, *([] if isinstance(condition, Aggregate) else [condition])]
    measures = Measures(clauses, atoms, claims, asked)
    if sums_up and plain and len(gap.computed) > 1 and all(map(is_calculation, gap.computed)):
        results = final_results((*gap.computed, condition))
        result = results[-1].arguments[0] if len(results) == 1 else None
        if isinstance(result, Literal) and result in (compared[0].left, compared[0].right):
            said = listing([*clauses.several(claims), measures.clause(results)])
            return said + _demand(compared[0], result, "")
    told = _beside_the_members(claims, gap) if sums_up else claims
    steps = clauses.several(told) + [measures.calculation(each) for each in gap.computed]
    last = gap.computed[-1] if gap.computed else None
    if gap.refuted and isinstance(last, Aggregate) and isinstance(last.result, Literal):
        if isinstance(condition, Aggregate) and isinstance(condition.result, Literal):
            compared = [Comparison(last.result, "=", condition.result, condition)]
        if len(compared) == 1 and last.result in (compared[0].left, compared[0].right):
            unit = lexicon.unit(gathered_property(last) or "")
            what = NUMBER if last.function == "count" else "that"
            return listing(steps) + _demand(compared[0], last.result, unit, what)
    if gap.doubt == "incomparable" and compared:
        pair = " and ".join(map(measures.text, (compared[0].left, compared[0].right)))
        failure = f"{pair} cannot be compared" + f", {NO_ZONE}" * lacks_a_zone(compared[0])
    elif isinstance(condition, Aggregate) or (gap.doubt and isinstance(condition, Builtin)):
        failure = NO_RESULT
    elif gap.refuted:
        failure = measures.calculation(condition, negated=True)
    else:
        failure = not_known(measures.calculation(condition), speaker)
    return ", but ".join(filter(None, [listing(steps), failure]))


def _beside_the_members(claims: list[Claim], gap: Gap) -> list[Claim]:
    """The claims, without the members of a total if they are too many to recite."""
    for total in (each for each in gap.computed if isinstance(each, Aggregate)):
        properties = {atom.predicate for atom in total.atoms if isinstance(atom, Fact)}
        uses = Counter(claim.fact.predicate for claim in claims)
        if any(uses[prop] > MAX_MEMBERS for prop in properties - {TYPE}):
            claims = [claim for claim in claims if claim.fact.predicate not in properties]
    return claims


def _failed_comparison(clauses: Clauses, needed: Comparison, claims: list[Claim]) -> str:
    """The values, in the short form that a plain comparison allows; else empty."""
    found = [claim.object for claim in claims]
    if (
        len(found) == 1
        and isinstance(found[0], Literal)
        and found[0] in (needed.left, needed.right)
    ):
        unit = clauses.cast.lexicon.unit(claims[0].fact.predicate)
        return clauses.single(claims[0]) + _demand(needed, found[0], unit)
    ordered = needed.operator not in ("=", "!=") and needed.left != needed.right
    if found != [needed.left, needed.right] or not ordered or not is_number(needed.left):
        return ""
    small, large = claims if needed.operator.startswith(">") else claims[::-1]
    return f"{clauses.single(large)}, and {clauses.single(small, only=True)}"


def _demand(needed: Comparison, actual: Literal, unit: str, what: str = "that") -> str:
    """What follows a value that fails a comparison: ", but that must be less than 20%"."""
    needed = needed if actual == needed.left else needed.mirrored()
    limit = value_text(needed.right, unit)
    if needed.operator == "=":
        return f", not {limit}"
    if needed.operator == "!=":
        return ", which is ruled out"
    return f", but {what} must be {needed.comparative} {limit}"
