"""Wins as a player follows them: step by step, under a mode of automatic play."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from .._engine.autoplay import NONE_HELD, Held, held_after, next_automatic_move, settle
from .._engine.moves import Move, Moves
from .._engine.position import Position
from .._engine.referee import legal_move
from .._engine.rules import Autoplay


class Situation(NamedTuple):
    position: Position
    held: Held
    mode: Autoplay

    @classmethod
    def of(cls, position: Position, held: Held, mode: Autoplay) -> "Situation":
        return cls(position, NONE_HELD if mode == "off" else held, mode)

    def after(self, move: Move) -> "Situation":
        position = self.position._after(legal_move(self.position, move))
        return self.of(position, held_after(self.held, move), self.mode)

    def settled(self) -> "Situation":
        return self._replace(position=settle(self.position, self.mode, self.held).position)


# What to play, as one sequence, in each situation on the way to a win.
Plan = dict[Situation, tuple[Move, ...]]


def plan_of(start: Situation, steps: Iterable[list[Move]]) -> Plan:
    """Replay the steps. Situations part-way through the draws count, for those who click."""
    plan, now = {}, start
    for step in steps:
        for index, move in enumerate(step):
            plan[now] = tuple(step[index:])
            now = now.after(move)
        now = now.settled()
    if not now.position.is_won:
        raise RuntimeError(f"the plan does not win; please report:\n{start.position.to_text()}")
    return plan


def steps_of_line(start: Situation, line: Iterable[Move]) -> Iterator[list[Move]]:
    """Cut a plain line after each card move at which automatic play would do nothing."""
    step, now = [], start
    for move in line:
        step.append(move)
        now = now.after(move)
        if move.card and (
            now.mode == "off" or not next_automatic_move(now.position, now.mode, now.held)
        ):
            yield step
            step = []


def steps_of_log(start: Situation, log: list[list[int]]) -> Iterator[list[Move]]:
    """The player's part of a win that the kernel found under automatic play."""
    from .lines import moves_for, plays_of

    now = start.settled()
    if due := next_automatic_move(start.position, start.mode, start.held):
        yield [due]  # after an undo, automatic play waits for the next move
    for play in plays_of(log):
        if not play.forced:
            step = moves_for(now.position, play)
            for move in step:
                now = now.after(move)
            now = now.settled()
            yield step


def line_as_played(start: Situation, log: list[list[int]]) -> Moves:
    """The same win a move at a time, each followed by the automatic moves that the engine makes."""
    now, line = start, Moves()
    for move in chain([None], *steps_of_log(start.settled(), log)):
        if move:
            line.append(move)
            now = now.after(move)
        automatic, position = settle(now.position, now.mode, now.held)
        line.extend(automatic)
        now = now._replace(position=position)
    if not now.position.is_won:
        raise RuntimeError(f"the line does not win; please report:\n{start.position.to_text()}")
    return line
