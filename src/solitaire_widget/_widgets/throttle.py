"""Run an action at a bounded rate, without ever dropping the last call."""

import time
from collections.abc import Callable

from .._background import in_background
from .._game.lock import locked


class Throttle:
    """Call with the lock held."""

    def __init__(self, action: Callable[[], None], interval: float) -> None:
        self._action = action
        self.interval = interval
        self._ready_at = 0.0
        self._due = False
        self._timer_set = False

    def request(self) -> None:
        self._due = True
        wait = self._ready_at - time.monotonic()
        if wait <= 0:
            self.run_now()
        elif not self._timer_set:
            in_background(self._wake, wait)
            self._timer_set = True  # last, so that Ctrl+C can't leave it set with no timer

    def flush(self) -> None:
        if self._due:
            self.run_now()

    def run_now(self) -> None:
        self._due = False
        try:
            self._action()
        finally:
            self._ready_at = time.monotonic() + self.interval

    @locked
    def _wake(self) -> None:
        self._timer_set = False
        if self._due:
            self.request()
