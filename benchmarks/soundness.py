"""The solver's verdicts on small games: in each mode of automatic play, and by the freeing search.

Run: python benchmarks/soundness.py [GAMES]
"""

import sys
from collections import Counter
from pathlib import Path

from targets import Targets

from solitaire_widget import solve
from solitaire_widget._solver.encoding import encode
from solitaire_widget._solver.kernel_searches import Exhaustive
from solitaire_widget._solver.memory_layout import EXHAUSTED

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from brute_force import (
    can_be_won_under,
    check_line,
    ended,
    freeing_search,
    small_game,
    small_klondike,
)
from helpers import tiny_of_any_kind

from solitaire_widget._engine.situation import Situation

FIRST_SEED = 100_000  # beyond those of the tests
MOST_POSITIONS = 8000  # with groups or cells, brute force can take minutes over one game


def freeing(check: Targets, games: int) -> None:
    """These are too large for brute force, so the general depth-first search is the judge."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        position = small_klondike(seed, most_cards=28)
        general = ended(Exhaustive(encode(Situation(position), {}), 10**8))
        counts[general.status == EXHAUSTED, freeing_search(position).status == EXHAUSTED] += 1
    lost = counts[True, True] + counts[True, False]
    print(f"freeing: {counts[True, True]:,} of {lost:,} losses proved, in {games:,} games")
    check.at_most('  false "lost"', counts[False, True], 0)


def main(games: str = "10000") -> int:
    check = Targets()
    freeing(check, int(games))
    kinds = [(small_game, "all", None), (small_game, "safe", None)]
    kinds += [(tiny_of_any_kind, mode, MOST_POSITIONS) for mode in ("off", "safe", "all")]
    for make, mode, limit in kinds:
        counts: Counter[tuple[bool | None, str]] = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + int(games)):
            position = make(seed)
            result = solve(position, nodes=10**7, autoplay=mode, memory_mb=256 if limit else 16)
            if result.verdict == "winnable":  # a line that a game accepts needs no other proof
                check_line(position, mode, result.moves)
            can_win = result.verdict == "winnable" or can_be_won_under(position, mode, limit)
            counts[can_win, result.verdict] += 1
        won, lost = counts[True, "winnable"], counts[False, "lost"]
        print(f"{make.__name__}, {mode}: {won:,} wins replayed and {lost:,} losses confirmed")
        check.at_most('  false "lost"', counts[True, "lost"], 0)
        check.at_most("  unknown", counts[True, "unknown"] + counts[False, "unknown"], 0)
        print(f"  too large for brute force: {counts[None, 'lost'] + counts[None, 'unknown']}")
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
