"""Turn the results of quick games into the planner's chance. benchmarks/win_chance.py fits it."""

import math
from typing import NamedTuple

from ..._engine.rules import Autoplay, Rules
from ..._engine.variants import is_built_in
from ..._solver.profiles import nearest_variant

# Without a proof, no chance is nearer than this to 0 or 1.
LEAST_DOUBT = 0.002
_FEW_HIDDEN = 4


class Fit(NamedTuple):
    """Results are drawn towards `usual`, as if there had been `weight` more games."""

    usual: float
    weight: float
    # The planner is not the quick player, so the log-odds are then moved and stretched.
    shift: float
    stretch: float

    def chance(self, mean: float, games: int, hidden: int) -> float:
        """With few cards hidden, quick games are nearly the real one and need little change."""
        doubt = 1 - _FEW_HIDDEN / max(hidden, _FEW_HIDDEN)
        share = (mean * games + self.usual * self.weight) / (games + self.weight)
        odds = math.log(share / (1 - share))
        odds += doubt * (self.shift + self.stretch * odds)
        return min(max(1 / (1 + math.exp(-odds)), LEAST_DOUBT), 1 - LEAST_DOUBT)


FITS = {
    "quadruple-interchange": Fit(0.79, 0.95, 0.63, 0.15),
    "quizzie": Fit(0.97, 1.08, 0.39, 0.34),
    "klondike": Fit(0.67, 0.94, -0.23, -0.34),
}


def fit_for(rules: Rules) -> Fit:
    nearest = nearest_variant(rules)
    # Games like Forty Thieves are mostly lost, so they take the least hopeful fit.
    return FITS[{"lady-jane": "quizzie", "forty-thieves": "klondike"}.get(nearest, nearest)]


def is_calibrated(rules: Rules, mode: Autoplay | None = None) -> bool:
    """Safe automatic play never costs a game, so it counts as none."""
    is_usual = mode is None or (mode == "all") == (rules.autoplay == "all")
    return rules.name in FITS and is_built_in(rules) and is_usual
