"""Another game's state as a small picture: its own, or a grid if it looks like a board."""

import math
from base64 import b64encode
from collections.abc import Mapping
from typing import Any, NamedTuple

from .._spaces import Space
from . import shapes

Grid = list[list[str]]

_SIDES = range(3, 9)
_EMPTY = {".", "_", "-", "·", "0", "None"}
_LONGEST_PICTURE = 20_000  # characters; each node holds a copy


def _lines_of(text: str) -> Grid:
    lines = [line for line in text.split("\n") if line.strip()]
    if barred := [line for line in lines if "|" in line and line.strip("-=+|")]:
        return [(line[1:-1] if line[0] == "|" else line).split("|") for line in barred]
    return [line.split() if " " in line.strip() else [*line] for line in lines]


def _rows_of(board: Any, game: Any) -> Any:
    board = board.tolist() if hasattr(board, "tolist") else board
    if isinstance(board, Mapping) and all(hasattr(game, size) for size in "hv"):  # aima-python
        return [[board.get((x + 1, y + 1)) for y in range(game.v)] for x in range(game.h)]
    if not isinstance(board, list | tuple) and "\n" in (text := str(board)):
        return _lines_of(text)
    if not isinstance(board, list | tuple | str):
        return []
    if all(isinstance(row, list | tuple | str) and len(row) in _SIDES for row in board):
        return [] if isinstance(board, str) else board
    # "Bucharest" has nine letters too.
    is_a_word = isinstance(board, str) and len(set(filter(str.isalpha, board))) > 2
    side = 0 if is_a_word else math.isqrt(len(board))
    return [board[n * side : (n + 1) * side] for n in range(side) if side * side == len(board)]


def grid_of(state: Any, space: Space) -> Grid | None:
    """The state may be the board, have one as ``board``, or start with one."""
    if space.is_solitaire or space.is_written_out:
        return None
    first = state[:1] if isinstance(state, tuple | list) else ()
    for board in getattr(state, "board", state), *first:
        rows = _rows_of(board, getattr(space, "game", None))
        if len(rows) in _SIDES and len(rows[0]) in _SIDES and len({*map(len, rows)}) == 1:
            grid = [["" if (t := str(c).strip()) in _EMPTY else t for c in row] for row in rows]
            if all(len(cell) <= 2 for row in grid for cell in row):
                return grid
    return None


class Board(NamedTuple):
    """`source` is drawn about the origin, and the sizes are halves."""

    source: str
    across: float
    down: float

    def at(self, x: float, y: float) -> str:
        return f'<g data-board="" transform="translate({x:.0f} {y:.0f})">{self.source}</g>'

    def alone(self) -> str:
        """With a margin, which keeps it to a modest size in a wide panel."""
        x, y = 2 * self.across, self.down + 2
        box = f'viewBox="-{x} -{y} {2 * x} {2 * y}" font-family="Arial, Helvetica, sans-serif"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{self.source}</svg>'


def drawn_grid(grid: Grid) -> Board:
    high = 13 if len(grid) > 1 else 18
    wide = max(high, *(math.ceil(shapes.text_width(c, 11)) + 3 for row in grid for c in row))
    width, height = wide * len(grid[0]), high * len(grid)
    left, top = -width / 2, -height / 2
    lines = [f"M{left} {top}h{width}v{height}h-{width}z"]
    lines += [f"M{left + wide * n} {top}v{height}" for n in range(1, len(grid[0]))]
    lines += [f"M{left} {top + high * n}h{width}" for n in range(1, len(grid))]
    marks = (
        shapes.small_text(cell, left + wide * (x + 0.5), top + high * (y + 0.5) + 4)
        for y, row in enumerate(grid)
        for x, cell in enumerate(row)
        if cell
    )
    return Board(shapes.path("".join(lines), "edge", 1, "paper") + "".join(marks), -left, -top)


def own_picture(state: Any, kind: str) -> str | None:
    show = getattr(state, f"_repr_{kind}_", None)
    return str(source) if isinstance(source := show() if callable(show) else None, str) else None


def board_in_a_node(state: Any, space: Space) -> Board | None:
    """A solitaire position would be too small to read, and nested lists are their own picture."""
    if space.is_solitaire or space.is_written_out:
        return None
    if (source := own_picture(state, "svg")) and len(source) <= _LONGEST_PICTURE:
        if "xmlns=" not in source:  # a notebook doesn't need it, but an image does
            source = source.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        address = f"data:image/svg+xml;base64,{b64encode(source.encode()).decode()}"
        return Board(f'<image x="-28" y="-28" width="56" height="56" href="{address}"/>', 28, 28)
    if grid := grid_of(state, space):
        return drawn_grid(grid)
    # With one player, a name goes inside the node's own shape.
    return drawn_grid([[name]]) if space.has_opponent and (name := space.name(state)) else None
