"""Moves as numbers, and back. Trained policies depend on the numbers, so they never change."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._engine.arrangement import Arrangement
from .._engine.cards import DOWN, label, rank_of, suit_of
from .._engine.errors import IllegalMoveError, SolitaireError, quoted
from .._engine.moves import HOME, WASTE, Move, place_name
from .._engine.position import View
from .._engine.rules import Rules

Mask = NDArray[np.bool_]


def action_count(rules: Rules) -> int:
    piles = len(rules.piles)
    return 1 + ((piles + 4) * rules.ranks + 1) * (piles + 1)


def action_of(rules: Rules, move: Move) -> int:
    piles, ranks = len(rules.piles), rules.ranks
    if not move.card:
        return 0
    if move._from == WASTE:
        source = (piles + 4) * ranks
    else:  # a run has one card of each rank, and so has a suit's foundations
        group = piles + suit_of(move._code) if move._from == HOME else move._from
        source = group * ranks + move.card.rank - 1
    return 1 + source * (piles + 1) + (piles if move._to == HOME else move._to)


def legal_actions(board: Arrangement[Any]) -> dict[int, Move]:
    return {action_of(board._rules, move): move for move in board.legal_moves()}


def mask_of(board: Arrangement[Any]) -> Mask:
    mask = np.zeros(action_count(board._rules), np.bool_)
    mask[list(legal_actions(board))] = True
    return mask


def move_of(view: View, action: SupportsIndex) -> Move:
    count = action_count(view._rules)
    try:
        number = operator.index(action)
    except TypeError:
        advice = ". If that is (action, state), take its [0]" if isinstance(action, tuple) else ""
        raise SolitaireError(
            f"an action is one whole number, not {quoted(action)}{advice}"
        ) from None
    if not 0 <= number < count:
        raise SolitaireError(
            f"{view._rules.name} has actions 0 to {count - 1}, not {quoted(number)}"
        )
    if move := legal_actions(view).get(number):
        return move
    raise IllegalMoveError(f"action {number} is outside the mask: {_why_not(view, number)}")


def _why_not(view: View, action: int) -> str:
    if not action:
        return "the stock is empty and can't be redealt"
    piles, ranks = len(view._piles), view._rules.ranks
    source, target = divmod(action - 1, piles + 1)
    group, below = divmod(source, ranks)
    if group < piles:
        place, missing = group, f"card of rank {below + 1}"
        codes = [c for c in view._piles[group] if c != DOWN and rank_of(c) == below + 1]
    elif group < piles + 4:
        place, missing, codes = HOME, "", [(group - piles) * 16 + below + 1]
    else:
        place, missing, codes = WASTE, "card", list(view._talon[: view._drawn])
    if not codes:
        return f"{place_name(place)} shows no {missing}"
    move = (
        f"{label(codes[-1])}:{place_name(place)}-{place_name(HOME if target == piles else target)}"
    )
    try:
        view.parse_move(move)
    except SolitaireError as error:
        return str(error)
    return f"{move} is not among the legal moves"
