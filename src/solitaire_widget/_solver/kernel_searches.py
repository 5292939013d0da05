"""The kernel's searches as Python objects that own their memory and advance in slices."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import memory_layout as layout
from .encoding import Encoded
from .loading import Kernel

_MOVE_MASK = (1 << layout.MOVE_BITS) - 1
_KEYS_PER_CALL = 1 << 20


class Budget:
    """The positions generated so far, shared by all the searches of one call."""

    def __init__(self, limit: int | None) -> None:
        self.spent = 0
        self.limit = 2**62 if limit is None else limit
        self.is_spent = False

    @property
    def slice(self) -> int:
        """Short at first, so that easy deals end early; never more than about 10 ms."""
        return min(500 + self.spent // 8, 20_000)


class _Search:
    task: int
    rows: NDArray[np.uint8]
    links: NDArray[np.int64]
    seen: NDArray[np.uint64]

    def __init__(self, kernel: Kernel, encoded: Encoded) -> None:
        self.status = layout.PAUSED
        self._kernel = kernel
        self._encoded = encoded
        self._progress: NDArray[Any] = np.zeros(1, layout.PROGRESS)
        self._now = self._progress[0]
        self._scores = np.empty(0)
        self._children = np.empty(encoded.most_moves, layout.CHILD)

    def _call(self, task: int, rows: Any, links: Any, seen: Any, children: Any) -> int:
        rules, progress = self._encoded.rules, self._progress
        return self._kernel(task, rules, progress, rows, links, self._scores, seen, children)

    def advance(self, budget: Budget) -> None:
        self._now["nodes"] = budget.spent
        self._now["pause_at"] = budget.spent + budget.slice
        self._now["stop_at"] = budget.limit
        self.status = self._call(self.task, self.rows, self.links, self.seen, self._children)
        budget.spent = int(self._now["nodes"])
        budget.is_spent = self.status == layout.OUT_OF_NODES

    def run(self, budget: Budget) -> Iterator[None]:
        """Yield between slices until the search has ended."""
        while True:
            self.advance(budget)
            if self.status != layout.PAUSED:
                return
            yield

    def finish(self, budget: Budget) -> None:
        for _ in self.run(budget):
            pass

    def _moves(self) -> Any:
        raise NotImplementedError

    def log(self) -> list[list[int]]:
        """Each card move of the line found: card, source, target, drawn, pass, forced."""
        moves = self._moves()
        children = np.zeros(len(moves), layout.CHILD)
        children["move"] = moves
        log = np.zeros(1 + layout.LOG_FIELDS * (3 * len(moves) + 256), np.int64)
        self._call(layout.TRACE, self._encoded.state[None].copy(), log, self.seen, children)
        rows: list[list[int]] = log[1:].reshape(-1, layout.LOG_FIELDS)[: log[0]].tolist()
        return rows


class Beam(_Search):
    task = layout.BEAM
    _MOST_LAYERS = 700
    _KEYS_PER_PLACE = 64

    def __init__(self, kernel: Kernel, encoded: Encoded, width: int, patience: int) -> None:
        super().__init__(kernel, encoded)
        self.rows = np.empty((2 * width + 1, len(encoded.state)), np.uint8)
        self.rows[width] = encoded.state
        self.links = np.empty(self._MOST_LAYERS * width, np.int64)
        self.links[0] = layout.OPENING_MOVE
        self.seen = np.zeros(1 << (self._KEYS_PER_PLACE * width).bit_length(), np.uint64)
        self._scores = np.empty(width)
        self._now["next_layer"] = 1
        self._now["best"], self._now["best_link"] = np.inf, layout.OPENING_MOVE
        self._now["patience"] = patience

    @classmethod
    def widest(cls, encoded: Encoded, memory: int) -> int:
        per_place = 2 * len(encoded.state) + 8 * (cls._MOST_LAYERS + 2 * cls._KEYS_PER_PLACE + 1)
        return memory // per_place

    @property
    def best_score(self) -> float:
        return float(self._now["best"])

    @property
    def was_wide_enough(self) -> bool:
        return self.status == layout.EXHAUSTED and not self._now["discarded"]

    def _moves(self) -> list[int]:
        """To the win or, failing that, to the best position met."""
        won = self.status == layout.WON
        links = [int(self.links[self._now["at"]] if won else self._now["best_link"])]
        while links[-1] != layout.OPENING_MOVE:
            links.append(int(self.links[links[-1] >> layout.MOVE_BITS]))
        return [link & _MOVE_MASK for link in reversed(links)]


class Remembering(_Search):
    """A depth-first search, with a table of keys that grows within `memory`."""

    def __init__(self, kernel: Kernel, encoded: Encoded, memory: int) -> None:
        super().__init__(kernel, encoded)
        self._now["pending"] = 1
        # Each table is four times the last, and the two exist together for a moment.
        self._table_sizes = [memory * 4 // 5 // 8]
        while self._table_sizes[-1] > 1 << 15:
            self._table_sizes.append(self._table_sizes[-1] // 4)
        self.seen = np.zeros(self._table_sizes.pop(), np.uint64)

    def run(self, budget: Budget) -> Iterator[None]:
        yield from super().run(budget)
        while self.status == layout.TABLE_FULL and self._table_sizes:
            keys, self.seen = self.seen.view(np.int64), np.zeros(self._table_sizes.pop(), np.uint64)
            for start in range(0, len(keys), _KEYS_PER_CALL):
                some = keys[start : start + _KEYS_PER_CALL]
                self._call(layout.REMEMBER, self.rows, some, self.seen, self._children)
                yield
            del keys, some
            yield from super().run(budget)


class Exhaustive(Remembering):
    task = layout.EXHAUSTIVE
    _LINKS_PER_DEPTH = 17  # the move made and, on average, room for 16 that wait

    def __init__(self, kernel: Kernel, encoded: Encoded, memory: int) -> None:
        """A fifth of the memory is the path and stack; the rest is the table while it grows."""
        super().__init__(kernel, encoded.switched(stops_at_safe=True), memory * 4 // 5)
        depth = memory // 5 // (len(encoded.state) + 8 * self._LINKS_PER_DEPTH)
        self.rows = np.empty((depth, len(encoded.state)), np.uint8)
        self.rows[0] = encoded.state
        self.links = np.empty(self._LINKS_PER_DEPTH * depth, np.int64)
        self.links[depth] = layout.OPENING_MOVE

    def _moves(self) -> NDArray[np.int64]:
        return self.links[: self._now["depth"] + 1]
