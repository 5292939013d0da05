"""A beam search that knows no hidden card: each one is a blocker that never moves."""

from .._engine.cards import DOWN
from .._engine.position import Position
from .._engine.rules import Rules
from .board import Board, Opening
from .encoding import Weights
from .kernel_searches import Budget
from .profiles import _weights, nearest_variant

_WIDTH = 8
_PATIENCE = 16
# Added to the reward for turning up a card, until the best line turns one.
_EXTRA_REWARDS = 0, 8, 24, 72, 500
_BLANK = 15  # a rank above the King, which goes nowhere and takes nothing
_BLANKED = bytes(range(DOWN)).ljust(256, bytes([DOWN | _BLANK]))


def blind_weights(rules: Rules) -> Weights | None:
    """There are some for games with unlimited passes, where the stock can be seen for free."""
    return _weights().get(f"blind {nearest_variant(rules)}")


def blind_opening(board: Board, weights: Weights, budget: Budget) -> Opening | None:
    """The stock must have been seen."""
    position = board.position
    piles = tuple(pile.translate(_BLANKED) for pile in position._piles)
    blanked = Position._make(
        position._rules, piles, position._homes, position._talon, position._drawn, position._pass
    )
    for extra in _EXTRA_REWARDS:
        eager = weights | {"face_down": weights["face_down"] + extra}
        beam = board._replace(position=blanked).beam(eager, _WIDTH, _PATIENCE, budget)
        if opening := board.opening(beam.log()):
            return opening
    return None
