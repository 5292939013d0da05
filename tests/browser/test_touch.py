"""A phone's table: 284 px is what JupyterLab leaves of 400."""

import time

import pytest
from helpers import arranged
from playwright.sync_api import expect

from solitaire_widget import Position, solve

PHONE = 284
RUN = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
LONG = arranged("quadruple-interchange", t1=f"{RUN} AS {RUN}", t2="8H KH", t3="9H", t4="JH")


@pytest.mark.full
def test_the_deal_box_takes_a_number_by_touch(lab, show):
    box = show("Solitaire('klondike', 12)").root.get_by_label("Deal number")
    box.tap()
    assert box.evaluate("box => [box.value, box.placeholder]") == ["", "12"]
    box.dispatch_event("contextmenu")
    lab.page.keyboard.type("345\n")
    expect(box).to_have_attribute("placeholder", "345")
    assert (lab.value("table.deal"), lab.page.locator(".lm-Menu:visible").count()) == (345, 0)


def test_a_double_tap_on_a_sliver_plays_no_other_card(plain, show):
    table = show(LONG, width=PHONE)
    devtools, at = plain.page.context.new_cdp_session(plain.page), time.time() - 100
    for card in "QH", "TH", "8H", "4H":
        x, y = table.grip(table.card(card, "t1"))
        at += 2
        for delay, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [{"x": x, "y": y}] * (kind == "touchStart")
            event = {"type": kind, "touchPoints": points, "timestamp": at + delay / 15}
            devtools.send("Input.dispatchTouchEvent", event)
        table.settle()
        expect(table.root.locator(".sw-unfolded")).to_have_count(1)
        assert plain.value("table.game.history") == []
        assert "covered" not in table.message.inner_text()
        table.root.press("Escape")
        table.settle()


def test_an_unfolded_pile_leaves_its_card_s_relatives_lit(show):
    table = show(LONG, width=PHONE)
    table.touch(table.grip(table.card("8H", "t1")))
    look = "c => [getComputedStyle(c).filter, getComputedStyle(c, '::after').display]"
    expect(table.card("9H", "t3")).to_contain_class("sw-goes-on")
    assert table.card("9H", "t3").evaluate(look) == ["none", "block"]
    assert table.card("JH", "t4").evaluate(look)[0] == "brightness(0.5)"


@pytest.mark.full
def test_each_move_of_a_freecell_game_is_one_gesture(show):
    position = Position.deal("freecell", 1)
    table = show(position, width=PHONE)
    for move in solve(position, nodes=500_000).moves[:60]:
        x, y = start = table.grip(table.card(move.card, move.source))
        table.touch(start, (x, y + 30), table.grip(table.slot(move.target)))
        table.shows(position := position.apply(move))
