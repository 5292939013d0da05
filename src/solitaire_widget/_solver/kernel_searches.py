"""The kernel's searches as Python objects that own their memory and advance in slices."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._engine.moves import CELL, HOME, WASTE
from . import memory_layout as layout
from .encoding import Encoded
from .loading import load_entry
from .winning_lines import Play

_MOVE_MASK = (1 << layout.MOVE_BITS) - 1
_KEYS_PER_CALL = 1 << 20
_LONGEST_SLICE = 20_000
_PLACES = {layout.IN_TALON: WASTE, layout.AT_HOME: HOME, layout.IN_CELL: CELL}


class Budget:
    """The positions generated so far, shared by all the searches of one call."""

    def __init__(self, limit: int | None = None) -> None:
        self.spent = 0
        self.limit = 2**62 if limit is None else limit
        self.is_spent = False

    @property
    def slice(self) -> int:
        """Short at first, so that easy deals end early; never more than about 10 ms."""
        return min(500 + self.spent // 8, _LONGEST_SLICE)


class Search:
    task: int
    rows: NDArray[np.uint8]
    links: NDArray[np.int64]
    seen: NDArray[np.uint64]

    def __init__(self, encoded: Encoded) -> None:
        self.status = layout.PAUSED
        self._kernel = load_entry(encoded.solver.entry)
        self._encoded = encoded
        self._progress: NDArray[Any] = np.zeros(1, layout.PROGRESS)
        self._now = self._progress[0]
        self._scores = np.empty(0)
        self._children = np.empty(encoded.most_moves, layout.CHILD)

    def _call(self, task: int, rows: Any, links: Any, seen: Any, children: Any) -> int:
        rules, progress = self._encoded.rules, self._progress
        return self._kernel(task, rules, progress, rows, links, self._scores, seen, children)

    def _slice(self, budget: Budget) -> int:
        return budget.slice

    def _start_slice(self, budget: Budget, nodes: int) -> None:
        self._now["nodes"] = budget.spent
        self._now["pause_at"] = budget.spent + nodes
        self._now["stop_at"] = budget.limit

    def run(self, budget: Budget) -> Iterator[None]:
        """Yield between slices until the search has ended."""
        while True:
            self._start_slice(budget, self._slice(budget))
            self.status = self._call(self.task, self.rows, self.links, self.seen, self._children)
            budget.spent = int(self._now["nodes"])
            budget.is_spent = self.status == layout.OUT_OF_NODES
            if self.status != layout.PAUSED:
                return
            yield

    def finish(self, budget: Budget) -> None:
        for _ in self.run(budget):
            pass

    @property
    def has_won(self) -> bool:
        return self.status == layout.WON

    @property
    def was_wide_enough(self) -> bool:
        """Whether it ended with nothing left out, so that a wider one would do no better."""
        return self.status == layout.EXHAUSTED and not self._now["discarded"]

    @property
    def best_score(self) -> float:
        return float(self._now["best"])

    def _moves(self) -> Any:
        raise NotImplementedError

    def _path_to(self, link: int) -> list[int]:
        links = [link]
        while links[-1] != layout.OPENING_MOVE:
            links.append(self.links.item(links[-1] >> layout.MOVE_BITS))
        return [link & _MOVE_MASK for link in reversed(links)]

    def log(self) -> list[Play]:
        """Each card move of the line found, forced ones too."""
        moves = self._moves()
        children = np.zeros(len(moves), layout.CHILD)
        children["move"] = moves
        log = np.zeros(1 + layout.LOG_FIELDS * (3 * len(moves) + 256), np.int64)
        self._call(layout.TRACE, self._encoded.state[None].copy(), log, self.seen, children)
        rows = log[1:].reshape(-1, layout.LOG_FIELDS)[: log[0]].tolist()
        return [
            Play(code, _PLACES.get(source, source), _PLACES.get(to, to), drawn, n + 1, bool(forced))
            for code, source, to, drawn, n, forced in rows
        ]


class Beam(Search):
    task = layout.BEAM
    _MOST_LAYERS = 700
    _KEYS_PER_PLACE = 64

    def __init__(self, encoded: Encoded, width: int, patience: int) -> None:
        super().__init__(encoded)
        self.rows = np.empty((2 * width + 1, len(encoded.state)), np.uint8)
        self.rows[width] = encoded.state
        self.links = np.empty(self._MOST_LAYERS * width, np.int64)
        self.links[0] = layout.OPENING_MOVE
        self.seen = np.zeros(1 << (self._KEYS_PER_PLACE * width).bit_length(), np.uint64)
        self._scores = np.empty(width)
        self._now["next_layer"] = 1
        self._now["best"], self._now["best_link"] = np.inf, layout.OPENING_MOVE
        self._now["patience"], self._now["least"] = patience, np.inf

    @classmethod
    def widest(cls, encoded: Encoded, memory: int) -> int:
        per_place = 2 * len(encoded.state) + 8 * (cls._MOST_LAYERS + 2 * cls._KEYS_PER_PLACE + 1)
        return memory // per_place

    def _moves(self) -> list[int]:
        """To the win or, failing that, to the best position met."""
        last = self.links[self._now["at"]] if self.has_won else self._now["best_link"]
        return self._path_to(int(last))


class BestFirst(Search):
    """The plain kernel's search. It ends when it has expanded `size` positions."""

    task = layout.BEST_FIRST
    _NODES_PER_ROW = 12

    def __init__(self, encoded: Encoded, weights: NDArray[np.float64], size: int) -> None:
        super().__init__(encoded)
        self.rows = np.empty((size + 1, len(encoded.state)), np.uint8)
        self.rows[0] = encoded.state
        self.links = np.empty(layout.FIRST_NODE + 2 * self._NODES_PER_ROW * size, np.int64)
        self.links[: layout.FIRST_NODE + 2] = 0
        self.links[:2] = -1, layout.FIRST_NODE
        self.links[layout.FIRST_NODE] = layout.OPENING_MOVE
        self.seen = np.zeros(2 * size, np.uint64)
        self._scores = np.empty(len(weights) + len(encoded.state))
        self._scores[: len(weights)] = weights
        self._now["layer"], self._now["pending"] = 1, layout.FIRST_NODE + 2
        self._now["best"], self._now["at"] = np.inf, layout.FIRST_NODE

    @classmethod
    def largest(cls, encoded: Encoded, memory: int) -> int:
        return memory // (len(encoded.state) + 16 * (1 + cls._NODES_PER_ROW))

    def _slice(self, budget: Budget) -> int:
        return _LONGEST_SLICE

    def _moves(self) -> list[int]:
        """To the win or, failing that, to the best position met."""
        return self._path_to(int(self.links[self._now["at"]]))


class DepthFirst(Search):
    """A search with a table of keys that grows within `memory`."""

    def __init__(self, encoded: Encoded, memory: int) -> None:
        super().__init__(encoded)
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


class Exhaustive(DepthFirst):
    task = layout.EXHAUSTIVE
    _LINKS_PER_DEPTH = 17  # the move made and, on average, room for 16 that wait

    def __init__(self, encoded: Encoded, memory: int) -> None:
        """A fifth of the memory is the path and stack; the rest is the table while it grows."""
        super().__init__(encoded.switched(stops_at_safe=True), memory * 4 // 5)
        depth = memory // 5 // (len(encoded.state) + 8 * self._LINKS_PER_DEPTH)
        self.rows = np.empty((depth, len(encoded.state)), np.uint8)
        self.rows[0] = encoded.state
        self.links = np.empty(self._LINKS_PER_DEPTH * depth, np.int64)
        self.links[depth] = layout.OPENING_MOVE

    def _moves(self) -> NDArray[np.int64]:
        return self.links[: self._now["depth"] + 1]
