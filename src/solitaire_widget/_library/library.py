"""The library's public face."""

import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, cast

from .._engine.errors import SolitaireError, quoted
from .._engine.text.english import counted
from .._game.files import PathLike
from .._game.game import Game, Status
from .._game.lock import locked
from .._rows import Rows
from .follower import Follower, game_of
from .keeper import keeper_of
from .store import Row, Store, check_writable, transaction
from .summary import statistics_of

VARIABLE = "SOLITAIRE_WIDGET_LIBRARY"


def _users_path() -> Path:
    from platformdirs import user_data_path

    named = os.environ.get(VARIABLE, "")
    if named and not is_switched_off():
        return Path(named)
    return user_data_path("solitaire-widget", appauthor=False) / "library.sqlite"


def is_switched_off() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() == "off"


class LibraryEntry:
    """A game in a `Library`, as it stood when it was listed."""

    __slots__ = ("_library", "_row")

    def __init__(self, library: "Library", row: Row) -> None:
        self._library, self._row = library, row

    @property
    def variant(self) -> str:
        """The variant's name."""
        return self._row.variant

    @property
    def deal(self) -> int | None:
        """The deal number; ``None`` for a game that started from a position."""
        return int(self._row.deal) if self._row.deal else None

    @property
    def status(self) -> Status:
        """The game's status where it stands."""
        return cast(Status, self._row.status)

    @property
    def moves(self) -> int:
        """The card moves that lead there; draws are not counted."""
        return self._row.moves

    @property
    def seconds(self) -> float:
        """The game's clock."""
        return self._row.seconds

    @property
    def played_at(self) -> datetime:
        """When it last changed, in local time."""
        return datetime.fromtimestamp(self._row.played_at).astimezone()

    def open(self) -> Game:
        """The game, which the library goes on following."""
        return self._library._open(self._row.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LibraryEntry) and self._row.key == other._row.key

    def __hash__(self) -> int:
        return hash(self._row.key)

    def __repr__(self) -> str:
        row = self._row
        name = f"{row.title} {row.deal}".rstrip()
        progress = f"{row.status}, {counted(row.moves, 'move')}, {row.home} of {row.cards} home"
        return f"<{name}: {progress}, {self.played_at:%Y-%m-%d %H:%M}>"


class Library:
    """Every game that was played at a table, in one SQLite file.

    A file that is locked, full, read-only, damaged or newer is left as it is, and raises a
    `SolitaireError` that says which.

    Parameters
    ----------
    path
        The file. By default the one that ``SOLITAIRE_WIDGET_LIBRARY`` names, or else the user's
        own. It is made when the first game enters.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        if not (path is None or isinstance(path, str | os.PathLike)):
            raise SolitaireError(f"a library is a file's path, not {quoted(path)}")
        self._keeper = keeper_of(
            Path(_users_path() if path is None else path).expanduser().resolve()
        )
        self._opened: weakref.WeakSet[Game] = weakref.WeakSet()

    @property
    def path(self) -> Path:
        """Where the file is."""
        return self._keeper.path

    def add(self, game: Game) -> LibraryEntry:
        """Keep a game, and from now on every change to it."""
        if not isinstance(game, Game):
            raise SolitaireError(f"expected a Game, such as table.game, not {quoted(game)}")
        return LibraryEntry(self, self._keeper.save_now(self._follow(game), game))

    def remove(self, entry: LibraryEntry) -> None:
        """Delete a game. It still counts in the statistics."""
        if not isinstance(entry, LibraryEntry):
            raise SolitaireError(f"expected one of library.games(), not {quoted(entry)}")
        if entry._library.path != self.path:
            raise SolitaireError(f"that game is in another library: {entry._library.path}")
        self._remove(entry._row.key)

    def games(self) -> list[LibraryEntry]:
        """Every game, the last played first."""
        with self._reading(strictly=True) as store:
            return [LibraryEntry(self, row) for row in store.kept()]

    def statistics(self) -> Rows:
        """A row for each variant that was played by hand.

        The columns are ``variant``, ``title``, ``played``, ``won``, ``with_hints`` (how many of
        those wins), ``streak``, ``best_streak``, and for wins without hints ``best_time`` in
        seconds and ``fewest_moves``.
        """
        with self._reading() as store:
            return statistics_of(store.played())

    @contextmanager
    def _reading(self, *, strictly: bool = False) -> Iterator[Store]:
        """Never call this with the lock held."""
        self._keeper.flush()
        if strictly:
            check_writable(self.path)
        with transaction(self.path) as store:
            if strictly and self._keeper.is_behind:
                raise SolitaireError(self._keeper.error)
            yield store

    @locked
    def _follow(self, game: Game, row: Row | None = None) -> Follower:
        follower = self._keeper.follow(game, row)
        self._opened.add(game)
        return follower

    def _open(self, key: str) -> Game:
        with self._keeper.writing, self._reading() as store:
            row, record = store.row(key), store.record(key)
            if not (row and record):
                raise SolitaireError("that game has been removed from the library")
            if found := self._already_open(key):
                follower, game = found
                follower.catch_up(store, game, stay=False)
                return game
        game = game_of(row, record)
        self._follow(game, row)
        return game

    @locked
    def _already_open(self, key: str) -> tuple[Follower, Game] | None:
        followed = ((game._followers[self.path], game) for game in self._opened)
        return next((pair for pair in followed if pair[0].key == key and pair[0].is_on), None)

    def _remove(self, key: str) -> None:
        with self._keeper.writing:
            self._keeper.flush()
            with transaction(self.path, write=True) as store:
                store.delete(key)
            self._keeper.forget(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"


@cache
def _shared(path: Path) -> Library:
    return Library(path)


def users_library() -> Library:
    """One for all tables, so that a game that is resumed twice is the same `Game`."""
    return _shared(Library().path)
