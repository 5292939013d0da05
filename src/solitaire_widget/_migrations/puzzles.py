"""A puzzle that was pickled as a pair."""

from .._engine import puzzle
from .._engine.position import Position


class Puzzle:
    def __new__(cls, position: Position, notes: str) -> puzzle.Puzzle:  # type: ignore[misc]
        return puzzle.Puzzle(position, notes)
