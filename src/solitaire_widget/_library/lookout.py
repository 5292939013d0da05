"""Noticing that another kernel, or an editor, has written to where a game is kept."""

import sys
from pathlib import Path

from .._lock import Action
from .._scheduler import later

_SECONDS_BETWEEN_LOOKS = 0.25


def _stamp(path: Path) -> object:
    try:
        facts = path.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size, facts.st_ino


class Lookout:
    """It looks at dates and sizes alone, and calls `on_change` without the lock."""

    def __init__(self, paths: list[Path], on_change: Action) -> None:
        self._paths, self._on_change = paths, on_change
        self._stamps: list[object] = []
        self._is_on = False

    def switch(self, on: bool) -> None:
        # In JupyterLite each look would hold up the kernel's only thread.
        self._is_on = on and bool(self._paths) and sys.platform != "emscripten"
        self._look_soon()

    def _look_soon(self) -> None:
        if self._is_on:
            later(self, _SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        if self._is_on and (stamps := list(map(_stamp, self._paths))) != self._stamps:
            self._stamps = stamps
            self._on_change()
        self._look_soon()
