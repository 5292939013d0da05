"""The search that proves games like Yukon lost, as a Python object."""

from itertools import pairwise

import numpy as np

from .._engine.cards import DOWN
from .._engine.foundations import cards_at_home
from .._engine.policies import gathers_suits, moves_groups
from .._engine.position import Position
from .._engine.situation import Situation
from . import memory_layout as layout
from .encoding import mask_of
from .kernel_searches import DepthFirst
from .plain_encoding import encode_plainly


def is_like_yukon(position: Position) -> bool:
    """Cards that share one place to go must share them all, so that places can be counted."""
    rules = position._rules
    return (
        moves_groups(rules)
        and rules.build != "other-suit"
        and rules.empty != "anything"
        and not (position._talon or rules.from_foundation or gathers_suits(rules))
    )


class Loosening(DepthFirst):
    task = layout.LOOSENING

    def __init__(self, position: Position, memory: int) -> None:
        super().__init__(encode_plainly(Situation(position)), memory)
        rules, piles = position._rules, [pile for pile in position._piles if pile]
        self.rows = self._encoded.state[None]
        self.links = links = np.zeros(layout.LOOSENING_SIZE, np.int64)
        home = mask_of(cards_at_home(position._homes))
        loose = home | mask_of(pile[0] for pile in piles if pile[0] in rules._starters)
        for under, card in (pair for pile in piles for pair in pairwise(pile)):
            if under < DOWN and card in rules._takes[under]:
                loose |= 1 << card
            else:
                links[layout.COVERS + under % DOWN] = 1 << card % DOWN
        links[layout.FACE_UP] = mask_of(code for pile in piles for code in pile if code < DOWN)
        links[layout.BASES] = mask_of(pile[0] % DOWN for pile in piles)
        links[layout.WHOLE_PACK] = mask_of(rules._deck)
        links[layout.EMPTY_PILES] = len(rules.piles) - len(piles)
        links[layout.LOOSENING_STACK :][:2] = loose, home
