"""The lessons' questions, which are answered by hand."""

import math
import re
from fractions import Fraction
from numbers import Real
from typing import Any

from .._engine.errors import whole_number
from .._engine.rules import one_of
from ._marking import Outcome, brief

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


def _words(answer: Any) -> list[str]:
    parts = re.findall(r"[\w.]+", answer) if isinstance(answer, str) else answer
    return [str(part).upper() for part in parts]


def _is_right(answer: Any, wanted: Any) -> bool:
    if isinstance(wanted, Real):
        return isinstance(answer, Real) and math.isclose(answer, wanted, abs_tol=0.0101)
    if not isinstance(answer, str | list | tuple | set):
        return False
    if isinstance(wanted, set):
        return sorted(_words(answer)) == sorted(_words(wanted))
    return "".join(_words(answer)) == "".join(wanted) and not isinstance(answer, set)


def check_question(name: str, answer: Any, *, seed: int = 0) -> Outcome:
    """The answer to a lesson's question, such as ``"2a"``. The seed changes nothing here."""
    one_of("question", name, [*_ANSWERS])
    whole_number("seed", seed, 0)
    wanted, hint = _ANSWERS[name]
    if answer is None or answer is ...:
        return Outcome("put your answer in place of None.")
    if isinstance(wanted, Real) and not isinstance(answer, Real):
        return Outcome(f"the answer should be a number, not {brief(answer)}.")
    return Outcome(None if _is_right(answer, wanted) else f"it isn't {brief(answer)}. {hint}")
