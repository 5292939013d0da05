"""A small neural network that forecasts the planner's result with NumPy alone, and no search.

It learns from quick games, which are cheap, and is then calibrated on the planner's own.
win_chance.py trains and scores it.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from solitaire_widget import View
from solitaire_widget._engine.board import hidden_cards, top_run
from solitaire_widget._engine.cards import DOWN, rank_of, suit_of
from solitaire_widget._engine.moves import HOME, WASTE
from solitaire_widget._engine.policies import follows

Array = NDArray[np.float64]
_UNITS, _STEPS, _RATE, _DECAY = 16, 600, 0.01, 0.002


def features(view: View) -> list[float]:
    rules, piles = view._rules, view._piles
    breaks = over_suit = over_hidden = buried_low = loose_kings = 0
    for pile in piles:
        lowest, hidden = [rules.ranks + 1] * 4, 0
        for index, code in enumerate(pile):
            if code == DOWN:
                hidden += 1
                continue
            rank, suit = rank_of(code), suit_of(code)
            over_suit += lowest[suit] < rank
            over_hidden += hidden
            buried_low += (len(pile) - 1 - index) / rank
            loose_kings += index > 0 and rank == rules.ranks
            lowest[suit] = min(lowest[suit], rank)
        breaks += sum(DOWN in (a, b) or not follows(a, b, rules.runs) for a, b in pairwise(pile))
    down = [pile.count(DOWN) for pile in piles]
    under_runs = sorted(len(pile) - len(top_run(pile, rules.runs)) for pile in piles if pile) or [0]
    moves = [move for move in view.legal_moves() if move.card]
    in_piles = [move for move in moves if move._from not in (WASTE, HOME)]
    depths = [(piles[move._from], piles[move._from].rindex(move._code)) for move in in_piles]
    seen, unseen = view.seen_cards(), hidden_cards(view)
    return [
        *(breaks, over_suit, over_hidden, buried_low, loose_kings),
        *(sum(down), max(down), down.count(0), sum(n * n for n in down)),
        *(min(piles.count(b""), 3), b"" in piles, under_runs[0], sum(under_runs[:3])),
        sum(rank_of(pile[-1]) for pile in piles if pile),
        sum(pile[0] != DOWN and rank_of(pile[0]) == rules.ranks for pile in piles if pile),
        *(sum(view._homes), min(view._homes), len(view._talon), view._talon.count(DOWN)),
        *(len(view._talon) - view._drawn, min(view._pass, len(rules.draws) + 1)),
        *(min(len(in_piles), 8), sum(move._to == HOME for move in moves)),
        min(sum(at > 0 and pile[at - 1] == DOWN for pile, at in depths), 3),
        min(sum(bool(card.playable and card.moves is not None) for card in seen), 6),
        sum(1 / rank_of(code) for code in unseen),
        sum(rank_of(code) == rules.ranks for code in unseen),
    ]


def sigmoid(odds: Array) -> Array:
    return 1 / (1 + np.exp(-odds))


class Network:
    """One hidden layer, and a straight line beside it."""

    def __init__(self, views: Sequence[View], results: Sequence[float]) -> None:
        rows, rng = np.array([features(view) for view in views], float), np.random.default_rng(0)
        self._mean, self._spread = rows.mean(0), rows.std(0) + 1e-6
        inputs = self._scaled(rows)
        self._weights = [
            rng.normal(0, 0.15, (inputs.shape[1], _UNITS)),
            rng.normal(0, 0.15, _UNITS),
            np.zeros(inputs.shape[1]),
        ]
        self._line = np.array([1.0, 0.0])
        self._train(inputs, np.array(results))

    def _scaled(self, rows: Array) -> Array:
        return np.column_stack([(rows - self._mean) / self._spread, np.ones(len(rows))])

    def _forward(self, inputs: Array) -> tuple[Array, Array]:
        first, second, direct = self._weights
        hidden = np.tanh(inputs @ first)
        return hidden, hidden @ second + inputs @ direct

    def _train(self, inputs: Array, results: Array) -> None:
        """RMSProp on the log loss."""
        squares = [np.full_like(weights, 1e-3) for weights in self._weights]
        for step in range(_STEPS):
            hidden, odds = self._forward(inputs)
            error = (sigmoid(odds) - results) / len(results)
            back = np.outer(error, self._weights[1]) * (1 - hidden**2)
            slopes = inputs.T @ back, hidden.T @ error, inputs.T @ error
            for weights, slope, square in zip(self._weights, slopes, squares, strict=True):
                slope += _DECAY * weights
                square += 0.05 * (slope**2 - square)
                weights -= _RATE * (1 - step / _STEPS) * slope / np.sqrt(square + 1e-10)

    def _odds(self, views: Sequence[View]) -> Array:
        odds = self._forward(self._scaled(np.array([features(view) for view in views], float)))[1]
        return np.column_stack([odds, np.ones(len(odds))])

    def calibrate(self, views: Sequence[View], wins: Sequence[bool]) -> None:
        odds = self._odds(views)
        for _ in range(2000):
            self._line -= 0.1 * odds.T @ (sigmoid(odds @ self._line) - wins) / len(wins)

    def chances(self, views: Sequence[View]) -> list[float]:
        """A dead end is proven without Numba, so it counts here too."""
        chances = sigmoid(self._odds(views) @ self._line)
        return [0.0 if v.is_dead_end else float(c) for v, c in zip(views, chances, strict=True)]
