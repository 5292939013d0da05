"""The chance that the planner, which never peeks, wins from a position."""

import math
import time
from itertools import islice
from typing import NamedTuple, get_args

from .._engine.board import unseen_count
from .._engine.errors import SolitaireError, one_of, quoted, whole_number
from .._engine.policies import Autoplay
from .._engine.position import Position, View, hides_nothing
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._engine.variants import is_built_in
from .._planner.sampling import guesses
from .._solver.loading import load_kernel
from .._solver.profiles import nearest_variant
from .._solver.solve import check_seconds, verdict_on
from .quick_games import result_of_a_game, verdict_on_a_long_look

# Without a proof, no chance is nearer than this to 0 or 1.
LEAST_DOUBT = 0.002
_FEW_HIDDEN = 4
# With nothing hidden, and neither a win nor a proof of loss found. The planner seldom wins these.
UNDECIDED = 0.15
_SECONDS = 0.25
_MOST_NODES = 3_000_000  # the planner looks no further
_MOST_SAMPLES = 1_000_000


class Fit(NamedTuple):
    """Turns the results of quick games into the planner's chance. benchmarks/win_chance.py fits it.

    Results are drawn towards `usual`, as if there had been `weight` more games.
    """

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


class Estimate(NamedTuple):
    chance: float
    is_proven: bool  # only then is the chance 0 or 1


class Request(NamedTuple):
    seen: Situation[View]
    seconds: float
    samples: int
    seed: int


def percent(chance: float) -> str:
    """Only a proof reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def estimate(seen: Situation[View], seconds: float, samples: int, seed: int) -> Estimate:
    """Reproducible with no time limit. With one seed, nearby positions share their luck."""
    load_kernel((view := seen.position).rules)
    deadline, games = time.monotonic() + seconds, guesses(seen, seed)
    if hides_nothing(view):
        verdict = verdict_on_a_long_look(now := next(games).after())
        if verdict == "unknown" and 0 < (left := deadline - time.monotonic()) < math.inf:
            verdict = verdict_on(now, _MOST_NODES, left)
        is_proven = verdict != "unknown"
        return Estimate(float(verdict == "winnable") if is_proven else UNDECIDED, is_proven)
    results: list[float] = []
    for now in islice(games, samples):
        results.append(result_of_a_game(now.after()))
        if results == [0] and view.is_dead_end:
            return Estimate(0.0, True)
        if time.monotonic() >= deadline:
            break
    mean, fit = sum(results) / len(results), fit_for(view.rules)
    return Estimate(fit.chance(mean, len(results), unseen_count(view)), False)


def checked_request(
    position: object,
    seconds: float | None,
    usual_seconds: float,
    samples: int | None,
    seed: int,
    autoplay: Autoplay | None,
) -> Request:
    if not isinstance(position, Position | View):
        raise SolitaireError(
            f"expected a Position or a View, such as game.position, not {quoted(position)}"
        )
    view = position.view() if isinstance(position, Position) else position
    seen = Situation(view, view.rules.autoplay if autoplay is None else autoplay)
    one_of("autoplay", seen.mode, get_args(Autoplay))
    if autoplay is None and seen.due_move():  # so this game is being played without it
        seen = Situation(view)
    most = _MOST_SAMPLES if samples is None else whole_number("samples", samples, 1, _MOST_SAMPLES)
    if seconds is None:
        seconds = usual_seconds if samples is None else math.inf
    return Request(seen, check_seconds(seconds), most, whole_number("seed", seed, 0))


def win_chance(
    view: View | Position,
    seconds: float | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    autoplay: Autoplay | None = None,
) -> float:
    """The chance that `bots.planner`, which never peeks, wins from here.

    It is 0 or 1 only with a proof. It is calibrated for Quadruple Interchange, Quizzie and
    Klondike, each with its own automatic play, and is a rough guide under other rules.

    Parameters
    ----------
    view
        A `View`, or a `Position`, whose hidden cards are not used.
    seconds
        The time to take: 0.25 unless ``samples`` is given. At least one game is played.
    samples, seed
        How many arrangements of the hidden cards to try, and which. With no time limit the
        result is reproducible.
    autoplay
        The automatic play to plan for. By default it is the variant's own (``"all"`` in Quizzie),
        or ``"off"`` if a card is showing that the variant's would have taken home.
    """
    return estimate(*checked_request(view, seconds, _SECONDS, samples, seed, autoplay)).chance
