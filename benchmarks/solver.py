"""The solver's speed on the headline games, its start-up, and its agreement with known rates.

Run: python benchmarks/solver.py [headline] [interchange] [rows] [start_up] [interruption]
[known_rates]
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from _thread import interrupt_main
from collections import Counter

from targets import Targets

from solitaire_widget import VARIANTS, Position, solve
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.solve import search

FIRST_CALL = """
import time
start = time.perf_counter()
from solitaire_widget import Position, solve
solve(Position.deal("quizzie", 7))
print(time.perf_counter() - start)
"""


def timed(variant: str, deals: int, seconds: float) -> tuple[list, list[float], Counter]:
    results, times = [], []
    for deal in range(1, deals + 1):
        position, start = Position.deal(variant, deal), time.perf_counter()
        results.append(solve(position, seconds))
        times.append(time.perf_counter() - start)
    return results, times, Counter(result.verdict for result in results)


def search_rate() -> float:
    """Over the searches alone: shortening and replaying a line generates no positions."""
    positions = [Position.deal("quadruple-interchange", deal) for deal in range(1, 201)]
    start = time.perf_counter()
    nodes = sum(search(Situation(position), seconds=1, shorten=False)[1] for position in positions)
    return nodes / (time.perf_counter() - start)


def headline(check: Targets) -> None:
    results, times, verdicts = timed("quadruple-interchange", 200, 1)
    line = statistics.median(len(result.moves) for result in results if result.moves)
    check.at_least("Quadruple Interchange, % won", verdicts["winnable"] / 2, 99)
    check.at_most("  median ms", 1000 * statistics.median(times), 100)
    check.at_most("  median line", line, 700)
    check.at_least("  million positions/s", search_rate() / 1e6, 1)
    _, times, verdicts = timed("quizzie", 200, 1)
    check.at_least("Quizzie, % decided", 100 - verdicts["unknown"] / 2, 96)
    check.at_most("  median ms", 1000 * statistics.median(times), 20)


def interchange(check: Targets) -> None:
    deals = (Position.deal("interchange", deal) for deal in range(1, 201))
    unknown = sum(solve(position, nodes=5_000_000).verdict == "unknown" for position in deals)
    check.at_least("Interchange, % decided at 5,000,000 nodes", 100 - unknown / 2, 90)


def rows(check: Targets) -> None:
    """The row beam's games, on deals 1 to 200 with 2 seconds each."""
    solve(Position.deal("yukon", 1))
    for variant, target in {"spider-one-suit": 100, "spider-two-suits": 99, "spider": 65}.items():
        _, times, verdicts = timed(variant, 200, 2)
        name = f"{variant} (median {1000 * statistics.median(times):.0f} ms), % won"
        check.at_least(name, verdicts["winnable"] / 2, target)
    for variant, target in {"yukon": 95, "gypsy": 0, "scorpion": 0}.items():
        _, times, verdicts = timed(variant, 200, 2)
        name = f"{variant} (median {1000 * statistics.median(times):.0f} ms), % decided"
        decided = 100 - verdicts["unknown"] / 2
        if target:
            check.at_least(name, decided, target)
        else:
            print(f"{name}: {decided}")


def start_up(check: Targets) -> None:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        for name, limit in ("First call, cold cache, s", 20), ("  in a new process, s", 1.5):
            printed = subprocess.check_output([sys.executable, "-c", FIRST_CALL], env=environment)
            check.at_most(name, float(printed), limit)


def interruption(check: Targets) -> None:
    hopeless = Position.deal(VARIANTS["forty-thieves"].replace(decks=4, piles=[5] * 10), 1)
    delays = []
    for after in 0.1, 1, 3, 8:
        threading.Timer(after, interrupt_main).start()
        start = time.perf_counter()
        try:
            solve(hopeless, 60)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - start - after)
    check.at_most("Ctrl+C, worst ms", 1000 * max(delays), 200)


def known_rate(check: Targets, variant: str, deals: int, published: float) -> None:
    """Unknown deals count both ways, and sampling adds 1.96 standard errors."""
    verdicts = timed(variant, deals, 1)[2]
    low, high = 100 * verdicts["winnable"] / deals, 100 - 100 * verdicts["lost"] / deals
    error = 1.96 * math.sqrt(low * (100 - low) / deals)
    figure = f"{variant}, {deals:,} deals: {low:.2f}% to {high:.2f}% winnable, ± {error:.2f}"
    check.holds(figure, low - error <= published <= high + error, f"encloses {published}%")


def known_rates(check: Targets) -> None:
    known_rate(check, "trigon", 10_000, 16.0)
    known_rate(check, "klondike", 2_000, 81.945)


def main(*parts: str) -> int:
    check = Targets()
    solve(Position.deal("trigon", 1))
    for part in headline, interchange, rows, start_up, interruption, known_rates:
        if not parts or part.__name__ in parts:
            part(check)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
