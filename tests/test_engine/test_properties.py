import pickle
import random

import pytest
from helpers import all_cards, tiny_rules, walk
from hypothesis import given
from hypothesis import strategies as st

from solitaire_widget import VARIANTS, Game, IllegalMoveError, Position, View

rules = st.sampled_from(list(VARIANTS.values())) | st.integers(0, 999).map(
    lambda seed: tiny_rules(random.Random(seed), 40)
)
deals = st.integers(1, 10**20 - 1)
rngs = st.integers(0, 10**6).map(random.Random)


@st.composite
def positions(draw):
    start = Position.deal(draw(rules), draw(deals))
    return list(walk(start, draw(rngs), draw(st.integers(0, 200))))[-1]


@st.composite
def games(draw):
    modes = ["off", "safe", "all"]
    rng = draw(rngs)
    start = (draw(positions()),) if rng.random() < 0.3 else (draw(rules), draw(deals))
    game = Game(*start, autoplay=rng.choice(modes))
    for _ in range(draw(st.integers(0, 80))):
        if rng.random() < 0.05:
            game.autoplay = rng.choice(modes)
        elif moves := game.position.legal_moves():
            game.play(rng.choice(moves))
    return game


@given(positions())
def test_cards_are_conserved(position):
    cards = all_cards(position)
    assert cards.total() == position.rules.cards
    assert set(cards.values()) == {position.rules.decks}


@given(positions())
def test_text_and_pickle_give_an_equal_position_that_hashes_alike(position):
    for copy in Position.from_text(position.to_text()), pickle.loads(pickle.dumps(position)):
        assert copy == position
        assert hash(copy) == hash(position)


@given(positions())
def test_apply_accepts_exactly_the_legal_moves(position):
    legal = position.legal_moves()
    assert len(set(legal)) == len(legal)
    places = {f"t{n}": pile for n, pile in enumerate(position.tableau, 1)}
    places |= {
        "w": position.waste[-2:],
        "f": [c for pile in position.foundations for c in pile[-2:]],
    }
    tried = [f"{card}:{a}-{b}" for a in places for card in places[a] for b in places]
    for move in ["draw", "redeal", *tried]:
        if move in legal:
            assert position.apply(move) != position
        else:
            with pytest.raises(IllegalMoveError):
                position.apply(move)


@given(positions(), rngs)
def test_a_sample_fits_its_view_and_displays_alike(position, rng):
    view = position.view()
    sample = view.sample(rng)
    assert sample.view() == view
    assert hash(sample.view()) == hash(view)
    assert all_cards(sample) == all_cards(position)
    assert View.from_text(view.to_text()) == View.from_text(position.to_text()) == view
    assert view.legal_moves() == position.legal_moves()
    assert repr(sample) == repr(position)
    assert sample.to_svg() == position.to_svg()


@given(games())
def test_undo_restores_and_redo_returns(game):
    before, history = game.position, game.history
    for move in before.legal_moves():
        game.play(move)
        after = game.position
        assert game.undo()
        assert (game.position, game.history) == (before, history)
        assert game.redo()
        assert game.position == after
        game.undo()


@given(games(), st.integers(0, 10))
def test_a_record_round_trips_with_every_undo_step(game, undone):
    for _ in range(undone):
        game.undo()
    copy = Game.from_text(game.to_text())
    assert (copy.deal, copy.autoplay, copy.rules) == (game.deal, game.autoplay, game.rules)
    assert copy.to_text() == game.to_text() == pickle.loads(pickle.dumps(game)).to_text()
    for direction in Game.redo, Game.undo:
        while direction(game):
            assert direction(copy)
            assert (copy.position, copy.history) == (game.position, game.history)
        assert not direction(copy)


def test_a_view_hides_the_stock_only_in_the_first_pass():
    position = Position.deal("single-interchange", 1)
    assert set(position.view().stock) == {None}
    assert position.view().tableau[0][1] is None
    for move in ["draw"] * 27 + ["redeal"]:
        position = position.apply(move)
    assert position.view().stock == position.stock
    second = position
    for move in ["draw"] * 27 + ["redeal"]:
        position = position.apply(move)
    assert position == second
