"""How a fit formula settles what English leaves open."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from epf_reasoning.entailment.fitness.outline import ALL, AND, NOT, OR, SOME, XOR, Atom, Thing
from epf_reasoning.entailment.fitness.phrases import Phrase, Phrases
from epf_reasoning.entailment.fitness.quantifiers import Quantifiers
from epf_reasoning.entailment.fitness.roles import Roles
from epf_reasoning.entailment.fitness.sentence import (
    AMOUNTS,
    NAMING,
    RELATIVES,
    SOMEONE,
    MisfitError,
)
from epf_reasoning.fol import formulas as f
from epf_reasoning.language.english.lemmas import may_be_plural
from epf_reasoning.language.english.tables import (
    ARTICLES,
    CONDITIONS,
    DEFINITE,
    MODALS,
    PLACES,
    PREPOSITIONS,
)

NAME = "name"
_WHERE = PLACES | {"next", "outside", "between", "by"}


class Strain(IntEnum):
    """How far a reading is from its sentence's plain meaning."""

    NONE = 0
    #: Some speakers mean it so: "a robot opens the door", of every robot.
    ARGUABLE = 1
    #: It says less: "cups are heavy", of some cups.
    WEAKER = 2
    #: It says more: "cats eat animals", of all animals.
    STRONGER = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to take a sentence."""

    #: For each phrase that may be a name, as "the gripper" and "tom" may: NAME, ALL or SOME.
    phrases: dict[str, str]
    #: For a subject such as "the cup on the desk": its variable, and what picks it out.
    descriptions: dict[str, tuple[f.Variable, f.Formula]]
    #: Which thing each word is said of, and under which connectives. Prepositions are left out.
    skeleton: frozenset[object]
    strain: Strain
    #: What the strain is.
    reason: str


def reading_of(phrases: Phrases, roles: Roles, quantifiers: Quantifiers) -> Reading:
    """The reading that an accounted formula gives its sentence."""
    sentence = phrases.sentence
    forces, strains = {}, [(Strain.NONE, "")]
    for thing, phrase in phrases.first.items():
        if thing not in phrase.things:
            continue
        text = " ".join(sentence.words[phrase.start : phrase.last + 1])
        is_all = thing in quantifiers.generic
        if _may_be_name(phrases, phrase, thing):
            forces[text] = ALL if is_all else SOME if thing.binder else NAME
        if is_all:
            strains.append((_strain_as_all(phrases, roles, phrase), f'takes "{text}" for all'))
        elif thing.binder and thing.binder.kind == SOME and not thing.binder.above(AND, OR, SOME):
            is_open = phrase is phrases.all[0] and not _is_definite(phrases, phrase)
            if is_open and _strain_as_all(phrases, roles, phrase) is Strain.NONE:
                if _is_classified(phrases, roles, phrase):
                    raise MisfitError(f'it takes "{text}" for some, and so says the converse too')
                strains.append((Strain.WEAKER, f'takes "{text}" for some'))
    for denial in phrases.outline.of_kind(NOT):
        places = [at for atom in denial.atoms for at in phrases.words[atom]] or [0]
        if denial.children[0].kind == AND and sentence.find({"and"}, min(places), max(places)):
            strains.append((Strain.ARGUABLE, 'denies both sides of "and" as one'))
    strain, reason = max(strains, key=lambda each: each[0])
    return Reading(forces, dict(_descriptions(phrases, roles)), _skeleton(phrases), strain, reason)


def _skeleton(phrases: Phrases) -> frozenset[object]:
    def home(thing: Thing) -> int | None:
        return phrases.first[thing].last if thing in phrases.first else None

    return frozenset(
        (
            places[-1],
            tuple(map(home, atom.things)),
            tuple(part.kind for part in atom.part.ancestors() if part.kind in (NOT, OR, XOR)),
        )
        for atom, places in phrases.words.items()
        if places and atom not in phrases.given and atom.words[-1] not in PREPOSITIONS
    )


def _descriptions(
    phrases: Phrases, roles: Roles
) -> Iterator[tuple[str, tuple[f.Variable, f.Formula]]]:
    """The sentence's subject, if it is definite and singular, and yet no constant."""
    sentence = phrases.sentence
    subject = next((phrase for phrase in phrases.all if not phrases.is_owner(phrase)), None)
    if not subject or not _is_definite(phrases, subject) or may_be_plural(sentence[subject.last]):
        return
    verbs = _verbs(phrases, roles, subject)
    for thing in subject.things if verbs else ():
        binder = thing.binder
        if not binder or binder.kind != SOME or binder.above(AND, SOME):
            continue
        end = min(each for _, at in verbs for each in (at, *sentence.auxiliaries(at)))
        places = {
            part: [at for atom in part.atoms for at in phrases.words[atom]]
            for part in binder.children[0].children
        }
        parts = [part for part in places if all(at < end for at in places[part])]
        named = {at for part in parts for at in places[part]}
        is_whole = all(at in named for at in range(end) if phrases.atoms_at.get(at))
        variable, own = f.Variable(thing.name), tuple(part.node for part in parts)
        if is_whole and f.free_variables(f.And(own)) == (variable,):
            yield " ".join(sentence.words[:end]).replace(" 's", "'s"), (variable, f.And(own))


def _may_be_name(phrases: Phrases, phrase: Phrase, thing: Thing) -> bool:
    """False of "a cup", and of a phrase that goes on: "the cup on the table"."""
    if not thing.binder:
        return bool(thing.words)
    following = phrases.sentence[phrase.last + 1]
    goes_on = following in RELATIVES or any(
        atom.things[0] is thing and following in PREPOSITIONS
        for atom in phrases.atoms_at.get(phrase.last + 1, ())
    )
    return not goes_on and (phrase.determiner in DEFINITE or not phrase.determiner)


def _is_definite(phrases: Phrases, phrase: Phrase) -> bool:
    index = phrases.all.index(phrase)
    return phrase.determiner in DEFINITE or (index > 0 and phrases.is_owner(phrases.all[index - 1]))


def _is_classified(phrases: Phrases, roles: Roles, subject: Phrase) -> bool:
    """Whether the sentence says what its subject is. "Some" would lose which way that goes."""
    verbs = _verbs(phrases, roles, subject)
    return bool(verbs) and all(atom.describes for atom, _ in verbs)


def _strain_as_all(phrases: Phrases, roles: Roles, phrase: Phrase) -> Strain:
    """ "A cup" or "cups" is plainly every cup only as the subject of a timeless sentence."""
    sentence = phrases.sentence
    verbs = _verbs(phrases, roles, phrase)
    is_counted = any(sentence[at] in AMOUNTS or sentence[at].isdigit() for at in phrase.span())
    if roles.is_object(phrase) or phrases.depends(phrase) or is_counted or sentence[0] == "there":
        return Strain.STRONGER
    is_rule = bool(sentence.find(CONDITIONS))
    if not is_rule and not all(_is_timeless(phrases, atom, at) for atom, at in verbs):
        return Strain.STRONGER
    if _is_definite(phrases, phrase):
        return Strain.ARGUABLE
    if phrase.determiner in SOMEONE:
        is_defined = sentence[phrase.last + 1] in RELATIVES or sentence.find(CONDITIONS)
        return Strain.NONE if is_defined else Strain.STRONGER
    if phrase.determiner not in ("", "a", "an"):
        return Strain.STRONGER
    acts = any(not sentence.auxiliaries(at) and sentence[at] != "has" for _, at in verbs)
    has_one_object = any(each.determiner in ("a", "an") for each in phrases.all if each != phrase)
    is_event = acts and (phrases.named or has_one_object)
    # "A door is open" and "a dog barks" name no kind or object that would make them a rule.
    is_bare = all(len(atom.things) == 1 for atom, _ in verbs) and not sentence.find(
        ARTICLES | RELATIVES | NAMING, phrase.last
    )
    is_one_case = phrase.determiner and (is_event or is_bare)
    is_general = sentence.find(CONDITIONS | MODALS)
    return Strain.ARGUABLE if is_one_case and not is_general else Strain.NONE


def _verbs(phrases: Phrases, roles: Roles, subject: Phrase) -> list[tuple[Atom, int]]:
    """What the main clause says of a subject, and where each such predicate stands."""
    sentence, found = phrases.sentence, []
    for atom, fillers in roles.fillers.items():
        places = phrases.words[atom]
        if subject in fillers and places and places[0] > subject.last:
            at = phrases.at[places[0]].start if places[0] in phrases.at else places[0]
            is_past = "did" in atom.markers and sentence[at - 1] not in RELATIVES
            if not roles.is_attached(at) or (is_past and not sentence.auxiliaries(at)):
                found.append((atom, at))
    return found


def _is_timeless(phrases: Phrases, atom: Atom, at: int) -> bool:
    """False of a predicate that is past or progressive, or that only says where a thing is."""
    sentence = phrases.sentence
    auxiliaries = [sentence[each] for each in sentence.auxiliaries(at)]
    is_going_on = "being" in auxiliaries or (sentence[at].endswith("ing") and not atom.describes)
    is_past = not {"did", "was"}.isdisjoint((*atom.markers, atom.words[0]))
    return not is_past and not (auxiliaries and (is_going_on or sentence[at] in _WHERE))
