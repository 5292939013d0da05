"""Turns a search written as a generator into a function that can also be stepped."""

import functools
import inspect
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, TypedDict

from .._engine.errors import SolitaireError
from .._engine.position import Position, View
from .._solver.solve import check_position
from ._node import Node
from ._result import SearchResult, Step
from ._tree import DEFAULT_NODES, BudgetSpent, Tree

# A search yields each node that it has worked on, and returns the won node if it finds one.
Search = Generator[Node | tuple[Node, float], None, Node | None]


class Options(TypedDict, total=False):
    nodes: int
    seconds: float | None
    detect_duplicates: bool
    skip_draws: bool


_OPTIONS_DOC = f"""

Every search also takes these keywords, and has a method ``steps`` with the same arguments.

nodes : the most positions to generate ({DEFAULT_NODES:,}); after that the verdict is unknown.
seconds : a time limit too.
detect_duplicates : False searches the tree, not the graph.
skip_draws : True makes "draw until this card, then play it" a single edge.
trace : True keeps every step in the result, for `TreeExplorer`.
"""


class Algorithm:
    """A built-in search. Call it for its result, or use `steps` to watch it work."""

    __name__: str

    def __init__(self, search: Callable[..., Search], takes_views: bool = False) -> None:
        functools.update_wrapper(self, search)
        self.__doc__ = (inspect.getdoc(search) or "") + _OPTIONS_DOC
        self._search = search
        self._takes_views = takes_views
        tree, *own = inspect.signature(search).parameters.values()
        options = inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD)
        position = tree.replace(name="position", annotation=Position)
        self.__signature__ = inspect.Signature([position, *own, options])

    def __call__(
        self, position: Position | View, *arguments: Any, trace: bool = False, **options: Any
    ) -> SearchResult:
        tree, steps = self._start(position, arguments, options)
        for _ in steps:
            pass
        return tree.result(trace)

    def steps(self, position: Position | View, *arguments: Any, **options: Any) -> Iterator[Step]:
        """Run the search one step at a time."""
        return self._start(position, arguments, options)[1]

    def _start(
        self, position: Position | View, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> tuple[Tree, Iterator[Step]]:
        if not (self._takes_views and isinstance(position, View)):
            position = check_position(position)
        shared = {name: options.pop(name) for name in Options.__annotations__ if name in options}
        if self._takes_views and shared.get("skip_draws"):
            raise SolitaireError(f"{self.__name__} can't skip draws")
        tree = Tree(position, **shared)
        return tree, self._run(tree, self._search(tree, *arguments, **options))

    @staticmethod
    def _run(tree: Tree, search: Search) -> Iterator[Step]:
        with suppress(BudgetSpent):
            while True:
                try:
                    worked_on = next(search)
                except StopIteration as ended:
                    if ended.value:
                        tree.record_win(ended.value)
                        yield tree.record_step(ended.value)
                    return
                node, reward = worked_on if isinstance(worked_on, tuple) else (worked_on, None)
                yield tree.record_step(node, reward)
                tree.clock += 1

    def __reduce__(self) -> str:
        return self.__name__  # pickled by name, as a function is

    def __repr__(self) -> str:
        return f"<search {self.__name__}>"


def algorithm(search: Callable[..., Search]) -> Algorithm:
    return Algorithm(search)


def algorithm_on_views(search: Callable[..., Search]) -> Algorithm:
    return Algorithm(search, takes_views=True)
