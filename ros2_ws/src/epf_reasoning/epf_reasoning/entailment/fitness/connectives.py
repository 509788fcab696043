"""Each connective answers to a cue word, and reaches just as far as that word does."""

from epf_reasoning.entailment.fitness.outline import (
    ALL,
    AND,
    IF,
    IFF,
    NOT,
    OR,
    SOME,
    XOR,
    Atom,
    Part,
)
from epf_reasoning.entailment.fitness.phrases import Phrases
from epf_reasoning.entailment.fitness.roles import Roles
from epf_reasoning.entailment.fitness.sentence import (
    DENIALS,
    FINITE,
    JOINING,
    NAMING,
    NO,
    RELATIVES,
    SOMEONE,
    MisfitError,
    is_adverb,
)
from epf_reasoning.language.english.tables import BE, CONDITIONS, DEFINITE, MODALS, word_set

_ENDS_A_DENIAL = JOINING | CONDITIONS | word_set("then because while although so")
_BEFORE_A_SUBJECT = word_set(", then only not either neither")
#: "Must not stop" does not deny "must stop", so its "not" belongs in the symbol.
_UNDENIED_MODALS = word_set("must should may might shall")
_ALTERNATIVES = word_set("or nor /")


class Connectives:
    """Checks every connective against its cue, and that every cue has its connective."""

    def __init__(self, phrases: Phrases, roles: Roles) -> None:
        self._phrases, self._roles = phrases, roles
        self._sentence, self._outline = phrases.sentence, phrases.outline
        #: The implications that say "if"; any other restricts a quantifier.
        self.conditionals: set[Part] = set()
        #: The implications whose first half is the predicate, because of "only".
        self.reversed: set[Part] = set()
        self._explained: set[Part] = set()
        for atom in phrases.given:
            if atom.part.above(AND, SOME):
                raise MisfitError(f"{atom.name} belongs outside the connectives")
        self._check_repeats()
        self._check_sharing()
        for cue in self._cues(CONDITIONS):
            self._check_condition(cue)
        if self._sentence[0] == "as" and not phrases.atoms_at.get(0):
            self._check_condition(0)
        for cue in self._cues(frozenset({"only"})):
            self._check_only(cue)
        for cue in self._cues(DENIALS):
            self._check_denial(cue)
        self._check_alternatives()
        for part in self._outline.of_kind(NOT, IF, IFF):
            if part in self._explained:
                continue
            if part.kind == NOT:
                raise MisfitError("it has a negation that the sentence does not have there")
            self._check_restriction(part)

    def _cues(self, words: frozenset[str]) -> list[int]:
        """Where these words stand, unless a symbol has them."""
        phrases = self._phrases
        return [
            at
            for at in self._sentence.find(words)
            if at not in phrases.named
            and not any(self._sentence[at] in atom.words for atom in phrases.atoms_at.get(at, ()))
        ]

    def _words(self, part: Part) -> set[int]:
        """The places of the words that the part's predicates have."""
        words, given = self._phrases.words, self._phrases.given
        return {at for atom in part.atoms if atom not in given for at in words[atom]}

    def _reach(self, part: Part) -> set[int]:
        """Those, and the last words of the phrases that its atoms speak of."""
        fillers = self._roles.fillers
        return self._words(part) | {p.last for atom in part.atoms for p in fillers.get(atom, ())}

    def _next_word(self, cue: int) -> int | None:
        """The first word after the cue that a predicate has."""
        following = range(cue + 1, len(self._sentence))
        return next((at for at in following if self._phrases.atoms_at.get(at)), None)

    def _check_repeats(self) -> None:
        """A word is said twice only of different things, or where "and" or "or" shares it out."""
        seen: dict[object, Atom] = {}
        for atom, places in self._phrases.words.items():
            other = seen.setdefault((atom.name, atom.things, tuple(places)), atom)
            is_shared = self._sentence.find(JOINING) and other.part.parent is not atom.part.parent
            if other is not atom and not is_shared and atom not in self._phrases.given:
                raise MisfitError(f"it says {atom.name} twice")

    def _check_sharing(self) -> None:
        """What is said of "Ann and Bob" is said in full of each."""
        phrases, fillers = self._phrases, self._roles.fillers
        mains = [atom for atom in self._outline.atoms if self._is_main(atom)]
        for atom in mains:
            twins = [
                other
                for other in phrases.atoms_at[phrases.words[atom][-1]]
                if other.name == atom.name
            ]
            if (
                atom in self._roles.passives
                or len({fillers[twin][0] for twin in twins if fillers.get(twin)}) < 2
            ):
                continue
            start = phrases.words[atom][-1]
            end = min(
                self._sentence.find(_ENDS_A_DENIAL - {"and", "or"}, start),
                default=len(self._sentence),
            )
            for other, places in phrases.words.items():
                if other in phrases.given or not places or not start < places[-1] < end:
                    continue
                if fillers.get(other) and fillers[other][0].start > start:
                    continue
                binder = other.things[0].binder if other.things else None
                is_common = binder and all(twin in binder.atoms for twin in twins)
                if (
                    not is_common
                    and sum(a.name == other.name for a in phrases.atoms_at[places[-1]]) < 2
                ):
                    raise MisfitError(f"it says {other.name} of only one")

    def _check_condition(self, cue: int) -> None:
        sentence = self._sentence
        if sentence.words[cue + 1 : cue + 3] == ["and", "only"]:
            return  # the second "if" of "if and only if" answers for both
        if self._phrases.is_copula(sentence.before(cue)) or sentence[cue - 1] in NAMING:
            return  # "melting is when ..." says what a thing is
        only = sentence[cue - 1] == "only"
        both_ways = only and sentence[cue - 2] == "and"
        first, found = self._next_word(cue), False
        for part in self._outline.of_kind(IFF if both_ways else IF):
            condition, result = part.children
            if (only and not both_ways) or (both_ways and first not in self._words(condition)):
                condition, result = result, condition
            if first in self._words(condition) and self._divides(cue, part, condition, result):
                if sentence[cue] == "unless":
                    self._explained.add(self._denial_in(condition, cue))
                self.conditionals.add(part)
                self._explained.add(part)
                found = True
        if not found:
            raise MisfitError(f'its condition is not what follows "{sentence[cue]}"')

    def _denial_in(self, condition: Part, cue: int) -> Part:
        clause = {at for at in self._words(condition) if at > cue}
        for part in (condition, *condition.children):
            if part.kind == NOT and part.parent and part.parent.kind != OR:
                subject = {at for at in clause if at in self._phrases.at} - self._words(part)
                if clause - subject <= self._words(part):
                    return part
        raise MisfitError('it does not deny what follows "unless"')

    def _divides(self, cue: int, part: Part, condition: Part, result: Part) -> bool:
        """Whether the condition is the cue's clause, and the result is the main clause."""
        sentence = self._sentence
        supposed, concluded = self._words(condition), self._words(result)
        clause = {at for at in supposed if at > cue}
        later = {at for at in concluded if at > cue}
        if any(not self._may_restrict(at) for at in supposed - clause):
            return False
        outside = (a for a in self._phrases.words if a not in part.atoms)
        if any(self._escapes(atom, cue, part) for atom in outside):
            return False
        if not later:
            return bool(concluded)
        at = self._phrases.at
        if min(later) <= max(clause) or at.get(min(later), 0) is at.get(max(clause)):
            return False
        if then := sentence.find({"then"}, cue):
            return max(clause) < then[0] < min(later) or sentence[then[0] - 1] == "and"
        # The main clause begins with a subject or after a comma, and never with "and".
        start = min(at for at in self._reach(result) if at > max(clause))
        start = self._phrases.at[start].start if start in self._phrases.at else start
        between = sentence.words[max(clause) + 1 : start]
        is_subject = start in self._phrases.at and not self._roles.is_object(
            self._phrases.at[start]
        )
        return {"and", "or"}.isdisjoint(between) and ("," in between or is_subject)

    def _may_restrict(self, at: int) -> bool:
        """Whether a word before "if" may be in the condition, as "box" in "a box falls if ..."."""
        phrase = self._phrases.at.get(at)
        return not self._roles.is_predicate(phrase) if phrase else self._roles.is_attached(at)

    def _escapes(self, atom: Atom, cue: int, part: Part) -> bool:
        """Whether an atom outside the implication stands in the cue's clause or after it."""
        places = self._phrases.words[atom]
        if atom in self._phrases.given or not places or self._restricts(atom, part):
            return False
        if set(places) <= self._words(part) or self._is_definite(atom):
            return False
        other = atom.part.above(AND, SOME, OR, NOT)
        if other and other.kind == IF and other not in part.ancestors():
            return False  # the sentence has two rules
        inside = self._words(part)
        phrase = self._phrases.at.get(places[-1])
        if phrase and self._roles.is_predicate(phrase) and not inside.isdisjoint(phrase.span()):
            return True
        start = min(cue, *self._words(part.children[1])) if not self._is_kind(atom) else cue
        return max(places) > start and not self._sentence.find({";", "but"}, start, max(places))

    def _is_kind(self, atom: Atom) -> bool:
        return atom.describes and all(map(self._may_restrict, self._phrases.words[atom]))

    def _is_definite(self, atom: Atom) -> bool:
        """Whether the atom only helps to say which thing "the" means."""
        phrase = self._phrases.first.get(atom.things[0]) if atom.things else None
        if not phrase or not atom.things[0].binder or phrase.determiner not in DEFINITE:
            return False
        return all(map(self._may_restrict, self._phrases.words[atom]))

    @staticmethod
    def _restricts(atom: Atom, part: Part) -> bool:
        """Whether the atom is in the first half of an implication that holds the part."""
        return any(
            outer.kind == IF
            and atom in outer.children[0].atoms
            and part.atoms[0] in outer.children[1].atoms
            for outer in part.ancestors()
        )

    def _check_only(self, cue: int) -> None:
        if self._sentence[cue + 1] in CONDITIONS:
            return
        first = self._next_word(cue)
        for part in self._outline.of_kind(IF):
            predicate, subject = map(self._words, part.children)
            if cue == 0 and first in subject and predicate and max(subject) < min(predicate):
                self._check_boundary(*reversed(part.children))
                self.reversed.add(part)
                self._explained.add(part)
                return
        raise MisfitError('it leaves out "only"')

    def _check_denial(self, cue: int) -> None:
        found = [
            part
            for part in self._outline.of_kind(NOT)
            if (part not in self._explained or self._sentence[cue] == "nor")
            and self._denies(cue, part)
        ]
        # Where the sentence has two negations in a row, the outer one answers to the first.
        outermost = [part for part in found if set(found).isdisjoint(part.ancestors())]
        denied = {atom for part in outermost for atom in part.atoms}
        # Where "and" shares a denied word out, each copy of it is denied.
        shared = (
            a for part in outermost for at in self._words(part) for a in self._phrases.atoms_at[at]
        )
        is_left = any(a not in denied and a.name in {d.name for d in denied} for a in shared)
        if not outermost or (is_left and self._sentence[cue] != "nor"):
            raise MisfitError(f'it does not deny what "{self._sentence[cue]}" denies')
        self._explained.update(outermost)

    def _denies(self, cue: int, part: Part) -> bool:
        """Whether the negation begins and ends where this cue's does."""
        sentence, word, denied = self._sentence, self._sentence[cue], self._words(part)
        if word == "nor":
            return self._next_word(cue) in (*denied, None)
        if word == "not" and sentence[cue - 1] in _UNDENIED_MODALS:
            return False
        if word in NO and (phrase := self._phrases.at.get(cue)):
            binders, rule = {thing.binder for thing in phrase.things}, part.parent
            if rule and rule.kind == IF and rule.parent and rule.parent in binders:
                return rule.children[1] is part and rule.parent.kind == ALL  # "every ... is not"
            begins = self._binds(part.children[0], binders)
        elif word == "without":
            begins = cue in denied
        else:
            is_early = any(at < cue and sentence[at] not in MODALS | BE for at in denied)
            is_shared = word == "neither" or bool(sentence.find(JOINING, 0, cue))
            begins = self._next_word(cue) in denied and (is_shared or not is_early)
            begins = begins and not self._takes_in_someone(cue, part)
        return begins and self._ends_rightly(cue, part, denied)

    def _takes_in_someone(self, cue: int, part: Part) -> bool:
        """Whether the negation would make "nobody" of "someone does not", which has no noun."""
        return any(
            thing.binder and part in thing.binder.ancestors()
            for thing, phrase in self._phrases.first.items()
            if phrase.last < cue and phrase.determiner in SOMEONE
        )

    @staticmethod
    def _binds(part: Part, binders: set[Part | None]) -> bool:
        while part.kind == SOME and part not in binders:
            part = part.children[0]
        return part.kind == SOME and part in binders

    def _ends_rightly(self, cue: int, part: Part, denied: set[int]) -> bool:
        """Whether a denial covers the rest of its clause, and no more."""
        sentence, phrases = self._sentence, self._phrases
        end = max(self._reach(part), default=cue)
        for at in sentence.find({"and", "but", "then", ";", *CONDITIONS}, cue, max(end, cue)):
            following = phrases.at.get(at + 1)
            after = sentence[following.last + 1] if following else sentence[at + 1]
            opens_clause = after in FINITE or after == "there" or sentence[at] != "and"
            if opens_clause and cue > 0 and not phrases.atoms_at.get(at):
                return False
        is_inner = sentence[cue] == "without" or sentence.find(RELATIVES, 0, cue)
        for atom, places in phrases.words.items():
            if atom in phrases.given or not places or atom in part.atoms or max(places) < cue:
                continue
            if set(places) <= denied or self._restricts(atom, part) or self._is_definite(atom):
                continue
            if sentence.find(_ENDS_A_DENIAL, cue, max(places)):
                continue
            if max(places) <= end or not (is_inner or sentence.find(CONDITIONS, 0, cue)):
                return False
        return True

    def _check_alternatives(self) -> None:
        cues = set(self._cues(_ALTERNATIVES))
        unanswered = {cue for cue in cues if self._sentence[cue] != "/"}
        for part in self._outline.of_kind(OR, XOR, AND):
            if part.kind == AND and not unanswered:
                continue
            reaches = [self._reach(child) for child in part.children]
            for index in range(1, len(reaches)):
                left, right = (
                    reaches[index - 1] - reaches[index],
                    reaches[index] - reaches[index - 1],
                )
                between = {cue for cue in cues if left and right and min(left) < cue < max(right)}
                if part.kind == AND:
                    # "Cats or dogs are pets" is two rules, and "not A or B" is two denials.
                    kinds = {child.kind for child in part.children[index - 1 : index + 1]}
                    unanswered -= between if kinds in ({ALL}, {NOT}) else set()
                    continue
                between = {cue for cue in between if self._parts(cue, left, right)}
                is_listed = left and right and self._sentence.find({","}, min(left), max(right))
                if not between and not (is_listed and any(cue > min(right) for cue in cues)):
                    raise MisfitError("it has alternatives that the sentence does not have")
                unanswered -= between
            if part.kind == XOR and "either" not in self._sentence.words:
                raise MisfitError("its alternatives exclude each other")
        if unanswered:
            raise MisfitError('it leaves out "or"')

    def _parts(self, cue: int, left: set[int], right: set[int]) -> bool:
        """Whether this "or" is what stands between two alternatives."""
        before, after = [at for at in left if at < cue], [at for at in right if at > cue]
        return not self._sentence.find({"and", "but", "then"}, max(before), min(after))

    def _check_restriction(self, part: Part) -> None:
        """An implication with no "if" parts a quantified noun phrase from what is said of it."""
        if not part.parent or part.parent.kind != ALL:
            raise MisfitError("it has a condition that the sentence does not have")
        first, second = part.children
        if part.kind == IFF:
            self._check_definition()
            first, second = sorted(
                part.children, key=lambda half: min(self._words(half), default=0)
            )
        self._check_boundary(first, second)

    def _check_definition(self) -> None:
        """Only a sentence that defines, with a word such as "means", may be read both ways."""
        sentence = self._sentence
        has_form = any(
            sentence[at] in NAMING
            or sentence[at + 1] == "when"
            or sentence.find({"the"}, at, min(at + 3, len(sentence)))
            or any(map(self._phrases.is_verb, range(at + 2, len(sentence))))
            for at in filter(self._phrases.is_copula, range(len(sentence)))
        )
        if not (has_form and sentence.find(NAMING | {"if"})):
            raise MisfitError("it states the converse too")

    def _check_boundary(self, first: Part, second: Part) -> None:
        """The noun phrase in the first half is whole, and holds no main verb."""
        phrases, sentence = self._phrases, self._sentence
        kind, claim = self._words(first), self._words(second)
        if not kind or not claim:
            raise MisfitError("it has a condition that the sentence does not have")
        for atom in first.atoms:
            if self._is_main(atom) and self._sentence[1] != "example":
                raise MisfitError(f"it makes {atom.name} a condition")
        halves = {
            (phrases.at.get(phrases.words[a][-1]), a.things) for a in first.atoms if a.describes
        }
        for atom in second.atoms:
            if atom.describes and (phrases.at.get(phrases.words[atom][-1]), atom.things) in halves:
                raise MisfitError(f"it parts {atom.name} from its phrase")
        subject = max(self._reach(first))
        following = [atom for atom in second.atoms if min(phrases.words[atom], default=0) > subject]
        if following and min(claim) > subject and sentence[subject + 1] not in (",", "("):
            atom = min(following, key=lambda atom: max(phrases.words[atom]))
            main = next((each for each in following if self._is_main(each)), atom)
            if not self._is_main(atom) and min(phrases.words[atom]) < self._start(main):
                raise MisfitError(f"it asserts {atom.name}, which only restricts")

    def _start(self, atom: Atom) -> int:
        """Where an atom's predicate begins: at its first auxiliary, if it has one."""
        at = min(self._phrases.words[atom])
        at = self._phrases.at[at].start if at in self._phrases.at else at
        return min([at, *self._sentence.auxiliaries(at)])

    def _is_main(self, atom: Atom) -> bool:
        """Whether the atom is the predicate of a main clause."""
        phrases, fillers = self._phrases, self._roles.fillers.get(atom)
        if not fillers or not phrases.words[atom]:
            return False
        start = self._start(atom)
        while is_adverb(self._sentence[start]):
            start += 1
        subject = max((p for p in fillers if p.last < start), key=lambda p: p.last, default=None)
        if subject is None or self._roles.is_attached(start) or self._roles.is_object(subject):
            return False
        if atom.describes and self._sentence[start] not in FINITE and start != subject.last + 1:
            return False
        before = subject.start - 1
        while self._sentence[before] in ("and", "or", "nor") and before - 1 in phrases.at:
            before = phrases.at[before - 1].start - 1
        return before < 0 or self._sentence[before] in _BEFORE_A_SUBJECT
