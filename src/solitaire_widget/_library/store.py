"""The library's file: its schema, and all of its SQL."""

import json
import os
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .._engine.errors import SolitaireError

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"SOLW")
_SECONDS_TO_WAIT = 2
_SCHEMA = [
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL,
        variant TEXT NOT NULL, title TEXT NOT NULL, deal TEXT NOT NULL, status TEXT NOT NULL,
        moves INTEGER NOT NULL, home INTEGER NOT NULL, cards INTEGER NOT NULL,
        seconds REAL NOT NULL, played_at REAL NOT NULL, finished INTEGER NOT NULL,
        played INTEGER NOT NULL, helped INTEGER NOT NULL, inherited INTEGER NOT NULL,
        win_helped INTEGER, win_seconds REAL, win_moves INTEGER)""",
    "CREATE INDEX games_by_date ON games (played_at)",
    "CREATE INDEX games_by_deal ON games (deal)",
    # Apart, so that listing reads no record; and a deleted game keeps its place in the statistics.
    "CREATE TABLE records (id INTEGER PRIMARY KEY, text TEXT NOT NULL, shown TEXT NOT NULL)",
    "CREATE TABLE options (name TEXT PRIMARY KEY, is_on INTEGER NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
]
_CAUSES = {
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_FULL": "is on a disk that is full",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_NOTADB": "is damaged, or is not a library",
}


class Row(NamedTuple):
    key: str
    revision: int
    variant: str
    title: str
    deal: str  # too large for SQLite's integers; empty for a game from a position
    status: str
    moves: int
    home: int
    cards: int
    seconds: float
    played_at: float
    finished: bool
    played: bool
    helped: bool
    inherited: bool
    win_helped: bool | None
    win_seconds: float | None
    win_moves: int | None


class Record(NamedTuple):
    text: str
    shown: list[int]
    """The nodes that only a bot or a replay has played, numbered as in an `Outline`."""


_COLUMNS = ", ".join(Row._fields)
_KEPT = f"SELECT {_COLUMNS} FROM games WHERE id IN (SELECT id FROM records)"
_LAST_FIRST = "ORDER BY played_at DESC, id DESC"


class Store:
    """One transaction."""

    def __init__(self, connection: "Connection") -> None:
        self._run = connection.execute

    def _rows(self, query: str, *values: Any) -> list[Row]:
        return list(map(Row._make, self._run(query, values)))

    def _first(self, query: str, *values: Any) -> Row | None:
        return next(iter(self._rows(f"{query} {_LAST_FIRST} LIMIT 1", *values)), None)

    def kept(self) -> list[Row]:
        return self._rows(f"{_KEPT} {_LAST_FIRST}")

    def played(self) -> list[Row]:
        """Deleted games too, in the order in which they were begun."""
        return self._rows(f"SELECT {_COLUMNS} FROM games WHERE played ORDER BY id")

    def row(self, key: str) -> Row | None:
        return self._first(f"SELECT {_COLUMNS} FROM games WHERE key = ?", key)

    def last(self, *, unfinished: bool) -> Row | None:
        return self._first(f"{_KEPT} AND NOT (finished AND ?)", unfinished)

    def last_of_deal(self, title: str, deal: str) -> Row | None:
        return self._first(f"{_KEPT} AND deal = ? AND title = ?", deal, title)

    def with_text(self, deal: str, text: str) -> Row | None:
        same = "(SELECT text FROM records WHERE records.id = games.id) = ?"
        return self._first(f"{_KEPT} AND deal = ? AND {same}", deal, text)

    def record(self, key: str) -> Record | None:
        query = "SELECT text, shown FROM records JOIN games USING (id) WHERE key = ?"
        found = self._run(query, [key]).fetchone()
        return found and Record(found[0], json.loads(found[1]))

    def put(self, row: Row, record: Record) -> None:
        blanks = ", ".join("?" * len(row))
        self._run(
            f"INSERT INTO games ({_COLUMNS}) VALUES ({blanks}) "
            f"ON CONFLICT (key) DO UPDATE SET ({_COLUMNS}) = ({blanks})",
            row + row,
        )
        self._run(
            "INSERT OR REPLACE INTO records SELECT id, ?, ? FROM games WHERE key = ?",
            [record.text, json.dumps(record.shown), row.key],
        )

    def delete(self, key: str) -> None:
        self._run("DELETE FROM records WHERE id = (SELECT id FROM games WHERE key = ?)", [key])

    def options(self) -> dict[str, bool]:
        return {name: bool(is_on) for name, is_on in self._run("SELECT name, is_on FROM options")}

    def set_options(self, options: dict[str, bool]) -> None:
        for option in options.items():
            self._run("INSERT OR REPLACE INTO options VALUES (?, ?)", option)


def _refusal(path: Path, cause: str) -> SolitaireError:
    return SolitaireError(f"the library {cause}, and was left as it is: {path}")


def check_writable(path: Path) -> None:
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise _refusal(path, _CAUSES["SQLITE_READONLY"])


def _is_blank(connection: "Connection", path: Path) -> bool:
    (owner,), (version,), (tables,) = (
        connection.execute(query).fetchone()
        for query in (
            "PRAGMA application_id",
            "PRAGMA user_version",
            "SELECT count(*) FROM sqlite_master",
        )
    )
    if owner != _APPLICATION_ID and (owner or tables):
        raise _refusal(path, "is another program's database")
    if version > VERSION:
        raise _refusal(path, f"is version {version}, newer than this release reads ({VERSION})")
    return not tables


def _connect(path: Path | None, begin: str) -> "Connection":
    import sqlite3

    # The default rollback journal: a write-ahead log needs memory that a network drive can't share.
    connection = sqlite3.connect(path or ":memory:", _SECONDS_TO_WAIT, isolation_level=None)
    try:
        connection.execute(begin)
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[Store]:
    """Reading a library that has no file yet finds nothing, and makes none."""
    import sqlite3  # only here: some Pyodides have none, and a table there keeps no library

    try:
        if write:
            check_writable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
        file = path if write or path.exists() else None
        with closing(_connect(file, "BEGIN IMMEDIATE" if write else "BEGIN")) as connection:
            if _is_blank(connection, path):
                for statement in _SCHEMA:
                    connection.execute(statement)
            yield Store(connection)
            connection.execute("COMMIT" if write else "ROLLBACK")
    except (sqlite3.Error, OSError) as error:
        causes = {getattr(sqlite3, name): cause for name, cause in _CAUSES.items()}
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise _refusal(path, cause or f"can't be used ({error})") from None
