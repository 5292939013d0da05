"""A position as a static picture. It has no random ids, so it compares equal from run to run."""

import json
import math
from collections.abc import Iterator
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from ..board import Board
from ..cards import DOWN, RANK_LABELS, SUITS, is_red, rank_of, suit_of
from ..errors import whole_number
from ..variants import title
from .layout import HEIGHT, MARGIN, WIDTH, Placed, lay_out, least_height, picture_width
from .marks import Marks
from .text_board import pass_text

_INK = "#eaf5ee"
_MARK = "#ffc933"
_TALLEST = 10_000


class Svg(str):
    """SVG source that displays as its picture."""

    __slots__ = ()

    def __new__(cls, source: str = "") -> "Svg":  # a built-in's own has no signature to inspect
        return super().__new__(cls, source)

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("<SVG picture>")


@cache
def _definitions() -> str:
    suits = json.loads(files(__package__).joinpath("suits.json").read_text("utf-8"))
    outline = f'width="{WIDTH}" height="{HEIGHT}" rx="5"'
    return (
        "<defs>"
        + "".join(f'<path id="solitaire-{suit}" d="{path}"/>' for suit, path in suits.items())
        + f'<rect id="solitaire-face" {outline} fill="#fffefb" stroke="#6d7770"/>'
        f'<rect id="solitaire-back" {outline} fill="#2c4f94" stroke="#e8ecf5"/>'
        f'<rect id="solitaire-slot" {outline} fill="#1a5a39" stroke="#6fa587"/></defs>'
    )


def _use(name: str, x: float, y: float, scale: float = 1) -> str:
    return f'<use href="#solitaire-{name}" transform="translate({x:g} {y:g}) scale({scale:g})"/>'


def _text(text: str, x: float, y: float, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" font-size="12" fill="{_INK}">'
        f"{escape(text)}</text>"
    )


def _card(code: int, x: float, y: float) -> str:
    if code == DOWN:
        return _use("back", x, y)
    suit, rank = SUITS[suit_of(code)], rank_of(code)
    if not rank:
        return f'{_use("slot", x, y)}<g fill="#6fa587">{_use(suit, x + 12, y + 11, 0.65)}</g>'
    squeeze = ' textLength="16" lengthAdjust="spacingAndGlyphs"' if rank == 10 else ""
    return (
        f'{_use("face", x, y)}<g fill="{"#c4161c" if is_red(code) else "#17191c"}">'
        f'<text x="{x + 11:g}" y="{y + 16:g}" text-anchor="middle" font-size="17" '
        f'font-weight="bold"{squeeze}>{RANK_LABELS[rank - 1]}</text>'
        f"{_use(suit, x + 26, y + 10, 0.62)}{_use(suit, x + WIDTH / 2, y + 48, 1.7)}</g>"
    )


def _arrow(start: Placed, end: Placed) -> str:
    (x1, y1), (x2, y2) = ((card.x + WIDTH * 0.75, card.y + 12) for card in (start, end))
    length = max(math.hypot(x2 - x1, y2 - y1), 16)
    neck = length - 15
    return (
        f'<path class="arrow" d="M0-3H{neck:.1f}V-9L{length:.1f} 0L{neck:.1f} 9V3H0Z" '
        f'fill="{_MARK}" stroke="#4a3500" transform="translate({x1:g} {y1:g}) '
        f'rotate({math.degrees(math.atan2(y2 - y1, x2 - x1)):.1f})"/>'
    )


def _placed(card: Placed, is_highlighted: bool) -> Iterator[str]:
    _, code, x, y, caption = card
    if caption:
        yield _text(caption, x + WIDTH / 2, y - 5)
    yield _use("slot", x, y) if code is None else _card(code, x, y)
    if is_highlighted:
        yield (
            f'<rect class="highlight" x="{x + 1:g}" y="{y + 1:g}" width="{WIDTH - 2}" '
            f'height="{HEIGHT - 2}" rx="4" fill="{_MARK}" fill-opacity=".3" '
            f'stroke="{_MARK}" stroke-width="3"/>'
        )
    if code and code > DOWN:
        yield f'<g class="face-down" opacity=".35">{_use("back", x, y)}</g>'


def draw(
    board: Board[Any], marks: Marks, shows_face_down: bool = False, height: int | None = None
) -> Svg:
    rules = board._rules
    if height is not None:
        height = whole_number("height, in pixels,", height, least_height(rules), _TALLEST)
    cards = {card.spot: card for card in lay_out(board, shows_face_down, height)}
    width = picture_width(rules)
    height = height or max(card.y for card in cards.values()) + HEIGHT + MARGIN
    summary = f"{title(rules)}: {board.cards_home} of {rules.cards} home; {pass_text(board)}"
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="Arial, Helvetica, sans-serif">'
        f"<title>{escape(summary)}</title>{_definitions()}"
        f'<rect width="{width}" height="{height}" fill="#206b45"/>'
        + _text(summary, MARGIN, 20, "start")
        + "".join(part for at in cards for part in _placed(cards[at], at in marks.highlights))
        + "".join(_arrow(cards[a], cards[b]) for a, b in marks.arrows)
        + "</svg>"
    )
