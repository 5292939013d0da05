"""A game's history, one undo step at a time."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from .._engine.autoplay import NONE_HELD, Held, held_after, settle
from .._engine.board import after_legal, parts_of
from .._engine.moves import HOME, REDEAL, Move, Moves, ShortForm, card_code, in_turn, read_move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.referee import legal_move
from .._engine.situation import Situation
from .._engine.stock import SeenCard, seen_cards

T = TypeVar("T")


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

    def situation(self, mode: Autoplay) -> Situation:
        return Situation(self.position, mode, NONE_HELD if mode == "off" else self.held)


def bare_start(position: Position) -> UndoStep:
    return UndoStep((), (), position, NONE_HELD, 0)


def empty_step(before: UndoStep) -> UndoStep:
    return UndoStep((), (), *before[2:])


def step_after(before: UndoStep, given: object) -> UndoStep:
    move = legal_move(before.position, given)
    position = after_legal(before.position, move)
    held = held_after(before.held, move, before.position)
    fields = (move,), (), position, held, before.moves_so_far + 1
    return tuple.__new__(UndoStep, fields)  # as UndoStep(*fields) does, in half the time


def settled(step: UndoStep, mode: Autoplay) -> UndoStep:
    if mode == "off":
        return step
    moves, position = settle(step.position, mode, step.held)
    count = step.moves_so_far + len(moves)
    return UndoStep(step.played, step.automatic + moves, position, step.held, count)


def steps_after(before: UndoStep, moves: Sequence[str], mode: Autoplay) -> list[UndoStep]:
    """A step for each move as written, with automatic play after the last."""
    if len(moves) == 1:
        return [settled(step_after(before, moves[0]), mode)]
    steps = in_turn(step_after, before, moves)[1:]
    if steps:
        steps[-1] = settled(steps[-1], mode)
    return steps


def taken_automatically(steps: list[UndoStep], given: str) -> Move | None:
    """The automatic move in these steps that took the card which a move now needs."""
    if given in steps[-1].position.legal_moves():
        return None
    wanted = read_move(given)
    if isinstance(wanted, Move):
        wanted = ShortForm(card_code(wanted), None, HOME)
    made = (move for step in reversed(steps) for move in step.automatic)
    return next(filter(wanted.fits, made), None)


def joined(steps: list[UndoStep]) -> UndoStep:
    """One undo step from several. Only the last one's automatic moves are still told apart."""
    earlier = tuple(move for step in steps[:-1] for move in step.moves)
    return steps[-1]._replace(played=earlier + steps[-1].played)


def steps_by_hand(before: UndoStep, moves: Sequence[str], mode: Autoplay) -> list[UndoStep]:
    """A step for each move, with automatic play after every one."""
    return in_turn(lambda step, move: settled(step_after(step, move), mode), before, moves)[1:]


def seen_after(step: UndoStep, mode: Autoplay) -> list[SeenCard]:
    return seen_cards(step.position.view(), mode, step.held)


def steps_to_seen_card(
    now: UndoStep, place: int, route: Moves | None, mode: Autoplay
) -> tuple[list[UndoStep], bool]:
    """Draws as by hand, and whether they got there: an unseen card may go home and shift them."""
    steps: list[UndoStep] = []
    passes = math.inf if now.position.rules.unlimited_passes else (route or Moves()).count(REDEAL)
    while route:
        passes -= route[0] is REDEAL
        steps.append(now := settled(step_after(now, route.pop(0)), mode))
        under = parts_of(now.position).drawn
        taken = sum(move.source == "w" for move in now.automatic)
        if under <= place < under + taken:
            break  # it came to the top, and went home
        place -= taken * (place >= under)
        if now.automatic or under == len(parts_of(now.position).talon):
            route = seen_after(now, mode)[place].moves
            if route is None or route.count(REDEAL) > passes:
                return steps, False
    return steps, True


class Outline(NamedTuple):
    """A tree as flat lists, which can be written, read and copied without recursion.

    Nodes are numbered from the root, parents first and the main line first.
    """

    steps: list[UndoStep]
    parents: list[int]
    notes: dict[int, str]
    last_played: set[int]
    """The nodes that redo goes to, where that is not the first child."""
    at: int
    shown: frozenset[int] = frozenset()
    """The nodes that only a bot or a replay has played."""

    @classmethod
    def of_line(cls, steps: list[UndoStep], at: int = 0) -> "Outline":
        return cls(steps, list(range(-1, len(steps) - 1)), {}, set(), at)

    @property
    def lines_and_notes(self) -> object:
        return [step.moves for step in self.steps], self.parents, self.notes

    @property
    def is_plain(self) -> bool:
        """Whether it is one line with no notes."""
        return not self.notes and len(set(self.parents)) == len(self.parents)


def gathered(notes: Iterable[tuple[T, str]]) -> dict[T, str]:
    """The different notes at one place become paragraphs of one."""
    by_place: dict[T, dict[str, None]] = {}
    for place, note in notes:
        if note:
            by_place.setdefault(place, {})[note] = None
    return {place: "\n\n".join(texts) for place, texts in by_place.items()}
