"""The player's games at a table: keeping them in the library, and the panels that list them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from ..._engine.errors import SolitaireError
from ..._engine.variants import title
from ..._game.game import Game
from ..._game.lock import locked, outside_the_lock
from ..._library.library import Library
from ..._library.store import Row, Store
from ..._library.summary import statistics_of
from ..channel import Json
from ..worker import Worker
from .lines import page_of, paging
from .shelf import Shelf

T = TypeVar("T")
_STATISTICS = {
    "title": "title",
    "played": "played",
    "won": "won",
    "withHints": "with_hints",
    "streak": "streak",
    "bestStreak": "best_streak",
    "bestTime": "best_time",
    "fewestMoves": "fewest_moves",
}
_VARIANTS_LISTED = 40


class CollectionCalls(NamedTuple):
    """What the collection may ask of its table."""

    report: Callable[[Exception], None]
    refresh: Callable[[], None]
    show: Callable[[Game], None]
    show_record: Callable[[Game], None]


def _entry(row: Row, current_key: str = "") -> Json:
    return {
        "id": row.key,
        "title": row.title,
        "deal": row.deal,
        "moves": row.moves,
        "home": row.home,
        "cards": row.cards,
        "won": row.status == "won",
        "current": row.key == current_key,
        "playedAt": row.played_at or None,
    }


class Collection:
    """Call with the lock held. The file is read in the background, so that play never waits."""

    def __init__(self, library: Library | None, shelf: Shelf, table: CollectionCalls) -> None:
        self._library, self._shelf, self._table = library, shelf, table
        self._panels, self._actions, self._greeter = (
            Worker(table.report, table.refresh) for _ in range(3)
        )
        self._page = -1
        self._games: Json | None = None
        self._wants_statistics = False
        self._statistics: list[Json] | None = None
        self._is_fresh = not shelf.game.root.children
        self._unfinished: Json | None = None
        self._options_kept: dict[str, bool] = {}
        self._deleted: list[str] = []
        self._error: str | None = None
        self._errors_told: set[str] = set()

    def close(self) -> None:
        for worker in self._panels, self._actions, self._greeter:
            worker.cancel()
        if self._library:
            self._library._keeper.listeners.discard(self.set_error)
            outside_the_lock(self._library._keeper.flush)

    def describe(self) -> Json:
        return {
            "hasLibrary": self._library is not None,
            "libraryError": self._error,
            "unfinished": self._unfinished,
            "games": self._games,
            "statistics": self._statistics,
        }

    def keep(self, game: Game, options: dict[str, bool] | None = None) -> None:
        if library := self._library:
            library._follow(game)
            if options and options != self._options_kept:
                self.remember(options)
                self._options_kept = options
            library._keeper.listeners.add(self.set_error)
            if library._keeper.is_behind and library._keeper.error:
                self.set_error(library._keeper.error)

    def keep_clock(self, game: Game) -> None:
        if self._library and (follower := self._library._keeper.follower(game)):
            self._library._keeper.save_soon(follower)

    def remember(self, options: dict[str, bool]) -> None:
        if self._library:
            self._library._keeper.remember(options)

    def withdraw_offer(self) -> None:
        self._is_fresh, self._unfinished = False, None

    @locked
    def set_error(self, error: str | None) -> None:
        text = error and f"Your games are not being kept: {error}"
        if text is None or text not in self._errors_told:
            self._errors_told.add(text or "")
            self._error = text
            self._table.refresh()

    def greet(self) -> None:
        """Offer the last unfinished game, on a table where nothing has happened yet."""

        def offer(row: Row | None) -> None:
            if row and self._is_fresh and row.key != self._shelf.current_key:
                self._unfinished = _entry(row)

        if self._is_fresh and self._library:
            read = partial(self._read, lambda store: store.last(unfinished=True), None)
            self._greeter.submit(lambda _: partial(offer, read()))

    def list_games(self, page: int) -> None:
        self._page = page
        self._update_panels()

    def list_statistics(self, wanted: bool) -> None:
        self._wants_statistics = wanted
        self._update_panels()

    def open(self, key: str) -> None:
        self._with_game(key, self._table.show)

    def copy(self, key: str) -> None:
        self._with_game(key, self._table.show_record)

    def delete(self, key: str) -> None:
        if self._library and not self._shelf.is_own_key(key):
            self._deleted.append(key)
        self._shelf.unlist(key)
        self._unfinished = None
        self._update_panels()

    def open_daily(self, fresh: Game) -> None:
        """Today's game, if it was begun; otherwise the fresh one."""
        name, deal = title(fresh.rules), str(fresh.deal)
        for row in self._shelf.rows():
            if (row.title, row.deal) == (name, deal):
                return self.open(row.key)
        if not self._library:
            return self._table.show(fresh)

        def job(_: object) -> Callable[[], None]:
            row = self._read(lambda store: store.last_of_deal(name, deal), None)
            return partial(self.open, row.key) if row else partial(self._table.show, fresh)

        self._actions.submit(job)

    def _with_game(self, key: str, use: Callable[[Game], None]) -> None:
        library = self._library
        if game := self._shelf.find(key):
            self._actions.cancel()
            use(game)
        elif library:
            self._actions.submit(lambda _: partial(use, library._open(key)))
        else:
            raise SolitaireError("this table has no such game")

    def _read(self, read: Callable[[Store], T], otherwise: T) -> T:
        try:
            if self._library:
                while self._deleted:
                    self._library._remove(self._deleted.pop())
                with self._library._reading() as store:
                    return read(store)
        except SolitaireError as error:
            self.set_error(str(error))
        return otherwise

    def _update_panels(self) -> None:
        lists, counts = self._page >= 0, self._wants_statistics

        def read(store: Store) -> tuple[list[Row], list[Row]]:
            return store.kept() if lists else [], store.played() if counts else []

        self._games = self._games if lists else None
        self._statistics = self._statistics if counts else None
        if self._library and (lists or counts or self._deleted):
            nothing: tuple[list[Row], list[Row]] = [], []
            self._panels.submit(lambda _: partial(self._fill_panels, *self._read(read, nothing)))
        else:
            self._panels.cancel()
            self._fill_panels([], [])

    def _fill_panels(self, kept: list[Row], played: list[Row]) -> None:
        if self._page >= 0:
            known, current = {row.key for row in kept}, self._shelf.current_key
            only_here = [row for row in self._shelf.rows() if row.key not in known]
            begun = [row for row in only_here if row.played_at]
            rows = [*begun, *kept, *(row for row in only_here if not row.played_at)]
            pages = paging(len(rows), self._page)
            entries = [_entry(row, current) for row in page_of(rows, pages["page"])]
            self._games = {**pages, "entries": entries}
        if self._wants_statistics:
            known = {row.key for row in played}
            here = reversed(self._shelf.rows(unlisted_too=True))
            totals = statistics_of([*played, *(r for r in here if r.played and r.key not in known)])
            self._statistics = [
                {name: row[column] for name, column in _STATISTICS.items()}
                for row in totals[:_VARIANTS_LISTED]
            ]
