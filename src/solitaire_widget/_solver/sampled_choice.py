"""Choosing how to turn up the next card by solving guesses at the hidden ones.

A win in one sample proposes an option: its moves up to the first card that turns up. But that win
may rest on cards that the sample happened to put in the right place. So each option is tried in
other samples, and the one that is most often still won is played.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from .._engine.autoplay import Held
from .._engine.moves import Move
from .._engine.position import View
from .._engine.rules import Autoplay
from . import memory_layout as layout
from .board import Board, Opening
from .encoding import encode
from .kernel_searches import Beam, Budget
from .loading import load_kernel
from .profiles import profile_for

_PROPOSALS = 8
_PROPOSING_WIDTH = 12
_JUDGING_WIDTH = 6
_PATIENCE = 12
_NODES_A_DECISION = 800_000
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


def _beam(board: Board, width: int, budget: Budget) -> Beam:
    position, mode, held = board
    encoded = encode(position, profile_for(position._rules).weights, mode, held)
    beam = Beam(load_kernel(), encoded, width, _PATIENCE)
    beam.finish(budget)
    return beam


def sampled_opening(sample: Board, budget: Budget, width: int = _PROPOSING_WIDTH) -> Opening | None:
    return sample.opening(_beam(sample, width, budget).log())


class SampledChoice:
    def __init__(self, view: View, mode: Autoplay, held: Held, rng: random.Random) -> None:
        self._samples: Iterator[Board] = iter(lambda: Board(view.sample(rng), mode, held), None)
        self._budget = Budget(None)
        self._options: dict[object, _Option] = {}

    def moves(self) -> list[Move]:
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

    def _propose(self, width: int) -> None:
        if opening := sampled_opening(next(self._samples), self._budget, width):
            self._options.setdefault(opening.shape, _Option(opening.moves))

    def _wins(self, option: _Option, board: Board) -> bool:
        for move in option.moves:
            board = board.after(move)
        beam = _beam(board, _JUDGING_WIDTH, self._budget)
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
