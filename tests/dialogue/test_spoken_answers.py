"""Whole answers that once misled a listener, or were of no use to one."""

from pathlib import Path

import pytest

from epf_reasoning import Explainer, KnowledgeBase
from epf_reasoning.verbalizer.fallback import FALLBACK

CASES = Path(__file__).parents[1] / "reasoner" / "why_not" / "cases"
HOSPITAL = "hospital.ttl hospital.rules"

TRAY = "t a Tray; Plate a Class; " + "; ".join(f"m{n} a Mug; m{n} isOn t" for n in range(12))
CARRIER = "r a Robot; p a Parcel; b a Box; r carries p; r carries b; "
GRIPPERS = (
    "r a Robot; r hasPart left; r hasPart right; left a Gripper; right a Gripper; "
    "left isEmpty true; right isEmpty false"
)
SPEEDING = (
    'hasSpeed wording:unit "km/h"; hasLimit wording:unit "mph"; c a Car; c hasSpeed 50; '
    "c hasLimit 40; hasSpeed(?c,?s), hasLimit(?c,?l), greaterThan(?s,?l) -> Fast(?c)"
)
PILOTS = (
    "Ship(?s), hasPilot(?s,?p), Officer(?p), differentFrom(?p,ann) -> Guided(?s); "
    "tug a Ship; ann a Officer"
)
TWO_WAYS = (
    'r a Robot; r canReach a; g1 label "near gate"; g3 label "far gate"; '
    "g0 from a; g0 to b; g0 isOpen true; g3 from b; g3 to goal; g3 isOpen false; "
    "g1 from a; g1 to c; g1 isOpen false; g2 from c; g2 to goal; g2 isOpen true; "
    "canReach(?r,?a), from(?g,?a), to(?g,?b), isOpen(?g,true) -> canReach(?r,?b)"
)


def spoken(kb, question):
    reply = Explainer(kb).ask(question)
    assert reply.verified, reply.problems
    assert not [notice for notice in reply.notices if notice.startswith(FALLBACK)]
    return reply.text


@pytest.mark.parametrize(
    ("files", "question", "words"),
    [
        ("route.rules", "why can't you reach the lab?", "because the office door is not open."),
        (HOSPITAL, "why can't you deliver the linen?", "because lift B is not in service."),
        (HOSPITAL, "why can't you deliver the blood sample?", "the east corridor is not clear."),
        (HOSPITAL, "why can't you reach the ICU?",
         "the ICU: the ICU door is not open. I also don't know that the ICU door accepts my"),
        (HOSPITAL, "can you deliver the insulin", "the rest follows in three steps"),
        (HOSPITAL, "how many doors are there?", "five doors"),
        (HOSPITAL, "is the main corridor blocked?", "of any bed that is in the main corridor."),
        ("bank.rules", "cal hasGrandparent mo", "that Cal has a parent who has Mo as a parent."),
        ("bank.rules", "is Al eligible?", "A1 is frozen. Another way is barred too: account A2"),
    ],
)  # fmt: skip
def test_a_short_answer_gives_the_cause(files, question, words):
    text = spoken(KnowledgeBase.load(*(CASES / name for name in files.split())), question)
    assert words in text
    assert len(text.split()) < 70


@pytest.mark.parametrize(
    ("scene", "question", "words"),
    [
        (TWO_WAYS, "r canReach goal", "near gate is not open. Another way is barred too: the far"),
        (TRAY + "; Tray(?t), count(?n,?o,isOn(?o,?t)), lessThan(?n,5) -> Light(?t)", "t a Light",
         "not light: there are twelve known things on it, but the number must be less than 5"),
        (TRAY + "; Tray(?t), count(?n,?o,isOn(?o,?t),Plate(?o)), greaterThan(?n,0) -> Laid(?t)",
         "t a Laid", "there is no known plate on it, but the number must be more than 0."),
        (CARRIER + "Robot(?r), count(?n,?o,carries(?r,?o)), greaterThan(?n,1) -> Busy(?r)",
         "r a Busy", "I know of two things that I carry, which is more than 1."),
        (CARRIER + "Robot(?r), absent(tows(?r,?o)) -> Fast(?r)", "r a Fast",
         "because I don't know that I tow anything."),
        (PILOTS, "tug a Guided", "an officer as a pilot who is not the officer."),
        (PILOTS + "; bob a Officer", "tug a Guided", "an officer as a pilot who is not Ann."),
        (GRIPPERS, "?x a Gripper", "the left gripper and the right gripper."),
        ("w a Wine; w hasMaker ChateauMargaux; ChateauMargaux a Winery", "w hasMaker ?x",
         "Chateau Margaux is"),
        ("r a Robot; obj_17 a Mug; r holds obj_17", "r holds ?x", "I hold the mug."),
        ("Woman SubClassOf Person; ingrid a Woman; tom a Person; ingrid knows tom",
         "?x knows tom", "Ingrid knows Tom."),
        ("m1 a Mug; m2 a Mug; m1 sameAs m2; m1 isClean true", "m2 isClean true",
         "mug M1 is clean and is the same as mug M2."),
        ("r a Robot; r sees room10; r sees room9", "r sees ?x", "room 9 and room 10."),
        ("s a Shelf; s hasPart s", "?x hasPart s", "The shelf has itself as a part."),
        ("c1 a Cube; c2 a Cube; c3 a Cube; c1 isOn c2; c2 isOn c3; c3 hasColor red; c1 hasSize 2",
         "c1 hasSize 2", "The cube on cube C2 has"),
        ("d a Design; d hasQAestimation 3", "d hasQAestimation 3", "QA estimation of 3"),
        ("t a Table; a a Cup; b a Pot; c a Jar; hasOn InverseOf isOn; a isOn t; b isOn t",
         "t hasOn c", "has a cup on it and a pot on it."),
        (SPEEDING, "?x a Fast", "the rule compares km/h with mph as if they were the same unit."),
        (SPEEDING, "was the car fast?", "A rule behind this compares km/h with mph as if"),
        (SPEEDING + "; Fast(?c) -> Loud(?c)", "if the car had a speed of 60, would it be loud?",
         "it would be loud. A rule behind this compares km/h with mph as if"),
        ('s a Ship; s hasDraught "7.300000190734863"^^float; '
         "hasDraught(?s,?d), greaterThan(?d,7.3) -> Deep(?s)", "s a Deep",
         "a draught of 7.3, but that must be more than 7.3."),
        ("Pump a Model; p1 a Pump; h a Hall; p1 isIn h", "where is the pump?", "is in the hall."),
        ('gardener a Role; gardener label "jardinier"@fr; b a Badge; b shows gardener',
         "b shows ?x", "the gardener."),
        ("fred a Human", "was fred a human?", "Fred was a human."),
        ("b a Box; c a Cup; k a Crate; b isIn k; Box(?b), hasIn(?b,?c) -> Full(?b); "
         "hasIn(?b,?c), isIn(?b,?k) -> hasIn(?k,?c)", "what if the box had the cup in it?",
         "the box would be full and the crate would have the cup in it"),
        ("b a Ball; t a Table; isIn(?b,?k), isOn(?k,?t) -> isAbove(?b,?t)",
         "what would it take for the ball to be above the table?", "that is on the table."),
        ("c a Crate; c hasX 3; c hasY 4; hasX(?o,?x), hasY(?o,?y), pow(?a,?x,2), pow(?b,?y,2), "
         "add(?s,?a,?b), lessThan(?s,1) -> Near(?o)", "c a Near",
         "a calculation from these gives 25, but that must be less than 1."),
        ("prefix a: <urn:a#>; prefix b: <urn:b#>; a:Door SubClassOf b:Door; d a a:Door",
         "d a b:Door", "That follows from the given facts."),
        ("p a Patient; s a Dish; s contains nuts; isAllergicTo(?p,?i), contains(?d,?i) -> "
         "mustAvoid(?p,?d)", "p mustAvoid s", "It is not known whether the patient must avoid"),
    ],
    ids=lambda value: value[-30:],
)  # fmt: skip
def test_an_answer_says(tmp_path, scene, question, words):
    path = tmp_path / "scene.rules"
    path.write_text("prefix wording: <urn:epf:wording#>\n" + scene.replace("; ", "\n"))
    assert words in spoken(KnowledgeBase.load(path), question)


def test_consequences_that_sound_alike_are_said_once(tmp_path):
    path = tmp_path / "scene.rules"
    lines = ["Hall SubClassOf Place", "Place SubClassOf Site", 'Site label "place"', "b a Box"]
    path.write_text("\n".join(lines))
    assert spoken(KnowledgeBase.load(path), "what if the box were a hall?").count("place") == 1
