"""Tournaments, and bots that misbehave in them."""

import itertools
import os
import sys
import threading
import time

import pytest
from matplotlib.figure import Figure

from solitaire_widget import Position, SolitaireError
from solitaire_widget.bots import evaluate, greedy, random_bot, tournament

VARIANT, DEALS = "mini-quizzie", [1, 2, 3]
SECOND = Position.deal(VARIANT, 2).view()


def spin():
    while True:
        pass


def test_bots_are_ranked_on_the_same_deals():
    bots = {"resigns": lambda view: None, "$a$": greedy, "<b>": greedy, "random": random_bot}
    results = tournament(bots, VARIANT, iter(range(1, 21)), progress=False, n_jobs=2)
    assert [(row["rank"], row["bot"]) for row in results.ranking] == [
        (1, "$a$"),
        (1, "<b>"),
        (3, "random"),
        (4, "resigns"),
    ]
    alone = evaluate(random_bot, VARIANT, range(1, 21), progress=False, name="random")
    assert results.reports["random"] == alone
    assert "&lt;b&gt;" in results._repr_html_()
    assert results.to_pandas().high.tolist()[2] == alone.interval[1]
    axes = results.plot(Figure().subplots())
    assert axes.lines[0].get_xdata()[1] == 100 * alone.win_rate


@pytest.mark.parametrize(
    ("fault", "seconds", "reason"),
    [
        (spin, 2, "time limit"),
        (lambda: time.sleep(1000), 2, "time limit"),
        (sys.exit, 60, "SystemExit"),
        (lambda: os._exit(1), 60, "ended its process"),
        (lambda: itertools.repeat("draw"), 60, "doesn't end"),
    ],
    ids=["spins", "sleeps", "exits", "dies", "endless"],
)
def test_a_bad_bot_loses_that_game_and_no_other(fault, seconds, reason):
    def bot(view):
        return fault() if view == SECOND else greedy(view)

    report = tournament({"bad": bot}, VARIANT, DEALS, seconds_per_game=seconds).reports["bad"]
    first, second, third = report.games
    assert reason in second.reason
    assert (first, third) == evaluate(greedy, VARIANT, [1, 3]).games


def test_a_bot_that_cannot_be_pickled_is_timed_on_a_thread():
    release = threading.Event()
    report = evaluate(lambda view: release.wait() and None, VARIANT, [1], seconds_per_game=0.1)
    release.set()
    assert (report.cut_off, report.games[0].reason) == (1, "time limit")


@pytest.mark.parametrize(
    ("bots", "options", "message"),
    [
        ([greedy], {}, "given by name"),
        ({"a": greedy, "b": "greedy"}, {}, "a bot is a function"),
        ({"a": greedy}, {"seconds_per_game": 0}, "more than 0"),
    ],
)
def test_bad_arguments(bots, options, message):
    with pytest.raises(SolitaireError, match=message):
        tournament(bots, VARIANT, DEALS, **options)
