"""Work that no cell waits for. It runs on a few shared threads, or on Pyodide's event loop."""

import asyncio
import logging
import sys
import threading
import time
from collections.abc import Hashable
from contextlib import suppress

from ._lock import STATE_LOCK, Action, after_a_fork, locked

_THREAD_NAME = "solitaire-widget"
_SPARE_THREADS = 2
_IDLE_SECONDS = 2  # then those end too
_log = logging.getLogger("solitaire_widget")


class _Scheduler:
    """While anything is due, one thread is free to take it, however long the others take."""

    def __init__(self) -> None:
        self._due: dict[Hashable, tuple[float, Action]] = {}
        self._changed = threading.Condition(STATE_LOCK)
        self._free: set[threading.Thread] = set()

    @locked
    def later(self, key: Hashable, delay: float, action: Action) -> None:
        """Run the action without the lock. Of two requests under one key, the sooner stands."""
        when = time.monotonic() + delay
        if key not in self._due or when < self._due[key][0]:
            # Entered last, so that Ctrl+C can't leave a request that nothing will run.
            if sys.platform == "emscripten":
                asyncio.get_event_loop().call_later(delay, self._run_on_the_loop, key, when)
            else:
                self._have_a_free_thread()
            self._due[key] = when, action

    def _run_on_the_loop(self, key: Hashable, when: float) -> None:
        if key in self._due and self._due[key][0] == when:
            self._due.pop(key)[1]()

    def _have_a_free_thread(self) -> None:
        self._changed.notify_all()
        if not self._free:
            # marimo drops widget messages from any thread but its own kind.
            marimo = sys.modules.get("marimo")
            kind = marimo.Thread if marimo and marimo.running_in_notebook() else threading.Thread
            thread = kind(target=self._work, name=_THREAD_NAME, daemon=True)
            with suppress(RuntimeError):  # Python is exiting
                thread.start()
                self._free.add(thread)

    def _work(self) -> None:
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        action = self._next()
        try:
            if action:
                action()
        except Exception:
            _log.exception("error in the background")
        return bool(action)

    def _next(self) -> Action | None:
        with STATE_LOCK:
            self._free.add(me := threading.current_thread())
            while self._due or self._changed.wait(_IDLE_SECONDS) or self._due:
                if self._due:
                    key = min(self._due, key=lambda key: self._due[key][0])
                    if (wait := self._due[key][0] - time.monotonic()) <= 0:
                        self._free.remove(me)
                        if len(self._due) > 1:
                            self._have_a_free_thread()
                        return self._due.pop(key)[1]
                    if len(self._free) > _SPARE_THREADS:
                        break
                    del key  # waiting must keep no closed table alive
                    self._changed.wait(wait)
            self._free.remove(me)
            return None


def is_in_the_background() -> bool:
    return threading.current_thread().name == _THREAD_NAME


_scheduler = _Scheduler()
later = _scheduler.later
after_a_fork(lambda: _Scheduler.__init__(_scheduler))
