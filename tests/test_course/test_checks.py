"""The course's checks pass right answers, and say what is wrong with wrong ones."""

import inspect
import io
import json
import math
import random
import re
import sys
import threading
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cache, partial
from itertools import count, islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from judges import CHECKS as JUDGED
from judges import is_right
from mutation import STYLES, mutants, restyled
from outside_games import leaves_of_alpha_beta
from sizes import size

from solitaire_widget import Position, course
from solitaire_widget._scheduler import later
from solitaire_widget.bots import evaluate, greedy
from solitaire_widget.course import _calling
from solitaire_widget.course._endgames import random_endgames
from solitaire_widget.search import (
    PUZZLES,
    a_star,
    breadth_first,
    cards_left,
    disorder,
    expectimax,
    graph_problem,
    mcts,
    minimax,
    moves_needed,
    perft,
    state_graph,
    tree_sizes,
    uniform_cost,
)

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PROJECT = ["check_lower_bound", "check_find_win", "check_bot"]
CHECKS = [
    n for n in course.__all__ if n.startswith("check_") and n not in (*PROJECT, "check_question")
]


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


def search_by_levels(problem):
    """It lists and makes its moves without the problem."""
    level, seen = {problem.initial: []}, set()
    while level:
        if won := next((state for state in level if problem.goal_test(state)), None):
            return [str(move) for move in level[won]]
        seen |= level.keys()
        made = (
            (s.apply(move), [*line, move]) for s, line in level.items() for move in s.legal_moves()
        )
        level = {state: line for state, line in made if state not in seen}
    return None


def flood_with_a_list(position):
    found = [position]
    for state in found:
        found += [child for child in dict.fromkeys(children(state)) if child not in found]
    return set(found)


def search_with_a_list(problem):
    frontier, seen = [(problem.initial, [])], [problem.initial]
    for state, line in frontier:
        if problem.goal_test(state):
            return line
        for move in problem.actions(state):
            if (child := problem.result(state, move)) not in seen:
                seen.append(child)
                frontier.append((child, [*line, move]))
    return None


def deepening(problem):
    def limited(state, limit):
        if problem.goal_test(state):
            return []
        moves = problem.actions(state)
        found = "cut off" if moves and not limit else None
        for move in moves if limit else ():
            rest = limited(problem.result(state, move), limit - 1)
            if isinstance(rest, list):
                return [move, *rest]
            found = found or rest
        return found

    return next(line for limit in count() if (line := limited(problem.initial, limit)) != "cut off")


def within_by_levels(position, limit):
    level = {position}
    for _ in range(limit):
        level |= {child for state in level for child in children(state)}
    return any(state.is_won for state in level)


def best_first(problem, g=1, h=1, reopens=True, tests_early=False, failure=None):
    lines, waiting, closed = {problem.initial: (0, [])}, {problem.initial}, set()
    while waiting:
        state = min(sorted(waiting), key=lambda one: g * lines[one][0] + h * problem.h(one))
        waiting.remove(state)
        closed.add(state)
        cost, line = lines[state]
        if problem.is_goal(state):
            return line
        for action in problem.actions(state):
            child = problem.result(state, action)
            if tests_early and problem.is_goal(child):
                return [*line, action]
            total = problem.path_cost(cost, state, action, child)
            if total < lines.get(child, [math.inf])[0] and (reopens or child not in closed):
                lines[child] = total, [*line, action]
                waiting.add(child)
    return failure


def negamax(game, state=(), alpha=-math.inf, beta=math.inf, cuts=True, deep=True, start=-math.inf):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    best, alpha = start, alpha if deep else -math.inf
    for action in game.actions(state):
        window = -beta, -max(alpha, best), cuts, deep, start
        best = max(best, -negamax(game, game.result(state, action), *window))
        if cuts and best >= beta:
            break
    return best


def bound(reward, visits, parent_visits, c, log=math.log):
    return reward / visits + c * (log(parent_visits) / visits) ** 0.5 if visits else math.inf


def tree_search(game, iterations, c=1, sides=-1, pick=max, deepest=99):
    """With nodes, one new child an iteration, and rewards for the first player."""
    first = game.to_move(game.initial)
    root = {"state": game.initial, "n": 0, "w": 0, "children": {}}
    for _ in range(iterations):
        path = [node := root]
        while len(path) <= deepest and not game.is_terminal(state := node["state"]):
            if untried := [a for a in game.actions(state) if a not in node["children"]]:
                action = random.choice(untried)
                new = {"state": game.result(state, action), "n": 0, "w": 0, "children": {}}
                path.append(node["children"].setdefault(action, new))
                break
            sign, total = 1 if game.to_move(state) == first else sides, node["n"]
            bounds = [
                (bound(sign * k["w"], k["n"], total, c), k) for k in node["children"].values()
            ]
            path.append(node := max(bounds, key=lambda pair: pair[0])[1])
        state = path[-1]["state"]
        while not game.is_terminal(state):
            state = game.result(state, random.choice(game.actions(state)))
        for node in path:
            node["n"] += 1
            node["w"] += game.utility(state, first)
    return pick(root["children"], key=lambda action: root["children"][action]["n"])


def blockers_outside_runs(position):
    """It forgets that a run of two colours moves as one."""

    def blocks(pile, at):
        card, under = pile[at], pile[at - 1]
        lower = Counter(c.rank for c in pile[:at] if c.suit == card.suit and c.rank < card.rank)
        is_in_a_run = under.suit == card.suit and under.rank == card.rank + 1
        return position.rules.decks in lower.values() and not is_in_a_run

    piles = position.tableau
    return cards_left(position) + sum(blocks(p, at) for p in piles for at in range(1, len(p)))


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
    "check_count_paths": [paths, cache(paths)],
    "check_reachable": [flood, lambda p: list(flood(p))],
    "check_depth_limited": [within, within_by_levels],
    "check_shortest": [search, search_by_levels],
    "check_heuristic": [
        lambda p: cards_left(p) + draws(p),
        lambda p: cards_left(p) + math.ceil(draws(p)),
    ],
    "check_a_star": [best_first, lambda problem: (line := best_first(problem)) and tuple(line)],
    "check_game_value": [negamax, lambda game: float(negamax(game))],
    "check_ucb": [bound, partial(bound, log=lambda n: math.log2(n) * math.log(2))],
    "check_uct": [tree_search, partial(tree_search, c=2)],
    "check_gamble": [lambda: Fraction(7, 12), lambda: 7 / 12, 0.58],
    "check_peeking_chance": [peek, lambda view, samples: Fraction(peek(view, samples // 2))],
    "check_expectimax": [
        backed_up,
        lambda view, depth, f: float(backed_up(view, depth, f)),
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
        (lambda p, depth: tree_sizes(p, depth)[-1]["paths"], "uses tree_sizes"),
        (perft, "uses perft"),
    ],
    "check_reachable": [
        (lambda p: flood(p) - {p}, "lacks the start"),
        (lambda p: {p, *children(p)}, "you miss 2 of the 4"),
        (lambda p: len(flood(p)), "a set of positions"),
        (lambda p: {state.view() for state in flood(p)}, "a set of positions"),
        (lambda p: {p} | {state for state in flood(p) if state.legal_moves()}, "you miss 1"),
        (lambda p: [p, *flood(p)], "you give 2"),
        (flood_without_memory, "Without a memory"),
        (flood_with_a_list, "too slow on a deal"),
        (flood_with_a_list, "every item of a list"),
        (lambda p: state_graph(p).positions, "uses state_graph"),
    ],
    "check_depth_limited": [
        (lambda p, limit: within(p, limit + 1), "takes 1 move, but you say True"),
        (lambda p, limit: within(p, limit - 1), "takes 1 move, but you say False"),
        (lambda p, limit: limit > 0 and within(p, limit), "variant: won"),
        (partial(within, pick=all), "can't be won"),
        (lambda p, limit: breadth_first(p).verdict == "winnable", "a built-in search"),
        (lambda p, limit: within(p, limit, seen={p}), "but you say False"),
        (lambda p, limit: within(p, limit) or None, "True or False"),
        (lambda p, limit: within(p, limit, seen=SHARED), "but you say False"),
    ],
    "check_shortest": [
        (partial(search, finish=lambda line: None), "you return None"),
        (partial(search, finish=lambda line: line[::-1]), "reverse order"),
        (partial(search, finish=lambda line: line[:-1]), "isn't won"),
        (partial(search, finish=lambda line: line[1:] if line[1:] else line), "can't be played"),
        (partial(search, finish=len), "a list of moves"),
        (lambda problem: (1 / 0 for _ in "x"), "ZeroDivisionError"),
        (partial(search, take=deque.pop), "will do"),
        (partial(search, remember=False), "Without a memory"),
        (search_with_a_list, "every item of a list"),
        (deepening, "right on small positions, but too slow"),
        (lambda problem: a_star(problem.initial).moves, "a built-in search"),
        (partial(search, failure=[]), "return None, not []"),
    ],
    "check_heuristic": [
        (lambda p: cards_left(p) + len(p.stock), "from a win"),
        (lambda p: cards_left(p) + math.ceil(len(p.stock) / 3), "can be won in"),
        (blockers_outside_runs, "can be won in"),
        (lambda p: cards_left(p) + int(draws(p)) + 1, "0 moves from a win, but you say 1"),
        (lambda p: cards_left(p) + draws(p) + len(p.waste), "1 move from a win"),
        (lambda p: cards_left(p) + draws(p) + face_down(p.view()), "from a win"),
        (lambda p: 2 * cards_left(p), "1 move from a win, but you say 2"),
        (lambda p: cards_left(p) + math.ceil(len(p.stock) / p.rules.draws[-1]), "from a win"),
        (moves_needed, "uses moves_needed"),
        (disorder, "from a win"),
        (cards_left, "with cards_left. No overestimate"),
        (lambda p: math.nan, "a number, not nan"),
    ],
    "check_a_star": [
        (partial(best_first, reopens=False), "will do"),
        (partial(best_first, tests_early=True), "will do"),
        (partial(best_first, g=0), "will do"),
        (partial(best_first, h=2), "will do"),
        (partial(best_first, h=0), "Order the frontier by g + h"),
        (partial(best_first, failure=[]), "return None"),
    ],
    "check_game_value": [
        (partial(negamax, cuts=False), "will do"),
        (partial(negamax, deep=False), "will do"),
        (partial(negamax, start=0), "the value is"),
        (partial(negamax, alpha=-999, beta=999), "the value is"),
        (lambda game: -negamax(game), "the value is"),
        (lambda game: minimax(game).value, "a built-in search"),
    ],
    "check_ucb": [
        (partial(bound, log=math.log10), "the bound is"),
        (lambda w, n, total, c: bound(w, n, total, 2**0.5), "the bound is"),
        (lambda w, n, total, c: bound(w * n, n, total, c), "the bound is"),
        (lambda w, n, total, c: bound(w, n, total, c) if n else 0, "the bound is inf"),
        (lambda w, n, total, c: w / n, "ZeroDivisionError"),
    ],
    "check_uct": [
        (partial(tree_search, sides=1), "worse move"),
        (partial(tree_search, deepest=1), "worse move"),
        (partial(tree_search, c=0), "worse move"),
        (partial(tree_search, pick=min), "worse move"),
        (lambda game, n: mcts(game, n).best_move, "a built-in search"),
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


SEEDS = size([0], [0, 1, 2027])
RIGHT_CASES = [(name, one) for name in RIGHT for one in RIGHT[name][: size(1, None)]]
WRONG_CASES = [(name, *one) for name in WRONG for one in WRONG[name][: size(3, None)]]


@pytest.mark.parametrize(("name", "answer"), RIGHT_CASES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_right_answer_passes(seed, name, answer):
    outcome = getattr(course, name)(answer, seed=seed)
    assert (repr(outcome)[:8], outcome.score) == ("✓ Right.", 1)


@pytest.mark.parametrize(("name", "answer", "said"), WRONG_CASES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_wrong_answer_is_told_why(seed, name, answer, said):
    outcome = getattr(course, name)(answer, seed=seed)
    assert not outcome
    assert outcome.score <= 0.5
    assert seed or said in outcome.fault


@pytest.mark.parametrize(
    "name", size(["count_paths", "ucb"], ["count_paths", "ucb", "my_heuristic", "game_value"])
)
def test_mutants_are_marked_as_a_slow_judge_marks_them(name):
    """benchmarks/marks.py does this for every exercise."""
    marks = [
        (is_right(name, one), getattr(course, JUDGED[name])(one, seed=7))
        for _, one in mutants(name)
    ]
    assert all(truth == (outcome.fault is None) for truth, outcome in marks)
    assert sum(not truth for truth, _ in marks) > 5


QUICK_TO_CHECK = ["count_paths", "game_value"]


@pytest.mark.parametrize("name", size(QUICK_TO_CHECK, [*QUICK_TO_CHECK, "my_search", "uct"]))
@pytest.mark.parametrize("style", STYLES)
def test_a_right_answer_may_be_written_in_any_style(style, name):
    """benchmarks/marks.py does this for every exercise too."""
    assert getattr(course, JUDGED[name])(restyled(name, style), seed=7).fault is None


def test_each_endgame_is_a_real_position_and_is_won_as_it_says():
    for line in islice(random_endgames(random.Random(1)), size(150, 1500)):
        assert line[0].is_won
        assert Position.from_text(line[-1].to_text()) == line[-1]
        assert all(nearer in children(further) for nearer, further in pairwise(line))


@pytest.mark.full
def test_a_check_of_a_heuristic_says_how_much_it_tried():
    seen = set()
    outcome = course.check_heuristic(lambda p: seen.add(p) or cards_left(p) + draws(p))
    said = int(re.search(r"in ([\d,]+) positions", repr(outcome))[1].replace(",", ""))
    assert len(seen) - 2_000 < said <= len(seen)  # A* also meets positions that can't be won
    assert said > 30_000


def test_a_seed_picks_other_positions():
    def tried(seed):
        seen = set()
        course.check_reachable(lambda p: seen.add(p) or flood(p), seed=seed)
        return seen

    assert len(tried(1) - tried(2)) > 10 and tried(1) == tried(1)


def lesson_data(number):
    """What the lesson's questions are about."""
    (path,), names = NOTEBOOKS.glob(f"{number}-*.ipynb"), {"minimax": minimax}
    for cell in json.loads(path.read_bytes())["cells"]:
        if (source := "".join(cell["source"])).startswith(("roads =", "tree = [[5")):
            exec(source, names)
    return names


def test_the_questions_answers_are_what_the_searches_find():
    def order(search, problem):
        return [step.node.state for step in search(problem, trace=True).trace]

    two, three, five, six = map(lesson_data, (2, 3, 5, 6))
    roads, h = graph_problem(two["roads"], "S", "G"), three["h"]
    piles = Position.from_text(
        "variant: x\nrules: suits=2 ranks=3 piles=3,3 empty=nothing from_foundation=no\n"
        "t1: 3S 2S AS\nt2: 3H 2H AH"
    )
    opened = PUZZLES["gamble"].position.view().apply("2S:t2-f", "2H")
    perfect = [[[[0] * 3] * 3] * 3] * 3
    falls = [(a, b) for a, out in three["roads"].items() for b in out if h[a] > out[b] + h[b]]
    found = {
        "1a": minimax([[[0] * 3] * 3] * 3).generated + 1,
        "1b": perft(piles, 6),
        "1c": len(state_graph(piles).positions),
        "2a": order(breadth_first, roads),
        "2b": order(uniform_cost, roads),
        "2c": uniform_cost(roads).cost,
        "3a": order(a_star, graph_problem(three["roads"], "S", "G", h)),
        "3b": falls[0],
        "3c": min(cost + h[to] for to, cost in three["roads"]["A"].items()),
        "4a": expectimax(opened).value,
        "5a": minimax(five["tree"]).value,
        "5b": expectimax(five["tree"], opponent="chance").value,
        "6a": {leaf for part in six["tree"] for leaf in part}
        - set(leaves_of_alpha_beta(six["tree"])),
        "6b": len(leaves_of_alpha_beta(perfect)),
        "7a": bound(6, 10, 40, 1),
        "7b": max(("A", 18, 26), ("B", 6, 10), ("C", 2, 4), key=lambda m: bound(*m[1:], 40, 1))[0],
    }
    assert [name for name in found if course.check_question(name, found[name]).fault] == []


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("1a", [40, 40.0, "40", " 40. ", np.int64(40)], [40.01, "x", [40], "1e999999999"]),
        ("2a", ["s, a, b → c → g", "S A B C G.", "SABCG", "S->A->B->C, then G"], ["S B A C G"]),
        ("3b", ["A to B", "from A to B.", ("A", "B"), "A-B"], ["B, A", "B to A", {"A", "B"}]),
        ("4a", [0.5, "1/2", "0,5", "50%", "0.50."], [0.49, 0.51, "1/0", 50]),
        ("5b", [19 / 3, 6.33, "19/3", 6.333], [6.3, 6.34, 6]),
        ("6a", ["9, 1 and 6", "1,6,9.", {1, 6, 9}, np.array([9.0, 1, 6])], [[9, 1], "9.1 6", 916]),
        ("7a", [1.21, 1.207, "1.21."], [1.2, 1.22]),
        ("7b", ["C", "c.", "Move C", ["C"]], ["B", "B and C", 3]),
    ],
)
def test_an_answer_by_hand_may_be_written_as_people_write(name, right, wrong):
    assert [one for one in right if course.check_question(name, one).fault] == []
    assert [one for one in wrong if course.check_question(name, one).score] == []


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


def on_a_thread(function):
    def answer(*arguments):
        results = []
        thread = threading.Thread(target=lambda: results.append(function(*arguments)))
        thread.start()
        thread.join()
        return results[0]

    return answer


def sleep_for_ever(*_):
    while True:
        time.sleep(0.01)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize(
    "answer", [spin, spin_on_one_line, spin_and_swallow, on_a_thread(spin), sleep_for_ever]
)
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(answer, monkeypatch):
    monkeypatch.setattr(_calling, "_SECONDS_A_CALL", 0.05)
    before = sys.gettrace(), threading.gettrace(), moves_needed.__code__, sys.stdout
    threads = set(threading.enumerate())
    assert "was stopped at line" in course.check_count_paths(answer).fault
    assert (sys.gettrace(), threading.gettrace(), moves_needed.__code__, sys.stdout) == before
    assert set(threading.enumerate()) <= threads


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.full
def test_a_thread_changes_no_mark():
    renamed = perft
    assert "uses perft" in course.check_count_paths(on_a_thread(renamed)).fault
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()  # its thread is there before the check is
        assert "uses moves_needed" in (
            course.check_heuristic(lambda p: pool.submit(moves_needed, p).result()).fault
        )
    assert "Without a memory" in course.check_reachable(on_a_thread(flood_without_memory)).fault


def test_a_table_s_own_thinking_is_not_held_against_an_answer():
    def answer(position, depth):
        if not thought.is_set():
            later("a hint", 0, lambda: perft(position, 1) * 0 or thought.set())
            assert thought.wait(60)
        return paths(position, depth)

    thought = threading.Event()
    assert course.check_count_paths(answer)


def test_numpy_s_chance_is_the_same_in_every_run_and_left_as_it_was():
    np.random.seed(5)
    faults = {course.check_gamble(lambda: np.random.random()).fault for _ in range(3)}
    assert (len(faults), np.random.random()) == (1, np.random.RandomState(5).random())


def test_printing_changes_no_mark_on_any_console(monkeypatch, capsys):
    def noisy(position, depth):
        print("♠ Ł" * 30)
        print("a warning", file=sys.stderr)
        return paths(position, depth)

    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert course.check_count_paths(noisy).show() is None
    console.flush()
    shown = console.buffer.getvalue().decode("cp1252")
    assert shown.startswith("S ?S ?")
    assert shown.splitlines()[-2:] == [
        "[The rest of what your answer prints is left out.]",
        "+ Right.",
    ]
    assert ("a warning" in shown, capsys.readouterr().err) == (True, "")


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


@pytest.mark.parametrize("name", CHECKS)
def test_each_check_is_in_a_lesson_and_has_a_solution(name):
    def code(pattern):
        books = [json.loads(path.read_bytes()) for path in NOTEBOOKS.glob(pattern)]
        return "".join(line for book in books for cell in book["cells"] for line in cell["source"])

    assert f"{name}(" in code("[1-7]-*.ipynb")
    assert f"assert checks.{name}(" in code("solutions.ipynb")


@pytest.mark.full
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


def test_greedy_runs_when_pasted():
    names, view = {}, Position.deal("quizzie", 7).view()
    exec(inspect.getsource(greedy), names)
    assert names["greedy"](view) == greedy(view)
