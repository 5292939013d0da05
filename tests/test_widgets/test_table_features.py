import pytest
from fake_page import FakePage
from helpers import won_game

from solitaire_widget import Game, IllegalMoveError, Solitaire


def test_a_new_deal_can_be_undone_and_redone():
    table = Solitaire("quizzie", deal=7)
    table.play("draw")
    first = table.game
    for _ in range(50):
        table.new_game()
    last = table.game
    while table.game is not first:
        assert table.undo()
    assert first.history[-1] == "draw"
    while table.redo():
        pass
    assert table.game is last


def test_a_restart_that_opens_differently_can_be_undone():
    table = Solitaire("quizzie", deal=7)
    table.play("draw")
    table.autoplay = "off"
    table.restart()
    assert table.game.history == []
    table.undo()
    assert table.game.history == ["AC:t5-f", "draw"]


def test_replay_advances_only_on_ticks_and_yields_to_the_player():
    table = Solitaire(deal=97)
    page = FakePage(table)
    table.replay("draw draw draw")
    assert table.game.history == []
    for _ in range(2):
        page.ask("tick", step=0)
    assert table.game.history == ["draw"]
    page.ask("move", move="t3-f")
    assert not page.ask("tick", step=2)["playing"]
    assert table.game.history == ["draw", "AS:t3-f"]


def test_replay_from_the_deal_keeps_the_game_that_was_on_the_table():
    table = Solitaire("quizzie", deal=7)
    table.play("draw")
    mine = table.game
    with pytest.raises(IllegalMoveError):
        table.replay("redeal")
    table.replay(won_game("quizzie").history)
    assert table.game.history == []
    table.undo()
    assert table.game is mine


def test_marks_last_until_the_next_move():
    table = Solitaire(deal=97)
    page = FakePage(table)
    table.annotate(highlight="AS:t3", arrows="t3-f")
    assert page.state["arrows"] == [[["t3", 10], ["f", 4]]]
    table.play("draw")
    assert page.state["arrows"] == page.state["highlights"] == []


def test_records_are_copied_and_pasted():
    table = Solitaire("quizzie", deal=7)
    page = FakePage(table)
    text = page.ask("record", wanted=True)["record"]["text"]
    assert Game.from_text(text).position == table.position
    assert "line 2" in page.ask("load", text="variant: trigon\ndeal: 0")["record"]["error"]
    assert table.deal == 7
    page.ask("load", text=won_game("inquisitor").to_text())
    assert (table.variant, table.status) == ("inquisitor", "won")


def test_undo_straight_after_a_restart_goes_back():
    table = Solitaire("quizzie", deal=7)
    page = FakePage(table)
    table.play("draw draw")
    mine = table.game.node
    page.ask("restart")
    assert page.ask("restart")["canUndo"]
    page.ask("undo")
    assert table.game.node is mine
    assert page.ask("undo")["step"] == 1


def test_redo_plays_this_games_moves_before_it_opens_the_next_deal():
    table = Solitaire(deal=97)
    table.play("draw draw")
    first = table.game
    for action in table.undo, table.undo, table.new_game:
        action()
    second = table.game
    table.undo()
    assert [(table.redo(), table.game) for _ in range(3)] == [(True, first)] * 2 + [(True, second)]
    assert first.history == ["draw", "draw"]


def test_every_game_of_a_table_stays_in_reach():
    table = Solitaire("trigon", deal=1, library=False)
    page = FakePage(table)
    table.game.root.note = "the first"
    for deal in range(2, 46):
        table.play("draw")
        table.new_game(deal=deal)
    listed = []
    for n in range(3):
        page.ask("games", page=n)
        listed += page.wait_for("games", lambda games, n=n: games and games["page"] == n)["entries"]
    assert [int(entry["deal"]) for entry in listed] == [*range(44, 0, -1)]
    page.ask("open", game=listed[-1]["id"])
    assert (table.deal, table.game.history, table.game.root.note) == (1, ["draw"], "the first")


def test_a_replay_stops_at_its_end_though_the_line_goes_on():
    table = Solitaire(deal=97)
    page = FakePage(table)
    table.play(["draw"] * 9)
    table.restart()
    table.replay("draw draw", speed=64)
    table.game.node.note = "a note is no move"
    state = page.ask("tick", step=0)
    assert (state["step"], state["steps"], state["playing"]) == (2, 9, False)
