"""Compile a kernel in another process while a player begins, so that the first hint is quick."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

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
