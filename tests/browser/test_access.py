"""Keyboard, touch and screen readers."""

import pytest
from helpers import arranged, won_game
from playwright.sync_api import expect
from sizes import size

from browser.accessibility import serious_faults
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


@pytest.mark.full
def test_a_game_by_keyboard(plain, show):
    plain.page.emulate_media(reduced_motion="reduce")
    table = show("Solitaire('quizzie', deal=7, autoplay='off')")
    table.root.focus()
    moves = won_game("quizzie").history[: size(30, None)]
    for move in moves:
        play_by_keys(table, move)
    assert plain.value("table.game.history") == moves


def test_moves_are_announced_and_keys_undo(plain, show):
    table = show(arranged("quadruple-interchange", t1="<QD> 7H", t2="8H"))
    table.root.focus()
    spoken = table.root.locator("[aria-live]")
    plain.page.keyboard.press("1")
    expect(spoken).to_have_text("7 of hearts, pile 1, card 2 of 2, 1 face down")
    plain.page.keyboard.press("Enter")
    expect(spoken).to_have_text(
        "7 of hearts from pile 1 to pile 2. Queen of diamonds is on top of pile 1."
    )
    plain.page.keyboard.press("Control+z")
    expect(spoken).to_have_text("Back to 0 moves.")
    plain.page.keyboard.press("Escape")
    expect(table.root).not_to_be_focused()


@pytest.mark.full
def test_touch_taps_and_drags(show):
    table = show("Solitaire('quizzie', deal=7, autoplay='off')")
    game = Game("quizzie", deal=7, autoplay="off")
    for move in won_game("quizzie").history[:12]:
        start = table.grip(table.card(move.card, move.source) if move.card else table.slot("stock"))
        if move.target in ("f", "w"):
            table.touch(start)
        else:
            x, y = table.grip(table.slot(move.target))
            table.touch(start, (x, y + 30))
        game.play(move)
        table.shows(game.position)


@pytest.mark.full
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_theme_is_followed_and_axe_finds_nothing_serious(lab, show, theme):
    table = show("Solitaire('quizzie', deal=7)", then="table.play(['draw'] * 4)")
    lab.set_theme(theme)
    expect(table.root).to_have_attribute("data-theme", theme)
    table.play("JC:t1-t2")
    for name in "Seen cards", "Rules", "Menu", "Keys and marks", "Menu", "Paste game record":
        table.press(name)
        assert serious_faults(lab.page) == []
