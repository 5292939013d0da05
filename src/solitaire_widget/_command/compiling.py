"""``solitaire-widget compile``: do now all that a first use would wait for."""

import compileall
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from .._engine.errors import SolitaireError
from .._solver.loading import check_numba, load_entry
from .._solver.support import PLAIN, PRUNED, ROWS

_PACKAGE = Path(__file__).parent.parent
_GAMES = [
    (PRUNED, "Quizzie, Klondike and their like"),
    (PLAIN, "games with cells"),
    (ROWS, "Spider, Yukon and their like"),
]


def _environments() -> object:
    from ..gym._kernel import advance
    from ..gym._vector_entry import make_vector_env

    make_vector_env().reset()
    return advance


def compile_everything() -> None:
    check_numba()
    from .._solver.kernel.caching import folder_of

    # Some installers leave Python's own compiling to the first user, who may not be able to save.
    compileall.compile_dir(_PACKAGE, quiet=2)
    import_module(".._widgets.tree.widget", __package__)
    parts: dict[str, Callable[[], object]] = {
        f"The solver for {games}": partial(load_entry, solver.entry, None)
        for solver, games in _GAMES
    }
    if find_spec("gymnasium"):
        parts["The Gymnasium environments"] = _environments
    folders = set()
    for number, (name, compiled) in enumerate(parts.items(), 1):
        print(f"[{number}/{len(parts)}] {name} ... ", end="", flush=True)
        started, folder = time.monotonic(), folder_of(compiled())
        print(f"{time.monotonic() - started:.1f} s")
        if folder is None:
            raise SolitaireError(
                "the compiled code could not be saved: the disk is full, or no folder can be "
                "written to. NUMBA_CACHE_DIR can name one."
            )
        folders.add(Path(folder))
    if outside := sorted(str(one) for one in folders if not one.is_relative_to(_PACKAGE)):
        print(f"Saved in {', '.join(outside)}.")
        print("That is outside the installation, so other users don't get it by themselves.")
    else:
        print(f"Saved in {_PACKAGE}, for all its users with this kind of processor.")
