"""What the solver has found out about one game, with every card known."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from .._engine.moves import Move, Moves
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._lock import locked
from .._solver.solve import never, search
from .._solver.winning_lines import check_won, steps_of_line, steps_of_win

Cancelled = Callable[[], bool]
# "by hand": a win is known, but only with automatic play off.
Standing = Verdict | Literal["by hand"]
_MOST_REMEMBERED = 20_000


class Way(NamedTuple):
    step: tuple[Move, ...]
    moves_to_win: int  # at most; automatic ones too


Ways = dict[Situation, Way]


def ways_of(start: Situation, steps: Iterable[list[Move]]) -> Ways:
    """For each situation along a win, from the last to the first."""
    now, passed, played = start, [], 0
    for step in steps:
        for index, move in enumerate(step):  # part-way through the draws too, for those who click
            passed.append((now, tuple(step[index:]), played + index))
            now = now.checked(move)
        automatic, now = now.played()
        played += len(step) + len(automatic)
    check_won(start.position, now.position)
    ways = Ways()
    for at, rest, before in reversed(passed):
        ways.setdefault(at, Way(rest, played - before))
    return ways


def line_after(
    now: Situation, moves: Sequence[Move], plan: Callable[[Situation], Sequence[Move] | None]
) -> Iterator[Move]:
    """What follows these moves, automatic ones too, for as long as the plan has an answer."""
    while True:
        automatic, now = now.played(*moves)
        moves = plan(now) or ()
        yield from (*automatic, *moves)
        if not moves:
            return


class Solutions:
    """Safe to use from a thread: it never reads the game, only what it is given.

    A way to win gives place only to a shorter one, so following them can't loop.
    """

    def __init__(self) -> None:
        self._ways = Ways()
        self._ways_by_hand = Ways()  # their steps run on until automatic play can do no harm
        self._lost: set[Situation] = set()

    def known(self, now: Situation) -> Verdict:
        if now.position.is_won or now in self._ways:
            return "winnable"
        return "lost" if now in self._lost or now.by_hand() in self._lost else "unknown"

    def verdict(
        self,
        now: Situation,
        seconds: float = math.inf,
        cancelled: Cancelled = never,
        nodes: int | None = None,
    ) -> Verdict:
        if self.known(now) == "unknown":
            finding, _ = search(now, seconds=seconds, nodes=nodes, cancelled=cancelled)
            if finding and finding.verdict == "winnable":
                self.learn(ways_of(now, steps_of_win(now, finding.log)))
            elif finding:
                self._lost.add(now)
        return self.known(now)

    def known_standing(self, now: Situation) -> Standing:
        verdict = self.known(now)
        needs_off = verdict != "winnable" and self.known(now.by_hand()) == "winnable"
        return "by hand" if needs_off else verdict

    def standing(
        self,
        now: Situation,
        seconds: float = math.inf,
        cancelled: Cancelled = never,
        nodes: int | None = None,
    ) -> Standing:
        """The limits are for each of two searches: as the game is set, then by hand."""
        if self.verdict(now, seconds, cancelled, nodes) != "winnable" and now.mode != "off":
            self.verdict(now.by_hand(), seconds, cancelled, nodes)
        return self.known_standing(now)

    def learn(self, ways: Ways) -> None:
        self._adopt(self._ways, ways)

    def way(self, now: Situation) -> Way | None:
        return self._ways.get(now)

    def step(self, now: Situation) -> tuple[Move, ...]:
        """The start of the win that is known, if one is."""
        return way.step if (way := self.way(now)) else ()

    def line(self, now: Situation) -> Moves:
        """All of that win, with its automatic moves."""
        return Moves([*self.step(now), *line_after(now, self.step(now), self.step)])

    def has_begun_by_hand(self, now: Situation) -> bool:
        return now in self._ways_by_hand

    def step_by_hand(self, now: Situation) -> tuple[Move, ...]:
        """The start of a win that is known only by hand, or that has been begun so."""
        if now not in self._ways_by_hand and self.known_standing(now) == "by hand":
            line = self.line(now.by_hand())
            self._adopt(self._ways_by_hand, ways_of(now, steps_of_line(now, line)))
        return way.step if (way := self._ways_by_hand.get(now)) else ()

    @locked  # a hint and the badge may finish together
    def _adopt(self, ways: Ways, new: Ways) -> None:
        if len(ways) > _MOST_REMEMBERED:
            ways.clear()
        # From the win backwards, so that a reader never meets a way that breaks off.
        for now, way in new.items():
            if now not in ways or way.moves_to_win < ways[now].moves_to_win:
                ways[now] = way
