"""Traits that are read from the game, so that they can never be out of date."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import traitlets

from ..._engine.position import Position
from ..._engine.rules import Autoplay
from ..._game.game import Game

T = TypeVar("T")


class Snapshot(NamedTuple):
    game: Game
    position: Position
    autoplay: Autoplay


class Live(traitlets.TraitType[T, T], Generic[T]):
    """A trait of a widget that has a ``_snapshot``. Read-only unless given a way to write."""

    def __init__(
        self,
        read: Callable[[Snapshot], T],
        write: Callable[[Any, T], None] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self.read = read
        self._write = write

    def get(self, obj: Any, cls: Any = None) -> T:
        return self.read(obj._snapshot)

    def set(self, obj: Any, value: T) -> None:
        if self._write and value != self.get(obj):
            self._write(obj, value)


def announce(widget: traitlets.HasTraits, name: str, before: Snapshot, now: Snapshot) -> None:
    read = getattr(type(widget), name).read
    old, new = read(before), read(now)
    if old != new:
        change = traitlets.Bunch(name=name, old=old, new=new, owner=widget, type="change")
        traitlets.HasTraits.notify_change(widget, change)
