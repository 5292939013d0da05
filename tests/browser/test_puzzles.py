"""Puzzles and progress on the page."""

from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from solitaire_widget import daily_puzzles, search

TRAP = search.PUZZLES["greedy-trap"]
OVERFLOW = "bars => Math.max(...bars.map(bar => bar.scrollWidth - bar.clientWidth))"


@pytest.mark.parametrize("width", [700, 284])
def test_a_puzzle_is_missed_solved_and_left(plain, show, clock, width):
    clock.set_system_time(noon := datetime(2027, 1, 5, 12))
    first, second, *_ = daily_puzzles("freecell", noon)
    table = show("Solitaire('freecell', 1)", width=width)
    table.play("6S:t1-c")
    table.choose("Best moves")
    table.choose("Puzzles")
    expect(table.root.locator(".sw-goal")).to_contain_text("Moves 0 of")
    table.shows(first.position)
    expect(table.message).to_contain_text("Puzzle 1 of 5")
    expect(table.button("New deal")).to_be_hidden()
    expect(table.root.locator(".sw-analysis")).to_be_hidden()
    assert table.root.locator(".sw-bar").evaluate_all(OVERFLOW) == 0
    table.play(
        plain.value("__import__('solitaire_widget.bots').bots.greedy(table.position.view())")
    )
    expect(table.message).to_contain_text("Missed")
    table.press("Try again")
    table.press("Nudge")
    expect(table.root.locator(".sw-highlight")).to_have_attribute(
        "data-card", first.solution[0].card
    )
    for move in first.solution:
        table.play(move)
    expect(table.message).to_contain_text("Solved in")
    plain.page.keyboard.press("Enter")
    expect(table.message).to_contain_text("Puzzle 2 of 5")
    table.shows(second.position)
    table.press("Leave")
    expect(table.root.locator(".sw-goal")).to_be_hidden()
    assert plain.value("[table.deal, table.game.history]") == [1, ["6S:t1-c"]]
    table.choose("Statistics")
    expect(table.root.locator(".sw-calendar [data-solved]")).to_have_text(str(date.today().day))
    expect(table.root.locator(".sw-progress")).to_contain_text("Daily streak: 1 day")


def test_a_solution_plays_itself_and_wins_no_game(show):
    table = show("Solitaire(search.PUZZLES['greedy-trap'])")
    table.press("Solution")
    expect(table.root).to_have_attribute("data-status", "won")
    expect(table.message).to_contain_text(f"The solution: {TRAP.solution}")
    expect(table.root.locator(".sw-banner")).to_be_hidden()
    expect(table.button("Next")).to_be_hidden()


def test_the_chart_shows_a_reviewed_loss(plain, show):
    table = show(TRAP.position)
    table.play("3S:t1-f")
    plain.run("table.game.review(progress=False)")
    table.choose("Statistics")
    won, lost = (table.root.locator(f"g[data-mark={kind}] circle") for kind in ("won", "lost"))
    expect(won).to_contain_text("0% of 1 won")
    expect(lost).to_contain_text("100% thrown away")
    assert lost.bounding_box()["y"] < won.bounding_box()["y"] - 80
