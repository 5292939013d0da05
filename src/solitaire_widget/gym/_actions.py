"""Moves as numbers, and back. Trained policies depend on the numbers, so they never change."""

import operator
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._engine.board import Board
from .._engine.cards import CARDS, DOWN, RANKS, SUITS
from .._engine.errors import IllegalMoveError, SolitaireError, quoted
from .._engine.moves import DRAW, Move, place_name
from .._engine.policies import deck_of, has_waste, moves_groups
from .._engine.position import View
from .._engine.referee import objection
from .._engine.rules import Rules

Mask = NDArray[np.bool_]


class _Numbering:
    """Action 0 turns the stock. Each row after it has a column for each pile, and one for home."""

    def __init__(self, rules: Rules) -> None:
        self.piles = [place_name(pile) for pile in range(len(rules.piles))]
        ranks, self.columns = RANKS[: rules.ranks], [*self.piles, "f"]
        cards = [rank + suit for suit in SUITS for rank in ranks]
        if moves_groups(rules):  # there is one of each card, so it needs no pile
            self.rows = [(card, "") for card in cards]
        else:  # a run has one card of each rank, so a pile and a rank name a card
            self.rows = [(rank, pile) for pile in self.piles for rank in ranks]
        self.rows += [*((card, "f") for card in cards), ("", "w")]
        if rules.cells:  # the first of these is for moves to a cell, from each pile and the waste
            self.rows += [("", "c"), *((card, "c") for card in cards)]
        self._starts = {row: 1 + at * len(self.columns) for at, row in enumerate(self.rows)}
        self.count = 1 + len(self.rows) * len(self.columns)
        self.action_of = cache(self._action_of)

    def start(self, card: str, source: str) -> int:
        rows = (card, source), (card[:1], source), ("", source), (card, "")
        return next(filter(None, map(self._starts.get, rows)), 0)

    def _action_of(self, move: Move) -> int:
        if not move.card:
            return 0
        if move.target == "c":
            return self.start("", "c") + [*self.piles, "w"].index(move.source)
        return self.start(move.card, move.source) + self.columns.index(move.target)


_numbering = lru_cache(maxsize=64)(_Numbering)


def first_actions(rules: Rules, places: Mapping[str, int]) -> NDArray[np.int32]:
    """By place and card, its move to t1. For the cells and no card, the first move to a cell."""
    numbering, table = _numbering(rules), np.zeros((max(places.values()) + 1, DOWN), np.int32)
    for name, place in places.items():
        for code in 0, *deck_of(rules):
            table[place, code] = numbering.start(CARDS.get(code, ""), name)
    return table


def action_count(rules: Rules) -> int:
    return _numbering(rules).count


def action_of(rules: Rules, move: Move) -> int:
    return _numbering(rules).action_of(move)


def legal_actions(board: Board[Any]) -> dict[int, Move]:
    number_of = _numbering(board.rules).action_of
    return {number_of(move): move for move in board.legal_moves()}


def mask_of(board: Board[Any]) -> Mask:
    mask = np.zeros(action_count(board.rules), np.bool_)
    mask[list(legal_actions(board))] = True
    return mask


def move_of(view: View, action: SupportsIndex) -> Move:
    count = action_count(view.rules)
    try:
        number = operator.index(action)
    except TypeError:
        advice = ". If that is (action, state), take its [0]" if isinstance(action, tuple) else ""
        raise SolitaireError(
            f"an action is one whole number, not {quoted(action)}{advice}"
        ) from None
    if not 0 <= number < count:
        raise SolitaireError(
            f"{view.rules.name} has actions 0 to {count - 1}, not {quoted(number)}"
        )
    if move := legal_actions(view).get(number):
        return move
    raise IllegalMoveError(f"action {number} is outside the mask: {_why_not(view, number)}")


def _why_not(view: View, action: int) -> str:
    if not action:
        if has_waste(view.rules):
            return "the stock is empty and can't be redealt"
        return str(objection(view, DRAW))
    numbering = _numbering(view.rules)
    row, column = divmod(action - 1, len(numbering.columns))
    (card, source), target = numbering.rows[row], numbering.columns[column]
    if (card, source) == ("", "c"):
        source, target = [*numbering.piles, "w"][column], "c"
    if len(card) < 2:
        pile = dict(zip(numbering.piles, view.tableau, strict=True)).get(source, view.waste)
        if not (fitting := [one for one in pile if one and one.startswith(card)]):
            return f"{source} shows no card" + (card and f" of rank {RANKS.index(card) + 1}")
        card = fitting[-1]
    move = f"{card}{source and ':'}{source}-{target}"
    try:
        view.parse_move(move)
    except SolitaireError as error:
        return str(error)
    return f"{move} is not among the legal moves"
