"""What a listing calls: the part of a tree that a search of one's own may rely on."""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move
from .._engine.position import Position, View
from .._engine.referee import legal_move
from .._solver.solve import check_position
from ._backing_up import decide, settle
from ._frontiers import Heuristic, PriorityQueue, Queue, Stack
from ._node import Node, check_score
from ._problem import Problem
from ._result import SearchResult, Step
from ._tree import MOST_STUBS, BudgetSpent, Tree, check_options

Frontier = Any  # it has push, pop and a length; its class is private

_PLAYOUT_MOVES = 100


class SearchTree:
    """The bookkeeping of a search: its nodes, counts, budget and trace.

    A ``with`` block on it ends quietly when the budget is spent. It takes the keywords of every
    search, and for a game tree ``dealer``: ``"min"`` or ``"chance"``.
    """

    def __init__(
        self,
        position: Position | View,
        *,
        dealer: str | None = None,
        trace: bool = False,
        _watch: Callable[[Step], None] | None = None,
        **options: Any,
    ) -> None:
        if isinstance(position, Problem):  # from `run` or `compare`
            options, trace = position._options | options, True
            position = position.initial
        if not (dealer and isinstance(position, View)):
            check_position(position)
        check_options(options)
        if dealer and options.get("skip_draws"):
            raise SolitaireError("mcts and the game-tree searches can't skip draws")
        self._tree = Tree(position, dealer=dealer, **options)
        self._trace, self._watch = trace, _watch
        self._unmade: dict[Node, Iterator[Node]] = {}
        self._cut_short: set[Node] = set()
        self._is_reward: bool | None = None
        self._grown: list[Node] = []
        self._is_whole = self._is_win_or_lose = False

    def __enter__(self) -> "SearchTree":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        if isinstance(error, RecursionError) and self._tree.nodes[-1].depth > 100:
            if not self._grown:
                raise SolitaireError(
                    f"a line of {self._tree.nodes[-1].g:,} moves is too deep for Python's "
                    "recursion: search less deep, or raise sys.setrecursionlimit"
                ) from None
            for node in self._grown:
                node.scores = {}
            settle(self._tree, self._grown, self.step, self._is_whole)
            return True
        return isinstance(error, BudgetSpent)

    @property
    def root(self) -> Node:
        """The node of the starting position."""
        return self._tree.root

    def new_root(self) -> Node:
        """Begin again, as iterative deepening does."""
        return self._tree.new_root()

    def table(self) -> dict[Any, Any]:
        """A dictionary for positions reached. Without duplicate detection it stays empty."""
        return self._tree.table()

    def queue(self) -> Frontier:
        """A first-in, first-out frontier that holds the root. It has ``push`` and ``pop``."""
        return Queue(self._tree)

    def stack(self) -> Frontier:
        """A last-in, first-out frontier that holds the root."""
        return Stack(self._tree)

    def priority_queue(
        self, heuristic: Heuristic, f: Callable[[int, float], float] | None = None
    ) -> Frontier:
        """A frontier that holds the root, and pops the lowest ``f(g, h)``, or else h."""
        return PriorityQueue(self._tree, heuristic, f)

    def expand(self, node: Node) -> list[Node]:
        """A child for each legal move or, below a move that turns up a card, each outcome."""
        if node.children is None:
            return list(self._tree.outcomes(node)) if node.reveal else self._tree.expand(node)
        return node.children

    def children(self, node: Node) -> Iterator[Node]:
        """The same as `expand`, but each child is made only when it is asked for."""
        tree = self._tree
        if node.children is not None:
            yield from node.children
            return
        node.children = []
        tree.expanded += not node.reveal
        self._unmade[node] = tree.offspring(node)
        for child in self._unmade[node]:
            tree.adopt(child)
            tree.peak_frontier = max(tree.peak_frontier, child.depth + 1)  # the recursion's stack
            yield child
        del self._unmade[node]
        if not node.reveal:
            tree.close(node.state)

    def prune(self, node: Node) -> None:
        """Note that the rest of a node's `children` are skipped, so that a trace shows them."""
        shown = self._trace or self._watch
        for stub in islice(self._unmade.pop(node, ()), MOST_STUBS if shown else 1):
            self._cut_short.add(node)
            if shown:
                self._tree.add_stub(stub)

    def is_terminal(self, node: Node) -> bool:
        """Whether no move is legal."""
        return not node.state.legal_moves() and not self.expand(node)

    def leaf(self, node: Node, evaluate: Callable[[Any], Any] | None, **scores: float) -> float:
        """``evaluate(node.state)``, recorded as a step. With None, 1 for a win and else 0."""
        self._is_win_or_lose = evaluate is None
        worth = Fraction(node.state.is_won) if evaluate is None else evaluate(node.state)
        value: float = check_score("evaluate", worth)
        self.step(node, value=value, **scores)
        return value

    def grow(self, depth: int | None) -> None:
        """Make the whole tree to a depth or, with None, until the positions repeat."""
        frontier, self._is_whole = self.queue(), depth is None
        while frontier:
            node = frontier.pop()
            if node.reveal or node.g != depth:
                for child in self.expand(node):
                    if not (child.same_as and self._tree.detect_duplicates and depth is None):
                        frontier.push(child)
            self._grown.append(node)
            self.step(node)

    def settle(self) -> SearchResult:
        """After `grow`: back up the chances of winning until none changes, and give the result."""
        if not self._grown:
            raise SolitaireError("evaluate needs a depth at which to stop, such as depth=4")
        settle(self._tree, self._grown, self.step, self._is_whole)
        return self.result()

    def random_outcome(self, node: Node, rng: random.Random) -> Node:
        """One child of a chance node, drawn by its probability."""
        return self._tree.random_outcome(node, rng)

    def play_out(
        self, node: Node, playout: int | Callable[[Position], Any], rng: random.Random
    ) -> float:
        """Play on as `mcts` describes, and return the share of cards home."""
        position: Position = node.state.sample(rng) if isinstance(node.state, View) else node.state
        played: list[Move] = []
        self._tree.spend()
        if callable(playout) and self._gives_rewards(playout):
            return float(check_score("playout", playout(position)))
        length = _PLAYOUT_MOVES if callable(playout) else playout
        while len(played) < length and (moves := position.legal_moves()):
            self._tree.spend()
            move = (
                legal_move(position, playout(position)) if callable(playout) else rng.choice(moves)
            )
            played.append(move)
            position = position._after(move)
        if position.is_won and not isinstance(node.state, View):
            self._tree.record_win(node, played)
        return position.cards_home / position.rules.cards

    def _gives_rewards(self, playout: Callable[[Position], Any]) -> bool:
        """Asked at the root, because a function that picks moves has no answer at a dead end."""
        start = self.root.state
        if self._is_reward is None and start.legal_moves():
            answer = playout(start.sample(random.Random(0)) if isinstance(start, View) else start)
            if not isinstance(answer, Move | str | Real):
                raise SolitaireError(
                    f"playout must return a move or a reward, not {quoted(answer)}"
                )
            self._is_reward = isinstance(answer, Real)
        return bool(self._is_reward)

    def step(self, node: Node, *, reward: float | None = None, **scores: float) -> None:
        """End a step of the trace at this node, giving it these scores if there are any."""
        if scores:
            self._tree.score(node, **scores)
        step = self._tree.record_step(node, reward)
        if self._watch:
            self._watch(step)
        self._tree.clock += 1

    def result(self, win: Node | None = None, *, value: float | None = None) -> SearchResult:
        """The result: with the won node, with the root's value in a game tree, or with neither."""
        tree = self._tree
        if win:
            if not (isinstance(win, Node) and win.state.is_won):
                raise SolitaireError(f"result takes a node that is won, not {quoted(win)}")
            tree.record_win(win)
            if not tree.steps or tree.steps[-1].node is not win:
                self.step(win)
        elif value is not None:
            self.root.scores = self.root.scores | {"value": value}
            decide(tree, self._cut_short, self._is_win_or_lose)
            tree.value = None if self._grown else value
        elif tried := [child for child in self.root.children or () if child.visits]:
            tried.sort(key=lambda child: -child.visits)
            tree.values = {child.action[0]: child.reward / child.visits for child in tried}
        return tree.result(self._trace)
