"""Earlier releases played any move typed in (…), and saved it there. Those games still open."""

import json
import pickle
import shutil
import sqlite3
from contextlib import closing

import pytest
from fake_page import FakePage
from helpers import FIXTURES

from solitaire_widget import FormatError, Game, Library, Solitaire

RELEASED = FIXTURES / "released-2"
SAVED = json.loads((RELEASED / "brackets.json").read_text())


def warning():
    return pytest.warns(UserWarning, match=r"played as part of the line.*in \[…\]")


def assert_whole(game, saved):
    assert (game.history, game.position.to_text()) == (saved["history"], saved["position"])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("saved", SAVED)
def test_a_record_opens_with_a_warning_and_is_saved_without_the_brackets(saved, newline):
    with warning():
        game = Game.from_text(saved["text"].replace("\n", newline))
    assert_whole(game, saved)
    assert "(draw" not in game.to_text()
    assert_whole(Game.from_text(game.to_text()), saved)


def test_notes_and_variations_stay_where_they_were():
    with warning():
        game = Game.from_text(SAVED[2]["text"])
    assert game.node.note == "Or the Queen?"
    assert [len(child.moves) for child in game.node.children] == [1, 3]


@pytest.mark.parametrize("number", range(len(SAVED)))
def test_an_unpickled_game_is_copied_at_the_table_as_a_record_that_opens(number):
    game = pickle.loads((RELEASED / "brackets.pickle").read_bytes())[number]
    text = FakePage(Solitaire(game)).ask("record", wanted=True)["record"]["text"]
    assert text.startswith("format: 3")
    assert_whole(Game.from_text(text), SAVED[number])


def test_a_library_s_game_opens(tmp_path):
    path = shutil.copy(RELEASED / "library.sqlite", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE records SET text = ? WHERE id = 10", [SAVED[0]["text"]])
    with warning():
        assert_whole(Library(path).games()[0].open(), SAVED[0])


@pytest.mark.parametrize(
    ("saved", "typed"),
    [("7C:w-t2", "w-t2"), ("moves:\n", "moves: "), ("format: 1\n", ""), ("format: 1", "format: 3")],
)
def test_a_record_that_no_release_saved_is_refused(saved, typed):
    with pytest.raises(FormatError, match=r"'draw' is no automatic move.*in \[…\]"):
        Game.from_text(SAVED[0]["text"].replace(saved, typed))
