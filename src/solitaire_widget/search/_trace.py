"""A search's steps, and the nodes that they made."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from .._migrations.fields import node_field, restored
from ._node import Node
from ._spaces.cards import Cards
from ._spaces.space import Estimator, Space


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One step of a search: a node expanded, a value backed up, or a playout and its reward.

    Attributes
    ----------
    number
        From 0.
    node, reward
        The `Node` that it is about, and a playout's reward or None.
    scores
        The node's scores just after this step.
    """

    number: int
    node: Node
    reward: float | None
    _nodes: list[Node]
    scores: dict[str, float | Fraction]

    __setstate__ = restored

    @property
    def frontier(self) -> list[Node]:
        """The nodes that were waiting after this step, oldest first."""
        return [node for node in self._nodes if node._queued <= self.number < node._left]

    def __repr__(self) -> str:
        scores = "".join(f", {name} = {value}" for name, value in self.scores.items())
        return f"step {self.number}: {self.node.moves!r}{scores}"


_LINKS = "parent", "same_as", "children", "_best"
_PLAIN = tuple(field.name for field in fields(Node) if field.name not in _LINKS)


def _rebuilt_trace(
    names: Sequence[str],
    rows: list[Any],
    steps: list[Any],
    goal: int | None,
    line: Sequence[int] = (),
    space: Space | None = None,
) -> "Trace":
    names = [node_field(name) for name in names]
    nodes = [Node(**dict(zip(names, plain, strict=True))) for plain, *_ in rows]
    at: dict[int | None, Node] = dict(enumerate(nodes))
    for node, (_, parent, same_as, children) in zip(nodes, rows, strict=True):
        node.parent, node.same_as = at.get(parent), at.get(same_as)
        node.children = children and [nodes[child] for child in children]
    made = [Step(n, nodes[node], reward, nodes, scores) for n, node, reward, scores in steps]
    return Trace(made, nodes, at.get(goal), [nodes[number] for number in line], space)


class Trace(list[Step]):
    """A search's steps. Give it, or its result, to `TreeExplorer` to watch them."""

    __setstate__ = restored

    def __init__(
        self,
        steps: list[Step],
        nodes: list[Node],
        goal: Node | None,
        line: Sequence[Node] = (),
        space: Space | None = None,
        estimator: Estimator | None = None,
    ) -> None:
        super().__init__(steps)
        self._nodes, self._goal, self._line, self._space = nodes, goal, line, space
        self._estimator = estimator  # which a pickle leaves out, since it may be a lambda

    def __reduce__(self) -> tuple[Any, ...]:
        """Nodes go by number: following their links would overflow the stack in a deep tree."""
        number: dict[Node | None, int] = {node: n for n, node in enumerate(self._nodes)}
        rows = [
            (
                [getattr(node, name) for name in _PLAIN],
                number.get(node.parent),
                number.get(node.same_as),
                None if node.children is None else [number[child] for child in node.children],
            )
            for node in self._nodes
        ]
        steps = [(step.number, number[step.node], step.reward, step.scores) for step in self]
        line = [number[node] for node in self._line]
        return _rebuilt_trace, (_PLAIN, rows, steps, number.get(self._goal), line, self._space)

    def __repr__(self) -> str:
        return f"<trace of {len(self):,} steps and {len(self._nodes):,} nodes>"


def space_in(trace: Trace) -> Space:
    return trace._space or Cards(trace._nodes[0].state)
