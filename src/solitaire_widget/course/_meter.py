"""Counts what an answer does with the positions, problems and games that a check hands out."""

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from types import FunctionType
from typing import Any, NamedTuple

from .._engine.board import after_legal
from .._engine.position import Position
from .._scheduler import is_in_the_background
from .._solver.solve import search
from ..search import SearchTree, moves_needed, perft, state_graph, tree_sizes

Forbidden = Mapping[Callable[..., Any], str]
"""What to call each function."""
BUILT_IN: Forbidden = {
    SearchTree.__init__: "a built-in search, or a copy of one",
    search: "the solver",
    **{one: one.__name__ for one in (moves_needed, perft, state_graph, tree_sizes)},
}


class Allowance(NamedTuple):
    """For one call. A step makes a position, or asks a check's own game for a move."""

    steps: float = 100_000
    comparisons: float = 150_000
    forbidden: Forbidden = BUILT_IN


class Stop(SystemExit):
    """``except Exception`` lets it through, and a thread that it ends prints nothing."""


class Meter:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self.steps = self.comparisons = 0
        self.forbidden_use = ""

    @property
    def is_spent(self) -> bool:
        return self.steps > self._allowance.steps or self.comparisons > self._allowance.comparisons

    def count(self, function: Callable[..., Any]) -> None:
        if function is after_legal:
            self.steps += 1
        elif function is Position.__eq__:
            self.comparisons += 1
        else:
            self.forbidden_use = self.forbidden_use or self._allowance.forbidden.get(function, "")
        if self.is_spent:
            raise Stop

    @contextmanager
    def running(self) -> Iterator[None]:
        """It swaps each function's code, so it hears of a call by any name and on any thread."""
        steps, comparisons, forbidden = self._allowance
        counted = {after_legal: steps, Position.__eq__: comparisons}
        tapped: list[Any] = [*forbidden, *(f for f, most in counted.items() if most < math.inf)]
        with _ONE_AT_A_TIME:
            try:
                _running.append(self)
                for function in tapped:
                    function.__kwdefaults__ = _tap_on(function)[1]
                    function.__code__ = _tap.__code__
                yield
            finally:
                for function in tapped:
                    function.__code__ = _tap_on(function)[0].__code__
                _running.pop()


_ONE_AT_A_TIME = threading.RLock()
_running: list[Meter] = []


def count_step() -> None:
    _count(after_legal)


def _count(function: Callable[..., Any]) -> None:
    # A table in the same notebook may be asking the solver meanwhile.
    for meter in () if is_in_the_background() else _running[-1:]:
        meter.count(function)


def _tap(*arguments: Any, _relay: Any, **keywords: Any) -> Any:
    return _relay(arguments, keywords)


def _count_and_call(function: Any, copy: Any, arguments: Any, keywords: Any) -> Any:
    _count(function)
    return copy(*arguments, **keywords)


@cache
def _tap_on(function: Any) -> tuple[FunctionType, dict[str, Any]]:
    """A copy of a function as it was written, and the defaults that lead `_tap` to it."""
    copy = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    relay = partial(_count_and_call, function, copy)
    return copy, (function.__kwdefaults__ or {}) | {"_relay": relay}
