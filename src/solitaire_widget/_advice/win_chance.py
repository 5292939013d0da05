"""The chance that the planner, which never peeks, wins from a position."""

import math
import time
from typing import Any, NamedTuple

from .._engine.errors import SolitaireError, quoted, whole_number
from .._engine.policies import Autoplay
from .._engine.position import Position, View
from .._engine.situation import Situation, game_behind, situation_asked
from .._planner.planner import stand_in
from .._solver.solve import check_seconds
from .coach import Coach, coach_of
from .step_trial import PROOFS, StepTrial

_SECONDS = 0.25
_MOST_SAMPLES = 1_000_000


class Request(NamedTuple):
    coach: Coach
    seen: Situation[View]
    seconds: float
    samples: int
    seed: int


def percent(chance: float | None) -> str:
    """Only a proof reads as 0% or 100%."""
    if chance is None:
        return "?"
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def checked_request(
    about: Any,
    seconds: float | None,
    usual_seconds: float,
    samples: int | None,
    seed: int,
    autoplay: Autoplay | None,
) -> Request:
    game = game_behind(about)
    if not (game or isinstance(about, Position | View)):
        raise SolitaireError(f"expected a Game, a table, a Position or a View, not {quoted(about)}")
    most = _MOST_SAMPLES if samples is None else whole_number("samples", samples, 1, _MOST_SAMPLES)
    if seconds is None:
        seconds = usual_seconds if samples is None else math.inf
    limits = check_seconds(seconds), most, whole_number("seed", seed, 0)
    position, mode, held = situation_asked(about, autoplay)
    seen = Situation(position.view() if isinstance(position, Position) else position, mode, held)
    return Request(coach_of(game) if game else Coach(), seen, *limits)


def win_chance(
    view: Any,
    seconds: float | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    autoplay: Autoplay | None = None,
) -> float | None:
    """The chance that `bots.planner`, which never peeks, wins from here.

    It is 0 or 1 only with a proof. It is ``None`` if nothing is hidden and the solver can't tell.

    Parameters
    ----------
    view
        A `Game` or a table, a `View`, or a `Position`. No hidden card is used.
    seconds
        The time to take: 0.25 unless ``samples`` is given. At least one game is played. With
        nothing hidden, the default is as long as the planner would look, a few seconds at most.
    samples, seed
        How many arrangements of the hidden cards to try, and which. With no time limit the
        result is reproducible.
    autoplay
        The automatic play to plan for: by default a game's own, and none for a position.
    """
    asked = checked_request(view, seconds, _SECONDS, samples, seed, autoplay)
    trial, started = StepTrial(asked.seen, [()], asked.coach.solutions, seed), time.monotonic()
    trial.run(asked.samples, asked.seconds)
    if (chance := trial.chance(trial.candidates[0])) is not None:
        return chance
    left = math.inf if seconds is None else seconds - (time.monotonic() - started)
    return PROOFS.get(asked.coach.endgame(stand_in(asked.seen), left))
