"""Keyboard, touch and screen readers."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import arranged, won_game
from playwright.sync_api import expect

from solitaire_widget import Game

CURSOR = """root => { const { dataset } = root.querySelector(".sw-cursor");
    return [dataset.in ?? dataset.pile, dataset.card] }"""


def press_until(table, key, arrived):
    for _ in range(30):
        if arrived(*table.root.evaluate(CURSOR)):
            return
        table.page.keyboard.press(key)
    raise AssertionError("the cursor never got there")


def play_by_keys(table, move):
    keys = table.page.keyboard
    if move.card:
        keys.press(move.source[-1])
        press_until(table, "ArrowUp", lambda pile, card: card == move.card)
        keys.press("Space")
        press_until(table, "ArrowRight", lambda pile, card: pile == move.target)
        keys.press("Space")
    else:
        keys.press("d")
    table.settle()


def test_a_whole_game_by_keyboard(lab, show):
    lab.page.emulate_media(reduced_motion="reduce")
    table = show("Solitaire('quizzie', deal=7, autoplay='off')")
    table.root.focus()
    for move in won_game("quizzie").history:
        play_by_keys(table, move)
    lab.page.emulate_media(reduced_motion="no-preference")
    assert lab.value("table.status") == "won"


def test_moves_are_announced_and_keys_undo(lab, show):
    table = show(arranged("quadruple-interchange", t1="<QD> 7H", t2="8H"))
    table.root.focus()
    spoken = table.root.locator("[aria-live]")
    lab.page.keyboard.press("1")
    expect(spoken).to_have_text("7 of hearts, pile 1, card 2 of 2, 1 face down")
    lab.page.keyboard.press("Enter")
    expect(spoken).to_have_text(
        "7 of hearts from pile 1 to pile 2. Queen of diamonds is on top of pile 1."
    )
    lab.page.keyboard.press("Control+z")
    expect(spoken).to_have_text("Back to 0 moves.")
    lab.page.keyboard.press("Escape")
    expect(table.root).not_to_be_focused()


def test_touch_taps_and_drags(lab, show):
    table = show("Solitaire('quizzie', deal=7, autoplay='off')")
    touch = lab.page.context.new_cdp_session(lab.page)
    game = Game("quizzie", deal=7, autoplay="off")
    for move in won_game("quizzie").history[:12]:
        start = table.grip(table.card(move.card, move.source) if move.card else table.slot("stock"))
        if move.target in ("f", "w"):
            lab.page.touchscreen.tap(*start)
        else:
            x, y = table.grip(table.slot(move.target))
            for kind, point in ("touchStart", start), ("touchMove", (x, y + 30)), ("touchEnd", ()):
                points = [{"x": point[0], "y": point[1]}] if point else []
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        game.play(move)
        table.shows(game.position)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_theme_is_followed_and_axe_finds_nothing_serious(lab, show, theme):
    table = show("Solitaire('quizzie', deal=7)", then="table.play(['draw'] * 4)")
    lab.set_theme(theme)
    expect(table.root).to_have_attribute("data-theme", theme)
    table.play("JC:t1-t2")
    for name in "Seen cards", "Rules", "Menu", "Keys and marks", "Menu", "Paste game record":
        table.press(name)
        found = Axe().run(lab.page, context=".solitaire-table").response["violations"]
        assert [fault for fault in found if fault["impact"] in ("serious", "critical")] == []
