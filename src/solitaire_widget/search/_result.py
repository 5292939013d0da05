"""What a search returns."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.pictures.svg import Svg
from .._engine.result import Result
from .._migrations.fields import restored
from ._drawing.figures import trace_svg
from ._drawing.web_page import web_page
from ._trace import Trace


def _all_equal(values: list[float | Fraction]) -> bool:
    """Whether several values are the same, but for the rounding of floats."""
    if any(isinstance(value, float) for value in values):
        return len(values) > 1 and math.isclose(min(values), max(values), rel_tol=1e-12)
    return len(values) > 1 and min(values) == max(values)


@dataclass(frozen=True, repr=False, kw_only=True)
class SearchResult(Result):
    """What a search found, and what it cost.

    Attributes
    ----------
    verdict
        ``"winnable"``; ``"lost"`` if every position was searched; otherwise ``"unknown"``.
        With two players, it is whether perfect play is known to end above 0 or below it.
    moves
        A winning line, if one was found. With two players, the best play for both.
    expanded
        How many nodes had their moves listed.
    duplicates
        How many of the nodes made were positions already seen, detected or not.
    peak_frontier
        The most nodes waiting at once; in a recursion, the most on its stack.
    values
        From `mcts` and the game-tree searches: the worth of each first move, best first.
    bounds
        From `alpha_beta`: the most that each other first move is worth. It stopped there.
    trace
        With ``trace=True``, every step.
    """

    expanded: int
    duplicates: int
    peak_frontier: int
    values: dict[Any, float | Fraction]
    seconds: float = field(compare=False)
    trace: Trace | None = field(compare=False)
    bounds: dict[Any, float | Fraction] = field(default_factory=dict)
    _value: float | Fraction | None = field(default=None, compare=False)
    _cost: float | None = field(default=None, compare=False)
    _is_a_contest: bool = field(default=False, compare=False)

    __setstate__ = restored

    @property
    def generated(self) -> int:
        """How many nodes were made; the same as ``nodes``."""
        return self.nodes

    @property
    def cost(self) -> float | None:
        """Of `moves`, if they reach the goal. Each costs 1, unless the problem says otherwise."""
        if self.verdict != "winnable" or self._is_a_contest:
            return None
        return len(self.moves) if self._cost is None else self._cost

    @property
    def best_move(self) -> Any:
        """The move that the search would play."""
        return next(iter(self.moves or self.values), None)

    @property
    def value(self) -> float | Fraction | None:
        """The worth of the best of `values`; with no move to weigh, the position's own."""
        return next(iter(self.values.values()), self._value)

    @property
    def is_tie(self) -> bool:
        """Whether there are several moves, and all are worth the same."""
        return not self.bounds and _all_equal([*self.values.values()])

    def to_svg(self, step: int | None = None, *, blank: bool = False) -> Svg:
        """The tree as a figure, which displays itself in a cell. It needs ``trace=True``.

        Parameters
        ----------
        step
            The number of a step of `trace`, from 0; negative ones count from the end. By default,
            the last.
        blank
            Leave out all that the search worked out, so that students can fill it in.
        """
        return trace_svg(trace_of(self), step, blank)

    def to_html(self) -> str:
        """A web page that steps through the search, with no kernel. It needs ``trace=True``."""
        return web_page(trace_of(self))

    def __repr__(self) -> str:
        best = ""
        if self.value is not None:
            chosen = next(iter(self.values), None)
            subject = (
                f"{'move ' * self._is_a_contest}{chosen} is" if self.values else "the position is"
            )
            if self.is_tie:
                subject = f"all {len(self.values)} moves tie: each is"
            elif _all_equal([*self.values.values(), *self.bounds.values()]):
                subject = "the moves may all tie: none beats the first, which is"
            best = f"; {subject} worth {float(self.value):.3f}"
        found = f"{self.nodes:,} nodes" if self._is_a_contest else super().__repr__()[1:-1]
        if self.cost not in (None, len(self.moves)):
            found = found.replace(",", f" at a cost of {float(self.cost or 0):g},", 1)
        return (
            f"<{found}: {self.expanded:,} expanded, {self.duplicates:,} "
            f"duplicates, peak frontier {self.peak_frontier:,}{best}>"
        )


def trace_of(result: SearchResult) -> Trace:
    if result.trace is None:
        raise SolitaireError("that result has no trace: run the search with trace=True")
    return result.trace
