"""The package installs without Node, and runs outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
USE = """
import importlib.metadata, pathlib, sys, solitaire_widget as sw
assert sw.__version__ == importlib.metadata.version("solitaire-widget")
assert sw.Game("quizzie", deal=7).position.to_svg()
assert "anywidget" not in sys.modules
assert "solitaire-table" in sw.Solitaire()._esm
assert (pathlib.Path(sw.__file__).parent / "py.typed").exists()
assert (pathlib.Path(sw.__file__).parent / "notebooks" / "play.ipynb").exists()
print(sw.__file__)
"""


def from_wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def from_git(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.full
@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_install(source, tmp_path):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, source(tmp_path)], check=True)
    environment = {**os.environ, "PYTHONPATH": str(site)}
    used = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, env=environment)
    assert used.decode().startswith(str(site))


def test_a_table_with_no_library_needs_no_sqlite():
    """Some Pyodides leave it out."""
    use = "import sys; sys.modules['sqlite3'] = None; from solitaire_widget import Solitaire\n"
    use += "Solitaire.resume(library=False).play('draw')"
    subprocess.run([sys.executable, "-c", use], check=True)
