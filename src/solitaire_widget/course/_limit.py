"""Stop a student's code when it has done too much work.

A trace function counts the lines that it runs. That needs no thread or signal, so it works on
every platform, and a busy machine doesn't change the count.
"""

import dis
import sys
import sysconfig
import time
from collections import Counter
from collections.abc import Callable, Container
from pathlib import Path
from types import FrameType
from typing import Any

_LIBRARIES = (
    "<frozen ",
    str(Path(__file__).parents[1]),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_STEPS_A_CALL = 10
_STEPS_A_READING = 50
_CPU_SECONDS = 20  # for a loop of few lines, each of them dear
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


def is_students(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_LIBRARIES)


class Endless(BaseException):
    """Not an Exception, so that ``except Exception`` lets it through."""

    def __init__(self, limit: "WorkLimit") -> None:
        self._limit = limit

    def __del__(self) -> None:
        # Python stops tracing when a trace function raises, and a bare `except:` may swallow this.
        if self._limit.running:
            frame: FrameType | None = sys._getframe(1)
            while frame and frame.f_code is not WorkLimit.call.__code__:
                if is_students(frame):
                    frame.f_trace = self._limit.on_line
                frame = frame.f_back
            sys.settrace(self._limit.on_call)


class WorkLimit:
    """Raises `Endless` only in the student's own lines, so no library is left half way.

    It also counts the calls of the library functions that are named in `watched`.
    """

    def __init__(self, steps: int, watched: Container[str] = ()) -> None:
        self.running = False
        self.calls, self._watched = Counter[str](), watched
        self._steps_left = self._next_reading = steps
        self._seconds_left: float = _CPU_SECONDS
        self._clock = time.process_time()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        debugger = sys.gettrace()
        self.running = True
        sys.settrace(self.on_call)
        try:
            return function(*arguments)
        finally:
            self.running = False
            sys.settrace(debugger)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not frame.f_code.co_filename.startswith(_LIBRARIES):  # inline: this runs at every call
            if _JUMP_TO_ITSELF in frame.f_code.co_code:  # `while True: pass` starts no new line
                frame.f_trace_opcodes = True
            return self.on_line
        if frame.f_code.co_qualname in self._watched:
            self.calls[frame.f_code.co_qualname] += 1
        if frame.f_back and frame.f_back.f_trace:
            self._steps_left -= _STEPS_A_CALL
        return None

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event in ("line", "opcode"):
            self._steps_left -= 1
            if self._steps_left < self._next_reading:
                self._read_clock()
            if self._steps_left < 0 or self._seconds_left < 0:
                raise Endless(self)
        return self.on_line

    def _read_clock(self) -> None:
        before, self._clock = self._clock, time.process_time()
        self._seconds_left -= min(self._clock - before, 1)  # one long wait is Numba compiling
        self._next_reading = self._steps_left - _STEPS_A_READING
