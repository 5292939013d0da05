"""Load the kernel on first use, and say so if it has to be compiled."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from typing import Any

from .._engine.errors import SolitaireError

COMPILING = "Compiling the solver. This takes a few seconds, once."

Kernel = Callable[..., int]
_start_lock = threading.Lock()
_kernel: Future[Kernel] | None = None
_compiling = threading.Event()


def has_numba() -> bool:
    try:
        return find_spec("numba") is not None
    except (ImportError, ValueError):
        return False


def why_no_solver() -> str | None:
    if has_numba():
        return None
    fix = "it doesn't run on Pyodide" if sys.platform == "emscripten" else "pip install numba"
    return f"the solver needs Numba, which is not installed ({fix})"


def check_numba() -> None:
    if reason := why_no_solver():
        raise SolitaireError(reason)


def is_compiling() -> bool:
    return _compiling.is_set()


def _load(future: Future[Kernel]) -> None:
    try:
        import numpy as np
        from numba.core import event

        from .kernel.entry import run
        from .memory_layout import CHILD, PROGRESS, REMEMBER, RULES

        class Notice(event.Listener):  # type: ignore[misc]
            def on_start(self, started: Any) -> None:
                if started.data["dispatcher"] is run:
                    _compiling.set()

            def on_end(self, ended: Any) -> None:
                pass

        kinds = RULES, PROGRESS, (np.uint8, 8), np.int64, np.float64, np.uint64, CHILD
        with event.install_listener("numba:compile", Notice()):
            run(REMEMBER, *(np.zeros(1, kind) for kind in kinds))
        future.set_result(run)
    except ImportError as error:
        future.set_exception(SolitaireError(f"the solver needs Numba, which won't load: {error}"))
    except BaseException as error:
        future.set_exception(error)
    finally:
        _compiling.clear()


def _print_notice() -> None:
    print(COMPILING, file=sys.stderr, flush=True)


def load_kernel(announce: Callable[[], None] | None = _print_notice) -> Kernel:
    """Compiling runs on a thread of its own, so Ctrl+C stops the wait and not the work."""
    global _kernel
    with _start_lock:
        if _kernel is None:
            check_numba()
            _kernel = Future()
            threading.Thread(target=_load, args=[_kernel], daemon=True).start()
    while True:
        try:
            return _kernel.result(timeout=0.05)
        except TimeoutError:
            if announce and is_compiling():
                announce()
                announce = None
