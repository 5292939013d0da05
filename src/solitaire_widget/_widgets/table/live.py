"""Traits that are read from the game, so that they can never be out of date."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import traitlets

from ..._engine.errors import SolitaireError
from ..._engine.policies import Autoplay
from ..._engine.position import Position
from ..._front.game import Game
from ..._game.node import GameNode, way_between
from ..._game.tracker import Mover
from .controller import Controller

T = TypeVar("T")
_MOVED_BY_PLAY = "position", "status"
_IN_ORDER = "game", "variant", "deal", "autoplay", *_MOVED_BY_PLAY


class Snapshot(NamedTuple):
    game: Game
    node: GameNode
    autoplay: Autoplay

    @property
    def position(self) -> Position:
        return self.node.position

    @classmethod
    def of(cls, game: Game) -> "Snapshot":
        return cls(game, game.node, game.autoplay)


if TYPE_CHECKING:

    class _Trait(traitlets.TraitType[T, T]): ...

else:  # Colab's TraitType can't be subscripted

    class _Trait(traitlets.TraitType, Generic[T]): ...


class Live(_Trait[T]):
    """A trait of a widget that has a ``_controller``. Read-only unless given a way to write."""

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
        return self.read(Snapshot.of(obj._controller.game))

    def set(self, obj: Any, value: T) -> None:
        if self._write and value != self.get(obj):
            try:
                self._write(obj, value)
            except SolitaireError as error:
                obj._report_now(error)  # it may come from a linked control, with no cell running
                raise


class Announcer:
    """Tells a widget's observers of each change to its live traits."""

    def __init__(self, widget: Any, controller: Controller) -> None:
        self._widget, self._playback = widget, controller.playback
        self._announced: tuple[Game, GameNode, Autoplay] = Snapshot.of(controller.game)
        controller.listeners.add(self._announce)

    def _announce(self, game: Game) -> None:
        widget, before = self._widget, self._announced
        now = self._announced = game, game.node, game.autoplay
        # Reading only what is observed keeps a move cheap.
        observed = widget._observed
        if traitlets.All not in observed and observed.isdisjoint(_IN_ORDER):
            return
        for name in _IN_ORDER:
            if name in observed or traitlets.All in observed:
                read = getattr(type(widget), name).read
                old, new = read(Snapshot(*before)), read(Snapshot(*now))
                if old != new:
                    change = traitlets.Bunch(name=name, old=old, new=new, owner=widget)
                    change["type"] = "change"
                    if name in _MOVED_BY_PLAY:
                        change["undone"], change["moves"] = way_between(before[1], now[1])
                        change["by_hand"] = self._is_by_hand()
                    traitlets.HasTraits.notify_change(widget, change)

    def _is_by_hand(self) -> bool:
        """The page also asks for each move of a replay or a bot, since it keeps their time."""
        return Mover.is_the_player and not self._playback.is_moving_the_game
