"""Choosing how to turn up the next card once the whole talon has been seen.

A search that sees every card spends what a blind player needs to keep, so a blind beam chooses.
Its line then races against rivals: each is played on, blind too, over the same hidden cards.
"""

import random
from collections.abc import Iterator
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from .._engine.autoplay import Held, held_after
from .._engine.moves import Move
from .._engine.position import View
from .._engine.rules import Autoplay
from .blind_beam import BlindBeam, hidden_places
from .board import Board, Opening
from .encoding import Weights
from .kernel_searches import Budget
from .profiles import blind_weights
from .sampled_choice import sampled_opening


class _Effort(NamedTuple):
    blind_rivals: int
    sampled_rivals: int
    player: tuple[int, int]  # the width and patience of the beam that plays on
    rounds: int
    horizon: int  # a player that turns up this many cards is counted as winning
    head_start: float  # the tuned line's, in games
    clean_run: int  # if it wins this many games running, it needs no rivals


_LITTLE_ROOM = _Effort(9, 4, (3, 1), 16, 208, 0, 0)
# Where empty piles take anything, games are long, and the tuned line is seldom in danger.
_FREE_PILES = _Effort(6, 2, (3, 1), 6, 12, 2.5, 7)
_CHOOSING, _PROPOSING = (64, 8), (12, 4)  # each a width and a patience
_JITTER = 0.7  # how far a rival's weights stray from the tuned ones
_GAMES_A_ROUND = 10
_NODES_A_DECISION = 2_000_000
_NEAR_MISS = 0.1  # what a lost game is worth if nearly every card turned up
_STANDARD_ERRORS = 1.6  # an opening that falls this far behind is dropped
_ROUNDS_TO_DIFFER = 4  # ... and so is one that has done just what the best did for this long


class BlindChoice:
    def __init__(self, view: View, mode: Autoplay, held: Held, rng: random.Random) -> None:
        self._view, self._rng = view, rng
        self._board = Board(view.sample(rng), mode, held)
        self._places = hidden_places(self._board.position)
        self._weights = blind_weights(view._rules)
        self._effort = _FREE_PILES if view._rules.empty == "anything" else _LITTLE_ROOM
        self._budget = Budget(None)

    def moves(self) -> list[Move]:
        first = self._opening(self._weights, *_CHOOSING)
        if not first or self._is_safe(first):
            return first.moves if first else []
        openings: dict[object, Opening] = {}
        for opening in first, *filter(None, self._rivals()):
            openings.setdefault((opening.shape, opening.end._talon), opening)
        return self._race(list(openings.values())).moves

    def _opening(self, weights: Weights, width: int, patience: int) -> Opening | None:
        beam = BlindBeam(self._board, self._places, weights, width, patience)
        beam.finish(self._budget)
        return self._board.opening(beam.log())

    def _rivals(self) -> Iterator[Opening | None]:
        rng = self._rng
        for _ in range(self._effort.blind_rivals):
            jittered = {
                k: w * rng.uniform(1 - _JITTER, 1 + _JITTER) for k, w in self._weights.items()
            }
            yield self._opening(jittered, *_PROPOSING)
        for _ in range(self._effort.sampled_rivals):
            yield sampled_opening(
                self._board._replace(position=self._view.sample(rng)), self._budget
            )

    def _player_after(self, opening: Opening) -> BlindBeam:
        """Automatic play is left to the kernel, as it depends on the card that turns up."""
        (position, mode, held), last = opening.before_last, opening.moves[-1]
        board = Board(position._after(last), mode, held_after(held, last))
        return BlindBeam(board, self._places, self._weights, *self._effort.player)

    def _result(self, player: BlindBeam, hidden: list[int]) -> float:
        spared = max(len(hidden) - self._effort.horizon, 0)
        left = player.play_out(hidden, self._budget, spared)
        return _NEAR_MISS * (len(hidden) - left) / (len(hidden) - spared) if left else 1

    def _is_safe(self, opening: Opening) -> bool:
        if not self._effort.clean_run:
            return False
        players = [self._player_after(opening)]
        games = islice(self._games(players), self._effort.clean_run)
        return all(results == [1] for results in games)

    def _games(self, players: list[BlindBeam]) -> Iterator[list[float]]:
        """For one arrangement of the hidden cards after another, every player's result."""
        hidden = self._view._hidden_cards()
        while True:
            self._rng.shuffle(hidden)
            yield [self._result(player, hidden) for player in players]

    def _race(self, openings: list[Opening]) -> Opening:
        """Of equals, the first is best."""
        best, running = openings[0], [(each, self._player_after(each)) for each in openings]
        results = np.zeros((1, len(running)))
        results[0, 0] = self._effort.head_start
        for played in range(1, self._effort.rounds + 1):
            if len(running) == 1 or self._budget.spent > _NODES_A_DECISION:
                break
            games = self._games([player for _, player in running])
            results = np.vstack([results, *islice(games, _GAMES_A_ROUND)])
            leader = results.sum(0).argmax()
            best, gaps = running[leader][0], results[:, [leader]] - results
            variance = np.square(gaps).sum(0)
            stays = gaps.sum(0) < _STANDARD_ERRORS * np.sqrt(variance + 1)
            if played >= _ROUNDS_TO_DIFFER:
                stays &= variance > 0.5
            stays[leader] = True
            running, results = list(compress(running, stays)), results[:, stays]
        return best
