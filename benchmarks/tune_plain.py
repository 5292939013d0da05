"""Find the weights of the plain kernel's search, and write them to weights.json.

    python benchmarks/tune_plain.py freecell [ROUNDS]

Each round tries shaken weights on the same fresh deals, and moves to the mean of the best.
The deals start at 100,001, so none is among those that benchmarks/freecell.py reports.
"""

import json
import sys
from pathlib import Path

import numpy as np

from solitaire_widget import Position, _solver
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.plain_search import best_first
from solitaire_widget._solver.solve import never
from solitaire_widget._solver.turns import first_of

WEIGHTS = Path(_solver.__file__).parent / "weights.json"
TRIED, KEPT, DEALS = 24, 6, 500
MOST_NODES = 30_000
NODES_PER_MOVE = 20  # what a line that is one move shorter is worth


def cost(weights: np.ndarray, games: list[Situation]) -> tuple[float, float]:
    """The mean nodes, and the mean length of a win."""
    nodes, lengths = [], []
    for game in games:
        budget = Budget(MOST_NODES)
        found = first_of({best_first(game, list(weights), budget, 10**8): 1}, budget, never)
        nodes.append(budget.spent)
        if found and found.verdict == "winnable":
            lengths.append(len(found.log))
    return float(np.mean(nodes)), float(np.mean(lengths))


def tune(variant: str, rounds: int) -> None:
    saved = json.loads(WEIGHTS.read_text())
    mean, rng = np.log(list(saved[variant].values())), np.random.default_rng(rounds)
    for done in range(rounds):
        deals = range(100_001 + done * DEALS, 100_001 + (done + 1) * DEALS)
        games = [Situation(Position.deal(variant, deal)) for deal in deals]
        shakes = rng.normal(0, 0.4 - 0.25 * done / rounds, (TRIED // 2, len(mean)))
        shakes[:, -1] = 0  # these deals have no talon
        tried = mean + np.concatenate([shakes, -shakes])
        costs = [np.dot(cost(np.exp(one), games), [1, NODES_PER_MOVE]) for one in tried]
        mean = tried[np.argsort(costs)[:KEPT]].mean(axis=0)
        print(done, "nodes {:.0f}, moves {:.1f}".format(*cost(np.exp(mean), games)), flush=True)
    saved = json.loads(WEIGHTS.read_text())
    saved[variant] = dict(zip(saved[variant], np.exp(mean).round(2).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(saved, indent=1) + "\n")


if __name__ == "__main__":
    tune(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 30)
