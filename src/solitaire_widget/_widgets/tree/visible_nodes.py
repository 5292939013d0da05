"""Which nodes the page gets. A tree beside a table must not give hidden cards away."""

from collections.abc import Container

from ..._engine.board import unseen_count
from ...search._node import Node


class VisibleNodes:
    """`nodes` only grows, so the page's numbers for them hold."""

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
