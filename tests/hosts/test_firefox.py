"""JupyterLab in Firefox. Playwright drives only its own build, so this uses Selenium."""

import shutil

import pytest
from browser.hosts import jupyter_server, write_notebook
from browser.notebook_page import PANEL, write_settings
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from hosts.installed import HOSTS, screenshot
from solitaire_widget import Game

CELLS = [
    "from solitaire_widget import *\ntable = Solitaire(deal=97)\ntable",
    "print(*table.game.history)",
    "from solitaire_widget.search import PUZZLES\nTreeExplorer(PUZZLES['greedy-trap'].position)",
]
READY = """(() => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    return panel?.context?.isReady && kernel?.connectionStatus === "connected"
        && kernel.status === "idle" && !document.getElementById("jupyterlab-splash");
})()"""
SETTLED = """document.querySelector(".solitaire-table[data-settled=true]:has(.sw-card)")
    ?.getAnimations({subtree: true}).length === 0"""


class FirefoxPage:
    def __init__(self, driver):
        self.driver = driver

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, expression):
        # An element may be redrawn between being found and being sent here.
        wait = WebDriverWait(self.driver, 60, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: self.value(expression), expression)

    def find(self, selector):
        return self.wait_for(f'[...document.querySelectorAll("{selector}")].at(-1)')

    def run_cell(self, index):
        self.value(f"void ({PANEL}.content.activeCellIndex = {index})")
        self.value("jupyterapp.commands.execute('notebook:run-cell').then(() => null)")

    def mouse(self):
        return ActionChains(self.driver, duration=30)

    def do(self, actions):
        actions.perform()
        self.wait_for(SETTLED)

    def click_where(self, element):
        """By its place, once that is steady: the tree replaces its elements at every redraw."""
        place = f"{element}?.getBoundingClientRect().toJSON()"
        before, box = None, self.wait_for(place)
        while box != before:
            self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done, 300)))")
            before, box = box, self.wait_for(place)
        mouse = self.mouse()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.8
        mouse.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        mouse.click().perform()

    def shows(self, position):
        view = position.view()
        piles = {f"t{number}": pile for number, pile in enumerate(view.tableau, 1)}
        piles |= {"w": view.waste, "f": [card for pile in view.foundations for card in pile]}
        for name, pile in piles.items():
            cards = f"[...document.querySelectorAll('[data-in={name}]')]"
            faces = " ".join(card or "" for card in pile)
            self.wait_for(f"{cards}.map(card => card.dataset.card).join(' ') === '{faces}'")
        self.wait_for(SETTLED)

    def set_theme(self, theme, widget):
        name = f"JupyterLab {theme.title()}"
        self.value(
            f"void jupyterapp.commands.execute('apputils:change-theme', {{theme: '{name}'}})"
        )
        self.find(f"{widget}[data-theme={theme}]")
        self.wait_for("!document.getElementById('jupyterlab-splash')")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    write_settings(folder)
    write_notebook(folder / "test.ipynb", CELLS)
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    gecko = shutil.which("geckodriver", path=HOSTS / "geckodriver/bin") or shutil.which(
        "geckodriver"
    )
    assert binary and gecko, "this test needs Firefox and geckodriver: run .ci/hosts"
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)  # loopback only
    with (
        jupyter_server(folder) as address,
        webdriver.Firefox(options, webdriver.FirefoxService(gecko)) as driver,
    ):
        driver.set_window_size(1366, 1000)
        driver.set_script_timeout(90)
        driver.get(address("test.ipynb"))
        page = FirefoxPage(driver)
        page.wait_for(READY)
        page.value("jupyterapp.shell.collapseLeft()")
        yield page


def test_the_table_by_mouse_and_keys(firefox):
    firefox.run_cell(0)
    game = Game(deal=97)
    firefox.shows(game.position)

    ace, home = firefox.find("[data-in=t3][data-card=AS]"), firefox.find("[data-pile=f]")
    lifted = firefox.mouse().click_and_hold(ace).move_by_offset(4, 20)
    firefox.do(lifted.move_to_element(home).release())
    firefox.do(firefox.mouse().click(firefox.find("[data-pile=stock]")))
    firefox.do(firefox.mouse().click(firefox.find("[data-in=t9][data-card=AD]")))
    game.play("AS:t3-f draw AD:t9-f")
    firefox.shows(game.position)

    # D, D would delete the cell if the notebook heard it.
    keys = firefox.mouse().send_keys("ddd").key_down(Keys.CONTROL).send_keys("z")
    firefox.do(keys.key_up(Keys.CONTROL))
    game.play("draw draw")
    firefox.shows(game.position)
    assert firefox.value(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)") == CELLS
    for theme in "dark", "light":
        firefox.set_theme(theme, ".solitaire-table")
        firefox.driver.save_screenshot(screenshot(f"firefox-{theme}"))

    firefox.run_cell(1)
    printed = firefox.wait_for(f"{PANEL}.model.toJSON().cells[1].outputs[0]?.text")
    assert printed.split() == game.history


def test_a_node_of_the_tree_expands(firefox):
    firefox.run_cell(2)
    firefox.find(".solitaire-tree[data-settled=true] [data-glyph]")
    firefox.value("document.querySelector('.solitaire-tree').scrollIntoView({block: 'center'})")
    label = "[...document.querySelectorAll('.sw-canvas text')].find(t => t.textContent === '{}')"
    firefox.click_where(label.format("2S:t2-t1"))
    firefox.wait_for(label.format("AS:t2-t1"))
    firefox.wait_for("document.querySelector('.sw-board p').textContent.includes('2S:t2-t1')")
    firefox.driver.save_screenshot(screenshot("firefox-tree"))
