"""The tree explorer."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browser.accessibility import serious_faults
from browser.table_page import TablePage
from browser.tree_page import TreePage
from solitaire_widget.search import PUZZLES

TRAP = "PUZZLES['greedy-trap'].position"


def test_nodes_expand_by_mouse_and_keys_and_cells_read_the_selection(plain):
    tree = TreePage(plain, f"tree = TreeExplorer({TRAP}); tree")
    assert (tree.count("dead"), tree.count("open")) == (1, 1)
    board = tree.root.locator("img").get_attribute("src")
    tree.click("2S:t2-t1")
    assert tree.count("open") == 2
    expect(tree.root.locator("img")).not_to_have_attribute("src", board)
    plain.page.keyboard.press("ArrowDown")
    plain.page.keyboard.press("ArrowRight")
    tree.shows("AS:t2-t1.")
    assert plain.value("tree.moves") == ["2S:t2-t1", "AS:t2-t1"]
    for key in "ArrowUp", "Enter":
        plain.page.keyboard.press(key)
    assert (tree.count("folded"), tree.count("open")) == (1, 0)
    assert serious_faults(plain.page, ".solitaire-tree") == []


def test_pan_and_zoom(plain):
    tree = TreePage(plain, f"TreeExplorer({TRAP}, 3)")
    scale, *_, x, y = tree.matrix
    box = tree.canvas.bounding_box()
    plain.page.mouse.move(box["x"] + 20, box["y"] + 20)
    plain.page.mouse.down()
    plain.page.mouse.move(box["x"] + 70, box["y"] + 50, steps=3)
    plain.page.mouse.up()
    assert [round(n) for n in tree.matrix[4:]] == [round(x + 50), round(y + 30)]
    plain.page.keyboard.press("+")
    assert tree.matrix[0] > scale


def test_linked_to_a_table(lab):
    source = f"table = Solitaire({TRAP})\nipywidgets.VBox([TreeExplorer(table), table])"
    tree, table = TreePage(lab, source), TablePage(lab.page)
    table.play("2S:t2-t1")
    tree.shows("After 2S:t2-t1.")
    tree.root.scroll_into_view_if_needed()
    tree.click("AS:t2-f")
    table.shows(PUZZLES["greedy-trap"].position.apply("t2-t1").apply("AS-f"))


@pytest.mark.full
def test_a_trace_plays_and_exports(lab):
    tree = TreePage(lab, f"TreeExplorer(a_star({TRAP}, trace=True))")
    assert (tree.count("frontier"), tree.count("current"), tree.count("win")) == (2, 1, 0)
    tree.shows("g 0 h 4 f 4")
    tree.root.get_by_label("Steps a second").select_option("20")
    tree.root.get_by_role("button", name="Play").click()
    tree.shows("A win.")
    assert tree.canvas.locator("[data-edges=win]").count() == 5
    with lab.page.expect_download() as download:
        tree.root.get_by_role("button", name="Export SVG").click()
    words = set(ElementTree.parse(download.value.path()).getroot().itertext())
    assert {"2S:t2-t1", "frontier", "win"} <= words


def test_python_hears_where_a_fast_trace_is_paused(plain):
    search = "breadth_first(Position.deal('quizzie', 1), nodes=4000, trace=True)"
    tree = TreePage(plain, f"tree = TreeExplorer({search}); tree")
    tree.root.get_by_label("Steps a second").select_option("20")
    tree.root.get_by_role("button", name="Play").click()
    expect(tree.root.locator(".sw-step")).to_contain_text(re.compile(r"Step \d\d+ of"))
    tree.root.get_by_role("button", name="Pause").click()
    tree.count("current")
    tree.shows("After")
    moves, board = plain.value("[tree.moves, repr(tree.position)]")
    expect(tree.caption).to_contain_text(f" {', '.join(moves[-10:])}.")
    expect(tree.root.locator(".sw-board img")).to_have_attribute("alt", board)


def test_mcts_shows_visits_and_chance_nodes(plain):
    source = "TreeExplorer(mcts(PUZZLES['gamble'].position.view(), 30, trace=True))"
    tree = TreePage(plain, source)
    tree.root.get_by_label("Step", exact=True).press("End")
    tree.root.get_by_role("button", name="Fit").click()
    expect(tree.canvas).to_contain_text(re.compile(r"n.30 v.0\."))
    assert tree.count("chance") >= 2


def test_a_large_trace_says_that_it_is_folded(plain):
    source = "TreeExplorer(breadth_first(Position.deal('quizzie', 1), nodes=9000, trace=True))"
    expect(TreePage(plain, source).root).to_contain_text("Showing 5,000 of 9,001 nodes")


@pytest.fixture
def projector(lab):
    lab.page.set_viewport_size({"width": 1366, "height": 635})
    return lab


def is_inside(inner, outer):
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.full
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


def test_the_frontier_is_listed_in_order(plain):
    tree = TreePage(plain, "TreeExplorer(a_star(Position.deal('mini-quizzie', 1), trace=True))")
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
    assert tree.canvas.bounding_box()["height"] > 560
    tree.root.get_by_role("button", name="Leave full screen").click()
    expect(tree.root).to_have_css("height", f"{left['height']:g}px")


@pytest.mark.full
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


TEXTBOOK = "alpha_beta([[3, 12, 8], [2, 4, 6], [14, 5, 2]], trace=True)"


def test_alpha_beta_backs_values_up_and_prunes_step_by_step(plain):
    tree = TreePage(plain, f"TreeExplorer({TEXTBOOK})")
    tree.shows("=-∞ β=∞")
    assert [tree.count(name) for name in ("max", "min", "end", "backup")] == [1, 3, 9, 0]
    tree.step(3)
    tree.shows("The value 3 backs up from branch 0.")
    assert (tree.count("backup"), tree.count("pruned")) == (1, 0)
    tree.step(2)
    tree.shows("branch 1 gives 12, so MIN keeps 3.")
    assert tree.count("backup") == 0
    tree.root.get_by_label("Step", exact=True).press("End")
    tree.shows("The search chooses branch 0, worth 3.")
    assert [tree.count(name) for name in ("pruned", "chosen", "backup")] == [2, 1, 0]


@pytest.mark.parametrize("name", ["safe-or-sorry", "move-order"])
def test_a_small_tree_fits_a_laptop(plain, name):
    plain.page.set_viewport_size({"width": 1030, "height": 625})
    search = f"expectimax(PUZZLES[{name!r}].position.view(), 3, lambda v: v.cards_home, trace=True)"
    tree = TreePage(plain, f"TreeExplorer({search})")
    tree.root.get_by_label("Step", exact=True).press("End")
    tree.shows("chooses")
    assert all(is_inside(label, tree.canvas.bounding_box()) for label in tree.labels)


def test_ask_the_class(plain):
    tree = TreePage(plain, f"TreeExplorer({TEXTBOOK})")
    ask = tree.root.locator(".sw-ask")
    tree.step(9)
    tree.root.get_by_role("button", name="Ask the class").click()
    expect(ask).to_contain_text("Which node is next?")
    ask.get_by_role("button", name="Check").click()
    expect(ask).to_contain_text("✗ No.")
    ask.get_by_label("Your value").fill("4/2")
    ask.get_by_label("Your value").press("Enter")
    expect(ask).to_contain_text("✓ Right.")
    assert tree.count("pruned") == 0
    ask.get_by_role("button", name="No").click()
    expect(ask).to_contain_text("✗ No. v=2 α=3 β=2, so α ≥ β.")
    assert tree.count("pruned") == 2
    assert serious_faults(plain.page, ".solitaire-tree") == []


def test_asking_hides_the_frontier_s_order(plain):
    roads = "graph_problem({'S': {'A': 5, 'B': 1}, 'B': {'G': 9}}, 'S', 'G')"
    tree = TreePage(plain, f"TreeExplorer(uniform_cost({roads}, trace=True))")
    tree.root.get_by_role("button", name="Ask the class").click()
    expect(tree.root.locator(".sw-frontier")).to_be_hidden()
    tree.click("B")
    tree.root.get_by_role("button", name="Check").click()
    expect(tree.root.locator(".sw-ask")).to_contain_text("✓ Right.")


@pytest.mark.parametrize(
    ("clicked", "said"),
    [("A", "✓ Right. It ties with B, which"), ("B", "✓ Right. It is B."), ("C", "✗ No. It is B.")],
)
def test_either_side_of_a_tie_in_f_is_right(plain, clicked, said):
    roads = {"S": {"A": 1, "B": 2, "C": 3}, "A": {"G": 2}, "B": {"G": 1}, "C": {"G": 1}}
    problem = f"graph_problem({roads}, 'S', 'G', dict(S=0, A=2, B=1, C=1))"
    tree = TreePage(plain, f"TreeExplorer(a_star({problem}, trace=True))")
    tree.root.get_by_role("button", name="Ask the class").click()
    tree.click(clicked)
    tree.root.get_by_role("button", name="Check").click()
    expect(tree.root.locator(".sw-ask")).to_contain_text(said)


def test_an_exam_tree_fits_a_laptop_and_a_class_can_answer_about_it(plain):
    plain.page.set_viewport_size({"width": 1030, "height": 625})
    leaves = random.Random(1).sample(range(10, 99), 27)
    exam = [[leaves[n : n + 3] for n in range(m, m + 9, 3)] for m in (0, 9, 18)]
    tree = TreePage(plain, f"TreeExplorer(alpha_beta({exam}, trace=True))")
    assert [tree.count(name) for name in ("max", "min", "end")] == [10, 3, 27]
    assert all(is_inside(label, tree.canvas.bounding_box()) for label in tree.labels)
    assert min(label["size"] for label in tree.labels) > 11
    tree.step(2)
    tree.root.get_by_role("button", name="Ask the class").click()
    ask = tree.root.locator(".sw-ask")
    for seen, leaf in enumerate(leaves[:3], 1):
        expect(ask).to_contain_text("Which node is next?")
        tree.click_text(str(leaf))
        ask.get_by_role("button", name="Check").click()
        expect(ask).to_contain_text(f"✓ Right. It is the leaf {leaf}.")
        ask.get_by_label("Your value").fill(str(max(leaves[:seen])))
        ask.get_by_label("Your value").press("Enter")
        expect(ask.get_by_role("status")).to_contain_text(re.compile("✓ Right. (The value|branch)"))
        if seen < 3:
            ask.get_by_role("button", name="No").click()


def test_a_large_game_shows_its_boards_and_every_child_that_could_be_next(plain):
    search = "alpha_beta(TicTacToe('X...O....'), trace=True)"
    tree = TreePage(plain, f"from outside_games import TicTacToe\nTreeExplorer({search})")
    assert (tree.count("max"), tree.count("min")) == (1, 7)
    expect(tree.canvas.locator("[data-board]")).to_have_count(8)
    expect(tree.root.locator(".sw-board img")).to_have_attribute("alt", "X...O....")


def test_a_web_page_steps_with_no_kernel(plain, tmp_path):
    plain.run(f"open('tree.html', 'w', encoding='utf-8').write(search.{TEXTBOOK}.to_html())")
    with plain.page.context.new_page() as page:
        page.goto((tmp_path / "tree.html").as_uri())
        for _ in range(2):
            page.get_by_role("button", name="Step forward").click()
        expect(page.locator(".sw-state")).to_have_text("3")
        expect(page.locator(".sw-note")).to_contain_text("13 nodes")


def test_a_saved_copy_is_calm(plain, clock):
    plain.page.evaluate(
        """document.head.appendChild(document.createElement("script"))
            .type = "application/vnd.jupyter.widget-state+json";"""
    )
    with plain.busy() as requests:
        plain.show("Solitaire(deal=97)", f"TreeExplorer(search.{TEXTBOOK})")
        plain.page.locator(".solitaire-tree").get_by_role("button", name="Step forward").click()
        clock.run_for(20_000)
        expect(plain.page.locator("span.sw-step")).to_contain_text("Step 2 of")
        expect(plain.page.locator(".sw-message")).to_contain_text("This is a saved copy")
    assert requests == []


def test_what_falls_off_a_beam_is_pruned(plain):
    search = "beam(Position.deal('mini-quizzie', 1), width=1, trace=True)"
    tree = TreePage(plain, f"TreeExplorer({search})")
    assert (tree.count("frontier"), tree.count("pruned")) == (2, 0)
    tree.step()
    assert tree.count("pruned") == 1
    expect(tree.caption).to_have_text("g 1 h 96\nAfter AS:t1-f.")
