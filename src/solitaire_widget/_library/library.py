"""The library's public face."""

import math
import os
import sys
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, cast

from .._engine.errors import SolitaireError, quoted
from .._engine.puzzle import Puzzle
from .._engine.rules import Rules
from .._engine.text.english import counted
from .._engine.variants import find_rules
from .._front.game import Game, Status, game_of, state_of
from .._game.files import PathLike, full_path
from .._rows import Rows, optional
from . import queries
from .location import is_switched_off, users_path
from .practice import own_puzzles, review_totals
from .sqlite_store import check_writable
from .statistics import statistics_of
from .store import Row
from .writer import LibraryWriter

_writer_of = cache(LibraryWriter)  # one for each file, so that a game has one live copy
_COLUMNS: dict[str, object] = {
    "variant": str,
    "deal": "Int64",
    "status": str,
    "helped": bool,
    "cards_home": int,
    "moves": int,
    "seconds": float,
    "started_at": float,
    "played_at": float,
    "reviewed_at": float,
    "mistakes": "Int64",
    "bad_luck": "Int64",
    "chance_lost": float,
}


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
        """``"won"`` once the player has won it; until then, its status where it stands."""
        return "won" if self._row.progress.result else cast(Status, self._row.status)

    @property
    def moves(self) -> int:
        """The card moves that lead there; draws are not counted."""
        return self._row.moves

    @property
    def seconds(self) -> float:
        """The game's clock."""
        return self._row.progress.seconds

    @property
    def played_at(self) -> datetime:
        """When it last changed, in local time."""
        return datetime.fromtimestamp(self._row.played_at).astimezone()

    def open(self) -> Game:
        """The game, which the library goes on following. If it is in use, that same `Game`."""
        return game_of(queries.opened(self._library._writer, self._row.key))

    def _facts(self) -> tuple[object, ...]:
        """Advice after a win, such as its review, was no help with it."""
        row = self._row
        helped = (row.progress.result or row.progress).helped
        play = helped, row.home, row.moves, self.seconds
        return self.variant, self.deal, self.status, *play, row.started_at or None, row.played_at

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LibraryEntry) and self._row.key == other._row.key

    def __hash__(self) -> int:
        return hash(self._row.key)

    def __repr__(self) -> str:
        row = self._row
        name = f"{row.title} {row.deal}".rstrip()
        progress = f"{self.status}, {counted(row.moves, 'move')}, {row.home} of {row.cards} home"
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
        self._path = full_path(users_path() if path is None else path)
        self._writer = _writer_of(self._path)

    @property
    def path(self) -> Path:
        """Where the file is."""
        return self._path

    def add(self, game: Game) -> LibraryEntry:
        """Keep a game, and from now on every change to it."""
        if not isinstance(game, Game):
            raise SolitaireError(f"expected a Game, such as table.game, not {quoted(game)}")
        queries.adopt(self._writer, state := state_of(game))
        self._writer.keep(state)
        with self._writer.store() as store:
            row = store.row(state.progress.id)
        if row is None or (self._writer.is_owed and self._writer.error):
            raise SolitaireError(self._writer.error)
        return LibraryEntry(self, row)

    def remove(self, entry: LibraryEntry) -> None:
        """Delete a game. It still counts in the statistics."""
        if not isinstance(entry, LibraryEntry):
            raise SolitaireError(f"expected one of library.games(), not {quoted(entry)}")
        if entry._library.path != self.path:
            raise SolitaireError(f"that game is in another library: {entry._library.path}")
        queries.delete(self._writer, entry._row.key)

    def games(self) -> list[LibraryEntry]:
        """Every game, the last played first."""
        check_writable(self.path)
        rows = queries.all_rows(self._writer)
        if self._writer.is_owed and self._writer.error:
            raise SolitaireError(self._writer.error)
        return [LibraryEntry(self, row) for row in rows if not row.is_deleted]

    def puzzles(self) -> list[Puzzle]:
        """A puzzle for each mistake that a review of these games found, those that are due first.

        One that is missed at a table is due again in ten minutes. One that is solved is due in
        three days, and then after three times as long each time.
        """
        with self._writer.store() as store:
            return list(own_puzzles(store, due_by=math.inf))

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each of `games`.

        The columns are ``variant``, ``deal``, ``status``, ``helped``, ``cards_home``, ``moves``,
        ``seconds``, the dates ``started_at``, ``played_at`` and ``reviewed_at`` in UTC, and from
        the latest review ``mistakes``, ``bad_luck`` and ``chance_lost`` (the mistakes' losses
        added up). What is not known is missing.
        """
        pandas, entries = optional("pandas", "pandas"), self.games()
        with self._writer.store() as store:
            totals = review_totals(store)
        rows = [(*entry._facts(), *totals.get(entry._row.key, [None] * 4)) for entry in entries]
        frame = pandas.DataFrame(rows, columns=list(_COLUMNS), dtype=object)
        is_huge = any((entry.deal or 0) >= 2**63 for entry in entries)
        frame = frame.astype(_COLUMNS | ({"deal": object} if is_huge else {}))
        for name in "started_at", "played_at", "reviewed_at":
            frame[name] = pandas.to_datetime(frame[name], unit="s", utc=True).dt.round("us")
        return frame

    def statistics(self) -> Rows:
        """A row for each set of rules that was played by hand.

        The columns are ``variant``, ``title``, ``played``, ``won``, ``with_hints`` (how many of
        those wins), ``streak``, ``best_streak``, ``best_time`` and ``fewest_moves`` (of wins
        without hints), ``win_rate`` (0 to 1), and ``mean_time`` and ``total_time`` (of the games
        played). Times are in seconds.
        """
        return statistics_of(queries.all_rows(self._writer))

    def reset_statistics(self, variant: str | Rules | None = None) -> None:
        """Start the statistics afresh: all of them, or those under one name. The games stay."""
        names = [row.variant for row in queries.all_rows(self._writer)]
        name = variant if variant in (None, *names) else find_rules(variant).name
        queries.reset_statistics(self._writer, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path,)

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"


def writer_for(library: Library | bool) -> LibraryWriter:
    """For a table. With no library, its games are kept in memory."""
    if isinstance(library, Library):
        return library._writer
    if not isinstance(library, bool):
        raise SolitaireError(
            f"library must be True, False or a Library(path), not {quoted(library)}"
        )
    if not library or is_switched_off() or sys.platform == "emscripten":
        return LibraryWriter()
    try:
        return Library()._writer
    except SolitaireError as error:
        return LibraryWriter(why_no_file=str(error))
