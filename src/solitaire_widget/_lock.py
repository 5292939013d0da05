"""The one lock of games and widgets. Users' code never runs under it, and no file is touched.

Clicks may arrive on another thread while a cell runs. With a lock each, a cell (game, then table)
and a click (table, then game) could deadlock, so they share this one.
"""

import _thread
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Action = Callable[[], object]


class _ThisThread(threading.local):
    # While the thread holds the lock: what it will do on letting go.
    afterwards: list[Action] | None = None


STATE_LOCK = threading.RLock()
_this_thread = _ThisThread()

if hasattr(os, "register_at_fork"):  # a child must not inherit another thread's hold on the lock
    os.register_at_fork(
        before=STATE_LOCK.acquire,
        after_in_parent=STATE_LOCK.release,
        after_in_child=STATE_LOCK.release,
    )


def after_a_fork(action: Action) -> None:
    """Run this in every forked child, which has none of its parent's other threads."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=action)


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


def _let_go() -> None:
    """Python 3.14 can take Ctrl+C after ``with`` has the lock, and before it would release it."""
    with suppress(RuntimeError):
        while True:
            STATE_LOCK.release()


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
            with STATE_LOCK:
                try:
                    return function(*args, **kwargs)
                except KeyboardInterrupt:
                    if args and (mend := getattr(args[0], "_mend", None)):
                        mend()
                    raise
        except KeyboardInterrupt:
            if outer is None:
                _let_go()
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


def beyond_ctrl_c(action: Callable[[], T]) -> T:
    """Run this where Ctrl+C can't cut it short, which is on any thread but the main one."""
    if threading.current_thread() is not threading.main_thread():
        return action()
    results: list[T] = []
    errors: list[BaseException] = []
    (running := threading.Lock()).acquire()

    def run() -> None:
        try:
            results.append(action())
        except BaseException as error:
            errors.append(error)
        running.release()

    try:
        _thread.start_new_thread(run, ())  # `Thread` waits on locks that Ctrl+C could leave held
        running.acquire()
    except RuntimeError:  # Python is exiting, and starts no more threads
        return action()
    except KeyboardInterrupt:
        if not (results or errors):  # what follows should find it done
            running.acquire(timeout=2)
        raise
    if errors:
        raise errors[0]
    return results[0]
