"""Measures that a plan must lower, so that planning again can't loop."""

from collections.abc import Iterable, Sequence

from .._engine.board import parts_of, unseen_count
from .._engine.effect import misplaced_count
from .._engine.moves import Move, Moves
from .._engine.position import Position
from .._engine.situation import Situation

ENDGAME_NODES = 3_000_000  # with nothing hidden, the planner looks this far for a verdict
_SITUATIONS_FOR_A_PROOF = 1200


def work_left(position: Position) -> tuple[int, ...]:
    """Every plan lowers this, compared from the left."""
    parts = parts_of(position)
    passes = () if parts.rules.unlimited_passes else (-parts.pass_number, -parts.drawn)
    return unseen_count(position), len(parts.talon), *passes, -position.cards_home


def disorder(position: Position) -> tuple[int, ...]:
    """A finer measure, which every plan lowers too, and so do most single steps."""
    *unplayed, home = work_left(position)
    parts = parts_of(position)
    return *unplayed, misplaced_count(position), home, len(parts.cells), sum(map(bool, parts.piles))


def until_less_disorder(now: Situation, step: Sequence[Move], line: Iterable[Move]) -> Moves:
    """A step, and as much as that takes of the line after it, which lists automatic moves."""
    before, moves = disorder(now.position), Moves(step)
    now = now.moved(*step)
    for move in line:
        if disorder(now.after().position) < before:
            break
        moves.append(move)
        now = now.moved(move)
    return moves


def nearest_headway(start: Situation, most: int) -> Sequence[Move] | None:
    """The fewest moves that lower `work_left`, if any do. None after so many situations."""
    before, seen = work_left(start.position), {start}
    waiting: list[tuple[Situation, tuple[Move, ...]]] = [(start, ())]
    for now, line in waiting:
        if len(seen) > most:
            return None
        for move in now.position.legal_moves():
            after = now.after(move)
            if work_left(after.position) < before:
                return (*line, move)
            if after not in seen:
                seen.add(after)
                waiting.append((after, (*line, move)))
    return ()


def has_no_way_on(now: Situation) -> bool:
    """Whether that is proven. No hidden card affects it."""
    return now.position.is_dead_end or nearest_headway(now, _SITUATIONS_FOR_A_PROOF) == ()
