"""What reviews found, and how the player did at puzzles, on a store's shelves."""

import time
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from .._engine.position import Position
from .._engine.puzzle import Mistake, Puzzle, checked_line, origin_of
from .._game.state import Findings
from .store import Shelves, Store

Result = Literal["solved", "helped", "missed"]

_DAY = 24 * 3600
_AFTER_A_MISS, _FIRST_REST, _GROWTH, _LONGEST_REST = 600, 3 * _DAY, 3, 180 * _DAY


class Totals(NamedTuple):
    """Of a game's latest review."""

    reviewed_at: float
    mistakes: int
    bad_luck: int
    chance_lost: float


class Try(NamedTuple):
    """Tries are only ever added, so those of two kernels need no merging."""

    at: float
    puzzle: str
    result: Result


class _KeptMistake(NamedTuple):
    game: str
    found_at: float
    position: str
    notes: str
    better: Sequence[str]
    played: Sequence[str]
    mode: Any
    held: list[int]
    loss: float
    is_by_solver: bool
    answer: str

    def puzzle(self, key: str) -> Puzzle:
        position = Position.from_text(self.position)
        better, played = checked_line(position, self.better), checked_line(position, self.played)
        mistake = Mistake(key, self.mode, frozenset(self.held), tuple(played), *self[-3:])
        return Puzzle(position, self.notes, "win", better, _origin=mistake)


def shelved_review(game: str, findings: Findings) -> Shelves:
    now, kept = time.time(), {}
    for puzzle in findings.puzzles:
        if isinstance(slip := origin_of(puzzle), Mistake):
            place = game, now, puzzle.position.to_text(), puzzle.notes
            moves = puzzle.solution, slip.played, slip.mode, sorted(slip.held)
            kept[slip.key] = _KeptMistake(*place, *moves, *slip[-3:])._asdict()
    return {"reviews": {game: Totals(now, *findings[1:])._asdict()}, "mistakes": kept}


def shelved_try(puzzle: str, result: Result) -> Shelves:
    now = time.time()
    return {"tries": {f"{now} {result} {puzzle}": Try(now, puzzle, result)._asdict()}}


def review_totals(store: Store) -> dict[str, Totals]:
    return {game: Totals(**totals) for game, totals in store.shelf("reviews").items()}


def all_tries(store: Store) -> list[Try]:
    return sorted(Try(**facts) for facts in store.shelf("tries").values())


def _due_times(tries: Iterable[Try]) -> dict[str, float]:
    """Each solution without help triples the rest, if the last rest was over."""
    due: dict[str, float] = {}
    rests: dict[str, float] = {}
    for at, puzzle, result in tries:
        if result != "solved":
            rests[puzzle], due[puzzle] = 0, at + _AFTER_A_MISS
        elif at >= due.get(puzzle, 0) or not rests[puzzle]:
            rests[puzzle] = min(_GROWTH * rests.get(puzzle, 0), _LONGEST_REST) or _FIRST_REST
            due[puzzle] = at + rests[puzzle]
    return due


def own_puzzles(store: Store, due_by: float) -> Iterable[Puzzle]:
    """The earliest due first. One that has not been tried is due from when it was found."""
    due = _due_times(all_tries(store))
    kept = {key: _KeptMistake(**facts) for key, facts in store.shelf("mistakes").items()}
    order = sorted((due.get(key, one.found_at), -one.loss, key) for key, one in kept.items())
    return (kept[key].puzzle(key) for at, _, key in order if key not in due or at <= due_by)


def forget_mistakes(store: Store, game: str) -> None:
    for key, facts in store.shelf("mistakes").items():
        if _KeptMistake(**facts).game == game:
            store.unshelve("mistakes", key)
