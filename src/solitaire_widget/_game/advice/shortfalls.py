"""Quick measures of how badly a position stands after some moves. Lower is better."""

from collections.abc import Sequence

from ..._engine.moves import Move
from ..._solver.profiles import blind_weights
from ..._solver.situation import Situation
from .trials import is_a_puzzle, is_played_blind, result_of_a_game

_WIDTH = 24
_BLIND_LOOK = 10, 3  # a width and a patience
_STUCK = 1e6  # the score when no card can be turned up


def shortfall(now: Situation, moves: Sequence[Move]) -> float:
    """In one arrangement of the hidden cards: 0 for a win, and more the further from one."""
    from ..._solver.kernel_searches import Budget, narrow_beam

    if is_played_blind(now.position) or is_a_puzzle(now.position):
        return 1 - result_of_a_game(now, moves)
    now = Situation.of(*now.moved(*moves)).settled()
    if now.position.is_won:
        return 0.0
    beam = narrow_beam(now, Budget(), _WIDTH)
    return 0.0 if beam.has_won else max(beam.best_score, 1.0)


def blind_score(now: Situation, moves: Sequence[Move]) -> float:
    """The planner's score for the best way to turn up a card. No face-down card affects it."""
    from ..._solver.blind_beam import BlindBeam, hidden_places
    from ..._solver.kernel_searches import Budget

    places, weights = hidden_places(now.position), blind_weights(now.position.rules)
    beam = BlindBeam(now.moved(*moves), places, weights, *_BLIND_LOOK)
    beam.finish(Budget())
    return min(beam.best_score, _STUCK)
