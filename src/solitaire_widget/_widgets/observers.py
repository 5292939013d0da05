"""Users' observers: run outside the lock, in the order of the changes, whichever of them fail."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from traitlets import TraitError

from .._lock import Action, call_each, outside_the_lock

# After this long, the thread that is already delivering is left to deliver the rest.
_LONGEST_WAIT = 0.5


class Mailbox:
    def __init__(self) -> None:
        self._waiting: deque[Action] = deque()
        self._delivering = threading.RLock()

    def post(self, call: Action) -> None:
        self._waiting.append(call)
        outside_the_lock(self._deliver)

    def _deliver(self) -> None:
        failure = None
        while self._waiting:
            try:
                if not self._delivering.acquire(timeout=_LONGEST_WAIT):
                    break
                call_each(self._each_waiting())
            except Exception as error:
                failure = failure or error
            finally:
                with suppress(RuntimeError):  # it was not acquired
                    self._delivering.release()
        if failure:
            raise failure

    def _each_waiting(self) -> Iterator[Action]:
        while self._waiting:
            yield self._waiting.popleft()


@dataclass(frozen=True)
class Posted:
    """Stands in for an observer. Equal for equal observers, so that `unobserve` finds it."""

    observer: Callable[[Any], object]
    mailbox: Mailbox = field(compare=False)

    def __call__(self, change: Any) -> None:
        self.mailbox.post(partial(self._tell, change))

    def _tell(self, change: Any) -> None:
        try:
            self.observer(change)
        except TraitError:
            # A game may have no deal number, which a linked number box refuses to show.
            if (change["name"], change["new"]) != ("deal", None):
                raise
