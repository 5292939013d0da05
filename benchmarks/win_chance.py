"""Fit `win_chance`, and check it against the planner on other deals.

Run: python benchmarks/win_chance.py [fit] [check]

`fit` prints `FITS` for _advice/win_chance.py, and `check` draws docs/reliability.svg. Games and
forecasts are kept in the folder that CHANCE_DATA names: empty it after changing the planner.
"""

import os
import pickle
import random
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from labelled_games import VARIANTS, Labelled, games
from reliability import reliability_svg
from targets import Targets

from solitaire_widget import win_chance
from solitaire_widget._advice.quick_games import result_of_a_game, verdict_on_a_long_look
from solitaire_widget._advice.win_chance import FITS, Fit
from solitaire_widget._engine.board import unseen_count
from solitaire_widget._engine.position import hides_nothing
from solitaire_widget._engine.situation import Situation, in_sight
from solitaire_widget._planner.sampling import guesses
from solitaire_widget._solver.loading import load_entry
from solitaire_widget._solver.support import PRUNED

DATA = Path(os.environ.get("CHANCE_DATA", Path(tempfile.gettempdir()) / "win-chance"))
PLOT = Path(__file__).parent.parent / "docs" / "reliability.svg"
FIRST_TRAINING_DEAL = 1_000_000
TRAINING_GAMES = dict(zip(VARIANTS, (160, 128, 100), strict=True))
TEST_GAMES = dict(zip(VARIANTS, (110, 150, 130), strict=True))
BRIER_TARGETS = dict(zip(VARIANTS, (0.85, 0.6, 0.72), strict=True))
SAMPLE_COUNTS = 1, 2, 4, 8, 16
# Losses are few, so the fit is held near one that changes little.
PLAIN_FIT, PULL = Fit(0.6, 1.0, 0.0, 0.0), 3.0

T = TypeVar("T")


def kept(name: str, make: Callable[[], T]) -> T:
    path = DATA / f"{name}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


class Case(NamedTuple):
    now: Situation
    is_won: bool
    deal: int


def to_turn_up(now: Situation) -> int:
    view = now.position.view()
    face_down = sum(pile.count(None) for pile in view.tableau)
    return face_down if view.rules.unlimited_passes else unseen_count(view)


def cases(game: Labelled, stages: int) -> list[Case]:
    """Where the planner took over, and where it reached each of some stages drawn at random.

    Picking from the finished line would give the result away, as lost games are shorter.
    """
    rng, left = random.Random(game.deal), [to_turn_up(now) for now in game.line]
    picked = {0}
    for _ in range(stages):
        stage = rng.randint(0, left[0])
        picked.add(next((index for index, count in enumerate(left) if count <= stage), 0))
    return [Case(game.line[index], game.is_won, game.deal) for index in sorted(picked)]


def training_games(variant: str) -> list[Labelled]:
    deals = range(FIRST_TRAINING_DEAL, FIRST_TRAINING_DEAL + TRAINING_GAMES[variant])
    return list(games(DATA, variant, deals))


def test_cases(variant: str) -> list[Case]:
    played = games(DATA, variant, range(1, TEST_GAMES[variant] + 1))
    return [case for game in played for case in cases(game, 3)]


def quick_games(now: Situation, count: int, seed: int) -> list[float]:
    guessed = guesses(in_sight(now), seed)
    return [result_of_a_game(game.after()) for game in islice(guessed, count)]


def fitting_rows(variant: str) -> list[tuple[list[float], int, bool]]:
    rows, undecided = [], []
    for game in training_games(variant):
        for now, won, _ in cases(game, 3):
            view = now.position.view()
            if hides_nothing(view):
                undecided += [won] * (verdict_on_a_long_look(now) == "unknown")
            elif not view.is_dead_end:
                results = quick_games(now, max(SAMPLE_COUNTS), game.deal)
                rows.append((results, unseen_count(view), won))
    print(f"{variant}: the planner won {sum(undecided)} of {len(undecided)} undecided positions")
    return rows


def fitted(rows: Sequence[tuple[list[float], int, bool]]) -> Fit:
    """By least log loss, over every number of samples at once."""
    points = [(float(np.mean(r[:n])), n, h, won) for r, h, won in rows for n in SAMPLE_COUNTS]

    def loss(fit: Fit) -> float:
        if not (0.02 < fit.usual < 0.98 and fit.weight > 0.05 and fit.stretch > -0.8):
            return np.inf
        chances = (fit.chance(*point) if won else 1 - fit.chance(*point) for *point, won in points)
        pull = PULL * float(np.sum(np.subtract(fit, PLAIN_FIT) ** 2))
        return pull - float(np.log(list(chances)).sum()) / len(SAMPLE_COUNTS)

    best, rng = PLAIN_FIT, np.random.default_rng(0)
    least = loss(best)
    for size in np.geomspace(0.4, 0.01, 400):
        trial = Fit(*np.round(best + rng.normal(0, size, 4) * [0.3, 1, 1, 1], 2).tolist())
        if (its_loss := loss(trial)) < least:
            best, least = trial, its_loss
    return best


def fit(_: Targets) -> None:
    for variant in VARIANTS:
        rows = kept(f"fitting-{variant}", partial(fitting_rows, variant))
        print(f"{variant}: {fitted(rows)} from {len(rows)} positions; now {FITS[variant]}")


def score(name: str, forecasts: Sequence[float], cases: Sequence[Case]) -> tuple[float, float]:
    """The error of the mean in points, and the Brier score as a share of the best constant's."""
    said, won = np.array(forecasts), np.array([case.is_won for case in cases], float)
    errors = (said - won) ** 2
    # A game's positions share its result, so whole games are resampled.
    deals, game_of = np.unique([case.deal for case in cases], return_inverse=True)
    weights = np.random.default_rng(0).poisson(1, (2000, len(deals)))[:, game_of]
    rates = weights @ won / weights.sum(1)
    ratios = weights @ errors / weights.sum(1) / (rates * (1 - rates)).clip(1e-9)
    low, high = np.percentile(ratios, [2.5, 97.5])
    print(
        f"{name}: {len(won)} positions of {len(deals)} games, won {won.mean():.1%}, "
        f"said {said.mean():.1%}, Brier {errors.mean():.3f}, constant {won.var():.3f}, "
        f"ratio {errors.mean() / won.var():.2f} ({low:.2f} to {high:.2f})"
    )
    return 100 * abs(said.mean() - won.mean()), errors.mean() / won.var()


def forecasts(cases: Sequence[Case], **budget: float) -> list[float]:
    start = time.process_time()
    said = [
        win_chance(now.position.view(), seed=seed, autoplay=now.mode, **budget)
        for seed, (now, _, _) in enumerate(cases)
    ]
    print(f"  {budget}: {(time.process_time() - start) / len(cases):.3f} s a position")
    return said


def check(targets: Targets) -> None:
    curves = {}
    for variant in VARIANTS:
        tests = test_cases(variant)
        few = kept(f"few-{variant}", partial(forecasts, tests, samples=8))
        score(f"{variant}, 8 samples", few, tests)
        said = kept(f"said-{variant}", partial(forecasts, tests, seconds=0.25))
        gap, ratio = score(variant, said, tests)
        targets.at_most("  points between the means", gap, 5)
        targets.at_most("  Brier score, of a constant's", ratio, BRIER_TARGETS[variant])
        curves[variant] = [(p, case.is_won) for p, case in zip(said, tests, strict=True)]
    PLOT.write_text(reliability_svg(curves), "utf-8")


def main(*parts: str) -> int:
    load_entry(PRUNED.entry)
    time.monotonic = time.process_time  # so that a busy machine gets the same 0.25 s of work
    targets = Targets()
    for part in fit, check:
        if not parts or part.__name__ in parts:
            part(targets)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
