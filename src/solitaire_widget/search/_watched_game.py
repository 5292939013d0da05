"""Draws a student's recursion over a game of two players."""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from ._node import Node
from ._recursion import RecursionWatcher
from ._spaces.space import frozen
from ._tree import Tree


class GameWatcher(RecursionWatcher):
    """A state may be a name or a small number, so only the calls under way tell its node."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree)
        self._by_action: dict[tuple[Node, Hashable], Node] = {}
        self._by_state: dict[tuple[Node, int], list[tuple[int, Node]]] = defaultdict(list)

    def _current(self) -> Node | None:
        return next(reversed(self._frames.values()), None)

    def _node_among(self, arguments: list[Any]) -> Node | None:
        current, root = self._current(), self._tree.root
        near = {
            made for one in arguments for made in self._by_state.get((current or root, id(one)), ())
        }
        given = [node for _, node in sorted(near, reverse=True)]  # the latest first
        given += [root] * (not current and any(root.state is one for one in arguments))
        return next((node for node in given if node not in self._values), None)

    def node_of(self, state: Any) -> Node | None:
        if (current := self._current()) and current.state is state:
            return current
        return self._node_among([state]) or self._by_identity.get(id(state))

    def result(self, state: Any, action: Any, is_a_roll: bool | None = None) -> Any:
        """In a game with dice, the search says which it wants."""
        tree, parent = self._tree, self.node_of(state)
        if parent is None or is_a_roll not in (None, parent._is_roll):
            return tree.space.follow(Node(state, _is_roll=bool(is_a_roll)), (action,)).state
        tree.expanded += parent.children is None
        if (child := self._by_action.get(key := (parent, frozen(action)))) is None:
            child = self._made(tree.adopt(tree.space.follow(parent, (action,))))
            self._by_action[key] = child
            self._by_state[parent, id(child.state)].append((len(self._by_action), child))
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
        if hasattr(game, "chances"):
            self.outcome = partial(self.result, is_a_roll=True)
            self.result = partial(self.result, is_a_roll=False)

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
