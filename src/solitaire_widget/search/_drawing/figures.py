"""A tree as one SVG picture, and as the parts from which the explorer shows any step."""

from collections.abc import Iterable
from typing import Any

from ..._engine.errors import whole_number
from ..._engine.pictures.svg import Svg
from .._result import Trace
from .shapes import COLOURS
from .shown import Moment, Shown, moments
from .textbook import Textbook

MOST_IN_A_PICTURE = 400
# Beyond any of these, the explorer lays a tree out sideways, and pans.
_SMALL_NODES, _SMALL_STEPS, _SMALL_WIDTH, _SMALL_HEIGHT = 80, 400, 1000, 640


def picture(shown: Shown, moment: Moment | None = None, is_blank: bool = False) -> Svg:
    figure = Textbook(shown)
    width, height = figure.width, figure.height
    layers = figure.edge, figure.node
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="Arial, Helvetica, sans-serif">'
        f'<title>A search tree</title><rect width="{width}" height="{height}" '
        f'fill="{COLOURS["paper"]}"/>'
        + "".join(draw(node, moment, is_blank) for draw in layers for node in shown.nodes)
        + "</svg>"
    )


def trace_svg(trace: Trace, step: int | None, is_blank: bool, most: int = MOST_IN_A_PICTURE) -> Svg:
    shown, last = Shown.of_trace(trace, most), len(trace) - 1
    wanted = last if step is None else whole_number("step", step, -len(trace), last) % len(trace)
    found = None
    for moment in moments(shown):
        if moment.step.number > wanted:
            break
        found = moment._replace(scores=dict(moment.scores))
    return picture(shown, found, is_blank)


def small_figure(shown: Shown) -> dict[str, Any] | None:
    """Each part has its node, and the first and last index of the steps at which it shows."""
    if len(shown.nodes) > _SMALL_NODES or len(shown.trace or ()) > _SMALL_STEPS:
        return None
    figure = Textbook(shown)
    if figure.width > _SMALL_WIDTH or figure.height > _SMALL_HEIGHT:
        return None
    parts: list[list[Any]] = []
    for draw in figure.edge, figure.node:
        latest: dict[int, list[Any]] = {}
        steps: Iterable[Moment | None] = moments(shown) if shown.trace else [None]
        for index, moment in enumerate(steps):
            for number, node in enumerate(shown.nodes):
                source = draw(node, moment)
                if number not in latest or latest[number][3] != source:
                    latest[number] = [number, index, index, source]
                    parts.append(latest[number])
                latest[number][2] = index
    return {
        "width": figure.width,
        "height": figure.height,
        "isGiven": figure.is_given,
        "places": list(figure.places.values()),
        "parts": [part for part in parts if part[3]],
    }
