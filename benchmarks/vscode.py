"""The table and the tree in a real VS Code, with a real kernel, in a laptop's window.

Run: python benchmarks/vscode.py PATH_TO_CODE_SERVER EXTENSIONS_FOLDER [SCREENSHOTS_FOLDER]

EXTENSIONS_FOLDER holds Microsoft's Jupyter, Python and notebook-renderer extensions, each
unpacked in a folder of its own. Screenshots go to a new temporary folder unless one is named.
"""

import json
import math
import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser.hosts import chromium, free_port, private_environment, write_notebook
from browser.table_page import TablePage
from browser.vs_code import HARMFUL_KEYS, WINDOW, overflow, white_pixels
from playwright.sync_api import FloatRect, Locator, Page, expect
from targets import Targets

from solitaire_widget import Game

EXTENSIONS = ["ms-toolsai.jupyter", "ms-python.python", "ms-toolsai.jupyter-renderers"]
KERNEL = "Solitaire check"
PASSWORD = secrets.token_hex(16)
CELLS = [
    "from solitaire_widget import Solitaire\ntable = Solitaire(deal=97)\ntable",
    "from solitaire_widget import TreeExplorer, search\n"
    "TreeExplorer(search.PUZZLES['greedy-trap'].position)",
]
# code-server allows full screen, so the fallback has to be brought on.
NO_FULL_SCREEN = "() => { Object.defineProperty(document, 'fullscreenEnabled', {value: false}) }"
NOTCH = 10  # Pixels for a notch of the wheel, which VS Code would make 50.
SETTINGS = {
    "workbench.list.mouseWheelScrollSensitivity": NOTCH / 50,
    "files.autoSave": "off",
    "workbench.colorTheme": "Dark Modern",
    "telemetry.telemetryLevel": "off",
    "remote.autoForwardPorts": False,
    "git.enabled": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "python.experiments.enabled": False,
    "python.languageServer": "None",
    "python.defaultInterpreterPath": sys.executable,
    "python.locator": "js",
    "python.useEnvironmentsExtension": False,
    "jupyter.experiments.enabled": False,
    "jupyter.widgetScriptSources": [],
}


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def soon(condition: Callable[[], object], seconds: float = 20) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


@contextmanager
def code_server(binary: str, extensions: str, home: Path) -> Iterator[str]:
    """Yield the address of a code-server that keeps its settings and its kernel in `home`."""
    command = [binary, f"--extensions-dir={Path(extensions).resolve()}"]
    command += [f"--user-data-dir={home / 'data'}", f"--config={home / 'config.yaml'}"]
    environment = private_environment(home)
    # conda-forge's code-server needs the Node.js beside it.
    environment["PATH"] = f"{Path(binary).absolute().parent}{os.pathsep}{environment['PATH']}"
    environment["JUPYTER_PATH"] = str(home)
    environment["XDG_DATA_HOME"] = str(home)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {"argv": argv, "display_name": KERNEL, "language": "python"}
    write_json(home / "kernels/check/kernel.json", kernel)

    listing = [*command, "--list-extensions", "--show-versions"]
    found = subprocess.check_output(listing, env=environment, text=True).split()
    if missing := [name for name in EXTENSIONS if not any(f"{name}@" in line for line in found)]:
        sys.exit(f"{extensions} lacks {', '.join(missing)}.")
    version = subprocess.check_output([*command, "--version"], env=environment, text=True)
    print(f"code-server {version.strip()};", *(line for line in found if "@" in line))

    address, log = f"127.0.0.1:{free_port()}", home / "server.log"
    command += [f"--bind-addr={address}", "--auth=password", "--disable-workspace-trust"]
    command += ["--disable-telemetry", "--disable-update-check"]
    command += [f"--enable-proposed-api={name}" for name in EXTENSIONS]
    environment["PASSWORD"] = PASSWORD
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            if not soon(lambda: "listening on" in log.read_text(), 60):
                sys.exit(f"code-server did not start:\n{log.read_text()}")
            yield f"http://{address}"
        finally:
            # The binary is a launcher, whose children would outlive it.
            os.killpg(process.pid, signal.SIGTERM)


class VSCode:
    """The workbench with one notebook open."""

    def __init__(self, page: Page, address: str, home: Path) -> None:
        self.page = page
        self.file = home / "notebooks/play.ipynb"
        self.file.parent.mkdir()
        write_notebook(self.file, CELLS)
        write_json(home / "data/User/settings.json", SETTINGS)
        self.palette = page.locator(".quick-input-widget")
        webview = page.frame_locator("iframe.webview")
        self.outputs = webview.frame_locator("#active-frame")
        page.request.post(f"{address}/login", form={"password": PASSWORD})
        page.goto(f"{address}/?folder={self.file.parent}")
        if not soon(self.open_notebook, 180):
            sys.exit("VS Code opens the notebook only as text.")

    def open_notebook(self) -> bool:
        """Until the extensions are registered, a notebook opens as text."""
        self.page.get_by_role("treeitem", name=self.file.name).dblclick()
        self.page.locator(".view-lines").first.wait_for()
        if self.page.locator(".notebook-editor").count():
            return True
        self.page.get_by_role("tab", name=self.file.name).click(button="middle")
        self.page.wait_for_timeout(2000)
        return False

    def run_all(self) -> None:
        self.page.get_by_role("button", name="Select Kernel").first.click()
        self.palette.get_by_text("Jupyter Kernel...").click()
        self.palette.get_by_text(KERNEL).first.click()
        self.page.locator(".notebook-toolbar-container").get_by_text(KERNEL).first.wait_for()
        self.page.get_by_role("button", name="Run All").click()
        self.outputs.locator(".solitaire-tree").wait_for(state="attached")
        self.command("Notifications: Clear All Notifications")

    def command(self, command: str) -> None:
        self.page.keyboard.press("F1")
        self.palette.locator("input[type=text]").fill(f">{command}")
        self.palette.get_by_text(command, exact=True).click()

    def switch_theme(self, theme: str) -> None:
        self.command("Preferences: Toggle between Light/Dark Themes")
        expect(self.outputs.locator(".solitaire-tree")).to_have_attribute("data-theme", theme)

    @property
    def visible_area(self) -> FloatRect:
        return self.page.locator(".notebookOverlay .cell-list-container").first.bounding_box()

    def scroll_to(self, widget: Locator) -> None:
        """Centre a widget with the wheel: the notebook scrolls, and the webview cannot."""
        area = self.visible_area
        self.page.mouse.move(area["x"] + 12, area["y"] + area["height"] / 2)
        for _ in range(10):
            self.page.wait_for_timeout(500)
            box = widget.bounding_box()
            distance = box["y"] + box["height"] / 2 - area["y"] - area["height"] / 2
            if abs(distance) <= NOTCH / 2:
                return
            for _ in range(round(abs(distance) / NOTCH)):
                self.page.mouse.wheel(0, math.copysign(120, distance))

    def saved_cells(self) -> list[tuple[str, int | None]]:
        cells = json.loads(self.file.read_text() or "{}").get("cells", [])
        return [("".join(cell["source"]), cell.get("execution_count")) for cell in cells]

    def screenshot(self, folder: Path, name: str) -> bytes:
        self.page.wait_for_timeout(500)
        return self.page.screenshot(path=folder / f"{name}.png")


def check_play(code: VSCode, table: TablePage) -> None:
    game = Game(deal=97)
    table.play("AS:t3-f")
    table.play("draw")
    table.click("AD", "t9")
    game.play("AS:t3-f draw AD:t9-f")
    table.shows(game.position)
    print("A drag, a draw and a click gave the engine's position.")
    for key in "dddz":
        code.page.keyboard.press(key)
    game.play("draw draw")
    table.shows(game.position)
    print("So did D, D, D and Z.")


def check_keys(code: VSCode, table: TablePage, check: Targets) -> None:
    page, keyboard = code.page, code.page.keyboard
    # The workbench replays, on its own window, each key that bubbles out of a webview.
    page.evaluate("window.keys = []; addEventListener('keydown', e => keys.push(e.key), true)")
    for key in HARMFUL_KEYS:
        keyboard.press(key)
    table.settle()
    keyboard.press("Control+s")
    saved = soon(lambda: code.saved_cells() == [(CELLS[0], 1), (CELLS[1], 2)])
    check.holds(f"Ctrl+S saves the cells as they were: {saved}", saved, "True")
    keys = [key for key in page.evaluate("keys") if key not in ("Control", "Shift")]
    check.holds(f"Keys that reached VS Code: {keys}", keys == ["s"], "only that S")

    keyboard.press("F1")
    opened = soon(code.palette.is_visible)
    check.holds(f"F1 opens the command palette: {opened}", opened, "True")
    if opened:
        keyboard.press("Escape")


def check_shift_enter(code: VSCode, table: TablePage, check: Targets) -> None:
    code.scroll_to(table.root)
    table.play("draw")
    code.page.keyboard.press("Shift+Enter")
    ran = soon(lambda: table.root.get_by_text("Draws 0").count() > 0, 60)
    check.holds(f"Shift+Enter runs the cell, which deals afresh: {ran}", ran, "True")


def check_looks(code: VSCode, table: TablePage, check: Targets, pictures: Path) -> None:
    widgets = {"tree": code.outputs.locator(".solitaire-tree"), "table": table.root}
    for theme in "light", "dark":
        code.switch_theme(theme)
        for name, widget in widgets.items():
            code.scroll_to(widget)
            picture, box = code.screenshot(pictures, f"{name}-{theme}"), widget.bounding_box()
            if theme == "dark":
                check.at_most(f"White pixels beside the dark {name}", white_pixels(picture, box), 0)
    box, area = table.root.bounding_box(), code.visible_area
    name = f"Pixels of the table ({box['height']:.0f} high) outside the notebook"
    check.at_most(f"{name} ({area['height']:.0f})", overflow(box, area), 0)


def check_full_screen(code: VSCode, table: TablePage, check: Targets, pictures: Path) -> None:
    code.scroll_to(table.root)
    before = table.root.bounding_box()
    table.press("Full screen")
    expect(table.button("Leave full screen")).to_be_visible()
    real = table.root.evaluate("root => !!root.ownerDocument.fullscreenElement")
    code.screenshot(pictures, "full-screen" if real else "full-frame")
    box, area = table.root.bounding_box(), {"x": 0, "y": 0, **WINDOW} if real else code.visible_area
    name = "Full screen" if real else "Full screen's fallback"
    growth = box["width"] * box["height"] / (before["width"] * before["height"])
    check.at_least(
        f"{name}, {box['width']:.0f} by {box['height']:.0f}: times the area",
        growth,
        1.5 if real else 1,
    )
    check.at_most("  pixels out of sight", overflow(box, area), 0)
    waste = table.faces("w")
    table.play("draw")
    drew = table.faces("w") != waste
    check.holds(f"  a click draws: {drew}", drew, "True")
    code.page.keyboard.press("Escape")
    back = soon(lambda: table.root.bounding_box()["height"] == before["height"])
    check.holds(f"  Esc brings back the old size: {back}", back, "True")


def main(binary: str, extensions: str, screenshots: str = "") -> int:
    check, pictures = Targets(), Path(screenshots or tempfile.mkdtemp(prefix="vscode-"))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        code_server(binary, extensions, Path(home)) as address,
        chromium() as browser,
    ):
        page = browser.new_page(viewport=WINDOW)
        page.set_default_timeout(120_000)
        try:
            code = VSCode(page, address, Path(home))
            code.run_all()
            table = TablePage(code.outputs)
            table.page = page
            code.scroll_to(table.root)
            check_play(code, table)
            check_keys(code, table, check)
            check_looks(code, table, check, pictures)
            check_full_screen(code, table, check, pictures)
            table.root.evaluate(NO_FULL_SCREEN)
            check_full_screen(code, table, check, pictures)
            check_shift_enter(code, table, check)
        finally:
            page.screenshot(path=pictures / "last.png")
            print(f"Screenshots are in {pictures}.")
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else __doc__)
