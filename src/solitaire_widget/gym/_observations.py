"""A view as arrays. Trained policies depend on this layout, so it never changes."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .._engine.cards import DOWN, rank_of, suit_of
from .._engine.position import View
from .._engine.rules import Rules

_HIDDEN = 53
Observation = dict[str, Any]


def longest_pile(rules: Rules) -> int:
    return max(rules.piles) + rules.ranks


def _longest_talon(rules: Rules) -> int:
    return max(rules.cards - sum(rules.piles), 1)


def _numbered(codes: bytes, length: int) -> list[int]:
    numbers = [_HIDDEN if code == DOWN else 13 * suit_of(code) + rank_of(code) for code in codes]
    return numbers + [0] * (length - len(numbers))


def observation_space(rules: Rules) -> spaces.Dict:
    return spaces.Dict(
        {
            "tableau": spaces.Box(0, _HIDDEN, (len(rules.piles), longest_pile(rules)), np.int16),
            "stock": spaces.Box(0, _HIDDEN, (_longest_talon(rules),), np.int16),
            "waste": spaces.Box(0, _HIDDEN, (_longest_talon(rules),), np.int16),
            "foundations": spaces.Box(0, rules.ranks, (4, rules.decks), np.int16),
            "pass": spaces.Box(1, max(len(rules.draws), 2), (1,), np.int16),
        }
    )


def observe(view: View) -> Observation:
    longest, talon = longest_pile(view._rules), _longest_talon(view._rules)
    parts: dict[str, Any] = {
        "tableau": [_numbered(pile, longest) for pile in view._piles],
        "stock": _numbered(view._talon[view._drawn :], talon),
        "waste": _numbered(view._talon[: view._drawn][::-1], talon),
        "foundations": np.reshape(list(view._homes), (4, -1)),
        "pass": [view._pass],
    }
    return {name: np.array(part, np.int16) for name, part in parts.items()}
