"""The table's speed and size, on the 208-card layout with 200 variations, in JupyterLab.

Run: python benchmarks/table.py
"""

import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser.hosts import chromium
from browser.notebook_page import NotebookPage, open_notebook
from browser.table_page import TablePage
from fake_page import FakePage
from frames import frame_rate
from helpers import won_game
from targets import Targets

from solitaire_widget import Game, Solitaire

LINE = won_game("quadruple-interchange").history


def study() -> Game:
    """The winning line with 200 variations along it, some with notes, standing at the deal."""
    game, added = Game(deal=97), 0
    for number, move in enumerate(LINE):
        others = [other for other in game.position.legal_moves() if other != move]
        if others and added < min(200, number // 3 + 1):
            game.play(others[0])
            game.node.parent.note = "" if added % 4 else f"Why not {others[0]}?"
            game.undo()
            added += 1
        game.play(move)
    assert added == 200
    game.restart()
    return game


NEW_TABLE = f"Solitaire(Game.from_text({study().to_text()!r}))"
# From the first listener of an input event to the last, with style and layout forced.
TIME_INPUT = """() => {
    window.costs = [];
    let start, spent = 0;
    for (const type of ["pointerup", "click"]) {
        addEventListener(type, () => { start = performance.now() }, true);
        addEventListener(type, event => {
            document.querySelector(".solitaire-table").getBoundingClientRect();
            if (type === "pointerup") costs.push(0);
            costs[costs.length - 1] += performance.now() - start;
        });
    }
}"""
TIME_SCRIPT = """
def seconds(player):
    start = time.perf_counter()
    for move in (["draw"] * 87 + ["redeal"]) * 1137:
        player.play(move)
    return time.perf_counter() - start

import copy
study = table.game
times = []
for _ in range(3):
    table.game = copy.copy(study)
    times.append([seconds(copy.copy(study)), seconds(table)])
"""


def show(lab: NotebookPage) -> TablePage:
    lab.show(f"table = {NEW_TABLE}; table.layout.width = '1200px'; table")
    return TablePage(lab.page)


def input_cost(lab: NotebookPage) -> float:
    table = show(lab)
    lab.page.evaluate(TIME_INPUT)
    for move in LINE[:200]:
        if move.target == "f":
            table.click(move.card, move.source)
        else:
            table.play(move)
    assert lab.value("table.game.history") == LINE[:200]
    return statistics.quantiles(lab.page.evaluate("costs"), n=20)[-1]


def drag_frame_rate(lab: NotebookPage) -> float:
    table = show(lab)
    x, y = table.grip(table.cards("t3").first)
    table.lift(table.faces("t3")[0], "t3")

    def drag() -> None:
        for target in x + 700, x, x + 700, x:
            lab.page.mouse.move(target, y + 60, steps=60)

    rate = frame_rate(lab.page, drag)
    lab.page.mouse.up()
    return rate


def script_slowdown(lab: NotebookPage) -> float:
    table = show(lab)
    lab.run(TIME_SCRIPT)
    table.root.get_by_text("Draws 100056").wait_for()
    alone, shown = zip(*lab.value("times"), strict=True)
    return min(shown) / min(alone)


def largest_update() -> int:
    page, sizes = FakePage(Solitaire(study())), []
    page.ask("lines", page=0)
    for move in LINE:
        sizes.append(len(json.dumps(page.ask("move", move=str(move)))))
    return max(sizes)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:  # noqa: SIM117
        with open_notebook(browser, Path(folder)) as lab:
            cost, rate, slowdown = input_cost(lab), drag_frame_rate(lab), script_slowdown(lab)
    update, bundle = largest_update(), len((Solitaire._esm + Solitaire._css).encode())
    check = Targets()
    check.at_most("Drop or click, p95 ms", cost, 20)
    check.at_least("Dragging 11 cards, frames/s", rate, 60)
    check.at_most("100,056 moves with a table, times as long", slowdown, 2)
    check.at_most("Largest update, bytes", update, 8000)
    check.at_most("Bundle, bytes", bundle, 130_000)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
