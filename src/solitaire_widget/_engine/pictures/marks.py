"""Turn highlighted cards and move arrows into places on the board."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..board import Board
from ..cards import CARD_PATTERN, Card, label, rank_of, suit_of
from ..errors import SolitaireError, quoted
from ..moves import (
    CELL,
    DRAW,
    HOME,
    PILE_PATTERN,
    WASTE,
    Move,
    each_move,
    place_name,
    place_of,
    read_move,
)
from ..policies import deals_rows, gathers_suits
from ..referee import legal_move, no_such_pile
from .piles import shown_piles
from .text_board import fanned_waste

_HIGHLIGHT = re.compile(
    rf"(?P<card>{CARD_PATTERN})(?:\s*:\s*(?P<within>{PILE_PATTERN}))?|(?P<pile>{PILE_PATTERN}|stock)",
    re.IGNORECASE,
)


class Spot(NamedTuple):
    """A card by its place in a pile (-1 is an empty pile); in ``f``, a foundation by number."""

    pile: str
    at: int


class Marks(NamedTuple):
    highlights: tuple[Spot, ...] = ()
    arrows: tuple[tuple[Spot, Spot], ...] = ()


def _spots(board: Board[Any], place: int) -> list[tuple[Spot, int]]:
    """What is on show in one place, with the codes."""
    if reason := no_such_pile(board, place):
        raise SolitaireError(reason)
    pile = next(pile for pile in shown_piles(board) if pile.name == place_name(place))
    covered = dict.fromkeys(["stack", "rows"], len(pile.codes))
    covered["spread"] = len(pile.codes) - len(fanned_waste(board))
    return [(Spot(pile.name, at), code) for at, code in enumerate(pile.codes)][
        covered.get(pile.fan) :
    ]


def _copies(board: Board[Any], code: int, places: Iterable[int]) -> list[Spot]:
    return [spot for place in places for spot, shown in _spots(board, place) if shown == code]


def _copies_in(board: Board[Any], code: int, place: int) -> list[Spot]:
    if spots := _copies(board, code, [place]):
        return spots
    raise SolitaireError(f"{place_name(place)} shows no {label(code)}")


def _whole(board: Board[Any], place: int) -> list[Spot]:
    return [spot for spot, _ in _spots(board, place)] or [Spot(place_name(place), -1)]


def _highlighted(board: Board[Any], name: object) -> list[Spot]:
    match = _HIGHLIGHT.fullmatch(name.strip()) if isinstance(name, str) else None
    if not match:
        raise SolitaireError(
            f"can't highlight {quoted(name)}: name a card (7H), a pile (t3) or both (7H:t3)"
        )
    if match["pile"]:
        return _whole(board, place_of(match["pile"]))
    code = Card(match["card"])._code
    if match["within"]:
        return _copies_in(board, code, place_of(match["within"]))
    others = (place for place in (WASTE, CELL, HOME) if not no_such_pile(board, place))
    return _copies(board, code, [*range(len(board._piles)), *others])


def landing_spot(board: Board[Any], move: Move) -> Spot:
    if move._to == CELL:
        return _whole(board, CELL)[min(len(board._cells), board._rules.cells - 1)]
    if move is DRAW and deals_rows(board._rules):
        return Spot(place_name(len(board._piles) // 2), -1)  # it stands for them all
    if move._to != HOME:
        return _whole(board, move._to)[-1]
    beneath = 0 if gathers_suits(board._rules) else rank_of(move._code) - 1
    own_suit = [pair for pair in _spots(board, HOME) if suit_of(pair[1]) == suit_of(move._code)]
    return min(own_suit, key=lambda pair: abs(beneath - rank_of(pair[1])))[0]


def _arrow(board: Board[Any], text: str) -> tuple[Spot, Spot]:
    """A full move may be illegal, so that a lesson can point at a mistake."""
    read = read_move(text)
    move = read if isinstance(read, Move) else legal_move(board, text)
    start = _copies_in(board, move._code, move._from) if move._code else _whole(board, move._from)
    return start[-1], landing_spot(board, move)


def find_marks(
    board: Board[Any], highlight: str | Iterable[str], arrows: str | Iterable[str]
) -> Marks:
    names = highlight.replace(",", " ").split() if isinstance(highlight, str) else highlight
    names = names if isinstance(names, Iterable) else [names]
    spots = [spot for name in names for spot in _highlighted(board, name)]
    pairs = [_arrow(board, move) for move in each_move(arrows or ())]
    return Marks(tuple(dict.fromkeys(spots)), tuple(dict.fromkeys(pairs)))
