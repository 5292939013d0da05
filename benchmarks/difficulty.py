"""How well the ratings sort deals.

Run: python benchmarks/difficulty.py [VARIANT ...]
"""

import sys
import time

from targets import Targets

from solitaire_widget import VARIANTS, Position, difficulty, solve
from solitaire_widget._advice import difficulty as rating
from solitaire_widget._intervals import percent_range, wilson
from solitaire_widget.bots import evaluate, greedy

HEADLINE = "quadruple-interchange", "quizzie", "klondike"
SOLVER_NODES = 300_000


def check(variant: str, targets: Targets) -> None:
    """On deals from 1, which the limits don't come from."""
    deals = range(1, (300 if variant in HEADLINE else 60) + 1)
    start = time.process_time()
    difficulty(variant, 1)
    print(f"{variant}, seconds for the first rating: {time.process_time() - start:.1f}")
    start = time.process_time()
    ratings = {deal: difficulty(variant, deal) for deal in deals}
    seconds = (time.process_time() - start) / len(deals)
    targets.at_most(f"{variant}, seconds to rate a deal", seconds, 0.5)
    rates, mode = {}, VARIANTS[variant].autoplay
    for level in rating.DIFFICULTIES:
        rated = [deal for deal in deals if ratings[deal] == level]
        line = f"  {level}: {len(rated)} deals"
        if variant in HEADLINE:
            won = evaluate(greedy, variant, rated, autoplay=mode, n_jobs=1, progress=False).won
            rates[level] = won / len(rated)
            line += f"; greedy wins {rates[level]:.1%} ({percent_range(wilson(won, len(rated)))})"
        if level == "hard":
            results = [solve(Position.deal(variant, deal), nodes=SOLVER_NODES) for deal in rated]
            line += f"; the solver wins {sum(r.verdict == 'winnable' for r in results)}"
        print(line, flush=True)
    if variant == "quizzie":
        figure = f"greedy wins {rates['easy']:.1%} of easy and {rates['hard']:.1%} of hard deals"
        targets.holds(figure, rates["easy"] >= 2 * rates["hard"], "twice as many easy ones")


if __name__ == "__main__":
    targets = Targets()
    for name in sys.argv[1:] or VARIANTS:
        check(name, targets)
    sys.exit(targets.exit_code)
