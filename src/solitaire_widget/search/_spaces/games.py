"""Two players who take turns: aima-python's `Game`, with chance nodes or without."""

import math
from collections.abc import Iterator
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node, check_score
from .space import Action, Space, checked_result, initial_of, listed, method

CHANCE = "chance"


class TwoPlayers(Space):
    """Values are for the player who moves first."""

    has_opponent = True

    def __init__(self, game: Any) -> None:
        self.game, self.start = game, initial_of(game, "game")
        self._actions = method(game, "game", "actions")
        self._result = method(game, "game", "result")
        self._utility = method(game, "game", "utility")
        self._is_terminal = method(game, "game", "terminal_test", "is_terminal")
        if hasattr(game, "to_move") or not hasattr(self.start, "to_move"):
            method(game, "game", "to_move")
        self.has_chance = hasattr(game, "probability")
        self._rolls_after_each_move = hasattr(game, "chances")  # aima-python's StochasticGame
        node = self.root()
        while node.is_chance:
            node = next(self.offspring(node))
        self._player = self._to_move(node.state)

    def _to_move(self, state: Any) -> Any:
        return self.game.to_move(state) if hasattr(self.game, "to_move") else state.to_move

    def _is_up_to_chance(self, state: Any, after_a_move: bool) -> bool:
        if self._rolls_after_each_move:
            return after_a_move and not self._is_terminal(state)
        return not self._is_terminal(state) and self._to_move(state) == CHANCE

    def root(self) -> Node:
        return Node(self.start, is_roll=self._is_up_to_chance(self.start, False))

    def actions(self, state: Any) -> list[Action]:
        return [] if self._is_terminal(state) else listed(self._actions(state))

    def follow(self, node: Node, action: Action) -> Node:
        game, state, is_a_move = self.game, node.state, not node.is_roll
        by_dice = node.is_roll and self._rolls_after_each_move
        step = method(game, "game with chances", "outcome") if by_dice else self._result
        after = checked_result(state, step(state, action[0]))
        child = Node(after, node, action, node.g + is_a_move, node.depth + 1)
        child.is_roll = self._is_up_to_chance(after, is_a_move)
        if node.is_roll:
            given = action if by_dice else (state, action[0])
            probability = method(game, "game of chance", "probability")(*given)
            child.probability = check_score("probability", probability)
        return child

    def offspring(self, node: Node) -> Iterator[Node]:
        if not node.is_roll:
            return super().offspring(node)
        ways = self.game.chances if self._rolls_after_each_move else self._actions
        outcomes = [self.follow(node, action) for action in listed(ways(node.state))]
        if not math.isclose(
            total := sum(one.probability or 0 for one in outcomes), 1, abs_tol=0.02
        ):
            raise SolitaireError(
                f"the probabilities at {quoted(node.state)} add up to {float(total):g}, not 1"
            )
        return iter(outcomes)

    def is_goal(self, state: Any) -> bool:
        return bool(self._is_terminal(state)) and self.worth(Node(state)) > 0

    def is_finished(self, node: Node) -> bool:
        return bool(self._is_terminal(node.state))

    def turn(self, node: Node) -> str:
        if self._is_terminal(node.state):
            return "end"
        return "max" if self._to_move(node.state) == self._player else "min"

    def worth(self, node: Node) -> Any:
        """An unfinished game counts as a draw."""
        if not self._is_terminal(node.state):
            return 0
        return check_score("utility", self._utility(node.state, self._player))
