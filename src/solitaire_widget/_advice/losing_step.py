"""Find the step that lost a game, with every card known."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from .._engine.moves import Move, Moves
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._game.state import GameState
from .._game.steps import UndoStep
from .._solver.solve import search, verdict_on
from .._solver.winning_lines import steps_of_line, steps_of_win
from .solutions import SolutionCache, solutions_of

# Most positions are decided by the first search. Only those near the loss get the second.
_QUICK_NODES, _LONG_NODES = 200_000, 2_500_000


class LastWinnable(NamedTuple):
    """The last position of a game that is known to be winnable."""

    position: Position
    undos: int
    """How many undo steps back it lies."""
    mistake: Moves
    """What was played next, automatic moves too."""
    proven: bool
    """Whether the position after that is proven lost, and not just undecided."""


class LosingStep:
    """Every position before a winnable one is winnable, so the search can bisect.

    Attributes
    ----------
    last_won, first_lost
        The last of the steps that is known to be winnable, or -1; and the first that is known to
        be lost, or their number.
    """

    def __init__(self, steps: Sequence[UndoStep], mode: Autoplay, solutions: SolutionCache) -> None:
        self._situations = [step.situation(mode) for step in steps]
        self.last_won, self.first_lost = -1, len(steps)
        for at, now in enumerate(self._situations):
            verdict = solutions.known(now)
            if verdict == "winnable":
                self.last_won, self.first_lost = at, len(steps)
            elif verdict == "lost":
                self.first_lost = min(self.first_lost, at)

    @property
    def index(self) -> int | None:
        """Of the step that is proven to have lost a winnable game."""
        is_proven = 0 < self.first_lost == self.last_won + 1 < len(self._situations)
        return self.first_lost if is_proven else None

    def narrow(
        self, judge: Callable[[Situation], Verdict], most: float = math.inf
    ) -> Iterator[None]:
        """Until nothing is left to try, or the `most` have stayed undecided."""
        undecided: list[int] = []
        while len(undecided) < most and (index := self._next_to_try(undecided)) is not None:
            verdict = judge(self._situations[index])
            if verdict == "winnable":
                self.last_won = index
            elif verdict == "lost":
                self.first_lost = index
            else:
                undecided.append(index)
            yield

    def find(self, long_looks: int) -> Iterator[None]:
        """By nodes, so that the answer is the same on a busy machine."""
        yield from self.narrow(partial(verdict_on, nodes=_QUICK_NODES))
        yield from self.narrow(partial(verdict_on, nodes=_LONG_NODES), long_looks)

    def _next_to_try(self, undecided: list[int]) -> int | None:
        """The end first; then the middle of the open range, on either side of what is undecided."""
        low, high = self.last_won, self.first_lost
        tried = sorted(index for index in undecided if low < index < high)
        if low + 1 < high == len(self._situations) and high - 1 not in tried:
            return high - 1
        gaps = [(low, tried[0]), (tried[-1], high)] if tried else [(low, high)]
        return next(((a + b) // 2 for a, b in gaps if b - a > 1), None)


def last_winnable(game: GameState, seconds: float) -> LastWinnable | None:
    steps, solutions = game.steps_so_far(), solutions_of(game)
    found = LosingStep(steps, "off", solutions)
    for _ in found.narrow(partial(solutions.verdict, seconds=seconds)):
        pass
    if (at := found.last_won) < 0:
        return None
    mistake = Moves(move for step in steps[at + 1 : at + 2] for move in step.moves)
    return LastWinnable(steps[at].position, len(steps) - 1 - at, mistake, bool(found.index))


def winning_step(
    now: Situation, needs_autoplay_off: bool, solutions: SolutionCache
) -> tuple[Sequence[Move], list[Move]]:
    """The first step of a win that `LosingStep` found, and all the moves that follow it."""
    asked = Situation(now.position) if needs_autoplay_off else now
    finding, _ = search(asked, nodes=_LONG_NODES, shorten=False)
    if finding is None:
        return solutions.next_moves(asked), []
    steps = list(steps_of_win(asked, finding.log))
    if needs_autoplay_off:
        steps = list(steps_of_line(now, chain.from_iterable(steps)))
    line: list[Move] = []
    for step in steps:
        automatic, now = now.played(*step)
        line += [*step, *automatic]
    return steps[0], line[len(steps[0]) :]
