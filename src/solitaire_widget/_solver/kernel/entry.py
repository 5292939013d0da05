"""The one compiled function that Python calls in the pruned kernel."""

from collections.abc import Callable

from ..memory_layout import BEAM, EXHAUSTIVE, FREEING, PLAY_BLIND, REMEMBER, TRACE
from .beam import advance_beam
from .blind_game import play_blind
from .caching import entry_point
from .compiling import SOURCE_DIGEST, Array, row
from .exhaustive import advance_exhaustive, remember_all
from .freeing import advance_freeing
from .play import play


def _for_source(digest: int) -> Callable[..., int]:
    # Numba's cache watches only this file, but it is also keyed on what a closure holds.
    def run(
        task: int,
        rules: Array,
        progress: Array,
        rows: Array,
        links: Array,
        scores: Array,
        seen: Array,
        out: Array,
    ) -> int:
        if task == BEAM:
            return advance_beam(rules[0], progress[0], rows, links, scores, seen, out)
        if task == EXHAUSTIVE:
            return advance_exhaustive(rules[0], progress[0], rows, links, seen, out)
        if task == FREEING:
            return advance_freeing(rules[0], progress[0], links, seen)
        if task == PLAY_BLIND:
            return play_blind(rules[0], progress[0], rows, links, scores, seen, out)
        if task == REMEMBER:  # the keys in `links`
            remember_all(seen, links)
        elif task == TRACE:  # the moves in `out`, logged to `links`
            for i in range(len(out)):
                play(rules[0], row(rows, 0), out[i].move, links)
        return digest

    return run


run = entry_point(_for_source(int.from_bytes(SOURCE_DIGEST)))
