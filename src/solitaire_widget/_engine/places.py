"""The places where cards lie, by kind, and where a move's card comes from and goes."""

from enum import Enum
from functools import cache
from typing import Any, NamedTuple

from . import moves
from .board import Arrangement
from .cards import Card
from .foundations import top_cards
from .moves import Move, place_name


class Kind(Enum):
    STOCK = moves.STOCK
    WASTE = moves.WASTE
    FOUNDATIONS = moves.HOME
    CELLS = moves.CELL
    PILE = 0


class Place(NamedTuple):
    """Places that are interchangeable, as the foundations are, count as one."""

    kind: Kind
    number: int = 0
    """Of a tableau pile, from 0."""

    @property
    def is_pile(self) -> bool:
        return self.kind is Kind.PILE

    @property
    def name(self) -> str:
        return place_name(self.number if self.is_pile else self.kind.value)


STOCK, WASTE, HOME = Place(Kind.STOCK), Place(Kind.WASTE), Place(Kind.FOUNDATIONS)
CELLS = Place(Kind.CELLS)


@cache
def _place(index: int) -> Place:
    return Place(Kind.PILE, index) if index >= 0 else Place(Kind(index))


def source_of(move: Move) -> Place:
    return _place(move._from)


def target_of(move: Move) -> Place:
    return _place(move._to)


def goes_home(move: Move) -> bool:
    return bool(move.card) and target_of(move) == HOME


def card_code(move_or_card: Move | Card) -> int:
    """0 for a draw or a redeal."""
    return move_or_card._code


def cards_in(board: Arrangement[Any], place: Place) -> bytes:
    """Their codes, bottom first; the stock's next card first, and each foundation's top card."""
    match place.kind:
        case Kind.PILE:
            return board._piles[place.number]
        case Kind.WASTE:
            return board._talon[: board._drawn]
        case Kind.STOCK:
            return board._talon[board._drawn :]
        case Kind.FOUNDATIONS:
            return bytes(top_cards(board._homes))
        case Kind.CELLS:
            return board._cells
