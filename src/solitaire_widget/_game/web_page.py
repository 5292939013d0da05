"""A game as one web page that replays it; js/src/replay/recording.ts reads what this writes.

Cards come from a `View` alone, so a hidden card is in the page only once some line turns it up.
"""

import json
from os.path import commonprefix
from pathlib import Path
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.facts import has_stock
from .._engine.variants import title
from .cards_json import cards_json
from .outline import Outline
from .record import SavedGame
from .steps import UndoStep

MOST_STEPS = 20_000
MOST_NOTE_CHARACTERS = 500_000
_MOVES_NAMED = 4
_STATIC = Path(__file__).parent.parent / "static"

_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Solitaire</title>
<style>{style}</style>
</head>
<body>
<noscript>This page replays a game of solitaire. Open it in a browser with JavaScript on.</noscript>
<script type="application/json" id="recording">{recording}</script>
<script>{script}</script>
</body>
</html>
"""


def web_page(game: SavedGame) -> str:
    _check_size(game.outline)
    # With no "<", nothing in a note can end the script element or open a comment.
    recording = _json(_recording(game)).replace("<", "\\u003c")
    style, script = ((_STATIC / f"replay.{kind}").read_text("utf-8") for kind in ("css", "js"))
    return _PAGE.format(style=style, recording=recording, script=script)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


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
        # Cut at its commas, so that a step need give only the piles that it changed.
        frame = _json(cards_json(step.position.view())).split(",")
        before = frames[parent] if frames else [""] * len(frame)
        steps.append([parent, _label(step), _edits(before, frame)])
        frames.append(frame)
    return {
        "title": title(rules) + ("" if game.deal is None else f", deal {game.deal}"),
        "rules": {
            "decks": rules.decks,
            "ranks": rules.ranks,
            "fans": max(rules.draws) > 1,
            "passes": None if rules.unlimited_passes else len(rules.draws),
            "cells": rules.cells,
            "hasStock": has_stock(rules),
        },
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
