"""Students' files. They are run by path, so one named like a standard module hides nothing."""

import runpy
from functools import cached_property
from pathlib import Path
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.position import View


def python_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise SolitaireError(f"there is no folder {folder}")
    paths = (path for path in folder.iterdir() if path.suffix.lower() == ".py")
    if not (found := sorted(path for path in paths if path.is_file() and path.name[0] != ".")):
        raise SolitaireError(f"{folder} has no .py files")
    return found


def load(path: Path) -> dict[str, Any]:
    if path.suffix.lower() != ".py":
        raise SolitaireError(f"{path.name} is not a .py file")
    return runpy.run_path(str(path), run_name="submission")


class FileBot:
    """The function ``bot`` of a file, which is not run until it is needed."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    @cached_property
    def function(self) -> Any:
        if not callable(bot := load(self._path).get("bot")):
            raise SolitaireError(f"{self._path.name} defines no function called bot")
        return bot

    def __call__(self, view: View) -> Any:
        return self.function(view)
