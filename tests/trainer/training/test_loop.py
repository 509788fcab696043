"""The whole loop, on a toy language and a tiny T5.

What the toy learns differs by processor and precision, so no test counts on one sentence or on a
score. EPF_BF16=1 or 0 runs the tests as on a processor with or without bf16.
"""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
import torch
import transformers
from safetensors.torch import load_file
from torch.nn.modules.module import register_module_forward_hook
from torch.optim.optimizer import register_optimizer_step_pre_hook

from epf_reasoning.cli.main import main as epf
from epf_reasoning.textfiles import write_json
from epf_trainer import layout, sampling
from epf_trainer.cli import main as trainer
from epf_trainer.data.files import read_chains
from epf_trainer.metrics.chains import write_rows
from epf_trainer.metrics.report import evaluate
from epf_trainer.metrics.scoring import Scorer
from epf_trainer.training.objective import Objective
from tests.trainer import tiny

ONE_THREAD = {"OMP_NUM_THREADS": "1"}
SHORT = {"epochs": 3, "batch": 21, "learning_rate": 6e-3}

KILLED_AT_STEP_12 = """
import itertools, signal, sys
from torch.optim.optimizer import register_optimizer_step_pre_hook
from epf_trainer.cli import main
steps = itertools.count()
register_optimizer_step_pre_hook(
    lambda *_: signal.raise_signal(signal.SIGKILL) if next(steps) == 12 else None
)
main(sys.argv[1:])
"""

# A file lets the two processes meet without any port being opened for it.
ONE_OF_TWO_PROCESSES = """
import sys, torch
from torch.optim.optimizer import register_optimizer_step_pre_hook
from epf_trainer.cli import main
if __name__ == "__main__":
    meeting, rank, run = sys.argv[1:]
    torch.distributed.init_process_group("gloo", f"file://{meeting}", rank=int(rank), world_size=2)
    steps = []
    register_optimizer_step_pre_hook(
        lambda adam, *_: steps.append([p.grad.clone() for p in adam.param_groups[0]["params"]])
    )
    assert main(["iterate", run, "--iterations", "1"]) == 0
    torch.save(steps, f"{run}/gradients-{rank}.pt")
"""


def weights(folder):
    return load_file(folder / "model.safetensors")


def branch(run, folder, **changes):
    """A new run from the first model of `run`, with some settings changed."""
    stored = layout.read_run(run)
    stored["recipe"] |= changes
    write_json(folder / "run.json", stored)
    (folder / "iter-0").symlink_to(run / "iter-0")
    return folder


def ranking_loss(folder, batch):
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder).eval()
    return (Objective(model, 0.01, mix=1)(batch) - Objective(model, 0.01, mix=0)(batch)).item()


@pytest.fixture(scope="module")
def run(tmp_path_factory, base, data):
    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("loop")
    # A few held-out pairs would pick a half-trained epoch by chance, and not the last.
    recipe = tiny.write_recipe(folder / "recipe.yaml", base, held_out_pairs=0)
    run = folder / "run"
    assert trainer(["pretrain", str(run), "--recipe", str(recipe), "--data", str(data)]) == 0
    assert trainer(["iterate", str(run)]) == 0
    return run


@pytest.fixture(scope="module")
def exported(run):
    assert trainer(["export", str(run), str(run.parent / "exported")]) == 0
    return run.parent / "exported"


def test_an_iteration_ranks_its_own_candidates_better(run, tmp_path):
    """One short step on all the rankings at once, with no noise, can only go downhill."""
    schedule = {"epochs": 1, "batch": 1000, "learning_rate": 1e-5}
    branch(run, tmp_path, rank=schedule, mix=1000, dropout=0, bf16=False)
    shutil.copytree(run / "work", tmp_path / "work")  # saves sampling and scoring again
    batches = []

    def note(module, arguments, _):
        if isinstance(module, Objective):
            batches.append(arguments[0])

    with register_module_forward_hook(note):
        assert trainer(["iterate", str(tmp_path), "--iterations", "1"]) == 0
    (batch,) = batches
    before, after = (ranking_loss(layout.checkpoint(tmp_path, "mixed", n), batch) for n in (0, 1))
    assert after < before


def test_evaluate_writes_tables_and_plots_for_the_first_and_last_models(run, capsys):
    assert trainer(["evaluate", str(run)]) == 0
    text = capsys.readouterr().out
    assert text == (run / "results" / "tables.md").read_text()
    text = " ".join(text.split())
    assert [f"| toy | mixed | {n} | 30 |" in text for n in range(3)] == [True, False, True]
    assert "| toy | substitution | mixed | 2 |" in text
    for name in "epr", "arbitrariness", "types", "grid":
        assert (run / "results" / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate_counts_what_translate_gives_and_what_the_paper_would(run, data, tmp_path, capsys):
    assert trainer(["evaluate", str(run)]) == 0
    text = " ".join(capsys.readouterr().out.split())
    assert "## Test, as the paper counts" in text
    assert "| toy | fit candidates only | mixed | 2 |" in text  # the gain
    fit, unchecked = (
        json.loads((run / "results/iter-0" / name).read_text())
        for name in ("toy.json", "unchecked/toy.json")
    )
    assert unchecked["candidates"] == 4 * unchecked["sentences"] > fit["candidates"]

    chains = read_chains(data / "test.jsonl")
    rows = [{"id": text, "nl": text} for text in {s for c in chains for s in c.sentences}]
    write_rows(tmp_path / "rows.jsonl", rows)
    model = str(run / "work/iter-0/exported")
    assert epf(["translate", "-k", "4", str(tmp_path / "rows.jsonl"), "--translator", model]) == 0
    given = {
        r["id"]: r["prediction"] for r in map(json.loads, capsys.readouterr().out.splitlines())
    }
    report, _ = evaluate(chains, given, Scorer(jobs=1), oracle_seconds=None)
    assert report.to_json()["outcomes"] == fit["outcomes"]


@pytest.mark.parametrize("checked", [True, False])
def test_a_recipe_can_turn_off_the_check_of_candidates(run, tmp_path, monkeypatch, checked):
    """With a check that refuses everything, only a run that does not ask it has any to rank."""
    monkeypatch.setattr("epf_trainer.sampling._formula", sampling._formula.__wrapped__)
    monkeypatch.setattr("epf_trainer.sampling.candidate", lambda *_: "")
    schedule = {"epochs": 1, "batch": 1000, "learning_rate": 1e-5}
    branch(run, tmp_path, rank=schedule, check_candidates=checked)
    shutil.copytree(run / "work", tmp_path / "work")
    assert trainer(["iterate", str(tmp_path), "--iterations", "1"]) == (2 if checked else 0)


def test_evaluate_takes_one_track_and_names_the_tracks_it_has(run, capsys):
    assert trainer(["evaluate", str(run), "--track", "mixed"]) == 0
    assert "| toy | mixed | 2 | 30 |" in " ".join(capsys.readouterr().out.split())
    assert trainer(["evaluate", str(run), "--track", "other"]) == 2
    assert "the run has: mixed" in capsys.readouterr().err


def test_verdicts_gives_the_checkers_precision_and_recall(tmp_path, capsys):
    """With the shipped model, whose weights are the same everywhere."""
    premises = ["Every mug is a cup.", "Every cup is a container."]
    rows = [
        {"premises": premises, "hypothesis": "Every mug is a container."},
        {"premises": premises, "hypothesis": "Every bag is a pan."},
        *({"premises": premises, "hypothesis": each, "label": "neutral"} for each in premises),
    ]
    chains = tmp_path / "chains.jsonl"
    chains.write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert trainer(["verdicts", str(chains), "-k", "1"]) == 0
    assert "| entailed | 0.33 | 0.50 |" in " ".join(capsys.readouterr().out.split())
    assert trainer(["verdicts", str(chains), "--sample", "0"]) == 2


@pytest.mark.parametrize(
    ("wanted", "processor", "expected"),
    [(True, "1", torch.bfloat16), (True, "0", torch.float32), (False, "1", torch.float32)],
)
def test_training_is_in_bf16_if_wanted_and_possible_and_saves_full_precision(
    tmp_path, base, data, monkeypatch, wanted, processor, expected
):
    monkeypatch.setenv("EPF_BF16", processor)
    recipe = tiny.write_recipe(
        tmp_path / "r.yaml", base, pretrain=SHORT | {"epochs": 1}, bf16=wanted
    )
    run, used = tmp_path / "run", set()

    def note(layer, _, output):
        if isinstance(layer, torch.nn.Linear):
            used.add(output.dtype)

    with register_module_forward_hook(note):
        assert trainer(["pretrain", str(run), "--recipe", str(recipe), "--data", str(data)]) == 0
    assert used == {expected}
    trained, untrained = weights(run / "iter-0"), weights(base)
    assert {tensor.dtype for tensor in trained.values()} == {torch.float32}
    assert not torch.equal(trained["shared.weight"], untrained["shared.weight"])


@pytest.mark.parametrize("kind", ["exported", "transformers"])
def test_translate_runs_either_kind_of_folder(run, exported, kind, tmp_path, capsys):
    gold = {
        f"Every cup is a {noun}": f"all x.(Cup(x) -> {noun.title()}(x))" for noun in tiny.NOUNS[1:]
    }
    rows = tmp_path / "rows.jsonl"
    rows.write_text("".join(json.dumps({"id": nl, "nl": nl}) + "\n" for nl in [*gold, ""]))
    folder = exported if kind == "exported" else run / "iter-0"
    capsys.readouterr()
    assert epf(["translate", "-k", "4", str(rows), "--translator", str(folder)]) == 0
    *answers, empty = map(json.loads, capsys.readouterr().out.splitlines())
    # An untrained or garbled model gets none right, and a trained one all or nearly all.
    assert sum(gold[row["nl"]] in row["prediction"] for row in answers) > len(gold) / 2
    assert empty == {"id": "", "nl": "", "prediction": []}


def test_the_exported_model_translates_the_same_without_torch(exported, tmp_path, capsys):
    program = (
        "import sys; sys.modules['torch'] = sys.modules['transformers'] = None\n"
        "from epf_reasoning.cli.main import main; sys.exit(main())"
    )
    rows = tmp_path / "rows.jsonl"
    rows.write_text('{"id": 1, "nl": "Every cup is a toy."}\n')
    arguments = ["translate", str(rows), "--translator", str(exported)]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr
    capsys.readouterr()
    assert epf(arguments) == 0
    assert json.loads(done.stdout) == json.loads(capsys.readouterr().out)


def test_a_killed_run_goes_on_to_the_same_weights(tmp_path, base, data, capsys):
    recipe = tiny.write_recipe(tmp_path / "r.yaml", base, pretrain=SHORT, checkpoint_seconds=0)
    options = ["--recipe", str(recipe), "--data", str(data)]
    killed = tmp_path / "killed"
    command = [sys.executable, "-c", KILLED_AT_STEP_12, "pretrain", killed, *options]
    assert subprocess.call(command, env=os.environ | ONE_THREAD) == -signal.SIGKILL
    assert not (killed / "iter-0").exists()
    torch.set_num_threads(1)
    assert trainer(["pretrain", str(killed)]) == 0
    assert "going on from step 12" in capsys.readouterr().err
    assert trainer(["pretrain", str(tmp_path / "whole"), *options]) == 0
    torch.testing.assert_close(weights(killed / "iter-0"), weights(tmp_path / "whole" / "iter-0"))


def test_two_processes_get_the_gradients_and_figures_of_one(run, tmp_path):
    # Dropout and bf16 would make the gradients differ, and clipping would hide their size.
    schedule = {"epochs": 1, "batch": 8, "learning_rate": 1e-3, "clip": 1e9}
    alone, shared = (
        branch(run, tmp_path / name, dropout=0, bf16=False, rank=schedule)
        for name in ("alone", "shared")
    )
    script = tmp_path / "member.py"
    script.write_text(ONE_OF_TWO_PROCESSES)
    group = os.environ | ONE_THREAD | {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2"}
    group |= {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""}
    members = [
        subprocess.Popen(
            [sys.executable, script, tmp_path / "meeting", rank, shared],
            env=group | {"RANK": rank, "LOCAL_RANK": rank},
        )
        for rank in "01"
    ]
    try:
        assert [member.wait(timeout=600) for member in members] == [0, 0]
    finally:
        for member in members:
            member.kill()

    steps = []

    def note(adam, *_):
        steps.append([weight.grad.cpu().clone() for weight in adam.param_groups[0]["params"]])

    shutil.copytree(run / "work", alone / "work")  # one process has sampled and scored already
    with register_optimizer_step_pre_hook(note):
        assert trainer(["iterate", str(alone), "--iterations", "1"]) == 0
    first, second = (torch.load(shared / f"gradients-{rank}.pt") for rank in "01")
    torch.testing.assert_close(first, second, rtol=0, atol=0)
    assert len(first) == len(steps)
    # Only the first step starts from the very same weights.
    of_two, of_one = (torch.nn.utils.parameters_to_vector(each[0]) for each in (first, steps))
    assert (of_two - of_one).norm() < 1e-3 * of_one.norm()
    before, _ = layout.validations(shared)["mixed"]
    assert before == layout.validations(run)["mixed"][0]


def test_a_wrong_bf16_override_is_named(run, monkeypatch, capsys):
    monkeypatch.setenv("EPF_BF16", "yes")
    assert trainer(["iterate", str(run)]) == 2
    assert 'EPF_BF16 is 0 or 1, not "yes"' in capsys.readouterr().err


def test_a_run_refuses_another_recipe_and_export_overwrites_nothing(run, exported, capsys):
    assert trainer(["pretrain", str(run), "--recipe", "cpu"]) == 2
    assert "another recipe" in capsys.readouterr().err
    assert trainer(["export", str(run), str(exported)]) == 2
    assert "exists already" in capsys.readouterr().err


def test_a_wrong_setting_is_named(tmp_path, base, capsys):
    recipe = tiny.write_recipe(tmp_path / "r.yaml", base, k=0)
    assert trainer(["pretrain", str(tmp_path / "run"), "--recipe", str(recipe)]) == 2
    assert "r.yaml: k: " in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("source", ["tests/no-such-model", "/no/such/folder", "tests"])
def test_a_wrong_model_path_is_an_error_and_no_download(source, capsys):
    assert epf(["prove", "--hypothesis", "It rains.", "--translator", source]) == 2
    assert "folder" in capsys.readouterr().err


def test_a_real_ollama_model_is_evaluated_as_a_baseline(
    run, real_ollama, real_model, tmp_path, monkeypatch
):
    toy = layout.read_run(run)["recipe"]["datasets"]["toy"]
    branch(run, tmp_path, test_k=2, datasets={"toy": toy | {"test_sample": 1}})
    monkeypatch.setenv("OLLAMA_HOST", real_ollama)
    assert trainer(["evaluate", str(tmp_path), "--ollama", "absent"]) == 2
    assert trainer(["evaluate", str(tmp_path), "--ollama", real_model]) == 0
    text = (tmp_path / "results" / "tables.md").read_text()
    assert f"| toy | {real_model} | | 1 | 2 |" in " ".join(text.split())
    (figures,) = (tmp_path / "results" / "ollama").glob("*/toy.json")
    assert json.loads(figures.read_text())["candidates"] == 6
