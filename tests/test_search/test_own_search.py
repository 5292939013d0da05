import heapq
import inspect
import sys
from itertools import count, islice
from math import inf

import pytest
from helpers import wins

from solitaire_widget import Position, search
from solitaire_widget.search import (
    PUZZLES,
    Algorithm,
    BudgetSpent,
    Problem,
    a_star,
    alpha_beta,
    breadth_first,
    compare,
    expectimax,
    minimax,
    run,
    tree_sizes,
)

from .test_searches import my_breadth_first

DEAL = Position.deal("mini-quizzie", 14)
TRAP = PUZZLES["greedy-trap"].position
NAMES = [name for name in search.__all__ if isinstance(getattr(search, name), Algorithm)]


def pasted(name, old="", new=""):
    cell = {}
    source = inspect.getsource(getattr(search, name)).replace(f"def {name}(", "def mine(")
    exec("from solitaire_widget.search import *\n" + source.replace(old, new), cell)
    return cell["mine"]


@pytest.mark.parametrize("name", NAMES)
def test_a_listing_runs_when_pasted(name):
    ours, mine = getattr(search, name), pasted(name)
    assert inspect.isfunction(mine)
    for position in (TRAP, DEAL):
        result = mine(position, nodes=300, trace=True)
        assert result == ours(position, nodes=300) == run(mine, position, nodes=300)
        steps = ours.steps(position, nodes=300, trace=True)
        assert [*map(repr, steps)] == [*map(repr, result.trace)] != []


def test_a_changed_listing_searches_differently():
    rows = compare(DEAL, [a_star, pasted("a_star", "g + h)", "g + 5 * h)")], skip_draws=True)
    assert rows[1]["expanded"] < rows[0]["expanded"]


def test_steps_need_no_thread(monkeypatch):
    expected = [*map(repr, islice(breadth_first.steps(DEAL), 300))]
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert [*map(repr, islice(breadth_first.steps(DEAL), 300))] == expected


def my_a_star(problem):
    arrivals, start = count(), problem.initial
    heap, cheapest = [(problem.h(start), problem.h(start), -1, start, 0)], {start: 0}
    while heap:
        *_, state, g = heapq.heappop(heap)
        if problem.is_goal(state):
            return
        for action in problem.actions(state) if g == cheapest[state] else ():
            child = problem.result(state, action)
            if (cost := g + problem.action_cost(state, action, child)) < cheapest.get(child, inf):
                cheapest[child], h = cost, problem.h(child)
                heapq.heappush(heap, (cost + h, h, next(arrivals), child, cost))


@pytest.mark.parametrize(("mine", "ours"), [(my_a_star, a_star), (my_breadth_first, breadth_first)])
def test_a_students_frontier_and_scores_are_seen(mine, ours):
    def drawn(result):
        return [
            (
                step.scores,
                [(n.moves, n.scores) for n in sorted(step.frontier, key=lambda n: n.priority)],
            )
            for step in result.trace[:60]
        ]

    assert drawn(run(mine, DEAL, nodes=400)) == drawn(ours(DEAL, nodes=400, trace=True))


def test_a_students_search_can_skip_draws():
    mine = run(my_breadth_first, DEAL, skip_draws=True)
    assert mine == breadth_first(DEAL, skip_draws=True)
    assert wins(DEAL, mine.moves)
    assert compare(DEAL, [my_breadth_first], skip_draws=True)[0]["expanded"] == mine.expanded


def test_value_rises_towards_a_win():
    start = PUZZLES["transposition"].position
    assert [Problem(start).value(p) for p in (start, start.apply("AS-f"))] == [-4, -3]


def my_expectimax(view, depth):
    if depth == 0 or not view.legal_moves():
        return view.cards_home
    return max(
        sum(p * my_expectimax(after, depth - 1) for p, after in view.outcomes(move))
        for move in view.legal_moves()
    )


def my_minimax(view, depth):
    if depth == 0 or not view.legal_moves():
        return view.cards_home
    return max(
        min(my_minimax(after, depth - 1) for _, after in view.outcomes(move))
        for move in view.legal_moves()
    )


def my_alpha_beta(view, depth, alpha=-inf, beta=inf):
    if depth == 0 or not view.legal_moves():
        return view.cards_home
    best = -inf
    for move in view.legal_moves():
        worst = inf
        for _, after in view.outcomes(move):
            worst = min(worst, my_alpha_beta(after, depth - 1, max(alpha, best), min(beta, worst)))
            if worst <= max(alpha, best):
                break
        best = max(best, worst)
        if best >= beta:
            break
    return best


@pytest.mark.parametrize(
    ("mine", "ours", "puzzle"),
    [
        (my_expectimax, expectimax, "safe-or-sorry"),
        (my_minimax, minimax, "safe-or-sorry"),
        (my_alpha_beta, alpha_beta, "move-order"),
    ],
)
def test_a_students_recursion_is_drawn_as_ours_is(mine, ours, puzzle):
    def drawn(result):
        nodes = result.trace._nodes
        return result.values, [(n.moves, n._cards, n.role, n.scores.get("value")) for n in nodes]

    view = PUZZLES[puzzle].position.view()
    expected = ours(view, 3, lambda view: view.cards_home, trace=True)
    assert drawn(run(mine, view, depth=3)) == drawn(expected)
    assert run(mine, view, depth=3, nodes=4).value is None


def test_counting_past_the_budget_says_what_to_ask_for():
    with pytest.raises(BudgetSpent, match="not 9: ask for depth=2"):
        tree_sizes(PUZZLES["transposition"].position, 9, nodes=7)
