"""Find the row beam's weights, and write them to weights.json.

    python benchmarks/tune_rows.py NAME [SECONDS]

NAME is a key of `GAMES`. Each fresh deal is played twice, with the weights shaken one way and the
opposite way, and they move towards the one that got further. The deals start at 1,000,001.
"""

import json
import sys
import time
from itertools import count, cycle, pairwise
from pathlib import Path

import numpy as np

from solitaire_widget import VARIANTS, Position, _solver
from solitaire_widget._engine.board import face_down_count, parts_of
from solitaire_widget._engine.policies import follows, gathers_suits
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.row_search import RowBeam
from solitaire_widget._solver.winning_lines import player_steps

WEIGHTS = Path(_solver.__file__).parent / "weights.json"
# The variants that each set is tuned on, and the beam's width in them.
GAMES = {
    "spider": [("spider", 30), ("spider", 30), ("spider-two-suits", 6)],
    "easthaven": [("easthaven", 8), ("gypsy", 8)],
    "yukon": [("yukon", 12)],
    "scorpion": [("scorpion", 12), ("russian-solitaire", 12)],
    "blind spider": [("spider-two-suits", 12), ("spider-two-suits", 12), ("spider", 12)],
    "blind spider-one-suit": [("spider-one-suit", 6)],
    "blind easthaven": [("easthaven", 6), ("gypsy", 6)],
}
SHAKE = 6.0  # of each weight but these
SHAKES = {"misfit_gap": 0.6, "misfit_rank": 0.6, "base_rank": 0.6, "top_rank": 0.5, "step": 0.8}
SHAKES |= {
    "long_run": 0.4,
    "next_row": 0.12,
    "deal": 20,
    "no_room": 20,
    "empty_pile": 12,
    "face_down": 12,
}
SHAKES |= {
    "card": 2,
    "variety": 3,
    "can_turn_up": 12,
    "over_suit": 2,
    "cell": 0,
    "talon_card": 0,
    "patience": 0,
}
PAIRS, RATE = 100, 0.25


def reward(start: Situation, weights: dict[str, float], width: int, blind: bool) -> float:
    """1 for a win; otherwise less, by the cards that are out of place at the end.

    A blind game also pays for the cards still face down at each row, which is far less noisy.
    """
    beam = RowBeam(start, weights, width, blind=blind)
    beam.finish(Budget())
    if beam.has_won and not blind:
        return 1
    line = [("", start), *(step[-1] for step in player_steps(start, beam.log()))]
    end, hidden = line[-1][1], [face_down_count(now.position) for m, now in line if m == "draw"]
    unturned = np.mean([*hidden[2:], face_down_count(end.position)]) / face_down_count(
        start.position
    )
    rules, piles, _, talon, *_ = parts_of(end.position)
    manner = "same-suit" if gathers_suits(rules) else rules.build
    pairs = [pair for pile in piles for pair in pairwise(pile)]
    breaks = len(talon) + sum(max(pair) >= 64 or not follows(*pair, manner) for pair in pairs)
    return float((beam.has_won or 0.7 * (1 - breaks / rules.cards) ** 2) - blind * unturned)


def tune(name: str, seconds: float) -> None:
    saved = json.loads(WEIGHTS.read_text())[name]
    mean, rng = np.array([*saved.values()], float), np.random.default_rng()
    scale = np.array([SHAKES.get(term, SHAKE) for term in saved])
    deals, games = count(int(rng.integers(1_000_001, 10**9))), cycle(GAMES[name])
    began = time.monotonic()
    while (spent := (time.monotonic() - began) / seconds) < 1:
        shakes, rewards = rng.normal(0, 1, (PAIRS, len(mean))), []
        for shake, deal, (variant, width) in zip(shakes, deals, games, strict=False):
            start = Situation(Position.deal(variant, deal), VARIANTS[variant].autoplay)
            both = (dict(zip(saved, mean + way * scale * shake, strict=True)) for way in (1, -1))
            rewards.append([reward(start, one, width, name.startswith("blind")) for one in both])
        gains = np.subtract(*np.transpose(rewards))
        mean += RATE * (1.1 - spent) * scale * (gains @ shakes) / (np.linalg.norm(gains) or 1)
        print(f"{spent:.0%}: reward {np.mean(rewards):.3f}", flush=True)
    tuned = dict(zip(saved, mean.round(2).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text()) | {name: tuned}, indent=1) + "\n")


if __name__ == "__main__":
    tune(sys.argv[1], float(sys.argv[2]) if sys.argv[2:] else 300)
