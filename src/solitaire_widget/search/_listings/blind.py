"""Searches that know nothing of the game but its moves."""

from typing import Any

from .._result import SearchResult
from .._search_tree import SearchTree


def breadth_first(position: "Any", **options: "Any") -> SearchResult:
    """Shallowest node first. Finds a shortest win, but keeps a whole level in memory."""
    with SearchTree(position, **options) as tree:
        frontier = tree.queue()
        reached = tree.table()
        reached[tree.root.state] = True
        while frontier:
            node = frontier.pop()
            if tree.is_goal(node):
                return tree.result(node)
            for child in tree.expand(node):
                if child.state not in reached:
                    reached[child.state] = True
                    frontier.push(child)
            tree.step(node)
    return tree.result()


def depth_first(position: "Any", **options: "Any") -> SearchResult:
    """Deepest node first. Needs little memory, but its win may be long."""
    with SearchTree(position, **options) as tree:
        frontier = tree.stack()
        reached = tree.table()
        reached[tree.root.state] = True
        while frontier:
            node = frontier.pop()
            if tree.is_goal(node):
                return tree.result(node)
            for child in reversed(tree.expand(node)):
                if child.state not in reached:
                    reached[child.state] = True
                    frontier.push(child)
            tree.step(node)
    return tree.result()


def uniform_cost(position: "Any", **options: "Any") -> SearchResult:
    """Lowest g first. Finds a cheapest win, where breadth-first search finds a shortest."""
    with SearchTree(position, **options) as tree:
        frontier = tree.priority_queue()
        cheapest = tree.table()
        cheapest[tree.root.state] = 0
        while frontier:
            node = frontier.pop()
            if tree.is_goal(node):
                return tree.result(node)
            if node.g > cheapest.get(node.state, node.g):
                continue  # a cheaper way here has been found since
            for child in tree.expand(node):
                if child.state not in cheapest or child.g < cheapest[child.state]:
                    cheapest[child.state] = child.g
                    frontier.push(child)
            tree.step(node)
    return tree.result()


def iterative_deepening(position: "Any", **options: "Any") -> SearchResult:
    """Depth-first to depth 0, 1, 2, ... Finds a shortest win with a small frontier."""
    with SearchTree(position, **options) as tree:
        shallowest, limit, cut_off = tree.table(), -1, True
        while cut_off:
            limit, cut_off = limit + 1, False
            root, reached = tree.new_root(), tree.table()
            reached[root.state] = True
            frontier = tree.stack()
            while frontier:
                node = frontier.pop()
                if tree.is_goal(node):
                    return tree.result(node)
                if node.depth == limit:
                    cut_off = True
                    continue
                for child in reversed(tree.expand(node)):
                    state = child.state
                    if state not in reached and child.depth <= shallowest.get(state, limit):
                        reached[state] = shallowest[state] = child.depth
                        frontier.push(child)
                tree.step(node)
    return tree.result()
