"""Where each card of a picture goes, in pixels. The SVG and the gym's frames both follow it."""

from collections.abc import Iterator
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

from ..board import Board
from ..cards import DOWN
from ..policies import gathers_suits, has_stock, has_waste
from ..rules import Rules
from .marks import Spot
from .piles import foundation_codes
from .text_board import fanned_waste

WIDTH, HEIGHT, MARGIN, FACE_UP_STEP = 56, 76, 12, 21
_PITCH, _FACE_DOWN_STEP, _FAN_STEP, _TOP = 62, 8, 33, 46


class Placed(NamedTuple):
    """A card by its top left corner. No code is an empty place, and rank 0 an empty foundation."""

    spot: Spot
    code: int | None
    x: int
    y: int
    caption: str = ""


def _copies_across(rules: Rules) -> int:
    """Of one suit's foundations; the others lie on these, a step lower."""
    return min(rules.decks, 8 // rules.suits if gathers_suits(rules) else 2)


def _first_cell(rules: Rules) -> int:
    """The stock and the fanned waste take three columns."""
    return has_stock(rules) + 2 * has_waste(rules)


def _columns(rules: Rules) -> int:
    top_row = _first_cell(rules) + rules.cells + _copies_across(rules) * rules.suits
    return max(len(rules.piles), top_row, 6)


def picture_width(rules: Rules) -> int:
    return 2 * MARGIN + (_columns(rules) - 1) * _PITCH + WIDTH


def tableau_top(rules: Rules) -> int:
    return _TOP + HEIGHT + (rules.decks - 1) // _copies_across(rules) * FACE_UP_STEP + 24


def _stock_and_waste(board: Board[Any]) -> Iterator[Placed]:
    stock, fan = len(board._talon) - board._drawn, fanned_waste(board)
    yield Placed(Spot("stock", -1), DOWN if stock else None, MARGIN, _TOP, f"stock {stock}")
    if has_waste(board._rules):
        yield Placed(Spot("w", -1), None, MARGIN + _PITCH, _TOP, "w")
    for i, code in enumerate(fan):
        spot = Spot("w", board._drawn - len(fan) + i)
        yield Placed(spot, code, MARGIN + _PITCH + i * _FAN_STEP, _TOP)


def least_height(rules: Rules) -> int:
    return tableau_top(rules) + HEIGHT + MARGIN


def lay_out(
    board: Board[Any], shows_face_down: bool = False, height: int | None = None
) -> Iterator[Placed]:
    """In the order of drawing. A card that keeps its face down is a bare `DOWN`."""
    rules = board._rules
    across, columns = _copies_across(rules), _columns(rules)

    if has_stock(rules):
        yield from _stock_and_waste(board)
    for i, held in zip_longest(range(rules.cells), board._cells):
        x = MARGIN + (_first_cell(rules) + i) * _PITCH
        yield Placed(Spot("c", i), held, x, _TOP, "" if i else "c")

    for i, code in enumerate(foundation_codes(board)):
        suit, copy = divmod(i, rules.decks)
        x = MARGIN + (columns - across * (rules.suits - suit) + copy % across) * _PITCH
        yield Placed(Spot("f", i), code, x, _TOP + copy // across * FACE_UP_STEP, "" if i else "f")

    pitch = min((columns - 1) * _PITCH // max(len(board._piles) - 1, 1), _PITCH + 12)
    for number, pile in enumerate(board._piles):
        name, x, y = f"t{number + 1}", MARGIN + number * pitch, tableau_top(rules)
        yield Placed(Spot(name, -1), None, x, y, name)
        shown = [code if shows_face_down else min(code, DOWN) for code in pile]
        steps = (_FACE_DOWN_STEP if code == DOWN else FACE_UP_STEP for code in shown[:-1])
        drops = [*accumulate(steps, initial=0)]
        length = drops[-1] or 1
        room = length if height is None else min(length, height - least_height(rules))
        for i, code in enumerate(shown):
            yield Placed(Spot(name, i), code, x, y + drops[i] * room // length)
