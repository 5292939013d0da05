"""Choosing moves from a `View` alone, by solving guesses at the hidden cards.

A win in one sample proposes an option: its moves up to the first card that turns up. But that win
may rest on cards that the sample happened to put in the right place. So each option is tried in
other samples, and the one that is most often still won is played.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .._engine.cards import DOWN
from .._engine.moves import REDEAL, Move, Moves
from .._engine.position import Position, View
from .._engine.stock import trip
from . import memory_layout as layout
from .encoding import encode
from .kernel_searches import Beam, Budget
from .lines import draws_before, plays_of
from .loading import load_kernel
from .profiles import profile_for
from .solve import solve

_PROPOSALS = 8
_PROPOSING_WIDTH = 12
_JUDGING_WIDTH = 6
_PATIENCE = 12
_NODES_A_DECISION = 800_000
_ENDGAME_NODES = 3_000_000
_MOST_SAMPLES = 60
# A first option that wins this many samples running needs no rivals.
_CLEAN_RUN = 6
# An option that falls this many wins behind is dropped.
_LEAD = 4


@dataclass
class _Option:
    moves: list[Move]
    wins: int = 0
    shortfall: float = 0


class _Decision:
    def __init__(self, view: View, rng: random.Random) -> None:
        self._samples: Iterator[Position] = iter(lambda: view.sample(rng), None)
        self._weights = profile_for(view._rules).weights
        self._budget = Budget(None)
        self._options: dict[object, _Option] = {}

    def choose(self) -> list[Move]:
        self._propose(_PROPOSING_WIDTH)
        for first in self._options.values():
            if all(self._wins(first, sample) for sample in islice(self._samples, _CLEAN_RUN)):
                return first.moves
        for _ in range(_PROPOSALS - 1):
            self._propose(_PROPOSING_WIDTH)
        for _ in range(_PROPOSALS):
            if not self._options:
                self._propose(10 * _PROPOSING_WIDTH)
        return self._race([_Option(option.moves) for option in self._options.values()])

    def _beam(self, position: Position, width: int) -> Beam:
        beam = Beam(load_kernel(), encode(position, self._weights), width, _PATIENCE)
        for _ in beam.run(self._budget):
            pass
        return beam

    def _propose(self, width: int) -> None:
        position = next(self._samples)
        hidden, moves = position._unseen_count(), []
        for play in plays_of(self._beam(position, width).log()):
            for move in *draws_before(position, play), play.move:
                moves.append(move)
                position = position._after(move)
                if position._unseen_count() < hidden:
                    shape = tuple(map(len, position._piles)), position._homes, len(position._talon)
                    self._options.setdefault(shape, _Option(moves))
                    return

    def _wins(self, option: _Option, position: Position) -> bool:
        for move in option.moves:
            position = position._after(move)
        beam = self._beam(position, _JUDGING_WIDTH)
        option.wins += beam.status == layout.WON
        option.shortfall += max(beam.best_score, 0)
        return beam.status == layout.WON

    def _race(self, options: list[_Option]) -> list[Move]:
        for sample in islice(self._samples, _MOST_SAMPLES):
            if len(options) <= 1 or self._budget.spent > _NODES_A_DECISION:
                break
            for option in options:
                self._wins(option, sample)
            most = max(option.wins for option in options)
            options = [option for option in options if option.wins > most - _LEAD]
        return min(options, key=lambda o: (-o.wins, o.shortfall), default=_Option([])).moves


def _free_look(view: View) -> Moves | None:
    """With unlimited passes, a trip round the stock shows its cards and changes nothing."""
    rules = view._rules
    in_step = view._drawn % rules.draws[0] == 0
    if not (rules.unlimited_passes and in_step and DOWN in view._talon):
        return None
    moves = [stop.move for stop in trip(view)]
    return Moves(moves[: moves.index(REDEAL)])


def plan(view: View, rng: random.Random) -> Moves | None:
    """Moves that end in a win or by turning up a card, so that planning again can't loop."""
    if look := _free_look(view):
        return look
    sample = view.sample(rng)
    if len(set(view._hidden_cards())) <= 1:
        return solve(sample, nodes=_ENDGAME_NODES).moves or None
    unseen = sample._unseen_count()
    gambles = (m for m in view.legal_moves() if sample._after(m)._unseen_count() < unseen)
    return Moves(_Decision(view, rng).choose() or islice(gambles, 1)) or None
