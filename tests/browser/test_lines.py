"""A game is a tree: nothing done on the page loses a move."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import won_game
from playwright.sync_api import expect

from browser.table_page import TablePage
from browser.tree_page import TreePage
from solitaire_widget import Game

QUIZZIE = "Solitaire('quizzie', deal=7, autoplay='off')"
WIN = [str(move) for move in won_game("quizzie").history]
START = Game("quizzie", deal=7, autoplay="off").position
SIDE_MOVE = next(str(move) for move in START.legal_moves() if move.card)
DRAWS = "table.play(['draw'] * 4)"
FORKED = f"{DRAWS}; table.game.goto(table.game.root); table.play({SIDE_MOVE!r})"
COUNT_STEPS = """
def steps(game):
    nodes = [game.root]
    for node in nodes:
        nodes.extend(node.children)
    return len(nodes) - 1
"""


@pytest.fixture(autouse=True)
def _count_steps(lab):
    lab.run(COUNT_STEPS)


def history(lab):
    return lab.value("list(map(str, table.game.history))")


def keys(table, *names):
    for name in names:
        table.page.keyboard.press(name)
        table.settle()


def rows(table, group):
    return table.root.get_by_role("group", name=group).locator(".sw-row")


def seek(table, step):
    table.root.get_by_label("Timeline").fill(str(step))
    table.settle()


def test_restart_is_undone_and_the_next_move_erases_nothing(lab, show):
    table = show(QUIZZIE, then=DRAWS)
    table.press("Restart")
    expect(table.button("Undo")).to_be_enabled()
    table.press("Undo")
    assert history(lab) == ["draw"] * 4
    expect(table.button("Lines")).to_be_hidden()
    table.press("Restart")
    table.play(SIDE_MOVE)
    table.press("Lines")
    table.root.get_by_role("button", name="Other lines").click()
    rows(table, "Lines from here").filter(has_text="draw 0 moves, 4 draws, 0 home").click()
    seek(table, 4)
    assert history(lab) == ["draw"] * 4


@pytest.mark.parametrize("action", ["card", "auto", "Show me a win", "Watch the planner play"])
def test_looking_back_and_acting_keeps_the_later_moves(lab, show, action):
    table = show(QUIZZIE, then="table.play(['draw'] * 3); end = table.game.node")
    seek(table, 0)
    if action == "card":
        table.click(*SIDE_MOVE.split("-")[0].split(":"))
    elif action == "auto":
        table.root.get_by_label("Automatic play").select_option("all")
    else:
        table.press("Menu")
        table.button(action).click()  # the cards won't be still until the pause
        expect(table.root).not_to_contain_text("Moves 0Draws 0", timeout=120_000)
        table.press("Pause")
    table.settle()
    lab.run("table.game.goto(end)")
    assert history(lab) == ["draw"] * 3


def test_every_game_stays_in_reach(lab, show):
    table = show(QUIZZIE, then=DRAWS)
    table.press("New deal")
    table.play("draw")
    second = lab.value("str(table.game.deal)")
    table.choose("Back to the previous game")
    table.play("draw")
    table.press("New deal")
    table.choose("My games")
    expect(rows(table, "Games").filter(has_text="#7 0 moves")).to_be_visible()
    rows(table, "Games").filter(has_text=f"#{second} 0 moves").click()
    table.settle()
    assert (lab.value("str(table.game.deal)"), history(lab)) == (second, ["draw"])


def test_redo_after_undoing_a_deal_replays_the_moves(lab, show):
    table = show(QUIZZIE, then=DRAWS)
    for name in "Undo", "Undo", "New deal", "Undo", "Redo":
        table.press(name)
    assert (lab.value("table.game.deal"), history(lab)) == (7, ["draw"] * 3)


def linked(lab, source):
    tree = TreePage(lab, f"{source}\nipywidgets.VBox([TreeExplorer(table), table])")
    table = TablePage(lab.page)
    tree.root.focus()
    return tree, table


def test_the_explorer_keeps_the_history_and_the_file(lab):
    source = "table = Solitaire('quizzie', deal=7, autoplay='off', autosave='lines.txt')"
    tree, table = linked(lab, source)
    for _ in range(4):
        table.play("draw")
    tree.shows("After draw, draw, draw, draw.")
    tree.root.get_by_role("button", name="Fit").click()
    *_, x, y = tree.matrix
    tree.canvas.click(position={"x": x, "y": y})
    tree.shows("The root.")
    assert history(lab) == []
    assert lab.value("steps(Game.load('lines.txt'))") == 4
    tree.click(SIDE_MOVE)
    tree.shows("Played, on the current line.")
    assert tree.canvas.locator("[data-edges='other line']").get_attribute("d").count("M") == 4
    assert tree.canvas.locator("[data-edges='current line']").get_attribute("d").count("M") == 1
    assert lab.value("steps(Game.load('lines.txt'))") == 5


def test_the_explorers_arrows_follow_a_long_game(lab):
    source = "table = Solitaire(won('quadruple-interchange')); before = steps(table.game)"
    tree, table = linked(lab, source)
    seek(table, 100)
    tree.root.focus()
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"] * 2:
        lab.page.keyboard.press(key)
    expect(table.root.get_by_label("Timeline")).to_have_value("103")
    tree.shows("Played, on the current line.")
    assert lab.value("steps(table.game)") == lab.value("before") > 400


def test_the_explorer_steps_across_automatic_moves(lab):
    source = """table = Solitaire('quizzie', deal=7, autoplay='all')
while len(table.game.node.moves) < 2 or table.game.node is table.game.root:
    table.play(table.game.position.legal_moves()[-1])
table.play('draw'); before = steps(table.game)"""
    tree, _ = linked(lab, source)
    played = history(lab)
    automatic = lab.value("len(table.game.node.parent.moves)")
    for key, moves in ("ArrowLeft", played[: -1 - automatic]), ("ArrowRight", played):
        lab.page.keyboard.press(key)
        lab.page.keyboard.press(key)
        tree.shows("")
        assert history(lab) == moves
    assert lab.value("steps(table.game) == before")


def test_the_panel_by_mouse(lab, show):
    table = show(QUIZZIE, then=f"{FORKED}; table.game.root.children[0].note = 'Slow'")
    table.press("Lines")
    table.root.get_by_label("Note at move 1").fill("Quick")
    table.press("Previous fork")
    lines = rows(table, "Lines from here")
    expect(lines).to_have_count(2)
    expect(lines.and_(table.root.locator("[aria-current=true]"))).to_contain_text(SIDE_MOVE)
    rows(table, "All notes").filter(has_text="side line Slow").click()
    expect(table.message).to_have_text("Slow")
    assert history(lab) == ["draw"]
    table.press("Previous fork")
    table.press("Delete the line draw")
    expect(table.root.get_by_role("alert")).to_contain_text("4 steps and 1 note")
    table.press("Keep it")
    assert lab.value("steps(table.game)") == 5
    table.press("Delete the line draw")
    table.press("Delete")
    expect(lines).to_have_count(1)
    assert lab.value("[node.note for node in table.game.root.children]") == ["Quick"]


def test_the_panel_by_keyboard(lab, show):
    table = show(QUIZZIE, then=FORKED)
    table.root.focus()
    lab.page.keyboard.type("nd and z are letters")
    keys(table, "Escape")
    expect(table.message).to_have_text("d and z are letters")
    keys(table, "[")
    expect(rows(table, "Lines from here").filter(has_text=SIDE_MOVE)).to_be_focused()
    keys(table, "ArrowUp", "Enter")
    assert history(lab) == ["draw"]
    keys(table, "[", "ArrowDown", "Delete", "Escape")
    assert lab.value("steps(table.game)") == 5
    keys(table, "ArrowDown", "Delete", "Tab", "Enter", "l")
    assert lab.value("steps(table.game)") == 4
    expect(table.root).to_be_focused()
    expect(table.button("Lines")).to_be_hidden()


def test_marks_on_the_timeline_take_a_click_near_them(lab, show):
    then = f"""table.play({WIN[:30]}); table.game.node.note = 'Here'; table.play({WIN[30:60]})
fork = table.game.node; table.play({WIN[60:]}); end = table.game.node; table.game.goto(fork)
table.play(next(m for m in fork.position.legal_moves() if m != {WIN[60]!r}))
table.game.goto(end)"""
    table = show(QUIZZIE, then=then)
    for marks, step in ("notes", 30), ("forks", 60):
        box = table.root.locator(f"[data-marks={marks}]").evaluate(
            "path => path.getBoundingClientRect().toJSON()"
        )
        lab.page.mouse.click(box["x"] + box["width"] / 2 + 4, box["y"] + box["height"] / 2)
        table.settle()
        assert len(history(lab)) == step
    table.root.focus()
    keys(table, "z", "z", "]")
    assert len(history(lab)) == 60


def test_a_note_stays_with_its_position_while_the_game_moves_on(lab, show):
    table = show(QUIZZIE, then=f"{DRAWS}; fourth = table.game.node")
    table.root.focus()
    lab.page.keyboard.type("nbefore")
    lab.run("table.play('draw')")
    expect(table.root).to_contain_text("Draws 5")
    lab.page.keyboard.type(" and after")
    table.press("Close")
    assert lab.value("[fourth.note, table.game.node.note]") == ["before and after", ""]

    seek(table, 0)
    table.root.get_by_label("Replay speed").select_option("2")
    table.root.focus()
    keys(table, "p")
    lab.page.keyboard.type("nduring a replay", delay=120)
    expect(table.root).to_contain_text("Draws 5")
    keys(table, "Escape", "l")
    expect(rows(table, "All notes")).to_contain_text(["during a replay", "before and after"])


def test_a_note_typed_while_the_kernel_is_busy_joins_the_one_there(lab, show):
    table = show(QUIZZIE, then="table.game.node.note = 'long ' * 100")
    table.root.focus()
    lab.start("time.sleep(1.5)")
    lab.page.keyboard.type("nmore")
    lab.page.keyboard.press("Escape")
    lab.finish()
    table.settle()
    assert lab.value("table.game.node.note") == "long " * 100 + "\nmore"


def test_markup_in_a_note_stays_text(lab, show):
    note = "<img src=x onerror=alert(1)> <i>&amp;</i>"
    table = show(QUIZZIE)
    table.choose("Lines and notes")
    table.root.get_by_label("Note at move 0").fill(note)
    expect(table.message).to_have_text(note)
    expect(rows(table, "All notes")).to_contain_text([note])
    expect(table.root.locator("img, i")).to_have_count(0)
    assert lab.value("table.game.root.note") == note


def test_long_lists_are_paged_and_a_note_too_long_is_left_alone(lab, show):
    then = f"""for number, move in enumerate({WIN[:25]}):
    table.play(move); table.game.node.note = f'note {{number}}'
table.game.node.note = 'x' * 10_001"""
    table = show(QUIZZIE, then=then)
    table.press("Lines")
    expect(rows(table, "All notes")).to_have_count(20)
    expect(table.root.get_by_label("too long to edit here")).not_to_be_editable()
    table.press("Next page")
    expect(rows(table, "All notes")).to_have_count(5)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_serious(lab, show, theme):
    table = show(QUIZZIE, then=f"{FORKED}; table.game.node.note = 'A note'")
    lab.set_theme(theme)
    for name in "Lines", "Previous fork", "Delete the line draw", "Menu", "My games":
        table.press(name)
        found = Axe().run(lab.page, context=".solitaire-table").response["violations"]
        assert [fault for fault in found if fault["impact"] in ("serious", "critical")] == []


def test_opening_the_panel_keeps_a_hint(lab, show):
    table = show(QUIZZIE, then=FORKED)
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible(timeout=120_000)
    hint = table.message.inner_text()
    table.press("Lines")
    assert table.message.inner_text() == hint
