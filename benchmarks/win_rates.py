"""The tables of docs/reference/win-rates.md, and the planner's targets.

Run: python benchmarks/win_rates.py [winnable] [bots] [beam] [hints] [workers] [VARIANT ...]
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from targets import Targets

from solitaire_widget import VARIANTS, Game, Position
from solitaire_widget._engine.cards import DOWN
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner.blind_beam import BlindBeam, hidden_places
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.profiles import blind_weights
from solitaire_widget._solver.support import ROWS, solver_for
from solitaire_widget.bots import Report, evaluate, greedy, planner, random_bot, survey

HEADLINE = "quadruple-interchange", "quizzie"
SURVEY_NODES = 1_000_000
# Deals, and the percentage of them to win.
PLANNER_TARGETS = {
    "quadruple-interchange": (400, 92),
    "quizzie": (400, 97.5),
    "klondike": (1000, 51),
    "spider-one-suit": (1000, 90),
}
BEAM_TARGETS = {"quadruple-interchange": 88, "klondike": 45}
BEAM_DEALS = range(500_001, 510_001)
CHOSEN = [name for name in sys.argv if name in VARIANTS] or [*VARIANTS]
OPTIONS = {"n_jobs": -1, "progress": False}


def percent(low: float, high: float) -> str:
    return f"{100 * low:.1f}–{100 * high:.1f}"


def winnable(check: Targets) -> None:
    for variant in CHOSEN:
        deals = range(1, 2001 if variant in HEADLINE else 501)
        found = survey(variant, deals, nodes=SURVEY_NODES, **OPTIONS)
        cells = f"`{variant}`", f"{len(deals):,}", f"{found.won:,}", found.lost, found.unknown
        print(
            "", *cells, percent(*found.bounds), percent(*found.interval), "", sep=" | ", flush=True
        )


def rate(report: Report) -> str:
    return f"{100 * report.win_rate:.1f} ({percent(*report.interval)})"


def bots(check: Targets) -> None:
    planned = {}
    for variant in CHOSEN:
        options = OPTIONS | {"autoplay": "all" if VARIANTS[variant].autoplay == "all" else "off"}
        simple = [evaluate(bot, variant, range(1, 201), **options) for bot in (random_bot, greedy)]
        is_quick = solver_for(VARIANTS[variant]) is ROWS
        count, _ = PLANNER_TARGETS.get(variant, (200 if is_quick else 40, 0))
        report = evaluate(planner, variant, range(1, count + 1), **options)
        planned[variant] = report.win_rate
        cells = *map(rate, [*simple, report]), f"{count:,}"
        print("", f"`{variant}`", *cells, "", sep=" | ", flush=True)
        assert not any(each.crashed for each in [*simple, report])
    for variant in filter(planned.__contains__, PLANNER_TARGETS):
        _, target = PLANNER_TARGETS[variant]
        check.at_least(f"planner, {variant}, % won", 100 * planned[variant], target)


def turns_up_every_card(variant: str, deal: int) -> bool:
    position = Position.deal(variant, deal)
    places = hidden_places(position)
    player = BlindBeam(Situation(position), places, blind_weights(position.rules), 12, 4)
    return not player.play_out([position._piles[n][i] % DOWN for n, i in places], Budget())


def beam(check: Targets) -> None:
    """The planner's blind beam alone, which shows a change in its score in a few minutes."""
    for variant, target in BEAM_TARGETS.items():
        with ProcessPoolExecutor() as pool:
            won = sum(pool.map(partial(turns_up_every_card, variant), BEAM_DEALS, chunksize=100))
        check.at_least(f"beam of width 12, {variant}, % won", 100 * won / len(BEAM_DEALS), target)


def wins_by_hints(deal: int) -> bool:
    game = Game("quizzie", deal)
    while game.status == "playing" and (hint := game.hint(peek=False)):
        game.play(hint.moves)
    return game.status == "won"


def hints(check: Targets) -> None:
    count, target = PLANNER_TARGETS["quizzie"]
    with ProcessPoolExecutor() as pool:
        won = sum(pool.map(wins_by_hints, range(1, count + 1)))
    check.at_least(f"fair hints, quizzie ({won} of {count}), % won", 100 * won / count, target)


def workers(check: Targets) -> None:
    seconds = []
    for n_jobs in 1, 2:
        start = time.perf_counter()
        evaluate(greedy, "quadruple-interchange", range(1, 301), n_jobs=n_jobs, progress=False)
        seconds.append(time.perf_counter() - start)
    name = f"Two workers against one ({seconds[0]:.0f} s), times as fast"
    check.at_least(name, seconds[0] / seconds[1], 1.7)


def main(*parts: str) -> int:
    check = Targets()
    for part in winnable, bots, beam, hints, workers:
        if not parts or part.__name__ in parts:
            part(check)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
