"""What is written on a tree, and said of each step."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..._engine.cards import CARDS
from ..._engine.moves import DRAW
from .._node import Node
from .._spaces import Space
from .._spaces.nested import Subtree
from .boards import drawn_grid, grid_of, own_picture

Scores = Mapping[str, Any]
SYMBOLS = {
    "value": "v",
    "alpha": "\N{GREEK SMALL LETTER ALPHA}",
    "beta": "\N{GREEK SMALL LETTER BETA}",
}
_LONGEST_LABEL = 28
_LONGEST_TEXT = 4000
_MOST_TERMS = 4


def number(value: float | Fraction) -> str:
    if isinstance(value, Fraction) and value.denominator < 100:
        return str(value)
    number = float(value)
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    if 1 <= abs(number) < 1e12:
        return f"{number:.2f}".rstrip("0").rstrip(".")
    return f"{number or 0:.3g}"


def scores_text(scores: Scores) -> str:
    if "alpha" in scores:
        value_first = sorted(scores.items(), key=lambda score: score[0] != "value")
        return " ".join(f"{SYMBOLS.get(name, name)}={number(v)}" for name, v in value_first)
    return " ".join(f"{name} {number(v)}" for name, v in scores.items())


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def action_text(node: Node) -> str:
    if node._cards:
        return " ".join(CARDS[code] for code in node._cards)
    if node.action and isinstance(node.state, Subtree) and type(node.action[0]) is int:
        return f"branch {node.action[0]}"
    if len(node.action) > 1:
        return f"{node.action.count(DRAW)} draws, {node.action[-1]}"
    return _shortened(" ".join("".join(map(str, node.action)).split()), _LONGEST_LABEL)


def edge_text(node: Node) -> str:
    is_chosen = node.parent and node.parent.role == "min"  # so its chance plays no part
    if node.probability is None or is_chosen:
        return action_text(node)
    return f"{action_text(node)} ({node.probability if node._cards else number(node.probability)})"


def kind_of(node: Node, space: Space, is_blind: bool = False) -> str:
    if node.is_chance:
        return "chance"
    if space.has_opponent:
        return "end" if space.is_finished(node) else "plain"
    if space.is_goal(node.state):
        return "win"
    if node.same_as:
        return "repeat"
    return "dead" if not node.children and space.is_dead_end(node, is_blind) else "plain"


class BackingUp:
    """The values so far. No step looks at all of a node's children, which may be thousands."""

    def __init__(self) -> None:
        self._values: dict[Node, Any] = {}
        self._valued: dict[Node | None, list[Node]] = defaultdict(list)
        self._first_with: dict[tuple[Node | None, Any], Node] = {}

    def note(self, node: Node, value: Any) -> None:
        if node not in self._values:
            self._valued[node.parent].append(node)
        self._values[node] = value
        if not self._child_with(node.parent, value):
            self._first_with[node.parent, value] = node

    def _child_with(self, node: Node | None, value: Any) -> Node | None:
        child = self._first_with.get((node, value))
        return child if child and self._values[child] == value else None

    def explain(self, node: Node, returned: Node | None) -> tuple[Node | None, str]:
        """The child whose value a node has just taken, if any, and a sentence that says why."""
        values, children = self._values, self._valued[node]
        if not children:
            return None, ""
        value = number(values[node])
        if node.role == "chance":
            listed = children if len(children) <= _MOST_TERMS else children[-1:]
            terms = [f"{number(c.probability or 0)} × {number(values[c])}" for c in listed]
            return None, f"{'… + ' * (listed is not children)}{' + '.join(terms)} = {value}"
        best = self._child_with(node, values[node])
        if returned and returned.parent is node and returned in values and returned is not best:
            gives = f"{action_text(returned)} gives {number(values[returned])}"
            return None, f"{gives}, so {(node.role or '').upper()} keeps {value}."
        return best, f"The value {value} backs up from {action_text(best)}." if best else ""


def name_of(node: Node, space: Space) -> str:
    """What a class would call it, if its state is a name."""
    is_a_name = isinstance(node.state, str) or not space.has_opponent
    return space.name(node.state) if is_a_name and not grid_of(node.state, space) else ""


def board_of(node: Node, space: Space) -> dict[str, str]:
    """A state as it shows itself: a picture, a piece of HTML, or text."""
    state = node.state
    text = _shortened(state if isinstance(state, str) else repr(state), _LONGEST_TEXT)
    if node._reveal:
        return {"kind": "svg", "source": str(state.to_svg(arrows=node.action)), "text": text}
    for kind in "svg", "html":
        if (source := own_picture(state, kind)) is not None:
            return {"kind": kind, "source": source, "text": text}
    if grid := grid_of(state, space):
        return {"kind": "svg", "source": drawn_grid(grid).alone(), "text": text}
    return {"kind": "text", "source": "", "text": text}
