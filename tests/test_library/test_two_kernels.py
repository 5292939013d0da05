"""Two kernels on one game lose no move, follow each other, and keep one clock."""

import os
import threading
import time

import pytest
from helpers import notes_by_line
from kernels import Kernel, at_once
from sizes import size

from solitaire_widget import Game, Library, Position, Solitaire, search
from solitaire_widget._front.game import state_from, state_of
from solitaire_widget._game import files

MINI, DEAL = "mini-interchange", 1
LINE = search.depth_first(Position.deal(MINI, DEAL)).moves


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


@pytest.fixture
def kernels():
    pair = Kernel(), Kernel()
    yield pair
    for kernel in pair:
        kernel.close()


@pytest.fixture(params=["library", "file", "both"])
def sit_together(request, kernels, path):
    """The first kernel makes a move, and the second then opens its game."""
    keywords = {"autosave": path} if request.param != "library" else {}
    keywords["library"] = request.param != "file"

    def sit(variant, deal, move):
        first, second = kernels
        first("sit(Solitaire(*game, **keywords))", game=(variant, deal), keywords=keywords)
        first.ask("move", move=str(move)), first.save()
        second("sit(Solitaire.resume(**keywords))", keywords=keywords)

    return sit


def follows(kernel, history):
    deadline = time.monotonic() + 60
    while kernel("table.game.history") != history:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_copy_that_one_store_has_led_on_still_follows_the_other():
    """Or it would save the place where it stopped, and so pull the player back there."""
    player = state_of(Game(MINI, DEAL))
    player.identify()
    watcher, saves = state_from(player.saved()), [player.saved()]
    for move in LINE[:3]:
        player.front.play(move)
        saves.append(player.saved())
    watcher.merge(saves[1], saves[0])  # from the library
    watcher.merge(saves[2], saves[0])  # from the file
    assert watcher.front.history == LINE[:2]
    watcher.front.undo(), watcher.front.undo()
    watcher.merge(saves[3], saves[1])
    assert watcher.front.history == []


def test_moves_that_are_saved_at_once_are_both_kept(kernels, tmp_path):
    for attempt in range(size(15, 60)):
        path = tmp_path / f"{attempt}.txt"
        for kernel in kernels:
            kernel.start("sit(Solitaire(deal=97, autosave=path, library=False))", path=path)
        for kernel in kernels:
            kernel.finish()
        at_once(dict(zip(kernels, ["AS:t3-f", "AD:t9-f"], strict=True)))
        assert notes_by_line(Game.load(path)).keys() == {(), ("AS:t3-f",), ("AD:t9-f",)}
    assert all(name.endswith(".txt") for name in os.listdir(tmp_path))


def test_a_lock_that_is_kept_is_reported_and_nothing_is_lost(path, monkeypatch):
    from filelock import FileLock

    monkeypatch.setattr(files, "_SECONDS_TO_WAIT", 0.01)
    table = Solitaire(deal=97, autosave=path)
    with FileLock(path.with_name(files._LOCK)):
        table.play("draw")
        assert "locked" in table._controller._autosave.error
    table.close()
    assert Game.load(path).history == ["draw"]


def test_the_file_lock_is_never_taken_where_ctrl_c_could_cut_it_short(path, monkeypatch):
    from filelock import FileLock

    threads, acquire = [], FileLock.acquire
    monkeypatch.setattr(
        FileLock, "acquire", lambda lock: threads.append(threading.get_ident()) or acquire(lock)
    )
    Solitaire(deal=97, autosave=path).play("draw")
    assert Game.load(path).history == ["draw"]
    assert threads and threading.main_thread().ident not in threads


def test_a_missing_folder_is_an_error_and_is_not_made(tmp_path):
    with pytest.raises(FileNotFoundError, match="typo"):
        Solitaire(autosave=tmp_path / "typo" / "game.txt")
    assert os.listdir(tmp_path) == []


def test_tables_in_sight_follow_each_other_by_themselves_and_come_to_rest(
    kernels, sit_together, path
):
    sit_together(MINI, DEAL, LINE[0])
    for kernel in kernels:
        kernel.ask("visible", on=True)
    for count in 2, 3, 4:
        kernels[count % 2].ask("move", move=str(LINE[count - 1]))
        follows(kernels[1 - count % 2], LINE[:count])
    kernels[1].ask("undo")
    follows(kernels[0], LINE[:3])
    stored = []
    for _ in range(4):
        for kernel in kernels:
            kernel.ask("visible", on=True), kernel.save()
            assert kernel("table.game.history") == LINE[:3]
        stored.append([file.read_bytes() for file in (path, Library().path) if file.exists()])
    assert stored[-1] == stored[-2]
    assert len(notes_by_line(Game.from_text(kernels[0]("table.game.to_text()")))) == 5


@pytest.mark.parametrize("layout", ["tabs", "side by side", "never reported"])
def test_two_tables_keep_one_clock(layout, kernels, sit_together):
    def think():
        for kernel in kernels:
            kernel.think(2)

    sit_together(MINI, DEAL, LINE[0])
    first, second = kernels
    for kernel in kernels if layout == "side by side" else ():
        kernel.ask("visible", on=True)
    for move in LINE[1:4]:
        think()
        first.ask("move", move=str(move)), first.save()
    if layout == "tabs":
        first.ask("visible", on=False), first.save()
    second.ask("visible", on=True), second.save()
    for move in LINE[4:]:
        think()
        second.ask("move", move=str(move)), second.save()
    think()
    for kernel in first, second, first:
        kernel.ask("visible", on=False), kernel.ask("visible", on=True), kernel.save()
    for kernel in kernels:
        state = kernel.ask("ping")
        assert (state["win"], state["seconds"]) == ("own", 2 * (len(LINE) - 1))
        assert f"/{state['seconds']:.3f} sitting" in kernel("table.game.to_text()")
