"""A table's settings, what it says at a win, and where Undo goes."""

import ipywidgets
import pytest
from fake_page import FakePage
from traitlets import link

from solitaire_widget import Game, Position, Rules, Solitaire, SolitaireError
from solitaire_widget.search import breadth_first

TINY = Rules(ranks=2, piles=(2, 2, 2), unlimited_passes=True)


def shown(table):
    page = FakePage(table)
    page.ask("visible", on=True)
    return page


def test_every_later_table_has_the_settings():
    page = shown(Solitaire(deal=1))
    page.ask("set", name="felt", value="blue")
    page.ask("option", name="left_handed", on=True)
    page.ask("option", name="four_colour", on=True)
    for table, four_colour in (Solitaire("klondike"), True), (Solitaire(four_colour=False), False):
        options = shown(table).wait_for("options", lambda options: options["felt"] == "blue")
        assert (options["left_handed"], options["four_colour"]) == (True, four_colour)
    assert FakePage(Solitaire.resume()).state["options"]["felt"] == "blue"


@pytest.mark.parametrize(
    "keywords", [{}, {"four_colour": False, "show_verdict": True, "difficulty": "easy"}]
)
def test_only_a_choice_changes_a_setting(keywords):
    other = FakePage(Solitaire("mini-quizzie", 1, **keywords))
    page = shown(Solitaire(deal=1))
    page.ask("deals", kind="hard")
    page.ask("option", name="four_colour", on=True)
    other.ask("note", node=other.ask("stock")["node"], text="a note")
    other.ask("option", name="left_handed", on=True)
    options = FakePage(Solitaire.resume()).state["options"]
    names = "difficulty", "four_colour", "show_verdict", "left_handed"
    assert [options[name] for name in names] == ["hard", True, False, True]


def test_an_unknown_setting_is_refused():
    page = FakePage(Solitaire())
    page.ask("set", name="felt", value="plaid")
    assert "'green'" in page.notice
    assert page.state["options"]["felt"] == "green"


def test_a_shorter_win_is_a_new_best():
    def standing(moves):
        page = FakePage(Solitaire(Rules(ranks=2, suits=1, piles=(1, 1, 0)), deal=1))
        for move in moves.split():
            page.ask("move", move=move)
        return page.wait_for("standing")

    first = standing("2S-t3 AS-f 2S-f")
    assert (first["fewestMoves"], first["isShortest"]) == (3, False)
    best = standing("AS-f 2S-f")
    assert (best["fewestMoves"], best["isShortest"]) == (2, True)
    last = standing("2S-t3 AS-f 2S-f")
    assert (last["won"], last["streak"], last["isShortest"]) == (3, 3, False)


def test_a_win_by_a_cell_has_no_standing():
    page = FakePage(Solitaire(TINY, deal=1))
    page.widget.play(breadth_first(page.widget.position).moves)
    assert page.save()["standing"] is None


def second_game():
    table = Solitaire("klondike", deal=9)
    table.new_game(deal=10)
    table.play("draw draw draw")
    return table, FakePage(table)


def test_undo_returns_to_where_the_player_was_before_a_restart():
    table, page = second_game()
    for op in "restart", "stock", "undo", "undo":
        page.ask(op)
    assert (table.deal, table.game.history) == (10, ["draw"] * 3)
    for _ in range(4):
        page.ask("undo")
    assert (table.deal, page.notice) == (9, "Back in the previous game, Klondike #9.")
    page.ask("redo")
    assert (table.deal, page.notice) == (10, "On to the next game, Klondike #10.")


def test_a_held_key_stops_at_the_ends_of_a_game():
    table, page = second_game()
    for _ in range(9):
        page.ask("undo", held=True)
    assert (table.deal, table.game.history) == (10, [])
    page.ask("undo")
    page.ask("redo", held=True)
    assert table.deal == 9


def test_a_linked_number_box():
    table, box = Solitaire("klondike", deal=9), ipywidgets.IntText()
    page = FakePage(table)
    link((table, "deal"), (box, "value"))
    page.ask("load", text=Position.deal("quizzie", 3).to_text())
    assert (table.variant, table.deal, page.notice) == ("quizzie", None, None)
    with pytest.raises(SolitaireError):
        box.value = -4
    assert "-4" in page.notice
    box.value = 5
    assert table.position == Game("quizzie", 5).position
