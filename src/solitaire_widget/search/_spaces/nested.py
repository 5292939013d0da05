"""A game tree that is written out, as in ``[[3, 12, 8], [2, 4, 6]]``."""

import reprlib
from dataclasses import dataclass, field
from functools import cached_property, partial
from numbers import Real
from typing import Any

from ..._engine.errors import SolitaireError, quoted
from .._node import Node
from .games import CHANCE, TwoPlayers, check_probabilities

_DEEPEST = 100
# Lists may share their parts, so that twenty of them make a million leaves.
_IN_BRIEF = reprlib.Repr()
_IN_BRIEF.maxlevel, _IN_BRIEF.maxlist, _IN_BRIEF.maxdict = 4, 8, 8


@dataclass(frozen=True, repr=False)
class Subtree:
    path: tuple[Any, ...]
    tree: Any = field(compare=False)
    player: str = field(compare=False)

    @cached_property
    def is_chance(self) -> bool:
        return _is_chance(self.tree)

    def __repr__(self) -> str:
        return _IN_BRIEF.repr(self.tree)


def _is_chance(tree: Any) -> bool:
    """A list of (probability, subtree) tuples."""
    return isinstance(tree, list) and all(
        isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], Real) for pair in tree
    )


def _has_chance(tree: Any) -> bool:
    """It also refuses what is no tree. A list that stands in several places is read once."""
    level, has_chance = [tree], False
    for _ in range(_DEEPEST + 2):
        below: dict[int, Any] = {}
        for part in level:
            if isinstance(part, Real) and part == part:
                continue
            if not isinstance(part, list | tuple | dict) or not part:
                raise SolitaireError(
                    f"a tree holds numbers, and lists of them, but not {quoted(part)}"
                )
            if _is_chance(part):
                has_chance = True
                check_probabilities([p for p, _ in part], partial(_as_a_chance_node, part))
                part = [subtree for _, subtree in part]
            below |= {id(one): one for one in (part.values() if isinstance(part, dict) else part)}
        if not (level := [*below.values()]):
            return has_chance
    raise SolitaireError(f"nested lists may be at most {_DEEPEST} deep")


def _as_a_chance_node(tree: Any) -> str:
    return (
        f"{_IN_BRIEF.repr(tree)} is a list of pairs, and so a chance node (for a player's "
        "choices, write lists and not tuples)"
    )


class _Game:
    def __init__(self, tree: Any) -> None:
        self.initial = Subtree((), tree, "max")

    def to_move(self, state: Subtree) -> str:
        return CHANCE if state.is_chance else state.player

    def actions(self, state: Subtree) -> list[Any]:
        if self.is_terminal(state):
            return []
        return list(state.tree if isinstance(state.tree, dict) else range(len(state.tree)))

    def result(self, state: Subtree, action: Any) -> Subtree:
        path, branch = (*state.path, action), state.tree[action]
        if state.is_chance:
            return Subtree(path, branch[1], state.player)
        return Subtree(path, branch, "min" if state.player == "max" else "max")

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
                f"{node.state} lies below that depth, and has no value of its own: "
                "leave depth out, or give evaluate"
            )
        return node.state.tree
