"""Slow judges of the exercises, which share no code or positions with the checks.

Each takes an answer, and raises an error if it is wrong. One that doesn't finish is wrong too.
"""

import math
import random
import signal
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations
from types import SimpleNamespace

from helpers import tiny_position
from outside_games import distances_to, leaves_of_alpha_beta, random_tree, value_of

from solitaire_widget import Position
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.position import filled_with


def children(position):
    return [position.apply(move) for move in position.legal_moves()]


def graph_from(start):
    graph, waiting = {}, [start]
    while waiting:
        if (state := waiting.pop()) not in graph:
            graph[state] = dict.fromkeys(children(state), 1)
            waiting += graph[state]
    return graph


@cache
def games():
    """Each start, its graph, and each position's distance from a win."""
    found = []
    for start in (tiny_position(seed, 7) for seed in range(260)):
        if len(graph := graph_from(start)) <= 150:
            ends = {
                state: out | ({"won": 0} if state.is_won else {}) for state, out in graph.items()
            }
            found.append((start, graph, distances_to(ends, "won")))
    won = next(state for _, graph, _ in found for state in graph if state.is_won)
    return [*found, (won, {won: {}}, {won: 0})]


@cache
def lines(position, depth):
    return sum(lines(child, depth - 1) for child in children(position)) if depth else 1


def count_paths(answer):
    for start, _, _ in games():
        assert all(answer(start, depth) == lines(start, depth) for depth in range(4))


def reachable(answer):
    for start, graph, _ in games():
        assert answer(start) == graph.keys()


def can_win_within(answer):
    for start, _, far in games():
        for limit in (n for n in range(9) if lines(start, n) < 200):
            assert answer(start, limit) == (far.get(start, math.inf) <= limit)


def my_search(answer):
    for start, _, far in games():
        problem = SimpleNamespace(
            initial=start,
            actions=Position.legal_moves,
            result=Position.apply,
            goal_test=lambda state: state.is_won,
        )
        if (line := answer(problem)) is None:
            assert start not in far
            continue
        assert len(line) == far[start]
        for move in line:
            start = start.apply(move)
        assert start.is_won


def my_heuristic(answer):
    known = [pair for _, _, far in games() for pair in far.items() if pair[0] != "won"]
    assert all(answer(state) <= distance for state, distance in known)
    assert any(answer(state) > state.rules.cards - state.cards_home for state, _ in known)


def my_a_star(answer):
    for seed in range(1500):
        rng, expanded = random.Random(seed), set()
        graph = {
            a: {b: rng.randint(1, 9) for b in range(9) if rng.random() < 0.3} for a in range(9)
        }
        far = distances_to(graph, goal := seed % 9)
        h = {state: rng.choice([0, far.get(state, 30)]) for state in graph}
        problem = SimpleNamespace(
            initial=0,
            actions=lambda state, graph=graph, seen=expanded: seen.add(state) or list(graph[state]),
            result=lambda _, action: action,
            goal_test=goal.__eq__,
            action_cost=lambda state, action, _, graph=graph: graph[state][action],
            h=h.get,
        )
        if (line := answer(problem)) is None:
            assert 0 not in far
            continue
        route = [0, *line]
        assert (route[-1], sum(graph[a][b] for a, b in zip(route, line, strict=False))) == (
            goal,
            far[0],
        )
        assert all(distances_to(graph, state)[0] + h[state] <= far[0] for state in expanded)


def peeking_chance(answer):
    views = [start.view() for start, _, _ in games() if 2 <= len(hidden_cards(start.view())) <= 3]
    for view in views[:25]:
        orders = [filled_with(view, list(order)) for order in permutations(hidden_cards(view))]
        share = sum(any(state.is_won for state in graph_from(p)) for p in orders) / len(orders)
        assert abs(answer(view, 150) - share) < 0.17


@cache
def _worth(view):
    return random.Random(view.to_text()).randint(-50, 50)


@cache
def _written_out(view, depth):
    if not depth or not view.legal_moves():
        return _worth(view)
    return [
        [(p, [_written_out(after, depth - 1)]) for p, after in view.outcomes(move)]
        for move in view.legal_moves()
    ]


def _without_chance(tree):
    if not isinstance(tree, list):
        return tree
    return [[_without_chance(part) for _, (part,) in outcomes] for outcomes in tree]


def _views():
    cases = ((start.view(), n % 5) for n, (start, _, _) in enumerate(games()))
    return [(view, depth) for view, depth in cases if len(hidden_cards(view)) <= 4]


def my_expectimax(answer):
    for view, depth in _views():
        wanted = value_of(_written_out(view, depth))
        assert abs(Fraction(answer(view, depth, _worth)) - wanted) < 1e-9


def _leaves_without_ties(tree, alpha=-math.inf, beta=math.inf, sign=1):
    """The value, and the leaves that an alpha-beta sees if it cuts only when it must."""
    if not isinstance(tree, list):
        return sign * tree, 1
    best, leaves = -math.inf, 0
    for part in tree:
        value, seen = _leaves_without_ties(part, -beta, -max(alpha, best), -sign)
        best, leaves = max(best, -value), leaves + seen
        if best > beta:
            break
    return best, leaves


def my_alpha_beta(answer):
    for view, depth in _views():
        tree, seen = _without_chance(_written_out(view, depth)), []
        assert answer(view, depth, lambda v, seen=seen: seen.append(v) or _worth(v)) == value_of(
            tree
        )
        assert len(leaves_of_alpha_beta(tree)) <= len(seen) <= _leaves_without_ties(tree)[1]


def _game_of(tree, seen, first=0):
    def part(path):
        return part(path[:-1])[path[-1]] if path else tree

    return SimpleNamespace(
        initial=(),
        to_move=lambda path: (len(path) + first) % 2,
        actions=lambda path: list(range(len(part(path)))),
        result=lambda path, action: (*path, action),
        is_terminal=lambda path: not isinstance(part(path), list),
        utility=lambda path, player: seen.add(path) or part(path) * (1 if player == first else -1),
    )


def game_value(answer):
    for seed in range(600):
        tree, seen = random_tree(random.Random(seed), 5), set()
        assert answer(_game_of(tree, seen, seed % 2)) == value_of(tree)
        assert len(seen) <= _leaves_without_ties(tree)[1]


def ucb(answer):
    assert answer(0, 0, 3, 1) == math.inf
    for w, n, total, c in (1, 1, 2, 1), (-3, 7, 20, 0.5), (12, 30, 31, 2):
        assert math.isclose(answer(w, n, total, c), w / n + c * (math.log(total) / n) ** 0.5)


class Undecided(Exception):
    pass


def uct(answer):
    """By how often it finds the one winning move of a small random game."""

    def game(rng, depth):
        return [game(rng, depth - 1) for _ in range(3)] if depth else rng.choice([1, 1, -1])

    random.seed(0)
    trees = (game(random.Random(seed), 4) for seed in range(2000))
    values = ((tree, [value_of(part, False) for part in tree]) for tree in trees)
    cases = [(tree, worths) for tree, worths in values if Counter(worths)[1] == 1][:40]
    found = sum(worths[answer(_game_of(tree, set()), 400)] == 1 for tree, worths in cases) / 40
    assert found > 0.7
    if found < 0.95:
        raise Undecided


def is_right(name, answer, seconds=4):
    """None if the judge can't tell. The time is the processor's."""

    def stop(*_):
        raise TimeoutError

    games()
    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        globals()[name](answer)
    except Undecided:
        return None
    except Exception:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    return True


# The check of each reference answer.
CHECKS = {
    "count_paths": "check_count_paths",
    "reachable": "check_reachable",
    "can_win_within": "check_depth_limited",
    "my_search": "check_shortest",
    "my_heuristic": "check_heuristic",
    "my_a_star": "check_a_star",
    "peeking_chance": "check_peeking_chance",
    "my_expectimax": "check_expectimax",
    "my_alpha_beta": "check_alpha_beta",
    "game_value": "check_game_value",
    "ucb": "check_ucb",
    "uct": "check_uct",
}
