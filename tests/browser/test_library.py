"""Every game is kept: coming back, My games, statistics, and trouble on the way."""

import json
import os
import re
import shutil
import signal
from datetime import UTC, datetime
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.notebook_page import IMPORTS, KERNEL, NO_SUBSHELLS, PANEL, open_notebook
from browser.table_page import TablePage
from solitaire_widget import Game, Library

QUIZZIE = "Solitaire('quizzie', deal=7, autoplay='off')"
TINY = "Solitaire(Rules(decks=1, ranks=2, piles=(2, 2, 2)), deal=1, autoplay='off')"
PLAY_NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
PATIENT = 120_000  # the solver may have to compile


def rows(table):
    return table.root.get_by_role("group", name="Games").locator(".sw-row")


def figures(table):
    table.choose("Statistics")
    return table.root.get_by_role("dialog", name="Statistics").locator("td")


def play_quizzie(show):
    table = show(QUIZZIE)
    for move in "AC:t5-f", "draw":
        table.play(move)
    return table


def set_hidden(page, hidden):
    """A headless tab is never hidden, so the page is told that it is."""
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
            delete document.hidden;
        }""",
        hidden,
    )


def test_a_killed_kernel_loses_nothing_and_the_table_says_how_to_go_on(browser, tmp_path):
    with open_notebook(browser, tmp_path) as lab:
        lab.show("table = Solitaire(); table")
        table = TablePage(lab.page)
        kernel, deal = lab.value("[__import__('os').getpid(), str(table.deal)]")
        table.press("Menu")
        table.root.get_by_label("Mark related cards").uncheck()
        table.press("Close")
        game = Game(deal=int(deal))
        for _ in range(8):
            move = next((m for m in game.position.legal_moves() if m.card), "draw")
            table.play(move)
            game.play(move)
        lab.page.wait_for_timeout(1000)
        os.kill(kernel, signal.SIGKILL)

        lab.page.locator(".jp-Dialog .jp-mod-accept").click(timeout=60_000)  # Jupyter's notice
        table.play("draw", settle=False)
        expect(table.message).to_contain_text("No answer from the kernel", timeout=30_000)
        expect(table.message).to_contain_text("run Solitaire.resume()")
        lab.wait_for_kernel()
        lab.show(IMPORTS + "table = Solitaire.resume(); table")
        table = TablePage(lab.page)
        table.shows(game.position)
        assert lab.value("table.game.history") == game.history
        table.press("Menu")
        expect(table.root.get_by_label("Mark related cards")).not_to_be_checked()


def test_a_silent_kernel_is_left_in_peace_and_still_gets_every_click(browser, tmp_path):
    with open_notebook(browser, tmp_path, settings=NO_SUBSHELLS) as lab:
        lab.show("table = Solitaire(deal=97, library=False); table", "TreeExplorer(table, depth=1)")
        table, tree = TablePage(lab.page), lab.page.locator(".solitaire-tree")
        lab.run(
            """writes = []
table.observe(lambda change: writes.append(change.new["write"]), "_requests")"""
        )
        lab.start("import os\nwhile not os.path.exists('go'): time.sleep(0.1)")
        table.play("AS:t3-f", settle=False)
        table.play("draw", settle=False)
        expect(table.message).to_contain_text("No answer from the kernel")
        lab.page.wait_for_timeout(8000)  # time for three more tries, were it trying
        (tmp_path / "go").touch()
        lab.finish()
        table.settle()
        assert lab.value("table.game.history") == ["AS:t3-f", "draw"]
        first, last = lab.value("[writes[0], writes[-1]]")
        assert last - first < 6  # at most a probe, two clicks and three more tries
        expect(table.message).to_have_text("")

        lab.page.evaluate(f"{KERNEL}.restart()")
        for line in table.message, tree.locator(".sw-note"):
            expect(line).to_contain_text("If it is gone, run this cell again", timeout=30_000)


def test_a_fresh_table_offers_the_unfinished_game(lab, show):
    play_quizzie(show)
    table = show("Solitaire(deal=97)")
    expect(table.message).to_contain_text("Unfinished: Quizzie #7, 1 move, 1/104 home.")
    table.press("Continue")
    expect(table.root).to_contain_text("Home 1/104")
    assert lab.value("[table.deal, table.game.history]") == [7, ["AC:t5-f", "draw"]]

    table = show("Solitaire(deal=97)")
    expect(table.button("Continue")).to_be_visible()
    table.play("draw")
    expect(table.button("Continue")).to_be_hidden()


def test_my_games_opens_copies_and_deletes(lab, show, library_file):
    play_quizzie(show)
    record = lab.value("table.game.to_text()")
    table = show("Solitaire(deal=97)")
    table.play("draw")
    table.choose("My games")
    expect(rows(table)).to_contain_text(["Interchange #97", "Quizzie #7 1 move, 1/104 home"])
    expect(rows(table).last).to_contain_text(str(datetime.now().year))
    table.press("Copy the record of Quizzie #7")
    expect(table.root.get_by_role("textbox", name="Game record")).to_have_value(record)

    table.choose("My games")
    rows(table).filter(has_text="Quizzie #7").click()
    expect(table.root).to_contain_text("Home 1/104")
    assert lab.value("table.game.history") == ["AC:t5-f", "draw"]

    table.choose("My games")
    table.press("Delete Quadruple Interchange #97")
    table.press("Keep it")
    expect(rows(table)).to_have_count(2)
    table.press("Delete Quadruple Interchange #97")
    table.press("Delete")
    expect(rows(table)).to_contain_text(["Quizzie #7"])
    expect(rows(table)).to_have_count(1)
    assert [entry.deal for entry in Library(library_file).games()] == [7]


def test_a_win_by_mouse_is_counted_and_outlasts_its_table(lab, show):
    table = show(TINY)
    moves = lab.value("search.breadth_first(table.position).moves")
    for move in moves[:-1]:
        table.play(move)
    table.play(moves[-1], settle=False)
    expect(table.root.locator(".sw-confetti").first).to_be_attached()
    expect(table.root.locator(".sw-confetti")).to_have_count(0)
    expect(table.root.get_by_text("You won!")).to_be_visible()
    expect(table.message).to_contain_text("Won in")
    cells = figures(show(QUIZZIE))
    expect(cells).to_have_count(7)
    *counts, _, fewest = cells.all_inner_texts()
    assert counts == ["1", "1", "0", "1", "1"]
    assert int(fewest) == sum(":" in move for move in moves)


def test_a_win_with_hints_says_so(lab, show):
    table = show(TINY)
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible(timeout=PATIENT)
    for move in lab.value("search.breadth_first(table.position).moves"):
        table.play(move)
    expect(table.root.locator(".sw-banner")).to_contain_text("You won!With hints")
    expect(table.message).to_contain_text("Won with hints")
    expect(figures(table)).to_have_text(["1", "1", "1", "1", "1", "–", "–"])


def test_a_win_that_is_shown_is_not_the_players(lab, show):
    table = show(TINY)
    table.play(lab.value("search.breadth_first(table.position).moves")[0])
    table.root.get_by_label("Replay speed").select_option("16")
    table.choose("Show me a win")
    expect(table.root).to_have_attribute("data-status", "won", timeout=PATIENT)
    assert table.root.locator(".sw-confetti").count() == 0
    expect(table.root.locator(".sw-banner strong")).to_have_text("All cards are home")
    expect(figures(table)).to_have_text(["1", "0", "0", "0", "0", "–", "–"])


def test_todays_deal_follows_the_players_calendar_and_is_reopened(browser, tmp_path):
    with open_notebook(browser, tmp_path, timezone_id="Pacific/Auckland") as lab:
        lab.show(f"table = {QUIZZIE}; table")
        table = TablePage(lab.page)
        lab.page.clock.set_system_time(datetime(2027, 3, 4, 20, tzinfo=UTC))
        table.choose("Today's deal")
        expect(table.root.get_by_label("Deal number")).to_have_value("20270305")
        table.play("draw")
        lab.show(f"table = {QUIZZIE}; table")
        table = TablePage(lab.page)
        table.choose("Today's deal")
        expect(table.root).to_contain_text("Draws 1")
        assert lab.value("[table.deal, table.game.history]") == [20270305, ["draw"]]


def test_a_hidden_tab_stops_the_clock(lab, show):
    table = play_quizzie(show)
    clock = table.root.get_by_role("timer")
    expect(clock).not_to_have_text("0:00")
    set_hidden(lab.page, True)
    assert table.root.get_attribute("data-settled") == "true"
    lab.page.wait_for_timeout(1000)
    stopped = clock.inner_text()
    lab.page.wait_for_timeout(2500)
    assert clock.inner_text() == stopped
    set_hidden(lab.page, False)
    expect(clock).not_to_have_text(stopped)


def test_trouble_with_saving_hides_no_message_and_is_hidden_by_none(lab, show, library_file):
    library_file.write_text("not a library " * 100)
    saved = library_file.with_name("game.txt")
    table = show(f"Solitaire(deal=97, autosave={str(saved)!r})")
    saved.write_text("another program's")
    table.play("draw")
    warnings = table.root.locator(".sw-warning:visible")
    expect(warnings).to_have_count(2)
    table.root.get_by_label("Deal number").fill("x")
    lab.page.keyboard.press("Enter")
    expect(table.message).to_contain_text("A deal number has 1 to 20 digits")
    expect(warnings).to_have_count(2)
    table.press("Dismiss")
    table.play("draw")
    lab.page.wait_for_timeout(1500)  # past the next attempt to save
    expect(warnings).to_have_count(1)
    expect(warnings).to_contain_text("game.txt")


def test_copy_and_paste_work_during_a_replay(lab, show):
    table = show("Solitaire(deal=97, autoplay='off')", then="table.replay(['draw'] * 80, speed=4)")
    box = table.root.get_by_role("textbox", name="Game record")
    panel = table.root.get_by_role("dialog", name="Game record")
    for name in "Menu", "Copy game record":
        table.button(name).click()
    expect(panel).to_contain_text(re.compile("Copied|to copy"))
    assert Game.from_text(box.input_value()).deal == 97
    for name in "Menu", "Paste game record":
        table.button(name).click()
    box.fill("variant: patience\ndeal: 1")
    table.button("Load").click()
    expect(panel).to_contain_text("no variant 'patience'")
    expect(table.button("Pause")).to_be_visible()
    box.fill(Game("quizzie", deal=7).to_text())
    table.button("Load").click()
    expect(panel).to_be_hidden()
    assert lab.value("table.deal") == 7


@pytest.mark.parametrize("width", [700, 360])
def test_the_menu_and_its_panels_fit_and_pass_axe(lab, show, width):
    play_quizzie(show)
    table = show("Solitaire(deal=97)", width=width)
    table.root.evaluate("root => { root.style.height = '500px' }")
    table.press("Menu")
    menu = table.root.get_by_role("dialog", name="Menu")
    assert menu.evaluate("menu => menu.scrollHeight <= menu.clientHeight")
    table.press("Close")
    for name in "My games", "Statistics":
        table.choose(name)
        expect(table.root.get_by_role("dialog", name=name)).to_contain_text("Quizzie")
        found = Axe().run(lab.page, context=".solitaire-table").response["violations"]
        assert [fault for fault in found if fault["impact"] in ("serious", "critical")] == []
        table.press("Close")


def test_the_play_notebook_resumes_in_view_and_leaves_the_game_alone(browser, tmp_path):
    shutil.copy(PLAY_NOTEBOOK, tmp_path)
    cells = json.loads(PLAY_NOTEBOOK.read_text("utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    with open_notebook(browser, tmp_path, viewport={"width": 1366, "height": 768}) as lab:
        lab.page.evaluate("jupyterapp.shell.expandLeft()")
        lab.command("docmanager:open", path="play.ipynb")
        lab.page.wait_for_function(f"{PANEL}.context.path === 'play.ipynb'")
        lab.wait_for_kernel()
        lab.page.get_by_text("Solitaire.resume").first.click()
        lab.page.keyboard.press("Shift+Enter")
        lab.page.locator(".sw-card").first.wait_for(state="attached", timeout=60_000)
        lab.page.wait_for_timeout(1000)  # JupyterLab may still scroll
        for pile in "stock", *(f"t{number}" for number in range(1, 12)):
            expect(lab.page.locator(f"[data-in='{pile}']").last).to_be_in_viewport(ratio=0.99)

        TablePage(lab.page).play("AS:t3-f")
        for source in code:
            lab.run(source)
        assert lab.value("table.game.history") == ["AS:t3-f"]
        stuck = "Game(search.PUZZLES['greedy-trap'].position); game.play('3S:t1-f')"
        won = "Game(search.PUZZLES['greedy-trap'].position); game.play(wins)"
        lab.run("from solitaire_widget import Game, search")
        lab.run("wins = search.breadth_first(search.PUZZLES['greedy-trap'].position).moves")
        for played in "Game('klondike', 3)", stuck, won:
            lab.run(f"game = {played}; table = Solitaire(game); before = game.to_text()")
            for source in code[1:]:
                lab.run(source)
            assert lab.value("table.game.to_text() == before")
