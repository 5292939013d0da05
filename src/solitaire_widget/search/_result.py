"""What a search returns: its result and, if asked, its trace."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from .._engine.moves import Move
from .._engine.result import Result
from ._node import Node


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One step of a search: a node expanded, a value backed up, or a playout and its reward.

    Attributes
    ----------
    scores
        The node's scores just after this step.
    """

    number: int
    node: Node
    reward: float | None
    _nodes: list[Node]
    scores: dict[str, float | Fraction]

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        if isinstance(state, list):  # an older pickle, which kept only a node's last scores
            state = dict(zip(("number", "node", "reward", "_nodes"), state, strict=True))
            state["scores"] = getattr(state["node"], "scores", {})
        vars(self).update(state)

    @property
    def frontier(self) -> list[Node]:
        """The nodes that were waiting after this step, oldest first."""
        return [node for node in self._nodes if node.queued <= self.number < node.left]

    def __repr__(self) -> str:
        scores = "".join(f", {name} = {value}" for name, value in self.scores.items())
        return f"step {self.number}: {self.node.moves!r}{scores}"


class Trace(list[Step]):
    """A search's steps. Give it, or its result, to `TreeExplorer` to watch them."""

    def __init__(self, steps: list[Step], nodes: list[Node], goal: Node | None) -> None:
        super().__init__(steps)
        self._nodes = nodes
        self._goal = goal

    def __repr__(self) -> str:
        return f"<trace of {len(self):,} steps and {len(self._nodes):,} nodes>"


@dataclass(frozen=True, repr=False, kw_only=True)
class SearchResult(Result):
    """What a search found, and what it cost.

    Attributes
    ----------
    verdict
        ``"winnable"``; ``"lost"`` if every position was searched; otherwise ``"unknown"``.
    moves
        A winning line, if one was found.
    expanded, generated
        How many nodes had their moves listed, and how many were made. ``nodes`` is ``generated``.
    duplicates
        How many of the nodes made were positions already seen, detected or not.
    peak_frontier
        The most nodes waiting at once.
    values
        From `mcts` and `expectimax`: the worth of each first move, best first.
    trace
        With ``trace=True``, every step.
    """

    expanded: int
    duplicates: int
    peak_frontier: int
    values: dict[Move, float | Fraction]
    seconds: float = field(compare=False)
    trace: Trace | None = field(compare=False)

    @property
    def generated(self) -> int:
        return self.nodes

    @property
    def best_move(self) -> Move | None:
        """The move that the search would play."""
        return next(iter(self.moves or self.values), None)

    @property
    def value(self) -> float | Fraction | None:
        """The worth of the best of `values`."""
        return next(iter(self.values.values()), None)

    @property
    def is_tie(self) -> bool:
        """Whether there are several moves, and all are worth the same."""
        return len(self.values) > 1 and len(set(self.values.values())) == 1

    def __repr__(self) -> str:
        best = ""
        if self.value is not None:
            subject = f"{next(iter(self.values))} is" if self.values else "the position is"
            if self.is_tie:
                subject = f"all {len(self.values)} moves tie: each is"
            best = f"; {subject} worth {float(self.value):.3f}"
        return (
            f"{super().__repr__()[:-1]}: {self.expanded:,} expanded, {self.duplicates:,} "
            f"duplicates, peak frontier {self.peak_frontier:,}{best}>"
        )
