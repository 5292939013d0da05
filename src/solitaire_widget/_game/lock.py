"""The one lock of games and widgets. Users' code never runs under it.

Clicks may arrive on another thread while a cell runs. With a lock each, a cell (game, then table)
and a click (table, then game) could deadlock, so they share this one.
"""

import threading
from collections.abc import Callable, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Action = Callable[[], object]


class _ThisThread(threading.local):
    # While the thread holds the lock: what it will do on letting go.
    afterwards: list[Action] | None = None


_lock = threading.RLock()
_this_thread = _ThisThread()


def call_each(actions: Iterable[Action]) -> None:
    """One that fails doesn't stop the others; the first error is raised at the end."""
    failure = None
    for action in actions:
        try:
            action()
        except Exception as error:
            failure = failure or error
    if failure:
        raise failure


def locked(function: Callable[P, T]) -> Callable[P, T]:
    """Run with the lock. If Ctrl+C cuts a method short, its object's ``_mend`` is called."""

    # Not a context manager: Ctrl+C inside one written in Python could leave the lock held.
    @wraps(function)
    def with_the_lock(*args: P.args, **kwargs: P.kwargs) -> T:
        outer = _this_thread.afterwards
        afterwards: list[Action] = []
        try:
            if outer is None:
                _this_thread.afterwards = afterwards
            with _lock:
                try:
                    return function(*args, **kwargs)
                except KeyboardInterrupt:
                    if args and hasattr(args[0], "_mend"):
                        args[0]._mend()
                    raise
        finally:
            _this_thread.afterwards = outer
            if afterwards:
                call_each(afterwards)

    return with_the_lock


def outside_the_lock(action: Action) -> None:
    """Run this as soon as this thread lets go of the lock."""
    if _this_thread.afterwards is None:
        action()
    else:
        _this_thread.afterwards.append(action)
