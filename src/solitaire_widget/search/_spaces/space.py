"""All that the searches and the explorer know of a game."""

import math
import random
from collections.abc import Callable, Hashable, Iterator, Mapping, Set
from dataclasses import fields, is_dataclass
from numbers import Real
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node, check_score

Action = tuple[Any, ...]
"""The moves on one edge."""
Estimator = Callable[[Node], float]


class Space:
    """An adapter gives `start`, `actions`, `follow` and `is_goal`; the rest have defaults."""

    start: Any
    has_opponent = False
    has_chance = False
    is_solitaire = False
    is_written_out = False
    """Whether the whole tree is given, so that a figure can show what a search left out."""
    usual_depth: float = math.inf
    usual_nodes = 1_000_000

    def actions(self, state: Any) -> list[Action]:
        raise NotImplementedError

    def follow(self, node: Node, action: Action) -> Node:
        """The child that an action leads to."""
        raise NotImplementedError

    def is_goal(self, state: Any) -> bool:
        raise NotImplementedError

    def offspring(self, node: Node) -> Iterator[Node]:
        return (self.follow(node, action) for action in self.actions(node.state))

    def root(self) -> Node:
        return Node(self.start)

    def checked(self, state: Any, given: Any) -> Action:
        """What a user gave as an action, if it is legal."""
        for action in self.actions(state):
            if frozen(action[0]) == frozen(given):
                return action
        raise SolitaireError(f"{quoted(given)} is not one of the actions in {quoted(state)}")

    def key(self, state: Any) -> Hashable:
        return frozen(state)

    def is_finished(self, node: Node) -> bool:
        return not self.actions(node.state)

    def is_dead_end(self, node: Node, is_blind: bool) -> bool:
        return not self.has_opponent and self.is_finished(node)

    def turn(self, node: Node) -> str:
        """Whose it is at a node that is no chance node: "max" or "min"."""
        return "max"

    def plies(self, node: Node) -> float:
        """What a search's `depth` counts."""
        return int(node.g)

    def worth(self, node: Node) -> Any:
        """Of a leaf, when there is no evaluation function."""
        return int(self.is_goal(node.state))

    def estimate(self, node: Node) -> float:
        """The game's own heuristic."""
        return 0

    def estimator(self, heuristic: Callable[[Any], float]) -> Estimator:
        """A user's heuristic, as a function of a node."""
        return lambda node: heuristic(node.state)

    def random_outcome(self, node: Node, rng: random.Random) -> Node:
        outcomes = list(self.offspring(node))
        return rng.choices(outcomes, [float(one.probability or 0) for one in outcomes])[0]

    def play_out(
        self,
        node: Node,
        length: int,
        choose: Callable[[Any], Any] | None,
        rng: random.Random,
        spend: Callable[[], None],
    ) -> tuple[float, list[Any] | None]:
        """The reward, and the further moves if they are a sure way to the goal."""
        played: list[Any] = []
        while node.is_chance or (len(played) < length and (actions := self.actions(node.state))):
            spend()
            if node.is_chance:
                node = self.random_outcome(node, rng)
                continue
            action = self.checked(node.state, choose(node.state)) if choose else rng.choice(actions)
            played += action
            node = self.follow(node, action)
        is_a_win = not self.has_opponent and self.is_goal(node.state)
        return float(self.worth(node)), played if is_a_win else None

    def is_reward(self, playout: Callable[[Any], Any]) -> bool:
        """Whether a playout function gives rewards. Actions are often ints, so those aren't."""
        node = self.root()
        while node.is_chance:
            node = next(self.offspring(node))
        return bool(self.actions(node.state)) and isinstance(playout(node.state), float)

    def sample(self, state: Any, rng: random.Random) -> Any:
        """A state with nothing hidden."""
        return state

    def name(self, state: Any) -> str:
        """A label for the node itself, if its state is short enough."""
        is_plain = isinstance(state, str | Real | tuple | list)
        return text if is_plain and len(text := str(state)) <= 16 else ""


def method(source: Any, kind: str, *names: str) -> Callable[..., Any]:
    """The first that it has of a method's names."""
    for name in names:
        if callable(found := getattr(source, name, None)):
            return found  # type: ignore[no-any-return]
    raise SolitaireError(
        f"a {kind} needs a method {' or '.join(names)}, and {_named(source)} has none"
    )


def initial_of(source: Any, kind: str) -> Any:
    if not hasattr(source, "initial"):
        raise SolitaireError(
            f"a {kind} needs an attribute initial, its first state, and {_named(source)} has none"
        )
    return source.initial


def _named(source: Any) -> str:
    return f"this {type(source).__name__}"


def listed(actions: Any) -> list[Action]:
    if not hasattr(actions, "__iter__"):
        raise SolitaireError(f"actions must return a list of actions, not {quoted(actions)}")
    return [(action,) for action in actions]


def checked_result(state: Any, after: Any) -> Any:
    if after is None or (after is state and type(state).__hash__ is None):
        raise SolitaireError("result must return a new state, and leave the old one as it was")
    return after


def checked_cost(source: str, cost: Any) -> Any:
    if check_score(source, cost) < 0:
        raise SolitaireError(f"a cost can't be negative, and {source} gave {cost}")
    return cost


class _ByEquality:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __hash__(self) -> int:
        has_own_repr = repr(self._value) != object.__repr__(self._value)
        return hash(repr(self._value)) if has_own_repr else 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _ByEquality):
            return False
        try:
            return bool(self._value == other._value)
        except ValueError:  # it holds an array, whose == gives another
            return frozen(_attributes(self._value)) == frozen(_attributes(other._value))


def _attributes(value: Any) -> Any:
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value) if field.compare]
    return object.__getstate__(value)


def frozen(value: Any) -> Hashable:
    """The value itself if it can be hashed, and otherwise a stand-in that can."""
    try:
        hash(value)
    except TypeError:
        if isinstance(value, Mapping):
            try:
                return frozenset(value.items())
            except TypeError:
                return frozenset((key, frozen(part)) for key, part in value.items())
        if isinstance(value, list | tuple):
            try:
                hash(whole := tuple(value))
            except TypeError:
                whole = tuple(map(frozen, value))
            return whole
        if isinstance(value, Set):
            return frozenset(value)
        return frozen(value.tolist()) if hasattr(value, "tolist") else _ByEquality(value)
    return value  # type: ignore[no-any-return]
