"""Keep a file in step with a table's game."""

import atexit
import copy
import inspect
import logging
import os
import time
import warnings
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..._background import in_background
from ..._engine.errors import FormatError, SolitaireError, quoted
from ..._game.files import PathLike, read_file, remove_abandoned_drafts, write_atomically
from ..._game.game import Game
from ..._game.lock import locked
from ..throttle import Throttle

# Every save rewrites the whole game, so saving after each move of a long script would take
# quadratic time. Past a burst, saving gets a fixed share of the time and skips ahead.
_BURST_SECONDS = 0.5
_SHARE_OF_TIME = 0.2
_RETRY_SECONDS = 2.0

_owners: "weakref.WeakValueDictionary[Path, Autosave]" = weakref.WeakValueDictionary()
_log = logging.getLogger("solitaire_widget")


@atexit.register
@locked
def _flush_all() -> None:
    for autosave in list(_owners.values()):
        autosave.flush()


class Autosave:
    """Call with the lock held. `is_shared` says that cells hold the game that is given.

    Attributes
    ----------
    game
        The game to show: the file's, unless there is no file or it could join a shared game.
    text_read
        The record of the game that was found in the file.
    greeting
        What the table should say at first.
    """

    def __init__(
        self, path: PathLike, game: Game, on_change: Callable[[], None], is_shared: bool = False
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise SolitaireError(f"autosave must be a file's path, not {quoted(path)}")
        self.game = game
        self.text_read: str | None = None
        self.greeting: str | None = None
        self.error: str | None = None
        self._path = Path(path).expanduser().resolve()  # a later chdir must not move it
        self._on_change: Callable[[], None] | None = None  # the table isn't built yet
        self._throttle = Throttle(self._save_or_report, 0)
        self._paid_until = self._retry_at = 0.0
        self._is_unsaved = False
        self._open(os.fspath(path), is_shared)
        self._on_change = on_change

    def save(self, game: Game) -> None:
        if self._is_owner:
            self.game = game
            self._is_unsaved = True
            self._throttle.request()

    def flush(self) -> None:
        if self._is_unsaved:
            self._throttle.run_now()

    def close(self) -> None:
        """Make a last attempt at anything unsaved, and let go of the file and the table."""
        self.flush()
        self._on_change = None
        if self._is_owner:
            del _owners[self._path]

    @property
    def _is_owner(self) -> bool:
        return _owners.get(self._path) is self

    def _open(self, name: str, is_shared: bool) -> None:
        if older := _owners.get(self._path):
            older.flush()
        remove_abandoned_drafts(self._path.parent)
        contents = self._contents()
        self._expected: tuple[bytes | None, ...] = (contents,)
        if contents is None:
            self._write()
            return self._take_over()
        try:
            found = Game.from_text(contents)
        except FormatError as error:
            raise FormatError(f"{name} was left as it is; it can't be read: {error}") from None
        self.text_read = found.to_text()
        if self.text_read == self.game.to_text():
            self._take_over()
        elif is_shared and found._history.start == self.game._history.start:
            self._take_over()  # first, because the older table may follow this very game
            if _take_in(self.game, found):
                self.greeting = f"Resumed from {name}."
            if self.game.to_text() != self.text_read:
                self.save(self.game)
        else:
            self.game, self.greeting = found, f"Resumed from {name}."
            if is_shared:
                self.greeting = (
                    f"Resumed from {name}, which holds another deal than the Game that was given. "
                    "Use table.game in cells, or give autosave another file."
                )
                _warn_the_caller(self.greeting)
            self._take_over()

    def _take_over(self) -> None:
        older = _owners.get(self._path)
        _owners[self._path] = self
        if older:
            older._set_error(f"Not saved to {self._path.name}: a newer table has taken it over")

    def _contents(self) -> bytes | None:
        try:
            return read_file(self._path)
        except FileNotFoundError:
            return None

    def _write(self) -> None:
        text = self.game.to_text()
        old, new = self._contents(), text.encode()
        if old not in (None, new, *self._expected):
            raise SolitaireError("something else has changed the file, so it is left as it is")
        if old != new:
            self._expected = old, new  # Ctrl+C may leave either
            write_atomically(self._path, text)
        self._expected = (new,)

    def _save_or_report(self) -> None:
        if not self._is_owner:
            return
        start, problem = time.monotonic(), None
        try:
            self._write()
            self._is_unsaved = False
        except (OSError, SolitaireError) as error:
            problem = f"Not saved to {self._path.name}: {error}"
        now = time.monotonic()
        self._paid_until = max(self._paid_until, start) + (now - start) / _SHARE_OF_TIME
        self._throttle.interval = self._paid_until - now - _BURST_SECONDS / _SHARE_OF_TIME
        if problem and now >= self._retry_at:
            in_background(partial(self._retry, weakref.ref(self)), _RETRY_SECONDS)
            self._retry_at = now + _RETRY_SECONDS
        if problem and problem != self.error:
            _log.warning(problem)
        self._set_error(problem)

    @staticmethod
    @locked
    def _retry(reference: "weakref.ref[Autosave]") -> None:
        if (autosave := reference()) and autosave._is_unsaved:
            autosave._retry_at = 0.0
            autosave._throttle.request()

    def _set_error(self, error: str | None) -> None:
        if error != self.error:
            self.error = error
            if self._on_change:
                self._on_change()


def _take_in(game: Game, found: Game) -> bool:
    """Join a saved game to one with the same start. False if that one is ahead of it already."""
    outline = found._history.outline()
    if game.root.children:
        trial = copy.copy(game)
        trial._history.join(outline)
        if _lines_and_notes(trial) == _lines_and_notes(game):
            return False
    game._history.join(outline)
    game._autoplay = found.autoplay
    game._changed("moved")
    return True


def _lines_and_notes(game: Game) -> object:
    outline = game._history.outline()
    return [step.moves for step in outline.steps], outline.notes


def _warn_the_caller(text: str) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("solitaire_widget."):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)
