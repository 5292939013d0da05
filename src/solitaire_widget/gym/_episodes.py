"""How an episode starts and ends, in one environment and in many."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .._engine.deal import deal_number
from .._engine.errors import SolitaireError, one_of, quoted
from .._engine.position import Position
from .._engine.rules import Rules
from .._solver.solve import check_position
from ._observations import check_fits

# Looking for a dead end takes as long as thousands of compiled steps.
STEPS_BETWEEN_DEAD_END_CHECKS = 25
STATUSES = "playing", "won", "stuck", "dead-end"


def start_of(rules: Rules, rng: np.random.Generator, options: Any) -> int | Position:
    """A deal's number or a position, from `reset`'s options."""
    options = {} if options is None else options
    if not isinstance(options, Mapping):
        raise SolitaireError(f"options must be a dictionary, not {quoted(options)}")
    for name in options:
        one_of("an option", name, ("deal", "position"))
    if len(options) > 1:
        raise SolitaireError("give a deal or a position, not both")
    random_deal = int(rng.integers(1, 2**62))
    if "position" not in options:
        return deal_number(options.get("deal", random_deal))
    position = check_position(options["position"])
    if position.rules != rules:
        raise SolitaireError(f"that position's rules are not this environment's ({rules.name})")
    check_fits(position)
    return position
