"""The project, and the grade command."""

import csv
import json
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from browser.hosts import private_environment

from solitaire_widget import course
from solitaire_widget.bots import greedy
from solitaire_widget.search import cards_left, disorder, greedy_best_first

ROOT = Path(__file__).parents[1]
ANSWERS = ROOT / "lecturers" / "project_answers.py"
DRAWS = "def lower_bound(p):\n    return cards_left(p) + len(p.stock) / max(p.rules.draws)\n"


def command(*words, folder):
    return subprocess.run(
        [sys.executable, "-P", "-m", *map(str, words)],
        cwd=folder,
        env=private_environment(folder),
        capture_output=True,
        text=True,
    )


@pytest.mark.full
def test_tiers_give_part_of_the_marks():
    assert course.check_lower_bound(cards_left).score == 0
    assert 0 < course.check_lower_bound(lambda p: cards_left(p) + bool(p.stock)).score < 1
    assert course.check_find_win(lambda problem: None).score == 0
    assert "wins 0 of 200" in course.check_bot(lambda view: None).fault


def test_the_package_s_own_answers_are_refused():
    assert "uses the greedy bot" in course.check_bot(greedy).fault
    assert "uses disorder" in course.check_lower_bound(lambda p: 0 * disorder(p)).fault
    assert "built-in search" in course.check_find_win(lambda p: greedy_best_first(p).moves).fault


@pytest.mark.full
def test_a_class_is_graded_and_one_bad_file_costs_only_its_author(tmp_path):
    (folder := tmp_path / "handed in").mkdir()
    files = {
        "ada": ANSWERS.read_bytes(),
        "random": b"\xef\xbb\xbffrom solitaire_widget.search import *\r\n" + DRAWS.encode(),
        "=1+1": b"def broken(:",
        "007": b"import os; os._exit(0)",
        "asks": b"name = input()",
    }
    for name, source in files.items():
        (folder / f"{name}.py").write_bytes(source)
    assert (
        command("solitaire_widget", "grade", folder, "--seed", 2027, folder=tmp_path).returncode
        == 0
    )
    with (tmp_path / "marks" / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    totals = {name: float(row["total"]) for name, row in rows.items()}
    assert 0 < totals.pop("random") < 30
    assert totals == {"ada": 100, "'=1+1": 0, "'007": 0, "asks": 0}
    assert "SyntaxError" in rows["'=1+1"]["bot remark"]
    assert "defines no bot" in rows["random"]["bot remark"]
    results = json.loads((tmp_path / "marks" / "ada" / "results.json").read_bytes())
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 100


@pytest.mark.full
def test_a_file_that_hangs_is_stopped(tmp_path):
    (tmp_path / "project.py").write_text("while True: pass")
    command("solitaire_widget", "grade", "project.py", "--seed=1", "--seconds=1", folder=tmp_path)
    results = json.loads((tmp_path / "marks" / "results.json").read_bytes())
    assert (results["score"], results["tests"][0]["output"]) == (0, "Stopped after 1 seconds.")


def test_the_starter_file_has_every_part():
    names = runpy.run_path(str(ROOT / "notebooks" / "project.py"))
    assert "write your answer" in course.check_bot(names["bot"]).fault
    assert {"lower_bound", "find_win"} <= names.keys()
