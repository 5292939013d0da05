"""The library from cells, and when its file is not as it should be."""

import gc
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest
from fake_page import FakePage
from helpers import FIXTURES, nodes_of, shape

from solitaire_widget import Game, Library, Solitaire, SolitaireError
from solitaire_widget._library import sqlite_store as store


def elsewhere(code):
    """Run code in another kernel that shares the library."""
    source = f"from solitaire_widget import *\n{code}"
    return subprocess.check_output([sys.executable, "-c", source], text=True).strip()


def test_an_added_game_is_listed_and_followed():
    library, first, second = Library(), Game("quizzie", 7), Game("trigon", 10**20 - 1)
    for game in first, second, first:
        library.add(game)
    second.play("draw")
    first.play("draw draw w-t2")
    first.node.note = "it's; -- fine"
    expected = shape(first)
    del first, second, game
    gc.collect()
    entry, other = Library().games()
    assert (entry.variant, entry.deal, entry.status, entry.moves) == ("quizzie", 7, "playing", 2)
    assert other.deal == 10**20 - 1
    assert 0 <= (datetime.now(UTC) - entry.played_at).total_seconds() < 600
    assert shape(entry.open()) == expected
    other.open().play("draw")
    assert [game.variant for game in library.games()] == ["trigon", "quizzie"]
    assert elsewhere("print(Library().games()[0].open().history)") == "draw draw"


def test_the_last_moves_are_kept_when_python_exits():
    elsewhere("game = Game(deal=97); Library().add(game); game.play('draw t3-f')")
    assert Library().games()[0].open().history == ["draw", "AS:t3-f"]


def test_a_removed_game_stays_removed_when_a_script_moves_it():
    library, game = Library(), Game(deal=1)
    entry = library.add(game)
    library.remove(entry)
    game.play("draw")
    assert library.games() == []
    with pytest.raises(SolitaireError, match="has been removed"):
        entry.open()
    assert library.add(game) == entry
    assert entry.open().history == ["draw"]


def test_scripts_and_looking_leave_no_trace():
    table = Solitaire(deal=1)
    table.play("draw draw")
    page = FakePage(table)
    for op in "undo", "redo", "new":
        page.ask(op)
    page.ask("visible", on=True)
    Solitaire.resume().close()
    table.close()
    assert Library().games() == Library().statistics() == []
    assert not Library().path.exists()


@pytest.mark.parametrize("how", ["keyword", "variable"])
def test_it_can_be_switched_off(how, monkeypatch, tmp_path):
    library = Library()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    if how == "variable":
        monkeypatch.setenv("SOLITAIRE_WIDGET_LIBRARY", "off")
    table = Solitaire(**({"library": False} if how == "keyword" else {}))
    assert not FakePage(table).ask("stock")["hasLibrary"]
    table.close()
    assert library.games() == os.listdir(tmp_path) == []


def test_two_kernels_on_one_game_both_keep_their_moves_and_notes():
    game = Game(deal=97)
    game.root.note = "first thoughts"
    library = Library()
    library.add(game)
    elsewhere("game = Library().games()[0].open(); game.play('t3-f draw'); game.node.note = 'B'")
    game.root.note = "second opinion"
    game.play("draw")
    (entry,) = library.games()
    assert game.history == ["draw"]
    for copy in game, Game.from_text(elsewhere("print(Library().games()[0].open().to_text())")):
        assert [(str(node.moves), node.note) for node in nodes_of(copy)] == [
            ("", "second opinion"),
            ("AS:t3-f", ""),
            ("draw", ""),
            ("draw", "B"),
        ]
    elsewhere("Library().games()[0].open().play('t9-f')")
    assert entry.open().history == ["draw", "AD:t9-f"]


def sql(path, *statements):
    connection = sqlite3.connect(path, isolation_level=None)
    for statement in statements:
        connection.execute(statement)
    return closing(connection)


@contextmanager
def spoiled(path, how, monkeypatch):
    good = path.read_bytes()
    if how == "locked":
        with sql(path, "BEGIN EXCLUSIVE"):
            yield
        return
    if how == "full":
        connect = store._connect

        def with_no_room(*arguments):
            connection = connect(*arguments)
            connection.execute("PRAGMA max_page_count = 1")
            return connection

        monkeypatch.setattr(store, "_connect", with_no_room)
        yield
        monkeypatch.setattr(store, "_connect", connect)
        return
    if how == "read-only":
        path.chmod(0o444)
    elif how == "damaged":
        path.write_bytes(good[:200] + b"\xff" * (len(good) - 200))
    elif how == "not a library":
        path.write_text("a shopping list, long enough to be no header " * 9)
    else:
        change = "user_version = 4" if how == "newer" else "application_id = 7"
        with sql(path, f"PRAGMA {change}"):
            pass
    yield
    path.chmod(0o644)
    path.write_bytes(good)


@pytest.mark.parametrize(
    "how", ["locked", "full", "read-only", "damaged", "not a library", "newer", "another program"]
)
def test_a_bad_library_is_left_alone_and_play_goes_on(how, monkeypatch, caplog):
    monkeypatch.setattr(store, "_SECONDS_TO_WAIT", 0.01)
    library = Library()
    library.add(Game("trigon", 1))
    good = library.path.read_bytes()
    with spoiled(library.path, how, monkeypatch):
        before = good if how == "locked" else library.path.read_bytes()
        table = Solitaire.resume()
        table.new_game("trigon", 2)
        table.game.root.note = "long " * 2000
        page = FakePage(table)
        page.ask("stock")
        with pytest.raises(SolitaireError, match=how):
            library.games()
        assert how in page.save()["libraryError"]
        page.ask("dismiss")
        page.ask("stock")
        with pytest.raises(SolitaireError, match=how):
            library.games()
        assert page.save()["libraryError"] is None
        assert library.path.read_bytes() == before
    assert caplog.text.count(str(library.path)) == 1
    assert Library().games()[0].open().history == ["draw", "draw"]


def test_a_library_needs_no_shared_memory():
    library = Library()
    library.add(Game())
    with sql(library.path) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert os.listdir(library.path.parent) == [library.path.name]


def test_version_1_as_first_released(tmp_path):
    with sql(tmp_path / "old.sqlite") as connection:
        connection.executescript((FIXTURES / "library-1.sql").read_text())
    library = Library(tmp_path / "old.sqlite")
    table = Solitaire.resume(library=library)
    assert (table.deal, table.game.node.note, table.four_colour) == (7, "stuck?", True)
    assert [entry.status for entry in library.games()] == ["playing", "won"]
    assert [(row["played"], row["won"]) for row in library.statistics()] == [(1, 1), (1, 0)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Library(3), "a library is a file's path"),
        (lambda: Library().add("quizzie"), "expected a Game"),
        (lambda: Library().remove(Game()), r"one of library.games\(\)"),
        (lambda: Library(os.getcwd()).games(), "can't be used"),
        (lambda: Solitaire(library="games.db"), r"Library\(path\)"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SolitaireError, match=message):
        call()
