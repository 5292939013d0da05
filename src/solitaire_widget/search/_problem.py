"""The door for a student's own search."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move, Moves, each_move
from .._engine.position import Position
from .._engine.referee import legal_move
from .._solver.solve import check_position
from ._heuristics import moves_needed
from ._node import NEVER, Node
from ._result import SearchResult
from ._tree import DEFAULT_NODES, BudgetSpent, Tree


class Problem:
    """A game as an aima-python problem, which counts and traces what a search does with it.

    A call to `actions` is an expansion, and a call to `result` generates a node. It can't see
    your frontier, so it counts each node made and not yet expanded, leaving out duplicates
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
    ) -> None:
        self.initial = check_position(position)
        self._tree = Tree(
            position, nodes=nodes, seconds=seconds, detect_duplicates=detect_duplicates
        )
        self._options = {"nodes": nodes, "seconds": seconds, "detect_duplicates": detect_duplicates}
        self._tree.enter_frontier(self._tree.root)
        # Each result is a new object, so its identity tells which path it was reached by.
        self._by_identity = {id(position): self._tree.root}
        self._untried: dict[Position, set[Move]] = {}

    def actions(self, state: Position) -> Moves:
        """The legal moves."""
        moves = self._visit(state).state.legal_moves()
        self._tree.expanded += 1
        if not self._untried.setdefault(state, set(moves)):
            self._tree.close(state)
        return Moves(moves)

    def result(self, state: Position, action: Move | str) -> Position:
        """The position after a move."""
        parent, move = self._node(state), legal_move(state, action)
        after = state._after(move)
        child = self._by_identity[id(after)] = self._tree.add_child(parent, (move,), after)
        if not (child.same_as and self._tree.detect_duplicates):
            self._tree.enter_frontier(child)
        if untried := self._untried.get(state):
            untried.discard(move)
            if not untried:
                self._tree.close(state)
        return after

    def goal_test(self, state: Position) -> bool:
        """Whether the game is won."""
        if self._node(state).state.is_won:
            self._tree.record_win(self._visit(state))
        return state.is_won

    def path_cost(self, c: float, state1: Position, action: Move, state2: Position) -> float:
        """Every move costs one."""
        return c + 1

    def h(self, node: Any) -> int:
        """`moves_needed` for a position, or for a node that has one as its ``state``."""
        return moves_needed(getattr(node, "state", node))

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


def _claimed_line(answer: Any) -> list[str] | None:
    if hasattr(answer, "solution"):  # an aima-python node
        answer = answer.solution()
    return each_move(answer) if isinstance(answer, list | tuple) and answer else None


def run(search: Callable[[Problem], Any], position: Position, **options: Any) -> SearchResult:
    """Call your own ``search(problem)``, and report on it as the built-in searches do.

    It may return a list of moves, an aima-python node, or nothing. A line that it returns is
    checked. The verdict is lost only if it really expanded every position. The options are
    those of `Problem`.
    """
    options.pop("trace", None)  # always kept
    problem = Problem(position, **options)
    with suppress(BudgetSpent):
        if claimed := _claimed_line(search(problem)):
            line = Moves()
            for move in claimed:
                line.append(legal_move(position, move))
                position = position._after(line[-1])
            if not position.is_won:
                raise SolitaireError(f"the search returned moves that don't win: {quoted(line)}")
            problem._tree.win = line
    return problem.report()
