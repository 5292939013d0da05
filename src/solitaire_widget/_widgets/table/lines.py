"""What the page is told of a game's forks and notes."""

import math
import weakref
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from ..._engine.errors import SolitaireError
from ..._game.history import Timeline
from ..._game.node import GameNode, card_moves, is_removed, next_of, step_of, subtree
from ..channel import Json

T = TypeVar("T")

LONGEST_EDITED_NOTE = 10_000
_NOTE_SHOWN = 300
_NOTE_LISTED = 80
_MOST_MARKS = 200
_MARKS_NEAR = 8
_ROWS_A_PAGE = 20


def page_of(rows: Sequence[T], page: int) -> Sequence[T]:
    return rows[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE]


def paging(rows: int, page: int) -> Json:
    pages = max(math.ceil(rows / _ROWS_A_PAGE), 1)
    return {"page": min(page, pages - 1), "pages": pages}


def _shortened(note: str, length: int) -> str:
    text = note if len(note) <= length else note[: length - 1] + "…"
    return text.encode(errors="replace").decode()  # half an emoji can't be sent


def _marks(history: Timeline, nodes: Iterable[GameNode]) -> list[int]:
    """Places on the line. Near ones all stay, so that going from one to the next skips none."""
    marks = sorted(index for index in map(history.index, nodes) if index is not None)
    here = bisect(marks, history.at)
    near = marks[max(here - _MARKS_NEAR, 0) : here + _MARKS_NEAR]
    return sorted({*near, *marks[:: math.ceil(len(marks) / _MOST_MARKS) or 1]})


def _first_step(node: GameNode) -> str:
    moves = node.moves
    return str(moves) if len(moves) <= 3 else f"{moves[0]} … {moves[-1]} ({len(moves)} moves)"


class Lines:
    """The page names a node by a number that is never used again, so it can't mean another."""

    def __init__(self) -> None:
        self.page = -1  # of the panel, while it is open
        self._numbers: weakref.WeakKeyDictionary[GameNode, int] = weakref.WeakKeyDictionary()
        self._nodes: weakref.WeakValueDictionary[int, GameNode] = weakref.WeakValueDictionary()
        self._unused = count()

    def node(self, number: int) -> GameNode:
        node = self._nodes.get(number)
        if node is None or is_removed(node):
            raise SolitaireError("that line is no longer in the game")
        return node

    def describe(self, history: Timeline) -> Json:
        return {
            "node": self.number(history.node),
            "note": _shortened(history.node.note, _NOTE_SHOWN),
            "isStudy": bool(history.forked or history.noted),
            "forks": _marks(history, history.forked),
            "noted": _marks(history, history.noted),
            "lines": self._panel(history) if self.page >= 0 else None,
        }

    def number(self, node: GameNode) -> int:
        if node not in self._numbers:
            self._numbers[node] = number = next(self._unused)
            self._nodes[number] = node
        return self._numbers[node]

    def _panel(self, history: Timeline) -> Json:
        here = node = history.node
        while node.parent and node is node.parent.children[0]:
            node = node.parent
        children = here.children
        main = children[:1] if node is history.root else []
        noted = sorted(history.noted, key=lambda node: step_of(node).moves_so_far)
        pages = paging(max(len(children), len(noted)), self.page)
        return {
            **pages,
            "here": [
                self._line(here, child) | {"main": child in main}
                for child in page_of(children, pages["page"])
            ],
            "notes": [
                {
                    "node": self.number(node),
                    "move": card_moves(node),
                    "text": _shortened(node.note, _NOTE_LISTED),
                    "onLine": history.index(node) is not None,
                }
                for node in page_of(noted, pages["page"])
            ],
            "note": _shortened(here.note, LONGEST_EDITED_NOTE),
            "editable": len(here.note) <= LONGEST_EDITED_NOTE,
        }

    def _line(self, parent: GameNode, first: GameNode) -> Json:
        end, nodes = first, list(subtree(first))
        while after := next_of(end):
            end = after
        length = card_moves(end) - card_moves(parent)
        return {
            "node": self.number(first),
            "moves": _first_step(first),
            "length": length,
            "draws": step_of(end).moves_so_far - step_of(parent).moves_so_far - length,
            "home": end.position.cards_home,
            "current": first is next_of(parent),
            "steps": len(nodes),
            "notes": sum(bool(node.note) for node in nodes),
        }
