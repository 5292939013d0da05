"""What a blind game is worth where it stops short: the chance that it would have gone on to win.

A game cut short has less luck in it than a whole one, so fewer of them tell two lines apart.
`benchmarks/tune.py horizon` makes the fit, which holds only for the rules that it was made for.
"""

import math

from .._engine.rules import Rules
from .._engine.variants import VARIANTS

FITTED_RULES = VARIANTS["quadruple-interchange"]
_COEFFICIENTS = 5.35116, -0.22265, -0.00275, 0.0001, -0.00011


def has_fit(rules: Rules) -> bool:
    return rules.replace(name=FITTED_RULES.name, autoplay=FITTED_RULES.autoplay) == FITTED_RULES


def terms(hidden: int, score: float) -> tuple[float, ...]:
    return 1, hidden, score, hidden * hidden, hidden * score


def chance_to_go_on(hidden: int, score: float) -> float:
    """From the cards still hidden, and the blind score of the last line played."""
    if not hidden or math.isinf(score):  # with no score, forced moves alone turned up the cards
        return 1
    log_odds = sum(c * term for c, term in zip(_COEFFICIENTS, terms(hidden, score), strict=True))
    return (1 + math.tanh(log_odds / 2)) / 2
