"""The teacher, with the real parser. Its formulas are judged by what they prove."""

import importlib.util
import json
import string

import pytest

from epf_reasoning.entailment.translation.compact import reading, writing
from epf_reasoning.fol import formulas as f
from epf_reasoning.fol.parser import parse
from epf_reasoning.fol.printer import show
from epf_reasoning.fol.provers import get_prover
from epf_reasoning.fol.proving import Status
from epf_trainer.cli import main
from epf_trainer.teacher import parsing
from epf_trainer.teacher.readings import MAX_WORDS, Teacher
from tests.trainer import tiny

FOLLOWS = [
    "If the bell rings, the tractor stops. The bell rings. The tractor stops.",
    "Every goat eats hay. Tom is a goat. Tom eats hay.",
    "The farmer carries a heavy bucket. The farmer carries a bucket.",
    "The gate is red or green. The gate is not red. The gate is green.",
    "The fence was painted by Ann. Ann painted the fence.",
    "Tom gives Ann a lamb. Tom gives a lamb to Ann.",
    "No goat is a bird. Tom is a goat. Tom is not a bird.",
    "The pump runs unless the tank is full. The tank is not full. The pump runs.",
    "If a farmer owns a goat, he feeds it. Tom is a farmer. Tom owns a goat. Tom feeds a goat.",
    "Only farmers own tractors. Ann owns a tractor. Ann is a farmer.",
]
DOES_NOT_FOLLOW = [
    "If the bell rings, the tractor stops. The tractor stops.",
    "If the bell rings, the tractor stops. The tractor stops. The bell rings.",
    "The dog chases the goat. The goat chases the dog.",
    "The gate is red or green. The gate is red.",
    "The tractor can stop. The tractor stops.",
    "Some goats are white. All goats are white.",
    "All old goats are slow. All goats are slow.",
    "Ann wants to sell the tractor. Ann sells the tractor.",
    "Tom holds a toy gun. Tom holds a gun.",
    "Tom has a goat shed. Tom has a goat.",
    "The pump ran. The pump runs.",
    "Tom gives Ann a lamb. Ann gives Tom a lamb.",
]


@pytest.fixture(scope="module", autouse=True)
def _parser_model(require):
    require(importlib.util.find_spec(parsing.MODEL), f"spaCy's {parsing.MODEL} is not installed")


@pytest.fixture(scope="module")
def teacher():
    return Teacher()


def sentences_of(text):
    return [f"{sentence.strip()}." for sentence in text.split(".") if sentence]


def status(premises, hypothesis):
    return get_prover("z3").prove(premises, hypothesis).status


@pytest.mark.parametrize("text", FOLLOWS + DOES_NOT_FOLLOW)
def test_first_readings_prove_what_the_sentences_do(teacher, text):
    *premises, hypothesis = (row[0] for row in teacher.readings(sentences_of(text)))
    expected = Status.PROVED if text in FOLLOWS else Status.COUNTER_MODEL
    assert status(premises, hypothesis) == expected, [*map(show, (*premises, hypothesis))]


def test_several_readings_come_only_where_english_is_open(teacher):
    closed, open_ = teacher.readings(["Every goat is slow.", "Every farmer sees a goat on a hill."])
    assert len(closed) == 1
    names = [{symbol.name for symbol in f.symbols(formula)} for formula in open_]
    assert "SeeOn" in names[0] and any("On" in each for each in names[1:])


def test_a_thing_is_never_its_own_owner(teacher):
    (readings,) = teacher.readings(["A goat sheds its coat."])
    assert readings and not any("Of(x2,x2)" in show(formula) for formula in readings)


@pytest.mark.parametrize(
    "sentence",
    [
        "Few goats swim.",
        "Is the gate open?",
        "The probe reads -5 volts.",
        "the of and",
        "",
        "The goat eats " + "old " * MAX_WORDS,
    ],
)
def test_a_sentence_that_would_lose_a_word_gets_no_formula(teacher, sentence):
    assert [*teacher.readings([sentence])] == [[]]


def test_every_reading_survives_the_encoding(teacher):
    sentences = sorted({each for text in FOLLOWS + DOES_NOT_FOLLOW for each in sentences_of(text)})
    for sentence, readings in zip(sentences, teacher.readings(sentences), strict=True):
        for formula in readings:
            decoded = reading.decode(writing.encode(formula, sentence))
            assert status([], f.Iff(formula, decoded)) == Status.PROVED, sentence


def test_teach_labels_a_file_and_names_what_it_could_not(tmp_path, capsys):
    path = tmp_path / "farm.txt"
    path.write_text("Every goat is slow.\r\n\r\nFew goats swim.\r\n", encoding="utf-8-sig")
    assert main(["teach", str(path)]) == 0
    out, errors = capsys.readouterr()
    (row,) = map(json.loads, out.splitlines())
    assert row["nl"] == "Every goat is slow."
    assert parse(row["fol"]) == parse("all x1.(Goat(x1) -> Slow(x1))")
    assert "'Few goats swim.'" in errors and "1 of 2" in errors


def test_teach_names_a_missing_parser_model(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(parsing, "MODEL", "no_such_model")
    (path := tmp_path / "farm.txt").write_text("Every goat is slow.\n")
    assert main(["teach", str(path)]) == 2
    assert "spacy download no_such_model" in capsys.readouterr().err


def test_a_run_needs_only_sentences(tmp_path, data, capsys):
    tiny.write_base(tmp_path / "base", string.ascii_letters + "@#$;>=|()[]*+?,'")
    (path := tmp_path / "farm.txt").write_text("\n".join(sentences_of(" ".join(FOLLOWS[:3]))))
    recipe = tiny.write_recipe(
        tmp_path / "recipe.yaml",
        tmp_path / "base",
        encoding=2,
        pairs=[],
        held_out_pairs=0,
        sentences=[str(path)],
        everyday_pairs=8,
        pretrain={"epochs": 2, "batch": 8, "learning_rate": 1e-3, "rival_tokens": 50},
    )
    run = tmp_path / "run"
    assert main(["pretrain", str(run), "--recipe", str(recipe), "--data", str(data)]) == 0
    assert "the teacher read 8 of 8 sentences" in capsys.readouterr().err
    assert json.loads((run / "iter-0/config.json").read_text())["epf_encoding"] == 2
