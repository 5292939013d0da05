"""When the planner resigns, and that it gets somewhere when it doesn't."""

import random
from collections import Counter
from itertools import islice

import pytest
from helpers import tiny_position
from sizes import size

from solitaire_widget import Game, Position, solve
from solitaire_widget._advice import solutions
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner import planning as planning
from solitaire_widget._planner.headway import work_left
from solitaire_widget._planner.planning import progress
from solitaire_widget._planner.sampling import balanced_orders
from solitaire_widget.bots import evaluate, planner


def last_position(variant, deal, mode):
    played = evaluate(planner, variant, [deal], autoplay=mode, progress=False).games[0]
    assert played.ending in ("won", "lost"), played
    return Game.from_text(played.record).position


@pytest.fixture
def undecided(monkeypatch):
    """The solver gives no verdict, as in a hard endgame."""
    for module in planning, solutions:
        monkeypatch.setattr(module, "search", lambda *_, **__: (None, 0))


@pytest.mark.full
@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_it_resigns_only_a_game_that_is_lost(mode):
    resigned = 0
    for seed in range(size(30, 150)):
        end = last_position(tiny_position(seed, 24).rules, 1, mode)
        if Game(end, autoplay="off").status == "playing":  # else the game ended by itself
            resigned += 1
            for guess in range(3):
                twin = end.view().sample(random.Random(guess))
                assert solve(twin, nodes=10**6, autoplay=mode).verdict == "lost", seed
    assert resigned


@pytest.mark.full
@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_without_a_verdict_hints_go_on_to_a_win_or_a_dead_end(mode, undecided):
    endings = Counter()
    for seed in range(size(20, 100)):
        game = Game(tiny_position(seed, 24).rules, 1, autoplay=mode)
        while game.status == "playing" and (hint := game.hint(peek=False)):
            game.play(hint.moves)
            assert len(game.history) < 1000, seed
        endings[game.status == "won"] += 1
        if mode == "off":
            assert game.status != "playing" or game.position.is_dead_end, seed
    assert endings[True] and endings[False]


def test_an_undecided_endgame_of_quizzie_is_played_on(undecided):
    position = Position.deal("quizzie", 8)
    while position.stock:
        position = position.apply("draw")
    assert planner(position.view())


@pytest.mark.parametrize("mode", ["off", "all"])
def test_progress_leaves_less_to_do_and_needs_no_hidden_card(mode):
    steps = 0
    for seed in range(size(30, 150)):
        now = Situation(tiny_position(seed, 24), mode).after()
        while moves := progress(now):
            before = work_left(now.position)
            twin = now._replace(position=now.position.view().sample(random.Random(seed)))
            for move in moves:
                now, twin = now.after(move).after(), twin.after(move).after()
            assert work_left(now.position) < before
            steps += 1
    assert steps > 100


def test_a_batch_of_guesses_has_each_card_in_each_place_once():
    position = Position.deal("klondike", 1)
    while position.stock:
        position = position.apply("draw")
    view = position.view()
    batch = list(islice(balanced_orders(view, random.Random(1)), 21))
    for cards in [*batch, *zip(*batch, strict=True)]:
        assert sorted(cards) == sorted(hidden_cards(view))
