"""FreeCell at the table."""

import pytest
from playwright.sync_api import expect

from solitaire_widget import Game, solve
from solitaire_widget.formats import microsoft_deal

FREECELL = "Solitaire('freecell', deal=1)"


def in_slots(table):
    return table.root.locator("[data-pile='c']").evaluate_all(
        "slots => slots.map(slot => slot.querySelector('.sw-card')?.dataset.card ?? '-').join(' ')"
    )


def test_a_card_keeps_the_cell_that_it_was_dropped_on(plain, show):
    table = show(FREECELL, width=1000)
    table.lift("6S", "t1")
    x, y = table.grip(table.root.locator("[data-pile='c']").nth(2))
    plain.page.mouse.move(x, y + 10)
    plain.page.mouse.up()
    table.settle()
    table.click("2H", "t3")
    table.touch(table.grip(table.card("6H", "t4")))
    table.settle()
    assert in_slots(table) == "2H 6H 6S -"
    table.press("Undo")
    table.press("Undo")
    table.press("Undo")
    table.press("Redo")
    assert in_slots(table) == "- - 6S -"


def test_there_is_no_sign_of_a_stock_until_the_game_has_one(plain, show):
    table = show(FREECELL)
    expect(table.button("Seen cards")).to_be_hidden()
    for words in "Draws 0", "pass 1/1", "Click the stock":
        expect(table.root.get_by_text(words)).to_be_hidden()
    plain.page.emulate_media(reduced_motion="reduce")
    picker = table.root.get_by_label("Variant")
    first_group = picker.locator("optgroup").first.locator("option")
    expect(first_group).to_have_text(["Quadruple Interchange", "Quizzie"])
    picker.select_option("klondike")
    expect(table.button("Seen cards")).to_be_visible()
    expect(table.root.locator("[data-pile='c']")).to_have_count(0)


def test_keys_play_through_the_cells_and_say_so(plain, show):
    table = show(FREECELL)
    spoken = table.root.locator(".sw-spoken")
    table.root.press("1")
    for key in "Space", "c", "c", "Space":
        plain.page.keyboard.press(key)
    table.settle()
    assert in_slots(table) == "- 6S - -"
    expect(spoken).to_have_text(
        "6 of spades from pile 1 to a cell. 6 of diamonds is on top of pile 1."
    )
    plain.page.keyboard.press("8")
    plain.page.keyboard.press("c")
    expect(spoken).to_have_text("6 of spades, cell 2")
    plain.page.keyboard.press("d")
    expect(table.message).to_contain_text("this game has no stock")


def test_the_rules_panel_sets_the_number_of_cells(plain, show):
    table = show(FREECELL)
    table.press("Rules")
    expect(table.root.get_by_label("Passes")).to_be_hidden()
    table.root.get_by_label("Cells", exact=True).select_option("2")
    table.press("Start this deal again")
    assert in_slots(table) == "- -"
    assert plain.value("table.position.rules.cells") == 2


@pytest.mark.full
def test_a_game_is_won_by_mouse(plain, show):
    table, game = show("Solitaire('mini-freecell', deal=2)"), Game("mini-freecell", 2)
    plain.page.emulate_media(reduced_motion="reduce")
    for move in solve(game.position).moves:
        table.play(move)
        game.play(move)
        table.shows(game.position)
    expect(table.root.get_by_text("You won!")).to_be_visible()


def test_the_table_says_whose_deal_it_is_and_offers_the_other(plain, show):
    table = show("Solitaire('freecell', deal=146692)")
    expect(table.message).to_contain_text("This is our deal 146692")
    table.press("Deal Microsoft's")
    expect(table.root.get_by_label("Deal number")).to_have_value("ms146692")
    expect(table.message).to_contain_text("This is Microsoft's deal 146692")
    table.shows(microsoft_deal(146692))
