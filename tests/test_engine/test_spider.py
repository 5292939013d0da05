"""The rules that Spider brought: rows, whole suits and packs of many decks."""

import random
from fractions import Fraction

import pytest
from helpers import arranged

from solitaire_widget import (
    VARIANTS,
    FormatError,
    Game,
    IllegalMoveError,
    Position,
    Rules,
    RulesError,
    SolitaireError,
    TreeExplorer,
    View,
)
from solitaire_widget.search import expectimax

SMALL = Rules(ranks=3, suits=2, piles=[1, 1, 1], build="any-suit", home="whole-suits")
SMALL = SMALL.replace(stock="to-filled-piles")


def typed(rules, lines, kind=Position):
    header = Position.deal(rules, 1).to_text().partition("pass:")[0]
    return kind.from_text(header + lines.replace(", ", "\n"))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"decks": 5}, "at most 208 cards, not 260"),
        ({"decks": 9, "suits": 1}, "decks"),
        ({"stock": "to-piles", "draws": [3]}, "dealt once"),
        ({"stock": "to-piles", "unlimited_passes": True}, "dealt once"),
        ({"stock": "to-filled-piles", "empty": "nothing"}, "take nothing"),
        ({"stock": "to-pile"}, "to-piles"),
        ({"home": "whole-suits", "from_foundation": True}, "a suit stays home"),
        ({"home": "whole-suits", "runs": "single-cards"}, "as a run"),
        ({"home": "whole-suits", "build": "other-suit", "runs": "any-suit"}, "whole suits"),
        ({"filled_cells": 1}, "cells is 0"),
        ({"cells": 4, "filled_cells": 3, "piles": [25, 25]}, "leave 2 cards"),
        ({"build": "other-suit"}, "can't form same-suit runs"),
        ({"build": "same-colour", "runs": "alternate-colours"}, "can't form"),
        ({"build": "other-suit", "runs": "single-cards", "suits": 1, "piles": [1]}, "two suits"),
    ],
)
def test_senseless_rules_are_refused_with_the_reason(fields, reason):
    with pytest.raises(RulesError, match=reason):
        Rules(**fields)


def test_rules_that_can_t_be_won_say_so():
    assert "no game can be won" in SMALL.replace(runs="alternate-colours").describe()
    assert "no game can be won" not in SMALL.describe()


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw", "while a pile is empty: fill t3"),
        ("redeal", "dealt onto the piles, once"),
        ("w-t1", "no waste"),
        ("AS:t1-f", "only a whole suit goes home, as a run from 3 down to Ace"),
        ("3S:t1-f", "only a whole suit"),
        ("t2-f", "only a whole suit"),
        ("2S:t2-f", "t2 has no face-up 2♠"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        typed(SMALL, "t1: 3S 2H AS, t2: 3H, stock: 2S AH").apply(move)


def test_a_row_may_be_dealt_once_too_few_cards_are_left_to_fill_the_piles():
    position = typed(SMALL, "t2: 3H, stock: AH 2H, foundations: 3S").apply("draw")
    assert [list(pile) for pile in position.tableau] == [["AH"], ["3H", "2H"], []]
    assert not position.waste and not position.stock


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("t1: 3S, t2: 3H 2H AH, foundations: 2S", "no foundation can end in 2S"),
        ("t1: 3S 2S, t2: 3H 2H AH, waste: AS", "no waste"),
    ],
)
def test_a_typed_position_must_be_possible(lines, reason):
    with pytest.raises(FormatError, match=reason):
        typed(SMALL, lines)


def test_safe_play_keeps_a_suit_that_could_still_take_a_card():
    position = typed(SMALL, "t1: 3S 2S AS, t2: 2H 3H, t3: AH")
    assert Game(position, autoplay="all").history == ["3S:t1-f"]
    assert Game(position, autoplay="safe").history == []
    in_suit = typed(SMALL.replace(build="same-suit"), "t1: 3S 2S AS, t2: 2H 3H, t3: AH")
    assert Game(in_suit, autoplay="safe").history == ["3S:t1-f"]


def test_finish_joins_the_suits():
    game = Game(typed(SMALL, "t1: 3S 2H, t2: 3H AH, t3: 2S AS"))
    game.play("AH:t2-t1")
    game.finish()
    assert game.status == "won"


def test_a_row_covers_a_card_that_was_taken_back():
    rules = VARIANTS["easthaven"]
    game = Game(arranged(rules, foundations="2S", t1="3H"), autoplay="all")
    game.play("2S:f-t1")
    assert game._state.situation.held == {0}
    game.play("draw")
    assert not game._state.situation.held


def test_a_row_has_an_outcome_for_each_order_of_the_cards():
    view = typed(SMALL, "t1: <??> 3S, t2: 3H, t3: AH, stock: ?? ??", View)
    outcomes = dict(map(reversed, view.outcomes("draw")))
    assert set(outcomes.values()) == {Fraction(1, 6)} and len(outcomes) == 6
    rng = random.Random(0)
    assert outcomes.keys() == {view.sample(rng).apply("draw").view() for _ in range(80)}


def test_a_row_of_spider_is_not_listed_but_can_be_named():
    position = Position.deal("spider", 1)
    with pytest.raises(SolitaireError, match=r"row of 10 cards has [\d,]{20,} outcomes.*sample"):
        position.view().outcomes("draw")
    assert position.view().apply("draw", position.stock[:10]) == position.apply("draw").view()


def test_a_search_of_every_row_is_refused_and_a_picture_shows_a_few():
    view = Position.deal("spider", 1).view()
    with pytest.raises(SolitaireError, match="too many to list"):
        expectimax(view, depth=1)
    assert "nodes" in repr(TreeExplorer(view, depth=2))
