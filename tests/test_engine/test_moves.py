import pickle

import pytest
from helpers import arranged

from solitaire_widget import (
    AmbiguousMoveError,
    Card,
    Game,
    IllegalMoveError,
    Move,
    UnparsableMoveError,
)

POSITION = arranged(
    "quizzie",
    t1="<2D> 8H 7H",
    t2="8H",
    t3="8S",
    t4="5C 9D",
    t5="TH",
    t6="9H",
    t7="9H",
    waste="3S AH",
    foundations="2C",
)


@pytest.mark.parametrize(
    "text",
    ["7H:t1-t2", "7h:T1-T2", " 7♥ : t1 - t2 ", "7♥️:t1→t2", "t1-t2", "7H-t2", "7 h:t 1->t 2"],
)
def test_ways_to_write_a_move(text):
    assert str(POSITION.parse_move(text)) == "7H:t1-t2"
    game = Game(POSITION, autoplay="off")
    game.play(text)
    assert game.history == ["7H:t1-t2"]


def test_a_move_is_a_value_that_prints_in_the_notation():
    move = Move("10h:t5-f")
    assert (move.card, move.source, move.target) == (Card("TH"), "t5", "f")
    assert (move.card.rank, move.card.suit) == (10, "H")
    assert repr(move) == "TH:t5-f"
    assert pickle.loads(pickle.dumps(move)) == move
    assert repr(POSITION.legal_moves()[:1]) == "[AH:w-f]"
    assert Move("Draw").card is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("7H:t1-t3", "7♥ can't go on 8♠: piles build down in one suit"),
        ("t1-t3", "7♥ can't go on 8♠"),
        ("7H-t3", "7♥ can't go on 8♠"),
        ("7H:t1-t5", "one rank at a time"),
        ("7H:t1-f", "♥ needs A♥"),
        ("8H:t1-f", "one at a time"),
        ("5C:t4-t8", "5♣ is covered"),
        ("2D:t1-t8", "t1 has no face-up 2♦"),
        ("2D-t8", "no 2♦ is face up"),
        ("3S:w-t8", "only A♥ plays"),
        ("AC:f-t8", "not on top of a foundation"),
        ("7H:t1-t11", "there is no pile t11"),
        ("t12-t1", "there is no pile t12"),
        ("7H:t1-w", "can't go on the waste"),
        ("7H:t1-t1", "already there"),
        ("t8-t1", "t8 is empty"),
        ("redeal", "still has cards"),
    ],
)
def test_illegal_move_names_the_rule(text, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        POSITION.apply(text)


def test_rules_that_differ_by_variant_are_named():
    with pytest.raises(IllegalMoveError, match="can't come back"):
        arranged("quadruple-interchange", foundations="AC").apply("AC:f-t1")
    with pytest.raises(IllegalMoveError, match="takes only a King"):
        arranged("klondike", t1="5H").apply("t1-t2")
    with pytest.raises(IllegalMoveError, match="last pass"):
        arranged("quizzie", rest="waste", pass_number=3).apply("redeal")
    with pytest.raises(IllegalMoveError, match="redeal first"):
        arranged("quizzie", rest="waste").apply("draw")


@pytest.mark.parametrize(
    ("text", "listed"), [("9H-t5", "9H:t6-t5, 9H:t7-t5"), ("t1-t8", "8H:t1-t8, 7H:t1-t8")]
)
def test_ambiguous_move_lists_what_fits(text, listed):
    with pytest.raises(AmbiguousMoveError, match=listed):
        POSITION.apply(text)


@pytest.mark.parametrize("text", ["", "7H", "1H:t1-t2", "7H:t0-t2", "t1-", "drawn", None, 3, [3]])
def test_unparsable_move(text):
    with pytest.raises(UnparsableMoveError):
        POSITION.apply(text)
