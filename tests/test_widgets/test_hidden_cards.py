"""The page learns nothing of hidden cards unless the player asks."""

import random

import pytest
from fake_page import FakePage
from helpers import arranged

from solitaire_widget import Position, Rules, Solitaire, TreeExplorer

ONE_SUIT = Rules(ranks=6, suits=1, piles=[1], empty="nothing")


@pytest.mark.parametrize(
    ("rules", "stocks"),
    [
        (ONE_SUIT, ["AS 2S 3S 4S 5S 6S", "3S 2S 4S AS 6S 5S"]),
        (ONE_SUIT.replace(draws=[3]), ["AS 2S 3S 4S 5S 6S", "3S 2S AS 6S 5S 4S"]),
    ],
)
def test_finish_and_stuck_do_not_depend_on_the_unseen_stock(rules, stocks):
    one, other = (FakePage(Solitaire(arranged(rules, stock=stock)), "page") for stock in stocks)
    assert one.state == other.state


def test_they_are_told_once_the_stock_is_seen_or_its_order_is_no_matter():
    table = Solitaire(arranged(ONE_SUIT.replace(draws=[3]), stock="AS 2S 3S 4S 5S 6S"))
    assert (table.status, FakePage(table).state["status"]) == ("stuck", "playing")
    table.play("draw draw")
    assert FakePage(table).state["status"] == "stuck"
    endless = Solitaire(arranged(ONE_SUIT.replace(unlimited_passes=True)))
    assert FakePage(endless).state["canFinish"]


def test_a_linked_tree_shows_hidden_cards_moves_only_when_asked():
    position = Position.deal("klondike", 3)
    twins = [position, position.view().sample(random.Random(1))]
    one, other = (TreeExplorer(Solitaire(twin), depth=4) for twin in twins)
    assert one._drawing == other._drawing
    assert "hidden" in one._drawing["kind"]
    page, size = FakePage(one), len(one._drawing["kind"])
    drawn = one._drawing["edge"].index("draw")
    assert page.ask("select", tree=1, node=drawn)["selected"] == drawn
    assert drawn in one._drawing["parent"]
    page.ask("peek", on=True)
    assert "hidden" not in one._drawing["kind"]
    assert len(one._drawing["kind"]) > 2 * size
