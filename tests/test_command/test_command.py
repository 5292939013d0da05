"""The solitaire-widget command."""

import subprocess
import sys
import urllib.request
from pathlib import Path
from unittest.mock import Mock

import numba
import pytest
from browser.hosts import free_port, serving

import solitaire_widget
from solitaire_widget import SolitaireError
from solitaire_widget.__main__ import main
from solitaire_widget._command import compiling


def test_version():
    printed = subprocess.check_output([sys.executable, "-m", "solitaire_widget", "--version"])
    assert printed.decode().strip() == solitaire_widget.__version__


@pytest.mark.full  # it starts a server
def test_play_serves_the_notebook(tmp_path):
    port, folder = free_port(), tmp_path / "mine"
    options = ["--no-browser", "--allow-root", f"--port={port}", "--IdentityProvider.token=t"]
    command = ["solitaire_widget", "play", "--folder", str(folder), "--ip=127.0.0.1", *options]
    with serving(command, port, tmp_path) as address:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}/api/contents/play.ipynb?token=t") as answer:
            assert b"Solitaire.resume" in answer.read()


def test_course_hands_out_the_lessons_and_overwrites_nothing(tmp_path):
    command = [sys.executable, "-m", "solitaire_widget", "course", tmp_path / "class"]
    subprocess.run(command, check=True)
    names = {path.name for path in (tmp_path / "class").iterdir()}
    assert {"1-states-and-trees.ipynb", "bots.ipynb", "project.py"} <= names
    assert "solutions.ipynb" not in names
    (tmp_path / "class" / "bots.ipynb").write_text("my work")
    assert b"Kept your" in subprocess.check_output([*command, "--solutions"])
    assert (tmp_path / "class" / "bots.ipynb").read_text() == "my work"
    assert (tmp_path / "class" / "solutions.ipynb").exists()
    assert subprocess.run([*command, "--solution-s"], capture_output=True).returncode == 2


def test_manual_names_its_first_page():
    printed = subprocess.check_output(
        [sys.executable, "-m", "solitaire_widget", "manual"], text=True
    )
    assert Path(printed.strip()).read_text("utf-8").startswith("# The manual")


def test_compile_says_why_it_cannot(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    command = [sys.executable, "-m", "solitaire_widget", "compile"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("solitaire-widget: the solver needs Numba's compiler")


def test_compile_fails_if_nothing_was_saved(monkeypatch):
    monkeypatch.setattr(compiling, "load_entry", lambda *_: numba.njit(lambda: 0))
    with pytest.raises(SolitaireError, match="could not be saved"):
        compiling.compile_everything()


@pytest.mark.parametrize("is_named", [False, True])
def test_play_renews_the_manual_only_in_its_own_folder(is_named, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(subprocess, "Popen", Mock(side_effect=InterruptedError))
    files = [tmp_path / "notebooks" / name for name in ("play.ipynb", "solitaire-manual/index.md")]
    files[1].parent.mkdir(parents=True)
    for file in files:
        file.write_text("old")
    monkeypatch.setattr(sys, "argv", ["", "play", *["--folder", str(files[0].parent)] * is_named])
    with pytest.raises(SystemExit):
        main()
    assert [file.read_text("utf-8") == "old" for file in files] == [True, is_named]
