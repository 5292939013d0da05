"""A position as a static picture. It has no random ids, so it compares equal from run to run."""

import json
import math
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from ..arrangement import Arrangement
from ..cards import DOWN, RANK_LABELS, SUITS, is_red, rank_of, suit_of
from ..variants import title
from .marks import Marks, Spot, foundation_codes
from .text_board import fanned_waste, pass_text

WIDTH, HEIGHT, PITCH, MARGIN = 56, 76, 62, 12
FACE_UP_STEP, FACE_DOWN_STEP, FAN_STEP, TOP = 21, 8, 33, 46
_INK = "#eaf5ee"
_MARK = "#ffc933"

Point = tuple[float, float]


class Svg(str):
    """SVG source that displays as its picture."""

    __slots__ = ()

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


def _text(text: str, x: float, y: float, anchor: str = "middle", size: int = 12) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" font-size="{size}" fill="{_INK}">'
        f"{escape(text)}</text>"
    )


def _card(code: int, x: float, y: float) -> str:
    if code & DOWN:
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


def _arrow(start: Point, end: Point) -> str:
    (x1, y1), (x2, y2) = ((x + WIDTH * 0.75, y + 12) for x, y in (start, end))
    length = max(math.hypot(x2 - x1, y2 - y1), 16)
    neck = length - 15
    return (
        f'<path class="arrow" d="M0-3H{neck:.1f}V-9L{length:.1f} 0L{neck:.1f} 9V3H0Z" '
        f'fill="{_MARK}" stroke="#4a3500" transform="translate({x1:g} {y1:g}) '
        f'rotate({math.degrees(math.atan2(y2 - y1, x2 - x1)):.1f})"/>'
    )


class _Picture:
    def __init__(self, highlights: tuple[Spot, ...]) -> None:
        self.parts: list[str] = []
        self.points: dict[Spot, Point] = {}
        self._highlights = highlights

    def put(self, spot: Spot, code: int | None, x: float, y: float) -> None:
        self.points[spot] = x, y
        self.parts.append(_use("slot", x, y) if code is None else _card(code, x, y))
        if spot in self._highlights:
            self.parts.append(
                f'<rect class="highlight" x="{x + 1:g}" y="{y + 1:g}" width="{WIDTH - 2}" '
                f'height="{HEIGHT - 2}" rx="4" fill="{_MARK}" fill-opacity=".3" '
                f'stroke="{_MARK}" stroke-width="3"/>'
            )

    def caption(self, text: str, x: float, y: float) -> None:
        self.parts.append(_text(text, x + WIDTH / 2, y - 5))


def draw(board: Arrangement[Any], marks: Marks, shows_face_down: bool = False) -> Svg:
    rules = board._rules
    across = min(rules.decks, 2)
    columns = max(len(board._piles), 3 + across * rules.suits, 6)
    width = 2 * MARGIN + (columns - 1) * PITCH + WIDTH
    picture = _Picture(marks.highlights)

    stock = len(board._talon) - board._drawn
    picture.caption(f"stock {stock}", MARGIN, TOP)
    picture.put(Spot("stock", -1), DOWN if stock else None, MARGIN, TOP)
    picture.caption("w", MARGIN + PITCH, TOP)
    picture.put(Spot("w", -1), None, MARGIN + PITCH, TOP)
    fan = fanned_waste(board)
    for i, code in enumerate(fan):
        spot = Spot("w", board._drawn - len(fan) + i)
        picture.put(spot, code, MARGIN + PITCH + i * FAN_STEP, TOP)

    left = MARGIN + (columns - across * rules.suits) * PITCH
    picture.caption("f", left, TOP)
    for i, code in enumerate(foundation_codes(board)):
        suit, copy = divmod(i, rules.decks)
        x = left + (suit * across + copy % across) * PITCH
        picture.put(Spot("f", i), code, x, TOP + copy // across * FACE_UP_STEP)

    top = TOP + HEIGHT + (rules.decks - 1) // across * FACE_UP_STEP + 24
    pitch = (columns - 1) * PITCH // max(len(board._piles) - 1, 1)
    for number, pile in enumerate(board._piles):
        name, x, y = f"t{number + 1}", MARGIN + number * min(pitch, PITCH + 12), top
        picture.caption(name, x, y)
        picture.put(Spot(name, -1), None, x, y)
        for i, code in enumerate(pile):
            is_shaded = shows_face_down and code > DOWN
            face = code - DOWN if is_shaded else code
            picture.put(Spot(name, i), face, x, y)
            if is_shaded:
                picture.parts.append(f'<g class="face-down" opacity=".35">{_use("back", x, y)}</g>')
            y += FACE_DOWN_STEP if face & DOWN else FACE_UP_STEP

    height = max(y for _, y in picture.points.values()) + HEIGHT + MARGIN
    summary = f"{title(rules)}: {board.cards_home} of {rules.cards} home; {pass_text(board)}"
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="Arial, Helvetica, sans-serif">'
        f"<title>{escape(summary)}</title>{_definitions()}"
        f'<rect width="{width}" height="{height}" rx="8" fill="#206b45"/>'
        + _text(summary, MARGIN, 20, "start")
        + "".join(picture.parts)
        + "".join(_arrow(picture.points[a], picture.points[b]) for a, b in marks.arrows)
        + "</svg>"
    )
