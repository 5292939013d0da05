"""Rows, whole suits, filled cells and the rarer builds, against searches of every move."""

import random
from collections import Counter
from itertools import count, islice

import pytest
from brute_force import can_be_won_under, check_line, ended
from helpers import makes_no_progress, tiny_of_any_kind, tiny_with_groups, walk
from sizes import size

from solitaire_widget import VARIANTS, Position, solve
from solitaire_widget._engine.routine import routine_win
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner.sampled_choice import opening_of
from solitaire_widget._solver.loosening import Loosening, is_like_yukon
from solitaire_widget._solver.memory_layout import EXHAUSTED
from solitaire_widget._solver.narrow_search import blind_rows
from solitaire_widget.search import breadth_first, moves_needed

SEEDS = range(size(120, 1000))
MOST_POSITIONS = size(500, 3000)


@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_verdicts_equal_brute_force(mode):
    verdicts = Counter()
    for position in map(tiny_of_any_kind, SEEDS):
        result = solve(position, nodes=10**7, autoplay=mode, memory_mb=64)
        if result:
            check_line(position, mode, result.moves)
        elif (truth := can_be_won_under(position, mode, MOST_POSITIONS)) is not None:
            assert (result.verdict, truth) == ("lost", False), position.to_text()
        verdicts[result.verdict] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) > len(SEEDS) / 8


def test_safe_play_never_loses_and_a_dead_end_is_one():
    dead_ends = 0
    for position in map(tiny_of_any_kind, SEEDS):
        if can_be_won_under(position, "safe", MOST_POSITIONS) is False:
            assert not can_be_won_under(position, "off", MOST_POSITIONS), position.to_text()
        if position.is_dead_end:
            dead_ends += 1
            assert makes_no_progress(position, MOST_POSITIONS) is not False, position.to_text()
        if finish := routine_win(position):
            assert position.apply(finish).is_won
    assert dead_ends > 3


@pytest.mark.full
def test_moves_needed_is_a_lower_bound():
    positions = (tiny_of_any_kind(seed, most_cards=8) for seed in range(200))
    found = ((p, breadth_first(p, nodes=3000)) for p in positions)
    lengths = [(moves_needed(p), len(result.moves)) for p, result in found if result.moves]
    assert len(lengths) > 30
    assert all(bound <= length for bound, length in lengths)


def test_the_easier_game_is_lost_only_where_the_real_one_is():
    proofs = 0
    games = filter(is_like_yukon, (tiny_with_groups(seed, 16) for seed in count()))
    for position in islice(games, size(100, 1000)):
        if ended(Loosening(position, 10**6)).status == EXHAUSTED:
            proofs += 1
            assert not can_be_won_under(position, "off", MOST_POSITIONS), position.to_text()
    assert proofs > 20


def test_the_easier_game_is_won_all_along_a_win_of_yukon():
    for deal in range(1, size(3, 20)):
        line = solve(position := Position.deal("yukon", deal), nodes=10**6).moves
        for move in line[:-1]:
            position = position.apply(move)
            if position.cards_home > 8:
                assert ended(Loosening(position, 10**7)).status != EXHAUSTED


@pytest.mark.parametrize("variant", ["spider", "spider-one-suit"])
def test_the_blind_beam_s_line_is_the_same_whatever_is_hidden(variant):
    rng = random.Random(1)
    for position in list(walk(Position.deal(variant, 1), rng, 60))[::6]:
        guesses = [Situation(position.view().sample(rng)) for _ in range(3)]
        openings = [opening_of(now, blind_rows(now, 8, stages=1).log()) for now in guesses]
        assert len({tuple(opening.moves) if opening else () for opening in openings}) == 1


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name.startswith("spider")])
def test_spider_is_won(variant):
    position = Position.deal(variant, 1)
    result = solve(position, nodes=10**8, autoplay="all")
    check_line(position, "all", result.moves)
