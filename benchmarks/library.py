"""A library of 10,000 games, and what saving costs a move.

Run: python benchmarks/library.py
"""

import gc
import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser.hosts import chromium
from browser.notebook_page import NotebookPage, open_notebook
from browser.table_page import TablePage
from helpers import won_game
from targets import Targets

from solitaire_widget import VARIANTS, Game, Library, Solitaire
from solitaire_widget._game.tracker import Mover

GAMES, OPENED, MOVES_A_GAME = 10_000, 1_000, 100
# With the library or without. The machine's speed drifts, so they take turns.
ORDER, WARM_UP = [False, True, True, False] * 7, 4
LINE = won_game("quadruple-interchange").history
# From a drop to the frame that shows it, and to the kernel's answer.
TIME_DROPS = """() => {
    const root = document.querySelector(".solitaire-table");
    window.times = {paint: [], answer: []};
    root.addEventListener("pointerup", () => {
        const start = performance.now(), {paint, answer} = times;
        requestAnimationFrame(() => setTimeout(() => paint.push(performance.now() - start)));
        new MutationObserver((_, observer) => {
            if (root.dataset.settled !== "true") return;
            answer.push(performance.now() - start);
            observer.disconnect();
        }).observe(root, {attributeFilter: ["data-settled"]});
    }, true);
}"""


def fill(library: Library) -> None:
    rng = random.Random(1)
    for deal in range(1, GAMES + 1):
        game = Game(rng.choice(list(VARIANTS)[:10]), deal)
        for number in range(MOVES_A_GAME):
            Mover.is_the_player = number == 0  # so that the statistics have work to do
            game.play(rng.sample(moves := game.position.legal_moves(), min(len(moves), 1)))
        library.add(game)


def seconds(action: Callable[[], object]) -> float:
    gc.collect()  # or it would pay for clearing up the games opened before it
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def drops(lab: NotebookPage, kept: bool) -> dict[str, list[float]]:
    lab.run("ipywidgets.Widget.close_all()")
    lab.show(f"table = Solitaire(deal=97, library={kept}); table")
    table = TablePage(lab.page)
    lab.page.evaluate(TIME_DROPS)
    for move in LINE[:30]:
        table.play(move)
    return dict(lab.page.evaluate("times"))


def drop_times(folder: Path, full: Path) -> dict[tuple[str, bool], float]:
    with chromium() as browser, open_notebook(browser, folder) as lab:
        lab.run(f"import os; os.environ['SOLITAIRE_WIDGET_LIBRARY'] = {str(full)!r}")
        runs = [(kept, drops(lab, kept)) for kept in ORDER]
        assert lab.value("len(Library().games())") == GAMES + sum(ORDER)
    del runs[:WARM_UP]
    return {
        (name, kept): statistics.median(t for k, run in runs if k == kept for t in run[name])
        for name in ("paint", "answer")
        for kept in (False, True)
    }


def main() -> int:
    check = Targets()
    with tempfile.TemporaryDirectory() as folder:
        path = os.environ["SOLITAIRE_WIDGET_LIBRARY"] = os.path.join(folder, "full.sqlite")
        fill(Library(path))
        Solitaire(library=False).close()  # the first table pays for imports
        entries = Library(path).games()
        opening = seconds(lambda: [entry.open() for entry in entries[:OPENED]])
        print(f"Opening {OPENED:,} games: {opening:.2f} s. File: {os.path.getsize(path):,} bytes")
        library = Library(path)
        for name, action in {
            "Listing": library.games,
            "Statistics": library.statistics,
            "Resuming": Solitaire.resume,
        }.items():
            check.at_most(f"{name}, % of that time", 100 * seconds(action) / opening, 10)
        times = drop_times(Path(folder), Path(path))
    for name in "paint", "answer":
        print(
            f"Drop to {name}, median ms: {times[name, True]:.1f}; without {times[name, False]:.1f}"
        )
    # Medians of the same thing differ by about a millisecond from run to run.
    check.at_most("Added to drop to paint, ms", times["paint", True] - times["paint", False], 1)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
