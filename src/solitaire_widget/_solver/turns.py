"""Run searches in turns until one of them settles the question."""

from collections.abc import Callable, Generator
from typing import cast

from .kernel_searches import Budget
from .winning_lines import Finding

Strategy = Generator[None, None, Finding | None]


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
