"""What a game needs, checked for every named variant, so that a new one is covered by its name.

Three more tests run over all the variants: tests/browser/test_every_variant.py at the table,
test_advice/test_coach.py for the advice, and test_gym/ for the environments.
"""

import pickle
import random
from contextlib import suppress

import pytest
from fake_page import FakePage
from helpers import walk

from solitaire_widget import (
    VARIANTS,
    Game,
    IllegalMoveError,
    Library,
    Position,
    Solitaire,
    SolitaireError,
    difficulty,
    formats,
    search,
    solve,
)
from solitaire_widget.bots import evaluate, greedy, random_bot

pytestmark = pytest.mark.parametrize("variant", VARIANTS)


def positions(variant, moves=40):
    return list(walk(Position.deal(variant, 7), random.Random(7), moves))


def winnable(variant):
    if variant == "interchange":  # of which hardly a deal can be won
        variant = VARIANTS[variant].replace(draws=[1] * 10, empty="anything")
    games = (Game(variant, deal, autoplay="off") for deal in range(1, 100))
    return next(game for game in games if solve(game, nodes=300_000))


def test_a_move_is_listed_or_refused_with_a_reason(variant):
    for position in positions(variant)[::13]:
        piles = {f"t{n}": pile for n, pile in enumerate(position.tableau, 1)}
        sources = piles | {"w": position.waste[-1:], "c": position.cells}
        moves = [f"{c}:{a}-{b}" for a in sources for c in sources[a] for b in [*sources, "f"]]
        legal = set(position.legal_moves())
        for move in "draw", "redeal", *moves:
            try:
                assert position.parse_move(move) in legal
            except IllegalMoveError as refusal:
                assert move not in legal and len(str(refusal).split()) > 3


def test_positions_are_read_back_from_every_format(variant):
    for position in positions(variant)[::5]:
        assert Position.from_text(position.to_text()) == position
        assert pickle.loads(pickle.dumps(position)) == position
        assert position.to_svg(arrows=position.legal_moves()).count("<text") > 5
        if position.pass_number == 1:
            assert formats.read_solvitaire(formats.write_solvitaire(position), variant) == position
        cards = {"Talon": position.stock, "Freecells": position.cells}
        cards["Foundations"] = [pile[-1] for pile in position.foundations if pile]
        if position.pass_number == 1 and not position.waste:
            header = [f"{key}: {' '.join(cards[key])}" for key in cards]
            piles = [f": {repr(pile)[1:-1]}" for pile in position.tableau]
            assert formats.read_pysol("\n".join(header + piles), variant) == position


def test_a_game_is_kept_and_reopened(variant):
    page = FakePage(table := Solitaire(variant, deal=7))
    for _ in range(12):
        if move := greedy(table.position.view()):
            assert not page.ask("move", move=move)["notice"]
    page.save()
    for again in Game.from_text(table.game.to_text()), Library().games()[0].open():
        assert (again.rules, again.history) == (VARIANTS[variant], table.game.history)
    assert "solitaire" in table.game.to_html()


def test_the_searches_run(variant):
    position = positions(variant, 2)[1]
    for skip_draws in False, True:
        assert search.depth_first(position, nodes=60, skip_draws=skip_draws).nodes
    assert search.a_star(position, search.moves_needed, nodes=60).nodes
    for view in Position.deal(variant, 7).view(), position.view():
        assert set(search.mcts(view, iterations=8).moves[:1]) <= set(view.legal_moves())


def test_bots_finish_their_games(variant):
    for bot in random_bot, greedy:
        report = evaluate(bot, variant, [1], n_jobs=1, progress=False)
        assert report.crashed == 0
    assert report.won + report.lost == 1


@pytest.mark.full
def test_hints_lead_to_a_win_that_finish_completes(variant):
    game = winnable(variant)
    while game.status != "won":
        assert not game.position.is_dead_end and game.status == "playing"
        with suppress(SolitaireError):
            game.finish()
            break
        game.play(game.hint(seconds=20).moves)
    assert game.status == "won" and game.history[-1].target == "f"


@pytest.mark.full
def test_deals_differ_in_difficulty(variant):
    assert len({difficulty(variant, deal) for deal in range(1, 16)}) > 1
