"""A view as pixels. A variant's frames all have one size, as a video needs."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._engine.cards import DOWN, RANK_LABELS, SUITS, is_red, rank_of, suit_of
from .._engine.pictures.marks import foundation_codes
from .._engine.pictures.svg import FACE_DOWN_STEP, FACE_UP_STEP, HEIGHT, MARGIN, PITCH, WIDTH
from .._engine.pictures.text_board import fanned_waste, pass_text
from .._engine.position import View
from ._observations import longest_pile

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError as error:
    raise ImportError("render_mode='rgb_array' needs Pillow: pip install pillow") from error

_FELT, _INK = "#1f6b44", "#eaf5ee"
_TOP = 30
_FOUNDATIONS_ACROSS = 8
_ZOOM = 4  # Pillow doesn't smooth shapes, so cards are drawn large and reduced
_STEM: list[tuple[float, float]] = [(0, 0), (3.5, 10), (-3.5, 10)]
# Each suit as discs (x, y) and polygons, about its centre.
_SHAPES: dict[str, tuple[list[tuple[float, float]], list[list[tuple[float, float]]]]] = {
    "C": ([(0, -5.5), (-5, 2), (5, 2)], [_STEM, [(0, -5), (-4, 2), (4, 2)]]),
    "S": ([(-4.4, 2.5), (4.4, 2.5)], [_STEM, [(0, -10), (-7.9, -0.5), (0, 4), (7.9, -0.5)]]),
    "H": ([(-4.4, -4.5), (4.4, -4.5)], [[(0, 10), (-8.2, -1.9), (0, -5), (8.2, -1.9)]]),
    "D": ([], [[(0, -10), (8, 0), (0, 10), (-8, 0)]]),
}


def _draw_suit(pen: ImageDraw.ImageDraw, code: int, x: int, y: int, scale: float, ink: str) -> None:
    def at(point: tuple[float, float]) -> tuple[float, float]:
        return (x + point[0] * scale) * _ZOOM, (y + point[1] * scale) * _ZOOM

    discs, polygons = _SHAPES[SUITS[suit_of(code)]]
    for centre in discs:
        pen.circle(at(centre), 4.6 * scale * _ZOOM, ink)
    for polygon in polygons:
        pen.polygon([at(point) for point in polygon], ink)


@cache
def _card(code: int | None) -> Image.Image:
    """``None`` is an empty place, and rank 0 an empty foundation."""
    image = Image.new("RGBA", (WIDTH * _ZOOM, HEIGHT * _ZOOM))
    pen = ImageDraw.Draw(image)
    outline = (0, 0, image.width - 1, image.height - 1)
    if code == DOWN:
        pen.rounded_rectangle(outline, 5 * _ZOOM, "#2c4f94", "#e8ecf5", _ZOOM)
    elif code is None or not rank_of(code):
        pen.rounded_rectangle(outline, 5 * _ZOOM, "#1a5a39", "#6fa587", _ZOOM)
        if code is not None:
            _draw_suit(pen, code, WIDTH // 2, HEIGHT // 2, 1, "#6fa587")
    else:
        ink = "#c4161c" if is_red(code) else "#17191c"
        pen.rounded_rectangle(outline, 5 * _ZOOM, "#fffefb", "#6d7770", _ZOOM)
        font = ImageFont.load_default(17 * _ZOOM)
        rank = RANK_LABELS[rank_of(code) - 1]
        pen.text((14 * _ZOOM, 17 * _ZOOM), rank, ink, font, "ms", stroke_width=1)
        _draw_suit(pen, code, 34, 11, 0.65, ink)
        _draw_suit(pen, code, WIDTH // 2, 48, 1.7, ink)
    return image.reduce(_ZOOM)


def frame(view: View) -> NDArray[np.uint8]:
    rules, homes = view._rules, foundation_codes(view)
    across = min(len(homes), _FOUNDATIONS_ACROSS)
    columns = max(len(view._piles), 3 + across)
    row_pitch = HEIGHT + MARGIN
    tableau_top = _TOP + row_pitch * ((len(homes) - 1) // across + 1)
    width = 2 * MARGIN + (columns - 1) * PITCH + WIDTH
    height = tableau_top + (longest_pile(rules) - 1) * FACE_UP_STEP + row_pitch
    # Video codecs need even sides.
    image = Image.new("RGB", (width + width % 2, height + height % 2), _FELT)

    def put(code: int | None, x: int, y: int) -> None:
        image.paste(_card(code), (MARGIN + x, y), _card(code))

    stock = len(view._talon) - view._drawn
    ImageDraw.Draw(image).text(
        (MARGIN, 8), f"stock {stock}, {pass_text(view)}", _INK, ImageFont.load_default(12)
    )
    put(DOWN if stock else None, 0, _TOP)
    put(None, PITCH, _TOP)
    for at, code in enumerate(fanned_waste(view)):
        put(code, PITCH + at * PITCH // 2, _TOP)
    for at, code in enumerate(homes):
        put(code, (columns - across + at % across) * PITCH, _TOP + at // across * row_pitch)
    for column, pile in enumerate(view._piles):
        y = tableau_top
        put(None, column * PITCH, y)
        for code in pile:
            put(code, column * PITCH, y)
            y += FACE_DOWN_STEP if code == DOWN else FACE_UP_STEP
    return np.array(image)
