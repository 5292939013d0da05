"""The part of a tree that is on show, and how it stands at each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._node import Node
from .._result import Step, Trace, space_in
from .._spaces import Space
from .words import Scores, backing_up, kind_of


@dataclass
class Shown:
    space: Space
    nodes: list[Node]
    """A parent comes before its children."""
    kinds: list[str]
    trace: Trace | None = None
    unexpanded: set[Node] = field(default_factory=set)
    folded: Counter[Node | None] = field(default_factory=Counter)
    """How many nodes are left out below each."""
    stand_in: dict[Node | None, Node | None] = field(default_factory=dict)
    """Each node of the trace or, if it is left out, its nearest ancestor on show."""

    @classmethod
    def of_trace(cls, trace: Trace, most: int) -> "Shown":
        """The way to the goal, and as many other nodes as fit: the earliest, or the highest."""
        space, everything = space_in(trace), trace._nodes
        kept = {*trace._line, *(trace._goal.lineage() if trace._goal else ())}
        by_level = sorted(everything, key=lambda node: node.depth) if everything[0].role else None
        for node in [everything[0], *(by_level or everything)]:
            if len(kept) >= most and node.parent:
                break
            kept.update(node.lineage() if node.parent not in kept else [node])
        nodes = [node for node in everything if node in kept]
        shown = cls(space, nodes, [kind_of(node, space) for node in nodes], trace)
        shown.stand_in[None] = None
        for node in everything:
            shown.stand_in[node] = node if node in kept else shown.stand_in[node.parent]
        shown.folded.update(shown.stand_in[node] for node in everything if node not in kept)
        return shown

    @property
    def principal(self) -> list[Node]:
        """From below the root: the way to the goal, or else the best play for both sides."""
        if self.trace is None:
            return []
        goal = self.trace._goal
        return [*goal.lineage()][-2::-1] if goal and not self.trace._line else [*self.trace._line]

    @property
    def goal(self) -> Node | None:
        return None if self.trace is None else self.trace._goal


class Moment(NamedTuple):
    """A search just after one step. `scores` is updated in place for the next."""

    step: Step
    is_last: bool
    scores: dict[Node, Scores]
    source: Node | None
    """The child whose value this step takes."""
    note: str


def moments(shown: Shown) -> Iterator[Moment]:
    """One for each step at a node on show, for each playout, and for the last step."""
    steps: Sequence[Step] = shown.trace or ()
    # A score that was given without a step of its own, as to a node that joins the frontier.
    waiting = sorted((node for node in shown.nodes if node.scores), key=lambda n: -n.scored)
    scores: dict[Node, Scores] = {}
    values: dict[Node, Any] = {}
    rewards: dict[Node, float] = {}
    previous = None
    for step in steps:
        node, is_last = step.node, step is steps[-1]
        returned, previous = previous, node
        if not (shown.stand_in[node] is node or step.reward is not None or is_last):
            continue
        changes = {node: step.scores} if step.scores else {}
        while waiting and (is_last or waiting[-1].scored <= step.number):
            changes[waiting[-1]] = waiting[-1].scores
            waiting.pop()
        for visited in node.lineage() if step.reward is not None else ():
            rewards[visited] = rewards.get(visited, 0) + (step.reward or 0)
            visits = scores.get(visited, {}).get("n", 0) + 1
            changes[visited] = {"n": visits, "v": round(rewards[visited] / visits, 2)}
        scores |= changes
        values |= {changed: its["value"] for changed, its in changes.items() if "value" in its}
        source, note = backing_up(node, returned, values) if "value" in step.scores else (None, "")
        yield Moment(step, is_last, scores, None if is_last else source, note)
