"""A lesson, handed out and marked by nbgrader as docs/teach/course.md describes."""

import csv
import json
from functools import partial

from browser.hosts import private_environment

from hosts.installed import ROOT, installed, run


def test_nbgrader_marks_a_lesson(tmp_path):
    python, lesson = installed("nbgrader/bin/python"), "4-hidden-cards.ipynb"
    # An empty cache, so that the solver compiles in the middle of a test cell.
    environment = private_environment(tmp_path, python) | {
        "NUMBA_CACHE_DIR": str(tmp_path / "cache")
    }
    nbgrader = partial(run, python, "-m", "nbgrader", cwd=tmp_path, env=environment)
    (source := tmp_path / "source" / "week").mkdir(parents=True)
    notebook = json.loads((ROOT / "notebooks" / lesson).read_bytes())
    other = json.loads((ROOT / "notebooks" / "6-two-player-games.ipynb").read_bytes())["cells"]
    notebook["cells"] += [cell | {"id": f"six-{cell['id']}"} for cell in (other[1], *other[25:27])]
    points = iter([5, 2, 0.25, 20])
    for about in (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"]):
        about |= {"points": next(points)} if "points" in about else {}
    (source / lesson).write_text(json.dumps(notebook))
    (tmp_path / "nbgrader_config.py").write_text(
        "c.ClearSolutions.enabled = False\nc.ExecutePreprocessor.timeout = 500"
    )
    nbgrader("generate_assignment", "week")

    notebook = json.loads((tmp_path / "release" / "week" / lesson).read_bytes())
    answers = {
        "question_4a": "answer_4a = 0.5",
        "my_answer": "def my_answer():\n    return 2 / 3",
        "peeking_chance": "from solitaire_widget import solve\n"
        "def peeking_chance(view, samples):\n"
        "    __import__('warnings').warn('on stderr')\n"
        "    results = [solve(view.sample(random), nodes=9000) for _ in range(samples)]\n"
        "    return sum(result.verdict == 'winnable' for result in results) / samples",
        # Right, but with no cuts, for half of the points.
        "game_value": "def game_value(game, state=()):\n"
        "    if game.is_terminal(state):\n"
        "        return game.utility(state, game.to_move(state))\n"
        "    return max(-game_value(game, game.result(state, a)) for a in game.actions(state))",
    }
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = answers.get(name, cell["source"])
    (handed_in := tmp_path / "submitted" / "ada" / "week").mkdir(parents=True)
    (handed_in / lesson).write_text(json.dumps(notebook))
    nbgrader("autograde", "week")
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        (row,) = csv.DictReader(file)
    assert (row["score"], row["max_score"]) == ("15.25", "27.25")
