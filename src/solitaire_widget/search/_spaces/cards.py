"""Solitaire: a `Position`, or a `View`, where a move that turns up a card is a chance node."""

import random
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from numbers import Real
from typing import Any

from ..._engine.board import after_legal, parts_of, playable_cards
from ..._engine.errors import SolitaireError, quoted
from ..._engine.moves import Move
from ..._engine.policies import deals_rows
from ..._engine.position import Position, View
from ..._engine.referee import legal_move
from ..._engine.reveal import Reveal, TurnUp
from ..._engine.stock import is_stuck, is_visibly_stuck, trip
from .._heuristics import moves_needed
from .._node import Node
from .space import Action, Space

_OUTCOMES_BEFORE_REFUSING = 100


def jumps(position: Position) -> Iterator[tuple[Action, Position]]:
    """Each card move, with whatever draws it takes to reach a stock card first; and a row."""
    for move in position.legal_moves():
        if move.card or deals_rows(position.rules):
            yield (move,), after_legal(position, move)
    playable, draws = playable_cards(position), []
    for stop in trip(position):
        draws.append(stop.move)
        position = after_legal(position, stop.move)
        if stop.drawn and parts_of(position).talon[stop.drawn - 1] in playable:
            for move in position.legal_moves():
                if move.card and move.source == "w":
                    yield (*draws, move), after_legal(position, move)


def _outcome_node(chance: Node, outcome: TurnUp[View]) -> Node:
    probability, cards, view = outcome
    return Node(view, chance, (), chance.g, chance.depth + 1, probability=probability, _cards=cards)


def _outcome_nodes(chance: Node, reveal: Reveal[View]) -> Iterator[Node]:
    """A picture may show the first few of a row's, but a search that needs them all is refused."""
    for count, outcome in enumerate(reveal.outcomes()):
        if count == _OUTCOMES_BEFORE_REFUSING:
            reveal.check_can_be_listed()
        yield _outcome_node(chance, outcome)


class Cards(Space):
    is_solitaire = True
    usual_depth = 4
    usual_nodes = 200_000

    def __init__(self, start: Position | View, skip_draws: bool = False) -> None:
        self.start, self._skip_draws = start, skip_draws
        self.has_chance = isinstance(start, View)

    def actions(self, state: Any) -> list[Action]:
        if self._skip_draws:
            return [action for action, _ in jumps(state)]
        return [(move,) for move in state.legal_moves()]

    def follow(self, node: Node, action: Action) -> Node:
        state, g, depth = node.state, node.g + len(action), node.depth + 1
        if not self.has_chance:
            for move in action:
                state = after_legal(state, move)
        elif (reveal := Reveal(state, action[0])).is_gamble:
            return Node(state, node, action, g, depth, _reveal=reveal)
        else:
            state = next(reveal.outcomes()).view
        return Node(state, node, action, g, depth)

    def offspring(self, node: Node) -> Iterator[Node]:
        if node._reveal:
            return _outcome_nodes(node, node._reveal)
        if self._skip_draws:
            g, depth = node.g, node.depth + 1
            return (Node(to, node, by, g + len(by), depth) for by, to in jumps(node.state))
        return (self.follow(node, (move,)) for move in node.state.legal_moves())

    def checked(self, state: Any, given: Any) -> Action:
        moves: list[Move] = []
        for move in given if isinstance(given, tuple) and given else [given]:
            state = after_legal(state, moves[-1]) if moves else state
            moves.append(legal_move(state, move))
        return tuple(moves)

    def key(self, state: Any) -> Hashable:
        return state  # type: ignore[no-any-return]

    def is_goal(self, state: Any) -> bool:
        return bool(state.is_won)

    def is_finished(self, node: Node) -> bool:
        return not node.state.legal_moves()

    def is_dead_end(self, node: Node, is_blind: bool) -> bool:
        return (is_visibly_stuck if is_blind or self.has_chance else is_stuck)(node.state)

    def worth(self, node: Node) -> Fraction:
        return Fraction(node.state.is_won)

    def estimate(self, node: Node) -> float:
        return moves_needed(node.state)

    def random_outcome(self, node: Node, rng: random.Random) -> Node:
        assert node._reveal
        return _outcome_node(node, node._reveal.random_outcome(rng))

    def sample(self, state: Any, rng: random.Random) -> Any:
        return state.sample(rng) if self.has_chance else state

    def play_out(
        self,
        node: Node,
        length: int,
        choose: Callable[[Any], Any] | None,
        rng: random.Random,
        spend: Callable[[], None],
    ) -> tuple[float, list[Any] | None]:
        """The reward is the share of cards home."""
        position, played = self.sample(node.state, rng), list[Move]()
        while len(played) < length and (moves := position.legal_moves()):
            spend()
            played.append(legal_move(position, choose(position)) if choose else rng.choice(moves))
            position = after_legal(position, played[-1])
        is_a_win = position.is_won and not self.has_chance
        return position.cards_home / position.rules.cards, played if is_a_win else None

    def is_reward(self, playout: Callable[[Any], Any]) -> bool:
        """Asked at the root, because a function that picks moves has no answer at a dead end."""
        if not self.start.legal_moves():
            return False
        answer = playout(self.sample(self.start, random.Random(0)))
        if not isinstance(answer, Move | str | Real):
            raise SolitaireError(f"playout must return a move or a reward, not {quoted(answer)}")
        return isinstance(answer, Real)
