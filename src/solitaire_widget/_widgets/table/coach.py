"""The solver at the table. It works in the background, and any move cancels it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..._engine.errors import SolitaireError
from ..._engine.moves import Move, Moves
from ..._engine.pictures.marks import Marks, Spot, find_marks, landing_spot
from ..._engine.position import Position
from ..._engine.result import Verdict
from ..._engine.rules import Autoplay, Rules
from ..._engine.text.english import counted
from ..._game.advice.choices import choices
from ..._game.advice.trials import wins_quickly
from ..._game.adviser import Cancelled, LastWinnable
from ..._game.game import Game
from ..._game.hints import PEEKED, Hint, instruction, shortened
from ..._game.winnable_deals import winnable_game
from ..._solver.hint_plans import Situation
from ..._solver.loading import COMPILING, check_numba, has_numba, is_compiling, load_kernel
from ..._solver.solve import DEFAULT_SECONDS
from ..channel import Json
from ..worker import Job, Worker

_SECONDS_A_PROBE = 1.0
_SHOW_SPEED = 8
_SECOND_CHOICES_TRIED = 5


def step_marks(position: Position, moves: Sequence[Move]) -> Marks:
    move = next((move for move in moves if move.card), moves[0])
    if move is moves[0] or not move.card:
        return find_marks(position, [f"{move.card}:{move.source}"] if move.card else [], [move])
    return Marks((Spot("stock", -1),), ((Spot("stock", -1), landing_spot(position, move)),))


def _mistake_text(found: LastWinnable) -> str:
    after = "lost it" if found.proven else "led to a position that the solver can't decide"
    steps = counted(found.undos, "step")
    return f"The game could be won {steps} ago; {shortened(found.mistake)} {after}."


def _with_second_choice(hint: Hint, now: Situation, peeks: bool) -> Hint:
    """Where the hint peeks, another step that still wins; otherwise the most promising."""
    first = next((move for move in hint.moves if move.card), hint.moves[0])
    others = [
        s for s in choices(now.position) if (s[-1].card, s[-1].source) != (first.card, first.source)
    ]
    for step in others[:_SECOND_CHOICES_TRIED]:
        if step[-1].card and (not peeks or wins_quickly(now, step)):
            second = f" Second choice: {instruction(now.position, step)}."
            text, peeked, _ = hint.text.partition(f" {PEEKED}")
            return replace(hint, text=text + second + peeked)
    return hint


def _restart_by_hand(game: Game) -> None:
    game.autoplay = "off"
    game.restart()


class CoachCalls(NamedTuple):
    """What the coach may ask of its table."""

    game: Callable[[], Game]
    tell: Callable[[str], None]
    report: Callable[[Exception], None]
    refresh: Callable[[], None]
    mark: Callable[[Position, Marks], None]
    pause: Callable[[], None]
    replay: Callable[[Moves, float], None]
    show: Callable[[Game], None]


class Coach:
    """Call with the lock held."""

    def __init__(self, table: CoachCalls) -> None:
        self._table = table
        self._asked = Worker(table.report, self._answered)
        self._watching = Worker(self._badge_failed, table.refresh)
        self._thinking = ""
        self._offer: tuple[str, Callable[[], object]] | None = None
        self._badge: tuple[Position, Verdict | None] | None = None

    def forget(self) -> None:
        """The game has changed, so whatever was asked is out of date."""
        self._asked.cancel()
        self._thinking, self._offer = "", None

    def close(self) -> None:
        self.forget()
        self._watching.cancel()

    def describe(self, show_verdict: bool, is_playing: bool) -> Json:
        badge = None
        if show_verdict:
            position, verdict = self._badge or (None, None)
            badge = (position == self._table.game().position and verdict) or "checking"
        waiting = self._thinking or badge == "checking" or is_playing
        compiling = is_compiling() and waiting
        return {
            "thinking": COMPILING if compiling else self._thinking,
            "offer": self._offer and self._offer[0],
            "badge": badge,
        }

    def accept_offer(self) -> None:
        if not self._offer:
            raise SolitaireError("that advice is out of date")
        self._offer[1]()

    def keep_badge_fresh(self, show_verdict: bool) -> None:
        position, adviser = self._table.game().position, self._table.game()._adviser
        if not show_verdict:
            self._watching.cancel()
            self._badge = None
        elif self._badge == (position, "unknown"):  # other advice may have found out since
            self._badge = position, adviser.best_known(position)
        elif not self._badge or self._badge[0] != position:
            known = adviser.best_known(position)
            self._badge = position, None if known == "unknown" else known
            self._watching.cancel()

            def job(cancelled: Cancelled) -> Callable[[], None]:
                load_kernel(self._table.refresh)
                verdict = adviser.verdict(position, DEFAULT_SECONDS, cancelled)
                return partial(setattr, self, "_badge", (position, verdict))

            if known == "unknown":
                self._watching.submit(job)

    def hint(self) -> None:
        game = self._table.game()
        steps, mode = game._steps_so_far(), game.autoplay
        now = Situation.of(game.position, game._step.held, mode)

        def job(cancelled: Cancelled) -> Callable[[], None]:
            hint = game._adviser.hint(steps, mode, DEFAULT_SECONDS, cancelled)
            return partial(
                self._show_hint, hint and _with_second_choice(hint, now, not hint.is_guess)
            )

        self._ask("Looking for a hint…", job)

    def fair_hint(self) -> None:
        game = self._table.game()
        step, mode = game._step, game.autoplay

        def job(cancelled: Cancelled) -> Callable[[], None]:
            if hint := game._adviser.fair_hint(step, mode):
                return partial(self._show_hint, hint)
            return partial(self._table.tell, "The planner sees no way forward.")

        self._ask("Looking for a hint…", job)

    def find_mistake(self) -> None:
        check_numba()
        game = self._table.game()
        steps = game._steps_from_the_deal()
        self._ask(
            "Going back through the game…",
            lambda cancelled: partial(
                self._show_mistake, game._adviser.last_winnable(steps, _SECONDS_A_PROBE, cancelled)
            ),
        )

    def show_a_win(self) -> None:
        check_numba()
        position, adviser = self._table.game().position, self._table.game()._adviser

        def job(cancelled: Cancelled) -> Callable[[], None]:
            if adviser.verdict(position, 2 * DEFAULT_SECONDS, cancelled) != "winnable":
                return self._say_no_win
            return partial(self._table.replay, adviser.line(position), _SHOW_SPEED)

        self._ask("Looking for a win…", job)

    def deal_winnable(self, rules: Rules, autoplay: Autoplay | None) -> None:
        self._ask(
            "Looking for a deal that can be won…",
            lambda cancelled: partial(self._table.show, winnable_game(rules, autoplay, cancelled)),
        )

    def _ask(self, thinking: str, job: Job) -> None:
        def loaded_job(cancelled: Cancelled) -> Callable[[], None]:
            if has_numba():
                load_kernel(self._table.refresh)
            return job(cancelled)

        self._table.pause()
        self._thinking, self._offer = thinking, None
        self._asked.submit(loaded_job)

    def _answered(self) -> None:
        self._thinking = ""
        self._table.refresh()

    def _badge_failed(self, error: Exception) -> None:
        self._badge = self._table.game().position, "unknown"
        self._table.report(error)

    def _say(self, text: str) -> None:
        self._table.game()._tally.helped = True
        peeked = self._table.game().position._unseen_count()
        self._table.tell(f"{text} {PEEKED}" if peeked else text)

    def _say_no_win(self) -> None:
        game = self._table.game()
        if game.status == "won":
            self._table.tell("The game is won.")
        elif game._adviser.known_verdict(game.position) == "lost":
            self._say("This game can't be won from here.")
            self._offer = "Where did I go wrong?", self.find_mistake
        elif not has_numba():
            self._table.tell("No useful move is in sight. Without Numba there is no deeper advice.")
        else:
            self._table.tell("The solver found neither a win nor a proof that there is none.")

    def _show_hint(self, hint: Hint | None) -> None:
        table = self._table
        if hint is None:
            return self._say_no_win()
        table.game()._tally.helped = True
        table.tell(hint.text)
        table.mark(table.game().position, step_marks(table.game().position, hint.moves))
        self._offer = "Play it", partial(table.game()._play_as_one, hint.moves)

    def _show_mistake(self, found: LastWinnable | None) -> None:
        game = self._table.game()
        if found is None:
            lost = game._adviser.known_verdict(game._history.start) == "lost"
            self._say(
                "Nowhere: it was lost from the start." if lost else "No win was found anywhere."
            )
        elif game.position.is_won:
            self._table.tell("Nowhere: the game is won.")
        elif found.undos > game._history.at:
            self._say(
                f"The deal could be won, but not after its automatic {shortened(found.mistake)}."
            )
            self._offer = "Restart with Auto off", partial(_restart_by_hand, game)
        elif not found.undos:
            self._say("Nowhere: this game can still be won.")
        else:
            self._say(_mistake_text(found))
            self._offer = (
                "Go back there",
                partial(game.goto, game._history.line[game._history.at - found.undos]),
            )
