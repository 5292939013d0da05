"""Games that the planner finishes, so that each of their positions has a known result.

They are kept in the folder that CHANCE_DATA names: empty it after changing the planner.
"""

import os
import pickle
import random
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from solitaire_widget import Position
from solitaire_widget._engine.bot import Notes, seeded
from solitaire_widget._engine.situation import Situation, in_sight
from solitaire_widget._planner.planner import plan_fairly
from solitaire_widget.bots import greedy

MODES = "off", "safe", "all"
_DATA = Path(os.environ.get("CHANCE_DATA", Path(tempfile.gettempdir()) / "win-chance"))
_SLIPS = 0.1  # how often a careless player makes any legal move
_MOST_MOVES = 400
_MOST_TURNS = 3000

T = TypeVar("T")


class Labelled(NamedTuple):
    deal: int
    line: list[Situation]  # wherever the planner was asked for moves
    is_won: bool


def kept(name: str, make: Callable[[], T]) -> T:
    _DATA.mkdir(parents=True, exist_ok=True)
    if not (path := _DATA / f"{name}.pickle").exists():
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def careless_line(now: Situation, rng: random.Random) -> list[Situation]:
    """`greedy` with a few random moves, until it gives up."""
    line = [now]
    while len(line) < _MOST_MOVES and (moves := now.position.legal_moves()):
        move = rng.choice(moves) if rng.random() < _SLIPS else greedy(now.position.view())
        if move is None or (now := now.after(move)).position.is_won:
            break
        line.append(now)
    return list(dict.fromkeys(line))


def finished_by_the_planner(now: Situation, seed: str) -> tuple[list[Situation], bool]:
    line, notes = [], Notes()
    with seeded(seed):
        while not now.position.is_won and len(line) < _MOST_TURNS:
            line.append(now)
            if not (moves := plan_fairly(in_sight(now), notes)):
                break
            now = now.after(*moves)
    return line, now.position.is_won


def labelled(variant: str, deal: int, mode: str, is_careless: bool = False) -> Labelled:
    """A sound game is the one that `evaluate` plays. A careless one begins with random slips."""

    def play() -> Labelled:
        now, rng = Situation(Position.deal(variant, deal), mode).after(), random.Random(deal)
        now = rng.choice(careless_line(now, rng)) if is_careless else now
        return Labelled(deal, *finished_by_the_planner(now, f"0 {deal}"))

    return kept(f"{variant}-{deal}-{mode}-{is_careless}", play)
