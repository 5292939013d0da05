"""Two players who take turns: aima-python's `Game`, with chance nodes or without."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node, check_score
from .space import Action, Space, checked_result, initial_of, listed, method

CHANCE = "chance"


def check_probabilities(probabilities: list[Any], where: Callable[[], str]) -> None:
    if (lowest := min(probabilities, default=0)) < 0:
        raise SolitaireError(f"{where()}, but a probability there is negative: {lowest}")
    if not math.isclose(total := sum(probabilities), 1, abs_tol=0.02):
        raise SolitaireError(f"{where()}, but its probabilities add up to {float(total):g}, not 1")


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
        node = self.root()
        while node.is_chance:
            node = next(self.offspring(node))
        self._player = self._to_move(node.state)

    @property
    def has_dice(self) -> bool:
        """Whether it is aima-python's StochasticGame, which rolls before every move."""
        return hasattr(self.game, "chances")

    def _to_move(self, state: Any) -> Any:
        return self.game.to_move(state) if hasattr(self.game, "to_move") else state.to_move

    def _is_up_to_chance(self, state: Any, is_unrolled: bool) -> bool:
        if self.has_dice:
            return is_unrolled and not self._is_terminal(state)
        return not self._is_terminal(state) and self._to_move(state) == CHANCE

    def root(self) -> Node:
        is_unrolled = getattr(self.start, "chance", None) is None
        return Node(self.start, _is_roll=self._is_up_to_chance(self.start, is_unrolled))

    def actions(self, state: Any) -> list[Action]:
        return [] if self._is_terminal(state) else listed(self._actions(state))

    def follow(self, node: Node, action: Action) -> Node:
        game, state, is_a_move = self.game, node.state, not node._is_roll
        by_dice = node._is_roll and self.has_dice
        step = method(game, "game with chances", "outcome") if by_dice else self._result
        after = checked_result(state, step(state, action[0]))
        child = Node(after, node, action, node.g + is_a_move, node.depth + 1)
        child._is_roll = self._is_up_to_chance(after, is_a_move)
        if node._is_roll:
            given = action if by_dice else (state, action[0])
            probability = method(game, "game of chance", "probability")(*given)
            child.probability = check_score("probability", probability)
        return child

    def offspring(self, node: Node) -> Iterator[Node]:
        if not node._is_roll:
            return super().offspring(node)
        ways = self.game.chances if self.has_dice else self._actions
        outcomes = [self.follow(node, action) for action in listed(ways(node.state))]
        probabilities = [one.probability for one in outcomes]
        check_probabilities(probabilities, lambda: f"{quoted(node.state)} is a chance node")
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
