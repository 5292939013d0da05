"""Clicks and keys that must do no more than the player meant."""

from helpers import arranged
from playwright.sync_api import expect

from browser.test_room import QUADRUPLE


def test_enter_on_a_seen_card_and_again_plays_it(plain, show):
    start = arranged(QUADRUPLE, stock="AS 9D 9C")
    table = show(start, then="table.play('draw draw draw')")
    table.root.focus()
    plain.page.keyboard.press("s")
    expect(table.root.get_by_role("button", name="Ace of spades").first).to_be_focused()
    plain.page.keyboard.press("Control+s")
    expect(table.root.locator(".sw-seen")).to_be_visible()
    plain.page.keyboard.press("Enter")
    expect(table.card("AS", "w")).to_contain_class("sw-cursor")
    plain.page.keyboard.press("Enter")
    table.settle()
    assert plain.value("table.game.history[-1]") == "AS:w-f"


def test_a_card_picked_up_by_key_is_raised_and_can_be_put_back(plain, show):
    table = show("Solitaire(deal=97)")
    table.root.focus()
    plain.page.keyboard.press("Enter")  # only shows the cursor
    for way_back in ["Backspace"], ["ArrowRight", "ArrowLeft", "Space"]:
        for key in "3", "Space":
            plain.page.keyboard.press(key)
        expect(table.card("AS", "t3")).to_contain_class("sw-lifted")
        for key in way_back:
            plain.page.keyboard.press(key)
        expect(table.root.locator(".sw-lifted")).to_have_count(0)
    assert plain.value("table.game.history") == []


def test_a_click_that_closes_a_panel_plays_nothing(plain, show):
    table = show("Solitaire(deal=97)")
    table.press("Menu")
    table.play("draw")
    expect(table.root.get_by_role("dialog")).to_have_count(0)
    assert plain.value("table.game.history") == []


def test_a_double_click_asks_once(plain, show):
    table = show("Solitaire('quizzie', deal=7)", then="table.play(['draw'] * 5)")
    table.press("Seen cards")
    table.root.get_by_role("button", name="Queen of diamonds").first.click()
    with plain.busy():
        table.button("Spend them").dblclick()
    table.settle()
    expect(table.message).not_to_have_attribute("data-kind", "refused")
    assert plain.value("table.position.pass_number") == 3


def test_a_refusal_goes_when_the_player_tries_something_else(plain, show):
    table = show("Solitaire(deal=97)")
    for _ in range(2):
        table.play("AS:t3-t1")
        expect(table.message).to_contain_text("can't go on")
        plain.page.mouse.click(*table.grip(table.slot("w")))
        expect(table.message).not_to_contain_text("can't go on")


def test_a_note_is_saved_while_typing_goes_on(plain, show, clock):
    table = show("Solitaire(deal=97)")
    table.root.focus()
    plain.page.keyboard.press("n")
    table.settle()
    clock.pause_at(plain.page.evaluate("Date.now() / 1000 + 60"))
    for letter in "abcd":
        plain.page.keyboard.press(letter)
        clock.run_for(200)
    assert plain.value("table.game.node.note").startswith("ab")


def test_quizzie_s_draws_outlast_a_look_at_unlimited_passes(show):
    table = show("Solitaire('quizzie', deal=7)")
    table.press("Rules")
    table.root.get_by_label("Passes", exact=True).select_option("unlimited")
    expect(table.root).to_contain_text("The draw is now 3.")
    table.root.get_by_label("Passes", exact=True).select_option("3")
    expect(table.root.get_by_label("Cards in a draw")).to_have_value("3, 2, 1")


def test_a_press_that_is_dragged_off_the_stock_draws_nothing(plain, show):
    table, mouse = show("Solitaire('klondike', 1)"), plain.page.mouse
    x, y = table.grip(table.slot("stock"))
    for end, history in ((x + 200, y + 200), []), ((x, y + 40), ["draw"]):
        mouse.move(x, y)
        mouse.down()
        mouse.move(*end)
        mouse.up()
        table.settle()
        assert plain.value("table.game.history") == history


def test_left_handed_the_arrows_go_the_way_they_point(plain, show):
    table = show("Solitaire('klondike', 1)", width=1200)
    table.choose("Settings")
    table.root.get_by_label("Left-handed").check()
    table.press("Close")
    table.root.press("1")
    places = []
    for _ in range(8):
        plain.page.keyboard.press("ArrowRight")
        places.append(
            table.root.locator(".sw-cursor").evaluate("e => e.closest('[data-pile]').dataset.pile")
        )
    assert places == ["t2", "t3", "t4", "t5", "t6", "t7", "w", "stock"]
    assert table.slot("stock").bounding_box()["x"] > table.slot("w").bounding_box()["x"]
