"""Deal numbers. What a number deals must never change."""

import random
from collections.abc import Callable
from datetime import date
from functools import lru_cache

from .board import Parts
from .cards import DOWN, code_of
from .errors import whole_number
from .foundations import empty_homes
from .policies import Policies
from .rules import Rules

MAX_DEAL = 10**20 - 1
SMALL_DEALS = 32000  # below this, our shuffle is Microsoft's
FACTOR, INCREMENT = 214013, 2531011
MICROSOFT_DECK = bytes(code_of(suit, rank) for rank in range(1, 14) for suit in (0, 3, 2, 1))


def deal_number(number: object) -> int:
    return whole_number("a deal number", number, 1, MAX_DEAL)


def random_deal() -> int:
    # Its own source, so that dealing neither reads nor disturbs a script's seed.
    return random.SystemRandom().randrange(1, 10**8)


def number_of_day(day: date) -> int:
    return int(day.isoformat().replace("-", ""))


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


def is_dealt_face_down(rules: Policies, pile: int, row: int) -> bool:
    down, top = rules.face_down, rules.piles[pile] - 1
    if isinstance(down, str):
        return row < top and (down == "all-but-top" or (down == "alternate" and row % 2 == 1))
    return row < min(top, down[pile])


@lru_cache(maxsize=64)
def _order_of_dealing(rules: Rules) -> list[tuple[int, int, int]]:
    """For each card in turn, its pile, its row, and `DOWN` if it lies face down."""
    dealing, turns = str(rules.dealing), []
    for pile, size in enumerate(rules.piles):
        sides = [DOWN * is_dealt_face_down(rules, pile, row) for row in range(size)]
        for row, side in enumerate(sides):
            turn = 0, row
            if row == size - 1 and not dealing.startswith("rows"):
                turn = 2, 0
            elif dealing == "face-down-first":
                turn = (0 if side else 1), sides[:row].count(side)
            turns.append((turn, -pile if dealing.endswith("leftwards") else pile, pile, row, side))
    return [(pile, row, side) for *_, pile, row, side in sorted(turns)]


def deal_cards(rules: Rules, number: int, *, microsoft: bool = False) -> Parts:
    number = deal_number(number)
    cards = _shuffled(rules, number, microsoft or number < SMALL_DEALS)
    piles = [bytearray(size) for size in rules.piles]
    for pile, row, side in _order_of_dealing(rules):
        piles[pile][row] = cards.pop() | side
    cells = bytes(sorted((cards.pop() for _ in range(rules.filled_cells)), reverse=True))
    homes = empty_homes(rules.decks)
    return Parts(rules, tuple(map(bytes, piles)), homes, bytes(reversed(cards)), 0, 1, cells)
