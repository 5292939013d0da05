"""Play a bot over numbered deals."""

import threading
from collections.abc import Iterable
from functools import partial

from .._engine.bot import Bot, check_bot
from .._engine.errors import SolitaireError, quoted, whole_number
from .._engine.policies import Autoplay
from .._engine.rules import Rules
from .._engine.variants import find_rules
from .._front.game import Game
from .._game.record import MAX_MOVES
from .._solver.loading import load_kernel
from .._solver.solve import check_seconds
from ._isolation import Isolated
from ._one_game import Terms, play_deal
from ._players import planner
from ._report import Played, Report
from ._running import deal_list, run_deals
from ._submissions import FileBot


def _time_limit(seconds: object) -> float | None:
    if seconds is None or (limit := check_seconds(seconds)) > threading.TIMEOUT_MAX / 2:
        return None
    if not limit:
        raise SolitaireError("seconds_per_game must be more than 0, or None for no limit")
    return limit


def evaluate(
    bot: Bot,
    variant: str | Rules,
    deals: Iterable[int] = range(1, 101),
    *,
    n_jobs: int | None = None,
    seed: int = 0,
    max_moves: int = 10_000,
    autoplay: Autoplay = "off",
    progress: bool = True,
    seconds_per_game: float | None = None,
    name: str | None = None,
    max_timeouts: int | None = None,
) -> Report:
    """Play a bot over numbered deals, with no undo. Ctrl+C returns the games that have finished.

    Parameters
    ----------
    bot
        A function from a `View` to a move, a sequence of moves, or ``None`` to resign. If it
        raises or plays an illegal move, that game is recorded as crashed and the run goes on.
    n_jobs
        How many workers; -1 for one on each core. By default one, or what
        ``joblib.parallel_config`` says.
    seed
        Each game seeds the built-in bots, ``random`` and ``np.random`` from this and its deal.
    max_moves
        A game is cut off after this many moves, or when a position comes up over 25 times.
    progress
        Whether to show a progress bar.
    seconds_per_game
        A game is cut off after this long. With a limit, games run in other processes, so that a
        bot that hangs or exits can be stopped.
    name
        What the report calls the bot; by default the function's name.
    max_timeouts
        After this many games have run out of time, the rest are cut off unplayed.
    """
    check_bot(bot)
    rules, numbers = find_rules(variant), deal_list(deals)
    Game(rules, 1, autoplay=autoplay)  # a bad mode is the caller's error, not a crash in each game
    limit = whole_number("max_moves", max_moves, 1, MAX_MOVES // 2)
    terms = Terms(
        rules, autoplay, whole_number("seed", seed, 0), limit, _time_limit(seconds_per_game)
    )
    if name is None:
        name = getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)
    elif not isinstance(name, str):
        raise SolitaireError(f"name must be text, not {quoted(name)}")
    if bot is planner:
        load_kernel(rules)  # compile once, not in every worker
    games: dict[int, Played] = {}
    most = None if max_timeouts is None else whole_number("max_timeouts", max_timeouts, 1)
    isolated = Isolated(bot, terms, most) if terms.seconds or isinstance(bot, FileBot) else None
    try:
        complete = run_deals(
            isolated or partial(play_deal, bot, terms),
            numbers,
            lambda played: games.update({played.deal: played}),
            n_jobs=n_jobs,
            title=name,
            progress=progress,
            on_threads=bool(isolated),
        )
    finally:
        if isolated:
            isolated.close()
    return Report(name, rules, tuple(games[deal] for deal in numbers if deal in games), complete)
