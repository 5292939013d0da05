"""What tests, doctests and notebooks share: their surroundings, and which run where."""

import os
import tempfile
import time
from importlib import import_module
from types import SimpleNamespace

import pytest
from sizes import FULL

VARIABLE = "SOLITAIRE_WIDGET_LIBRARY"
# For notebooks' kernels and shared servers, which start outside any one test.
_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ[VARIABLE] = os.path.join(_folder.name, "library.sqlite")
QUICK_NOTEBOOKS = ["play.ipynb", "1-states-and-trees.ipynb"]
# The modules that turn a budget in seconds into a deadline.
BUDGETED = [
    "_solver.solve",
    "_advice.ranking",
    "_advice.step_trial",
    "_advice.win_chance",
    "_advice.reviewer",
    "_front.deals",
]


@pytest.fixture(autouse=True)
def own_library(tmp_path_factory, monkeypatch):
    """Nothing may touch the user's own library."""
    monkeypatch.setenv(VARIABLE, str(tmp_path_factory.mktemp("library") / "library.sqlite"))


@pytest.fixture(autouse=True)
def examples_write_elsewhere(request, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(autouse=True, scope="session")
def budgets_in_processor_time():
    """A search gets as far on a busy machine as on an idle one."""
    clock = SimpleNamespace(monotonic=time.process_time)
    for name in BUDGETED:
        module = import_module(f"solitaire_widget.{name}")
        assert module.time is time, f"{name} no longer reads the clock"
        module.time = clock


def is_only_for_ci(item):
    is_a_slow_notebook = item.path.suffix == ".ipynb" and item.path.name not in QUICK_NOTEBOOKS
    return item.get_closest_marker("full") or is_a_slow_notebook


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(config, items):
    if not FULL:
        config.hook.pytest_deselected(items=list(filter(is_only_for_ci, items)))
        items[:] = [item for item in items if not is_only_for_ci(item)]
    # A group stays on one worker, so that it needs only one kernel or server.
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        elif "shared_lab" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("lab"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """The course must run in JupyterLite, so its kernels start without the solver."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb" and item.path.stem not in ("play", "bots"):
            patch.setenv("NUMBA_DISABLE_JIT", "1")
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Fill Numba's cache while the workers collect, or each would compile the solver."""
    if session.config.pluginmanager.has_plugin("dsession"):
        from solitaire_widget import Position, solve

        for variant in "quizzie", "freecell":
            solve(Position.deal(variant, 7), nodes=10)
