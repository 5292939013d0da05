"""Tournaments, and bots that misbehave in them."""

import ctypes
import importlib.util
import itertools
import os
import re
import sys
import threading
import time
import zipfile

import pytest
from matplotlib.figure import Figure

from solitaire_widget import Position, SolitaireError
from solitaire_widget.bots import _isolation, evaluate, greedy, random_bot, tournament

VARIANT, DEALS = "mini-quizzie", [1, 2, 3]
SECOND = Position.deal(VARIANT, 2).view()


def spin():
    while True:
        pass


@pytest.mark.full
def test_bots_are_ranked_on_the_same_deals():
    bots = {"resigns": lambda view: None, "$a$": greedy, "<b>": greedy, "random": random_bot}
    results = tournament(bots, VARIANT, iter(range(1, 21)), progress=False, n_jobs=2)
    assert [(row["rank"], row["bot"]) for row in results.ranking] == [
        (1, "$a$"),
        (1, "<b>"),
        (3, "random"),
        (4, "resigns"),
    ]
    alone = evaluate(random_bot, VARIANT, range(1, 21), progress=False, name="random")
    assert results.reports["random"] == alone
    assert "&lt;b&gt;" in results._repr_html_()
    row = results.to_pandas().iloc[2]
    assert (row.win_rate, row.cut_off) == (alone.win_rate, alone.cut_off)
    assert results.to_pandas().high.tolist()[2] == alone.interval[1]
    axes = results.plot(Figure().subplots())
    assert axes.lines[0].get_xdata()[1] == 100 * alone.win_rate


@pytest.mark.full
@pytest.mark.parametrize(
    ("fault", "seconds", "reason"),
    [
        (spin, 3, "time limit"),
        pytest.param(lambda: time.sleep(1000), 3, "time limit", marks=pytest.mark.full),
        (sys.exit, 60, "SystemExit"),
        (lambda: os._exit(1), 60, "ended its process"),
        (lambda: itertools.repeat("draw"), 60, "doesn't end"),
    ],
    ids=["spins", "sleeps", "exits", "dies", "endless"],
)
def test_a_bad_bot_loses_that_game_and_no_other(fault, seconds, reason):
    def bot(view):
        return fault() if view == SECOND else greedy(view)

    report = tournament({"bad": bot}, VARIANT, DEALS, seconds_per_game=seconds).reports["bad"]
    first, second, third = report.games
    assert reason in second.reason
    assert (first, third) == evaluate(greedy, VARIANT, [1, 3]).games


def loaded_by_importlib(folder):
    (folder / "entry.py").write_text("def bot(view):\n    return view.legal_moves()[0]")
    spec = importlib.util.spec_from_file_location("an_entry", folder / "entry.py")
    spec.loader.exec_module(
        sys.modules.setdefault(spec.name, importlib.util.module_from_spec(spec))
    )
    return sys.modules[spec.name].bot


def test_bots_that_do_not_survive_pickling_still_play_in_other_processes(tmp_path):
    pointer, lock = ctypes.pointer(ctypes.c_int(0)), threading.Lock()
    bots = {
        "importlib": loaded_by_importlib(tmp_path),
        "ctypes": lambda view: view.legal_moves()[pointer[0]],
        "says where": lambda view: lock and f"in-{os.getpid()}",
    }
    reports = tournament(bots, VARIANT, DEALS, progress=False).reports
    first_moves = evaluate(lambda view: view.legal_moves()[0], VARIANT, DEALS).games
    assert reports["importlib"].games == reports["ctypes"].games == first_moves
    assert re.search(r"in-(\d+)", reports["says where"].games[0].reason)[1] != str(os.getpid())


@pytest.mark.full
def test_a_bot_that_keeps_hanging_is_dropped():
    results = tournament({"slow": lambda _: spin()}, VARIANT, range(1, 101), seconds_per_game=0.05)
    reasons = [game.reason for game in results.reports["slow"].games]
    assert (reasons.count("time limit"), len(reasons)) == (3, 100)
    assert "with 97 deals unplayed" in repr(results)


def test_a_folder_of_entries(tmp_path):
    files = {
        "random": "import random\nfrom solitaire_widget.bots import greedy as bot\nrandom.random()",
        "typo": "def bot(view:",
        "leaves": "import sys; sys.exit()",
        "dies": "import os; os._exit(1)",
        "empty": "",
    }
    for name, source in files.items():
        (tmp_path / f"{name}.py").write_text(source, "utf-8-sig")
    reports = tournament(tmp_path, VARIANT, DEALS, progress=False, n_jobs=1).reports
    assert reports.pop("random").games == evaluate(greedy, VARIANT, DEALS).games
    causes = {"typo": "SyntaxError", "leaves": "SystemExit", "dies": "ended", "empty": "defines no"}
    assert {
        name: causes[name] in reports[name].games[2].reason for name in reports
    } == dict.fromkeys(causes, True)


def test_a_zip_of_a_class_gives_every_student_a_row(tmp_path):
    by_a_set = "def bot(view):\n    print('♠')\n    return next(iter(set(view.legal_moves())))"
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr("Jo Li_1_assignsubmission_file/project (1).py", by_a_set)
        archive.writestr("Jo Li_2_assignsubmission_file/project.py.txt", by_a_set)
        archive.writestr("Łukasz_3_assignsubmission_file/project.ipynb", "{}")
    reports = tournament(tmp_path / "class.zip", VARIANT, DEALS, progress=False, n_jobs=1).reports
    assert reports["Jo Li (1)"].games == reports["Jo Li (2)"].games
    assert reports["Jo Li (1)"].crashed == 0
    assert "no .py file, only project.ipynb" in reports["Łukasz"].games[0].reason


def test_a_file_that_hangs_on_import_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(_isolation, "_LOADING_SECONDS", 0.5)
    (tmp_path / "stuck.py").write_text("while True: pass")
    report = tournament({"stuck": str(tmp_path / "stuck.py")}, VARIANT, range(1, 101)).reports[
        "stuck"
    ]
    assert (report.crashed, report.games[-1].reason) == (
        100,
        "it was still loading after 0.5 seconds",
    )


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ([greedy], {}, "given by name"),
        ({"a": greedy, "b": "greedy"}, {}, "a bot is a function"),
        ({"a": greedy}, {"seconds_per_game": 0}, "more than 0"),
    ],
)
def test_bad_arguments(bots, options, message):
    with pytest.raises(SolitaireError, match=message):
        tournament(bots, VARIANT, DEALS, **options)
