"""Run every kernel with bounds checks, on the longest piles that the rules allow.

Run: python benchmarks/bounds.py

A kernel reaches its states through pointers, which Numba can't check, so here they are slices.
A pile that ran into its neighbour would stay inside the state, so the engine checks every line too.
"""

import os
import random
import sys
import tempfile
from pathlib import Path

os.environ |= {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": tempfile.mkdtemp()}
sys.path.append(str(Path(__file__).parent.parent / "tests"))

import gymnasium
import numpy as np
from helpers import tiny_of_any_kind
from targets import Targets

import solitaire_widget.gym  # noqa: F401
from solitaire_widget import VARIANTS, Position, Rules, solve
from solitaire_widget._engine.board import parts_of, rearranged
from solitaire_widget._engine.cards import rank_of
from solitaire_widget._engine.policies import longest_pile
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.kernel import compiling
from solitaire_widget._solver.support import has_blind_rows
from solitaire_widget.bots import planner

NODES = 300_000
LARGEST = Rules(decks=4, piles=[30] * 6, draws=[3] * 10)
ROWS = Rules(decks=8, suits=2, piles=[30, 0], build="any-suit", stock="to-piles")
EXTREMES = [
    LARGEST,
    LARGEST.replace(cells=8, filled_cells=8, build="other-suit", runs="any-suit"),
    LARGEST.replace(decks=8, ranks=6, piles=[1] * 16, build="any-suit", runs="any-suit"),
    ROWS,
    ROWS.replace(piles=[30], home="whole-suits"),
    ROWS.replace(piles=[0] * 16, stock="to-filled-piles", runs="any-suit", cells=8),
    Rules(piles=[30, *[1] * 15], runs="any-group", build="any-suit", stock="to-piles"),
    VARIANTS["yukon"].replace(piles=[30, 22, *[0] * 14], face_down="none", build="any-suit"),
]


@compiling.inlined
def row(rows, index):
    return rows[index if index >= 0 else len(rows)]  # or else it would count from the end


@compiling.compiled
def copy(target, source, count):
    for at in range(count):
        target[at] = source[at]


@compiling.compiled
def word(state, index):
    value = 0
    for at in range(8):
        value |= np.int64(state[index + at]) << 8 * at
    return value


def heaped(position: Position, rng: random.Random) -> Position:
    """After play that makes one pile as long as it can, with the highest cards dealt first."""
    talon = bytes(sorted(parts_of(position).talon, key=rank_of, reverse=True))
    position = longest = rearranged(position, talon=rng.choice([talon, parts_of(position).talon]))
    for _ in range(600):
        if not (moves := position.legal_moves()):
            break
        children = [position.apply(move) for move in rng.sample(moves, min(len(moves), 12))]
        position = max(children, key=lambda child: len(child.tableau[0]) + rng.random())
        longest = max(longest, position, key=lambda one: len(one.tableau[0]))
    return longest


def main() -> int:
    vars(compiling).update(row=row, copy=copy, word=word)
    from solitaire_widget._solver.narrow_search import blind_rows

    check, rng, searches, longest = Targets(), random.Random(0), 0, 0
    for rules in *EXTREMES, *VARIANTS.values():
        start = Position.deal(rules, 1)
        for position in start, heaped(start, rng):
            longest = max(longest, length := len(position.tableau[0]))
            assert length <= longest_pile(rules)
            for mode in "off", "safe", "all":
                solve(position, nodes=NODES, autoplay=mode, memory_mb=64)
                searches += 1
            if has_blind_rows(rules):
                blind_rows(Situation(position), 8).log()
        planner(start.view())
        envs = gymnasium.make_vec("Solitaire-v0", 4, variant=rules)
        _, info = envs.reset(options={"position": position})
        for _ in range(200):
            masks = info["action_mask"]
            *_, info = envs.step((masks * (1 + np.random.random(masks.shape))).argmax(axis=1))
    for seed in range(1000):
        solve(tiny_of_any_kind(seed), nodes=NODES, memory_mb=16)
    print(f"{searches} searches of large games and 1,000 of small ones stayed in bounds")
    check.at_least("Cards in the longest pile", longest, 200)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
