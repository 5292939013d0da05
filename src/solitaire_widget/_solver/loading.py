"""Load the kernel on first use, and say so if it has to be compiled."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from importlib.util import find_spec
from pickle import UnpicklingError
from typing import Any

from .._engine.errors import SolitaireError

COMPILING = "Compiling the solver. This takes about 20 seconds, once."
_JIT_IS_OFF = "the solver needs Numba's compiler, which NUMBA_DISABLE_JIT has switched off"

Kernel = Callable[..., int]
_start_lock = threading.Lock()
_kernel: Future[Kernel] | None = None
_loader: threading.Thread | None = None
_compiling = threading.Event()


def _is_installed() -> bool:
    try:
        return find_spec("numba") is not None
    except (ImportError, ValueError):
        return False


def why_no_solver() -> str | None:
    if _is_installed():
        return _JIT_IS_OFF if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0") else None
    fix = "it doesn't run on Pyodide" if sys.platform == "emscripten" else "pip install numba"
    return f"the solver needs Numba, which is not installed ({fix})"


def has_numba() -> bool:
    return why_no_solver() is None


def check_numba() -> None:
    if reason := why_no_solver():
        raise SolitaireError(reason)


def is_compiling() -> bool:
    return _compiling.is_set()


def _load(future: Future[Kernel]) -> None:
    try:
        import numpy as np
        from numba.core import config, event

        if vars(config)["DISABLE_JIT"]:  # set in code, or in Numba's own file
            raise SolitaireError(_JIT_IS_OFF)
        from .kernel.entry import run
        from .memory_layout import CHILD, PROGRESS, REMEMBER, RULES

        class Notice(event.Listener):  # type: ignore[misc]
            def on_start(self, started: Any) -> None:
                if started.data["dispatcher"] is run:
                    _compiling.set()

            def on_end(self, ended: Any) -> None:
                pass

        kinds = RULES, PROGRESS, (np.uint8, 8), np.int64, np.float64, np.uint64, CHILD
        nothing = [np.zeros(1, kind) for kind in kinds]
        with event.install_listener("numba:compile", Notice()):
            try:
                run(REMEMBER, *nothing)
            except (EOFError, UnpicklingError):
                run.recompile()  # forgets the damaged cache
                run(REMEMBER, *nothing)
        future.set_result(run)
    except ImportError as error:
        future.set_exception(SolitaireError(f"the solver needs Numba, which won't load: {error}"))
    except BaseException as error:
        future.set_exception(error)
    finally:
        _compiling.clear()


def _finish_loading() -> None:
    """A forked child would inherit the loading thread's locks, but not the thread."""
    _start_lock.acquire()
    if _loader:
        _loader.join()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading,
        after_in_parent=_start_lock.release,
        after_in_child=_start_lock.release,
    )


def _print_notice() -> None:
    print(COMPILING, file=sys.stderr, flush=True)


def load_kernel(announce: Callable[[], None] | None = _print_notice) -> Kernel:
    """Compiling runs on a thread of its own, so Ctrl+C stops the wait and not the work."""
    global _kernel, _loader
    with _start_lock:
        if _kernel is None:
            check_numba()
            _kernel = Future()
            _loader = threading.Thread(target=_load, args=[_kernel], daemon=True)
            _loader.start()
    while True:
        try:
            return _kernel.result(timeout=0.05)
        except TimeoutError:
            if announce and is_compiling():
                announce()
                announce = None
