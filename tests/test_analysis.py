"""Dead ends, ranked steps and the review, in cells and at the table."""

import pickle
import random

import pytest
from fake_page import FakePage
from helpers import arranged, makes_no_progress, tiny_position, walk

from solitaire_widget import Game, Move, Position, Rules, Solitaire, SolitaireError, analyse
from solitaire_widget._game.hints import brief_instruction, shortened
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


def test_shares_are_the_true_chances_and_use_no_hidden_card():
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
    assert "overstates" in repr(options)
    assert options.to_pandas().share.tolist() == [option.share for option in options]


def test_with_nothing_hidden_a_share_is_certain_and_equal_steps_show_as_equal():
    best, worst = analyse(TRAP)
    assert (best.moves, best.interval, worst.interval) == (["2S:t2-t1"], (1, 1), (0, 0))
    equal = analyse(PUZZLES["transposition"].position)
    assert [option.rank for option in equal] == [1, 1]
    assert repr(equal).count("=1") == 2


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
    [({"position": Game()}, "not a Game"), ({"position": TRAP, "samples": 0}, "samples must be")],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SolitaireError, match=message):
        analyse(**arguments)


def buried_ace():
    rules = Rules(ranks=6, suits=1, piles=[1], empty="nothing", draws=[1, 1])
    game = Game(arranged(rules, pass_number=2, stock="2S AS 3S 4S 5S 6S"))
    game.play(["draw"] * 5)
    return game


def test_a_review_finds_the_mistake():
    game = buried_ace()
    review = game.review(seconds=60, progress=False)
    (mistake,) = review.mistakes
    assert (mistake.moves, mistake.node.parent.position.waste[-1]) == (["draw"], "AS")
    assert (mistake.better, review.bad_luck) == (["AS:w-f"], [])
    assert list(review.shares.values()) == [1, 1, 1, 0, 0, 0]
    assert "<svg" in review._repr_html_()


@pytest.mark.parametrize(("move", "mistakes", "unlucky"), [("2S:t2-f", 0, 1), ("2S:t1-f", 1, 0)])
def test_a_review_tells_a_mistake_from_bad_luck(move, mistakes, unlucky):
    rules = GAMBLE.rules
    piles = {"t1": "<AS> 2S", "t2": "<2H> <2H> 2S", "foundations": "AS AH AH"}
    if mistakes:
        piles |= {"t1": "<2H> 2S", "t2": "<AS> <2H> 2S"}
    game = Game(arranged(rules, **piles))
    game.play([move] if mistakes else [move, "2H:t2-f"])
    review = game.review(seconds=60, progress=False)
    assert (len(review.mistakes), bool(review.bad_luck)) == (mistakes, unlucky)


def test_a_review_finds_bad_luck_that_only_lowers_the_share():
    game = Game(arranged(GAMBLE.rules, t1="<AS> 2S", t2="<2H> <2H> 2S", foundations="AS AH AH"))
    game.play("2S:t2-f")  # wins two in three, and with this card turned, one in two
    review = game.review(seconds=60, progress=False)
    assert (review.mistakes, [step.node for step in review.bad_luck]) == ([], [game.node])


def test_a_review_finds_a_mistake_that_luck_made_good():
    game = Game(arranged(GAMBLE.rules, t1="<AS> 2S", t2="<2H> <2H> 2S", foundations="AS AH AH"))
    game.play("2S:t1-f")
    review = game.review(seconds=60, progress=False)
    assert review.shares[game.node] == 1
    assert [mistake.better for mistake in review.mistakes] == [["2S:t2-f"]]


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


def test_the_panel_ranks_plays_and_follows_the_game():
    table = Solitaire(TRAP)
    page = FakePage(table)
    page.ask("analyse", on=True)
    first = page.wait_for("analysis", lambda analysis: analysis["done"])
    assert [option["share"] for option in first["options"]] == [1, 0]
    best = first["options"][0]["text"]
    page.ask("choose", node=first["node"], text=best)
    assert table.game.history == ["2S:t2-t1"]
    assert page.wait_for("analysis", lambda analysis: analysis["done"])["node"] != first["node"]
    assert "out of date" in page.ask("choose", node=first["node"], text=best)["notice"]["text"]


def test_a_click_on_a_mistake_opens_the_better_move_as_a_variation():
    table = Solitaire(buried_ace())
    page = FakePage(table)
    page.ask("review", on=True)
    (mistake,) = page.wait_for("review", lambda review: review["progress"] == 1)["mistakes"]
    assert page.ask("better", node=mistake["node"])["forks"] == [2]
    assert table.game.history == ["draw", "draw", "AS:w-f"]
    assert page.ask("new")["review"] is None


def advice(table, op):
    page = FakePage(table)
    page.ask(op)
    page.wait_for("thinking", lambda thinking: not thinking)
    return page


def test_a_hint_gives_its_reason_and_a_second_choice():
    assert Game(TRAP).hint().reason == "joins two runs"
    text = advice(Solitaire(PUZZLES["transposition"].position), "hint").notice
    assert "It brings a card home. Second choice: move A" in text
    assert "Second choice" not in advice(Solitaire(TRAP), "hint").notice


def test_where_did_i_go_wrong():
    assert shortened(["draw"] * 9 + ["AS:w-f"]) == "9 draws AS:w-f"
    table = Solitaire("mini-quizzie", deal=256)
    page = advice(table, "mistake")
    assert "The deal could be won, but not after its automatic" in page.notice
    page.ask("accept")
    assert table.position == Position.deal("mini-quizzie", 256)
    while hint := table.game.hint():
        table.play(hint.moves)
    assert advice(table, "mistake").notice == "Nowhere: the game is won."


def test_the_badge_learns_from_a_hint(monkeypatch):
    table = Solitaire("quizzie", deal=7)
    monkeypatch.setattr(table.game._adviser, "verdict", lambda *_: "unknown")
    table.show_verdict = True
    FakePage(table).wait_for("badge", lambda badge: badge == "unknown")
    assert advice(table, "hint").state["badge"] == "winnable"
