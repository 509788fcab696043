"""Noun phrases: names, pronouns, definites, possessives and quantified nouns."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from epf_reasoning.fol import formulas as f
from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.tables import PRONOUNS
from epf_reasoning.language.english.words import with_article
from epf_trainer.data.everyday.draft import Draft, Noun, Phrase, Scope
from epf_trainer.data.everyday.logic import IMPLIED, TRUE, atom, both, constant, replaced

# Sections of the vocabulary, each with its weight.
Kinds = Mapping[str, float]
PEOPLE: Kinds = {"man": 2, "woman": 2, "person": 5}
AGENTS: Kinds = {**PEOPLE, "animal": 3, "machine": 3}
THINGS: Kinds = {"thing": 12, "garment": 1, "machine": 1, "place": 1, "mass": 2}
PLACES: Kinds = {"place": 6, "thing": 1}
ANYTHING: Kinds = {**AGENTS, "thing": 8, "place": 2, "mass": 1}


_ANIMATE = (*PEOPLE, "animal", "machine")
_SCOPES: dict[str, Scope] = {
    **dict.fromkeys(["every", "each", "all"], "all"),
    **dict.fromkeys(["not all", "not every"], "not all"),
    "no": "no",
    "only": "only",
}
_PROPORTIONS = ("most", "many", "several")


def name(draft: Draft) -> Noun:
    """The name of a person or a robot."""
    section, pronoun = draft.pick(
        {("male name", "he"): 5, ("female name", "she"): 5, ("robot name", "it"): 1}
    )
    text = draft.word(section)
    if draft.chance(0.12):
        text = "".join(draft.word("syllable") for _ in range(draft.rng.randint(2, 3))).capitalize()
    elif pronoun != "it" and draft.chance(0.04):
        text += " " + draft.word("family name")
    noun = Noun(text, constant(text), pronoun=pronoun, animate=True)
    draft.named.append(noun)
    return noun


def pronoun(word: str, antecedent: Noun | None = None) -> Noun:
    """A subject pronoun. With no antecedent it is a constant."""
    term = antecedent.term if antecedent else constant("me" if word == "I" else word)
    animate = antecedent.animate if antecedent else True
    one = not antecedent.is_group if antecedent else word not in ("we", "they")
    plural = word in ("I", "you", "we", "they")
    return Noun(word, term, plural=plural, one=one, pronoun=word, animate=animate)


def definite(draft: Draft, kinds: Kinds) -> Noun:
    """A phrase such as "the red cup": a constant, whose description leads the formula."""
    noun = common(draft, kinds, plural=draft.chance(0.12))
    pointing = ("these", "those") if noun.plural else ("this", "that")
    word = draft.pick({"the": 40, pointing[0]: 2, pointing[1]: 0.5})
    text = f"{word} {noun.text}"
    term = constant(text.removeprefix("the ").replace(",", ""))
    draft.descriptions.append(replaced(noun.description, noun.term, term))
    noun = replace(noun, text=text, term=term, scope="named", description=TRUE)
    draft.named.append(noun)
    return noun


def named(draft: Draft, kinds: Kinds) -> Noun:
    """A name, where one suits the kinds, or a definite."""
    return name(draft) if "person" in kinds and draft.chance(0.45) else definite(draft, kinds)


def possessed(draft: Draft, kinds: Kinds, subject: Noun | None = None) -> Noun:
    """A phrase such as "Tom's cup", "my cup" or, of the subject, "her cup"."""
    if subject and subject.animate and not subject.members and draft.chance(0.55):
        word, owner = PRONOUNS[subject.pronoun].possessive, subject.term
    elif draft.chance(0.35):
        speaker = pronoun(draft.pick({"I": 3, "you": 2, "we": 1}))
        word, owner = PRONOUNS[speaker.text].possessive, speaker.term
    else:
        holder = named(draft, AGENTS)
        ending = "'" if holder.plural and holder.text.endswith("s") else "'s"
        word, owner = holder.text + ending, holder.term
    noun = common(draft, kinds, plural=draft.chance(0.15))
    description = both(atom("of", noun.term, owner), noun.description)
    return replace(noun, text=f"{word} {noun.text}", description=description)


def quantified(draft: Draft, word: str, kinds: Kinds, *, vague: float = 0.0) -> Noun:
    """A noun after a determiner, which may be "" or "number". `vague` is the chance of "things"."""
    plural = word not in ("a", "every", "each", "not every")
    if word in ("no", "any"):
        plural = draft.chance(0.3)
    if word not in ("", "some", "no", "any"):
        kinds = {kind: weight for kind, weight in kinds.items() if kind != "mass"}
    if word in _PROPORTIONS:
        kind = draft.pick(kinds)
        head = draft.word(kind)
        noun = _headed(draft, kind, head, plural=True)
        noun = replace(noun, description=both(atom(f"{word} {head}", noun.term), noun.description))
    elif word != "number" and draft.chance(vague):
        noun = _vague(draft, plural)
    else:
        noun = common(draft, kinds, plural=plural)
    if word == "number":
        word = draft.any_word("number")
        noun = replace(noun, description=both(atom(word, noun.term), noun.description))
    text = with_article(noun.text) if word == "a" else f"{word} {noun.text}".strip()
    return replace(noun, text=text, scope=_SCOPES.get(word, "some"))


def indefinite(draft: Draft, kinds: Kinds) -> Noun:
    """A phrase such as "a cup", "cups", "some water" or "two cups"."""
    kind = draft.pick(kinds)
    words = {"": 3, "some": 1} if kind == "mass" else {"a": 16, "": 3, "some": 1, "number": 1}
    return quantified(draft, draft.pick(words), {kind: 1})


def unnamed(draft: Draft, start: str, *, animate: bool) -> Noun:
    """A word such as "someone", "everything" or "nobody", from its start. It leaves no symbol."""
    text = start + (draft.pick({"one": 3, "body": 1}) if animate else "thing")
    scope: Scope = "all" if start == "every" else "no" if start == "no" else "some"
    text = text.replace("noone", "no one")
    return Noun(text, draft.variable(), scope, pronoun="they" if animate else "it", animate=True)


def coordinated(draft: Draft, member: Callable[[], Noun], words: Mapping[str, float]) -> Noun:
    """Two phrases, joined by one of "and", "or" and "nor"."""
    first, second, word = member(), member(), draft.pick(words)
    text = f"{opening(draft, word)}{first.text} {word} {second.text}"
    plural = word == "and" or second.plural
    noun = Noun(text, draft.variable(), plural=plural, pronoun="they", animate=first.animate)
    return replace(noun, joined_by=word, members=(first, second))


def opening(draft: Draft, word: str) -> str:
    """What may announce a joining word: "both ", "either " or "neither "."""
    if word == "nor":
        return "neither "
    return {"and": "both ", "or": "either "}.get(word, "") if draft.chance(0.2) else ""


def extended(noun: Noun, phrase: Phrase) -> Noun:
    """A quantified noun with more words after it."""
    description = both(noun.description, phrase.formula)
    return replace(noun, text=f"{noun.text} {phrase.text}", description=description)


def common(draft: Draft, kinds: Kinds, *, plural: bool) -> Noun:
    """A noun with the words before it, but no determiner."""
    kind = draft.pick(kinds)
    head = draft.word(kind)
    noun = _headed(draft, kind, head, plural=plural)
    term = noun.term
    if draft.adorn(0.01):
        word = draft.word("opaque adjective")
        return replace(noun, text=f"{word} {noun.text}", description=atom(f"{word} {head}", term))
    before = []
    if draft.adorn(0.36):
        before = _adjectives(draft, noun, 2 if draft.chance(0.17) else 1)
    if kind not in PEOPLE and draft.adorn(0.04):
        verb = draft.word("finishing")
        participle = dictionary.conjugate(verb, "participle")
        before.append(Phrase(participle, by_someone(draft, verb, term)))
    elif kind not in ("man", "woman") and head != "person" and draft.adorn(0.07):
        word, other = draft.word(draft.pick({"place": 2, "thing": 2})), draft.variable(IMPLIED)
        of = f.Exists(other, both(atom(word, other), atom("of", term, other)))
        before.append(Phrase(word, of))
    return _preceded(noun, before)


def by_someone(draft: Draft, verb: str, *terms: f.Term) -> f.Formula:
    """A passive whose agent is not named."""
    agent = draft.variable(IMPLIED)
    return f.Exists(agent, atom(verb, agent, *terms))


def adjective(draft: Draft, noun: Noun) -> str:
    """An adjective that suits the noun."""
    return draft.word("trait" if noun.animate and draft.chance(0.55) else "adjective")


def _adjectives(draft: Draft, noun: Noun, count: int) -> list[Phrase]:
    words = [adjective(draft, noun) for _ in range(count)]
    comma = "," if draft.chance(0.6 if noun.plural else 0.2) else ""
    return [
        Phrase(word + (comma if word != words[-1] else ""), atom(word, noun.term)) for word in words
    ]


def _vague(draft: Draft, plural: bool) -> Noun:
    """A phrase such as "kind, big things" or "red people"."""
    if draft.chance(0.4):
        noun = _headed(draft, "person", "person", plural=plural)
    else:
        noun = replace(_headed(draft, "machine", "thing", plural=plural), description=TRUE)
    return _preceded(noun, _adjectives(draft, noun, draft.pick({1: 10, 2: 9, 3: 1})))


def _preceded(noun: Noun, before: list[Phrase]) -> Noun:
    text = " ".join([*(phrase.text for phrase in before), noun.text])
    description = both(*(phrase.formula for phrase in before), noun.description)
    return replace(noun, text=text, description=description)


def _headed(draft: Draft, kind: str, head: str, *, plural: bool) -> Noun:
    plural = plural and kind != "mass"
    text = head if not plural else "people" if head == "person" else dictionary.plural(head)
    singular = {"man": "he", "woman": "she", "person": draft.rng.choice(["he", "she", "they"])}
    word, term = "they" if plural else singular.get(kind, "it"), draft.variable()
    return Noun(
        text, term, "some", atom(head, term), plural, pronoun=word, animate=kind in _ANIMATE
    )
