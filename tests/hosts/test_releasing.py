"""The wheel and a git URL, each installed afresh with no Node, and a hub's read-only install."""

from pathlib import Path

import pytest

from hosts.fresh import installation, wheel_in
from hosts.installed import ROOT
from solitaire_widget import __version__

FIRST_STEPS = """
import importlib.metadata, json, pathlib, sys, solitaire_widget as sw
assert sw.Game("quizzie", deal=7).position.to_svg()
assert "anywidget" not in sys.modules
assert (pathlib.Path(sw.__file__).parent / "py.typed").exists()
assert (pathlib.Path(sw.__file__).parent / "notebooks" / "play.ipynb").exists()
table = sw.Solitaire("quizzie", deal=7)
assert "solitaire-table" in table._esm
table.play("draw draw")
table.play(table.hint().moves)
print(json.dumps([sw.__file__, importlib.metadata.version("solitaire-widget"), table.game.history]))
"""
# Compiling is all that could make a first hint slow; benchmarks/first_hint.py times one.
EVERYTHING = """
import json, os, gymnasium, solitaire_widget as sw
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    for variant in "quadruple-interchange", "quizzie", "freecell", "spider", "yukon":
        assert sw.Game(variant, 1).hint(peek=False) and sw.Game(variant, 1).hint()
        gymnasium.make_vec("solitaire_widget.gym:Solitaire-v0", 2, variant=variant).reset()
print(json.dumps([len(compiled.buffer), os.access(os.path.dirname(sw.__file__), os.W_OK)]))
"""
ON_ANOTHER_PROCESSOR = """
import json, solitaire_widget as sw
from solitaire_widget._solver.kernel.plain_entry import run
assert sw.Game("freecell", 1).hint()
print(json.dumps([len(run.stats.cache_hits), run.stats.cache_path.startswith(sw.__path__[0])]))
"""


def check_first_steps(installed):
    file, version, history = installed.answer(FIRST_STEPS)
    assert Path(file).is_relative_to(installed.folder)
    assert (version, history[:4]) == (__version__, ["AC:t5-f", "draw", "draw", "7C:w-t2"])
    first_page = Path(installed.command("manual").strip())
    assert first_page.is_relative_to(installed.folder)
    assert (first_page.parent / "teach/setup.md").exists()


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with installation(f"{wheel_in(tmp_path_factory.mktemp('wheel'))}[gym]") as installed:
        said = installed.command("compile")
        assert "[4/4]" in said
        assert "for all its users" in said
        installed.make_read_only()
        yield installed


def test_a_git_url_reaches_a_move_and_a_hint():
    with installation(f"git+{ROOT.as_uri()}") as installed:
        check_first_steps(installed)


def test_the_wheel_reaches_a_move_and_a_hint(hub):
    check_first_steps(hub)


def test_the_wheel_hands_out_the_course_with_its_manual(hub, tmp_path):
    hub.command("course", tmp_path)
    assert "](solitaire-manual/index.md)" in (tmp_path / "play.ipynb").read_text("utf-8")
    assert {"index.md", "CHANGELOG.md"} < {one.name for one in tmp_path.glob("*-manual/*")}


def test_another_user_of_a_read_only_install_compiles_nothing(hub):
    assert hub.answer(EVERYTHING) == [0, False]


def test_on_another_processor_that_user_compiles_into_their_own_cache(hub):
    assert hub.answer(ON_ANOTHER_PROCESSOR) == [1, False]
    assert hub.answer(ON_ANOTHER_PROCESSOR, NUMBA_CPU_NAME="generic") == [0, False]
