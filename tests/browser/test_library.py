"""Every game is kept: coming back, My games, statistics, and trouble on the way."""

import json
import os
import re
import shutil
import signal
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sizes import size

from browser.accessibility import serious_faults
from browser.notebook_page import IMPORTS, NotebookPage
from browser.table_page import TablePage
from solitaire_widget import Game, Library, SolitaireError

TIME = re.compile(r"\d:\d\d")
QUIZZIE = "Solitaire('quizzie', deal=7, autoplay='off')"
TINY = "Solitaire(Rules(decks=1, ranks=2, piles=(2, 2, 2)), deal=1, autoplay='off')"
PLAY_NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "play.ipynb"
PATIENT = 120_000  # the solver may have to compile
STOPS_SCROLLING = """async () => {
    const card = document.querySelector(".sw-card");
    for (let stillFrames = 0, before; stillFrames < 30; stillFrames++) {
        await new Promise(requestAnimationFrame);
        const {top} = card.getBoundingClientRect();
        if (top !== before) [stillFrames, before] = [0, top];
    }
}"""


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


@pytest.mark.full
def test_a_killed_kernel_loses_nothing_and_the_table_says_how_to_go_on(lab, show, library_file):
    table, game = show("Solitaire(deal=97)"), Game(deal=97)
    kernel = lab.value("os.getpid()")
    table.choose("Settings")
    table.root.get_by_label("Mark related cards").uncheck()
    table.press("Close")
    for move in "draw", "AS:t3-f", "draw", "AD:t9-f":
        table.play(move)
        game.play(move)
    wait_until(lambda: [entry.moves for entry in Library(library_file).games()] == [2])
    os.kill(kernel, signal.SIGKILL)

    lab.page.locator(".jp-Dialog .jp-mod-accept").click(timeout=PATIENT)  # Jupyter's notice
    table.play("draw", settle=False)
    expect(table.message).to_contain_text("run Solitaire.resume()")
    lab.wait_for_kernel()
    lab.run(f"{IMPORTS}import os; os.environ['SOLITAIRE_WIDGET_LIBRARY'] = {str(library_file)!r}")
    table = show("Solitaire.resume()")
    table.shows(game.position)
    assert lab.value("table.game.history") == game.history
    table.choose("Settings")
    expect(table.root.get_by_label("Mark related cards")).not_to_be_checked()


def wait_until(holds):
    deadline = time.monotonic() + PATIENT / 1000
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_fresh_table_offers_the_unfinished_game(plain, show):
    play_quizzie(show)
    table = show("Solitaire(deal=97)")
    expect(table.message).to_contain_text("Unfinished: Quizzie #7, 1 move, 1/104 home.")
    table.press("Continue")
    expect(table.root).to_contain_text("Home 1/104")
    assert plain.value("[table.deal, table.game.history]") == [7, ["AC:t5-f", "draw"]]

    table = show("Solitaire(deal=97)")
    expect(table.button("Continue")).to_be_visible()
    table.play("draw")
    expect(table.button("Continue")).to_be_hidden()


@pytest.mark.full
def test_my_games_opens_copies_and_deletes(plain, show, library_file):
    play_quizzie(show)
    plain.run("quizzie = table.game")
    table = show("Solitaire(deal=97)")
    record = plain.value("quizzie.to_text()")  # its clock has stopped, now that its table has gone
    table.play("draw")
    table.choose("My games")
    expect(rows(table)).to_contain_text(["Interchange #97", "Quizzie #7 1 move, 1/104 home"])
    expect(rows(table).last).to_contain_text(str(datetime.now().year))
    table.press("Copy the record of Quizzie #7")
    expect(table.root.get_by_role("textbox", name="Game record")).to_have_value(record)

    table.choose("My games")
    rows(table).filter(has_text="Quizzie #7").click()
    expect(table.root).to_contain_text("Home 1/104")
    assert plain.value("table.game.history") == ["AC:t5-f", "draw"]

    table.choose("My games")
    table.press("Delete Quadruple Interchange #97")
    table.press("Keep it")
    expect(rows(table)).to_have_count(2)
    table.press("Delete Quadruple Interchange #97")
    table.press("Delete")
    expect(rows(table)).to_contain_text(["Quizzie #7"])
    expect(rows(table)).to_have_count(1)
    assert [entry.deal for entry in Library(library_file).games()] == [7]


@pytest.mark.full
def test_a_win_by_mouse_is_counted_and_outlasts_its_table(plain, show):
    table = show(TINY)
    moves = plain.value("search.breadth_first(table.position).moves")
    for move in moves[:-1]:
        table.play(move)
    plain.set_animation_speed(0)
    table.play(moves[-1], settle=False)
    expect(table.root.locator(".sw-cascade .sw-card").first).to_be_attached()
    plain.set_animation_speed(10)
    expect(table.root.locator(".sw-cascade .sw-card")).to_have_count(0)
    expect(table.root.get_by_text("You won!")).to_be_visible()
    expect(table.message).to_contain_text("Won in")
    cells = figures(show(QUIZZIE))
    expect(cells).to_have_count(10)
    *counts, _, fewest, _, _ = cells.all_inner_texts()
    assert counts == ["1", "1", "100%", "0", "1", "1"]
    assert int(fewest) == sum(":" in move for move in moves)


@pytest.mark.full
def test_a_win_with_hints_says_so(plain, show):
    table = show(TINY)
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible(timeout=PATIENT)
    for move in plain.value("search.breadth_first(table.position).moves"):
        table.play(move)
    expect(table.root.locator(".sw-banner")).to_contain_text("You won!With hints")
    expect(table.message).to_contain_text("Won with hints")
    expect(figures(table)).to_have_text(["1", "1", "100%", "1", "1", "1", "–", "–", TIME, TIME])


@pytest.mark.full
def test_a_win_that_is_shown_is_not_the_players(plain, show):
    table = show(TINY)
    table.play(plain.value("search.breadth_first(table.position).moves")[0])
    table.root.get_by_label("Replay speed").select_option("16")
    table.choose("Show me a win")
    expect(table.root).to_have_attribute("data-status", "won", timeout=PATIENT)
    assert table.root.locator(".sw-cascade .sw-card").count() == 0
    expect(table.root.locator(".sw-banner strong")).to_have_text("All cards are home")
    expect(figures(table)).to_have_text(["1", "0", "0%", "0", "0", "0", "–", "–", TIME, TIME])


@pytest.mark.full
def test_todays_deal_follows_the_players_calendar_and_is_reopened(plain, show, clock):
    devtools = plain.page.context.new_cdp_session(plain.page)
    devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "Pacific/Auckland"})
    clock.set_system_time(datetime(2027, 3, 4, 20, tzinfo=UTC))
    table = show(QUIZZIE)
    table.choose("Today's deal")
    expect(table.root.get_by_label("Deal number")).to_have_value("20270305")
    table.play("draw")
    table = show(QUIZZIE)
    table.choose("Today's deal")
    expect(table.root).to_contain_text("Draws 1")
    assert plain.value("[table.deal, table.game.history]") == [20270305, ["draw"]]


@pytest.mark.full
def test_a_hidden_tab_stops_the_clock(plain, show, clock):
    table = play_quizzie(show)
    timer = table.root.get_by_role("timer")

    def is_running():
        plain.catch_up()
        before = timer.inner_text()
        clock.run_for(3000)
        return timer.inner_text() != before

    assert is_running()
    with plain.busy():
        set_hidden(plain.page, True)
        assert table.root.get_attribute("data-settled") == "true"
    assert not is_running()
    set_hidden(plain.page, False)
    assert is_running()


def test_trouble_with_saving_hides_no_message_and_is_hidden_by_none(plain, show, library_file):
    library_file.write_text("not a library " * 100)
    saved = library_file.with_name("game.txt")
    table = show(f"Solitaire(deal=97, autosave={str(saved)!r})")
    saved.write_text("another program's")
    table.play("draw")
    warnings = table.root.locator(".sw-warning:visible")
    expect(warnings).to_have_count(2)
    table.root.get_by_label("Deal number").fill("x")
    plain.page.keyboard.press("Enter")
    expect(table.message).to_contain_text("A deal number has 1 to 20 digits")
    expect(warnings).to_have_count(2)
    table.press("Dismiss")
    table.play("draw")
    with pytest.raises(SolitaireError):
        Library(library_file).games()  # which first tries to save again
    plain.catch_up()
    expect(warnings).to_have_count(1)
    expect(warnings).to_contain_text("game.txt")
    library_file.unlink()  # or this process would go on trying to save


def test_copy_and_paste_work_during_a_replay(plain, show):
    table = show(
        "Solitaire(deal=97, autoplay='off')",
        then="table.replay((['draw'] * 87 + ['redeal']) * 9, speed=1)",
    )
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
    assert plain.value("table.deal") == 7


@pytest.mark.full
@pytest.mark.parametrize("width", size([360], [700, 360]))
def test_the_menu_and_its_panels_fit_and_pass_axe(plain, show, width):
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
        assert serious_faults(plain.page) == []
        table.press("Close")


@pytest.mark.full
def test_the_play_notebook_resumes_in_view_and_leaves_the_game_alone(browser, shared_lab):
    shutil.copy(PLAY_NOTEBOOK, shared_lab.folder)
    cells = json.loads(PLAY_NOTEBOOK.read_text("utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        lab = NotebookPage(context.new_page(), shared_lab.folder)
        # In a workspace of its own, or the shared page would open it too after a reload.
        lab.page.goto(shared_lab.address("play.ipynb").replace("/tree/", "/workspaces/play/tree/"))
        lab.wait_for_kernel()
        lab.page.evaluate("jupyterapp.shell.expandLeft()")
        lab.page.get_by_text("Solitaire.resume").first.click()
        lab.page.keyboard.press("Shift+Enter")
        lab.page.locator(".sw-card").first.wait_for(state="attached", timeout=60_000)
        lab.wait_for_kernel()
        lab.page.evaluate(STOPS_SCROLLING)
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
