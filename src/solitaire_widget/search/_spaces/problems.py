"""One player and a goal: aima-python's `Problem`, of its third or fourth edition."""

import inspect
from collections.abc import Hashable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node, check_score
from .space import Action, Space, checked_cost, checked_result, initial_of, listed, method


class OnePlayer(Space):
    def __init__(self, problem: Any) -> None:
        self.problem, self.start = problem, initial_of(problem, "problem")
        self._actions = method(problem, "problem", "actions")
        self._result = method(problem, "problem", "result")
        self._is_goal = method(problem, "problem", "goal_test", "is_goal")
        h = getattr(problem, "h", None)
        names = [*inspect.signature(h).parameters] if callable(h) else []
        # aima-python gives h a node.
        self._h_takes_a_state = names[:1] in (["state"], ["s"], ["position"])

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

    def estimate(self, state: Any) -> float:
        if not callable(h := getattr(self.problem, "h", None)):
            return 0
        return h(state if self._h_takes_a_state else SimpleNamespace(state=state))  # type: ignore[no-any-return]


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
