"""Decide a game with the plain kernel: best-first searches, each larger than the last.

One bad early choice can trap a search for a long time, so each new one has its weights shaken.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._engine.situation import Situation
from . import memory_layout as layout
from .kernel_searches import BestFirst, Budget
from .plain_encoding import encode_plainly
from .winning_lines import Finding

_FIRST_SIZE = 700
_EARLY_TRIES, _EARLY_GROWTH, _LATE_GROWTH = 8, 1.25, 3
_SHAKE = 0.2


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


def search_plainly(
    now: Situation,
    weights: Sequence[float],
    budget: Budget,
    memory: int,
    should_stop: Callable[[], bool],
) -> Finding | None:
    encoded = encode_plainly(now)
    for attempt, size in enumerate(_sizes(BestFirst.largest(encoded, memory))):
        search = BestFirst(encoded, _shake(attempt) * weights, size)
        if any(should_stop() for _ in search.run(budget)):
            break
        if search.has_won:
            return Finding("winnable", search.log())
        if search.was_wide_enough:
            return Finding("lost", [])
        if budget.is_spent or should_stop():
            break
        del search
    return None
