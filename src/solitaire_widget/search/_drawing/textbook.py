"""A tree drawn as in a textbook: top down, with values in the nodes and cuts crossed out."""

import math
from collections.abc import Iterator
from functools import cached_property

from .._node import NEVER, Node
from . import shapes
from .shown import Moment, Shown, moments
from .top_down import Extent, across
from .words import SYMBOLS, Scores, edge_text, number

_MARGIN, _TOP = 14, 34
_SMALL = 12  # a font size
_FITS_INSIDE = 3  # characters, in a triangle or a diamond


class Textbook:
    """Every node has one place at every step."""

    def __init__(self, shown: Shown) -> None:
        self._shown, space = shown, shown.space
        self._kinds = dict(zip(shown.nodes, shown.kinds, strict=True))
        steps = shown.trace or ()
        self._is_sampled = any(step.reward is not None for step in steps[:1])
        # As in an exercise, a game tree is there from the start, with the values of its leaves.
        self.is_given = bool(steps) and bool(shown.nodes[0].role) and not self._is_sampled
        self._edges = {node: self._edge_text(node) for node in shown.nodes}
        self._principal = set(shown.principal)
        self._level = 58 + 16 * any(self._edges.values()) + 10 * self._has_scores_below
        if space.has_opponent:
            self._level += 8
        extents = {node: self._extent(node) for node in shown.nodes}
        xs = across(shown.nodes, extents)
        self.places = {n: (round(_MARGIN + xs[n]), _TOP + n.depth * self._level) for n in xs}
        self.width = math.ceil(max(xs[node] + extents[node][1] for node in xs)) + 2 * _MARGIN
        self.height = max(y for _, y in self.places.values()) + 42

    @cached_property
    def _has_scores_below(self) -> bool:
        return self._is_sampled or any("g" in node.scores for node in self._shown.nodes)

    @cached_property
    def _widest_beside(self) -> dict[Node, float]:
        widest = dict.fromkeys(self._shown.nodes, 0.0)
        for moment in moments(self._shown) if self.is_given else ():
            node = moment.step.node
            lines = self._beside(node, moment.scores.get(node, {})) if node in widest else []
            widest[node] = max(
                [widest.get(node, 0), *(shapes.text_width(t, _SMALL) for t in lines)]
            )
        return widest

    def _edge_text(self, node: Node) -> str:
        space, parent = self._shown.space, node.parent
        if parent is None:
            return ""
        if space.is_written_out and type(node.action[0]) is int:  # a mere index
            return number(node.probability or 0) if parent.role == "chance" else ""
        if space.is_solitaire or space.has_opponent:
            return edge_text(node)
        cost, name = node.g - parent.g, space.name(node.state)
        if name and name == edge_text(node):
            return number(cost)
        return edge_text(node) + ("" if cost == 1 else f" ({number(cost)})")

    def _glyph(self, node: Node) -> str:
        kind, space = self._kinds[node], self._shown.space
        is_leaf = self.is_given and not node.children and "value" in node.scores
        if kind == "end" or (is_leaf and kind == "plain"):
            return "end"
        if kind in ("win", "dead") or (kind == "repeat" and (is_leaf or not node.role)):
            return kind
        if node in self._shown.unexpanded and kind == "plain":
            return "open"
        return node.role or (space.turn(node) if space.has_opponent and kind == "plain" else kind)

    def _given_value(self, node: Node) -> str:
        """Of a leaf. A search that was cut off there never asked for it."""
        if "value" in node.scores and not node.children:
            return number(node.scores["value"])
        return number(self._shown.space.worth(node)) if self._kinds[node] == "end" else ""

    def _inside(self, node: Node, scores: Scores) -> str:
        glyph = self._glyph(node)
        if shapes.is_pointed(glyph):
            value = number(scores["value"]) if "value" in scores else ""
            return value if len(value) <= _FITS_INSIDE else ""
        name = "" if self._shown.space.has_opponent else self._shown.space.name(node.state)
        sign = shapes.SIGNS.get(glyph, "") if glyph != "open" or not name else ""
        return " ".join(filter(None, [sign, self._given_value(node) or name]))

    def _beside(self, node: Node, scores: Scores) -> list[str]:
        if not shapes.is_pointed(self._glyph(node)):
            return []
        texts = {name: number(scores[name]) for name in SYMBOLS if name in scores}
        if len(texts.get("value", "")) <= _FITS_INSIDE:
            texts.pop("value", None)
        if (texts.get("alpha"), texts.get("beta")) == ("-∞", "∞"):
            del texts["alpha"], texts["beta"]
        return [f"{SYMBOLS[name]}={text}" for name, text in texts.items()]

    def _below(self, scores: Scores) -> str:
        named = () if scores.keys() & SYMBOLS else scores.items()
        return " ".join(f"{name}={number(score)}" for name, score in named)

    def _half(self, node: Node) -> float:
        return shapes.half_width(self._glyph(node), self._inside(node, {}))

    def _extent(self, node: Node) -> Extent:
        below = f"n={node.visits} v=0.00" if self._is_sampled else self._below(node.scores)
        half = max(
            self._half(node) + 2,
            shapes.text_width(self._edges[node]) / 2,
            shapes.text_width(below, _SMALL) / 2,
        )
        beside = self._widest_beside[node]
        return -half, max(half, beside and self._half(node) + 4 + beside)

    def _ends(self, node: Node) -> tuple[float, float, float, float]:
        assert node.parent
        (x1, y1), (x2, y2) = self.places[node.parent], self.places[node]
        return x1, y1 + (31 if self._has_scores_below else 15), x2, y2 - 14

    def _is_there(self, node: Node, moment: Moment | None) -> bool:
        return (
            moment is None or moment.is_last or node.born <= moment.step.number or not node.parent
        )

    def edge(self, node: Node, moment: Moment | None, is_blank: bool = False) -> str:
        """With no moment, a tree that is not searched."""
        if not node.parent or not (self.is_given or self._is_there(node, moment)):
            return ""
        x1, y1, x2, y2 = self._ends(node)
        d = f"M{x1} {y1}L{x2} {y2}"
        if moment is None or is_blank:
            return shapes.path(d, "edge", edges="plain")
        if _is_pruned(node, moment):
            return shapes.path(d, "edge", edges="pruned")
        if moment.is_last and node in self._principal:
            kind = "win" if self._shown.goal and not node.role else "principal"
            return shapes.path(d, "good", 3.5, edges=kind)
        return shapes.path(d, "edge", 1.3 if self._is_there(node, moment) else 0.5, edges="plain")

    def node(self, node: Node, moment: Moment | None, is_blank: bool = False) -> str:
        is_there = self._is_there(node, moment)
        if not (is_there or self.is_given):
            return ""
        x, y = self.places[node]
        scores = moment.scores.get(node, {}) if moment else {}
        if is_blank:
            scores = {"h": scores["h"]} if "h" in scores else {}
        half = self._half(node)
        parts = [
            shapes.label(self._edges[node], x, y - 24),
            shapes.node_shape(self._glyph(node), x, y, half, self._inside(node, scores)),
            shapes.label(self._below(scores), x, y + 31, "focus", _SMALL),
        ]
        lines = self._beside(node, scores)
        for n, line in enumerate(lines):
            down = y + 10 + 13 * n - 6.5 * len(lines)
            parts.append(shapes.label(line, x + half + 4, down, "focus", _SMALL, "start"))
        if self._shown.folded[node]:
            parts.append(shapes.label(f"+{self._shown.folded[node]:,}", x, y + 31, "quiet", _SMALL))
        if moment is None or is_blank:
            return "".join(parts)
        if _is_pruned(node, moment) or not is_there:
            parts = ['<g opacity=".45">', *parts, "</g>"]
        return "".join([*parts, *self._marks(node, moment)])

    def _marks(self, node: Node, moment: Moment) -> Iterator[str]:
        (x, y), clock = self.places[node], moment.step.number
        if node.queued <= clock < node.left:
            yield shapes.ring("frontier", x, y, self._half(node))
        if node is self._shown.stand_in[moment.step.node] and not (moment.is_last and node.role):
            yield shapes.ring("current", x, y, self._half(node))
        if not node.parent:
            return
        x1, y1, x2, y2 = self._ends(node)
        share = 0.35 if self._edges[node] else 0.55
        at = x1 + share * (x2 - x1), y1 + share * (y2 - y1)
        down = math.degrees(math.atan2(y2 - y1, x2 - x1))
        if _is_pruned(node, moment) and not _is_pruned(node.parent, moment):
            yield shapes.cross(*at)
        elif node is moment.source:
            yield shapes.arrowhead(*at, down + 180, "focus", "backup")
        elif moment.is_last and node.role and node in self._principal and node.depth == 1:
            yield shapes.arrowhead(*at, down, "good", "chosen")


def _is_pruned(node: Node, moment: Moment) -> bool:
    return node.pruned != NEVER and (moment.is_last or node.pruned <= moment.step.number)
