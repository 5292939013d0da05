"""What a listing calls: the part of a tree that a search of one's own may rely on."""

import random
import warnings
from collections.abc import Callable, Hashable, Iterator
from itertools import islice
from typing import Any

from .._engine.errors import SolitaireError, one_of, quoted
from .._engine.position import View, check_position
from ._backing_up import choose, decide, rank_by_visits, settle
from ._frontiers import Heuristic, PriorityQueue, Queue, Stack
from ._heuristics import cards_left, disorder, moves_needed
from ._node import Node, check_score
from ._problem import Problem
from ._result import SearchResult
from ._spaces import space_of
from ._spaces.space import Estimator
from ._trace import Step
from ._tree import MOST_STUBS, OPTIONS, BudgetSpent, Tree

Frontier = Any  # it has push, pop and a length; its class is private

_PLAYOUT_MOVES = 100
_NOTHING_TO_AVERAGE = (
    "this game has no chance nodes, so expectimax finds the minimax value: "
    'give opponent="chance" for a second player who moves at random'
)


class _Forgetful(dict[Any, Any]):
    def __setitem__(self, key: Any, value: Any) -> None:
        pass


class _Keyed(dict[Any, Any]):
    """A dictionary for states that may not be hashable."""

    def __init__(self, key: Callable[[Any], Hashable]) -> None:
        self._key = key

    def __contains__(self, state: object) -> bool:
        return super().__contains__(self._key(state))

    def __getitem__(self, state: Any) -> Any:
        return super().__getitem__(self._key(state))

    def __setitem__(self, state: Any, value: Any) -> None:
        super().__setitem__(self._key(state), value)

    def get(self, state: Any, default: Any = None) -> Any:
        return super().get(self._key(state), default)


class SearchTree:
    """The bookkeeping of a search: its nodes, counts, budget and trace.

    A ``with`` block on it ends quietly when the budget is spent. It takes the keywords of every
    search, and for a game tree two roles, each ``"min"`` or ``"chance"``: ``dealer``, for chance
    nodes, and ``opponent``, for the second player.
    """

    def __init__(
        self,
        position: Any,
        *,
        dealer: str | None = None,
        opponent: str | None = "min",
        trace: bool = False,
        _watch: Callable[[Step], None] | None = None,
        **options: Any,
    ) -> None:
        if isinstance(position, Problem):  # from `run` or `compare`
            options, trace = position._options | options, True
            position = position._source
        if isinstance(position, View) and not dealer:
            position = check_position(position)
        for name in sorted(options.keys() - OPTIONS):
            raise TypeError(
                f"no keyword {name!r} here; every search takes {', '.join(OPTIONS)}, trace"
            )
        if dealer and options.get("skip_draws"):
            raise SolitaireError("mcts and the game-tree searches can't skip draws")
        space = self._space = space_of(position, options.pop("skip_draws", False))
        if opponent is None and space.has_opponent and not space.has_chance:
            warnings.warn(_NOTHING_TO_AVERAGE, stacklevel=4)
        one_of("opponent", opponent := opponent or "min", ["min", "chance"])
        self._tree = Tree(space, dealer=dealer, opponent=opponent, **options)
        # A whole game of two players can have millions of nodes.
        self._tree.keeps_nodes = bool(trace or _watch) or not self._tree.is_a_contest
        self._last = self._tree.root
        self._rewards: tuple[float, ...] = ()
        self._trace, self._watch = trace, _watch
        self._unmade: dict[Node, Iterator[Node]] = {}
        self._cut_short: set[Node] = set()
        self._is_reward: bool | None = None
        self._grown: list[Node] = []
        self._is_whole = self._is_win_or_lose = False

    def __enter__(self) -> "SearchTree":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        if isinstance(error, RecursionError) and self._last.depth > 100:
            if not self._grown:
                raise SolitaireError(
                    f"a line of {self._space.plies(self._last):,} moves is too deep for Python's "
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

    @property
    def has_opponent(self) -> bool:
        """Whether the game has two players."""
        return self._space.has_opponent

    @property
    def reward_range(self) -> float:
        """From the lowest reward of a playout so far to the highest; always 1 with one player."""
        return (self._rewards and self._rewards[1] - self._rewards[0]) or 1

    def is_goal(self, node: Node) -> bool:
        """Whether it is won. With two players, that is a game that the first has won."""
        return self._space.is_goal(node.state)

    def heuristic(self, given: Heuristic) -> Heuristic:
        """In another game, a heuristic for cards gives way to the problem's own ``h``, or 0."""
        estimate = self._estimator(given)
        if self._space.is_solitaire:
            return given
        return lambda state: estimate(self._tree.latest_with(state))

    def _estimator(self, given: Heuristic) -> Estimator:
        space = self._space
        is_for_cards = given in (cards_left, disorder, moves_needed) and not space.is_solitaire
        self._tree.estimator = space.estimate if is_for_cards else space.estimator(given)
        return self._tree.estimator

    def new_root(self) -> Node:
        """Begin again, as iterative deepening does."""
        return self._tree.new_root()

    def table(self) -> dict[Any, Any]:
        """A dictionary for positions reached. Without duplicate detection it stays empty."""
        if not self._tree.detect_duplicates:
            return _Forgetful()
        return {} if self._space.is_solitaire else _Keyed(self._space.key)

    def queue(self) -> Frontier:
        """A first-in, first-out frontier that holds the root. It has ``push`` and ``pop``."""
        return Queue(self._tree)

    def stack(self) -> Frontier:
        """A last-in, first-out frontier that holds the root."""
        return Stack(self._tree)

    def priority_queue(
        self, heuristic: Heuristic | None = None, f: Callable[[float, float], float] | None = None
    ) -> Frontier:
        """A frontier that holds the root, and pops the lowest ``f(g, h)``, or else h, or else g."""
        return PriorityQueue(self._tree, heuristic and self._estimator(heuristic), f)

    def expand(self, node: Node) -> list[Node]:
        """A child for each legal move or, below a move that turns up a card, each outcome."""
        if node.children is None:
            return list(self._tree.outcomes(node)) if node.is_chance else self._tree.expand(node)
        return node.children

    def children(self, node: Node) -> Iterator[Node]:
        """The same as `expand`, but each child is made only when it is asked for."""
        tree, self._last = self._tree, node
        if node.children is not None:
            yield from node.children
            return
        node.children = []
        tree.expanded += not node.is_chance
        self._unmade[node] = tree.offspring(node)
        for child in self._unmade[node]:
            tree.adopt(child)
            tree.peak_frontier = max(tree.peak_frontier, child.depth + 1)  # the recursion's stack
            yield child
        del self._unmade[node]
        if not node.is_chance:
            tree.close(node.state)
        self._conclude(node)

    def _conclude(self, node: Node) -> None:
        choose(node)
        if node.parent and not self._tree.keeps_nodes:
            node.children = None

    def prune(self, node: Node) -> None:
        """Note that the rest of a node's `children` are skipped, so that a trace shows them."""
        shown = self._trace or self._watch
        for stub in islice(self._unmade.pop(node, ()), MOST_STUBS if shown else 1):
            self._cut_short.add(node)
            if shown:
                self._tree.add_stub(stub)
        self._conclude(node)

    def is_terminal(self, node: Node) -> bool:
        """Whether no move is legal."""
        is_finished = self._space.is_finished(node)
        return is_finished and (self._tree.is_a_contest or not self.expand(node))

    def is_leaf(self, node: Node, depth: int | None) -> bool:
        """Whether a recursion stops here: the game is over, or ``depth`` moves have been made."""
        space = self._space
        if node.is_chance:
            return False
        if space.plies(node) >= (space.usual_depth if depth is None else depth):
            return True
        if node.same_as and not (space.has_opponent or space.is_solitaire):
            key, above = space.key(node.state), islice(node.lineage(), 1, None)
            if any(space.key(earlier.state) == key for earlier in above):
                return True  # going round a cycle gains nothing
        return self.is_terminal(node)

    def leaf(self, node: Node, evaluate: Callable[[Any], Any] | None, **scores: float) -> float:
        """``evaluate(node.state)``, recorded as a step. With None, the game's own result."""
        self._is_win_or_lose = evaluate is None
        worth = self._space.worth(node) if evaluate is None else evaluate(node.state)
        value: float = check_score("evaluate", worth)
        self.step(node, value=value, **scores)
        return value

    def grow(self, depth: int | None) -> None:
        """Make the whole tree to a depth or, with None, until the positions repeat."""
        frontier, self._is_whole = self.queue(), depth is None
        while frontier:
            node = frontier.pop()
            if node.is_chance or self._space.plies(node) != depth:
                for child in self.expand(node):
                    if not (child.same_as and self._tree.detect_duplicates and depth is None):
                        frontier.push(child)
            self._grown.append(node)
            is_end = depth is None and not node.children
            self.step(node, **({"value": self._space.worth(node)} if is_end else {}))

    def settle(self) -> SearchResult:
        """After `grow`: back up the chances of winning until none changes, and give the result."""
        if not self._grown:
            raise SolitaireError("evaluate needs a depth at which to stop, such as depth=4")
        settle(self._tree, self._grown, self.step, self._is_whole)
        self._tree.value = self.root.scores["value"]
        return self.result()

    def random_outcome(self, node: Node, rng: random.Random) -> Node:
        """One child of a chance node, drawn by its probability."""
        return self._tree.random_outcome(node, rng)

    def play_out(
        self, node: Node, playout: int | Callable[[Any], Any], rng: random.Random
    ) -> float:
        """Play on as `mcts` describes, and return the reward."""
        space, tree = self._space, self._tree
        tree.spend()
        if callable(playout) and self._is_reward is None:
            self._is_reward = space.is_reward(playout)
        if callable(playout) and self._is_reward:
            reward = float(check_score("playout", playout(space.sample(node.state, rng))))
        else:
            length, choose = (_PLAYOUT_MOVES, playout) if callable(playout) else (playout, None)
            reward, win = space.play_out(node, length, choose, rng, tree.spend)
            if win is not None:
                tree.record_win(node, win)
        if space.has_opponent:
            self._rewards = min([reward, *self._rewards]), max([reward, *self._rewards])
        return reward

    def step(self, node: Node, *, reward: float | None = None, **scores: float) -> None:
        """End a step of the trace at this node, giving it these scores if there are any."""
        if scores:
            self._tree.score(node, **scores)
        if self._tree.keeps_nodes:
            step = self._tree.record_step(node, reward)
            if self._watch:
                self._watch(step)
        self._tree.clock += 1

    def result(self, win: Node | None = None, *, value: float | None = None) -> SearchResult:
        """The result: with the won node, with the root's value in a game tree, or with neither."""
        tree = self._tree
        if win:
            if not (isinstance(win, Node) and self.is_goal(win)):
                raise SolitaireError(f"result takes a node that is won, not {quoted(win)}")
            tree.record_win(win)
            if not tree.steps or tree.steps[-1].node is not win:
                self.step(win)
        elif value is not None:
            self.root.scores = self.root.scores | {"value": value}
            decide(tree, self._cut_short, self._is_win_or_lose)
            tree.value = None if self._grown else value
            is_fair = tree.opponent == "min" and not self._space.has_chance
            tree.is_exact = self._is_win_or_lose and is_fair
        else:
            rank_by_visits(tree)
        return tree.result(self._trace)
