"""The clauses inside a question, put as the plain reader takes them: in the present, and whole."""

import re
from collections.abc import Iterator
from decimal import Decimal

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import unit_of
from epf_reasoning.language.english.moods import Mood, presents
from epf_reasoning.language.english.numbers import in_figures
from epf_reasoning.language.english.tables import ARTICLES
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.model.errors import UnknownNameError

_MAX_WAYS = 12
_ABLE = r"(?:would|will|was|were|is|are) (.+?) (?:be |have been )?able to"
_OPENERS = {"could": "can", "was": "is", "were": "is", "did": "does", "had": "has"}
_ASKING = r"((?:why|what|where|who|which \w+|how \w+(?: \w+s)?) )?"
_PUTS = "put|place|move|set|bring|leave|take|push|wheel|carry|drop"
_TAKES = "take|move|remove|get|clear|push|wheel|roll|pull"
_BECOMES = "drop|fall|rise|go|get|climb|sink|grow|shrink|reach|hit"
_METRIC = (
    {"mm": 1, "cm": 10, "m": 1000, "km": 10**6},
    {"mg": 1, "g": 1000, "kg": 10**6, unit_of("tonne"): 10**9},
)
_SECONDS = {"s": 1, "min": 60, "h": 3600, "day": 86_400, "week": 604_800}


def as_statement(goal: str) -> list[str]:
    """Plain questions for a goal, likeliest first: "you to lift it", "it to be open"."""
    if not goal or re.fullmatch(r"(?:you (?:to )?)?(?:do (?:that|it|this|so)|that|it|this)", goal):
        return [""]
    goal = re.sub(r"\b(?:be able|manage) to ", "", goal)
    goal = re.sub(r"^you (?:to |can |could |would )?", "", goal)
    found = [f"can you {goal}"]
    if parts := re.fullmatch(r"(.+?) (?:to )?(?:be|become) (.+)", goal):
        found.insert(0, f"is {parts[1]} {parts[2]}")
    elif goal.startswith(("be ", "become ")):
        found.insert(0, f"are you {goal.partition(' ')[2]}")
    elif parts := re.fullmatch(r"(.+?) to (.+)", goal):
        found += [f"can {parts[1]} {parts[2]}", f"does {parts[1]} {parts[2]}"]
    if parts := re.fullmatch(r"(?:make|get) (.+) (\w+)", goal):
        found.append(f"is {parts[1]} {parts[2]}")
        if verb := dictionary.verb_of(parts[2], "participle"):  # "get the linen delivered"
            found.append(f"can you {verb} {parts[1]}")
    return [*found, *in_the_present(goal)]


def in_the_present(words: str) -> list[str]:
    """A question or statement in any tense or mood, as it may be in the present."""
    words = re.sub(rf"^{_ASKING}{_ABLE}\b", r"\1can \2", words)
    words = re.sub(r"\b(?:would be|will be|was|were) able to\b", "can", words)
    found = [words]
    if parts := re.fullmatch(rf"{_ASKING}(would|will|{'|'.join(_OPENERS)}) (.+)", words):
        asking, verb, rest = parts[1] or "", parts[2], parts[3]
        if verb in _OPENERS:
            found = [f"{asking}{_OPENERS[verb]} {rest}"]
        else:
            found = [f"{asking}is {rest.replace(' be ', ' ', 1).removesuffix(' be')}"]
            found += [f"{asking}{now} {rest}" for now in ("does", "can")]
        if duty := re.fullmatch(r"(.+?) (?:have|need) to (.+)", rest):
            found.append(f"{asking}must {duty[1]} {duty[2]}")
        return [re.sub(r"\b(is|does) you\b", _agreeing, each) for each in found]
    if parts := re.fullmatch(r"(.+?) (is|are|can|must) (.+)", words):
        return [words, f"{parts[2]} {parts[1]} {parts[3]}"]
    moods: tuple[Mood, ...] = ("were", "past", "would")
    ways = (" ".join(way) for mood in moods for way in presents(words.split(), mood))
    ways = (way for way in ways if not re.search(r"\b(am|may|was|were|could|would)\b", way))
    found = [*list(ways)[:_MAX_WAYS], words]
    # Only a question's order shows where a name such as "lift A" ends.
    asked = (re.sub(r"^(.+?) (is|are) ", r"\2 \1 ", each) for each in found)
    return list(dict.fromkeys([*found, *asked]))


def results_of(words: str) -> Iterator[str]:
    """What would be so after an action: "I opened the door" gives "the door is open".

    "X is gone" stands for its being in none of the places where it is now.
    """
    if found := re.fullmatch(r"(.+?) (?:becomes|became) (.+)", words):
        yield f"{found[1]} is {found[2]}"
    found = re.fullmatch(r"(.+?) (?:gets|got|goes|went|turns|turned) (\w+)", words)
    if found and (dictionary.is_adjective(found[2]) or not dictionary.is_noun(found[2])):
        yield f"{found[1]} is {found[2]}"
    yield from _results_of_doing(words)
    if found := re.fullmatch(
        r"(.+?) (\w+)( (?:in|out|up|down|on|off))?", words
    ):  # "the door opens"
        forms: tuple[dictionary.VerbForm, ...] = ("third", "past")
        for verb in filter(None, (dictionary.verb_of(found[2], form) for form in forms)):
            yield from (f"{found[1]} is {state}{found[3] or ''}" for state in _states_after(verb))


def _states_after(verb: str) -> list[str]:
    is_state = dictionary.is_adjective(verb) and verb not in thesaurus().dimensions
    return [dictionary.conjugate(verb, "participle"), *[verb] * is_state]


def _results_of_doing(words: str) -> Iterator[str]:
    doer = r"(?:i|we|you|they|someone|somebody)(?: (?:were to|was to|could|can|just|have|had))? "
    first, _, rest = re.sub(f"^{doer}", "", words).partition(" ")
    forms: tuple[dictionary.VerbForm, ...] = ("past", "participle", "third", "gerund")
    verb = next(filter(None, (dictionary.verb_of(first, form) for form in forms)), first)
    if first.startswith("un") and rest:  # to unblock it is to leave it not blocked
        undone = dictionary.verb_of(first[2:], "past") or first[2:]
        if dictionary.is_verb(undone):
            done = dictionary.conjugate(undone, "participle")
            yield from (f"{rest} is un{done}", f"{rest} is not {done}")
            return
    if first in ARTICLES or not (rest and dictionary.is_verb(verb)):
        return
    said = f"{verb} {rest}"
    if found := re.fullmatch(rf"(?:{_TAKES}) (.+?) (?:away|aside|out|out of the way)", said):
        yield f"{found[1]} is gone"
    elif found := re.fullmatch(rf"(?:{_PUTS}) (.+?) (?:back )?(in|into|on|onto|to|at) (.+)", said):
        for place in ("in", "on", "at") if found[2] == "to" else (found[2].removesuffix("to"),):
            yield f"{found[1]} is {place} {found[3]}"
    elif found := re.fullmatch(rf"(?:{_TAKES}) (.+?) (out of|away from|from|off) (.+)", said):
        for place in {"out of": ["in"], "off": ["on"]}.get(found[2], ["on", "in", "at"]):
            yield f"{found[1]} is not {place} {found[3]}"
    elif found := re.fullmatch(r"(?:charge|set|fill|raise|lower|cut) (.+) to (.+)", said):
        yield f"{found[1]} is {found[2]}"
    elif found := re.fullmatch(r"(?:switch|turn) (on|off) (.+)", said):
        yield f"{found[2]} is {found[1]}"
    elif found := re.fullmatch(r"(?:make|get|keep) (.+)|(?:switch|turn) (.+ o(?:n|ff))", said):
        parts = (found[1] or found[2]).split()
        for cut in range(1, len(parts)):
            yield " ".join([*parts[:cut], "is", *parts[cut:]])
    else:
        yield from (f"{rest} is {state}" for state in _states_after(verb))
        if verb in ("move", "remove"):
            yield f"{rest} is gone"


def amount_in(words: str) -> tuple[str, str, str] | None:
    """The thing, number and unit of "your battery drops to ten percent"."""
    verbs = "|".join(
        form
        for verb in _BECOMES.split("|")
        for form in (dictionary.conjugate(verb, "third"), dictionary.conjugate(verb, "past"))
    )
    link = rf"(?:{verbs}|is|was|were|are|has|had)(?: (?:down|up|only|just))?(?: (?:to|at))?"
    found = re.fullmatch(rf"(.+?) {link} (-?\d+(?:\.\d+)?) ?([^\d ]*)(?: left)?", in_digits(words))
    return (found[1], found[2], found[3]) if found else None


def in_other_units(words: str) -> Iterator[str]:
    """The words with their one length or mass in each other metric unit."""
    words = in_digits(words)
    if found := re.search(r"(-?\d{1,12}(?:\.\d{1,12})?) ?([a-z]+)", words):
        for sizes in (each for each in _METRIC if unit_of(found[2]) in each):
            amount = Decimal(found[1]) * sizes[unit_of(found[2])]
            for unit, size in sizes.items():
                yield words.replace(found[0], f"{(amount / size).normalize():f} {unit}")


def vague_change(words: str) -> str:
    """The thing of "it were lighter", which names no amount; empty for any other clause."""
    found = re.fullmatch(
        r"(.+?) (?:(?:is|was|were) (?:a bit |a little |much )?(\w+er)|weigh(?:s|ed) (?:less|more))",
        words,
    )
    return found[1] if found and (not found[2] or thesaurus().positive_of(found[2])) else ""


def in_digits(words: str) -> str:
    """The words with each number in figures."""
    return " ".join(in_figures(words.split()))


def _agreeing(found: re.Match[str]) -> str:
    return "are you" if found[1] == "is" else "do you"


def seconds_in(span: str) -> float:
    """The length of "five minutes", "half an hour" or "hour"."""
    words = re.sub(r"^(?:about|around) ", "", in_digits(span)).replace("a couple of", "2")
    found = re.fullmatch(r"(half )?(?:an? |(\d{1,9}(?:\.\d{1,3})?) ?)?([a-z]+)", words)
    size = _SECONDS.get(unit_of(found[3])) if found else None
    if not (found and size):
        raise UnknownNameError('How long ago? Say something like "five minutes ago".')
    return float(found[2] or 1) * size / (2 if found[1] else 1)
