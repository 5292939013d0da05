"""A widget whose page sends numbered requests and gets back whole states.

A trait holds only its latest value, so quick clicks would overwrite one another. The page
therefore writes every request that is not yet acknowledged. Python skips the numbers that it
has seen, and publishes each state together with the acknowledgements.
"""

import logging
import sys
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar

import anywidget
import traitlets
from IPython.utils.generics import complete_object

from .._engine.errors import SolitaireError, quoted
from .._game.tracker import Mover
from .._lock import locked, outside_the_lock
from .._scheduler import later
from .observers import Mailbox, Posted

# Faster than this and Jupyter's rate limit starts to drop messages.
_PUBLISH_INTERVAL = 0.05
_ACKS_PUBLISHED = 16
_MAX_CLIENT_LENGTH = 40
_MAX_NOTICE_LENGTH = 400
_USEFUL_ON_ANY_WIDGET = {"close", "layout", "observe", "unobserve"}

Json = dict[str, Any]
T = TypeVar("T")
_log = logging.getLogger("solitaire_widget")


def is_in_a_notebook() -> bool:
    """As against a script or a test, which may make a widget that no one sees."""
    ipython, marimo = sys.modules.get("IPython"), sys.modules.get("marimo")
    has_a_kernel = ipython and hasattr(ipython.get_ipython(), "kernel")
    return bool(has_a_kernel or (marimo and marimo.running_in_notebook()))


def argument(request: Json, name: str, kind: type[T]) -> T:
    value = request.get(name)
    if type(value) is not kind:
        raise SolitaireError(f"malformed request: {name} is {quoted(value)}")
    return value


class _Throttle:
    """Runs an action at a bounded rate, and never drops the last call. Hold the lock."""

    def __init__(self, action: Callable[[], None], interval: float) -> None:
        self._action = action
        self.interval = interval
        self._ready_at = 0.0
        self._due = False

    def request(self) -> None:
        wait = self._ready_at - time.monotonic()
        if wait <= 0:
            self.run_now()
        elif not self._due:
            later(self, wait, self._wake)
            self._due = True  # last, so that Ctrl+C can't leave it set with no timer

    def flush(self) -> None:
        if self._due:
            self.run_now()

    def run_now(self) -> None:
        self._due = False
        try:
            self._action()
        finally:
            self._ready_at = time.monotonic() + self.interval

    @locked
    def _wake(self) -> None:
        if self._due:
            self._due = False
            self.request()


class Channel(anywidget.AnyWidget):
    _requests = traitlets.Any(None).tag(sync=True, echo_update=False)
    _state = traitlets.Any(None).tag(sync=True, echo_update=False)

    def __init__(self, **kwargs: Any) -> None:
        self._check_keywords(kwargs)
        self._acks: dict[str, int] = {}
        self._notice: Json | None = None
        self._serial = 0
        self._serving = False
        self._throttle = _Throttle(self._publish, _PUBLISH_INTERVAL)
        super().__init__(_state=self._whole_state(), **kwargs)

    def _check_keywords(self, kwargs: Json) -> None:
        for name in kwargs:
            if not self.has_trait(name):
                raise TypeError(f"{type(self).__name__}() has no argument {name!r}")

    def _describe(self) -> Json:
        """What the page should show."""
        raise NotImplementedError

    def _serve(self, request: Json) -> None:
        """Carry out one request, or raise the reason why not."""
        raise NotImplementedError

    def _fallback(self) -> str:
        """An SVG picture, for hosts that can't show the widget."""
        raise NotImplementedError

    def _tell(self, text: str | None, kind: str = "info") -> None:
        self._notice = None
        if text:
            self._notice = {"text": text[:_MAX_NOTICE_LENGTH], "kind": kind, "number": self._serial}

    @locked
    def _refresh(self) -> None:
        if not self._serving:
            self._throttle.request()

    def _whole_state(self) -> Json:
        self._serial += 1
        acks = dict(list(self._acks.items())[-_ACKS_PUBLISHED:])
        return {**self._describe(), "acks": acks, "notice": self._notice, "serial": self._serial}

    def _publish(self) -> None:
        self._state = self._whole_state()

    @locked
    def _flush(self) -> None:
        self._throttle.flush()

    @locked
    def set_state(self, sync_data: Json) -> None:
        # The page may ask, but never write the state.
        super().set_state({key: sync_data[key] for key in sync_data.keys() & {"_requests"}})

    @locked
    def notify_change(self, change: Any) -> None:
        super().notify_change(change)
        if change["name"] == "_requests":
            outside_the_lock(partial(self._receive, change["new"]))

    def _mend(self) -> None:
        self._refresh()

    @cached_property
    def _mailbox(self) -> Mailbox:
        return Mailbox()

    def _stand_in(self, handler: Any) -> Posted:
        is_decorated = isinstance(handler, traitlets.EventHandler)
        return Posted(getattr(self, handler.name) if is_decorated else handler, self._mailbox)

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        opens_the_comm = names == ("comm",)  # ipywidgets' own, which can't wait
        super().observe(handler if opens_the_comm else self._stand_in(handler), names, type)

    def unobserve(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().unobserve(handler and self._stand_in(handler), names, type)

    def _receive(self, batch: object) -> None:
        batch = batch if isinstance(batch, dict) else {}
        client, requests = batch.get("client"), batch.get("requests")
        named = isinstance(client, str) and len(client) <= _MAX_CLIENT_LENGTH
        if not named or not isinstance(requests, list):
            return
        # One at a time, so that observers see the result of each.
        for number, request in enumerate(requests, 1):
            try:
                self._serve_once(str(client), request, then_publish=number == len(requests))
            except Exception as error:
                self._report_now(error)

    @locked
    def _serve_once(self, client: str, request: Any, then_publish: bool) -> None:
        seen = self._acks[client] = self._acks.pop(client, 0)  # the latest client goes last
        number = request.get("n") if isinstance(request, dict) else None
        try:
            self._serving = Mover.is_the_player = True
            if type(number) is int and seen < number < 2**53:
                self._acks[client] = number
                if request.get("op") != "ping":
                    self._serve(request)
        finally:
            self._serving = Mover.is_the_player = False
        if then_publish:
            self._throttle.run_now()

    @locked
    def _report_now(self, error: Exception) -> None:
        self._report(error)
        self._throttle.run_now()

    def _report(self, error: Exception) -> None:
        """No cell is running to show this error, so the page does."""
        if isinstance(error, SolitaireError):
            self._tell(str(error), "refused")
        else:
            _log.error("error behind a widget", exc_info=error)
            self._tell(f"{type(error).__name__}: {error}", "error")

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()

    def __dir__(self) -> list[str]:
        """For Tab: without the fifty names that every widget inherits. They still work."""
        inherited = set(dir(Channel)) - _USEFUL_ON_ANY_WIDGET
        return [name for name in super().__dir__() if name[0] == "_" or name not in inherited]

    def __del__(self) -> None:
        """Only a closed widget is ever collected, and the collector must not wait for the lock."""

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[Json, Json] | None:
        self._flush()
        outputs = super()._repr_mimebundle_(**kwargs)
        if outputs:
            outputs[0]["image/svg+xml"] = self._fallback()
        return outputs


@complete_object.register(Channel)
def _completions(widget: Channel, names: list[str]) -> list[str]:
    """Without Jedi, IPython would add the class's names again."""
    return dir(widget)
