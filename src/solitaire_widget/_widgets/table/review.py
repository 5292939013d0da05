"""The table's review: what was found, and the player's tries at a better move."""

import time
from functools import partial

from ..._advice.analysis import caveat
from ..._advice.review import Review, Setback, without_the_answer
from ..._advice.reviewer import Reviewer
from ..._advice.solutions import Cancelled
from ..._engine.errors import SolitaireError
from ..._game.node import GameNode, is_removed
from ..._game.state import GameState
from ..._lock import Action, locked
from ..._solver.loading import check_numba, load_kernel
from ..channel import Json
from .shared_table import SharedTable

_SECONDS_BETWEEN_UPDATES = 0.3
_MOST_POINTS = 100
_MOST_LISTED = 20
_LONGEST_TRY = 200  # steps: room for any draws on the way to a card
_OUT_OF_DATE = "that advice is out of date"


class ReviewController:
    """One review of one line. Call with the lock held."""

    def __init__(self, table: SharedTable) -> None:
        check_numba()
        self._table = table
        self.game: GameState = table.state
        self.game.note_help()
        self._reviewer = Reviewer(self.game)
        self._line = list(self.game.timeline.line)
        self._review, self._progress = Review({}, [], []), 0.0
        self._stood: GameNode | None = None  # before the first mistake was opened
        self._opened: Setback | None = None
        self._judged: GameNode | None = None
        self._is_answered = self._has_a_verdict = False
        table.jobs.submit("review", self._work)

    @property
    def awaits_a_try(self) -> bool:
        return bool(self._opened and not self._has_a_verdict)

    def close(self) -> None:
        self._table.jobs.cancel("review", "try")

    def try_again(self, node: GameNode) -> None:
        self._table.widget._tell(f"Find a better move. {without_the_answer(self._open(node))}")

    def show_better(self, node: GameNode) -> None:
        mistake = self._open(node)
        self.game.play_as_one(mistake.better)
        self._is_answered = self._has_a_verdict = True
        self._table.widget._tell("This is the better move. Your own line is kept.")

    def go_back(self) -> None:
        if not self._stood:
            raise SolitaireError(_OUT_OF_DATE)
        stood, self._stood, self._opened = self._stood, None, None
        end = next(node for node in reversed(self._line) if not is_removed(node))
        for node in end, stood:  # by way of the end, so that the timeline is the reviewed one
            if not is_removed(node):
                self.game.goto(node)

    def keep_fresh(self) -> None:
        """Judge the player's try, once there is one."""
        mistake, node = self._opened, self.game.node
        if not mistake or node is self._judged:
            return
        self._table.jobs.cancel("try")
        if node is mistake.node.parent:
            self._judged, self._has_a_verdict = node, False
        elif not self._has_a_verdict and _is_soon_after(node, mistake.node.parent):
            self._judged = node
            judge = partial(self._reviewer.judge, mistake, node)
            self._table.jobs.submit("try", lambda _: partial(self._say, judge()))

    def describe(self) -> Json:
        timeline, review = self.game.timeline, self._review
        points = [
            (timeline.index(node), round(chance, 3)) for node, chance in review.shares.items()
        ]
        points = [point for point in points if point[0] is not None]
        found = [
            ("mistake", review.mistakes),
            ("luck", review.bad_luck),
            ("slow", review.stretches),
        ]
        findings = [(kind, setback) for kind, setbacks in found for setback in setbacks]
        findings = sorted(findings, key=lambda finding: -finding[1].loss)[:_MOST_LISTED]
        findings.sort(key=lambda finding: self._line.index(finding[1].node))
        is_on_the_line = timeline.index(self._line[-1]) is not None
        return {
            "progress": round(self._progress, 2),
            "points": points[:-1][:: len(points) // _MOST_POINTS + 1] + points[-1:],
            "findings": [self._finding_json(*finding) for finding in findings],
            "summary": review.summary,
            "caveat": caveat(self.game.start.view()),
            "covers": "all"
            if timeline.line[-1] is self._line[-1]
            else "start"
            if is_on_the_line
            else "other",
            "canGoBack": self._stood is not None,
        }

    def _finding_json(self, kind: str, setback: Setback) -> Json:
        opened = self._opened
        is_open = bool(opened and (opened.node, opened.better) == (setback.node, setback.better))
        return {
            "kind": kind,
            "step": self.game.timeline.index(setback.node),
            "node": self._table.lines.number(setback.node),
            "text": setback.text if is_open and self._is_answered else without_the_answer(setback),
            "hasBetter": bool(setback.better),
            "current": is_open,
        }

    def _mistake_at(self, node: GameNode) -> Setback:
        for mistake in (*self._review.mistakes, *self._review.bad_luck, *self._review.stretches):
            if mistake.node is node and mistake.better:
                return mistake
        raise SolitaireError(_OUT_OF_DATE)

    def _open(self, node: GameNode) -> Setback:
        mistake = self._mistake_at(node)
        self._table.jobs.cancel("try")
        self._stood = self._stood or self.game.node
        self.game.goto(node.parent or node)
        self._opened, self._judged = mistake, self.game.node
        self._is_answered = self._has_a_verdict = False
        return mistake

    def _say(self, verdict: tuple[bool, str] | None) -> None:
        if verdict:
            (is_good, remark), self._has_a_verdict = verdict, True
            self._table.widget._tell(remark + ("" if is_good else " Undo to try once more."))

    def _work(self, cancelled: Cancelled) -> Action:
        load_kernel(self.game.start.rules, self._table.widget._refresh)
        due = 0.0
        for progress in self._reviewer.work():
            if cancelled():
                break
            if time.monotonic() >= due:
                self._show(self._reviewer.review(), min(progress, 0.99))
                due = time.monotonic() + _SECONDS_BETWEEN_UPDATES
        return partial(self._show, self._reviewer.review(), 1)

    @locked
    def _show(self, review: Review, progress: float) -> None:
        self._review, self._progress = review, progress
        self._table.widget._refresh()


def _is_soon_after(node: GameNode | None, start: GameNode | None) -> bool:
    for _ in range(_LONGEST_TRY):
        if node is None or (node := node.parent) is start:
            return node is not None
    return False
