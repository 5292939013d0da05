"""Checks for the course's exercises. Each says what is wrong, or that the answer is right.

A check tries small positions first, and shows the first that fails. Its `Outcome` is true if the
answer is right, so ``assert check_heuristic(mine)`` marks an exercise.
"""

from .._public import publish_all as _publish_all
from ._chance import check_alpha_beta, check_expectimax, check_gamble, check_peeking_chance
from ._evaluation import SMALL_KLONDIKE, bot_from, check_evaluation
from ._marking import Outcome
from ._paths import (
    check_count_paths,
    check_depth_limited,
    check_heuristic,
    check_reachable,
    check_shortest,
)
from ._positions import HARDER_GAMBLE, SAMPLED, SMALL_DEALS

__all__ = [
    "HARDER_GAMBLE",
    "SAMPLED",
    "SMALL_DEALS",
    "SMALL_KLONDIKE",
    "Outcome",
    "bot_from",
    "check_alpha_beta",
    "check_count_paths",
    "check_depth_limited",
    "check_evaluation",
    "check_expectimax",
    "check_gamble",
    "check_heuristic",
    "check_peeking_chance",
    "check_reachable",
    "check_shortest",
]
_publish_all(globals())
