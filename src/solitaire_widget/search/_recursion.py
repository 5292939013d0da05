"""Draws a student's recursion from the states it makes and the values it returns."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from numbers import Real
from types import FrameType
from typing import Any

from .._engine.moves import Move
from .._engine.position import View
from .._engine.reveal import Reveal
from ._backing_up import choose, decide
from ._node import Node
from ._spaces.space import frozen
from ._tree import MOST_STUBS, Tree
from ._watching import arguments_of

_COMBINE: dict[str | None, Any] = {"chance": sum, "min": min}


def _number_in(answer: Any) -> Any:
    """A returned value, alone or paired with a move."""
    parts = answer if isinstance(answer, tuple) else (answer,)
    return next((p for p in parts if isinstance(p, Real) and not isinstance(p, bool)), None)


def _backed_up(values: dict[Node, Any], role: str | None) -> Any:
    terms = (c.probability * value if role == "chance" else value for c, value in values.items())
    return _COMBINE.get(role, max)(terms)


class RecursionWatcher:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._by_identity = {id(tree.root.state): tree.root}
        self._frames: dict[FrameType, Node] = {}
        self._entered: set[Node] = set()
        self._values: dict[Node, Any] = {}
        self._unfinished: set[Node] = set()
        self._events: list[tuple[str, Node, dict[str, Any]]] = []

    def outcomes(self, view: View, move: Move) -> Iterator[tuple[Fraction, View]]:
        """Stands in for `View.outcomes`, and makes a node of each."""
        if (parent := self._by_identity.get(id(view))) is None:
            yield from ((chance, after) for chance, _, after in Reveal(view, move).outcomes())
            return
        self._tree.expanded += parent.children is None
        child = next((c for c in parent.children or () if c.action == (move,)), None)
        child = child or self._made(self._tree.adopt(self._tree.space.follow(parent, (move,))))
        if not child._reveal:
            yield Fraction(1), child.state
            return
        self._unfinished.add(child)
        known = list(child.children or ())
        for number, node in enumerate(self._tree.offspring(child)):
            node = known[number] if number < len(known) else self._made(self._tree.adopt(node))
            yield node.probability or Fraction(1), node.state
        self._unfinished.discard(child)

    def _made(self, node: Node) -> Node:
        if not node._reveal:
            self._by_identity[id(node.state)] = node
        self._tree.peak_frontier = max(self._tree.peak_frontier, node.depth + 1)
        self._events.append(("made", node, {}))
        return node

    def _node_among(self, arguments: list[Any]) -> Node | None:
        given = (self._by_identity.get(id(each)) for each in arguments)
        return max(filter(None, given), key=lambda node: node.depth, default=None)

    def _role(self, node: Node, dealer: str) -> str:
        return dealer if node.is_chance else self._tree.space.turn(node)

    def listen(self, frame: FrameType, event: str, argument: Any) -> None:
        """A view's value is what the outermost call with that view returns."""
        if event == "call":
            node = self._node_among(arguments_of(frame))
            if node and node not in self._entered:
                self._frames[frame] = node
                self._entered.add(node)
                known = frame.f_locals
                window = {n: known[n] for n in ("alpha", "beta") if isinstance(known.get(n), Real)}
                self._events.append(("entered", node, window))
        elif event == "return" and (node := self._frames.pop(frame, None)):
            self._entered.discard(node)
            if (value := _number_in(argument)) is not None:
                self._values[node] = value
                self._events.append(("valued", node, {"value": value}))

    def _worth(self, node: Node, dealer: str) -> Any:
        """What the values of its children so far make of a node."""
        values = {child: self._value(child, dealer) for child in node.children or ()}
        known = {child: value for child, value in values.items() if value is not None}
        return _backed_up(known, self._role(node, dealer)) if known else None

    def _value(self, node: Node, dealer: str) -> Any:
        """A chance node has no call of its own to return one."""
        return self._worth(node, dealer) if node._reveal else self._values.get(node)

    def _misfit(self, dealer: str) -> float:
        """How far the values returned are from those that their children's would give."""
        pairs = [(self._worth(node, dealer), value) for node, value in self._values.items()]
        return float(sum(abs(a - b) for a, b in pairs if a is not None and a != b))

    def _dealer(self, answer: Any) -> str:
        """Whichever of the worst card and the mean better explains what was returned."""

        def misfit(dealer: str) -> tuple[float, bool]:
            moves = {c.action[0]: self._value(c, dealer) for c in self._tree.root.children or ()}
            chosen = moves.get(answer) if isinstance(answer, Move) else None
            return self._misfit(dealer), chosen != self._worth(self._tree.root, dealer)

        has_window = any("alpha" in scores for _, _, scores in self._events)
        return "min" if has_window else min(("chance", "min"), key=misfit)

    def finish(self, answer: Any, is_complete: bool) -> None:
        """Turn the events into steps, now that the dealer's kind can be told."""
        tree = self._tree
        dealer = tree.dealer = self._dealer(answer)
        cut_short: set[Node] = set()
        backed_up: dict[Node, dict[Node, Any]] = {}
        so_far: dict[Node, Any] = {}

        def step(node: Node, scores: dict[str, Any]) -> None:
            tree.score(node, **(node.scores | scores))
            tree.record_step(node)
            tree.clock += 1

        def back_up(node: Node) -> None:
            if not (parent := node.parent):
                return
            values = backed_up.setdefault(parent, {})
            is_next, values[node] = parent in so_far and node not in values, node.scores["value"]
            if is_next:  # without going through all the others again
                pair = so_far[parent], _backed_up({node: values[node]}, parent.role)
                so_far[parent] = _COMBINE.get(parent.role, max)(pair)
            else:
                so_far[parent] = _backed_up(values, parent.role)
            step(parent, {"value": so_far[parent]})
            if parent._reveal and node is (parent.children or [])[-1]:
                if parent in self._unfinished:
                    prune(parent)
                back_up(parent)

        def prune(node: Node) -> None:
            made = {(frozen(child.action), child._cards) for child in node.children or ()}
            skipped = (c for c in tree.offspring(node) if (frozen(c.action), c._cards) not in made)
            for stub in islice(skipped, MOST_STUBS if is_complete else 0):
                cut_short.add(node)
                tree.add_stub(stub)

        for node in tree.nodes:
            node.role = self._role(node, dealer)
        for kind, node, scores in self._events:
            if kind == "made":
                node._born = max(tree.clock - 1, 0)
            elif kind == "entered":
                step(node, scores)
            elif is_complete or node.children is None:
                if node.scores.get("value") != scores["value"]:
                    step(node, scores)
                if node.children:
                    prune(node)
                back_up(node)
        if is_complete:
            for node in tree.nodes:
                choose(node)
            decide(tree, cut_short, is_win_or_lose=False)
            tree.value = _number_in(answer)
