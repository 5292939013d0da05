"""Hosts besides JupyterLab."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.hosts import free_port, private_environment, serving, write_notebook
from browser.table_page import TablePage
from solitaire_widget import Game, Solitaire

CELL = "from solitaire_widget import Solitaire\ntable = Solitaire(deal=97)\ntable"
HOST_KEYS = [*"ddaxzybm00ii", "ArrowUp", "ArrowDown", "Enter", "Space", "Control+z"]

MARIMO_APP = """
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
    from solitaire_widget import Solitaire
    table = Solitaire(deal=97)
    SHOWN
    return mo, table

@app.cell
def _(mo, table):
    button = mo.ui.button(label="Script", on_click=lambda _: [table.play("draw") for _ in range(9)])
    button
    return
"""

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


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1300, "height": 1000}) as context:
        yield context.new_page()


def play_a_little(page):
    table, game = TablePage(page), Game(deal=97)
    for move in "AS:t3-f", "draw":
        table.play(move)
        game.play(move)
    table.click("AD", "t9")
    page.keyboard.press("d")
    game.play("AD:t9-f draw")
    table.shows(game.position)
    expect(table.root).to_contain_text("Moves 2Draws 2")
    return table, game


def test_voila(page, tmp_path):
    write_notebook(tmp_path / "app.ipynb", [CELL])
    port = free_port()
    command = ["voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with serving([*command, "--theme=dark"], port, tmp_path) as address:
        page.goto(address)
        table, _ = play_a_little(page)
        expect(table.root).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize("shown", ["table", "(wrapped := mo.ui.anywidget(table))"])
def test_marimo(page, tmp_path, shown):
    (tmp_path / "app.py").write_text(MARIMO_APP.replace("SHOWN", shown))
    port = free_port()
    command = ["marimo", "run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"]
    with serving(command, port, tmp_path) as address:
        page.goto(address)
        table, game = play_a_little(page)
        page.get_by_role("button", name="Script").click()
        game.play(["draw"] * 9)
        table.shows(game.position)


def test_a_page_like_vs_code(page):
    widget = Solitaire(deal=97)

    def ask_python(requests):
        widget.set_state({"_requests": requests})
        return json.loads(json.dumps(widget._state))

    page.expose_function("askPython", ask_python)
    html = VS_CODE_PAGE.replace("STATE", json.dumps(widget._state)).replace("STYLE", widget._css)
    page.set_content(html.replace("SOURCE", json.dumps(widget._esm).replace("</", "<\\/")))
    table, _ = play_a_little(page)
    for key in HOST_KEYS:
        page.keyboard.press(key)
    assert page.evaluate("forwarded") == []
    expect(table.root).to_have_css("background-color", "rgb(30, 35, 33)")
    page.evaluate("document.body.dataset.vscodeThemeKind = 'vscode-high-contrast-light'")
    expect(table.root).to_have_attribute("data-theme", "light")


def test_nbconvert_shows_a_picture(page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", [CELL])
    command = ["nbconvert", "--to=html", "--execute", "game.ipynb"]
    command.append("--ExecutePreprocessor.store_widget_state=False")
    environment = private_environment(tmp_path)
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, env=environment, check=True)
    page.goto((tmp_path / "game.html").as_uri())
    picture = page.locator(".jp-OutputArea-output :is(img, svg)").first
    assert picture.bounding_box()["width"] > 600
