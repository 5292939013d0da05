"""Call a student's answer in this process, and turn whatever goes wrong into a `Fault`."""

import traceback
from collections.abc import Callable, Iterable, Sized
from functools import partial
from types import FrameType
from typing import Any

from ..search import BudgetSpent
from ._marking import Fault, Final, Stopped, brief
from ._meter import Allowance, Meter, Stop
from ._stopwatch import Stopwatch, is_students

_SECONDS_A_CALL = 10
_USUAL = Allowance()


def ask(
    answer: Any,
    *arguments: Any,
    allowance: Allowance = _USUAL,
    states: Sized = (),
    patience: int = 1,
) -> Any:
    """What a lesson's answer returns. `states` are all that it can reach, if they are known."""
    check_function(answer)
    stopwatch = Stopwatch(patience * _SECONDS_A_CALL)
    return call(partial(stopwatch.run, answer, *arguments), allowance, len(states))[0]


def check_function(answer: Any) -> None:
    if not callable(answer):
        raise Fault(f"give the check your function itself, not {brief(answer)}.")


def call(answer: Callable[[], Any], allowance: Allowance, states: int = 0) -> tuple[Any, int]:
    """What it returns, and the steps that it took."""
    meter, got, error = Meter(allowance), None, None
    try:
        with meter.running():
            got = answer()
    except (Exception, SystemExit) as raised:
        error = raised
    if meter.forbidden_use:
        raise Final(f"your answer uses {meter.forbidden_use}, which this exercise doesn't allow.")
    if meter.is_spent or isinstance(error, Stop | BudgetSpent):
        raise _stopped(place_of(error), meter, states)
    if error is not None:
        raise _fault_for(error)
    return got, meter.steps


def _fault_for(error: BaseException) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, NotImplementedError):
        return Final("write your answer in place of the line that raises.")
    if isinstance(error, RecursionError):
        return Fault(f"your recursion never ends{place_of(error)}. What should stop it?")
    return Fault(f"your code raised an error{place_of(error)}.\n{said_by(error)}")


def said_by(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()


def _stopped(place: str, meter: Meter, states: int) -> Stopped:
    made, compared = meter.steps, meter.comparisons
    fault = Stopped(f"your code was stopped{place}, after far more work than this needs. ")
    if states and made > 10 * states:
        fault.cause = (
            f"It had made {made:,} positions, though only {states:,} differ. Without a memory of "
            "them, as in iterative deepening, a search repeats its work for every path to each."
        )
    elif compared > 20 * made > 0:
        fault.cause = (
            f"It had compared positions {compared:,} times, to make {made:,}. `in` looks at every "
            "item of a list, but goes straight to the right one in a set or a dictionary."
        )
    fault.text += fault.cause or "Either it is very slow, or one of its loops has no way to end."
    return fault


def place_of(error: BaseException | None) -> str:
    return place_in([*traceback.walk_tb(error.__traceback__ if error else None)][::-1])


def place_in(stack: Iterable[tuple[FrameType, int]]) -> str:
    """The student's own line, in a stack that starts with the innermost."""
    lines = (f" at line {n}, in {frame.f_code.co_name}" for frame, n in stack if is_students(frame))
    return next(lines, "")
