"""The solver at the table. It works in the background, and any move cancels it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..._advice.choices import choices
from ..._advice.difficulty import Difficulty
from ..._advice.hints import PEEKED, Hint, without_the_rest
from ..._advice.quick_games import wins_quickly
from ..._advice.solutions import Cancelled, solutions_of
from ..._advice.words import instruction
from ..._engine.board import unseen_count
from ..._engine.errors import SolitaireError
from ..._engine.moves import Move
from ..._engine.pictures.marks import Marks, Spot, find_marks, landing_spot
from ..._engine.policies import Autoplay
from ..._engine.position import Position
from ..._engine.result import Verdict
from ..._engine.rules import Rules
from ..._engine.situation import Situation
from ..._front.deals import winnable_game
from ..._front.game import state_of
from ..._solver.loading import COMPILING, check_numba, has_numba, is_compiling, load_kernel
from ..._solver.solve import DEFAULT_SECONDS
from ..channel import Json
from ..jobs import Job
from .shared_table import SharedTable

_REVIEW = "Where did I go wrong?"
_SHOW_SPEED = 8
_SECOND_CHOICES_TRIED = 5


def step_marks(position: Position, moves: Sequence[Move]) -> Marks:
    move = next((move for move in moves if move.card), moves[0])
    if move is moves[0] or not move.card:
        return find_marks(position, [f"{move.card}:{move.source}"] if move.card else [], [move])
    return Marks((Spot("stock", -1),), ((Spot("stock", -1), landing_spot(position, move)),))


def _with_second_choice(hint: Hint, now: Situation, peeks: bool) -> Hint:
    """Where the hint peeks, another step that still wins; otherwise the most promising."""
    first = next((move for move in hint.moves if move.card), hint.moves[0])
    others = [s for s in choices(now) if (s[-1].card, s[-1].source) != (first.card, first.source)]
    for step in others[:_SECOND_CHOICES_TRIED]:
        if step[-1].card and (not peeks or wins_quickly(now.after(*step))):
            second = f" Second choice: {instruction(now.position, step)}."
            text, peeked, _ = hint.text.partition(f" {PEEKED}")
            return replace(hint, text=text + second + peeked)
    return hint


class HintController:
    """Call with the lock held."""

    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._thinking = ""
        self._offer: tuple[str, Callable[[], object]] | None = None
        self._badge: tuple[Position, Verdict | None] | None = None

    def forget(self) -> None:
        """The game has changed, so whatever was asked is out of date."""
        self._table.jobs.cancel("advice")
        self._offer = None

    def describe(self, show_verdict: bool, is_playing: bool) -> Json:
        badge = None
        if show_verdict:
            position, verdict = self._badge or (None, None)
            badge = (position == self._table.state.position and verdict) or "checking"
        thinking = self._thinking if self._table.jobs.is_busy("advice") else ""
        is_advising = any(map(self._table.jobs.is_busy, ("review", "best moves")))
        waiting = thinking or badge == "checking" or is_playing or is_advising
        compiling = is_compiling() and waiting
        return {
            "thinking": COMPILING if compiling else thinking,
            "offer": self._offer and self._offer[0],
            "badge": badge,
        }

    def accept_offer(self) -> None:
        if not self._offer:
            raise SolitaireError("that advice is out of date")
        self._offer[1]()

    def keep_badge_fresh(self, show_verdict: bool) -> None:
        position, solutions = self._table.state.position, solutions_of(self._table.state)
        if not show_verdict:
            self._table.jobs.cancel("badge")
            self._badge = None
            return
        self._table.state.note_help()
        if self._badge == (position, "unknown"):  # other advice may have found out since
            self._badge = position, solutions.known(Situation(position))
        elif not self._badge or self._badge[0] != position:
            known = solutions.known(Situation(position))
            self._badge = position, None if known == "unknown" else known
            self._table.jobs.cancel("badge")

            def job(cancelled: Cancelled) -> Callable[[], None]:
                load_kernel(position.rules, self._table.widget._refresh)
                verdict = solutions.verdict(Situation(position), DEFAULT_SECONDS, cancelled)
                return partial(setattr, self, "_badge", (position, verdict))

            if known == "unknown":
                self._table.jobs.submit("badge", job, self._badge_failed)

    def hint(self) -> None:
        game = self._table.state
        now, visited = game.situation, game.positions_so_far()

        def job(cancelled: Cancelled) -> Callable[[], None]:
            hint = solutions_of(game).hint(now, visited, DEFAULT_SECONDS, cancelled)
            if hint and hint.needs_autoplay_off:
                return partial(self._show_hint, without_the_rest(hint))
            return partial(
                self._show_hint, hint and _with_second_choice(hint, now, not hint.is_guess)
            )

        self._ask("Looking for a hint…", game.start.rules, job)

    def fair_hint(self) -> None:
        game = self._table.state
        now = game.situation

        def job(cancelled: Cancelled) -> Callable[[], None]:
            if hint := solutions_of(game).fair_hint(now, [now.position], by_hand=True):
                return partial(self._show_hint, hint)
            return self._say_no_way

        self._ask("Looking for a hint…", game.start.rules, job)

    def show_a_win(self) -> None:
        check_numba()
        position, solutions = self._table.state.position, solutions_of(self._table.state)

        def job(cancelled: Cancelled) -> Callable[[], None]:
            if solutions.verdict(Situation(position), 2 * DEFAULT_SECONDS, cancelled) != "winnable":
                return self._say_no_win
            return partial(self._table.replay, solutions.line(position), _SHOW_SPEED)

        self._ask("Looking for a win…", position.rules, job)

    def deal_winnable(
        self, rules: Rules, autoplay: Autoplay | None, level: Difficulty | None
    ) -> None:
        def job(cancelled: Cancelled) -> Callable[[], None]:
            game = winnable_game(rules, autoplay, cancelled, level)
            return partial(self._table.show, state_of(game))

        article = "an" if level == "easy" else "a"
        self._ask(f"Looking for {article} {level or 'winnable'} deal…", rules, job)

    def _ask(self, thinking: str, rules: Rules, job: Job) -> None:
        def loaded_job(cancelled: Cancelled) -> Callable[[], object]:
            if has_numba():
                load_kernel(rules, self._table.widget._refresh)
            return job(cancelled)

        self._table.playback.stop()
        self._thinking, self._offer = thinking, None
        self._table.jobs.submit("advice", loaded_job)

    def _badge_failed(self, error: Exception) -> None:
        self._badge = self._table.state.position, "unknown"
        self._table.widget._report(error)

    def _say(self, text: str) -> None:
        self._table.state.note_help()
        peeked = unseen_count(self._table.state.position)
        self._table.widget._tell(f"{text} {PEEKED}" if peeked else text)

    def _say_no_way(self) -> None:
        if self._table.state.position.is_won:
            return self._table.widget._tell("The game is won.")
        self._table.state.note_help()
        self._table.widget._tell(
            "There is no way forward from here, as far as the visible cards show."
        )
        self._offer = (_REVIEW, partial(self._table.set_reviewing, True)) if has_numba() else None

    def _say_no_win(self) -> None:
        game = self._table.state
        if game.position.is_won:
            self._table.widget._tell("The game is won.")
        elif solutions_of(game).known(Situation(game.position)) == "lost":
            self._say("This game can't be won from here.")
            self._offer = _REVIEW, partial(self._table.set_reviewing, True)
        elif not has_numba():
            self._table.widget._tell(
                "No useful move is in sight. Without Numba there is no deeper advice."
            )
        else:
            self._table.widget._tell(
                "The solver found neither a win nor a proof that there is none."
            )

    def _show_hint(self, hint: Hint | None) -> None:
        table = self._table
        if hint is None:
            return self._say_no_win()
        table.state.note_help()
        table.widget._tell(hint.text)
        table.mark(table.state.position, step_marks(table.state.position, hint.moves))
        label = "Switch it off and play" if hint.needs_autoplay_off else "Play it"
        self._offer = label, partial(self._play, hint)

    def _play(self, hint: Hint) -> None:
        if hint.needs_autoplay_off:
            self._table.state.set_autoplay("off")
        self._table.state.play_by_hand(hint.moves)
