"""Keep a file in step with a table's game."""

import inspect
import os
import warnings
import weakref
from pathlib import Path

from .._engine.errors import FormatError, SolitaireError, quoted
from .._game.files import PathLike, full_path, read_file, write_atomically
from .._game.game import state_from
from .._game.progress import Progress
from .._game.record import SavedGame, read_record, write_record
from .._game.state import GameState
from .._game.tracker import Mover
from .._lock import after_a_fork, locked, outside_the_lock
from .queries import adopt, has_same_lines, original_of
from .saver import DELAY, Saver
from .writer import LibraryWriter

_owners: "weakref.WeakValueDictionary[Path, Autosave]" = weakref.WeakValueDictionary()
after_a_fork(_owners.clear)


class Autosave(Saver):
    """Make it without the lock. `is_shared` says that cells hold the game that is given.

    Attributes
    ----------
    game
        The game to show: the file's, unless there is no file or it could join a shared game.
    greeting
        What the table should say at first.
    """

    def __init__(
        self, path: PathLike, game: GameState, library: LibraryWriter, is_shared: bool = False
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            raise SolitaireError(f"autosave must be a file's path, not {quoted(path)}")
        super().__init__()
        self.game, self.path = game, full_path(path)  # a later chdir must not move it
        self.greeting: str | None = None
        self._last_met: SavedGame | None = None
        if older := _owners.get(self.path):
            older.flush()
        contents = self._contents()
        self._expected: tuple[bytes | None, ...] = (contents,)
        if contents is None:
            adopt(library, game)
            self._write()
        else:
            try:
                found = self._last_met = read_record(contents)
            except FormatError as error:
                name = os.fspath(path)
                raise FormatError(f"{name} was left as it is; it can't be read: {error}") from None
        _owners[self.path] = self
        if older:
            older._give_up()
            older._report("a newer table has taken it over")
        if contents is not None:
            self._resume(self._owner_of(found, contents, library, older), library, is_shared, path)

    @locked
    def save(self, game: GameState) -> None:
        """A cell's change is on disk when its call returns."""
        if _owners.get(self.path) is self:
            self.game = game
            self._save_soon(0 if Mover.is_the_player else DELAY)
            if not Mover.is_the_player and self._rest() <= 0:
                outside_the_lock(self.flush)

    def close(self) -> None:
        """Make a last attempt at anything unsaved, and let go of the file."""
        self.flush()
        self._give_up()
        if _owners.get(self.path) is self:
            del _owners[self.path]

    def _owner_of(
        self, found: SavedGame, contents: bytes, library: LibraryWriter, older: "Autosave | None"
    ) -> GameState:
        """The kernel's live copy of the file's game, with whatever the file adds to it."""
        if older and contents in older._expected:
            library.catch_up(older.game)
            library.flush()
            return older.game
        copy = state_from(found)
        game = original_of(library, copy)
        if not game and older and older.game.progress.id == found.progress.id != "":
            game = older.game
        if not game:
            copy.is_copy = False
            return copy
        if found.progress.id:
            game.merge(found, follow=found.progress.includes(game.progress))
        return game

    def _resume(
        self, found: GameState, library: LibraryWriter, is_shared: bool, name: PathLike
    ) -> None:
        given = self.game
        if not has_same_lines(given, found) or given.node.moves != found.node.moves:
            self.greeting = f"Resumed from {os.fspath(name)}."
        if not (is_shared and found.start == given.start):
            self.game = found
            if is_shared:
                self.greeting = (
                    f"Resumed from {os.fspath(name)}, which holds another deal than the Game that "
                    "was given. Use table.game in cells, or give autosave another file."
                )
                _warn_the_caller(self.greeting)
        elif given is not found and not _take_in(given, found, library):
            self.greeting = None
        if (saved := self._last_met) and not (
            has_same_lines(self.game, state_from(saved))
            and (not saved.progress.id or saved.progress == self.game.progress)
        ):
            self.save(self.game)

    def _contents(self) -> bytes | None:
        try:
            return read_file(self.path)
        except FileNotFoundError:
            return None

    def _write(self) -> None:
        game = self.game
        while (old := self._contents()) is not None and old not in self._expected:
            self._take_in_changes(game, old)
        game.identify()
        saved = game.saved()
        text = write_record(saved)
        if old != (new := text.encode()):
            self._expected = old, new  # Ctrl+C may leave either
            write_atomically(self.path, text)
        self._expected, self._last_met = (new,), saved

    def _take_in_changes(self, game: GameState, contents: bytes) -> None:
        """Another kernel may play the same game. Anything else in the file is not ours to lose."""
        try:
            theirs = read_record(contents)
        except FormatError:
            theirs = None
        if not (
            theirs and theirs.progress.id == game.progress.id != "" and theirs.start == game.start
        ):
            raise SolitaireError("something else has changed the file, so it is left as it is")
        is_same_game = self._last_met and self._last_met.progress.id == game.progress.id
        last_met = self._last_met if is_same_game else None
        self._expected, self._last_met = (contents,), theirs  # first, since merging asks for a save
        game.merge(theirs, last_met)


def _take_in(given: GameState, found: GameState, library: LibraryWriter) -> bool:
    """Join the file's game to the cells'. False if theirs is ahead of it already."""
    saved, trial = found.saved(), state_from(given.saved())
    trial.merge(saved, deletes=False)
    is_ahead = given.has_content and has_same_lines(trial, given)
    if given.progress.id not in ("", saved.progress.id) and not given.is_copy:
        saved = saved._replace(progress=Progress(helped=saved.progress.helped, inherited=True))
    elif given.progress.id != saved.progress.id:
        given.disown()
    given.merge(saved, deletes=False, follow=not is_ahead)
    given.is_copy = False
    if saved.progress.id:
        if library.live(saved.progress.id):
            library.follow(given)
        found.replace_with(given)
    return not is_ahead


def _warn_the_caller(text: str) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("solitaire_widget."):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, stacklevel=level)
