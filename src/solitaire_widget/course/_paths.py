"""Checks of counting and of blind search."""

import random
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache, partial
from itertools import islice, product
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.position import Position
from .._engine.text.english import counted
from ..search import Problem, breadth_first, cards_left, depth_first, greedy_best_first
from ._calling import ask
from ._marking import (
    Fault,
    Stopped,
    brief,
    exercise,
    number,
    showing,
    too_slow,
    wrong_type,
)
from ._positions import Graph, a_larger_deal, corner_cases, random_graphs, smallest_first, telling

_MOST_PATHS = 1500  # for an answer that tries them all
_LONGEST_LINE = 10_000


@lru_cache(maxsize=2)
def _ordinary_cases(seed: int) -> list[Graph]:
    return corner_cases() + smallest_first(islice(random_graphs(random.Random(seed)), 25))


@lru_cache(maxsize=2)
def _larger_case(seed: int) -> Graph:
    return a_larger_deal(random.Random(seed))


@exercise
def check_count_paths(answer: Any, seed: int) -> None:
    """``answer(position, depth)`` is the number of move sequences of exactly that length."""
    for graph, depth in product(_ordinary_cases(seed), range(6)):
        if graph.paths(depth) <= _MOST_PATHS:
            wanted = graph.paths(depth) - (depth and graph.paths(depth - 1))
            with showing(graph.start, f"depth = {depth}"):
                if (got := number(ask(answer, graph.start, depth))) != wanted:
                    raise Fault(f"the count is {wanted}, but you say {got:g}.")


@exercise
def check_reachable(answer: Any, seed: int) -> None:
    """``answer(position)`` is the set of positions that can be reached, the start included."""
    for graph in _ordinary_cases(seed):
        _try_reachable(answer, graph)
    try:
        _try_reachable(answer, graph := _larger_case(seed))
    except Stopped as stopped:
        raise too_slow(stopped, len(graph.children)) from None


def _try_reachable(answer: Any, graph: Graph) -> None:
    wanted = graph.children.keys()
    with showing(graph.start):
        got = ask(answer, graph.start, states=wanted)
        if not isinstance(got, Collection) or not all(isinstance(p, Position) for p in got):
            raise wrong_type(got, "a set of positions")
        if graph.start not in got:
            raise Fault("your set lacks the start itself.")
        if missing := wanted - set(got):
            raise Fault(f"you miss {len(missing)} of the {len(wanted)} positions.")
        if len(got) != len(wanted):
            raise Fault(f"you give {len(got)} positions, but the true number is {len(wanted)}.")


def _is_lost_by_one_memory(graph: Graph, order: int, when: str) -> bool:
    """Whether a set of visited positions, shared by all paths, hides the shortest win."""
    visited = {graph.start}

    def wins(state: Position, limit: int) -> bool:
        if state.is_won or not limit:
            return state.is_won
        visited.add(state)
        children = [child for child in graph.children[state][::order] if child not in visited]
        visited.update(children if when == "listed" else ())
        fresh = (child for child in children if when == "listed" or child not in visited)
        return any(wins(child, limit - 1) for child in fresh)

    return graph.shortest is not None and not wins(graph.start, graph.shortest)


@lru_cache(maxsize=2)
def _depth_limited_cases(seed: int) -> list[Graph]:
    graphs = random_graphs(random.Random(f"{seed} limited"))
    mistakes = [
        partial(_is_lost_by_one_memory, order=order, when=when)
        for order, when in product((1, -1), ("listed", "entered"))
    ]
    affordable = (one for one in graphs if one.paths((one.shortest or 0) + 1) <= _MOST_PATHS)
    return _ordinary_cases(seed) + smallest_first(telling(affordable, mistakes, 3))


@exercise
def check_depth_limited(answer: Any, seed: int) -> None:
    """``answer(position, limit)`` is whether it can be won in at most that many moves."""
    for graph in _depth_limited_cases(seed):
        shortest = graph.shortest
        truth = (
            "it can't be won" if shortest is None else f"a win takes {counted(shortest, 'move')}"
        )
        near = 4 if shortest is None else shortest
        limits = [n for n in sorted({0, 1, near - 1, near, near + 1}) if n >= 0]
        limits = [limit for limit in limits if graph.paths(limit) <= _MOST_PATHS]
        # Downwards too, in case the answer remembers an earlier call.
        for limit in [*limits, *reversed(limits)]:
            with showing(graph.start, f"limit = {limit}"):
                got = ask(answer, graph.start, limit)
                if not isinstance(got, int) and type(got).__name__ not in ("bool", "bool_"):
                    raise wrong_type(got, "True or False")  # NumPy's will do
                if got != (shortest is not None and shortest <= limit):
                    raise Fault(f"{truth}, but you say {got}.")


def _is_won_the_long_way(search: Callable[[Position], Any], graph: Graph) -> bool:
    return graph.shortest is not None and len(search(graph.start).moves) > graph.shortest


def _is_lost_by_a_later_parent(graph: Graph) -> bool:
    """Whether the win gets longer if a position's parent is overwritten while it waits."""
    steps = breadth_first(graph.start, trace=True).trace or ()
    depth, done = {graph.start: 0}, set()
    for state in (step.node.state for step in steps):
        done.add(state)
        depth |= {child: depth[state] + 1 for child in graph.children[state] if child not in done}
    return any(state.is_won and depth[state] > (graph.shortest or 0) for state in done)


@lru_cache(maxsize=2)
def _shortest_cases(seed: int) -> list[Graph]:
    mistakes: list[Callable[[Graph], object]] = [
        partial(_is_won_the_long_way, depth_first),
        partial(_is_won_the_long_way, partial(greedy_best_first, heuristic=cards_left)),
        partial(_is_lost_by_one_memory, order=-1, when="listed"),
        _is_lost_by_a_later_parent,
        lambda graph: graph.shortest is None and graph.has_a_cycle,
    ]
    graphs = random_graphs(random.Random(f"{seed} shortest"))
    found = [*_ordinary_cases(seed), *smallest_first(telling(graphs, mistakes, 3))]
    return [graph for graph in found if graph.paths(graph.shortest or 0) <= _MOST_PATHS]


@exercise
def check_shortest(answer: Any, seed: int) -> None:
    """``answer(problem)`` is a shortest winning list of moves, or None if there is no win."""
    cases, slow = _shortest_cases(seed), None
    for graph in cases:
        if graph.shortest is not None:
            _try_shortest(answer, graph)
    try:
        _try_shortest(answer, graph := _larger_case(seed))
    except Stopped as stopped:
        slow = too_slow(stopped, len(graph.children))
    try:
        for graph in cases:
            if graph.shortest is None:
                _try_shortest(answer, graph)
    except Stopped:
        if not slow:
            raise
        slow.text += " And where there is no win, it doesn't notice that it has seen everything."
        slow.score /= 2
    if slow:
        raise slow


def _try_shortest(answer: Any, graph: Graph) -> None:
    position, shortest, states = graph.start, graph.shortest, graph.children
    nodes = 5 * _MOST_PATHS + 16 * len(states)
    with showing(position):
        problem = Problem(position, nodes=nodes)
        got = ask(answer, problem, states=states)
        if hasattr(got, "solution"):  # an aima-python node
            got = ask(got.solution)
        if shortest is None:
            if got is not None:
                raise Fault(f"this can't be won, so return None, not {brief(got)}.")
        elif got is None:
            raise Fault(f"this can be won in {counted(shortest, 'move')}, but you return None.")
        # A generator runs the answer's code as it is listed.
        elif (length := len(winning_line(position, ask(listed_moves, got)))) != shortest:
            raise Fault(f"you win in {counted(length, 'move')} where {shortest} will do.")


def listed_moves(got: Any) -> list[str]:
    is_a_line = isinstance(got, Iterable) and not isinstance(got, str)
    line = [*islice(got, _LONGEST_LINE)] if is_a_line else []
    if not is_a_line or not all(isinstance(move, str) for move in line):
        raise wrong_type(got, "a list of moves")
    return line


def winning_line(position: Position, got: Any) -> list[str]:
    line = listed_moves(got)
    if fault := _why_no_win(position, line):
        backwards = not _why_no_win(position, line[::-1])
        raise Fault("your moves are in reverse order." if backwards else fault)
    return line


def _why_no_win(position: Position, line: list[str]) -> str | None:
    for count, move in enumerate(line, 1):
        try:
            position = position.apply(move)
        except SolitaireError as error:
            return f"move {count} of your list can't be played: {error}"
    return (
        None if position.is_won else f"after your {counted(len(line), 'move')}, the game isn't won."
    )
