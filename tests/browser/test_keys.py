"""Which keys a widget takes, and which it leaves to the notebook."""

import pytest
from playwright.sync_api import expect

from browser.notebook_page import PANEL, open_notebook
from browser.table_page import TablePage
from browser.tree_page import TreePage

CELL = "from solitaire_widget import Solitaire\ntable = Solitaire(deal=97)\ntable"
TREE = "TreeExplorer(PUZZLES['greedy-trap'].position, depth=2)"
HARMFUL = [*"ddaxzybm00ii", "ArrowUp", "ArrowDown", "Enter", "Space", "Control+z", "Alt+Enter"]
HARMFUL += ["Control+Backspace", "Control+Shift+M", "Control+Shift+ArrowDown", "Control+Shift+-"]
CELLS = f"{PANEL}.model.toJSON().cells.map(c => [c.source, c.cell_type, c.execution_count])"
# VS Code gets the keys that bubble to the window. This notes them, and keeps them from Jupyter.
OVERHEAR = """root => {
    window.heard = [];
    root.parentElement.addEventListener("keydown", event => {
        event.stopPropagation();
        event.preventDefault();
        heard.push(event.code);
    });
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def press_abroad(page, key, code, control=False):
    """A key of another layout."""
    session = page.context.new_cdp_session(page)
    for kind in "keyDown", "keyUp":
        event = {"type": kind, "key": key, "code": code, "modifiers": 2 * control}
        session.send("Input.dispatchKeyEvent", event)
    session.detach()


def assert_keys_stay_on_the_table(notebook):
    notebook.show(CELL, "second = 2")
    before = notebook.page.evaluate(CELLS)
    table = TablePage(notebook.page)
    table.play("AS:t3-f")
    # A key that is let through must not leave the door open.
    press(notebook.page, "F2", *HARMFUL)
    table.press("Undo")
    notebook.page.keyboard.type("ddxa")
    table.settle()
    assert notebook.page.evaluate(CELLS) == before
    assert notebook.value("table.game.history")[-2:] == ["draw", "draw"]


def assert_the_notebook_is_saved_and_run(notebook, source):
    notebook.show(source, "second = 2")
    root = notebook.page.locator(".sw-root")
    root.click(position={"x": 3, "y": 60})
    assert notebook.page.evaluate(f"{PANEL}.model.dirty")
    with notebook.page.expect_request(lambda r: r.method == "PUT" and "test.ipynb" in r.url):
        press(notebook.page, "Control+s")
    expect(root).to_be_focused()
    count = notebook.page.evaluate(CELLS)[1][2]
    press(notebook.page, "Shift+Enter")
    notebook.page.wait_for_function(f"{CELLS}[0][2] > {count}")


def test_jupyterlab_keys(lab):
    assert_keys_stay_on_the_table(lab)


@pytest.mark.full  # it starts a server
def test_notebook_7(browser, tmp_path):
    with open_notebook(browser, tmp_path, app="notebook") as notebook:
        assert_keys_stay_on_the_table(notebook)
        assert_the_notebook_is_saved_and_run(notebook, CELL)


@pytest.mark.full
@pytest.mark.parametrize("source", [CELL, f"from solitaire_widget.search import *\n{TREE}"])
def test_the_notebook_is_saved_and_run_from_a_widget(lab, source):
    assert_the_notebook_is_saved_and_run(lab, source)


def test_only_harmless_keys_bubble(plain, show):
    table = show("Solitaire(deal=97)")
    table.root.evaluate(OVERHEAR)

    def heard(*keys):
        press(plain.page, *keys)
        codes = plain.page.evaluate("heard.splice(0)")
        return [code for code in codes if not code.startswith(("Control", "Meta", "Shift"))]

    table.root.focus()
    assert heard(*HARMFUL, "Control+x", "Control+v", "Control+m", "Control+a", "Delete") == []
    assert heard("F1", "Meta+s", "Control+Shift+P", "Shift+Enter") == [
        "F1",
        "KeyS",
        "KeyP",
        "Enter",
    ]
    press_abroad(plain.page, "ы", "KeyS", control=True)
    assert heard() == ["KeyS"]
    table.choose("Paste game record")
    assert heard("Control+c", "Control+v", "Control+z", "Shift+Enter", "d") == ["KeyC", "KeyV"]


@pytest.mark.full
def test_text_is_copied_and_pasted_in_a_box(lab, show):
    table = show("Solitaire(deal=97)")
    table.choose("Paste game record")
    press(lab.page, "d", "x", "Control+a", "Control+x", "Control+v", "Control+v")
    expect(table.root.get_by_label("Game record").last).to_have_value("dxdx")
    assert len(lab.page.evaluate(CELLS)) == 1


@pytest.mark.full
def test_a_control_gives_the_focus_back(lab, show):
    table = show("Solitaire('klondike', deal=1)")
    table.play("draw")
    for name in "Step back", "Redo", "Hint", "Restart", "New deal":
        table.press(name)
        expect(table.root).to_be_focused()
    table.root.get_by_label("Timeline").click()
    expect(table.root).to_be_focused()
    for label, value in ("Variant", "quizzie"), ("Automatic play", "off"), ("Replay speed", "8"):
        picker = table.root.get_by_label(label)
        picker.focus()
        picker.select_option(value)
        expect(table.root).to_be_focused()


def test_the_keyboard_keeps_a_control_until_it_plays(plain, show):
    table = show("Solitaire('klondike', deal=1, autoplay='off')", then="table.play(['draw'] * 3)")
    table.button("Undo").focus()
    press(plain.page, "Enter", "Enter")
    table.button("New deal").focus()
    press(plain.page, "w", "Enter")
    for key in "qf":
        table.root.get_by_label("Variant").focus()
        press(plain.page, key)
    table.root.get_by_label("Automatic play").focus()
    press(plain.page, "ArrowDown", "ArrowDown")
    table.settle()
    expect(table.root.get_by_label("Variant")).to_have_value("klondike")
    expect(table.root.get_by_label("Deal number")).to_have_value("1")
    expect(table.root).to_contain_text("Draws 1")
    assert plain.value("table.game.autoplay") == "all"


@pytest.mark.full
@pytest.mark.parametrize("sheet", ["s", "l"])
def test_escape_closes_one_thing_at_a_time_and_then_leaves(lab, show, sheet):
    table = show("Solitaire(deal=97, autoplay='off')")
    table.root.focus()
    press(lab.page, sheet)
    table.press("Rules")
    table.root.focus()
    press(lab.page, "3", "Space")
    for shown in ".sw-target", ".sw-panel", ".sw-sheet":
        expect(table.root.locator(f"{shown}:visible").first).to_be_visible()
        press(lab.page, "Escape")
        expect(table.root.locator(f"{shown}:visible")).to_have_count(0)
        expect(table.root).to_be_focused()
    press(lab.page, "Escape")
    expect(table.root).not_to_be_focused()


def test_a_held_escape_does_not_leave(plain, show):
    table = show("Solitaire(deal=97)")
    table.press("Seen cards")
    for _ in range(4):
        plain.page.keyboard.down("Escape")
    plain.page.keyboard.up("Escape")
    expect(table.root).to_be_focused()


@pytest.mark.full
def test_a_control_that_vanishes_leaves_the_focus_on_the_table(lab, show):
    table = show("Solitaire(deal=97)", then="table.game.node.note = 'a note'")
    table.button("Lines").focus()
    lab.run("table.new_game(deal=1)")
    expect(table.root).to_be_focused()


def test_other_layouts(plain, show):
    table = show("Solitaire(deal=97, autoplay='off')")
    table.root.focus()
    # Russian twice, Dvorak's D, then Dvorak's keys in the places of D and Z.
    for key, code in ("в", "KeyD"), ("В", "KeyD"), ("d", "KeyH"), ("e", "KeyD"), (";", "KeyZ"):
        press_abroad(plain.page, key, code)
    press_abroad(plain.page, "я", "KeyZ", control=True)
    for key, code, pile in ('"', "Digit3", "t3"), ("à", "Digit0", "t10"), ("'", "KeyW", "w"):
        table.settle()
        press_abroad(plain.page, key, code)
        expect(table.root.locator(".sw-cursor")).to_have_attribute("data-in", pile)
    assert plain.value("table.game.history") == ["draw", "draw"]


def test_the_tree_takes_other_layouts_and_gives_the_focus_back(plain):
    tree = TreePage(plain, "TreeExplorer(a_star(PUZZLES['greedy-trap'].position, trace=True))")
    tree.root.get_by_role("button", name="Zoom in").click()
    expect(tree.root).to_be_focused()
    zoomed = tree.matrix[3]
    press_abroad(plain.page, "а", "KeyF")
    assert tree.matrix[3] < zoomed
    press_abroad(plain.page, "ю", "Period")
    expect(tree.root).to_contain_text("Step 2 of")


def test_escape_closes_a_sheet_before_it_leaves_full_screen(plain, show):
    table = show("Solitaire(deal=97)")
    table.root.evaluate("root => { root.requestFullscreen = () => Promise.reject() }")
    table.press("Full screen")
    press(plain.page, "l", "Escape")
    expect(table.root.locator(".sw-sheet:visible")).to_have_count(0)
    expect(table.root).to_have_attribute("data-full", "frame")
    press(plain.page, "Escape")
    expect(table.button("Full screen")).to_be_visible()
    expect(table.root).to_be_focused()
