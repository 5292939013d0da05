import pickle

import pytest

from solitaire_widget import (
    VARIANTS,
    Game,
    Position,
    Rules,
    RulesError,
    SolitaireError,
    UnknownVariantError,
)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"decks": 0}, "decks must be a whole number from 1 to 8"),
        ({"decks": 10**9}, "decks must be"),
        ({"decks": True}, "decks must be"),
        ({"piles": []}, "piles must list 1 to 16"),
        ({"piles": range(10**12)}, "piles must list 1 to 16"),
        ({"piles": 7}, "list of numbers"),
        ({"piles": [-1]}, "each of piles"),
        ({"piles": [30, 30]}, "need 60 cards, but the game has only 52"),
        ({"draws": [0]}, "each of draws"),
        ({"draws": [3, 1], "unlimited_passes": True}, "draws must be one number"),
        ({"build": "alternate-colors"}, "Did you mean 'alternate-colours'"),
        ({"build": "alternate-colours"}, "can't form same-suit runs"),
        ({"suits": 1, "piles": [1], "runs": "alternate-colours"}, "at least two suits"),
        ({"from_foundation": "no"}, "True or False"),
        ({"name": "two\nlines"}, "one line"),
        ({"name": " "}, "name must be"),
    ],
)
def test_bad_rules_are_rejected_with_the_reason(fields, reason):
    with pytest.raises(RulesError, match=reason):
        Rules(**fields)


def test_replace_checks_field_names():
    with pytest.raises(RulesError, match="Did you mean 'decks'"):
        VARIANTS["quizzie"].replace(deck=3)


def test_rules_are_values():
    rules = Rules(piles=[1, 2])
    Position.deal(rules, 1).legal_moves()
    assert rules == Rules(piles=(1, 2)) == pickle.loads(pickle.dumps(rules))
    assert hash(rules) == hash(Rules(piles=(1, 2)))


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("quizie", "quizzie"), ("quad", "quadruple-interchange"), ("Klondyke", "klondike")],
)
def test_unknown_variant_suggests_the_nearest(typed, nearest):
    with pytest.raises(UnknownVariantError, match=f"Did you mean '{nearest}'"):
        Game(typed)


@pytest.mark.parametrize("deal", [0, -1, 10**20, 1.5, "7", True, pytest.param(10**5000, id="huge")])
def test_bad_deal_number(deal):
    with pytest.raises(SolitaireError, match="a deal number must be a whole number"):
        Position.deal("quizzie", deal)


def test_description_follows_the_fields():
    assert "3, 2, then 1 at a time" in VARIANTS["quizzie"].describe()
    assert "may not come back" in VARIANTS["quadruple-interchange"].describe()
    text = Rules(ranks=8, piles=[2, 2], empty="king", runs="single-cards", draws=[2, 2]).describe()
    for phrase in "32 cards", "only an 8", "Only one card moves", "2 cards at a time", "2 passes":
        assert phrase in text


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_name_is_no_rule(variant):
    dealt = Position.deal(variant, 24)
    for name in "mine", "klondike", "trigon", "freecell":
        game = Game(VARIANTS[variant].replace(name=name), 24, autoplay="off")
        for copy in game, Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game)):
            assert (copy.rules, copy.position.tableau) == (game.rules, dealt.tableau)


@pytest.mark.parametrize(
    ("dealing", "turns"),
    [
        ("rows", [[0, 3, 5], [1], [2, 4, 6, 7]]),
        ("rows-leftwards", [[2, 4, 6], [1], [0, 3, 5, 7]]),
        ("tops-last", [[0, 2, 5], [6], [1, 3, 4, 7]]),
        ("tops-last-leftwards", [[1, 3, 7], [6], [0, 2, 4, 5]]),
        ("face-down-first", [[2, 4, 5], [6], [0, 1, 3, 7]]),
    ],
)
def test_each_order_of_dealing(dealing, turns):
    in_order = Position.deal(Rules(piles=[0]), 24).stock
    dealt = Position.deal(Rules(piles=[3, 1, 4], face_down=[0, 1, 2], dealing=dealing), 24)
    assert [[in_order.index(card) for card in pile] for pile in dealt.tableau] == turns
    assert [pile.face_down for pile in dealt.tableau] == [(), (), (0, 1)]
    assert Position.from_text(dealt.to_text()) == dealt


def test_dealing_that_is_left_out_goes_with_the_cells():
    assert Rules() == Rules(dealing="tops-last") == Rules(cells=2).replace(cells=0)
    assert Rules(cells=1).dealing == Rules().replace(cells=1).dealing == "rows"
    assert Rules(dealing="face-down-first").replace(cells=1).dealing == "face-down-first"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"face_down": [1, 1]}, "a number for each pile"),
        ({"piles": [2, 2], "face_down": [0, 3]}, "no more than its cards"),
        ({"face_down": [-1] * 7}, "each of face_down"),
        ({"face_down": 3}, "face_down must be a list"),
        ({"dealing": "row"}, "Did you mean 'rows'"),
    ],
)
def test_a_deal_that_makes_no_sense_is_refused(fields, message):
    with pytest.raises(RulesError, match=message):
        Rules(**fields)
