"""Searches of a game between the player and a dealer, who chooses the cards that turn up."""

from collections.abc import Callable
from typing import Any

from ..._engine.position import Position, View
from .._node import Node
from .._result import SearchResult
from .._search_tree import SearchTree

Evaluation = Callable[[Any], Any]


def minimax(
    position: "View | Position",
    depth: int = 4,
    evaluate: "Evaluation | None" = None,
    **options: "Any",
) -> SearchResult:
    """What the player can guarantee, if the dealer always turns up the worst card.

    After `depth` of the player's moves, or with no move left, a view is worth
    ``evaluate(view)``: by default 1 if it is won and 0 if not.
    """
    from math import inf

    def value(node: Node, depth: int) -> float:
        if node.reveal:  # this move turns up a card
            return min_value(node, depth)
        if depth == 0 or tree.is_terminal(node):
            return tree.leaf(node, evaluate)
        return max_value(node, depth)

    def max_value(node: Node, depth: int) -> float:
        v = -inf
        tree.step(node)
        for child in tree.children(node):
            v = max(v, value(child, depth - 1))
            tree.step(node, value=v)
        return v

    def min_value(node: Node, depth: int) -> float:
        v = inf
        tree.step(node)
        for child in tree.children(node):
            v = min(v, value(child, depth))
            tree.step(node, value=v)
        return v

    with SearchTree(position, dealer="min", **options) as tree:
        return tree.result(value=value(tree.root, depth))
    return tree.result()  # the budget ran out


def alpha_beta(
    position: "View | Position",
    depth: int = 4,
    evaluate: "Evaluation | None" = None,
    **options: "Any",
) -> SearchResult:
    """The value and the move of `minimax`, skipping the branches that can't change them.

    The player can already get alpha elsewhere, and the dealer can already hold them to beta.
    A first move that was cut short is in the result's `bounds`, not its `values`.
    """
    from math import inf

    def value(node: Node, depth: int, alpha: float, beta: float) -> float:
        if node.reveal:  # this move turns up a card
            return min_value(node, depth, alpha, beta)
        if depth == 0 or tree.is_terminal(node):
            return tree.leaf(node, evaluate, alpha=alpha, beta=beta)
        return max_value(node, depth, alpha, beta)

    def max_value(node: Node, depth: int, alpha: float, beta: float) -> float:
        v = -inf
        tree.step(node, alpha=alpha, beta=beta)
        for child in tree.children(node):
            v = max(v, value(child, depth - 1, alpha, beta))
            alpha = max(alpha, v)
            tree.step(node, value=v, alpha=alpha, beta=beta)
            if alpha >= beta:
                tree.prune(node)
                break
        return v

    def min_value(node: Node, depth: int, alpha: float, beta: float) -> float:
        v = inf
        tree.step(node, alpha=alpha, beta=beta)
        for child in tree.children(node):
            v = min(v, value(child, depth, alpha, beta))
            beta = min(beta, v)
            tree.step(node, value=v, alpha=alpha, beta=beta)
            if alpha >= beta:
                tree.prune(node)
                break
        return v

    with SearchTree(position, dealer="min", **options) as tree:
        return tree.result(value=value(tree.root, depth, -inf, inf))
    return tree.result()  # the budget ran out


def expectimax(
    position: "View | Position",
    depth: int | None = None,
    evaluate: "Evaluation | None" = None,
    **options: "Any",
) -> SearchResult:
    """What the player can expect, if the hidden cards turn up at random.

    `depth` and `evaluate` are as in `minimax`. Without `evaluate` the value is the exact chance
    of winning, within `depth` moves or at all. The verdict is winnable if the win is certain,
    and `moves` then leads as far as the first gamble.
    """
    from math import inf

    def value(node: Node, depth: int) -> float:
        if node.reveal:  # this move turns up a card
            return mean_value(node, depth)
        if depth == 0 or tree.is_terminal(node):
            return tree.leaf(node, evaluate)
        return max_value(node, depth)

    def max_value(node: Node, depth: int) -> float:
        v = -inf
        tree.step(node)
        for child in tree.children(node):
            v = max(v, value(child, depth - 1))
            tree.step(node, value=v)
        return v

    def mean_value(node: Node, depth: int) -> float:
        v: float = 0
        tree.step(node)
        for child in tree.children(node):
            assert child.probability
            v += child.probability * value(child, depth)
            tree.step(node, value=v)
        return v

    with SearchTree(position, dealer="chance", **options) as tree:
        if evaluate is None:
            tree.grow(depth)  # a level at a time
        if depth is None:  # a recursion could go round a cycle for ever
            return tree.settle()
        return tree.result(value=value(tree.root, depth))
    return tree.result()  # the budget ran out
