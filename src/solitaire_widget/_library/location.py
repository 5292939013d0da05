"""Where the user's own library is."""

import os
import sys
from pathlib import Path

from .._engine.errors import SolitaireError

VARIABLE = "SOLITAIRE_WIDGET_LIBRARY"
_FILE = "solitaire-widget/library.sqlite"


def is_switched_off() -> bool:
    return os.environ.get(VARIABLE, "").strip().lower() == "off"


def users_path() -> Path:
    from platformdirs import user_data_path

    if (named := os.environ.get(VARIABLE)) and not is_switched_off():
        return Path(named)
    try:
        folder = _mac_folder() if sys.platform == "darwin" else user_data_path(appauthor=False)
        return folder.expanduser() / _FILE
    except (RuntimeError, KeyError, OSError):
        raise SolitaireError(f"there is no home folder for the library: set {VARIABLE}") from None


def _mac_folder() -> Path:
    """Some versions of platformdirs follow XDG_DATA_HOME on a Mac, so a library may be there."""
    usual, moved = Path.home() / "Library/Application Support", os.environ.get("XDG_DATA_HOME")
    in_use = [folder for folder in (usual, Path(moved or usual)) if (folder / _FILE).exists()]
    return max(in_use, key=lambda folder: (folder / _FILE).stat().st_mtime, default=usual)
