"""The planner's front door. Nothing heavy is imported until it is called."""

import random

from .._engine.bot import game_rng
from .._engine.moves import Moves
from .._engine.position import View
from .loading import load_kernel


def plan_fairly(view: View) -> Moves | None:
    """Outside an evaluation, the same view always gets the same answer."""
    load_kernel()
    from .planner import plan

    return plan(view, game_rng() or random.Random(repr(view._key())))
