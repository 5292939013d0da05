"""Writes the games that one library file follows, a moment after they change."""

import atexit
import logging
import threading
import time
import weakref
from functools import cache, partial
from pathlib import Path

from .._background import in_background
from .._engine.errors import SolitaireError
from .._game.game import Game
from .._game.listeners import Listeners
from .._game.lock import call_each, locked
from .follower import Follower
from .store import Row, transaction

_DELAY = 0.2
# Every save rewrites a whole game, so under a long script saving gets a fixed share of the time.
_SHARE_OF_TIME = 0.2
_SECONDS_IN_HAND = 1
_LONGEST_DELAY = 5
_log = logging.getLogger("solitaire_widget")


@cache
def keeper_of(path: Path) -> "Keeper":
    keeper = Keeper(path)
    atexit.register(keeper.flush)
    return keeper


class Keeper:
    """The file is never touched under the lock, so a slow disk delays no move."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.error: str | None = None
        self.listeners = Listeners[str | None]()
        self.writing = threading.RLock()
        self._followers: weakref.WeakSet[Follower] = weakref.WeakSet()
        # With their games, which must live until they are written, and a token for the change.
        self._unsaved: dict[Follower, tuple[Game, object]] = {}
        self._options: dict[str, bool] = {}
        self._delay = _DELAY
        self._timer_set = False

    @property
    def is_behind(self) -> bool:
        """Whether a save has failed and is still owed."""
        return bool(self.error and (self._unsaved or self._options))

    @locked
    def follow(self, game: Game, row: Row | None = None) -> Follower:
        """`row` is the one that the game was read from."""
        follower = self.follower(game) or Follower(game, self.save_soon)
        self._followers.add(follower)
        game._followers[self.path], follower.is_on = follower, True
        if row:
            follower.begin_at(row, game)
            follower.played_at = row.played_at
        else:
            self.save_soon(follower)
        return follower

    def follower(self, game: Game) -> Follower | None:
        follower: Follower | None = game._followers.get(self.path)
        return follower

    @locked
    def forget(self, key: str) -> None:
        for follower in [f for f in self._followers if f.key == key]:
            follower.is_on = False
            self._unsaved.pop(follower, None)

    def save_soon(self, follower: Follower) -> None:
        """Call with the lock held."""
        if follower.is_on and (game := follower.game()):
            self._unsaved[follower] = game, object()
            self._set_timer()

    def remember(self, options: dict[str, bool]) -> None:
        """Call with the lock held."""
        self._options = self._options | options
        self._set_timer()

    def save_now(self, follower: Follower, game: Game) -> Row:
        with self.writing:
            change = self._unsaved.get(follower)
            with transaction(self.path, write=True) as store:
                row = follower.write(store, game)
            self._saved(follower, row, change)
            return row

    def flush(self) -> None:
        """A failure is kept in `error`, and the save is tried again later."""
        with self.writing:
            start, (unsaved, options) = time.monotonic(), self._due()
            if not (unsaved or options):
                return
            try:
                call_each(partial(self.save_now, *pair) for pair in unsaved)
                self._save_options(options)
                self.report(None)
            except SolitaireError as error:
                self.report(str(error))
            fair_wait = (time.monotonic() - start) / _SHARE_OF_TIME - _SECONDS_IN_HAND
            self._delay = max(
                _LONGEST_DELAY if self.error else _DELAY, min(fair_wait, _LONGEST_DELAY)
            )

    @locked
    def report(self, error: str | None) -> None:
        if error != self.error:
            if error:
                _log.warning("Games are not being kept: %s", error)
            self.error = error
            self.listeners.tell(error)

    def _save_options(self, options: dict[str, bool]) -> None:
        if options:
            with transaction(self.path, write=True) as store:
                store.set_options(options)
            self._options_saved(options)

    @locked
    def _options_saved(self, options: dict[str, bool]) -> None:
        if self._options is options:
            self._options = {}

    @locked
    def _due(self) -> tuple[list[tuple[Follower, Game]], dict[str, bool]]:
        return [(follower, game) for follower, (game, _) in self._unsaved.items()], self._options

    @locked
    def _saved(self, follower: Follower, row: Row, change: object) -> None:
        follower.revision = row.revision
        if self._unsaved.get(follower) is change:
            self._unsaved.pop(follower, None)

    def _set_timer(self) -> None:
        if not self._timer_set:
            in_background(self._wake, self._delay)
            self._timer_set = True  # last, so that Ctrl+C can't leave it set with no timer

    def _wake(self) -> None:
        try:
            self.flush()
        finally:
            self._sleep()

    @locked
    def _sleep(self) -> None:
        self._timer_set = False
        if self._unsaved or self._options:
            self._set_timer()
