"""Run one task for each deal, on joblib, and keep whatever finishes."""

import sys
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from .._engine.deal import deal_number
from .._engine.errors import SolitaireError, quoted

T = TypeVar("T")
MAX_DEALS = 10_000_000
_TOO_MANY = f"a run takes at most {MAX_DEALS:,} deals"


def deal_list(deals: Iterable[int]) -> list[int]:
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise SolitaireError(
            f"deals must be deal numbers, such as range(1, 101), not {quoted(deals)}"
        )
    if isinstance(deals, range) and deals[MAX_DEALS:]:
        raise SolitaireError(_TOO_MANY)
    numbers: dict[int, None] = {}
    for deal in map(deal_number, deals):
        if deal in numbers:
            raise SolitaireError(f"deal {deal} is listed twice, which would bias the result")
        if len(numbers) == MAX_DEALS:
            raise SolitaireError(_TOO_MANY)
        numbers[deal] = None
    if not numbers:
        raise SolitaireError("deals is empty")
    return list(numbers)


def run_deals(
    task: Callable[[int], T],
    deals: list[int],
    keep: Callable[[T], None],
    *,
    n_jobs: int | None,
    title: str,
    progress: bool,
    on_threads: bool = False,
) -> bool:
    """Call `keep` with each result as it comes. Return whether all of them came."""
    from joblib import Parallel, delayed
    from tqdm.auto import tqdm

    if n_jobs is not None and (type(n_jobs) is not int or not n_jobs):
        raise SolitaireError(
            f"n_jobs must be a number of workers, or -1 for all, not {quoted(n_jobs)}"
        )
    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # or it warns that it can't start its thread
    # Batches would hold finished games back, and Ctrl+C would lose them.
    backend = "threading" if on_threads else None
    try:
        parallel = Parallel(n_jobs, backend, return_as="generator_unordered", batch_size=1)
    except ValueError as error:
        raise SolitaireError(
            "this joblib backend can't hand games back as they finish (multiprocessing can't): "
            "use the default one, loky, which also runs them in processes"
        ) from error
    try:
        with tqdm(total=len(deals), desc=title, unit="deal", disable=not progress) as bar:
            for result in parallel(delayed(task)(deal) for deal in deals):
                keep(result)
                bar.update()
    except KeyboardInterrupt:
        return False
    except BrokenExecutor as error:
        warnings.warn(f"the run stopped early because a worker died: {error}", stacklevel=3)
        return False
    return True
