"""A game tree that is written out, as in ``[[3, 12, 8], [2, 4, 6]]``."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node
from .games import CHANCE, TwoPlayers

_DEEPEST = 100


@dataclass(frozen=True, repr=False)
class Subtree:
    path: tuple[Any, ...]
    tree: Any = field(compare=False)
    player: str = field(compare=False)

    def __repr__(self) -> str:
        return repr(self.tree)


def _is_chance(tree: Any) -> bool:
    """A list of (probability, subtree) tuples."""
    return isinstance(tree, list) and all(
        isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], Real) for pair in tree
    )


def _branches(tree: Any) -> dict[Any, Any]:
    if isinstance(tree, dict):
        return tree
    return dict(enumerate([part for _, part in tree] if _is_chance(tree) else tree))


def _has_chance(tree: Any, depth: int = 0) -> bool:
    """It also refuses what is no tree."""
    if isinstance(tree, Real) and tree == tree:
        return False
    if not isinstance(tree, list | tuple | dict) or not tree:
        raise SolitaireError(f"a tree holds numbers, and lists of them, but not {quoted(tree)}")
    if depth > _DEEPEST:
        raise SolitaireError(f"nested lists may be at most {_DEEPEST} deep")
    if _is_chance(tree) and abs((total := sum(p for p, _ in tree)) - 1) > 0.02:
        raise SolitaireError(
            f"a list of pairs is a chance node, but the probabilities in {quoted(tree)} add up to "
            f"{float(total):g}, not 1. For a player's choices, write lists and not tuples."
        )
    below = [_has_chance(part, depth + 1) for part in _branches(tree).values()]
    return _is_chance(tree) or any(below)


class _Game:
    def __init__(self, tree: Any) -> None:
        self.initial = Subtree((), tree, "max")

    def to_move(self, state: Subtree) -> str:
        return CHANCE if _is_chance(state.tree) else state.player

    def actions(self, state: Subtree) -> list[Any]:
        return [] if self.is_terminal(state) else list(_branches(state.tree))

    def result(self, state: Subtree, action: Any) -> Subtree:
        other = "min" if state.player == "max" else "max"
        player = state.player if _is_chance(state.tree) else other
        return Subtree((*state.path, action), _branches(state.tree)[action], player)

    def probability(self, state: Subtree, action: int) -> Any:
        return state.tree[action][0]

    def is_terminal(self, state: Subtree) -> bool:
        return isinstance(state.tree, Real)

    terminal_test = is_terminal

    def utility(self, state: Subtree, player: str) -> Any:
        return state.tree if player == "max" else -state.tree


class NestedLists(TwoPlayers):
    is_written_out = True

    def __init__(self, tree: Any) -> None:
        has_chance = _has_chance(tree)
        super().__init__(_Game(tree))
        self.has_chance = has_chance

    def worth(self, node: Node) -> Any:
        if not self.is_finished(node):
            raise SolitaireError(
                f"{quoted(node.state.tree)} lies below that depth, and has no value of its own: "
                "leave depth out, or give evaluate"
            )
        return node.state.tree
