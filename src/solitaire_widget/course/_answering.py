"""The student's side of marking a project: run the answer, and reply in plain values."""

import json
import os
import pickle
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .._engine.bot import seeded
from ..bots._submissions import Submission
from ._calling import call, place_in, place_of, said_by
from ._marking import Fault, Final
from ._meter import Allowance, Stop
from ._printing import printing_to

Reply = dict[str, Any]
NOT_RUN = "the file"
"""How a fault starts if it was found before any question was asked."""
TICK = 0.1
is_serving = threading.Event()


class Task(NamedTuple):
    """`form` checks the type of what the function returns, and makes it fit for JSON."""

    name: str
    allowance: Allowance
    form: Callable[[Any], Any]


class Answerer:
    def __init__(self, task: Task, answer: Submission | Callable[[Any], Any]) -> None:
        self._task, self._answer = task, answer

    def reply(self, question: Any) -> Reply:
        """The first question is None, for loading the file."""
        task, answer = self._task, self._answer
        try:
            if isinstance(answer, Submission):
                self._answer = _function_in(answer, task.name)
            elif question is not None:
                got, made = call(lambda: task.form(answer(question)), task.allowance)
                return {"got": got, "made": made}
        except Fault as fault:
            return {"fault": fault.text, "kind": type(fault).__name__}
        return {}


def _function_in(submission: Submission, name: str) -> Any:
    try:
        names = submission.run()
    except (Exception, SystemExit) as error:
        said = "" if isinstance(error, Stop) else said_by(error)
        raise Final(f"{NOT_RUN} could not be run{place_of(error)}.\n{said}") from None
    if not callable(names.get(name)):
        raise Final(f"{NOT_RUN} defines no {name}.")
    return names[name]


def serve(pipe: Any, task: Task, given: Submission | bytes, limit: float, folder: Path) -> None:
    """In a process of its own. `folder` is empty."""
    is_serving.set()
    with suppress(AttributeError):  # Windows has no process groups
        os.setsid()
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    started, one_at_a_time = time.process_time(), threading.Lock()

    def send(reply: Reply) -> None:
        with one_at_a_time:
            pipe.send_bytes(json.dumps(reply | {"seconds": time.process_time() - started}).encode())

    def end_when_time_is_up(main: int) -> None:
        while time.process_time() - started <= limit:
            time.sleep(TICK)
        with suppress(OSError):
            send({"place": place_in(traceback.walk_stack(sys._current_frames()[main]))})
        os._exit(1)

    threading.Thread(target=end_when_time_is_up, args=[threading.get_ident()], daemon=True).start()
    with seeded("project"), printing_to(lambda text: send({"printed": text})):
        try:
            answer = pickle.loads(given) if isinstance(given, bytes) else _alone_in(folder, given)
        except Exception:
            return send({"unreadable": True})
        answerer = Answerer(task, answer)
        with suppress(EOFError, OSError):
            while True:
                send(answerer.reply(pickle.loads(pipe.recv_bytes())))
    os._exit(0)  # whatever threads the answer has started


def _alone_in(folder: Path, submission: Submission) -> Submission:
    """As it will be handed in, so that it can't come to rely on a file beside it."""
    beside = Path.cwd(), Path(submission.file).parent.resolve()
    sys.path[:] = [place for place in sys.path if Path(place).resolve() not in beside]
    os.chdir(folder)
    (copy := folder / "project.py").write_text(submission.source, "utf-8", newline="")
    return submission._replace(file=str(copy))
