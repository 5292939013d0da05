"""The library's file: its schema, and its SQL."""

import json
import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._engine.errors import FormatError, SolitaireError
from .._game.progress import read_progress, write_progress
from .._migrations.library import contents_of
from .store import Order, Row, Shelves, Store

if TYPE_CHECKING:
    from sqlite3 import Connection

VERSION = 3
_APPLICATION_ID = int.from_bytes(b"SOLW")
_SECONDS_TO_WAIT = 2
_SCHEMA = [
    """CREATE TABLE games (
        key TEXT PRIMARY KEY, variant TEXT, rules TEXT, title TEXT, deal TEXT, status TEXT,
        moves INTEGER, home INTEGER, cards INTEGER, progress TEXT, played_at REAL,
        revision INTEGER, first_turn INTEGER, last_turn INTEGER, resume_turn INTEGER,
        moves_at_reset INTEGER, is_deleted INTEGER, started_at REAL)""",
    "CREATE INDEX games_by_turn ON games (last_turn)",
    "CREATE TABLE records (key TEXT PRIMARY KEY, text TEXT NOT NULL)",  # apart, for quick listing
    "CREATE TABLE shelves (shelf TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (shelf, name))",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
]
_TYPES = [*[str] * 6, int, int, int, str, float, *[int] * 6, float]
_LATEST_DATE = 2.0**36
_GAMES = f"SELECT {', '.join(Row._fields)} FROM games"
_CAUSES = {
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_FULL": "is on a disk that is full",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_NOTADB": "is damaged, or is not a library",
}


class _Transaction:
    def __init__(self, connection: "Connection") -> None:
        self._run = connection.execute

    def rows(self, order: Order) -> Iterator[Row]:
        return map(_checked, self._run(f"{_GAMES} ORDER BY {order} DESC, last_turn DESC"))

    def row(self, key: str) -> Row | None:
        return next(map(_checked, self._run(f"{_GAMES} WHERE key = ?", [key])), None)

    def record(self, key: str) -> str | None:
        found = self._run("SELECT text FROM records WHERE key = ?", [key]).fetchone()
        return found and str(found[0])

    def put(self, row: Row) -> None:
        values = row._asdict() | {"progress": write_progress(row.progress)}
        self._run(f"REPLACE INTO games VALUES (:{', :'.join(values)})", values)

    def put_record(self, key: str, text: str | None) -> None:
        if text is None:
            self._run("DELETE FROM records WHERE key = ?", [key])
        else:
            self._run("REPLACE INTO records VALUES (?, ?)", [key, text])

    def shelf(self, shelf: str) -> dict[str, Any]:
        found = self._run("SELECT name, json FROM shelves WHERE shelf = ?", [shelf])
        return {name: json.loads(text) for name, text in found}

    def shelve(self, facts: Shelves) -> None:
        for shelf in facts:
            for name, value in facts[shelf].items():
                self._run("REPLACE INTO shelves VALUES (?, ?, ?)", [shelf, name, json.dumps(value)])

    def unshelve(self, shelf: str, name: str) -> None:
        self._run("DELETE FROM shelves WHERE shelf = ? AND name = ?", [shelf, name])


def _checked(values: tuple[Any, ...]) -> Row:
    """SQLite has no checksums, so damage can come back as any value."""
    row = Row(*values)
    if list(map(type, row)) != _TYPES or not all(
        0 <= at < _LATEST_DATE for at in (row.played_at, row.started_at)
    ):
        raise ValueError(row)
    int(row.deal or 0)
    return row._replace(progress=read_progress(str(row.progress)))


def _refusal(path: Path, cause: str) -> SolitaireError:
    return SolitaireError(f"the library {cause}, and was left as it is: {path}")


def check_writable(path: Path) -> None:
    if os.path.exists(path) and not (
        path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)
    ):
        raise _refusal(path, _CAUSES["SQLITE_READONLY"])


def _version(connection: "Connection", path: Path) -> int:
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
    return int(version) if tables else 0


def _upgrade(connection: "Connection", version: int) -> None:
    games, options = contents_of(connection, version) if version else ([], {})
    for table in ("games", "records", "options") if version else ():
        connection.execute(f"DROP TABLE {table}")
    for statement in _SCHEMA:
        connection.execute(statement)
    store = _Transaction(connection)
    store.shelve({"options": options})
    for row, text in games:
        store.put(row)
        store.put_record(row.key, text)


def _connect(path: Path | None) -> "Connection":
    import sqlite3

    # The default rollback journal: a write-ahead log needs memory that a network drive can't share.
    return sqlite3.connect(path or ":memory:", timeout=_SECONDS_TO_WAIT, isolation_level=None)


@contextmanager
def transaction(path: Path, write: bool) -> Iterator[Store]:
    """Reading changes nothing: it makes no file, and upgrades an old one only in memory."""
    import sqlite3  # only here: some Pyodides have none, and a table there keeps no library

    try:
        if write:
            check_writable(path)
            path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            connection = stack.enter_context(
                closing(_connect(path if write or path.exists() else None))
            )
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if (version := _version(connection, path)) != VERSION:
                if not write:
                    file, connection = connection, stack.enter_context(closing(_connect(None)))
                    file.backup(connection)
                    connection.execute("BEGIN")
                _upgrade(connection, version)
            yield _Transaction(connection)
            connection.execute("COMMIT" if write else "ROLLBACK")
    except (sqlite3.Error, OSError) as error:
        causes = {getattr(sqlite3, name): cause for name, cause in _CAUSES.items()}
        cause = causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        raise _refusal(path, cause or f"can't be used ({error})") from None
    except (ValueError, TypeError, OverflowError, MemoryError) as error:
        if isinstance(error, SolitaireError) and not isinstance(error, FormatError):
            raise
        raise _refusal(path, _CAUSES["SQLITE_CORRUPT"]) from None
