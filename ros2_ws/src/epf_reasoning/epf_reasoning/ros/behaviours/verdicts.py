"""Decides from the replies of the public services whether a query is true, false or unknown."""

import enum
import re
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

from epf_msgs.srv import Query, Suppose
from epf_reasoning.model.comparators import BY_SPELLING
from epf_reasoning.model.errors import UnavailableError
from epf_reasoning.ontology.notation.queries import split_query
from epf_reasoning.ontology.notation.statements import outside_brackets, tokens_of

_ABSENT = ("absent", "epf:absent")
_VALUE = re.compile(r"\w+#[^,|)]*")


class Truth(enum.Enum):
    """What a condition has found."""

    PENDING = "waiting for an answer"
    TRUE = "true"
    FALSE = "false"
    UNKNOWN = "unknown"
    ERROR = "not answered"


@dataclass(frozen=True)
class Verdict:
    """The outcome of one inquiry."""

    truth: Truth
    rows: list[dict[str, str]] = field(default_factory=list)
    fact: str = ""
    """The pattern of the query that fails by itself, if there is one."""
    cause: tuple[str, ...] = ()
    """What that fact lacks, without the values: a draining battery stays the same cause."""
    error: str = ""


Inquiry = Generator[Any, Any, Verdict]
"""Yields requests, is sent their successful replies, and returns the verdict."""


def query(pattern: str) -> Inquiry:
    """TRUE with the rows, or else PENDING: `refute` then says why there are none."""
    reply = yield Query.Request(pattern=pattern)
    rows = [dict(zip(reply.variables, row.values, strict=True)) for row in reply.rows]
    return Verdict(Truth.TRUE if rows else Truth.PENDING, rows)


def refute(pattern: str) -> Inquiry:
    """FALSE or UNKNOWN, for a query that had no rows. PENDING if it has gained some since."""
    parts = split_query(pattern)
    facts = [part for part in parts if not _is_test(part)]
    unproved = []
    for fact in filter(_is_ground, facts):
        # With no assumptions, `suppose` gives the status as `converse` does, and uses no session.
        reply = yield Suppose.Request(question=fact, brief=True)
        cause = tuple(_VALUE.sub("", gap) for gap in reply.missing)
        if reply.status == reply.BARRED:
            return Verdict(Truth.FALSE, fact=fact, cause=cause)
        if not reply.holds:
            unproved.append(Verdict(Truth.UNKNOWN, fact=fact, cause=cause))
    if unproved:
        return unproved[0]
    # The facts fit and the whole does not, so a comparison or an absence has failed.
    matched = facts != parts and (
        not facts or (yield Query.Request(pattern=" . ".join(facts))).rows
    )
    if (yield Query.Request(pattern=pattern)).rows:
        return Verdict(Truth.PENDING)
    if matched:
        return Verdict(Truth.FALSE)
    return Verdict(Truth.UNKNOWN, fact=facts[0] if len(facts) == 1 else "")


def checked(reply: Any) -> Any:
    """The reply, unless it is a refusal."""
    if not reply.success:
        raise UnavailableError(reply.error_msg)
    return reply


def _is_test(part: str) -> bool:
    """Whether it is a comparison or an absence, which is false whenever it does not hold."""
    tokens = tokens_of(part)
    compares = any(tokens[at].text in BY_SPELLING for at in outside_brackets(tokens))
    return compares or (tokens[0].text in _ABSENT and tokens[-1].kind == ")")


def _is_ground(part: str) -> bool:
    return all(token.kind != "variable" for token in tokens_of(part))
