"""Decide a game with plain moves: best-first searches and row beams, each larger than the last.

One bad early choice can trap a best-first search, so each new one has its weights shaken.
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from .._engine.board import rows_left
from .._engine.situation import Situation
from . import memory_layout as layout
from .kernel_searches import BestFirst, Budget
from .loosening import Loosening, is_like_yukon
from .plain_encoding import encode_plainly
from .profiles import plain_weights, row_weights
from .row_search import RowBeam
from .support import ROWS, solver_for
from .turns import Strategy, widening_beams
from .winning_lines import Finding

_FIRST_SIZE = 700
_EARLY_TRIES, _EARLY_GROWTH, _LATE_GROWTH = 8, 1.25, 3
_SHAKE = 0.2
_FIRST_WIDTH = 12


@cache
def _shake(attempt: int) -> NDArray[np.float64]:
    terms = len(layout.PLAIN_TERMS)
    return np.exp(np.random.RandomState(attempt).normal(0, _SHAKE * bool(attempt), terms))


def _sizes(largest: int) -> Iterator[int]:
    size, attempt = float(_FIRST_SIZE), 0
    while size < largest:
        yield int(size)
        attempt += 1
        size *= _EARLY_GROWTH if attempt < _EARLY_TRIES else _LATE_GROWTH
    yield largest


def best_first(now: Situation, weights: Sequence[float], budget: Budget, memory: int) -> Strategy:
    encoded = encode_plainly(now)
    for attempt, size in enumerate(_sizes(BestFirst.largest(encoded, memory))):
        search = BestFirst(encoded, _shake(attempt) * weights, size)
        yield from search.run(budget)
        if search.has_won:
            return Finding("winnable", search.log())
        if search.was_wide_enough:
            return Finding("lost", [])
        del search
        yield
    return None


def _row_beams(now: Situation, budget: Budget, memory: int) -> Strategy:
    weights, widest = row_weights(now.position._rules), RowBeam.widest(now, memory)
    return widening_beams(partial(RowBeam, now), weights, _FIRST_WIDTH, widest, budget)


def _loosening(now: Situation, budget: Budget, memory: int) -> Strategy:
    search = Loosening(now.position, memory)
    yield from search.run(budget)
    return Finding("lost", []) if search.status == layout.EXHAUSTED else None


def plain_strategies(now: Situation, budget: Budget, memory: int) -> dict[Strategy, float]:
    """Each with its share of the work."""
    rules = now.position._rules
    if solver_for(rules) is not ROWS:
        return {best_first(now, plain_weights(rules), budget, memory): 1}
    # In a large game, only a few rows from the end is a proof in reach.
    is_vast = rules.decks > 1 and rows_left(now.position) > 1
    shares: dict[Strategy, float] = {
        _row_beams(now, budget, memory * 9 // 20): 1,
        best_first(now, plain_weights(rules), budget, memory * 9 // 20): 0.03 if is_vast else 1,
    }
    if is_like_yukon(now.position):
        shares[_loosening(now, budget, memory // 10)] = 4  # its positions cost far less
    return shares
