"""Whether a line of play has solved a puzzle, or missed it."""

from contextlib import suppress
from typing import Literal, NamedTuple

from .._engine.autoplay import NONE_HELD
from .._engine.goals import GoalSearch, OutOfWorkError
from .._engine.moves import Moves
from .._engine.position import Position
from .._engine.puzzle import MOST_SPARE_MOVES, WORK, Mistake, Puzzle, origin_of
from .._engine.text.english import counted
from .._game.node import GameNode, step_of
from .._game.record import SavedGame
from .._game.steps import Outline, bare_start
from .second_try import judge_try
from .solutions import Solutions


class Judgement(NamedTuple):
    status: Literal["playing", "checking", "solved", "missed"]
    remark: str = ""


def game_for(puzzle: Puzzle) -> SavedGame:
    """A mistake is tried again as it was made; any other puzzle with automatic play off."""
    slip = origin_of(puzzle)
    mode, held = (slip.mode, slip.held) if isinstance(slip, Mistake) else ("off", NONE_HELD)
    start = bare_start(puzzle.position)._replace(held=held)
    return SavedGame(puzzle.position, None, mode, Outline.of_line([start]))


def _rest_of(solution: Moves, line: list[GameNode]) -> Moves:
    """Empty if the line has left it."""
    made = [move for node in line for move in node.moves]
    return Moves(solution[len(made) :] if solution[: len(made)] == made else ())


class GoalJudge:
    """It knows every card, since a line that is lucky is right too."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self.limit = puzzle, len(puzzle.solution) or None
        self._search = GoalSearch(puzzle.position, puzzle.goal, WORK)

    def judgement(self, line: list[GameNode]) -> Judgement:
        steps = [step_of(node) for node in line]
        reached = (step.moves_so_far for step in steps if not self._search.at_least(step.position))
        position, made = steps[-1].position, steps[-1].moves_so_far
        if (moves := next(reached, None)) is not None and moves <= (self.limit or moves):
            return Judgement("solved", f"Solved in {counted(moves, 'move')}.")
        if not self.limit:
            is_over = position.is_dead_end and self._puzzle.goal != "empty-pile"
            return Judgement("missed", "Missed: a dead end.") if is_over else Judgement("playing")
        if made >= self.limit:
            return Judgement("missed", "Missed: the moves are used up.")
        with suppress(OutOfWorkError):
            if self._way_on(position, self.limit - made) is None:
                return Judgement("missed", "Missed: after that, it can't be done in time.")
        return Judgement("playing")

    def next_step(self, line: list[GameNode]) -> Moves:
        """Empty if none is known."""
        way, now = _rest_of(self._puzzle.solution, line), step_of(line[-1])
        with suppress(OutOfWorkError):
            way = way or self._way_on(now.position, (self.limit or 0) - now.moves_so_far) or way
        return Moves(way[:1])

    def _way_on(self, position: Position, moves: int) -> Moves | None:
        is_near = moves - self._search.at_least(position) <= MOST_SPARE_MOVES
        self._search.work_left = WORK if is_near else -1
        return self._search.shortest(position, moves)


class MistakeJudge:
    """The first whole try on a line decides. Weighing it takes seconds, so it is asked for."""

    limit = None

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._solutions = puzzle, Solutions()
        self._verdicts: dict[GameNode, tuple[bool, str] | None] = {}

    def judgement(self, line: list[GameNode]) -> Judgement:
        if verdict := next(filter(None, map(self._verdicts.get, line)), None):
            is_good, remark = verdict
            status: Literal["solved", "missed"] = "solved" if is_good else "missed"
            return Judgement(status, f"{status.title()}. {remark}")
        return Judgement("playing" if len(line) == 1 or line[-1] in self._verdicts else "checking")

    def weigh(self, line: list[GameNode]) -> None:
        steps = [step_of(node) for node in line[1:]]
        self._verdicts[line[-1]] = judge_try(self._puzzle, steps, self._solutions)

    def next_step(self, line: list[GameNode]) -> Moves:
        return _rest_of(self._puzzle.solution, line)
