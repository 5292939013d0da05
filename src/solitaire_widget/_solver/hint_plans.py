"""Wins as a player follows them: step by step, under a mode of automatic play."""

from collections.abc import Iterable, Iterator
from itertools import chain

from .._engine.autoplay import settle
from .._engine.moves import Move, Moves
from .lines import Play, check_won, player_steps
from .situation import Situation as Situation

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
    check_won(start.position, now.position)
    return plan


def steps_of_line(start: Situation, line: Iterable[Move]) -> Iterator[list[Move]]:
    """Cut a plain line after each card move at which automatic play would do nothing."""
    step, now = [], start
    for move in line:
        step.append(move)
        now = now.after(move)
        if move.card and not now.due_move():
            yield step
            step = []


def steps_of_log(start: Situation, log: list[Play]) -> Iterator[list[Move]]:
    """The player's part of a win that the kernel found under automatic play."""
    if due := start.due_move():
        yield [due]  # after an undo, automatic play waits for the next move
    for step in player_steps(start.settled(), log):
        yield [move for move, _ in step]


def line_as_played(start: Situation, log: list[Play]) -> tuple[Moves, frozenset[int]]:
    """The same win with the automatic moves that the engine makes, and the places of those."""
    now, line, own = start, Moves(), set()
    for move in chain([None], *steps_of_log(start.settled(), log)):
        if move:
            own.add(len(line))
            line.append(move)
            now = now.after(move)
        automatic, position = settle(now.position, now.mode, now.held)
        line.extend(automatic)
        now = now._replace(position=position)
    check_won(start.position, now.position)
    return line, frozenset(range(len(line))) - own
