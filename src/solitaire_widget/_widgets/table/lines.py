"""What the page is told of a game's forks and notes."""

import math
import weakref
from bisect import bisect
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from ..._engine.errors import SolitaireError
from ..._game.history import History
from ..._game.node import GameNode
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


def _thinned(marks: list[int], step: int) -> list[int]:
    """Those near the step all stay, so that going from one to the next skips none."""
    here = bisect(marks, step)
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
        if node is None or node._history is None:
            raise SolitaireError("that line is no longer in the game")
        return node

    def describe(self, history: History) -> Json:
        return {
            "node": self.number(history.node),
            "note": _shortened(history.node.note, _NOTE_SHOWN),
            "isStudy": history.is_study,
            "forks": _thinned(history.indexes(history.forked), history.at),
            "noted": _thinned(history.indexes(history.noted), history.at),
            "lines": self._panel(history) if self.page >= 0 else None,
        }

    def number(self, node: GameNode) -> int:
        if node not in self._numbers:
            self._numbers[node] = number = next(self._unused)
            self._nodes[number] = node
        return self._numbers[node]

    def _panel(self, history: History) -> Json:
        here = history.node
        noted = sorted(history.noted, key=lambda node: node._step.moves_so_far)
        pages = paging(max(len(here.children), len(noted)), self.page)
        return {
            **pages,
            "here": [self._line(here, child) for child in page_of(here.children, pages["page"])],
            "notes": [
                {
                    "node": self.number(node),
                    "move": node._card_moves(),
                    "text": _shortened(node.note, _NOTE_LISTED),
                    "onLine": history.index(node) is not None,
                }
                for node in page_of(noted, pages["page"])
            ],
            "note": _shortened(here.note, LONGEST_EDITED_NOTE),
            "editable": len(here.note) <= LONGEST_EDITED_NOTE,
        }

    def _line(self, parent: GameNode, first: GameNode) -> Json:
        end, nodes = first, list(first._subtree())
        while end._next:
            end = end._next
        length = end._card_moves() - parent._card_moves()
        return {
            "node": self.number(first),
            "moves": _first_step(first),
            "length": length,
            "draws": end._step.moves_so_far - parent._step.moves_so_far - length,
            "home": end.position.cards_home,
            "current": first is parent._next,
            "steps": len(nodes),
            "notes": sum(bool(node.note) for node in nodes),
        }
