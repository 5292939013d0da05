"""What the planner chooses between: ways to turn up the next card."""

from itertools import chain
from typing import NamedTuple

from .._engine.moves import Move
from .._engine.position import Position
from .lines import Play, player_steps
from .situation import Situation


class Opening(NamedTuple):
    """Moves that end by turning up a card. All but the last do the same whatever is hidden."""

    moves: list[Move]
    before_last: Situation
    end: Position

    @property
    def shape(self) -> object:
        """Openings of one shape are too alike to try both, unless their talons are known."""
        return tuple(map(len, self.end._piles)), self.end._homes, len(self.end._talon)


def opening_of(start: Situation, log: list[Play]) -> Opening | None:
    hidden, before, moves = start.position._unseen_count(), start, []
    for move, now in chain.from_iterable(player_steps(start, log)):
        moves.append(move)
        if now.position._unseen_count() < hidden:
            return Opening(moves, before, now.position)
        before = now
    return None
