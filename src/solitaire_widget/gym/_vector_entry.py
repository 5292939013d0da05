"""The calls that make many environments at once. Nothing heavy is imported until then."""

from functools import partial
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv, VectorEnv

from .._engine.errors import whole_number
from .._engine.rules import Rules
from .._engine.variants import DEFAULT_VARIANT
from .._solver.loading import has_numba

MOST_ENVIRONMENTS = 100_000


def make_vector_env(
    num_envs: int = 1, autoreset_mode: Any = "NextStep", **options: Any
) -> VectorEnv[Any, Any, Any]:
    """Compiled where that is possible, and otherwise single environments in a row."""
    count = whole_number("num_envs", num_envs, 1, MOST_ENVIRONMENTS)
    mode = gymnasium.vector.AutoresetMode(autoreset_mode)
    is_plain = not (options.get("render_mode") or options.get("max_episode_steps"))
    if has_numba() and is_plain and mode.value != "Disabled":
        from ._vector import SolitaireVectorEnv

        options.pop("max_episode_steps", None)
        return SolitaireVectorEnv(count, mode, **options)
    make = partial(gymnasium.make, "Solitaire-v0", **options)
    return SyncVectorEnv([make] * count, autoreset_mode=mode)


def make_sb3_env(variant: str | Rules = DEFAULT_VARIANT, n_envs: int = 1, **options: Any) -> Any:
    """Many games as one Stable-Baselines3 ``VecEnv``, with the masks that ``MaskablePPO`` needs.

    Its observations are floats, and it reports each episode. The options are `SolitaireEnv`'s.
    """
    from ._sb3 import monitored

    return monitored(make_vector_env(n_envs, "SameStep", variant=variant, **options))
