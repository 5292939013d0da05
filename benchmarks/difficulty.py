"""The limits between easy, medium and hard deals, and how well they sort other deals.

Run: python benchmarks/difficulty.py limits|check [VARIANT ...]
"""

import sys
import time
from collections.abc import Sequence

from targets import Targets

from solitaire_widget import VARIANTS, Position, difficulty, solve
from solitaire_widget._advice import difficulty as rating
from solitaire_widget._intervals import percent_range, wilson
from solitaire_widget.bots import evaluate, greedy

HEADLINE = "quadruple-interchange", "quizzie", "klondike"
SOLVER_NODES = 300_000


def print_limits(variants: Sequence[str]) -> None:
    """As lines of `LIMITS`."""
    for variant in variants:
        first, count = rating.FIRST_REFERENCE_DEAL, 240 if variant in HEADLINE else 120
        count = 600 if VARIANTS[variant].cells else count  # these games are short
        deals = range(first, first + count)
        eases = (rating.ease_of(VARIANTS[variant], deal, rating.GAMES) for deal in deals)
        print(f'    "{variant}": {tuple(map(tuple, rating.thirds(eases)))},', flush=True)


def check(variant: str, targets: Targets) -> None:
    """On deals from 1, which the limits don't come from."""
    deals = range(1, (300 if variant in HEADLINE else 60) + 1)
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
    job, *names = sys.argv[1:] or ["check"]
    targets = Targets()
    if job == "limits":
        print_limits(names or list(VARIANTS))
    elif job == "check":
        for name in names or VARIANTS:
            check(name, targets)
    else:
        sys.exit(__doc__)
    sys.exit(targets.exit_code)
