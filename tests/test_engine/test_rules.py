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
        ({"decks": 0}, "decks must be a whole number from 1 to 4"),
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
