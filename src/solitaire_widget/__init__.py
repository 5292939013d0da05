"""Solitaire that lives in a notebook: play by mouse, script from cells.

To play, end a notebook's cell with a table:

>>> from solitaire_widget import Game, Solitaire, solve
>>> table = Solitaire("quizzie", deal=7)    # VARIANTS has every game's name

The mouse and the cells share its game. A move is draw, redeal or CARD:FROM-TO.

>>> table.play("draw draw")
>>> table.legal_moves()
[7C:w-t2, draw]
>>> table.hint().moves
[7C:w-t2]

A Game needs no table, and a Position is one moment of it that never changes.

>>> game = Game("freecell", deal=1)
>>> game.play(solve(game).moves)
>>> game.status, game.position.cards_home
('won', 52)

Give any of these to help():

    Solitaire, Game, Position, View    tables, games, and what a player may know
    Rules, Puzzle, Library             your own games and puzzles; the games you have played
    solve, analyse, win_chance         verdicts, and advice that doesn't peek
    bots, gym                          write and measure players; reinforcement learning
    search, TreeExplorer, course       the textbook searches, drawn and marked
    formats                            other programs' deals

The manual comes with the package. In a terminal, `solitaire-widget manual` says where.
"""

import traceback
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
from ._version import __version__ as __version__

if TYPE_CHECKING:
    from . import bots as bots
    from . import course as course
    from . import formats as formats
    from . import gym as gym
    from . import search as search
    from ._library.library import Library, LibraryEntry
    from ._widgets.table.widget import Solitaire
    from ._widgets.tree.widget import TreeExplorer

answer_to_old_names("_engine", "_game")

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
_MODULES = "bots", "course", "formats", "search"


def __getattr__(name: str) -> Any:
    if name in (*_MODULES, "gym"):  # which is not listed, since it needs Gymnasium
        return import_module(f".{name}", __name__)
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    # After the tour, help() would print every method of every class: thousands of lines.
    callers = (frame.f_globals.get("__name__") for frame, line in traceback.walk_stack(None))
    return [] if "pydoc" in callers else [*__all__, *_MODULES, "__version__"]
