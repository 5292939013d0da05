"""Choosing how to turn up the next card once the whole talon has been seen.

A search that sees every card spends what a blind player needs to keep, so a blind beam chooses.
Where empty piles give no room to mend a mistake, rivals to its line are played out, blind too.
"""

import random
from collections.abc import Iterator
from itertools import compress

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

# Each is a width and a patience.
_CHOOSING, _PROPOSING, _PLAYING_OUT = (32, 6), (12, 4), (3, 1)
_BLIND_RIVALS, _SAMPLED_RIVALS = 9, 4
_JITTER = 0.7  # how far a rival's weights stray from the tuned ones
_ROUNDS, _GAMES_A_ROUND = 16, 10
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
        self._budget = Budget(None)

    def moves(self) -> list[Move]:
        if not (first := self._opening(self._weights, *_CHOOSING)):
            return []
        if self._view._rules.empty == "anything":
            return first.moves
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
        for _ in range(_BLIND_RIVALS):
            jittered = {
                k: w * rng.uniform(1 - _JITTER, 1 + _JITTER) for k, w in self._weights.items()
            }
            yield self._opening(jittered, *_PROPOSING)
        for _ in range(_SAMPLED_RIVALS):
            yield sampled_opening(
                self._board._replace(position=self._view.sample(rng)), self._budget
            )

    def _player_after(self, opening: Opening) -> BlindBeam:
        """Automatic play is left to the kernel, as it depends on the card that turns up."""
        (position, mode, held), last = opening.before_last, opening.moves[-1]
        board = Board(position._after(last), mode, held_after(held, last))
        return BlindBeam(board, self._places, self._weights, *_PLAYING_OUT)

    def _play_round(self, players: list[BlindBeam]) -> list[list[float]]:
        """A row for each arrangement of the hidden cards, with every player's result on it."""
        hidden, results = self._view._hidden_cards(), []
        for _ in range(_GAMES_A_ROUND):
            self._rng.shuffle(hidden)
            lefts = (player.play_out(hidden, self._budget) for player in players)
            results.append([_NEAR_MISS * (1 - left / len(hidden)) if left else 1 for left in lefts])
        return results

    def _race(self, openings: list[Opening]) -> Opening:
        """Of equals, the first is best."""
        best, running = openings[0], [(each, self._player_after(each)) for each in openings]
        results = np.empty((0, len(running)))
        for played in range(1, _ROUNDS + 1):
            if len(running) == 1 or self._budget.spent > _NODES_A_DECISION:
                break
            results = np.vstack([results, self._play_round([player for _, player in running])])
            leader = results.sum(0).argmax()
            best, gaps = running[leader][0], results[:, [leader]] - results
            variance = np.square(gaps).sum(0)
            stays = gaps.sum(0) < _STANDARD_ERRORS * np.sqrt(variance + 1)
            if played >= _ROUNDS_TO_DIFFER:
                stays &= variance > 0.5
            stays[leader] = True
            running, results = list(compress(running, stays)), results[:, stays]
        return best
