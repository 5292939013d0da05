"""The advisers agree with each other, in every variant and under each mode of automatic play."""

import random
from itertools import count, islice
from statistics import fmean

import pytest
from claims import check_claims
from closed_loops import (
    agreed_step,
    careless_game,
    first_choice_of_the_position,
    follow,
    hand_in_the_answers,
)
from helpers import FIXTURES, can_be_won, tiny_of_any_kind, tiny_position
from sizes import size

from solitaire_widget import VARIANTS, Game, Position, Solitaire, analyse, solve, win_chance
from solitaire_widget._advice import solutions, step_trial
from solitaire_widget._advice.coach import coach_of
from solitaire_widget._engine.situation import in_sight
from solitaire_widget.bots import evaluate, planner

MINIS = [name for name in VARIANTS if name.startswith("mini")]
each_mode = pytest.mark.parametrize("mode", ["off", "safe", "all"])
each_variant = pytest.mark.parametrize(
    "variant", [v if v in MINIS else pytest.param(v, marks=pytest.mark.full) for v in VARIANTS]
)


@each_mode
@each_variant
def test_the_advisers_agree_and_never_lead_back(variant, mode):
    steps = 0
    for deal in range(1, size(5, 13) if variant in MINIS else 3):
        for choose, most in (agreed_step, 5), (first_choice_of_the_position, 2):
            game = careless_game(variant, deal, mode, (deal - 1) % 4 * VARIANTS[variant].cards // 2)
            steps += follow(game, choose, 1, 100 if variant in MINIS else most)
    assert steps


@each_mode
@each_variant
def test_a_review_s_better_step_passes_its_try_again(variant, mode):
    games = (careless_game(variant, deal, mode, 60) for deal in range(1, 200))
    answers = (hand_in_the_answers(game, samples=2) for game in games)
    if variant in MINIS:
        assert len(list(islice(filter(None, answers), size(1, 4)))) == size(1, 4)
    else:
        next(answers)  # its checks hold, though some variants are lost from the deal


@pytest.mark.full
@each_mode
@pytest.mark.parametrize("variant", MINIS)
def test_first_choices_win_as_often_as_the_planner_and_as_the_chance_says(variant, mode):
    deals = range(1, 41)
    planned = evaluate(planner, variant, deals, autoplay=mode, n_jobs=1, progress=False).won
    games = [Game(variant, deal, autoplay=mode) for deal in deals]
    chance = fmean(win_chance(game, samples=8) for game in games)
    for game in games:
        follow(game, first_choice_of_the_position, samples=2)
    noise = 1 / len(deals) ** 0.5
    assert fmean(game.status == "won" for game in games) >= planned / len(deals) - noise / 2
    assert chance == pytest.approx(planned / len(deals), abs=noise)


@pytest.mark.parametrize("position", [tiny_position, tiny_of_any_kind])
def test_the_advisers_agree_under_any_rules(position):
    for seed in range(size(20, 200)):
        game = Game(position(seed), autoplay=["off", "safe", "all"][seed % 3])
        follow(game, agreed_step, samples=1)
        assert game.status != "won" or can_be_won(game.positions[0])


@pytest.mark.full
def test_best_moves_of_quadruple_interchange_1_do_not_go_in_circles():
    game = Game("quadruple-interchange", 1)
    assert follow(game, first_choice_of_the_position, samples=1, most=40) == 40


def test_in_freecell_the_first_choice_wins_soonest_and_the_hint_is_the_same():
    game, lengths = Game("freecell", 3), []
    while hint := game.hint(peek=False):
        first, *others = analyse(game)
        assert first.moves == hint.moves == game.hint().moves
        assert all(first.moves_to_win <= (other.moves_to_win or 999) for other in others)
        lengths.append((first.moves_to_win, len(game.history)))
        game.play(first.moves)
    assert all(len(game.history) - played <= promised for promised, played in lengths)
    assert len(game.history) - lengths[-1][1] == lengths[-1][0]
    assert game.status == "won"


def test_a_clearly_better_step_comes_first_and_the_hint_then_agrees(monkeypatch):
    game = Game("klondike", 1)
    planned = game.hint(peek=False).moves
    other = next(o.moves for o in analyse(game, samples=1) if o.moves[0].card)
    assert other != planned
    best = game.position.view().apply(other, "KH").tableau

    def result(now):
        return float([len(pile) for pile in now.position.tableau] == [len(pile) for pile in best])

    monkeypatch.setattr(step_trial, "result_of_a_game", result)
    assert analyse(game, samples=2)[0].moves == planned
    assert analyse(game, samples=12)[0].moves == other == game.hint(peek=False).moves


def test_a_plan_made_without_a_verdict_gives_way_to_one(monkeypatch):
    game = Game("bakers-game", next(n for n in count(1) if not solve(Game("bakers-game", n))))
    with monkeypatch.context() as patch:
        patch.setattr(solutions, "search", lambda *_, **__: (None, 0))
        game.play(game.hint(peek=False).moves)
    assert (game.hint(peek=False), analyse(game), win_chance(game)) == (None, [], 0)


def test_advice_is_about_the_game_as_it_is_set():
    game = Game("mini-quizzie", 42, autoplay="off")
    while game.position.stock:
        game.play("draw")
    table = Solitaire(game)
    for asked in game, table, game.position:
        assert (win_chance(asked), analyse(asked)[0].chance, bool(solve(asked))) == (1, 1, True)
    assert game._state.progress.helped
    game.autoplay = "all"
    assert (win_chance(table), analyse(table), solve(table).verdict) == (0, [], "lost")
    assert solve(game, autoplay="off")


def test_a_card_that_the_player_took_back_is_held_in_the_advice_too():
    def held_games():
        for seed in range(3000):
            game = Game(tiny_position(seed), autoplay="all")
            for move in [move for move in game.position.legal_moves() if move.source == "f"][:1]:
                game.play(move)
                yield game

    game = next(g for g in held_games() if solve(g) and solve(g).moves[0].target != "f")
    assert solve(game.position, autoplay="all").moves[0].target == "f"
    assert win_chance(game, samples=4) > 0
    for step in solve(game).steps:
        game.play(step)
    assert game.status == "won"


def test_if_only_switching_automatic_play_off_would_win_it_says_so():
    game = Game("mini-quizzie", 42, autoplay="off")
    while game.position.stock:
        game.play("draw")
    game = Game(game.position, autoplay="all")
    assert "only with automatic play off" in repr(analyse(game))
    assert "only with automatic play off" in game.review(progress=False).summary


def test_a_hint_makes_no_place_that_exists_already():
    game = Game.load(FIXTURES / "hint-position.txt")
    hint, seen = game.hint(peek=False), in_sight(game._state.situation)
    assert check_claims(
        hint.reason, game.position, [*hint.moves, *coach_of(game._state).advice(seen).line]
    )
    with pytest.raises(AssertionError, match="held already"):
        check_claims("makes a place for the 4♣", game.position, hint.moves)


def test_interchange_is_known_to_be_nearly_hopeless():
    assert win_chance(Position.deal("interchange", 1), samples=1) < 0.05


def test_a_review_s_answers_pass_under_any_rules():
    answers = 0
    for seed in range(size(12, 150)):
        rules, mode = tiny_of_any_kind(seed, 16).rules, ["off", "safe", "all"][seed % 3]
        game, rng = Game(rules, seed + 1, autoplay=mode), random.Random(seed)
        for _ in range(15):
            if moves := game.position.legal_moves():
                game.play(rng.choice(moves))
        answers += hand_in_the_answers(game, samples=2)
    assert answers
