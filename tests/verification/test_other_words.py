"""Questions and explanations honour the same synonyms, opposites and alternative labels."""

import pytest

from epf_reasoning import EpfError
from epf_reasoning.language.english.thesaurus import thesaurus
from epf_reasoning.language.generation import grammar
from epf_reasoning.language.questions.reader import QuestionReader
from epf_reasoning.model.axioms import Annotation
from epf_reasoning.model.errors import UnknownNameError
from epf_reasoning.model.terms import Literal
from epf_reasoning.ontology.labels import SYNONYMS
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.verification.verify import Verifier
from tests.language.scenes import Scene, spoken

DEPOT = (
    "m a Mechanic; t a Truck; d a Door; c a Cable; t hasPart d; t hasPart c; d isClosed true; "
    "c isConnected false; t isReachableBy m; "
    "hasPart(?t,?d), isClosed(?d,true), hasPart(?t,?c), isConnected(?c,false), "
    "isReachableBy(?t,?m) -> canRepair(?m,?t)"
)


class Depot(Scene):
    """The depot, with more statements and with `skos:altLabel`s."""

    def __init__(self, more="", nearness="isReachableBy", **alternatives):
        super().__init__("m a Mechanic")
        lines = (DEPOT.replace("isReachableBy", nearness) + more).split(";")
        axioms = [self.parse(line) for line in lines]
        for name, label in alternatives.items():
            axioms.append(Annotation(self.iri(name), SYNONYMS[0], Literal(label, language="en")))
        self.reasoner = Reasoner(axioms)
        self.proof = self.reasoner.justify(self.parse("m canRepair t"))

    def asks(self, question):
        return QuestionReader(self.reasoner).read(question, self.iri("m")).fact

    def verifies(self, reason, verb="repair"):
        text = f"The mechanic can {verb} the truck, because {reason}."
        return Verifier(self.proof).verify(text).verified


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("why can you mend the lorry?", "m canRepair t"),
        ("can the truck be mended?", "m canRepair t"),
        ("is the door shut?", "d isClosed true"),
        ("is the cable disconnected?", "c isConnected false"),
        ("why is the cable not disconnected?", "c isConnected true"),
        ("is the truck within your reach?", "t isReachableBy m"),
    ],
)
def test_a_question_may_use_other_words(question, fact):
    depot = Depot()
    assert depot.asks(question) == depot.parse(fact)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("the door is shut", "the door is not shut"),
        ("the door is not open", "the door is open"),
        ("the cable is disconnected", "the cable is not disconnected"),
        ("the lorry is within the mechanic's reach", "the mechanic is within the lorry's reach"),
    ],
)
def test_an_explanation_may_use_other_words(true, false):
    assert Depot().verifies(true, "mend")
    assert not Depot().verifies(false, "mend")


def test_the_ontology_keeps_its_own_meaning_for_a_word():
    depot = Depot("; m canMend c; d isOpen true; l a Lorry")
    assert depot.asks("can you mend the truck?") == depot.parse("m canMend t")
    assert depot.asks("can you repair the lorry?") == depot.parse("m canRepair l")
    assert depot.asks("is the door open?") == depot.parse("d isOpen true")
    assert depot.asks("is the door shut?") == depot.parse("d isClosed true")


def test_a_synonym_of_two_terms_is_asked_back():
    with pytest.raises(UnknownNameError, match="grab"):
        Depot("; m canGrasp c; m canGrip d").asks("can you grab the cable?")


def test_an_alternative_label_is_understood_but_not_spoken():
    depot = Depot(canRepair="can service", isClosed="sealed", Door="hatch")
    assert depot.asks("can the truck be serviced by you?") == depot.parse("m canRepair t")
    assert depot.asks("is the hatch sealed?") == depot.parse("d isClosed true")
    assert depot.verifies("the hatch is sealed", "service")
    assert not depot.verifies("the hatch is not sealed", "service")
    assert spoken(grammar.word(depot.proof)) == spoken(grammar.word(Depot().proof))


@pytest.fixture
def own_thesaurus(tmp_path, monkeypatch):
    monkeypatch.setenv("EPF_THESAURUS", str(tmp_path / "mine.ini"))
    thesaurus.cache_clear()
    yield tmp_path / "mine.ini"
    thesaurus.cache_clear()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_user_can_add_to_the_thesaurus(own_thesaurus, encoding):
    text = "[synonyms]\r\nRepair = overhaul  # ours\r\n[opposites]\r\nconnected = unplugged\r\n"
    own_thesaurus.write_bytes(text.encode(encoding))
    depot = Depot()
    assert depot.asks("can you overhaul the lorry?") == depot.parse("m canRepair t")
    assert depot.asks("is the cable unplugged?") == depot.parse("c isConnected false")
    assert depot.verifies("the cable is unplugged", "overhaul")


def test_a_missing_thesaurus_is_named(own_thesaurus):
    with pytest.raises(EpfError, match=own_thesaurus.name):
        Depot().asks("can you repair the truck?")


@pytest.mark.parametrize(
    ("name", "label", "said"),
    [
        ("isVisibleTo", "can see", "The truck is visible to the mechanic"),
        ("isServiceableBy", "can service", "The truck is serviceable by the mechanic"),
    ],
)
def test_the_own_words_of_one_property_do_not_stand_for_another(name, label, said):
    text = f"The mechanic can repair the truck. {said}, because the door is closed."
    assert Verifier(Depot(canRepair=label).proof).verify(text).verified
    verifier = Verifier(Depot(nearness=name, canRepair=label).proof)
    assert "not a reason" in verifier.verify(text).problems[0].reason
    assert verifier.verify(f"The mechanic can repair the truck. {said}.").verified
