"""A position, with all that decides what automatic play does next."""

from typing import NamedTuple

from .autoplay import NONE_HELD, Held, held_after, next_automatic_move, settle
from .moves import Move
from .policies import Autoplay
from .position import Position
from .referee import legal_move


class Situation(NamedTuple):
    position: Position
    held: Held
    mode: Autoplay

    @classmethod
    def of(cls, position: Position, held: Held, mode: Autoplay) -> "Situation":
        """For use as a key: with automatic play off, held cards make no difference."""
        return cls(position, NONE_HELD if mode == "off" else held, mode)

    def after(self, move: Move) -> "Situation":
        """The move is checked, and the result can be used as a key."""
        return self.of(*self.moved(legal_move(self.position, move)))

    def moved(self, *moves: Move) -> "Situation":
        """After moves that are known to be legal, and before automatic play."""
        position, held, mode = self
        for move in moves:
            position, held = position._after(move), held_after(held, move)
        return Situation(position, held, mode)

    def settled(self) -> "Situation":
        return Situation(settle(self.position, self.mode, self.held).position, self.held, self.mode)

    def due_move(self) -> Move | None:
        """What automatic play would do next."""
        position, held, mode = self
        return None if mode == "off" else next_automatic_move(position, mode, held)
