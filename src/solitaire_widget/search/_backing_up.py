"""From the values in a game tree to a result."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ._node import Node, line_of
from ._spaces.space import frozen
from ._tree import Tree


def settle(tree: Tree, grown: list[Node], step: Callable[..., None], is_whole: bool) -> None:
    """Work out the exact chances of winning in a graph, which may have cycles."""
    value = {node: Fraction(tree.space.is_goal(node.state)) for node in grown}
    best: dict[Node, Node] = {}

    def worth(node: Node) -> Fraction:
        return value[node if node in value else node.same_as or node]

    def show_values(nodes: Iterable[Node]) -> None:
        for node in nodes:
            if node.scores.get("value") != worth(node):
                tree.score(node, value=worth(node))

    improving = True
    while improving:  # a cycle may need another round
        improving = False
        for node in reversed([node for node in grown if node.children]):
            children = node.children or []
            if node._reveal:
                new = sum(((c.probability or 0) * worth(c) for c in children), Fraction(0))
            else:
                new = max(map(worth, children))
            is_higher = new > value[node]
            if is_higher:
                value[node], best[node], improving = new, max(children, key=worth), True
            if is_higher or not node.scores:
                show_values(child for child in children if not child.children)
                step(node, value=new)
    show_values(tree.nodes)
    for node, child in best.items():
        node._best = child

    # Among equal moves `best` has the one that makes progress; another may go round a cycle.
    chosen = best.get(tree.root)
    ranked = sorted(tree.root.children or (), key=lambda c: (-worth(c), c is not chosen))
    tree.values = {frozen(child.action[0]): worth(child) for child in ranked}
    tree._is_hopeless = is_whole and not worth(tree.root)
    if worth(tree.root) == 1:
        node, moves = tree.root, list[Any]()
        while node in best and not node._reveal:
            node = best[node]
            moves += node.action
            node = node if node in best else node.same_as or node
        tree.win = line_of(moves)
        if not tree.space.has_chance:
            tree.record_win(tree.root, moves)
        tree.goal = node if tree.space.is_goal(node.state) else None
    step(tree.root)


def _valued(node: Node) -> list[Node]:
    return [child for child in node.children or () if "value" in child.scores]


def _worth(node: Node) -> float | Fraction:
    return node.scores["value"]


def choose(node: Node) -> None:
    """The first of the best, since under a cut a later one that ties may be only a bound."""
    if node.role in ("max", "min"):
        node._best = (max if node.role == "max" else min)(_valued(node), key=_worth, default=None)


def rank_by_visits(tree: Tree) -> None:
    tried = [child for child in tree.root.children or () if child.visits]
    tried.sort(key=lambda child: -child.visits)
    if not tried:
        return
    if not tree.root.is_chance:
        tree.values = {frozen(child.action[0]): child.reward / child.visits for child in tried}
    else:
        tree.value = tree.root.reward / tree.root.visits
    node = tree.root
    while any(child.visits for child in node.children or ()):
        node._best = node = max(node.children or (), key=lambda child: child.visits)


def decide(tree: Tree, cut_short: set[Node], is_win_or_lose: bool) -> None:
    """Rank the first moves after a recursion, and record a win if its best line proves one."""
    worth, root = _worth, tree.root
    # Under a cut a value is only an upper bound, unless it beat every move before it.
    doubtful = {[*node.lineage()][-2] for node in cut_short if node.parent}
    moves = [] if root.is_chance else _valued(root)
    best_before: Any = -math.inf
    for child in moves:
        is_exact = (
            child not in doubtful
            or (is_win_or_lose and worth(child) == 0 and not tree.is_a_contest)
            or child is moves[0]
            or worth(child) > best_before
        )
        best_before = max(best_before, worth(child))
        (tree.values if is_exact else tree.bounds)[frozen(child.action[0])] = worth(child)
    tree.values = dict(sorted(tree.values.items(), key=lambda item: -item[1]))

    if tree.is_a_contest:
        return
    node = root
    while not node._reveal and _valued(node):
        node = max(_valued(node), key=worth)
    if tree.space.is_goal(node.state):
        tree.record_win(node)
    elif is_win_or_lose and worth(root) == 1:
        tree.win = node.moves
