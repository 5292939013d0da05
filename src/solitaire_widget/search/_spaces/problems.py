"""One player and a goal: aima-python's `Problem`, of its third or fourth edition."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node, check_score
from .space import (
    Action,
    Estimator,
    Space,
    checked_cost,
    checked_result,
    initial_of,
    listed,
    method,
)

_OF_A_NODE = {"state", "parent", "action", "path_cost", "depth"}


class AimaNode:
    """A node as aima-python's heuristics read it. It passes their ``isinstance(node, Node)``."""

    def __init__(self, node: Node, kind: type) -> None:
        self._node, self._kind = node, kind
        self.state, self.path_cost, self.depth = node.state, node.g, node.depth
        self.action = node.action[0] if node.action else None

    @property
    def parent(self) -> "AimaNode | None":
        return AimaNode(above, self._kind) if (above := self._node.parent) else None

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return self._kind


class OnePlayer(Space):
    def __init__(self, problem: Any) -> None:
        self.problem, self.start = problem, initial_of(problem, "problem")
        self._actions = method(problem, "problem", "actions")
        self._result = method(problem, "problem", "result")
        self._is_goal = method(problem, "problem", "goal_test", "is_goal")

    def actions(self, state: Any) -> list[Action]:
        return [] if self.is_goal(state) else listed(self._actions(state))

    def follow(self, node: Node, action: Action) -> Node:
        state, problem = node.state, self.problem
        after = checked_result(state, self._result(state, action[0]))
        if hasattr(problem, "action_cost"):
            g = node.g + checked_cost("action_cost", problem.action_cost(state, action[0], after))
        elif hasattr(problem, "path_cost"):
            g = check_score("path_cost", problem.path_cost(node.g, state, action[0], after))
            checked_cost("path_cost", g - node.g)
        else:
            g = node.g + 1
        return Node(after, node, action, g, node.depth + 1)

    def is_goal(self, state: Any) -> bool:
        return bool(self._is_goal(state))

    def plies(self, node: Node) -> float:
        return node.depth

    def estimate(self, node: Node) -> float:
        h = getattr(self.problem, "h", None)
        return _estimate(h, self._kind_for_h, node) if callable(h) else 0

    def estimator(self, heuristic: Callable[[Any], float]) -> Estimator:
        return partial(_estimate, heuristic, self._kind_of_node(heuristic))

    @cached_property
    def _kind_for_h(self) -> type | None:
        return self._kind_of_node(self.problem.h)

    def _kind_of_node(self, heuristic: Callable[[Any], float]) -> type | None:
        """aima-python gives its heuristics a node. Any other takes a state, and has None."""
        function, name = inspect.unwrap(heuristic), ""
        with suppress(ValueError):  # a built-in may have no signature
            name = next(iter(inspect.signature(heuristic).parameters), "")
        if heuristic == getattr(self.problem, "h", None):
            takes_a_node = name not in ("state", "s", "position", "board")
        else:
            is_its_method = getattr(heuristic, "__self__", None) is self.problem
            reads = getattr(getattr(function, "__code__", None), "co_names", ())
            takes_a_node = name in ("node", "n") and not _OF_A_NODE.isdisjoint(reads)
            takes_a_node |= name == "node" and is_its_method
        if not takes_a_node:
            return None
        theirs = getattr(function, "__globals__", {}).get("Node")
        return theirs if isinstance(theirs, type) else AimaNode


def _estimate(heuristic: Callable[[Any], float], kind: type | None, node: Node) -> float:
    return heuristic(AimaNode(node, kind) if kind else node.state)


class _Graph:
    def __init__(
        self,
        edges: dict[Any, dict[Any, float]],
        start: Any,
        goals: set[Any],
        h: Mapping[Any, float],
    ) -> None:
        self.initial, self._edges, self._goals, self._h = start, edges, goals, h

    def actions(self, state: Any) -> list[Any]:
        return list(self._edges[state])

    def result(self, state: Any, action: Any) -> Any:
        return action

    def goal_test(self, state: Any) -> bool:
        return state in self._goals

    is_goal = goal_test

    def action_cost(self, s: Any, a: Any, s1: Any) -> float:
        return self._edges[s][a]

    def path_cost(self, c: float, state1: Any, action: Any, state2: Any) -> float:
        return c + self._edges[state1][action]

    def h(self, node: Any) -> float:
        return self._h.get(getattr(node, "state", node), 0)

    def __repr__(self) -> str:
        goals = " or ".join(sorted(map(repr, self._goals)))
        return f"<graph of {len(self._edges)} states, from {self.initial!r} to {goals}>"


def graph_problem(
    edges: Mapping[Any, Mapping[Any, float] | Iterable[Any]],
    start: Hashable,
    goal: Any,
    h: Mapping[Any, float] | None = None,
) -> Any:
    """A route to find in a directed graph, as a problem for any search.

    Parameters
    ----------
    edges
        For each state, its neighbours with their costs, as in ``{"S": {"A": 1, "B": 4}}``; or
        just a list of them, if every edge costs 1. An action is the neighbour to go to.
    start, goal
        States of the graph. `goal` may be a list or a set of them.
    h
        An estimate of the cost to a goal, for every other state.
    """
    if not isinstance(edges, Mapping):
        raise SolitaireError(f"edges must be a dictionary of neighbours, not {quoted(edges)}")
    graph: dict[Any, dict[Any, float]] = {}
    for state, out in edges.items():
        if isinstance(out, str) or not isinstance(out, Iterable):
            raise SolitaireError(f"the neighbours of {state!r} must be a dictionary or a list")
        costs = out if isinstance(out, Mapping) else dict.fromkeys(out, 1)
        graph[state] = {
            to: checked_cost(f"the edge {state!r} to {to!r}", costs[to]) for to in costs
        }
    graph |= {to: {} for out in graph.values() for to in out if to not in graph}
    goals = set(goal) if isinstance(goal, list | set | frozenset) else {goal}
    if not isinstance(h, Mapping | None):
        raise SolitaireError(f"h must be a dictionary of estimates, not {quoted(h)}")
    for state in [start, *goals, *(h or ())]:
        if state not in graph:
            raise SolitaireError(f"{quoted(state)} is not a state of the graph")
    for state in () if h is None else graph.keys() - goals - h.keys():
        raise SolitaireError(f"h has no estimate for {quoted(state)}")
    return _Graph(graph, start, goals, dict(h or {}))
