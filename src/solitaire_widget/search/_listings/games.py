"""Searches of a game between MAX and MIN. In solitaire, MIN is a dealer who picks what turns up."""

from collections.abc import Callable
from typing import Any

from .._node import Node
from .._result import SearchResult
from .._search_tree import SearchTree

Evaluation = Callable[[Any], Any]


def minimax(
    position: "Any",
    depth: int | None = None,
    evaluate: "Evaluation | None" = None,
    **options: "Any",
) -> SearchResult:
    """What the first player can guarantee, if the opponent and luck are always against them.

    After ``depth`` moves, or with no move left, a state is worth ``evaluate(state)``: by default
    the game's own result. Without ``depth`` it searches to the end, or 4 moves in solitaire.
    """
    from math import inf

    def value(node: Node) -> float:
        if tree.is_leaf(node, depth):
            return tree.leaf(node, evaluate)
        return max_value(node) if node.role == "max" else min_value(node)

    def max_value(node: Node) -> float:
        v = -inf
        tree.step(node)
        for child in tree.children(node):
            v = max(v, value(child))
            tree.step(node, value=v)
        return v

    def min_value(node: Node) -> float:
        v = inf
        tree.step(node)
        for child in tree.children(node):
            v = min(v, value(child))
            tree.step(node, value=v)
        return v

    with SearchTree(position, dealer="min", **options) as tree:
        return tree.result(value=value(tree.root))
    return tree.result()  # the budget ran out


def alpha_beta(
    position: "Any",
    depth: int | None = None,
    evaluate: "Evaluation | None" = None,
    **options: "Any",
) -> SearchResult:
    """The value and the move of `minimax`, skipping the branches that can't change them.

    MAX can already get alpha elsewhere, and MIN can already hold MAX to beta.
    A first move that was cut short is in the result's ``bounds``, not its `values`.
    """
    from math import inf

    def value(node: Node, alpha: float, beta: float) -> float:
        if tree.is_leaf(node, depth):
            return tree.leaf(node, evaluate, alpha=alpha, beta=beta)
        return (max_value if node.role == "max" else min_value)(node, alpha, beta)

    def max_value(node: Node, alpha: float, beta: float) -> float:
        v = -inf
        tree.step(node, alpha=alpha, beta=beta)
        for child in tree.children(node):
            v = max(v, value(child, alpha, beta))
            alpha = max(alpha, v)
            tree.step(node, value=v, alpha=alpha, beta=beta)
            if alpha >= beta:
                tree.prune(node)
                break
        return v

    def min_value(node: Node, alpha: float, beta: float) -> float:
        v = inf
        tree.step(node, alpha=alpha, beta=beta)
        for child in tree.children(node):
            v = min(v, value(child, alpha, beta))
            beta = min(beta, v)
            tree.step(node, value=v, alpha=alpha, beta=beta)
            if alpha >= beta:
                tree.prune(node)
                break
        return v

    with SearchTree(position, dealer="min", **options) as tree:
        return tree.result(value=value(tree.root, -inf, inf))
    return tree.result()  # the budget ran out


def expectimax(
    position: "Any",
    depth: int | None = None,
    evaluate: "Evaluation | None" = None,
    *,
    opponent: str | None = None,
    **options: "Any",
) -> SearchResult:
    """What the first player can expect, if chance nodes fall at random.

    A second player is MIN, unless ``opponent="chance"`` makes it move at random too. ``depth`` and
    `evaluate` are as in `minimax`, but there is no limit by default. In solitaire, without
    `evaluate`, the value is the exact chance of winning. The verdict is winnable if the win is
    certain, and ``moves`` then leads as far as the first gamble.
    """
    from math import inf

    def value(node: Node) -> float:
        if tree.is_leaf(node, depth):
            return tree.leaf(node, evaluate)
        return mean_value(node) if node.role == "chance" else best_value(node)

    def best_value(node: Node) -> float:
        best, v = (max, -inf) if node.role == "max" else (min, inf)
        tree.step(node)
        for child in tree.children(node):
            v = best(v, value(child))
            tree.step(node, value=v)
        return v

    def mean_value(node: Node) -> float:
        v: float = 0
        tree.step(node)
        for child in tree.children(node):
            assert child.probability is not None
            v += child.probability * value(child)
            tree.step(node, value=v)
        return v

    with SearchTree(position, dealer="chance", opponent=opponent, **options) as tree:
        if evaluate is None and not tree.has_opponent:
            tree.grow(depth)  # a level at a time
        if depth is None and not tree.has_opponent:  # a recursion could go round a cycle for ever
            return tree.settle()
        return tree.result(value=value(tree.root))
    return tree.result()  # the budget ran out
