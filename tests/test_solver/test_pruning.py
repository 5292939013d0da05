"""Ways of proving a loss, each alone against brute force."""

import random
from collections import Counter

import pytest
from brute_force import ended, freeing_search, small_klondike
from helpers import can_be_won, walk, wins

from solitaire_widget import VARIANTS, Position, Rules, solve
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver import memory_layout as layout
from solitaire_widget._solver.encoding import encode
from solitaire_widget._solver.freeing_order import follow, is_like_klondike
from solitaire_widget._solver.kernel_searches import Exhaustive
from solitaire_widget._solver.winning_lines import winning_line


def followed(position, order):
    steps = follow(position, order)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def test_the_freeing_search_never_loses_a_winnable_game():
    counts = Counter()
    for seed in range(400):
        position = small_klondike(seed, most_cards=16)
        search = freeing_search(position)
        if search.status == layout.EXHAUSTED:
            assert not can_be_won(position), position.to_text()
            counts["lost"] += 1
        elif (log := followed(position, search.order())) is not None:
            assert wins(position, winning_line(position, log))
            counts["won"] += 1
    assert min(counts["lost"], counts["won"]) > 50
    assert counts.total() > 380


@pytest.mark.parametrize(
    "change",
    [
        {"decks": 2},
        {"empty": "anything"},
        {"runs": "single-cards"},
        {"from_foundation": False},
        {"unlimited_passes": False},
        {"face_down": "none"},
        {"piles": [3] * 7},  # too long a talon for the key
        {"piles": [3] * 10},  # too many ways to unpile
    ],
)
def test_the_freeing_search_keeps_to_games_that_its_argument_covers(change):
    assert is_like_klondike(Position.deal("klondike", 1))
    assert not is_like_klondike(Position.deal(VARIANTS["klondike"].replace(**change), 1))


def test_stopping_at_a_safe_card_changes_no_verdict():
    counts = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        build = rng.choice(["same-suit", "alternate-colours", "any-suit"])
        decks, suits, ranks = rng.choice([(1, 4, 3), (1, 2, 6), (2, 2, 3), (2, 1, 6)])
        rules = Rules(
            decks=decks,
            suits=suits,
            ranks=ranks,
            piles=[2, 2],
            build=build if suits > 1 else "same-suit",
            runs=build if suits > 1 else "same-suit",
            empty=rng.choice(["king", "nothing"]),
            draws=rng.choice([[1], [2], [3, 1], [3, 2]]),
        )
        *_, position = walk(Position.deal(rules, seed + 1), rng, rng.choice([0, 4]))
        search = ended(Exhaustive(encode(Situation(position), {}), 10**7))
        assert (search.status == layout.WON) == can_be_won(position), position.to_text()
        if search.status == layout.WON:
            assert wins(position, winning_line(position, search.log()))
        counts[search.status] += 1
    assert min(counts[layout.WON], counts[layout.EXHAUSTED]) > 50


@pytest.mark.parametrize(
    ("variant", "deal", "nodes"),
    [("interchange", 1_000_043, 500_000), ("klondike", 1_000_105, 1_500_000)],
)
def test_a_hard_loss_is_proved_in_few_nodes(variant, deal, nodes):
    assert solve(Position.deal(variant, deal), nodes=nodes).verdict == "lost"


def test_a_long_stock_is_played_in_few_passes():
    deals = (Position.deal("quadruple-interchange", deal) for deal in range(1, 16))
    lengths = sorted(len(solve(position, nodes=10**6).moves) for position in deals)
    assert lengths[0] > 0
    assert lengths[7] <= 700
