"""Moves and their notation."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, SupportsIndex, TypeVar, overload

from .cards import CARD_PATTERN, CARDS, Card
from .errors import SolitaireError, UnparsableMoveError, quoted

T = TypeVar("T")

# Tableau piles count from 0; the other places are negative.
WASTE, HOME, STOCK, CELL = -1, -2, -3, -4
_PLACE_NAMES = {WASTE: "w", HOME: "f", STOCK: "stock", CELL: "c"}
_PLACES = {name: place for place, name in _PLACE_NAMES.items()}

PILE_PATTERN = r"(?:t[ \t]*(?:[1-9][0-9]?)|w|f|c)"
_GAP = r"[^\S\n]*"
MOVE_PATTERN = (
    rf"(?:draw|redeal|(?:{CARD_PATTERN}(?:{_GAP}:{_GAP}{PILE_PATTERN})?|{PILE_PATTERN})"
    rf"{_GAP}(?:->|[-–—→]){_GAP}{PILE_PATTERN})(?![\w:-])"
)
_MOVE = re.compile(MOVE_PATTERN, re.IGNORECASE)
_WORDS = re.compile(rf"{MOVE_PATTERN}|[^\s,;\[\]]+", re.IGNORECASE)


def place_name(place: int) -> str:
    return _PLACE_NAMES.get(place) or f"t{place + 1}"


def place_of(name: str) -> int:
    name = name.strip().lower()
    return _PLACES.get(name) or int(name[1:]) - 1


class Move(str):
    """A move. It is its own notation, so ``move == "draw"`` works.

    Parameters
    ----------
    text
        ``"draw"``, ``"redeal"`` or ``"CARD:FROM-TO"``. Short forms need a position: see
        `Position.parse_move`.
    """

    __slots__ = ("_code", "_from", "_to")
    _code: int
    _from: int
    _to: int

    def __new__(cls, text: str) -> "Move":
        move = read_move(text)
        if isinstance(move, ShortForm):
            raise UnparsableMoveError(
                f"{quoted(text)} is a short form: use position.parse_move(), or write CARD:FROM-TO"
            )
        return move

    @property
    def card(self) -> Card | None:
        """The card that leads the run; ``None`` for a draw or a redeal."""
        return CARDS.get(self._code)

    @property
    def source(self) -> str:
        """``"t3"``, ``"w"``, ``"f"``, ``"c"``, or ``"stock"`` for a draw."""
        return place_name(self._from)

    @property
    def target(self) -> str:
        """``"t3"``, ``"f"``, ``"c"``, ``"w"`` for any draw, or ``"stock"`` for a redeal."""
        return place_name(self._to)

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


def _make_move(text: str, code: int, source: int, target: int) -> Move:
    move = str.__new__(Move, text)
    move._code, move._from, move._to = code, source, target
    return move


DRAW = _make_move("draw", 0, STOCK, WASTE)
REDEAL = _make_move("redeal", 0, WASTE, STOCK)


@lru_cache(maxsize=1 << 15)
def card_move(code: int, source: int, target: int) -> Move:
    text = f"{CARDS[code]}:{place_name(source)}-{place_name(target)}"
    return _make_move(text, code, source, target)


def card_code(move_or_card: Move | Card) -> int:
    """0 for a draw or a redeal."""
    return move_or_card._code


def goes_home(move: Move) -> bool:
    return move._to == HOME


class Moves(list[Move]):
    """A list of moves that prints in the notation, and finds a move by any form of it."""

    __slots__ = ()

    def _meant_by(self, given: Any) -> Any:
        """The one move here that some text means, or else that text."""
        if isinstance(given, Move) or not isinstance(given, str):
            return given
        try:
            move = read_move(given)
        except UnparsableMoveError:
            return given
        if isinstance(move, Move):
            return move
        fitting = {one for one in self if isinstance(one, Move) and move.fits(one)}
        return fitting.pop() if len(fitting) == 1 else given

    def __contains__(self, move: object) -> bool:
        return list.__contains__(self, self._meant_by(move))

    def index(self, move: object, *limits: SupportsIndex) -> int:
        return list.index(self, self._meant_by(move), *limits)

    def count(self, move: object) -> int:
        return list.count(self, self._meant_by(move))

    def remove(self, move: object) -> None:
        list.remove(self, self._meant_by(move))

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"[{', '.join(self)}]"

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> "Moves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Moves":
        if isinstance(index, slice):
            return Moves(list.__getitem__(self, index))
        return list.__getitem__(self, index)


class ShortForm(NamedTuple):
    """A move that leaves out its card or its source."""

    code: int | None
    source: int | None
    target: int

    def fits(self, move: Move) -> bool:
        return (
            move._to == self.target
            and move._code != 0
            and self.code in (None, move._code)
            and self.source in (None, move._from)
        )


def read_move(text: object) -> Move | ShortForm:
    if not isinstance(text, str):
        raise UnparsableMoveError(f"a move is a Move or text, not {quoted(text)}")
    return _read_text(text)


@lru_cache(maxsize=1 << 12)
def _read_text(text: str) -> Move | ShortForm:
    if not _MOVE.fullmatch(text.strip()):
        raise UnparsableMoveError(
            f"{quoted(text)} is not a move: write draw, redeal or CARD:FROM-TO, such as 7H:t3-t7"
        )
    *start, end = re.split(r"->|[-–—→:]", "".join(text.lower().split()))
    if not start:
        return DRAW if end == "draw" else REDEAL
    if len(start) == 2:
        return card_move(Card(start[0])._code, place_of(start[1]), place_of(end))
    if re.fullmatch(PILE_PATTERN, start[0]):
        return ShortForm(None, place_of(start[0]), place_of(end))
    return ShortForm(Card(start[0])._code, None, place_of(end))


def each_move(moves: str | Iterable[str]) -> list[str]:
    """Split a move, a text of moves or a sequence of them into single moves, still unread."""
    if isinstance(moves, Move):
        return [moves]
    if isinstance(moves, str):
        return _WORDS.findall(moves) or [moves]
    if isinstance(moves, Iterable) and not isinstance(moves, bytes):
        return list(moves)
    advice = ": give its .moves" if hasattr(moves, "moves") else ""
    raise UnparsableMoveError(
        f"expected a move or a sequence of moves, not {quoted(moves)}{advice}"
    )


def in_turn(play: Callable[[T, str], T], start: T, moves: Sequence[str]) -> list[T]:
    """The start, and what each move leads to. An error says which of several moves it was."""
    reached = [start]
    for move in moves:
        try:
            reached.append(play(reached[-1], move))
        except SolitaireError as error:
            if len(moves) == 1:
                raise
            raise type(error)(f"move {len(reached)} of {len(moves)}: {error}") from None
    return reached
