"""The tree that an explorer grows, and the nodes of it that the page gets."""

import sys
from collections.abc import Container

from ..._engine.board import unseen_count
from ..._engine.moves import Move
from ...search._node import Node
from ...search._spaces import Space
from ...search._tree import Tree


class ShownTree(Tree):
    """A node may have just some of its children: those that a game has played."""

    def __init__(self, space: Space) -> None:
        super().__init__(space, nodes=sys.maxsize)
        self._unfinished: set[Node] = set()

    def is_open(self, node: Node) -> bool:
        return node.children is None or node in self._unfinished

    def child(self, node: Node, move: Move) -> Node:
        for child in node.children or ():
            if child.action == (move,):
                return child
        self._unfinished.add(node)
        return self.adopt(self.space.follow(node, (move,)))

    def expand(self, node: Node) -> list[Node]:
        if node in self._unfinished:
            node.children = [self.child(node, move) for move in node.state.legal_moves()]
            self._unfinished.remove(node)
            return node.children
        return super().expand(node)


class VisibleNodes:
    """A tree beside a table must give no hidden card away. `nodes` only grows, so numbers hold."""

    def __init__(self, *, hides: bool) -> None:
        self.hides = hides
        self.nodes: list[Node] = []
        self.hidden: set[Node] = set()
        """On show, but not what follows them: their move turns up a card, and is unplayed."""
        self._on_show: set[Node] = set()

    def update(self, nodes: list[Node], played: Container[Node]) -> None:
        self.hidden = {node for node in self.hidden if node not in played}
        for node in nodes:
            parent = node.parent
            if node in self._on_show or not self._shows_children(parent):
                continue
            self._on_show.add(node)
            self.nodes.append(node)
            if self.hides and parent and node not in played:  # noqa: SIM102
                if unseen_count(node.state) < unseen_count(parent.state):
                    self.hidden.add(node)

    def _shows_children(self, node: Node | None) -> bool:
        return node is None or (node in self._on_show and node not in self.hidden)
