"""Which library a table uses, and what it finds there to go on with."""

import sys
from typing import NamedTuple

from ..._engine.errors import SolitaireError, quoted
from ..._engine.variants import VARIANTS
from ..._game.game import Game
from ..._library.library import Library, is_switched_off, users_library
from ..._solver.loading import has_numba

SOLVER_OPTIONS = ("show_verdict", "winnable_only")


class LeftOff(NamedTuple):
    game: Game | None
    variant: str | None
    options: dict[str, bool]
    error: str | None = None


def library_for(given: Library | bool) -> Library | None:
    if isinstance(given, Library):
        return given
    if not isinstance(given, bool):
        raise SolitaireError(f"library must be True, False or a Library(path), not {quoted(given)}")
    has_a_disk = sys.platform != "emscripten"
    return users_library() if given and has_a_disk and not is_switched_off() else None


def left_off(library: Library | None) -> LeftOff:
    """A library that can't be read is no reason not to play."""
    if library is None:
        return LeftOff(None, None, {})
    try:
        with library._reading() as store:
            unfinished, last = store.last(unfinished=True), store.last(unfinished=False)
            options = store.options()
        game = library._open(unfinished.key) if unfinished else None
    except SolitaireError as error:
        return LeftOff(None, None, {}, str(error))
    usable = {name: on for name, on in options.items() if name not in SOLVER_OPTIONS or has_numba()}
    return LeftOff(game, last.variant if last and last.variant in VARIANTS else None, usable)
