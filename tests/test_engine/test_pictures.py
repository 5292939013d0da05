from xml.etree import ElementTree

from solitaire_widget import VARIANTS, Game, Position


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
