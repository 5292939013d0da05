"""How the player has done under each set of rules."""

from collections.abc import Iterable
from itertools import groupby

from .._rows import Rows
from .store import Row


def _streaks(games: list[Row]) -> tuple[int, int]:
    """The newest game breaks no streak while it can still be played."""
    wins, newest = [bool(game.progress.result) for game in games], games[-1]
    if not (wins[-1] or newest.is_over or newest.status == "stuck"):
        wins.pop()
    runs = [len(list(run)) * won for won, run in groupby(wins)] or [0]
    return runs[-1], max(runs)


def _title(game: Row, others: Iterable[Row]) -> str:
    """Rules that share a title add the settings in which they differ."""
    namesakes = [set(other.rules.split()) for other in others if other.title == game.title]
    settings = [w for w in game.rules.split() if not all(w in words for words in namesakes)]
    spelled = ", ".join(settings).replace("=", " ").replace("_", " ")
    return f"{game.title}: {spelled}" if spelled else game.title


def counted_games(rows: Iterable[Row]) -> list[Row]:
    """Those played by hand since the statistics were reset, the first begun first."""
    counted = (row for row in rows if row.progress.moves_by_hand > row.moves_at_reset)
    return sorted(counted, key=lambda row: row.first_turn)


def statistics_of(rows: Iterable[Row]) -> Rows:
    by_rules: dict[str, list[Row]] = {}
    for row in counted_games(rows):
        by_rules.setdefault(row.rules, []).append(row)
    totals = Rows()
    for games in sorted(by_rules.values(), key=len, reverse=True):
        wins = [(game, win) for game in games if (win := game.progress.result)]
        own = [w for game, w in wins if game.deal and not (w.helped or game.progress.inherited)]
        streak, best_streak = _streaks(games)
        seconds = sum(game.progress.seconds for game in games)
        totals.append(
            {
                "variant": games[0].variant,
                "title": _title(games[0], (others[0] for others in by_rules.values())),
                "played": len(games),
                "won": len(wins),
                "with_hints": sum(win.helped for _, win in wins),
                "streak": streak,
                "best_streak": best_streak,
                "best_time": min((round(win.seconds, 1) for win in own), default=None),
                "fewest_moves": min((win.moves for win in own), default=None),
                "win_rate": len(wins) / len(games),
                "mean_time": round(seconds / len(games), 1),
                "total_time": round(seconds, 1),
            }
        )
    return totals
