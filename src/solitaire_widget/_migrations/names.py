"""A pickle names the module of each class and function, so old homes still answer for them."""

import sys
from functools import partial
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# By old module: the names that it had, and the module that has them now. A name that has
# changed is written Old=New.
_MOVED = {
    "_engine.chance": ("Outcome=TurnUp Reveal", "._engine.reveal"),
    "_engine.svg": ("Svg", ""),
    "_game.advice": ("", ""),
    "_game.advice.analysis": ("Analysis Option analyse", ""),
    "_game.advice.chance": ("win_chance", ""),
    "_game.advice.review": ("Review Setback", ""),
    "_game.adviser": ("LastWinnable", ""),
    "_game.difficulty": ("difficulty", ""),
    "_game.game": ("Game", ""),
    "_game.hints": ("Hint", ""),
    "_game.history": ("_unpickled", "._migrations.games"),
    "_game.record": ("FirstPickle Record", "._migrations.games"),
    "_game.solutions": ("LastWinnable", ""),
    "_game.steps": ("Step", "._migrations.games"),
    "search": ("Outcome=TurnUp Reveal", "._engine.reveal"),
    "search._blind": ("breadth_first depth_first iterative_deepening", ".search"),
    "search._informed": ("a_star beam greedy_best_first", ".search"),
    "search._problem": ("run", ".search"),
    "search._puzzles": ("Puzzle", "._migrations.puzzles"),
    "search._result": ("Step _rebuilt_trace", ".search._trace"),
    "search._uncertain": ("expectimax mcts", ".search"),
}


def _found(path: str, names: str, home: str, name: str) -> Any:
    for old, _, new in (one.partition("=") for one in names.split()):
        if name == old:
            return resolve_name(f"solitaire_widget{home}:{new or old}")
    raise AttributeError(f"module {path!r} has no attribute {name!r}")


def answer_to_old_names(*folders: str) -> None:
    """Call it once the modules of these folders have been imported."""
    for old, (names, home) in _MOVED.items():
        if old.startswith(folders):
            path = f"solitaire_widget.{old}"
            module = sys.modules.setdefault(path, ModuleType(path))
            vars(module)["__getattr__"] = partial(_found, path, names, home)
