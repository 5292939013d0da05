"""Slow work in the background, where only the latest job matters."""

from collections.abc import Callable
from functools import partial

from .._game.adviser import Cancelled
from .._game.lock import locked
from .throttle import in_background

# A job runs without the lock, and returns what to do with the lock if it is still wanted.
Job = Callable[[Cancelled], Callable[[], None]]


class Worker:
    """Call with the lock held."""

    def __init__(self, on_error: Callable[[Exception], None], on_done: Callable[[], None]) -> None:
        self._on_error = on_error
        self._on_done = on_done
        self._job: Job | None = None
        self._running = False

    def submit(self, job: Job) -> None:
        self._job = job
        if not self._running:
            self._running = True
            in_background(self._work)

    def cancel(self) -> None:
        self._job = None

    def _work(self) -> None:
        while job := self._next_job():
            try:
                self._conclude(job, self._outcome(job))
            except Exception as error:  # from an observer
                self._fail(error)

    @locked
    def _next_job(self) -> Job | None:
        self._running = self._job is not None
        return self._job

    def _outcome(self, job: Job) -> Callable[[], None]:
        try:
            return job(lambda: self._job is not job)
        except Exception as error:
            return partial(self._on_error, error)

    @locked
    def _conclude(self, job: Job, conclude: Callable[[], None]) -> None:
        if self._job is job:
            self._job = None
            try:
                conclude()
            except Exception as error:
                self._on_error(error)
            self._on_done()

    @locked
    def _fail(self, error: Exception) -> None:
        self._on_error(error)
        self._on_done()
