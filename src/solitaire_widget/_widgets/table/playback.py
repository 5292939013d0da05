"""Playing a game's line like a film. The page keeps the time, so no cell waits."""

import copy
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from numbers import Real
from typing import TypeVar

from ..._advice.solutions import Cancelled
from ..._engine.bot import Bot, Notes, ask
from ..._engine.errors import SolitaireError, quoted
from ..._front.game import Game, game_of, state_from, state_of
from ..._game.node import GameNode, step_of
from ..._game.record import SavedGame
from ..._game.state import GameState
from ..._game.steps import Outline, bare_start, settled
from ..._solver.loading import is_compiling
from ..jobs import Jobs

T = TypeVar("T")

# The page's fastest beat; above it each tick plays several moves.
_TICKS_PER_SECOND = 8
_SECONDS_TO_ANSWER = 60


def check_speed(speed: object) -> float:
    if isinstance(speed, bool) or not isinstance(speed, Real) or not 0.1 <= float(speed) <= 1000:
        raise SolitaireError(f"speed must be 0.1 to 1000 moves a second, not {quoted(speed)}")
    return float(speed)


def lined_up(game: GameState, line: Game | Sequence[str]) -> tuple[GameState, GameNode]:
    """A game in which redo follows the line, and its end: this game, if the line starts here."""
    if isinstance(line, Game):
        shown = state_of(copy.copy(line))
        shown.disown()
        shown.seek(0)
        return shown, shown.timeline.line[-1]
    try:
        return game, game.queue(line)
    except SolitaireError as error:
        deal = bare_start(game.start)
        for opening in settled(deal, game.autoplay), step_of(game.timeline.root), deal:
            outline = Outline.of_line([opening])
            shown = state_from(SavedGame(game.start, game.deal, game.autoplay, outline))
            with suppress(SolitaireError):
                return shown, shown.queue(line)
        raise error


class Playback:
    """Call with the lock held. With a bot, the line is extended whenever it runs out."""

    def __init__(self, jobs: Jobs, on_error: Callable[[Exception], None]) -> None:
        self.playing = False
        self.speed = 4.0
        self._until: GameNode | None = None  # the game's line may go on beyond it
        self.is_moving_the_game = False
        self._bot: Bot | None = None
        self._notes = Notes()
        self._asked_at: float | None = None  # while the bot is thinking
        self._jobs, self._on_error = jobs, on_error

    def set_speed(self, speed: object) -> None:
        self.speed = check_speed(speed)

    def hand_to(self, bot: Bot, game: GameState) -> None:
        self._until = game.queue(())
        self._jobs.cancel(id(self._bot))
        self._bot, self._asked_at, self._notes, self.playing = bot, None, Notes(), True

    def play_until(self, end: GameNode, game: GameState) -> None:
        self.playing = end is not game.node
        self._until = end if self.playing else None

    def start(self, game: GameState) -> None:
        if not (game.node.children or self._bot):
            game.seek(0)
        self.playing = bool(game.node.children or self._bot)

    def stop(self) -> None:
        self.playing = False

    def interrupt(self) -> None:
        """Any change but the playback's own means that someone has taken over."""
        if not self.is_moving_the_game:
            self._dismiss_bot()

    def tick(self, game: GameState, from_step: int) -> None:
        """A tick names its step, so two browser tabs don't double the speed."""
        if not self.playing or from_step != game.timeline.at:
            return
        history = game.timeline
        last = history.index(self._until or history.line[-1]) or 0
        to_step = min(last, from_step + math.ceil(self.speed / _TICKS_PER_SECOND))
        self.playing = to_step < last or bool(self._bot)
        if not self.playing:
            self._until = None
        if to_step > from_step:
            self._change(partial(game.seek, to_step))
        if self._bot and to_step == last:
            if self._asked_at is None:
                self._ask_bot(self._bot, game)
            elif is_compiling():  # the wait is not the bot's doing
                self._asked_at = time.monotonic()
            elif time.monotonic() - self._asked_at > _SECONDS_TO_ANSWER:
                self._bot_failed(
                    SolitaireError(f"the bot gave no answer in {_SECONDS_TO_ANSWER} seconds")
                )

    def _change(self, change: Callable[[], T]) -> T:
        self.is_moving_the_game = True
        try:
            return change()
        finally:
            self.is_moving_the_game = False

    def _ask_bot(self, bot: Bot, game: GameState) -> None:
        if game_of(game).status != "playing":
            return self._dismiss_bot()
        answer = partial(ask, bot, game.situation, self._notes)

        def queue(moves: list[str]) -> None:
            self._asked_at = None
            if not moves:
                raise SolitaireError("the bot resigns")
            self._until = self._change(partial(game.queue, moves))

        def job(cancelled: Cancelled) -> Callable[[], None]:
            try:
                return partial(queue, answer())
            except SystemExit as error:
                code = "" if error.code is None else quoted(error.code)
                raise SolitaireError(f"the bot called sys.exit({code})") from None

        self._asked_at = time.monotonic()
        self._jobs.submit(id(bot), job, self._bot_failed)  # it need not wait for another that hangs

    def _bot_failed(self, error: Exception) -> None:
        self._dismiss_bot()
        self._on_error(error)

    def _dismiss_bot(self) -> None:
        if self._bot:
            self._jobs.cancel(id(self._bot))
        self.playing = False
        self._bot = self._until = self._asked_at = None
