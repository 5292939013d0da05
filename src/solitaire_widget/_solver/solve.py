"""The calls that start the solver. Nothing heavy is imported until it is called."""

import math
import time
from collections.abc import Callable
from numbers import Real
from typing import TYPE_CHECKING, get_args

from .._engine.autoplay import NONE_HELD, Held
from .._engine.errors import SolitaireError, one_of, quoted, whole_number
from .._engine.moves import Moves
from .._engine.policies import Autoplay
from .._engine.position import Position, View
from .._engine.result import Result
from .._engine.situation import Situation
from .loading import load_kernel
from .profiles import Profile, cell_weights, profile_for
from .winning_lines import line_as_played, winning_line

if TYPE_CHECKING:
    from .portfolio import Finding

DEFAULT_SECONDS = 2.0
DEFAULT_MEMORY_MB = 512


def never() -> bool:
    return False


def check_position(position: object) -> Position:
    if isinstance(position, View):
        raise SolitaireError("this needs every card: give a Position, such as view.sample(rng)")
    if not isinstance(position, Position):
        raise SolitaireError(f"expected a Position, such as game.position, not {quoted(position)}")
    return position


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
    position: Position,
    *,
    seconds: float = math.inf,
    nodes: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    mode: Autoplay = "off",
    held: Held = NONE_HELD,
    profile: Profile | None = None,
    cancelled: Callable[[], bool] = never,
    shorten: bool = True,
) -> "tuple[Finding | None, int]":
    """What the kernel found, and the nodes that it took. A verdict alone needs no `shorten`."""
    load_kernel(position._rules)
    from .kernel_searches import Budget
    from .plain_search import search_cells
    from .portfolio import Finding, SearchPortfolio

    deadline, budget = time.monotonic() + seconds, Budget(nodes)
    memory = memory_mb * 10**6

    def should_stop() -> bool:
        return time.monotonic() >= deadline or cancelled()

    if position._rules.cells:
        now, weights = Situation(position, held, mode), cell_weights(position._rules)
        if not (ended := search_cells(now, weights, budget, memory, should_stop)):
            return None, budget.spent
        finding = Finding("winnable", ended.log()) if ended.has_won else Finding("lost", [])
        return finding, budget.spent
    profile = profile or profile_for(position.rules)
    searches = SearchPortfolio(position, mode, held, profile, budget, memory)
    return searches.run(should_stop, shorten), budget.spent


def result_of(
    position: Position, finding: "Finding | None", nodes: int, mode: Autoplay = "off"
) -> Result:
    from .encoding import is_unordered

    if finding is None or finding.verdict == "lost":
        return Result("lost" if finding else "unknown", Moves(), nodes)
    if mode == "off":
        line = winning_line(position, finding.log, is_unordered(position.rules, mode))
        return Result("winnable", line, nodes)
    line, automatic = line_as_played(Situation(position, NONE_HELD, mode), finding.log)
    return Result("winnable", line, nodes, _automatic=automatic)


def solve(
    position: Position,
    seconds: float | None = None,
    nodes: int | None = None,
    *,
    autoplay: Autoplay = "off",
    memory_mb: int = DEFAULT_MEMORY_MB,
) -> Result:
    """Decide whether a position can be won, with every card known.

    Parameters
    ----------
    position
        Any position, under any `Rules`.
    seconds
        The time limit, not counting compilation: 2 unless ``nodes`` is given.
    nodes
        The most positions to generate. With this limit alone, the result is reproducible.
    autoplay
        ``"off"``, ``"safe"`` or ``"all"``: the answer is for a `Game` in that mode, played a move
        at a time. ``moves`` lists the automatic moves too, starting with any that are due.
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
    one_of("autoplay", autoplay, get_args(Autoplay))
    position = check_position(position)
    found = search(position, seconds=seconds, nodes=nodes, memory_mb=memory_mb, mode=autoplay)
    return result_of(position, *found, autoplay)
