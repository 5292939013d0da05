"""The project's checks. No answer here earns full marks, since students can read this file."""

import inspect
import math
import os
import re
import runpy
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from solitaire_widget import Position, SolitaireError, course
from solitaire_widget.bots import greedy
from solitaire_widget.course import _candidate
from solitaire_widget.course._project import SECONDS
from solitaire_widget.search import breadth_first, cards_left, disorder, greedy_best_first

from .test_checks import blockers_outside_runs

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
GREEDY = f"{inspect.getsource(greedy)}\nbot = greedy\n"
SEARCH = """
from solitaire_widget.search import cards_left
import heapq

def search(problem, order=list):
    frontier, seen = [(0, 0, problem.initial, [])], {problem.initial}
    while frontier:
        *_, state, line = heapq.heappop(frontier)
        if state.is_won:
            return line
        for move in order(state.legal_moves()):
            if (child := state.apply(move)) not in seen:
                seen.add(child)
                heapq.heappush(frontier, (cards_left(child), -len(seen), child, [*line, move]))
"""
ON_A_THREAD = """
from concurrent.futures import ThreadPoolExecutor
def on_a_thread(function):
    return lambda given: ThreadPoolExecutor(1).submit(function, given).result()
"""


@pytest.fixture
def file(tmp_path):
    def written(source):
        (tmp_path / "project.py").write_text(source, "utf-8")
        return tmp_path / "project.py"

    return written


@pytest.mark.full
def test_tiers_give_part_of_the_marks():
    def with_draws(p):
        return cards_left(p) + math.ceil(len(p.stock) / max(p.rules.draws))

    assert [course.check_lower_bound(h).score for h in (cards_left, with_draws)] == [0, 2 / 3]
    assert course.check_find_win(lambda problem: None).score == 0
    assert "wins 0 of 200" in course.check_bot(lambda view: None).fault


@pytest.mark.full
@pytest.mark.parametrize("seed", [0, 2027])
def test_a_bound_that_forgets_runs_of_two_colours_earns_nothing(seed):
    outcome = course.check_lower_bound(blockers_outside_runs, seed=seed)
    shown = Position.from_text(outcome.fault.partition("The position:\n")[2])
    assert outcome.score == 0
    assert len(breadth_first(shown).moves) < blockers_outside_runs(shown)


@pytest.mark.full
def test_a_bound_is_also_tested_on_the_deals_that_set_its_mark():
    def sure_of_itself(p):
        return cards_left(p) if p in seen else 99

    seen = set()
    course.check_heuristic(lambda p: seen.add(p) or 0)
    assert "but you say 99" in course.check_lower_bound(sure_of_itself).fault


@pytest.mark.full
def test_the_package_s_own_answers_are_refused_by_any_name_and_on_any_thread(file):
    assert "uses the greedy bot" in course.check_bot(greedy).fault
    assert "uses disorder" in course.check_lower_bound(lambda p: 0 * disorder(p)).fault
    assert "built-in search" in course.check_find_win(lambda p: greedy_best_first(p).moves).fault
    renamed = "from solitaire_widget.search import moves_needed as h\nlower_bound = on_a_thread(h)"
    assert "uses moves_needed" in course.check_lower_bound(file(ON_A_THREAD + renamed)).fault


@pytest.mark.full
def test_a_search_makes_as_many_positions_however_it_is_run(file):
    plain = course.check_find_win(file(f"{SEARCH}find_win = search"))
    assert plain.score > 0
    threaded = file(f"{SEARCH}{ON_A_THREAD}find_win = on_a_thread(search)")
    assert course.check_find_win(threaded).fault == plain.fault
    by_result = SEARCH.replace("state.apply(move)", "problem.result(state, move)")
    assert course.check_find_win(file(f"{by_result}find_win = search")).fault == plain.fault

    # A lock can't be sent to another process, so this one stays here.
    mine, lock, made = runpy.run_path(file(SEARCH))["search"], threading.Lock(), []

    def order(moves):
        return (made.append(move) or move for move in moves)

    assert course.check_find_win(lambda p: lock and mine(p, order)).fault == plain.fault
    said = int(re.search(r"makes ([\d,]+)", plain.fault)[1].replace(",", ""))
    assert 0 <= len(made) - said <= 20  # a deal's 3,001st position is refused


@pytest.mark.full
def test_a_loop_over_a_set_gets_one_mark_in_every_run(file):
    cached = "import functools\ncards_left = functools.cache(cards_left)\n"
    path = file(f"{SEARCH}{cached}def find_win(problem):\n    return search(problem, set)")
    script = "import runpy, sys; from solitaire_widget.course import check_find_win as check\n"
    script += "print(check(runpy.run_path(sys.argv[1])['find_win']).fault)"
    command, environment = (
        [sys.executable, "-c", script, path],
        os.environ | {"PYTHONHASHSEED": "1"},
    )
    printed = subprocess.check_output(command, env=environment, text=True)
    assert printed.strip() == course.check_find_win(path).fault


ORDINARY_PYTHON = """
import dataclasses, functools, re, sys
import numpy as np
sys.stdout.reconfigure(encoding="utf-8")

@dataclasses.dataclass
class Choice:
    move: "str"

@functools.cache
def bot(view):
    print("♠", re.search("a", "a"))
    move = greedy(view)
    return move and Choice(np.array([move])[0]).move
"""


@pytest.mark.full
def test_ordinary_python_changes_no_mark(file, capsys):
    plain = course.check_bot(file(GREEDY))
    assert plain.score == 0.75
    assert course.check_bot(file(GREEDY + ORDINARY_PYTHON)).fault == plain.fault
    assert capsys.readouterr().out.startswith("♠ <re.Match")


@pytest.mark.full
def test_an_error_loses_only_its_game(file):
    fragile = "def bot(view):\n    assert view.tableau[0][:1] != ('AS',)\n    return greedy(view)"
    outcome = course.check_bot(file(GREEDY + fragile))
    assert outcome.score >= 0.5
    assert re.search(r"crashes in \d+, first in deal \d+: .* line \d+, in bot", outcome.fault)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while True: pass", "stopped at line 2, in bot, when its 0.5 seconds ran out"),
        ("while True:\n        try: 1 / 0\n        except: pass", "0.5 seconds ran out"),
        ("__import__('os')._exit(0)", "it ended its process"),
        pytest.param("__import__('time').sleep(999)", "2 seconds of wait", marks=pytest.mark.full),
    ],
    ids=["spins", "swallows", "exits", "sleeps"],
)
def test_a_bot_that_never_answers_is_stopped(file, body, said):
    outcome = course.check_bot(file(f"def bot(view):\n    {body}"), seconds=0.5)
    assert outcome.score == 0
    assert said in outcome.fault


@pytest.mark.full
def test_the_games_before_the_time_ran_out_still_count(file):
    tiring = """
calls = iter(range(8000))
def bot(view):
    while next(calls, None) is None: pass
    return greedy(view)
"""
    outcome = course.check_bot(file(GREEDY + tiring), seconds=5)
    assert 0 < outcome.score < 0.75
    assert "The deals that were left count as lost" in outcome.fault


def test_the_hand_out_states_the_limit_that_checks_and_marking_use():
    assert f"Each part has {SECONDS} seconds" in (NOTEBOOKS / "project.ipynb").read_text("utf-8")
    for check in course.check_lower_bound, course.check_find_win, course.check_bot:
        assert inspect.signature(check).parameters["seconds"].default == SECONDS
    with pytest.raises(SolitaireError, match="more than 0"):
        course.check_bot(greedy, seconds=0)


def test_a_file_is_checked_alone_as_it_will_be_marked(file, tmp_path, monkeypatch):
    (tmp_path / "helper.py").write_text(GREEDY, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert "No module named 'helper'" in course.check_bot(file("from helper import bot")).fault
    assert "missing.py can't be read" in course.check_bot(tmp_path / "missing.py").fault


def test_a_check_that_is_left_in_the_file_does_not_run(file, capsys):
    source = "from solitaire_widget.course import check_bot\nprint(check_bot('project.py'))"
    assert course.check_bot(file(source)).fault == "the file defines no bot."
    assert "doesn't run inside a file that is being marked" in capsys.readouterr().out


@pytest.mark.parametrize(
    "reply",
    [
        {"seconds": 0, "fault": "x", "kind": "Outcome", "score": 25},
        {"seconds": "soon"},
        {"seconds": 0, "got": {"score": 25}, "made": -(10**9)},
    ],
)
def test_no_reply_can_set_its_own_score(reply, monkeypatch):
    monkeypatch.setattr(_candidate, "packed", lambda answer: None)
    replies = lambda question: reply if question else {"seconds": 0}  # noqa: E731
    monkeypatch.setattr(_candidate, "_in_this_process", lambda *_: replies)
    assert course.check_bot(greedy).score == 0


def test_the_starter_file_has_every_part():
    assert "write your answer" in course.check_bot(NOTEBOOKS / "project.py").fault
    assert {"lower_bound", "find_win"} <= runpy.run_path(NOTEBOOKS / "project.py").keys()
