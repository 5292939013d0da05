"""The daily puzzles and deals of every full-size variant, from 1 January 2027.

Run: python benchmarks/puzzles.py [DAYS]
"""

import statistics
import sys
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from puzzle_truth import faults
from targets import Targets

from solitaire_widget import VARIANTS, Game, solve
from solitaire_widget._advice.daily_puzzles import each_daily_puzzle
from solitaire_widget._front.daily_deal import daily_deal


def main(count: int = 10) -> int:
    days = [date(2027, 1, 1) + timedelta(later) for later in range(count)]
    check, firsts, wholes, wrong, flat = Targets(), [], [], 0, 0
    for name, rules in VARIANTS.items():
        if rules.cards < 52:
            continue
        lengths, won = Counter(), 0
        for day in days:
            start, found = time.perf_counter(), each_daily_puzzle(rules, day)
            puzzles = [next(found)]
            firsts.append(time.perf_counter() - start)
            puzzles += found
            wholes.append(time.perf_counter() - start)
            lengths.update(len(puzzle.solution) for puzzle in puzzles)
            wrong += sum(any(faults(puzzle)) for puzzle in puzzles)
            flat += len(puzzles[0].solution) == len(puzzles[-1].solution)
            deal, is_won = daily_deal(rules, day)
            won += is_won and bool(solve(Game(rules, deal), nodes=10_000_000))
        print(f"{name}: puzzles by moves {dict(sorted(lengths.items()))}, {won} daily deals won")
    print(f"All five: median {statistics.median(wholes):.1f} s, longest {max(wholes):.1f} s")
    print(f"The first: median {statistics.median(firsts):.2f} s")
    check.at_most("The longest wait for a first puzzle, seconds", max(firsts), 2)
    check.at_most(f"Of {5 * len(firsts):,} puzzles, those that another search faults", wrong, 0)
    check.at_most("Days whose last puzzle is no longer than the first", flat, 0)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
