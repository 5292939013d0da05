"""The tree that a search grows. It keeps the counts, the budget and the trace."""

import math
import random
import time
from collections.abc import Hashable, Iterator
from fractions import Fraction
from typing import Any

from .._engine.errors import SolitaireError, whole_number
from .._engine.moves import Moves
from .._engine.result import Verdict
from .._migrations.fields import restored
from .._solver.solve import check_seconds
from ._node import Node, line_of
from ._result import SearchResult
from ._spaces import Space
from ._spaces.space import Estimator
from ._trace import Step, Trace

OPTIONS = "nodes", "seconds", "detect_duplicates", "skip_draws"
MOST_STUBS = 64  # at one cut: a draw of three cards has thousands of outcomes


class BudgetSpent(SolitaireError):
    """A search has used up its nodes or its time."""


class Tree:
    """`dealer` and `opponent` are the roles of chance nodes and of the second player."""

    dealer: str | None = None
    opponent = "min"
    keeps_nodes = True
    cost: float | None = None
    estimator: Estimator | None = None
    is_exact = False
    """Whether `value` comes from finished games alone, against a perfect opponent."""

    __setstate__ = restored

    def __init__(
        self,
        space: Space,
        *,
        nodes: int | None = None,
        seconds: float | None = None,
        detect_duplicates: bool = True,
        dealer: str | None = None,
        opponent: str = "min",
    ) -> None:
        self.space, self.dealer, self.opponent = space, dealer, opponent
        self._budget = space.usual_nodes if nodes is None else whole_number("nodes", nodes, 0)
        self._started = time.perf_counter()
        self._deadline = math.inf if seconds is None else self._started + check_seconds(seconds)
        self.detect_duplicates = detect_duplicates
        self.expanded = self.generated = self.duplicates = self.frontier = self.peak_frontier = 0
        self.clock = 0
        self.nodes: list[Node] = []
        self.steps: list[Step] = []
        self._first: dict[Hashable, Node] = {}
        # Positions seen but not yet fully expanded. If none is left, the game is proven lost.
        self._open: set[Hashable] = set()
        self._is_hopeless = False
        self.win: Moves | None = None
        self.goal: Node | None = None
        self.values: dict[Any, float | Fraction] = {}
        self.bounds: dict[Any, float | Fraction] = {}
        self.value: float | Fraction | None = None
        self.root = self._add(space.root())

    @property
    def is_a_contest(self) -> bool:
        """Whether the search takes an opponent's replies into account."""
        return self.space.has_opponent and self.dealer is not None

    def new_root(self) -> Node:
        """Begin again, as iterative deepening does."""
        self._first, self._open = {}, set()
        if self.root.children is None and not self.steps:
            self.nodes.clear()
        self.root = self._add(self.space.root())
        return self.root

    def expand(self, node: Node) -> list[Node]:
        """A child for each legal move. From a view, a move that is a gamble is a chance node."""
        self.expanded += 1
        node.children = []
        for child in self.offspring(node):
            self.adopt(child)
        self.close(node.state)
        return node.children

    def offspring(self, node: Node) -> Iterator[Node]:
        """A node's children, not yet counted or in the tree."""
        if node.role != "chance" or node.is_chance:
            return self.space.offspring(node)
        choices = list(self.space.offspring(node))  # of an opponent who moves at random
        for child in choices:
            child.probability = Fraction(1, len(choices))
        return iter(choices)

    def outcomes(self, chance: Node) -> Iterator[Node]:
        """A child of a chance node for each way that the cards may fall."""
        return map(self.adopt, self.offspring(chance))

    def random_outcome(self, chance: Node, rng: random.Random) -> Node:
        drawn = self.space.random_outcome(chance, rng)
        alike = (c for c in chance.children or () if c._cards == drawn._cards)
        return next((c for c in alike if c.action == drawn.action), None) or self.adopt(drawn)

    def score(self, node: Node, **scores: float | Fraction) -> None:
        node.scores, node._scored = scores, self.clock

    def record_win(self, node: Node, further: list[Any] | None = None) -> None:
        end = node
        for move in further or ():
            end = self.space.follow(end, (move,))
        if self.cost is None or end.g < self.cost:
            self.win, self.goal, self.cost = end.moves, node, end.g

    def spend(self) -> None:
        if self.generated >= self._budget or time.perf_counter() > self._deadline:
            raise BudgetSpent(f"the search's budget ran out after {self.generated:,} nodes")
        self.generated += 1

    def close(self, state: Any) -> None:
        if not self.is_a_contest and not self.space.is_goal(state):
            self._open.discard(self.space.key(state))

    def first_with(self, state: Any) -> Node | None:
        return self._first.get(self.space.key(state))

    def latest_with(self, state: Any) -> Node:
        """The node that has just been made, if it has this state."""
        latest = (node for node in self.nodes[-1:] if node.state is state)
        return next(latest, None) or self.first_with(state) or Node(state)

    def adopt(self, child: Node) -> Node:
        self.spend()
        assert child.parent
        if child.parent.children is None:
            child.parent.children = []
        child.parent.children.append(child)
        return self._add(child)

    def add_stub(self, stub: Node) -> None:
        """Show a child that the last step cut off. It counts in no figure."""
        assert stub.parent
        stub.parent.children = [*(stub.parent.children or ()), stub]
        self._place(stub)
        stub._born = stub._pruned = self.clock - 1

    def enter_frontier(self, node: Node) -> None:
        node._queued = self.clock
        self.frontier += 1
        self.peak_frontier = max(self.peak_frontier, self.frontier)

    def leave_frontier(self, node: Node) -> None:
        node._left = self.clock
        self.frontier -= 1

    def record_step(self, node: Node, reward: float | None = None) -> Step:
        self.steps.append(Step(len(self.steps), node, reward, self.nodes, node.scores))
        return self.steps[-1]

    def principal_line(self) -> list[Node]:
        """The best play for both sides, as far as the first chance node."""
        line = [self.root]
        while (best := line[-1]._best) and best not in line and line[-1].role != "chance":
            line.append(best)
        return line[1:]

    def _verdict(self) -> Verdict:
        if self.is_a_contest:
            is_proven = self.is_exact and self.value
            return ("winnable" if (self.value or 0) > 0 else "lost") if is_proven else "unknown"
        exhausted = self._is_hopeless or not (self._open or self.space.has_chance)
        return "winnable" if self.win is not None else "lost" if exhausted else "unknown"

    def result(self, trace: bool) -> SearchResult:
        line = self.principal_line()
        planned = line_of([move for node in line for move in node.action])
        return SearchResult(
            self._verdict(),
            planned if self.is_a_contest else self.win or Moves(),
            self.generated,
            expanded=self.expanded,
            duplicates=self.duplicates,
            peak_frontier=self.peak_frontier,
            values=self.values,
            bounds=self.bounds,
            _value=self.value,
            seconds=time.perf_counter() - self._started,
            trace=Trace(self.steps, self.nodes, self.goal, line, self.space, self.estimator)
            if trace
            else None,
            _cost=self.cost,
            _is_a_contest=self.is_a_contest,
        )

    def _place(self, node: Node) -> None:
        node._born = self.clock
        if self.dealer:
            turn = self.dealer if node.is_chance else self.space.turn(node)
            node.role = self.opponent if turn == "min" and not node.is_chance else turn
        if self.keeps_nodes:
            self.nodes.append(node)

    def _add(self, node: Node) -> Node:
        self._place(node)
        if not node.is_chance:
            first = self._first.setdefault(key := self.space.key(node.state), node)
            if first is node:
                self._open.add(key)
            else:
                node.same_as = first
                self.duplicates += 1
        return node
