"""Do something later, without making a cell wait."""

import asyncio
import sys
import threading
import time
from collections.abc import Callable


def in_background(action: Callable[[], None], delay: float = 0) -> None:
    """Run on another thread, or on the event loop where there are no threads (Pyodide)."""
    if sys.platform == "emscripten":
        asyncio.get_event_loop().call_later(delay, action)
        return

    def run() -> None:
        time.sleep(delay)
        action()

    # marimo drops widget messages from any thread but its own kind.
    marimo = sys.modules.get("marimo")
    thread = marimo.Thread if marimo and marimo.running_in_notebook() else threading.Thread
    thread(target=run, name="solitaire-widget", daemon=True).start()
