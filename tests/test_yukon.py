"""Games in which any group moves, from the rules to the solver and the environments."""

import random

import gymnasium
import numpy as np
import pytest
from brute_force import can_be_won_under, check_line
from fake_page import FakePage, cards_in
from helpers import all_cards, arranged, can_be_won, makes_no_progress, tiny_with_groups, walk
from sizes import size

from solitaire_widget import (
    VARIANTS,
    Game,
    IllegalMoveError,
    Position,
    Rules,
    RulesError,
    Solitaire,
    solve,
)
from solitaire_widget.bots import evaluate, greedy, planner
from solitaire_widget.gym import SolitaireEnv
from solitaire_widget.search import breadth_first, moves_needed

NAMES = ["yukon", "russian-solitaire"]
SMALL = range(size(150, 800))
MOST_POSITIONS = size(500, 5000)


def in_one_pile(variant):
    """All 52 cards face up in t1, with a King at the bottom and another second."""
    rest = sorted(all_cards(Position.deal(variant, 1)).keys() - {"KS", "KH"})
    return Position.from_text(f"variant: {variant}\nt1: KS KH {' '.join(rest)}")


@pytest.mark.parametrize(
    ("fields", "reason"), [({"decks": 2}, "either of two cards"), ({"cells": 1}, "with cells")]
)
def test_groups_are_refused_where_they_make_no_sense(fields, reason):
    with pytest.raises(RulesError, match=reason):
        Rules(runs="any-group", **fields)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw", "this game has no stock"),
        ("AS:t2-f", "cards go to a foundation one at a time"),
        ("JD:t2-t6", "t2 has no face-up J♦"),
        ("7D:t2-t2", "already there"),
        ("7D:t2-t1", "in alternate colours"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Position.deal("yukon", 1).apply(move)


def test_the_rules_and_the_pictures_have_no_word_of_a_stock_or_of_cells():
    position, text = Position.deal("yukon", 1), VARIANTS["yukon"].describe()
    assert "bottom 0, 1, 2, 3, 4, 5 and 6 face down" in text
    assert "whether or not they are in order" in text
    for shown in text, repr(position), position.to_svg().replace("no stock", ""):
        assert "stock" not in shown
        assert "cell" not in shown


def test_a_two_waits_for_an_ace_that_could_move_onto_it():
    piles = {"foundations": "AS", "t1": "2S", "t2": "AH 9C"}
    for runs, history in ("any-group", []), ("alternate-colours", ["2S:t1-f"]):
        rules = VARIANTS["yukon"].replace(runs=runs, piles=[1, 2, 3], face_down="none")
        assert Game(arranged(rules, **piles), autoplay="safe").history == history


@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_verdicts_equal_brute_force(mode):
    verdicts = set()
    for seed in SMALL:
        position = tiny_with_groups(seed)
        if (truth := can_be_won_under(position, mode, MOST_POSITIONS)) is not None:
            result = solve(position, nodes=10**6, autoplay=mode)
            assert result.verdict == ("winnable" if truth else "lost"), position.to_text()
            verdicts.add(result.verdict)
            if truth:
                check_line(position, mode, result.moves)
    assert verdicts == {"winnable", "lost"}


def test_safe_play_never_loses_and_a_dead_end_is_one():
    dead_ends = 0
    for position in map(tiny_with_groups, SMALL):
        if (truth := can_be_won_under(position, "off", MOST_POSITIONS)) is not None:
            assert can_be_won_under(position, "safe", MOST_POSITIONS) in (truth, None), (
                position.to_text()
            )
        if (
            position.is_dead_end
            and (truth := makes_no_progress(position, MOST_POSITIONS)) is not None
        ):
            dead_ends += 1
            assert truth, position.to_text()
    assert dead_ends > 10


@pytest.mark.full
def test_moves_needed_is_still_a_lower_bound():
    positions = [tiny_with_groups(seed, most_cards=8) for seed in SMALL[:100]]
    lengths = [
        (moves_needed(p), len(breadth_first(p).moves)) for p in filter(can_be_won, positions)
    ]
    assert len(lengths) > 20
    assert all(bound <= length for bound, length in lengths)


@pytest.mark.parametrize(
    ("variant", "mode"), [("yukon", "off"), ("yukon", "all"), (NAMES[1], "safe")]
)
def test_following_hints_wins(variant, mode):
    deals = (Position.deal(variant, deal) for deal in range(1, 100))
    game = Game(next(p for p in deals if solve(p, nodes=50_000, autoplay=mode)), autoplay=mode)
    while hint := game.hint():
        assert not hint.is_guess
        game.play(hint.moves)
    assert Game.from_text(game.to_text()).status == "won"


@pytest.mark.full
def test_the_bots_finish_their_games_and_the_planner_wins_more():
    simple, planned = (
        evaluate(bot, "yukon", range(1, 7), progress=False) for bot in (greedy, planner)
    )
    assert (simple.won + simple.lost, planned.won + planned.lost) == (6, 6)
    assert planned.won > simple.won


@pytest.mark.parametrize("variant", NAMES)
def test_every_move_has_its_own_action(variant):
    env = SolitaireEnv(variant)
    for position in walk(Position.deal(variant, 2), random.Random(2), 60):
        env.reset(options={"position": position})
        moves = position.legal_moves()
        assert [env.move_of(env.action_of(move)) for move in moves] == moves
        assert env.action_masks().sum() == len(moves)


@pytest.mark.parametrize("variant", NAMES)
def test_the_kernel_has_room_for_every_card_in_any_pile(variant):
    start, rng = in_one_pile(variant), np.random.default_rng(0)
    modes = "sync", "vector_entry_point"
    both = [gymnasium.make_vec("Solitaire-v0", 7, mode, variant=variant) for mode in modes]
    steps = [envs.reset(seed=1, options={"position": start}) for envs in both]
    for _ in range(40):
        (single, *_, info), (compiled, *_, its_info) = steps
        assert np.array_equal(single["tableau"], compiled["tableau"])
        assert np.array_equal(info["action_mask"], its_info["action_mask"])
        actions = (info["action_mask"] * (1 + rng.random(info["action_mask"].shape))).argmax(axis=1)
        steps = [envs.step(actions) for envs in both]
    if result := solve(start, nodes=200_000):
        assert start.apply(result.moves).is_won


def test_a_click_sends_a_group_and_the_page_is_told_of_no_stock():
    table = Solitaire("yukon", deal=1)
    state = FakePage(table).ask("send", card="AS", **{"from": "t2"})
    assert [pile["kind"] for pile in state["piles"]] == ["foundations", *["tableau"] * 7]
    assert cards_in(state, "t2") == "JD"
    assert cards_in(state, "t6").endswith("2H AS QH TD 7D 8C")
