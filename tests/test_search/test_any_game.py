"""The searches on games that are not solitaire."""

import pickle
import random
from collections import deque
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import inf, nan
from statistics import mean
from types import SimpleNamespace

import chess
import numpy as np
import pytest
from outside_games import (
    Dice,
    Jugs,
    Nim,
    distances_to,
    leaves_of_alpha_beta,
    random_graph,
    random_tree,
    value_of,
)
from sizes import size

from solitaire_widget import SolitaireError, search
from solitaire_widget.search import (
    PUZZLES,
    Algorithm,
    a_star,
    alpha_beta,
    breadth_first,
    compare,
    expectimax,
    graph_problem,
    ida_star,
    iterative_deepening,
    mcts,
    minimax,
    run,
    uniform_cost,
)

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
ROADS = {"S": {"A": 1, "G": 5}, "A": {"G": 2}}
EVERY_SEARCH = [s for s in vars(search).values() if isinstance(s, Algorithm)]
SEEDS = range(size(150, 1500))


def test_random_trees():
    for seed in SEEDS:
        tree, seen = random_tree(random.Random(seed)), []
        whole = minimax(tree)
        cut = alpha_beta(
            tree, evaluate=lambda state, seen=seen: seen.append(state.tree) or seen[-1]
        )
        assert whole.value == cut.value == value_of(tree)
        assert whole.values == {n: value_of(part, False) for n, part in enumerate(tree)}
        assert seen == leaves_of_alpha_beta(tree)
        assert cut.moves == whole.moves == alpha_beta(tree, trace=True).moves
        leaf = tree
        for move in cut.moves:
            leaf = leaf[move]
        assert leaf == cut.value
        exact = lambda values: mean(map(Fraction, values))  # noqa: E731
        assert expectimax(tree, opponent="chance").value == value_of(tree, opponent=exact)


def test_random_trees_with_chance_nodes():
    for seed in SEEDS:
        tree = random_tree(random.Random(seed), with_chance=True)
        if "Fraction" in repr(tree):
            assert expectimax(tree).value == value_of(tree)
            assert minimax(tree).value == alpha_beta(tree).value == value_of(tree, luck=min)


def test_random_graphs_with_inconsistent_heuristics():
    for seed in SEEDS:
        graph = random_graph(rng := random.Random(seed))
        far = distances_to(graph, 7)
        h = {state: rng.choice([0, far.get(state, 50)]) for state in graph}
        problem = graph_problem(graph, 0, 7, h)
        for cheapest in uniform_cost, a_star, ida_star:
            result = cheapest(problem)
            assert (result.cost, result.verdict) == (far.get(0), "winnable" if 0 in far else "lost")
            route = [0, *result.moves]
            assert sum(graph[a][b] for a, b in pairwise(route)) == far.get(0, 0)
        hops = distances_to({a: dict.fromkeys(out, 1) for a, out in graph.items()}, 7).get(0, 0)
        assert len(breadth_first(problem).moves) == len(iterative_deepening(problem).moves) == hops


def test_how_a_leaf_is_written_does_not_decide_who_the_opponent_is():
    plain, spelt_out = [[3, 12, 8], [2, 4, 6]], [[3, 12, 8], [2, 4, [(1.0, 6)]]]
    for opponent, value in ("min", 3), ("chance", 23 / 3):
        for tree in plain, spelt_out:
            assert expectimax(tree, opponent=opponent).value == pytest.approx(value)
    with pytest.warns(UserWarning, match='give opponent="chance"') as said:
        assert expectimax(plain).value == expectimax(spelt_out).value == 3
    assert [one.filename for one in said] == [__file__]


def expectiminimax(game, state=None):
    """In the order of aima-python's play_game: roll, then move."""

    def rolling(state):
        if game.terminal_test(state):
            return game.utility(state, 1)
        rolls = game.chances(state)
        return sum(game.probability(one) * moving(game.outcome(state, one)) for one in rolls)

    def moving(state):
        values = [rolling(game.result(state, move)) for move in game.actions(state)]
        return max(values) if state.to_move == 1 else min(values)

    return moving(state) if state else rolling(game.initial)


def test_dice_are_rolled_before_the_first_move_unless_they_have_been():
    game = Dice({1: Fraction(1, 3), 3: Fraction(2, 3)})
    assert expectimax(game).value == expectiminimax(game) == run(expectiminimax, game).value
    assert expectimax(game).value == Fraction(-11, 27)  # by hand
    game.initial = game.outcome(game.initial, 3)
    result = expectimax(game)
    assert (result.value, result.best_move) == (expectiminimax(game, game.initial), 2)


class Node:
    """Stands for aima-python's, which its GridProblem asks for by isinstance."""


class Corridor:
    initial = 0

    def __init__(self):
        self.seen = {}

    def actions(self, state):
        return ["on"]

    def result(self, state, action):
        return state + 1

    def goal_test(self, state):
        return state == 2

    def path_cost(self, cost, state, action, after):
        return cost + 5

    def h(self, node):
        assert isinstance(node, Node)
        above = node.parent and node.parent.state
        self.seen[node.state] = node.depth, above, node.action, node.path_cost
        return 0


@pytest.mark.parametrize(
    "use",
    [
        a_star,
        ida_star,
        lambda problem: a_star(problem, heuristic=problem.h),
        lambda problem: ida_star(problem, problem.h),
        lambda problem: a_star(problem, lambda node: problem.h(node) * node.depth),
        lambda problem: run(
            lambda p: p.h(p.result(p.result(0, "on"), "on")) + p.h(1) + p.h(0), problem
        ),
    ],
)
def test_aima_s_heuristics_get_a_whole_node(use):
    use(problem := Corridor())
    assert problem.seen == {0: (0, None, None, 0), 1: (1, 0, "on", 5), 2: (2, 1, "on", 10)}


def test_any_other_heuristic_gets_the_state_whatever_it_calls_it():
    far = {"S": 2, "A": 1, "G": 0}
    assert a_star(graph_problem(ROADS, "S", "G"), lambda node: far[node]).cost == 3


def test_a_cached_h_still_gets_the_state_that_it_names():
    problem, seen = Corridor(), []
    problem.h = cache(lambda state: seen.append(state) or 0)
    a_star(problem), a_star(problem, problem.h)
    assert seen == [0, 1, 2]


@dataclass
class Lights:
    on: np.ndarray


@dataclass(frozen=True, slots=True)
class FrozenLights:
    on: np.ndarray


@pytest.mark.parametrize("kind", [Lights, FrozenLights, SimpleNamespace])
def test_a_state_may_hold_an_array(kind):
    problem = SimpleNamespace(
        initial=kind(on=np.zeros(3, int)),
        actions=lambda state: range(3),
        result=lambda state, n: kind(on=state.on ^ np.eye(3, dtype=int)[n]),
        goal_test=lambda state: state.on.all(),
    )
    result = breadth_first(problem)
    assert (len(result.moves), result.expanded) == (3, 7)


class Counted(list):
    reads = 0

    def __iter__(self):
        Counted.reads += len(self)
        return super().__iter__()


def test_work_on_nested_lists_is_bounded_by_the_budget_and_by_their_size():
    shared = 1
    for _ in range(60):
        shared = [shared, shared]
    for one in minimax, alpha_beta, mcts, breadth_first:
        assert one(shared, nodes=500, trace=True).generated == 500
    with pytest.raises(SolitaireError, match="leave depth out"):
        minimax(shared, depth=1)
    for wide in range(1000), [(1 / 1000, 1)] * 1000:
        Counted.reads = 0
        assert minimax(Counted(wide)).generated == 1000
        assert Counted.reads < 10_000


def test_a_star_reopens_a_state():
    edges = {"S": {"A": 1, "B": 3}, "A": {"B": 1}, "B": {"G": 3}}
    result = a_star(graph_problem(edges, "S", "G", h={"S": 0, "A": 4, "B": 0}), trace=True)
    assert ([step.node.state for step in result.trace], result.cost) == ([*"SBABG"], 5)


@pytest.mark.filterwarnings("ignore:this game has no chance nodes")
@pytest.mark.parametrize("one", EVERY_SEARCH)
def test_every_search_takes_every_kind(one):
    for source in TEXTBOOK, graph_problem(ROADS, "S", "G"), Nim(4), Jugs():
        result = one(source, nodes=3000, trace=True)
        assert result.to_svg().startswith("<svg")
        assert result.to_svg(blank=True).startswith("<svg")
        assert pickle.loads(pickle.dumps(result)).to_svg() == result.to_svg()
        assert repr(result)
    assert one(graph_problem(ROADS, "S", "G")).moves in (["A", "G"], ["G"])


def test_unhashable_states_and_actions():
    assert len(breadth_first(Jugs()).moves) == a_star(Jugs()).cost == 6
    assert breadth_first(Jugs()).moves[0] == ["fill", "large"]
    assert [alpha_beta(Nim(n)).value for n in range(1, 8)] == [1, 1, -1, 1, 1, -1, 1]
    assert [minimax(Nim(n)).verdict for n in (5, 6)] == ["winnable", "lost"]
    assert minimax(Nim(6), depth=2).verdict == "unknown"


def test_mcts_plays_for_both_sides():
    assert [mcts(Nim(n), seed=n).best_move for n in (4, 5, 7, 8)] == [1, 2, 1, 2]
    assert mcts([[100, -5], [1, 2]]).best_move == 1


def test_chess_finds_a_mate():
    def after(board, move):
        (board := board.copy()).push(move)
        return board

    game = SimpleNamespace(
        initial=chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"),
        to_move=lambda board: board.turn,
        actions=lambda board: board.legal_moves,
        result=after,
        is_terminal=chess.Board.is_game_over,
        utility=lambda board, player: board.is_checkmate() * (-1 if board.turn == player else 1),
    )
    assert alpha_beta(game, depth=2).best_move == chess.Move.from_uci("a1a8")


def test_compare():
    rows = compare(graph_problem(ROADS, "S", "G"))
    costs = {row["search"]: row["cost"] for row in rows}
    assert (costs["breadth_first"], costs["uniform_cost"]) == (5, 3)
    assert [(row["value"], row["generated"]) for row in compare(TEXTBOOK)] == [(3, 12), (3, 10)]


def by_two_functions(game):
    def value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, first)
        is_max = game.to_move(state) == first
        best = -inf if is_max else inf
        for action in game.actions(state):
            found = value(game.result(state, action), alpha, beta)
            best = max(best, found) if is_max else min(best, found)
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best

    first = game.to_move(game.initial)
    return value(game.initial, -inf, inf)


def by_negamax(game):
    def value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        best = -inf
        for action in game.actions(state):
            best = max(best, -value(game.result(state, action), -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    return value(game.initial, -inf, inf)


@pytest.mark.parametrize("mine", [by_two_functions, by_negamax])
@pytest.mark.parametrize("game", [TEXTBOOK, Nim(5)])
def test_a_students_game_search_is_drawn_as_ours_is(mine, game):
    def drawn(result):
        nodes = [(n.moves, n.role, n.scores.get("value")) for n in result.trace._nodes]
        return sorted(nodes, key=lambda row: row[0]), result.value, result.moves

    assert drawn(run(mine, game)) == drawn(alpha_beta(game, trace=True))


def breadth_first_by(step):
    def mine(problem):
        frontier, reached = deque([(problem.initial, [])]), {problem.initial}
        while frontier:
            state, moves = frontier.popleft()
            if problem.goal_test(state):
                return moves
            for action, child in step(problem, state):
                if child not in reached:
                    reached.add(child)
                    frontier.append((child, [*moves, action]))

    return mine


def test_a_students_path_search():
    mine = breadth_first_by(lambda p, state: [(a, p.result(state, a)) for a in p.actions(state)])
    result = run(mine, graph_problem(ROADS, "S", "G"))
    assert (result.moves, result.cost, result.generated) == (["G"], 5, 3)


def test_a_search_that_applies_moves_itself_is_traced_whole():
    mine = breadth_first_by(lambda _, state: [(m, state.apply(m)) for m in state.legal_moves()])
    for name in "greedy-trap", "transposition", "cycle":
        position = PUZZLES[name].position
        ours, theirs = breadth_first(position, trace=True), run(mine, position)
        assert theirs.moves == ours.moves
        assert [n.moves for n in theirs.trace._nodes] == [n.moves for n in ours.trace._nodes]


def without(game, name):
    return SimpleNamespace(**{n: getattr(game, n) for n in dir(game) if n[0] != "_" and n != name})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: minimax(without(Nim(3), "utility")), "needs a method utility"),
        (lambda: minimax(without(Nim(3), "to_move")), "needs a method to_move"),
        (lambda: a_star(without(Jugs(), "goal_test")), "goal_test or is_goal"),
        (lambda: a_star(without(Jugs(), "initial")), "attribute initial"),
        (lambda: minimax(Nim), "an instance"),
        (lambda: minimax([[1, "2"]]), "not '2'"),
        (lambda: minimax([[1], []]), r"not \[\]"),
        (lambda: minimax([(3, 12), (2, 4)]), "add up to 5"),
        (lambda: expectimax([(1.5, 3), (-0.5, 4)]), "negative: -0.5"),
        (lambda: expectimax([(nan, 3), (1, 4)]), "add up to nan"),
        (lambda: expectimax(Dice({1: 2, 2: -1})), "negative: -1"),
        (lambda: expectimax(TEXTBOOK, opponent="random"), "'min', 'chance'"),
        (lambda: minimax(TEXTBOOK, depth=1), "leave depth out"),
        (lambda: graph_problem({"S": {"G": -1}}, "S", "G"), "negative"),
        (lambda: graph_problem(ROADS, "S", "g"), "'g' is not a state"),
        (lambda: graph_problem(ROADS, "S", "G", h={"S": 1}), "no estimate for 'A'"),
        (lambda: minimax(TEXTBOOK).to_svg(), "trace=True"),
        (lambda: minimax(TEXTBOOK, trace=True).to_svg(step=99), "step must be"),
    ],
)
def test_a_fault_is_named(call, cause):
    with pytest.raises(SolitaireError, match=cause):
        call()
