"""The planner's search that knows no hidden card."""

import random
from statistics import fmean, pvariance

import pytest

from solitaire_widget import Position
from solitaire_widget._engine.cards import DOWN
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner.blind_beam import BlindBeam, hidden_places
from solitaire_widget._planner.sampled_choice import opening_of
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.profiles import blind_weights


def blind_beam(position):
    board = Situation(position)
    return BlindBeam(board, hidden_places(position), blind_weights(position.rules), 3, 2)


def hidden_cards(position):
    return [position._piles[n][i] % DOWN for n, i in hidden_places(position)]


def opening(position):
    beam = blind_beam(position)
    beam.finish(Budget(None))
    return opening_of(Situation(position), beam.log())


def with_stock_seen(variant, deal):
    position = Position.deal(variant, deal)
    while position.stock:
        position = position.apply("draw")
    return position


@pytest.mark.parametrize("variant", ["quadruple-interchange", "klondike"])
def test_it_turns_up_one_card_whatever_is_hidden(variant):
    view = with_stock_seen(variant, 97).view()
    first, *others = (opening(view.sample(random.Random(seed))) for seed in range(6))
    assert all(other.moves == first.moves for other in others)
    assert len(hidden_places(first.end)) == len(hidden_places(view)) - 1


@pytest.mark.parametrize("variant", ["triple-interchange", "klondike", "trigon"])
def test_a_game_played_out_in_the_kernel_ends_as_in_the_engine(variant):
    lefts = []
    for deal in range(1, 21):
        position = with_stock_seen(variant, deal)
        hidden, beam = hidden_cards(position), blind_beam(position)
        lefts.append(beam.play_out(hidden, Budget(None)))
        assert beam.play_out(hidden, Budget(None)) == lefts[-1]
        while hidden_places(position) and (step := opening(position)):
            position = step.end
        assert len(hidden_places(position)) == lefts[-1], deal
    assert min(lefts) == 0 < max(lefts)


def test_even_a_narrow_one_turns_up_every_card_in_most_games():
    deals = [Position.deal("quadruple-interchange", deal) for deal in range(1, 101)]
    lefts = [blind_beam(deal).play_out(hidden_cards(deal), Budget(None)) for deal in deals]
    assert lefts.count(0) >= 70


def test_a_game_played_out_can_stop_short():
    position = Position.deal("trigon", 2)
    hidden, beam = hidden_cards(position), blind_beam(position)
    left = beam.play_out(hidden, Budget(None))
    assert beam.play_out(hidden, Budget(None), spared=left) == 0
    assert beam.play_out(hidden, Budget(None), spared=left - 1) == left > 0


def test_the_network_s_chances_come_true():
    said, won = [], []
    for deal in range(1, 401):
        position = Position.deal("klondike", deal)
        hidden, beam = hidden_cards(position), blind_beam(position)
        said.append(beam.result(hidden, Budget(None), horizon=5))
        won.append(beam.result(hidden, Budget(None), horizon=len(hidden)))
    assert set(won) == {0, 1}
    assert fmean(said) == pytest.approx(fmean(won), abs=0.08)
    assert fmean((p - result) ** 2 for p, result in zip(said, won, strict=True)) < 0.8 * pvariance(
        won
    )
