"""Games that the planner finishes, so that each of their positions has a known result."""

import pickle
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from solitaire_widget import Position
from solitaire_widget._engine.bot import Notes, seeded
from solitaire_widget._engine.situation import Situation, in_sight
from solitaire_widget._planner.planner import plan_fairly
from solitaire_widget.bots import greedy

VARIANTS = "quadruple-interchange", "quizzie", "klondike"
_SLIPS = 0.1  # how often a careless player makes any legal move
_MOST_MOVES = 400
_MOST_TURNS = 3000


class Labelled(NamedTuple):
    deal: int
    is_careless: bool  # whether a careless player began the game
    line: list[Situation]  # wherever the planner was asked for moves
    is_won: bool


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


def start_of(variant: str, deal: int) -> Situation:
    position = Position.deal(variant, deal)
    return Situation(position, position.rules.autoplay).after()


def labelled(variant: str, deal: int) -> Labelled:
    """Two games in three begin carelessly, for a random number of moves."""
    now, is_careless = start_of(variant, deal), deal % 3 > 0
    if is_careless:
        rng = random.Random(deal)
        now = rng.choice(careless_line(now, rng))
    return Labelled(deal, is_careless, *finished_by_the_planner(now, str(deal)))


def games(folder: Path, variant: str, deals: range) -> Iterator[Labelled]:
    """Each is kept in the folder, as it takes a second or so to play."""
    folder.mkdir(parents=True, exist_ok=True)
    for deal in deals:
        path = folder / f"{variant}-{deal}.pickle"
        if not path.exists():
            path.write_bytes(pickle.dumps(labelled(variant, deal)))
        yield pickle.loads(path.read_bytes())
