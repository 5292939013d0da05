"""The project's three parts. Each has tiers, set by plain answers on the very same deals."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from .._engine.moves import in_turn
from .._engine.position import Position, View
from .._planner.planner import plan_fairly
from ..bots import Report, evaluate, greedy
from ..search import Problem, a_star, cards_left, disorder, greedy_best_first, moves_needed
from ._answering import Task
from ._candidate import Candidate, Ended, candidate
from ._evaluation import SMALL_KLONDIKE
from ._heuristics import check_admissible, draws_left
from ._marking import Fault, Final, Outcome, Stopped, number, outcome_of, showing
from ._meter import BUILT_IN, Allowance, Forbidden
from ._paths import listed_moves, winning_line

SECONDS = 120
_BOUND_DEALS, _SEARCH_DEALS, _BOT_DEALS = 12, 20, 200
_NODES_A_DEAL = 3000
_MOST_MOVES = 300
_FORBIDDEN: Forbidden = {
    **BUILT_IN,
    disorder: "disorder",
    greedy: "the greedy bot",
    plan_fairly: "the planner",
}
_ANY_WORK = Allowance(math.inf, math.inf, _FORBIDDEN)


class Part(NamedTuple):
    task: Task
    points: int
    examine: Callable[[Candidate, int], str]


def _deals(part: str, seed: int) -> Iterator[int]:
    rng = random.Random(f"{part} {seed}")
    return iter(lambda: rng.randrange(10**6, 10**9), None)


def _award(found: str, reached: Sequence[bool], aims: Sequence[str], notes: str = "") -> str:
    """Each tier is worth the same, and needs those below it."""
    tier = [*reached, False].index(False)
    passes = f"{found}, which passes {tier} of the {len(aims)} tiers."
    if tier < len(aims):
        raise Fault(f"{passes} The next needs {aims[tier]}.{notes}", tier / len(aims))
    return passes[0].upper() + passes[1:] + notes


def _expanded(
    deals: list[Position], heuristic: Callable[[Position], float], enough: float = math.inf
) -> int:
    total = 0
    for deal in deals:
        total += a_star(deal, heuristic).expanded if total < enough else 0
    return total


def _shortest_win(deal: Position) -> list[Position]:
    """From the win back to the deal."""
    return in_turn(Position.apply, deal, a_star(deal).moves)[::-1]


@lru_cache(maxsize=2)
def _bound_tiers(seed: int) -> tuple[list[Position], list[int]]:
    dealt = (Position.deal("mini-quizzie", deal) for deal in _deals("bound", seed))
    small = (p for p in dealt if a_star(p, cards_left, nodes=4000).verdict == "winnable")
    deals = list(islice(small, _BOUND_DEALS))
    plain, drawn, built_in = (
        _expanded(deals, h)
        for h in (cards_left, lambda p: cards_left(p) + draws_left(p), moves_needed)
    )
    return deals, [plain - 1, drawn, int(0.98 * built_in)]


def _examine_bound(answer: Candidate, seed: int) -> str:
    @cache
    def estimate(state: Position) -> float:
        with showing(state):
            return float(answer.ask(state)[0])

    deals, tiers = _bound_tiers(seed)
    tried = check_admissible(estimate, seed, [*map(_shortest_win, deals)])
    yours = _expanded(deals, estimate, enough := 5 * tiers[0])
    found = f"A* expands {'at least ' * (yours >= enough)}{yours:,} nodes"
    aims = [f"at most {most:,}" for most in tiers]
    return _award(found, [yours <= most for most in tiers], aims, f" {tried}{answer.time_note}")


@lru_cache(maxsize=2)
def _search_tiers(seed: int) -> tuple[list[Position], list[int]]:
    deals, guided, tidy = [], 0, 0
    for deal in (Position.deal(SMALL_KLONDIKE, n) for n in _deals("search", seed)):
        by_order = greedy_best_first(deal, disorder, nodes=_NODES_A_DEAL)
        if by_order.verdict == "winnable":
            deals.append(deal)
            guided += greedy_best_first(deal, cards_left, nodes=_NODES_A_DEAL).generated
            tidy += by_order.generated
        if len(deals) == _SEARCH_DEALS:
            break
    tiers = _SEARCH_DEALS * _NODES_A_DEAL * 3 // 4, tidy, guided, int(0.7 * min(tidy, guided))
    return deals, sorted(tiers, reverse=True)


def _examine_search(answer: Candidate, seed: int) -> str:
    (deals, tiers), yours = _search_tiers(seed), 0
    for deal in deals:
        with showing(deal):
            try:
                got, made = answer.ask(Problem(deal, nodes=_NODES_A_DEAL))
            except (Stopped, Ended):
                got = None
            made = _NODES_A_DEAL if got is None else max(made, len(winning_line(deal, got)))
        yours += min(made, _NODES_A_DEAL)
    found = (
        f"it makes {yours:,} positions, counting {_NODES_A_DEAL:,} for a deal that it doesn't win"
    )
    aims = [f"at most {most:,}" for most in tiers]
    return _award(found, [yours <= most for most in tiers], aims, answer.time_note)


def _play(bot: Callable[[View], Any], seed: int) -> Report:
    deals = islice(dict.fromkeys(islice(_deals("bot", seed), 2 * _BOT_DEALS)), _BOT_DEALS)
    return evaluate(
        bot, SMALL_KLONDIKE, deals, seed=seed, max_moves=_MOST_MOVES, progress=False, n_jobs=1
    )


@lru_cache(maxsize=2)
def _bot_tiers(seed: int) -> list[int]:
    plain = _play(greedy, seed).won
    return [round(share * plain) for share in (0.4, 0.8, 1, 1.1)]


def _examine_bot(answer: Candidate, seed: int) -> str:
    finals: list[Final] = []

    def bot(view: View) -> Any:
        try:
            return None if finals else answer.ask(view)[0]
        except Final as final:
            finals.append(final)
        except Ended:
            pass
        return None

    report = _play(bot, seed)
    if finals:
        raise finals[0]
    tiers, notes = _bot_tiers(seed), answer.time_note
    if crash := next((game for game in report.games if game.ending == "crashed"), None):
        reason = crash.reason.partition(": ")[2]
        notes += f" It crashes in {report.crashed}, first in deal {crash.deal}: {reason}"
    found, aims = f"it wins {report.won} of {_BOT_DEALS} deals", [f"{n} wins" for n in tiers]
    return _award(found, [report.won >= least for least in tiers], aims, notes)


def _line_or_none(got: Any) -> Any:
    got = got.solution() if hasattr(got, "solution") else got  # an aima-python node
    return got if got is None or isinstance(got, str) else listed_moves(got)


_SEARCH_WORK = _ANY_WORK._replace(steps=_NODES_A_DEAL)
_BOUND = Part(Task("lower_bound", _ANY_WORK, number), 30, _examine_bound)
_SEARCH = Part(Task("find_win", _SEARCH_WORK, _line_or_none), 30, _examine_search)
_BOT = Part(Task("bot", _ANY_WORK, _line_or_none), 40, _examine_bot)
PARTS = _BOUND, _SEARCH, _BOT


def check_part(part: Part, answer: Any, seed: int, seconds: float) -> Outcome:
    def examine(seed: int) -> str:
        with candidate(part.task, answer, seconds) as asked:
            return part.examine(asked, seed)

    return outcome_of(examine, seed)


def check_lower_bound(answer: Any, *, seed: int = 0, seconds: float = SECONDS) -> Outcome:
    """``lower_bound(position)`` never overestimates. The fewer nodes A* expands, the better.

    ``answer`` is your file's path, or the function. ``seconds`` is its processor time in all.
    """
    return check_part(_BOUND, answer, seed, seconds)


def check_find_win(answer: Any, *, seed: int = 0, seconds: float = SECONDS) -> Outcome:
    """``find_win(problem)`` is any winning list of moves. The fewer positions made, the better.

    The arguments are those of `check_lower_bound`.
    """
    return check_part(_SEARCH, answer, seed, seconds)


def check_bot(answer: Any, *, seed: int = 0, seconds: float = SECONDS) -> Outcome:
    """``bot(view)`` plays `SMALL_KLONDIKE`. The more deals it wins, the better.

    The arguments are those of `check_lower_bound`.
    """
    return check_part(_BOT, answer, seed, seconds)
