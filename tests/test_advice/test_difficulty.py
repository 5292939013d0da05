"""Ratings of deals, and random deals of a chosen difficulty."""

import itertools
import random
import subprocess
import sys
from collections import Counter

import pytest
from helpers import tiny_rules
from sizes import size

from solitaire_widget import VARIANTS, Game, Position, Rules, SolitaireError, difficulty
from solitaire_widget._advice.casual_player import play_casually
from solitaire_widget._front import deals as winnable_deals
from solitaire_widget._front import game as game_module
from solitaire_widget._front.deals import dealt_game
from solitaire_widget.bots import evaluate, greedy

LEVELS = "easy", "medium", "hard"
RATE = """
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
from solitaire_widget import difficulty
for variant in "quizzie", "klondike", "quadruple-interchange":
    print("".join(difficulty(variant, deal)[0] for deal in range(1, 5)))
"""


@pytest.mark.full
def test_ratings_are_the_same_in_any_process_and_need_no_numba():
    assert subprocess.check_output([sys.executable, "-c", RATE], text=True).split() == [
        "mhee",
        "ehee",
        "hhme",
    ]


@pytest.mark.parametrize(
    "rules", [VARIANTS["mini-quizzie"], Rules(ranks=6, piles=[3, 4, 5], face_down="alternate")]
)
def test_deals_fall_in_rough_thirds_that_another_player_feels(rules):
    ratings = {deal: difficulty(rules, deal) for deal in range(1, 121)}
    assert all(24 <= Counter(ratings.values())[level] <= 56 for level in LEVELS)

    def rate(level):
        deals = [deal for deal in ratings if ratings[deal] == level]
        return evaluate(greedy, rules, deals, n_jobs=1, progress=False).won / len(deals)

    assert rate("easy") > 2 * rate("hard")


def test_the_casual_player_stops_by_itself_under_any_rules():
    for seed in range(size(200, 2000)):
        rng = random.Random(seed)
        rules = tiny_rules(rng, 24)
        start = Position.deal(rules, 1)
        *turns, end = start, *play_casually(start, rng)
        assert len(turns) < 10 * rules.cards
        assert not any(move.card and move.target == "f" for move in end.legal_moves())


@pytest.fixture
def deals_in_order(monkeypatch):
    monkeypatch.setattr(game_module, "random_deal", itertools.count(1).__next__)


@pytest.mark.parametrize("level", LEVELS)
def test_a_deal_of_a_chosen_difficulty_can_be_won(level, deals_in_order):
    game = dealt_game("klondike", None, None, False, level)
    assert difficulty("klondike", game.deal) == level
    while hint := game.hint(seconds=0):  # the win is remembered
        game.play(hint.moves)
    assert game.status == "won"


def test_without_numba_a_deal_is_only_rated(monkeypatch, deals_in_order):
    monkeypatch.setattr(winnable_deals, "has_numba", lambda: False)
    monkeypatch.delattr(winnable_deals, "load_kernel")
    game = dealt_game("trigon", None, None, False, "hard")
    assert game.deal == next(d for d in itertools.count(1) if difficulty("trigon", d) == "hard")


def test_a_numbered_deal_is_dealt_whatever_its_difficulty():
    for level in LEVELS:
        assert dealt_game("quizzie", 7, None, False, level).position == Game("quizzie", 7).position


def test_bad_input_is_named(monkeypatch):
    with pytest.raises(SolitaireError, match="deal number"):
        difficulty("quizzie", 0)
    with pytest.raises(SolitaireError, match="no variant"):
        difficulty("quizie", 1)
    with pytest.raises(SolitaireError, match="difficulty must be one of 'easy'"):
        dealt_game("quizzie", None, None, False, "tough")
    monkeypatch.setattr(winnable_deals, "SECONDS_IN_ALL", 0)
    with pytest.raises(SolitaireError, match="no winnable hard deal of Quizzie"):
        dealt_game("quizzie", None, None, False, "hard")
