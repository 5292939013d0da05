"""Call a student's answer, and turn whatever happens into a verdict."""

import inspect
import math
import reprlib
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from functools import wraps
from numbers import Real
from typing import Any, Protocol

from .._engine.bot import seeded
from .._engine.errors import whole_number
from .._engine.facts import MAKES_A_POSITION
from .._engine.position import Position, View
from .._solver.solve import search
from ..search import BudgetSpent, SearchTree, moves_needed, perft, state_graph, tree_sizes
from ._limit import Endless, WorkLimit, is_students

STEPS = 300_000
MADE, _COMPARED = MAKES_A_POSITION, Position.__eq__.__qualname__

Forbidden = Mapping[str, str]
"""By the qualified name of a function, what to call it."""
BUILT_IN: Forbidden = {
    SearchTree.__init__.__qualname__: "a built-in search, or a copy of one",
    search.__qualname__: "the solver",
    **{f.__qualname__: f.__name__ for f in (moves_needed, perft, state_graph, tree_sizes)},
}


class Outcome:
    """True if the answer is right. Otherwise `fault` says what is wrong.

    Testing a false one prints its fault to stderr, because a failed ``assert`` shows nothing else.

    Attributes
    ----------
    score
        From 0 to 1. Some answers that are not yet right earn a part.
    """

    def __init__(self, fault: str | None, score: float = 0.0) -> None:
        self.fault = fault
        self.score = 1.0 if fault is None else float(score)

    def show(self) -> float:
        """Print the verdict and return the score, which nbgrader takes as the cell's mark."""
        print(self)
        return self.score

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"score": float(state["fault"] is None)} | state)

    def __bool__(self) -> bool:
        if self.fault is not None:
            print(self, file=sys.stderr)
        return self.fault is None

    def __repr__(self) -> str:
        return "✓ Right." if self.fault is None else f"✗ Not yet: {self.fault}"


class Fault(Exception):
    """What is wrong with an answer, and the score that it still earns."""

    def __init__(self, text: str, score: float = 0.0) -> None:
        self.text, self.score = text, score

    def __str__(self) -> str:
        return self.text.partition("\n\n")[0]


class Stopped(Fault):
    """The answer ran out of work. `cause` is why, if that could be told."""

    cause = ""


class _Unwritten(Exception):
    pass


class Check(Protocol):
    def __call__(self, answer: Any, *, seed: int = 0) -> Outcome: ...


def exercise(examine: Callable[[Any, int], None]) -> Check:
    """Make a check from a function that raises `Fault`."""

    @wraps(examine, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def check(answer: Any, *, seed: int = 0) -> Outcome:
        seed = whole_number("seed", seed, 0)
        try:
            with seeded(f"check {seed}"):  # so that an answer that uses chance gets one mark
                examine(answer, seed)
        except _Unwritten:
            return Outcome("write your answer in place of the line that raises.")
        except Fault as fault:
            return Outcome(fault.text, fault.score)
        return Outcome(None)

    check.__signature__ = inspect.signature(check, follow_wrapped=False)  # type: ignore[attr-defined]
    return check


@contextmanager
def showing(case: Any, given: str = "") -> Iterator[None]:
    """Add the case that was being tried to a fault."""
    try:
        yield
    except Fault as fault:
        given = f", with {given}" if given else ""
        if isinstance(case, Position):
            fault.text += f"\n\nThe position{given}:\n{case.to_text().strip()}"
        else:
            fault.text += f"\n\nThe {'view' if isinstance(case, View) else 'case'}{given}:\n{case}"
        raise


def ask(answer: Any, *arguments: Any, **limits: Any) -> Any:
    """What the student's function returns."""
    return ask_and_count(answer, *arguments, **limits)[0]


def ask_and_count(
    answer: Any,
    *arguments: Any,
    steps: int = STEPS,
    forbidden: Forbidden = BUILT_IN,
    states: Collection[Any] = (),
) -> tuple[Any, int]:
    """Also how many positions it made. `states` are all that it can reach, if they are known."""
    if not callable(answer):
        raise Fault(f"give the check your function itself, not {brief(answer)}.")
    limit = WorkLimit(steps, {MADE, _COMPARED, *forbidden})
    try:
        got = limit.call(answer, *arguments)
    except NotImplementedError:
        raise _Unwritten from None
    except Fault:
        raise
    except (Endless, BudgetSpent) as error:
        raise _stopped(_place(error), limit.calls, len(states)) from None
    except RecursionError as error:
        raise Fault(f"your recursion never ends{_place(error)}. What should stop it?") from None
    except (Exception, SystemExit) as error:
        said = traceback.format_exception_only(error)[-1].strip()
        raise Fault(f"your code raised an error{_place(error)}.\n{said}") from None
    for name in sorted(limit.calls.keys() & forbidden.keys()):
        raise Fault(f"your answer uses {forbidden[name]}, which this exercise doesn't allow.")
    return got, limit.calls[MADE]


def _stopped(place: str, calls: Counter[str], states: int) -> Stopped:
    made, compared = calls[MADE], calls[_COMPARED]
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


def too_slow(stopped: Stopped, size: int) -> Fault:
    text = f"it is right on small positions, but too slow on a deal with {size:,} positions."
    return Fault(f"{text} {stopped.cause}".rstrip(), 0.5)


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
