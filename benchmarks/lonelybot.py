"""This solver beside Lonelybot, on the same Klondike deals with 1 second each.

Run: python benchmarks/lonelybot.py PATH_TO_LONECLI [DEALS]

Lonelybot is at github.com/vuonghy2442/lonelybot. Its time is what it reports for the search; ours
is the whole call to solve().
"""

import re
import subprocess
import sys
import time

from targets import Targets

from solitaire_widget import Position, solve

SECONDS = 1
START_UP_SECONDS = 0.2
THEIR_DECK = [rank + suit for rank in "A23456789TJQK" for suit in "HDCS"]


def exact_seed(position: Position) -> int:
    """Lonelybot numbers a deal by the swaps that shuffle its deck into that order."""
    cards = [str(card) for pile in (*position.tableau, position.stock) for card in pile]
    seed = 0
    for last in range(len(cards) - 1, 0, -1):
        at = cards.index(THEIR_DECK[last])
        cards[at], cards[last] = cards[last], cards[at]
        seed = seed * (last + 1) + at
    return seed


def theirs(binary: str, position: Position) -> tuple[str, float]:
    command = [binary, "solve", "exact", str(exact_seed(position)), "3"]
    try:
        printed = subprocess.check_output(command, text=True, timeout=SECONDS + START_UP_SECONDS)
    except subprocess.TimeoutExpired:
        return "unknown", SECONDS
    seconds = float(re.findall(r"Run in (\S+) ms", printed)[0]) / 1000
    verdict = "winnable" if "Solvable" in printed else "lost" if "Impossible" in printed else None
    return verdict if verdict and seconds <= SECONDS else "unknown", seconds


def ours(position: Position) -> tuple[str, float]:
    start = time.perf_counter()
    return solve(position, SECONDS).verdict, time.perf_counter() - start


def main(binary: str, deals: str = "400") -> int:
    check = Targets()
    solve(Position.deal("trigon", 1))
    positions = [Position.deal("klondike", deal) for deal in range(1, int(deals) + 1)]
    rows = [(*ours(position), *theirs(binary, position)) for position in positions]
    we, they = (sum(row[i] != "unknown" for row in rows) for i in (0, 2))
    both = [row for row in rows if "unknown" not in row]
    check.holds(f"{we} of {deals} decided; Lonelybot {they}", we >= they, "as many or more")
    check.at_most("  verdicts that differ", sum(row[0] != row[2] for row in both), 0)
    for verdict in "winnable", "lost":
        alike = [row for row in both if row[0] == verdict]
        our_time, their_time = (sum(row[i] for row in alike) for i in (1, 3))
        times = f"  {len(alike)} that both find {verdict}: {our_time:.2f} s, its {their_time:.2f} s"
        if verdict == "lost":
            check.holds(times, our_time <= their_time, "no longer")
        else:
            print(times)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
