"""What is known of games without opening them: a row for each, and statistics over rows."""

from collections.abc import Iterable
from itertools import groupby

from .._engine.variants import title
from .._game.game import Game
from .._rows import Rows
from .store import Row


def row_of(game: Game, key: str = "", revision: int = 0, played_at: float = 0) -> Row:
    """Call with the lock held."""
    tally, position = game._tally, game.position
    return Row(
        key,
        revision,
        game.rules.name,
        title(game.rules),
        str(game.deal or ""),
        game.status,
        game.node._card_moves(),
        position.cards_home,
        game.rules.cards,
        tally.seconds,
        played_at,
        bool(tally.win) or (position.is_won and not game._history.was_shown),
        tally.played,
        tally.helped,
        tally.inherited,
        *(tally.win or (None, None, None)),
    )


def _streaks(games: list[Row]) -> tuple[int, int]:
    """The newest game breaks no streak while it can still be played."""
    wins = [game.win_moves is not None for game in games]
    if not wins[-1] and games[-1].status == "playing":
        wins.pop()
    runs = [len(list(run)) * won for won, run in groupby(wins)] or [0]
    return runs[-1], max(runs)


def statistics_of(played: Iterable[Row]) -> Rows:
    """The games come in the order in which they were begun."""
    by_title: dict[str, list[Row]] = {}
    for game in played:
        by_title.setdefault(game.title, []).append(game)
    rows = Rows()
    for name, games in sorted(by_title.items(), key=lambda pair: -len(pair[1])):
        wins = [game for game in games if game.win_moves is not None]
        own = [game for game in wins if not (game.win_helped or game.inherited)]
        streak, best_streak = _streaks(games)
        rows.append(
            {
                "variant": games[0].variant,
                "title": name,
                "played": len(games),
                "won": len(wins),
                "with_hints": sum(bool(game.win_helped) for game in wins),
                "streak": streak,
                "best_streak": best_streak,
                "best_time": min((round(game.win_seconds or 0, 1) for game in own), default=None),
                "fewest_moves": min((game.win_moves or 0 for game in own), default=None),
            }
        )
    return rows
