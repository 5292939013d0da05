"""Solitaire that lives in a notebook: play by mouse, script from cells."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import _old_modules  # noqa: F401
from ._engine.cards import Card
from ._engine.errors import (
    AmbiguousMoveError,
    FormatError,
    IllegalMoveError,
    RulesError,
    SolitaireError,
    UnknownVariantError,
    UnparsableMoveError,
)
from ._engine.moves import Move
from ._engine.position import Position, View
from ._engine.rules import Rules
from ._engine.variants import VARIANTS
from ._game.game import Game
from ._game.node import GameNode
from ._solver.solve import solve

if TYPE_CHECKING:
    from ._widgets.table.widget import Solitaire
    from ._widgets.tree.widget import TreeExplorer

__all__ = [
    "VARIANTS",
    "AmbiguousMoveError",
    "Card",
    "FormatError",
    "Game",
    "GameNode",
    "IllegalMoveError",
    "Move",
    "Position",
    "Rules",
    "RulesError",
    "Solitaire",
    "SolitaireError",
    "TreeExplorer",
    "UnknownVariantError",
    "UnparsableMoveError",
    "View",
    "solve",
]

# Widgets load on first use, so that scripts and worker processes don't pay for anywidget.
_WIDGETS = {"Solitaire": "._widgets.table.widget", "TreeExplorer": "._widgets.tree.widget"}


def __getattr__(name: str) -> Any:
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_WIDGETS[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
