"""Reading English questions."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from epf_reasoning.language.questions.reader import MAX_CHARACTERS, QuestionReader, find_speaker
from epf_reasoning.model.axioms import Annotation, Fact
from epf_reasoning.model.errors import AmbiguousNameError, EpfError, LimitError, UnknownNameError
from epf_reasoning.model.iris import LABEL, TYPE
from epf_reasoning.model.terms import Literal, local_name
from epf_reasoning.reasoner.engine import Reasoner
from tests.language.scenes import Scene

PEPPER = "urn:epf:kitchen#pepper"


@pytest.fixture(scope="module")
def reader(kitchen):
    return QuestionReader(kitchen)


def logic(reader, text, speaker=PEPPER):
    question = reader.read(text, speaker)
    among = f" among {local_name(question.among)}" if question.among else ""
    return f"{question.kind} {re.sub(r'[?][a-z]', '?', str(question.fact))}{among}"


@pytest.mark.parametrize(
    "text",
    [
        "why can you grasp the mug?",
        "WHY CAN YOU GRASP THE MUG",
        "Why can’t you grasp “the mug”?!",
        "\ufeffwhy cant you grasp that cup\r\n",
        "why can you not grasp mug_1",
        "why not grasp Mug 1?",
        "ｗｈｙ can Pépper grasp the mug",
        "Hey Pepper, could you please tell me why you can grasp the mug, thanks",
        "how come you are unable to grasp the mug in the box",
        "why can the mug be grasped?",
        "how can you grasp the mug",
        "why can the robot grasp <urn:epf:kitchen#mug_1>",
    ],
)
def test_one_question_in_many_forms(reader, text):
    assert logic(reader, text) == "why pepper|canGrasp|mug_1"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Why can Pepper lift that box", "why pepper|canLift|box_1"),
        ("why is the mug reachable?", "why mug_1|isReachableBy|pepper"),
        ("can you reach the mug", "whether mug_1|isReachableBy|pepper"),
        ("can you push the chair?", "whether pepper|canPush|chair_1"),
        ("why can you grasp?", "why pepper|canGrasp|?"),
        ("what can you grasp?", "which pepper|canGrasp|?"),
        ("which mugs can you grasp?", "which pepper|canGrasp|? among Mug"),
        ("can you lift a container", "whether pepper|canLift|? among Container"),
        ("who can lift the box", "which ?|canLift|box_1"),
        ("what's in the box?", "which ?|isContainedIn|box_1"),
        ("where is the mug", "which mug_1|isContainedIn|?"),
        ("why is the mug a cup", "why mug_1|Type|Cup"),
        ("is the mug's handle in use", "whether handle_1|isAlreadyInUse|boolean#true"),
        ("why isn't the handle of the mug in use", "why handle_1|isAlreadyInUse|boolean#false"),
        ("is your camera active", "whether camera_1|isActive|boolean#true"),
        ("is the rigid gripper holding anything", "whether left|holdsSomething|boolean#true"),
        ("is the pantry within your grasp range", "whether pantry_1|isWithinGraspRangeOf|pepper"),
        ("how much does the pot weigh", "which pot_1|hasWeight|?"),
        ("does the box weigh 2.2 kg", "whether box_1|hasWeight|decimal#2.2"),
    ],
)
def test_each_form_is_read(reader, text, meaning):
    assert logic(reader, text) == meaning


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("why can you grasp the banana", "banana"),
        ("why can you throw the mug", "throw"),
        ("why can you grasp the red mug", "red"),
        ("why can you never grasp the mug", "never"),
        ("why can you grasp the mug tomorrow", "tomorrow"),
        ("why can you grasp the mug in the crate", "crate"),
        ("why can you grasp the mug and the bottle", "one at a time"),
        ("why can you grasp the kettle", "any kettle"),
        ("what can't you grasp", "only what holds"),
        ("does the box weigh 2.2 lb", "in kg"),
    ],
)
def test_no_word_is_silently_dropped(reader, text, word):
    with pytest.raises(UnknownNameError, match=word):
        reader.read(text, PEPPER)


def candidates(reader, text, speaker):
    with pytest.raises(AmbiguousNameError) as error:
        reader.read(text, speaker)
    return re.findall(r'"([^"]+)"', str(error.value))


def test_each_candidate_can_be_said_back(reader):
    options = candidates(reader, "is the handle in use", PEPPER)
    assert "the mug's handle" in options
    assert len({logic(reader, f"is {option} in use") for option in options}) == len(options) == 4


class Counting:
    """A knowledge base that counts the facts read from it."""

    def __init__(self, reasoner):
        self._reasoner, self.read = reasoner, 0

    def __getattr__(self, name):
        return getattr(self._reasoner, name)

    def match(self, *pattern):
        for fact in self._reasoner.match(*pattern):
            self.read += 1
            yield fact


def test_the_facts_read_do_not_grow_with_the_scene():
    counts = []
    for size in (500, 10_000):
        mugs = [f"urn:s#mug_{n}" for n in range(size)]
        facts = [Fact(mug, TYPE, "urn:s#Mug") for mug in mugs]
        knowledge = Counting(Reasoner(facts + [Fact("urn:s#r", "urn:s#canGrasp", m) for m in mugs]))
        reader = QuestionReader(knowledge)
        options = candidates(reader, "why can you grasp the mug", "urn:s#r")
        assert len({logic(reader, f"can you grasp {o}", "urn:s#r") for o in options}) == 4
        with pytest.raises(UnknownNameError):
            reader.read("can you grasp the red mug", "urn:s#r")
        counts.append(knowledge.read)
    assert counts[0] == counts[1]


def test_what_is_added_at_run_time_is_found_and_what_is_removed_is_not():
    scene = Scene("r a Robot; m a Mug; r canGrasp m")
    reader, robot, reasoner = QuestionReader(scene.reasoner), scene.iri("r"), scene.reasoner
    assert logic(reader, "can you grasp the mug", robot) == "whether r|canGrasp|m"
    new = [scene.parse("TeaPot_2 a Teapot"), scene.parse("TeaPot_2 standsOn m")]
    reasoner.update(add=new)
    assert logic(reader, "does the teapot stand on the mug", robot).endswith("TeaPot_2|standsOn|m")
    assert logic(reader, "can you grasp tea pot 2", robot).endswith("|TeaPot_2")
    label = Annotation(scene.iri("TeaPot_2"), LABEL, Literal("Théière"))
    reasoner.update(add=[label])
    assert logic(reader, "can you grasp the theiere", robot).endswith("|TeaPot_2")
    reasoner.update(remove=[*new, label])
    for name in ("the theiere", "teapot_2"):
        with pytest.raises(UnknownNameError):
            reader.read(f"can you grasp {name}", robot)


@pytest.mark.parametrize(
    ("label", "typed"),
    [
        ("Чашка", "ЧАШКА"),
        ("杯子", "杯子"),
        ("कप", "कप"),
        ("Straße", "STRASSE"),
        ("Cafe\u0301", "café"),
    ],
)
def test_labels_in_any_script_are_found(label, typed):
    scene = Scene("r a Robot; m a Mug; n a Mug; r canGrasp m", m=label)
    reader = QuestionReader(scene.reasoner)
    assert logic(reader, f"can you grasp {typed}?", scene.iri("r")) == "whether r|canGrasp|m"


def test_roles_and_possessives_of_any_ontology():
    family = Scene("a hasMother b; b hasBrother c; c hasColor red; c a Car", a="Ann", b="Bea")
    reader = QuestionReader(family.reasoner)
    assert logic(reader, "is Bea Ann's mother", None) == "whether a|hasMother|b"
    assert logic(reader, "who is the mother of Ann", None) == "which a|hasMother|?"
    assert logic(reader, "who is Ann's mother's brother", None) == "which b|hasBrother|?"
    assert logic(reader, "what color is the red car", None) == "which c|hasColor|?"


def test_two_classes_of_one_name_are_asked_back_in_plain_words():
    reasoner = Reasoner([Fact("urn:s#d", TYPE, "urn:a#Door"), Fact("urn:s#e", TYPE, "urn:b#Door")])
    with pytest.raises(AmbiguousNameError, match=r'^I know more than one "door", [a-z ]+\.$'):
        QuestionReader(reasoner).read("why is d a door", None)


def test_the_speaker_is_the_marked_one_or_the_only_robot(kitchen):
    assert find_speaker(kitchen) == PEPPER
    one, two = Scene("r a Robot; m a Mug"), Scene("r a Robot; s a Robot")
    assert find_speaker(one.reasoner) == one.iri("r")
    assert find_speaker(two.reasoner) is None


def test_you_needs_a_speaker():
    reader = QuestionReader(Scene("r a Robot; s a Robot; r canSee s").reasoner)
    with pytest.raises(UnknownNameError, match='Who is "you"'):
        reader.read("what can you see", None)


def test_length_is_limited(reader):
    for text in ("x" * (MAX_CHARACTERS + 1), "why " * 61):
        with pytest.raises(LimitError):
            reader.read(text, PEPPER)


WORDS = (
    "why what which who where how can is are does not you your it the a of in 's mug handle box "
    'grasp have there many much 3 kg <x> " please about graspable reachable weight pepper'
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=9).map(" ".join))
def test_any_text_gives_a_question_or_one_line_back(reader, text):
    try:
        assert reader.read(text, PEPPER).kind in ("why", "whether", "which", "count")
    except EpfError as error:
        assert len(str(error).splitlines()) == 1


def test_a_term_that_stands_only_inside_an_absence_can_be_asked_about():
    scene = Scene("p a Pen; Pen(?p), absent(Goat(?g), grazesIn(?g, ?p)) -> Vacant(?p); g a Pet")
    reader = QuestionReader(scene.reasoner)
    assert logic(reader, "does the pet graze in the pen", None) == "whether g|grazesIn|p"
    assert logic(reader, "is the pet a goat", None) == "whether g|Type|Goat"
