"""Every kind of answer is read back, and what fails the check is not spoken."""

from dataclasses import replace

import pytest

from epf_reasoning import Explainer, KnowledgeBase
from epf_reasoning.bench.corruptions.answers import ANSWER_EDITS
from epf_reasoning.bench.corruptions.command import answer_trials
from epf_reasoning.dialogue import pipeline
from epf_reasoning.dialogue.confirming import confirm
from epf_reasoning.language.generation import grammar
from epf_reasoning.model import codec
from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.grounds import Grounds, Tally, Verdict
from epf_reasoning.model.speech import Sentence
from epf_reasoning.model.terms import Variable
from epf_reasoning.resources import example_files
from epf_reasoning.verbalizer import fallback
from epf_reasoning.verbalizer.guard import Verbalizer
from epf_reasoning.verification.answers.verify import AnswerVerifier
from tests.language.scenes import Scene

GRAMMAR = pipeline.word_with(Verbalizer(mode="grammar"))


@pytest.fixture(scope="module")
def kitchen():
    return pipeline.Reasoning(KnowledgeBase.load(*example_files()))


@pytest.fixture
def ask(tmp_path):
    def asking(text, question):
        path = tmp_path / "scene.rules"
        path.write_text(text.replace("; ", "\n"))
        reply = Explainer(KnowledgeBase.load(path)).ask(question)
        assert reply.verified
        assert not [each for each in reply.notices if each.startswith(fallback.FALLBACK)]
        return reply.text

    return asking


@pytest.mark.parametrize(
    ("question", "status"),
    [
        ("why can't you grasp the jar?", "unknown"),
        ("what can you lift?", "holds"),
        ("how many handles are there?", "holds"),
        ("what is the weight of the box?", "holds"),
        ("why can you grasp something?", "holds"),
        ("box_1 canLift ?x", "unknown"),
    ],
)
def test_each_kind_of_answer_is_verified_in_its_first_words(kitchen, question, status):
    finding = codec.loads(codec.dumps(kitchen.consider(question)))
    answer = pipeline.answer(finding, GRAMMAR)
    assert (finding.status, answer.verification.verified, answer.notices) == (status, True, ())


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("what can you lift?", "I can lift the box."),
        ("what can you lift?", "I can lift the box, the tray and the mug."),
        ("what can you lift?", "I can lift three things."),
        ("what can you lift?", "I can't lift the box and the tray."),
        ("how many mugs are there?", "There are two mugs."),
        ("what is the weight of the box?", "The box weighs 2.3 kg."),
        ("why can't you grasp the jar?", "I can't grasp the jar."),
        ("why can't you grasp the jar?", "The jar is in a crate."),
        ("box_1 canLift ?x", "The box can't lift anything."),
    ],
)
def test_a_wrong_text_is_refused(kitchen, question, text):
    finding = kitchen.consider(question)
    verifier = AnswerVerifier(finding.passages[0].grounds, speaker=finding.speaker)
    assert not verifier.verify(text).verified


def test_a_thing_is_not_listed_by_the_name_that_it_gives_to_another(tmp_path):
    """The berth has no class, so it is "the berth" only as that of one of the boats."""
    path = tmp_path / "marina.rules"
    path.write_text("a1 a Yacht\na2 a Ketch\na1 isAtBerth x1\na2 isAtBerth x1")
    finding = pipeline.Reasoning(KnowledgeBase.load(path)).consider("what is at berth x1?")
    verify = AnswerVerifier(finding.passages[0].grounds).verify
    yacht, ketch = "The yacht is at the berth.", "The ketch is at the berth."
    assert verify(f"{yacht} {ketch}").verified
    assert not verify(yacht).verified and not verify(ketch).verified


def test_seeded_corruptions_of_every_kind_are_refused():
    found, _ = answer_trials(150, seed=1)
    assert {trial.kind for trial in found} == set(ANSWER_EDITS)
    assert [trial.text for trial in found if not trial.rejected] == []


def test_the_reasoner_confirms_only_what_is_so():
    scene = Scene("b a Box; c a Box; b isOpen false")
    box, is_open, sealed = map(scene.parse, ("b a Box", "b isOpen true", "c isOpen true"))
    boxes = Fact(Variable("x"), *box[1:])
    right = (Verdict(box), Verdict(is_open, "barred"), Verdict(Tally(boxes, 2)))
    wrong = (Verdict(is_open), Verdict(box, "unknown"), Verdict(Tally(boxes, 3)))
    claimed = Grounds((), (*right, *wrong, Verdict(sealed, "barred")))
    assert confirm(scene.reasoner, claimed).support == (*right, Verdict(sealed, "unknown"))


def test_a_wrong_list_gives_way_to_plain_sentences_before_it_is_heard(kitchen):
    finding = kitchen.consider("what can you lift?")
    wrong = replace(finding.passages[0], sentences=(Sentence("I can lift the mug."),))
    heard = []
    answer = pipeline.answer(replace(finding, passages=(wrong,)), GRAMMAR, heard.append)
    assert answer.text == "I can lift the box. I can lift the tray. There are two in all."
    assert (tuple(heard), answer.verification.verified) == (answer.sentences, True)
    assert answer.notices[0].startswith(fallback.PLAIN)


def test_where_plain_reasons_fail_too_the_conclusion_stands_alone(kitchen, monkeypatch):
    finding = kitchen.consider("why can you lift the box?")
    wrong = (Sentence("I can lift the box."), Sentence("The box is red."))
    monkeypatch.setattr(grammar, "word", lambda *_, **__: wrong)
    monkeypatch.setattr(fallback, "plain_sentences", lambda *_: wrong)
    heard = []
    answer = pipeline.answer(finding, GRAMMAR, heard.append)
    assert answer.text == "I can lift the box. I can't put the reasons into words."
    assert tuple(heard) == answer.sentences
    assert answer.notices[0].startswith(fallback.UNWORDED)


def test_two_names_for_one_thing_count_once(ask):
    scene = "a1 a Door; a2 a Door; a3 a Door; a1 sameAs a2"
    assert ask(scene, "how many doors are there?") == "There are two doors."


def test_a_duty_is_not_denied_for_want_of_a_rule(ask):
    scene = "b a Cart; b hasCharge 80; hasCharge(?c,?n), lessThan(?n,20) -> mustRecharge(?c,true)"
    text = ask(scene, "b mustRecharge true")
    assert text.startswith("It is not known whether the cart must recharge")
    assert "80" in text


@pytest.mark.parametrize(
    ("scene", "question", "words"),
    [
        (
            "c a Corridor; b a Bed; b isIn c; "
            "Corridor(?c), absent(isIn(?x,?c), Bed(?x)) -> Clear(?c)",
            "c a Clear",
            "The corridor is not clear: a bed is in",
        ),
        (
            "t a Tray; b a Box; b isOn t; b hasWeight 12; "
            "Tray(?t), sum(?n,?w,isOn(?o,?t),hasWeight(?o,?w)), lessThan(?n,10) -> Stable(?t)",
            "t a Stable",
            "on the tray add up to 12, but that must be less than 10",
        ),
        (
            'p a Parcel; p hasDeadline "2025-01-01T10:00:00"^^xsd:dateTime; hasDeadline(?p,?d), '
            'lessThan(?d,"2025-01-01T11:00:00Z"^^xsd:dateTime) -> Urgent(?p)',
            "p a Urgent",
            "cannot be compared, since only one of them has a time zone",
        ),
        (
            "v a Van; b a Box; v hasLimitInKilograms 20; b hasWeightInGrams 500; "
            "hasLimitInKilograms(?v,?l), hasWeightInGrams(?b,?w), "
            "lessThan(?w,?l) -> canCarry(?v,?b)",
            "v canCarry b",
            "as if they were the same unit",
        ),
    ],
)
def test_a_no_says_what_stands_in_the_way(ask, scene, question, words):
    assert words in ask(scene, question)


def test_an_invalid_value_is_not_read_as_false(tmp_path):
    path = tmp_path / "cup.ttl"
    path.write_text(
        '<urn:t#c> a <urn:t#Cup> ; <urn:t#isClean> "True"^^'
        "<http://www.w3.org/2001/XMLSchema#boolean> ."
    )
    for question in ("c isClean true", "c isClean ?x"):
        reply = Explainer(KnowledgeBase.load(path)).ask(question)
        assert reply.verified
        assert reply.text.endswith('value "True" given for the cup is invalid.')
