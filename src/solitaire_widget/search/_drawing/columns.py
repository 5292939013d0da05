"""What the explorer's page is told; js/src/tree/protocol.ts is the other half."""

from collections import Counter
from itertools import accumulate
from typing import Any

from .._node import NEVER, Node
from .._spaces import Space
from .boards import grid_of
from .figures import small_figure
from .shown import Shown, moments
from .words import action_text, edge_text, name_of, number, scores_text

Json = dict[str, Any]
MOST_SHOWN = 5000
_MOST_STEPS = 20_000
_MOST_SQUARES_A_SIDE = 4


def drawing_json(shown: Shown, is_linked: bool = False) -> Json:
    """Columns, with an entry for each node. A linked tree grows deep, so it lies sideways."""
    nodes, space = shown.nodes, shown.space
    ids: dict[Node | None, int] = {node: place for place, node in enumerate(nodes)}
    figure = None if is_linked else small_figure(shown)
    return {
        "tree": 0,
        "parent": [ids.get(node.parent, -1) for node in nodes],
        "edge": [edge_text(node) for node in nodes],
        "kind": shown.kinds,
        "sameAs": [ids.get(node.same_as, -1) for node in nodes],
        "open": [int(node in shown.unexpanded) for node in nodes],
        "played": [0] * len(nodes),
        "game": "solitaire" if space.is_solitaire else "two" if space.has_opponent else "one",
        "linked": is_linked,
        "hiding": False,
        "trace": None if shown.trace is None else _trace_json(shown, ids),
        "figure": figure,
        "name": _if_any([name_of(node, space) for node in nodes]),
        "grid": [] if figure else _if_any([_small_grid(node, space) for node in nodes]),
    }


def _if_any(column: list[Any]) -> list[Any]:
    return column if any(one not in ("", None) for one in column) else []


def _small_grid(node: Node, space: Space) -> str:
    grid = grid_of(node.state, space) or []
    is_small = max([len(grid), *map(len, grid)]) <= _MOST_SQUARES_A_SIDE
    return "\n".join(map("\t".join, grid)) if is_small else ""


def _key(node: Node) -> float | None:
    """What a priority queue orders it by, before it breaks ties. JSON has no infinity."""
    if not isinstance(node.priority, tuple):
        return None
    return round(float(max(min(node.priority[0], 1e300), -1e300)), 9)


def _frontier_order(shown: list[Node]) -> tuple[list[int], bool]:
    """The nodes that ever wait, soonest first, and whether their priorities say so.

    Without priorities, the order is that in which the search went on to take them.
    """
    queued = {place: node for place, node in enumerate(shown) if node._queued != NEVER}
    priorities: dict[int, Any] = {place: node.priority for place, node in queued.items()}
    if any(priority is None for priority in priorities.values()):
        return sorted(queued, key=lambda place: queued[place]._left), False
    return sorted(queued, key=lambda place: (priorities[place], queued[place]._left)), True


def _ending(shown: Shown) -> str:
    if not (line := shown.principal) or not line[0].role:
        return ""
    chosen = f"The search chooses {action_text(line[0])}"
    if line[0].visits:
        return f"{chosen}, which it visited most."
    return f"{chosen}, worth {number(line[0].scores['value'])}."


def _trace_json(shown: Shown, ids: dict[Node | None, int]) -> Json:
    trace, nodes = shown.trace, shown.nodes
    assert trace is not None
    change = Counter(node._queued for node in trace._nodes)
    change.subtract(node._left for node in trace._nodes)
    frontier = list(accumulate(change[clock] for clock in range(len(trace))))
    steps: list[list[Any]] = []
    for step, is_last, _, source, note in moments(shown):
        if len(steps) < _MOST_STEPS - 1 or is_last:
            scores = step.scores if step.node in ids else {}
            value = number(scores["value"]) if "value" in scores else ""
            at = [step.number, ids.get(shown.stand_in[step.node], 0), frontier[step.number]]
            steps.append([*at, step.reward, scores_text(scores), value, ids.get(source, -1), note])
    order, by_priority = _frontier_order(nodes)
    return {
        "steps": steps,
        "allSteps": len(trace),
        "allNodes": len(nodes) + shown.folded.total(),
        "goal": ids.get(shown.goal, -1),
        "principal": [ids[node] for node in shown.principal],
        "ending": _ending(shown),
        "born": [node._born for node in nodes],
        "queued": [-1 if node._queued == NEVER else node._queued for node in nodes],
        "left": [min(node._left, len(trace)) for node in nodes],
        "scored": [min(node._scored, len(trace) - 1) for node in nodes],
        "score": [scores_text(node.scores) for node in nodes],
        "role": [node.role or "" for node in nodes],
        "pruned": [-1 if n._pruned == NEVER else min(n._pruned, len(trace) - 1) for n in nodes],
        "order": order,
        "byPriority": by_priority,
        "key": _if_any([_key(node) for node in nodes]),
        "isGiven": shown.is_given,
        "isRecursion": shown.is_recursion,
        "folded": [shown.folded[node] for node in nodes],
    }
