"""Monte Carlo tree search."""

from collections.abc import Callable
from typing import Any

from ..._engine.position import Position, View
from .._node import Node
from .._result import SearchResult
from .._search_tree import SearchTree


def mcts(
    position: "Position | View",
    iterations: int = 1000,
    exploration: float = 0.7,
    playout: "int | Callable[[Position], Any]" = 100,
    seed: int = 0,
    **options: "Any",
) -> SearchResult:
    """Monte Carlo tree search. A random playout's reward is its share of cards home.

    `playout` is the most moves in one, or a function of a position that returns the next move
    or the reward. From a position it keeps the shortest win that it happens on. From a view it
    draws the hidden cards afresh each time, so it proves nothing: use `best_move` and `values`.
    """
    import math
    import random

    rng = random.Random(seed)

    def upper_bound(node: Node) -> float:
        if not node.visits or not node.parent:
            return math.inf
        doubt = math.sqrt(math.log(node.parent.visits) / node.visits)
        return node.reward / node.visits + exploration * doubt

    with SearchTree(position, dealer="chance", **options) as tree:
        for _ in range(iterations):
            node = tree.root
            while node.reveal or node.visits or node is tree.root:  # select, and expand at the edge
                if node.reveal:
                    node = tree.random_outcome(node, rng)
                elif children := tree.expand(node):
                    node = max(children, key=upper_bound)
                else:
                    break
            reward = tree.play_out(node, playout, rng)  # simulate
            for visited in node.lineage():  # back up
                visited.visits += 1
                visited.reward += reward
            tree.step(node, reward=reward)
    return tree.result()
