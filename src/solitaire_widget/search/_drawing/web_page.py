"""A traced search as one web page: the explorer's own bundle, with no kernel behind it."""

from ..._html import bundle, whole_page
from .._trace import Trace
from .columns import MOST_SHOWN, drawing_json
from .shown import Shown
from .words import board_of

_MOST_BOARDS = 300
_STYLE = " body{margin:0} main>.sw-root.sw-root{height:100dvh;border:none}"
_START = """
const traits = JSON.parse(document.getElementById("data").textContent);
const model = {get: (name) => traits[name], on() {}};
const view = widget();
view.initialize({model});
view.render({model, el: document.body.appendChild(document.createElement("main"))});
"""


def web_page(trace: Trace) -> str:
    shown = Shown.of_trace(trace, MOST_SHOWN)
    boards = [board_of(node, shown.space) for node in shown.nodes[:_MOST_BOARDS]]
    state = {"acks": {}, "notice": None, "serial": 0, "selected": 0, "step": 0, "board": boards[0]}
    traits = {"_saved": True, "_state": state, "_drawing": drawing_json(shown) | {"boards": boards}}
    script = bundle("tree.js").replace("export default ", "const widget = ") + _START
    script += f"/*\n{bundle('tree.LICENSE.txt')}\n*/"
    style = bundle("tree.css") + _STYLE
    return whole_page("A search, step by step", "steps through a search", style, script, traits)
