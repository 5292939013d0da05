"""Call a student's answer, and turn whatever happens into a verdict."""

import inspect
import math
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import wraps
from numbers import Real
from typing import Any

from .._engine.position import Position, View
from ..search import BudgetSpent
from ._limit import Endless, WorkLimit, is_students

STEPS = 300_000


class Outcome:
    """True if the answer is right. Otherwise `fault` says what is wrong.

    Testing a false one prints its fault to stderr, because a failed ``assert`` shows nothing else.
    """

    def __init__(self, fault: str | None) -> None:
        self.fault = fault

    def __bool__(self) -> bool:
        if self.fault is not None:
            print(self, file=sys.stderr)
        return self.fault is None

    def __repr__(self) -> str:
        return "✓ Right." if self.fault is None else f"✗ Not yet: {self.fault}"


class Fault(Exception):
    """What is wrong with an answer."""


class _Unwritten(Exception):
    pass


def exercise(examine: Callable[[Any], None]) -> Callable[[Any], Outcome]:
    """Make a check from a function that raises `Fault`."""

    @wraps(examine, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def check(answer: Any) -> Outcome:
        try:
            examine(answer)
        except _Unwritten:
            return Outcome("write your answer in place of the line that raises.")
        except Fault as fault:
            return Outcome(str(fault))
        return Outcome(None)

    check.__signature__ = inspect.signature(check, follow_wrapped=False)  # type: ignore[attr-defined]
    return check


@contextmanager
def showing(state: Position | View, given: str = "") -> Iterator[None]:
    """Add the case that was being tried to a fault."""
    try:
        yield
    except Fault as fault:
        given = f", with {given}" if given else ""
        if isinstance(state, Position):
            raise Fault(f"{fault}\n\nThe position{given}:\n{state.to_text().strip()}") from None
        raise Fault(f"{fault}\n\nThe view{given}:\n{state}") from None


def ask(answer: Any, *arguments: Any, steps: int = STEPS) -> Any:
    """What the student's function returns."""
    if not callable(answer):
        raise Fault(f"give the check your function itself, not {brief(answer)}.")
    try:
        return WorkLimit(steps).call(answer, *arguments)
    except NotImplementedError:
        raise _Unwritten from None
    except Fault:
        raise
    except (Endless, BudgetSpent) as error:
        raise Fault(
            f"your code was stopped{_place(error)}, after far more work than this needs. "
            "Is there a loop that never ends, or a position that it visits again and again?"
        ) from None
    except RecursionError as error:
        raise Fault(f"your recursion never ends{_place(error)}. What should stop it?") from None
    except (Exception, SystemExit) as error:
        said = traceback.format_exception_only(error)[-1].strip()
        raise Fault(f"your code raised an error{_place(error)}.\n{said}") from None


def _place(error: BaseException) -> str:
    lines = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if is_students(f)]
    return f" at line {lines[-1][1]}, in {lines[-1][0].f_code.co_name}" if lines else ""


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
