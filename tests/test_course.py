"""The course's checks pass right answers, and say what is wrong with wrong ones."""

import json
import math
import random
import runpy
import sys
import threading
import time
from collections import deque
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import pytest

from solitaire_widget import course
from solitaire_widget.bots import evaluate, greedy
from solitaire_widget.course import _limit
from solitaire_widget.search import (
    PUZZLES,
    a_star,
    breadth_first,
    cards_left,
    disorder,
    expectimax,
    minimax,
    moves_needed,
    perft,
    state_graph,
    tree_sizes,
)

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
CHECKS = [name for name in course.__all__ if name.startswith("check_")]


def children(position):
    return [position.apply(move) for move in position.legal_moves()]


def paths(position, depth, ends=lambda position: False):
    if depth == 0 or ends(position):
        return 1
    return sum(paths(child, depth - 1, ends) for child in children(position))


def flood(position):
    seen = edge = {position}
    while edge := {child for state in edge for child in children(state)} - seen:
        seen = seen | edge
    return seen


def flood_without_memory(position):
    found = [position]
    for state in found:
        found += children(state)
    return set(found)


def within(position, limit, pick=any, seen=None):
    if position.is_won or limit <= 0:
        return position.is_won
    after = [child for child in children(position) if seen is None or child not in seen]
    if seen is not None:
        seen.update(after)
    return pick(within(child, limit - 1, pick, seen) for child in after)


def search(problem, take=deque.popleft, remember=True, finish=list, failure=None):
    frontier, seen = deque([(problem.initial, ())]), {problem.initial}
    while frontier:
        state, line = take(frontier)
        if problem.goal_test(state):
            return finish(line)
        for move in problem.actions(state):
            if (child := problem.result(state, move)) not in seen or not remember:
                seen.add(child)
                frontier.append((child, (*line, move)))
    return failure


def search_by_a_star(problem):
    result = a_star(problem.initial)
    return [str(move) for move in result.moves] if result.verdict == "winnable" else None


def draws(position):
    return len(position.stock) / max(position.rules.draws)


@cache
def winnable(position):
    return breadth_first(position).verdict == "winnable"


def peek(view, samples, test=winnable):
    rng = random.Random(1)
    return sum(test(view.sample(rng)) for _ in range(samples)) / samples


def weighted(pairs):
    return sum(chance * value for chance, value in pairs)


def worst(pairs):
    return min(value for _, value in pairs)


def backed_up(view, depth, evaluate, chance=weighted, player=max, stuck=None):
    if depth <= 0:
        return evaluate(view)
    if not view.legal_moves():
        return evaluate(view) if stuck is None else stuck
    deeper = partial(backed_up, evaluate=evaluate, chance=chance, player=player, stuck=stuck)
    return player(
        chance([(p, deeper(after, depth - 1)) for p, after in view.outcomes(move)])
        for move in view.legal_moves()
    )


def pruned(view, depth, evaluate, alpha=-math.inf, beta=math.inf, cuts="max min"):
    if depth == 0 or not view.legal_moves():
        return evaluate(view)
    for move in view.legal_moves():
        bound = beta
        for _, after in view.outcomes(move):
            bound = min(bound, pruned(after, depth - 1, evaluate, alpha, bound, cuts))
            if "min" in cuts and bound <= alpha:
                break
        alpha = max(alpha, bound)
        if "max" in cuts and alpha >= beta:
            break
    return alpha


def pruned_softly(view, depth, evaluate, alpha=-math.inf, beta=math.inf):
    if depth == 0 or not view.legal_moves():
        return evaluate(view)
    best = -math.inf
    for move in view.legal_moves():
        low = math.inf
        for _, after in view.outcomes(move):
            window = max(alpha, best), min(beta, low)
            if (low := min(low, pruned_softly(after, depth - 1, evaluate, *window))) < window[0]:
                break
        if (best := max(best, low)) > beta:
            break
    return best


def face_down(view):
    return sum(pile.count(None) for pile in view.tableau)


def progress(view):
    return 2 * view.cards_home - 3 * face_down(view) - len(view.waste)


def roomy_progress(view):
    return progress(view) + sum(not pile for pile in view.tableau) / 2


RIGHT = {
    "check_count_paths": [paths, perft],
    "check_reachable": [flood, lambda p: state_graph(p).positions],
    "check_depth_limited": [
        within,
        lambda p, limit: winnable(p) and len(breadth_first(p).moves) <= limit,
    ],
    "check_shortest": [search, search_by_a_star],
    "check_heuristic": [lambda p: cards_left(p) + draws(p), moves_needed],
    "check_gamble": [lambda: Fraction(7, 12), lambda: 7 / 12, 0.58],
    "check_peeking_chance": [peek, lambda view, samples: Fraction(peek(view, samples // 2))],
    "check_expectimax": [
        backed_up,
        lambda view, depth, f: float(expectimax(view, depth=depth, evaluate=f).value),
    ],
    "check_alpha_beta": [pruned, pruned_softly],
    "check_evaluation": [progress, roomy_progress],
}
# Each wrong answer, with something that its verdict must say.
WRONG = {
    "check_count_paths": [
        (partial(paths, ends=lambda p: not p.legal_moves()), "count is 0, but you say 1"),
        (partial(paths, ends=lambda p: p.is_won), "variant: won"),
        (lambda p, depth: paths(p, depth + 1), "depth = 0"),
        (lambda p, depth: len(p.legal_moves()) ** depth, "count is 0"),
        (lambda p, depth: sum(paths(p, d) for d in range(depth + 1)), "depth = 1"),
        (lambda p, depth: tree_sizes(p, depth)[-1]["positions"], "count is"),
    ],
    "check_reachable": [
        (lambda p: flood(p) - {p}, "lacks the start"),
        (lambda p: {p, *children(p)}, "you miss 2 of the 4"),
        (lambda p: len(flood(p)), "a set of positions"),
        (lambda p: {state.view() for state in flood(p)}, "a set of positions"),
        (lambda p: {p} | {state for state in flood(p) if state.legal_moves()}, "you miss 1"),
        (lambda p: [p, *flood(p)], "you give 2"),
        (flood_without_memory, "was stopped"),
    ],
    "check_depth_limited": [
        (lambda p, limit: within(p, limit + 1), "takes 1 move, but you say True"),
        (lambda p, limit: within(p, limit - 1), "takes 1 move, but you say False"),
        (lambda p, limit: limit > 0 and within(p, limit), "variant: won"),
        (partial(within, pick=all), "can't be won"),
        (lambda p, limit: winnable(p), "limit = 0"),
        (lambda p, limit: within(p, limit) or None, "True or False"),
        (lambda p, limit: within(p, limit, seen=SHARED), "but you say False"),
    ],
    "check_shortest": [
        (partial(search, finish=lambda line: None), "you return None"),
        (partial(search, finish=lambda line: line[::-1]), "reverse order"),
        (partial(search, finish=lambda line: line[:-1]), "isn't won"),
        (partial(search, finish=lambda line: line[1:] if line[1:] else line), "can't be played"),
        (partial(search, finish=len), "a list of moves"),
        (partial(search, take=deque.pop), "will do"),
        (partial(search, remember=False), "was stopped"),
        (partial(search, failure=[]), "return None, not []"),
    ],
    "check_heuristic": [
        (lambda p: cards_left(p) + len(p.stock), "from a win"),
        (lambda p: cards_left(p) + int(draws(p)) + 1, "0 moves from a win, but you say 1"),
        (lambda p: cards_left(p) + draws(p) + len(p.waste), "1 move from a win"),
        (lambda p: cards_left(p) + draws(p) + face_down(p.view()), "from a win"),
        (lambda p: 2 * cards_left(p), "1 move from a win, but you say 2"),
        (disorder, "from a win"),
        (cards_left, "it is admissible, but"),
        (lambda p: math.nan, "a number, not nan"),
    ],
    "check_gamble": [
        (lambda: Fraction(2, 3), "isn't 0.667"),
        (lambda: 3 / 4, "isn't 0.75"),
        (lambda: 1 / 4, "isn't 0.25"),
        (lambda: 0.6, "isn't 0.6"),
        (lambda: 7, "between 0 and 1"),
        (lambda: "7/12", "a number"),
        (lambda: math.nan, "a number"),
    ],
    "check_peeking_chance": [
        (lambda view, samples: len(view.stock) - 3, "between 0 and 1"),
        (lambda view, samples: math.nan, "a number"),
        (lambda view, samples: 1, "is 3/4"),
        (lambda view, samples: peek(view, 1), "share that can be won"),
        (lambda view, samples: peek(view, samples) * samples, "between 0 and 1"),
        (lambda view, samples: expectimax(view).value, "is 1, but you say 0.67"),
        (partial(peek, test=lambda p: p.is_won), "you say 0.00"),
    ],
    "check_expectimax": [
        (partial(backed_up, chance=worst), "value is"),
        (partial(backed_up, chance=lambda c: sum(v for _, v in c) / len(c)), "value is"),
        (partial(backed_up, chance=lambda c: sum(v for _, v in c)), "value is"),
        (partial(backed_up, player=lambda values: max(0, *values)), "but you say 0"),
        (partial(backed_up, player=min), "value is"),
        (partial(backed_up, stuck=0), "No move is legal"),
        (lambda view, depth, f: backed_up(view, depth + 1, f), "depth = 0"),
        (lambda view, depth, f: f(view.sample(random.Random(1))), "takes a View"),
    ],
    "check_alpha_beta": [
        (partial(backed_up, chance=worst), "will do"),
        (partial(pruned, cuts="min"), "will do"),
        (partial(pruned, cuts="max"), "will do"),
        (partial(pruned, alpha=0), "but you say 0"),
        (partial(pruned, alpha=math.inf, beta=-math.inf), "but you say inf"),
        (backed_up, "value is"),
    ],
    "check_evaluation": [
        (lambda view: view.cards_home, "wins 1 of 40"),
        (lambda view: -progress(view), "wins 0 of 40"),
        (lambda view: view.is_won, "wins 0 of 40"),
        (lambda view: -face_down(view), "wins 0 of 40"),
        (lambda view: view.cards_home - 2 * face_down(view), "wins 2 of 40"),
        (lambda view: sum(card.rank for pile in view.tableau for card in pile), "AttributeError"),
    ],
}
SHARED = set()


def test_every_check_is_tried_on_enough_answers():
    assert all(len(RIGHT[name]) >= 2 and len(WRONG[name]) >= 5 for name in CHECKS)


@pytest.mark.parametrize(("name", "answer"), [(n, a) for n in RIGHT for a in RIGHT[n]])
def test_a_right_answer_passes(name, answer):
    assert repr(getattr(course, name)(answer)) == "✓ Right."


@pytest.mark.parametrize(("name", "answer", "said"), [(n, *a) for n in WRONG for a in WRONG[n]])
def test_a_wrong_answer_is_told_why(name, answer, said):
    outcome = getattr(course, name)(answer)
    assert not outcome
    assert said in outcome.fault


def unwritten(*_):
    raise NotImplementedError


def spin(*_):
    while True:
        pass


def spin_on_one_line(*_):
    while True: pass  # noqa: E701  # fmt: skip


def spin_and_swallow(*_):
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def recurse(*_):
    return recurse()


@pytest.mark.parametrize("name", CHECKS)
@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (unwritten, "write your answer"),
        (None, "None"),
        (lambda *_: "text", "not 'text'"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: sys.exit(), "SystemExit"),
        (recurse, "recursion never ends"),
    ],
)
def test_a_broken_answer_gets_a_verdict(name, answer, said):
    assert said in getattr(course, name)(answer).fault


@pytest.mark.parametrize("answer", [spin, spin_on_one_line, spin_and_swallow])
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(answer):
    before = sys.gettrace(), threading.active_count()
    assert "was stopped at line" in course.check_count_paths(answer).fault
    assert (sys.gettrace(), threading.active_count()) == before


def test_a_loop_of_dear_lines_is_stopped_by_its_cpu_time(monkeypatch):
    monkeypatch.setattr(_limit, "_CPU_SECONDS", 0.01)
    rounds = []

    def dear():
        while True:
            rounds.append(sum(range(10_000)))

    assert "was stopped" in course.check_gamble(dear).fault
    assert len(rounds) < 5_000


def test_waiting_for_a_busy_machine_costs_nothing(monkeypatch):
    monkeypatch.setattr(_limit, "_CPU_SECONDS", 0.1)

    def slow():
        for _ in range(30):
            time.sleep(0.01)
        return 7 / 12

    assert course.check_gamble(slow)


def test_an_interrupt_is_not_a_verdict():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        course.check_gamble(interrupted)


def test_a_failed_assert_says_why(capsys):
    with pytest.raises(AssertionError):
        exec("assert check_gamble(lambda: 0.5)", vars(course).copy())
    assert "✗ Not yet: it isn't 0.5." in capsys.readouterr().err


def test_the_exercise_differs_from_the_worked_example():
    assert not course.check_gamble(expectimax(PUZZLES["gamble"].position.view()).value)
    assert not course.check_expectimax(lambda v, d, f: minimax(v, depth=d, evaluate=f).value)


def test_the_check_and_evaluate_agree_on_a_bot():
    def weak(view):
        return 2 * view.cards_home - len(view.waste)

    report = evaluate(course.bot_from(weak), course.SMALL_KLONDIKE, range(1, 41), progress=False)
    assert f"wins {report.won} of 40" in course.check_evaluation(weak).fault


def test_checks_py_has_every_name():
    assert set(course.__all__) <= runpy.run_path(str(NOTEBOOKS / "checks.py")).keys()


@pytest.mark.parametrize("name", CHECKS)
def test_each_check_is_in_a_lesson_and_has_a_solution(name):
    def code(pattern):
        books = [json.loads(path.read_bytes()) for path in NOTEBOOKS.glob(pattern)]
        return "".join(line for book in books for cell in book["cells"] for line in cell["source"])

    assert f"{name}(" in code("[1-5]-*.ipynb")
    assert f"assert checks.{name}(" in code("solutions.ipynb")


@pytest.mark.parametrize("deals", [range(1, 3), [1]], ids=["some won", "all won"])
def test_the_bots_notebook_survives_a_bot_as_strong_as_its_best(deals):
    cells = json.loads((NOTEBOOKS / "bots.ipynb").read_bytes())["cells"]
    shown, space = [], {}
    for source in ("".join(c["source"]) for c in cells if c["cell_type"] == "code"):
        if "watch(" not in source and "plot(" not in source:
            exec(source.replace("range(1, 41)", repr(deals)).replace("=-1", "=1"), space)
        # Equals, without the planner's cost.
        space |= {"my_bot": greedy, "planner": greedy, "display": shown.append}
    assert len(shown) == (space["mine"].won < len(deals))
    if shown:
        assert space["furthest"].ending != "won"
