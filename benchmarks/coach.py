"""Close the loop in every variant, under each mode of automatic play: follow the advice to the end.

Run: python benchmarks/coach.py [--deals 20] [--samples 8] [VARIANT ...]

At every step the badge, the Hint, Best moves and the chance must agree, the reason must be true,
and the position must be new. A careless game of each deal is reviewed, and each better step must
pass its Try again. A fault stops the run, with the game.
"""

import argparse
import math
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from closed_loops import agreed_step, careless_game, follow, hand_in_the_answers
from labelled_games import MODES, labelled
from targets import Targets

from solitaire_widget import VARIANTS, Game


def counts(variant: str, mode: str, deal: int, samples: int) -> Counter[str]:
    game = Game(variant, deal, autoplay=mode)
    steps = follow(game, agreed_step, samples)
    is_won, is_planned = game.status == "won", labelled(variant, deal, mode).is_won
    return Counter(
        games=1,
        steps=steps,
        won=is_won,
        planner=is_planned,
        differ=is_won != is_planned,
        answers=hand_in_the_answers(careless_game(variant, deal, mode, 400), samples),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=20, help="for each variant and mode")
    parser.add_argument("--samples", type=int, default=8)
    args = parser.parse_args()

    check, in_all = Targets(), Counter[str]()
    for variant in args.variants:
        found = Counter[str]()
        for index, mode in enumerate(MODES):
            for deal in range(1 + index * args.deals, 1 + (index + 1) * args.deals):
                found.update(counts(variant, mode, deal, args.samples))
        in_all.update(found)
        behind = (found["planner"] - found["won"]) / math.sqrt(max(found["differ"], 1))
        check.at_most(f"{variant}: {dict(found)}; deviations behind the planner", behind, 2)
    print(dict(in_all))
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
