"""Dead ends and ranked steps, in cells and at the table."""

import pickle
import random

import pytest
from fake_page import FakePage
from helpers import arranged, makes_no_progress, tiny_position, walk

from solitaire_widget import (
    Analysis,
    Game,
    Move,
    Moves,
    Option,
    Solitaire,
    SolitaireError,
    analyse,
    win_chance,
)
from solitaire_widget._advice.words import brief_instruction
from solitaire_widget._engine.board import unseen_count
from solitaire_widget.search import PUZZLES

TRAP, GAMBLE = (PUZZLES[name].position for name in ("greedy-trap", "gamble"))


def test_dead_ends_equal_a_search_of_every_move():
    dead = shuffling = 0
    for seed in range(1500):
        *_, position = walk(tiny_position(seed, 16), random.Random(seed), seed % 30)
        assert position.is_dead_end == makes_no_progress(position), position.to_text()
        dead += position.is_dead_end
        shuffling += position.is_dead_end and any(move.card for move in position.legal_moves())
    assert dead > 100
    assert shuffling > 20


def test_the_table_tells_of_a_dead_end_and_offers_the_way_back():
    table = Solitaire(TRAP)
    page = FakePage(table)
    assert not page.state["deadEnd"]
    table.play("3S:t1-f")
    assert (page.state["deadEnd"], page.state["canBackOut"]) == (True, True)
    assert not page.ask("backOut")["deadEnd"]
    assert table.game.node is table.game.root


def test_chances_are_true_and_use_no_hidden_card():
    options = analyse(GAMBLE, samples=300, seed=1)
    assert [(option.moves, option.rank) for option in options] == [
        (["2S:t2-f"], 1),
        (["2S:t1-f"], 2),
    ]
    for option, chance in zip(options, [2 / 3, 1 / 3], strict=True):
        assert option.interval[0] < chance < option.interval[1]
    twin = GAMBLE.view().sample(random.Random(4))
    assert twin != GAMBLE
    assert analyse(twin, samples=300, seed=1) == options == pickle.loads(pickle.dumps(options))
    assert options.to_pandas().chance.tolist() == [option.chance for option in options]


def test_with_nothing_hidden_a_share_is_certain_and_equal_steps_show_as_equal():
    best, worst = analyse(TRAP)
    assert (best.moves, best.interval, worst.interval) == (["2S:t2-t1"], (1, 1), (0, 0))
    equal = analyse(PUZZLES["transposition"].position)
    assert [option.rank for option in equal] == [1, 1]
    assert repr(equal).count("=1") == 2


def after_a_pass(variant, deal):
    game = Game(variant, deal)
    game.play(["draw"] * 8 + ["redeal"])
    return game.position


def test_an_option_s_chance_is_the_win_chance_after_it():
    position, compared = after_a_pass("klondike", 1), 0
    for option in analyse(position, samples=12, seed=2):
        game = Game(position)
        game.play(option.moves)
        if option.samples == 12 and unseen_count(game.position) == unseen_count(position):
            assert option.chance == win_chance(game.position, samples=12, seed=2)
            compared += 1
    assert compared


def test_an_empty_pile_gives_a_few_rows_and_only_close_steps_share_a_rank():
    piles = {f"t{n}": f"<{n}C> {n}H" for n in range(2, 10)}
    options = analyse(arranged("triple-interchange", "waste", 2, **piles), samples=5)
    assert len(options) > 30
    rows = repr(options).splitlines()
    assert len(rows) <= 8
    assert "alike" in repr(options)
    assert f"all {len(options)} steps" in rows[-2]
    chances = [option.chance for option in options[1:]]
    assert chances == sorted(chances, reverse=True)
    assert all(options[option.rank - 1].chance - option.chance <= 0.02 for option in options)


def test_an_option_can_be_made_as_before():
    option = Option(Moves(), 0.5, (0.25, 0.75), 1, 10, "draw", "shows more of the stock")
    assert (option.chance, repr(option)) == (0.5, "<draw: 50% (25% to 75%)>")
    assert repr(Analysis([option, option])).count("=1") == 2


@pytest.mark.parametrize("variant", ["klondike", "quizzie", "quadruple-interchange"])
def test_every_step_can_be_played(variant):
    game = Game(variant, 3)
    game.play(["draw"] * 6)
    options = analyse(game.position.view(), samples=2, autoplay=game.autoplay)
    assert options
    for option in options:
        Game(game.position, autoplay="off").play(option.moves)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"position": 7}, "expected a Game"), ({"position": TRAP, "samples": 0}, "samples must be")],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SolitaireError, match=message):
        analyse(**arguments)


@pytest.mark.parametrize(
    ("before", "moves", "words"),
    [
        ("draw", "AC:t5-f", "A♣ home from t5"),
        ("draw draw", "7C:w-t2", "7♣ to t2 from the waste"),
        ("draw", "draw 7C:w-t2", "7♣ to t2 after 1 draw"),
        ("draw", "draw", "draw"),
    ],
)
def test_the_panel_s_words_are_short(before, moves, words):
    game = Game("quizzie", 7, autoplay="off")
    game.play(before)
    assert brief_instruction(game.position, [Move(move) for move in moves.split()]) == words
