import json
import os
import random
import signal
import subprocess
import sys
import threading
import tracemalloc
from _thread import interrupt_main
from collections import Counter
from pathlib import Path

import pytest
from brute_force import can_be_won_under, check_line, small_game
from helpers import FIXTURES, can_be_won, tiny_position, walk, wins, won_game
from sizes import size

from solitaire_widget import VARIANTS, Game, Position, SolitaireError, solve
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.profiles import profile_for
from solitaire_widget._solver.relaxation import relaxations
from solitaire_widget._solver.solve import search

VERDICTS = json.loads((FIXTURES / "verdicts.json").read_text())
HARD = Position.deal("forty-thieves", 1)


@pytest.mark.parametrize("variant", VERDICTS)
def test_no_verdict_contradicts_solvitaire(variant):
    verdicts = Counter()
    for expected in "winnable", "lost":
        for deal in VERDICTS[variant][expected]:
            verdict = solve(Position.deal(variant, deal), nodes=300_000).verdict
            assert verdict in (expected, "unknown"), deal
            verdicts[verdict] += 1
    assert verdicts["unknown"] <= verdicts.total() / 10


def test_verdicts_equal_an_unpruned_search():
    verdicts = Counter()
    for seed in range(size(1000, 4000)):
        position = tiny_position(seed, most_cards=12 if seed % 4 else 16)
        expected = "winnable" if can_be_won(position) else "lost"
        result = solve(position, nodes=10**7, memory_mb=16)
        assert result.verdict == expected, position.to_text()
        if expected == "winnable":
            assert wins(position, result.moves)
            # A beam's early win must not hide a fault in either way of proving a loss.
            proof_first = profile_for(position.rules)._replace(beam_share=0)
            assert search(Situation(position), profile=proof_first)[0].verdict == expected, (
                position.to_text()
            )
            assert all(map(can_be_won, relaxations(position))), position.to_text()
        verdicts[expected] += 1
    assert min(verdicts.values()) > size(125, 500)


@pytest.mark.parametrize("mode", ["safe", "all"])
def test_verdicts_under_automatic_play_equal_an_unpruned_search(mode):
    verdicts = Counter()
    for seed in range(size(60, 300)):
        position = small_game(seed)
        result = solve(position, nodes=10**7, autoplay=mode, memory_mb=16)
        expected = "winnable" if can_be_won_under(position, mode) else "lost"
        assert result.verdict == expected, position.to_text()
        if expected == "winnable":
            check_line(position, mode, result.moves)
        verdicts[expected] += 1
    assert min(verdicts.values()) > size(10, 50)


def test_a_win_that_has_to_dodge_automatic_play_is_found():
    game = Game("mini-quizzie", 25331)
    check_line(game.position, "all", solve(game.position, autoplay="all").moves)
    while hint := game.hint():
        assert "automatic" not in str(hint)
        for move in hint.moves:
            game.play(move)
    assert game.status == "won"


def test_automatic_moves_that_are_due_come_first():
    position = Position.deal("mini-quizzie", 256)
    assert solve(position).verdict == "winnable"
    assert solve(position, autoplay="all").verdict == "lost"


@pytest.mark.parametrize("variant", VARIANTS)
def test_lines_win_from_the_middle_of_a_game_without_waste(variant):
    for deal in range(1, 9):
        *_, position = walk(Position.deal(variant, deal), random.Random(deal), deal * 2)
        result = solve(position, nodes=100_000)
        assert result.nodes <= 100_000
        assert bool(result.moves) == (result.verdict == "winnable")
        visited = [position]
        for move in result.moves:
            visited.append(visited[-1].apply(move))
        assert visited[-1].is_won == bool(result.moves)
        assert len(set(visited)) == len(visited)
        for first, second in zip(result.moves, result.moves[1:], strict=False):
            moves_on = first.card and (first.card, first.target) == (second.card, second.source)
            assert not moves_on or first.source == second.target or "f" in first.target


def test_a_node_limit_is_reproducible_and_a_spent_one_is_unknown():
    position = Position.deal("quadruple-interchange", 97)
    assert solve(position, nodes=500_000) == solve(position, nodes=500_000)
    assert solve(position, nodes=0).verdict == solve(position, seconds=0).verdict == "unknown"
    assert solve(won_game("quizzie").position).verdict == "winnable"


def test_memory_stays_under_the_cap():
    solve(HARD, nodes=10)
    tracemalloc.start()
    result = solve(HARD.apply("draw"), nodes=6_000_000, memory_mb=16)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert result.verdict != "lost"
    assert peak < 16_000_000


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with SIGINT ignored, and then interrupt_main does nothing."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, interrupt_main)
    yield timer
    timer.cancel()
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_interrupts_a_search(ctrl_c):
    hopeless = Position.deal(VARIANTS["forty-thieves"].replace(decks=4, piles=[5] * 10), 1)
    solve(hopeless, nodes=10)
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        solve(hopeless, seconds=10**6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"position": HARD.view()}, "needs every card"),
        ({"position": "quizzie"}, "such as game.position"),
        ({"position": HARD, "seconds": float("nan")}, "seconds must be"),
        ({"position": HARD, "nodes": -1}, "nodes must be"),
        ({"position": HARD, "autoplay": True}, "autoplay must be one of"),
        ({"position": HARD, "memory_mb": 1}, "memory_mb must be"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SolitaireError, match=message):
        solve(**arguments)


WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
from solitaire_widget import *
table = Solitaire("quizzie", deal=7)
table.play(table.game.hint().moves)
print(table.game.hint())
try:
    solve(table.position)
except SolitaireError as error:
    print(error)
"""


def test_without_numba_all_else_works():
    hint, error = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMBA]).splitlines()
    assert hint.startswith(b"A guess, as the solver needs Numba")
    assert b"pip install numba" in error


def printed_by(script, **environment):
    done = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    assert "Exception" not in done.stderr
    return done.stdout


def test_with_the_compiler_switched_off_the_solver_says_so():
    script = WITHOUT_NUMBA.replace('sys.modules["numba"] = sys.modules["numpy"] = None', "")
    hint, error = printed_by(script, NUMBA_DISABLE_JIT="1").splitlines()
    assert hint.startswith("A guess")
    assert "NUMBA_DISABLE_JIT" in error


SOLVES = """
from solitaire_widget import Position, solve
print(solve(Position.deal("quizzie", 7), nodes=10**6).verdict)
"""


@pytest.mark.full  # it compiles the solver again
def test_an_emptied_cache_is_written_again(tmp_path):
    from solitaire_widget._solver.kernel.entry import run

    solve(HARD, nodes=10)
    where = "from solitaire_widget._solver.kernel.entry import run; print(run.stats.cache_path)"
    cache = Path(printed_by(where, NUMBA_CACHE_DIR=str(tmp_path)).strip())
    indexes = [cache / index.name for index in Path(run.stats.cache_path).glob("entry.*.nbi")]
    for index in indexes:
        index.touch()
    assert printed_by(SOLVES, NUMBA_CACHE_DIR=str(tmp_path)) == "winnable\n"
    assert any(index.stat().st_size for index in indexes)


KERNELS_USED = """
import sys
from solitaire_widget import Game, analyse, solve, win_chance
game = Game({variant!r}, 1)
game.play(game.hint(peek=False).moves)
solve(game.position), analyse(game.position.view(), 0.01), win_chance(game.position.view())
game.review(0.1)
print(*(name.split(".")[-1] for name in sys.modules if ".kernel." in name and "entry" in name))
"""


@pytest.mark.parametrize(
    ("variant", "kernel"), [("mini-quizzie", "entry"), ("mini-freecell", "plain_entry")]
)
def test_a_game_waits_only_for_its_own_kernel(variant, kernel):
    assert printed_by(KERNELS_USED.format(variant=variant)).splitlines()[-1] == kernel


FORKS_WHILE_LOADING = """
import os, signal, threading, time
from solitaire_widget import Position, solve
from solitaire_widget._solver import loading
threading.Thread(target=loading.load_entry, args=["entry"]).start()
while not loading._kernels:
    time.sleep(0.001)
if os.fork():
    os.wait()
else:
    signal.alarm(60)
    print(solve(Position.deal("quizzie", 7), nodes=10**6).verdict)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_the_solver_loads_can_solve():
    assert printed_by(FORKS_WHILE_LOADING) == "winnable\n"
