"""The search of kernel/freeing.py, and the way from an order that it finds to real moves."""

import heapq
from collections.abc import Generator
from functools import lru_cache
from itertools import count, pairwise
from math import prod

import numpy as np

from .._engine.cards import DOWN, code_of, rank_of
from .._engine.foundations import wanted_cards
from .._engine.moves import DRAW
from .._engine.policies import follows
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._engine.stock import Stop
from . import memory_layout as layout
from .encoding import encode, solver_safe_height
from .kernel_searches import DepthFirst
from .winning_lines import Play

_MOST_POSITIONS_TO_FOLLOW = 5000


def _locked(pile: bytes) -> bytes:
    """The cards face down and the one on them."""
    size = sum(code >= DOWN for code in pile) + 1
    return bytes(code % DOWN for code in pile[:size])


def is_like_klondike(position: Position) -> bool:
    rules, piles = position._rules, position._piles
    return (
        rules.build == rules.runs == "alternate-colours"
        and (rules.decks, rules.empty) == (1, "king")
        and bool(rules.from_foundation)
        and rules.unlimited_passes
        and rules.draws[0] > 1
        and len(position._talon) <= layout.MOST_IN_TALON
        and prod(len(_locked(pile)) + 1 for pile in piles)
        <= 1 << layout.KEY_BITS - layout.MOST_IN_TALON
        and all(
            under >= DOWN or (over < DOWN and follows(under, over, rules.runs))
            for pile in piles
            for under, over in pairwise(pile)
        )
    )


@lru_cache(maxsize=64)
def _safe_after(rules: Rules) -> list[int]:
    """For each card, those that must be home before it is safe to send."""
    masks = [0] * 64
    for code in rules._deck:
        for suit in rules._suits:
            masks[code] |= 1 << code_of(suit, max(solver_safe_height(rules, code, suit), 0))
    return masks


class Freeing(DepthFirst):
    """It proves a loss, but an order that it finds may be one that can't be played."""

    task = layout.FREEING

    def __init__(self, position: Position, memory: int) -> None:
        super().__init__(encode(Situation(position), {}), memory * 4 // 5)
        rules = position._rules
        self.rows = self._encoded.state[None].copy()
        self.links = links = np.zeros(layout.FREEING_SIZE, np.int64)
        links[layout.SAFE_AFTER : layout.SAFE_AFTER + 64] = _safe_after(rules)
        shares = {code: 1 << place for place, code in enumerate(position._talon)}
        links[layout.TALON_CARDS : layout.TALON_CARDS + len(shares)] = list(shares)
        bases, share = 0, 1 << layout.MOST_IN_TALON
        for pile in position._piles:
            if locked := _locked(pile):
                bases |= 1 << locked[-1]
                links[layout.BOTTOM_KINGS] |= (rank_of(locked[0]) == rules.ranks) << locked[0]
                for under, over in pairwise(locked):
                    links[layout.BENEATH + over] = 1 << under
                shares.update(dict.fromkeys(locked, share))
                share *= len(locked) + 1
        links[[layout.KEY_SHARE + code for code in shares]] = list(shares.values())
        free = sum(1 << code for code in rules._deck if code not in shares)
        start = free, bases, sum(shares.values()), ~position._drawn
        links[layout.FREEING_STACK : layout.FREEING_STACK + len(start)] = start

    def order(self) -> bytes:
        """The cards as they are freed, but for the Kings that need no move for it."""
        freed = self.links[layout.FREED + 1 :][: self._now["depth"]].tolist()
        return bytes(code for code in freed if not int(self.links[layout.BOTTOM_KINGS]) >> code & 1)


def follow(start: Position, order: bytes) -> Generator[None, None, list[Play] | None]:
    """The log of a win that frees the cards in this order, if one is found. It yields to pause."""
    ties = count()
    queue: list[tuple[int, int, int, int, Position, list[Play]]] = [(0, 0, 0, 0, start, [])]
    seen: set[tuple[int, bytes, frozenset[int]]] = set()
    while queue and len(seen) < _MOST_POSITIONS_TO_FOLLOW:
        yield
        *_, position, log = entry = heapq.heappop(queue)
        if position.is_won:
            return log
        locked = order[-entry[0] :]
        drawn = position._talon.find(locked[0]) + 1 if locked else 0
        if drawn:
            position = Stop(DRAW, drawn, position._pass).reached(position)
        for move in position.legal_moves():
            if not move._code or move._code in locked[1:]:
                continue
            after, freed = position._after(move), -entry[0] + (move._code in locked)
            tops = {pile[-1] for pile in after._piles if pile}
            key = freed, after._homes, frozenset(tops.intersection(wanted_cards(after._homes)))
            if key not in seen:
                seen.add(key)
                longer = [*log, Play(move._code, move._from, move._to, drawn, 1)]
                effort, at_home = len(longer) * (freed < len(order)), sum(after._homes)
                heapq.heappush(queue, (-freed, effort, -at_home, next(ties) + 1, after, longer))
    return None
