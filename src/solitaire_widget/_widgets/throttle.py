"""Run an action at a bounded rate, without ever dropping the last call."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable

from .._game.lock import locked


def in_background(action: Callable[[], None], delay: float = 0) -> None:
    """Run on another thread, or on the event loop where there are no threads (Pyodide)."""
    if sys.platform == "emscripten":
        asyncio.get_event_loop().call_later(delay, action)
        return

    def run() -> None:
        time.sleep(delay)
        action()

    # marimo drops widget messages from any thread but its own kind.
    marimo = sys.modules.get("marimo")
    thread = marimo.Thread if marimo and marimo.running_in_notebook() else threading.Thread
    thread(target=run, name="solitaire-widget", daemon=True).start()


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
            self._timer_set = True
            in_background(self._wake, wait)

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
