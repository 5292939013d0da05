"""What `Effect` says of a move, against the positions before and after it."""

import random

import pytest
from helpers import tiny_of_any_kind, tiny_position, tiny_with_cells, walk
from sizes import size

from solitaire_widget import VARIANTS, Position
from solitaire_widget._engine.effect import Effect


def hidden(position):
    view = position.view()
    return sum(card is None for pile in (*view.tableau, view.stock) for card in pile)


def pile(position, name):
    return position.waste if name == "w" else position.tableau[int(name[1:]) - 1]


def check(before):
    for move in before.legal_moves():
        effect, after = Effect(before, move), before.apply(move)
        blind = Effect(before.view(), move)
        assert (blind.leaves, blind.lands) == (effect.leaves, effect.lands)
        assert effect.after == after
        assert effect.turns_up == (hidden(after) < hidden(before))
        assert effect.empties == (after.tableau.count(()) > before.tableau.count(()))
        assert effect.goes_home == (after.cards_home > before.cards_home)
        assert effect.parks == (len(after.cells) > len(before.cells))
        if not (move.card and move.source[0] in "tw"):
            assert not (effect.uncovers or effect.can_go_back)
            continue
        left = pile(after, move.source)
        assert effect.uncovers == (left[-1]._code if left and not effect.turns_up else 0)
        if move.source != "w" and move.target[0] == "t" and left and not before.rules.cells:
            fits_again = f"{move.card}:{move.target}-{move.source}" in after.legal_moves()
            assert effect.can_go_back == (fits_again and not effect.turns_up)
            yield effect.can_go_back


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_effect_in_a_variant(variant):
    for position in walk(Position.deal(variant, 3), random.Random(3), size(40, 400)):
        list(check(position))


def test_each_effect_under_random_rules():
    starts = [
        make(seed)
        for seed in range(size(200, 2000))
        for make in (tiny_of_any_kind, tiny_position, tiny_with_cells)
    ]
    assert {answer for start in starts for answer in check(start)} == {False, True}
