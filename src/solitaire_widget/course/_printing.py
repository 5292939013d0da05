"""What an answer prints can't change its mark, on any console."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

_MOST_SHOWN = 20_000  # a check calls an answer many thousands of times


class _Passing(io.RawIOBase):
    def __init__(self, show: Callable[[str], None]) -> None:
        self._show, self._room = show, _MOST_SHOWN

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        room, self._room = self._room, self._room - len(data)
        if room >= 0:
            ending = "\n[The rest of what your answer prints is left out.]\n" * (self._room < 0)
            self._show(bytes(data[:room]).decode(errors="replace") + ending)
        return len(data)

    def close(self) -> None:
        """A stream that an answer wraps round this one may be collected first."""


@contextmanager
def printing_to(show: Callable[[str], None]) -> Iterator[None]:
    """Errors and warnings go there too: nbgrader gives nothing to a cell that writes to stderr."""
    passing: Any = _Passing(show)
    stream = io.TextIOWrapper(passing, "utf-8", "replace", "\n", write_through=True)
    with redirect_stdout(stream), redirect_stderr(stream):
        yield
