"""The package's own followers of a game or a table. They run under the lock."""

import weakref
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Listeners(Generic[T]):
    """Bound methods, held weakly so that a game keeps no table alive."""

    def __init__(self) -> None:
        self._methods: tuple[weakref.WeakMethod[Callable[[T], None]], ...] = ()

    def add(self, method: Callable[[T], None]) -> None:
        self.discard(method)
        self._methods += (weakref.WeakMethod(method),)

    def discard(self, method: Callable[[T], None]) -> None:
        self._methods = tuple(ref for ref in self._methods if ref() not in (None, method))

    def tell(self, news: T) -> None:
        for ref in self._methods:
            if method := ref():
                method(news)
