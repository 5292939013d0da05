"""Find the step that lost a game, with every card known.

The searches are bounded by nodes, so the answer is the same on a busy machine.
"""

from collections.abc import Iterator, Sequence

from .._engine.autoplay import settle
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._game.steps import UndoStep
from .._solver.solve import result_of, search
from .._solver.winning_lines import steps_of_line, steps_of_log
from .solutions import SolutionCache

# Most positions are decided by the first search. Only those near the loss get the second.
_QUICK_NODES, _LONG_NODES = 200_000, 2_500_000


class LosingStep:
    """Every position before a winnable one is winnable, so the search can bisect.

    Attributes
    ----------
    last_won, first_lost
        The last of the steps that is known to be winnable, or -1; and the first that is known to
        be lost, or their number.
    """

    def __init__(
        self, steps: Sequence[UndoStep], mode: Autoplay, solutions: SolutionCache, long_looks: int
    ) -> None:
        self._situations = [Situation.of(step.position, step.held, mode) for step in steps]
        self._solutions, self._long_looks = solutions, long_looks
        self.last_won, self.first_lost = -1, len(steps)
        self._nodes: dict[int, int] = {}

    @property
    def index(self) -> int | None:
        """Of the step that is proven to have lost a winnable game."""
        is_proven = 0 < self.first_lost == self.last_won + 1 < len(self._situations)
        return self.first_lost if is_proven else None

    def find(self) -> Iterator[None]:
        for at, now in enumerate(self._situations):
            verdict = self._solutions.known_as_set(now)
            if verdict == "winnable":
                self.last_won, self.first_lost = at, len(self._situations)
            elif verdict == "lost":
                self.first_lost = min(self.first_lost, at)
        while (index := self._next_to_try(_QUICK_NODES)) is not None:
            self._try(index, _QUICK_NODES)
            yield
        undecided = 0
        while (
            undecided < self._long_looks and (index := self._next_to_try(_LONG_NODES)) is not None
        ):
            undecided += not self._try(index, _LONG_NODES)
            yield

    def _next_to_try(self, nodes: int) -> int | None:
        """The end first; then the middle of the open range, on either side of what is undecided."""
        low, high = self.last_won, self.first_lost
        tried = [i for i in range(low + 1, high) if self._nodes.get(i, 0) >= nodes]
        if low + 1 < high == len(self._situations) and high - 1 not in tried:
            return high - 1
        gaps = [(low, tried[0]), (tried[-1], high)] if tried else [(low, high)]
        return next(((a + b) // 2 for a, b in gaps if b - a > 1), None)

    def _try(self, index: int, nodes: int) -> bool:
        self._nodes[index] = nodes
        verdict = verdict_on(self._situations[index], nodes)
        if verdict == "winnable":
            self.last_won = index
        elif verdict == "lost":
            self.first_lost = index
        return verdict != "unknown"


def verdict_on(now: Situation, nodes: int) -> Verdict:
    finding, _ = search(now.position, nodes=nodes, mode=now.mode, held=now.held, shorten=False)
    return finding.verdict if finding else "unknown"


def winning_step(
    now: Situation, needs_autoplay_off: bool, solutions: SolutionCache
) -> tuple[Sequence[Move], list[Move]]:
    """The first step of a win that `LosingStep` found, and all the moves that follow it."""
    asked = Situation.of(now.position, now.held, "off") if needs_autoplay_off else now
    position, held, mode = asked
    finding, _ = search(position, nodes=_LONG_NODES, mode=mode, held=held, shorten=False)
    if finding is None:
        return solutions.next_moves(asked), []
    if mode == "off":
        steps = list(steps_of_line(now, result_of(position, finding, 0).moves))
    else:
        steps = list(steps_of_log(now, finding.log))
    line: list[Move] = []
    for step in steps:
        now = now.moved(*step)
        line += [*step, *settle(now.position, now.mode, now.held).moves]
        now = now.settled()
    return steps[0], line[len(steps[0]) :]
