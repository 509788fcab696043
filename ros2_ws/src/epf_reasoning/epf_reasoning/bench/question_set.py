"""The benchmark's questions, and the authors' layout for questions and for labels."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import read_json, write_json
from epf_reasoning.verbalizer.fewshot import CONDITIONS, Condition

COMPLEXITIES = ("easy", "medium", "hard")

_CELL = re.compile(r"[qa]_(?P<rule>[A-Za-z]\w*)_(?P<complexity>easy|medium|hard)_")


@dataclass(frozen=True, slots=True)
class Item:
    """One question, and its place in the design."""

    rule: str
    complexity: str
    variation: int
    condition: Condition
    question: str

    @property
    def id(self) -> str:
        """The authors' form of id: `q_grasp_hard_3r`."""
        return f"q_{self.rule}_{self.complexity}_{self.variation}{self.condition[0]}"


@dataclass(frozen=True, slots=True)
class Score:
    """How one answer was judged, by a person or by the checker."""

    model: str
    condition: str
    complexity: str
    correct: bool
    completeness: float


def read_questions(folder: Path) -> list[Item]:
    """The questions of `[questions/]CONDITION/q_RULE_COMPLEXITY_CONDITION.json`.

    A question's place in its file gives its variation, since a published id may repeat.
    """
    root = folder / "questions" if (folder / "questions").is_dir() else folder
    items = []
    for condition in CONDITIONS:
        for path in sorted(root.glob(f"{condition}/q_*_{condition}.json")):
            cell = _cell(path)
            content = read_json(path)
            rows = _rows(content.get("questions") if isinstance(content, dict) else None, path)
            for variation, row in enumerate(rows):
                if not isinstance(text := row.get("question"), str):
                    raise EpfError(f'{path}: entry {variation + 1} has no "question"')
                items.append(Item(cell["rule"], cell["complexity"], variation, condition, text))
    if not items:
        raise EpfError(f"{folder}: no questions; expected baseline/q_grasp_easy_baseline.json")
    return items


def write_questions(folder: Path, items: Iterable[Item]) -> None:
    """Save questions where `read_questions` finds them."""
    files: dict[Path, list[dict[str, str]]] = {}
    for item in items:
        name = f"q_{item.rule}_{item.complexity}_{item.condition}.json"
        rows = files.setdefault(folder / "questions" / item.condition / name, [])
        rows.append({"id": item.id, "question": item.question})
    for path, rows in files.items():
        write_json(path, {"id": path.stem.rpartition("_")[0], "questions": rows}, indent=1)


def write_sheets(folder: Path, answers: Iterable[dict[str, Any]]) -> None:
    """Add the answers, unlabelled, to the sheets that a person fills in. No entry is changed."""
    files: dict[Path, list[dict[str, Any]]] = {}
    for row in answers:
        condition = row["condition"]
        name = f"a_{row['rule']}_{row['complexity']}_{condition[0]}_evaluations.json"
        path = folder / "evaluations" / quote(row["model"], safe=":+") / condition / name
        blank: dict[str, object] = {"is_correct": None, "score": None, "missing_concepts": []}
        entry = {"question_id": f"a{row['id'][1:]}", "answer": row["answer"], **blank}
        files.setdefault(path, []).append(entry)
    for path, entries in files.items():
        present = _rows(read_json(path), path) if path.exists() else []
        ids = [entry.get("question_id") for entry in present]
        if added := [entry for entry in entries if entry["question_id"] not in ids]:
            write_json(path, present + added, indent=1)


def read_labels(folder: Path) -> Iterator[Score]:
    """The labels of `[evaluations/]MODEL/CONDITION/a_*.json`. A blank entry is passed over."""
    for path, entries, places in label_files(folder):
        model, complexity = unquote(path.parent.parent.name), _cell(path)["complexity"]
        for row in (entries[place] for place in places):
            yield Score(model, path.parent.name, complexity, row["is_correct"], row["score"])


def label_files(folder: Path) -> Iterator[tuple[Path, list[dict[str, Any]], list[int]]]:
    """Each file of labels, with its entries, and the places of those that are not blank."""
    root = folder / "evaluations" if (folder / "evaluations").is_dir() else folder
    for path in sorted(root.glob("*/*/a_*.json")):
        if path.parent.name not in CONDITIONS:
            raise EpfError(f"{path.parent}: a condition is one of {', '.join(CONDITIONS)}")
        entries, places = _rows(read_json(path), path), []
        for place, row in enumerate(entries):
            correct, score = row.get("is_correct"), row.get("score")
            if correct is None and score is None:
                continue
            if not isinstance(correct, bool) or not is_share(score):
                needs = '"is_correct" (true or false) and "score" (0-1)'
                raise EpfError(f"{path}: entry {place + 1} needs {needs}")
            places.append(place)
        yield path, entries, places


def automatic_scores(answers: Iterable[dict[str, Any]]) -> list[Score]:
    """What the checker made of saved answers."""
    keys = ("model", "condition", "complexity", "verified", "completeness")
    return [Score(*(row[key] for key in keys)) for row in answers]


def is_share(value: object) -> bool:
    """Whether a stored value is a number from 0 to 1."""
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 1


def spread(items: Iterable[Item]) -> list[Item]:
    """The items, ordered so that the first N are an even sample of them, for any N."""
    return sorted(
        items, key=lambda i: (i.variation, COMPLEXITIES.index(i.complexity), i.rule, i.condition)
    )


def _cell(path: Path) -> re.Match[str]:
    if found := _CELL.match(path.name):
        return found
    raise EpfError(f"{path}: the name lacks a rule and a complexity, as in q_grasp_easy_rule.json")


def _rows(content: object, path: Path) -> list[dict[str, Any]]:
    if isinstance(content, list) and all(isinstance(row, dict) for row in content):
        return content
    raise EpfError(f"{path}: expected a list of entries, as in the authors' files")
