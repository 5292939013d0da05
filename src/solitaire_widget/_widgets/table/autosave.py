"""Keep a file in step with a table's game."""

import atexit
import logging
import os
import time
import weakref
from collections.abc import Callable
from pathlib import Path

from ..._engine.errors import FormatError, SolitaireError, quoted
from ..._game.files import PathLike, read_file, write_atomically
from ..._game.game import Game
from ..._game.lock import locked
from ..throttle import Throttle

# Every save rewrites the whole game, so saving after each move of a long script would take
# quadratic time. Past a burst, saving gets a fixed share of the time and skips ahead.
_BURST_SECONDS = 0.5
_SHARE_OF_TIME = 0.2

_open_files: "weakref.WeakSet[Autosave]" = weakref.WeakSet()
_log = logging.getLogger("solitaire_widget")


@atexit.register
@locked
def _flush_all() -> None:
    for autosave in list(_open_files):
        autosave.flush()


class Autosave:
    """`game` is the one in the file, if there is a file; otherwise the one given."""

    def __init__(self, path: PathLike, game: Game, on_error: Callable[[], None]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise SolitaireError(f"autosave must be a file's path, not {quoted(path)}")
        _flush_all()
        self.error: str | None = None
        self.game = game
        self._path = Path(path).expanduser().resolve()  # a later chdir must not move it
        self._on_error = on_error
        self._throttle = Throttle(self._save_or_report, 0)
        self._paid_until = 0.0
        self._last_seen = self._contents()
        if self._last_seen is None:
            self._write()
        elif self._last_seen != game.to_text().encode():
            try:
                self.game = Game.from_text(self._last_seen)
            except FormatError as error:
                raise FormatError(f"{path} was left as it is; it can't be read: {error}") from None
        _open_files.add(self)

    def save(self, game: Game) -> None:
        self.game = game
        self._throttle.request()

    def flush(self) -> None:
        self._throttle.flush()

    def _contents(self) -> bytes | None:
        try:
            return read_file(self._path)
        except FileNotFoundError:
            return None

    def _write(self) -> None:
        text = self.game.to_text()
        if self._contents() not in (None, self._last_seen, text.encode()):
            raise SolitaireError("something else has changed the file, so it is left as it is")
        write_atomically(self._path, text)
        self._last_seen = text.encode()

    def _save_or_report(self) -> None:
        start, earlier_error = time.monotonic(), self.error
        try:
            self._write()
            self.error = None
        except (OSError, SolitaireError) as error:
            self.error = f"Not saved to {self._path.name}: {error}"
        now = time.monotonic()
        self._paid_until = max(self._paid_until, start) + (now - start) / _SHARE_OF_TIME
        self._throttle.interval = self._paid_until - now - _BURST_SECONDS / _SHARE_OF_TIME
        if self.error != earlier_error:
            if self.error:
                _log.warning(self.error)
            self._on_error()
