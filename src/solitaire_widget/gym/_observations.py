"""A view as arrays. Trained policies depend on this layout, so it never changes."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .._engine.board import parts_of, rows_left
from .._engine.cards import DOWN, rank_of, suit_of
from .._engine.errors import SolitaireError, quoted
from .._engine.policies import longest_pile, stock_size
from .._engine.position import Position, View
from .._engine.rules import Rules

HIDDEN = 53
Observation = dict[str, Any]


def longest_talon(rules: Rules) -> int:
    return max(stock_size(rules), 1)


def _numbered(codes: bytes, length: int) -> list[int]:
    numbers = [HIDDEN if code == DOWN else 13 * suit_of(code) + rank_of(code) for code in codes]
    return numbers + [0] * (length - len(numbers))


def observation_space(rules: Rules) -> spaces.Dict:
    cells = {"cells": spaces.Box(0, HIDDEN, (rules.cells,), np.int16)} if rules.cells else {}
    return spaces.Dict(
        {
            **cells,
            "tableau": spaces.Box(0, HIDDEN, (len(rules.piles), longest_pile(rules)), np.int16),
            "stock": spaces.Box(0, HIDDEN, (longest_talon(rules),), np.int16),
            "waste": spaces.Box(0, HIDDEN, (longest_talon(rules),), np.int16),
            "foundations": spaces.Box(0, rules.ranks, (4, rules.decks), np.int16),
            "pass": spaces.Box(1, max(len(rules.draws), 2), (1,), np.int16),
        }
    )


def check_fits(board: Position | View) -> None:
    """A position that was typed in may hold, or grow, piles that no deal leads to."""
    rules = board.rules
    for number, pile in enumerate(parts_of(board).piles, 1):
        reach = max((at + rank_of(code % DOWN) for at, code in enumerate(pile)), default=0)
        reach = max(reach, len(pile)) + rules.ranks * rows_left(board)
        if min(reach, rules.cards) > longest_pile(rules):
            raise SolitaireError(
                f"t{number} could grow past {longest_pile(rules)} cards, which is all the room "
                f"in an observation of {rules.name}"
            )
    if (talon := len(parts_of(board).talon)) > longest_talon(rules):
        raise SolitaireError(
            f"the stock and the waste have {talon} cards, but an observation of "
            f"{rules.name} has room for {longest_talon(rules)}"
        )


def observe(view: View | Position) -> Observation:
    """The arrays that the environment shows. A `Position`'s hidden cards are not used."""
    if not isinstance(view, View | Position):
        raise SolitaireError(f"expected a View, such as position.view(), not {quoted(view)}")
    check_fits(view := view.view() if isinstance(view, Position) else view)
    return arrays_of(view)


def arrays_of(view: View) -> Observation:
    rules, cards = view.rules, parts_of(view)
    longest, talon = longest_pile(rules), longest_talon(rules)
    parts: dict[str, Any] = {
        "tableau": [_numbered(pile, longest) for pile in cards.piles],
        "stock": _numbered(cards.stock, talon),
        "waste": _numbered(cards.waste[::-1], talon),
        "foundations": np.reshape(list(cards.homes), (4, -1)),
        "pass": [cards.pass_number],
    }
    if rules.cells:
        parts["cells"] = _numbered(cards.cells, rules.cells)
    return {name: np.array(part, np.int16) for name, part in parts.items()}
