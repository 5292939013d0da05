"""Load a game's kernel on first use, and say so if it has to be compiled."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.rules import Rules
from .support import solver_for

_KERNEL = Path(__file__).parent / "kernel"
_SCRIPT = f"""
import os, sys
getattr(os, "nice", int)(10)  # the table comes first
from {__package__}.loading import load_entry
load_entry(sys.argv[1], None)
"""

_compilers: "dict[str, subprocess.Popen[bytes] | None]" = {}


def _looks_cached(entry: str) -> bool:
    """A guess that needs no import of Numba. A wrong one costs a second, or a wait as before."""
    changed = max(path.stat().st_mtime for path in _KERNEL.glob("*.py"))
    python = f"py{sys.version_info[0]}{sys.version_info[1]}"
    caches = _KERNEL.glob(f"__pycache__/{entry}.*.{python}.*.nbc")
    return "NUMBA_CACHE_DIR" not in os.environ and any(c.stat().st_mtime > changed for c in caches)


def start_compiling(entry: str) -> None:
    if entry in _compilers:
        return
    _compilers[entry] = None
    with suppress(OSError):  # then the first use compiles it
        if not _looks_cached(entry):
            _compilers[entry] = subprocess.Popen(
                [sys.executable, "-P", "-c", _SCRIPT, entry],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": str(_KERNEL.parents[2])},
                start_new_session=True,  # interrupting a cell must not stop it
            )


def is_compiling_elsewhere(entry: str) -> bool:
    compiler = _compilers.get(entry)
    return compiler is not None and compiler.poll() is None


COMPILING = "Compiling the solver. This takes up to half a minute, once."
_JIT_IS_OFF = "the solver needs Numba's compiler, which NUMBA_DISABLE_JIT has switched off"

Kernel = Callable[..., int]
_start_lock = threading.Lock()
_kernels: dict[str, Future[Kernel]] = {}
_loaders: dict[str, threading.Thread] = {}
_compiling: set[str] = set()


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


def compile_in_advance(rules: Rules) -> None:
    if (entry := solver_for(rules).entry) not in _kernels and has_numba():
        start_compiling(entry)


def is_compiling() -> bool:
    return bool(_compiling)


def _load(entry: str, future: Future[Kernel]) -> None:
    try:
        import numpy as np
        from numba.core import config, event

        if vars(config)["DISABLE_JIT"]:  # set in code, or in Numba's own file
            raise SolitaireError(_JIT_IS_OFF)
        while is_compiling_elsewhere(entry):
            _compiling.add(entry)
            time.sleep(0.1)
        from .memory_layout import CHILD, PROGRESS, REMEMBER, RULES

        run = import_module(f".kernel.{entry}", __package__).run

        class Notice(event.Listener):  # type: ignore[misc]
            def on_start(self, started: Any) -> None:
                if started.data["dispatcher"] is run:
                    _compiling.add(entry)

            def on_end(self, ended: Any) -> None:
                pass

        kinds = RULES, PROGRESS, (np.uint8, 8), np.int64, np.float64, np.uint64, CHILD
        nothing = [np.zeros(1, kind) for kind in kinds]
        with event.install_listener("numba:compile", Notice()):
            run(REMEMBER, *nothing)
        future.set_result(run)
    except ImportError as error:
        future.set_exception(SolitaireError(f"the solver needs Numba, which won't load: {error}"))
    except BaseException as error:
        future.set_exception(error)
    finally:
        _compiling.discard(entry)


def _finish_loading() -> None:
    """A forked child would inherit the loading thread's locks, but not the thread."""
    _start_lock.acquire()
    for loader in _loaders.values():
        loader.join()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading,
        after_in_parent=_start_lock.release,
        after_in_child=_start_lock.release,
    )


def _print_notice() -> None:
    # In a notebook stderr is red, and nbgrader gives no marks to a cell that writes to it.
    is_in_a_kernel = type(sys.stderr).__module__.startswith("ipykernel")
    print(COMPILING, file=sys.stdout if is_in_a_kernel else sys.stderr, flush=True)


def load_kernel(rules: Rules, announce: Callable[[], None] | None = _print_notice) -> Kernel:
    return load_entry(solver_for(rules).entry, announce)


def load_entry(entry: str, announce: Callable[[], None] | None = _print_notice) -> Kernel:
    """Compiling runs on a thread of its own, so Ctrl+C stops the wait and not the work.

    If it fails, the next call tries again.
    """
    with _start_lock:
        kernel = _kernels.get(entry)
        if kernel is None or (kernel.done() and kernel.exception()):
            check_numba()
            kernel = Future()
            loader = threading.Thread(target=_load, args=[entry, kernel], daemon=True)
            loader.start()
            _kernels[entry], _loaders[entry] = kernel, loader
    while not kernel.done():
        wait([kernel], timeout=0.05)
        if announce and is_compiling():
            announce()
            announce = None
    return kernel.result()
