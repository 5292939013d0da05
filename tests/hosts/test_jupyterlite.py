"""A JupyterLite site, built by the commands in docs/teach/setup.md."""

import hashlib
import json
import re
import shutil
import tarfile

import pytest
from browser.hosts import free_port, private_environment, serving
from browser.notebook_page import IMPORTS, NotebookPage
from browser.table_page import TablePage
from browser.test_hosts import play_a_little
from browser.tree_page import TreePage
from playwright.sync_api import expect

from hosts.installed import ROOT, installed, run, screenshot

MANUAL = (ROOT / "docs/teach/setup.md").read_text("utf-8").partition("## JupyterLite")[2]
BUILD, FIRST_CELL = re.findall(r"```\w+\n(.*?)```", MANUAL, re.DOTALL)[:2]
SOURCES = "CHANGELOG.md LICENSE README.md docs notebooks pyproject.toml src"
# What the kernel and the package take from Pyodide's distribution, besides their dependencies.
FROM_PYODIDE = "beautifulsoup4 ipython jedi joblib micropip platformdirs tqdm typing-extensions"
SETTINGS = {
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}
    },
    "settingsOverrides": {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}},
}


def assemble_pyodide(python, folder):
    """In place of Pyodide's CDN: its core from npm, and the same versions of its pure wheels."""
    ask = "from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION as v; print(v)"
    version = run(python, "-c", ask).strip()
    folder.parent.mkdir(parents=True)
    archive = run("npm", "pack", "--silent", f"pyodide@{version}", cwd=folder.parent).strip()
    with tarfile.open(folder.parent / archive) as core:
        core.extractall(folder.parent, filter="data")
    (folder.parent / archive).unlink()
    (folder.parent / "package").rename(folder)

    lock = json.loads((folder / "pyodide-lock.json").read_text())
    packages, wanted = {}, FROM_PYODIDE.split()
    while wanted:
        name = wanted.pop().replace("_", "-")
        packages[name] = lock["packages"][name]
        wanted += packages[name]["depends"]
    pins = [f"{name}=={package['version']}" for name, package in packages.items()]
    pure = ["--no-deps", "--only-binary=:all:", "--platform=any"]
    pure.append(f"--python-version={lock['info']['python']}")
    run(python, "-m", "pip", "download", *pure, "--dest", folder, *pins)
    for wheel in folder.glob("*.whl"):
        package = packages[wheel.name.split("-")[0].lower().replace("_", "-")]
        package.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": packages}))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    python, clone = installed("lite/bin/python"), tmp_path_factory.mktemp("clone")
    for name in SOURCES.split():
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    get_tools, build = BUILD.split("\n", 1)
    shell = {"cwd": clone, "env": private_environment(clone, python)}
    run("bash", "-ec", get_tools, **shell)
    assemble_pyodide(python, clone / "site/static/pyodide")
    (clone / "site/jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": SETTINGS}))
    run("bash", "-ec", build, **shell)
    port = free_port()
    with serving(["http.server", "-b", "127.0.0.1", "-d", "public", str(port)], port, clone) as url:
        yield url


@pytest.fixture(scope="module")
def lite(browser, site):
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        notebook = NotebookPage(context.new_page(), None)
        notebook.page.goto(f"{site}/lab/index.html?path=play.ipynb")
        notebook.wait_for_kernel()
        notebook.run(FIRST_CELL)
        notebook.run(IMPORTS)
        assert notebook.value("__import__('sys').platform") == "emscripten"
        yield notebook


def test_the_play_notebook_runs(lite):
    lite.command("notebook:run-all-cells")
    outputs = [output for cell in lite.outputs() for output in cell]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    TablePage(lite.page)


def test_a_lesson_runs_and_marks(lite):
    cells = json.loads((ROOT / "notebooks/6-two-player-games.ipynb").read_bytes())["cells"]
    lite.show(*("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"))
    assert "the value is" in lite.value("check_game_value(lambda game: 0).fault")


def test_a_project_is_checked_without_processes(lite):
    lite.run("open('mine.py', 'w').write('def bot(view):\\n    while True: pass')")
    lite.run("from solitaire_widget.course import check_bot")
    assert "its 0.5 seconds ran out" in lite.value("check_bot('mine.py', seconds=0.5).fault")


def test_it_plays_hints_and_saves(lite):
    lite.show("table = Solitaire(deal=97, autosave='game.txt'); table")
    table, game = play_a_little(lite.page)
    assert lite.value("table.game.history") == game.history
    table.press("Hint")
    expect(table.message).not_to_have_text("")
    for theme in "dark", "light":
        lite.set_theme(theme)
        expect(table.root).to_have_attribute("data-theme", theme)
        lite.page.screenshot(path=screenshot(f"jupyterlite-{theme}"))
    lite.run("table.close()")
    assert lite.value("Game.load('game.txt').history") == game.history


def test_a_search_shows_in_the_explorer(lite):
    tree = TreePage(lite, "TreeExplorer(PUZZLES['greedy-trap'].position)")
    tree.click("2S:t2-t1")
    assert lite.value("len(a_star(PUZZLES['greedy-trap'].position).moves)") == 5


def test_evaluate_does_not_warn(lite):
    lite.show(
        "from solitaire_widget import bots\n"
        "for n_jobs in None, -1:\n"
        "    report = bots.evaluate(bots.greedy, 'quizzie', [1, 2], n_jobs=n_jobs)"
    )
    printed = "".join(output.get("text", "") for output in lite.outputs()[0])
    assert "Warning" not in printed
    assert lite.value("[report.won + report.lost + report.cut_off, report.crashed]") == [2, 0]


def test_the_solver_says_why_it_is_missing(lite):
    with pytest.raises(AssertionError, match=r"Numba.*Pyodide"):
        lite.run("solve(Position.deal('quizzie', 7))")
