"""A process of its own for code that may hang or exit."""

import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

CAN_FORK = hasattr(os, "fork") and sys.platform != "emscripten"
# With one hash seed, a loop over a set of moves takes them in the same order in every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1"}


class Worker:
    """Runs ``serve(pipe, *arguments)``."""

    def __init__(
        self, serve: Callable[..., None], *arguments: Any, forks: bool = False, **environment: str
    ) -> None:
        from joblib.externals.loky.backend import get_context

        context: Any = multiprocessing.get_context("fork") if forks else get_context("loky")
        self.pipe, theirs = context.Pipe()
        options: dict[str, Any] = {} if forks else {"env": _ENVIRONMENT | environment}
        self._process = context.Process(target=serve, args=(theirs, *arguments), **options)
        self._process.start()
        theirs.close()

    def answer(self, seconds: float | None) -> Any:
        """Raises TimeoutError, or EOFError if the process has ended."""
        if not self.pipe.poll(seconds):
            raise TimeoutError
        return self.pipe.recv()

    def kill(self) -> None:
        """Its own children too, if it has started a process group."""
        assert self._process.pid
        for kill in getattr(os, "killpg", os.kill), os.kill:
            with suppress(OSError):
                kill(self._process.pid, 9)

    def end(self) -> None:
        self.kill()
        self._process.join()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def packed(function: Callable[..., Any]) -> bytes | None:
    """As a pickle for a worker, if there can be one. It may have been defined in a cell."""
    if sys.platform == "emscripten":
        return None
    from joblib.externals.loky.backend.reduction import dumps

    # A cached function pickles by its name, which another process doesn't know.
    reducers = {type(cache(len)): lambda one: (_cached, (one.__wrapped__, one.cache_parameters()))}
    with suppress(Exception):  # pickling runs the user's own code, which may raise anything
        return bytes(dumps(function, reducers))
    return None
