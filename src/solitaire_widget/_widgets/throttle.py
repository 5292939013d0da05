"""Run an action at a bounded rate, without ever dropping the last call."""

import time
from collections.abc import Callable

from .._lock import locked
from .._scheduler import later


class Throttle:
    """Call with the lock held."""

    def __init__(self, action: Callable[[], None], interval: float) -> None:
        self._action = action
        self.interval = interval
        self._ready_at = 0.0
        self._due = False

    def request(self) -> None:
        wait = self._ready_at - time.monotonic()
        if wait <= 0:
            self.run_now()
        elif not self._due:
            later(self, wait, self._wake)
            self._due = True  # last, so that Ctrl+C can't leave it set with no timer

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
        if self._due:
            self._due = False
            self.request()
