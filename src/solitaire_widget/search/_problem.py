"""The door for a student's own search."""

from collections.abc import Hashable
from typing import Any

from .._engine.board import after_legal
from .._engine.errors import SolitaireError
from .._engine.moves import Move, Moves
from .._engine.position import Position, View, check_position
from .._migrations.fields import restored
from ._node import NEVER, Node
from ._result import SearchResult
from ._spaces import Cards, space_of
from ._spaces.space import frozen
from ._tree import Tree


class Problem:
    """A game as an aima-python problem, which counts and traces what a search does with it.

    It is made from a `Position`, or from any other problem.

    A call to `actions` is an expansion, and a call to `result` generates a node. For the peak
    frontier it counts each node made and not yet expanded, leaving out duplicates
    unless ``detect_duplicates`` is false. `result` raises a `SolitaireError` when the budget is
    spent; `run` turns that into an unknown verdict.

    Attributes
    ----------
    initial
        The position to start from.
    """

    def __init__(
        self,
        position: Any,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        detect_duplicates: bool = True,
        skip_draws: bool = False,
    ) -> None:
        self._source = check_position(position) if isinstance(position, View) else position
        space = space_of(self._source, skip_draws)
        self.initial = space.start
        self._tree = Tree(space, nodes=nodes, seconds=seconds, detect_duplicates=detect_duplicates)
        self._options: dict[str, Any] = {
            "nodes": nodes,
            "seconds": seconds,
            "detect_duplicates": detect_duplicates,
            "skip_draws": skip_draws,
        }
        self._tree.enter_frontier(self._tree.root)
        # A result is usually a new object, so its identity tells which path it was reached by.
        self._by_identity = {id(self.initial): self._tree.root}
        self._untried: dict[Hashable, set[Hashable]] = {}
        self._uses_result = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        restored(self, state)
        self._by_identity = {id(node.state): node for node in self._tree.nodes}

    def __getattr__(self, name: str) -> Any:
        """Another problem's own attributes, such as ``goal``."""
        if name.startswith("_") or isinstance(self._tree.space, Cards):
            raise AttributeError(f"'Problem' object has no attribute {name!r}")
        return getattr(self._source, name)

    def actions(self, state: Any) -> Any:
        """The legal moves. With ``skip_draws``, one that needs draws first is a tuple of moves."""
        tree = self._tree
        self._visit(self._node(state))
        tree.expanded += 1
        actions = tree.space.actions(state)
        if not self._untried.setdefault(tree.space.key(state), set(map(frozen, actions))):
            tree.close(state)
        offered: list[Any] = [action if action[1:] else action[0] for action in actions]
        return Moves(offered) if tree.space.is_solitaire else offered

    def result(self, state: Any, action: Any) -> Any:
        """The state after an action."""
        self._uses_result = True
        return self._follow(self._node(state), action)

    def goal_test(self, state: Any) -> bool:
        """Whether the game is won."""
        tree, node = self._tree, self._known(state)
        is_goal = tree.space.is_goal(state)
        if node and is_goal:
            tree.record_win(self._visit(node))
        elif node and node.parent and not self._uses_result and tree.space.is_finished(node):
            tree.close(state)  # a search that lists moves by itself never asks for these
        return is_goal

    def is_goal(self, state: Any) -> bool:
        """The newer name of `goal_test`."""
        return self.goal_test(state)

    def action_cost(self, s: Any, a: Any, s1: Any) -> float:
        """In solitaire, every move costs one."""
        return self.path_cost(0, s, a, s1)

    def path_cost(self, c: float, state1: Any, action: Any, state2: Any) -> float:
        """The cost so far, ``c``, and the `action_cost`."""
        if isinstance(self._tree.space, Cards):
            return c + (len(action) if isinstance(action, tuple) else 1)
        return self._tree.space.follow(Node(state1, g=c), (action,)).g  # type: ignore[no-any-return]

    def h(self, node: Any) -> float:
        """The problem's heuristic, or `moves_needed`, for a state or a node that has one."""
        tree, state = self._tree, getattr(node, "state", node)
        return tree.space.estimate(self._by_identity.get(id(state)) or tree.latest_with(state))

    def value(self, state: Any) -> float:
        """For hill climbing, where higher is better: minus `h`."""
        return -self.h(state)

    def report(self) -> SearchResult:
        """The counts and trace so far, with the cheapest path that passed `goal_test`."""
        return self._tree.result(trace=True)

    def _applied(self, state: Position, move: Move) -> Position:
        """Stands in for `Position.apply`, for a search that calls it in place of `result`."""
        node = self._by_identity.get(id(state))
        if node is None or self._uses_result:
            return after_legal(state, move)
        if node.children is None:
            self.actions(state)
        return self._follow(node, move)  # type: ignore[no-any-return]

    def _follow(self, parent: Node, given: Any) -> Any:
        tree, space = self._tree, self._tree.space
        child = tree.adopt(space.follow(parent, space.checked(parent.state, given)))
        # Names and small numbers are one object however they are reached.
        twin = self._by_identity.get(id(child.state))
        if twin is None or child.g < twin.g:
            self._by_identity[id(child.state)] = child
        if not (child.same_as and tree.detect_duplicates):
            tree.enter_frontier(child)
        if untried := self._untried.get(space.key(parent.state)):
            untried.discard(frozen(child.action))
            if not untried:
                tree.close(parent.state)
        return child.state

    def _known(self, state: Any) -> Node | None:
        if isinstance(self._tree.space, Cards):
            check_position(state)
        return self._by_identity.get(id(state)) or self._tree.first_with(state)

    def _node(self, state: Any) -> Node:
        if (node := self._known(state)) is None:
            raise SolitaireError("that state came from neither problem.initial nor problem.result")
        return node

    def _visit(self, node: Node) -> Node:
        tree = self._tree
        tree.clock = len(tree.steps)
        tree.record_step(node)
        if node._queued != NEVER and node._left == NEVER:
            tree.leave_frontier(node)
        if node.children is None:
            node.children = []
        return node
