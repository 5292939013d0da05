"""Deal numbers. What a number deals must never change."""

import random
from collections.abc import Callable

from .cards import DOWN, code_of
from .errors import whole_number
from .rules import Rules
from .variants import KLONDIKE_DRAW_ONE

MAX_DEAL = 10**20 - 1
SMALL_DEALS = 32000  # below this, our shuffle is Microsoft's
FACTOR, INCREMENT = 214013, 2531011
MICROSOFT_DECK = bytes(code_of(suit, rank) for rank in range(1, 14) for suit in (0, 3, 2, 1))


def deal_number(number: object) -> int:
    return whole_number("a deal number", number, 1, MAX_DEAL)


def random_deal() -> int:
    # Its own source, so that dealing neither reads nor disturbs a script's seed.
    return random.SystemRandom().randrange(1, 10**8)


def microsoft_picker(number: int) -> Callable[[int], int]:
    def pick(count: int) -> int:
        nonlocal number
        number = (FACTOR * number + INCREMENT) % 2**31
        return (number >> 16) % count

    return pick


def _python_picker(number: int) -> Callable[[int], int]:
    rng = random.Random(number)
    return lambda count: int(rng.random() * count)


def _shuffled(rules: Rules, number: int, is_microsofts: bool) -> list[int]:
    is_plain_deck = is_microsofts and rules.decks == 1 and rules.cards == 52
    cards = list(MICROSOFT_DECK if is_plain_deck else rules._deck * rules.decks)
    pick = (microsoft_picker if is_microsofts else _python_picker)(number)
    for i in range(len(cards) - 1, 0, -1):
        j = pick(i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def deals_right_to_left(rules: Rules) -> bool:
    # Not by name for the newer variant: users' own rules of that name must keep their deals.
    return rules.name in ("klondike", "trigon") or rules == KLONDIKE_DRAW_ONE


def is_dealt_face_down(rules: Rules, row: int) -> bool:
    """Of any card but a pile's top one."""
    return rules.face_down == "all-but-top" or (rules.face_down == "alternate" and row % 2 == 1)


def deal_cards(
    rules: Rules, number: int, *, microsoft: bool = False
) -> tuple[tuple[bytes, ...], bytes]:
    """The tableau piles, and the stock with its next card first."""
    number = deal_number(number)
    cards = _shuffled(rules, number, microsoft or number < SMALL_DEALS)
    piles = [bytearray() for _ in rules.piles]
    order = list(zip(piles, rules.piles, strict=True))
    if deals_right_to_left(rules):
        order.reverse()
    kept_back = 0 if rules.cells else 1  # each pile's top card, for a last row
    for row in range(max(rules.piles) - kept_back):
        down = is_dealt_face_down(rules, row)
        for pile, size in order:
            if row < size - kept_back:
                pile.append(cards.pop() | (DOWN if down and row < size - 1 else 0))
    for pile, size in order:
        if len(pile) < size:
            pile.append(cards.pop())
    return tuple(map(bytes, piles)), bytes(reversed(cards))
