"""The real bundles on a plain page, talking to real widgets in this process.

It has `NotebookPage`'s methods for cells, and needs no server or kernel.
"""

import ast
import asyncio
import json
from contextlib import contextmanager
from pathlib import Path

import ipywidgets

from browser.notebook_page import IMPORTS

HOST = Path(__file__).with_suffix(".js").read_text("utf-8")
# The body says what JupyterLab's says of its theme.
BLANK = """<!doctype html><html lang="en"><title>Plain page</title>
<body data-jp-theme-light="true" style="margin: 0; font: 13px sans-serif">
<main id="output" style="margin: 20px 40px"></main>"""


class PlainPage:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self._widgets = {}
        self._devtools = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.expose_function("toPython", self._receive)
        page.expose_function("fromPython", self._messages_from)

    def open(self, frame=None):
        """Start afresh. Widgets will appear in #output of `frame`, or else on a blank page."""
        if frame is None:
            self.page.goto("about:blank")
            self.page.set_content(BLANK)
        self._frame = frame or self.page
        self._names, self._outbox, self._held = {}, [], None
        self.errors.clear()
        self._frame.evaluate(HOST)
        self.set_animation_speed(10)
        exec(IMPORTS, self._names)

    def show(self, *sources):
        """Replace the page's widgets with those that these cells end on."""
        self.display(*map(self._execute, sources))

    def display(self, *widgets):
        self._send("clear")
        for widget in widgets:
            self._render(widget)
        self.catch_up()

    def run(self, code):
        self._execute(code)
        self.catch_up()

    def value(self, expression):
        return json.loads(json.dumps(self._execute(expression)))

    def set_theme(self, theme):
        self.page.evaluate(
            """light => {
                document.body.dataset.jpThemeLight = light;
                document.body.style.background = light ? "#fff" : "#111";
            }""",
            theme == "light",
        )

    def set_animation_speed(self, speed):
        """As a multiple of the real speed. At 0, animations stand still."""
        self._devtools.send("Animation.setPlaybackRate", {"playbackRate": speed})

    @contextmanager
    def busy(self):
        """Keep the page's messages from Python, as a running cell does. Yields their list."""
        self.catch_up()
        self._held = held = []
        yield held
        self.catch_up()
        self._held = None
        for message in held:
            self._receive(*message)
        self.catch_up()

    def catch_up(self):
        """Wait until Python has the page's messages so far, and the page has the answers."""
        self._frame.evaluate("0")  # messages keep their order, so earlier ones arrive first
        self._frame.evaluate("count => host.handled(count)", len(self._outbox))

    def close(self):
        while self._widgets:
            self._widgets.popitem()[1].close()
        self._send("close")
        self.catch_up()

    def _execute(self, source):
        """Run a cell, and return the value of its last line."""
        self.catch_up()
        cell = ast.parse(source)
        last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, "<cell>", "exec"), self._names)
        return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._names)

    def _render(self, widget):
        if isinstance(widget, ipywidgets.VBox):
            for child in widget.children:
                self._render(child)
            return
        name = widget.model_id
        if name not in self._widgets:
            self._widgets[name] = widget
            self._send("load", name, widget.get_state())
            widget._send = lambda message, buffers=None: self._forward(name, message)
            widget.send_state("_state")  # another thread may have changed it meanwhile
        self._send("render", name, widget.layout.width)

    def _forward(self, name, message):
        if message["method"] == "update":
            self._send("update", name, message["state"])

    def _send(self, *message):
        """Any thread may call this."""
        self._outbox.append(json.dumps(message))

    async def _messages_from(self, start):
        outbox = self._outbox
        while len(outbox) <= start:
            await asyncio.sleep(0.004)
        return outbox[start:]

    def _receive(self, name, changes):
        if self._held is not None:
            self._held.append((name, changes))
        elif name in self._widgets:
            self._widgets[name].set_state(json.loads(changes))
