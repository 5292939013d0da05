import re
from xml.etree import ElementTree

import pytest
from helpers import FIXTURES

from solitaire_widget import VARIANTS, Game, Position, SolitaireError


def test_text_board():
    assert repr(Position.deal("trigon", 1).apply("draw")).splitlines()[:6] == [
        "Trigon: 0 of 52 home",
        "stock: 23 (draw 1, unlimited passes)",
        "w: 4H",
        "f: -",
        "t1  t2  t3  t4  t5  t6  t7",
        "QH  ##  ##  ##  ##  ##  ##",
    ]


def test_svg_has_every_tableau_card():
    for name in VARIANTS:
        game = Game(name, deal=1, autoplay="off")
        uses = [node.get("href") for node in ElementTree.fromstring(game._repr_svg_()).iter()]
        hidden = sum(len(pile.face_down) for pile in game.position.tableau)
        assert uses.count("#solitaire-back") == hidden + bool(game.position.stock)
        assert uses.count("#solitaire-face") == game.rules.cards - len(game.position.stock) - hidden


def card_tops(svg):
    cards = ("#solitaire-face", "#solitaire-back")
    uses = (one for one in ElementTree.fromstring(svg).iter() if one.get("href") in cards)
    return [float(re.search(r" (.*?)\)", one.get("transform"))[1]) for one in uses]


@pytest.mark.parametrize("face_down", [False, True])
def test_a_height_gives_a_whole_game_one_size_and_cuts_off_no_card(face_down):
    positions = Game.load(FIXTURES / "wins/quadruple-interchange.txt").positions[::20]
    sizes, natural = set(), set()
    for position in positions:
        fitted, svg = (position.to_svg(face_down=face_down, height=h) for h in (None, 420))
        root = ElementTree.fromstring(svg)
        sizes.add((root.get("width"), root.get("height"), root.get("viewBox")))
        natural.add(its_own := int(ElementTree.fromstring(fitted).get("height")))
        assert max(card_tops(svg)) + 76 < 420
        assert len(card_tops(svg)) == len(card_tops(fitted))
        assert (card_tops(svg) == card_tops(fitted)) == (its_own <= 420)
    assert [height for _, height, _ in sizes] == ["420"]
    assert min(natural) < 420 < max(natural)


@pytest.mark.parametrize("height", [100, "480", 10**9])
def test_a_height_that_cannot_be_drawn_is_refused(height):
    with pytest.raises(SolitaireError, match="height, in pixels, must be a whole number from 234"):
        Position.deal("klondike", 1).to_svg(height=height)
