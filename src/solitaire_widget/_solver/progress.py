"""Playing on where no win is known, in steps that can't be repeated for ever."""

from collections.abc import Sequence

from .._engine.moves import Move
from .._engine.position import Position
from .kernel_searches import Budget, narrow_beam
from .lines import player_steps
from .situation import Situation

_WIDTH = 100
# The line ends in a loss, so only its start is played. The next search then has less to cover.
_SHARE_PLAYED = 1 / 3
_MOST_SITUATIONS = 20_000


def work_left(position: Position) -> tuple[int, ...]:
    """Every plan lowers this, compared from the left, so planning again can't loop."""
    passes = () if position._rules.unlimited_passes else (-position._pass, -position._drawn)
    return position._unseen_count(), len(position._talon), *passes, -position.cards_home


def _promising(start: Situation) -> list[Move]:
    """The start of a beam's best line. It stops at a card that turns up, which is only a guess."""
    beam = narrow_beam(start, Budget(), _WIDTH)
    steps = list(player_steps(start, beam.log()))
    before, moves = work_left(start.position), []
    for count, step in enumerate(steps, 1):
        for move, now in step:
            moves.append(move)
            if now.position._unseen_count() < start.position._unseen_count():
                return moves
        is_enough = not beam.has_won and count >= _SHARE_PLAYED * len(steps)
        if now.position.is_won or (is_enough and work_left(now.position) < before):
            return moves
    return []


def _nearest(start: Situation) -> Sequence[Move]:
    """The fewest moves that make any progress."""
    before, seen = work_left(start.position), {start}
    waiting: list[tuple[Situation, tuple[Move, ...]]] = [(start, ())]
    for now, line in waiting:
        if len(seen) > _MOST_SITUATIONS:
            break
        for move in now.position.legal_moves():
            after = Situation.of(*now.moved(move).settled())
            if work_left(after.position) < before:
                return (*line, move)
            if after not in seen:
                seen.add(after)
                waiting.append((after, (*line, move)))
    return ()


def progress(now: Situation) -> Sequence[Move]:
    """Moves that lower `work_left`; none at a dead end."""
    if now.position.is_dead_end:
        return ()
    return _promising(now) or _nearest(now)
