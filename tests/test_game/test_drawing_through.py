"""Whatever skips through the stock does what the same draws would do by hand."""

import copy
import random

import pytest
from fake_page import FakePage
from helpers import arranged, tiny_position
from sizes import size

from solitaire_widget import VARIANTS, Game, IllegalMoveError, Solitaire, analyse
from solitaire_widget._advice import coach

THIRD_PASS = VARIANTS["quizzie"].replace(draws=[3, 3, 2])
WASTE = "9H 8C 2C 7D 5S 6S"  # the 7 comes up in pass 3, unless the 2 has gone home


def by_hand(game, moves):
    """A copy, after one click for each move."""
    game = copy.copy(game)
    for move in moves:
        game.play(move)
    return game


def after_draws(count, variant="quizzie", deal=7, **options):
    game = Game(variant, deal, **options)
    for _ in range(count):
        game.play("draw" if game.position.stock else "redeal")
    return game


def under_way(count):
    """Games with automatic play, at some point of the stock."""
    rng = random.Random(6)
    for seed in range(count):
        variant = ["quizzie", "mini-quizzie", "klondike", "single-interchange", None][seed % 5]
        mode = "all" if seed % 3 else "safe"
        game = Game(*((variant, seed + 1) if variant else [tiny_position(seed)]), autoplay=mode)
        for _ in range(rng.randint(1, 35)):
            if moves := game.position.legal_moves():
                game.play(moves[-1] if rng.random() < 0.85 else rng.choice(moves))
        yield game


def test_aces_that_come_up_on_the_way_to_a_seen_card_go_home():
    game = after_draws(12)
    page, start, before = FakePage(Solitaire(game)), game.node, copy.copy(game)
    page.ask("drawTo", card="3S", index=game.position.waste.index("3S"), spendPass=True)
    draws = [move for move in game.node.moves if not move.card]
    assert sum(move.startswith("A") for move in game.node.moves) >= 3
    assert game.history == by_hand(before, draws).history
    assert game.position.waste[-1] == "3S"
    assert Game.from_text(game.to_text()).history == game.history
    assert game.undo() and game.node is start


def test_every_seen_card_is_reached_as_by_hand_or_is_shown_to_be_out_of_reach():
    reached = shifted = 0
    shifts = Game(arranged(THIRD_PASS, rest="t1", t1="KS", waste=WASTE, foundations="AC"))
    for start in shifts, *under_way(size(40, 400)):
        letters = FakePage(Solitaire(copy.copy(start), library=False)).state["seen"].lower()
        is_all_seen = start.position.pass_number > 1 or not start.position.stock
        for index, plain in enumerate(start.position.seen_cards()):
            game = copy.copy(start)
            try:
                got_there = game._state.draw_to(plain.card, True, index)
            except IllegalMoveError:
                assert letters[index] == "x"
                shifted += plain.moves is not None
                continue
            moves = game.history[len(start.history) :]
            assert game.history == by_hand(start, [m for m in moves if not m.card]).history
            is_there = game.position.waste[-1:] == (plain.card,) or f"{plain.card}:w-f" in moves
            assert letters[index] != "x" and (is_there if got_there else not is_all_seen)
            reached += got_there
    assert reached > 200 and shifted


def test_an_unseen_card_that_goes_home_can_stop_the_draws_before_a_pass_is_spent():
    harmless, shifting = (
        FakePage(Solitaire(arranged(THIRD_PASS, rest="t1", t1="KS", waste=WASTE, stock=unseen)))
        for unseen in ("9D", "AC")
    )
    assert harmless.state["seen"] == shifting.state["seen"]
    for page in harmless, shifting:
        page.ask("drawTo", card="7D", index=3, spendPass=True)
    assert (harmless.widget.position.waste[-1], harmless.notice) == ("7D", None)
    assert shifting.widget.game.history == ["draw", "AC:w-f"]
    assert "7♦ is out of reach" in shifting.notice


def test_best_moves_skip_no_automatic_move():
    skipping = 0
    for game in under_way(size(15, 150)):
        for option in analyse(game.position, samples=1, autoplay=game.autoplay):
            if not game._state.step.held:
                whole = by_hand(game, [option.moves])
                assert whole.history == by_hand(game, option.moves).history
                skipping += len(option.moves) > 2
    assert skipping


@pytest.mark.parametrize("kind", ["peeking", "fair", "guess"])
def test_hints_skip_no_automatic_move(kind, monkeypatch):
    if kind == "guess":
        monkeypatch.setattr(coach, "has_numba", lambda: False)
    skipping = 0
    for game in under_way(size(10, 60)):
        for _ in range(8):
            hint = game.hint(0.2) if kind == "peeking" else game.hint(peek=False)
            if not hint or hint.needs_autoplay_off:
                break
            expected = by_hand(game, hint.moves).history
            game.play(hint.moves)
            assert game.history == expected
            skipping += len(hint.moves) > 2
    assert skipping


def test_the_hint_to_draw_through_the_stock_sends_its_aces_home():
    table = Solitaire("single-interchange", 1, autoplay="safe")
    page, expected = FakePage(table), after_draws(27, "single-interchange", 1, autoplay="safe")
    page.ask("fairHint")
    page.wait_for("offer")
    page.ask("accept")
    assert any(move.source == "w" for move in expected.history)
    assert table.game.history == expected.history


def test_a_hint_that_needs_automatic_play_off_switches_it_off_at_the_table():
    table = Solitaire("mini-quizzie", 1)
    table.play(table.game.hint().moves)
    page, hint = FakePage(table), table.game.hint()
    page.ask("hint")
    assert page.wait_for("offer") == "Switch it off and play"
    assert "automatic play off" in page.notice and "With it on" not in page.notice
    page.ask("accept")
    assert (table.autoplay, table.game.node.moves) == ("off", hint.first_step)
