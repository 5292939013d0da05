"""Monte Carlo tree search."""

from collections.abc import Callable
from typing import Any

from .._node import Node
from .._result import SearchResult
from .._search_tree import SearchTree


def mcts(
    position: "Any",
    iterations: int = 1000,
    exploration: float = 0.7,
    playout: "int | Callable[[Any], Any]" = 100,
    seed: int = 0,
    **options: "Any",
) -> SearchResult:
    """Monte Carlo tree search. A playout's reward is the game's result, or the share of cards home.

    ``playout`` is the most moves in one, or a function of a state that returns the next move or,
    as a float, the reward. With one player and no chance, it keeps the best win that it happens
    on. Otherwise it proves nothing: use `best_move` and `values`.
    """
    import math
    import random

    rng = random.Random(seed)

    def upper_bound(node: Node) -> float:
        if not node.visits or not node.parent:
            return math.inf
        mean = node.reward / node.visits * (-1 if node.parent.role == "min" else 1)
        doubt = math.sqrt(math.log(node.parent.visits) / node.visits)
        return mean + exploration * tree.reward_range * doubt

    with SearchTree(position, dealer="chance", **options) as tree:
        for _ in range(iterations):
            node = tree.root
            while node.is_chance or node.visits or node is tree.root:  # select, and expand
                if node.is_chance:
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
