"""Whether a step still wins in one arrangement of the hidden cards."""

from collections.abc import Sequence

from ..._engine.autoplay import held_after
from ..._engine.moves import Move
from ..._solver.hint_plans import Situation
from ..._solver.loading import load_kernel
from ..._solver.profiles import profile_for
from ..._solver.solve import search

_WIDTH = 6
_PATIENCE = 12
_THOROUGH_NODES = 150_000


def _after(now: Situation, moves: Sequence[Move]) -> Situation:
    position, held = now.position, now.held
    for move in moves:
        position, held = position._after(move), held_after(held, move)
    return Situation.of(position, held, now.mode).settled()


def wins_quickly(now: Situation, moves: Sequence[Move] = ()) -> bool:
    """A narrow search. It misses some wins, but about equally for every step."""
    kernel, now = load_kernel(), _after(now, moves)
    from ..._solver.encoding import encode
    from ..._solver.kernel_searches import Beam, Budget
    from ..._solver.memory_layout import WON

    if now.position.is_won:
        return True
    weights = profile_for(now.position.rules).weights
    beam = Beam(kernel, encode(now.position, weights, now.mode, now.held), _WIDTH, _PATIENCE)
    beam.finish(Budget(None))
    return beam.status == WON


def wins_on_a_long_look(now: Situation, moves: Sequence[Move] = ()) -> bool | None:
    """For when there is just one arrangement to try. None if it stays undecided."""
    if wins_quickly(now, moves):
        return True
    now = _after(now, moves)
    finding, _ = search(
        now.position, nodes=_THOROUGH_NODES, mode=now.mode, held=now.held, shorten=False
    )
    return finding.verdict == "winnable" if finding else None
