"""Choosing how to turn up the next card once the whole talon has been seen.

A search that sees every card spends what a blind player needs to keep, so a blind beam chooses.
Its line is then compared with others: each is played on, blind too, over the same hidden cards.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from .._engine.board import parts_of
from .._engine.moves import Move
from .._engine.position import View
from .._engine.situation import Situation
from .._solver.encoding import Weights
from .._solver.kernel_searches import Budget
from .._solver.memory_layout import BLIND_WEIGHTS
from .._solver.profiles import blind_weights, is_trained_for
from .blind_beam import BlindBeam, hidden_places
from .comparison import Candidate, Trial, variance
from .sampled_choice import Opening, opening_of, sampled_opening
from .sampling import balanced_orders


class _Effort(NamedTuple):
    blind_alternatives: int
    jitter: float  # how far their weights differ from the tuned ones; above 1, signs can change
    sampled_alternatives: int
    rounds: int
    head_start: float  # the tuned line's, in games
    standard_errors: float  # an opening that falls this far behind is dropped


_LITTLE_ROOM = _Effort(14, 1.7, 6, 24, 0, 1.4)
# Where empty piles take anything, games are long, so each choice gets less.
_FREE_PILES = _Effort(6, 0.7, 2, 3, 0.3, 1.4)

_CHOOSING, _PROPOSING, _PLAYING_ON = (64, 8), (12, 4), (3, 1)  # each a width and a patience
_LAST_RESORT = 1500, 2
_GAMES_A_ROUND = 10
_NODES_A_DECISION = 2_000_000
_HORIZON = 6  # a trial game ends with the network's estimate once so many cards have turned up
_SAFE = 0.93  # a line with such an estimate needs no rival
_ROUNDS_TO_DIFFER = 4  # an opening that has done just what the best did for this long is dropped


class BlindChoice:
    def __init__(self, view: View, samples: Iterator[Situation], rng: random.Random) -> None:
        self._view, self._samples, self._rng = view, samples, rng
        self._now = next(samples)
        self._places = hidden_places(self._now.position)
        self._weights = blind_weights(view.rules)
        self._effort = _FREE_PILES if view.rules.empty == "anything" else _LITTLE_ROOM
        self._horizon = _HORIZON * (1 if is_trained_for(view.rules, self._now.mode) else 2)
        self._budget = Budget()
        self._players: dict[Candidate, BlindBeam] = {}  # each plays on after its candidate's moves

    def moves(self) -> Sequence[Move]:
        beam = self._searched(self._weights, *_PROPOSING)
        quick = opening_of(self._now, beam.log())
        if quick and beam.chance() >= _SAFE:
            return quick.moves
        first = self._opening(self._weights, *_CHOOSING) or quick
        first = first or self._opening(self._weights, *_LAST_RESORT)
        if not first:
            return []
        openings: dict[object, Opening] = {}
        for opening in first, *filter(None, [quick, *self._alternatives()]):
            openings.setdefault((opening.shape, parts_of(opening.end).talon), opening)
        candidates = [self._candidate(opening) for opening in openings.values()]
        for candidate in candidates:
            candidate.add(self._effort.head_start if candidate is candidates[0] else 0)
        games = balanced_orders(self._view, self._rng)
        rounds = (islice(games, _GAMES_A_ROUND) for _ in range(self._effort.rounds))
        ranked = Trial(candidates, self._result).run_rounds(
            rounds, self._is_far_ahead, lambda: self._budget.spent > _NODES_A_DECISION
        )
        return ranked[0].moves

    def _searched(self, weights: Weights, width: int, patience: int) -> BlindBeam:
        beam = BlindBeam(self._now, self._places, weights, width, patience)
        beam.finish(self._budget)
        return beam

    def _opening(self, weights: Weights, width: int, patience: int) -> Opening | None:
        return opening_of(self._now, self._searched(weights, width, patience).log())

    def _alternatives(self) -> Iterator[Opening | None]:
        rng, jitter = self._rng, self._effort.jitter
        for _ in range(self._effort.blind_alternatives):
            jittered = {
                name: weight * rng.uniform(1 - jitter, 1 + jitter)
                for name, weight in self._weights.items()
                if name in (BLIND_WEIGHTS.names or ())
            }
            # The network would mostly choose the same line again, so it gets less of a say.
            jittered["network"] = self._weights["network"] * rng.random() ** 2
            jittered["margin"] = self._weights["margin"]
            yield self._opening(jittered, *_PROPOSING)
        for _ in range(self._effort.sampled_alternatives):
            yield sampled_opening(next(self._samples), self._budget)

    def _candidate(self, opening: Opening) -> Candidate:
        """Automatic play is left to the kernel, as it depends on the card that turns up."""
        now, candidate = opening.before_last.moved(opening.moves[-1]), Candidate(opening.moves)
        self._players[candidate] = BlindBeam(now, self._places, self._weights, *_PLAYING_ON)
        return candidate

    def _result(self, candidate: Candidate, hidden: list[int]) -> float:
        return self._players[candidate].result(hidden, self._budget, self._horizon)

    def _is_far_ahead(self, leader: Candidate, other: Candidate) -> bool:
        gaps = leader.gaps_to(other)
        is_alike = len(other.results) > _ROUNDS_TO_DIFFER * _GAMES_A_ROUND and variance(gaps) <= 0.5
        error = math.sqrt(variance(gaps) + 1)  # for the upsets that few games don't show
        return is_alike or sum(gaps) >= self._effort.standard_errors * error
