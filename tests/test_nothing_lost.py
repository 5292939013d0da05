import gc
import itertools
import os
import threading
import time
import weakref

import ipywidgets
import pytest
from fake_page import FakePage
from helpers import arranged
from hypothesis import given
from hypothesis import strategies as st

from solitaire_widget import FormatError, Game, Rules, Solitaire
from solitaire_widget._widgets.table.requests import HANDLERS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def test_autosave_follows_every_change_and_resumes(path):
    table = Solitaire("quizzie", deal=7, autosave=path)
    for change in lambda: table.play("draw"), table.undo, table.new_game, table.undo:
        change()
        assert path.read_text() == table.game.to_text()
    resumed = Solitaire("trigon", autosave=path)
    assert resumed.game.to_text() == table.game.to_text()
    assert FakePage(resumed).notice.startswith("Resumed")
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("content", [b"", b"shopping list", b"format: 9", bytes(range(256))])
def test_autosave_never_overwrites_what_it_cannot_read(path, content):
    path.write_bytes(content)
    with pytest.raises(FormatError, match="left as it is"):
        Solitaire(autosave=path)
    assert path.read_bytes() == content


def test_autosave_stops_and_says_so_when_the_file_is_replaced(path):
    table = Solitaire(deal=1, autosave=path)
    path.write_text("notes")
    assert "something else has changed" in FakePage(table).ask("stock")["saveError"]
    assert path.read_text() == "notes"
    path.unlink()
    table.play("draw")
    assert Game.load(path).history == ["draw", "draw"]
    assert FakePage(table).state["saveError"] is None


def test_a_failed_write_leaves_the_old_file_and_the_game(path, monkeypatch):
    table = Solitaire(deal=1, autosave=path)

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in FakePage(table).ask("stock")["saveError"]
    assert (table.game.history, Game.load(path).history) == (["draw"], [])
    assert os.listdir(path.parent) == [path.name]


def test_autosave_of_a_long_script_ends_whole(path):
    table = Solitaire("trigon", deal=1, autosave=path)
    for move in (["draw"] * 24 + ["redeal"]) * 400:
        table.play(move)
    assert len(Solitaire(autosave=path).game.history) == 10_000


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
    assert page.ask("stock")["waste"] == "4H"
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


def test_two_tables_on_one_game_both_follow_it():
    game = Game(deal=1)
    one, other = Solitaire(game), Solitaire(game)
    one.observe(lambda change: 1 / 0, "position")
    seen = []
    other.observe(seen.append, "position")
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert len(seen) == 1


def test_a_closed_table_is_freed_while_its_game_lives(path):
    game = Game(deal=1)
    open_widgets = len(ipywidgets.widgets.widget._instances)
    table = Solitaire(game, autosave=path)
    table.play("draw")
    table.close()
    reference = weakref.ref(table)
    del table
    for thread in threading.enumerate():
        if thread.name == "solitaire-widget":
            thread.join(30)
    gc.collect()
    assert reference() is None
    assert len(ipywidgets.widgets.widget._instances) == open_widgets
    game.play("draw")
