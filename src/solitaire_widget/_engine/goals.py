"""What a puzzle asks for, and the shortest way there. The search needs no Numba."""

from functools import lru_cache
from typing import Literal

from .board import after_legal, face_down_count, top_run
from .cards import DOWN
from .effect import Effect
from .moves import HOME, Move, Moves
from .policies import Runs, gathers_suits
from .position import Position

Goal = Literal["turn-up", "empty-pile", "win"]
NEVER = 10_000
_WORK_OF_LISTING = 2  # making a position is 1


class OutOfWorkError(Exception):
    """A search has done all the work that it was allowed."""


@lru_cache(maxsize=1 << 14)
def _lifts(pile: bytes, manner: Runs) -> tuple[int, int]:
    """The fewest moves off a pile that turn a card up, and that empty it: one for each run."""
    if not (rest := pile[: -len(top_run(pile, manner))]):
        return NEVER, bool(pile)
    if rest[-1] >= DOWN:
        return 1, 1 + _lifts(rest[:-1] + bytes([rest[-1] - DOWN]), manner)[1]
    to_turn, to_empty = _lifts(rest, manner)
    return to_turn + 1, to_empty + 1


def distinct_moves(position: Position) -> list[Move]:
    """The first empty pile stands for them all."""
    piles = position._piles
    if piles.count(b"") < 2:
        return position.legal_moves()
    first = piles.index(b"")
    return [move for move in position.legal_moves() if move._to <= first or piles[move._to]]


class GoalSearch:
    """Every move counts as one, a draw too, and no card goes home by itself.

    With `in_sight`, it never draws, and turns no card up on the way to the goal.
    """

    def __init__(self, start: Position, goal: Goal, work: int, *, in_sight: bool = False) -> None:
        self._goal, self._in_sight, self._runs = goal, in_sight, start.rules.runs
        self._face_down, self._empty = face_down_count(start), start._piles.count(b"")
        self._failed: dict[Position, int] = {}  # with the most moves that were not enough
        self.work_left = work

    def at_least(self, position: Position) -> int:
        """The moves that are needed for certain: 0 at the goal, and only there."""
        return self._estimate(position)[0]

    def within(self, position: Position, moves: int) -> Moves | None:
        """Some line of at most so many moves."""
        needed, lifts = self._estimate(position)
        if not 0 < needed <= moves:
            return None if needed or moves < 0 else Moves()
        if self._failed.get(position, 0) >= moves:
            return None
        if self.work_left < 0:
            raise OutOfWorkError
        self.work_left -= _WORK_OF_LISTING
        for move in distinct_moves(position):
            if needed == moves and not self._gains(move, lifts, needed):
                continue
            if self._in_sight and not self._stays_in_sight(position, move):
                continue
            self.work_left -= 1
            if (rest := self.within(after_legal(position, move), moves - 1)) is not None:
                return Moves([move, *rest])
        self._failed[position] = moves
        return None

    def shortest(self, position: Position, most: int) -> Moves | None:
        lines = (self.within(position, n) for n in range(self.at_least(position), most + 1))
        return next((line for line in lines if line is not None), None)

    def _estimate(self, position: Position) -> tuple[int, list[int]]:
        """With the moves that each pile would take."""
        if self._goal == "win":
            rules = position._rules
            at_a_time = rules.ranks if gathers_suits(rules) else 1
            return (rules.cards - position.cards_home) // at_a_time, []
        if self._goal == "turn-up":
            lifts = [_lifts(pile, self._runs)[0] for pile in position._piles]
            return min(lifts) * (face_down_count(position) == self._face_down), lifts
        lifts = [_lifts(pile, self._runs)[1] for pile in position._piles]
        return sorted([*lifts, NEVER])[self._empty], lifts

    def _gains(self, move: Move, lifts: list[int], needed: int) -> bool:
        """Whether a move could bring the estimate down."""
        if self._goal == "win":
            return move._to == HOME
        return move._from >= 0 and lifts[move._from] <= needed

    def _stays_in_sight(self, position: Position, move: Move) -> bool:
        return bool(move._code) and (self._goal == "turn-up" or not Effect(position, move).turns_up)
