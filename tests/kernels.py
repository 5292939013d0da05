"""A kernel in a process of its own, with one table and a clock that the test winds."""

import multiprocessing
import os
import traceback
from types import SimpleNamespace

_METHOD = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
_processes = multiprocessing.get_context(_METHOD)
if _METHOD == "forkserver":  # so that a kernel starts in milliseconds
    _processes.set_forkserver_preload(
        ["solitaire_widget._widgets.table.widget", "bs4", "filelock", "pytest"]
    )

_START = """
from solitaire_widget import *
from solitaire_widget._game import tracker
from fake_page import FakePage
tracker.time = clock
def sit(new):
    global table, page
    table, page = new, FakePage(new)
"""


def _serve(pipe, library):
    os.environ["SOLITAIRE_WIDGET_LIBRARY"] = library
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # hints are then guesses, and no solver has to load
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    names = {"clock": clock}
    exec(_START, names)
    while True:
        code, values = pipe.recv()
        try:
            pipe.send((eval(code, names, values), None))
        except Exception:
            pipe.send((None, traceback.format_exc()))


class Kernel:
    def __init__(self, library=None):
        self._library = str(library or os.environ["SOLITAIRE_WIDGET_LIBRARY"])
        self._launch()

    def _launch(self):
        self._pipe, theirs = _processes.Pipe()
        self._process = _processes.Process(target=_serve, args=[theirs, self._library], daemon=True)
        self._process.start()
        theirs.close()

    def __call__(self, expression, **values):
        self.start(expression, **values)
        return self.finish()

    def start(self, expression, **values):
        """Begin working it out, and return meanwhile."""
        self._pipe.send((expression, values))

    def finish(self):
        value, error = self._pipe.recv()
        assert not error, error
        return value

    def ask(self, op, **arguments):
        """The page's state after this request."""
        state = self("page.ask(op, **arguments) and page.state", op=op, arguments=arguments)
        assert not state["notice"] or state["notice"]["kind"] != "error", state["notice"]
        return state

    def think(self, seconds):
        self("setattr(clock, 'now', clock.now + seconds)", seconds=seconds)

    def save(self):
        """Wait for what the background would write within a second."""
        self("page.save()")

    def restart(self):
        self.close()
        self._launch()

    def close(self):
        self._process.kill()
        self._process.join()


def at_once(moves):
    """Each kernel makes its move, and saves, while the others do."""
    for kernel, move in moves.items():
        kernel.start("page.ask('move', move=move) and page.save()", move=str(move))
    for state in [kernel.finish() for kernel in moves]:
        assert not (state["saveError"] or state["libraryError"] or state["notice"]), state
