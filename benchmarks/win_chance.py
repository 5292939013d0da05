"""Check `win_chance` against what the planner goes on to win.

Run: python benchmarks/win_chance.py [headline] [sound] [every]

`headline` draws docs/internals/reliability.svg. Forecasts are kept with labelled_games.py's games.
"""

import random
import sys
import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from labelled_games import MODES, Labelled, kept, labelled
from reliability import reliability_svg
from targets import Targets

from solitaire_widget import VARIANTS, win_chance
from solitaire_widget._engine.board import unseen_count
from solitaire_widget._engine.situation import Situation

PLOT = Path(__file__).parent.parent / "docs" / "internals" / "reliability.svg"
# Games, and the target for the Brier score.
HEADLINE = {"quadruple-interchange": (110, 0.85), "quizzie": (150, 0.6), "klondike": (130, 0.72)}
SOUND_GAMES, SOUND_TARGET = 400, 0.85
GAMES_A_MODE, GAMES_WITH_ONE_DECK = 14, 40
MOST_POINTS_APART = 8


class Case(NamedTuple):
    said: float | None
    is_won: bool
    deal: int | str


def to_turn_up(now: Situation) -> int:
    view = now.position.view()
    face_down = sum(pile.count(None) for pile in view.tableau)
    return face_down if view.rules.unlimited_passes else unseen_count(view)


def forecasts(game: Labelled, stages: int) -> list[Case]:
    """Where the planner took over, and where it reached each of some stages drawn at random.

    Picking from the finished line would give the result away, as lost games are shorter.
    """
    rng, left = random.Random(game.deal), [to_turn_up(now) for now in game.line]
    picked = {0}
    for _ in range(stages):
        stage = rng.randint(0, left[0])
        picked.add(next((index for index, count in enumerate(left) if count <= stage), 0))
    asked = [game.line[index] for index in sorted(picked)]
    said = (win_chance(now.position, seed=game.deal, autoplay=now.mode) for now in asked)
    return [Case(chance, game.is_won, game.deal) for chance in said]


def cases(variant: str, mode: str, deals: Iterable[int], mixed: bool, stages: int) -> list[Case]:
    """In a mixed set, two games in three begin carelessly."""
    found = []
    for deal in deals:
        game = labelled(variant, deal, mode, is_careless := mixed and deal % 3 > 0)
        name = f"said-{variant}-{deal}-{mode}-{is_careless}-{stages}"
        found += kept(name, partial(forecasts, game, stages)) if game.line else []
    return found


def score(name: str, asked: Sequence[Case]) -> tuple[float, float]:
    """The error of the mean in points, and the Brier score as a share of the best constant's."""
    cases = [case for case in asked if case.said is not None]
    said, won = (
        np.array([case.said for case in cases]),
        np.array([case.is_won for case in cases], float),
    )
    errors = (said - won) ** 2
    # A game's positions share its result, so whole games are resampled.
    deals, game_of = np.unique([case.deal for case in cases], return_inverse=True)
    weights = np.random.default_rng(0).poisson(1, (2000, len(deals)))[:, game_of]
    rates = weights @ won / weights.sum(1)
    ratios = weights @ errors / weights.sum(1) / (rates * (1 - rates)).clip(1e-9)
    low, high = np.percentile(ratios, [2.5, 97.5])
    noise = 196 * np.std(weights @ (said - won) / weights.sum(1))
    ratio = errors.mean() / max(won.var(), 1e-9)
    print(
        f"{name}: {len(won)} positions of {len(deals)} games, won {won.mean():.1%}, "
        f"said {said.mean():.1%} (±{noise:.0f} points), no figure for {len(asked) - len(cases)}"
        + (f", Brier share {ratio:.2f} ({low:.2f} to {min(high, 99):.2f})" if won.var() else "")
    )
    return 100 * abs(said.mean() - won.mean()), ratio


def headline(targets: Targets) -> None:
    curves = {}
    for variant, (games, target) in HEADLINE.items():
        found = cases(variant, VARIANTS[variant].autoplay, range(1, games + 1), True, 3)
        gap, ratio = score(variant, found)
        targets.at_most("  points between the means", gap, MOST_POINTS_APART)
        targets.at_most("  Brier score, of a constant's", ratio, target)
        curves[variant] = [(case.said, case.is_won) for case in found if case.said is not None]
    PLOT.write_text(reliability_svg(curves), "utf-8")


def sound(targets: Targets) -> None:
    found = cases("quadruple-interchange", "off", range(1, SOUND_GAMES + 1), False, 2)
    gap, ratio = score("quadruple-interchange, sound play", found)
    targets.at_most("  points between the means", gap, MOST_POINTS_APART)
    targets.at_most("  Brier score, of a constant's", ratio, SOUND_TARGET)


def every(targets: Targets) -> None:
    """Each mode gets deals of its own, so that together they say more."""
    by_mode: dict[str, list[Case]] = {mode: [] for mode in MODES}
    for variant in VARIANTS:
        together, games = [], GAMES_A_MODE if VARIANTS[variant].cards > 52 else GAMES_WITH_ONE_DECK
        for index, mode in enumerate(MODES):
            deals = range(1 + index * games, 1 + (index + 1) * games)
            together += (found := cases(variant, mode, deals, False, 1))
            by_mode[mode] += [case._replace(deal=f"{variant} {case.deal}") for case in found]
        targets.at_most(
            "  points between the means", score(variant, together)[0], MOST_POINTS_APART
        )
    for mode, found in by_mode.items():
        targets.at_most("  points between the means", score(mode, found)[0], MOST_POINTS_APART)


def main(*parts: str) -> int:
    time.monotonic = time.process_time  # so that a busy machine gets the same 0.25 s of work
    targets = Targets()
    for part in headline, sound, every:
        if not parts or part.__name__ in parts:
            part(targets)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
