"""Searches guided by a heuristic: a function from a position to an estimate, lower being better."""

from typing import Any

from .._frontiers import Heuristic
from .._heuristics import disorder, moves_needed
from .._node import Node
from .._result import SearchResult
from .._search_tree import SearchTree


def greedy_best_first(
    position: "Any", heuristic: "Heuristic" = disorder, **options: "Any"
) -> SearchResult:
    """Lowest h first. Often quick, with no promise that its win is short."""
    with SearchTree(position, **options) as tree:
        frontier = tree.priority_queue(heuristic)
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


def a_star(
    position: "Any", heuristic: "Heuristic" = moves_needed, **options: "Any"
) -> SearchResult:
    """Lowest g + h first. Finds a cheapest win if the heuristic never overestimates.

    If the heuristic is not consistent, a state may be reached again more cheaply, and is reopened.
    """
    with SearchTree(position, **options) as tree:
        frontier = tree.priority_queue(heuristic, f=lambda g, h: g + h)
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


def ida_star(
    position: "Any", heuristic: "Heuristic" = moves_needed, **options: "Any"
) -> SearchResult:
    """Depth-first within a bound on g + h, which rises. Its win is as cheap as A*'s."""
    from math import inf

    def search(node: Node, bound: float) -> tuple[Node | None, float]:
        """A win within the bound, or else the lowest f beyond it."""
        h = heuristic(node.state)
        f = node.g + h
        tree.step(node, g=node.g, h=h, f=f, bound=bound)
        if f > bound:
            return None, f
        if tree.is_goal(node):
            return node, f
        cheapest[node.state], lowest = node.g, inf
        for child in tree.children(node):
            if child.g < cheapest.get(child.state, inf):
                win, beyond = search(child, bound)
                if win:
                    return win, beyond
                lowest = min(lowest, beyond)
        return None, lowest

    with SearchTree(position, **options) as tree:
        heuristic = tree.heuristic(heuristic)
        bound = heuristic(tree.root.state)
        while bound < inf:
            cheapest = tree.table()
            win, bound = search(tree.new_root(), bound)
            if win:
                return tree.result(win)
    return tree.result()


def beam(
    position: "Any", heuristic: "Heuristic" = disorder, width: int = 10, **options: "Any"
) -> SearchResult:
    """Breadth-first, keeping only the best ``width`` nodes of each level. It may miss a win."""
    with SearchTree(position, **options) as tree:
        frontier = tree.priority_queue(heuristic)
        reached = tree.table()
        reached[tree.root.state] = True
        while frontier:
            for node in frontier.pop_best(width):  # and drop the rest
                if tree.is_goal(node):
                    return tree.result(node)
                for child in tree.expand(node):
                    if child.state not in reached:
                        reached[child.state] = True
                        frontier.push(child)
                tree.step(node)
    return tree.result()
