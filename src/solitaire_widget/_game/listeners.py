"""The package's own followers of a game or a table. They run under the lock."""

import weakref
from collections.abc import Callable
from typing import Generic, TypeVarTuple

News = TypeVarTuple("News")


class Listeners(Generic[*News]):
    """Bound methods, held weakly so that a game keeps no table alive."""

    def __init__(self) -> None:
        self._methods: tuple[weakref.WeakMethod[Callable[[*News], object]], ...] = ()

    def add(self, method: Callable[[*News], object]) -> None:
        self.discard(method)
        self._methods += (weakref.WeakMethod(method),)

    def discard(self, method: Callable[[*News], object]) -> None:
        self._methods = tuple(ref for ref in self._methods if ref() not in (None, method))

    def tell(self, *news: *News) -> None:
        for ref in self._methods:
            if method := ref():
                method(*news)
