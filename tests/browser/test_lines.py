"""A game is a tree: nothing done on the page loses a move."""

import pytest
from helpers import won_game
from playwright.sync_api import expect
from sizes import size

from browser.accessibility import serious_faults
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
def _count_steps(plain):
    plain.run(COUNT_STEPS)


def history(plain):
    return plain.value("list(map(str, table.game.history))")


def keys(table, *names):
    for name in names:
        table.page.keyboard.press(name)
        table.settle()


def rows(table, group):
    return table.root.get_by_role("group", name=group).locator(".sw-row")


def seek(table, step):
    table.root.get_by_label("Timeline").fill(str(step))
    table.settle()


def test_restart_is_undone_and_the_next_move_erases_nothing(plain, show):
    table = show(QUIZZIE, then=DRAWS)
    table.press("Restart")
    expect(table.button("Undo")).to_be_enabled()
    table.press("Undo")
    assert history(plain) == ["draw"] * 4
    expect(table.button("Lines")).to_be_hidden()
    table.press("Restart")
    table.play(SIDE_MOVE)
    table.press("Lines")
    table.root.get_by_role("button", name="Other lines").click()
    rows(table, "Lines from here").filter(has_text="draw 0 moves, 4 draws, 0 home").click()
    seek(table, 4)
    assert history(plain) == ["draw"] * 4


@pytest.mark.full
@pytest.mark.parametrize("action", ["card", "auto", "Show me a win", "Watch the planner play"])
def test_looking_back_and_acting_keeps_the_later_moves(plain, show, action):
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
    plain.run("table.game.goto(end)")
    assert history(plain) == ["draw"] * 3


@pytest.mark.full
def test_every_game_stays_in_reach(plain, show):
    table = show(QUIZZIE, then=DRAWS)
    table.press("New deal")
    table.play("draw")
    second = plain.value("str(table.game.deal)")
    table.choose("Back to the previous game")
    table.play("draw")
    table.press("New deal")
    table.choose("My games")
    expect(rows(table, "Games").filter(has_text="#7 0 moves")).to_be_visible()
    rows(table, "Games").filter(has_text=f"#{second} 0 moves").click()
    table.settle()
    assert (plain.value("str(table.game.deal)"), history(plain)) == (second, ["draw"])


def test_redo_after_undoing_a_deal_replays_the_moves(plain, show):
    table = show(QUIZZIE, then=DRAWS)
    for name in "Undo", "Undo", "New deal", "Undo", "Redo":
        table.press(name)
    assert (plain.value("table.game.deal"), history(plain)) == (7, ["draw"] * 3)


def linked(plain, source):
    tree = TreePage(plain, f"{source}\nipywidgets.VBox([TreeExplorer(table), table])")
    table = TablePage(plain.page)
    tree.root.focus()
    return tree, table


@pytest.mark.full
def test_the_explorer_keeps_the_history_and_the_file(plain):
    source = "table = Solitaire('quizzie', deal=7, autoplay='off', autosave='lines.txt')"
    tree, table = linked(plain, source)
    for _ in range(4):
        table.play("draw")
    tree.shows("After draw, draw, draw, draw.")
    tree.root.get_by_role("button", name="Fit").click()
    *_, x, y = tree.matrix
    tree.canvas.click(position={"x": x, "y": y})
    tree.shows("The root.")
    assert history(plain) == []
    assert plain.value("steps(Game.load('lines.txt'))") == 4
    tree.click(SIDE_MOVE)
    tree.shows("Played, on the current line.")
    assert tree.canvas.locator("[data-edges='other line']").get_attribute("d").count("M") == 4
    assert tree.canvas.locator("[data-edges='current line']").get_attribute("d").count("M") == 1
    assert plain.value("steps(Game.load('lines.txt'))") == 5


def test_the_explorers_arrows_follow_a_long_game(plain):
    source = "table = Solitaire(won('quadruple-interchange')); before = steps(table.game)"
    tree, table = linked(plain, source)
    seek(table, 100)
    tree.root.focus()
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"] * 2:
        plain.page.keyboard.press(key)
    expect(table.root.get_by_label("Timeline")).to_have_value("103")
    tree.shows("Played, on the current line.")
    assert plain.value("steps(table.game)") == plain.value("before") > 400


def test_the_explorer_steps_across_automatic_moves(plain):
    source = """table = Solitaire('quizzie', deal=7, autoplay='all')
while len(table.game.node.moves) < 2 or table.game.node is table.game.root:
    table.play(table.game.position.legal_moves()[-1])
table.play('draw'); before = steps(table.game)"""
    tree, _ = linked(plain, source)
    played = history(plain)
    automatic = plain.value("len(table.game.node.parent.moves)")
    for key, moves in ("ArrowLeft", played[: -1 - automatic]), ("ArrowRight", played):
        plain.page.keyboard.press(key)
        plain.page.keyboard.press(key)
        tree.shows("")
        assert history(plain) == moves
    assert plain.value("steps(table.game) == before")


def test_the_panel_by_mouse(plain, show):
    table = show(QUIZZIE, then=f"{FORKED}; table.game.root.children[0].note = 'Slow'")
    table.press("Lines")
    table.root.get_by_label("Note at move 1").fill("Quick")
    table.press("Previous fork")
    lines = rows(table, "Lines from here")
    expect(lines).to_have_count(2)
    expect(lines.and_(table.root.locator("[aria-current=true]"))).to_contain_text(SIDE_MOVE)
    rows(table, "All notes").filter(has_text="side line Slow").click()
    expect(table.message).to_have_text("Slow")
    assert history(plain) == ["draw"]
    table.press("Previous fork")
    table.press("Delete the line draw")
    expect(table.root.get_by_role("alert")).to_contain_text("4 steps and 1 note")
    table.press("Keep it")
    assert plain.value("steps(table.game)") == 5
    table.press("Delete the line draw")
    table.press("Delete")
    expect(lines).to_have_count(1)
    assert plain.value("[node.note for node in table.game.root.children]") == ["Quick"]


@pytest.mark.full
def test_the_panel_by_keyboard(plain, show):
    table = show(QUIZZIE, then=FORKED)
    table.root.focus()
    plain.page.keyboard.type("nd and z are letters")
    keys(table, "Escape")
    expect(table.message).to_have_text("d and z are letters")
    keys(table, "[")
    expect(rows(table, "Lines from here").filter(has_text=SIDE_MOVE)).to_be_focused()
    keys(table, "ArrowUp", "Enter")
    assert history(plain) == ["draw"]
    keys(table, "[", "ArrowDown", "Delete", "Escape")
    assert plain.value("steps(table.game)") == 5
    keys(table, "ArrowDown", "Delete", "Tab", "Enter", "l")
    assert plain.value("steps(table.game)") == 4
    expect(table.root).to_be_focused()
    expect(table.button("Lines")).to_be_hidden()


def test_marks_on_the_timeline_take_a_click_near_them(plain, show):
    then = f"""table.play({WIN[:30]}); table.game.node.note = 'Here'; table.play({WIN[30:60]})
fork = table.game.node; table.play({WIN[60:]}); end = table.game.node; table.game.goto(fork)
table.play(next(m for m in fork.position.legal_moves() if m != {WIN[60]!r}))
table.game.goto(end)"""
    table = show(QUIZZIE, then=then)
    for marks, step in ("notes", 30), ("forks", 60):
        box = table.root.locator(f"[data-marks={marks}]").evaluate(
            "path => path.getBoundingClientRect().toJSON()"
        )
        plain.page.mouse.click(box["x"] + box["width"] / 2 + 4, box["y"] + box["height"] / 2)
        table.settle()
        assert len(history(plain)) == step
    table.root.focus()
    keys(table, "z", "z", "]")
    assert len(history(plain)) == 60


@pytest.mark.full
def test_a_note_stays_with_its_position_while_the_game_moves_on(plain, show):
    table = show(QUIZZIE, then=f"{DRAWS}; fourth = table.game.node")
    table.root.focus()
    plain.page.keyboard.type("nbefore")
    plain.run("table.play('draw')")
    expect(table.root).to_contain_text("Draws 5")
    plain.page.keyboard.type(" and after")
    table.press("Close")
    assert plain.value("[fourth.note, table.game.node.note]") == ["before and after", ""]

    seek(table, 0)
    table.root.get_by_label("Replay speed").select_option("8")
    table.root.focus()
    with plain.busy():  # so that the note is begun before the first step
        plain.page.keyboard.type("pnduring")
    expect(table.root).to_contain_text("Draws 5")
    plain.page.keyboard.type(" a replay")
    keys(table, "Escape", "l")
    expect(rows(table, "All notes")).to_contain_text(["during a replay", "before and after"])


def test_a_note_typed_while_the_kernel_is_busy_joins_the_one_there(plain, show):
    table = show(QUIZZIE, then="table.game.node.note = 'long ' * 100")
    table.root.focus()
    with plain.busy():
        plain.page.keyboard.type("nmore")
        plain.page.keyboard.press("Escape")
    table.settle()
    assert plain.value("table.game.node.note") == "long " * 100 + "\nmore"


def test_markup_in_a_note_stays_text(plain, show):
    note = "<img src=x onerror=alert(1)> <i>&amp;</i>"
    table = show(QUIZZIE)
    table.choose("Lines and notes")
    table.root.get_by_label("Note at move 0").fill(note)
    expect(table.message).to_have_text(note)
    expect(rows(table, "All notes")).to_contain_text([note])
    expect(table.root.locator("img, i")).to_have_count(0)
    assert plain.value("table.game.root.note") == note


def test_long_lists_are_paged_and_a_note_too_long_is_left_alone(plain, show):
    then = f"""for number, move in enumerate({WIN[:25]}):
    table.play(move); table.game.node.note = f'note {{number}}'
table.game.node.note = 'x' * 10_001"""
    table = show(QUIZZIE, then=then)
    table.press("Lines")
    expect(rows(table, "All notes")).to_have_count(20)
    expect(table.root.get_by_label("too long to edit here")).not_to_be_editable()
    table.press("Next page")
    expect(rows(table, "All notes")).to_have_count(5)


@pytest.mark.full
@pytest.mark.parametrize("theme", size(["dark"], ["dark", "light"]))
def test_axe_finds_nothing_serious(plain, show, theme):
    table = show(QUIZZIE, then=f"{FORKED}; table.game.node.note = 'A note'")
    plain.set_theme(theme)
    for name in "Lines", "Previous fork", "Delete the line draw", "Menu", "My games":
        table.press(name)
        assert serious_faults(plain.page) == []


def test_opening_the_panel_keeps_a_hint(plain, show):
    table = show(QUIZZIE, then=FORKED)
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible(timeout=120_000)
    hint = table.message.inner_text()
    table.press("Lines")
    assert table.message.inner_text() == hint
