"""Verdicts on a student's answer."""

import inspect
import json
import math
import os
import reprlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import partial, wraps
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import Any, Protocol

from .._engine.bot import seeded
from .._engine.errors import whole_number
from .._engine.position import Position, View
from .._engine.text.english import PrintsAnywhere, printable
from .._migrations.fields import restored
from ._printing import printing_to


class Outcome(PrintsAnywhere):
    """True if the answer is right. Otherwise `fault` says what is wrong.

    Testing a false one prints its fault to stderr, because a failed ``assert`` shows nothing else.

    Attributes
    ----------
    fault
        What is wrong; None for a right answer.
    score
        From 0 to 1. Some answers that are not yet right earn a part.
    remark
        What a right answer achieved, or how far the check could test it.
    """

    remark = ""

    def __init__(self, fault: str | None, score: float = 0.0, remark: str = "") -> None:
        self.fault, self.remark = fault, remark
        self.score = 1.0 if fault is None else float(score)

    def show(self) -> float | None:
        """Print the verdict, and return nbgrader's mark, which is None for all the points."""
        print(self)
        return None if self.fault is None else self.score and self.score * points_of_this_cell()

    __setstate__ = restored

    def __bool__(self) -> bool:
        if self.fault is not None:
            print(self, file=sys.stderr)
        return self.fault is None

    def __repr__(self) -> str:
        right = f"✓ Right. {self.remark}".rstrip()
        return right if self.fault is None else f"✗ Not yet: {self.fault}"


class Fault(Exception):
    """What is wrong with an answer, and the score that it still earns."""

    def __init__(self, text: str, score: float = 0.0) -> None:
        self.text, self.score = text, score

    def __str__(self) -> str:
        return self.text.partition("\n\n")[0]


class Stopped(Fault):
    """One call did too much work. `cause` is why, if that could be told."""

    cause = ""


class Final(Fault):
    """The answer earns nothing, whatever it does in other cases."""


class Check(Protocol):
    def __call__(self, answer: Any, *, seed: int = 0) -> Outcome: ...


def outcome_of(examine: Callable[[int], str | None], seed: int) -> Outcome:
    """It raises `Fault`, or may return a remark."""
    seed, console = whole_number("seed", seed, 0), sys.stdout
    with suppress(ImportError):
        import_module("numpy")  # so that it is seeded, even if the answer imports it later

    def show(text: str) -> None:
        print(printable(text, console), end="", file=console)

    try:
        with seeded(f"check {seed}"), printing_to(show):
            return Outcome(None, remark=examine(seed) or "")
    except Fault as fault:
        return Outcome(fault.text, fault.score)


def exercise(examine: Callable[[Any, int], str | None]) -> Check:
    @wraps(examine, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def check(answer: Any, *, seed: int = 0) -> Outcome:
        return outcome_of(partial(examine, answer), seed)

    check.__signature__ = inspect.signature(check, follow_wrapped=False)  # type: ignore[attr-defined]
    return check


@contextmanager
def showing(case: Any, given: str = "") -> Iterator[None]:
    """Add the case that was being tried to a fault."""
    try:
        yield
    except Final:
        raise
    except Fault as fault:
        given = f", with {given}" if given else ""
        if isinstance(case, Position):
            fault.text += f"\n\nThe position{given}:\n{case.to_text().strip()}"
        else:
            fault.text += f"\n\nThe {'view' if isinstance(case, View) else 'case'}{given}:\n{case}"
        raise


def too_slow(stopped: Stopped, size: int) -> Fault:
    text = f"it is right on small positions, but too slow on a deal with {size:,} positions."
    return Fault(f"{text} {stopped.cause}".rstrip(), 0.5)


def brief(value: Any) -> str:
    return (
        f"a {type(value).__name__}" if isinstance(value, Position | View) else reprlib.repr(value)
    )


def wrong_type(value: Any, wanted: str) -> Fault:
    hint = " Is a `return` missing?" if value is None else ""
    return Fault(f"the answer should be {wanted}, not {brief(value)}.{hint}")


def number(value: Any) -> float:
    if not isinstance(value, Real | Decimal) or value != value:
        raise wrong_type(value, "a number")
    try:
        return float(value)
    except OverflowError:
        return -math.inf if value < 0 else math.inf


def points_of_this_cell() -> float:
    """nbgrader reads the number that a test cell returns as points, and not as a share of them.

    It doesn't tell the kernel how many there are, but runs it in the notebook's folder.
    """
    if "NBGRADER_EXECUTION" not in os.environ:
        return 1
    source, points = sys.modules["IPython"].get_ipython().get_parent()["content"]["code"], []
    for path in Path().glob("*.ipynb"):
        with suppress(ValueError, KeyError):  # another notebook
            cells = json.loads(path.read_bytes())["cells"]
            same = (cell for cell in cells if "".join(cell["source"]) == source)
            points += [float(cell["metadata"]["nbgrader"]["points"]) for cell in same]
    return min(points, default=1)
