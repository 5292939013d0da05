"""How many dead ends are found, and how well `analyse` picks.

Run: python benchmarks/advice.py [dead_ends] [picks]
"""

import itertools
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from helpers import makes_no_progress
from targets import Targets

from solitaire_widget import Game, Position, analyse
from solitaire_widget.bots import greedy

VARIANTS = "quadruple-interchange", "quizzie", "klondike"
DEALS_FOR_DEAD_ENDS = range(1, 101)
PICKS = 20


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


def choice_points(variant: str) -> Iterator[Position]:
    """One at random from each game that has any."""
    for deal in itertools.count(1):
        line = list(played(variant, deal))
        random.Random(deal).shuffle(line)
        yield from itertools.islice((p for p in line if len(analyse(p, samples=1)) > 1), 1)


def picks(check: Targets) -> None:
    good = []
    for variant in VARIANTS:
        that_matter = 0
        for position in itertools.islice(choice_points(variant), PICKS):
            pick = analyse(position, seconds=2, seed=1)[0].moves
            chances = {str(o.moves): o.chance or 0 for o in analyse(position, seconds=4, seed=2)}
            good.append(max(chances.values()) - chances.get(str(pick), 0) <= 0.03)
            that_matter += max(chances.values()) - min(chances.values()) > 0.03
        print(f"{variant}: {sum(good[-PICKS:])} of {PICKS}; the choice mattered in {that_matter}")
    share = 100 * sum(good) / len(good)
    check.at_least("% of picks within 3 points of another run's best", share, 90)


def main(*parts: str) -> int:
    check = Targets()
    for part in dead_ends, picks:
        if not parts or part.__name__ in parts:
            part(check)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
