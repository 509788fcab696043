"""Sentence-formula pairs in the words of any ontology, so that the translator knows a robot's talk.

A predicate is named by the words that the sentence uses, and "the mug" is the constant `mug`.
"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from epf_reasoning.fol import formulas as f
from epf_reasoning.fol.printer import show
from epf_reasoning.language.english.words import indefinite, join, plural, sentence
from epf_reasoning.language.lexicon.phrases import Phrase, Shape
from epf_reasoning.language.lexicon.terms import Lexicon
from epf_reasoning.model import axioms as ax
from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.iris import BOOLEAN
from epf_reasoning.model.terms import Literal
from epf_trainer.data.everyday import both
from epf_trainer.data.files import Pair

_X, _Y = f.Variable("x"), f.Variable("y")
_UNSAID = frozenset({"is", "a", "an", "the", "its"})
_CONTRACTIONS = (("is not", "isn't"), ("does not", "doesn't"), ("can't", "cannot"))


class _Clause(NamedTuple):
    """A verb phrase, and what it says of a subject."""

    text: str
    of: Callable[[f.Term], f.Formula]


def ontology_pairs(axioms: Sequence[ax.Axiom], count: int, seed: int) -> list[Pair]:
    """Up to `count` different pairs. Nouns and properties are mixed freely, to teach the form."""
    maker = _Maker(axioms, random.Random(seed))
    pairs: dict[str, Pair] = {}
    for _ in range(20 * count):
        if len(pairs) == count:
            break
        text, formula = maker.make()
        pairs.setdefault(text, Pair(sentence(text), show(formula)))
    return list(pairs.values())


def _name(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower())
    return "".join(word.capitalize() for word in words if word not in _UNSAID) or "Is"


def _plain(phrase: Phrase) -> Phrase:
    """`hasComponent` is said "has the gripper": the object stands in for the property's noun."""
    return phrase if phrase.shape is Shape.OF else replace(phrase, shape=Shape.PLAIN)


def _measuring(phrase: Phrase) -> Phrase:
    """`hasWeight` is said "has a weight of 2 kg"."""
    if phrase.shape is Shape.PLAIN:
        return phrase
    words = join(phrase.words, indefinite(phrase.noun), "of")
    return replace(phrase, words=words, shape=Shape.PLAIN)


def _is_a(noun: str, term: f.Term) -> f.Formula:
    return f.Predicate(_name(noun), (term,))


def _the(noun: str) -> f.Term:
    return f.Function("_".join(re.findall(r"[^\W_]+", noun.lower())))


class _Maker:
    def __init__(self, axioms: Sequence[ax.Axiom], rng: random.Random) -> None:
        self._rng = rng
        words = Lexicon(axiom for axiom in axioms if isinstance(axiom, ax.Annotation))
        declared: dict[str, list[str]] = {"Class": [], "ObjectProperty": [], "DataProperty": []}
        yes_or_no = set()
        for axiom in axioms:
            match axiom:
                case ax.Declaration(entity, kind) if kind in declared:
                    declared[kind].append(entity)
                case ax.Range(name, datatype) | ax.Fact(_, name, Literal(_, datatype)):
                    if datatype == BOOLEAN:
                        yes_or_no.add(name)
        data = declared["DataProperty"]
        self._nouns = sorted({words.noun(c) for c in declared["Class"] if not words.is_quality(c)})
        self._states = [words.state(p) for p in data if p in yes_or_no]
        self._states += [words.membership(c) for c in declared["Class"] if words.is_quality(c)]
        self._relations = [_plain(words.phrase(p)) for p in declared["ObjectProperty"]]
        self._measures = [
            (_measuring(words.phrase(p)), words.unit(p)) for p in data if words.unit(p)
        ]
        if len(self._nouns) < 2:
            raise EpfError("the ontology must declare at least two classes to make sentences from")

    def make(self) -> tuple[str, f.Formula]:
        noun, other = self._rng.sample(self._nouns, 2)
        one, two = self._clause(), self._clause()
        a, an_other, this = indefinite(noun), indefinite(other), _the(noun)
        kind = f.ForAll(_X, f.Implies(_is_a(noun, _X), _is_a(other, _X)))
        rule = f.ForAll(_X, f.Implies(both(_is_a(noun, _X), one.of(_X)), two.of(_X)))
        owned = both(_is_a(other, _X), f.Predicate("Has", (this, _X)), one.of(_X))
        return self._rng.choice(
            [
                (f"the {noun} {one.text}", one.of(this)),
                (f"the {noun} {one.text}", one.of(this)),
                (f"the {noun} {one.text} and {two.text}", both(one.of(this), two.of(this))),
                (f"the {noun}, which {one.text}, {two.text}", both(one.of(this), two.of(this))),
                (f"the {noun} has {an_other} that {one.text}", f.Exists(_X, owned)),
                (f"{a} {one.text}", self._indefinite(noun, one)),
                (f"there is {a} that {one.text}", f.Exists(_X, both(_is_a(noun, _X), one.of(_X)))),
                (f"every {noun} that {one.text} {two.text}", rule),
                (f"if {a} {one.text}, it {two.text}", rule),
                self._rng.choice(
                    [
                        (f"{a} is a kind of {other}", kind),
                        (f"{a} is {an_other}", kind),
                        (f"{plural(noun)} are {plural(other)}", kind),
                    ]
                ),
            ]
        )

    @staticmethod
    def _indefinite(noun: str, clause: _Clause) -> f.Formula:
        """With a class, as in "a mug is a cup", it is about all mugs; otherwise about one."""
        if re.match(r"is(n't| not)? an? ", clause.text):
            return f.ForAll(_X, f.Implies(_is_a(noun, _X), clause.of(_X)))
        return f.Exists(_X, both(_is_a(noun, _X), clause.of(_X)))

    def _clause(self) -> _Clause:
        rng = self._rng
        noun = rng.choice(self._nouns)
        options = [self._said(Phrase("be", indefinite(noun)), "", ())]
        if self._states:
            options += [self._said(rng.choice(self._states), "", ())] * 3
        if self._relations:
            relation = rng.choice(self._relations)
            options.append(self._said(relation, f"the {noun}", (_the(noun),)))
            some = self._said(relation, indefinite(noun), (_Y,), may_negate=False)
            options.append(
                _Clause(some.text, lambda x: f.Exists(_Y, both(_is_a(noun, _Y), some.of(x))))
            )
        if self._measures:
            phrase, unit = rng.choice(self._measures)
            value = f"{rng.randint(1, 400)} {unit}"
            options.append(self._said(phrase, value, (_the(value),), may_negate=False))
        return rng.choice(options)

    def _said(
        self, phrase: Phrase, filler: str, rest: tuple[f.Term, ...], *, may_negate: bool = True
    ) -> _Clause:
        template = phrase.template()
        name = _name(template)
        text = " ".join(template.replace("{}", filler).split())
        if not (may_negate and not phrase.negative and self._rng.random() < 0.35):
            return _Clause(text, lambda x: f.Predicate(name, (x, *rest)))
        text = text.replace(phrase.finite(), phrase.finite(negated=True), 1)
        text = text.replace("something", "anything")
        if self._rng.random() < 0.3:
            for full, other in _CONTRACTIONS:
                text = text.replace(full, other)
        return _Clause(text, lambda x: f.Not(f.Predicate(name, (x, *rest))))
