"""A node of a search tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from typing import Any, cast

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move, Moves
from .._engine.position import View
from .._engine.reveal import Reveal
from .._migrations.fields import restored

NEVER = 1 << 60


def check_score(source: str, score: Any) -> Any:
    """What a user's function returned, if it is a number."""
    if not isinstance(score, Real) and hasattr(score, "__float__"):
        score = float(score)
    if not isinstance(score, Real) or score != score:
        raise SolitaireError(f"{source} must return a number, not {quoted(score)}")
    return score


def line_of(moves: list[Any]) -> Moves:
    """Another game's actions stay a plain list."""
    return Moves(moves) if all(isinstance(move, Move) for move in moves) else cast(Moves, moves)


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """One way of reaching a position.

    Attributes
    ----------
    state
        A `Position`, a `View`, or another game's own state. In solitaire a chance node keeps the
        view from before its move.
    action
        The moves on the edge from the parent: one, several when draws are skipped, or none
        below a chance node.
    g
        The cost from the root: the number of moves, unless the problem has costs.
    parent, children, depth
        Its place in the tree. ``children`` is None until it is expanded.
    same_as
        An earlier node with the same state, if there is one.
    probability
        Of this outcome, below a chance node.
    visits, reward
        In `mcts`: how often it was reached, and the sum of the rewards.
    scores
        What the search worked out here: ``g``, ``h`` and ``f``, or ``value``.
    role
        ``"max"``, ``"min"`` or ``"chance"`` in a game tree, or ``"end"`` where a game of two
        players is over. None in a path search.
    priority
        Of the nodes on the frontier, the one with the lowest is taken next. None if unknown.
    """

    state: Any
    parent: "Node | None" = None
    action: tuple[Any, ...] = ()
    g: Any = 0
    depth: int = 0
    children: "list[Node] | None" = None
    scores: dict[str, float | Fraction] = field(default_factory=dict)
    same_as: "Node | None" = None

    _reveal: Reveal[View] | None = None
    probability: Fraction | None = None
    _cards: bytes = b""
    visits: int = 0
    reward: float = 0

    # The steps of the search at which it was made, scored, and put on and taken off the frontier.
    _born: int = 0
    _scored: int = 0
    _queued: int = NEVER
    _left: int = NEVER
    _pruned: int = NEVER  # the step at which alpha-beta or a beam cut it off

    role: str | None = None
    priority: Any = None
    _is_roll: bool = False  # a chance node of a game that is not solitaire
    _best: "Node | None" = None  # the child that a finished recursion chose

    @property
    def is_chance(self) -> bool:
        """Whether luck, and no player, picks the child."""
        return self._is_roll or self.turns_up_cards

    @property
    def turns_up_cards(self) -> bool:
        """Whether it is a chance node of solitaire."""
        return self._reveal is not None

    __setstate__ = restored

    def lineage(self) -> "Iterator[Node]":
        """This node, its parent, and so on up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    @property
    def moves(self) -> Moves:
        """The moves from the root."""
        return line_of([move for node in reversed([*self.lineage()]) for move in node.action])

    def __repr__(self) -> str:
        return f"<node after {self.moves!r}>"
