"""Text from outside only ever adds to a game, and what a person typed is kept."""

import pytest
from fake_page import FakePage
from helpers import notes_by_line, typed_into
from kernels import Kernel

from solitaire_widget import Game, Library, Solitaire

TYPED = {(): "typed", ("AS:t3-f",): ""}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


@pytest.fixture
def kernel():
    kernel = Kernel()
    yield kernel
    kernel.close()


def draws(count):
    return {("draw",) * n: "" for n in range(count + 1)}


def kept():
    (entry,) = Library().games()
    return notes_by_line(entry.open())


def left_behind(kernel, path):
    """A file with two draws, whose game has had a third in the library."""
    kernel("sit(Solitaire(deal=97, autosave=path))", path=path)
    kernel.ask("stock"), kernel.ask("stock"), kernel.save()
    kernel.restart()
    kernel("sit(Solitaire.resume())")
    kernel.ask("stock"), kernel.save()
    kernel.restart()


def pasted(path):
    page = FakePage(Solitaire())
    page.ask("load", text=path.read_text())
    return page.widget


WAYS_IN = {
    "autosave": lambda path: Solitaire(autosave=path),
    "load": lambda path: Solitaire(Game.load(path)),
    "load and autosave": lambda path: Solitaire(Game.load(path), autosave=path),
    "paste": pasted,
    "add": lambda path: Solitaire(Library().add(Game.load(path)).open()),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_what_is_typed_into_an_older_record_is_added(way, kernel, path):
    left_behind(kernel, path)
    path.write_text(typed_into(path.read_text(), "typed", "t3-f"))
    table = WAYS_IN[way](path)
    FakePage(table).save()
    assert notes_by_line(table.game) == draws(3) | TYPED
    assert notes_by_line(Game.load(path)).items() >= TYPED.items()
    assert kernel("__import__('helpers').notes_by_line(Solitaire.resume().game)") == kept()
    assert kept() == draws(3) | TYPED


@pytest.mark.parametrize("way", WAYS_IN)
def test_what_is_missing_from_a_record_is_not_deleted(way, kernel, path):
    kernel("sit(Solitaire(deal=97))")
    kernel.ask("note", node=kernel.ask("stock")["node"], text="mine")
    kernel.save()
    kernel("table.play('draw')")  # so the record is newer than the library's
    path.write_text(kernel("table.game.to_text()").partition("moves:")[0] + "moves: t3-f")
    kernel.restart()
    FakePage(WAYS_IN[way](path)).save()
    assert kept().items() >= {("draw",): "mine", ("AS:t3-f",): ""}.items()


@pytest.mark.parametrize("then", ["stock", "visible", "new"])
@pytest.mark.parametrize("is_stale", [False, True])
def test_a_file_can_be_edited_while_its_table_is_open(then, is_stale, path):
    table = Solitaire(deal=97, autosave=path)
    page, game = FakePage(table), table.game
    page.ask("stock"), page.save()
    opened_in_the_editor = path.read_text()
    page.ask("stock"), page.save()
    text = opened_in_the_editor if is_stale else path.read_text()
    path.write_text(typed_into(text, "typed", "t3-f"))
    page.ask(then, on=True)
    assert page.save()["saveError"] is None
    assert game.history == ["draw"] * (3 if then == "stock" else 2)
    assert notes_by_line(game) == kept() == draws(len(game.history)) | TYPED
    assert path.read_text() == table.game.to_text()


def test_a_table_in_sight_shows_an_edit_by_itself(path):
    page = FakePage(Solitaire(deal=97, autosave=path, library=False))
    page.ask("visible", on=True), page.save()
    path.write_text(typed_into(path.read_text(), "typed"))
    assert page.wait_for("note") == "typed"
    page.widget.close()


def test_a_note_that_differs_keeps_both_texts_once(path):
    table = Solitaire(deal=97, autosave=path)
    table.game.root.note = "first\n\nteh second"
    edited = path.read_text().replace("teh", "the")
    for _ in range(2):
        path.write_text(edited)
        table.play("draw")
    assert table.game.root.note == "first\n\nteh second\n\nthe second"


def test_a_title_and_comments_stay_in_the_file(path):
    path.write_text('My game\nvariant: trigon # week 3\ndeal: 1\nmoves: draw "a # b"\n# hard\n')
    for _ in range(2):
        table = Solitaire(autosave=path)
        table.play("draw")
        table.close()
        assert path.read_text() == "# My game\n# week 3\n# hard\n" + table.game.to_text()


def test_looking_at_a_file_does_not_rewrite_it(path):
    path.write_text(text := "variant: trigon\ndeal: 1\nmoves: draw\n")
    page = FakePage(Solitaire(autosave=path))
    page.ask("visible", on=True), page.ask("visible", on=False), page.save()
    assert path.read_text() == text


def test_a_slip_in_the_file_is_named_and_left_alone(path):
    page = FakePage(Solitaire(deal=97, autosave=path))
    page.ask("stock"), page.save()
    path.write_text(text := typed_into(path.read_text(), "typed", "t4-f"))
    page.ask("stock")
    assert "(t4-f)" in page.save()["saveError"] and path.read_text() == text
    path.write_text(text.replace("t4-f", "t3-f"))
    assert page.save()["saveError"] is None
    assert notes_by_line(Game.load(path)) == draws(2) | TYPED
