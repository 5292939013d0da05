"""Where a click sends a card."""

from collections.abc import Iterable
from typing import Any

from ..._engine.board import Arrangement, top_run
from ..._engine.cards import rank_of, suit_of
from ..._engine.facts import piles_of
from ..._engine.moves import Move
from ..._engine.places import CELLS, HOME, card_code, cards_in, source_of, target_of


def best_move(board: Arrangement[Any], moves: Iterable[Move]) -> Move | None:
    """Among one card's moves: home, else its own suit and the longest run, else an empty pile.

    A cell comes before an empty pile, which is worth more, unless the card is a King.

    Between piles a card takes the next place to its right, so that clicks tour the choices.
    """

    def order(move: Move) -> tuple[int, int]:
        if target_of(move) == HOME:
            return 0, 0
        if target_of(move) == CELLS:
            return 5 if rank_of(card_code(move)) == board.rules.ranks else 3, 0
        pile = cards_in(board, target_of(move))
        kind = 4 if not pile else 1 if suit_of(pile[-1]) == suit_of(card_code(move)) else 2
        if not source_of(move).is_pile:
            return kind, -len(top_run(pile, board.rules.runs))
        return kind, (target_of(move).number - source_of(move).number) % len(piles_of(board))

    return min((m for m in moves if not only_changes_place(board, m)), key=order, default=None)


def only_changes_place(board: Arrangement[Any], move: Move) -> bool:
    """Whether a whole pile would move to an empty one."""
    if (
        not source_of(move).is_pile
        or not target_of(move).is_pile
        or cards_in(board, target_of(move))
    ):
        return False
    source = cards_in(board, source_of(move))
    return source.rindex(card_code(move)) == 0
