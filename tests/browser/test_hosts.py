"""Hosts besides JupyterLab."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.hosts import free_port, private_environment, serving, write_notebook
from browser.table_page import TablePage
from solitaire_widget import Game

pytestmark = pytest.mark.full  # each starts a server or a kernel

CELL = "from solitaire_widget import Solitaire\ntable = Solitaire(deal=97)\ntable"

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


def test_nbconvert_shows_a_picture(page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", [CELL])
    command = ["nbconvert", "--to=html", "--execute", "game.ipynb"]
    command.append("--ExecutePreprocessor.store_widget_state=False")
    environment = private_environment(tmp_path)
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, env=environment, check=True)
    page.goto((tmp_path / "game.html").as_uri())
    picture = page.locator(".jp-OutputArea-output :is(img, svg)").first
    assert picture.bounding_box()["width"] > 600


def test_the_documented_command_makes_latex_without_inkscape(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/reference/hosts.md").read_text("utf-8")
    (command,) = re.findall(r"^jupyter (nbconvert --to pdf .*?\.ipynb)$", manual, re.M | re.S)
    tree = "from solitaire_widget import *\nTreeExplorer([[3, 12], [2, 4]])"
    write_notebook(tmp_path / "game.ipynb", [CELL, tree])
    words = shlex.split(command.replace("--to pdf", "--to latex --execute").replace("\\\n", ""))
    subprocess.run(
        [sys.executable, "-m", *words], cwd=tmp_path, env=private_environment(tmp_path), check=True
    )
    pictures = list(tmp_path.glob("game_files/*.pdf"))
    assert [picture.read_bytes()[:4] for picture in pictures] == [b"%PDF"] * 2
    assert all(picture.name in (tmp_path / "game.tex").read_text() for picture in pictures)
