"""Seen cards, finishing, and marks."""

import pytest
from helpers import arranged, won_game

from solitaire_widget import Game, IllegalMoveError, Position, SolitaireError


def test_seen_cards_never_include_an_unseen_one():
    position = Position.deal("quadruple-interchange", 97)
    assert position.seen_cards() == []
    position = position.apply("draw").apply("draw")
    assert [seen.card for seen in position.seen_cards()] == list(position.waste)
    assert position.view().seen_cards() == position.seen_cards()
    with pytest.raises(IllegalMoveError, match="has been seen"):
        Game(position).draw_to(position.stock[0])


@pytest.mark.parametrize("variant", ["quizzie", "klondike", "trigon", "interchange"])
def test_each_route_ends_on_its_card_and_playable_is_true(variant):
    game = Game(variant, deal=2, autoplay="off")
    game.play(["draw"] * 6)
    start = game.position
    for seen in start.seen_cards():
        if seen.moves is not None:
            game = Game(start, autoplay="off")
            game.play(seen.moves)
            assert game.position.waste[-1] == seen.card
            from_waste = [m for m in game.position.legal_moves() if m.card and m.source == "w"]
            assert seen.playable == bool(from_waste)


def test_draw_to_is_one_undo_step_and_asks_before_spending_a_pass():
    start = arranged("quizzie", rest="waste", waste="9H 5D 8C")
    game = Game(start, autoplay="off")
    with pytest.raises(IllegalMoveError, match="spends a pass"):
        game.draw_to("5♦")
    game.draw_to("5♦", spend_pass=True)
    assert game.position.waste[-1] == "5D"
    assert Game.from_text(game.to_text()).undo()
    game.undo()
    assert game.position == start


def test_finish_plays_a_routine_win_and_nothing_else():
    game = won_game("quadruple-interchange")
    for _ in range(20):
        game.undo()
    before = game.position
    game.finish()
    assert game.status == "won"
    game.undo()
    assert game.position == before
    with pytest.raises(SolitaireError, match="not routine"):
        Game("quizzie", deal=7).finish()


def test_marks_on_the_static_picture():
    position = arranged("quizzie", t1="<7H> 5C", t2="7H", t3="8H")
    picture = position.to_svg(highlight=["7H", "t4"], arrows="t2-t3 draw 5C:t1-f")
    assert picture.count('class="highlight"') == 2
    assert picture.count('class="arrow"') == 3
    with pytest.raises(SolitaireError, match="t1 shows no 7♥"):
        position.to_svg(highlight="7H:t1")
    with pytest.raises(SolitaireError, match="can't highlight 'x'"):
        position.to_svg(highlight="x")
