"""Where a click sends a card."""

from collections.abc import Iterable
from typing import Any

from ..._engine.arrangement import Arrangement, top_run
from ..._engine.cards import suit_of
from ..._engine.moves import HOME, Move


def best_move(board: Arrangement[Any], moves: Iterable[Move]) -> Move | None:
    """Among one card's moves: home, else its own suit and the longest run, else an empty pile.

    Between piles a card takes the next place to its right, so that clicks tour the choices.
    """

    def order(move: Move) -> tuple[int, int]:
        if move._to == HOME:
            return 0, 0
        pile = board._piles[move._to]
        kind = 3 if not pile else 1 if suit_of(pile[-1]) == suit_of(move._code) else 2
        if move._from < 0:
            return kind, -len(top_run(pile, board._rules.runs))
        return kind, (move._to - move._from) % len(board._piles)

    return min((m for m in moves if not only_changes_place(board, m)), key=order, default=None)


def only_changes_place(board: Arrangement[Any], move: Move) -> bool:
    """Whether a whole pile would move to an empty one."""
    if move._from < 0 or move._to < 0 or board._piles[move._to]:
        return False
    source = board._piles[move._from]
    return source.rindex(move._code) == 0
