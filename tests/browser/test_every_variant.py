"""Every named variant at the table: by mouse, by touch and by keys, with speech."""

import re

import pytest
from playwright.sync_api import expect

from solitaire_widget import VARIANTS, Game
from solitaire_widget.bots import greedy

QUICK = "spider", "eight-off"


def by_keys(table, position, move):
    keys = table.page.keyboard
    table.root.focus()
    if not move.card:
        return keys.press("d")
    keys.press(move.source[-1])
    pile = position.tableau[int(move.source[1:]) - 1]
    for _ in range(pile[::-1].index(move.card)):
        keys.press("ArrowUp")
    for key in "Space", move.target[-1], "Space":
        keys.press(key)


def by_touch(table, position, move):
    if not move.card:
        return table.touch(table.grip(table.slot("stock")))
    start = table.grip(table.card(move.card, move.source))
    table.touch(start, (start[0], start[1] + 30), table.grip(table.slot(move.target)))


@pytest.mark.parametrize(
    "variant", [v if v in QUICK else pytest.param(v, marks=pytest.mark.full) for v in VARIANTS]
)
def test_a_game_is_played_every_way(plain, show, variant):
    plain.page.emulate_media(reduced_motion="reduce")
    table, game = show(f"Solitaire({variant!r}, deal=2)"), Game(variant, 2)
    for turn in range(9):
        position = game.position
        if not (move := greedy(position.view())):
            break
        places = [move.source, move.target] if move.card else []
        is_between_piles = all(place[0] == "t" and int(place[1:]) <= 10 for place in places)
        is_on_top = not move.card or (
            is_between_piles and position.tableau[int(move.source[1:]) - 1][-1] == move.card
        )
        if turn % 3 == 1 and is_between_piles:
            by_keys(table, position, move)
        elif turn % 3 == 2 and is_on_top:
            by_touch(table, position, move)
        else:
            table.play(move)
        game.play(move)
        table.settle()
        table.shows(game.position)
        said = "Drew|Dealt a row|Turned the waste" if not move.card else " from .* to "
        expect(table.root.locator(".sw-spoken")).to_have_text(re.compile(said))
    assert game.history
