"""Timed games run in processes of their own, so that a bot that hangs or exits can be ended."""

import pickle
import sys
import threading
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from typing import Any

from .._engine.bot import Bot
from .._solver.loading import load_kernel
from ._one_game import OUT_OF_TIME, BotGame, Terms, play_deal
from ._players import planner
from ._report import Played

# For starting a process and loading the solver. It is waited out only if the process is frozen.
_GRACE_SECONDS = 30


@lru_cache(maxsize=1)
def _unpacked(packed_bot: bytes) -> Bot:
    bot: Bot = pickle.loads(packed_bot)
    if bot is planner:
        load_kernel(None)
    return bot


def _play_packed(packed_bot: bytes, terms: Terms, deal: int) -> Played:
    return play_deal(_unpacked(packed_bot), terms, deal)


def _packed(bot: Bot) -> bytes | None:
    """None for a bot that can't leave this process."""
    from joblib.externals.loky.backend.reduction import dumps

    try:
        return None if sys.platform == "emscripten" else bytes(dumps(bot))
    except (pickle.PicklingError, TypeError):
        return None


class Isolated:
    """Plays deals in a process for each thread that calls it."""

    def __init__(self, bot: Bot, terms: Terms) -> None:
        self._bot, self._packed_bot, self._terms = bot, _packed(bot), terms
        self._processes: dict[int, Any] = {}

    def __call__(self, deal: int) -> Played:
        from joblib.externals.loky import ProcessPoolExecutor

        if self._packed_bot is None:
            return play_deal(self._bot, self._terms, deal)
        thread, unplayed = threading.get_ident(), BotGame(self._terms, deal)
        if thread not in self._processes:
            self._processes[thread] = ProcessPoolExecutor(1)
        future = self._processes[thread].submit(_play_packed, self._packed_bot, self._terms, deal)
        try:
            played: Played = future.result((self._terms.seconds or 0) + _GRACE_SECONDS)
            if played.reason != OUT_OF_TIME:
                return played
        except TimeoutError:
            played = unplayed.result("cut off", OUT_OF_TIME)
        except BrokenExecutor as error:
            played = unplayed.result("crashed", "the bot ended its process", str(error))
        self._end(thread)
        return played

    def close(self) -> None:
        for thread in list(self._processes):
            self._end(thread)

    def _end(self, thread: int) -> None:
        if process := self._processes.pop(thread, None):
            process.shutdown(kill_workers=True)
