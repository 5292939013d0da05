"""The tree that an explorer grows."""

import sys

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
