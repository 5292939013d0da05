"""Changing the rules at the table, and Klondike with one card a draw."""

import pytest
from fake_page import FakePage, cards_in

from solitaire_widget import VARIANTS, Game, Position, Solitaire, SolitaireError


def change(page, draws, unlimited=False, back=True):
    return page.ask("rules", draws=draws, unlimited=unlimited, fromFoundation=back)


def test_draw_one_has_klondikes_deals():
    for deal in 24, 10**9:
        one, three = (Position.deal(name, deal) for name in ("klondike-draw-one", "klondike"))
        assert (one.tableau, one.stock) == (three.tableau, three.stock)
        assert len(one.apply("draw").waste) == 1


def test_a_users_own_rules_of_that_name_keep_their_deal():
    own = Game(VARIANTS["klondike"].replace(name="mine", draws=[1], dealing=None), deal=24)
    as_released = own.to_text().replace("variant: mine", "variant: klondike-draw-one")
    assert Game.from_text(as_released).position.tableau == own.position.tableau


@pytest.mark.parametrize("start", ["klondike", "klondike-draw-one", "quizzie"])
def test_changed_rules_deal_the_same_cards_and_can_be_undone(start):
    table = Solitaire(start, deal=24, autoplay="off")
    page, first, cards = FakePage(table), table.game, table.position.tableau
    state = change(page, [2, 1], back=False)
    assert (state["draw"], state["rules"]["passes"], state["deal"]) == (2, 2, "24")
    assert not table.game.rules.from_foundation
    assert Game.from_text(table.game.to_text()).position.tableau == cards
    page.ask("undo")
    assert table.game is first


def test_changed_rules_that_are_a_variant_take_its_name():
    table = Solitaire("klondike", deal=24)
    change(FakePage(table), [1], unlimited=True)
    assert table.variant == "klondike-draw-one"


def test_a_game_from_a_position_keeps_it_and_bad_rules_are_refused():
    table = Solitaire(Position.deal("trigon", 1).apply("draw"))
    page = FakePage(table)
    assert cards_in(change(page, [3]), "w") == "4H"
    assert "draws must be one number" in change(page, [3, 2], True)["notice"]["text"]


def test_the_rules_mention_automatic_play():
    page = FakePage(Solitaire("quizzie"))
    assert page.state["rules"]["text"][-1].startswith("Automatic play is on")
    assert "own rule is “all”" in page.ask("autoplay", mode="off")["rules"]["text"][-1]


def test_a_seen_card_says_how_many_passes_it_costs():
    table = Solitaire("quizzie", deal=7)
    table.play(["draw"] * 5)
    index = [seen.card for seen in table.position.seen_cards()].index("QD")
    assert FakePage(table).state["seenPasses"][index] == "2"


def test_height():
    table = Solitaire(height=400)
    table.height = 500
    assert FakePage(table).state["height"] == 500
    with pytest.raises(SolitaireError, match=r"height, in pixels, must be .* not '50%'"):
        Solitaire(height="50%")


def test_changed_rules_keep_the_variant_s_title():
    state = change(FakePage(Solitaire("lady-jane", deal=24)), [2, 1])
    assert state["rules"]["title"] == "Lady Jane (changed)"
