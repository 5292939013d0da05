"""One game and its row in a library."""

import time
import uuid
import weakref
from collections.abc import Callable

from .._engine.errors import FormatError
from .._game.game import Game
from .._game.history import Change
from .._game.lock import locked
from .._game.record import SavedGame, write_record
from .._game.tally import Win
from .store import Record, Row, Store
from .summary import row_of


def game_of(row: Row, record: Record) -> Game:
    try:
        game = Game.from_text(record.text)
    except FormatError as error:
        raise FormatError(f"the library's {row.title} {row.deal} is damaged: {error}") from None
    if shown := set(record.shown):
        for number, node in enumerate(game.root._subtree()):
            node._shown = number in shown
    return game


class Follower:
    """Its game holds it, and it holds the game weakly."""

    def __init__(self, game: Game, on_change: Callable[["Follower"], None]) -> None:
        self.key = uuid.uuid4().hex
        self.revision = 0
        self.played_at = time.time()
        self._on_change = on_change
        self._notes_written: set[str] = set()
        self.is_on = True  # until the game is removed from the library
        self.attach(game)

    def attach(self, game: Game) -> None:
        self.game = weakref.ref(game)
        game._keep_tally()
        game._history.listeners.add(self._changed)

    @locked
    def begin_at(self, row: Row, game: Game) -> None:
        """The game was read from this row, or from the same text."""
        self.key, self.revision = row.key, row.revision
        self._notes_written = {node.note for node in game._history.noted}
        game._tally.inherited = False
        self._take_tally(row, game, game._tally.seconds + row.seconds)

    def catch_up(self, store: Store, game: Game, *, stay: bool) -> None:
        """Take in whatever another kernel has written to this game."""
        row = store.row(self.key)
        if row and row.revision != self.revision:
            record = store.record(self.key)
            self._join(row, game, record and game_of(row, record), stay)

    def write(self, store: Store, game: Game) -> Row:
        if not self.revision and game._came_from:
            if twin := store.with_text(str(game.deal or ""), game._came_from):
                self.begin_at(twin, game)
            game._came_from = None
        self.catch_up(store, game, stay=True)
        row, saved = self._snapshot(game)
        store.put(row, Record(write_record(saved), sorted(saved.outline.shown)))
        self._notes_written = set(saved.outline.notes.values())
        return row

    @locked
    def _snapshot(self, game: Game) -> tuple[Row, SavedGame]:
        return row_of(game, self.key, self.revision + 1, self.played_at), game._saved()

    @locked
    def _join(self, row: Row, game: Game, theirs: Game | None, stay: bool) -> None:
        self._take_tally(row, game, max(game._tally.seconds, row.seconds))
        if theirs:
            outline = theirs._history.outline()
            # A note that they merely kept may have been rewritten here since.
            notes = {
                n: note for n, note in outline.notes.items() if note not in self._notes_written
            }
            game._history.join(outline._replace(notes=notes), stay=stay)
            game._changed("grown" if stay else "moved")
        self.revision = row.revision

    @staticmethod
    def _take_tally(row: Row, game: Game, seconds: float) -> None:
        tally = game._tally
        tally.banked += seconds - tally.seconds
        tally.played |= bool(row.played)
        tally.helped |= bool(row.helped)
        tally.inherited |= bool(row.inherited)
        if row.win_moves is not None:
            tally.win = Win(bool(row.win_helped), row.win_seconds or 0, row.win_moves)

    def _changed(self, change: Change) -> None:
        if change != "grown":
            self.played_at = time.time()
        self._on_change(self)
