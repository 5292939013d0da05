"""A position, with all that decides what automatic play does next. Every adviser takes one."""

from functools import singledispatch
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, get_args

from .autoplay import NONE_HELD, Held, held_after, next_automatic_move, settle
from .board import after_legal
from .errors import one_of
from .moves import Move
from .policies import Autoplay
from .position import Position, View
from .referee import legal_move

if TYPE_CHECKING:
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Position | View, default=Position)
else:
    P = TypeVar("P")


class Situation(NamedTuple, Generic[P]):
    """With automatic play off no card is held, so that equal situations are equal keys."""

    position: P
    mode: Autoplay = "off"
    held: Held = NONE_HELD

    def moved(self, *moves: Move) -> "Situation[P]":
        """After moves that are known to be legal, and before automatic play."""
        position, mode, held = self
        for move in moves:
            held = held if mode == "off" else held_after(held, move, position)
            position = after_legal(position, move)
        return Situation(position, mode, held)

    def checked(self, move: str) -> "Situation[P]":
        return self.moved(legal_move(self.position, move))

    def played(self, *moves: Move) -> "tuple[tuple[Move, ...], Situation[P]]":
        """The automatic moves that follow the last of these, and where they end."""
        position, mode, held = self.moved(*moves)
        automatic, position = settle(position, mode, held)
        return automatic, Situation(position, mode, held)

    def after(self, *moves: Move) -> "Situation[P]":
        """These moves, if any, and then automatic play."""
        return self.played(*moves)[1]

    def by_hand(self) -> "Situation[P]":
        """With automatic play switched off."""
        return Situation(self.position)

    def due_move(self) -> Move | None:
        """What automatic play would do next."""
        return None if self.mode == "off" else next_automatic_move(*self)


def in_sight(now: Situation) -> Situation[View]:
    return Situation(now.position.view(), now.mode, now.held)


def as_guessed(seen: Situation[View], position: Position) -> Situation:
    return Situation(position, seen.mode, seen.held)


class Advised(Protocol):
    """A game, as far as its advisers need it."""

    @property
    def situation(self) -> Situation: ...

    def note_help(self) -> None: ...


@singledispatch
def game_behind(thing: object) -> Advised | None:
    """`Game` and the table register themselves."""
    return None


def situation_asked(about: Any, autoplay: Autoplay | None) -> Situation[Any]:
    """A game's own, which counts as help with it; a bare board has no automatic play."""
    if autoplay is not None:
        one_of("autoplay", autoplay, get_args(Autoplay))
    if not (game := game_behind(about)):
        return Situation(about, autoplay or "off")
    game.note_help()
    now = game.situation
    return now.by_hand() if autoplay == "off" else now._replace(mode=autoplay or now.mode)
