"""The solver at the table."""

import pytest
from helpers import FIXTURES
from playwright.sync_api import expect

from solitaire_widget import search

PATIENT = 90_000  # the first use may have to compile the solver
TRAP = search.PUZZLES["greedy-trap"].position


def test_a_hint_is_an_arrow_and_a_sentence_that_can_be_played(plain, show):
    table = show("Solitaire('quizzie', deal=7)")
    table.choose("Hint that peeks")
    expect(table.message).to_contain_text("looked at hidden cards", timeout=PATIENT)
    expect(table.root.locator(".sw-arrow")).to_have_count(1)
    expected = plain.value("table.game.hint().moves")
    table.press("Play it")
    assert plain.value("table.game.history")[1 : 1 + len(expected)] == expected
    expect(table.root.locator(".sw-arrow")).to_have_count(0)


@pytest.mark.full
def test_the_badge_and_the_way_back(plain, show):
    table = show("Solitaire(deal=1)")
    plain.run(
        """rules = Rules(ranks=4, suits=1, piles=[0], empty="nothing")
deal = next(n for n in range(1, 999) if Position.deal(rules, n).stock == ("AS", "2S", "3S", "4S"))
table.new_game(rules, deal)"""
    )
    table.press("Menu")
    table.root.get_by_label("Say if I can still win").check()
    table.press("Menu")
    table.play("draw")
    table.play("draw")
    expect(table.root.locator(".sw-badge")).to_contain_text("Lost", timeout=PATIENT)
    table.choose("Hint that peeks")
    table.press("Where did I go wrong?")
    table.root.locator(".sw-review .sw-row").first.click(timeout=PATIENT)
    table.press("Step back")
    expect(table.root.locator(".sw-badge")).to_contain_text("Winnable")


@pytest.mark.full
def test_show_me_replays_a_win_of_a_winnable_deal(plain, show):
    table = show("Solitaire('trigon', deal=2)")
    table.press("Menu")
    table.root.get_by_label("New deals").select_option("winnable")
    table.press("New deal")
    expect(table.root.get_by_label("Deal number")).not_to_have_value("2", timeout=PATIENT)
    table.press("Menu")
    table.button("Show me a win").click()  # cards are in flight from here on
    expect(table.button("Pause")).to_be_visible()
    table.root.get_by_label("Replay speed").select_option("64")
    expect(table.root).to_have_attribute("data-status", "won", timeout=PATIENT)


def test_watching_the_planner_and_its_hint(plain, show):
    table = show("Solitaire('mini-quizzie', deal=4, autoplay='off')")
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible(timeout=PATIENT)
    expect(table.message).not_to_contain_text("hidden cards")
    table.root.get_by_label("Replay speed").select_option("16")
    table.press("Menu")
    table.button("Watch the planner play").click()
    expect(table.root).to_have_attribute("data-status", "won", timeout=PATIENT)


def test_a_dead_end_is_said_and_can_be_backed_out_of(plain, show):
    table = show("Solitaire(deal=1)")
    plain.run(
        """rules = Rules(ranks=4, suits=1, piles=[0], empty="nothing")
deal = next(n for n in range(1, 999) if Position.deal(rules, n).stock == ("AS", "2S", "3S", "4S"))
table.new_game(rules, deal)
table.play("draw draw draw draw")"""
    )
    expect(table.message).to_contain_text("Dead end")
    table.press("Back out")
    expect(table.message).not_to_contain_text("Dead end")
    nodes = "table.game.node, *table.game.node.children"
    assert plain.value(f"[node.position.is_dead_end for node in ({nodes})]") == [False, True]


def test_the_best_moves_are_numbered_and_played_by_key_or_click(plain, show):
    table = show(TRAP)
    table.root.press("a")
    sheet = table.root.get_by_role("region", name="Best moves")
    expect(sheet).to_have_attribute("aria-busy", "false", timeout=PATIENT)
    steps = sheet.locator(".sw-step:visible")
    expect(steps.first).to_contain_text("100%")
    expect(steps.last.locator(".sw-share b")).to_have_text("0%")
    numbers = [str(number + 1) for number in range(steps.count())]
    expect(steps.locator(".sw-number")).to_have_text(numbers)
    for step, source in (steps.last, "t1"), (steps.first, "t2"):
        step.hover()
        expect(table.root.locator(".sw-from")).to_have_attribute("data-in", source)
        expect(table.root.locator(".sw-arrow")).to_have_count(1)
    top = sheet.bounding_box()["y"]
    cards = [card.bounding_box() for card in table.root.locator("[data-card]:visible").all()]
    assert max(card["y"] + card["height"] for card in cards) <= top

    for play in lambda: plain.page.keyboard.press("Enter"), steps.first.click:
        before = plain.value("len(table.game.history)")
        play()
        table.settle()
        assert plain.value("len(table.game.history)") > before
        expect(sheet).to_have_attribute("aria-busy", "false")
    assert plain.value("bool(solve(table.position).moves)")
    plain.page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()
    expect(table.root.locator(".sw-arrow")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("width", [1200, 700, 284])
def test_no_reason_and_no_button_of_a_review_is_cut_off(plain, show, width):
    table = show(f"Solitaire(Game.load({str(FIXTURES / 'lost/quizzie-25.txt')!r}))", width=width)
    table.choose("Review this game")
    expect(table.root.locator(".sw-review progress")).to_be_hidden(timeout=PATIENT)
    rows = table.root.get_by_role("group", name="Findings").bounding_box()
    for name in "Try again", "Show":
        box = table.button(name).first.bounding_box()
        assert box["y"] + box["height"] <= rows["y"] + rows["height"]
    table.press("Try again")
    table.choose("Best moves")
    expect(table.root.locator(".sw-analysis")).to_have_attribute("aria-busy", "false")
    cut = table.root.locator(".sw-step, .sw-step-text").evaluate_all(
        "all => all.map(e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1)"
    )
    assert cut == [False] * 8


def test_a_review_lies_over_the_timeline_and_opens_the_better_move(plain, show):
    table = show(TRAP, then="table.play('3S:t1-f')")
    table.choose("Review this game")
    sheet = table.root.get_by_role("region", name="Review")
    expect(sheet).to_contain_text("1 mistake", timeout=PATIENT)
    expect(sheet.get_by_role("progressbar")).to_be_hidden()
    mark = sheet.locator("button[data-key=mistake]")
    box, track = mark.bounding_box(), table.root.locator(".sw-track svg").bounding_box()
    assert abs(box["x"] + box["width"] / 2 - track["x"] - track["width"]) < 2

    mark.click()
    expect(table.message).to_contain_text("Find a better move")
    assert plain.value("table.game.history") == []
    table.press("Show")
    assert plain.value("bool(solve(table.position).moves)")
    expect(sheet).to_contain_text("This line is not reviewed")
    table.press("Back to my line")
    assert plain.value("table.game.history") == ["3S:t1-f"]
    expect(mark).to_be_visible()
    table.press("New deal")
    expect(sheet).to_be_hidden()
