"""A policy as a bot."""

from collections.abc import Callable
from typing import Any

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move
from .._engine.position import View
from ._actions import Mask, mask_of, move_of
from ._observations import Observation, observe

Policy = Callable[[Observation, Mask], Any]


class _PolicyBot:
    """Not a closure, so that it pickles whenever its policy does."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self.__name__ = getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, view: View) -> Move | None:
        if not isinstance(view, View):
            raise SolitaireError(f"a bot takes a View, such as position.view(), not {quoted(view)}")
        mask = mask_of(view)
        return move_of(view, self._policy(observe(view), mask)) if mask.any() else None


def as_bot(policy: Policy) -> Callable[[View], Move | None]:
    """A bot for `evaluate`, `tournament` and `watch`, in any variant.

    Parameters
    ----------
    policy
        ``policy(observation, mask)`` returns an action. It gets what `SolitaireEnv` would show,
        and its ``action_masks()``. An action outside the mask raises an error that says why.
    """
    if not callable(policy):
        raise SolitaireError(
            f"a policy is a function from (observation, mask) to an action, not {quoted(policy)}"
        )
    return _PolicyBot(policy)
