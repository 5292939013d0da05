"""One game in two notebooks of a JupyterLab window, and what a reload leaves behind."""

import time

import pytest
from playwright.sync_api import expect

from browser.hosts import write_notebook
from browser.notebook_page import IMPORTS, PANEL, NotebookPage
from browser.table_page import TablePage
from solitaire_widget import Game, Position, search

MINI = "mini-interchange"
LINE = search.breadth_first(Position.deal(MINI, 1)).moves
LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def window(browser, shared_lab, request, library_file):
    """With a workspace and kernels of its own. Yields what opens a notebook and runs a cell."""
    with browser.new_context(viewport=LAPTOP) as context:
        lab, name = NotebookPage(context.new_page(), shared_lab.folder), library_file.parent.name
        lab.page.goto(shared_lab.address("").replace("/tree/", f"/workspaces/{name}"))
        lab.page.wait_for_function("window.jupyterapp")
        lab.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        opened = []

        def open_notebook(cell, mode="tab-after"):
            opened.append(f"{name}-{len(opened)}.ipynb")
            write_notebook(shared_lab.folder / opened[-1], [""])
            lab.command("docmanager:open", path=opened[-1], options={"mode": mode})
            lab.page.wait_for_function(f"path => {PANEL}?.context?.path === path", arg=opened[-1])
            lab.wait_for_kernel()
            library = f"import os; os.environ['SOLITAIRE_WIDGET_LIBRARY'] = {str(library_file)!r}"
            lab.run(IMPORTS + library)
            lab.show(f"table = {cell}; table")
            return TablePage(lab.page, len(opened) - 1), opened[-1]

        yield lab, open_notebook
        assert lab.errors == []
        for path in opened:
            lab.page.evaluate("path => jupyterapp.serviceManager.sessions.stopIfNeeded(path)", path)


@pytest.mark.full
@pytest.mark.parametrize(
    ("kept_in", "layout"),
    [("library", "tab-after"), ("file", "tab-after"), ("file and library", "split-right")],
)
def test_two_notebooks_follow_each_other_and_keep_one_clock(kept_in, layout, window, tmp_path):
    lab, open_notebook = window
    options = f"library={'library' in kept_in}"
    options += f", autosave={str(tmp_path / 'game.txt')!r}" * ("file" in kept_in)
    game = Game(MINI, 1)
    first, its_name = open_notebook(f"Solitaire({MINI!r}, 1, {options})")
    began = time.monotonic()
    first.play(LINE[0])
    game.play(LINE[0])
    lab.run("table._controller.library.flush()")
    notebooks = [(first, its_name), open_notebook(f"Solitaire.resume({options})", layout)]
    surely_timed = 0
    for number, move in enumerate(LINE[1:]):
        table, name = notebooks[1 - number // 4 % 2]
        lab.command("docmanager:open", path=name)
        expect(table.root.get_by_label("Timeline")).to_have_value(str(number + 1))
        table.shows(game.position)
        before = time.monotonic()
        table.play(move)
        if number % 4 and number < len(LINE) - 2:  # neither the first of a turn, nor the win
            surely_timed += time.monotonic() - before
        game.play(move)
    took = time.monotonic() - began
    for table, name in notebooks:
        lab.command("docmanager:open", path=name)
        expect(table.message).to_contain_text("Won in")
        assert lab.value("[table.game.history, bool(table.game._state.timeline.forked)]") == [
            LINE,
            False,
        ]
        clock, win = lab.value("[(p := table.game._state.progress).seconds, p.win.seconds]")
        assert surely_timed < win <= round(clock, 3) < took


def reload(lab):
    lab.page.reload()
    lab.wait_for_kernel()
    return TablePage(lab.page)


@pytest.mark.full
def test_a_note_typed_just_before_a_reload_is_kept(window):
    lab, open_notebook = window
    table, _ = open_notebook("Solitaire(deal=97)")
    table.choose("Lines and notes")
    lab.command("docmanager:save")
    table.root.get_by_placeholder("Write a note").click()
    lab.page.keyboard.type("last words")
    expect(reload(lab).message).to_have_text("last words")


@pytest.mark.full
def test_best_moves_end_with_the_page_that_showed_them(window):
    lab, open_notebook = window
    table, _ = open_notebook(f"Solitaire({MINI!r}, 1)")
    table.choose("Best moves")
    lab.command("docmanager:save")
    table = reload(lab)
    table.root.get_by_label("Deal number").fill("1")
    lab.page.keyboard.press("Enter")
    table.settle()
    for move in LINE:
        table.play(move)
    expect(table.message).to_contain_text("Won in")
