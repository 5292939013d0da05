"""Slow disks, forks, damaged files and missing folders."""

import os
import random
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from fake_page import FakePage
from sizes import size

from solitaire_widget import Game, Library, Solitaire, SolitaireError
from solitaire_widget._library import location, sqlite_store
from solitaire_widget._lock import STATE_LOCK, locked


def test_a_slow_disk_holds_up_no_click(tmp_path, monkeypatch):
    table = Solitaire("trigon", 1, autosave=tmp_path / "game.txt")
    page, syncing, done = FakePage(table), threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: syncing.set() or done.wait())
    try:
        page.ask("stock")
        assert syncing.wait(60)
        assert page.ask("stock")["draws"] == 2
        Game().play("draw")
    finally:
        done.set()
    page.save()
    assert Game.load(tmp_path / "game.txt").history == ["draw", "draw"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_forked_during_clicks_can_play():
    script = """
import os, signal, threading
from fake_page import FakePage
from solitaire_widget import Game, Solitaire
from solitaire_widget._lock import STATE_LOCK, locked
page = FakePage(Solitaire("trigon", 1))
def click():
    while True:
        page.ask("stock")
threading.Thread(target=click, daemon=True).start()
for _ in range(10):
    if not os.fork():
        signal.alarm(60)
        Solitaire(library=False).play("draw")
        os._exit(0)
    assert os.wait()[1] == 0
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)


def test_a_locked_library_is_waited_for_once_however_many_games_are_due(monkeypatch):
    library, games = Library(), [Game(deal=deal) for deal in range(1, 21)]
    for game in games:
        library.add(game)
    attempts, connect = [], sqlite_store._connect
    monkeypatch.setattr(sqlite_store, "_SECONDS_TO_WAIT", 0.01)
    with closing(connect(library.path)) as blocker, library._writer._writing:
        blocker.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr(sqlite_store, "_connect", lambda p: attempts.append(p) or connect(p))
        for game in games:
            game.play("draw")
        library._writer.flush()  # as at exit
        assert attempts.count(library.path) == 2  # one to read, and one to write
    assert {len(entry.open().history) for entry in library.games()} == {1}


def test_the_red_line_goes_when_saving_works_and_returns_with_the_fault():
    Library().add(Game())
    page, path = FakePage(Solitaire("trigon", 1)), Library().path
    for mode in 0o444, 0o644, 0o444, 0o644:
        path.chmod(mode)
        page.ask("stock")
        assert bool(page.save()["libraryError"]) == (mode == 0o444)


def test_any_flipped_bit_is_harmless_or_a_plain_error(tmp_path):
    for deal in 1, 2:
        page = FakePage(Solitaire("trigon", deal))
        page.ask("stock")
    page.save()
    good, rng, errors = Library().path.read_bytes(), random.Random(1), 0
    used = [index for index, byte in enumerate(good) if byte]
    for number, index in enumerate(rng.sample(used, size(150, 1200))):
        path, bad = tmp_path / f"{number}.sqlite", bytearray(good)
        bad[index] ^= 1 << rng.choice([0, 1, 3, 5, 7, 7])
        path.write_bytes(bad)
        library = Library(path)
        try:
            repr(library.statistics())
            for entry in library.games():
                repr(entry), entry.open()
        except SolitaireError as error:
            errors += 1
            assert "library" in str(error)
        Solitaire.resume(library=library).close()
        assert path.read_bytes() == bad
    assert errors > 10


def test_with_no_home_folder_play_goes_on_and_the_table_says_why(monkeypatch):
    pwd = pytest.importorskip("pwd")
    for name in location.VARIABLE, "HOME", "XDG_DATA_HOME":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    for table in Solitaire(), Solitaire.resume():
        assert "no home folder" in FakePage(table).ask("stock")["libraryError"]
    for call in Library, lambda: Library("~/mine.sqlite"), lambda: Game().save("~/game.txt"):
        with pytest.raises(SolitaireError, match="home"):
            call()


def test_on_a_mac_the_library_stays_where_it_is(monkeypatch, tmp_path):
    usual, moved = (
        tmp_path / folder / "solitaire-widget/library.sqlite"
        for folder in ("Library/Application Support", "xdg")
    )
    monkeypatch.delenv(location.VARIABLE)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr(location, "sys", type("sys", (), {"platform": "darwin"}))
    assert Library().path == usual
    Library(moved).add(Game())
    assert Library().path == moved
    Library(usual).add(Game())
    os.utime(moved, (0, 0))
    assert Library().path == usual


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_never_leaves_the_lock_held():
    def interrupt(*_):
        raise KeyboardInterrupt

    nested = locked(locked(lambda: None))
    earlier = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        for _ in range(100):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.5)
                while True:
                    nested()
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            with pytest.raises(RuntimeError):
                STATE_LOCK.release()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
