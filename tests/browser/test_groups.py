"""Yukon at the table."""

import pytest
from playwright.sync_api import expect

from solitaire_widget import Game, solve


def test_a_group_is_dragged_whole_and_nothing_speaks_of_a_stock_or_cells(plain, show):
    table = show("Solitaire('yukon', deal=1)")
    expect(table.message).to_have_text("Drag a card, or click to send it to its best place.")
    table.play(Game("yukon", 1).position.parse_move("AS:t2-t6"))
    assert table.faces("t2") == ["JD"]
    assert table.faces("t6")[-6:] == ["2H", "AS", "QH", "TD", "7D", "8C"]
    table.press("Rules")
    table.root.get_by_label("Cards may leave a foundation").check()
    table.press("Start this deal again")
    assert plain.value("table.game.rules.from_foundation, table.game.rules.cells") == [True, 0]


@pytest.mark.full
def test_a_game_is_won_by_mouse(plain, show):
    table, game = show("Solitaire('yukon', deal=4)"), Game("yukon", 4)
    plain.page.emulate_media(reduced_motion="reduce")
    for move in solve(game.position, nodes=10**6).moves:
        table.play(move)
        game.play(move)
        table.shows(game.position)
    expect(table.root.get_by_text("You won!")).to_be_visible()
