"""The solver, the advice and the bots in games with cells."""

import json
import random
from collections import Counter

import pytest
from brute_force import can_be_won_under, check_line
from fake_page import FakePage, cards_in
from helpers import FIXTURES, tiny_with_cells, walk, wins
from sizes import size

from solitaire_widget import (
    VARIANTS,
    Game,
    Position,
    Solitaire,
    analyse,
    difficulty,
    solve,
    win_chance,
)
from solitaire_widget.bots import evaluate, greedy, planner, random_bot, survey
from solitaire_widget.search import a_star, breadth_first, moves_needed

KNOWN = json.loads((FIXTURES / "freecell.json").read_text())
TWO_CELLS = VARIANTS["freecell"].replace(cells=2)


@pytest.mark.parametrize(
    ("name", "rules"), [("freecell, 2 cells", TWO_CELLS), ("bakers-game",) * 2]
)
def test_verdicts_agree_with_fc_solve_s(name, rules):
    for verdict, deals in KNOWN[name].items():
        for deal in deals:
            result = solve(start := Position.deal(rules, deal), nodes=10**8)
            assert result.verdict == verdict, deal
            assert verdict == "lost" or wins(start, result.moves)


@pytest.mark.parametrize("mode", ["off", "safe"])
def test_deal_11982_is_lost_and_its_neighbours_are_not(mode):
    found = survey("freecell", range(11975, 11990), nodes=10**8, autoplay=mode, progress=False)
    assert [deal for deal, verdict in found.verdicts.items() if verdict != "winnable"] == [11982]
    assert found.verdicts[11982] == "lost"


@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_verdicts_agree_with_an_unpruned_search(mode):
    verdicts = Counter()
    for seed in range(size(150, 1500)):
        position = tiny_with_cells(seed)
        result = solve(position, nodes=10**8, autoplay=mode)
        if result.verdict == "winnable":
            check_line(position, mode, result.moves)
        else:
            assert (result.verdict, can_be_won_under(position, mode)) == ("lost", False), seed
        verdicts[result.verdict] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) > verdicts.total() / 20


@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_the_shortcuts_for_one_deck_built_in_suit_lose_no_win(mode):
    losses = 0
    for seed in range(size(100, 1000)):
        rng = random.Random(seed)
        rules = VARIANTS["seahaven-towers"].replace(
            suits=2,
            ranks=7,
            piles=[4, 4, 5],
            cells=rng.randint(1, 3),
            filled_cells=1,
            empty=rng.choice(["king", "anything", "nothing"]),
            runs=rng.choice(["same-suit", "any-suit", "single-cards"]),
        )
        if not solve(position := Position.deal(rules, seed + 1), nodes=10**8, autoplay=mode):
            losses += 1
            assert not can_be_won_under(position, mode), seed
    assert losses > 20


def test_budgets_hold():
    lost = Position.deal("freecell", 11982)
    result = solve(lost, nodes=5000)
    assert (result.verdict, result.nodes <= 5000) == ("unknown", True)
    assert (
        solve(lost, seconds=0).verdict
        == solve(lost, nodes=10**8, memory_mb=16).verdict
        == "unknown"
    )


@pytest.mark.parametrize("variant", ["freecell", "bakers-game"])
@pytest.mark.parametrize("peek", [True, False])
def test_following_hints_wins(variant, peek):
    game, texts = Game(variant, 2), []
    while hint := game.hint(peek=peek):
        texts.append(hint.text)
        game.play(hint.moves)
    assert game.status == "won"
    assert any(" to a cell. It " in text for text in texts)
    assert not any(word in " ".join(texts) for word in (" c ", " c.", "hidden", "guess"))


def test_advice_has_words_for_any_position_with_cells():
    for seed in range(size(25, 300)):
        game = Game(tiny_with_cells(seed, 16), autoplay=["off", "safe", "all"][seed % 3])
        for option in analyse(game.position, samples=2, autoplay=game.autoplay):
            assert " c " not in f"{option.text} {option.reason} "
        for peek in True, False:
            if hint := game.hint(peek=peek):
                game.play(hint.moves)
        assert game.review(samples=2, progress=False).summary


def test_chances_and_best_moves_are_proofs():
    for deal in range(1, 8):
        position = Position.deal("mini-freecell", deal)
        assert win_chance(position, samples=1) == can_be_won_under(position, "off")
        for option in analyse(position, samples=1):
            assert option.chance == can_be_won_under(position.apply(option.moves[0]), "off")


def test_a_review_names_the_losing_move():
    game = Game("freecell", 1)
    rng = random.Random(1)
    while solve(game.position, nodes=10**8).verdict == "winnable":
        game.play(rng.choice(game.position.legal_moves()))
    assert [mistake.node for mistake in game.review(progress=False).mistakes] == [game.node]


def test_the_bots_play():
    reports = [
        evaluate(bot, "mini-freecell", range(1, 21), progress=False)
        for bot in (random_bot, greedy, planner)
    ]
    assert [report.crashed for report in reports] == [0, 0, 0]
    assert reports[1].won > 0
    assert reports[2].won == survey("mini-freecell", range(1, 21), progress=False).won
    for seed in range(size(10, 100)):
        rules = tiny_with_cells(seed, 16).rules
        assert not any(
            evaluate(bot, rules, [1], progress=False).crashed for bot in (greedy, planner)
        )


@pytest.mark.full
def test_deals_are_rated_in_rough_thirds():
    ratings = Counter(difficulty("freecell", deal) for deal in range(1, 151))
    assert min(ratings.values()) >= 35 and len(ratings) == 3


def test_a_star_finds_the_shortest_win():
    for deal in range(1, size(4, 12)):
        *_, position = walk(Position.deal("mini-freecell", deal), random.Random(deal), 2)
        blind, guided = breadth_first(position), a_star(position, moves_needed)
        assert (guided.verdict, len(guided.moves)) == (blind.verdict, len(blind.moves))


def test_a_click_prefers_a_pile_to_a_cell_and_the_rules_panel_sets_the_cells():
    table = Solitaire("freecell", deal=1)
    page = FakePage(table)
    page.ask("send", card="6S", **{"from": "t1"})
    assert (table.game.history, cards_in(page.state, "c")) == (["6S:t1-c"], "6S - - -")
    page.ask("send", card="8C", **{"from": "t7"})
    page.ask("send", card="TC", **{"from": "t8"})
    assert table.game.history[-1] == "TC:t8-t7"
    choices = {"draws": [1], "unlimited": False, "fromFoundation": False}
    page.ask("rules", cells=2, **choices)
    assert table.position == Position.deal(TWO_CELLS, 1)
    page.ask("rules", cells=0, **choices)
    assert (table.game.rules.cells, table.position.tableau) == (
        0,
        Position.deal(TWO_CELLS, 1).tableau,
    )
    page.ask("rules", cells=4, **choices)
    assert page.state["rules"]["variant"] == "freecell"
