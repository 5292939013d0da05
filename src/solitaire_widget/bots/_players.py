"""The built-in bots."""

import random

from .._advice.greedy import greedy as greedy
from .._engine.bot import game_rng
from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move, Moves
from .._engine.position import View
from .._planner.planner import plan_for_the_turn


def random_bot(view: View) -> Move | None:
    """Any legal move."""
    moves = view.legal_moves()
    return (game_rng() or random).choice(moves) if moves else None


def planner(view: View) -> Moves | None:
    """The strongest bot that never peeks.

    It tries ways to turn up a card on guesses at the hidden ones, plays the best, and then
    plans again. In `evaluate` and `watch` it allows for their automatic play. It needs Numba.
    """
    if not isinstance(view, View):
        raise SolitaireError(f"a bot takes a View, such as position.view(), not {quoted(view)}")
    return plan_for_the_turn(view)
