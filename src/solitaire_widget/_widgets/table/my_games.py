"""The library at a table: My games, the statistics, and the offer of an unfinished game."""

from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from functools import partial

from ..._engine.errors import SolitaireError
from ..._game.state import GameState
from ..._library import queries
from ..._library.statistics import statistics_of
from ..._library.store import Options, Row, row_of
from ..._library.writer import LibraryWriter
from ..._lock import Action, locked, outside_the_lock
from ..channel import Json
from .lines import page_of, paging
from .over_time import over_time_json
from .shared_table import SharedTable
from .visited import VisitedGames

_STATISTICS = {
    "title": "title",
    "played": "played",
    "won": "won",
    "winRate": "win_rate",
    "withHints": "with_hints",
    "streak": "streak",
    "bestStreak": "best_streak",
    "bestTime": "best_time",
    "meanTime": "mean_time",
    "totalTime": "total_time",
    "fewestMoves": "fewest_moves",
}
_VARIANTS_LISTED = 40
_NOT_KEPT = "table "


def _entry(row: Row, is_current: bool, is_kept: bool = True) -> Json:
    return {
        "id": row.key,
        "title": row.title,
        "deal": row.deal,
        "moves": row.moves,
        "home": row.home,
        "cards": row.cards,
        "won": bool(row.progress.result),
        "current": is_current,
        "kept": is_kept,
        "playedAt": row.played_at if is_kept else None,
    }


def _figures(row: Json) -> Json:
    return {name: row[column] for name, column in _STATISTICS.items()}


def _standing(rows: list[Row], key: str) -> Json | None:
    """The statistics of this game's rules, and which records it broke."""
    rules = [row.rules for row in rows if row.key == key]
    rows = [row for row in rows if row.rules in rules]
    if not (now := statistics_of(rows)):
        return None
    earlier = statistics_of(row for row in rows if row.key != key)

    def is_new(record: str) -> bool:
        return any(old[record] not in (None, now[0][record]) for old in earlier)

    return _figures(now[0]) | {
        "isFastest": is_new("best_time"),
        "isShortest": is_new("fewest_moves"),
    }


class MyGames:
    """Call with the lock held. The library is used once it is let go, before the next request."""

    def __init__(self, library: LibraryWriter, visited: VisitedGames, table: SharedTable) -> None:
        self._library, self._visited, self._table = library, visited, table
        self._page = -1
        self._games: Json | None = None
        self._zone: tzinfo | None = None  # the player's, while the statistics are wanted
        self._statistics: list[Json] | None = None
        self._over_time: Json | None = None
        self._is_fresh = not visited.game.has_content
        self._has_greeted = False
        self._unfinished: Json | None = None
        self._standing: Json | None = None
        self._standing_at: object = None
        self._dismissed: str | None = None
        library.listeners.add(self._error_changed)

    def close(self) -> None:
        self._library.listeners.discard(self._error_changed)
        outside_the_lock(self._library.flush)

    def describe(self) -> Json:
        error = self._library.error or self._library.why_no_file
        is_news = error and error != self._dismissed
        return {
            "hasLibrary": self._library.path is not None,
            "libraryError": f"Your games are not being kept: {error}" if is_news else None,
            "unfinished": self._unfinished,
            "games": self._games,
            "statistics": self._statistics,
            "overTime": self._over_time,
            "standing": self._standing,
        }

    def dismiss_error(self) -> None:
        self._dismissed = self._library.error or self._library.why_no_file

    def withdraw_offer(self) -> None:
        self._is_fresh, self._unfinished = False, None

    def greet(self, restore: Callable[[Options], None]) -> None:
        """Restore the settings, and offer the last unfinished game if nothing has happened."""

        def offer(row: Row | None, _: Row | None, options: Options) -> None:
            restore(options)
            if row and self._is_fresh and row.key != self._visited.game.progress.id:
                self._unfinished = _entry(row, False) | {"won": False}

        if self._is_fresh or not self._has_greeted:
            self._has_greeted = True
            self._table.jobs.submit(
                "offer", lambda _: partial(offer, *queries.left_off(self._library))
            )

    def keep_standing_fresh(self, game: GameState) -> None:
        is_won = game.position.is_won and game.whose_win != "other"
        won = (game.progress.id, game.progress.result) if is_won else None

        def job(_: object) -> Action:
            with suppress(SolitaireError):
                standing = _standing(queries.all_rows(self._library), game.progress.id)
                return partial(setattr, self, "_standing", standing)
            return lambda: None

        if won != self._standing_at:
            self._standing_at, self._standing = won, None
            self._table.jobs.cancel("standing")
            if won:
                self._table.jobs.submit("standing", job)

    def list_games(self, page: int) -> None:
        self._page = page
        self._update_panels()

    def list_statistics(self, zone: tzinfo | None) -> None:
        self._zone = zone
        self._update_panels()

    def open(self, key: str) -> None:
        self._with_game(key, self._table.show)

    def copy(self, key: str) -> None:
        self._with_game(key, self._table.show_record)

    def delete(self, key: str) -> None:
        self._unfinished = None
        if (number := self._visit_number(key)) is None:
            outside_the_lock(partial(queries.delete, self._library, key))
        else:
            self._visited.unlist(number)
        outside_the_lock(self._update_panels)

    def reset_statistics(self) -> None:
        outside_the_lock(partial(queries.reset_statistics, self._library, None))
        outside_the_lock(self._update_panels)

    def paste(self, copy: GameState) -> None:
        outside_the_lock(lambda: self._table.show(queries.pasted(self._library, copy)))

    def _error_changed(self) -> None:
        if self._library.error is None:
            self._dismissed = None
        self._table.widget._refresh()

    def _visit_number(self, key: str) -> int | None:
        return next((n for n, _, _ in self._visited.rows() if key == f"{_NOT_KEPT}{n}"), None)

    def _with_game(self, key: str, use: Callable[[GameState], None]) -> None:
        if (number := self._visit_number(key)) is None:
            outside_the_lock(lambda: use(queries.opened(self._library, key)))
        else:
            use(self._visited.find(number))

    @locked
    def _update_panels(self) -> None:
        zone, shown = self._zone, row_of(self._visited.game)

        def job(_: object) -> Action:
            with suppress(SolitaireError):
                rows = queries.all_rows(self._library)
                over_time = over_time_json(self._library, rows, shown, zone) if zone else None
                return partial(self._fill_panels, rows, over_time)
            return partial(self._fill_panels, [], None)

        self._games = self._games if self._page >= 0 else None
        if not zone:
            self._statistics = self._over_time = None
        if self._page >= 0 or zone:
            self._table.jobs.submit("panels", job)

    def _fill_panels(self, rows: list[Row], over_time: Json | None) -> None:
        if self._page >= 0:
            known, current = {row.key for row in rows}, self._visited.game.progress.id
            listed = [
                (row._replace(key=f"{_NOT_KEPT}{number}"), is_current, False)
                for number, row, is_current in self._visited.rows()
                if row.key not in known
            ]
            listed += [(row, row.key == current, True) for row in rows if not row.is_deleted]
            pages = paging(len(listed), self._page)
            self._games = {**pages, "entries": [_entry(*e) for e in page_of(listed, pages["page"])]}
        if self._zone:
            self._over_time = over_time
            self._statistics = list(map(_figures, statistics_of(rows)[:_VARIANTS_LISTED]))
