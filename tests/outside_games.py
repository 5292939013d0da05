"""Games and graphs that are not solitaire, and plain reference code to check searches against."""

import heapq
import math
from fractions import Fraction
from typing import NamedTuple


def random_tree(rng, depth=4, with_chance=False):
    if depth == 0 or (depth < 4 and rng.random() < 0.2):
        return rng.randint(-9, 9)
    branches = [random_tree(rng, depth - 1, with_chance) for _ in range(rng.randint(1, 3))]
    if with_chance and depth < 4 and rng.random() < 0.4:
        weights = [rng.randint(1, 4) for _ in branches]
        return [(Fraction(w, sum(weights)), b) for w, b in zip(weights, branches, strict=True)]
    return branches


def value_of(tree, is_max=True, luck=None, opponent=min):
    if not isinstance(tree, list):
        return tree
    if isinstance(tree[0], tuple):
        values = [(p, value_of(part, is_max, luck, opponent)) for p, part in tree]
        return luck(v for _, v in values) if luck else sum(p * v for p, v in values)
    values = [value_of(part, not is_max, luck, opponent) for part in tree]
    return max(values) if is_max else opponent(values)


def leaves_of_alpha_beta(tree):
    leaves = []

    def negamax(tree, alpha, beta, sign):
        if not isinstance(tree, list):
            leaves.append(tree)
            return sign * tree
        for part in tree:
            alpha = max(alpha, -negamax(part, -beta, -alpha, -sign))
            if alpha >= beta:
                break
        return alpha

    negamax(tree, -math.inf, math.inf, 1)
    return leaves


def random_graph(rng, size=8):
    states = range(size)
    return {a: {b: rng.randint(0, 9) for b in states if rng.random() < 0.25} for a in states}


def distances_to(graph, goal):
    far, heap = {}, [(0, goal)]
    while heap:
        cost, state = heapq.heappop(heap)
        if state not in far:
            far[state] = cost
            for other, out in graph.items():
                if state in out:
                    heapq.heappush(heap, (cost + out[state], other))
    return far


class Nim:
    """Take one or two; whoever takes the last wins. A state is a list, which has no hash."""

    def __init__(self, counters):
        self.initial = [counters, "first"]

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [n for n in (1, 2) if n <= state[0]]

    def result(self, state, action):
        return [state[0] - action, "second" if state[1] == "first" else "first"]

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state, player):
        return -1 if state[1] == player else 1


class Jugs:
    """Measure 4 with jugs of 3 and 5, in 6 moves. States and actions are unhashable."""

    def __init__(self):
        self.initial = {"small": 0, "large": 0}

    def actions(self, state):
        return [[how, jug] for how in ("fill", "empty", "pour") for jug in state]

    def result(self, state, action):
        (how, jug), size = action, {"small": 3, "large": 5}
        if how != "pour":
            return state | {jug: size[jug] * (how == "fill")}
        (other,) = size.keys() - {jug}
        poured = min(state[jug], size[other] - state[other])
        return {**state, jug: state[jug] - poured, other: state[other] + poured}

    def goal_test(self, state):
        return 4 in state.values()


class TicTacToe:
    def __init__(self, board="........."):
        self.initial = board

    def to_move(self, board):
        return "X" if board.count(".") % 2 else "O"

    def actions(self, board):
        return [square for square in range(9) if board[square] == "."]

    def result(self, board, square):
        return board[:square] + self.to_move(board) + board[square + 1 :]

    def utility(self, board, player):
        lines = "012", "345", "678", "036", "147", "258", "048", "246"
        rows = {"".join(board[int(square)] for square in line) for line in lines}
        return (("XXX" in rows) - ("OOO" in rows)) * (1 if player == "X" else -1)

    def is_terminal(self, board):
        return "." not in board or self.utility(board, "X") != 0


class Roll(NamedTuple):
    to_move: int
    left: int
    chance: int | None


class Dice:
    """As aima-python's StochasticGame: take up to the roll. Whoever takes the last wins."""

    initial = Roll(1, 4, None)

    def __init__(self, faces):
        self.probability = faces.get
        self.chances = lambda state: list(faces)

    def outcome(self, state, chance):
        return state._replace(chance=chance)

    def actions(self, state):
        return list(range(1, min(state.chance, state.left) + 1))

    def result(self, state, taken):
        return Roll(-state.to_move, state.left - taken, None)

    def terminal_test(self, state):
        return not state.left

    def utility(self, state, player):
        return -1 if state.to_move == player else 1
