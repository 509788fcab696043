"""Sentences about more than the present: fixed words around clauses in a mood.

`verification.answers.accounts` reads the same frames back. In a frame:

| Hole | Stands for |
|---|---|
| `{0:MOOD}` | A clause for each conclusion of part 0, in a mood of `english.moods` |
| `{0:text}` | Whole sentences about part 0 |
| `{0:name}` | The subject of its first conclusion |
| `{0:law}` | The last axiom of part 0, which is a justification |
| `{ago}`, `{source}`, `{words}` | Those fields of the account |
| `{more}`, `{most}` | The comparative and the superlative of its `words` |
"""

from collections.abc import Iterator, Sequence
from string import Formatter
from typing import cast

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.moods import Mood, in_mood
from epf_reasoning.language.english.words import join, join_clauses, one_line, sentence
from epf_reasoning.language.generation import sources
from epf_reasoning.language.generation.claims import claim_of
from epf_reasoning.language.generation.clauses import Clauses
from epf_reasoning.language.generation.general_truths import Laws
from epf_reasoning.language.generation.participants import Cast
from epf_reasoning.language.generation.referring import Discourse
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.grounds import Account, Grounds, Verdict
from epf_reasoning.model.proofs import Context, Justification
from epf_reasoning.model.signature import individuals_in_classes
from epf_reasoning.model.speech import Sentence

FRAMES = {
    "now": "{0:present}.",
    "some": "For a start, {0:present}.",
    "mixed units": "A rule behind this {words}.",
    # Remedies and suppositions
    "remedy": "{1:would} if {0:were}.",
    "needless": "Nothing needs to change: {0:present}.",
    "no remedy": "I have found no change that would be enough.",
    "if": "If {0:were}, {1:would}.",
    "even if": "Even if {0:were}, {1:would}.",
    "if, in part": "If {0:were}, then among other things {1:would}.",
    "if, nothing": "If {0:were}, nothing else that I know would change.",
    "if, clash": "If {0:were}, that would contradict what I know.",
    "suppose": "Suppose that {0:present}. In that case, {1:text}",
    "still": "In the same case, {0:text}",
    # Contrasts and comparisons
    "because": "{0:present}: {1:present}.",
    "in fact": "In fact, {0:present}.",
    "more": "{0:name} is {more}: {0:present}, and {1:present}.",
    "most": "{0:name} is the {most} that I know of: {0:present}.",
    "tie": "Neither is {more}: {0:present}.",
    "tie for most": "There is a tie for the {most}: {0:present}.",
    "more, by noun": "That is {more} for {0:name}: {0:present}, and {1:present}.",
    "most, by noun": "Of those that I know, that is {most} for {0:name}: {0:present}.",
    "tie, by noun": "That is {more} for neither: {0:present}.",
    "tie for most, by noun": "There is a tie for the {most}: {0:present}.",
    # The past
    "then": "{ago}, {0:past}.",
    "then, because": "{ago}, {0:past}, because {1:past}.",
    "then, in part": "{ago}, among other things, {0:past}.",
    "then, nothing": "{ago}, I knew of nothing that fits.",
    "until, in part": "Until {ago}, among other things, {0:past}.",
    "until, nothing": "Until {ago}, I knew of nothing that fits.",
    "always, in part": "For as far back as I remember, among other things, {0:past}.",
    "always, nothing": "For as far back as I remember, I have known of nothing that fits.",
    "until": "Until {ago}, {0:past}.",
    "until, because": "Until {ago}, {0:past}, because {1:past}.",
    "always": "For as far back as I remember, {0:past}.",
    "always, because": "For as far back as I remember, {0:past}, because {1:past}.",
    "before": "Before that, {0:past}.",
    "since": "Now {0:present}.",
    "after": "After that, {0:past}.",
    "too early": "I don't know: my records don't go back that far.",
    "unchanged": "I have no record of any change.",
    "more changes": "There have been other changes too.",
    "rules changed": "{ago}, my rules or my vocabulary changed.",
    # Sources
    "reported": "{ago}, {source} reported that {0:past}.",
    "reported, undated": "{source} reported that {0:past}.",
    "withdrawn": "{ago}, {source} withdrew the report that {0:past}.",
    "expired": "{ago}, the report from {source} that {0:past} ran out.",
    "from the files": "I have it from my files that {0:present}.",
    "assumed": "I am only supposing that {0:present}.",
    "derived": "Nobody told me that {0:present}: I worked it out.",
    "derived from the files": "Nobody told me that {0:present}: I worked it out from my files.",
    "never reported": "I have no report about {0:name}, only what is in my files.",
    # Definitions and abilities
    "quoted": 'My files describe it like this: "{words}"',
    "law": "{0:law}.",
    "example": "Here is an example.",
    "counterexample": "Here is a case in which it does not follow.",
    "unworded": "I have a definition of it, but I can't put it into words.",
    "undefined": "I know the word, but I have no definition of it.",
    "no ability": "I don't know of anything that I can do.",
    "no use": "I don't know of anything that I can do with {0:name}.",
    "no use to": "I don't know of anything that {0:name} can do with {1:name}.",
    "no ability of": "I don't know of anything that {0:name} can do.",
    "no inability": "I can't name anything for which that is ruled out.",
}

UNNAMED = "an unnamed source"


def pieces(frame: str) -> Iterator[tuple[str, str, str]]:
    """A frame as runs of fixed words, each with the hole that follows: its name, and its mood."""
    for words, hole, mood, _ in Formatter().parse(FRAMES[frame]):
        yield words, hole or "", mood or ""


def framed(
    account: Account, speaker: str | None, text: Sequence[Sentence] = ()
) -> tuple[Sentence, ...]:
    """An account in words. A `text` hole gets `text`, or else just its part's conclusions."""
    said, antecedent = "", ""
    for words, hole, mood in pieces(account.frame):
        said += words
        if not hole.isdecimal():
            said += _detail(account, hole) if hole else ""
            continue
        part = account.parts[int(hole)]
        grounds = conclusions_of(part)
        if mood == "law":
            said += _law(part)
        elif mood == "text" and text:
            said += _in_lower_case(text[0].text, part.context)
        elif mood == "name":
            named = [_Clause(grounds, each, speaker) for each in grounds.conclusions[:1]]
            said += "".join(each.subject.text for each in named)
            antecedent = "".join(each.sole_thing for each in named)
        else:
            clauses = []
            for verdict in (v for v in grounds.conclusions if isinstance(v.about, Fact)):
                clause = _Clause(grounds, verdict, speaker)
                tense = cast("Mood", "present" if mood == "text" else mood)
                clauses.append(clause.text(tense, "" if mood == "text" else antecedent))
                antecedent = clause.sole_thing
            said += join_clauses(clauses)
    return (Sentence(said if said.endswith('"') else sentence(said)), *text[1:])


def sole_thing(grounds: Grounds, verdict: Verdict, speaker: str | None) -> str:
    """The words that "it" stands for after this verdict's clause; empty if "it" is unclear."""
    return _Clause(grounds, verdict, speaker).sole_thing


def conclusions_of(part: Grounds | Justification) -> Grounds:
    """A part as grounds; of a justification, its conclusion."""
    return part if isinstance(part, Grounds) else Grounds((Verdict(part.fact),), (), part.context)


def graded(adjective: str, *, most: bool) -> str:
    """ "heavier", "the most expensive" without its article."""
    if adjective == "far":
        return "farthest" if most else "farther"
    if not dictionary.is_gradable(adjective):
        return join("most" if most else "more", adjective)
    stem = adjective[:-1] + "i" if adjective.endswith("y") else adjective.removesuffix("e")
    vowels = [letter in "aeiou" for letter in adjective]
    if sum(vowels) == 1 and vowels[-2:] == [True, False] and adjective[-1] not in "wxy":
        stem += stem[-1]
    return stem + ("est" if most else "er")


def _detail(account: Account, hole: str) -> str:
    match hole:
        case "ago":
            return sources.exactly_ago(account.age)
        case "source":
            return sources.source_name(account.source) if account.source else UNNAMED
        case "words":
            return one_line(account.words)
    return graded(account.words, most=hole == "most")


class _Clause:
    """One verdict in words. It has a discourse of its own, as the next may be of another state."""

    def __init__(self, grounds: Grounds, verdict: Verdict, speaker: str | None) -> None:
        facts = [each.about for each in grounds.verdicts if isinstance(each.about, Fact)]
        fact = verdict.about
        assert isinstance(fact, Fact)
        self._verdict, self._speaker = verdict, speaker
        clauses = Clauses(Discourse(Cast(fact, facts, grounds.context, speaker, {*facts})))
        claim = claim_of(fact, clauses.cast.lexicon, negated=verdict.status == "barred")
        if claim.thing and not claim.is_link:
            clauses.discourse.introduce(claim.thing)
        for thing in individuals_in_classes(claim.expression):  # "in something on the table"
            clauses.discourse.introduce(thing)
        self.subject = clauses.discourse.subject(claim.subject)
        self._predicate = clauses.predicate(claim, self.subject)
        self.sole_thing = ""
        things = {claim.subject, claim.thing} - {speaker, None}
        if len(things) == 1 and isinstance(claim.expression, str | None):
            thing = str(things.pop())
            called, identity = (
                clauses.cast.called(thing),
                clauses.cast.lexicon.identities.get(thing),
            )
            names_another = identity and (identity.short or "'" in identity.text)
            if clauses.cast.pronoun(thing) == "it" and called and not names_another:
                self.sole_thing = called if clauses.cast.is_proper(thing) else f"the {called}"

    def text(self, mood: Mood, antecedent: str) -> str:
        """The clause, with "it" for the words `antecedent`."""
        subject, predicate = self.subject.text, in_mood(self._predicate, mood)
        unknown = self._verdict.status == "unknown"
        if antecedent and subject == antecedent and not (unknown and not self._speaker):
            subject = "it"
        elif antecedent and subject == "I" and predicate.endswith(f" {antecedent}"):
            predicate = predicate.removesuffix(antecedent) + "it"
        clause = join(subject, predicate)
        return _doubted(clause, self._speaker, mood) if unknown else clause


def _law(part: Grounds | Justification) -> str:
    assert isinstance(part, Justification)
    return Laws(Lexicon.of(part.context)).clause(part.axioms[-1])


def _doubted(clause: str, speaker: str | None, mood: Mood) -> str:
    subject, doubt = ("I", "don't know") if speaker else ("it", "is not known")
    return join(subject, in_mood(doubt, mood), "whether", clause)


def _in_lower_case(text: str, context: Context) -> str:
    """A sentence as it goes on after other words. "I" and names keep their capital."""
    first = text.split(" ", 1)[0].removesuffix("'s")
    names = [each.text for each in context.identities]
    names += (note.value.lexical for note in context.annotations if not isinstance(note.value, str))
    is_name = first != "The" and any(name.split(" ", 1)[0] == first for name in names)
    keeps = first == "I" or is_name or (not first[1:].islower() and first != "A")
    return text if keeps else text[:1].lower() + text[1:]
