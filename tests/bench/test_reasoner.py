"""`epf bench reasoner` runs, and its scene's ground truth is right. No test looks at a time."""

import json

import pytest

from epf_reasoning.bench.reasoner import command, scene, shapes, trials
from epf_reasoning.bench.reasoner.command import Row, table
from epf_reasoning.cli.main import main
from epf_reasoning.model.errors import EpfError


def test_a_small_run_fills_every_row_that_needs_no_java(capsys):
    flags = ["--objects", "100", "--repeat", "1", "--skip-pellet", "--only", "mugs", "--json"]
    assert main(["bench", "reasoner", *flags]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert len(rows) == 9
    assert list(rows[0]) == ["measure", "ours", "against", "result", "unit", "must", "aim"]
    assert all(row["result"] > 0 for row in rows)


def test_a_wrong_answer_stops_the_benchmark(tmp_path):
    scene.write(20, tmp_path / "scene.owl")
    with pytest.raises(EpfError, match="wrong answer"):
        trials.epf(40, tmp_path / "scene.owl", trials.cpu_time)


def test_every_shape_gives_the_answers_that_its_construction_promises(capsys, monkeypatch):
    monkeypatch.setattr(command, "in_child", lambda trial, *arguments: trial(*arguments))
    flags = ["--objects", "100", "--repeat", "1", "--only", "shapes", "--json"]
    assert main(["bench", "reasoner", *flags]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert {row["measure"].split("`")[1] for row in rows} == {m.__name__ for m in shapes.SIZES}
    assert all(row["result"] > 0 for row in rows)


def test_a_wrong_count_of_changes_stops_a_shape(tmp_path):
    def miscounted(size):
        return shapes.rooms(size)._replace(changed=3)

    with pytest.raises(EpfError, match="wrong answer"):
        trials.shape(miscounted, 10, tmp_path, trials.cpu_time)


def test_the_table_shows_each_result_and_no_targets():
    rows = [Row("a", "", "", 3, "×", 4, 1.5), Row("b", "", "", 3, "× faster", 2, 20)]
    _, _, slower, faster = (" ".join(line.split()) for line in table(rows, 100).splitlines())
    assert slower.endswith("| 3× |")
    assert faster.endswith("| 3× faster |")
