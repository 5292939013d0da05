"""The tree explorer in a real JupyterLab."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.table_page import TablePage
from browser.tree_page import TreePage
from solitaire_widget.search import PUZZLES

TRAP = "PUZZLES['greedy-trap'].position"


def test_nodes_expand_by_mouse_and_keys_and_cells_read_the_selection(lab):
    tree = TreePage(lab, f"tree = TreeExplorer({TRAP}); tree")
    assert (tree.count("dead"), tree.count("open")) == (1, 1)
    board = tree.root.locator("img").get_attribute("src")
    tree.click("2S:t2-t1")
    assert tree.count("open") == 2
    expect(tree.root.locator("img")).not_to_have_attribute("src", board)
    lab.page.keyboard.press("ArrowRight")
    lab.page.keyboard.press("ArrowDown")
    tree.shows("AS:t2-t1.")
    assert lab.value("tree.moves") == ["2S:t2-t1", "AS:t2-t1"]
    for key in "ArrowLeft", "Enter":
        lab.page.keyboard.press(key)
    assert (tree.count("folded"), tree.count("open")) == (1, 0)
    found = Axe().run(lab.page, context=".solitaire-tree").response["violations"]
    assert [fault for fault in found if fault["impact"] in ("serious", "critical")] == []


def test_pan_and_zoom(lab):
    tree = TreePage(lab, f"TreeExplorer({TRAP}, 3)")
    scale, *_, x, y = tree.matrix
    box = tree.canvas.bounding_box()
    lab.page.mouse.move(box["x"] + 20, box["y"] + 20)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 70, box["y"] + 50, steps=3)
    lab.page.mouse.up()
    assert [round(n) for n in tree.matrix[4:]] == [round(x + 50), round(y + 30)]
    lab.page.keyboard.press("+")
    assert tree.matrix[0] > scale


def test_linked_to_a_table(lab):
    source = f"table = Solitaire({TRAP})\nipywidgets.VBox([TreeExplorer(table), table])"
    tree, table = TreePage(lab, source), TablePage(lab.page)
    table.play("2S:t2-t1")
    tree.shows("After 2S:t2-t1.")
    tree.root.scroll_into_view_if_needed()
    tree.click("AS:t2-f")
    table.shows(PUZZLES["greedy-trap"].position.apply("t2-t1").apply("AS-f"))


def test_a_trace_plays_and_exports(lab):
    tree = TreePage(lab, f"TreeExplorer(a_star({TRAP}, trace=True))")
    assert (tree.count("frontier"), tree.count("current"), tree.count("win")) == (2, 1, 0)
    tree.shows("g 0 h 4 f 4")
    tree.root.get_by_label("Steps a second").select_option("20")
    tree.root.get_by_role("button", name="Play").click()
    tree.shows("A win.")
    assert tree.canvas.locator("[data-edges=win]").get_attribute("d").count("M") == 5
    with lab.page.expect_download() as download:
        tree.root.get_by_role("button", name="Export SVG").click()
    words = set(ElementTree.parse(download.value.path()).getroot().itertext())
    assert {"2S:t2-t1", "frontier", "win"} <= words


def test_python_hears_where_a_fast_trace_is_paused(lab):
    search = "breadth_first(Position.deal('quizzie', 1), nodes=4000, trace=True)"
    tree = TreePage(lab, f"tree = TreeExplorer({search}); tree")
    tree.root.get_by_label("Steps a second").select_option("20")
    tree.root.get_by_role("button", name="Play").click()
    expect(tree.root.locator(".sw-step")).to_contain_text(re.compile(r"Step \d\d+ of"))
    tree.root.get_by_role("button", name="Pause").click()
    tree.count("current")
    tree.shows("After")
    moves, board = lab.value("[tree.moves, repr(tree.position)]")
    expect(tree.caption).to_contain_text(f" {', '.join(moves[-10:])}.")
    expect(tree.root.locator(".sw-board img")).to_have_attribute("alt", board)


def test_mcts_shows_visits_and_chance_nodes(lab):
    source = "TreeExplorer(mcts(PUZZLES['gamble'].position.view(), 30, trace=True))"
    tree = TreePage(lab, source)
    tree.root.get_by_label("Step", exact=True).press("End")
    tree.root.get_by_role("button", name="Fit").click()
    expect(tree.canvas).to_contain_text("n 30 v 0.")
    assert tree.count("chance") >= 2


def test_a_large_trace_says_that_it_is_folded(lab):
    source = "TreeExplorer(breadth_first(Position.deal('quizzie', 1), nodes=9000, trace=True))"
    expect(TreePage(lab, source).root).to_contain_text("Showing 5,000 of 9,001 nodes")


@pytest.fixture
def projector(lab):
    before = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    yield lab
    lab.page.set_viewport_size(before)


def is_inside(inner, outer):
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_stepping_follows_the_current_node_at_a_readable_size(projector):
    deal = "Position.deal('quadruple-interchange', 3)"
    tree = TreePage(projector, f"TreeExplorer(a_star({deal}, disorder, nodes=300, trace=True))")
    for _ in range(6):
        tree.root.get_by_role("button", name="Fit").click()
        tree.step(13)
        current = tree.canvas.evaluate(
            "svg => svg.querySelector('[data-glyph=current]').getBoundingClientRect().toJSON()"
        )
        assert is_inside(current, tree.canvas.bounding_box())
        labels = tree.labels
        assert min(label["size"] for label in labels) > 13.99
        for a, b in combinations(labels, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert across <= 0 or min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"])


def test_the_frontier_is_listed_in_order(lab):
    tree = TreePage(lab, "TreeExplorer(a_star(Position.deal('mini-quizzie', 1), trace=True))")
    tree.step(5)
    entries = tree.root.get_by_role("listitem")
    costs = [int(text.split()[-1]) for text in entries.all_text_contents()]
    assert costs == sorted(costs) != costs[::-1]
    move, scores = entries.last.text_content().split(" ", 1)
    entries.last.get_by_role("button").click()
    tree.shows(f"{move}.")
    tree.shows(scores)


def test_a_tree_and_its_table_fit_side_by_side_and_the_tree_fills_the_screen(projector):
    source = "table = Solitaire('klondike', deal=8)\nipywidgets.HBox([TreeExplorer(table), table])"
    tree, page = TreePage(projector, source), projector.page
    room = page.locator(".jp-WindowedPanel-outer").bounding_box()
    left, right = tree.root.bounding_box(), TablePage(page).root.bounding_box()
    assert left["x"] + left["width"] <= right["x"] + 1
    assert right["x"] + right["width"] <= room["x"] + room["width"]
    assert max(left["height"], right["height"]) <= room["height"]
    assert tree.canvas.bounding_box()["width"] > 500
    tree.root.get_by_role("button", name="Full screen").click()
    expect(tree.root).to_have_attribute("data-full", "screen")
    assert tree.canvas.bounding_box()["height"] > 600
    tree.root.get_by_role("button", name="Leave full screen").click()
    expect(tree.root).to_have_css("height", f"{left['height']:g}px")


def test_a_reload_returns_to_the_step_and_a_cell_can_select_a_later_node(lab):
    tree = TreePage(lab, f"result = a_star({TRAP}, trace=True)\ntree = TreeExplorer(result); tree")
    tree.step(2)
    tree.shows("After")
    caption = tree.caption.text_content()
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    expect(tree.caption).to_have_text(caption, timeout=30_000)
    expect(tree.root).to_contain_text("Step 3 of")
    lab.run("tree.select(result.moves)")
    tree.shows("A win.")
    assert tree.count("win") == 1


def test_alpha_beta_backs_values_up_and_prunes_step_by_step(lab):
    search = "alpha_beta(PUZZLES['gamble'].position.view(), 4, lambda v: v.cards_home, trace=True)"
    tree = TreePage(lab, f"TreeExplorer({search})")
    tree.shows("MAX")
    tree.shows("=-∞ β=∞")
    tree.step()
    tree.shows("MIN")
    assert [tree.count(name) for name in ("max", "min", "chance", "backup")] == [1, 1, 0, 0]
    tree.step(4)
    tree.shows("A value backs up from 2H.")
    tree.shows("=-∞ β=5")
    assert (tree.count("backup"), tree.count("pruned")) == (1, 0)
    expect(tree.canvas).not_to_contain_text("v=6")
    tree.root.get_by_label("Step", exact=True).press("End")
    tree.shows("v=6")
    tree.root.get_by_role("button", name="Fit").click()
    assert tree.count("pruned") == 4
    tree.click("AS:t1-t2")
    tree.shows("Pruned")


def test_what_falls_off_a_beam_is_pruned(lab):
    search = "beam(Position.deal('mini-quizzie', 1), width=1, trace=True)"
    tree = TreePage(lab, f"TreeExplorer({search})")
    assert (tree.count("frontier"), tree.count("pruned")) == (2, 0)
    tree.step()
    assert tree.count("pruned") == 1
    expect(tree.caption).to_have_text("g 1 h 96\nAfter AS:t1-f.")
