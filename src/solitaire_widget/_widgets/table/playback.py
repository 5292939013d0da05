"""Playing a game's redo tail like a film. The page keeps the time, so no cell waits."""

import copy
import math
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real

from ..._engine.bot import Bot, ask
from ..._engine.errors import SolitaireError, quoted
from ..._engine.moves import each_move
from ..._game.game import Game
from ..._game.steps import bare_start
from ..worker import Worker

# The page's fastest beat; above it each tick plays several moves.
_TICKS_PER_SECOND = 8


def check_speed(speed: object) -> float:
    if isinstance(speed, bool) or not isinstance(speed, Real) or not 0.1 <= float(speed) <= 1000:
        raise SolitaireError(f"speed must be 0.1 to 1000 moves a second, not {quoted(speed)}")
    return float(speed)


def lined_up(game: Game, line: Game | str | Iterable[str]) -> Game:
    """A game whose redo tail is the line: this one, if the line starts where it stands."""
    if isinstance(line, Game):
        shown = copy.copy(line)
        shown._seek(0)
        return shown
    moves = list(each_move(line))
    try:
        game._queue(moves)
    except SolitaireError as error:
        for opening in game._history.steps[0], bare_start(game._start):
            shown = Game._from_record(game._record()._replace(steps=[opening], at=0))
            try:
                shown._queue(moves)
            except SolitaireError:
                continue
            return shown
        raise error
    return game


class Playback:
    """Call with the lock held. With a bot, the redo tail is refilled whenever it runs out."""

    def __init__(
        self, on_error: Callable[[Exception], None], on_change: Callable[[], None]
    ) -> None:
        self.playing = False
        self.speed = 4.0
        self._is_own_change = False
        self._bot: Bot | None = None
        self._bot_is_thinking = False
        self._on_error = on_error
        self._worker = Worker(self._bot_failed, on_change)

    def set_speed(self, speed: object) -> None:
        self.speed = check_speed(speed)

    def hand_to(self, bot: Bot, game: Game) -> None:
        game._queue(())
        self._bot, self.playing = bot, True

    def start(self, game: Game) -> None:
        if game._history.at == len(game._history.steps) - 1 and not self._bot:
            game._seek(0)
        self.playing = len(game._history.steps) > 1 or bool(self._bot)

    def stop(self) -> None:
        self.playing = False

    def interrupt(self) -> None:
        """Any change but the playback's own means that someone has taken over."""
        if not self._is_own_change:
            self._dismiss_bot()

    def tick(self, game: Game, from_step: int) -> None:
        """A tick names its step, so two browser tabs don't double the speed."""
        if not self.playing or from_step != game._history.at:
            return
        last = len(game._history.steps) - 1
        to_step = min(last, from_step + math.ceil(self.speed / _TICKS_PER_SECOND))
        self.playing = to_step < last or bool(self._bot)
        if to_step > from_step:
            self._change(partial(game._seek, to_step))
        if self._bot and to_step == last and not self._bot_is_thinking:
            self._ask_bot(self._bot, game)

    def _change(self, change: Callable[[], object]) -> None:
        self._is_own_change = True
        try:
            change()
        finally:
            self._is_own_change = False

    def _ask_bot(self, bot: Bot, game: Game) -> None:
        if game.status != "playing":
            return self._dismiss_bot()
        view = game.position.view()

        def queue(moves: list[str]) -> None:
            self._bot_is_thinking = False
            if not moves:
                raise SolitaireError("the bot resigns")
            self._change(partial(game._queue, moves))

        self._bot_is_thinking = True
        self._worker.submit(lambda cancelled: partial(queue, ask(bot, view)))

    def _bot_failed(self, error: Exception) -> None:
        self._dismiss_bot()
        self._on_error(error)

    def _dismiss_bot(self) -> None:
        self.playing = self._bot_is_thinking = False
        self._bot = None
        self._worker.cancel()
