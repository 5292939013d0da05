"""A traced search as one web page: the explorer's own bundle, with no kernel behind it."""

import json
from pathlib import Path

from .._trace import Trace
from .columns import MOST_SHOWN, drawing_json
from .shown import Shown
from .words import board_of

_MOST_BOARDS = 300
_STATIC = Path(__file__).parents[2] / "static"

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A search, step by step</title>
<style>{style} body{{margin:0}} main>.sw-root.sw-root{{height:100dvh;border:none}}</style>
</head>
<body>
<noscript>This page steps through a search. Open it in a browser with JavaScript on.</noscript>
<main></main>
<script type="application/json" id="traits">{traits}</script>
<script type="module">{script}
const traits = JSON.parse(document.getElementById("traits").textContent);
const model = {{get: (name) => traits[name], on() {{}}}};
const view = widget();
view.initialize({{model}});
view.render({{model, el: document.querySelector("main")}});
</script>
<!--
{licences}
-->
</body>
</html>
"""


def web_page(trace: Trace) -> str:
    shown = Shown.of_trace(trace, MOST_SHOWN)
    boards = [board_of(node, shown.space) for node in shown.nodes[:_MOST_BOARDS]]
    state = {"acks": {}, "notice": None, "serial": 0, "selected": 0, "step": 0, "board": boards[0]}
    traits = {"_saved": True, "_state": state, "_drawing": drawing_json(shown) | {"boards": boards}}
    style, script, licences = (
        (_STATIC / f"tree.{kind}").read_text("utf-8") for kind in ("css", "js", "LICENSE.txt")
    )
    return _PAGE.format(
        style=style,
        traits=json.dumps(traits).replace("<", "\\u003c"),  # so that no label can end the script
        script=script.replace("export default ", "const widget = "),
        licences=licences,
    )
