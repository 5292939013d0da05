"""Draws a student's recursion over a game of two players."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from ._node import Node
from ._recursion import RecursionWatcher
from ._spaces.space import frozen


class GameWatcher(RecursionWatcher):
    """A state may be a name or a small number, so only the calls under way tell its node."""

    def _current(self) -> Node | None:
        return next(reversed(self._frames.values()), None)

    def _node_among(self, arguments: list[Any]) -> Node | None:
        current, root = self._current(), self._tree.root
        near = [*(current.children or ())] if current else [root, *(root.children or ())]
        given = (node for node in reversed(near) if any(node.state is one for one in arguments))
        return next((node for node in given if node not in self._values), None)

    def node_of(self, state: Any) -> Node | None:
        if (current := self._current()) and current.state is state:
            return current
        return self._node_among([state]) or self._by_identity.get(id(state))

    def result(self, state: Any, action: Any) -> Any:
        tree, parent = self._tree, self.node_of(state)
        if parent is None:
            return tree.space.follow(Node(state), (action,)).state
        tree.expanded += parent.children is None
        known = (c for c in parent.children or () if frozen(c.action[0]) == frozen(action))
        child = next(known, None) or self._made(tree.adopt(tree.space.follow(parent, (action,))))
        return child.state

    def finish(self, answer: Any, is_complete: bool) -> None:
        plain, misfit = self._values, self._misfit("chance")
        # Negamax gives each value for the player to move.
        self._values = {node: self._for_the_first(node, value) for node, value in plain.items()}
        if self._misfit("chance") < misfit:
            self._events = [(k, n, self._turned(n, scores)) for k, n, scores in self._events]
        else:
            self._values = plain
        self._forget_the_root()
        super().finish(answer, is_complete)
        self._tree.value = self._tree.root.scores.get("value") if is_complete else None

    def _for_the_first(self, node: Node, value: Any) -> Any:
        return -value if node.g % 2 else value

    def _turned(self, node: Node, scores: dict[str, Any]) -> dict[str, Any]:
        if not node.g % 2:
            return scores
        other = {"alpha": "beta", "beta": "alpha", "value": "value"}
        return {other[name]: -score for name, score in scores.items()}

    def _forget_the_root(self) -> None:
        """Its call may return an action, so its children give its value."""
        root = self._tree.root
        if root.children:
            self._values.pop(root, None)
            self._events = [e for e in self._events if e[:2] != ("valued", root)]


class WatchedGame:
    """What the search is given in place of the game."""

    def __init__(self, game: Any, watcher: GameWatcher) -> None:
        self._game = game
        self.result = partial(_unwatched, watcher.result)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._game, name)
        return partial(_unwatched, found) if callable(found) else found


def _unwatched(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    """The game's own methods are no part of the recursion."""
    listener = sys.getprofile()
    if not callable(listener):
        return function(*arguments, **keywords)
    sys.setprofile(None)
    try:
        return function(*arguments, **keywords)
    finally:
        sys.setprofile(listener)
