"""Runs a student's own search, and reports on it as on ours."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move, each_move
from .._engine.position import Position, View, check_position, hides_nothing, move_watcher
from ._problem import Problem
from ._recursion import RecursionWatcher
from ._result import SearchResult
from ._spaces import space_of
from ._spaces.games import TwoPlayers
from ._tree import OPTIONS, BudgetSpent, Tree
from ._watched_game import GameWatcher, WatchedGame
from ._watching import FrontierWatcher, profiling


def run(search: Callable[..., Any], position: Any, **options: Any) -> SearchResult:
    """Call your own search, and report on it as the built-in searches do, with a trace.

    For a position or another problem it calls ``search(problem)``, which may return a list of
    moves, an aima-python node, or nothing. A line that it returns is checked. The verdict is lost
    only if it really expanded every position.

    For a view it calls ``search(view)``: a recursion through `View.outcomes` and `View.apply`,
    which may return a value, a move or both. For a game of two players or nested lists it calls
    ``search(game)`` likewise.

    The options are those of `Problem`. Any other keyword, such as ``depth``, goes to the search.
    """
    if not callable(search):
        raise SolitaireError(f"run takes your search function itself, not {quoted(search)}")
    return run_problem(search, position, options, watch=True)


def run_problem(
    search: Callable[..., Any],
    position: Any,
    options: dict[str, Any],
    watch: bool = False,
) -> SearchResult:
    """Watching fills in the trace, but would spoil a comparison of times."""
    shared = {name: value for name, value in options.items() if name in OPTIONS}
    own = {name: value for name, value in options.items() if name not in (*OPTIONS, "trace")}
    search = partial(search, **own)
    if isinstance(position, View) and [*inspect.signature(search).parameters][:1] == ["problem"]:
        if not hides_nothing(position):
            raise SolitaireError(
                "a Problem needs every card: give a Position, or write a search that takes the view"
            )
        position = check_position(position)
    if isinstance(position, View) or space_of(position).has_opponent:
        return _run_recursion(search, position, shared)
    problem, answer = Problem(position, **shared), None
    watcher = FrontierWatcher(problem._tree, problem._by_identity)
    listening = profiling(watcher.listen) if watch else nullcontext()
    with suppress(BudgetSpent), _watching_moves(Position, problem._applied), listening:
        answer = search(problem)
    if isinstance(answer, SearchResult):  # a listing, which keeps its own tree
        return answer
    _accept_line(problem._tree, answer)
    if watch:
        watcher.finish()
    return problem.report()


@contextmanager
def _watching_moves(kind: type, watch: Callable[[Any, Move], Any]) -> Iterator[None]:
    token = move_watcher.set((kind, watch))
    try:
        yield
    finally:
        move_watcher.reset(token)


def _run_recursion(search: Callable[..., Any], source: Any, shared: dict[str, Any]) -> SearchResult:
    if "options" in inspect.signature(search).parameters:  # a listing
        return search(source, trace=True, **shared)  # type: ignore[no-any-return]
    if shared.pop("skip_draws", False):
        raise SolitaireError("a search of a view or of a game can't skip draws")
    space, answer, is_complete = space_of(source), None, False
    tree = Tree(space, **shared)
    watcher = RecursionWatcher(tree)
    if isinstance(space, TwoPlayers):
        watcher = GameWatcher(tree)
        source = WatchedGame(space.game, watcher)
    with suppress(BudgetSpent), _watching_moves(View, watcher.outcomes), profiling(watcher.listen):
        answer, is_complete = search(source), True
    if isinstance(answer, SearchResult):
        return answer
    watcher.finish(answer, is_complete)
    return tree.result(trace=True)


def _accept_line(tree: Tree, answer: Any) -> None:
    """Check the line that a search returned, and make it the result's."""
    if hasattr(answer, "solution"):  # an aima-python node
        answer = answer.solution()
    if not isinstance(answer, list | tuple) or not answer:
        return
    space, node, in_the_tree = tree.space, tree.space.root(), [tree.root]
    if space.is_solitaire:
        answer = each_move([m for one in answer for m in (one if type(one) is tuple else [one])])
    for given in answer:
        node = space.follow(node, space.checked(node.state, given))
        in_the_tree = [c for n in in_the_tree for c in n.children or () if c.action == node.action]
    if not space.is_goal(node.state):
        raise SolitaireError(f"the search returned moves that don't win: {quoted(node.moves)}")
    tree.win, tree.cost = node.moves, node.g
    tree.goal = in_the_tree[0] if in_the_tree else tree.goal
