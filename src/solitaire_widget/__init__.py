"""Solitaire that lives in a notebook: play by mouse, script from cells."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._advice.analysis import Analysis, Option
from ._advice.daily_puzzles import daily_puzzles
from ._advice.difficulty import difficulty
from ._advice.hints import Hint
from ._advice.losing_step import LastWinnable
from ._advice.ranking import analyse
from ._advice.review import Review, Setback
from ._advice.win_chance import win_chance
from ._engine.cards import Card, Pile
from ._engine.errors import (
    AmbiguousMoveError,
    FormatError,
    IllegalMoveError,
    RulesError,
    SolitaireError,
    UnknownVariantError,
    UnparsableMoveError,
)
from ._engine.moves import Move, Moves
from ._engine.pictures.svg import Svg
from ._engine.position import Position, View
from ._engine.puzzle import Puzzle
from ._engine.result import Result
from ._engine.rules import Rules
from ._engine.stock import SeenCard
from ._engine.variants import VARIANTS
from ._front.game import Game
from ._game.node import GameNode
from ._migrations import games as _  # noqa: F401 (it gives Game the methods that old pickles call)
from ._migrations.names import answer_to_old_names
from ._rows import Rows
from ._solver.solve import solve

if TYPE_CHECKING:
    from ._library.library import Library, LibraryEntry
    from ._widgets.table.widget import Solitaire
    from ._widgets.tree.widget import TreeExplorer

answer_to_old_names("_engine", "_game")

__version__ = "0.1.0"
__all__ = [
    "VARIANTS",
    "AmbiguousMoveError",
    "Analysis",
    "Card",
    "FormatError",
    "Game",
    "GameNode",
    "Hint",
    "IllegalMoveError",
    "LastWinnable",
    "Library",
    "LibraryEntry",
    "Move",
    "Moves",
    "Option",
    "Pile",
    "Position",
    "Puzzle",
    "Result",
    "Review",
    "Rows",
    "Rules",
    "RulesError",
    "SeenCard",
    "Setback",
    "Solitaire",
    "SolitaireError",
    "Svg",
    "TreeExplorer",
    "UnknownVariantError",
    "UnparsableMoveError",
    "View",
    "analyse",
    "daily_puzzles",
    "difficulty",
    "solve",
    "win_chance",
]

# These load on first use, so that scripts and worker processes don't pay for anywidget or SQLite.
_LAZY = {
    "Library": "._library.library",
    "LibraryEntry": "._library.library",
    "Solitaire": "._widgets.table.widget",
    "TreeExplorer": "._widgets.tree.widget",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
