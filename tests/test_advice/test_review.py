"""A game's review: its curve, its mistakes and its bad luck."""

import math
import pickle
import re
from itertools import islice, pairwise

import pytest
from closed_loops import hand_in_the_answers
from helpers import FIXTURES, arranged
from review_truth import careless_game, true_cost, true_losing_node
from sizes import size

from solitaire_widget import Game, Review, Rules, SolitaireError, solve, win_chance
from solitaire_widget._advice import losing_step
from solitaire_widget._advice.review import large_falls, without_the_answer
from solitaire_widget._advice.review_text import label
from solitaire_widget._advice.reviewer import Reviewer
from solitaire_widget.bots import evaluate, greedy, planner
from solitaire_widget.search import PUZZLES

GAMBLE = PUZZLES["gamble"].position


def lost_game(deal):
    return Game.load(FIXTURES / "lost" / f"quizzie-{deal}.txt")


def played_by(bot, variant, deal):
    return evaluate(bot, variant, [deal], n_jobs=1, progress=False).game(deal)


def reviewed(game):
    reviewer = Reviewer(game._state, math.inf)
    assert list(reviewer.work())[-1] == 1
    return reviewer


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


@pytest.mark.parametrize(("deal", "step"), [(11, 75), (25, 61)])
def test_the_losing_step_is_named_with_no_time_at_all(deal, step):
    game = lost_game(deal)
    review, line = game.review(seconds=0, progress=False), game._state.timeline.line
    (mistake,) = review.mistakes
    assert mistake.node is line[step]
    assert review.summary.startswith(f"The game was lost at step {step}, ")
    assert "time ran out" in review.summary
    assert "from 100% to 0%" in mistake.text
    assert (review.shares[line[step - 1]], review.shares[line[step]]) == (1, 0)
    game.goto(mistake.node.parent)
    game.play(mistake.better)
    assert solve(game.position, nodes=5_000_000, autoplay="all").verdict == "winnable"


def test_undecided_is_not_shown_as_lost_and_a_remembered_win_is_used(monkeypatch):
    game = lost_game(11)
    line = game._state.timeline.line
    game.remove(line[75])
    monkeypatch.setattr(losing_step, "verdict_on", lambda *_, **__: "unknown")
    review = game.review(samples=1, progress=False)
    assert review.summary == "The game can still be won with automatic play off."
    assert not review.mistakes
    assert game.node not in review.shares
    assert game.last_winnable(seconds=60).undos == 0
    assert game.review(seconds=0, progress=False).summary.startswith("The game can still be won")


def test_the_summary_tells_of_the_deal_and_of_automatic_play():
    def summary(game):
        return game.review(samples=4, progress=False).summary

    assert summary(Game("mini-quizzie", 256, autoplay="off")) == "The game can still be won."
    assert "could be won, but not after its automatic" in summary(Game("mini-quizzie", 256))
    assert summary(Game(buried_ace().position)) == "The deal was lost from the start."
    assert summary(Game.load(FIXTURES / "wins" / "quizzie.txt")) == "The game was won."


def test_a_win_that_needs_automatic_play_off_is_named():
    def needs_it_off(game):
        verdicts = [solve(game.position, nodes=50_000, autoplay=m).verdict for m in ("off", "all")]
        return verdicts == ["winnable", "lost"]

    game = next(filter(needs_it_off, (Game("mini-quizzie", deal) for deal in range(1, 2000))))
    review = game.review(samples=4, progress=False)
    assert review.summary == "The game can still be won, but only with automatic play off."


@pytest.mark.full
def test_a_forced_move_is_no_mistake():
    assert hand_in_the_answers(lost_game(32), samples=10)


@pytest.mark.full
def test_where_the_solver_cannot_name_the_losing_step_the_last_known_win_is_offered():
    game = lost_game(13)
    review = game.review(progress=False)
    (mistake,) = review.mistakes
    assert "can't tell just where" in review.summary and "last known chance" in mistake.text
    assert re.search(r'<path d="M[^"M]*M[^"M]*" stroke="#2c9553"', review._repr_html_())  # a gap
    game.goto(mistake.node.parent)
    game.play(mistake.better)
    while hint := game.hint():
        game.play(hint.moves)
    assert game.status == "won"


def test_the_whole_curve_shows_before_any_other_work(monkeypatch):
    game = Game("klondike", 3)
    game.play(["draw"] * 6)
    monkeypatch.delattr(losing_step.LosingStep, "narrow")
    reviewer = Reviewer(game._state)
    assert next(reviewer.work()) < 0.1
    assert list(reviewer.review().shares) == game._state.timeline.line


def test_a_loss_that_could_not_be_seen_is_not_blamed():
    game = Game(arranged(GAMBLE.rules, t1="<AS> 2S", t2="<2H> <2H> 2S", foundations="AS AH AH"))
    game.play("2S:t2-f")
    review = game.review(progress=False)
    assert review.summary.startswith("The game was lost at step 1, 2S:t2-f. The visible cards")
    assert not review.mistakes


@pytest.mark.full
def test_judgements_agree_with_brute_force():
    """A chance is the planner's, so now and then it falls where perfect play would lose nothing."""
    blamed = wrongly = lost = 0
    for game in islice(filter(None, map(careless_game, range(10_000))), size(50, 150)):
        review = game.review(samples=32, progress=False)
        if node := true_losing_node(game):
            lost += 1
            assert f"lost at step {node._depth}, " in review.summary
            assert node in [setback.node for setback in review.mistakes + review.bad_luck]
        else:
            assert 0 not in review.shares.values()
        for mistake in review.mistakes:
            blamed += 1
            wrongly += (cost := true_cost(mistake.node, mistake.better)) == 0
            assert cost >= 0, game.to_text()
    assert min(blamed, lost) >= 3
    assert wrongly <= blamed / 10


@pytest.mark.parametrize("deal", [1, 2])
@pytest.mark.full
def test_a_slow_loss_is_explained(deal):
    game = played_by(greedy, "quadruple-interchange", deal)
    review = game.review(samples=18, progress=False)
    assert review.mistakes
    assert any("costliest" in stretch.text for stretch in review.stretches)
    assert sum(s.loss for s in review.stretches + review.bad_luck + review.mistakes) > 0.6


@pytest.mark.full
@pytest.mark.parametrize("deal", size([1005], [1001, 1002, 1005]))
def test_the_planner_gets_no_blame(deal):
    review = played_by(planner, "klondike", deal).review(samples=32, progress=False)
    assert not review.mistakes


def test_a_review_with_samples_is_reproducible_and_follows_the_win_chance():
    game = Game("klondike", 3)
    game.play(["draw"] * 4)
    first, again, other = (game.review(samples=8, seed=n, progress=False) for n in (1, 1, 2))
    assert first == again != other
    chances = [win_chance(game.root.position, samples=n, seed=1) for n in (8, 24)]
    assert first.shares[game.root] in chances


def test_no_two_steps_share_a_label():
    steps = lost_game(11)._state.steps_so_far()
    labels = [label(index, step) for index, step in enumerate(steps)]
    assert len(set(labels)) == len(steps)
    assert labels[9] == "Step 9, draw (2D:w-f)"


@pytest.mark.parametrize(
    ("chances", "falls"),
    [
        ([0.9, 0.8, 0.85, 0.75], []),
        ([0.9, 0.9, 0.7, 0.75, 0.4, 0.4], [(1, 4)]),
        ([0.9, 0.5, 0.8, 0.3], [(0, 1), (2, 3)]),
        ([0.2, 0.9, 0.1], [(1, 2)]),
    ],
)
def test_large_falls(chances, falls):
    assert list(large_falls(dict(enumerate(chances)))) == falls


def test_another_try_is_judged_without_giving_the_answer():
    game = lost_game(25)
    reviewer = reviewed(game)
    (mistake,) = reviewer.review().mistakes
    assert without_the_answer(mistake).endswith("from 100% to 0%. It lost the game.")
    assert reviewer.judge(mistake, mistake.node)[0] is False
    verdicts = set()
    for move in mistake.node.parent.position.legal_moves():
        game.goto(mistake.node.parent)
        game.play(move)
        if not move.card:
            assert reviewer.judge(mistake, game.node) is None
        elif (truth := solve(game.position, nodes=100_000, autoplay="all").verdict) != "unknown":
            assert reviewer.judge(mistake, game.node)[0] == (truth == "winnable")
            verdicts.add(truth)
        if len(verdicts) == 2:
            break
    assert verdicts == {"winnable", "lost"}
    with pytest.raises(SolitaireError, match="doesn't follow"):
        reviewer.judge(mistake, game.root)


def test_another_try_is_judged_by_its_chance_where_cards_are_hidden():
    rules = Rules(decks=3, ranks=2, suits=2, piles=[1, 1, 1], face_down="all-but-top")
    piles = {"t1": "<2H> <2H> 2S", "t2": "<2H> 2S", "t3": "<AS> <AS> 2S"}
    start = arranged(rules.replace(empty="nothing"), foundations="AS AH AH AH", **piles)
    game = Game(start, autoplay="off")
    game.play("2S:t2-f")
    reviewer = reviewed(game)
    (mistake,) = reviewer.review().mistakes
    for move in "2S:t1-f", "2S:t3-f":  # equally good, and only one is the review's
        game.goto(game.root)
        game.play(move)
        is_good, text = reviewer.judge(mistake, game.node)
        assert is_good, text


def test_progress_never_goes_back():
    progress = list(Reviewer(buried_ace()._state, 60).work())
    assert all(a <= b for a, b in pairwise(progress))


def test_reviews_pickle_and_older_ones_gain_the_new_fields():
    review = buried_ace().review(progress=False)
    assert repr(pickle.loads(pickle.dumps(review))) == repr(review)
    del vars(review)["stretches"], vars(review)["summary"], vars(review)["_caveat"]
    old = pickle.loads(pickle.dumps(review))
    assert (old.stretches, old.summary) == ([], "")
    assert "1 mistake found" in old._repr_html_()
    assert "0 mistakes" in Review({}, [], [])._repr_html_()


@pytest.mark.parametrize("bad", [{"seconds": -1}, {"samples": 0}, {"seed": "a"}])
def test_bad_arguments(bad):
    with pytest.raises(SolitaireError, match=f"{next(iter(bad))} must be"):
        buried_ace().review(**bad)
