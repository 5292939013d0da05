"""Hints, Best moves, the review and difficulty, as the page asks for them."""

import subprocess
import threading

import pytest
from fake_page import FakePage
from helpers import arranged

from solitaire_widget import (
    Game,
    Library,
    Rules,
    Solitaire,
    SolitaireError,
    TreeExplorer,
    difficulty,
    solve,
)
from solitaire_widget._advice import step_trial
from solitaire_widget._advice.coach import coach_of
from solitaire_widget._solver import loading
from solitaire_widget._solver import loading as precompiling
from solitaire_widget._widgets.table import controller
from solitaire_widget.search import PUZZLES

TRAP = PUZZLES["greedy-trap"].position


def test_the_panel_ranks_plays_and_follows_the_game():
    table = Solitaire(TRAP)
    page = FakePage(table)
    page.ask("analyse", on=True)
    first = page.wait_for("analysis", lambda analysis: analysis["done"])
    assert [option["chance"] for option in first["options"]] == [1, 0]
    best = first["options"][0]["text"]
    page.ask("choose", node=first["node"], text=best)
    assert table.game.history == ["2S:t2-t1"]
    assert page.wait_for("analysis", lambda analysis: analysis["done"])["node"] != first["node"]
    assert "out of date" in page.ask("choose", node=first["node"], text=best)["notice"]["text"]


def buried_ace():
    rules = Rules(ranks=6, suits=1, piles=[1], empty="nothing", draws=[1, 1])
    game = Game(arranged(rules, pass_number=2, stock="2S AS 3S 4S 5S 6S"))
    game.play(["draw"] * 5)
    return game


def reviewed(page):
    return page.wait_for("review", lambda review: review["progress"] == 1)


def mistake_in(table):
    page = FakePage(table)
    page.ask("review", on=True)
    (mistake,) = reviewed(page)["findings"]
    return page, mistake


def test_the_better_move_is_another_line_and_back_returns_to_where_the_player_stood():
    table = Solitaire(buried_ace())
    table.undo()
    stood, (page, mistake) = table.game.node, mistake_in(table)
    assert "A♠" not in mistake["text"]
    state = page.ask("better", node=mistake["node"])
    assert (state["forks"], table.game.history) == ([2], ["draw", "draw", "AS:w-f"])
    assert (state["review"]["covers"], state["review"]["points"][-1][0]) == ("other", 2)
    assert "A♠" in state["review"]["findings"][0]["text"]
    state = page.ask("backToMyLine")
    assert (table.game.node, state["steps"], state["review"]["covers"]) == (stood, 5, "all")
    table.play("draw draw")
    assert page.state["review"]["covers"] == "start"
    assert page.ask("new")["review"] is None
    assert "out of date" in page.ask("backToMyLine")["notice"]["text"]


def test_try_again_judges_each_try_without_giving_the_answer_away():
    table = Solitaire(TRAP)
    table.play("3S:t1-f")
    page, mistake = mistake_in(table)
    assert "Find a better move" in page.ask("tryAgain", node=mistake["node"])["notice"]["text"]
    assert table.position == TRAP
    for move in "3S:t1-f", "2S:t2-t1", "3S:t1-f", "2S:t2-t1":
        page.ask("move", move=move)
        verdict = page.wait_for("notice")["text"]
        assert ("try once more" in verdict) == (solve(table.position).verdict == "lost")
        assert move == "2S:t2-t1" or "2♠" not in verdict
        page.ask("undo")


def advice(table, op):
    page = FakePage(table)
    page.ask(op)
    page.wait_for("thinking", lambda thinking: not thinking)
    return page


def test_a_hint_gives_its_reason_and_a_second_choice():
    assert Game(TRAP).hint().reason == "empties t1 in four moves, then wins the game"
    text = advice(Solitaire(PUZZLES["transposition"].position), "hint").notice
    assert "empties t1. Second choice: move A♥" in text
    assert "Second choice" not in advice(Solitaire(TRAP), "hint").notice


def test_a_hint_in_a_lost_game_leads_to_the_review():
    page = advice(Solitaire(buried_ace()), "hint")
    assert page.state["offer"] == "Where did I go wrong?"
    page.ask("accept")
    assert reviewed(page)["summary"]


@pytest.mark.parametrize("op", ["better", "tryAgain"])
def test_studying_a_pasted_game_is_not_playing_it(op):
    page = FakePage(table := Solitaire())
    page.ask("load", text=buried_ace().to_text())
    page, mistake = mistake_in(table)
    page.ask(op, node=mistake["node"])
    if op == "tryAgain":
        page.ask("move", move="w-f")
        page.wait_for("notice", lambda notice: notice and "That works" in notice["text"])
    assert table.game.history[-1] == "AS:w-f"
    assert Library().statistics() == []
    page.ask("move", move="w-f")
    assert Library().statistics()[0]["played"] == 1


def is_helped(table):
    return table.game._state.progress.helped


def test_best_moves_are_help_only_for_a_game_that_they_are_shown_for():
    page = FakePage(table := Solitaire(TRAP))
    page.ask("analyse", on=True)
    assert is_helped(table)
    page.ask("visible", on=False)
    table.new_game("mini-quizzie", 1)
    assert page.state["analysis"]["options"] == [] and not is_helped(table)
    page.ask("visible", on=True)
    assert page.wait_for("analysis", lambda analysis: analysis["done"]) and is_helped(table)


def test_an_explorer_that_shows_hidden_cards_moves_helps_each_game_that_it_is_seen_with():
    table = Solitaire("klondike", 1)
    tree = FakePage(TreeExplorer(table))
    helped = [is_helped(table)]
    for op, on in ("peek", True), ("visible", False), ("visible", True), ("peek", False):
        tree.ask(op, on=on)
        table.new_game()
        helped.append(is_helped(table))
    assert helped == [False, True, False, True, False]


def test_the_badge_learns_from_a_hint(monkeypatch):
    table = Solitaire("quizzie", deal=7)
    with monkeypatch.context() as patch:
        patch.setattr(coach_of(table.game._state).solutions, "verdict", lambda *_: "unknown")
        table.show_verdict = True
        FakePage(table).wait_for("badge", lambda badge: badge == "unknown")
    assert advice(table, "hint").state["badge"] == "winnable"


def test_best_moves_learn_from_a_hint(monkeypatch):
    page = FakePage(table := Solitaire(TRAP))
    with monkeypatch.context() as patch:
        patch.setattr(coach_of(table.game._state).solutions, "verdict", lambda *_, **__: "unknown")
        patch.setattr(step_trial, "verdict_on_a_long_look", lambda now: "unknown")
        page.ask("analyse", on=True)
        assert (
            page.wait_for("analysis", lambda panel: panel["done"])["options"][0]["chance"] is None
        )
    page.ask("hint")
    assert page.wait_for("analysis", lambda p: p["options"] and p["options"][0]["chance"] == 1)


def test_all_the_advice_says_so_if_only_switching_automatic_play_off_would_win():
    game = Game("mini-quizzie", 42, autoplay="off")
    while game.position.stock:
        game.play("draw")
    game.autoplay = "all"
    game.undo()
    page = FakePage(table := Solitaire(game, show_verdict=True))
    assert page.wait_for("badge", lambda badge: badge != "checking") == "by hand"
    page.ask("analyse", on=True)
    panel = page.wait_for("analysis", lambda analysis: analysis["done"])
    assert panel["options"] == [] and "only with automatic play off" in panel["caveat"]
    assert "needs automatic play off" in advice(table, "showWin").notice
    page = advice(table, "fairHint")
    assert (page.notice, page.state["offer"]) == (panel["caveat"], "Switch it off")
    page.ask("accept")
    page.wait_for("offer", lambda offer: offer == "Play it")
    assert (table.autoplay, page.wait_for("badge", lambda b: b != "checking")) == (
        "off",
        "winnable",
    )


def test_a_hint_on_show_follows_best_moves_to_a_clearly_better_step(monkeypatch):
    def result(now):
        return float(now.position.waste == ())

    monkeypatch.setattr(step_trial, "result_of_a_game", result)
    page = advice(Solitaire("klondike", 1), "fairHint")
    assert page.notice.startswith("Draw through the stock")
    page.ask("analyse", on=True)
    page.wait_for("notice", lambda notice: notice and notice["text"].startswith("Move"))
    assert page.state["analysis"]["options"][0]["text"].split()[0] in page.notice


def test_random_deals_have_the_difficulty_asked_for_and_it_is_remembered():
    table = Solitaire("mini-quizzie", difficulty="hard")
    assert difficulty("mini-quizzie", table.deal) == "hard"
    assert solve(table.position, autoplay="all").verdict == "winnable"
    page = FakePage(table)
    page.ask("deals", kind="easy")
    page.ask("new")
    page.wait_for("hasEarlier")
    assert difficulty("mini-quizzie", table.deal) == "easy"
    Library().games()
    assert Solitaire.resume("mini-quizzie").difficulty == "easy"
    with pytest.raises(SolitaireError, match="Did you mean 'hard'"):
        table.difficulty = "hrad"


@pytest.mark.parametrize("in_a_notebook", [True, False])
def test_only_a_table_that_someone_sees_compiles_in_advance(in_a_notebook, monkeypatch):
    started = []
    monkeypatch.setattr(controller, "is_in_a_notebook", lambda: in_a_notebook)
    # An earlier test's table may still load a kernel in the background.
    never_loaded = type("NeverLoaded", (dict,), {"__contains__": lambda *_: False})
    monkeypatch.setattr(loading, "_kernels", never_loaded(loading._kernels))
    monkeypatch.setattr(precompiling, "_compilers", {})
    monkeypatch.setattr(precompiling, "_looks_cached", lambda entry: False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: started.append(command) or 1)
    page = FakePage(table := Solitaire())
    assert started == []
    for _ in range(2):
        page.ask("visible", on=True)
    assert len(started) == in_a_notebook
    for variant in "klondike", "freecell", "bakers-game":
        table.variant = variant
    assert [command[-1] for command in started] == ["entry", "plain_entry"] * in_a_notebook


@pytest.mark.parametrize(("op", "module"), [("review", "review"), ("analyse", "analysis")])
def test_advice_that_waits_for_the_compiler_says_so(op, module, monkeypatch):
    compiled, table = threading.Event(), "solitaire_widget._widgets.table"
    monkeypatch.setattr(f"{table}.hints.is_compiling", lambda: not compiled.is_set())
    monkeypatch.setattr(f"{table}.{module}.load_kernel", lambda *_: compiled.wait())
    page = FakePage(Solitaire("mini-freecell", deal=1))
    try:
        page.ask(op, on=True)
        assert page.wait_for("thinking").startswith("Compiling")
    finally:
        compiled.set()
