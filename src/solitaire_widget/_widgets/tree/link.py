"""Keeps an explorer's tree, with a node for each move, at the same place as a table's game."""

from collections.abc import Iterator

from ..._engine.moves import Move
from ..._front.game import Game, state_of
from ..._game.node import GameNode, next_of, step_of
from ...search._node import Node
from .shown_tree import ShownTree

# A longer game is shown from its current position, to keep each move cheap.
_LONGEST_PATH = 300
_MOST_PLAYED_SHOWN = 1000
ON_A_LINE, ON_THE_CURRENT_LINE = 1, 2


class GameLink:
    """The tree's root is one node of a game, or its bare deal."""

    def __init__(self, game: Game, from_the_deal: bool = True) -> None:
        self.game = game
        at_deal = from_the_deal and step_of(game.node).moves_so_far <= _LONGEST_PATH
        self._base = None if at_deal else game.node
        self.root = state_of(game).start if at_deal else game.position

    def path(self, game: Game) -> list[Move] | None:
        """The game's moves since the root; ``None`` if the root no longer serves."""
        history, base = state_of(game).timeline, self._base
        index = history.index(base) if base else -1
        if game is not self.game or index is None or index > history.at:
            return None
        if (
            step_of(game.node).moves_so_far - (step_of(base).moves_so_far if base else 0)
            > _LONGEST_PATH
        ):
            return None
        return [move for node in history.line[index + 1 : history.at + 1] for move in node.moves]

    def go_to(self, path: list[Move], *, exactly: bool) -> None:
        """Go to the game's node at the end of these moves, or add one.

        Moves that stop part-way through a step go to its end, unless `exactly` is true.
        """
        nearest, done, beyond = self._base, 0, None
        for node, count in self._steps_along(path):
            if count > len(path):
                beyond = beyond or node
            elif count > done or nearest is None:
                nearest, done = node, count
        if beyond and not exactly and not (nearest and done == len(path)):
            self.game.goto(beyond)
        else:
            state_of(self.game).play_as_written(nearest, path[done:])

    def played(self, tree: ShownTree) -> dict[Node, int]:
        """Add the game's lines to the tree, the current one first, and say which they are."""
        history, marks = state_of(self.game).timeline, {tree.root: ON_THE_CURRENT_LINE}
        furthest = step_of(self.game.node).moves_so_far + _LONGEST_PATH
        waiting = [(tree.root, step) for step in self._steps_after(self._base)]
        room = _MOST_PLAYED_SHOWN
        while waiting and room > 0:
            node, step = waiting.pop()
            mark = ON_A_LINE if history.index(step) is None else ON_THE_CURRENT_LINE
            for move in step.moves[:room]:
                node = tree.child(node, move)
                marks.setdefault(node, mark)
                room -= 1
            if step_of(step).moves_so_far < furthest:
                waiting += [(node, after) for after in self._steps_after(step)]
        return marks

    def _steps_after(self, node: GameNode | None) -> list[GameNode]:
        """The one last played comes last, so that a stack takes it first."""
        if node is None:
            return [self.game.root]
        return sorted(node.children, key=lambda child: child is next_of(node))

    def _steps_along(self, path: list[Move]) -> Iterator[tuple[GameNode, int]]:
        """The nodes that agree with these moves as far as both go, and how far each goes."""
        waiting = [(node, 0) for node in self._steps_after(self._base)]
        while waiting:
            node, done = waiting.pop()
            moves = node.moves
            if moves[: len(path) - done] == path[done : done + len(moves)]:
                yield node, done + len(moves)
                if done + len(moves) < len(path):
                    waiting += [(after, done + len(moves)) for after in self._steps_after(node)]
