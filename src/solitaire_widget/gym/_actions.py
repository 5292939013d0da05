"""Moves as numbers, and back. Trained policies depend on the numbers, so they never change."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._engine.board import Arrangement
from .._engine.cards import DOWN, label, rank_of, suit_of
from .._engine.errors import IllegalMoveError, SolitaireError, quoted
from .._engine.facts import has_stock, piles_of
from .._engine.moves import Move
from .._engine.places import (
    CELLS,
    HOME,
    WASTE,
    Kind,
    Place,
    card_code,
    cards_in,
    source_of,
    target_of,
)
from .._engine.position import View
from .._engine.rules import Rules

Mask = NDArray[np.bool_]


def first_cell_action(rules: Rules) -> int:
    """Those to a cell, from each pile and the waste; then those from a cell, card by card."""
    piles = len(rules.piles)
    return 1 + ((piles + 4) * rules.ranks + 1) * (piles + 1)


def action_count(rules: Rules) -> int:
    with_cells = (1 + 4 * rules.ranks) * (len(rules.piles) + 1)
    return first_cell_action(rules) + (with_cells if rules.cells else 0)


def action_of(rules: Rules, move: Move) -> int:
    piles, ranks = len(rules.piles), rules.ranks
    if not move.card:
        return 0
    start, end, suit = source_of(move), target_of(move), suit_of(card_code(move))
    if end == CELLS:
        return first_cell_action(rules) + (piles if start == WASTE else start.number)
    if start == CELLS:
        source = (piles + 4 + suit) * ranks + move.card.rank + 1
    elif start == WASTE:
        source = (piles + 4) * ranks
    else:  # a run has one card of each rank, and so has a suit's foundations
        source = (piles + suit if start == HOME else start.number) * ranks + move.card.rank - 1
    return 1 + source * (piles + 1) + (piles if end == HOME else end.number)


def legal_actions(board: Arrangement[Any]) -> dict[int, Move]:
    return {action_of(board.rules, move): move for move in board.legal_moves()}


def mask_of(board: Arrangement[Any]) -> Mask:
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
        has_one = has_stock(view.rules)
        return "the stock is empty and can't be redealt" if has_one else "this game has no stock"
    piles, ranks = len(piles_of(view)), view.rules.ranks
    source, target = divmod(action - 1, piles + 1)
    group, below = divmod(source, ranks)
    goal, waste_source = HOME.name if target == piles else f"t{target + 1}", (piles + 4) * ranks
    if group < piles:
        place, missing = f"t{group + 1}", f"card of rank {below + 1}"
        codes = [c for c in piles_of(view)[group] if c != DOWN and rank_of(c) == below + 1]
    elif group < piles + 4:
        place, missing, codes = HOME.name, "", [(group - piles) * 16 + below + 1]
    elif source <= waste_source + 1:
        is_to_a_cell = source > waste_source
        start = Place(Kind.PILE, target) if is_to_a_cell and target < piles else WASTE
        place, missing, codes = start.name, "card", list(cards_in(view, start))
        goal = CELLS.name if is_to_a_cell else goal
    else:
        suit, below = divmod(source - waste_source - 2, ranks)
        place, missing, codes = CELLS.name, "", [suit * 16 + below + 1]
    if not codes:
        return f"{place} shows no {missing}"
    move = f"{label(codes[-1])}:{place}-{goal}"
    try:
        view.parse_move(move)
    except SolitaireError as error:
        return str(error)
    return f"{move} is not among the legal moves"
