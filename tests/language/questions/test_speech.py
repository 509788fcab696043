"""Ordinary speech is read as the question that was asked, and as no other."""

import re

import pytest

from epf_reasoning import Explainer, KnowledgeBase
from epf_reasoning.language.english.numbers import in_figures
from epf_reasoning.language.questions import grammar
from epf_reasoning.language.questions.normal_forms import question_words
from epf_reasoning.language.questions.reader import QuestionReader
from epf_reasoning.model.axioms import Annotation
from epf_reasoning.model.errors import EpfError, UnknownNameError
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.ontology.labels import SYNONYMS
from epf_reasoning.resources import example_files
from tests.language.scenes import Scene

FARM = (
    "r a Robot; cart a Trailer; sled a Sledge; p3 a Field; p4 a Field; g a Gate; h a Gate; "
    "b a Battery; r hasBattery b; b hasCharge 55; r canTow cart; r mayEnter p3; r mustAvoid p4; "
    "cart isIn p3; al isIn p3; cart hasWeight 120; sled hasWeight 900; g isOpen true; "
    'h isOpen false; cart hasColour "green"; al a Person; bea a Person; al owes bea; '
    "al hasMother bea; al isMarriedTo cy; al hasVisited p4; al worksAt p4; r hasTowingLimit 500; "
    "hasWeight(?x, ?w), greaterThan(?w, 500) -> Heavy(?x); "
    "hasTowingLimit(?r, ?l), hasWeight(?x, ?w), lessThan(?w, ?l) -> canTow(?r, ?x)"
)
LABELS = {"r": "Rover", "p3": "field 3", "p4": "field 4", "g": "gate A", "h": "the north gate"}
PEOPLE = {"al": "Dr Albert Stone", "bea": "Beatrice", "cy": "Mrs Jones"}


def farm(more=""):
    return Scene(FARM + more, units={"hasWeight": "kg", "hasCharge": "%"}, **LABELS, **PEOPLE)


@pytest.fixture(scope="module")
def scene():
    return farm()


def logic(scene, text):
    question = QuestionReader(scene.reasoner).read(text, scene.iri("r"))
    among = f" among {local_name(question.among)}" if question.among else ""
    return f"{question.kind} {re.sub(r'[?][a-z]', '?', str(question.fact))}{among}"


@pytest.mark.parametrize(
    "text",
    [
        "um so like can can you uh tow the the trailer please rover",
        "Excuse me, would you be able to tow the trailer for me?",
        "I'd like to know if you could tow that trailer",
        "do you think youre capable of towing the trailer",
        "would you mind towing the trailer",
        "is it possible for you to tow the trailer right now",
        "the trailer, can you tow it?",
        "you can tow the trailer, can't you?",
        "can the trailer be towed by you",
        "can u tow the trialer",
        "sorry to interrupt but I need you to tell me whether or not you can tow the trailer",
        "can you, Rover, tow the trailer, if you don't mind me asking",
        "would you be so kind as to tow the trailer",
        "is the trailer towable",
        "cna you tow the green trailer",
    ],
)
def test_fillers_politeness_and_word_order_make_no_difference(scene, text):
    assert logic(scene, text) == "whether r|canTow|cart"


READINGS = [
    ("whats stopping you from towing the sledge", "why r|canTow|sled"),
    ("any reason you wont tow the sledge", "why r|canTow|sled"),
    ("are you allowed to enter field three", "whether r|mayEnter|p3"),
    ("do you have to avoid the fourth field", "whether r|mustAvoid|p4"),
    ("is gate a open", "whether g|isOpen|boolean#true"),
    ("how come the north gate's open", "why h|isOpen|boolean#true"),
    ("is doctor albert stone in field number three", "whether al|isIn|p3"),
    ("is Dr. Stone married to mrs jones", "whether al|isMarriedTo|cy"),
    ("does the trailer weigh a hundred and twenty kilos", "whether cart|hasWeight|integer#120"),
    ("is the trailer green", 'whether cart|hasColour|"green"'),
    ("you can tow what", "which r|canTow|?"),
    ("tell me everything you can tow", "which r|canTow|?"),
    ("list the open gates", "which ?|isOpen|boolean#true among Gate"),
    ("who's in field 3", "which ?|isIn|p3 among Person"),
    ("tell me how heavy the sledge is", "which sled|hasWeight|?"),
    ("how much battery have you got left", "which b|hasCharge|?"),
    ("can you tow the sledge, I mean the trailer", "whether r|canTow|cart"),
    ("would it be okay for you to enter field 3", "whether r|mayEnter|p3"),
    (
        "is your battery above twenty percent",
        "whether b|Type|(hasCharge some decimal[> integer#20])",
    ),
    ("what is the trailers color", "which cart|hasColour|?"),
    ("what is your charge", "which b|hasCharge|?"),
    ("how much can you tow", "which r|hasTowingLimit|?"),
    ("is the trailer heavy", "whether cart|Type|Heavy"),
    ("what can the trailer tow", "which cart|canTow|?"),
    ("what can tow the trailer", "which ?|canTow|cart"),
    ("who does Beatrice owe", "which bea|owes|?"),
    ("who owes Beatrice", "which ?|owes|bea"),
    ("who is owed by Beatrice", "which bea|owes|?"),
    ("who is Mrs Jones married to", "which cy|isMarriedTo|?"),
    ("who is Beatrice's mother", "which bea|hasMother|?"),
    ("what has field 4 visited", "which p4|hasVisited|?"),
    ("what is field 3 in", "which p3|isIn|?"),
    ("in which field is the trailer", "which cart|isIn|? among Field"),
]


@pytest.mark.parametrize(("text", "meaning"), READINGS)
def test_the_words_alone_choose_the_reading(scene, text, meaning):
    assert logic(scene, text) == meaning


def test_no_reading_changes_when_its_converse_comes_to_hold():
    other = farm("; bea owes al; cart canTow r; cy isMarriedTo al; bea hasMother cy; p3 isIn p4")
    assert [logic(other, text) for text, _ in READINGS] == [meaning for _, meaning in READINGS]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("why couldn't you tow the sledge", "the past"),
        ("why could you tow the trailer", "the past"),
        ("was gate A open", "the past"),
        ("has the trailer been in field 3", "the past"),
        ("will gate A be open", "I don't"),
        ("can you tow the trailer uphill", "uphill"),
        ("is field 3 safe for me", "safe"),
        ("does the trailer weigh about 100 kg", "about"),
        ("is the sledge light", "what counts as"),
        ("how much can you enter", "limit"),
        ("is Albert at field 4", "I don't"),
        ("do you have the trailer", "I don't"),
        ("can you enter field five", "five"),
        ("is Mr Jones in field 3", "mr jones"),
        ("can you tow the trainer", "trainer"),
        ("is Beatrica in field 3", "beatrica"),
        ("is my battery heavy", "my"),
    ],
)
def test_what_is_not_understood_is_asked_back(scene, text, said):
    with pytest.raises(UnknownNameError, match=said):
        logic(scene, text)


def test_a_slip_that_is_near_two_names_is_not_mended():
    scene = Scene("r canSee m; r canSee n", m="Kalinda", n="Kalenda")
    assert logic(scene, "can you see kalinnda") == "whether r|canSee|m"
    with pytest.raises(UnknownNameError):
        logic(scene, "can you see kalnda")


def test_a_name_that_looks_like_a_filler_is_kept():
    scene = Scene("r canSell j; r canSell k; r isOpenToday true", j="Just Jam", k="Jam")
    assert logic(scene, "um could you sell just jam") == "whether r|canSell|j"
    assert logic(scene, "are you open today") == "whether r|isOpenToday|boolean#true"


@pytest.mark.parametrize("synonym", SYNONYMS)
def test_declared_synonyms_are_understood_also_inside_names(synonym):
    scene = farm()
    names = {"Field": "paddock", "canTow": "can drag", "sled": "the toboggan"}
    notes = [Annotation(scene.iri(name), synonym, Literal(text)) for name, text in names.items()]
    scene.reasoner.update(add=notes)
    assert logic(scene, "can you drag the toboggan") == "whether r|canTow|sled"
    assert logic(scene, "may you enter paddock three") == "whether r|mayEnter|p3"


def test_a_statement_says_whether_it_denies_its_fact(scene):
    reader = QuestionReader(scene.reasoner)
    said = ("gate A is closed", "the trailer is not in field 4", "the trailer is in field 4")
    assert [reader.read(text, None).denied for text in said] == [True, True, False]


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("ward twenty one", "ward 21"),
        ("two point five kilos", "2.5 kilos"),
        ("minus four and a half", "-4.5"),
        ("three thousand two hundred and six", "3206"),
        ("half a litre", "0.5 litre"),
        ("bay one two", "bay 1 2"),
    ],
)
def test_numbers_in_words(words, figures):
    assert " ".join(in_figures(words.split())) == figures


@pytest.mark.parametrize("form", grammar.forms(), ids=lambda form: form.example)
def test_each_form_of_the_grammar_fits_its_own_example(form):
    wordings = grammar.wordings(tuple(question_words(form.example)), lambda _: ())
    texts = map(grammar.spoken, wordings)
    assert any(pattern.search(text) for text in texts for pattern in form.patterns)


@pytest.fixture(scope="module")
def kitchen_kb():
    return KnowledgeBase.load(*example_files())


def test_a_robot_holds_something_if_a_gripper_does(kitchen_kb):
    reply = Explainer(kitchen_kb).ask("are you holding anything")
    assert reply.verified and not reply.holds
    assert "left gripper is not holding" in reply.text
    assert "right gripper is not holding" in reply.text
    with kitchen_kb.suppose(replace=["right holdsSomething true"]) as maybe:
        assert Explainer(maybe).ask("are you holding anything").holds


@pytest.mark.parametrize("weight", ['"2.5"^^xsd:double', '"2.5"^^xsd:float', "2.5", "3"])
def test_a_bound_is_compared_with_any_type_of_number(kitchen_kb, weight):
    with kitchen_kb.suppose(replace=[f"tray_1 hasWeight {weight}"]) as maybe:
        assert Explainer(maybe).ask("does the tray weigh more than two kilos").holds
        assert not Explainer(maybe).ask("does the tray weigh at most two kilos").holds


def test_courtesies_go_before_every_kind_of_question(kitchen_kb):
    question = "if the pot weighed 2 kg could you lift it"
    polite = Explainer(kitchen_kb).ask(f"by the way, out of curiosity, {question}")
    assert polite.text == Explainer(kitchen_kb).ask(question).text


def test_how_much_is_answered_with_the_greatest_limit(kitchen_kb):
    assert "2.5 kg" in Explainer(kitchen_kb).ask("how much can you lift").text


@pytest.mark.parametrize(
    "text", ["mug is clean", "blah blah blah", "Pepper likes tea", "is the part in use", "a b c"]
)
def test_nothing_meant_for_a_programmer_is_said(kitchen_kb, text):
    with pytest.raises(EpfError) as error:
        Explainer(kitchen_kb).ask(text)
    assert not re.search(r"declare|propert|[_<|]|[a-z][A-Z]", str(error.value))
