"""As `plain_entry`, with two more searches, which games with cells need not wait for."""

from collections.abc import Callable

from ..memory_layout import BEST_FIRST, LOOSENING, REMEMBER, ROW_BEAM, TRACE
from .best_first import advance_best_first
from .caching import entry_point
from .compiling import SOURCE_DIGEST, Array, row
from .exhaustive import remember_all
from .loosening import advance_loosening
from .plain_moves import play_plainly
from .row_beam import advance_row_beam


def _for_source(digest: int) -> Callable[..., int]:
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
        if task == ROW_BEAM:
            return advance_row_beam(rules[0], progress[0], rows, links, scores, seen, out)
        if task == BEST_FIRST:
            return advance_best_first(rules[0], progress[0], rows, links, scores, seen, out)
        if task == LOOSENING:
            return advance_loosening(rules[0], progress[0], links, seen)
        if task == REMEMBER:
            remember_all(seen, links)
        elif task == TRACE:
            for i in range(len(out)):
                play_plainly(rules[0], row(rows, 0), out[i].move, links)
        return digest

    return run


run = entry_point(_for_source(int.from_bytes(SOURCE_DIGEST)))
