"""The table's Best moves panel and its review. Both sharpen in the background."""

from collections.abc import Callable
from functools import partial

from ..._engine.errors import SolitaireError
from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._game.advice.analysis import Analysis, Contest, Option
from ..._game.advice.review import Review
from ..._game.advice.reviewer import Reviewer
from ..._game.adviser import Cancelled
from ..._game.game import Game
from ..._game.hints import brief_instruction
from ..._game.lock import locked
from ..._game.node import GameNode
from ..._solver.loading import check_numba, load_kernel
from ..channel import Json
from ..worker import Worker
from .coach import CoachCalls, step_marks

_OPTIONS_SHOWN = 4
_SECONDS_A_GLANCE = 0.4
_GLANCES = 15
_REVIEW_SECONDS = 10
_MOST_POINTS = 100


def _option_json(position: Position, option: Option) -> Json:
    marks: Marks = step_marks(position, option.moves)
    return {
        "text": brief_instruction(position, option.moves),
        "reason": option.reason,
        "share": round(option.share, 3),
        "low": round(option.interval[0], 3),
        "high": round(option.interval[1], 3),
        "rank": option.rank,
        "arrow": marks.arrows[0],
    }


class Analyst:
    """Call with the lock held."""

    def __init__(self, table: CoachCalls, number_of: Callable[[GameNode], int]) -> None:
        self._table, self._number_of = table, number_of
        self._ranking, self._reviewing = (Worker(table.report, table.refresh) for _ in range(2))
        self._wants_options = False
        self._ranked_for: object = None
        self._options, self._is_ranked = Analysis(), False
        self._reviewed_game: Game | None = None
        self._review, self._progress = Review({}, [], []), 0.0

    def close(self) -> None:
        self._ranking.cancel()
        self._reviewing.cancel()

    def analyse(self, on: bool) -> None:
        if on:
            check_numba()
        self._wants_options, self._ranked_for = on, None
        self._ranking.cancel()

    def keep_fresh(self) -> None:
        game = self._table.game()
        if self._reviewed_game not in (None, game):
            self.review(False)
        if not self._wants_options or self._ranked_for == (game.node, game.autoplay):
            return
        self._ranked_for, game._tally.helped = (game.node, game.autoplay), True
        self._options, self._is_ranked = Analysis(), False
        view, mode, held = game.position.view(), game.autoplay, game._step.held

        def job(cancelled: Cancelled) -> Callable[[], None]:
            load_kernel(self._table.refresh)
            contest = Contest(view, mode, held, seed=0)
            for _ in range(_GLANCES):
                contest.run(
                    _SECONDS_A_GLANCE * (_GLANCES if contest.is_certain else 1), stop=cancelled
                )
                self._show_options(contest.analysis(), cancelled)
                if contest.is_over or cancelled():
                    break
            return partial(setattr, self, "_is_ranked", True)

        self._ranking.submit(job)

    def choose(self, node: GameNode, text: str) -> None:
        """By its words, since the order may change between the page's drawing and the click."""
        game = self._table.game()
        if self._ranked_for == (node, game.autoplay) and node is game.node:
            for option in self._options:
                if brief_instruction(game.position, option.moves) == text:
                    game._play_as_one(option.moves)
                    return
        raise SolitaireError("that advice is out of date")

    def review(self, on: bool) -> None:
        self._reviewing.cancel()
        self._reviewed_game, self._review, self._progress = None, Review({}, [], []), 0
        if not on:
            return
        check_numba()
        game = self._reviewed_game = self._table.game()
        game._tally.helped = True
        reviewer = Reviewer(game._history.line.copy(), game.autoplay, _REVIEW_SECONDS)

        def job(cancelled: Cancelled) -> Callable[[], None]:
            load_kernel(self._table.refresh)
            for used in reviewer.work():
                if cancelled():
                    break
                if used > self._progress + 0.03:
                    self._show_review(reviewer.review(), min(used, 0.99), cancelled)
            return partial(self._show_review, reviewer.review(), 1, lambda: False)

        self._reviewing.submit(job)

    def open_better(self, node: GameNode) -> None:
        game = self._table.game()
        mistake = next((m for m in self._review.mistakes if m.node is node), None)
        if not (mistake and node.parent):
            raise SolitaireError("that advice is out of date")
        game.goto(node.parent)
        game._play_as_one(mistake.better)
        self._table.tell(f"{mistake.text} This is that line; yours is kept.")

    def describe(self) -> Json:
        return {
            "analysis": self._analysis_json() if self._wants_options else None,
            "review": self._review_json() if self._reviewed_game else None,
        }

    @locked
    def _show_options(self, options: Analysis, cancelled: Cancelled) -> None:
        if not cancelled():
            self._options = options
            self._table.refresh()

    @locked
    def _show_review(self, review: Review, progress: float, cancelled: Cancelled) -> None:
        if not cancelled():
            self._review, self._progress = review, progress
            self._table.refresh()

    def _analysis_json(self) -> Json:
        game = self._table.game()
        options = self._options[:_OPTIONS_SHOWN]
        return {
            "samples": max((option.samples for option in options), default=0),
            "done": self._is_ranked,
            "node": self._number_of(game.node),
            "options": [_option_json(game.position, option) for option in options],
        }

    def _review_json(self) -> Json:
        step_of, review = self._table.game()._history.index, self._review
        points = [(step_of(node), round(share, 2)) for node, share in review.shares.items()]
        points = [point for point in points if point[0] is not None]
        return {
            "progress": round(self._progress, 2),
            "points": points[:-1][:: len(points) // _MOST_POINTS + 1] + points[-1:],
            "mistakes": [
                {"step": step, "node": self._number_of(mistake.node), "text": mistake.text}
                for mistake in review.mistakes
                if (step := step_of(mistake.node))
            ],
            "luck": [step for setback in review.bad_luck if (step := step_of(setback.node))],
        }
