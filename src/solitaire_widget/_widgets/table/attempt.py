"""One puzzle on a table: how it stands, its nudge and its solution."""

from ..._advice.daily_puzzles import A_DAY
from ..._advice.puzzle_judges import GoalJudge, Judgement, MistakeJudge, game_for
from ..._advice.solutions import Cancelled
from ..._engine.cards import label
from ..._engine.errors import SolitaireError
from ..._engine.moves import card_code
from ..._engine.pictures.marks import Marks, Spot
from ..._engine.puzzle import Mistake, Puzzle, origin_of, task_of
from ..._front.game import state_from
from ..._library.practice import Result, shelved_try
from ..._lock import Action
from ..._solver.loading import load_kernel
from ..channel import Json
from .hints import step_marks
from .shared_table import SharedTable

_SHOW_SPEED = 1.5
_LONGEST_TEXT = 400


class Attempt:
    """Call with the lock held."""

    def __init__(self, puzzle: Puzzle, table: SharedTable) -> None:
        self.puzzle, self.origin, self._table = puzzle, origin_of(puzzle), table
        self.game = state_from(game_for(puzzle))
        self._judge = (MistakeJudge if isinstance(self.origin, Mistake) else GoalJudge)(puzzle)
        self._judgement = Judgement("playing")
        self._noted: set[Result] = set()
        self._is_given_away = False
        self._speed_before: float | None = None

    def close(self) -> None:
        self._table.jobs.cancel("try")
        self._table.playback.set_speed(self._speed_before or self._table.playback.speed)

    def judge(self) -> None:
        """After each change to its game."""
        line, judge = self.game.nodes_so_far(), self._judge
        self._judgement = judge.judgement(line)
        self._table.jobs.cancel("try")
        if self._judgement.status == "missed":
            self._note("missed")
        elif self._judgement.status == "solved" and not self._is_given_away:
            self._note("helped" if "missed" in self._noted else "solved")
        elif self._judgement.status == "checking" and isinstance(judge, MistakeJudge):

            def job(cancelled: Cancelled) -> Action:
                load_kernel(self.puzzle.position.rules, self._table.widget._refresh)
                judge.weigh(line)
                return self.judge

            self._table.jobs.submit("try", job)

    def try_again(self) -> None:
        self.game.seek(0)

    def nudge(self) -> None:
        """Which card to move, and not where."""
        if self._judgement.status == "missed":
            self.try_again()
        position, step = self.game.position, self._judge.next_step(self.game.nodes_so_far())
        if self._judgement.status != "playing" or not step:
            raise SolitaireError("there is no nudge to give here")
        self._note("missed")
        card = next((card_code(move) for move in step if move.card), 0)
        where = "" if step[0].card else " in the stock or the waste"
        self._table.widget._tell(f"Look at the {label(card)}{where}." if card else "Use the stock.")
        marks = step_marks(position, step).highlights or (Spot("stock", -1),)
        self._table.mark(position, Marks(marks))

    def show_solution(self) -> None:
        if not self.puzzle.solution:
            raise SolitaireError("this puzzle has no solution to show")
        self._note("missed")
        self._is_given_away = True
        self._speed_before = self._speed_before or self._table.playback.speed
        self.try_again()
        self._table.replay(self.puzzle.solution, _SHOW_SPEED)

    def describe(self) -> Json:
        status, remark = self._judgement
        is_shown = self._is_given_away and self.game.timeline.was_shown
        made = self.game.step.moves_so_far
        return {
            "task": task_of(self.puzzle),
            "moves": f"Moves {made}" + (f" of {self._judge.limit}" if self._judge.limit else ""),
            "status": "shown" if is_shown else status,
            "text": self._text("shown" if is_shown else status, remark)[:_LONGEST_TEXT],
            "hasSolution": bool(self.puzzle.solution),
            "hasNext": self.origin is not None,
        }

    def _text(self, status: str, remark: str) -> str:
        origin, notes = self.origin, " ".join(self.puzzle.notes.split())
        if status == "checking":
            return "Weighing that move…"
        if status == "shown":
            if isinstance(origin, Mistake):
                return origin.answer
            return f"The solution: {self.puzzle.solution}"
        if remark:  # a lecturer's notes may give the answer away
            return f"{remark} {notes}" if status == "solved" and not origin else remark
        if isinstance(origin, Mistake):
            return f"From your game of {notes}"
        number = f"Puzzle {origin.number} of {A_DAY}. " if origin else ""
        return number + "Every move counts, and no card goes home by itself."

    def _note(self, result: Result) -> None:
        """Once it has been solved, whatever follows is only looking."""
        if self.origin and result not in self._noted and self._noted <= {"missed"}:
            self._noted.add(result)
            self._table.library.remember(shelved_try(self.origin.key, result))
