"""A position with a goal."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, get_args

from .autoplay import Held
from .board import after_all, unseen_count
from .errors import SolitaireError, one_of, quoted
from .goals import NEVER, Goal, GoalSearch, OutOfWorkError
from .moves import Move, Moves, each_move, in_turn
from .policies import Autoplay
from .position import Position, hides_nothing
from .referee import legal_move
from .text.english import PrintsAnywhere

WORK = 30_000  # a fifth of a second
MOST_SPARE_MOVES = 8  # beyond those that are needed for certain; no search goes further
_TASKS = {"turn-up": "Turn up a card", "empty-pile": "Empty a pile", "win": "Win from here"}
_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905


class Daily(NamedTuple):
    key: str
    day: date
    number: int


class Mistake(NamedTuple):
    """What it takes to judge another try at a step of a game."""

    key: str
    mode: Autoplay
    held: Held
    played: tuple[Move, ...]
    loss: float
    is_by_solver: bool  # and not by win chances
    answer: str


@dataclass(frozen=True, repr=False)
class Puzzle(PrintsAnywhere):
    """A position, and a goal to reach from it. ``Solitaire(puzzle)`` sets it on a table.

    Attributes
    ----------
    position
        Where it starts.
    notes
        Where it comes from, or the point that it makes.
    goal
        ``"turn-up"`` (a face-down card), ``"empty-pile"`` (one more) or ``"win"``.
    solution
        Moves to the goal, with automatic play off. Any line that is no longer is right too.
        If you give none, it is the shortest that the visible cards allow; if a brief search
        finds none, it is empty and there is no limit. For a mistake, it is the better step.
    """

    position: Position
    notes: str = ""
    goal: Goal = "win"
    solution: Moves = field(default_factory=Moves, hash=False)
    _origin: Daily | Mistake | None = field(default=None, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(start := self.position, Position):
            raise SolitaireError(f"a puzzle starts from a Position, not {quoted(start)}")
        if not isinstance(self.notes, str):
            raise SolitaireError(f"a puzzle's notes are text, not {quoted(self.notes)}")
        one_of("goal", self.goal, get_args(Goal))
        search, line = GoalSearch(start, self.goal, WORK), checked_line(start, self.solution or ())
        if search.at_least(start) >= NEVER:
            raise SolitaireError(f"this position leaves no way to {_TASKS[self.goal].lower()}")
        if (
            line
            and search.at_least(after_all(start, line))
            and not isinstance(self._origin, Mistake)
        ):
            raise SolitaireError(f"the solution does not {_TASKS[self.goal].lower()}")
        object.__setattr__(self, "solution", line or _provable_line(search, start))

    def __repr__(self) -> str:
        task = "" if self.goal == "win" and self.notes else task_of(self)
        return f"{self.position!r}\n\n" + f"{task} {self.notes}".strip()


def checked_line(start: Position, moves: str | Iterable[str]) -> Moves:
    words = each_move(moves)
    return Moves(map(legal_move, in_turn(Position.apply, start, words), words))


def _provable_line(search: GoalSearch, start: Position) -> Moves:
    with suppress(OutOfWorkError):
        line = search.shortest(start, search.at_least(start) + MOST_SPARE_MOVES) or Moves()
        if hides_nothing(start) or unseen_count(after_all(start, line[:-1])) == unseen_count(start):
            return line
    return Moves()


def origin_of(puzzle: Puzzle) -> Daily | Mistake | None:
    return puzzle._origin


def task_of(puzzle: Puzzle) -> str:
    if isinstance(puzzle._origin, Mistake):
        return "Win from here: find a better move."
    moves = len(puzzle.solution)
    limit = f" in {_NUMBERS[moves] if moves < len(_NUMBERS) else moves} move{'s' * (moves > 1)}"
    return f"{_TASKS[puzzle.goal]}{limit if moves else ''}."
