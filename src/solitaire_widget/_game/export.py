"""A game's line, move by move."""

from collections.abc import Iterator
from typing import NamedTuple

from .._engine.facts import after_legal, face_down_count
from .._engine.position import Position
from .node import GameNode


class MoveRow(NamedTuple):
    number: int
    step: int
    move: str
    card: str | None
    source: str
    target: str
    automatic: bool
    cards_home: int
    face_down: int
    note: str


def move_rows(start: Position, line: list[GameNode]) -> Iterator[MoveRow]:
    position, number = start, 0
    for step, node in enumerate(line):
        moves = node.moves
        for index, move in enumerate(moves, 1):
            position, number = after_legal(position, move), number + 1
            yield MoveRow(
                number,
                step,
                str(move),
                move.card and str(move.card),
                move.source,
                move.target,
                index > len(node._step.played),
                position.cards_home,
                face_down_count(position),
                node.note if index == len(moves) else "",
            )
