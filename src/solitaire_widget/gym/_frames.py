"""A view as pixels. A variant's frames all have one size, as a video needs."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._engine.cards import DOWN, RANK_LABELS, SUITS, is_red, rank_of, suit_of
from .._engine.pictures import layout
from .._engine.pictures.layout import HEIGHT, MARGIN, WIDTH
from .._engine.pictures.text_board import pass_text
from .._engine.policies import longest_pile
from .._engine.position import View

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError as error:
    raise ImportError("render_mode='rgb_array' needs Pillow: pip install pillow") from error

_FELT, _INK = "#1f6b44", "#eaf5ee"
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
    rules, width = view.rules, layout.picture_width(view.rules)
    height = layout.least_height(rules) + (longest_pile(rules) - 1) * layout.FACE_UP_STEP
    # Video codecs need even sides.
    image = Image.new("RGB", (width + width % 2, height + height % 2), _FELT)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(12)
    pen.text((MARGIN, 8), pass_text(view), _INK, font)
    for _, code, x, y, caption in layout.lay_out(view):
        if caption:
            pen.text((x + WIDTH / 2, y - 5), caption, _INK, font, "ms")
        image.paste(_card(code), (x, y), _card(code))
    return np.array(image)
