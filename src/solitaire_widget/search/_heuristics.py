"""Estimates of how far a position is from a win."""

import math
from functools import lru_cache

from .._engine.board import parts_of, rows_left
from .._engine.cards import DOWN, rank_of
from .._engine.policies import Build, follows, gathers_suits
from .._engine.position import Position


def cards_left(position: Position) -> int:
    """The cards not yet home. Admissible: each takes a move of its own.

    Where whole suits go home, each suit counts once.
    """
    rules = position.rules
    return (rules.cards - position.cards_home) // (rules.ranks if gathers_suits(rules) else 1)


@lru_cache(maxsize=1 << 14)
def _blocks_itself(pile: bytes, decks: int) -> bool:
    cards = [code % DOWN for code in pile]
    return any(
        cards[:depth].count(card - lower) == decks
        for depth, card in enumerate(cards)
        for lower in range(1, rank_of(card))
    )


def moves_needed(position: Position) -> int:
    """Moves that no win can avoid, so it is admissible.

    They are a move home for each card, enough draws to empty the stock, and a move aside from
    each pile in which a card covers every copy of a lower card of its suit.
    """
    rules, parts = position.rules, parts_of(position)
    draws = rows_left(position) or math.ceil(len(parts.stock) / max(rules.draws))
    blocked = sum(_blocks_itself(pile, rules.decks) for pile in parts.piles)
    return cards_left(position) + draws + blocked


@lru_cache(maxsize=1 << 14)
def _pile_disorder(pile: bytes, build: Build, top_rank: int) -> int:
    cards = [code % DOWN for code in pile]
    if not cards:
        return 0
    score = 8 + 3 * len(cards) + 4 * (rank_of(cards[0]) != top_rank)
    for depth, card in enumerate(cards[1:], 1):
        if not follows(cards[depth - 1], card, build):
            score += 4 + 7 * (min(map(rank_of, cards[:depth])) < rank_of(card))
    return score


def disorder(position: Position) -> int:
    """How untidy the table is. A good guide, but it overestimates, so it is not admissible.

    A pile costs 8, and 4 more unless it starts with a King. A tableau card costs 3, a stock or
    waste card 1, and a card in a cell 6. A break in a run costs 4, and 7 more if it lies over a
    lower card.
    """
    rules, parts = position.rules, parts_of(position)
    piles = sum(_pile_disorder(pile, rules.build, rules.ranks) for pile in parts.piles)
    return piles + len(parts.talon) + 6 * len(parts.cells)
