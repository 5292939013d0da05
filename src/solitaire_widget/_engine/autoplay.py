"""Which cards go home by themselves."""

from functools import lru_cache
from typing import Any

from .board import B, Board, whole_suit_moves
from .cards import code_of, rank_of, suit_of
from .foundations import suit_heights, wanted_cards, with_suit
from .moves import CELL, DRAW, HOME, WASTE, Move, card_move
from .policies import Autoplay, deals_rows, follows, moves_groups
from .rules import Rules

# The piles whose top card the player took off a foundation.
Held = frozenset[int]
NONE_HELD: Held = frozenset()


def held_after(held: Held, move: Move, before: Board[Any]) -> Held:
    """A card taken back is left alone until it is moved or covered."""
    if move._from == HOME:
        return held | {move._to}
    if held and move is DRAW and deals_rows(before._rules):
        return held.difference(range(len(before._talon)))
    return held - {move._from, move._to} if held else held


def safe_height(rules: Rules, code: int, suit: int) -> int:
    """How high every foundation of a suit must be before this card is of no more use.

    Its own suit must have reached the rank below, or a twin might need the place more. So must
    each suit that can be built on it. Where cards come back, the suits that build on those must
    be one rank lower still. With one deck a Two waits for no other suit, since only an Ace could
    go on it, and that Ace can always go home, unless it moves with a group on top of it.
    """
    below = rank_of(code) - 1
    if suit == suit_of(code):
        return below
    if below == 1 and rules.decks == 1 and not moves_groups(rules):
        return 0
    if follows(code, code_of(suit, below), rules.build):
        return below
    return below - 1 if rules.from_foundation and rules.build == "alternate-colours" else 0


@lru_cache(maxsize=64)
def is_safe_before_a_row(rules: Rules) -> bool:
    """A useless card may still fill a pile for the deal, or carry off a card that lands on it."""
    if rules.stock != "to-piles" or moves_groups(rules):
        return False
    return rules._suit_pairs(rules.runs) <= rules._suit_pairs(rules.build)


def waste_is_safe(rules: Rules, pass_number: int) -> bool:
    """Taking a waste card must not shift the multi-card draws of a later pass."""
    later = rules.draws if rules.unlimited_passes else rules.draws[pass_number:]
    return all(size == 1 for size in later)


def _is_safe(position: Board[Any], code: int, source: int) -> bool:
    rules = position._rules
    if source == WASTE and not waste_is_safe(rules, position._pass):
        return False
    if position._talon and deals_rows(rules) and not is_safe_before_a_row(rules):
        return False
    if rules._whole_suits:  # once nothing is left that could be built on it
        homes = with_suit(position._homes, code)
        return all(suit_heights(homes, suit_of(queen))[-1] for queen in rules._takes[code])
    return all(
        suit_heights(position._homes, suit)[-1] >= safe_height(rules, code, suit)
        for suit in rules._suits
    )


def next_automatic_move(position: Board[Any], mode: Autoplay, held: Held) -> Move | None:
    """The first card to go: tableau piles left to right, the cells, then the waste."""
    if position._rules._whole_suits:
        moves = whole_suit_moves(position)
        return next(
            (m for m in moves if mode == "all" or _is_safe(position, m._code, m._from)), None
        )
    wanted = wanted_cards(position._homes)
    tops = [(pile[-1], i) for i, pile in enumerate(position._piles) if pile and i not in held]
    if position._cells:
        tops += [(code, CELL) for code in position._cells]
    if position._drawn:
        tops.append((position._talon[position._drawn - 1], WASTE))
    for code, source in tops:
        if code in wanted and (mode == "all" or _is_safe(position, code, source)):
            return card_move(code, source, HOME)
    return None


def settle(position: B, mode: Autoplay, held: Held = NONE_HELD) -> tuple[tuple[Move, ...], B]:
    """The moves of automatic play, and where they end."""
    moves = []
    while mode != "off" and (move := next_automatic_move(position, mode, held)):
        moves.append(move)
        position = position._after(move)
    return tuple(moves), position
