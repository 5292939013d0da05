"""A bot's game on one deal, within a time limit."""

import math
import sys
import threading
import time
import traceback
from collections import Counter
from typing import NamedTuple

from .._engine.bot import Bot, Notes, ask, seeded
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.rules import Rules
from .._front.game import Game, state_of
from .._game.node import step_of
from .._solver.loading import is_compiling
from ._report import Ending, Played

# A bot that uses chance may come back to a position and still get out.
_VISITS_IN_A_LOOP = 25
_POLL_SECONDS = 0.05
OUT_OF_TIME = "time limit"


class Terms(NamedTuple):
    rules: Rules
    autoplay: Autoplay
    seed: int
    max_moves: int
    seconds: float | None


class BotGame:
    def __init__(self, terms: Terms, deal: int) -> None:
        self._terms, self._deal = terms, deal
        self._game = Game(terms.rules, deal, autoplay=terms.autoplay)
        self._start = time.perf_counter()
        self._deadline = self._start + (terms.seconds or math.inf)
        self._has_own_thread = terms.seconds is not None and sys.platform != "emscripten"

    def result(self, ending: Ending, reason: str, trace: str | None = None) -> Played:
        game, seconds = self._game, time.perf_counter() - self._start
        moves, home = step_of(game.node).moves_so_far, game.position.cards_home
        return Played(self._deal, ending, reason, moves, home, seconds, trace, game.to_text())

    def play(self, bot: Bot) -> Played:
        """With a time limit, on a thread that is left behind if the bot hangs."""
        if not self._has_own_thread:
            return self._play(bot)
        results: list[Played] = []
        thread = threading.Thread(target=lambda: results.append(self._play(bot)), daemon=True)
        thread.start()
        while thread.is_alive() and time.perf_counter() < self._deadline:
            thread.join(_POLL_SECONDS)
            self._deadline += _POLL_SECONDS * is_compiling()
        return results[0] if results else self.result("cut off", OUT_OF_TIME)

    def _play(self, bot: Bot) -> Played:
        try:
            with seeded(f"{self._terms.seed} {self._deal}"):
                ending, reason = self._play_on(bot)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._has_own_thread:
                raise
            return self.result(
                "crashed", f"{type(error).__name__}: {error}", traceback.format_exc()
            )
        return self.result(ending, reason)

    def _play_on(self, bot: Bot) -> tuple[Ending, str]:
        game, visits, notes = self._game, Counter[Position](), Notes()
        while (status := game.status) == "playing":
            room = self._terms.max_moves - step_of(game.node).moves_so_far
            visits[game.position] += 1
            if visits[game.position] > _VISITS_IN_A_LOOP:
                return "cut off", "loop"
            if room <= 0:
                return "cut off", "move limit"
            moves = ask(bot, state_of(game).situation, notes)
            if time.perf_counter() > self._deadline:
                return "cut off", OUT_OF_TIME
            if not moves:
                return "lost", "resigned"
            game.play(moves[:room])
        return ("won", "") if status == "won" else ("lost", "stuck")


def play_deal(bot: Bot, terms: Terms, deal: int) -> Played:
    return BotGame(terms, deal).play(bot)
