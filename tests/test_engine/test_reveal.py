"""What a move may turn up, from a view alone."""

import heapq
import itertools
from collections import Counter
from fractions import Fraction

import pytest
from helpers import tiny_position

from solitaire_widget import Game, IllegalMoveError, Position, Solitaire, SolitaireError
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.position import filled_with
from solitaire_widget.search import PUZZLES

GAMBLE = PUZZLES["gamble"].position


def test_outcomes_equal_a_count_over_every_arrangement():
    gambles = 0
    for seed in range(300):
        view = tiny_position(seed, most_cards=8).view()
        if len(hidden := hidden_cards(view)) > 5:
            continue
        deals = [filled_with(view, list(order)) for order in itertools.permutations(hidden)]
        for move in view.legal_moves():
            counts = Counter(deal.apply(move).view() for deal in deals)
            outcomes = list(view.outcomes(move))
            assert len(outcomes) == len(counts)
            assert {v: p for p, v in outcomes} == {
                after: Fraction(count, len(deals)) for after, count in counts.items()
            }
            if len(counts) == 1:
                assert view.apply(move) in counts
            else:
                gambles += 1
                with pytest.raises(SolitaireError, match=r"use view.outcomes\(move\)"):
                    view.apply(move)
    assert gambles > 50


def test_outcomes_are_lazy_but_an_illegal_move_is_refused_at_once():
    view = Position.deal(Position.deal("quizzie", 1).rules.replace(draws=[10]), 1).view()
    assert 0 < next(view.outcomes("draw"))[0] < 1
    with pytest.raises(IllegalMoveError):
        view.outcomes("redeal")


def test_positions_that_tie_can_go_on_a_heap():
    heap = []
    for deal in range(1, 9):
        heapq.heappush(heap, (0, Position.deal("trigon", deal)))
    assert heapq.heappop(heap)[1] == min(Position.deal("trigon", deal) for deal in range(1, 9))


@pytest.mark.parametrize("make", [Game, Solitaire])
def test_a_view_is_no_game(make):
    with pytest.raises(SolitaireError, match=r"view.sample\(rng\)"):
        make(GAMBLE.view())


def test_a_picture_shows_face_down_cards_only_when_asked():
    assert "face-down" not in GAMBLE.to_svg()
    assert GAMBLE.to_svg(face_down=True).count('class="face-down"') == 3
    assert GAMBLE.view().to_svg(face_down=True) == GAMBLE.to_svg()
