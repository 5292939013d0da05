"""Timed games run in processes of their own, so that a bot that hangs or exits can be ended."""

import multiprocessing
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
from ._files import FileBot
from ._one_game import OUT_OF_TIME, BotGame, Terms, play_deal
from ._players import planner
from ._report import DROPPED, Played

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


class _Worker:
    def __init__(self, context: Any, bot: Bot | bytes, terms: Terms) -> None:
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, bot, terms))
        self._process.start()
        theirs.close()

    def answer(self, seconds: float | None) -> Any:
        """Raises TimeoutError, or EOFError if the process has ended."""
        if not self.pipe.poll(seconds):
            raise TimeoutError
        return self.pipe.recv()

    def end(self) -> None:
        with suppress(OSError):
            os.kill(self._process.pid, 9)
        self._process.join()


def _packed(bot: Bot) -> bytes | None:
    from joblib.externals.loky.backend.reduction import dumps

    with suppress(Exception):  # pickling runs the bot's own code, which may raise anything
        return bytes(dumps(bot))
    return None


class Isolated:
    """Plays deals in a process for each thread that calls it.

    A bot that doesn't survive pickling gets a fork of this process, where the system has forks.
    """

    def __init__(self, bot: Bot, terms: Terms, most_timeouts: int | None) -> None:
        self._bot, self._terms, self._most_timeouts = bot, terms, most_timeouts
        self._packed_bot = None if sys.platform == "emscripten" else _packed(bot)
        self._workers: dict[int, _Worker] = {}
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
        from joblib.externals.loky.backend import get_context

        if self._packed_bot:
            fault = self._loaded(thread, get_context("loky"), self._packed_bot)
            if not fault or isinstance(self._bot, FileBot):
                self._wont_load = self._wont_load or fault
                return
            self._packed_bot = None
        if "fork" in multiprocessing.get_all_start_methods() and sys.platform != "emscripten":
            self._wont_load = self._loaded(thread, multiprocessing.get_context("fork"), self._bot)
        elif sys.platform != "emscripten":
            warnings.warn(
                "this bot can't be sent to another process, so it can't be stopped if it hangs: "
                "give tournament its file instead",
                stacklevel=1,
            )

    def _loaded(self, thread: int, context: Any, bot: Bot | bytes) -> str | None:
        """Start a worker, and say what went wrong, if anything."""
        with self._starting:
            worker = self._workers[thread] = _Worker(context, bot, self._terms)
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
