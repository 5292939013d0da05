"""As `entry`, for the plain kernel. Apart, neither kind of game waits for the other to compile."""

from collections.abc import Callable

from ..memory_layout import BEST_FIRST, TRACE
from .best_first import advance_best_first
from .caching import entry_point
from .compiling import SOURCE_DIGEST, Array, row
from .plain_moves import play_plainly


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
        if task == BEST_FIRST:
            return advance_best_first(rules[0], progress[0], rows, links, scores, seen, out)
        if task == TRACE:
            for i in range(len(out)):
                play_plainly(rules[0], row(rows, 0), out[i].move, links)
        return digest

    return run


run = entry_point(_for_source(int.from_bytes(SOURCE_DIGEST)))
