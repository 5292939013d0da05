"""The pieces of a figure, as SVG. The explorer's page swaps these colours for its dark ones."""

import json
import re
from html import escape
from importlib.resources import files

COLOURS: dict[str, str] = json.loads(files(__package__).joinpath("palette.json").read_text("utf-8"))
FONT = 14
_NOT_IN_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

# From the centre: {d} is its width and {s} the straight part of it, {w} and {h} their halves.
_BOX = "m-{w} -13h{d}v26h-{d}z"
_PILL = "m-{h} -14h{s}a14 14 0 0 1 0 28h-{s}a14 14 0 0 1 0-28z"
_OUTLINES = {
    "max": ("m0-19 23 33h-46z", "ink"),
    "min": ("m0 19 23-33h-46z", "bad"),
    "chance": ("m0-18 23 18-23 18-23-18z", "chance"),
    "end": (_BOX, "ink"),
    "repeat": (_BOX, "quiet"),
    "win": (_PILL, "good"),
    "dead": (_PILL, "bad"),
    "hidden": (_BOX, "chance"),
    "plain": (_PILL, "ink"),
    "open": (_PILL, "ink"),
}
SIGNS = {"win": "★", "dead": "✕", "repeat": "=", "open": "+", "hidden": "?"}
_TEXT_SHIFTS = {"max": 10, "min": 0}


def text_width(text: str, size: float = FONT) -> float:
    """A little more than Arial takes."""
    narrow, wide = (
        len(re.findall(kind, text)) for kind in (r"[ ,.:()/ftilr-]", r"[^ -<>-@a-lnp-vx-~]")
    )
    return size * (0.58 * len(text) - 0.26 * narrow + 0.18 * wide)


def is_pointed(glyph: str) -> bool:
    return glyph in ("max", "min", "chance")


def half_width(glyph: str, text: str, is_packed: bool) -> float:
    if is_packed and glyph == "end":
        return max(8, round(text_width(text) / 2 + 2))
    return 23 if is_pointed(glyph) else max(14, text_width(text) / 2 + 7)


def path(d: str, colour: str, width: float = 1.3, fill: str = "", **data: str) -> str:
    dashes = ' stroke-dasharray="3 4"' if data.get("edges") == "pruned" else ""
    names = "".join(f' data-{name}="{value}"' for name, value in data.items())
    return (
        f'<path{names} d="{d}" stroke="{COLOURS[colour]}" stroke-width="{width:g}"{dashes} '
        f'fill="{COLOURS.get(fill, "none")}"/>'
    )


def label(
    text: str, x: float, y: float, colour: str = "ink", size: int = FONT, anchor: str = "middle"
) -> str:
    """On a patch of paper, since an edge may pass behind it."""
    if not text:
        return ""
    width = text_width(text, size)
    left = x - width / 2 if anchor == "middle" else x
    patch = f'x="{left:.0f}" y="{y - size + 2:.0f}" width="{width:.0f}" height="{size + 1}"'
    return f'<rect {patch} fill="{COLOURS["paper"]}" opacity=".85"/>' + _text(
        text, x, y, colour, f'font-size="{size}" text-anchor="{anchor}"'
    )


def small_text(text: str, x: float, y: float) -> str:
    return _text(text, x, y, "ink", 'font-size="11" text-anchor="middle"')


def _text(text: str, x: float, y: float, colour: str, style: str) -> str:
    safe = escape(_NOT_IN_XML.sub(" ", text))
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{COLOURS[colour]}" {style}>{safe}</text>'


def node_shape(glyph: str, x: float, y: float, half: float, text: str) -> str:
    outline, colour = _OUTLINES[glyph]
    w = round(half)
    d = f"M{x:.0f} {y:.0f}" + outline.format(w=w, d=2 * w, h=w - 14, s=2 * w - 28)
    size = FONT - 2 * (is_pointed(glyph) and len(text) > 2)
    style = f'font-size="{size}" font-weight="bold" text-anchor="middle"'
    ink = colour if glyph in ("win", "dead", "repeat") else "ink"
    words = _text(text, x, y + _TEXT_SHIFTS.get(glyph, 5), ink, style) if text else ""
    return path(d, colour, 2.2 if glyph == "win" else 1.6, "paper", glyph=glyph) + words


def ring(glyph: str, x: float, y: float, across: float, down: float) -> str:
    """Round the current node; square round a board, or on the frontier. The sizes are halves."""
    w, h, start = round(across) + 4, round(down) + 4, f"M{x:.0f} {y:.0f}"
    box = f"{start}m-{w}-{h}h{2 * w}v{2 * h}h-{2 * w}z"
    if glyph == "frontier":
        return path(box, "waiting", 2.5, glyph=glyph)
    oval = f"{start}m-{w} 0a{w} 23 0 1 0 {2 * w} 0a{w} 23 0 1 0-{2 * w} 0"
    return path(box if down > 14 else oval, "focus", 2.2, glyph=glyph)


def cross(x: float, y: float) -> str:
    return path(f"M{x:.0f} {y:.0f}m-6-6 12 12m0-12-12 12", "bad", 2.5, glyph="pruned")


def arrowhead(x: float, y: float, degrees: float, colour: str, glyph: str) -> str:
    head = path("M8 0-7-7-3 0-7 7z", colour, 1, colour, glyph=glyph)
    return f'<g transform="translate({x:.0f} {y:.0f}) rotate({degrees:.0f})">{head}</g>'
