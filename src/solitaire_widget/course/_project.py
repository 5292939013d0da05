"""The project's three parts. Each has tiers, set by plain answers on the very same deals."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from .._engine.position import Position, View
from .._solver.planner_entry import plan_fairly
from ..bots import evaluate, greedy
from ..search import (
    Problem,
    a_star,
    cards_left,
    disorder,
    greedy_best_first,
    moves_needed,
)
from ._evaluation import SMALL_KLONDIKE
from ._heuristics import admissible, draws_left
from ._marking import BUILT_IN, Fault, Stopped, ask, ask_and_count, exercise, showing
from ._paths import winning_line

_FORBIDDEN = {
    **BUILT_IN,
    disorder.__qualname__: "disorder",
    greedy.__qualname__: "the greedy bot",
    plan_fairly.__qualname__: "the planner",
}
_BOUND_DEALS, _SEARCH_DEALS, _BOT_DEALS = 12, 20, 200
_NODES_A_DEAL = 3000
_MOST_MOVES = 300


def _deals(part: str, seed: int) -> Iterator[int]:
    rng = random.Random(f"{part} {seed}")
    return iter(lambda: rng.randrange(10**6, 10**9), None)


def _award(found: str, reached: Sequence[bool], aims: Sequence[str]) -> None:
    """Each tier is worth the same, and needs those below it."""
    if not all(reached):
        tier = reached.index(False)
        raise Fault(
            f"{found}, which passes {tier} of the {len(aims)} tiers. The next needs {aims[tier]}.",
            tier / len(aims),
        )


def _expanded(deals: list[Position], heuristic: Callable[[Position], float]) -> int:
    return sum(a_star(deal, heuristic).expanded for deal in deals)


@lru_cache(maxsize=2)
def _bound_tiers(seed: int) -> tuple[list[Position], list[int]]:
    dealt = (Position.deal("mini-quizzie", deal) for deal in _deals("bound", seed))
    small = (p for p in dealt if a_star(p, cards_left, nodes=4000).verdict == "winnable")
    deals = list(islice(small, _BOUND_DEALS))
    plain, drawn, built_in = (
        _expanded(deals, h)
        for h in (cards_left, lambda p: cards_left(p) + draws_left(p), moves_needed)
    )
    return deals, [plain - 1, drawn, int(0.96 * built_in)]


@exercise
def check_lower_bound(answer: Any, seed: int) -> None:
    """``answer(position)`` never overestimates. The fewer nodes A* expands with it, the better."""
    estimate, (deals, tiers) = admissible(answer, seed, _FORBIDDEN), _bound_tiers(seed)
    yours = _expanded(deals, estimate)
    found = f"it is admissible, and A* expands {yours:,} nodes"
    _award(found, [yours <= most for most in tiers], [f"at most {most:,}" for most in tiers])


@lru_cache(maxsize=2)
def _search_tiers(seed: int) -> tuple[list[Position], list[int]]:
    deals, guided, tidy = [], 0, 0
    for number in _deals("search", seed):
        deal = Position.deal(SMALL_KLONDIKE, number)
        by_order = greedy_best_first(deal, disorder, nodes=_NODES_A_DEAL)
        if by_order.verdict == "winnable":
            deals.append(deal)
            guided += greedy_best_first(deal, cards_left, nodes=_NODES_A_DEAL).generated
            tidy += by_order.generated
        if len(deals) == _SEARCH_DEALS:
            break
    tiers = _SEARCH_DEALS * _NODES_A_DEAL * 3 // 4, tidy, guided, int(0.7 * min(tidy, guided))
    return deals, sorted(tiers, reverse=True)


@exercise
def check_find_win(answer: Any, seed: int) -> None:
    """``answer(problem)`` is any winning list of moves. The fewer positions made, the better."""
    (deals, tiers), yours = _search_tiers(seed), 0
    for deal in deals:
        problem, steps = Problem(deal, nodes=_NODES_A_DEAL), 1_000 * _NODES_A_DEAL
        with showing(deal):
            try:
                got, made = ask_and_count(answer, problem, forbidden=_FORBIDDEN, steps=steps)
            except Stopped:
                got = None
            if got is not None:
                winning_line(deal, got)
        yours += _NODES_A_DEAL if got is None else min(made, _NODES_A_DEAL)
    found = (
        f"it makes {yours:,} positions, counting {_NODES_A_DEAL:,} for a deal that it doesn't win"
    )
    _award(found, [yours <= most for most in tiers], [f"at most {most:,}" for most in tiers])


def _play(bot: Callable[[View], Any], seed: int) -> Any:
    deals = islice(dict.fromkeys(islice(_deals("bot", seed), 2 * _BOT_DEALS)), _BOT_DEALS)
    return evaluate(
        bot, SMALL_KLONDIKE, deals, seed=seed, max_moves=_MOST_MOVES, progress=False, n_jobs=1
    )


@lru_cache(maxsize=2)
def _bot_tiers(seed: int) -> list[int]:
    plain = _play(greedy, seed).won
    return [round(share * plain) for share in (0.4, 0.8, 1, 1.1)]


@exercise
def check_bot(answer: Any, seed: int) -> None:
    """``answer(view)`` is a bot for `SMALL_KLONDIKE`. The more deals it wins, the better."""
    faults: list[Exception] = []

    def bot(view: View) -> Any:
        try:
            with showing(view):
                return None if len(faults) > 2 else ask(answer, view, forbidden=_FORBIDDEN)
        except Exception as fault:
            faults.append(fault)
            raise

    report, tiers = _play(bot, seed), _bot_tiers(seed)
    if len(faults) > 2:
        raise faults[0]
    found = f"it wins {report.won} of {_BOT_DEALS} deals"
    if crash := next((game for game in report.games if game.ending == "crashed"), None):
        found += f" and crashes in {report.crashed}, first in deal {crash.deal} ({crash.reason})"
    _award(found, [report.won >= least for least in tiers], [f"{least} wins" for least in tiers])


# By the name of the function in a submission: its check, and its points.
PARTS = {
    "lower_bound": (check_lower_bound, 30),
    "find_win": (check_find_win, 30),
    "bot": (check_bot, 40),
}
