"""Colab's versions of the kernel and the widgets, behind the classic Notebook's page."""

import secrets

import pytest
from browser.hosts import free_port, serving, write_notebook
from browser.test_hosts import play_a_little
from playwright.sync_api import expect

from hosts.installed import ROOT, installed, run, screenshot

KERNEL_TESTS = [
    "test_library/test_autosave",
    "test_engine/test_pictures",
    "test_widgets/test_explorer",
    "test_widgets/test_house_rules",
    "test_widgets/test_my_games",
    "test_widgets/test_hidden_cards",
    "test_widgets/test_requests_and_observers",
    "test_widgets/test_table",
    "test_widgets/test_table_features",
    "test_widgets/test_watch",
]
CELLS = [
    "from solitaire_widget import *\ntable = Solitaire(deal=97)\ntable",
    "table.play('draw')\nprint(*table.game.history)",
    "from solitaire_widget.search import PUZZLES\nTreeExplorer(PUZZLES['greedy-trap'].position)",
]


def versions(python):
    lines = run(python, "-m", "pip", "list", "--format=freeze", "--exclude=solitaire-widget")
    return set(lines.lower().split())


@pytest.fixture(scope="module")
def colab():
    """Its Python, and what was there before the package was installed as a user would."""
    python = installed("colab/bin/python")
    before = versions(python)
    run(python, "-m", "pip", "install", "--quiet", ROOT)
    return python, before


def test_installing_upgrades_nothing(colab):
    python, before = colab
    pins = {word for word in (ROOT / "tests/hosts/colab.txt").read_text().split() if "==" in word}
    assert pins <= before <= versions(python)


def test_the_kernel_side(colab):
    files = [f"tests/{name}.py" for name in KERNEL_TESTS]
    run(colab[0], "-m", "pytest", "-q", "-o", "addopts=", "-p", "no:cacheprovider", *files)


def test_the_solver_compiles_and_wins(colab):
    win = "from solitaire_widget import Game, solve; game = Game('quizzie', deal=7)\n"
    win += "game.play(solve(game.position, seconds=60).moves); print(game.status)"
    assert run(colab[0], "-c", win) == "won\n"


def run_cell(page, index):
    page.evaluate("index => Jupyter.notebook.execute_cells([index])", index)


def test_the_page(colab, browser, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    write_notebook(tmp_path / "test.ipynb", CELLS)
    port, token = free_port(), secrets.token_hex(16)
    command = ["notebook", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--port-retries=0", f"--NotebookApp.token={token}"]
    with (
        serving(command, port, tmp_path, colab[0]) as address,
        browser.new_context(viewport={"width": 1366, "height": 1000}) as context,
    ):
        page = context.new_page()
        page.goto(f"{address}/notebooks/test.ipynb?token={token}")
        page.wait_for_function(
            """() => window.Jupyter?.notebook?.kernel?.widget_manager
                && Jupyter.notebook.kernel.info_reply.status === "ok" """,
            timeout=90_000,
        )
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        run_cell(page, 0)
        table, game = play_a_little(page)
        run_cell(page, 1)
        game.play("draw")
        table.shows(game.position)
        expect(page.locator(".output_stream")).to_have_text(" ".join(game.history))

        run_cell(page, 2)
        tree = page.locator(".solitaire-tree")
        expect(tree).to_contain_text("3 nodes")
        tree.press("ArrowDown")
        expect(tree.locator(".sw-board p")).to_contain_text("After ")
        for theme in "light", "dark":
            page.evaluate("theme => document.documentElement.setAttribute('theme', theme)", theme)
            for name, widget in ("table", table.root), ("tree", tree):
                expect(widget).to_have_attribute("data-theme", theme)
                widget.screenshot(path=screenshot(f"colab-{name}-{theme}"))

        # Before closing, which makes this page throw for any anywidget.
        assert errors == []
        page.evaluate("() => { Jupyter.notebook.kernel.execute('table.close()') }")
        expect(table.root).to_have_count(0)
