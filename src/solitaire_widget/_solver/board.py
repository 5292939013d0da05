"""A position as the planner plays on it: automatic play runs after every move."""

from collections.abc import Iterator
from typing import NamedTuple

from .._engine.autoplay import Held, held_after, settle
from .._engine.moves import Move
from .._engine.position import Position
from .._engine.rules import Autoplay
from .lines import moves_for, plays_of


class Opening(NamedTuple):
    """Moves that end by turning up a card. All but the last do the same whatever is hidden."""

    moves: list[Move]
    before_last: "Board"
    end: Position

    @property
    def shape(self) -> object:
        """Openings of one shape are too alike to try both, unless their talons are known."""
        return tuple(map(len, self.end._piles)), self.end._homes, len(self.end._talon)


class Board(NamedTuple):
    position: Position
    mode: Autoplay
    held: Held

    def after(self, move: Move) -> "Board":
        held = held_after(self.held, move)
        return Board(settle(self.position._after(move), self.mode, held).position, self.mode, held)

    def follow(self, log: list[list[int]]) -> "Iterator[tuple[Move, Board]]":
        """The player's moves in a kernel's log, each with where it leads."""
        board = self
        for play in plays_of(log):
            if self.mode == "off" or not play.forced:
                for move in moves_for(board.position, play):
                    board = board.after(move)
                    yield move, board

    def opening(self, log: list[list[int]]) -> Opening | None:
        hidden, before, moves = self.position._unseen_count(), self, []
        for move, board in self.follow(log):
            moves.append(move)
            if board.position._unseen_count() < hidden:
                return Opening(moves, before, board.position)
            before = board
        return None
