"""Pauses a plain function at each of its steps."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import SimpleQueue

from ._trace import Step

Watched = Callable[[Callable[[Step], None]], object]


class _Stopped(BaseException):
    pass


def stepped(search: Watched) -> Iterator[Step]:
    return _by_replay(search) if sys.platform == "emscripten" else _by_thread(search)


def _by_thread(search: Watched) -> Iterator[Step]:
    """The search has a thread for its stack, but runs only while the caller waits for it."""
    made: SimpleQueue[Step | BaseException | None] = SimpleQueue()
    go_on: SimpleQueue[bool] = SimpleQueue()

    def watch(step: Step) -> None:
        made.put(step)
        if not go_on.get():
            raise _Stopped

    def work() -> None:
        try:
            search(watch)
            made.put(None)
        except BaseException as error:
            made.put(error)

    threading.Thread(target=work, name="search steps", daemon=True).start()
    try:
        while (step := made.get()) is not None:
            if isinstance(step, BaseException):
                raise step
            yield step
            go_on.put(True)
    finally:
        go_on.put(False)


def _by_replay(search: Watched) -> Iterator[Step]:
    """Without threads, the search starts again and goes four times as far."""
    steps: list[Step] = []
    given, wanted = 0, 64

    def watch(step: Step) -> None:
        steps.append(step)
        if len(steps) == wanted:
            raise _Stopped

    while True:
        with suppress(_Stopped):
            search(watch)
        yield from steps[given:]
        if len(steps) < wanted:
            return
        given, wanted = wanted, 4 * wanted
        steps.clear()
