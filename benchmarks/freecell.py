"""The solver for games with cells, beside fc-solve (Debian's freecell-solver-bin) in one run.

Run: python benchmarks/freecell.py [speed] [length] [microsoft] [small]
"""

import resource
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from brute_force import can_be_won_under, check_line
from helpers import tiny_with_cells
from targets import Targets

from solitaire_widget import Position, solve
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.plain_search import plain_strategies
from solitaire_widget._solver.solve import DEFAULT_MEMORY_MB, never
from solitaire_widget._solver.turns import first_of
from solitaire_widget.bots import survey

DEALS = range(1, 2001)
ENOUGH_NODES = 10**8
SMALL_GAMES = 3000


def fc_solve_seconds() -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, last = used(), str(DEALS[-1])
    command = ["freecell-solver-range-parallel-solve", "1", last, last, "-l", "lg"]
    subprocess.run(command, check=True, capture_output=True)
    return used() - before


def search(start: Position, nodes: int) -> None:
    """As `solve` does it, from the position to the win; without turning that into moves."""
    now, memory = Situation(start), DEFAULT_MEMORY_MB * 10**6
    assert first_of(plain_strategies(now, budget := Budget(nodes), memory), budget, never)


def speed(check: Targets) -> None:
    """Processor time, the median of five turns each."""
    starts = [Position.deal("freecell", deal) for deal in DEALS]
    solve(starts[0])
    theirs, searching, whole = [], [], []
    for _ in range(5):
        theirs.append(fc_solve_seconds())
        for call, times in (search, searching), (solve, whole):
            began = time.process_time()
            for start in starts:
                call(start, nodes=ENOUGH_NODES)
            times.append(time.process_time() - began)
    for name, times in ("fc-solve", theirs), ("our search", searching), ("our whole call", whole):
        print(f"{name}: {1000 * median(times) / len(DEALS):.2f} ms a deal")
    check.at_most("Our search, as a share of fc-solve's", median(searching) / median(theirs), 1)


def length(check: Targets) -> None:
    """For both, a run is one move, and so is each card that goes home."""
    ours, theirs = [], []
    for deal in DEALS:
        start = Position.deal("freecell", deal)
        board = "".join(f"{' '.join(pile)}\n" for pile in start.tableau)
        command = ["fc-solve", "-l", "lg", "-m", "-"]
        said = subprocess.run(command, input=board, text=True, capture_output=True, check=True)
        theirs.append(sum(line.startswith("Move ") for line in said.stdout.splitlines()))
        ours.append(len(solve(start, nodes=ENOUGH_NODES).moves))
    shorter = sum(a < b for a, b in zip(ours, theirs, strict=True))
    print(f"Ours is shorter in {shorter:,} deals; fc-solve wins {sum(map(bool, theirs)):,}")
    check.at_most("Our mean line", fmean(ours), round(fmean(theirs), 1))


def microsoft(check: Targets) -> None:
    began = time.process_time()
    found = survey("freecell", range(1, 32000), nodes=ENOUGH_NODES, progress=False)
    others = {deal: verdict for deal, verdict in found.verdicts.items() if verdict != "winnable"}
    figure = f"Not won, after {time.process_time() - began:.0f} s: {others}"
    check.holds(figure, others == {11982: "lost"}, "only 11982, which is lost")


def small(check: Targets) -> None:
    """A win is replayed in a game, and a loss is checked by trying every move."""
    for mode in "off", "safe", "all":
        counts: Counter[str] = Counter()
        for seed in range(10_000, 10_000 + SMALL_GAMES):
            position = tiny_with_cells(seed, 16)
            result = solve(position, nodes=ENOUGH_NODES, autoplay=mode)
            if result.verdict == "winnable":
                check_line(position, mode, result.moves)
                counts["won"] += 1
            else:
                truth = can_be_won_under(position, mode, 200_000)
                counts[
                    {None: "too large to check", True: "wrong", False: result.verdict}[truth]
                ] += 1
        check.holds(f"autoplay {mode}: {dict(counts)}", not counts["wrong"], "none wrong")


if __name__ == "__main__":
    targets = Targets()
    for part in speed, length, microsoft, small:
        if not sys.argv[1:] or part.__name__ in sys.argv[1:]:
            part(targets)
    sys.exit(targets.exit_code)
