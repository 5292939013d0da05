"""An easier game whose loss proves a game like Yukon lost. docs/internals/solver.md has the rules.

A position is two sets of cards: those that are home, and those that are *loose*, because they have
left the card that they were dealt on.
"""

import numpy as np

from ..memory_layout import (
    BASES,
    COVERS,
    EMPTY_PILES,
    EXHAUSTED,
    FACE_UP,
    LOOSENING_STACK,
    OUT_OF_NODES,
    PAUSED,
    TABLE_FULL,
    WHOLE_PACK,
    WON,
)
from .compiling import Array, Struct, bit_count, inlined, lowest_bit
from .exhaustive import remember, stirred


@inlined
def advance_loosening(rules: Struct, now: Struct, links: Array, seen: Array) -> int:
    while now.pending:
        if now.nodes >= now.pause_at:
            return PAUSED
        if 10 * (now.stored + 128) > 7 * len(seen):
            return TABLE_FULL
        if now.nodes + 128 > now.stop_at:
            return OUT_OF_NODES
        now.pending -= 1
        first = LOOSENING_STACK + 2 * now.pending
        loose, home, end = links[first], links[first + 1], first
        left = links[WHOLE_PACK] & ~home
        if not left:
            return WON
        bare, rest = 0, left
        while rest:
            card, rest = lowest_bit(rest), rest & rest - 1
            bare |= (links[COVERS + card] & ~loose == 0) << card
        built, next_up = loose & left, left & ~(left << 1)
        gaps = links[EMPTY_PILES] + bit_count(links[BASES] & loose)

        rest = (bare | links[FACE_UP]) & left & (~loose | next_up)
        while rest:
            card, rest = lowest_bit(rest), rest & rest - 1
            bit, takes, parents = 1 << card, rules.takes[card], rules.goes_on[card]
            if bit & bare & next_up:
                places = bit_count(rules.goes_on[lowest_bit(takes)] & bare) if takes else 1
                if not takes & left:  # it is of no more use, so no other move need be tried
                    links[first], links[first + 1], end = loose | bit, home | bit, first + 2
                    break
                if bit_count(takes & built) < places:
                    links[end], links[end + 1], end = loose | bit, home | bit, end + 2
            if bit & loose:
                continue
            top = card  # of what is sure to move with it
            while not bare >> top & 1:
                top = lowest_bit(links[COVERS + top])
            if parents & bare & ~(1 << top):
                rivals, places = rules.takes[lowest_bit(parents)], bit_count(parents & bare)
            else:
                rivals, places = rules.starters, gaps * (rules.starters >> card & 1)
            if bit_count(rivals & built) < places:
                links[end], links[end + 1], end = loose | bit, home, end + 2

        for at in range(first, end, 2):
            now.nodes += 1
            key = stirred(stirred(np.uint64(1), links[at]), links[at + 1]) | np.uint64(1)
            if remember(seen, key):
                kept = LOOSENING_STACK + 2 * now.pending
                links[kept], links[kept + 1] = links[at], links[at + 1]
                now.pending, now.stored = now.pending + 1, now.stored + 1
    return EXHAUSTED
