"""Hints and the rest of the solver's advice, in cells and at the table."""

import time

import pytest
from fake_page import FakePage
from helpers import arranged, can_be_won, tiny_position

from solitaire_widget import Game, Rules, Solitaire, solve
from solitaire_widget._advice import coach
from solitaire_widget._front import deals as winnable_deals


def follow_hints(game, click_by_click=False):
    hints = []
    while hint := game.hint(seconds=20):
        hints.append(hint)
        assert len(hints) < 3000
        game.play(hint.moves[:1] if click_by_click else hint.moves)
    return hints


@pytest.mark.parametrize("click_by_click", [False, True])
@pytest.mark.parametrize("mode", ["off", "safe", "all"])
@pytest.mark.parametrize(
    ("variant", "deal"), [("quizzie", 7), ("quadruple-interchange", 97), ("klondike", 3)]
)
def test_following_hints_wins(variant, deal, mode, click_by_click):
    game = Game(variant, deal, autoplay=mode)
    hints = follow_hints(game, click_by_click)
    assert game.status == "won"
    assert hints[0].used_hidden_cards
    assert "hidden cards" in hints[0].text
    assert not any(hint.is_guess or hint.needs_autoplay_off for hint in hints)


@pytest.mark.full
def test_hints_win_every_small_winnable_game_and_say_when_automatic_play_is_in_the_way():
    warned = 0
    for seed in range(1200):
        game = Game(tiny_position(seed), autoplay=["all", "all", "safe"][seed % 3])
        winnable = can_be_won(game.position)
        hints = follow_hints(game)
        assert (game.status == "won") == winnable, game.to_text()
        if hints and hints[0].needs_autoplay_off:
            assert game.autoplay == "all"
            assert "automatic play off" in hints[0].text
            warned += 1
    assert warned


def test_hints_win_while_an_automatic_move_is_still_due():
    game = Game("quizzie", deal=7, autoplay="off")
    game.autoplay = "all"
    game.undo()
    assert follow_hints(game)[0].moves == ["AC:t5-f"]
    assert game.status == "won"


def test_drawing_to_a_card_is_one_hint():
    rules = Rules(ranks=3, suits=1, piles=[1], empty="nothing", unlimited_passes=True)
    hint = Game(arranged(rules, stock="3S 2S AS")).hint()
    assert hint.moves == ["draw", "draw", "draw", "AS:w-f"]
    assert hint.text.startswith("Draw until A♠ (3 draws), then play it to a foundation.")


def test_guesses_say_so_and_never_loop():
    game = Game("forty-thieves", deal=1)
    visited = {game.position}
    while len(visited) < 150 and (hint := game.hint(seconds=0)):
        assert hint.is_guess == ("guess" in hint.text)
        game.play(hint.moves)
        assert game.position not in visited
        visited.add(game.position)
    assert len(visited) > 30
    assert Game("forty-thieves", deal=1).hint(seconds=0).is_guess


def test_guesses_do_not_wander(monkeypatch):
    monkeypatch.setattr(coach, "has_numba", lambda: False)
    games = [Game("klondike", deal) for deal in range(1, 9)]
    for game in games:
        follow_hints(game)
    assert games[2].status == "won"
    assert max(len(game.history) for game in games) < 150


def spoiled_game():
    """Drawing past the Ace buries it for good."""
    rules = Rules(ranks=6, suits=1, piles=[1], empty="nothing")
    game = Game(arranged(rules, stock="2S AS 3S 4S 5S 6S"))
    game.play(["draw"] * 5)
    return game


def test_last_winnable():
    game = spoiled_game()
    found = game.last_winnable()
    assert (found.undos, found.mistake, found.proven) == (3, ["draw"], True)
    assert game.hint() is None
    assert Game("trigon", deal=2).last_winnable() is None
    assert Game("trigon", deal=1).last_winnable().undos == 0


def answer(page, op, **arguments):
    state, deadline = page.ask(op, **arguments), time.monotonic() + 90
    while state["thinking"] or state["badge"] == "checking":
        assert time.monotonic() < deadline
        time.sleep(0.005)
        state = page.state
    return state


def test_the_table_offers_a_review_of_a_lost_game():
    page = FakePage(Solitaire(spoiled_game(), show_verdict=True))
    state = answer(page, "hint")
    assert (state["badge"], state["offer"]) == ("lost", "Where did I go wrong?")
    page.ask("accept")
    review = page.wait_for("review", lambda review: review["summary"])
    assert review["summary"].startswith("The game was lost at step 3, draw")


def test_a_move_cancels_advice_and_the_badge_is_never_stale():
    table = Solitaire(spoiled_game(), show_verdict=True)
    page, states = FakePage(table), []
    table.observe(lambda change: states.append(change.new), "_state")
    for step in [0, 5, 2, 3, 1, 4] * 5:
        page.write(
            [{"n": page.sent + 1, "op": "hint"}, {"n": page.sent + 2, "op": "seek", "step": step}]
        )
        page.sent += 2
    assert answer(page, "ping")["offer"] is None
    for state in states:
        assert state["badge"] in ("checking", "winnable" if state["step"] <= 2 else "lost")
    assert page.ask("accept")["notice"]["text"] == "that advice is out of date"


def test_winnable_deals_only(monkeypatch):
    table = Solitaire("trigon", winnable_only=True)
    page, deals = FakePage(table), set()
    for _ in range(5):
        assert solve(table.position).verdict == "winnable"
        deals.add(table.deal)
        answer(page, "new")
    assert len(deals) == 5
    monkeypatch.setattr(winnable_deals, "SECONDS_IN_ALL", 0)
    game = table.game
    assert "no winnable deal" in answer(page, "new")["notice"]["text"]
    assert table.game is game
