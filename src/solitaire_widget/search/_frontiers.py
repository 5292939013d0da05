"""The three kinds of frontier. Each tells its tree what comes and goes, for the trace."""

import heapq
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import Any

from .._engine.errors import SolitaireError
from ._node import Node
from ._spaces.space import Estimator
from ._tree import Tree

Heuristic = Callable[[Any], float]


class Queue:
    """First in, first out. It starts with the root."""

    _order = 1

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._nodes: deque[Node] = deque()
        self._arrivals = count(step=self._order)
        self.push(tree.root)

    def __len__(self) -> int:
        return len(self._nodes)

    def push(self, node: Node) -> None:
        self._tree.enter_frontier(node)
        node.priority = next(self._arrivals)
        self._nodes.append(node)

    def pop(self) -> Node:
        node = self._take()
        self._tree.leave_frontier(node)
        return node

    def _take(self) -> Node:
        return self._nodes.popleft()


class Stack(Queue):
    """Last in, first out."""

    _order = -1

    def _take(self) -> Node:
        return self._nodes.pop()


class PriorityQueue:
    """Lowest f(g, h) first, or else h, or else g; among equals the lowest h, then the oldest."""

    def __init__(
        self, tree: Tree, heuristic: Estimator | None, f: Callable[[float, float], float] | None
    ) -> None:
        self._tree, self._heuristic, self._f = tree, heuristic, f
        self._heap: list[tuple[float, float, int, Node]] = []
        self._arrivals = count()
        self.push(tree.root)

    def __len__(self) -> int:
        return len(self._heap)

    def push(self, node: Node) -> None:
        h, f, scores = 0.0, node.g, {"g": node.g}
        if self._heuristic:
            if (h := self._heuristic(node)) is None:
                raise SolitaireError("heuristic must return a number, not None")
            f = self._f(node.g, h) if self._f else h
            scores |= {"h": h, "f": f} if self._f else {"h": h}
        self._tree.score(node, **scores)
        self._tree.enter_frontier(node)
        node.priority = key = f, h, next(self._arrivals)
        heapq.heappush(self._heap, (*key, node))

    def pop(self) -> Node:
        node = heapq.heappop(self._heap)[-1]
        self._tree.leave_frontier(node)
        return node

    def pop_best(self, width: int) -> list[Node]:
        """The best few, in order. The rest are pruned."""
        nodes = [self.pop() for _ in range(len(self))]
        for node in nodes[width:]:
            node._pruned = self._tree.clock
        return nodes[:width]
