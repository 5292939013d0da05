"""A game's history, one undo step at a time."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from .._engine.autoplay import NONE_HELD, Held, held_after, settle
from .._engine.errors import SolitaireError
from .._engine.facts import after_legal
from .._engine.moves import Move
from .._engine.places import goes_home
from .._engine.position import Position
from .._engine.referee import legal_move
from .._engine.rules import Autoplay


class UndoStep(NamedTuple):
    """The player's moves, the automatic ones that they set off, and where they led."""

    played: tuple[Move, ...]
    automatic: tuple[Move, ...]
    position: Position
    held: Held
    moves_so_far: int

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.played + self.automatic


Step = UndoStep  # its name in the first release's pickles


def bare_start(position: Position) -> UndoStep:
    return UndoStep((), (), position, NONE_HELD, 0)


def empty_step(before: UndoStep) -> UndoStep:
    return UndoStep((), (), *before[2:])


def step_after(before: UndoStep, given: object) -> UndoStep:
    move = legal_move(before.position, given)
    position = after_legal(before.position, move)
    fields = (move,), (), position, held_after(before.held, move), before.moves_so_far + 1
    return tuple.__new__(UndoStep, fields)  # as UndoStep(*fields) does, in half the time


def settled(step: UndoStep, mode: Autoplay) -> UndoStep:
    if mode == "off":
        return step
    moves, position = settle(step.position, mode, step.held)
    count = step.moves_so_far + len(moves)
    return UndoStep(step.played, step.automatic + moves, position, step.held, count)


def steps_after(before: UndoStep, moves: Sequence[object], mode: Autoplay) -> list[UndoStep]:
    """A step for each move as written, with automatic play after the last."""
    if len(moves) == 1:
        return [settled(step_after(before, moves[0]), mode)]
    steps: list[UndoStep] = []
    for move in moves:
        try:
            before = step_after(before, move)
        except SolitaireError as error:
            raise type(error)(f"move {len(steps) + 1} of {len(moves)}: {error}") from None
        steps.append(before)
    if steps:
        steps[-1] = settled(before, mode)
    return steps


def joined(steps: list[UndoStep]) -> UndoStep:
    """One undo step from several, of which only the last has automatic moves."""
    return steps[-1]._replace(played=tuple(move for step in steps for move in step.played))


def with_only_home_automatic(step: UndoStep) -> UndoStep:
    """The same moves, of which only the last ones that go home count as automatic."""
    if not step.automatic:
        return step
    split = len(step.moves) - len(list(takewhile(goes_home, reversed(step.automatic))))
    return step._replace(played=step.moves[:split], automatic=step.moves[split:])


def replayed(before: UndoStep, played: tuple[Move, ...], automatic: tuple[Move, ...]) -> UndoStep:
    """The step that these moves make. They are known to be legal."""
    position, held = before.position, before.held
    for move in played + automatic:
        position, held = after_legal(position, move), held_after(held, move)
    count = before.moves_so_far + len(played) + len(automatic)
    return UndoStep(played, automatic, position, held, count)
