"""The table's Best moves panel, which sharpens in the background."""

from collections.abc import Callable, Sequence
from functools import partial

from ..._advice.analysis import Option, real_choices
from ..._advice.coach import coach_of
from ..._advice.ranking import Ranking
from ..._advice.solutions import Cancelled
from ..._advice.words import brief_instruction
from ..._engine.board import unseen_count
from ..._engine.errors import SolitaireError
from ..._engine.moves import Move
from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._engine.situation import in_sight
from ..._game.node import GameNode
from ..._lock import locked
from ..._solver.loading import check_numba, load_kernel
from ..channel import Json
from .hints import step_marks
from .shared_table import SharedTable

_OPTIONS_SHOWN = 4
_SECONDS_A_GLANCE = 0.4
_GLANCES = 15


def _option_json(position: Position, option: Option) -> Json:
    marks: Marks = step_marks(position, option.moves)
    return {
        "text": brief_instruction(position, option.moves),
        "reason": option.reason,
        "chance": option.chance and round(option.chance, 4),
        "movesToWin": option.moves_to_win,
        "low": round(option.interval[0], 4),
        "high": round(option.interval[1], 4),
        "rank": option.rank,
        "arrow": marks.arrows[0],
    }


class AnalysisController:
    """Call with the lock held. `on_ranked` is told the first choice."""

    def __init__(self, table: SharedTable, on_ranked: Callable[[Sequence[Move]], None]) -> None:
        self._table, self._on_ranked = table, on_ranked
        self._wants_options = False
        self._ranked_for: object = None
        self._options: list[Option] = []
        self._remark, self._is_ranked = "", False

    def analyse(self, on: bool) -> None:
        if on:
            check_numba()
        self._wants_options, self._ranked_for = on, None
        self._table.jobs.cancel("best moves")

    def keep_fresh(self, *, is_in_sight: bool) -> None:
        game = self._table.state
        if not self._wants_options:
            return
        if self._ranked_for == (game.node, game.autoplay) and not self._is_outdated():
            return
        self._table.jobs.cancel("best moves")
        self._options, self._is_ranked, self._ranked_for = [], False, None
        if not is_in_sight:  # advice that no one sees must not count as help
            return
        self._ranked_for = game.node, game.autoplay
        game.note_help()
        seen = in_sight(game.situation)

        def job(cancelled: Cancelled) -> Callable[[], None]:
            load_kernel(seen.position.rules, self._table.widget._refresh)
            ranking = Ranking(coach_of(game), seen, by_hand=True)
            trial = ranking.trial
            for _ in range(_GLANCES):
                seconds = _SECONDS_A_GLANCE * (_GLANCES if trial.is_certain else 1)
                ranking.run(seconds, stop=cancelled)
                self._show_options(real_choices(ranking.analysis()), ranking.remark, cancelled)
                if trial.is_over or cancelled():
                    break
            return partial(setattr, self, "_is_ranked", True)

        self._table.jobs.submit("best moves", job)

    def _is_outdated(self) -> bool:
        """The badge or a hint may have decided what the ranking could not."""
        game = self._table.state
        is_undecided = self._is_ranked and self._options and self._options[0].chance is None
        return bool(is_undecided) and coach_of(game).solutions.known(game.situation) != "unknown"

    def choose(self, node: GameNode, text: str) -> None:
        """By its words, since the order may change between the page's drawing and the click."""
        game = self._table.state
        if self._ranked_for == (node, game.autoplay) and node is game.node:
            for option in self._options:
                if brief_instruction(game.position, option.moves) == text:
                    game.play_by_hand(option.moves)
                    return
        raise SolitaireError("that advice is out of date")

    def describe(self) -> Json | None:
        return self._analysis_json() if self._wants_options else None

    @locked
    def _show_options(self, options: list[Option], remark: str, cancelled: Cancelled) -> None:
        if not cancelled():
            self._options, self._remark = options, remark
            self._on_ranked(options[0].moves if options else ())
            self._table.widget._refresh()

    def _analysis_json(self) -> Json:
        game = self._table.state
        options = self._options[:_OPTIONS_SHOWN]
        return {
            "samples": max((o.samples for o in options), default=0)
            * bool(unseen_count(game.position)),
            "caveat": self._remark,
            "done": self._is_ranked,
            "node": self._table.lines.number(game.node),
            "options": [_option_json(game.position, option) for option in options],
        }
