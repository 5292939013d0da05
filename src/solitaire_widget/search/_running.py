"""Runs a student's own search, and reports on it as on ours."""

import inspect
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Moves, each_move
from .._engine.position import Position, View, watched_outcomes
from .._engine.referee import legal_move
from . import _problem
from ._problem import Problem
from ._recursion import RecursionWatcher
from ._result import SearchResult
from ._tree import BudgetSpent, Tree
from ._watching import FrontierWatcher, profiling

_OPTIONS = "nodes", "seconds", "detect_duplicates", "skip_draws"


def run(search: Callable[..., Any], position: Position | View, **options: Any) -> SearchResult:
    """Call your own search, and report on it as the built-in searches do, with a trace.

    For a position it calls ``search(problem)``, which may return a list of moves, an aima-python
    node, or nothing. A line that it returns is checked. The verdict is lost only if it really
    expanded every position.

    For a view it calls ``search(view)``: a recursion through `View.outcomes` and `View.apply`,
    which may return a value, a move or both.

    The options are those of `Problem`. Any other keyword, such as ``depth``, goes to the search.
    """
    if not callable(search):
        raise SolitaireError(f"run takes your search function itself, not {quoted(search)}")
    return run_problem(search, position, options, watch=True)


def run_problem(
    search: Callable[..., Any],
    position: Position | View,
    options: dict[str, Any],
    watch: bool = False,
) -> SearchResult:
    """Watching fills in the trace, but would spoil a comparison of times."""
    shared = {name: value for name, value in options.items() if name in _OPTIONS}
    own = {name: value for name, value in options.items() if name not in (*_OPTIONS, "trace")}
    search = partial(search, **own)
    if isinstance(position, View):
        return _run_on_view(search, position, shared)
    problem, answer = Problem(position, **shared), None
    watcher = FrontierWatcher(problem._tree, problem._by_identity)
    with suppress(BudgetSpent), profiling(watcher.listen) if watch else nullcontext():
        answer = search(problem)
    if isinstance(answer, SearchResult):  # a listing, which keeps its own tree
        return answer
    if claimed := _claimed_line(answer):
        problem._tree.win = _checked_line(position, claimed)
    if watch:
        watcher.finish()
    return problem.report()


def _run_on_view(search: Callable[..., Any], view: View, shared: dict[str, Any]) -> SearchResult:
    parameters = inspect.signature(search).parameters
    if [*parameters][:1] == ["problem"]:
        raise SolitaireError(
            "a Problem needs every card: give a Position, or write a search that takes the view"
        )
    if "options" in parameters:  # a listing
        search = partial(search, trace=True, **shared)
    elif shared.get("skip_draws"):
        raise SolitaireError("a search of a view can't skip draws")
    tree, answer, is_complete = Tree(view, **shared), None, False
    watcher = RecursionWatcher(tree)
    token = watched_outcomes.set(watcher.outcomes)
    try:
        with suppress(BudgetSpent), profiling(watcher.listen):
            answer, is_complete = search(view), True
    finally:
        watched_outcomes.reset(token)
    if isinstance(answer, SearchResult):
        return answer
    watcher.finish(answer, is_complete)
    return tree.result(trace=True)


def _claimed_line(answer: Any) -> list[str]:
    if hasattr(answer, "solution"):  # an aima-python node
        answer = answer.solution()
    if not isinstance(answer, list | tuple) or not answer:
        return []
    return each_move([m for step in answer for m in (step if type(step) is tuple else [step])])


def _checked_line(position: Position, claimed: list[str]) -> Moves:
    line = Moves()
    for move in claimed:
        line.append(legal_move(position, move))
        position = position._after(line[-1])
    if not position.is_won:
        raise SolitaireError(f"the search returned moves that don't win: {quoted(line)}")
    return line


vars(_problem)["run"] = run  # where older pickles look for it
