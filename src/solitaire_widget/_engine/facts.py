"""What other folders may ask of a position besides its places, in codes and without checks."""

from typing import Any, TypeVar

from .board import Arrangement
from .moves import Move
from .position import Position, View
from .rules import Rules

Board = TypeVar("Board", bound=Arrangement[Any])


def after_legal(board: Board, move: Move) -> Board:
    """After a move that is known to be legal."""
    return board._after(move)


def piles_of(board: Arrangement[Any]) -> tuple[bytes, ...]:
    return board._piles


def talon_of(board: Arrangement[Any]) -> bytes:
    """The waste, bottom first, and then the stock. A draw only moves the mark between them."""
    return board._talon


def cells_of(board: Arrangement[Any]) -> bytes:
    return board._cells


def waste_size(board: Arrangement[Any]) -> int:
    return board._drawn


def foundation_heights(board: Arrangement[Any]) -> bytes:
    """Suit by suit (C S H D), highest first."""
    return board._homes


def unseen_count(board: Arrangement[Any]) -> int:
    return board._unseen_count()


def face_down_count(board: Arrangement[Any]) -> int:
    return board._face_down_count()


def hidden_cards(view: View) -> list[int]:
    return view._hidden_cards()


def filled_with(view: View, hidden: list[int]) -> Position:
    return view._filled(hidden)


def playable_cards(board: Arrangement[Any]) -> set[int]:
    return board._playable_cards()


def fits_on(board: Arrangement[Any], code: int, pile: bytes) -> bool:
    return board._fits_on(code, pile)


def stock_move(board: Arrangement[Any]) -> Move | None:
    return board._stock_move()


def draw_size(board: Arrangement[Any]) -> int:
    return board._rules._draw_size(board._pass)


def has_stock(rules: Rules) -> bool:
    return rules._has_stock


def deck_of(rules: Rules) -> bytes:
    return rules._deck


def cards_taken_by(rules: Rules, code: int) -> tuple[int, ...]:
    return rules._takes[code]


def contents_of(board: Arrangement[Any]) -> tuple[Any, ...]:
    """Where every card lies, in plain values."""
    return board._key()


def drawn_to(
    position: Position, drawn: int, pass_number: int, rules: Rules | None = None
) -> Position:
    return position._drawn_to(drawn, pass_number, rules)


def rearranged(position: Position, **parts: Any) -> Position:
    """With other ``piles``, ``homes``, ``talon``, ``drawn`` or ``cells``."""
    names = "rules", "piles", "homes", "talon", "drawn", "pass", "cells"
    return position._make(*(parts.get(name, getattr(position, f"_{name}")) for name in names))


# The function that every move goes through, for whoever counts them.
MAKES_A_POSITION = Arrangement._after
