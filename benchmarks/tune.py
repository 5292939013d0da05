"""Tune the solver's weights for one variant with CMA-ES, and write them to weights.json.

Run: python benchmarks/tune.py VARIANT --width 8 --generations 40
     python benchmarks/tune.py "blind VARIANT" --width 3 --generations 100 --deals 200

The loss is that of one narrow beam, or of a game played blind: nothing for a win, and for a failure
more the more cards are left.
Tuning uses deals from 1,000,000 up, which no benchmark reports on.
"""

import argparse
import json
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cma

from solitaire_widget import VARIANTS, Position
from solitaire_widget._engine.cards import DOWN
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner.blind_beam import BlindBeam, hidden_places
from solitaire_widget._solver import memory_layout as layout
from solitaire_widget._solver import profiles
from solitaire_widget._solver.encoding import encode
from solitaire_widget._solver.kernel_searches import Beam, Budget
from solitaire_widget._solver.portfolio import PATIENCE

WEIGHTS_FILE = Path(profiles.__file__).with_name("weights.json")
FIRST_DEAL = 1_000_000
# A sensible step for each weight: small where the term counts up to large numbers.
STEPS = dict.fromkeys(layout.WEIGHTS.names, 1.0) | {
    "card": 0.4,
    "card_over_suit": 0.4,
    "run_over_lowness": 0.03,
    "run_rank": 0.12,
    "base_rank": 0.12,
    "top_rank": 0.08,
    "talon_card": 0.4,
    "talon_rank": 0.04,
    "pass_used": 4.0,
    "stock_used": 0.15,
    "last_waste": 0.4,
    "waste_lowness": 0.06,
    "home_spread": 0.02,
    "root_of_runs": 2.0,
    "empty_pile": 2.0,
}
BLIND_STEPS = dict.fromkeys(layout.BLIND_WEIGHTS.names, 2.0) | {
    **dict.fromkeys(("runs_squared", "home_spread", "home_squared"), 0.08),
    **dict.fromkeys(("base_rank", "run_rank", "top_rank", "card_over_hidden"), 0.3),
    **dict.fromkeys(("face_down_squared", "talon_fits", "talon_reach", "talon_far"), 0.6),
    **dict.fromkeys(("card", "card_over_suit", "talon_card", "talon_kind", "move"), 1.0),
    **dict.fromkeys(("unseen_fits", "unseen_near", "unseen_reach", "unseen_far"), 16.0),
    "root_of_runs": 8.0,
    "network": 20.0,
}
# Whole games are noisy: keep the spread as it is, and move the mean slowly.
BLIND_OPTIONS = {"popsize": 40, "CMA_cmean": 0.4, "CMA_on": 0, "AdaptSigma": False}
BLIND_PATIENCE = 2
LIMITED_PASSES_ONLY = "pass_used", "stock_used", "last_waste", "waste_over_suit", "waste_lowness"


def loss(variant: str, width: int, deals: range, weights: dict[str, float]) -> float:
    losses = []
    for deal in deals:
        beam = Beam(encode(Situation(Position.deal(variant, deal)), weights), width, PATIENCE)
        beam.finish(Budget(None))
        left = beam.rows[beam._now["depth"] % 2 * width, layout.LEFT] / VARIANTS[variant].cards
        losses.append(0 if beam.status == layout.WON else 0.6 + 0.4 * left)
    return statistics.mean(losses)


def blind_loss(variant: str, width: int, deals: range, weights: dict[str, float]) -> float:
    losses = []
    for deal in deals:
        position = Position.deal(variant, deal)
        places = hidden_places(position)
        beam = BlindBeam(Situation(position), places, weights, width, BLIND_PATIENCE)
        left = beam.play_out([position._piles[n][i] % DOWN for n, i in places], Budget(None))
        losses.append(left and 0.75 + 0.25 * left / len(places))
    return statistics.mean(losses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=json.loads(WEIGHTS_FILE.read_text()))
    parser.add_argument("--width", type=int, default=8)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--deals", type=int, default=40, help="per generation")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()

    variant = args.variant.removeprefix("blind ")
    is_blind, rules = variant != args.variant, VARIANTS[variant]
    steps = BLIND_STEPS if is_blind else STEPS
    names = [n for n in steps if not (rules.unlimited_passes and n in LIMITED_PASSES_ONLY)]
    start = json.loads(WEIGHTS_FILE.read_text())[args.variant]
    options = {"popsize": 16, "seed": 1, "verbose": -9} | (BLIND_OPTIONS if is_blind else {})
    search = cma.CMAEvolutionStrategy([start.get(n, 0) / steps[n] for n in names], 0.7, options)

    def weights_of(point: list[float]) -> dict[str, float]:
        return {n: round(float(x) * steps[n], 3) for n, x in zip(names, point, strict=True)}

    with ProcessPoolExecutor(args.jobs) as pool:
        for generation in range(args.generations):
            first = FIRST_DEAL + generation * args.deals
            measure = partial(
                blind_loss if is_blind else loss,
                variant,
                args.width,
                range(first, first + args.deals),
            )
            points = search.ask()
            losses = list(pool.map(measure, map(weights_of, points)))
            search.tell(points, losses)
            print(f"{statistics.mean(losses):.3f}", end=" ", flush=True)
    tuned = json.loads(WEIGHTS_FILE.read_text()) | {args.variant: start | weights_of(search.mean)}
    WEIGHTS_FILE.write_text(json.dumps(tuned, indent=1) + "\n")
    print()


if __name__ == "__main__":
    main()
