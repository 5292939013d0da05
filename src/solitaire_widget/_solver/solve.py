"""The calls that start the solver. Nothing heavy is imported until it is called."""

import math
import time
from collections.abc import Callable
from numbers import Real
from typing import Any

from .._engine.errors import SolitaireError, quoted, whole_number
from .._engine.moves import Moves
from .._engine.policies import Autoplay
from .._engine.position import check_position
from .._engine.result import Result, Verdict
from .._engine.situation import Situation, situation_asked
from .loading import load_kernel
from .profiles import Profile, profile_for
from .support import PRUNED, solver_for
from .winning_lines import Finding, line_as_played, winning_line

DEFAULT_SECONDS = 2.0
DEFAULT_MEMORY_MB = 512


def never() -> bool:
    return False


def check_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise SolitaireError(f"seconds must be a number from 0 up, not {quoted(seconds)}")
    return float(seconds)


def check_budget(seconds: object, nodes: object) -> tuple[float, int | None]:
    if seconds is None:
        seconds = DEFAULT_SECONDS if nodes is None else math.inf
    limit = None if nodes is None else min(whole_number("nodes", nodes, 0), 2**62)
    return check_seconds(seconds), limit


def search(
    now: Situation,
    *,
    seconds: float = math.inf,
    nodes: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    profile: Profile | None = None,
    cancelled: Callable[[], bool] = never,
    shorten: bool = True,
) -> tuple[Finding | None, int]:
    """What the kernel found, and the nodes that it took. A verdict alone needs no `shorten`."""
    load_kernel(rules := now.position._rules)
    from .kernel_searches import Budget
    from .plain_search import plain_strategies
    from .portfolio import SearchPortfolio
    from .turns import first_of

    deadline, budget = time.monotonic() + seconds, Budget(nodes)
    memory = memory_mb * 10**6

    def should_stop() -> bool:
        return time.monotonic() >= deadline or cancelled()

    if solver_for(rules) is not PRUNED:
        return first_of(plain_strategies(now, budget, memory), budget, should_stop), budget.spent
    searches = SearchPortfolio(now, profile or profile_for(rules), budget, memory)
    return searches.run(should_stop, shorten), budget.spent


def verdict_on(now: Situation, nodes: int, seconds: float = math.inf) -> Verdict:
    finding, _ = search(now, seconds=seconds, nodes=nodes, shorten=False)
    return finding.verdict if finding else "unknown"


def solve(
    position: Any,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    autoplay: Autoplay | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Result:
    """Decide whether a position can be won, with every card known.

    Parameters
    ----------
    position
        A `Position` under any `Rules`, or a `View` that hides nothing; or a `Game` or a table,
        as it stands.
    seconds
        The time limit, not counting compilation: 2 unless ``nodes`` is given.
    nodes
        The most positions to generate. With this limit alone, the result is reproducible.
    autoplay
        ``"off"``, ``"safe"`` or ``"all"``: the answer is for a `Game` in that mode, played a move
        at a time. ``moves`` lists the automatic moves too, starting with any that are due. The
        default is a game's own mode, and ``"off"`` for a position.
    memory_mb
        The most memory that the search may use, from 16 up.

    Returns
    -------
    Result
        With ``verdict`` (``"winnable"``, ``"lost"`` or ``"unknown"``), ``moves``, ``steps``
        and ``nodes``.
    """
    seconds, nodes = check_budget(seconds, nodes)
    memory_mb = whole_number("memory_mb", memory_mb, 16, 50_000)
    now = situation_asked(position, autoplay)
    now = now._replace(position=check_position(now.position))
    finding, spent = search(now, seconds=seconds, nodes=nodes, memory_mb=memory_mb)
    if finding is None or finding.verdict == "lost":
        return Result("lost" if finding else "unknown", Moves(), spent)
    if now.mode == "off":
        return Result("winnable", winning_line(now.position, finding.log), spent)
    line, automatic = line_as_played(now, finding.log)
    return Result("winnable", line, spent, _automatic=automatic)
