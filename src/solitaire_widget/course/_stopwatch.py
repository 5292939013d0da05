"""Ends an endless loop in this process.

A trace function reads the clock. That needs no thread or signal, so it works on every platform.
"""

import dis
import sys
import sysconfig
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

from ._meter import Stop

# An answer that sleeps uses no processor time. A busy machine is seldom this much slower.
WAITING_FACTOR = 4

_LIBRARIES = (
    "<frozen ",
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_SECONDS_A_READING = 0.01
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


def is_students(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_LIBRARIES)


class _TimeIsUp(Stop):
    def __init__(self, stopwatch: "Stopwatch") -> None:
        self._stopwatch = stopwatch

    def __del__(self) -> None:
        # Python stops tracing when a trace function raises, and a bare `except:` may swallow this.
        if self._stopwatch.is_running:
            frame: FrameType | None = sys._getframe(1)
            while frame and frame.f_code is not Stopwatch.run.__code__:
                if is_students(frame):
                    frame.f_trace = self._stopwatch.on_line
                frame = frame.f_back
            sys.settrace(self._stopwatch.on_call)


class Stopwatch:
    """Raises `Stop` only in the student's own lines, so no library is left half way."""

    def __init__(self, limit: float) -> None:
        self.limit, self.seconds, self.is_running = limit, 0.0, False

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        debuggers = sys.gettrace(), threading.gettrace()
        self._clocks, self.is_running = (time.process_time(), time.perf_counter()), True
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)
        try:
            return function(*arguments)
        finally:
            self.is_running = False
            sys.settrace(debuggers[0])
            threading.settrace(debuggers[1])
            self._read_clocks()

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename.startswith(_LIBRARIES):  # inline: this runs at every call
            return None
        if not self.is_running and self.seconds <= self.limit:  # on a thread that outlives it
            return sys.settrace(None)
        if _JUMP_TO_ITSELF in frame.f_code.co_code:  # `while True: pass` starts no new line
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.is_running and time.perf_counter() > self._clocks[1] + _SECONDS_A_READING:
            self._read_clocks()
        if self.seconds > self.limit and event in ("line", "opcode"):
            raise _TimeIsUp(self)
        return self.on_line

    def _read_clocks(self) -> None:
        before, self._clocks = self._clocks, (time.process_time(), time.perf_counter())
        working, waiting = self._clocks[0] - before[0], self._clocks[1] - before[1]
        # One long gap is Numba compiling.
        self.seconds += min(max(working, waiting / WAITING_FACTOR), 1)
