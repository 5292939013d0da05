"""Find the step that lost a game, with every card known."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .._engine.moves import Moves
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._game.state import GameState
from .._game.steps import UndoStep
from .._planner.headway import ENDGAME_NODES
from .._solver.solve import verdict_on
from .coach import coach_of
from .solutions import Solutions

# Most positions are decided by the first search. Only those near the loss get the second.
_QUICK_NODES, LONG_NODES, _LONG_LOOKS = 200_000, ENDGAME_NODES, 3


class LastWinnable(NamedTuple):
    """The last position of a game that is known to be winnable."""

    position: Position
    """The position itself."""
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

    def __init__(self, steps: Sequence[UndoStep], mode: Autoplay, solutions: Solutions) -> None:
        self.steps = steps
        self.situations, self.solutions = [step.situation(mode) for step in steps], solutions
        self.last_won, self.first_lost = -1, len(steps)
        self._recall()

    def _recall(self) -> None:
        for at, now in enumerate(self.situations):
            verdict = self.solutions.known(now) if at > self.last_won else "unknown"
            if verdict == "winnable":
                self.last_won = at
                self.first_lost = self.first_lost if at < self.first_lost else len(self.situations)
            elif verdict == "lost":
                self.first_lost = min(self.first_lost, at)

    @property
    def index(self) -> int | None:
        """Of the step that is proven to have lost a winnable game."""
        is_proven = 0 < self.first_lost == self.last_won + 1 < len(self.situations)
        return self.first_lost if is_proven else None

    def narrow(
        self, judge: Callable[[Situation], Verdict], most: float = math.inf
    ) -> Iterator[None]:
        """Until nothing is left to try, or the `most` have stayed undecided."""
        undecided: list[int] = []
        while len(undecided) < most and (index := self._next_to_try(undecided)) is not None:
            verdict = judge(self.situations[index])
            if verdict == "winnable":
                self.last_won = index
            elif verdict == "lost":
                self.first_lost = index
            else:
                undecided.append(index)
            yield

    def find(self) -> Iterator[None]:
        """By nodes, so that the answer is the same on a busy machine. The last win is kept."""
        yield from self.narrow(partial(verdict_on, nodes=_QUICK_NODES))
        yield from self.narrow(partial(verdict_on, nodes=LONG_NODES), _LONG_LOOKS)
        if 0 <= self.last_won < len(self.situations) - 1:
            self.solutions.verdict(self.situations[self.last_won], nodes=LONG_NODES)
            self._recall()  # the player may have gone on along that win

    def _next_to_try(self, undecided: list[int]) -> int | None:
        """The end first; then the middle of the open range, on either side of what is undecided."""
        low, high = self.last_won, self.first_lost
        tried = sorted(index for index in undecided if low < index < high)
        if low + 1 < high == len(self.situations) and high - 1 not in tried:
            return high - 1
        gaps = [(low, tried[0]), (tried[-1], high)] if tried else [(low, high)]
        return next(((a + b) // 2 for a, b in gaps if b - a > 1), None)


def last_winnable(game: GameState, seconds: float) -> LastWinnable | None:
    steps, solutions = game.steps_so_far(), coach_of(game).solutions
    found = LosingStep(steps, game.autoplay, solutions)
    for _ in found.narrow(partial(solutions.verdict, seconds=seconds)):
        pass
    if (at := found.last_won) < 0:
        return None
    mistake = Moves(move for step in steps[at + 1 : at + 2] for move in step.moves)
    return LastWinnable(steps[at].position, len(steps) - 1 - at, mistake, bool(found.index))
