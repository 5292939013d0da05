"""Timed games run in processes of their own, so that a bot that hangs or exits can be ended."""

import os
import pickle
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from typing import Any

from .._engine.bot import Bot
from .._solver.loading import load_kernel
from ._one_game import OUT_OF_TIME, BotGame, Terms, play_deal
from ._players import planner
from ._report import DROPPED, Played
from ._submissions import FileBot
from ._worker import CAN_FORK, Worker, packed

# For loading a bot or the solver. Either is waited out only if the process is stuck.
_LOADING_SECONDS = _GRACE_SECONDS = 30


def _serve(pipe: Any, given: Bot | bytes, terms: Terms) -> None:
    """First it sends None, or why the bot won't load; then a game for each deal."""
    try:
        bot = pickle.loads(given) if isinstance(given, bytes) else given
        if isinstance(bot, FileBot):
            sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
            bot = bot.function
        if bot is planner:
            load_kernel(terms.rules, None)
    except BaseException as error:
        pipe.send(f"{type(error).__name__}: {error}\n{traceback.format_exc()}")
        return
    pipe.send(None)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            pipe.send(play_deal(bot, terms, pipe.recv()))


class Isolated:
    """Plays deals in a process for each thread that calls it.

    A bot that doesn't survive pickling gets a fork of this process, where the system has forks.
    """

    def __init__(self, bot: Bot, terms: Terms, most_timeouts: int | None) -> None:
        self._bot, self._terms, self._most_timeouts = bot, terms, most_timeouts
        self._packed_bot = packed(bot)
        self._workers: dict[int, Worker] = {}
        self._starting = threading.Lock()  # so that no fork inherits another's open pipe
        self._timeouts: list[int] = []
        self._wont_load: str | None = None

    def __call__(self, deal: int) -> Played:
        if self._most_timeouts and len(self._timeouts) >= self._most_timeouts:
            return BotGame(self._terms, deal).result("cut off", DROPPED)
        played = self._play(deal)
        if played.reason == OUT_OF_TIME:
            self._timeouts.append(deal)
            self._end(threading.get_ident())
        return played

    def close(self) -> None:
        self._wont_load = "the run is over"
        for thread in list(self._workers):
            self._end(thread)

    def _play(self, deal: int) -> Played:
        thread, seconds = threading.get_ident(), self._terms.seconds
        if thread not in self._workers and not self._wont_load:
            self._start(thread)
        if self._wont_load:
            reason = self._wont_load.partition("\n")[0]
            return BotGame(self._terms, deal).result("crashed", reason, self._wont_load)
        if not (worker := self._workers.get(thread)):
            return play_deal(self._bot, self._terms, deal)
        try:
            worker.pipe.send(deal)
            played: Played = worker.answer(seconds and seconds + _GRACE_SECONDS)
        except TimeoutError:
            return BotGame(self._terms, deal).result("cut off", OUT_OF_TIME)
        except (EOFError, OSError):
            self._end(thread)
            ended = "the bot ended its process"
            return BotGame(self._terms, deal).result("crashed", ended, ended)
        return played

    def _start(self, thread: int) -> None:
        if self._packed_bot:
            fault = self._loaded(thread, self._packed_bot)
            if not fault or isinstance(self._bot, FileBot):
                self._wont_load = self._wont_load or fault
                return
            self._packed_bot = None
        if CAN_FORK:
            self._wont_load = self._loaded(thread, self._bot)
        elif sys.platform != "emscripten":
            warnings.warn(
                "this bot can't be sent to another process, so it can't be stopped if it hangs: "
                "give tournament its file instead",
                stacklevel=1,
            )

    def _loaded(self, thread: int, bot: Bot | bytes) -> str | None:
        """Start a worker, and say what went wrong, if anything."""
        with self._starting:
            worker = Worker(_serve, bot, self._terms, forks=not isinstance(bot, bytes))
            self._workers[thread] = worker
        try:
            fault: str | None = worker.answer(_LOADING_SECONDS)
        except TimeoutError:
            fault = f"it was still loading after {_LOADING_SECONDS} seconds"
        except (EOFError, OSError):
            fault = "it ended its process while loading"
        if fault:
            self._end(thread)
        return fault

    def _end(self, thread: int) -> None:
        if worker := self._workers.pop(thread, None):
            worker.end()
