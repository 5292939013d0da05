"""Checks for the course's exercises. Each says what is wrong, or that the answer is right.

A check tries small positions first, and shows the first that fails. Its ``seed`` picks which. Its
`Outcome` is true if the answer is right, so ``assert check_heuristic(mine)`` marks an exercise.
"""

from ._chance import check_alpha_beta, check_expectimax, check_gamble, check_peeking_chance
from ._evaluation import SMALL_KLONDIKE, bot_from, check_evaluation
from ._heuristics import check_a_star, check_heuristic
from ._marking import Outcome
from ._paths import check_count_paths, check_depth_limited, check_reachable, check_shortest
from ._positions import HARDER_GAMBLE, SAMPLED
from ._project import check_bot, check_find_win, check_lower_bound
from ._questions import check_question
from ._two_players import check_game_value, check_ucb, check_uct

__all__ = [
    "HARDER_GAMBLE",
    "SAMPLED",
    "SMALL_KLONDIKE",
    "Outcome",
    "bot_from",
    "check_a_star",
    "check_alpha_beta",
    "check_bot",
    "check_count_paths",
    "check_depth_limited",
    "check_evaluation",
    "check_expectimax",
    "check_find_win",
    "check_gamble",
    "check_game_value",
    "check_heuristic",
    "check_lower_bound",
    "check_peeking_chance",
    "check_question",
    "check_reachable",
    "check_shortest",
    "check_ucb",
    "check_uct",
]
