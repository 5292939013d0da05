"""The door for a student's own search."""

from typing import Any, cast

from .._engine.errors import SolitaireError
from .._engine.moves import Move, Moves
from .._engine.position import Position
from .._engine.referee import legal_move
from .._solver.solve import check_position
from ._heuristics import moves_needed
from ._node import NEVER, Node
from ._result import SearchResult
from ._tree import DEFAULT_NODES, Action, Tree, jumps


class Problem:
    """A game as an aima-python problem, which counts and traces what a search does with it.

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
        position: Position,
        *,
        nodes: int = DEFAULT_NODES,
        seconds: float | None = None,
        detect_duplicates: bool = True,
        skip_draws: bool = False,
    ) -> None:
        self.initial = check_position(position)
        self._options: dict[str, Any] = {
            "nodes": nodes,
            "seconds": seconds,
            "detect_duplicates": detect_duplicates,
            "skip_draws": skip_draws,
        }
        self._tree = Tree(position, **self._options)
        self._tree.enter_frontier(self._tree.root)
        # Each result is a new object, so its identity tells which path it was reached by.
        self._by_identity = {id(position): self._tree.root}
        self._untried: dict[Position, set[Action]] = {}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._by_identity = {id(node.state): node for node in self._tree.nodes}
        if "_options" not in state:  # an older pickle
            self._options = {}
            self._untried = {
                p: {(move,) for move in moves} for p, moves in state["_untried"].items()
            }

    def actions(self, state: Position) -> Moves:
        """The legal moves. With ``skip_draws``, one that needs draws first is a tuple of moves."""
        self._visit(state)
        self._tree.expanded += 1
        if self._tree._skip_draws:
            actions = [action for action, _ in jumps(state)]
        else:
            actions = [(move,) for move in state.legal_moves()]
        if not self._untried.setdefault(state, set(actions)):
            self._tree.close(state)
        offered: list[Any] = [action if action[1:] else action[0] for action in actions]
        return Moves(offered)

    def result(self, state: Position, action: Move | str | tuple[Move, ...]) -> Position:
        """The position after an action."""
        parent, after, moves = self._node(state), state, []
        for move in action if isinstance(action, tuple) and action else [action]:
            moves.append(legal_move(after, cast(Move, move)))
            after = after._after(moves[-1])
        child = self._by_identity[id(after)] = self._tree.add_child(parent, tuple(moves), after)
        if not (child.same_as and self._tree.detect_duplicates):
            self._tree.enter_frontier(child)
        if untried := self._untried.get(state):
            untried.discard(child.action)
            if not untried:
                self._tree.close(state)
        return after

    def goal_test(self, state: Position) -> bool:
        """Whether the game is won."""
        if self._node(state).state.is_won:
            self._tree.record_win(self._visit(state))
        return state.is_won

    def is_goal(self, state: Position) -> bool:
        """The newer name of `goal_test`."""
        return self.goal_test(state)

    def action_cost(self, s: Position, a: Move | tuple[Move, ...], s1: Position) -> int:
        """Every move costs one."""
        return len(a) if isinstance(a, tuple) else 1

    def path_cost(self, c: float, state1: Position, action: Move, state2: Position) -> float:
        """The cost so far, `c`, and the `action_cost`."""
        return c + self.action_cost(state1, action, state2)

    def h(self, node: Any) -> int:
        """`moves_needed` for a position, or for a node that has one as its ``state``."""
        return moves_needed(getattr(node, "state", node))

    def value(self, state: Position) -> int:
        """For hill climbing, where higher is better: minus `h`."""
        return -self.h(state)

    def report(self) -> SearchResult:
        """The counts and trace so far, with the shortest path that passed `goal_test`."""
        return self._tree.result(trace=True)

    def _node(self, state: Position) -> Node:
        node = self._by_identity.get(id(state)) or self._tree._first.get(check_position(state))
        if node is None:
            raise SolitaireError(
                "that position came from neither problem.initial nor problem.result"
            )
        return node

    def _visit(self, state: Position) -> Node:
        node, tree = self._node(state), self._tree
        tree.clock = len(tree.steps)
        tree.record_step(node)
        if node.queued != NEVER and node.left == NEVER:
            tree.leave_frontier(node)
        if node.children is None:
            node.children = []
        return node
