"""The page's side of a widget's channel, without a browser."""

import itertools
import json
import time

_pages = itertools.count()


class FakePage:
    def __init__(self, widget, client=None):
        self.widget = widget
        self.client = client or f"page {next(_pages)}"
        self.sent = 0

    def write(self, requests):
        self.widget.set_state({"_requests": {"client": self.client, "requests": requests}})

    def ask(self, op, **arguments):
        self.sent += 1
        self.write([json.loads(json.dumps({"n": self.sent, "op": op, **arguments}))])
        return json.loads(json.dumps(self.widget._state))

    @property
    def state(self):
        return self.ask("ping")

    @property
    def notice(self):
        return (self.state["notice"] or {}).get("text")

    def wait_for(self, key, holds=bool):
        """For what Python works out in the background."""
        deadline = time.monotonic() + 90
        while not holds(value := self.state[key]):
            assert time.monotonic() < deadline, value
            time.sleep(0.005)
        return value

    def save(self):
        """Write now what the background would write in a moment, and return the state."""
        table = self.widget._controller
        for saver in filter(None, [table._autosave, table.library, table._autosave]):
            saver.flush()
        return self.state


def cards_in(state, name):
    return next(pile["cards"] for pile in state["piles"] if pile["name"] == name)
