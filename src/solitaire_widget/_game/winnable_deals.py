"""Random deals that are known to be winnable."""

import time

from .._engine.errors import SolitaireError
from .._engine.position import Position, View
from .._engine.rules import Autoplay, Rules
from .._engine.variants import find_rules, title
from .._solver.hint_plans import Situation
from .._solver.loading import load_kernel
from .._solver.solve import never
from .adviser import Cancelled
from .game import Game

SECONDS_IN_ALL = 30
_SECONDS_A_DEAL = 0.1


def winnable_game(rules: Rules, autoplay: Autoplay | None, cancelled: Cancelled = never) -> Game:
    """Winnable under its own mode of automatic play; hints follow the win that was found."""
    load_kernel()
    deadline = time.monotonic() + SECONDS_IN_ALL
    while time.monotonic() < deadline and not cancelled():
        game = Game(rules, autoplay=autoplay)
        now = Situation.of(game.position, game._step.held, game.autoplay)
        if game._adviser.can_win_as_set(now, _SECONDS_A_DEAL, cancelled):
            return game
    raise SolitaireError(
        f"no winnable deal of {title(rules)} turned up in {SECONDS_IN_ALL} seconds"
    )


def dealt_game(
    start: str | Rules | Position, deal: int | None, autoplay: Autoplay | None, winnable: bool
) -> Game:
    if winnable and deal is None and not isinstance(start, Position | View):
        return winnable_game(find_rules(start), autoplay)
    return Game(start, deal, autoplay=autoplay)
