"""The built-in searches: each listing, with checks on its arguments and a way to be stepped."""

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any

from .._engine.errors import SolitaireError, quoted, whole_number
from ._listings import blind, games, informed, sampling
from ._result import SearchResult
from ._spaces import Cards, Space, space_of
from ._stepping import stepped
from ._trace import Step

_OPTIONS_DOC = f"""

Every search also takes these keywords, and has a method ``steps`` with the same arguments.

- ``nodes``: the most to generate: {Cards.usual_nodes:,} in solitaire, or {Space.usual_nodes:,}.
- ``seconds``: a time limit too.
- ``detect_duplicates``: False searches the tree, not the graph.
- ``skip_draws``: in a path search, True makes "draw until this card, then play it" a single edge.
- ``trace``: True keeps every step in the result, for `TreeExplorer`.
"""
_LOWEST = {"width": 1, "iterations": 1, "depth": 0, "playout": 0}


class Algorithm:
    """A search. Call it for its result, or use `steps` to watch it work.

    ``Algorithm(copy)`` gives `steps` to your copy of a listing.
    """

    __name__: str

    def __init__(self, search: Callable[..., SearchResult]) -> None:
        functools.update_wrapper(self, search)
        self.__doc__ = (inspect.getdoc(search) or "") + _OPTIONS_DOC
        if self.__module__.startswith(f"{__package__}._listings"):
            self.__module__ = str(__package__)  # so that a pickle finds this, not the listing
        self._search = search
        self.__signature__ = inspect.signature(search)

    def __call__(self, position: Any, *arguments: Any, **options: Any) -> SearchResult:
        return self._checked(position, arguments, options)()

    def steps(self, position: Any, *arguments: Any, **options: Any) -> Iterator[Step]:
        """Run the search one step at a time."""
        search = self._checked(position, arguments, options)
        space_of(position)  # so that a bad one is refused now, and not at the first step
        return stepped(lambda watch: search(_watch=watch))

    def _checked(
        self, position: Any, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Callable[..., SearchResult]:
        for name, given in self.__signature__.bind(
            position, *arguments, **options
        ).arguments.items():
            if given is self.__signature__.parameters[name].default:
                continue
            if name in _LOWEST and not (name == "playout" and callable(given)):
                whole_number(name, given, _LOWEST[name])
            elif name in ("heuristic", "evaluate") and not callable(given):
                raise SolitaireError(f"{name} must be a function, not {quoted(given)}")
        return functools.partial(self._search, position, *arguments, **options)

    def __reduce__(self) -> str:
        return self.__name__  # pickled by name, as a function is

    def __repr__(self) -> str:
        return f"<search {self.__name__}>"


breadth_first = Algorithm(blind.breadth_first)
depth_first = Algorithm(blind.depth_first)
uniform_cost = Algorithm(blind.uniform_cost)
iterative_deepening = Algorithm(blind.iterative_deepening)
greedy_best_first = Algorithm(informed.greedy_best_first)
a_star = Algorithm(informed.a_star)
ida_star = Algorithm(informed.ida_star)
beam = Algorithm(informed.beam)
minimax = Algorithm(games.minimax)
alpha_beta = Algorithm(games.alpha_beta)
expectimax = Algorithm(games.expectimax)
mcts = Algorithm(sampling.mcts)
