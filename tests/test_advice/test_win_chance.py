"""The win chance: its proofs, its guesses and its words. benchmarks/win_chance.py checks it."""

import json
import random
from collections import Counter
from itertools import islice
from statistics import fmean

import pytest
from helpers import FIXTURES, can_be_won

from solitaire_widget import VARIANTS, Game, Position, SolitaireError, analyse, win_chance
from solitaire_widget._advice import quick_games as trials
from solitaire_widget._advice import step_trial
from solitaire_widget._advice.coach import Coach
from solitaire_widget._advice.win_chance import percent
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner.sampling import guesses
from solitaire_widget.bots import greedy
from solitaire_widget.search import PUZZLES

TRAP, GAMBLE = (PUZZLES[name].position for name in ("greedy-trap", "gamble"))
RESULTS = json.loads((FIXTURES / "planner-results.json").read_text())


def after_the_first_pass(variant, deal):
    game = Game(variant, deal, autoplay="off")
    while game.position.stock:
        game.play("draw")
    return game.position


def test_with_nothing_hidden_it_agrees_with_a_search_of_every_move():
    chances = []
    for deal in range(1, 9):
        position = after_the_first_pass("mini-quizzie", deal)
        chances.append(win_chance(position, autoplay="off"))
        assert chances[-1] == can_be_won(position)
    assert set(chances) == {0, 1}


def test_where_the_solver_cannot_tell_there_is_no_figure(monkeypatch):
    lost = TRAP.apply("3S:t1-f")
    assert win_chance(lost, samples=1) == 0
    monkeypatch.setattr(trials, "verdict_on", lambda *args: "unknown")
    assert win_chance(lost, samples=1) == 0  # by the longer look
    monkeypatch.setattr(Coach, "endgame", lambda coach, now, *_: coach.solutions.known(now))
    assert win_chance(lost, samples=1) is None
    game = Game(TRAP)
    assert game.hint()
    best, worst = analyse(game)
    assert (best.chance, worst.chance, worst.interval) == (1, None, (0, 1))
    assert repr(worst).endswith("? (undecided)>")


@pytest.mark.parametrize("result", [0, 1])
def test_games_alone_never_make_it_certain(result, monkeypatch):
    position = Position.deal("mini-interchange", 1)
    monkeypatch.setattr(step_trial, "result_of_a_game", lambda now: result)
    doubts = [abs(win_chance(position, samples=n) - result) for n in (1, 8, 2000)]
    assert 0.5 > doubts[0] > doubts[1] > doubts[2] > 0


def test_a_house_rule_gets_its_own_usual_rate():
    rules = VARIANTS["mini-interchange"]
    easier = rules.replace(empty="anything", unlimited_passes=True, piles=[2] * 5)
    assert trials.usual_result(easier, "off") > 0.9 > 0.7 > trials.usual_result(rules, "off")


def after_greedy(variant, deal, moves):
    game = Game(variant, deal)
    for _ in range(moves):
        game.play(greedy(game.position.view()))
    return game.position


@pytest.mark.parametrize("variant", RESULTS)
def test_it_is_far_higher_where_the_planner_went_on_to_win(variant):
    won, lost = ([after_greedy(variant, *at) for at in side] for side in RESULTS[variant].values())
    means = [fmean(win_chance(p, samples=4) or 0 for p in positions) for positions in (won, lost)]
    assert means[0] - means[1] > 0.2


def test_only_a_proof_reads_as_none_or_all():
    shown = [percent(chance) for chance in (0, 0.002, 0.01, 0.5, 0.99, 0.996, 1)]
    assert shown == ["0%", "<1%", "1%", "50%", "99%", ">99%", "100%"]


def test_a_gamble_has_its_true_chance():
    assert win_chance(GAMBLE, samples=400) == pytest.approx(2 / 3, abs=0.08)


@pytest.mark.parametrize("variant", [name for name in VARIANTS if not VARIANTS[name].cells])
def test_it_uses_no_hidden_card(variant):
    position = Position.deal(variant, 5)
    twin = position.view().sample(random.Random(1))
    assert win_chance(position, samples=2, seed=3) == win_chance(twin, samples=2, seed=3)
    assert 0 <= win_chance(position.view(), seconds=0) < 1


def test_quick_games_are_blind_when_the_face_down_cards_are_not_at_the_foot(monkeypatch):
    monkeypatch.setattr(trials, "_open_game", lambda now: pytest.fail("it saw every card"))
    assert 0.3 < win_chance(Position.deal("quadruple-interchange", 1), samples=4) < 1


def test_guesses_fit_the_view_and_are_equally_likely():
    view = Position.deal("mini-interchange", 3).view()
    positions = [now.position for now in islice(guesses(Situation(view), 0), 3000)]
    assert {position.view() for position in positions} == {view}
    copies = Counter(hidden_cards(view))
    for cards in (p._talon[-1] for p in positions), (p._piles[0][1] % 64 for p in positions):
        counts = Counter(cards)
        for code, n in copies.items():
            assert counts[code] / 3000 == pytest.approx(n / copies.total(), abs=0.025)


def test_a_draw_leaves_most_of_a_guess_as_it_was():
    before = Position.deal("quadruple-interchange", 1)
    guessed = (islice(guesses(Situation(p.view()), 0), 20) for p in (before, before.apply("draw")))
    changed = [
        sum(a != b for a, b in zip(b"".join(one._piles), b"".join(other._piles), strict=True))
        for (one, *_), (other, *_) in zip(*guessed, strict=True)
    ]
    assert sum(changed) / 20 < 3  # of 55; a fresh shuffle changes nearly all


def test_a_bare_position_has_no_automatic_play():
    game = Game("quizzie", 7)
    modes = {
        mode: analyse(game.position, samples=3, autoplay=mode) for mode in ("all", "off", None)
    }
    assert modes[None] == modes["off"] != modes["all"] == analyse(game, samples=3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"view": "quizzie"}, "expected a Game, a table, a Position or a View"),
        ({"view": TRAP, "samples": 0}, "samples must be"),
        ({"view": TRAP, "seconds": -1}, "seconds must be"),
        ({"view": TRAP, "seed": "a"}, "seed must be"),
        ({"view": TRAP, "autoplay": "on"}, "autoplay"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SolitaireError, match=message):
        win_chance(**arguments)
