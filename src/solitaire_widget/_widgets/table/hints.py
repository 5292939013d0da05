"""The solver at the table. It works in the background, and any move cancels it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ..._advice.analysis import no_way_forward
from ..._advice.choices import choices
from ..._advice.coach import coach_of
from ..._advice.hints import PEEKED, Hint, without_the_rest
from ..._advice.quick_games import wins_quickly
from ..._advice.solutions import Cancelled, Standing
from ..._advice.words import instruction
from ..._engine.board import unseen_count
from ..._engine.errors import SolitaireError
from ..._engine.moves import Move
from ..._engine.pictures.marks import Marks, Spot, find_marks, landing_spot
from ..._engine.position import Position
from ..._engine.rules import Rules
from ..._engine.situation import Situation, in_sight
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
        arrows = find_marks(position, [], [move]).arrows
        return Marks(arrows[0][:1] if move.card else (), arrows)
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
        self._badge: tuple[Situation, Standing | None] | None = None
        self._fair_step: Sequence[Move] = ()  # of the hint on show

    def forget(self) -> None:
        """The game has changed, so whatever was asked is out of date."""
        self._table.jobs.cancel("advice")
        self._offer, self._fair_step = None, ()

    def agree_with(self, first_choice: Sequence[Move]) -> None:
        """A hint on show follows Best moves, if that has found a clearly better step."""
        if self._offer and self._fair_step and self._fair_step != first_choice:
            self.fair_hint()

    def describe(self, show_verdict: bool, is_playing: bool) -> Json:
        badge = None
        if show_verdict:
            now, standing = self._badge or (None, None)
            badge = (now == self._table.state.situation and standing) or "checking"
        thinking = self._thinking if self._table.jobs.is_busy("advice") else ""
        is_advising = any(map(self._table.jobs.is_busy, ("review", "best moves", "try")))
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
        now, solutions = self._table.state.situation, coach_of(self._table.state).solutions
        if not show_verdict:
            self._table.jobs.cancel("badge")
            self._badge = None
            return
        self._table.state.note_help()
        known = solutions.known_standing(now)
        if self._badge and self._badge[0] == now:
            if self._badge[1] and known != "unknown":  # other advice may have found out since
                self._badge = now, known
            return
        is_settled = known == "winnable" or solutions.known(now.by_hand()) == "lost"
        self._badge = now, known if is_settled else None
        self._table.jobs.cancel("badge")

        def job(cancelled: Cancelled) -> Callable[[], None]:
            load_kernel(now.position.rules, self._table.widget._refresh)
            standing = solutions.standing(now, DEFAULT_SECONDS, cancelled)
            return partial(setattr, self, "_badge", (now, standing))

        if not is_settled:
            self._table.jobs.submit("badge", job, self._badge_failed)

    def hint(self) -> None:
        game = self._table.state
        now, visited = game.situation, game.positions_so_far()

        def job(cancelled: Cancelled) -> Callable[[], None]:
            hint = coach_of(game).hint(now, visited, DEFAULT_SECONDS, cancelled)
            if hint and hint.needs_autoplay_off:
                return partial(self._show_hint, without_the_rest(hint))
            return partial(
                self._show_hint, hint and _with_second_choice(hint, now, not hint.is_guess)
            )

        self.think("Looking for a hint…", job, game.start.rules)

    def fair_hint(self) -> None:
        game = self._table.state
        now = game.situation

        def job(cancelled: Cancelled) -> Callable[[], None]:
            coach = coach_of(game)
            if hint := coach.fair_hint(now, [now.position], by_hand=True):
                return partial(self._show_hint, hint, is_fair=True)
            only_by_hand = has_numba() and coach.goes_on_only_by_hand(in_sight(now))
            return partial(self._say_no_way, only_by_hand)

        self.think("Looking for a hint…", job, game.start.rules)

    def show_a_win(self) -> None:
        check_numba()
        now, solutions = self._table.state.situation, coach_of(self._table.state).solutions

        def job(cancelled: Cancelled) -> Callable[[], None]:
            if solutions.standing(now, 2 * DEFAULT_SECONDS, cancelled) != "winnable":
                return self._say_no_win
            return partial(self._table.replay, solutions.line(now), _SHOW_SPEED)

        self.think("Looking for a win…", job, now.position.rules)

    def think(self, text: str, job: Job, solving: Rules | None = None) -> None:
        """Say so while the job runs. If it is `solving`, the solver is loaded first."""

        def loaded_job(cancelled: Cancelled) -> Callable[[], object]:
            if solving and has_numba():
                load_kernel(solving, self._table.widget._refresh)
            return job(cancelled)

        self._table.playback.stop()
        self._thinking, self._offer, self._fair_step = text, None, ()
        self._table.jobs.submit("advice", loaded_job)

    def _badge_failed(self, error: Exception) -> None:
        self._badge = self._table.state.situation, "unknown"
        self._table.widget._report(error)

    def _say(self, text: str) -> None:
        self._table.state.note_help()
        peeked = unseen_count(self._table.state.position)
        self._table.widget._tell(f"{text} {PEEKED}" if peeked else text)

    def _say_no_way(self, only_by_hand: bool) -> None:
        game = self._table.state
        self._table.widget._tell(no_way_forward(game.position.view(), only_by_hand))
        if game.position.is_won:
            return
        game.note_help()
        if only_by_hand:
            self._offer = "Switch it off", partial(self._by_hand, self.fair_hint)
        elif has_numba():
            self._offer = _REVIEW, partial(self._table.set_reviewing, True)

    def _by_hand(self, ask: Callable[[], None]) -> None:
        self._table.state.set_autoplay("off")
        ask()

    def _say_no_win(self) -> None:
        game = self._table.state
        standing = coach_of(game).solutions.known_standing(game.situation)
        if game.position.is_won:
            self._table.widget._tell("The game is won.")
        elif standing == "by hand":
            self._say("The only win found needs automatic play off.")
            self._offer = "Switch it off and show", partial(self._by_hand, self.show_a_win)
        elif standing == "lost":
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

    def _show_hint(self, hint: Hint | None, is_fair: bool = False) -> None:
        table = self._table
        if hint is None:
            return self._say_no_win()
        table.state.note_help()
        table.widget._tell(hint.text)
        table.mark(table.state.position, step_marks(table.state.position, hint.moves))
        label = "Switch it off and play" if hint.needs_autoplay_off else "Play it"
        self._offer, self._fair_step = (
            (label, partial(self._play, hint)),
            hint.moves if is_fair else (),
        )

    def _play(self, hint: Hint) -> None:
        if hint.needs_autoplay_off:
            self._table.state.set_autoplay("off")
        self._table.state.play_by_hand(hint.moves)
