import pytest
from helpers import FIXTURES

from browser.hosts import chromium
from browser.notebook_page import open_notebook
from browser.table_page import TablePage


@pytest.fixture(scope="session")
def browser():
    with chromium() as instance:
        yield instance


@pytest.fixture(scope="session")
def shared_lab(browser, tmp_path_factory):
    with open_notebook(browser, tmp_path_factory.mktemp("lab"), has_touch=True) as notebook:
        notebook.run(f"def won(name): return Game.load({str(FIXTURES)!r} + f'/wins/{{name}}.txt')")
        yield notebook


@pytest.fixture
def library_file(tmp_path):
    return tmp_path / "library.sqlite"


@pytest.fixture
def lab(shared_lab, library_file):
    """JupyterLab with an empty library, where the test must cause no error in the page."""
    shared_lab.run(f"import os; os.environ['SOLITAIRE_WIDGET_LIBRARY'] = {str(library_file)!r}")
    # A reload fetches every live widget, and JupyterLab gives up on that after a few seconds.
    shared_lab.run("import ipywidgets; ipywidgets.Widget.close_all()")
    shared_lab.errors.clear()
    yield shared_lab
    shared_lab.page.mouse.up()
    assert shared_lab.errors == []


@pytest.fixture
def show(lab):
    """Display a table, called `table` in the kernel, from a position or from source code."""

    def show(what, width=700, then=""):
        if not isinstance(what, str):
            what = f"Solitaire(Position.from_text({what.to_text()!r}), autoplay='off')"
        lab.show(f"table = {what}\ntable.layout.width = '{width}px'\n{then}\ntable")
        return TablePage(lab.page)

    return show
