import itertools
import queue
import sys
import threading
import time
from functools import partial

import pytest
from fake_page import FakePage

from solitaire_widget import Solitaire
from solitaire_widget._lock import locked
from solitaire_widget._widgets import jobs
from solitaire_widget._widgets.table import playback


@pytest.fixture
def hang():
    """Blocks until the test is over."""
    over = threading.Event()
    yield over.wait
    over.set()


def watched(table, bot, until=lambda: False):
    table.watch(bot)
    page, deadline = FakePage(table), time.monotonic() + 30
    while (state := page.state)["playing"] and not until():
        assert time.monotonic() < deadline
        page.ask("tick", step=state["step"])
        time.sleep(0.001)
    return page.notice


def assert_the_next_watch_works(table):
    answers = ["draw", "draw"]
    assert "resigns" in watched(table, lambda view: answers.pop() if answers else None)
    assert table.game.history == ["draw", "draw"]


def raising(error):
    def bot(view):
        raise error

    return bot


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view: sys.exit(3), "the bot called sys.exit(3)"),
        (lambda view: (sys.exit() for _ in "a"), "the bot called sys.exit()"),
        (raising(KeyboardInterrupt), "KeyboardInterrupt"),
        (raising(GeneratorExit), "GeneratorExit"),
        (raising(BaseException("enough")), "enough"),
        (lambda view: itertools.repeat("draw"), "the bot's answer doesn't end"),
    ],
)
def test_a_broken_bot_ends_only_its_own_watch(bot, message):
    table = Solitaire("trigon", 1, autoplay="off")
    assert message in watched(table, bot)
    assert_the_next_watch_works(table)


def test_a_bot_may_yield_its_moves():
    table, moves = Solitaire("trigon", 1, autoplay="off"), (move for move in ["draw"] * 3)
    assert "resigns" in watched(table, lambda view: moves)
    assert table.game.history == ["draw"] * 3


def test_a_bot_that_hangs_is_given_up(hang, monkeypatch):
    table = Solitaire("trigon", 1, autoplay="off")
    with monkeypatch.context() as impatient:
        impatient.setattr(playback, "_SECONDS_TO_ANSWER", 0.02)
        for _ in range(12):
            assert "no answer in 0.02 seconds" in watched(table, lambda view: hang())
    assert_the_next_watch_works(table)


def test_a_watch_takes_over_from_a_bot_that_hangs(hang):
    table, asked = Solitaire("trigon", 1, autoplay="off"), threading.Event()
    watched(table, lambda view: asked.set() or hang(), until=asked.is_set)
    assert_the_next_watch_works(table)


def test_a_hung_job_does_not_block_later_ones(hang, monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE", 0.01)
    news = queue.Queue()
    submit = partial(locked(jobs.Jobs(news.put, lambda: None).submit), "key")
    for number in range(3):
        submit(lambda cancelled: news.put("hangs") or hang())
        assert news.get(timeout=30) == "hangs"
        submit(lambda cancelled, number=number: partial(news.put, number))
        assert news.get(timeout=30) == number


def test_a_flood_of_slow_jobs_starts_few_threads(hang, monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE", 0.01)
    started, before = [], threading.active_count()
    flooded = jobs.Jobs(started.append, lambda: None)
    for _ in range(300):
        locked(flooded.submit)("key", lambda cancelled: started.append(1) or hang())
        time.sleep(0.001)
    locked(flooded.cancel)()
    assert 1 < len(started) < 15
    assert threading.active_count() - before < 20


def test_the_jobs_outlive_a_conclusion_that_exits():
    news = queue.Queue()
    submit = partial(locked(jobs.Jobs(news.put, lambda: None).submit), "key")
    submit(lambda cancelled: sys.exit)
    assert "SystemExit" in str(news.get(timeout=30))
    submit(lambda cancelled: partial(news.put, "done"))
    assert news.get(timeout=30) == "done"


@pytest.mark.parametrize("mover", ["a bot", "a replay"])
def test_the_pages_beat_is_not_the_players_hand(mover):
    table, told, answers = Solitaire("klondike", deal=1), [], ["draw", "draw"]
    table.observe(lambda change: told.append((str(change.moves), change.by_hand)), "position")
    page = FakePage(table)
    if mover == "a bot":
        watched(table, lambda view: answers.pop() if answers else None)
    else:
        table.replay(answers)
        for step in 0, 1:
            page.ask("tick", step=step)
    page.ask("undo")
    assert told == [("draw", False), ("draw", False), ("", True)]
