"""The checker on sentences, with the translator in `models/`."""

import json
from pathlib import Path

import pytest

from epf_reasoning.cli.main import main as epf
from epf_reasoning.entailment.checker import Checker
from epf_reasoning.entailment.translation.translator import default_folder

MODEL = Path(__file__).resolve().parents[2] / "models/translator"
HARP = ["Every harp is an instrument.", "The woman holds a harp."]
ALARM = "If the alarm rings, the robot stops."
HELD = "The woman holds an instrument."


@pytest.fixture(scope="module")
def checker():
    return Checker()


def test_it_is_the_default_and_small_enough_to_clone():
    assert default_folder().resolve() == MODEL
    assert sum(file.stat().st_size for file in MODEL.iterdir()) <= 65_000_000


def test_prove_needs_no_option_for_sentences(capsys):
    assert epf(["prove", "--json", "--premise", *HARP, "--hypothesis", HELD]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["verdict"], found["used_premises"]) == ("entailed", [0, 1])


@pytest.mark.parametrize(
    ("premises", "hypothesis", "verdict"),
    [
        (["Every mug is a cup.", "Every cup is washable."], "Every mug is washable.", "entailed"),
        (["The robot does not hold the cup."], "The robot holds the cup.", "contradicted"),
        (["Every mug is a cup.", "The robot holds a mug."], "The robot holds a cup.", "entailed"),
        (["Every mug is a cup.", "The robot holds a cup."], "The robot holds a mug.", "not_proved"),
        (["The door is not open."], "The door is open.", "contradicted"),
        (HARP, "The woman holds a cup.", "not_proved"),
        (HARP, "A harp holds the woman.", "not_proved"),
        (["All red cups are heavy."], "All cups are heavy.", "not_proved"),
        (["Every mug is a cup."], "Every cup is a mug.", "not_proved"),
        ([ALARM], "The robot stops.", "not_proved"),
        ([ALARM, "The alarm rings."], "The robot stops.", "entailed"),
        (["The mug is in the box or on the shelf."], "The mug is in the box.", "not_proved"),
        (["Not all cups are clean."], "No cup is clean.", "not_proved"),
        (["Ann gave Bob a cup."], "Bob gave Ann a cup.", "not_proved"),
        (["Ann gave Bob a cup."], "Ann gave a cup to Bob.", "entailed"),
        (["A door is open."], "All doors are open.", "not_proved"),
        (["A dog barks."], "Every dog barks.", "not_proved"),
        (["Few cups are clean."], "A cup is clean.", "untranslatable"),
        (["The probe reads -5 volts."], "The probe reads 5 volts.", "not_proved"),
        (["The probe reads 2.5 volts."], "The probe reads –2.5 volts.", "not_proved"),
        (["The probe reads −5 volts."], "The probe reads minus 5 volts.", "entailed"),
        (["The freezer is at -18 degrees and is shut."], "The freezer is shut.", "entailed"),
        (["The probe reads minus twenty volts."], "The probe reads twenty volts.", "not_proved"),
        (["The load is > 5 kg."], "The load is 5 kg.", "untranslatable"),
        (["The box costs $5."], "The box costs £5.", "untranslatable"),
    ],
)
def test_verdicts_on_plain_sentences(checker, premises, hypothesis, verdict):
    assert checker.check(premises, hypothesis).verdict == verdict
