"""What the explorer's page is told; js/src/tree/protocol.ts is the other half."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ..._engine.cards import CARDS
from ..._engine.moves import DRAW
from ..._engine.position import View
from ..._engine.stock import is_stuck, is_visibly_stuck
from ...search._node import NEVER, Node
from ...search._result import Trace
from ..channel import Json
from .veil import Veil

MOST_SHOWN = 5000
_MOST_STEPS = 20_000
_SYMBOLS = {
    "value": "v",
    "alpha": "\N{GREEK SMALL LETTER ALPHA}",
    "beta": "\N{GREEK SMALL LETTER BETA}",
}


def _number(value: float | Fraction) -> str:
    if isinstance(value, Fraction) and value.denominator < 100:
        return str(value)
    number = float(value)
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    if 1 <= abs(number) < 1e12:
        return f"{number:.2f}".rstrip("0").rstrip(".")
    return f"{number or 0:.3g}"


def _scores(scores: Mapping[str, float | Fraction]) -> str:
    if "alpha" in scores:
        value_first = sorted(scores.items(), key=lambda score: score[0] != "value")
        return " ".join(f"{_SYMBOLS.get(name, name)}={_number(v)}" for name, v in value_first)
    return " ".join(f"{name} {_number(v)}" for name, v in scores.items())


def _edge(node: Node) -> str:
    if node.probability is not None:
        cards = " ".join(CARDS[code] for code in node.cards)
        is_chosen = node.parent and node.parent.role == "min"  # so its chance plays no part
        return cards if is_chosen else f"{cards} ({node.probability})"
    if len(node.action) > 1:
        return f"{node.action.count(DRAW)} draws, {node.action[-1]}"
    return "".join(node.action)


def _kind(node: Node, hides: bool) -> str:
    if node.reveal:
        return "chance"
    if node.state.is_won:
        return "win"
    if node.same_as:
        return "repeat"
    stuck = is_visibly_stuck if hides or isinstance(node.state, View) else is_stuck
    return "dead" if not node.children and stuck(node.state) else "plain"


def nodes_json(veil: Veil) -> Json:
    """Columns, with an entry for each node."""
    nodes = veil.nodes
    ids: dict[Node | None, int] = {node: number for number, node in enumerate(nodes)}
    return {
        "parent": [ids.get(node.parent, -1) for node in nodes],
        "edge": [_edge(node) for node in nodes],
        "kind": ["hidden" if node in veil.hidden else _kind(node, veil.hides) for node in nodes],
        "sameAs": [ids.get(node.same_as, -1) for node in nodes],
    }


def shown_nodes(trace: Trace) -> list[Node]:
    """The way to the goal, and as many of the earliest nodes as fit."""
    kept = set(trace._goal.lineage() if trace._goal else ())
    for node in trace._nodes:
        if len(kept) >= MOST_SHOWN:
            break
        kept.add(node)
    return [node for node in trace._nodes if node in kept]


def _frontier_order(shown: list[Node]) -> tuple[list[int], bool]:
    """The nodes that ever wait, soonest first, and whether their priorities say so.

    Without priorities, the order is that in which the search went on to take them.
    """
    queued = {number: node for number, node in enumerate(shown) if node.queued != NEVER}
    priorities: dict[int, Any] = {number: node.priority for number, node in queued.items()}
    if any(priority is None for priority in priorities.values()):
        return sorted(queued, key=lambda number: queued[number].left), False
    return sorted(queued, key=lambda number: (priorities[number], queued[number].left)), True


def trace_json(trace: Trace, shown: list[Node]) -> Json:
    ids = {node: number for number, node in enumerate(shown)}
    # A folded node counts towards its nearest ancestor on show, if it has one.
    stand_in: dict[Node | None, int | None] = {None: None}
    for node in trace._nodes:
        stand_in[node] = ids.get(node, stand_in[node.parent])
    folded = Counter(stand_in[node] for node in trace._nodes if node not in ids)
    change = Counter(node.queued for node in trace._nodes)
    change.subtract(node.left for node in trace._nodes)

    steps, frontier = [], 0
    for step in trace:
        frontier += change[step.number]
        if step.node in ids or step.reward is not None:
            scores = _scores(step.scores) if step.node in ids else ""
            steps.append([step.number, stand_in[step.node], frontier, step.reward, scores])
    order, by_priority = _frontier_order(shown)
    return {
        "steps": steps if len(steps) <= _MOST_STEPS else steps[: _MOST_STEPS - 1] + steps[-1:],
        "allSteps": len(trace),
        "allNodes": len(trace._nodes),
        "goal": ids.get(trace._goal, -1) if trace._goal else -1,
        "born": [node.born for node in shown],
        "queued": [-1 if node.queued == NEVER else node.queued for node in shown],
        "left": [min(node.left, len(trace)) for node in shown],
        "scored": [min(node.scored, len(trace) - 1) for node in shown],
        "score": [_scores(node.scores) for node in shown],
        "role": [node.role or "" for node in shown],
        "pruned": [-1 if n.pruned == NEVER else min(n.pruned, len(trace) - 1) for n in shown],
        "order": order,
        "byPriority": by_priority,
        "folded": [folded[number] for number in range(len(shown))],
    }
