"""The lessons' questions, which are answered by hand."""

import math
import re
from collections.abc import Collection, Iterable, Set
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any

from .._engine.errors import one_of, whole_number
from ._marking import Fault, Outcome, brief, number

_JOINING_WORDS = {"AND", "EDGE", "FROM", "MOVE", "THE", "THEN", "TO"}
# Each answer, and a hint. A list is in order, and a set is not.
_ANSWERS: dict[str, tuple[Any, str]] = {
    "1a": (40, "Add up the levels, from the root's."),
    "1b": (20, "A line is settled by which three of its six moves are from the first pile."),
    "1c": (16, "A state says only how many cards each pile still has."),
    "2a": (["S", "A", "B", "C", "G"], "Take the oldest node from the frontier each time."),
    "2b": (["S", "A", "C", "B", "D", "G"], "Take the lowest g, and stop on taking the goal."),
    "2c": (7, "It is the g of the goal when that leaves the frontier."),
    "3a": (["S", "B", "A", "B", "G"], "A state comes back if you find a cheaper way to it."),
    "3b": (["A", "B"], "Find the edge along which h falls by more than the edge costs."),
    "3c": (1, "h may fall by at most the cost of each edge that leaves A."),
    "4a": (
        Fraction(1, 2),
        "Two cards are still hidden. In how many of their orders is the A♠ in t2?",
    ),
    "5a": (5, "MIN takes the lowest of each inner list, and MAX the highest of those."),
    "5b": (Fraction(19, 3), "Take the mean of each inner list, and then the highest."),
    "6a": ({9, 1, 6}, "Stop at a node as soon as α ≥ β."),
    "6b": (17, "Put b = 3 and d = 4 into the formula above."),
    "7a": (1.21, "Use the natural logarithm of the parent's visits."),
    "7b": ("C", "Work out the bound of all three, and take the highest."),
}


def _number_in(answer: Any) -> Any:
    """Text such as "19/3", "0,5" or "50%" too."""
    if not isinstance(answer, str):
        return answer
    text = "".join(answer.split()).rstrip(".").replace(",", ".").replace("−", "-")
    with suppress(ValueError, ZeroDivisionError):
        if "e" not in text.lower():  # 1e999999999 would take hours to write out
            return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    return answer


def _is_near(answer: Any, wanted: Any) -> bool:
    """A whole number must be exact, and any other right to two decimal places."""
    if isinstance(wanted, int):
        return math.isclose(answer, wanted)
    return abs(answer - round(float(wanted), 2)) <= 0.005  # type: ignore[no-any-return]


def _items(answer: Iterable[Any]) -> list[str]:
    parts = [answer] if isinstance(answer, str) else answer
    text = " ".join(f"{part:g}" if isinstance(part, float) else str(part) for part in parts)
    words = re.findall(r"\d+\.\d+|[^\W_]+", text.upper())
    return [word for word in words if word not in _JOINING_WORDS]


def _is_listed(answer: Any, wanted: Any) -> bool:
    if not isinstance(answer, Collection):
        return False
    if isinstance(wanted, set):
        return sorted(_items(answer)) == sorted(_items(wanted))
    has_order = len(wanted) == 1 or not isinstance(answer, Set)
    return has_order and "".join(_items(answer)) == "".join(wanted)


def check_question(name: str, answer: Any, *, seed: int = 0) -> Outcome:
    """The answer to a lesson's question, such as ``"2a"``. The seed changes nothing here."""
    one_of("question", name, [*_ANSWERS])
    whole_number("seed", seed, 0)
    wanted, hint = _ANSWERS[name]
    if answer is None or answer is ...:
        return Outcome("put your answer in place of None.")
    try:
        is_a_number = isinstance(wanted, Real)
        is_right = (
            _is_near(number(_number_in(answer)), wanted)
            if is_a_number
            else _is_listed(answer, wanted)
        )
    except Fault as fault:
        return Outcome(fault.text)
    return Outcome(None if is_right else f"it isn't {brief(answer)}. {hint}")
