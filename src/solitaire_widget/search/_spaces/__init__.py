"""What can be searched. Each kind of game has an adapter, which makes it a `Space`."""

from typing import Any

from ..._engine.errors import SolitaireError, quoted
from ..._engine.position import Position, View
from .cards import Cards
from .games import TwoPlayers
from .nested import NestedLists
from .problems import OnePlayer
from .space import Space

__all__ = ["Cards", "Space", "space_of"]


def space_of(source: Any, skip_draws: bool = False) -> Space:
    if isinstance(source, Position | View):
        return Cards(source, skip_draws)
    if skip_draws:
        raise SolitaireError("skip_draws is only for solitaire")
    if isinstance(source, list | tuple | dict):
        return NestedLists(source)
    if isinstance(source, type):
        raise SolitaireError(f"give an instance of the class, such as {source.__name__}()")
    if any(
        hasattr(source, name) for name in ("utility", "to_move", "terminal_test", "is_terminal")
    ):
        return TwoPlayers(source)
    if any(hasattr(source, name) for name in ("initial", "actions", "goal_test", "is_goal")):
        return OnePlayer(source)
    raise SolitaireError(
        "expected a Position, such as game.position, or nested lists, or a problem or game "
        f"with initial, actions and result; not {quoted(source)}"
    )
