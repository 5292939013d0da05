"""The solitaire-widget command."""

import subprocess
import sys
import urllib.request

import pytest
from browser.hosts import free_port, serving

import solitaire_widget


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
