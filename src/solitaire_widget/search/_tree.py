"""The tree that a search grows. It keeps the counts, the budget and the trace."""

import math
import random
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from .._engine.chance import Outcome, Reveal
from .._engine.errors import SolitaireError, whole_number
from .._engine.moves import WASTE, Move, Moves
from .._engine.position import Position, View
from .._engine.stock import trip
from .._solver.solve import check_seconds
from ._node import Node
from ._result import SearchResult, Step, Trace

DEFAULT_NODES = 200_000
MOST_STUBS = 52  # at one cut: a draw of three cards has thousands of outcomes

Action = tuple[Move, ...]


class BudgetSpent(SolitaireError):
    """A search has used up its nodes or its time."""


def check_options(options: dict[str, Any]) -> None:
    known = "nodes", "seconds", "detect_duplicates", "skip_draws", "trace"
    for name in options:
        if name not in known:
            raise TypeError(f"no keyword {name!r} here; every search takes {', '.join(known)}")


class _Forgetful(dict[Any, Any]):
    def __setitem__(self, key: Any, value: Any) -> None:
        pass


def jumps(position: Position) -> Iterator[tuple[Action, Position]]:
    """Each card move, with whatever draws it takes to reach a stock card first."""
    for move in position.legal_moves():
        if move.card:
            yield (move,), position._after(move)
    playable, draws = position._playable_cards(), []
    for stop in trip(position):
        draws.append(stop.move)
        position = position._after(stop.move)
        if stop.drawn and position._talon[stop.drawn - 1] in playable:
            for move in position.legal_moves():
                if move.card and move._from == WASTE:
                    yield (*draws, move), position._after(move)


class Tree:
    dealer: str | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"bounds": {}, "value": None} | state)  # an older pickle has neither

    def __init__(
        self,
        start: Position | View,
        *,
        nodes: int = DEFAULT_NODES,
        seconds: float | None = None,
        detect_duplicates: bool = True,
        skip_draws: bool = False,
        dealer: str | None = None,
    ) -> None:
        self.dealer = dealer
        self._budget = whole_number("nodes", nodes, 0)
        self._started = time.perf_counter()
        self._deadline = math.inf if seconds is None else self._started + check_seconds(seconds)
        self._skip_draws = skip_draws
        self.detect_duplicates = detect_duplicates
        self.expanded = self.generated = self.duplicates = self.frontier = self.peak_frontier = 0
        self.clock = 0
        self.nodes: list[Node] = []
        self.steps: list[Step] = []
        self._first: dict[Any, Node] = {}
        # Positions seen but not yet fully expanded. If none is left, the game is proven lost.
        self._open: set[Any] = set()
        self._is_hopeless = False
        self.win: Moves | None = None
        self.goal: Node | None = None
        self.values: dict[Move, float | Fraction] = {}
        self.bounds: dict[Move, float | Fraction] = {}
        self.value: float | Fraction | None = None
        self.root = self._add(Node(start))

    def table(self) -> dict[Any, Any]:
        """A dictionary for positions reached. Without duplicate detection it stays empty."""
        return {} if self.detect_duplicates else _Forgetful()

    def new_root(self) -> Node:
        """Begin again, as iterative deepening does."""
        self._first, self._open = {}, set()
        if self.root.children is None and not self.steps:
            self.nodes.clear()
        self.root = self._add(Node(self.root.state))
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
        state, g, depth = node.state, node.g, node.depth + 1
        if node.reveal:
            for chance, cards, view in node.reveal.outcomes():
                yield Node(view, node, (), g, depth, probability=chance, cards=cards)
        elif isinstance(state, View):
            for move in state.legal_moves():
                reveal = Reveal(state, move)
                if reveal.is_gamble:
                    yield Node(state, node, (move,), g + 1, depth, reveal=reveal)
                else:
                    yield Node(next(reveal.outcomes()).view, node, (move,), g + 1, depth)
        elif self._skip_draws:
            for action, after in jumps(state):
                yield Node(after, node, action, g + len(action), depth)
        else:
            for move in state.legal_moves():
                yield Node(state._after(move), node, (move,), g + 1, depth)

    def outcomes(self, chance: Node) -> Iterator[Node]:
        """A child of a chance node for each way that the cards may fall."""
        assert chance.reveal
        return (self._outcome(chance, outcome) for outcome in chance.reveal.outcomes())

    def random_outcome(self, chance: Node, rng: random.Random) -> Node:
        assert chance.reveal
        outcome = chance.reveal.random_outcome(rng)
        known = (child for child in chance.children or () if child.cards == outcome.cards)
        return next(known, None) or self._outcome(chance, outcome)

    def score(self, node: Node, **scores: float | Fraction) -> None:
        node.scores, node.scored = scores, self.clock

    def record_win(self, node: Node, further: list[Move] | None = None) -> None:
        moves = Moves(node.moves + (further or []))
        if self.win is None or len(moves) < len(self.win):
            self.win, self.goal = moves, node

    def conclude(
        self, worth: Callable[[Node], Fraction], best: dict[Node, Node], is_exact: bool
    ) -> None:
        """Record exact chances of winning. `best` has the choices that make progress."""
        for node in self.nodes:
            if not node.scores:
                self.score(node, value=worth(node))
        chosen = best.get(self.root)
        ranked = sorted(self.root.children or (), key=lambda c: (-worth(c), c is not chosen))
        self.values = {child.action[0]: worth(child) for child in ranked}
        self._is_hopeless = is_exact and not worth(self.root)
        if worth(self.root) == 1:
            node, self.win = self.root, Moves()
            while node in best and not node.reveal:
                node = best[node]
                self.win += node.action
                node = node if node in best else node.same_as or node
            self.goal = node if node.state.is_won else None

    def spend(self) -> None:
        if self.generated >= self._budget or time.perf_counter() > self._deadline:
            raise BudgetSpent(f"the search's budget ran out after {self.generated:,} nodes")
        self.generated += 1

    def close(self, state: Position | View) -> None:
        if not state.is_won:
            self._open.discard(state)

    def add_child(
        self, parent: Node, action: Action, state: Any, reveal: Reveal | None = None
    ) -> Node:
        g, depth = parent.g + len(action), parent.depth + 1
        return self.adopt(Node(state, parent, action, g, depth, reveal=reveal))

    def adopt(self, child: Node) -> Node:
        self.spend()
        assert child.parent
        if child.parent.children is None:
            child.parent.children = []
        child.parent.children.append(child)
        return self._add(child)

    def add_stub(self, stub: Node) -> None:
        """Show a child that the last step cut off. It counts in no figure."""
        assert stub.parent and stub.parent.children is not None
        stub.parent.children.append(stub)
        self._place(stub)
        stub.born = stub.pruned = self.clock - 1

    def enter_frontier(self, node: Node) -> None:
        node.queued = self.clock
        self.frontier += 1
        self.peak_frontier = max(self.peak_frontier, self.frontier)

    def leave_frontier(self, node: Node) -> None:
        node.left = self.clock
        self.frontier -= 1

    def record_step(self, node: Node, reward: float | None = None) -> Step:
        self.steps.append(Step(len(self.steps), node, reward, self.nodes, node.scores))
        return self.steps[-1]

    def result(self, trace: bool) -> SearchResult:
        exhausted = self._is_hopeless or (not self._open and isinstance(self.root.state, Position))
        return SearchResult(
            "winnable" if self.win is not None else "lost" if exhausted else "unknown",
            self.win or Moves(),
            self.generated,
            expanded=self.expanded,
            duplicates=self.duplicates,
            peak_frontier=self.peak_frontier,
            values=self.values,
            bounds=self.bounds,
            _value=self.value,
            seconds=time.perf_counter() - self._started,
            trace=Trace(self.steps, self.nodes, self.goal) if trace else None,
        )

    def _outcome(self, chance: Node, outcome: Outcome) -> Node:
        child = self.add_child(chance, (), outcome.view)
        child.probability, child.cards = outcome.probability, outcome.cards
        return child

    def _place(self, node: Node) -> None:
        node.born = self.clock
        if self.dealer:
            node.role = self.dealer if node.reveal else "max"
        self.nodes.append(node)

    def _add(self, node: Node) -> Node:
        self._place(node)
        if node.reveal is None:
            first = self._first.setdefault(node.state, node)
            if first is node:
                self._open.add(node.state)
            else:
                node.same_as = first
                self.duplicates += 1
        return node
