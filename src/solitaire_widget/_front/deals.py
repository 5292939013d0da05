"""Random deals that are known to be winnable, and of the difficulty asked for."""

import time

from .._advice.coach import coach_of
from .._advice.difficulty import DIFFICULTIES, Difficulty
from .._advice.difficulty import difficulty as rate
from .._advice.solutions import Cancelled
from .._engine.errors import SolitaireError, one_of
from .._engine.policies import Autoplay
from .._engine.position import Position, View
from .._engine.rules import Rules
from .._engine.variants import find_rules, title
from .._solver.loading import has_numba, load_kernel
from .._solver.solve import never
from .game import Game, state_of

SECONDS_IN_ALL = 30
_SECONDS_A_DEAL = 0.1


def winnable_game(
    rules: Rules,
    autoplay: Autoplay | None,
    cancelled: Cancelled = never,
    difficulty: Difficulty | None = None,
) -> Game:
    """Winnable under its own mode of automatic play; hints follow the win that was found.

    Without Numba, a deal of a given difficulty is only rated.
    """
    _check(difficulty)
    if solves := difficulty is None or has_numba():
        load_kernel(rules)
    deadline = time.monotonic() + SECONDS_IN_ALL
    while time.monotonic() < deadline and not cancelled():
        state = state_of(game := Game(rules, autoplay=autoplay))
        solve = coach_of(state).solutions.verdict  # first, as it is mostly quicker than rating
        if solves and solve(state.situation, _SECONDS_A_DEAL, cancelled) != "winnable":
            continue
        if difficulty is None or (game.deal and rate(rules, game.deal) == difficulty):
            return game
    kind = " ".join(filter(None, ["winnable" if solves else "", difficulty]))
    raise SolitaireError(f"no {kind} deal of {title(rules)} turned up in {SECONDS_IN_ALL} seconds")


def dealt_game(
    start: str | Rules | Position | View,
    deal: int | None,
    autoplay: Autoplay | None,
    winnable: bool,
    difficulty: Difficulty | None = None,
) -> Game:
    """``winnable`` and ``difficulty`` apply only to a random deal."""
    _check(difficulty)
    if (winnable or difficulty) and deal is None and not isinstance(start, Position | View):
        return winnable_game(find_rules(start), autoplay, never, difficulty)
    return Game(start, deal, autoplay=autoplay)


def _check(difficulty: object) -> None:
    if difficulty is not None:
        one_of("difficulty", difficulty, DIFFICULTIES)
