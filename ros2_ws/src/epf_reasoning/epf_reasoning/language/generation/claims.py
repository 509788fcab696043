"""Facts turned the way they are spoken, so that two that sound alike are one."""

from collections.abc import Hashable
from dataclasses import dataclass

from epf_reasoning.language.lexicon.phrases import Phrase, Shape, converse
from epf_reasoning.language.lexicon.terms import Lexicon, phrase_of, value_text
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.expressions import Expression
from epf_reasoning.model.iris import TYPE
from epf_reasoning.model.terms import Literal, Variable
from epf_reasoning.model.values import boolean


@dataclass(frozen=True, slots=True)
class Claim:
    """A subject and what is said of it."""

    subject: str
    phrase: Phrase
    object: str | Literal | None
    fact: Fact
    negated: bool = False
    expression: Expression | None = None
    """The class that the subject is said to be in."""

    @property
    def thing(self) -> str | None:
        """The object, if it is an individual."""
        return self.object if isinstance(self.object, str) else None

    @property
    def is_link(self) -> bool:
        """Whether it says that the subject has an individual."""
        return self.phrase.shape is Shape.HAS and self.thing is not None and not self.negated

    @property
    def content(self) -> Hashable:
        """What is said of the subject, in words rather than IRIs."""
        anonymous = None if isinstance(self.expression, str) else self.expression
        said = (value_text(self.object),) if isinstance(self.object, Literal) else self.object
        return self.phrase, said, self.negated, anonymous


def individual(term: object) -> str:
    """A term as an individual; a variable stands for some unknown one."""
    return f"?{term.name}" if isinstance(term, Variable) else str(term)


def claim_of(fact: Fact, lexicon: Lexicon, *, negated: bool = False) -> Claim:
    """How a fact about an individual, or its denial, is said."""
    subject, value = individual(fact.subject), fact.object
    if fact.predicate == TYPE and not isinstance(value, Literal | Variable):
        phrase = lexicon.membership(value) if isinstance(value, str) else Phrase("be")
        return Claim(subject, phrase, None, fact, negated, value)
    if isinstance(value, Literal):
        if (state := boolean(value)) is not None:
            return Claim(subject, lexicon.state(fact.predicate), None, fact, state == negated)
        return Claim(subject, phrase_of(fact.predicate, lexicon), value, fact, negated)
    phrase = phrase_of(fact.predicate, lexicon)
    swapped = converse(phrase)
    # Who has, and who is able, comes first: "Bob has a mother", "I can reach the mug".
    if swapped and phrase.verb == "be" and (swapped.shape is Shape.HAS or swapped.verb == "can"):
        return Claim(individual(value), swapped, subject, fact, negated)
    return Claim(subject, phrase, individual(value), fact, negated)
