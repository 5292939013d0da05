"""Check reviews against brute force on tiny games, and on full-size games of known quality.

Run: python benchmarks/review.py [tiny] [sound] [careless]
"""

import sys
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from review_truth import careless_game, true_cost, true_losing_node
from targets import Targets

from solitaire_widget import Game, Review
from solitaire_widget.bots import evaluate, greedy, planner

VARIANTS = "quadruple-interchange", "quizzie", "klondike"
TINY_GAMES = 200
DEALS = range(1, 5)


def tiny(check: Targets) -> None:
    lost = named = blamed = wrongly = 0
    for game in islice(filter(None, map(careless_game, range(10_000, 10**6))), TINY_GAMES):
        review = game.review(samples=32, progress=False)
        if node := true_losing_node(game):
            lost += 1
            named += node in [setback.node for setback in review.mistakes + review.bad_luck]
        blamed += len(review.mistakes)
        wrongly += sum(true_cost(one.node, one.better) <= 0 for one in review.mistakes)
    check.at_least(f"Losing steps named, of {lost}", named, lost)
    check.at_most(f"Mistakes that cost nothing, of {blamed}", wrongly, 0)


def whole_review(game: Game) -> Review:
    return game.review(progress=False)


def sound(check: Targets) -> None:
    blamed = 0
    for variant in VARIANTS:
        report = evaluate(planner, variant, DEALS, n_jobs=1, progress=False)
        for deal in DEALS:
            review = whole_review(report.game(deal))
            print(variant, deal, review.summary, *review.mistakes, flush=True)
            blamed += bool(review.mistakes)
    check.at_most(f"The planner's games with a mistake, of {3 * len(DEALS)}", blamed, 1)


def careless(check: Targets) -> None:
    lost = explained = 0
    for variant in VARIANTS:
        report = evaluate(greedy, variant, DEALS, n_jobs=1, progress=False)
        for deal in DEALS:
            review = whole_review(report.game(deal))
            print(variant, deal, review, sep="\n", flush=True)
            first, *_, last = review.shares.values()
            if first - last >= 0.2:
                lost += 1
                explained += bool(review.mistakes or review.bad_luck)
    check.at_least(f"Large falls with a step named, of {lost} of greedy's", explained, lost)


def main(*parts: str) -> int:
    check = Targets()
    for part in tiny, sound, careless:
        if not parts or part.__name__ in parts:
            part(check)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
