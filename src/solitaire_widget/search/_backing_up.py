"""From the values in a game tree to a result."""

from collections.abc import Callable
from fractions import Fraction

from .._engine.moves import Moves
from ._node import Node
from ._tree import Tree

Step = Callable[..., None]


def settle(tree: Tree, grown: list[Node], step: Step, is_whole: bool) -> None:
    """Work out the exact chances of winning in a graph, which may have cycles."""
    value = {node: Fraction(node.state.is_won) for node in grown}
    best: dict[Node, Node] = {}

    def worth(node: Node) -> Fraction:
        return value[node if node in value else node.same_as or node]

    improving = True
    while improving:  # a cycle may need another round
        improving = False
        for node in reversed([node for node in grown if node.children]):
            children = node.children or []
            if node.reveal:
                new = sum(((c.probability or 0) * worth(c) for c in children), Fraction(0))
            else:
                new = max(map(worth, children))
            if new > value[node]:
                value[node], best[node], improving = new, max(children, key=worth), True
                step(node, value=new)
    tree.conclude(worth, best, is_exact=is_whole)
    step(tree.root)


def decide(tree: Tree, cut_short: set[Node], is_win_or_lose: bool) -> None:
    """Rank the first moves after a recursion, and record a win if its best line proves one."""

    def valued(node: Node) -> list[Node]:
        return [child for child in node.children or () if "value" in child.scores]

    def worth(node: Node) -> float | Fraction:
        return node.scores["value"]

    # Under a cut a value is only an upper bound, unless it beat every move before it.
    doubtful = {[*node.lineage()][-2] for node in cut_short if node.parent}
    moves = valued(tree.root)
    for number, child in enumerate(moves):
        is_exact = (
            child not in doubtful
            or (is_win_or_lose and worth(child) == 0)
            or all(worth(child) > worth(earlier) for earlier in moves[:number])
        )
        (tree.values if is_exact else tree.bounds)[child.action[0]] = worth(child)
    tree.values = dict(sorted(tree.values.items(), key=lambda item: -item[1]))

    node = tree.root
    while not node.reveal and valued(node):
        node = max(valued(node), key=worth)
    if node.state.is_won:
        tree.record_win(node)
    elif is_win_or_lose and worth(tree.root) == 1:
        tree.win = Moves(node.moves)
