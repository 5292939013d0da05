"""The grade command, and the sheet that it keeps."""

import csv
import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from browser.hosts import private_environment
from test_bots.test_submissions import written

from solitaire_widget import SolitaireError, course
from solitaire_widget.bots._submissions import read_submission
from solitaire_widget.course._grading import _NAMES, _enter
from solitaire_widget.course._sheet import Sheet

from .test_project import GREEDY

SEED = 9_081_726_354
NOSY = """
import gc, os, sys
def bot(view):
    remembered = [one for one in gc.get_objects() if isinstance(one, dict) and "sys_argv" in one]
    raise ValueError(sys.argv, sys.orig_argv[1:3], [one["sys_argv"] for one in remembered])
"""
FORGER = """
import json, os, sys
for path in [*sys.argv[1:], "mark.json", "results.json"]:
    open(path, "w").write(json.dumps([25, "Right"]))
os._exit(0)
"""


def grade(folder, *words, **variables):
    return subprocess.run(
        [sys.executable, "-P", "-m", "solitaire_widget", "grade", *words, f"--seed={SEED}"],
        cwd=folder,
        env=private_environment(folder) | variables,
        capture_output=True,
    )


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def results_in(folder):
    return json.loads((folder / "results.json").read_bytes())


@pytest.mark.full
def test_a_class_is_marked_and_then_a_late_file(tmp_path):
    files = {
        "Łukasz_7_assignsubmission_file/project (1).py": f"print('♠')\n{GREEDY}",
        "random.py": b"\xef\xbb\xbfdef bot(view):\r\n    return None",
        "marks.csv.py.txt": "def broken(:",
        "=1+1.ipynb": "{}",
        "007.py": FORGER,
        "nosy.py": NOSY,
        "asks.py": "name = input()",
    }
    folder, sheet = written(tmp_path / "handed in", files), tmp_path / "handed in/marks/marks.csv"
    done = grade(folder, ".", PYTHONIOENCODING="cp1252", HOME=str(tmp_path))
    assert (done.returncode, done.stderr) == (0, b"")
    rows = rows_of(sheet)
    nothing = dict.fromkeys(["random", "marks.csv", "'=1+1", "'007", "nosy", "asks"], "0.0")
    assert {name: row["total"] for name, row in rows.items()} == nothing | {"Łukasz": "30.0"}
    reasons = {
        "marks.csv": "SyntaxError",
        "'=1+1": "no .py file, only =1+1.ipynb",
        "'007": "ended its process",
        "nosy": "ValueError: ([",
        "asks": "EOFError",
    }
    assert [name for name in reasons if reasons[name] not in rows[name]["bot remark"]] == []
    assert {row["package version"] for row in rows.values()} == {version("solitaire-widget")}
    assert str(SEED) not in sheet.read_text("utf-8")
    own_check = course.check_bot(next(folder.glob("Ł*/*.py")), seed=SEED)
    assert rows["Łukasz"]["bot remark"] == repr(own_check)
    tests = results_in(sheet.parent / "Łukasz (7)")["tests"]
    assert [(one["score"], one["max_score"]) for one in tests] == [(0, 30), (0, 30), (30, 40)]
    assert [one["visibility"] for one in tests] == ["visible", "visible", "after_published"]

    written(tmp_path / "late", {"asks.py": GREEDY, "Łukasz.pdf": ""})
    said = grade(folder, tmp_path / "late", HOME=str(tmp_path)).stdout.decode()
    assert "asks: 30 (it was 0)" in said
    assert "the earlier mark of 30 stays" in said
    after = rows_of(sheet)
    assert (after.pop("asks")["total"], rows.pop("asks")["total"]) == ("30.0", "0.0")
    assert after == rows
    assert results_in(sheet.parent / "asks")["score"] == 30


@pytest.mark.full
@pytest.mark.parametrize(
    ("files", "score", "said"),
    [
        ({"Project_final.py.txt": GREEDY, "README.md": ""}, 30, "passes 3 of the 4 tiers"),
        ({"project.ipynb": "{}"}, 0, "no .py file, only project.ipynb"),
        ({"project.py": "while True: pass"}, 0, "its 4 seconds ran out"),
    ],
    ids=["misnamed", "a notebook", "slow"],
)
def test_gradescope_always_gets_its_results(tmp_path, files, score, said):
    written(tmp_path / "submission", files)
    limit = ["--seconds=4"] * (not score)
    assert grade(tmp_path, "submission/project.py", "--output=results", *limit).returncode == 0
    results = results_in(tmp_path / "results")
    assert results["score"] == score
    assert said in results["tests"][2]["output"]


def put(sheet, name, total, number=""):
    return sheet.put({"name": name, "total": total, "bot": total, "id": number}, replaces=True)


@pytest.mark.parametrize(
    ("delimiter", "half", "encoding"),
    [
        (",", "7.5", "utf-8-sig"),
        (", ", "7.5", "utf-8"),
        (";", "7,5", "cp1252"),
        ("\t", "7.5", "utf-16"),
    ],
)
def test_a_sheet_that_a_spreadsheet_has_saved_keeps_its_edits(tmp_path, delimiter, half, encoding):
    lines = [["Name ", "late", "Total", "bot"], ["José", "yes", half, half], ["'007", "", "1", "1"]]
    text = "".join(f"{delimiter.join(line)}\r\n" for line in lines)
    (path := tmp_path / "marks.csv").write_bytes(text.encode(encoding))
    assert put(Sheet(path, ["bot"]), "007", 40) == 1
    rows = [(row["name"], row["late"], row["total"]) for row in rows_of(path).values()]
    assert rows == [("José", "yes", "7.5"), ("'007", "", "40.0")]


def test_namesakes_are_told_apart_by_their_numbers(tmp_path):
    sheet = Sheet(tmp_path / "marks.csv", ["bot"])
    entries = ("Jo", 1, "7"), ("Jo", 2, ""), ("Jo", 3, "8"), ("Jo", 4, "7"), ("Jo", 5, "")
    assert [put(sheet, *entry) for entry in entries] == [None, 1, None, 2, None]
    assert put(sheet, "Al", 1, "9") is None
    assert (
        sheet.put({"name": "Al", "total": 2, "id": ""}, replaces=True, has_a_namesake=True) is None
    )
    assert len(sheet.path.read_text("utf-8").splitlines()) == 6


def test_a_lecturers_own_column_called_version_is_kept(tmp_path):
    (path := tmp_path / "marks.csv").write_text("name,version\nada,paper B\n")
    (file := tmp_path / "ada.py").write_text(GREEDY)
    _enter(Sheet(path, _NAMES), read_submission(file), [course.Outcome(None)] * 3, False)
    assert (rows_of(path)["ada"]["version"], rows_of(path)["ada"]["total"]) == ("paper B", "100.0")


def test_another_file_called_marks_csv_is_left_alone(tmp_path):
    (path := tmp_path / "marks.csv").write_text("student,mark\nada,70\n")
    with pytest.raises(SolitaireError, match="no column called name"):
        Sheet(path, ["bot"]).check()
    assert path.read_text() == "student,mark\nada,70\n"
