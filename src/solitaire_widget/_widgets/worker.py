"""Slow work in the background, where only the latest job matters."""

import time
from collections.abc import Callable
from functools import partial

from .._background import in_background
from .._game.adviser import Cancelled
from .._game.lock import locked

# A job runs without the lock, and returns what to do with the lock if it is still wanted.
Job = Callable[[Cancelled], Callable[[], None]]

# How long a job that is no longer wanted may hold up the next. It doubles with each thread that
# is still busy, so ten of them take over eight minutes to start, however many jobs a script sends.
_PATIENCE = 1.0


class Worker:
    """Call with the lock held."""

    def __init__(self, on_error: Callable[[Exception], None], on_done: Callable[[], None]) -> None:
        self._on_error = on_error
        self._on_done = on_done
        self._job: Job | None = None
        self._waiting: Job | None = None  # the job, until a thread takes it
        self._busy_since: dict[object, float] = {}  # by thread
        self._alarm_at = 0.0

    def submit(self, job: Job) -> None:
        self._job = self._waiting = job
        self._find_a_thread()

    def cancel(self) -> None:
        self._job = self._waiting = None

    def _find_a_thread(self) -> None:
        if not self._waiting:
            return
        now, busy = time.monotonic(), self._busy_since
        due = max(busy.values()) + _PATIENCE * 2 ** (len(busy) - 1) if busy else now
        # Started before they are noted, so that Ctrl+C can't leave a note of what never ran.
        if due <= now:
            thread = object()
            in_background(partial(self._work, thread))
            busy[thread] = now
        elif not now < self._alarm_at <= due:
            in_background(self._wake, due - now)
            self._alarm_at = due

    @locked
    def _wake(self) -> None:
        self._alarm_at = 0.0
        self._find_a_thread()

    def _work(self, thread: object) -> None:
        try:
            while job := self._next_job(thread):
                try:
                    self._conclude(job, self._outcome(job))
                except BaseException as error:  # from an observer
                    self._fail(_reportable(error))
        finally:
            self._leave(thread)

    @locked
    def _next_job(self, thread: object) -> Job | None:
        job, self._waiting = self._waiting, None
        self._busy_since[thread] = time.monotonic()
        return job

    @locked
    def _leave(self, thread: object) -> None:
        self._busy_since.pop(thread, None)
        self._find_a_thread()

    def _outcome(self, job: Job) -> Callable[[], None]:
        try:
            return job(lambda: self._job is not job)
        except BaseException as error:
            return partial(self._on_error, _reportable(error))

    @locked
    def _conclude(self, job: Job, conclude: Callable[[], None]) -> None:
        if self._job is job:
            self.cancel()
            try:
                conclude()
            except Exception as error:
                self._on_error(error)
            self._on_done()

    @locked
    def _fail(self, error: Exception) -> None:
        self._on_error(error)
        self._on_done()


def _reportable(error: BaseException) -> Exception:
    if isinstance(error, Exception):
        return error
    stopped = RuntimeError(f"stopped by {error!r}")
    stopped.__cause__ = error
    return stopped
