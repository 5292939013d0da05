"""Run searches in turns until one of them settles the question."""

import random
from collections.abc import Callable, Generator
from typing import cast

from .encoding import Weights
from .kernel_searches import Budget, Search
from .winning_lines import Finding

Strategy = Generator[None, None, Finding | None]
_WIDENING = 3


def first_of(
    shares: dict[Strategy, float], budget: Budget, should_stop: Callable[[], bool]
) -> Finding | None:
    work = {strategy: 0.0 for strategy, share in shares.items() if share}
    try:
        while work:
            strategy, before = min(work, key=work.__getitem__), budget.spent
            try:
                next(strategy)
                work[strategy] += (budget.spent - before) / shares[strategy]
            except StopIteration as ended:
                if finding := cast(Finding | None, ended.value):
                    return finding
                del work[strategy]
            if budget.is_spent or should_stop():
                break
        return None
    finally:
        for strategy in shares:
            strategy.close()


def widening_beams(
    beam_of: Callable[[Weights, int], Search],
    usual: Weights,
    width: int,
    widest: int,
    budget: Budget,
) -> Strategy:
    """Ever wider; once memory allows no wider, with the weights shaken."""
    weights, rng = usual, random.Random(0)
    while True:
        beam = beam_of(weights, min(width, widest))
        yield from beam.run(budget)
        if beam.has_won:
            return Finding("winnable", beam.log())
        if beam.was_wide_enough:
            return None
        del beam
        yield
        if width >= widest:
            weights = {term: weight * rng.uniform(0.5, 1.5) for term, weight in usual.items()}
        width = min(width * _WIDENING, widest)
