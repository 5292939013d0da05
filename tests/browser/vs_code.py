"""What the check of a real VS Code shares with the tests of its imitation."""

import io

from PIL import Image
from playwright.sync_api import FloatRect, ViewportSize

WINDOW: ViewportSize = {"width": 1366, "height": 635}
HARMFUL_KEYS = [*"ddaxzybmo", "Delete", "ArrowUp", "ArrowDown", "Enter", "Space", "Control+z"]


def overflow(box: FloatRect, area: FloatRect) -> float:
    """By how many pixels a box sticks out of an area, on its worst side."""
    sides = [0.0]
    for start, size in ("x", "width"), ("y", "height"):
        sides += [area[start] - box[start], box[start] + box[size] - area[start] - area[size]]
    return max(sides)


def white_pixels(screenshot: bytes, box: FloatRect) -> int:
    """Count the white in a widget's corners and in the 12 pixels on either side of it."""
    left, top = round(box["x"]), round(box["y"])
    right, bottom = round(box["x"] + box["width"]), round(box["y"] + box["height"])
    strips = [(left - 12, top, left + 2, bottom), (right - 2, top, right + 12, bottom)]
    grey = Image.open(io.BytesIO(screenshot)).convert("L")
    return sum(sum(grey.crop(strip).histogram()[235:]) for strip in strips)
