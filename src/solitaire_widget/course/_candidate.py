"""The marker's side of marking a project: put questions to an answer in another process.

That process is told the questions and nothing else: no seed, no hidden card and no points. What
comes back is JSON, which is checked again here.
"""

import io
import json
import os
import pickle
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.rules import Rules
from .._solver.solve import check_seconds
from ..bots._submissions import Submission, read_submission
from ..bots._worker import Worker, packed
from ._answering import NOT_RUN, TICK, Answerer, Reply, Task, is_serving, serve
from ._calling import check_function
from ._marking import Fault, Final, Stopped
from ._stopwatch import WAITING_FACTOR, Stopwatch

_STARTING_SECONDS = 10
_LONGEST_REPLY, _LONGEST_FAULT = 10**6, 2000
_FAULTS = {kind.__name__: kind for kind in (Stopped, Final)}


class Ended(Fault):
    """The answer can be asked no more."""


class Candidate:
    def __init__(self, task: Task, limit: float, exchange: Callable[[Any], Reply]) -> None:
        self._task, self._limit, self._exchange = task, limit, exchange
        self._seconds, self._ending = 0.0, ""

    @property
    def time_note(self) -> str:
        """Nothing if there was time to spare, so that a mark reads the same in every run."""
        if self._ending:
            return f" The deals that were left count as lost, because {self._ending}"
        took = f" It took {self._seconds:.0f} of its {self._limit:g} seconds"
        return f"{took}, so a slower machine may stop it." * (2 * self._seconds > self._limit)

    def ask(self, question: Any) -> tuple[Any, int]:
        """What it returns, and how many positions it made."""
        reply = self.hear(question)
        made = reply.get("made")
        return self._task.form(reply.get("got")), made if isinstance(made, int) else 0

    def hear(self, question: Any) -> Reply:
        if not self._ending:
            try:
                reply = self._exchange(question)
                self._seconds = float(reply["seconds"])
            except TimeoutError:
                waited = WAITING_FACTOR * self._limit
                self._ending = f"it was stopped after {waited:g} seconds of waiting."
            except (EOFError, OSError, ValueError, LookupError, TypeError, RecursionError):
                self._ending = "it ended its process, or broke off."
        if self._seconds > self._limit and not self._ending:
            place = _as_text(reply.get("place", ""))
            self._ending = f"it was stopped{place}, when its {self._limit:g} seconds ran out."
        if self._ending:
            raise Ended(self._ending)
        if "fault" in reply:
            raise _FAULTS.get(str(reply.get("kind")), Fault)(_as_text(reply["fault"]))
        return reply


def _as_text(given: object) -> str:
    return str(given)[:_LONGEST_FAULT].encode(errors="replace").decode()


# Unpickled rules work their tables out afresh, which takes far longer than most answers.
_pickle_of = lru_cache(maxsize=1 << 12)(pickle.dumps)


@lru_cache(maxsize=1 << 12)
def _rules_in(data: bytes) -> Any:
    return pickle.loads(data)


class _Pickler(pickle.Pickler):
    def reducer_override(self, part: Any) -> Any:
        return (_rules_in, (_pickle_of(part),)) if type(part) is Rules else NotImplemented


@contextmanager
def _in_a_worker(task: Task, given: Any, limit: float) -> Iterator[Callable[[Any], Reply]]:
    is_waiting, is_overdue, is_over = (threading.Event() for _ in range(3))

    def exchange(question: Any) -> Reply:
        _Pickler(data := io.BytesIO()).dump(question)
        is_waiting.set()
        try:
            worker.pipe.send_bytes(data.getvalue())
            while "printed" in (reply := json.loads(worker.pipe.recv_bytes(_LONGEST_REPLY))):
                print(_as_text(reply["printed"]), end="")
        except (EOFError, OSError):
            if is_overdue.is_set():
                raise TimeoutError from None
            raise
        finally:
            is_waiting.clear()
        return dict(reply)

    def end_if_overdue(left: float) -> None:
        while left > 0:
            if is_over.wait(TICK):
                return
            left -= TICK * is_waiting.is_set()
        is_overdue.set()
        worker.kill()

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # NumPy's idle threads would use up the answer's time.
        worker = Worker(serve, task, given, limit, Path(folder), OMP_NUM_THREADS="1")
        try:
            patience = WAITING_FACTOR * limit + _STARTING_SECONDS
            threading.Thread(target=end_if_overdue, args=[patience], daemon=True).start()
            yield exchange
        finally:
            is_over.set()
            worker.end()


def _in_this_process(task: Task, answer: Any, limit: float) -> Callable[[Any], Reply]:
    answerer, stopwatch = Answerer(task, answer), Stopwatch(limit)
    return lambda question: stopwatch.run(answerer.reply, question) | {"seconds": stopwatch.seconds}


def check_limit(seconds: object) -> float:
    if not (limit := check_seconds(seconds)):
        raise SolitaireError("seconds must be more than 0")
    return limit


@contextmanager
def candidate(task: Task, answer: Any, seconds: float) -> Iterator[Candidate]:
    """JupyterLite has no processes, and some functions can't be sent to one. Those stay here."""
    limit = check_limit(seconds)
    if is_serving.is_set():
        raise Fault("a check doesn't run inside a file that is being marked.")
    if isinstance(answer, str | os.PathLike):
        answer = read_submission(Path(answer))
    if not isinstance(answer, Submission):
        check_function(answer)
    elif answer.fault:
        raise Final(f"{NOT_RUN} could not be marked: {answer.fault}.")
    given = answer if isinstance(answer, Submission) else packed(answer)
    with ExitStack() as stack:
        asked = None
        try:
            if given and sys.platform != "emscripten":
                asked = Candidate(
                    task, limit, stack.enter_context(_in_a_worker(task, given, limit))
                )
            if not asked or (asked.hear(None).get("unreadable") and isinstance(given, bytes)):
                asked = Candidate(task, limit, _in_this_process(task, answer, limit))
                asked.hear(None)
        except Ended as ended:
            raise Final(f"{NOT_RUN} could not be run: {ended.text}") from None
        yield asked
