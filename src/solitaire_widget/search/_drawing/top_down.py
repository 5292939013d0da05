"""A tidy layout with the root at the top."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .._node import Node

Extent = tuple[float, float]
"""How far a node and its labels reach to the left, as a negative number, and to the right."""

# Between siblings, and between families.
_ROOMY_GAPS, _PACKED_GAPS = (8, 16), (2, 6)


def across(
    nodes: Sequence[Node], extents: Mapping[Node, Extent], is_packed: bool
) -> dict[Node, float]:
    """Each node's x. A parent is over the middle of its children, which are packed closely."""
    gaps = _PACKED_GAPS if is_packed else _ROOMY_GAPS
    children: dict[Node | None, list[Node]] = defaultdict(list)
    for node in nodes:
        children[node.parent].append(node)
    outlines: dict[Node, list[Extent]] = {}  # of each subtree, level by level
    from_parent: dict[Node, float] = {}

    def side_by_side(family: list[Node]) -> list[Extent]:
        outline: list[Extent] = []
        for child in family:
            its = outlines.pop(child)
            needs = (
                right - left + gaps[level > 0]
                for level, ((_, right), (left, _)) in enumerate(zip(outline, its, strict=False))
            )
            x = from_parent[child] = max(needs, default=0)
            for level, (left, right) in enumerate(its):
                outline[level : level + 1] = [
                    (outline[level][0] if level < len(outline) else x + left, x + right)
                ]
        middle = from_parent[family[-1]] / 2 if family else 0
        for child in family:
            from_parent[child] -= middle
        return [(left - middle, right - middle) for left, right in outline]

    for node in reversed(nodes):
        outlines[node] = [extents[node], *side_by_side(children[node])]
    leftmost = min(left for left, _ in side_by_side(children[None]))
    xs: dict[Node, float] = {}
    for node in nodes:
        xs[node] = (xs[node.parent] if node.parent else -leftmost) + from_parent[node]
    return xs
