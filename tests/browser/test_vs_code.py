"""An imitation of VS Code."""

import json

from playwright.sync_api import expect

from browser.table_page import TablePage
from solitaire_widget import Solitaire

HOST_KEYS = [*"ddaxzybm00ii", "ArrowUp", "ArrowDown", "Enter", "Space", "Control+z"]

# An imitation of VS Code's output frame: theme attributes, a white wrapper, forwarded keys.
VS_CODE_PAGE = """
<style>STYLE</style>
<body data-vscode-theme-kind="vscode-dark" class="vscode-dark" style="color: #ccc">
<div class="cell-output-ipywidget-background" style="background: white !important; width: 800px">
<div id="output"></div></div>
<script type="module">
  window.forwarded = [];
  addEventListener("keydown", event => forwarded.push(event.key));
  const traits = {_state: STATE}, listeners = {};
  const model = {
    get: name => traits[name],
    set: (name, value) => { traits[name] = value },
    on: (event, listener) => { listeners[event] = listener },
    save_changes: async () => {
      traits._state = await askPython(traits._requests);
      listeners["change:_state"]();
    },
  };
  const url = URL.createObjectURL(new Blob([SOURCE], {type: "text/javascript"}));
  const widget = (await import(url)).default(), {signal} = new AbortController();
  widget.initialize({model, signal});
  widget.render({model, signal, el: document.getElementById("output")});
</script>
"""


def test_a_page_like_vs_code(browser):
    page = browser.new_page(viewport={"width": 1300, "height": 1000})
    widget = Solitaire(deal=97)

    def ask_python(requests):
        widget.set_state({"_requests": requests})
        return json.loads(json.dumps(widget._state))

    page.expose_function("askPython", ask_python)
    html = VS_CODE_PAGE.replace("STATE", json.dumps(widget._state)).replace("STYLE", widget._css)
    page.set_content(html.replace("SOURCE", json.dumps(widget._esm).replace("</", "<\\/")))
    table = TablePage(page)
    table.play("AS:t3-f")
    for key in HOST_KEYS:
        page.keyboard.press(key)
    assert page.evaluate("forwarded") == []
    expect(table.root).to_have_css("background-color", "rgb(30, 35, 33)")
    page.evaluate("document.body.dataset.vscodeThemeKind = 'vscode-high-contrast-light'")
    expect(table.root).to_have_attribute("data-theme", "light")
    page.close()
