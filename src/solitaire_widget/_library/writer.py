"""Keeps a kernel's live games and a store in step."""

import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .._engine.errors import FormatError, SolitaireError
from .._front.game import state_from
from .._game.history import Change
from .._game.record import SavedGame, write_record
from .._game.state import Findings, GameState
from .._lock import call_each, locked
from .._migrations.records import read_any_record
from .practice import shelved_review
from .saver import DELAY, Saver
from .sqlite_store import transaction
from .store import MemoryStore, Row, Shelves, Store, joined, row_of


@dataclass
class _Link:
    """What the store held of a game when they last met."""

    saved: SavedGame | None = None
    revision: int = 0
    is_only_tried: bool = False
    findings: Findings | None = None


class _Due(NamedTuple):
    """What a game's next meeting with the store is for. Each request is a new object."""

    played_at: float | None = None
    revive: bool = False


class _Save(NamedTuple):
    game: GameState
    due: _Due
    revision: int
    row: Row
    saved: SavedGame
    text: str | None


def read_game(row: Row, text: str) -> SavedGame:
    try:
        return read_any_record(text)._replace(progress=row.progress)
    except FormatError as error:
        raise SolitaireError(f"the library's {row.title} {row.deal} is damaged: {error}") from None


class LibraryWriter(Saver):
    """Methods that are not `locked` use the store, so the lock must not be held for them."""

    def __init__(self, path: Path | None = None, why_no_file: str | None = None) -> None:
        self.path, self.why_no_file = path, why_no_file
        self._transaction: Callable[[bool], AbstractContextManager[Store]]
        self._transaction = partial(transaction, path) if path else MemoryStore().transaction
        super().__init__()

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self._links: weakref.WeakKeyDictionary[GameState, _Link] = weakref.WeakKeyDictionary()
        self._live: weakref.WeakValueDictionary[str, GameState] = weakref.WeakValueDictionary()
        self._due: dict[GameState, _Due] = {}  # in the order in which they were played
        self._facts: Shelves = {}

    @locked
    def live(self, key: str) -> GameState | None:
        return self._live.get(key)

    @locked
    def follow(self, game: GameState, stored: SavedGame | None = None, revision: int = 0) -> None:
        """Make this the kernel's live copy, and write its changes from now on.

        `stored` is what the store is known to have held of it.
        """
        game.identify()
        game.is_copy = False
        self._links.setdefault(game, _Link(stored, revision))
        self._live[game.progress.id] = game
        game.listeners.add(self._changed)
        self._keep_findings(game)

    @locked
    def keep(self, game: GameState, *, is_only_tried: bool = False, revive: bool = True) -> None:
        """A game that is only tried is resumed after all others. `revive` undoes a deletion."""
        self.follow(game)
        self._links[game].is_only_tried = is_only_tried
        self._request(game, _Due(time.time(), revive))

    @locked
    def catch_up(self, game: GameState) -> None:
        """Soon, take in what other kernels have played, and stand where they do."""
        if game in self._links:
            self._request(game, _Due(), 0)

    @locked
    def remember(self, facts: Shelves) -> None:
        self._facts = joined(self._facts, facts)
        self._save_soon()

    @contextmanager
    def store(self, *, write: bool = False) -> Iterator[Store]:
        """With every change written first, if that can be done."""
        with self._writing:
            self.flush()
            try:
                with self._transaction(write) as store:
                    yield store
            except SolitaireError as error:
                self._report(self.error if self.is_owed else str(error))
                raise
            if not self.is_owed:
                self._report(None)

    def open(self, key: str) -> GameState | None:
        """The one live copy, up to date. None if the library has no such game."""
        with self._writing:
            if game := self.live(key):
                self.catch_up(game)
            with self.store() as store:
                row, text = store.row(key), store.record(key)
            if not (row and text):
                return game if game in self._due else None
            if not game:
                game = state_from(saved := read_game(row, text))
                self.follow(game, saved, row.revision)
            return game

    def _changed(self, game: GameState, change: Change) -> None:
        if game in self._links and change != "replaced":
            self._keep_findings(game)
            # At once, since a kernel may be restarted just after a hint.
            if change in ("progress", "merged"):
                self.catch_up(game)
            else:
                self._request(game, _Due(time.time()))

    def _keep_findings(self, game: GameState) -> None:
        if (findings := game.findings) and findings is not self._links[game].findings:
            self._links[game].findings = findings
            self.remember(shelved_review(game.progress.id, findings))

    def _request(self, game: GameState, new: _Due, delay: float = DELAY) -> None:
        old = self._due.pop(game, new) if new.played_at else self._due.get(game, new)
        self._due[game] = _Due(new.played_at or old.played_at, new.revive or old.revive)
        self._save_soon(delay)

    def _write(self) -> None:
        """Each pass opens the file twice however many games are due, so a lock costs one wait."""
        while not self._write_once():
            pass

    def _write_once(self) -> bool:
        """False if another kernel wrote one of these games meanwhile."""
        due, facts, saves = self._take_stock(), self._facts, list[_Save]()
        with self._transaction(False) as store:
            found = [(game, *self._news(store, game)) for game in due]
        try:
            call_each(partial(self._prepare, saves, *news) for news in found)
        finally:  # one game that can't be saved must not hold up the others
            is_done = not (saves or facts) or self._commit(saves, facts)
        return is_done

    @locked
    def _take_stock(self) -> list[GameState]:
        return list(self._due)

    def _news(self, store: Store, game: GameState) -> tuple[Row | None, str | None]:
        row = store.row(game.progress.id)
        is_new = row and row.revision != self._links[game].revision
        return row, store.record(row.key) if row and is_new else None

    def _prepare(
        self, saves: list[_Save], game: GameState, old: Row | None, text: str | None
    ) -> None:
        theirs = read_game(old, text) if old and text else None
        due, row, saved = self._meet(game, old, theirs)
        if due.played_at or (old and not old.progress.includes(row.progress)):
            text = None if old and old.is_deleted and not due.revive else write_record(saved)
            saves.append(_Save(game, due, old.revision if old else 0, row, saved, text))
        else:
            self._settle(game, due)

    @locked
    def _meet(
        self, game: GameState, old: Row | None, theirs: SavedGame | None
    ) -> tuple[_Due, Row, SavedGame]:
        link = self._links[game]
        if old and old.revision != link.revision:
            # Of a deleted game, only the progress is left.
            theirs = theirs or game.saved()._replace(progress=old.progress)
            game.merge(theirs, link.saved)
            link.saved, link.revision = None if old.is_deleted else theirs, old.revision
        return self._due[game], row_of(game), game.saved()

    def _commit(self, saves: list[_Save], facts: Shelves) -> bool:
        with self._transaction(True) as store:
            rows = [store.row(save.row.key) or save.row for save in saves]
            if any(row.revision != save.revision for row, save in zip(rows, saves, strict=True)):
                return False
            turn = next((row.last_turn for row in store.rows("last_turn")), 0)
            saves = list({save.row.key: save for save in saves}.values())
            for turn, save in enumerate(saves, turn + 1):  # noqa: B020
                store.put(self._next_row(store.row(save.row.key) or save.row, save, turn))
                store.put_record(save.row.key, save.text)
            store.shelve(facts)
        for save in saves:
            link = self._links[save.game]
            link.saved, link.revision = save.saved, save.revision + 1
            self._settle(save.game, save.due)
        self._forget_facts(facts)
        return len(saves) == len(rows)  # else two copies of one game were due, and one must merge

    def _next_row(self, old: Row, save: _Save, turn: int) -> Row:
        played_at = save.due.played_at
        last_turn = turn if played_at else old.last_turn
        is_only_tried = self._links[save.game].is_only_tried and not old.resume_turn
        return save.row._replace(
            played_at=played_at or old.played_at,
            revision=old.revision + 1,
            first_turn=old.first_turn or turn,
            last_turn=last_turn,
            resume_turn=old.resume_turn if is_only_tried or not played_at else turn,
            moves_at_reset=old.moves_at_reset,
            is_deleted=save.text is None,
            started_at=old.date or played_at or 0.0,
        )

    @locked
    def _settle(self, game: GameState, due: _Due) -> None:
        if self._due.get(game) is due:
            del self._due[game]

    @locked
    def _forget_facts(self, facts: Shelves) -> None:
        if self._facts is facts:
            self._facts = {}
