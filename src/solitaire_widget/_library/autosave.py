"""Keep a file in step with a table's game."""

import os
import weakref
from contextlib import suppress
from pathlib import Path

from .._engine.callers import warn_the_caller
from .._engine.errors import FormatError, SolitaireError, quoted
from .._engine.text.fields import remarks_in
from .._front.game import state_from
from .._game.files import PathLike, contents_of, full_path, write_if_unchanged
from .._game.progress import Progress
from .._game.record import SavedGame, write_record
from .._game.state import GameState
from .._game.tracker import Mover
from .._lock import after_a_fork, locked, outside_the_lock
from .._migrations.records import read_any_record
from .queries import adopt, has_same_lines, original_of
from .saver import DELAY, Saver
from .writer import LibraryWriter

_owners: "weakref.WeakValueDictionary[Path, Autosave]" = weakref.WeakValueDictionary()
after_a_fork(_owners.clear)
_CHANGED = "something else has changed the file, so it is left as it is"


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
        self._library = library
        self._in_file, self._remarks = game, ""
        self._expected: tuple[bytes | None, ...] = ()
        self._last_met: SavedGame | None = None
        self._last_change_to_save = 0
        if older := _owners.get(self.path):
            older.flush()
        while (contents := contents_of(self.path)) is None:
            adopt(library, game)
            if self._put(game, None):
                break
        else:
            try:
                found = read_any_record(contents)
            except FormatError as error:
                name = os.fspath(path)
                raise FormatError(f"{name} was left as it is; it can't be read: {error}") from None
            self._meet(contents, found)
        _owners[self.path] = self
        if older:
            older._give_up()
            older._report("a newer table has taken it over")
        if contents is not None:
            self._resume(found, self._owner_of(found, contents, older), is_shared, path)

    @locked
    def save(self, game: GameState) -> None:
        """A cell's change is on disk when its call returns."""
        if _owners.get(self.path) is self:
            self.game, self._last_change_to_save = game, self._changes + 1
            self._save_soon(0 if Mover.is_the_player else DELAY)
            if not Mover.is_the_player and self._rest() <= 0:
                outside_the_lock(self.flush)

    @locked
    def catch_up(self) -> None:
        """Soon, take in what another kernel or an editor has written."""
        if _owners.get(self.path) is self:
            self._save_soon(0)

    def close(self) -> None:
        """Make a last attempt at anything unsaved, and let go of the file."""
        self.flush()
        self._give_up()
        if _owners.get(self.path) is self:
            del _owners[self.path]

    def _owner_of(self, found: SavedGame, contents: bytes, older: "Autosave | None") -> GameState:
        """The kernel's live copy of the file's game, with whatever the file adds to it."""
        library = self._library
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
            game.add(found, follow=found.progress.includes(game.progress))
        return game

    def _resume(self, saved: SavedGame, found: GameState, is_shared: bool, name: PathLike) -> None:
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
                warn_the_caller(self.greeting)
        elif given is not found and not _take_in(given, found, self._library):
            self.greeting = None
        self._in_file = self.game
        if saved.progress.id or not has_same_lines(self.game, state_from(saved)):
            self.save(self.game)

    def _write(self) -> None:
        if self._last_change_to_save <= self._changes_saved:
            with suppress(OSError, SolitaireError):  # the next save will say what is wrong
                self._take_in_changes()
            return
        while True:
            old = self._take_in_changes()
            if self._put(self.game, old):
                return

    def _put(self, game: GameState, old: bytes | None) -> bool:
        """False if something else has written the file since it held `old`."""
        game.identify()
        saved, met = game.saved(), self._last_met
        is_the_same_game = old is not None and met and met.progress.id == saved.progress.id
        if met and is_the_same_game and met.progress.includes(saved.progress):
            return True  # it has nothing to add, and two kernels would answer each other for ever
        text = self._remarks + write_record(saved)
        self._expected = old, text.encode()  # Ctrl+C may leave either
        if is_written := write_if_unchanged(self.path, old, text):
            self._expected, self._last_met, self._in_file = (text.encode(),), saved, game
        return is_written

    def _meet(self, contents: bytes, theirs: SavedGame) -> None:
        self._expected, self._last_met, self._remarks = (contents,), theirs, remarks_in(contents)

    def _take_in_changes(self) -> bytes | None:
        """Return what the file holds. Another game there, or other text, is not ours to lose."""
        contents, game, met = contents_of(self.path), self._in_file, self._last_met
        if contents is None or contents in self._expected:
            return contents
        try:
            theirs = read_any_record(contents)
        except FormatError as error:
            raise SolitaireError(f"{_CHANGED}: {error}") from None
        if theirs.start != game.start or len({theirs.progress.id, game.progress.id} - {""}) > 1:
            raise SolitaireError(f"{_CHANGED}: it holds another game")
        self._meet(contents, theirs)  # first, since merging asks for a save
        # A kernel counts its changes, and an editor doesn't.
        if met and met.progress.id == theirs.progress.id and _is_ahead(theirs, met):
            game.merge(theirs, met)
        else:
            game.add(theirs, follow=theirs.progress.includes(game.progress))
        if game is not self.game:
            self._library.keep(game, revive=False)
        return contents


def _is_ahead(one: SavedGame, other: SavedGame) -> bool:
    return one.progress.includes(other.progress) and not other.progress.includes(one.progress)


def _take_in(given: GameState, found: GameState, library: LibraryWriter) -> bool:
    """Join the file's game to the cells'. False if theirs is ahead of it already."""
    saved, trial = found.saved(), state_from(given.saved())
    trial.add(saved)
    is_ahead = given.has_content and has_same_lines(trial, given)
    if given.progress.id not in ("", saved.progress.id) and not given.is_copy:
        saved = saved._replace(progress=Progress(helped=saved.progress.helped, inherited=True))
    elif given.progress.id != saved.progress.id:
        given.disown()
    given.add(saved, follow=not is_ahead)
    given.is_copy = False
    if saved.progress.id:
        if library.live(saved.progress.id):
            library.follow(given)
        found.replace_with(given)
    return not is_ahead
