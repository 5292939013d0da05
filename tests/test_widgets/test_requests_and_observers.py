import gc
import itertools
import threading
import time
import weakref

import ipywidgets
import pytest
from fake_page import FakePage, cards_in
from helpers import arranged
from hypothesis import given, settings
from hypothesis import strategies as st
from sizes import size

from solitaire_widget import Game, Rules, Solitaire
from solitaire_widget._lock import locked
from solitaire_widget._widgets.table.requests import HANDLERS

IS_IPYWIDGETS_7 = ipywidgets.__version__.startswith("7.")  # as on Colab
OPEN_WIDGETS = (
    ipywidgets.Widget.widgets if IS_IPYWIDGETS_7 else ipywidgets.widgets.widget._instances
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def test_a_misspelt_argument_is_an_error(path):
    with pytest.raises(TypeError, match="auto_save"):
        Solitaire(auto_save=path)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)
ARGUMENTS = [
    "move",
    "card",
    "from",
    "deal",
    "mode",
    "name",
    "index",
    "spendPass",
    "wanted",
    "text",
    "on",
    "speed",
    "step",
    "by",
    "node",
    "page",
    "game",
]


@settings(max_examples=size(10, 60))
@given(
    junk, st.lists(st.fixed_dictionaries(dict.fromkeys(ARGUMENTS, junk)), min_size=1, max_size=2)
)
def test_malformed_requests_are_refused_and_play_goes_on(batch, arguments):
    table = Solitaire("trigon", deal=1)
    page = FakePage(table)
    table.set_state({"_requests": batch, "_state": batch, "position": batch})
    page.write([batch, {"n": batch}] if type(batch) is not int else [])
    for op in [*HANDLERS, batch]:
        for given_arguments in arguments:
            notice = page.ask(op, **given_arguments)["notice"]
            assert not notice or notice["kind"] != "error", notice
    table.new_game("trigon", 1)
    assert cards_in(page.ask("stock"), "w") == "4H"
    table.close()


def test_clicks_during_a_cell_on_another_thread_are_all_played():
    rules = Rules(ranks=2, suits=1, piles=[1, 0], unlimited_passes=True)
    table = Solitaire(arranged(rules, t1="2S"))
    seen = []
    table.observe(seen.append, "position")

    def click(client):
        page = FakePage(table, client)
        for _ in range(300):
            page.ask("stock")

    threads = [threading.Thread(target=click, args=[name]) for name in "ab"]
    for thread in threads:
        thread.start()
    from_the_cell = []
    while any(thread.is_alive() for thread in threads):
        from_the_cell.append("2S:t2-t1" if len(from_the_cell) % 2 else "2S:t1-t2")
        table.play(from_the_cell[-1])
        time.sleep(0.001)
    history = Game.from_text(table.game.to_text()).history
    assert [move for move in history if not move.card] == ["draw", "redeal"] * 300
    assert [move for move in history if move.card] == from_the_cell
    assert len(seen) == len(history) > 600
    assert all(one.new is after.old for one, after in itertools.pairwise(seen))


def test_a_slow_observer_blocks_no_other_game():
    table, entered, leave = Solitaire(deal=1), threading.Event(), threading.Event()
    in_time = []
    table.observe(lambda change: in_time.append(entered.set() or leave.wait(10)), "position")
    slow = threading.Thread(target=table.play, args=["draw"])
    slow.start()
    entered.wait(10)
    Solitaire(deal=2).play("draw")
    leave.set()
    slow.join()
    assert in_time == [True]


def test_an_observer_that_raises_leaves_no_later_link_stale():
    table, box = Solitaire(deal=1), ipywidgets.IntText()
    table.observe(lambda change: 1 / 0, "game")
    ipywidgets.link((table, "deal"), (box, "value"))
    with pytest.raises(ZeroDivisionError):
        table.new_game(deal=2)
    assert box.value == table.deal == 2
    page = FakePage(table)
    page.ask("deal", deal="3")
    assert box.value == table.deal == 3
    assert "ZeroDivisionError" in page.notice


def test_two_tables_on_one_game_both_follow_it():
    game = Game(deal=1)
    one, other = Solitaire(game), Solitaire(game)
    one.observe(lambda change: 1 / 0, "position")
    seen = []
    other.observe(seen.append, "position")
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert len(seen) == 1


def test_collecting_a_closed_table_never_waits_for_the_lock():
    # The collector may run in a thread that is starting, which the lock's holder waits for.
    @locked
    def is_collected_meanwhile():
        table = Solitaire(deal=1, library=False)
        table.close()
        reference = weakref.ref(table)
        del table
        collector = threading.Thread(target=gc.collect)
        collector.start()
        collector.join(20)
        return not collector.is_alive() and reference() is None

    assert is_collected_meanwhile()


def test_a_closed_table_is_freed_while_its_game_lives(path):
    game = Game(deal=1)
    open_widgets = len(OPEN_WIDGETS)
    table = Solitaire(game, autosave=path)
    table.play("draw")
    table.close()
    reference = weakref.ref(table)
    del table
    deadline = time.monotonic() + 60
    while reference():  # a timer may hold it for a moment
        assert time.monotonic() < deadline
        time.sleep(0.05)
        gc.collect()
    assert len(OPEN_WIDGETS) == open_widgets
    game.play("draw")
