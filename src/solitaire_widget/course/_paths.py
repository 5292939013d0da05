"""Checks for the lessons in which every card is known."""

from collections.abc import Collection
from functools import cache
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.moves import Move
from .._engine.position import Position
from ..search import Problem, a_star, cards_left, perft
from ._marking import STEPS, Fault, ask, brief, exercise, number, showing, wrong_type
from ._positions import SMALL_DEALS, graph_of, tiny_positions

_HEURISTIC_DEAL = Position.deal("mini-quizzie", 14)


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"


@exercise
def check_count_paths(answer: Any) -> None:
    """``answer(position, depth)`` is the number of move sequences of exactly that length."""
    for position in [*tiny_positions(), Position.deal("quizzie", 1)]:
        for depth in range(5):
            with showing(position, f"depth = {depth}"):
                got, wanted = number(ask(answer, position, depth)), perft(position, depth)
                if got != wanted:
                    raise Fault(f"the count is {wanted}, but you say {got:g}.")


@exercise
def check_reachable(answer: Any) -> None:
    """``answer(position)`` is the set of positions that can be reached, the start included."""
    for position in [*tiny_positions(), SMALL_DEALS[0]]:
        wanted = graph_of(position).keys()
        with showing(position):
            got = ask(answer, position, steps=STEPS + 2_000 * len(wanted))
            if not isinstance(got, Collection) or not all(isinstance(p, Position) for p in got):
                raise wrong_type(got, "a set of positions")
            if position not in got:
                raise Fault("your set lacks the start itself.")
            if missing := wanted - set(got):
                raise Fault(f"you miss {len(missing)} of the {len(wanted)} positions.")
            if len(got) != len(wanted):
                raise Fault(f"you give {len(got)} positions, but the true number is {len(wanted)}.")


@exercise
def check_depth_limited(answer: Any) -> None:
    """``answer(position, limit)`` is whether it can be won in at most that many moves."""
    for position in tiny_positions():
        shortest = graph_of(position)[position]
        truth = "it can't be won" if shortest is None else f"a win takes {_moves(shortest)}"
        # Downwards too, in case the answer remembers an earlier call.
        limits = range(5 if shortest is None else shortest + 3)
        for limit in [*limits, *reversed(limits)]:
            with showing(position, f"limit = {limit}"):
                got = ask(answer, position, limit, steps=5 * STEPS)
                if not isinstance(got, int) and type(got).__name__ not in ("bool", "bool_"):
                    raise wrong_type(got, "True or False")  # NumPy's will do
                if got != (shortest is not None and shortest <= limit):
                    raise Fault(f"{truth}, but you say {got}.")


@exercise
def check_shortest(answer: Any) -> None:
    """``answer(problem)`` is a shortest winning list of moves, or None if there is no win."""
    for position in [*tiny_positions(), *SMALL_DEALS]:
        graph = graph_of(position)
        shortest, nodes = graph[position], 2_000 + 200 * len(graph)
        with showing(position):
            got = ask(answer, Problem(position, nodes=nodes), steps=100 * nodes)
            if hasattr(got, "solution"):  # an aima-python node
                got = ask(got.solution)
            if shortest is None:
                if got is not None:
                    raise Fault(f"this can't be won, so return None, not {brief(got)}.")
            elif got is None:
                raise Fault(f"this can be won in {_moves(shortest)}, but you return None.")
            elif (length := len(_winning_line(position, got))) != shortest:
                raise Fault(f"you win in {_moves(length)} where {shortest} will do.")


def _winning_line(position: Position, got: Any) -> list[Move | str]:
    is_sequence = isinstance(got, Collection) and not isinstance(got, str)
    if not is_sequence or not all(isinstance(move, Move | str) for move in got):
        raise wrong_type(got, "a list of moves")
    line = list(got)
    if fault := _why_no_win(position, line):
        backwards = not _why_no_win(position, line[::-1])
        raise Fault("your moves are in reverse order." if backwards else fault)
    return line


def _why_no_win(position: Position, line: list[Move | str]) -> str | None:
    for count, move in enumerate(line, 1):
        try:
            position = position.apply(move)
        except SolitaireError as error:
            return f"move {count} of your list can't be played: {error}"
    return None if position.is_won else f"after your {_moves(len(line))}, the game isn't won."


@cache
def _distances() -> list[tuple[Position, int]]:
    graphs = map(graph_of, [*tiny_positions(), *SMALL_DEALS, _HEURISTIC_DEAL])
    known = [(state, far) for graph in graphs for state, far in graph.items() if far is not None]
    return sorted(known, key=lambda pair: pair[1])


@exercise
def check_heuristic(answer: Any) -> None:
    """``answer(position)`` never overestimates, and saves A* work over `cards_left`."""
    for state, distance in _distances():
        with showing(state):
            if (got := number(ask(answer, state))) > distance:
                raise Fault(f"this is {_moves(distance)} from a win, but you say {got:g}.")

    def estimate(state: Position) -> float:
        with showing(state):
            return number(ask(answer, state))

    estimates = {state: estimate(state) for state in graph_of(_HEURISTIC_DEAL)}
    yours, basic = (a_star(_HEURISTIC_DEAL, h).expanded for h in (estimates.get, cards_left))
    if yours >= basic:
        raise Fault(
            f"it is admissible, but A* expands {yours:,} nodes; with cards_left, {basic:,}."
        )
