"""`plain` is for the page's own logic, and `lab` for what depends on Jupyter."""

import pytest
from helpers import FIXTURES

from browser.hosts import chromium
from browser.notebook_page import IMPORTS, NO_SUBSHELLS, open_notebook
from browser.plain_page import PlainPage
from browser.table_page import TablePage

WON = f"def won(name): return Game.load({str(FIXTURES)!r} + f'/wins/{{name}}.txt')"
WINDOW = {"width": 1400, "height": 1000}


@pytest.fixture(scope="session")
def browser():
    with chromium() as instance:
        yield instance


@pytest.fixture
def library_file(tmp_path):
    return tmp_path / "library.sqlite"


def open_plain(browser):
    with browser.new_context(viewport=WINDOW, has_touch=True) as context:
        yield PlainPage(context.new_page())


# A new window costs more than most tests, so only one that changes the time has its own.
shared_plain = pytest.fixture(open_plain, scope="session", name="shared_plain")
own_plain = pytest.fixture(open_plain, name="own_plain")


@pytest.fixture
def plain(request, library_file, tmp_path, monkeypatch):
    """A plain page with an empty library, where the test must cause no error in the page."""
    monkeypatch.setenv("SOLITAIRE_WIDGET_LIBRARY", str(library_file))
    monkeypatch.chdir(tmp_path)
    has_clock = "clock" in request.fixturenames
    host = request.getfixturevalue("own_plain" if has_clock else "shared_plain")
    host.open()
    host.run(WON)
    yield host
    host.close()
    restore(host.page)
    assert host.errors == []


@pytest.fixture
def clock(plain):
    """Playwright's clock, which the plain page's timers follow."""
    plain.page.clock.install()
    return plain.page.clock


def restore(page):
    page.mouse.up()
    page.mouse.move(0, 0)
    page.emulate_media(reduced_motion="no-preference", forced_colors="none")
    page.set_viewport_size(WINDOW)


@pytest.fixture(scope="session")
def shared_lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    options = {"settings": NO_SUBSHELLS, "viewport": WINDOW, "has_touch": True}
    with open_notebook(browser, folder, **options) as notebook:
        yield notebook


@pytest.fixture
def lab(shared_lab, library_file):
    """JupyterLab with an empty library, where the test must cause no error in the page."""
    shared_lab.run(
        f"{IMPORTS}{WON}\n"  # again, since a test may have restarted the kernel
        f"import os; os.environ['SOLITAIRE_WIDGET_LIBRARY'] = {str(library_file)!r}\n"
        # A reload fetches every live widget, and JupyterLab gives up on that after a few seconds.
        "ipywidgets.Widget.close_all()"
    )
    shared_lab.errors.clear()
    yield shared_lab
    restore(shared_lab.page)
    assert shared_lab.errors == []


@pytest.fixture
def show(request):
    """Display a table, called `table` in cells, from a position or from source code.

    It appears in JupyterLab if the test asks for `lab`, and otherwise on the plain page.
    """
    host = request.getfixturevalue("lab" if "lab" in request.fixturenames else "plain")

    def show(what, width=700, then=""):
        if not isinstance(what, str):
            what = f"Solitaire(Position.from_text({what.to_text()!r}), autoplay='off')"
        host.show(f"table = {what}\ntable.layout.width = '{width}px'\n{then}\ntable")
        return TablePage(host.page)

    return show
