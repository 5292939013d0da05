"""An imitation of VS Code, with the sizes and habits that benchmarks/vscode.py meets for real."""

import pytest
from playwright.sync_api import expect

from browser.plain_page import PlainPage
from browser.table_page import TablePage
from browser.vs_code import HARMFUL_KEYS, WINDOW, overflow, white_pixels
from solitaire_widget import Game, Solitaire, TreeExplorer
from solitaire_widget.search import PUZZLES

SCREEN = {"x": 0, "y": 0, **WINDOW}
NOTEBOOK = {"x": 392, "y": 118, "width": 958, "height": 495}

# One frame, far taller than the window, holds every output. The notebook shows a stretch of it,
# under a gutter that takes clicks.
WORKBENCH = """
<body style="margin: 0; background: #1f1f1f">
<div style="position: absolute; inset: 118px 0 22px 348px; overflow: clip">
<iframe allow="fullscreen ALLOWED"
  sandbox="allow-scripts allow-same-origin allow-forms allow-pointer-lock allow-downloads"
  style="position: absolute; top: -5000px; width: 100%; height: 11532px; border: 0"></iframe>
<div id="gutter" style="position: absolute; width: 44px; height: 100%"></div>
</div>
"""

# The frame denies having a parent, lays a widget on white twice, and forwards keys that bubble.
WEBVIEW = """<!doctype html>
<style>.cell-output-ipywidget-background { background: #fff !important }</style>
<body data-vscode-theme-kind="vscode-dark" class="vscode-dark" style="margin: 0; overflow: hidden">
<div class="output cell-output-ipywidget-background"
  style="position: absolute; top: 5002px; left: 44px; width: 958px; overflow: auto">
<div class="cell-output-ipywidget-background" style="padding: 0 8px">
<div id="output" style="position: relative; overflow: hidden"></div></div></div>
<script>
  window.parent = window;
  window.forwarded = [];
  addEventListener("keydown", ({key}) => ["Control", "Shift"].includes(key) || forwarded.push(key));
</script>
"""


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=WINDOW) as context:
        yield context.new_page()


@pytest.fixture
def display(page):
    host = PlainPage(page)

    def display(widget, full_screen=True):
        """Return the frame in which the widget is drawn."""
        page.set_content(WORKBENCH.replace("ALLOWED", "*" if full_screen else "'none'"))
        webview = page.frames[1]
        webview.set_content(WEBVIEW)
        host.open(webview)
        host.display(widget)
        return webview

    yield display
    host.close()


def show_table(page, display, **options):
    webview = display(Solitaire(deal=97), **options)
    table = TablePage(webview)
    table.page = page
    return webview, table


@pytest.mark.full
def test_the_whole_table_is_in_view_and_plays(page, display):
    webview, table = show_table(page, display)
    assert webview.evaluate("[innerHeight, parent === window]") == [11532, True]
    box = table.root.bounding_box()
    assert overflow(box, NOTEBOOK) == 0
    assert box["height"] > 0.9 * NOTEBOOK["height"]
    table.play("AS:t3-f")
    table.click("AD", "t9")
    page.keyboard.press("d")
    game = Game(deal=97)
    game.play("AS:t3-f AD:t9-f draw")
    table.shows(game.position)


@pytest.mark.full
def test_only_harmless_keys_are_forwarded(page, display):
    webview, table = show_table(page, display)
    table.play("draw")
    for key in [*HARMFUL_KEYS, "Control+s", "F1", "Shift+Enter"]:
        page.keyboard.press(key)
    assert webview.evaluate("forwarded") == ["s", "F1", "Enter"]


def tree():
    return TreeExplorer(PUZZLES["greedy-trap"].position)


@pytest.mark.parametrize("make", [Solitaire, tree])
def test_dark_has_no_white_sides_and_the_theme_is_followed(page, display, make):
    webview = display(make())
    root = webview.locator(".sw-root")
    expect(root).to_have_attribute("data-theme", "dark")
    assert white_pixels(page.screenshot(), root.bounding_box()) == 0
    webview.evaluate("document.body.dataset.vscodeThemeKind = 'vscode-high-contrast-light'")
    expect(root).to_have_attribute("data-theme", "light")


# code-server's frames have the window's origin, and may take the screen. Frames of another
# origin may not, since VS Code doesn't list full screen among what they are allowed.
@pytest.mark.full
@pytest.mark.parametrize(("allowed", "area"), [(True, SCREEN), (False, NOTEBOOK)])
def test_full_screen_stays_in_view(page, display, allowed, area):
    webview, table = show_table(page, display, full_screen=allowed)
    before = table.root.bounding_box()
    table.press("Full screen")
    expect(table.root).to_have_attribute("data-full", "screen" if allowed else "frame")
    table.play("draw")
    expect(table.cards("w")).to_have_count(1)
    box = table.root.bounding_box()
    assert overflow(box, area) == 0
    assert box["height"] >= before["height"]
    assert box["width"] > 0.95 * area["width"]
    page.keyboard.press("Escape")
    expect(table.root).to_have_css("height", f"{before['height']:g}px")
    assert webview.evaluate("forwarded") == []


@pytest.mark.full
def test_a_table_that_never_gets_an_answer_says_to_run_the_cell_again(page):
    host = PlainPage(page)
    page.set_content(WORKBENCH)
    page.frames[1].set_content(WEBVIEW)
    host.open(page.frames[1])
    with host.busy():
        host.display(Solitaire(deal=97))
        page.frames[1].get_by_role("button", name="Hint").click()
        expect(page.frames[1].locator(".sw-message")).to_contain_text("Run this cell once more")
    host.close()
