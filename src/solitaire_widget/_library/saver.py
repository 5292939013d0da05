"""Writing soon after a change, outside the lock, and again after a failure."""

import atexit
import logging
import threading
import time
import weakref

from .._engine.errors import SolitaireError
from .._game.listeners import Listeners
from .._lock import after_a_fork, call_each, locked
from .._scheduler import later

# Every save rewrites a whole game, so saving after each move of a long script would take quadratic
# time. Past a burst, saving gets a fixed share of the time.
_BURST_SECONDS = 0.5
_SHARE_OF_TIME = 0.2
_LONGEST_DELAY = 5
_RETRY_SECONDS = 2
DELAY = 0.2

_savers: "weakref.WeakSet[Saver]" = weakref.WeakSet()
_log = logging.getLogger("solitaire_widget")


class Saver:
    """A subclass says what to write. `error` is why that can't be done just now."""

    def __init__(self) -> None:
        self.error: str | None = None
        self.listeners = Listeners[()]()
        self._paid_until = 0.0
        self._logged: str | None = None
        self._changes = self._changes_saved = 0
        self._start_afresh()
        _savers.add(self)

    @property
    def is_owed(self) -> bool:
        return self._changes != self._changes_saved

    def flush(self) -> None:
        """Save now. Never call this with the lock held."""
        with self._writing:
            changes, start, problem = self._changes, time.monotonic(), None
            if not self.is_owed:
                return
            try:
                self._write()
                self._changes_saved = changes
            except (OSError, SolitaireError) as error:
                problem = str(error)
            finally:
                cost = (time.monotonic() - start) / _SHARE_OF_TIME
                self._paid_until = max(self._paid_until, start) + cost
                if self.is_owed:
                    later(
                        self, max(self._rest(), (problem and _RETRY_SECONDS) or DELAY), self.flush
                    )
            if problem and problem != self._logged:
                _log.warning("Not saved: %s", problem)
            self._logged = problem
            self._report(problem)

    def _write(self) -> None:
        raise NotImplementedError

    def _start_afresh(self) -> None:
        """Also in a forked child, which must leave its parent's games to its parent."""
        self._writing = threading.RLock()
        self._give_up()

    def _save_soon(self, delay: float = DELAY) -> None:
        """Call with the lock held."""
        self._changes += 1
        later(self, max(delay, self._rest()), self.flush)

    def _give_up(self) -> None:
        self._changes_saved = self._changes

    def _rest(self) -> float:
        """How long saving should wait, to stay within its share of the time."""
        wait = self._paid_until - time.monotonic() - _BURST_SECONDS / _SHARE_OF_TIME
        return min(wait, _LONGEST_DELAY)

    @locked
    def _report(self, error: str | None) -> None:
        if error != self.error:
            self.error = error
            self.listeners.tell()


atexit.register(lambda: call_each(saver.flush for saver in list(_savers)))
after_a_fork(lambda: call_each(saver._start_afresh for saver in list(_savers)))
