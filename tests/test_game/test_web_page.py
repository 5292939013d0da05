"""`Game.to_html`, and the table's request for it."""

import json
import random
import re
import subprocess
import sys

import pytest
from fake_page import FakePage
from helpers import nodes_of

from solitaire_widget import Game, Solitaire, SolitaireError
from solitaire_widget._engine.pictures.piles import cards_json
from solitaire_widget._game import export as web_page


def recording_of(game):
    return json.loads(re.search('id="data">(.*?)</script>', game.to_html())[1])


def test_a_long_game_is_small_and_every_step_shows_its_view():
    game, rng = Game("quadruple-interchange", 1, autoplay="off"), random.Random(0)
    while len(game.history) < 1100:
        game.play(rng.choice(game.position.legal_moves()))
    assert len(game.to_html()) < 200_000
    frame = {}
    for (_, _, edits), node in zip(recording_of(game)["steps"], nodes_of(game), strict=True):
        for part, start, end, text in edits:
            old = frame.get(part, "")
            frame[part] = old[:start] + text + old[end:]
        assert json.loads("},".join(frame.values())) == cards_json(node.position.view())


def test_hidden_cards_are_not_in_the_page():
    position = Game("klondike", 1, autoplay="off").position
    twin = position.view().sample(random.Random(0))
    assert twin != position
    assert Game(twin, autoplay="off").to_html() == Game(position, autoplay="off").to_html()


def test_a_note_stays_text_in_any_encoding():
    game = Game("klondike", 1)
    game.node.note = "</script><!-- <script> {style} ♥"
    assert recording_of(game)["notes"] == {"0": game.node.note}
    assert game.to_html().isascii()


@pytest.mark.parametrize("limit", ["MOST_STEPS", "MOST_NOTE_CHARACTERS"])
def test_too_large_a_game_is_refused(monkeypatch, limit):
    game = Game("klondike", 1, autoplay="off")
    game.play("draw draw draw")
    game.node.note = "abc"
    monkeypatch.setattr(web_page, limit, 3)
    game.to_html()
    monkeypatch.setattr(web_page, limit, 2)
    with pytest.raises(SolitaireError, match=r"at most 2 .* has 3"):
        game.to_html()


def test_it_needs_no_widget():
    code = "import sys, solitaire_widget as s; s.Game().to_html(); "
    subprocess.run(
        [sys.executable, "-c", code + "sys.exit('anywidget' in sys.modules)"], check=True
    )


def test_the_table_lets_go_of_the_page():
    table = Solitaire("klondike", 1)
    page = FakePage(table)
    assert page.ask("webPage", wanted=True)["webPage"] == table.game.to_html()
    assert page.ask("webPage", wanted=False)["webPage"] is None
    page.ask("webPage", wanted=True)
    assert page.ask("stock")["webPage"] is None
    table.close()
