import itertools
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fake_page import FakePage

from solitaire_widget import FormatError, Game, Solitaire
from solitaire_widget._game import files
from solitaire_widget._library import autosave, saver


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def drawn(times, deal=1, **options):
    game = Game("trigon", deal, **options)
    game.play(["draw"] * times)
    return game


def opened(path, game):
    return Solitaire(game, autosave=path, library=False)


def error_after_a_click(table):
    FakePage(table).ask("stock")
    return FakePage(table).save()["saveError"]


def refuse(*arguments):
    raise PermissionError(13, "Access is denied")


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
    assert "something else has changed" in error_after_a_click(table)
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
    assert "No space left" in error_after_a_click(table)
    assert (table.game.history, Game.load(path).history) == (["draw"], [])
    assert os.listdir(path.parent) == [path.name]


def test_autosave_of_a_long_script_ends_whole(path):
    table = Solitaire("trigon", deal=1, autosave=path)
    for move in (["draw"] * 24 + ["redeal"]) * 400:
        table.play(move)
    assert len(Solitaire(autosave=path).game.history) == 10_000


def test_the_file_joins_a_shared_game_of_the_same_deal(path):
    saved = drawn(3, autoplay="off")
    saved.node.note = "here"
    saved.save(path)
    game = Game("trigon", 1, autoplay="safe")
    opening = game.node
    opening.note = "mine"
    kept = opened(path, game)
    assert kept.game is game
    assert (game.history, game.node.note, opening.note) == (saved.history, "here", "mine")
    assert game.autoplay == "off"
    assert FakePage(kept).notice == f"Resumed from {path}."
    assert path.read_text() == game.to_text()


def test_a_shared_game_that_is_ahead_of_the_file_stays_where_it_is(path):
    drawn(2).save(path)
    game = drawn(5)
    assert FakePage(opened(path, game)).notice is None
    assert game.history == Game.load(path).history == ["draw"] * 5


def test_another_deal_in_the_file_warns_at_the_callers_line(path):
    drawn(2, deal=9).save(path)
    game = drawn(1)
    with pytest.warns(UserWarning, match="another deal") as caught:
        kept = opened(path, game)
    assert (caught[0].filename, str(caught[0].message)) == (__file__, FakePage(kept).notice)
    assert (kept.game.deal, Game.load(path).deal, game.history) == (9, 9, ["draw"])


def test_the_newest_table_owns_the_file_and_gets_the_last_moves(path):
    old = Solitaire("trigon", 1, autosave=path)
    old._controller._autosave._paid_until = time.monotonic() + 100
    old.play("draw")
    assert Game.load(path).history == []
    new = Solitaire(autosave=path.parent / ".." / path.parent.name / path.name)
    assert (new.game, Game.load(path).history) == (old.game, ["draw"])
    assert "newer table" in FakePage(old).state["saveError"]
    old.new_game()
    old.close()
    assert Game.load(path).history == ["draw"]
    assert error_after_a_click(new) is None
    assert Game.load(path).history == ["draw", "draw"]


def test_a_table_that_fails_to_open_takes_nothing_over(path):
    table = Solitaire("trigon", 1, autosave=path)
    path.write_text("notes")
    with pytest.raises(FormatError):
        Solitaire(autosave=path)
    path.unlink()
    table.play("draw")
    assert Game.load(path).history == ["draw"]


def test_ctrl_c_at_any_line_of_a_save_does_not_end_autosave(path):
    def save_until_line(kept, game, last):
        lines = itertools.count()

        def trace(frame, event, argument):
            if frame.f_code.co_filename not in (files.__file__, autosave.__file__):
                return None
            if event == "line" and next(lines) == last:
                raise KeyboardInterrupt
            return trace

        earlier = sys.gettrace()
        sys.settrace(trace)
        try:
            kept.save(game._state)
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(earlier)
        return False

    for line in itertools.count():
        path.unlink(missing_ok=True)
        table = opened(path, drawn(0))
        kept = table._controller._autosave
        # An error from a trace function can leave its thread's record of errors in disorder.
        with ThreadPoolExecutor(1) as cell:
            saves = [cell.submit(save_until_line, kept, drawn(times), line) for times in (1, 2)]
        interrupted = [save.result() for save in saves]
        table.game = drawn(3)
        table.close()
        assert (kept.error, Game.load(path).history) == (None, ["draw"] * 3)
        assert os.listdir(path.parent) == [path.name]
        if not any(interrupted):
            break
    assert line > 30


def test_a_failed_save_is_tried_again_with_no_move(path, monkeypatch):
    monkeypatch.setattr(saver, "_RETRY_SECONDS", 0.01)
    table = Solitaire("trigon", 1, autosave=path)
    page = FakePage(table)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", refuse)
        assert "denied" in error_after_a_click(table)
        time.sleep(0.05)  # the first retries fail too
    deadline = time.monotonic() + 30
    while page.state["saveError"]:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert Game.load(path).history == ["draw"]


def test_a_failed_save_is_tried_again_on_close(path, monkeypatch):
    table = Solitaire("trigon", 1, autosave=path)
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", refuse)
        table.play("draw")
    table.close()
    assert Game.load(path).history == ["draw"]


def test_a_failed_save_is_tried_again_at_exit(path):
    script = """
import os, sys
from solitaire_widget import Solitaire
table = Solitaire("trigon", 1, autosave=sys.argv[1])
os.chmod(sys.argv[1], 0o444)
table.play("draw")
os.chmod(sys.argv[1], 0o644)
"""
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True)
    assert b"read-only" in run.stderr
    assert Game.load(path).history == ["draw"]


def test_a_closed_autosave_writes_no_more(path):
    table = opened(path, game := drawn(0))
    path.chmod(0o444)
    game.play("draw")
    table.close()
    path.chmod(0o644)
    game.play("draw")
    table._controller._autosave.flush()
    assert Game.load(path).history == []


def test_a_brief_refusal_to_replace_is_waited_out(path, monkeypatch):
    attempts = iter([refuse, refuse, Path.replace])
    monkeypatch.setattr(Path, "replace", lambda *paths: next(attempts)(*paths))
    drawn(1).save(path)
    assert Game.load(path).history == ["draw"]
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError, match=path.name):
        drawn(2).save(path)
    assert os.listdir(path.parent) == [path.name]


def test_a_save_keeps_the_mode_if_it_can(path, monkeypatch):
    path.touch(0o600)
    mode = path.stat().st_mode
    drawn(1).save(path)
    assert path.stat().st_mode == mode
    monkeypatch.setattr(shutil, "copymode", refuse)
    drawn(2).save(path)
    assert Game.load(path).history == ["draw", "draw"]


def test_a_read_only_file_is_resumed_but_not_overwritten(path):
    drawn(1).save(path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        drawn(2).save(path)
    table = Solitaire(autosave=path)
    assert "read-only" in error_after_a_click(table)
    table.close()
    assert Game.load(path).history == ["draw"]


def test_a_killed_process_s_draft_goes_only_when_it_is_old(path):
    script = """
import os, sys
from solitaire_widget import Game
os.fsync = lambda descriptor: os._exit(0)
Game().save(sys.argv[1])
"""
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script, path], check=True)
    old, new = path.parent.iterdir()
    os.utime(old, (time.time() - 3700,) * 2)
    drawn(0).save(path)
    assert set(path.parent.iterdir()) == {path, new}


def test_a_folder_that_cannot_be_tidied_is_still_saved_to(path, monkeypatch):
    monkeypatch.setattr(Path, "glob", refuse)
    drawn(1).save(path)
    assert Game.load(path).history == ["draw"]


def test_a_new_file_has_the_mode_of_any_other(path):
    drawn(0).save(path)
    (other := path.with_name("other.txt")).touch()
    assert path.stat().st_mode == other.stat().st_mode
