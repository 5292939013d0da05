"""Busy and dead kernels, reloads and several views."""

import re

import pytest
from helpers import won_game
from playwright.sync_api import expect
from sizes import size

from browser.notebook_page import IMPORTS, KERNEL, SUBSHELLS, open_notebook
from browser.table_page import TablePage
from solitaire_widget import Game, Position

SILENCE = re.compile("Kernel busy or disconnected|No answer from the kernel")


@pytest.mark.full
def test_a_silent_kernel_is_left_in_peace_and_still_gets_every_click(plain, show, clock):
    table = show("Solitaire(deal=97, library=False)")
    with plain.busy() as writes:
        table.play("AS:t3-f", settle=False)
        table.play("draw", settle=False)
        clock.run_for(60_000)
        expect(table.message).to_contain_text("No answer from the kernel")
        expect(table.message).to_contain_text("If it is gone, run this cell again")
        plain.catch_up()
        so_far = len(writes)
        clock.run_for(60_000)
    assert len(writes) == so_far
    table.settle()
    assert plain.value("table.game.history") == ["AS:t3-f", "draw"]
    expect(table.message).to_have_text("")


@pytest.mark.full
def test_a_flood_of_moves_from_a_cell_end_on_the_right_board(lab, show):
    table = show("Solitaire('trigon', deal=1)")
    passes = size(400, 4000)
    lab.run(f"for move in (['draw'] * 24 + ['redeal']) * {passes} + ['draw']: table.play(move)")
    expect(table.root).to_contain_text(f"Draws {25 * passes + 1}")
    table.shows(Position.deal("trigon", 1).apply("draw"))


@pytest.mark.full  # it starts a server
def test_with_subshells_clicks_are_served_while_a_cell_runs(browser, tmp_path):
    with open_notebook(browser, tmp_path, settings=SUBSHELLS) as lab:
        lab.show("table = Solitaire(deal=97); table")
        table, game = TablePage(lab.page), Game(deal=97)
        # The cell ends only when the clicks have been served, and plays another table meanwhile.
        lab.start(
            "import threading\n"
            "threads, other, deadline = set(), Solitaire(library=False), time.monotonic() + 60\n"
            "table.observe(lambda _: threads.add(threading.current_thread().name), 'position')\n"
            "open('running', 'w').close()\n"
            "while len(table.game.history) < 4:\n"
            "    assert time.monotonic() < deadline, 'the clicks waited for the cell'\n"
            "    other.play('draw'); other.undo(); time.sleep(0.001)\n"
            "table.play('draw')"
        )
        while not (tmp_path / "running").exists():
            lab.page.wait_for_timeout(20)
        for move in "AS:t3-f", "draw", "AD:t9-f", "draw":
            table.play(move)
        lab.finish()
        game.play("AS:t3-f draw AD:t9-f draw draw")
        table.shows(game.position)
        assert lab.value("table.game.history") == game.history
        assert lab.value("any(name.startswith('subshell') for name in threads)")
        assert lab.errors == []


@pytest.mark.full
def test_two_views_and_two_tables(lab):
    lab.show("table = Solitaire(deal=97); table", "table", "other = Solitaire(deal=97); other")
    game = Game(deal=97)
    for index, move in (0, "draw"), (1, "AS:t3-f"), (0, "draw"):
        TablePage(lab.page, index).play(move)
        game.play(move)
    TablePage(lab.page, 2).play("AD:t9-f")
    for index in 0, 1:
        TablePage(lab.page, index).shows(game.position)
    assert lab.value("[table.game.history, other.game.history]") == [game.history, ["AD:t9-f"]]
    lab.run("other.close()")
    expect(lab.page.locator(".solitaire-table")).to_have_count(2)


@pytest.mark.full
def test_a_busy_cell_then_a_reload_then_a_restart(lab, tmp_path):
    cell = IMPORTS + f"table = Solitaire(deal=97, autosave={str(tmp_path / 'game.txt')!r}); table"
    lab.show(cell, "TreeExplorer(table, depth=1)")
    table, game = TablePage(lab.page), Game(deal=97)
    with lab.busy():
        for move in "AS:t3-f", "draw", "AD:t9-f", "draw":
            table.play(move, settle=False)
            table.land()
            game.play(move)
        assert table.faces("f") == ["AS", "AD"]
        expect(table.message).to_contain_text(SILENCE)
    table.shows(game.position)
    assert lab.value("table.game.history") == game.history
    expect(table.message).to_have_text("")

    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    table = TablePage(lab.page)
    table.play("draw")
    game.play("draw")
    table.shows(game.position)

    lab.page.evaluate(f"{KERNEL}.restart()")
    for line in table.message, lab.page.locator(".solitaire-tree .sw-note"):
        expect(line).to_contain_text(SILENCE)
    lab.wait_for_kernel()
    lab.show(cell)
    TablePage(lab.page).shows(game.position)
    assert lab.value("table.game.history") == game.history


@pytest.mark.full
def test_jumps_along_the_timeline_leave_every_card_in_order(show):
    table = show("Solitaire(won('quadruple-interchange'))")
    line = won_game("quadruple-interchange").history
    for step in 300, 700, 450, 900, 100, 1100, 620:
        table.root.get_by_label("Timeline").fill(str(step))
        game = Game(deal=97)
        game.play(line[:step])
        table.shows(game.position)
        assert table.root.locator("[data-in^=t][hidden]").count() == 0
