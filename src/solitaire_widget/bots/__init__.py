"""Bots, and ways to measure them.

A bot is a function from a `View` to a move, a sequence of moves, or ``None`` to resign.
"""

from ._evaluate import evaluate
from ._players import greedy, planner, random_bot
from ._report import Comparison, Played, Report
from ._survey import Survey, survey
from ._tournament import Tournament, tournament

__all__ = [
    "Comparison",
    "Played",
    "Report",
    "Survey",
    "Tournament",
    "evaluate",
    "greedy",
    "planner",
    "random_bot",
    "survey",
    "tournament",
]
