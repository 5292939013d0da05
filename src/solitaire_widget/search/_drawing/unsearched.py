"""The tree for a blank figure. A search's own would show which nodes it expands."""

from itertools import islice

from .._node import Node
from .._spaces import Space
from .._spaces.space import Estimator
from .._trace import Trace, space_in
from .shown import MOST_LEAVES, Shown
from .words import kind_of


def _estimator_of(trace: Trace, space: Space) -> Estimator | None:
    """A pickle has lost the search's heuristic, and a student's search never gave it."""
    scored = [node for node in trace._nodes if "h" in node.scores]
    if trace._estimator or not scored:
        return trace._estimator
    return space.estimate if all(space.estimate(n) == n.scores["h"] for n in scored) else None


def _is_on_its_own_path(node: Node, space: Space) -> bool:
    above = (space.key(one.state) for one in islice(node.lineage(), 1, None))
    return not (space.has_opponent or space.has_chance) and space.key(node.state) in above


def unsearched(trace: Trace, most: int) -> Shown:
    """Every path that has no cycle, in whole levels: those searched, and more if there is room."""
    space, deepest = space_in(trace), max(node.depth for node in trace._nodes)
    nodes = level = [space.root()]
    while level:
        made = (child for node in level for child in space.offspring(node))
        new = (child for child in made if not _is_on_its_own_path(child, space))
        room = most - len(nodes)
        room = room if level[0].depth < deepest else min(room, MOST_LEAVES)
        if len(below := [*islice(new, room + 1)]) > room:
            break
        nodes, level = nodes + below, below
    if estimate := _estimator_of(trace, space):
        for node in nodes:
            node.scores = {"h": estimate(node)}
    return Shown(space, nodes, [kind_of(node, space) for node in nodes], unexpanded=set(level))
