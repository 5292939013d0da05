"""How many dead ends are found.

Run: python benchmarks/dead_ends.py
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from helpers import makes_no_progress
from targets import Targets

from solitaire_widget import Game, Position
from solitaire_widget.bots import greedy

VARIANTS = "quadruple-interchange", "quizzie", "klondike"
DEALS_FOR_DEAD_ENDS = range(1, 101)


def played(variant: str, deal: int) -> Iterator[Position]:
    """The positions of `greedy`'s game, until it gives up or repeats itself."""
    game, seen = Game(variant, deal), set()
    while game.position not in seen and not game.position.is_won:
        seen.add(game.position)
        yield game.position
        move = greedy(game.position.view())
        game.play([move] if move else [m for m in game.position.legal_moves() if not m.card])


def dead_ends(check: Targets) -> None:
    for variant in VARIANTS:
        found = dead = wrong = too_big = 0
        slowest = 0.0
        for deal in DEALS_FOR_DEAD_ENDS:
            *_, last = played(variant, deal)
            start = time.process_time()
            says_dead = last.is_dead_end
            seconds = time.process_time() - start
            slowest, truth = max(slowest, seconds), makes_no_progress(last, limit=60_000)
            too_big += truth is None
            dead += truth is True
            found += truth is True and says_dead and seconds <= 0.02
            wrong += truth is False and says_dead
        print(f"{variant}: {found} of {dead}; {too_big} too big to check; slowest {slowest:.3f} s")
        check.at_least("  % found within 20 ms", 100 * found / dead, 99)
        check.at_most("  wrongly called dead", wrong, 0)


if __name__ == "__main__":
    targets = Targets()
    dead_ends(targets)
    sys.exit(targets.exit_code)
