"""Which keys a widget takes, and which it leaves to the notebook."""

from browser.notebook_page import PANEL, open_notebook
from browser.table_page import TablePage

CELL = "from solitaire_widget import Solitaire\ntable = Solitaire(deal=97)\ntable"
HOST_KEYS = [*"ddaxzybm00ii", "ArrowUp", "ArrowDown", "Enter", "Space", "Control+z"]


def assert_keys_stay_on_the_table(notebook):
    notebook.show(CELL, "second = 2")
    state = f"[{PANEL}.model.toJSON().cells.map(c => [c.source, c.cell_type, c.execution_count])]"
    before = notebook.page.evaluate(state)
    table = TablePage(notebook.page)
    table.play("AS:t3-f")
    for key in HOST_KEYS:
        notebook.page.keyboard.press(key)
    table.press("Undo")
    notebook.page.keyboard.type("ddxa")
    table.settle()
    assert notebook.page.evaluate(state) == before
    assert notebook.value("table.game.history")[-2:] == ["draw", "draw"]


def test_jupyterlab_keys(lab):
    assert_keys_stay_on_the_table(lab)


def test_notebook_7(browser, tmp_path):
    with open_notebook(browser, tmp_path, app="notebook") as notebook:
        assert_keys_stay_on_the_table(notebook)
