"""The part of a tree that is on show, and how it stands at each step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .._node import NEVER, Node
from .._spaces import Space
from .._trace import Step, Trace, space_in
from .words import BackingUp, Scores, kind_of

MOST_LEAVES = 64  # in a tree that a class is to see whole
_MOST_IN_A_WHOLE_GAME = 400


def _under_the_cuts(nodes: list[Node], space: Space, room: int) -> list[Node] | None:
    """All that a search skipped; or None if there is too much, or its worth is unknown."""
    stubs = [node for node in nodes if node.role and node._pruned != NEVER and not node.children]
    if not stubs:
        return []
    leaves = (node for node in nodes if not node.children and "value" in node.scores)
    is_as_given = (space.is_finished(n) and n.scores["value"] == space.worth(n) for n in leaves)
    if room < 0 or not (space.has_opponent and all(is_as_given)):
        return None
    dealer, known = next((node.role for node in nodes if node.is_chance), "min"), len(stubs)
    for stub in stubs:
        for child in space.offspring(stub):
            child.role = dealer if child.is_chance else space.turn(child)
            child._born = child._pruned = stub._pruned
            stubs.append(child)
            if len(stubs) - known > room:
                return None
    return stubs[known:]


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
    has_gaps: bool = False
    """Whether what lies under a cut is missing."""

    @classmethod
    def of_trace(cls, trace: Trace, most: int) -> "Shown":
        """The way to the goal, and as many other nodes as fit: the earliest, or the highest."""
        space = space_in(trace)
        room = most if space.is_written_out else min(most, _MOST_IN_A_WHOLE_GAME)
        unseen = _under_the_cuts(trace._nodes, space, room - len(trace._nodes))
        everything = trace._nodes + (unseen or [])
        way = [*trace._goal.lineage()][::-1] if trace._goal else []
        by_level = sorted(everything, key=lambda node: node.depth) if everything[0].role else None
        kept = set[Node]()
        for node in [everything[0], *trace._line, *way, *(by_level or everything)]:
            if len(kept) < most and (node.parent is None or node.parent in kept):
                kept.add(node)
        nodes = [node for node in everything if node in kept]
        shown = cls(space, nodes, [kind_of(node, space) for node in nodes], trace)
        shown.has_gaps, shown.stand_in[None] = unseen is None, None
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
        line = [*goal.lineage()][-2::-1] if goal and not self.trace._line else self.trace._line
        return [node for node in line if self.stand_in[node] is node]

    @cached_property
    def is_sampled(self) -> bool:
        return any(step.reward is not None for step in (self.trace or ())[:1])

    @cached_property
    def is_backed_up(self) -> bool:
        """Whether it is a search of a game tree, which takes values from its leaves."""
        return bool(self.trace and self.nodes[0].role) and not self.is_sampled

    @cached_property
    def is_recursion(self) -> bool:
        """Then a node's children all show once it is entered, or a cut could be seen coming."""
        return self.is_backed_up and self.nodes[0]._queued == NEVER

    @property
    def is_given(self) -> bool:
        """Whether the tree shows from the start, as in an exercise."""
        return self.is_backed_up and not self.has_gaps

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
    waiting = sorted((node for node in shown.nodes if node.scores), key=lambda n: -n._scored)
    scores: dict[Node, Scores] = {}
    values = BackingUp()
    rewards: dict[Node, float] = {}
    previous = None
    for step in steps:
        node, is_last = step.node, step is steps[-1]
        returned, previous = previous, node
        if not (shown.stand_in[node] is node or step.reward is not None or is_last):
            continue
        changes = {node: step.scores} if step.scores else {}
        while waiting and (is_last or waiting[-1]._scored <= step.number):
            changes[waiting[-1]] = waiting[-1].scores
            waiting.pop()
        for visited in node.lineage() if step.reward is not None else ():
            rewards[visited] = rewards.get(visited, 0) + (step.reward or 0)
            visits = scores.get(visited, {}).get("n", 0) + 1
            changes[visited] = {"n": visits, "v": round(rewards[visited] / visits, 2)}
        scores |= changes
        for changed, its in changes.items():
            if "value" in its:
                values.note(changed, its["value"])
        source, note = values.explain(node, returned) if "value" in step.scores else (None, "")
        yield Moment(step, is_last, scores, None if is_last else source, note)
