"""A table's slow work, in the background. Under each key, only the latest job matters."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import partial

from .._advice.solutions import Cancelled
from .._lock import Action, locked
from .._scheduler import later

# A job runs without the lock, and returns what to do with the lock if it is still wanted.
Job = Callable[[Cancelled], Action]
OnError = Callable[[Exception], None]

# How long a job that is no longer wanted may hold up the next. It doubles with each that is still
# running, so ten of them take over eight minutes to start, however many jobs a script sends.
_PATIENCE = 1.0


class Jobs:
    """Call with the lock held."""

    def __init__(self, on_error: OnError, on_done: Action) -> None:
        self._on_error, self._on_done = on_error, on_done
        self._wanted: dict[Hashable, Job] = {}
        self._not_started: dict[Hashable, OnError] = {}
        self._running = Counter[Hashable]()

    def submit(self, key: Hashable, job: Job, on_error: OnError | None = None) -> None:
        self._wanted[key], self._not_started[key] = job, on_error or self._on_error
        self._start_soon(key)

    def cancel(self, *keys: Hashable) -> None:
        """With no keys, every job."""
        for key in keys or list(self._wanted):
            self._wanted.pop(key, None)
            self._not_started.pop(key, None)

    def is_busy(self, key: Hashable) -> bool:
        return key in self._wanted

    def _start_soon(self, key: Hashable) -> None:
        if key in self._not_started:
            running = self._running[key]
            later((self, key), running and _PATIENCE * 2 ** (running - 1), partial(self._run, key))

    def _run(self, key: Hashable) -> None:
        if taken := self._take(key):
            job, on_error = taken
            try:
                conclude = job(lambda: self._wanted.get(key) is not job)
            except BaseException as error:
                conclude = partial(on_error, _reportable(error))
            try:
                self._conclude(key, job, conclude, on_error)
            except BaseException as error:  # from an observer
                self._fail(on_error, _reportable(error))

    @locked
    def _take(self, key: Hashable) -> tuple[Job, OnError] | None:
        if key not in self._not_started:
            return None
        self._running[key] += 1
        return self._wanted[key], self._not_started.pop(key)

    @locked
    def _conclude(self, key: Hashable, job: Job, conclude: Action, on_error: OnError) -> None:
        self._running -= Counter([key])
        if self._wanted.get(key) is job:
            self.cancel(key)
            try:
                conclude()
            except Exception as error:
                on_error(error)
            self._on_done()
        self._start_soon(key)

    @locked
    def _fail(self, on_error: OnError, error: Exception) -> None:
        on_error(error)
        self._on_done()


def _reportable(error: BaseException) -> Exception:
    if isinstance(error, Exception):
        return error
    stopped = RuntimeError(f"stopped by {error!r}")
    stopped.__cause__ = error
    return stopped
