"""Sees into a student's search, by the calls that Python reports to a profiler."""

import heapq
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from numbers import Real
from types import FrameType
from typing import Any

from .._engine.callers import is_ours
from ._heuristics import cards_left, disorder, moves_needed
from ._node import NEVER, Node
from ._tree import Tree

_WATCHED_NODES = 5_000  # as many as the explorer draws
_HEURISTICS = cards_left.__code__, disorder.__code__, moves_needed.__code__


@contextmanager
def profiling(listen: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Report the events of code outside this package, unless a real profiler is running."""

    def report(frame: FrameType, event: str, argument: Any) -> None:
        if not is_ours(frame) or frame.f_code in _HEURISTICS:
            listen(frame, event, argument)

    if sys.getprofile():
        yield
        return
    sys.setprofile(report)
    try:
        yield
    finally:
        sys.setprofile(None)


def arguments_of(frame: FrameType) -> list[Any]:
    code, known = frame.f_code, frame.f_locals
    return [known.get(name) for name in code.co_varnames[: code.co_argcount]]


def _is_estimate(frame: FrameType, returned: Any) -> bool:
    caller = frame.f_back
    is_part_of_one = caller is not None and caller.f_code in _HEURISTICS
    return isinstance(returned, Real) and not isinstance(returned, bool) and not is_part_of_one


def _key(entry: Any) -> list[Any]:
    """The numbers that a heap entry starts with."""
    numbers: list[Any] = []
    for part in entry if isinstance(entry, tuple | list) else ():
        if not isinstance(part, Real):
            break
        numbers.append(part)
    return numbers


class FrontierWatcher:
    """The frontier is the list, deque or heap that unexpanded positions are popped from."""

    def __init__(self, tree: Tree, by_identity: dict[int, Node]) -> None:
        self._tree, self._by_identity = tree, by_identity
        self._popping: Any = None
        self._before: list[Any] = []
        self._frontier: Any = None
        self._is_heap = self._is_stack = False
        self._taken: dict[Node, int] = {}
        self._keys: dict[Node, list[Any]] = {}
        self._estimates: dict[Node, list[Any]] = {}

    def listen(self, frame: FrameType, event: str, argument: Any) -> None:
        if self._tree.generated > _WATCHED_NODES:
            self._look_at_rest()
            self._frontier = None  # it isn't followed to the end, so the estimate stands
            sys.setprofile(None)
        elif event == "c_call":
            self._popping = self._container(frame, argument)
            self._before = list(self._popping or ())
        elif event == "c_return" and self._before:
            self._after_pop(argument is heapq.heappop)
        elif event == "return" and _is_estimate(frame, argument):
            for given in arguments_of(frame):
                if node := self._node_in(given, levels=0):
                    self._estimates.setdefault(node, []).append(argument)

    def _container(self, frame: FrameType, function: Any) -> Any:
        if function is heapq.heappop:
            known = frame.f_locals
            places = [*known.values(), *getattr(known.get("self"), "__dict__", {}).values()]
            heaps = [p for p in places if type(p) is list and p and self._node(p[0])]
            return next((p for p in heaps if self._is_waiting(p[0]) and _key(p[0])), None)
        owner = getattr(function, "__self__", None)
        if isinstance(owner, list | deque) and function.__name__ in ("pop", "popleft", "remove"):
            return owner
        return None

    def _is_waiting(self, entry: Any) -> bool:
        node = self._node(entry)
        return node is not None and node.children is None

    def _after_pop(self, is_heap: bool) -> None:
        before, self._before = self._before, []
        left = set(map(id, self._popping))
        entry = next((entry for entry in before if id(entry) not in left), None)
        if (node := self._node(entry)) and node.children is None:
            self._frontier, self._is_heap = self._popping, is_heap
            if len(before) > 1:
                self._is_stack = entry is before[-1]
            self._taken.setdefault(node, len(self._tree.steps))
            self._keys[node] = _key(entry) if is_heap else []

    def _look_at_rest(self) -> list[Node]:
        rest = list(self._frontier or ())
        if self._is_heap:
            rest.sort(key=_key)
        elif self._is_stack:
            rest.reverse()
        waiting = {node: entry for entry in rest if (node := self._node(entry))}
        self._keys |= {
            node: _key(entry) if self._is_heap else [] for node, entry in waiting.items()
        }
        return list(waiting)

    def _node(self, entry: Any) -> Node | None:
        return self._node_in(entry, levels=2)

    def _node_in(self, entry: Any, levels: int) -> Node | None:
        if isinstance(entry, tuple | list):
            # A path is a list that ends at its position; in a tuple the position comes early.
            parts = entry[:6] if isinstance(entry, tuple) or _key(entry) else entry[-1:]
            found = (self._node_in(part, levels - 1) for part in parts if levels)
            return next(filter(None, found), None)
        return self._by_identity.get(id(getattr(entry, "state", entry)))

    def finish(self) -> None:
        """Write what was seen into the nodes. The counts stay as `Problem` made them."""
        if self._frontier is not None:
            place = {node: number for number, node in enumerate(self._look_at_rest())}
            order = {node: number for number, node in enumerate(self._taken)}
            all_have_keys = all(self._keys.values())
            for node in self._tree.nodes:
                node._queued = node._born if node in self._keys else NEVER
                node._left = self._taken.get(node, NEVER)
                if node in self._keys:
                    turn = order[node] if node in order else len(order) + place[node]
                    node.priority = (self._keys[node][0], turn) if all_have_keys else turn
        for node in self._tree.nodes:
            node.scores, node._scored = self._scores(node), node._born
        self._tree.steps[:] = [replace(s, scores=s.node.scores) for s in self._tree.steps]

    def _scores(self, node: Node) -> dict[str, Any]:
        g, estimates = node.g, self._estimates.get(node, [])
        if not self._keys.get(node):
            return {"g": g, "h": estimates[0]} if len(set(estimates)) == 1 else {}
        f = self._keys[node][0]
        for h in estimates:
            if g + h == f:
                return {"g": g, "h": h, "f": f}
        return {"g": g, "h": f} if set(estimates) == {f} else {"g": g, "f": f}
