"""As `plain_entry`, with the row beam as well. Games with cells need not wait for it."""

from collections.abc import Callable

from ..memory_layout import BEST_FIRST, ROW_BEAM, TRACE
from .best_first import advance_best_first
from .caching import entry_point
from .compiling import SOURCE_DIGEST, Array, row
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
        if task == TRACE:
            for i in range(len(out)):
                play_plainly(rules[0], row(rows, 0), out[i].move, links)
        return digest

    return run


run = entry_point(_for_source(int.from_bytes(SOURCE_DIGEST)))
