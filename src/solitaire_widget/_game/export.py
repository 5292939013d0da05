"""A game as a table of its moves, or as one web page that replays it."""

import json
from collections.abc import Iterator
from os.path import commonprefix
from typing import Any, NamedTuple

from .._engine.board import after_legal, face_down_count
from .._engine.errors import SolitaireError
from .._engine.pictures.piles import cards_json, layout_json
from .._engine.position import Position
from .._engine.variants import title
from .._html import bundle, whole_page
from .node import GameNode
from .record import SavedGame
from .steps import Outline, UndoStep

MOST_STEPS = 20_000
MOST_NOTE_CHARACTERS = 500_000
_MOVES_NAMED = 4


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


def web_page(game: SavedGame) -> str:
    """js/src/replay/recording.ts reads it. A hidden card is in it only once a line turns it up."""
    _check_size(game.outline)
    style, script = bundle("replay.css"), bundle("replay.js")
    return whole_page("Solitaire", "replays a game of solitaire", style, script, _recording(game))


def _check_size(outline: Outline) -> None:
    for size, most, what in (
        (len(outline.steps) - 1, MOST_STEPS, "steps, counting every line"),
        (sum(map(len, outline.notes.values())), MOST_NOTE_CHARACTERS, "characters of notes"),
    ):
        if size > most:
            raise SolitaireError(
                f"a web page holds at most {most:,} {what}, and this game has {size:,}: "
                "save its record instead"
            )


def _recording(game: SavedGame) -> dict[str, Any]:
    rules, outline = game.start.rules, game.outline
    frames: list[list[str]] = []
    steps = []
    for step, parent in zip(outline.steps, outline.parents, strict=True):
        # Cut after each pile, so that a step need give only the piles that it changed.
        frame = json.dumps(cards_json(step.position.view()), separators=(",", ":")).split("},")
        before = frames[parent] if frames else [""] * len(frame)
        steps.append([parent, _label(step), _edits(before, frame)])
        frames.append(frame)
    return {
        "title": title(rules) + ("" if game.deal is None else f", deal {game.deal}"),
        "rules": layout_json(rules),
        "steps": steps,
        "notes": outline.notes,
        "lastPlayed": sorted(outline.last_played),
        "at": outline.at,
    }


def _edits(before: list[str], after: list[str]) -> list[tuple[int, int, int, str]]:
    edits = []
    for part, (old, new) in enumerate(zip(before, after, strict=True)):
        if old != new:
            head = len(commonprefix([old, new]))  # noqa: RUF071 (these are not paths)
            tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
            edits.append((part, head, len(old) - tail, new[head : len(new) - tail]))
    return edits


def _label(step: UndoStep) -> str:
    moves = step.moves
    if len(moves) <= _MOVES_NAMED:
        return " ".join(moves)
    return f"{' '.join(moves[: _MOVES_NAMED - 1])} ... {moves[-1]}"
