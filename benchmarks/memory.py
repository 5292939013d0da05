"""The heap that JupyterLab's page keeps for each closed widget, beside a bare anywidget.

Run: python benchmarks/memory.py
"""

import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser.hosts import chromium
from browser.notebook_page import NotebookPage, open_notebook

WARM_UP, ROUNDS = 15, 20
BARE = """
import anywidget
class Bare(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.innerHTML = '<p class=bare>bare</p>' } }"
"""
WIDGETS = {
    "bare anywidget": ("Bare()", ".bare"),
    "table": ("Solitaire(deal=97, library=False)", ".sw-card"),
    "tree": ("TreeExplorer(Game(deal=97).position)", "[data-glyph]"),
}


def kept_per_widget(lab: NotebookPage, source: str, selector: str) -> float:
    """Kilobytes of JavaScript heap, as one cell is run again and again."""
    session = lab.page.context.new_cdp_session(lab.page)
    lab.show(f"widget = {source}\nwidget")

    def heap_after(rounds: int) -> int:
        for _ in range(rounds):
            lab.page.locator(selector).first.wait_for(state="attached")
            lab.run("widget.close()")
            lab.page.locator(selector).first.wait_for(state="detached")
            lab.command("notebook:run-all-cells")
        lab.page.wait_for_timeout(3000)  # anywidget holds a new model for two seconds
        for _ in range(2):
            session.send("HeapProfiler.collectGarbage")
        return int(session.send("Runtime.getHeapUsage")["usedSize"])

    before = heap_after(WARM_UP)
    return (heap_after(ROUNDS) - before) / ROUNDS / 1000


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        open_notebook(browser, Path(folder)) as lab,
    ):
        lab.run(BARE)
        for name, (source, selector) in WIDGETS.items():
            print(f"{name}: {kept_per_widget(lab, source, selector):.0f} kB kept", flush=True)


if __name__ == "__main__":
    main()
