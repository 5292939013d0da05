"""A tree drawn as in a textbook: top down, with values in the nodes and cuts crossed out."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from .._node import NEVER, Node
from . import shapes
from .boards import board_in_a_node
from .shown import Moment, Shown, moments
from .top_down import Extent, across
from .words import SYMBOLS, Scores, edge_text, number

_ROOMY_WIDTH = 1000  # beyond this, a figure is packed closely
_MARGIN, _TOP = 14, 34
_SMALL, _LINE = 12, 13  # a font size, and its line's height
_FITS_INSIDE = 3  # characters, in a triangle or a diamond


class Look(NamedTuple):
    """All that changes about a node from step to step. The defaults are for a blank figure."""

    scores: tuple[tuple[str, Any], ...] = ()
    is_valued: bool = True
    is_reached: bool = True
    is_pruned: bool = False
    is_waiting: bool = False
    is_current: bool = False
    mark: str = ""
    """On the edge above it: pruned, backup, chosen, or else principal."""


class Textbook:
    """Every node has one place at every step."""

    def __init__(self, shown: Shown) -> None:
        self._shown, space = shown, shown.space
        self._kinds = dict(zip(shown.nodes, shown.kinds, strict=True))
        self._edges = {node: self._edge_text(node) for node in shown.nodes}
        self._principal = set(shown.principal)
        self._children: dict[Node | None, list[Node]] = defaultdict(list)
        for node in shown.nodes:
            self._children[node.parent].append(node)
        boards = ((node, board_in_a_node(node.state, space)) for node in shown.nodes)
        self._boards = {node: board for node, board in boards if board}
        # A board takes the node's place. In a game, the shape that holds its value hangs below.
        self.above = max((board.down for board in self._boards.values()), default=14)
        self._drop = self.above + 20 if self._boards and space.has_opponent else 0
        self.is_packed = False
        self._lay_out()
        if self.width > _ROOMY_WIDTH:
            self.is_packed = True
            self._lay_out()

    def _lay_out(self) -> None:
        shown = self._shown
        lines = max(len(self._below(self._last_scores(node))) for node in shown.nodes)
        self.below = (self._drop + 15 if self._drop else self.above + 1) + (
            lines and 3 + _LINE * lines
        )
        level = self.above + self.below + 29 + 16 * any(self._edges.values())
        level += 8 * shown.space.has_opponent - 6 * bool(lines) + 10 * self.is_packed
        extents = {node: self._extent(node) for node in shown.nodes}
        xs, top = across(shown.nodes, extents, self.is_packed), _TOP + self.above - 14
        self.places = {n: (round(_MARGIN + xs[n]), round(top + n.depth * level)) for n in xs}
        self.width = math.ceil(max(xs[node] + extents[node][1] for node in xs)) + 2 * _MARGIN
        self.height = round(max(y for _, y in self.places.values()) + max(self.below, 31) + 11)

    def _last_scores(self, node: Node) -> Scores:
        return {"n": node.visits, "v": -0.11} if self._shown.is_sampled else node.scores

    @cached_property
    def _widest_bound(self) -> dict[int, float]:
        """By level. If each node had only the room that it needs, the gaps would show the cuts."""
        widest: dict[int, float] = defaultdict(float)
        for moment in moments(self._shown) if self._shown.is_backed_up else ():
            node = moment.step.node
            for line in (
                self._bounds(node, moment.scores.get(node, {})) if node in self._kinds else ()
            ):
                widest[node.depth] = max(widest[node.depth], shapes.text_width(line, _SMALL))
        return widest

    def _edge_text(self, node: Node) -> str:
        space, parent = self._shown.space, node.parent
        if parent is None:
            return ""
        if space.is_written_out and type(node.action[0]) is int:  # a mere index
            is_luck = parent.role == "chance" or (parent.is_chance and not parent.role)
            return number(node.probability or 0) if is_luck else ""
        if space.is_solitaire or space.has_opponent:
            return edge_text(node)
        cost, name = node.g - parent.g, space.name(node.state)
        if name and name == edge_text(node):
            return number(cost)
        return edge_text(node) + ("" if cost == 1 else f" ({number(cost)})")

    def _is_a_valued_leaf(self, node: Node) -> bool:
        return not node.children and "value" in node.scores

    def _glyph(self, node: Node, is_valued: bool = True) -> str:
        kind, space = self._kinds[node], self._shown.space
        is_leaf = is_valued and self._shown.is_backed_up and self._is_a_valued_leaf(node)
        if kind == "end" or (is_leaf and kind == "plain"):
            return "end"
        if kind in ("win", "dead") or (kind == "repeat" and (is_leaf or not node.role)):
            return kind
        if node in self._shown.unexpanded and kind == "plain":
            return "open"
        return node.role or (space.turn(node) if space.has_opponent and kind == "plain" else kind)

    def _leaf_value(self, node: Node) -> str:
        """A search that was cut off there never asked for it."""
        shown = self._shown
        if self._is_a_valued_leaf(node):
            return number(node.scores["value"])
        is_known = self._kinds[node] == "end" and (shown.is_given or not shown.is_backed_up)
        return number(shown.space.worth(node)) if is_known else ""

    def _inside(self, node: Node, look: Look) -> str:
        glyph, space = self._glyph(node, look.is_valued), self._shown.space
        if shapes.is_pointed(glyph):
            value = next((number(score) for name, score in look.scores if name == "value"), "")
            return value if len(value) <= _FITS_INSIDE else ""
        name = "" if space.has_opponent or node in self._boards else space.name(node.state)
        sign = shapes.SIGNS.get(glyph, "") if glyph != "open" or not name else ""
        value = self._leaf_value(node) if look.is_valued else ""
        return " ".join(filter(None, [sign, value or name]))

    def _bounds(self, node: Node, scores: Scores) -> list[str]:
        """With a value that is too long to go inside."""
        if not shapes.is_pointed(self._glyph(node)):
            return []
        texts = {name: number(scores[name]) for name in SYMBOLS if name in scores}
        if len(texts.get("value", "")) <= _FITS_INSIDE:
            texts.pop("value", None)
        if (texts.get("alpha"), texts.get("beta")) == ("-∞", "∞"):
            del texts["alpha"], texts["beta"]
        return [f"{SYMBOLS[name]}={text}" for name, text in texts.items()]

    def _has_bounds_above(self, node: Node) -> bool:
        """Beside it they would take more room than its leaves do."""
        below = self._children[node]
        is_narrow = len(below) <= 2 and not any(self._children[child] for child in below)
        return self.is_packed and is_narrow and not (self._edges[node] or self._drop)

    def _below(self, scores: Scores) -> list[str]:
        named = () if scores.keys() & SYMBOLS else scores.items()
        texts = [f"{name}={number(score)}" for name, score in named]
        return texts if self.is_packed or not texts else [" ".join(texts)]

    def _is_only_a_board(self, node: Node) -> bool:
        return node in self._boards and not self._drop

    def _half(self, node: Node, look: Look) -> float:
        if self._is_only_a_board(node):
            return self._boards[node].across
        glyph = self._glyph(node, look.is_valued)
        return shapes.half_width(glyph, self._inside(node, look), self.is_packed)

    def _extent(self, node: Node) -> Extent:
        looks = Look(), Look(is_valued=self._shown.is_given)
        shape = max(self._half(node, look) for look in looks)
        bounds = self._widest_bound[node.depth] * shapes.is_pointed(self._glyph(node))
        half = max(
            shape + 2 * (not self.is_packed) + 5 * (node._queued != NEVER) * self.is_packed,
            self._boards[node].across + 2 if node in self._boards else 0,
            shapes.text_width(self._edges[node]) / 2,
            *(shapes.text_width(line, _SMALL) / 2 for line in self._below(self._last_scores(node))),
        )
        if self._has_bounds_above(node):
            return -max(half, bounds / 2), max(half, bounds / 2)
        sign = 16 * bool(self._is_only_a_board(node) and self._inside(node, Look()))
        return -half, max(half, shape + 4 + (bounds or sign) if bounds or sign else 0)

    def look(self, node: Node, moment: Moment | None, is_blank: bool = False) -> Look | None:
        """None while it is not on show. With no moment, a tree that is not searched."""
        if moment is None or is_blank:
            return Look(tuple((name, h) for name, h in node.scores.items() if name == "h"))
        shown, clock = self._shown, moment.step.number
        is_reached = _is_reached(node, moment)
        is_next = shown.is_recursion and node.parent and _is_reached(node.parent, moment)
        if not (is_reached or is_next or shown.is_given):
            return None
        scores, is_pruned, mark = moment.scores.get(node, {}), _is_pruned(node, moment), ""
        if is_pruned and node.parent and not _is_pruned(node.parent, moment):
            mark = "pruned"
        elif node is moment.source:
            mark = "backup"
        elif moment.is_last and node in self._principal:
            mark = "chosen" if node.role and node.depth == 1 else "principal"
        return Look(
            tuple(scores.items()),
            shown.is_given or not shown.is_backed_up or "value" in scores,
            is_reached,
            is_pruned,
            node._queued <= clock < node._left,
            node is shown.stand_in[moment.step.node] and not (moment.is_last and node.role),
            mark,
        )

    def _ends(self, node: Node) -> tuple[float, float, float, float]:
        assert node.parent
        (x1, y1), (x2, y2) = self.places[node.parent], self.places[node]
        return x1, y1 + self.below, x2, y2 - self.above

    def edge(self, node: Node, look: Look) -> str:
        if not node.parent:
            return ""
        d = "M{:g} {:g}L{:g} {:g}".format(*self._ends(node))
        if look.is_pruned:
            return shapes.path(d, "edge", edges="pruned")
        if look.mark in ("chosen", "principal"):
            kind = "win" if self._shown.goal and not node.role else "principal"
            return shapes.path(d, "good", 3.5, edges=kind)
        return shapes.path(d, "edge", 1.3 if look.is_reached else 0.5, edges="plain")

    def board(self, node: Node, look: Look) -> str:
        if node not in self._boards:
            return ""
        return _faded(self._boards[node].at(*self.places[node]), look.is_pruned)

    def node(self, node: Node, look: Look) -> str:
        (x, top), scores, half = self.places[node], dict(look.scores), self._half(node, look)
        y, inside = top + self._drop, self._inside(node, look)
        parts = [shapes.label(self._edges[node], x, top - self.above - 10)]
        if self._is_only_a_board(node):
            parts.append(shapes.label(inside, x + half + 5, y + 5, anchor="start"))
        else:
            parts.append(shapes.node_shape(self._glyph(node, look.is_valued), x, y, half, inside))
        below = y + (14 if self._drop else self.above) + 17
        for n, line in enumerate(self._below(scores)):
            parts.append(shapes.label(line, x, below + _LINE * n, "focus", _SMALL))
        for n, line in enumerate(lines := self._bounds(node, scores)):
            if self._has_bounds_above(node):
                parts.append(
                    shapes.label(line, x, y - 10 + _LINE * (n - len(lines)), "focus", _SMALL)
                )
            else:
                down = y + 10 + _LINE * (n - len(lines) / 2)
                parts.append(shapes.label(line, x + half + 4, down, "focus", _SMALL, "start"))
        if self._shown.folded[node]:
            parts.append(shapes.label(f"+{self._shown.folded[node]:,}", x, below, "quiet", _SMALL))
        is_faint = look.is_pruned or not (look.is_reached or self._shown.is_given)
        return _faded("".join(parts), is_faint) + "".join(self._marks(node, look))

    def _marks(self, node: Node, look: Look) -> Iterator[str]:
        (x, y), half = self.places[node], self._half(node, look)
        size = half, self.above if self._is_only_a_board(node) else 14
        if look.is_waiting:
            yield shapes.ring("frontier", x, y + self._drop, *size)
        if look.is_current:
            yield shapes.ring("current", x, y + self._drop, *size)
        if look.mark in ("", "principal"):
            return
        x1, y1, x2, y2 = self._ends(node)
        share = 0.35 if self._edges[node] else 0.55
        at = x1 + share * (x2 - x1), y1 + share * (y2 - y1)
        down = math.degrees(math.atan2(y2 - y1, x2 - x1))
        if look.mark == "pruned":
            yield shapes.cross(*at)
        elif look.mark == "backup":
            yield shapes.arrowhead(*at, down + 180, "focus", "backup")
        else:
            yield shapes.arrowhead(*at, down, "good", "chosen")


def _faded(source: str, is_faint: bool) -> str:
    return f'<g opacity=".45">{source}</g>' if is_faint else source


def _is_reached(node: Node, moment: Moment) -> bool:
    return moment.is_last or node._born <= moment.step.number or not node.parent


def _is_pruned(node: Node, moment: Moment) -> bool:
    return node._pruned != NEVER and (moment.is_last or node._pruned <= moment.step.number)
