"""A tree as one SVG picture, and as the parts from which the explorer shows any step."""

from collections.abc import Iterable
from typing import Any

from ..._engine.errors import whole_number
from ..._engine.pictures.svg import Svg
from .._trace import Trace
from .shapes import COLOURS
from .shown import MOST_LEAVES, Moment, Shown, moments
from .textbook import Look, Textbook
from .unsearched import unsearched

MOST_IN_A_PICTURE = 400
# Beyond any of these, the explorer lays a tree out sideways, and pans.
_MOST_STEPS, _MOST_LEVELS = 1000, 12
_MOST_HEIGHT_WITH_CARDS = 640


def picture(shown: Shown, moment: Moment | None = None, is_blank: bool = False) -> Svg:
    figure = Textbook(shown)
    width, height = figure.width, figure.height
    looks = [(node, look) for node in shown.nodes if (look := figure.look(node, moment, is_blank))]
    layers = figure.edge, figure.board, figure.node
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" font-family="Arial, Helvetica, sans-serif">'
        f'<title>A search tree</title><rect width="{width}" height="{height}" '
        f'fill="{COLOURS["paper"]}"/>'
        + "".join(draw(node, look) for draw in layers for node, look in looks)
        + "</svg>"
    )


def trace_svg(trace: Trace, step: int | None, is_blank: bool, most: int = MOST_IN_A_PICTURE) -> Svg:
    shown, last = Shown.of_trace(trace, most), len(trace) - 1
    wanted = last if step is None else whole_number("step", step, -len(trace), last) % len(trace)
    if is_blank and not shown.is_backed_up:
        return picture(unsearched(trace, most))
    found = None
    for moment in moments(shown):
        if moment.step.number > wanted:
            break
        found = moment._replace(scores=dict(moment.scores))
    return picture(shown, found, is_blank)


def _if_small(shown: Shown) -> Textbook | None:
    nodes, space = shown.nodes, shown.space
    leaves = len({*nodes} - {node.parent for node in nodes})
    is_too_deep = max(node.depth for node in nodes) > _MOST_LEVELS and not space.is_written_out
    is_too_long = len(nodes) > MOST_IN_A_PICTURE or len(shown.trace or ()) > _MOST_STEPS
    if leaves > MOST_LEAVES or is_too_deep or is_too_long:
        return None
    figure = Textbook(shown)
    # A solitaire move has a long name, which reads better along a sideways edge than shrunk.
    is_cramped = figure.is_packed or figure.height > _MOST_HEIGHT_WITH_CARDS
    return None if space.is_solitaire and is_cramped else figure


def small_figure(shown: Shown) -> dict[str, Any] | None:
    """Each part has its node, and the first and last index of the steps at which it shows."""
    if not (figure := _if_small(shown)):
        return None
    layers: dict[Any, list[list[Any]]] = {figure.edge: [], figure.board: [], figure.node: []}
    looks: dict[int, Look] = {}
    latest: dict[tuple[Any, int], list[Any]] = {}
    steps: Iterable[Moment | None] = moments(shown) if shown.trace else [None]
    for index, moment in enumerate(steps):
        for number, node in enumerate(shown.nodes):
            if (look := figure.look(node, moment)) is None or looks.get(number) == look:
                continue
            looks[number] = look
            for draw, parts in layers.items():
                before, source = latest.get((draw, number)), draw(node, look)
                if before and before[3] == source:
                    continue
                if before:
                    before[2] = index - 1
                parts.append(part := [number, index, _MOST_STEPS, source])
                latest[draw, number] = part
    return {
        "width": figure.width,
        "height": figure.height,
        "reach": [figure.above, figure.below],
        "places": list(figure.places.values()),
        "parts": [part for parts in layers.values() for part in parts if part[3]],
    }
